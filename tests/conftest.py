import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from fake_model import fake_loading


@pytest.fixture(scope="session")
def corpora():
    "The folder of corpora. A test that asks for it is skipped where there is none."
    folder = os.environ.get("ARGMINE_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the corpora: set ARGMINE_DATA (see `argmine data`)")
    return Path(folder)


@pytest.fixture(scope="module")
def small_and_exact():
    "Tiny networks are quickest on one thread, and full precision makes every machine agree."
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ARGMINE_PRECISION", "fp32")
        patch.setenv("OMP_NUM_THREADS", "1")
        yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="session", autouse=True)
def graph_cache(request):
    "Tests keep their graphs in pytest's cache, where they push none of the user's out."
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ARGMINE_CACHE", os.environ.get("ARGMINE_CACHE") or str(request.config.cache.mkdir("argmine")))
        yield


@pytest.fixture
def through_torch(monkeypatch):
    "Spares a test of many short-lived models the export of each."
    monkeypatch.setenv("ARGMINE_RUNTIME", "torch")


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def argmine(tmp_path, monkeypatch, capsys):
    "Runs a command in `tmp_path`. An exception that would show as a traceback fails the test."
    from argmine_lib.app.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Result(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def fake_models(monkeypatch):
    "Puts fakes in place of the bundled models, and gives the list of those that get loaded."
    from argmine_lib.app import analysis

    loading = fake_loading()
    monkeypatch.setitem(sys.modules, "argmine_lib.models.loading", loading)
    analysis._load.cache_clear()
    yield loading.loaded
    analysis._load.cache_clear()


@pytest.fixture
def put(tmp_path):
    "Writes a file, by default a short essay, under `tmp_path`."

    def write(name, text="Parks should stay open, because children need room to play.\n"):
        path = Path(tmp_path, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return write


@pytest.fixture(scope="module")
def tab():
    "One browser for all the tests here. It is closed after them, since its event loop would hinder other tests."
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    names = ("chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("needs Chromium: put it on PATH or set CHROMIUM")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser.new_page(offline=True)
        browser.close()


@pytest.fixture
def show(tab, tmp_path):
    "Open a document or a finished page. The test fails if the page reports an error or asks for any other file."
    from argmine_lib.core.document import Document
    from argmine_lib.views.page import render_page

    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message.text),
        "request": lambda request: request.is_navigation_request() or faults.append(request.url),
    }

    def show(content, *, name="page.html", width=1400, at=""):
        path = tmp_path / name
        path.write_text(render_page(content) if isinstance(content, Document) else content, encoding="utf-8")
        tab.mouse.move(0, 0)
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto("about:blank")
        tab.goto(path.as_uri() + at)
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield show
    if tab.url.startswith("file:"):
        tab.evaluate("localStorage.clear()")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults

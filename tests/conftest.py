import os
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

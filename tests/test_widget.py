"""The page in a real JupyterLab: corrections reach the Python object, and a stored notebook needs no kernel."""

import json
import os
import secrets
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

CELLS = [
    "import argmine_lib\nfrom argmine_lib.views.examples import ferry_debate\n"
    "debate = argmine_lib.ArgumentMap.of(ferry_debate())\ndebate",
    "print('rejected:', [link.id for link in debate.corrections.rejected_links])",
    "debate.widget()",
]


@pytest.fixture
def lab(tab, tmp_path):
    "A notebook in a JupyterLab of its own, whose server stops after the test."
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)), metadata=kernel),
        tmp_path / "map.ipynb",
    )
    homes = {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    token = secrets.token_hex()
    environment = os.environ | homes | {"JUPYTER_TOKEN": token, "PYTHONPATH": str(Path(__file__).parents[1])}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
    offline = ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    offline += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    command = [sys.executable, "-m", "jupyterlab", *options, *offline]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL) as server:
        page = tab.context.browser.new_page(viewport={"width": 1500, "height": 1100})
        page.set_default_timeout(120_000)
        try:
            while not list(tmp_path.glob("RUNTIME/jpserver-*-open.html")):
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.2)
            port = json.loads(next(tmp_path.glob("RUNTIME/jpserver-*.json")).read_bytes())["port"]
            page.goto(f"http://127.0.0.1:{port}/lab/tree/map.ipynb?token={token}")
            page.wait_for_function(
                "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
            )
            yield page
        finally:
            page.close()
            server.terminate()


def run(page, cell):
    page.evaluate("n => { jupyterapp.shell.currentWidget.content.activeCellIndex = n }", cell)
    page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-cell') }")


def reject_one(frame):
    frame.locator("#correct").click()
    frame.locator("#start-review").click()
    frame.locator("#review").get_by_role("button", name="Reject").click()


def test_corrections_reach_python_and_the_map_outlives_the_kernel(lab):
    first, second = (lab.frame_locator("iframe[data-map]").nth(n) for n in range(2))
    run(lab, 0)
    reject_one(first)
    expect(first.locator("#kept")).to_have_text("1 correction: in Python")
    run(lab, 1)
    expect(lab.locator(".jp-OutputArea-output", has_text="rejected: ['R4']")).to_have_count(1)

    lab.evaluate("async () => { await jupyterapp.commands.execute('docmanager:save') }")
    lab.reload()
    expect(first.locator("#counts")).to_contain_text("1 support,")

    run(lab, 2)
    reject_one(second)
    expect(second.locator("#kept")).to_have_text("1 correction: in Python")
    reject_one(first)
    expect(first.locator("#kept")).to_contain_text("the Python object has changed")

    lab.evaluate("async () => { await jupyterapp.commands.execute('docmanager:save') }")
    lab.evaluate("async () => { await jupyterapp.shell.currentWidget.sessionContext.shutdown() }")
    lab.reload()
    expect(first.locator("#text mark")).to_have_count(6)

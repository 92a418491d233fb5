"The command behind `make outputs` and `make test`, on notebooks of its own."

import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-c", "from argmine_lib.research.notebooks import main; main()"]
BARS = """%matplotlib inline
from matplotlib.figure import Figure
figure = Figure()
figure.subplots().bar(["claims", "premises", "other"], [10, 4, 2])
figure"""
NOISY = """import sys, tempfile
from tqdm.auto import tqdm
print("a warning", file=sys.stderr)
with tempfile.TemporaryDirectory() as folder:
    print(sum(tqdm(range(4))), object(), folder + "/map.json")"""

# A notebook's cells, and the edit that is made after its outputs are stored.
STALE = {
    "word": (["1", "print('support')"], "support", "attack"),
    "number": (["1", "56.23"], "56.23", "56.33"),
    "bar": (["1", BARS], "4, 2", "4.2, 2"),
    "label": (["1", BARS], "premises", "attacks"),
    "new": (["1", "x = 2"], "x = ", ""),
    "silent": (["1", "#| varies: by the clock\nprint(2)"], "print(2)", "pass"),
}
FRESH = {
    "digits": (["0.33333334"], "334", "298"),
    "pixels": ([BARS], "4, 2", "4.01, 2"),
    "varies": (["#| varies: by the clock\nprint(2)"], "(2)", "(3)"),
    "noisy": ([NOISY], "", ""),
    "skipped": (["#| eval: false\n1 / 0", "2"], "", ""),
    "a_leak": (["import pandas\npandas.leaked = True"], "", ""),
    "b_leak": (["import pandas\nassert not hasattr(pandas, 'leaked')"], "", ""),
    "experiments/shows": (["2"], "", ""),
}
BROKEN = {
    "raises": (["1", "assert 2"], "assert 2", "assert 0"),
    "dies": (["import os"], "os", "os; os._exit(1)"),
    "experiments/raises": (["assert 2"], "assert 2", "assert 0"),
}


def run(folder, *options):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.run([*COMMAND, *options, "."], cwd=folder, env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    "Notebooks whose outputs were stored, and whose code was then edited."
    folder, cases = tmp_path_factory.mktemp("notebooks"), STALE | FRESH | BROKEN
    (folder / "experiments").mkdir()
    for name, (cells, _, _) in cases.items():
        nbformat.write(new_notebook(cells=list(map(new_code_cell, cells))), folder / f"{name}.ipynb")
    stored = run(folder, "--store")
    assert stored.returncode == 0, stored.stdout + stored.stderr
    for name, (_, old, new) in cases.items():
        notebook = nbformat.read(folder / f"{name}.ipynb", 4)
        notebook.cells[-1].source = notebook.cells[-1].source.replace(old, new)
        nbformat.write(notebook, folder / f"{name}.ipynb")
    return folder


@pytest.fixture(scope="module")
def checked(folder):
    before = {path: path.read_bytes() for path in folder.rglob("*.ipynb")}
    result = run(folder)
    assert before == {path: path.read_bytes() for path in before}
    return result


def faults(checked, name):
    return [line for line in checked.stdout.splitlines() if line.startswith(f"{name}.ipynb: ")]


@pytest.mark.parametrize("name", STALE)
def test_a_stale_output_is_named_with_its_cell(checked, name):
    [fault] = faults(checked, name)
    assert "cell 2 (" in fault and "is stale" in fault
    assert checked.returncode == 1 and f"{name}.ipynb" in checked.stderr


@pytest.mark.parametrize("name", FRESH)
def test_a_fresh_notebook_passes(checked, name):
    assert not faults(checked, name)
    assert f"{len(FRESH)} of {len(STALE | FRESH | BROKEN)} notebooks" in checked.stdout


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_notebook_is_named(checked, name):
    [fault] = faults(checked, name)
    assert ("died" if name == "dies" else "AssertionError") in fault


def test_nothing_of_the_machine_or_the_run_is_stored(folder):
    [cell] = nbformat.read(folder / "noisy.ipynb", 4).cells
    assert cell.outputs == [{"output_type": "stream", "name": "stdout", "text": "6 <object object> …/map.json\n"}]
    assert cell.execution_count is None and not cell.metadata


def test_an_experiment_stores_nothing(folder):
    assert not nbformat.read(folder / "experiments/shows.ipynb", 4).cells[0].outputs

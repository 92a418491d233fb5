"The site that `make docs` builds."

from pathlib import Path

import yaml

NOTEBOOKS = Path(__file__).parents[1] / "nbs"


def test_the_sidebar_reaches_every_notebook():
    patterns = []
    for entry in yaml.safe_load((NOTEBOOKS / "_quarto.yml").read_text())["website"]["sidebar"]["contents"]:
        contents = entry["contents"] if isinstance(entry, dict) else entry
        patterns += contents if isinstance(contents, list) else [contents]
    listed = {path for pattern in patterns for path in NOTEBOOKS.glob(pattern)}
    notebooks = {path for path in NOTEBOOKS.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts}
    assert not notebooks - listed, "add these to the sidebar in nbs/_quarto.yml"

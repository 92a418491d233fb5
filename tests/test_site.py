"The site that `make docs` builds."

import re
from pathlib import Path

import pytest
import yaml
from fastcore.nbio import read_nb
from nbdev.processors import FilterDefaults

NOTEBOOKS = Path(__file__).parents[1] / "nbs"
ALL = {path for path in NOTEBOOKS.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts}
CHAPTERS = sorted(NOTEBOOKS.glob("paper/*.ipynb"))


def prose(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def test_the_sidebar_reaches_every_notebook():
    patterns = []
    for entry in yaml.safe_load((NOTEBOOKS / "_quarto.yml").read_text())["website"]["sidebar"]["contents"]:
        contents = entry.get("contents", []) if isinstance(entry, dict) else entry
        patterns += contents if isinstance(contents, list) else [contents]
    listed = {path for pattern in patterns for path in NOTEBOOKS.glob(pattern)}
    assert not ALL - listed, "add these to the sidebar in nbs/_quarto.yml"


def test_every_paragraph_reaches_its_page():
    for path in ALL:
        page = read_nb(path)
        FilterDefaults()(page)
        head = page.frontmatter_
        shown = "\n\n".join([head["title"], head.get("description", ""), prose(page)])
        for paragraph in prose(read_nb(path)).split("\n\n"):
            assert " ".join(re.sub(r"(?m)^[#>] ", "", paragraph).split()) in " ".join(
                re.sub(r"(?m)^[#>] ", "", shown).split()
            ), path


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_s_figures_have_alt_text_and_numbered_captions(path):
    cells, number = read_nb(path).cells, 0
    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        if any("image/png" in output.get("data", {}) for output in cell.get("outputs", [])):
            number += 1
            assert "#| fig-alt:" in cell.source
            assert following and following.source.startswith(f"*Figure {int(path.stem[:2])}.{number}. ")


def test_the_bibliography_holds_just_the_works_that_are_cited():
    text = " ".join(" ".join(prose(read_nb(path)) for path in CHAPTERS).split())
    cited = set(re.findall(r"([A-Z][\w-]+)(?: et al\.| and [A-Z]\w+)(?:'s)?,? \(?(\d{4})\b", text))
    entries = (NOTEBOOKS / "paper/references.bib").read_text(encoding="utf-8")
    listed = set(re.findall(r"author = \{([\w-]+).*?year = \{(\d{4})", entries, re.DOTALL))
    assert cited <= listed, "add these to nbs/paper/references.bib"
    assert all(f"{name} ({year})" in text for name, year in listed - cited)


def test_no_page_has_an_output_for_which_quarto_loads_scripts_from_the_network():
    for path in [NOTEBOOKS / "index.ipynb", *NOTEBOOKS.glob("guide/*.ipynb")]:
        page = read_nb(path)
        FilterDefaults()(page)
        kinds = {kind for cell in page.cells for output in cell.get("outputs", []) for kind in output.get("data", {})}
        assert not kinds & {"text/html", "application/javascript", "application/vnd.jupyter.widget-view+json"}, path

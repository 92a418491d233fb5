"""Properties of the layout and the picture that hold for every document."""

from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from markdown_it import MarkdownIt
from view_samples import CONTROLS, MARKUP, full_of, long_debate, odd_documents

from argmine_lib.core.document import Document, Link, Unit
from argmine_lib.views.layout import MAX_DEPTH, lay_out
from argmine_lib.views.look import captions
from argmine_lib.views.page import render_page
from argmine_lib.views.report import render_report
from argmine_lib.views.svg import render_svg

seeded = settings(derandomize=True, deadline=None, max_examples=80, database=None)


@seeded
@given(odd_documents())
def test_any_document_is_drawn_whole(document):
    layout = lay_out(document)
    shown = [item.id for row in layout.rows for item in (row.statement, row.locution) if item]
    assert sorted(shown) == sorted(unit.id for unit in document.units if unit.kind != "locution" or unit.spans)
    named = {caption.edge.link.id for row in layout.rows for caption in captions(layout, row)}
    assert named == {link.id for link in layout.argument.relations}
    assert render_report(document).startswith("# odd")
    assert ElementTree.fromstring(render_svg(document).encode()).tag.endswith("svg")


def test_wires_in_one_lane_never_overlap():
    layout = lay_out(long_debate(200))
    wires = [(e.lane, *sorted((layout.place[e.source], layout.place[e.target]))) for e in layout.edges]
    pairs = [(a, b) for a, b in combinations(wires, 2) if a[0] is not None and a[0] == b[0]]
    assert pairs and all(a[2] <= b[1] or b[2] <= a[1] for a, b in pairs)


def test_a_very_deep_chain_stays_readable():
    units = [Unit(str(n), "component", "so") for n in range(3000)]
    links = [Link(f"R{n}", "relation", "supports", (str(n + 1),), (str(n),)) for n in range(2999)]
    layout = lay_out(Document("chain", "prose", "", units, links))
    assert max(row.depth for row in layout.rows) == MAX_DEPTH
    assert all(edge.branch or edge.lane is not None for edge in layout.edges)


def test_the_page_grows_in_step_with_the_debate():
    empty, small, large = (len(render_page(long_debate(size))) for size in (2, 100, 1000))
    assert large - empty < 12 * (small - empty)


@pytest.mark.parametrize("kind", ["dialogue", "prose"])
def test_text_stays_text_in_the_picture(kind):
    picture = ElementTree.fromstring(render_svg(full_of(MARKUP + CONTROLS, kind)).encode())
    tags = {element.tag.split("}")[1] for element in picture.iter()}
    assert tags <= {"svg", "title", "g", "rect", "text", "path", "line", "circle"}
    assert MARKUP.replace(" ", "") in "".join("".join(picture.itertext()).split())


@pytest.mark.parametrize("kind", ["dialogue", "prose"])
def test_text_stays_text_in_the_report(kind):
    markup = MARKUP + " ![a](b) `c` | _d_\n# e"
    tokens = MarkdownIt("commonmark").enable("table").parse(render_report(full_of(markup, kind)))
    inline = [child for token in tokens for child in token.children or []]
    assert {child.type for child in inline} <= {"text", "strong_open", "strong_close"}
    assert "html_block" not in {token.type for token in tokens} and inline[0].content == " ".join(markup.split())

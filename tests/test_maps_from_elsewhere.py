"Argdown, Kialo, OVA2 and AIFdb's pages, as users have them."

import json
import re
import shutil
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from odd_documents import PIECES

from argmine_lib import read
from argmine_lib.app.outputs import FORMATS
from argmine_lib.core.document import Document, Link, Unit
from argmine_lib.core.errors import InputError
from argmine_lib.formats.argdown import write_argdown
from argmine_lib.formats.examples import park_essay
from argmine_lib.formats.outlines.argdown import read_argdown
from argmine_lib.formats.outlines.kialo import read_kialo
from argmine_lib.formats.records import printable

MAPS = Path(__file__).with_name("maps")
NIGHT, EMPTY, NURSES = "The ferry should run at night", "It would sail empty", "Nurses finish work after ten"
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def relations(document):
    words = {unit.id: unit.text.rstrip(".") for unit in document.units}
    return [(words[it.sources[0]], it.label, words[it.targets[0]]) for it in document.links_of("relation")]


def speakers(document):
    return [unit.speaker for unit in sorted(document.units, key=lambda unit: unit.spans) if unit.spans]


@pytest.mark.parametrize("saved", [lambda text: text, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_outlines(put, saved):
    kialo, argdown = (read(put(name, saved((MAPS / name).read_text()))) for name in ("kialo.txt", "ferry.argdown"))
    assert relations(argdown) == [(NURSES, "supports", NIGHT), (EMPTY, "attacks", NIGHT)]
    assert relations(kialo)[:2] == [(EMPTY, "attacks", NIGHT), (NURSES, "attacks", EMPTY)] and len(kialo.links) == 5
    assert read((MAPS / "ferry.argdown").read_text()).units == argdown.units


def test_kialo_with_several_theses_and_texts_below_their_numbers():
    text = "Discussion Title: Boats?\n\n1.\nWhich boat?\n\n1.1. Thesis:\nA ferry.\n\n1.1.1. Pro:\nIt is big.\n"
    document = read(text)
    assert [unit.label for unit in document.units] == ["MajorClaim", "MajorClaim", "Premise"]
    assert relations(document) == [("It is big", "supports", "A ferry")]


@pytest.mark.parametrize("to", FORMATS)
def test_every_map_can_be_written_in_every_format(argmine, put, to):
    shutil.copytree(MAPS, "in")
    put("in/unsaid.xml", (MAPS / "implicit_claim.xml").read_text())
    assert argmine("convert", "in", "--to", to).status == 0


def test_argdown_gives_back_any_text_and_a_joint_attack():
    for text in (f"{a}{b} x{a}y{b}z {a} {b}" for a, b in product(PIECES, repeat=2)):
        written = write_argdown(Document(text, "prose", "", [Unit(text, "component", text, speaker=text)]))
        [unit] = read_argdown(written, name="map").units
        assert (unit.text, unit.speaker) == (" ".join(printable(text).split()), printable(text))
    essay = park_essay()
    essay.links = [Link("R1", "relation", "attacks", ("T2", "T3"), ("T1",), 0.5)]
    back = read_argdown(write_argdown(essay), name="map")
    assert len(back.units) == 3 and essay.links[0] in back.links


@st.composite
def jumbles(draw, marks):
    "Numbered words among a format's marks, in any order."
    parts = draw(st.lists(st.sampled_from([*marks, "\n", "\n\n", " ", *["{}"] * 6]), max_size=30))
    return "".join(part.replace("{}", f"w{number}w") for number, part in enumerate(parts))


def assert_no_word_is_lost(reader, text):
    try:
        document = reader(text, name="map")
    except InputError:
        return
    kept = " ".join([document.text, *(aside.text for aside in document.asides)])
    assert set(re.findall(r"w\d+w", text)) == set(re.findall(r"w\d+w", kept))


@seeded
@given(jumbles([*"\\*_#[]<>{}:", "[{}]", "<{}>: ", "\n  + ", "\n -> ", "\n _ ", "\n(1) ", "\n--", "// ", "{a: {}}"]))
def test_argdown_accounts_for_every_word(text):
    assert_no_word_is_lost(read_argdown, text)


@seeded
@given(jumbles([*"\\[]()", "\n1.1. Pro: ", "\n1.2. Con: ", "\n1.1.1. Con: ", "\n2. ", "-> See 1.1.", "[{}]({})"]))
def test_kialo_accounts_for_every_word(text):
    assert_no_word_is_lost(read_kialo, f"1. Thesis {text}")


def test_a_page_alone_and_with_its_map(put):
    page = put("in/ferry.txt", (MAPS / "aifdb_markup.txt").read_text())
    alone = read(page)
    assert alone.text == f"ines_v: {NIGHT}.\nomar99: {EMPTY}.\nines_v: {NURSES}.\n"
    mapped = put("in/ferry.json", (MAPS / "analyst_copy.json").read_text())
    [both] = read(page.parent)
    assert both == read(page) and both.text == alone.text
    assert [both.text[slice(*unit.spans[0])] for unit in both.units if unit.spans] == [NIGHT, EMPTY]
    assert speakers(both) == speakers(read(mapped)) == ["Ines", "Omar"]


def ova2(texts, steps, page):
    nodes = [
        {"id": number, "type": kind, "text": text, "x": 10 * number, "y": 5, "scheme": "0", "visible": True}
        for number, (kind, text) in enumerate(texts)
    ]
    edges = [{"from": nodes[source], "to": nodes[target], "visible": True} for source, target in steps]
    return json.dumps({"nodes": nodes, "edges": edges, "participants": [], "analysis": {"txt": page}})


def test_ova2():
    texts, steps = [("I", NIGHT), ("I", EMPTY), ("CA", "CA")], [(1, 2), (2, 0)]
    essay = read(ova2(texts, steps, f'{NIGHT}.<br>But <span class="highlighted" id="node1">{EMPTY}</span>.'))
    assert (essay.kind, relations(essay)) == ("prose", [(EMPTY, "conflict", NIGHT)])
    assert [essay.text[slice(*unit.spans[0])] for unit in essay.units] == [NIGHT, EMPTY]

    said = [("L", f"Ines : {NIGHT}"), ("L", f"Omar : {EMPTY}"), ("TA", "TA")]
    debate = read(ova2(texts + said, [*steps, (3, 5), (5, 4)], ""))
    assert (speakers(debate), relations(debate)) == (["Ines", "Omar"], relations(essay))
    for document, to in product((essay, debate), ("aif", "xaif")):
        back = read(FORMATS[to].write(document))
        assert (back.kind, back.text, relations(back)) == (document.kind, document.text, relations(document))

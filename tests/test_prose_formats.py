"brat, CoNLL and arggraph: files as users save them, other people's readers, properties and the corpora."

import re
import unicodedata
import zipfile
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pybrat.parser import BratParser

from argmine_lib.core.document import Document, Link, Unit
from argmine_lib.core.errors import InputError
from argmine_lib.formats.annotated.arggraph import read_arggraph
from argmine_lib.formats.annotated.brat import brat_losses, read_brat, write_brat
from argmine_lib.formats.annotated.conll import conll_losses, read_conll, write_conll

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)

TEXT = "Keep the park.\nIt costs a lot. Mowing alone takes a week."
EVERY_LINE = """\
T1\tMajorClaim 0 13\tKeep the park
#1\tAnnotatorNotes T1\tsaid twice?
T7x\tWorry:cost 9 23\tpark. It costs
T3\tPremise 31 37;44 56\tMowing takes a week
E1\tUpkeep:T3 Theme:T1
M1\tSpeculation E1
A9\tImplicit T3
A2\tCertainty T3 High
N1\tReference T1 Parks:12\tTown Park
*\tEquiv T1 T7x
*\tEquiv T3 T7x
R4\tmotivates Cause:E1 Effect:T7x\t
R5\tundercuts Arg1:T1 Arg2:R4\t
#2\tAnnotatorNotes R4\tweak
"""
GRAPH = """<arggraph id="g">
<edu id="e1">Keep the park.</edu><edu id="e2">It costs a lot.</edu>
<edu id="e3">Mowing alone</edu><edu id="e4">takes a week.</edu><joint id="j1"/>
<adu id="a1" type="pro"/><adu id="a2" type="opp"/><adu id="a3" type="opp"/>
<edge id="s1" src="e1" trg="a1" type="seg"/><edge id="s2" src="e2" trg="a2" type="seg"/>
<edge id="s3" src="e3" trg="j1" type="seg"/><edge id="s4" src="e4" trg="j1" type="seg"/>
<edge id="s5" src="j1" trg="a3" type="seg"/>
<edge id="c1" src="a2" trg="a1" type="reb"/><edge id="c2" src="a3" trg="c1" type="add"/>
</arggraph>"""
DEBATE = Document(
    "ferry",
    "dialogue",
    "Ada Quill: Why keep it?\nBo: It runs\nall year.",
    [
        Unit("1", "locution", "Why keep it?", ((11, 23),), speaker="Ada Quill"),
        Unit("2", "locution", "It runs all year.", ((28, 45),), speaker="Bo"),
        Unit("3", "proposition", "the ferry should be kept"),
        Unit("4", "proposition", "the ferry runs all year"),
    ],
    [
        Link("5", "act", "Pure Questioning", ("1",), ("3",)),
        Link("6", "act", "Asserting", ("2",), ("4",)),
        Link("7", "transition", "Default Transition", ("1",), ("2",)),
        Link("8", "relation", "inference", ("4",), ("3",)),
    ],
)


def contents(path):
    return path.read_bytes().decode()


def sample_essay():
    samples = files("argmine_lib") / "samples"
    return read_brat(contents(samples / "essay.txt"), contents(samples / "essay.ann"), name="essay")


def outline(document):
    "A document's map without its ids, offsets and white space."
    order = {unit.id: index for index, unit in enumerate(document.units)}
    units = [("".join(unit.text.split()), unit.label, unit.attributes) for unit in document.units]
    return units, sorted((order[link.sources[0]], link.label, order[link.targets[0]]) for link in document.links)


@st.composite
def essays(draw):
    "Awkward text with components that may start and end inside a word or cross a line."
    letters = st.sampled_from(["a", "Z", "7", "é", "o\u0308", "🚋", "👩‍🔬", "很", "#", ":", ".", "O"])
    spaces = st.sampled_from([" ", "  ", "\n", "\r\n", "\t", "\u00a0", "\u2028"])
    filler = st.lists(letters | spaces, max_size=4).map("".join)
    document = Document("drawn", "prose", "Title" + draw(filler))
    for index in range(draw(st.integers(0, 5))):
        words, start = draw(letters) + draw(filler) + draw(letters), len(document.text)
        label = draw(st.sampled_from(["Claim", "Premise", "Påstand-2"]))
        stance = draw(st.sampled_from([{}, {"Stance": "For"}, {"Stance": "Against"}]))
        document.units.append(Unit(f"u{index}", "component", words, ((start, start + len(words)),), label, stance))
        document.text += words + draw(filler)
    for unit in document.units:
        if target := draw(st.none() | st.sampled_from(document.units)):
            label = draw(st.sampled_from(["supports", "attacks", "cites"]))
            document.links.append(Link(f"{unit.id}-link", "relation", label, (unit.id,), (target.id,)))
    return document


@seeded
@given(essays())
def test_brat_round_trip(document):
    written = write_brat(document)
    again = read_brat(written[".txt"], written[".ann"], name=document.name)
    assert outline(again) == outline(document)
    assert write_brat(again) == written


@seeded
@given(essays(), st.sampled_from(["relative", "absolute"]))
def test_conll_round_trip(document, style):
    written = write_conll(document, style=style)
    [again] = read_conll(written, name=document.name)
    assert outline(again) == outline(document)
    assert write_conll(again, style=style) == written
    assert conll_losses(again, style=style) == []


SAVINGS = list(product(["\n", "\r\n"], ["NFC", "NFD"], ["", "\ufeff"]))


def saved(text, newline, form, mark):
    return mark + unicodedata.normalize(form, re.sub(r"\r?\n", newline, text))


@seeded
@given(st.sampled_from(SAVINGS), st.sampled_from(SAVINGS), st.sampled_from([("utf-16-le", 2), ("utf-32-le", 4)]))
def test_no_way_of_saving_or_counting_shifts_a_span(annotated_as, read_as, counting):
    parts = ["🚋 Café\n\n", "Zoë  wins 👩‍🔬", ".\nSo ", "crème\nbrûlée", "🎉", "é", "\n"]
    encoding, size = counting
    edges = [len(saved("".join(parts[:n]), *annotated_as).encode(encoding)) // size for n in range(len(parts))]
    quoted = {n: saved(parts[n].replace("\n", " "), "\n", annotated_as[1], "") for n in (1, 3, 5)}
    annotations = "".join(f"T{n}\tClaim {edges[n]} {edges[n + 1]}\t{words}\n" for n, words in quoted.items())
    newline, form, mark = read_as
    document = read_brat(saved("".join(parts), *read_as), mark + annotations.replace("\n", newline), name="x")
    assert [unit.text for unit in document.units] == [saved(parts[n], newline, form, "") for n in quoted]


def test_renamed_units_get_brat_ids_again():
    document = read_brat(TEXT, EVERY_LINE, name="parks")
    renamed = replace(document, units=[replace(document.units[0], id="17")], links=[])
    assert write_brat(renamed)[".ann"] == "T1\tMajorClaim 0 13\tKeep the park\n"


def test_every_kind_of_brat_line_is_read_and_written_back():
    document = read_brat(TEXT, EVERY_LINE, name="parks")
    assert [unit.text for unit in document.units] == ["Keep the park", "park.\nIt costs", "Mowing takes a week"]
    assert document.units[2].attributes == {"Implicit": "", "Certainty": "High"}
    assert [link.sources + link.targets for link in document.links] == [("T3", "T7x"), ("T1", "R4")]
    assert write_brat(document)[".ann"] == EVERY_LINE
    assert brat_losses(document) == []
    assert "brat's notes, events, normalisations and equivalences (7)" in conll_losses(document)


def test_an_edited_document_writes_no_dangling_line():
    document = read_brat(TEXT, EVERY_LINE, name="parks")
    written = write_brat(replace(document, units=document.units[1:], links=document.links[:1]))
    again = read_brat(TEXT, written[".ann"], name="parks")
    assert [link.sources + link.targets for link in again.links] == [("T3", "T7x")]
    assert "Speculation" not in written[".ann"]


def test_a_quotation_may_hold_its_line_break():
    [unit] = read_brat(TEXT, "T1\tClaim 9 23\tpark.\nIt costs\n", name="x").units
    assert unit.spans == ((9, 23),)


@pytest.mark.parametrize(
    ("annotations", "message"),
    [
        ("T1\tClaim 0 4\tKeep\nT2\tClaim 5 8\tpark", "line 2: the offsets miss their text"),
        ("T1\tClaim 900 904\tKeep", "line 1: the offsets miss their text"),
        ("T1\tClaim 0 13\tKeep th", "line 1: the offsets miss their text"),
        ("T1\tClaim 0 4\tKeep\nT1\tClaim 5 8\tthe", "line 2: the id 'T1' is used twice"),
        ("T1\tClaim 0 4\tKeep\n\nA1\tStance T2 For", "line 3: 'A1' refers to 'T2'"),
        ("T1\tClaim 0 4\tKeep\nR1\tsupports Arg1:T1", "line 2: 'R1' is incomplete"),
        ("T1\tClaim 0 4\tKeep\nR1", "line 2: 'R1' is incomplete"),
        ("E1\tLoop:E1", "line 1: 'E1' is about 'E1'"),
    ],
)
def test_bad_brat_names_its_line(annotations, message):
    with pytest.raises(InputError, match=message):
        read_brat(TEXT, annotations, name="x")


@pytest.mark.parametrize(
    ("document", "entities", "relations"),
    [
        (sample_essay(), {"MajorClaim": 2, "Claim": 5, "Premise": 10}, {"supports": 8, "attacks": 2}),
        (read_arggraph(GRAPH, name="g", text=TEXT), {"pro": 1, "opp": 2}, {"reb": 2}),
        (DEBATE, {"Pure_Questioning": 1, "Asserting": 1}, {"inference": 1}),
    ],
)
def test_pybrat_reads_what_we_write(document, entities, relations, tmp_path):
    for suffix, content in write_brat(document).items():
        (tmp_path / f"a{suffix}").write_bytes(content.encode())
    [example] = BratParser(error="raise").parse(tmp_path)
    assert Counter(entity.type for entity in example.entities) == entities
    assert Counter(relation.type for relation in example.relations) == relations
    for entity in example.entities:
        assert " ".join(example.text[span.start : span.end] for span in entity.spans) == entity.mention


def test_a_dialogue_says_what_it_loses():
    assert brat_losses(DEBATE) == [
        "propositions and other units with no place in the text (2)",
        "transitions between locutions (1)",
        "speech acts, except as the labels of locutions (2)",
    ]
    assert "speakers, except as words of the text (2)" in conll_losses(DEBATE)
    assert "B-Asserting:-1:inference" in write_conll(DEBATE)


def test_conll_splits_a_token_at_the_end_of_a_span():
    document = read_brat("Unfairness", "T1\tClaim 2 6\tfair", name="x")
    assert write_conll(document, style="bio") == "Un\tO\nfair\tB-Claim\nness\tO\n\n"


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\t", "  "),
        lambda text: text.replace("\n", "\t\t\n"),
        lambda text: "\n# from a tagger\n" + text.rstrip(),
    ],
)
@pytest.mark.parametrize("style", ["relative", "absolute", "bio"])
def test_conll_as_users_save_it(save, style):
    clean = write_conll(sample_essay(), style=style)
    assert read_conll(save(clean), name="x") == read_conll(clean, name="x")


def test_conll_blocks_are_documents_unless_marked_as_paragraphs():
    blocks = "Stay\tB-Claim\n\nrain\tB-Premise:-1:Support\n"
    with pytest.raises(InputError, match="line 3: .*-DOCSTART-"):
        read_conll(blocks, name="x")
    documents = read_conll(f"-DOCSTART-\n{blocks}" * 2, name="x")
    assert [(d.name, d.text, len(d.links)) for d in documents] == [("x-1", "Stay\nrain", 1), ("x-2", "Stay\nrain", 1)]


def test_arggraph_joins_segments_and_additions():
    document = read_arggraph(GRAPH, name="g", text=TEXT)
    assert document.units[2].spans == ((31, 57),)
    assert [(link.sources, link.targets) for link in document.links] == [(("a2", "a3"), ("a1",))]


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        ("", "broken"),
        ("<html/>", "holds <html>"),
        ("<arggraph/>", "no text"),
        (f'<!DOCTYPE arggraph [<!ENTITY e0 "ha">{LAUGHS}]><arggraph><edu id="e">&e9;</edu></arggraph>', "safe limits"),
        ("<arggraph>" + "<a>" * 100_000, "safe limits"),
        (GRAPH.replace('trg="c1"', 'trg="c2"'), "line 8: 'c2' adds to no relation"),
        (GRAPH.replace('trg="a3"', 'trg="j1"'), "line 4: 'a3' has no text"),
        (GRAPH.replace('src="a2"', 'src="e2"'), "line 8: 'c1' .* 'e2'"),
        (GRAPH.replace(' type="pro"', ""), "line 4: this <adu> has no 'type'"),
    ],
    ids=["empty", "other", "bare", "entities", "deep", "circle", "textless", "segment", "untyped"],
)
def test_bad_arggraph_is_refused(xml, message):
    with pytest.raises(InputError, match=message):
        read_arggraph(xml, name="x")


@pytest.mark.parametrize("doctype", ['[<!ENTITY x SYSTEM "{}">]', '[<!ENTITY % p SYSTEM "{}">%p;]', 'SYSTEM "{}"'])
@pytest.mark.parametrize("content", ['<!ENTITY x "private">', "<!broken, so opening it would give another error"])
def test_arggraph_opens_no_other_file(doctype, content, tmp_path):
    (other := tmp_path / "other.dtd").write_text(content)
    xml = f'<!DOCTYPE arggraph {doctype.format(other.as_uri())}><arggraph><edu id="e">&x;</edu></arggraph>'
    with pytest.raises(InputError, match="entities of its own"):
        read_arggraph(xml, name="x")


@pytest.mark.parametrize(
    ("read", "sample"),
    [
        (lambda damaged: [read_brat(TEXT, damaged, name="x")], EVERY_LINE),
        (lambda damaged: read_conll(damaged, name="x"), write_conll(read_arggraph(GRAPH, name="g"))),
        (lambda damaged: [read_arggraph(damaged, name="x")], GRAPH),
    ],
    ids=["brat", "conll", "arggraph"],
)
@settings(seeded, max_examples=150)
@given(start=st.integers(0, 700), length=st.integers(0, 12), patch=st.text("\t\n :;-01TRE*#", max_size=2))
def test_a_damaged_file_is_refused_or_still_writes_valid_brat(read, sample, start, length, patch):
    start, documents = start % len(sample), []
    with suppress(InputError):
        documents = read(sample[:start] + patch + sample[start + length :])
    for document in documents:
        again = read_brat(document.text, write_brat(document)[".ann"], name="x")
        assert [unit.text.split() for unit in again.units] == [unit.text.split() for unit in document.units]


def test_all_essays_survive_a_round_trip_byte_for_byte(corpora):
    with zipfile.ZipFile(corpora / "essays" / "brat-project-final.zip") as archive:
        stems = [name[:-4] for name in archive.namelist() if name.endswith(".ann") and "__MACOSX" not in name]
        pairs = [{suffix: archive.read(stem + suffix).decode() for suffix in (".txt", ".ann")} for stem in stems]
    assert len(pairs) == 402
    for pair in pairs:
        assert write_brat(read_brat(pair[".txt"], pair[".ann"], name="essay")) == pair


@pytest.mark.parametrize(
    ("path", "blocks", "components"),
    [
        ("essays/conll/Essay_Level/dev.dat", 36, 521),
        ("essays/conll/Paragraph_Level/dev.dat", 199, 521),
        ("xling/Orig/dev_PE.en", 199, 521),
        ("xling/HT/dev_PE.de", 193, 522),
        ("xling/MT/PE/dev_PE.ZH", 198, 525),
        ("xling/Orig/test_crc.zh", 63, 438),
    ],
)
def test_published_conll_files(corpora, path, blocks, components):
    documents = read_conll(contents(corpora / path), name="x")
    assert (len(documents), sum(len(document.units) for document in documents)) == (blocks, components)
    assert not any(re.search("_en|_de|  ", document.text) for document in documents)


def test_relative_links_convert_to_the_published_absolute_ones(corpora):
    relative = contents(corpora / "essays/conll/Essay_Level/test.dat")
    documents = read_conll(relative, name="x")
    assert "".join(map(write_conll, documents)) == relative
    absolute = "".join(write_conll(document, style="absolute") for document in documents)
    assert absolute == contents(corpora / "essays/scorer_check/gold.abs")


def test_all_microtexts(corpora):
    paths = sorted((corpora / "microtexts").glob("*/*.xml"))
    documents = [read_arggraph(contents(path), name="x", text=contents(path.with_suffix(".txt"))) for path in paths]
    links = [link for document in documents for link in document.links]
    assert len(documents) == 224
    assert Counter(unit.label for document in documents for unit in document.units) == {"pro": 902, "opp": 250}
    assert Counter(link.label for link in links) == {"sup": 526, "reb": 216, "und": 126, "exa": 18}
    assert sum(len(link.sources) - 1 for link in links) == 42

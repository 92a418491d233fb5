"AIF and xAIF: round trips, broken files, and other people's readers."

import copy
import itertools
import json
import zipfile
from dataclasses import replace

import arguebuf
import pytest
import xaif
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from argmine_lib.core.document import Document, Link, Unit
from argmine_lib.core.errors import InputError
from argmine_lib.formats.aif.maps import read_aif, to_graph, write_aif
from argmine_lib.formats.aif.transcript import transcribe
from argmine_lib.formats.aif.xaif import write_xaif

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
words = st.text('ab :\n<&"é🚌', max_size=12)
confidences = st.none() | st.floats(0, 1)


def read(data):
    return read_aif(json.dumps(data), name="map")


def bare(document):
    "What a document says, without what it remembers of its file."
    return document.kind, document.text, {name: replace(item, meta={}) for name, item in document.by_id().items()}


@st.composite
def graphs(draw):
    "Any nodes, joined in any way."
    as_id = draw(st.sampled_from([int, str, "{}_77".format]))
    ids = [as_id(number) for number in draw(st.lists(st.integers(1, 40), min_size=1, max_size=10, unique=True))]
    types = st.sampled_from(["L", "L", "I", "I", "TA", "RA", "CA", "MA", "YA", "PA", "EN"])
    nodes = [{"nodeID": name, "text": draw(words), "type": draw(types), "note": [name]} for name in ids]
    ends = draw(st.lists(st.tuples(st.sampled_from(ids), st.sampled_from(ids)), max_size=16))
    edges = [{"edgeID": as_id(number), "fromID": a, "toID": b} for number, (a, b) in enumerate(ends, 1)]
    said = [{"nodeID": name, "personID": 1, "start": None} for name in draw(st.lists(st.sampled_from(ids)))]
    return {"nodes": nodes, "edges": edges or None, "locutions": said, "unknown": {"kept": True}}


@st.composite
def documents(draw):
    "Documents as readers of other formats and models make them."
    kind, text = draw(st.sampled_from(["dialogue", "prose"])), draw(words)
    names = draw(st.lists(st.text("12_x", min_size=1, max_size=3), min_size=1, max_size=9, unique=True))
    spans = st.lists(st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted).map(tuple), min_size=1)
    units, links = [], []
    for name in names[::2]:
        unit = Unit(name, "proposition", draw(words), confidence=draw(confidences))
        if kind == "prose":
            label = draw(st.sampled_from(["MajorClaim", "Claim", "Odd label"]))
            stance = draw(st.sampled_from([{}, {"Stance": "Against"}]))
            unit = replace(unit, kind="component", spans=tuple(draw(spans)), label=label, attributes=stance)
        elif draw(st.booleans()):
            speaker, time = draw(words) or None, draw(st.sampled_from([None, "00:01:05.250"]))
            unit = replace(unit, kind="locution", spans=tuple(draw(spans)), speaker=speaker, start_time=time)
        units.append(unit)
    ends = st.lists(st.sampled_from(names[::2]), max_size=2).map(tuple)
    for name in names[1::2]:
        link_kind = draw(st.sampled_from(["transition", "relation", "act"]))
        label = draw(st.sampled_from(["inference", "attacks", "Asserting", "cites"]))
        links.append(Link(name, link_kind, label, draw(ends), draw(ends), draw(confidences)))
    return Document("map", kind, text, units, links)


@pytest.fixture
def debate():
    said = [
        Unit("L1", "locution", "We need the night bus.", speaker="Ada Moss", start_time="00:00:05"),
        Unit("L2", "locution", "Nobody rides it </span><script>", speaker="Ben Okri"),
    ]
    meant = [Unit("P1", "proposition", "the town needs the bus"), Unit("P2", "proposition", "nobody rides the bus")]
    links = [
        Link("T", "transition", "Default Transition", ("L1",), ("L2",)),
        Link("R", "relation", "conflict", ("P2",), ("P1",), 0.75),
        Link("A1", "act", "Asserting", ("L1",), ("P1",), 0.5),
        Link("A2", "act", "Asserting", ("L2",), ("P2",), 0.5),
        Link("A3", "act", "Disagreeing", ("T",), ("R",), 0.5),
    ]
    return Document("map", "dialogue", transcribe(said), said + meant, links)


def assert_ova_can_draw(data):
    "What OVA3's loader relies on."
    graph, drawing = data["AIF"], data["OVA"]
    assert [node["nodeID"] for node in drawing["nodes"]] == [node["nodeID"] for node in graph["nodes"]]
    assert [(e["fromID"], e["toID"]) for e in drawing["edges"]] == [(e["fromID"], e["toID"]) for e in graph["edges"]]
    assert all(isinstance(node[axis], int | float) for node in drawing["nodes"] for axis in "xy")
    assert all(isinstance(node["timestamp"], str) for node in drawing["nodes"])
    assert all(isinstance(person["firstname"], str) for person in graph["participants"])


@seeded
@given(graphs())
def test_any_graph_comes_back_unchanged(graph):
    document = read(graph)
    assert json.loads(write_aif(document)) == graph
    assert all(document.text[start:end] == unit.text for unit in document.units for start, end in unit.spans)
    as_xaif = json.loads(write_xaif(document))
    assert_ova_can_draw(as_xaif)
    assert as_xaif["AIF"]["nodes"] == graph["nodes"]
    assert read(as_xaif).links == document.links


@seeded
@given(documents())
def test_any_document_comes_back_unchanged(document):
    before = copy.deepcopy(document)
    for write in (write_aif, write_xaif):
        back = read_aif(write(document), name="map")
        assert bare(back) == bare(document)
        assert write(back) == write(document)
    assert document == before


@seeded
@given(graphs())
def test_replaced_links_leave_nothing_behind(graph):
    document = read(graph)
    unit_ids = {unit.id for unit in document.units}
    ends = tuple(sorted(unit_ids))[:1]
    new = [Link(link.id, "relation", "conflict", ends, ends) for link in document.links]
    written = to_graph(replace(document, links=new))
    back = read(written)
    assert [replace(link, meta={}) for link in back.links] == new
    old_ids = {str(node["nodeID"]) for node in graph["nodes"]}
    added = [node["nodeID"] for node in written["nodes"][len(unit_ids) :]]
    assert all(name.isdigit() and name not in old_ids for name in added)
    assert {str(record["nodeID"]) for record in written["locutions"]} <= unit_ids
    edge_ids = [str(edge["edgeID"]) for edge in written["edges"] or []]
    assert len(edge_ids) == len(set(edge_ids))


@seeded
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=8))
def test_only_a_transition_on_a_cycle_may_point_backwards(steps):
    nodes = [{"nodeID": number, "type": "L", "text": f"Ada : line {number}"} for number in range(6)]
    edges = []
    for name, (source, target) in enumerate(steps, 10):
        nodes.append({"nodeID": name, "type": "TA", "text": "Default Transition"})
        edges += [{"fromID": source, "toID": name}, {"fromID": name, "toID": target}]
    order = [int(line[-1]) for line in read({"nodes": nodes, "edges": edges}).text.splitlines()]
    reaches = set(steps)
    for via, source, target in itertools.product(range(6), repeat=3):
        if {(source, via), (via, target)} <= reaches:
            reaches.add((source, target))
    assert sorted(order) == list(range(6))
    assert all(order.index(a) < order.index(b) or (b, a) in reaches for a, b in steps)


def test_a_long_chain_needs_no_recursion():
    nodes = [{"nodeID": n, "type": "TA" if n % 2 else "L", "text": f"Ada : {n}"} for n in range(4001)]
    edges = [{"fromID": n + 1, "toID": n} for n in range(4000)] + [{"fromID": 3999, "toID": 4000}]
    assert read({"nodes": nodes, "edges": edges}).text.startswith("Ada: 4000\nAda: 3998\n")


@pytest.mark.parametrize("text", ["Ada: Yes.", {"txt": "Ada: Yes."}])
def test_oamf_dialect(text):
    graph = {
        "nodes": [{"nodeID": 0, "text": "Yes.", "type": "L"}],
        "edges": None,
        "locutions": [{"nodeID": 0, "personID": 0}],
        "participants": [{"participantID": 0, "firstname": "Ada", "surname": None}],
        "schemefulfillments": None,
    }
    document = read({"AIF": graph, "ova": [], "dialog": True, "text": text})
    assert document.text == "Ada: Yes."
    assert to_graph(document) == graph
    written = json.loads(write_xaif(document))
    assert_ova_can_draw(written)
    assert (written["text"], written["dialog"]) == (text, True)


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 1)):
            yield from paths(value[key], (*path, key))


@pytest.mark.parametrize("wrong", [None, 7, "x", [], [[]], {"a": 1}])
def test_a_wrong_value_anywhere_is_read_or_refused_in_words(debate, wrong):
    text, refused = write_xaif(debate), 0
    for *parents, key in filter(None, paths(json.loads(text))):
        data = part = json.loads(text)
        for parent in parents:
            part = part[parent]
        part[key] = wrong
        try:
            document = read(data)
            assert bare(read_aif(write_aif(document), name="map")) == bare(document)
            write_xaif(document)
        except InputError:
            refused += 1
    assert refused


def test_a_file_cut_off_anywhere_names_its_last_line(debate):
    text = write_aif(debate)
    for length in range(1, len(text) - 2, 37):
        with pytest.raises(InputError, match="cut off") as error:
            read_aif(text[:length], name="map")
        assert error.value.line == text[:length].count("\n") + 1


def test_highlights_name_their_nodes_and_markup_is_inert(debate):
    data = json.loads(write_xaif(debate))
    page = BeautifulSoup(data["text"], "html.parser")
    assert {tag.name for tag in page.find_all()} == {"span", "br"}
    highlights = {tag["id"]: tag.text for tag in page.select("span.highlighted")}
    said = [node for node in data["AIF"]["nodes"] if node["type"] == "L"]
    assert highlights == {f"node{node['nodeID']}": node["text"].split(" : ")[1] for node in said}


@pytest.mark.parametrize("speaker", ["Ada", "Ada Moss", "Lord Quill of Marby"])
def test_ova_finds_each_locutions_participant(debate, speaker):
    debate.units[0].speaker = speaker
    data = json.loads(write_xaif(debate))
    people = [[person["firstname"], person["surname"]] for person in data["AIF"]["participants"]]
    said = [node["text"].split(":")[0].split(" ")[:2] for node in data["AIF"]["nodes"] if node["type"] == "L"]
    assert said == people and data["AIF"]["nodes"][0]["type"] == "I"
    assert bare(read(data)) == bare(debate)


def test_aifdb_finds_times_and_schemes(debate):
    graph = to_graph(debate)
    assert [record["start"] for record in graph["locutions"]] == [5, None]
    assert [record["schemeID"] for record in graph["schemefulfillments"]] == ["82", "71", "74", "74", "78"]
    corrected = read(graph)
    corrected.by_id()["R"].label = "inference"
    assert [record["schemeID"] for record in to_graph(corrected)["schemefulfillments"]] == [
        "82",
        "74",
        "74",
        "78",
        "72",
    ]


def test_an_analyst_whose_copy_differs_from_the_locution_is_no_speaker():
    texts = ["Ines : Run it at night", "Omar : It would sail empty", "Tilda: Omar : Frankly, it would sail empty"]
    nodes = [{"nodeID": number, "type": "L", "text": text} for number, text in enumerate(texts)]
    assert read({"nodes": nodes, "locutions": []}).text == "Ines: Run it at night\nOmar: It would sail empty"


def test_xaif_library_reads_and_extends_our_output(debate):
    theirs = xaif.AIF(json.loads(write_xaif(debate)))
    assert theirs.is_valid_json_aif()
    assert theirs.get_speaker("2")[0] == "Ben Okri"
    rows = theirs.get_csv("argument-relation")
    assert "Default Conflict" in rows["relation"].tolist()
    theirs.add_component("argument_relation", relation_type="RA", iNode_ID1="3", iNode_ID2="4")
    assert [link.label for link in read(theirs.xaif).links_of("relation")] == ["conflict", "inference"]


def test_xaif_library_extends_a_map_with_integer_ids():
    nodes = [{"nodeID": number, "type": "I", "text": f"claim {number}"} for number in (1, 2)]
    document = read({"nodes": nodes, "edges": []})
    document.links.append(Link("new", "relation", "conflict", ("1",), ("2",)))
    theirs = xaif.AIF(json.loads(write_xaif(document)))
    assert theirs.get_next_max_id("nodes", "nodeID") == 4


@pytest.mark.parametrize(("write", "loader"), [(write_aif, "aif"), (write_xaif, "xaif")])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_arguebuf_reads_our_output(debate, write, loader):
    graph = getattr(arguebuf.load, loader)(json.loads(write(debate)))
    (conflict,) = graph.scheme_nodes.values()
    assert isinstance(conflict.scheme, arguebuf.Attack)
    assert [node.plain_text for node in graph.incoming_nodes(conflict)] == ["nobody rides the bus"]
    assert [node.plain_text for node in graph.outgoing_nodes(conflict)] == ["the town needs the bus"]


def test_all_of_qt30_comes_back_unchanged(corpora):
    with zipfile.ZipFile(corpora / "dialam/dataset.zip") as archive:
        names = [name for name in archive.namelist() if name.endswith(".json")]
        assert len(names) > 1400
        for name in names:
            text = archive.read(name).decode()
            document = read_aif(text, name=name)
            assert to_graph(document) == json.loads(text), name
            unplaced = {unit.id for unit in document.units_of("locution") if not unit.spans}
            acts = [act for act in document.links_of("act") if act.label != "Analysing"]
            assert not any(unplaced.intersection(act.sources) for act in acts), name


def test_files_from_ova3_keep_their_graph_text_and_drawing(corpora):
    files = sorted((corpora / "xaif").glob("*.json"))
    if not files:
        pytest.skip("needs xAIF samples in ARGMINE_DATA/xaif")
    for path in files:
        data = json.loads(path.read_bytes())
        assert json.loads(write_xaif(read(data))) == data


def test_an_analysts_copy_on_a_transition_is_no_speaker():
    said = ["Ana : It pays", "Ben : It does not", "M: Ben : It does not"]
    nodes = [{"nodeID": str(n), "type": "L", "text": text} for n, text in enumerate(said)]
    nodes += [{"nodeID": name, "type": "TA", "text": "Default Transition"} for name in "ab"]
    edges = [{"fromID": source, "toID": target} for source, target in ["0a", "a1", "1b", "b2"]]
    document = read_aif(json.dumps({"nodes": nodes, "edges": edges}), name="slip")
    assert document.text == "Ana: It pays\nBen: It does not"

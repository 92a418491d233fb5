import csv
import io
import json
from dataclasses import replace
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import HealthCheck, given, settings
from odd_documents import documents

from argmine_lib.core.document import Document, Link, Unit
from argmine_lib.core.errors import InputError
from argmine_lib.formats.datasets import from_dataset, to_dataset
from argmine_lib.formats.examples import market_debate, park_essay
from argmine_lib.formats.graph import graphml_losses, to_networkx, write_graphml
from argmine_lib.formats.native import read_json, write_json
from argmine_lib.formats.records import printable
from argmine_lib.formats.tables import to_pandas, write_csv

seeded = settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=[HealthCheck.too_slow])
VERSION_1 = (Path(__file__).parent / "stored" / "version-1.json").read_text(encoding="utf-8")


def test_a_version_1_file_opens():
    assert read_json(VERSION_1, name="other") == Document(
        "café",
        "dialogue",
        "Zoë: Open the café early ☕\r\nBo: Nobody, I think, is up\r\n",
        [
            Unit(
                "L1", "locution", "Open the café early ☕", ((5, 26),), None, {}, "Zoë", "00:00:01.000", "00:00:03.500"
            ),
            Unit("L2", "locution", "Nobody is up", ((32, 38), (49, 54)), speaker="Bo"),
            Unit("I1", "proposition", "the café should open early", confidence=0.75, meta={"aif": {"timestamp": None}}),
            Unit("C1", "component", "Nobody", ((32, 38),), "Claim", {"Stance": "Against"}),
        ],
        [
            Link("T1", "transition", "Default Transition", ("L1",), ("L2",)),
            Link("R1", "relation", "conflict", ("C1",), ("I1",), 0.0),
            Link("Y1", "act", "Disagreeing", ("T1",), ("R1",), meta={"aif": {"schemeID": 78}}),
        ],
        {"note": "Invented, and model-labelled. Every argmine must open this file: never edit it."},
    )


@pytest.mark.parametrize("value", [None, True, -1.5, [[None]], [{"x": 1}]])
def test_any_field_of_the_wrong_type_is_an_input_error(value):
    data = json.loads(VERSION_1)
    for entry in (data, data["units"][0], data["links"][0]):
        for key, right in entry.items():
            if value is None and key in ("speaker", "start_time", "end_time"):
                continue
            entry[key] = value
            with pytest.raises(InputError):
                read_json(json.dumps(data), name="café")
            entry[key] = right


def test_json_cut_off_anywhere_is_an_input_error():
    for length in range(0, len(VERSION_1) - 1, 7):
        with pytest.raises(InputError):
            read_json(VERSION_1[:length], name="café")


@seeded
@given(documents())
def test_json_and_datasets_lose_nothing(document):
    assert read_json(write_json(document).encode().decode(), name="other") == document
    assert from_dataset(to_dataset([document])) == [document]


def test_a_dataset_survives_the_disk(tmp_path):
    from datasets import load_from_disk

    to_dataset([market_debate(), park_essay()]).save_to_disk(tmp_path)
    assert from_dataset(load_from_disk(tmp_path).with_format("pandas")) == [market_debate(), park_essay()]


@seeded
@given(documents())
def test_graphml_reads_back_as_the_graph(document):
    graph, read = to_networkx(document), nx.parse_graphml(write_graphml(document))
    names = dict(zip(graph, read, strict=True))
    assert set(document.by_id()) <= set(graph)
    assert set(read.edges) == {(names[start], names[end]) for start, end in graph.edges}
    assert read.graph["text"] == printable(document.text)
    assert [read.nodes[names[unit.id]]["text"] for unit in document.units] == [
        printable(u.text) for u in document.units
    ]
    assert all(label for _, label in read.nodes(data="label"))
    for name, values in graph.nodes.items():
        values["label"] = values.get("label") or read.nodes[names[name]]["label"]
    exact = dict(read.nodes) == dict(graph.nodes) and graph.graph.items() <= read.graph.items()
    assert exact == ("control characters, which are replaced" not in graphml_losses(document))


@seeded
@given(documents())
def test_tables_hold_every_unit_and_link_and_no_formula(document):
    frames = to_pandas(document)
    assert frames.units.text.tolist() == [unit.text for unit in document.units]
    assert {link.id for link in document.links} <= set(frames.links.id)
    for frame, text in zip(frames, write_csv(document).values(), strict=True):
        header, *rows = csv.reader(io.StringIO(text.encode().decode("utf-8-sig"), newline=""))
        assert header == [printable(name) for name in frame.columns]
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@\t\r"))]
        for row, name in zip(rows, frame.id, strict=True):
            assert row[1] in (printable(name), "'" + printable(name))


def test_reported_speech_belongs_to_the_reporter_and_never_to_an_analyst():
    debate = market_debate()
    debate.units[:0] = [
        Unit("copy", "locution", "Ada: The market should move indoors", speaker="An analyst"),
        Unit("quote", "locution", "Stalls are dear", speaker="The mayor"),
        Unit("dear", "proposition", "Stalls are dear"),
    ]
    for number, (source, target) in enumerate([("copy", "L1"), ("quote", "dear"), ("L4", "quote")]):
        debate.links.append(Link(f"A{number}", "act", "Asserting", (source,), (target,)))
    speakers = to_pandas(debate).units.set_index("id").speaker
    assert speakers[["I1", "dear", "quote"]].tolist() == ["Ada", "Bo", "The mayor"]


def test_columns_keep_their_types_in_an_empty_document():
    full, empty = to_pandas(market_debate()), to_pandas(replace(market_debate(), units=[], links=[]))
    assert [dict(frame.dtypes) for frame in empty] == [dict(frame.dtypes) for frame in full]

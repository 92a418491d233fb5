"What we write, read by Argdown's own parser and by ours."

import json
import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from odd_documents import PIECES, documents

from argmine_lib.core.document import Document, Link, Unit
from argmine_lib.formats.argdown import argdown_losses, write_argdown
from argmine_lib.formats.examples import market_debate, park_essay
from argmine_lib.formats.outlines.argdown import read_argdown
from argmine_lib.formats.records import printable

FOLDER = Path(__file__).parent
INSTALL = "npm install --prefix tests --no-package-lock --ignore-scripts"

pytestmark = pytest.mark.skipif(
    not shutil.which("node") or not (FOLDER / "node_modules" / "@argdown" / "core").is_dir(),
    reason=f"needs Node.js and Argdown's parser: {INSTALL}",
)


def parse(maps):
    texts = [it if isinstance(it, str) else write_argdown(it) for it in maps]
    command = ["node", FOLDER / "parse_argdown.mjs"]
    run = subprocess.run(command, input=json.dumps(texts).encode(), stdout=subprocess.PIPE, check=True)
    results = json.loads(run.stdout)
    assert [(text, result["errors"]) for text, result in zip(texts, results, strict=True) if result["errors"]] == []
    return results


def test_relations_keep_their_direction_and_their_premises():
    joint = park_essay()
    joint.links = [Link("R1", "relation", "attacks", ("T2", "T3"), ("T1",))]
    debate, essay, attack = parse([market_debate(), park_essay(), joint])
    assert debate["arguments"] == {"inference R1": ["Ada I2", "Ada I3", "Ada I1"]}
    assert debate["relations"] == [["Bo I4", "undercut", "inference R1"]]
    assert essay["relations"] == [["Claim T2", "attack", "MajorClaim T1"], ["Premise T3", "support", "Claim T2"]]
    assert attack["relations"][1:] == [
        ["Claim T2", "support", "attacks R1"],
        ["Premise T3", "support", "attacks R1"],
        ["attacks R1", "attack", "MajorClaim T1"],
    ]


def test_every_pair_of_marks_stays_text():
    texts = [f"{a}{b} x{a}y{b}z {a} {b}" for a, b in product(PIECES, repeat=2)]
    maps = [Document(text, "prose", "", [Unit(text, "component", text, speaker=text)]) for text in texts]
    for text, result in zip(map(printable, texts), parse(maps), strict=True):
        [statement] = result["statements"]
        assert statement["text"].strip() == " ".join(text.split())
        assert result["title"] == statement["data"]["speaker"] == text


BY_HAND = """\
===
title: Ferries
===

# The night boat

/* Two lines
of remarks */
[Night]: The ferry should run
at night. {source: "the council"}
  <+ [Nurses]: Nurses finish after ten. // ask them
\t  <- [Bus]
  -> [Thrift]: The county must save.
    +> [Cuts]: Routes must go.
  - [Empty]: It would sail empty.

[Bus]: The hospital has a bus.
    + [Seen]: Bo has seen it.
"""


def test_we_read_what_argdown_reads():
    [theirs], ours = parse([BY_HAND]), read_argdown(BY_HAND, name="ferries")
    texts = {unit.id: unit.text for unit in ours.units}
    titles = {aside.text: text for aside, text in zip(labels(ours), texts.values(), strict=True)}
    defined_later = {"Bus": "The hospital has a bus."}
    assert titles == {it["title"]: it["text"].strip() for it in theirs["statements"]} | defined_later
    assert {(texts[link.sources[0]], link.label, texts[link.targets[0]]) for link in ours.links} == {
        (titles[source], f"{kind}s", titles[target]) for source, kind, target in theirs["relations"]
    }


def labels(document):
    return [aside for aside in document.asides if aside.kind == "label"]


def test_maps_of_any_shape_parse():
    maps = []

    @settings(derandomize=True, max_examples=100, deadline=None, suppress_health_check=[HealthCheck.too_slow])
    @given(documents())
    def collect(document):
        maps.append(document)

    collect()
    for document, result in zip(maps, parse(maps), strict=True):
        lost = len(document.units) - len(result["statements"])
        assert [loss for loss in argdown_losses(document) if "locutions" in loss] == [f"locutions ({lost})"] * bool(
            lost
        )

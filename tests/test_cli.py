"The commands, as users run them."

import json
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import argmine_lib
from argmine_lib import sample
from argmine_lib.app.outputs import FORMATS
from argmine_lib.core.document import Corrections, Document, Unit
from argmine_lib.formats.native import read_json, write_json

HEAVY = {"torch", "transformers", "pandas", "scipy", "sklearn", "datasets", "matplotlib", "distributed"}


@pytest.mark.parametrize(
    "arguments",
    [["--help"], ["convert", sample("debate"), "--to", "xaif"], ["score", sample("debate_map"), sample("debate_map")]],
    ids=["help", "convert", "score"],
)
def test_light_commands_import_nothing_heavy(tmp_path, arguments):
    command = [sys.executable, "-X", "importtime", "-c", "from argmine_lib.app.cli import main; main()", *arguments]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported and not imported & HEAVY


@pytest.mark.parametrize("command", ["analyze", "convert", "score", "train", "data", "reproduce", "bench"])
def test_every_command_has_help(argmine, command):
    assert f"\n  {command} " in argmine("--help").out
    assert argmine(command, "-h").out.startswith(f"Usage: argmine {command}")


def test_version(argmine):
    assert argmine("--version").out == f"argmine {argmine_lib.__version__}\n"


@pytest.mark.parametrize("to", FORMATS)
def test_every_format_takes_every_sample(argmine, to):
    assert argmine("convert", *map(sample, ["debate", "debate_map", "essay"]), "--to", to).status == 0
    stems = {path.name.split(".")[0] for path in Path("argmine-out").glob("[!.]*")}
    assert stems - {"index", "annotation"} == {"debate", "debate_map", "essay"}


@pytest.mark.parametrize("to", ["json", "aif", "xaif", "brat", "conll", "conll-abs"])
def test_a_converted_essay_scores_as_itself(argmine, to):
    argmine("convert", sample("essay"), "--to", "brat", "--out", "gold")
    argmine("convert", "gold", "--to", to, "--out", "predicted")
    scores = json.loads(argmine("score", "predicted", "gold", "--json").out)
    assert scores["components"]["exact"]["f1"] == scores["relations"]["exact"]["f1"] == 1


def test_convert_says_what_is_lost_once(argmine):
    shutil.copy(sample("debate_map"), "copy.json")
    assert argmine("convert", "copy.json", "--to", "aif").err == ""
    err = argmine("convert", "copy.json", sample("debate_map"), "--to", "brat").err
    transitions = len(argmine_lib.read("copy.json").links_of("transition"))
    assert err.startswith("note: brat cannot hold") and f"transitions between locutions ({2 * transitions})" in err


def test_a_missing_or_broken_prediction_is_an_error(argmine, put):
    for name in ("gold/a.json", "gold/b.json", "predicted/a.json"):
        put(name, sample("debate_map").read_text())
    status, out, err = argmine("score", "predicted", "gold")
    assert (status, out) == (1, "") and "no prediction for b" in err
    put("predicted/b.json", "{")
    status, out, err = argmine("score", "predicted", "gold")
    assert (status, out) == (1, "") and "b.json" in err


@pytest.mark.parametrize("name", ["debate_map", "essay"])
def test_the_score_table_has_intervals_for_several_documents(argmine, name):
    assert "interval" not in argmine("score", sample(name), sample(name)).out
    for copy in "ab":
        argmine_lib.read(sample(name)).save(f"gold/{copy}.json")
    assert "100.00  100.00  100.00   100.00 to 100.00" in argmine("score", "gold", "gold").out


def test_scores_match_the_known_answers(argmine, corpora):
    dialam, essays = corpora / "dialam", corpora / "essays" / "scorer_check"
    scores = json.loads(argmine("score", dialam / "scorer_check", dialam / "test_gold", "--json").out)
    assert scores["ari"]["general"]["f1"] == pytest.approx(0.5142981502, abs=1e-9)
    scores = json.loads(argmine("score", essays / "predicted.abs", essays / "gold.abs", "--json").out)
    assert scores["relations"]["exact"]["f1"] == pytest.approx(0.348291, abs=1e-6)


def test_data_says_what_is_missing(argmine, monkeypatch, tmp_path):
    monkeypatch.setenv("ARGMINE_DATA", str(tmp_path))
    out = argmine("data").out
    assert "qt30: missing" in out and "argmine data download qt30" in out
    status, _, err = argmine("data", "download", "essays")
    assert status == 1 and "by hand" in err


def test_train_passes_on_its_options(argmine, monkeypatch):
    calls = []

    def train(*arguments, **options):
        calls.append((arguments, options))
        return SimpleNamespace(scores={"ari": {"strict": {"precision": 1.0, "recall": 0.5, "f1": 2 / 3}}})

    monkeypatch.setitem(sys.modules, "argmine_lib.app.train", SimpleNamespace(train=train))
    out = argmine("train", "qt30", "--out", "m", "--from", "dialogue", "--seed", "0", "--set", "rank=4").out
    assert calls == [(("qt30", Path("m")), {"method": "parser", "start_from": "dialogue", "seed": 0, "rank": 4})]
    assert "66.67" in out


def test_analysing_a_corrected_map_keeps_its_corrections(argmine, fake_models, put):
    first, ours = (
        Unit("T9", "component", "Parks", ((0, 5),), "Claim"),
        Unit("T1", "component", "stay", ((6, 10),), "Claim"),
    )
    record = Corrections(added=["T1"], rejected_units=[first])
    put("park.json", write_json(Document("park", "prose", "Parks stay open.", [ours], corrections=record)))
    assert argmine("analyze", "park.json", "--to", "json").status == 0
    again = read_json(Path("argmine-out/park.json").read_text("utf-8"), name="park")
    assert (again.units, again.corrections) == ([ours], record)

"The wheel, and the bundled models from end to end."

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import argmine_lib
from argmine_lib.models.loading import model_class, model_folder
from argmine_lib.models.storage import RECORD, read_description

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    "Runs the wheel's own `argmine` outside the checkout, with this environment's dependencies and no corpus."
    site = tmp_path_factory.mktemp("site")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index", "--no-compile"]
    subprocess.run([*pip, "--target", site, wheel], check=True)
    environment = os.environ | {"PYTHONPATH": str(site), "ARGMINE_DATA": str(site / "nothing")}
    where = [sys.executable, "-c", "import argmine_lib; print(argmine_lib.__file__)"]
    assert subprocess.check_output(where, cwd=site.parent, env=environment, text=True).startswith(str(site))

    def run(*arguments, folder):
        command = [sys.executable, site / "bin" / "argmine", *arguments]
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)

    return run


def test_the_wheel_holds_every_file_of_the_package(wheel):
    files = [path for path in (ROOT / "argmine_lib").rglob("*") if path.is_file()]
    wanted = {path.relative_to(ROOT).as_posix() for path in files if path.suffix != ".pyc" and path.stem != "_modidx"}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if name.startswith("argmine_lib/")} == wanted


def test_the_installed_command_converts(installed, tmp_path):
    result = installed("convert", argmine_lib.sample("debate_map"), "--to", "html", folder=tmp_path)
    assert result.returncode == 0 and (tmp_path / "argmine-out" / "debate_map.html").is_file()


def test_the_installed_command_maps_both_samples(installed, tmp_path):
    samples = [argmine_lib.sample("debate"), argmine_lib.sample("essay")]
    result = installed("analyze", *samples, "--to", "json", folder=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    for document in argmine_lib.read(tmp_path / "argmine-out"):
        relations = document.links_of("relation")
        assert relations and all(0 < link.confidence <= 1 for link in relations)


def test_an_analysed_map_keeps_its_nodes_and_can_be_scored(argmine):
    gold = argmine_lib.sample("debate_map")
    assert argmine("analyze", gold, "--to", "aif").status == 0
    given, mapped = (argmine_lib.read(path) for path in (gold, "argmine-out/debate_map.json"))
    assert [unit.id for unit in mapped.units] == [unit.id for unit in given.units]
    assert json.loads(argmine("score", "argmine-out", gold, "--json").out)["ilo"]["focused"]["f1"] > 0.3


def test_the_text_parser_cuts_a_claim_from_its_reason_and_keeps_a_negation():
    debate = argmine_lib.analyze(
        "Ana: Good evening. The ferry should run at night, because nurses finish after ten.\n"
        "Ben: Thank you. I don't think it would ever pay its way.\n"
    )
    said = [unit.text for unit in debate.units_of("locution")]
    assert said == [
        "The ferry should run at night",
        "nurses finish after ten",
        "I don't think it would ever pay its way",
    ]


def test_the_text_model_is_the_one_that_was_recorded():
    [record] = ROOT.glob("outputs/runs/text/cpu/long-*.json")
    trained = json.loads(record.read_bytes())["results"]["history"]
    assert json.loads((model_folder("text") / RECORD).read_bytes())["history"] == trained


def test_the_default_model_tells_a_short_argument_from_a_weather_report():
    letter = "The park should stay open, because children have nowhere else to play. It also costs very little."
    weather = "Tuesday will start cloudy, with light rain in the west. Winds will be southerly. Highs of 14 degrees."
    argued, reported = argmine_lib.analyze([letter, weather])
    assert len(argued.units) >= 2 and not reported.units


@pytest.mark.parametrize("kind", ["dialogue", "prose"])
def test_training_from_a_bundled_model_has_the_default_settings(kind):
    stored = read_description(model_folder(kind))["settings"]
    assert stored == model_class("parser", kind).settings_type().model_dump()


def test_a_norwegian_review_is_mapped_with_no_option(installed, tmp_path):
    review = "Skuespillet er strålende, for hver scene er troverdig.\n\nAlt i alt er dette en film du bør se.\n"
    (tmp_path / "anmeldelse.txt").write_text(review, "utf-8")
    result = installed("analyze", "anmeldelse.txt", "--to", "json", folder=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    units = argmine_lib.read(tmp_path / "argmine-out/anmeldelse.json").units
    assert [unit.label for unit in units if "bør se" in unit.text] == ["MajorClaim"]


def test_the_multilingual_model_is_the_one_that_was_scored():
    [record] = ROOT.glob("outputs/runs/transfer/cpu/shipped-model-*.json")
    scored = json.loads(record.read_bytes())["results"]["fits"]["shipped"]
    assert json.loads((model_folder("multilingual") / RECORD).read_bytes())["history"] == scored["history"]

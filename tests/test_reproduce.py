"`argmine reproduce`: the runner on a trivial notebook, the smoke profile for real, and the committed outputs."

import json
import re
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import nbformat
import pandas as pd
import psutil
import pytest
from distributed import LocalCluster

from argmine_lib.app import reproduce as runner
from argmine_lib.app.results import INDEX_COLUMNS, Result, read_index
from argmine_lib.research.plans import WORKS, Work
from argmine_lib.research.records import read_record
from argmine_lib.research.runs import Run

ROOT = Path(__file__).parents[1]
TOY = "nbs/experiments/toy.ipynb"
TOY_CODE = """
import os
import time
from argmine_lib.research.records import Recorder

if number < 0:
    os._exit(1)
recorder = Recorder(folder, number=number)
checkpoint = recorder.folder / "checkpoint"
resumed = checkpoint.exists()
checkpoint.touch()
if hang and not resumed:
    time.sleep(120)
recorder.finish({"share": 12 / number, "resumed": resumed})
"""


def toy_report(evidence):
    shares = pd.DataFrame([{"run": name, **record["results"]} for name, record in evidence.records.items()])
    yield Result("Table 1", shares, evidence.status(*evidence.planned), TOY)


def toy_work(**runs):
    return Work("toy", lambda profile: [Run(name, TOY, it) for name, it in runs.items()], "test_reproduce:toy_report")


@pytest.fixture
def clone(tmp_path, monkeypatch):
    "A repository of its own, with our experiments and a trivial one."
    shutil.copytree(ROOT / "nbs/experiments", tmp_path / "nbs/experiments")
    (tmp_path / "argmine_lib").mkdir()
    cells = [
        nbformat.v4.new_code_cell(
            "number = 1\nhang = False\nseed = 0\nfolder = None", metadata={"tags": ["parameters"]}
        ),
        nbformat.v4.new_code_cell(TOY_CODE),
    ]
    kernel = {"name": "python3", "display_name": "python3", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), tmp_path / TOY)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def plan(clone, monkeypatch):
    return lambda **runs: monkeypatch.setitem(WORKS, "toy", toy_work(**runs))


def shares(outputs):
    return pd.read_csv(Path(outputs, "toy/cpu/table_1.csv")).set_index("run").to_dict("index")


def test_a_failure_stops_nothing_and_only_what_changed_runs_again(argmine, plan, clone):
    plan(broken={"number": 0}, sound={"number": 2})
    status, out, err = argmine("reproduce", "toy", "--profile", "cpu")
    assert status == 1 and "broken failed: ZeroDivisionError" in out and "Failed: broken." in err
    assert shares("outputs") == {"sound": {"share": 6, "resumed": False}}
    assert list(read_index(clone / "outputs").status) == ["partial"]

    plan(broken={"number": 3}, sound={"number": 2})
    listing = argmine("reproduce", "toy", "--profile", "cpu", "--list").out.splitlines()
    assert "to do" in listing[1] and "finished" in listing[2]
    status, out, _ = argmine("reproduce", "toy", "--profile", "cpu")
    assert status == 0 and "1 already finished" in out
    # Had either run met an old checkpoint, it would say that it resumed.
    assert shares("outputs") == {"broken": {"share": 4, "resumed": False}, "sound": {"share": 6, "resumed": False}}
    assert list(read_index(clone / "outputs").status) == ["complete"]


def test_a_killed_run_resumes(plan, clone):
    script = f"""
from argmine_lib.app.reproduce import WORKS, Work, reproduce
from argmine_lib.research.runs import Run
WORKS["toy"] = Work("toy", lambda profile: [Run("slow", {TOY!r}, {{"hang": True}})], "")
reproduce("toy", profile="cpu")
"""
    process = psutil.Popen([sys.executable, "-c", script])
    while process.poll() is None and not list(clone.glob("runs/**/checkpoint")):
        time.sleep(0.1)
    for member in [process, *process.children(recursive=True)]:
        member.kill()
    process.wait()

    plan(slow={"hang": True})
    assert "started" in runner.list_runs("toy", profile="cpu")
    assert runner.reproduce("toy", profile="cpu") == {}
    [record] = map(read_record, clone.glob("outputs/runs/toy/cpu/*.json"))
    assert record["results"]["resumed"] and record["time"]["attempts"] == 2


def test_two_workers_give_the_local_results(plan):
    plan(first={"number": 2}, second={"number": 3})
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, scheduler_port=0, **loopback) as cluster:
        assert runner.reproduce("toy", profile="cpu", outputs="remote", scheduler=cluster.scheduler_address) == {}
    runner.reproduce("toy", profile="cpu", outputs="local")
    assert shares("remote") == shares("local") and shares("local")["second"]["share"] == 4


def test_a_check_reports_every_failure_and_leaves_nothing_to_resume(argmine, plan, clone):
    plan(dies={"number": -1}, broken={"number": 0}, sound={"seed": 0}, again={"seed": 1})
    status, out, err = argmine("reproduce", "toy", "--profile", "cpu", "--check")
    assert status == 1 and "Would fail: dies, broken." in err
    assert "dies would fail: its process died" in out and "broken would fail: ZeroDivisionError" in out
    assert "[3/3] sound and 1 more like it: about" in out and "2 of 4 would run" in out
    assert not (clone / "outputs").exists()
    assert {path.name for path in clone.glob("runs/**/*")} == {"check", "dies.ipynb", "broken.ipynb"}


def test_a_check_takes_two_steps_of_a_real_experiment_and_counts_the_rest(clone, monkeypatch):
    [run] = [run for run in WORKS["dialam"].plan("smoke") if run.name.startswith("markers")]
    endless = replace(run, parameters=run.parameters | {"settings": {"epochs": 20_000, "window": 64}})
    monkeypatch.setitem(WORKS, "dialam", replace(WORKS["dialam"], plan=lambda profile: [Run("other", TOY), endless]))
    lines = []
    assert runner.reproduce("dialam", only="markers-on-tiny", check=True, log=lines.append) == {}
    assert re.fullmatch(r"\[1/1\] markers-on-tiny-seed0: about [\d.]+ (min|h), (?!0\.0)[\d.]+ GiB of .*", lines[1])
    assert not list(clone.glob("runs/*"))


def test_a_trial_trains_one_fold_for_all(tmp_path, monkeypatch, small_and_exact):
    from argmine_lib.models.trial import Trial
    from argmine_lib.research.transfer.fits import run_fit
    from argmine_lib.research.transfer.plan import transfer_fits

    monkeypatch.setattr(Trial, "current", Trial())
    fits = [fit for fit in transfer_fits("smoke")["everything"] if "target-only" in fit.name]
    first, *others = (run_fit(fit, tmp_path) for fit in fits)
    assert others and all(result == first for result in others)
    other = replace(fits[0], settings=fits[0].settings | {"head_rate": 0.5})
    assert run_fit(other, tmp_path)["settings"]["head_rate"] == 0.5


def test_missing_libraries_are_named(argmine, monkeypatch):
    monkeypatch.setitem(sys.modules, "papermill", None)
    status, _, err = argmine("reproduce")
    assert status == 1 and "need papermill" in err and "[research]" in err


def test_a_value_given_to_plain_papermill_takes_effect(tmp_path):
    notebook, folder = ROOT / "nbs/experiments/train.ipynb", tmp_path / "run"
    values = [
        "-p",
        "method",
        "markers",
        "-p",
        "seed",
        "7",
        "-p",
        "folder",
        folder,
        "-y",
        "settings: {epochs: 2, window: 48}",
    ]
    subprocess.run([sys.executable, "-m", "papermill", notebook, tmp_path / "out.ipynb", *values], check=True)
    record = read_record(folder / "record.json")
    used = record["results"]["settings"]
    assert (record["seed"], used["seed"], used["window"], len(record["results"]["history"])) == (7, 7, 48, 2)
    assert "propositions" in used


def check_index(outputs):
    index = read_index(outputs)
    assert list(index.columns) == INDEX_COLUMNS and index.notna().all(axis=None)
    files = {path.relative_to(outputs).as_posix() for path in outputs.rglob("*") if path.is_file()}
    assert set(index.file) == {file for file in files if not file.startswith(("runs/", "bench/"))} - {"index.csv"}
    assert set(index.status) <= {"complete", "partial", "not run"}
    assert all((ROOT / notebook).exists() for notebook in index.notebook)
    numbered = {f"Table {n}" for n in range(1, 5)} | {f"Figure {n}" for n in range(1, 6)}
    assert numbered <= set(index[index.work == "dialam"]["item"])
    return index


def test_smoke_goes_from_training_to_figures_and_leaves_outputs_alone(argmine, clone, monkeypatch):
    monkeypatch.setenv("ARGMINE_DATA", str(clone / "no corpora"))
    for work in ("parsers", "dialam"):
        status, out, _ = argmine("reproduce", work, "--profile", "smoke")
        assert status == 0, out
    assert not (clone / "outputs").exists()
    outputs = clone / "runs/smoke-outputs"
    assert "not run" not in set(check_index(outputs).status)
    table = pd.read_csv(outputs / "dialam/smoke/table_1.csv").query("source == 'measured'").set_index("system")
    assert table["ARI general F1"].notna().to_dict() == {
        "DeBERTa-v3": False,
        "Markers on tiny": True,
        "Parser on tiny": True,
        "Rules": True,
    }
    for path in outputs.glob("runs/**/*.json"):
        assert str(clone) not in path.read_text() and "high street" not in path.read_text()


def test_the_committed_index_lists_exactly_the_committed_results():
    assert "smoke" not in set(check_index(ROOT / "outputs").profile)


def test_the_readme_quotes_the_committed_scores():
    readme, folder = (ROOT / "README.md").read_text("utf-8"), ROOT / "outputs/parsers/cpu"
    dialogue, prose = (
        pd.read_csv(folder / f"{it}_scores.csv").query("split == 'test'") for it in ("dialogue", "prose")
    )
    f1 = pd.concat([dialogue, prose]).set_index(["input", "task", "measure"]).F1.map("{:.2f}".format)
    cells = [f"{f1['map', task, 'focused']} / {f1['map', task, 'general']}" for task in ("ari", "ilo", "global")]
    assert " | ".join(cells) in readme
    quoted = [(given, "ari", "strict") for given in ("map", "transcript")] + [("text", "components", "exact")]
    for key in quoted + [("text", "relations", it) for it in ("exact", "attack", "against")]:
        assert f1[key] in readme, key


def test_the_readme_leads_with_the_committed_end_to_end_scores():
    readme = (ROOT / "README.md").read_text("utf-8")
    scores = pd.read_csv(ROOT / "outputs/text/cpu/end_to_end.csv").set_index(["system", "genre"])
    genres = ["us2016-tv", "us2016-reddit", "elecdeb", "qt30-pages", "abstrct", "cdcp", "araucaria"]
    for system in ("text", "release", "rule"):
        assert " | ".join(f"{scores.F1[system, genre]:.1f}" for genre in genres) in readme, system
    attacks = [scores.attack[it] for it in [("text", "us2016-reddit"), ("text", "us2016-tv"), ("release", "us2016-tv")]]
    essays = pd.read_csv(ROOT / "outputs/text/cpu/essays.csv").query("system == 'text'").F1
    assert all(f"{f1:.1f}" in readme for f1 in [*attacks, *essays])


def test_the_readme_quotes_the_committed_corrections_and_benchmark():
    readme = " ".join((ROOT / "README.md").read_text("utf-8").split())
    curves = pd.read_csv(ROOT / "outputs/text/cpu/corrections.csv").query("order == 'least-certain'")
    before, after = (curves.F1[curves.decisions == count] for count in (0, 300))
    assert f"from {before.mean():.1f} to {after.mean():.1f}" in readme
    assert f"from {after.min():.1f} to {after.max():.1f}" in readme
    bench = json.loads((ROOT / "outputs/bench/epyc-zen3.json").read_bytes())
    essay, hour = bench["essay"], bench["debates"][0]
    assert f"{essay['seconds']:.1f} seconds and an hour of debate {hour['seconds']:.0f} seconds" in readme
    assert all(f"{gain:.0f} times as long" in readme for gain in bench["speedup_at_equal_precision"]["fp32"].values())


def test_the_committed_records_hold_no_paths_and_no_passages():
    paths = list((ROOT / "outputs/runs").rglob("*.json"))
    assert paths
    for path in paths:
        strings = json.dumps(read_record(path) | {"hardware": None}).split('"')[1::2]
        assert not [text for text in strings if text.startswith("/") or len(text.split()) > 8]


def test_the_paper_profile_is_the_published_set_up_and_all_settings_exist():
    from argmine_lib.models.loading import model_class
    from argmine_lib.research.dialam.plan import equal_terms, systems
    from argmine_lib.research.dialam.tables import published

    theirs = [system for system in systems("paper") if system not in equal_terms()]
    markers = {system.title: system.seeds for system in theirs if system.parameters["method"] == "markers"}
    assert markers == dict.fromkeys(published("test").system.unique()[2:], 3)
    for system in systems("paper") + systems("cpu"):
        model_class(system.parameters["method"], "dialogue").settings_type.of(**system.settings)

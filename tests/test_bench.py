"`argmine bench` on tiny models. No test depends on how long anything takes."

import json
from itertools import count

import pytest
from tiny_models import STORED, gold

from argmine_lib.models.published.markers import MarkerClassifier
from argmine_lib.models.storage import FORMAT_VERSION
from argmine_lib.research.bench import models as bench_models
from argmine_lib.research.bench.commands import OWN

pytestmark = pytest.mark.usefixtures("small_and_exact")
DIALOGUE, PROSE = (STORED / f"{kind}-model-{FORMAT_VERSION}" for kind in ("dialogue", "prose"))


def test_the_benchmark_runs_without_corpora(argmine, monkeypatch, tmp_path):
    monkeypatch.setenv("ARGMINE_DATA", str(tmp_path / "nothing"))
    monkeypatch.setattr("argmine_lib.research.bench.commands.TOKENS_AN_HOUR", 1000)
    monkeypatch.setattr("argmine_lib.research.bench.suite.PROSE_SIZES", (3000,))
    run = argmine("bench", "--json", "--dialogue", DIALOGUE, "--prose", PROSE, "--release", OWN)
    assert run.status == 0 and "since the corpus is missing" in run.err
    result = json.loads(run.out)
    assert result == json.loads((tmp_path / "argmine-out/bench.json").read_text())
    assert set(result["speedup_over_markers"]) == {"train", "predict"}
    assert set(result["encoder_limit"]) == set(result["against_fp32"]) == {"dialogue", "prose"}
    assert result["hardware"]["cores"] and result["against_pipeline"]["speedup"] and "qt30" not in result
    assert all(cost["release"]["peak_mb"] for cost in (result["essay"], *result["debates"], *result["long_prose"]))


def test_a_sample_of_batches_is_scaled_to_all_of_them(monkeypatch):
    "By a clock that counts tokens, two batches must give the time of all."
    maps, model = [gold("dialogue")], MarkerClassifier(encoder="tiny", window=64, batch_size=4)
    candidates, ticks = len(model.learner().begin(maps)), count()
    monkeypatch.setattr("time.monotonic", lambda: model.runtime.tokens_read)
    monkeypatch.setattr("time.perf_counter", lambda: model.runtime.tokens_read + next(ticks) / 1e6)
    assert bench_models.training_time(model, maps, sample=2) == pytest.approx(64 * candidates, rel=0.01)
    assert bench_models.marker_time(model, maps, sample=2) == pytest.approx(64 * candidates, rel=0.01)


def test_the_benchmark_refuses_the_wrong_model_and_keeps_other_files(argmine, put):
    assert "not a parser for dialogue" in argmine("bench", "--dialogue", PROSE).err
    notes = put("notes.json", "{}")
    assert "holds no benchmark" in argmine("bench", "--scope", "core", "--dialogue", DIALOGUE, "--out", notes).err
    assert notes.read_text() == "{}"

"The bundled models keep their recorded scores, and what version 1 stored gives what it gave."

import json
from pathlib import Path

import numpy as np
import pytest
from tiny_models import STORED, assert_same

from argmine_lib.evaluation.intervals import micro_f1
from argmine_lib.formats.native import read_json
from argmine_lib.models.loading import BUNDLED, load_model
from argmine_lib.research.bench.models import strict_f1
from argmine_lib.research.bench.suite import SAMPLES, bench_lines, validation_documents
from argmine_lib.research.records import read_record

BENCHMARKS = [json.loads(path.read_bytes()) for path in Path(__file__).parents[1].glob("outputs/bench/*.json")]


@pytest.mark.parametrize("name", BUNDLED)
def test_the_default_path_is_within_a_point_of_the_recorded_fp32_scores(name, corpora, monkeypatch):
    monkeypatch.setenv("ARGMINE_PRECISION", "")
    source, documents = validation_documents(name)
    recorded = [it["against_fp32"][name]["runs"]["fp32"] for it in BENCHMARKS if it["documents"].get(name) == source]
    if source == SAMPLES or not recorded:
        pytest.skip(f"needs the corpora of {name}, and its scores in outputs/bench")
    scores = strict_f1(load_model(f"builtin:{name}"), documents)
    assert all(scores[task] > f1 - 0.01 for task, f1 in recorded[0]["strict_f1"].items()), scores


def test_the_multilingual_model_of_version_1_still_gives_its_analysis(small_and_exact, through_torch):
    stored = STORED / "multilingual-model-1"
    expected = read_json((stored / "analysis.json").read_text("utf-8"), name="multilingual")
    assert expected.links
    assert_same(load_model(stored).predict([expected])[0], expected)


def test_a_run_record_of_version_1_opens_whole():
    record = read_record(path := STORED / "run-record-1.json")
    assert record == json.loads(path.read_bytes())
    counts = record["results"]["test"]["counts"]["components exact"]
    assert micro_f1(np.sum(counts, axis=0)) == pytest.approx(0.8018, abs=1e-4)


def test_a_benchmark_of_version_1_is_still_read():
    lines = list(bench_lines(json.loads((STORED / "benchmark-1.json").read_bytes())))
    assert any(line.startswith("A 1-hour debate, with start-up: ") for line in lines)
    assert any(line.startswith("Faster than the marker method") for line in lines)

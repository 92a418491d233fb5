"The runtimes against each other: in each precision, in sections, from a cache, and without torch."

import json
import os
import pickle
import subprocess
import sys
from unittest.mock import patch

import numpy as np
import pytest
import torch
from tiny_models import STORED, assert_same, gold
from torch.overrides import TorchFunctionMode
from transformers import AutoConfig, AutoModel

from argmine_lib.app.api import analyze, read, sample
from argmine_lib.core.document import Document
from argmine_lib.core.errors import MAX_TEXT_BYTES, InputError
from argmine_lib.formats.reading import read_string
from argmine_lib.formats.short_texts import plain_cases
from argmine_lib.models.loading import load_model, model_class
from argmine_lib.models.networks.pretrained import load_pretrained
from argmine_lib.models.runtime.cache import cache_folder, cached
from argmine_lib.models.storage import DESCRIPTION, WEIGHTS

pytestmark = pytest.mark.usefixtures("small_and_exact")
INPUTS = {"dialogue": [gold("dialogue"), read(sample("debate"))], "prose": [gold("prose")]}
INPUTS["text"] = [read(sample("debate")), gold("prose")]
each_parser = pytest.mark.parametrize("kind", INPUTS)


@pytest.fixture(scope="module")
def folders(tmp_path_factory, small_and_exact):
    cases, folder = plain_cases("train")[::40], tmp_path_factory.mktemp("text")
    options = {"encoder": "tiny", "width": 16, "head_rate": 0.01, "epochs": 1, "epoch_tokens": 8000, "step_tokens": 1}
    model = model_class("parser", "text")(**options).fit(cases, cases[:2])
    model.decision = {name: {"weights": [0.1] * 7, "thresholds": [0] * 3} for name in ("dialogue", "prose")}
    model.save(folder)
    return {kind: STORED / f"{kind}-model-1" for kind in ("dialogue", "prose")} | {"text": folder}


def loaded(folder, runtime="", precision="fp32"):
    with patch.dict(os.environ, ARGMINE_RUNTIME=runtime, ARGMINE_PRECISION=precision):
        return load_model(folder)


@each_parser
def test_graphs_give_the_maps_that_torch_gives(kind, folders):
    graphs, eager = loaded(folders[kind], "onnx"), loaded(folders[kind], "torch")
    assert graphs.runtime.name.startswith("ONNX") and eager.runtime.name.startswith("torch")
    inputs = INPUTS[kind] + [Document("blank", document.kind, "") for document in INPUTS[kind]]
    maps = graphs.predict(inputs)
    assert maps[0].links_of("relation")
    for ours, theirs in zip(maps, eager.predict(inputs), strict=True):
        assert_same(ours, theirs)


@pytest.mark.parametrize("precision", ["bf16", "int8"])
def test_vectors_are_close_to_those_of_fp32(precision, folders):
    def vectors(name):
        with patch.dict(os.environ, ARGMINE_PRECISION=name):
            runtime = load_model(folders["prose"]).runtime
            return next(runtime.encode([runtime.tokenizer.tokenize(gold("dialogue").text, [])[0][:500]]))

    exact, tuned = vectors("fp32"), vectors(precision)
    assert 1e-5 < np.linalg.norm(tuned - exact) / np.linalg.norm(exact) < 0.02


def test_eight_bits_give_the_same_map_in_any_batch(folders):
    model, shout = loaded(folders["prose"], precision="int8"), Document("shout", "prose", "!?" * 400)
    assert model.runtime.name.endswith("(int8)")
    assert model.predict([shout, gold("prose")])[1:] == model.predict([gold("prose")])


@each_parser
def test_sections_change_nothing_and_bound_what_is_held(kind, folders, monkeypatch):
    text = sample("essay" if kind == "prose" else "debate").with_suffix(".txt").read_text("utf-8")
    long, model = read_string("".join(f"{text}Part {n} ends.\n" for n in range(16)), name="long"), loaded(folders[kind])
    sizes = {"text.prose.WORDS_AT_ONCE": 1400, "runtime.base.PAIRS_AT_ONCE": 500}
    sizes |= {"runtime.base.UNITS_AT_ONCE": 300, "runtime.base.UNIT_MARGIN": 120}
    maps, rows, compute = [], [], model.runtime.compute
    monkeypatch.setattr(
        model.runtime, "compute", lambda *call: rows.append(max(map(np.size, call[1].values()))) or compute(*call)
    )
    for scale in (1000, 1):
        for name, size in sizes.items():
            monkeypatch.setattr(f"argmine_lib.models.{name}", size * scale)
        rows.clear()
        maps.append((model.predict([long])[0], max(rows)))
    (whole, most), (cut, fewer) = maps
    assert whole.links_of("relation") and fewer < most
    assert_same(cut, whole, within=0.01)


@each_parser
def test_the_second_run_imports_neither_torch_nor_transformers(kind, folders, tmp_path):
    loaded(folders[kind], "onnx")
    script = "import sys, argmine_lib; argmine_lib.analyze(sys.argv[2:], model=sys.argv[1]); print(*sys.modules)"
    inputs = {"dialogue": ["debate", "debate_map"], "prose": ["essay"], "text": ["debate", "essay"]}[kind]
    with patch.dict(os.environ, ACCELERATE_USE_CPU="true"):
        modules = subprocess.check_output(
            [sys.executable, "-c", script, folders[kind], *map(sample, inputs)], text=True
        )
    assert {"torch", "transformers", "onnx", "onnxruntime"} & set(modules.split()) == {"onnxruntime"}


def test_a_model_that_changed_in_its_folder_gets_new_graphs(folders, tmp_path):
    model = loaded(folders["prose"])
    model.save(tmp_path)
    assert (tmp_path / WEIGHTS).read_bytes() == (folders["prose"] / WEIGHTS).read_bytes()
    assert loaded(tmp_path).predict([gold("prose")])[0].units
    model.weights["outputs.tag.bias"] = np.array([99, 0, 0, 0, 0], np.float16)
    model.save(tmp_path)
    assert not loaded(tmp_path).predict([gold("prose")])[0].units


def test_a_killed_build_is_done_again(tmp_path, monkeypatch):
    monkeypatch.setenv("ARGMINE_CACHE", str(tmp_path))
    build = "lambda folder: ((folder / 'half').touch(), os._exit(9))"
    script = f"import os; from argmine_lib.models.runtime.cache import cached; cached('model', {build})"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    entry = cached("model", lambda folder: (folder / "whole").touch())
    assert (entry / "whole").exists() and not list(cache_folder().rglob("half"))


def test_torch_predicts_where_the_cache_cannot_be_written(folders, put, monkeypatch, caplog):
    monkeypatch.setenv("ARGMINE_CACHE", str(put("a file")))
    model = loaded(folders["prose"], "onnx")
    assert model.runtime.name.startswith("torch") and "set ARGMINE_CACHE" in caplog.text
    assert model.predict([gold("prose")])[0].links


def test_a_network_that_cannot_be_exported_is_tried_once(folders, tmp_path, monkeypatch):
    monkeypatch.setenv("ARGMINE_CACHE", str(tmp_path))
    tries = []
    monkeypatch.setattr("torch.onnx.export", lambda *_, **__: tries.append(1) or 1 / 0)
    assert all(loaded(folders["prose"], "onnx").runtime.name.startswith("torch") for _ in range(2))
    assert len(tries) == 1


def test_an_encoder_outside_the_bert_family_is_exported(tmp_path):
    tokenizer, _ = load_pretrained("tiny")
    sizes = {"vocab_size": len(tokenizer), "dim": 32, "hidden_dim": 32, "n_layers": 1, "n_heads": 2}
    AutoModel.from_config(AutoConfig.for_model("distilbert", **sizes)).save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    model = model_class("parser", "prose")(encoder=str(tmp_path), width=8, epochs=1)
    [eager] = model.fit(INPUTS["prose"], INPUTS["prose"]).predict(INPUTS["prose"])
    with patch.dict(os.environ, ARGMINE_RUNTIME="onnx"):
        copied = pickle.loads(pickle.dumps(model))
        assert copied.runtime.name.startswith("ONNX")
    assert_same(copied.predict(INPUTS["prose"])[0], eager)


class NoDoubles(TorchFunctionMode):
    "Apple's GPU has no float64."

    def __torch_function__(self, function, types, arguments=(), options=None):
        result = function(*arguments, **options or {})
        assert getattr(result, "dtype", None) != torch.float64, function
        return result


@pytest.mark.parametrize(
    "method", ["parser dialogue", "parser prose", "parser text", "markers dialogue", "tagger prose"]
)
def test_no_float64_reaches_the_device(method):
    method, kind = method.split()
    documents = plain_cases("train")[:2] if kind == "text" else [gold(kind)]
    options = {"predicted_share": 1, "echoes": True} if kind == "text" else {"window": 64}
    with NoDoubles():
        model = model_class(method, kind)(encoder="tiny", epochs=1, **options).fit(documents, documents)
        assert len(model.predict(INPUTS[kind][:1])) == 1


def test_a_text_over_the_limit_is_refused_before_it_is_read(folders):
    model = loaded(folders["prose"])
    with pytest.raises(InputError, match="book: this is over the limit of 2 MB of text"):
        model.predict([gold("prose"), Document("book", "prose", "word " * (MAX_TEXT_BYTES // 4))])
    assert model.runtime.tokens_read == 0


def test_a_file_far_over_the_limit_is_refused_unread(argmine, put, monkeypatch):
    path = put("book.txt", "word " * (MAX_TEXT_BYTES + 1))
    monkeypatch.setattr("argmine_lib.app.sources.read_documents", None)
    assert "over the limit of 2 MB of text" in argmine("analyze", path).err
    with pytest.raises(InputError, match="over the limit of 2 MB of text"):
        analyze(path)


@pytest.mark.parametrize("change", [{"scheme": {"labels": 3}}, {"settings": {"encoder": "tiny", "width": 6}}])
def test_a_damaged_model_is_refused(change, folders, tmp_path):
    loaded(folders["prose"]).save(tmp_path)
    (tmp_path / DESCRIPTION).write_text(json.dumps(json.loads((tmp_path / DESCRIPTION).read_bytes()) | change))
    with pytest.raises(InputError, match="this model is damaged"):
        load_model(tmp_path)

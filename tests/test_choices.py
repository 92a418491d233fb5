"Where a name, a split or a failure could be taken in two ways, argmine does not guess."

import shutil
import sys
from pathlib import Path

import pytest
from test_cli_batches import GERMAN, names

from argmine_lib import ArgmineError, sample
from argmine_lib.app import sources
from argmine_lib.app.training_data import known_corpus, training_splits
from argmine_lib.models.loading import model_folder

TINY = ["--encoder", "tiny", "--epochs", "1", "--set", "width=16", "--set", "rank=2"]


@pytest.fixture
def annotate(put):
    "Writes small brat documents, each with its own text."

    def write(*stems):
        for stem in stems:
            put(f"{stem}.txt", f"Parks stay open in {stem}.")
            put(f"{stem}.ann", "T1\tClaim 0 15\tParks stay open\n")

    return write


def test_a_model_with_a_bundled_name(argmine, put, fake_models):
    essay = put("prose/a.txt")
    assert argmine("analyze", essay, "--model", "prose").status == 0
    put("prose/model.json", "{}")
    status, _, err = argmine("analyze", essay, "--model", "prose")
    assert status == 1 and "./prose for yours or builtin:prose" in err
    assert argmine("analyze", essay).status == argmine("analyze", essay, "--model", "builtin:prose").status == 0
    assert model_folder("./prose") == model_folder(Path("prose")) == Path("prose") != model_folder("builtin:prose")


def test_a_corpus_with_a_known_name(argmine, put, annotate, monkeypatch):
    put("microtexts/model.json", "{}")
    assert known_corpus("microtexts") == "microtexts"
    annotate("microtexts/a", "microtexts/b")
    with pytest.raises(ArgmineError, match="microtexts for yours or builtin:microtexts"):
        training_splits("microtexts")
    assert len(training_splits("./microtexts")["train"]) == 1
    monkeypatch.setenv("ARGMINE_DATA", ".")
    assert known_corpus("microtexts") == "microtexts"


@pytest.mark.usefixtures("small_and_exact")
def test_the_split_is_printed_and_a_doubtful_one_refused(argmine, annotate):
    annotate("in/zoo", "in/dev-aid", "in/test set/cars", "in/dev/trams")
    status, _, err = argmine("train", "in", "--out", "prose", *TINY)
    assert status == 1 and "leave out dev-aid.ann;" in err
    Path("in/train").mkdir()
    for file in Path("in").glob("dev-aid.*"):
        shutil.move(file, "in/train")
    _, out, err = argmine("train", "in", "--out", "prose", *TINY)
    for line in ("test set: 1 (cars)", "Training documents: 2 (zoo, dev-aid)", "Validation documents: 1 (trams)"):
        assert line in err
    assert "--model ./prose" in out and "interval" not in out


@pytest.mark.usefixtures("small_and_exact")
def test_a_checkpoint_gives_no_right_to_a_later_model(argmine, annotate, monkeypatch):
    def stop(*arguments, **options):
        raise KeyboardInterrupt

    annotate("in/a", "in/b")
    for out, step in (("early", "score_documents"), ("late", "model_card")):
        with monkeypatch.context() as patch:
            patch.setattr(f"argmine_lib.app.train.{step}", stop)
            assert argmine("train", "in", "--out", out, *TINY).status == 130
    assert argmine("train", "in", "--out", "late", *TINY).status == 0
    assert names("late") == ["README.md", "model.json", "training.json", "weights.safetensors"]

    assert argmine("train", "in", "--out", "early", "--seed", "7", *TINY).status == 0
    weights = Path("early/weights.safetensors").read_bytes()
    assert "already holds another model" in argmine("train", "in", "--out", "early", *TINY).err
    assert Path("early/weights.safetensors").read_bytes() == weights


def test_unrelated_dialogues_with_the_same_ids_do_not_score(argmine, put):
    original = sample("debate_map").read_text()
    other = put("other.json", original.replace(" the ", " a quite different matter, and the "))
    assert "100.00  100.00  100.00" not in argmine("score", other, sample("debate_map")).out


@pytest.mark.parametrize("failure", [ArgmineError("could not load the encoder"), MemoryError()])
def test_a_bundled_model_that_cannot_load_fails_only_its_files(argmine, put, fake_models, monkeypatch, failure):
    loading = sys.modules["argmine_lib.models.loading"]

    def offline(name, load=loading.load_model):
        if "multilingual" in name:
            raise failure
        return load(name)

    monkeypatch.setattr(loading, "load_model", offline)
    status, _, err = argmine("analyze", put("a.txt"), put("b.txt", GERMAN), put("c.txt"), "--to", "json")
    assert (status, names()) == (1, ["a.json", "c.json"]) and "b.txt: the model for prose in 'de'" in err
    status, _, err = argmine("analyze", "b.txt", "--model", "multilingual")
    assert (status, err.count("\n")) == (1, 1) and (str(failure) or "not enough memory") in err


def test_too_little_memory_is_no_bug(argmine, put, fake_models, monkeypatch):
    status, _, err = argmine("analyze", put("a.txt"), put("zz-huge.txt"), "--to", "json")
    assert (status, names()) == (1, ["a.json"]) and "zz-huge.txt: there is not enough memory" in err
    monkeypatch.setattr(sources, "read_documents", lambda *arguments, **options: bytearray(sys.maxsize))
    err = argmine("convert", "a.txt", "--to", "json").err
    assert "a.txt: there is not enough memory" in err and "bug" not in err

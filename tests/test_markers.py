"The published method: its properties, every architecture of the paper, and what it makes of the corpus."

import json
import os
from dataclasses import replace
from pathlib import Path
from string import ascii_letters, printable

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment
from sentencepiece import SentencePieceTrainer
from tokenizers.pre_tokenizers import ByteLevel
from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM

from argmine_lib.app.api import sample
from argmine_lib.core.document import Document, Link, Unit, check
from argmine_lib.core.errors import ArgmineError
from argmine_lib.encoding.augmentation import eda, paraphrase, read_synonyms
from argmine_lib.encoding.markers import mark
from argmine_lib.evaluation.baselines import link_everything, rule_baseline
from argmine_lib.evaluation.dialogue import score_dialogue
from argmine_lib.formats.corpora import read_corpus
from argmine_lib.models.networks.encoder import Encoder
from argmine_lib.models.networks.pretrained import load_pretrained
from argmine_lib.models.published.markers import BASE_MODELS, MarkerClassifier, MarkerLearner, MarkerSettings
from argmine_lib.normalization.alignment import similarities
from argmine_lib.normalization.candidates import NONE, normalize, preprocessing_only
from argmine_lib.normalization.cleaning import sample_map, task_input

SIZES = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 3, "num_attention_heads": 2}
RELATIVE = {"relative_attention": True, "position_biased_input": False, "pos_att_type": ["p2c", "c2p"]}
BART = {"encoder_layers": 2, "decoder_layers": 2, "encoder_attention_heads": 2, "decoder_attention_heads": 2}
ARCHITECTURES = {
    "DeBERTa-v3": ("deberta-v2", SIZES | RELATIVE | {"position_buckets": 16, "share_att_key": True}),
    "DeBERTa-v1": ("deberta", SIZES | RELATIVE),
    "RoBERTa": ("roberta", SIZES),
    "RemBERT": ("rembert", SIZES | {"input_embedding_size": 8, "output_embedding_size": 8}),
    "ELECTRA": ("electra", SIZES | {"embedding_size": 8}),
    "BART": ("bart", BART | {"d_model": 16, "encoder_ffn_dim": 32, "decoder_ffn_dim": 32}),
    "XLNet": ("xlnet", {"d_model": 16, "d_head": 8, "d_inner": 32, "n_layer": 2, "n_head": 2}),
    "Mistral": ("mistral", SIZES | {"num_key_value_heads": 1}),
    "Llama": ("llama", SIZES),
}
pytestmark = pytest.mark.usefixtures("small_and_exact")


def store_tiny(folder, model_type, sizes, *, auto=AutoModel, **special_tokens):
    tokenizer, _ = load_pretrained("tiny")
    tokenizer.add_special_tokens(special_tokens)
    torch.manual_seed(0)
    auto.from_config(AutoConfig.for_model(model_type, vocab_size=len(tokenizer), **sizes)).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def opening(document, count):
    "The first `count` locutions of the sample, with their propositions and the links among them."
    kept = {f"{kind}{n}" for kind in "LI" for n in range(1, count + 1)}
    for link in sorted(document.links, key=lambda link: link.kind == "act"):
        if kept.issuperset(link.sources + link.targets):
            kept.add(link.id)
    units = [unit for unit in document.units if unit.id in kept]
    return replace(document, units=units, links=[link for link in document.links if link.id in kept])


def labels(document):
    return [(link.id, link.label, link.sources, link.targets) for link in document.links]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("name", BASE_MODELS)
def test_each_base_model_trains_and_is_stored(name, tmp_path):
    model_type, sizes = ARCHITECTURES.get(name) or ARCHITECTURES[name.split("-")[0]]
    special = {} if model_type in ("xlnet", "mistral", "llama") else {"cls_token": "<s>"}
    encoder = store_tiny(tmp_path / "encoder", model_type, sizes, **special)
    options = BASE_MODELS[name] | {"encoder": encoder, "epochs": 2, "encoder_rate": 0.01, "head_rate": 0.01}
    debate = opening(sample_map(), 3)
    model = MarkerClassifier(**options, window=128).fit([debate], [debate])

    rows = [marked.tokens for marked in model.inputs(normalize(debate)[0])]
    rows = [rows[0], rows[-1][:40]]
    with torch.no_grad():
        together = model.runtime.network(rows)
        assert not torch.equal(together[0], together[1])
        torch.testing.assert_close(together[1], model.runtime.network(rows[1:])[0], atol=1e-4, rtol=0)

    trained = set(model.weights)
    layers = {name.split("layers.")[1][0] for name in trained if "layers." in name}
    assert any(name.endswith(".markers") for name in trained)
    assert any(".words." in name for name in trained) == ("tuning" not in options)
    assert any("lora_" in name for name in trained) == (options.get("tuning") == "lora")
    assert options.get("tuning") != "top" or layers == {"1", "2"}
    assert any(".decoder." in name for name in trained) == (name == "BART")

    model.save(tmp_path / "model")
    assert MarkerClassifier.load(tmp_path / "model").predict([debate]) == model.predict([debate])


def test_the_classifier_learns_the_sample_by_heart():
    debate = sample_map()
    rates = {"encoder_rate": 0.01, "head_rate": 0.01, "encoder_dropout": 0, "dropout": 0, "clip": 1}
    model = MarkerClassifier(encoder="tiny", window=56, epochs=16, batch_size=30, **rates).fit([debate] * 8, [debate])
    [predicted], [ceiling] = model.predict([debate]), preprocessing_only([debate])
    assert labels(predicted) == labels(ceiling)


@pytest.mark.parametrize(("schedule", "epochs"), [("combined", 1), ("sequential", 2)])
def test_augmented_copies_keep_their_labels(schedule, epochs, monkeypatch):
    debate = opening(sample_map(), 3)
    seen = []

    def garble(documents, *_, **__):
        return [replace(d, units=[replace(unit, text="so") for unit in d.units]) for d in documents]

    def examples(learner, documents, unwatched=MarkerLearner.examples):
        seen.append(unwatched(learner, documents))
        return seen[-1]

    monkeypatch.setattr(MarkerLearner, "examples", examples)
    monkeypatch.setattr("argmine_lib.encoding.augmentation.augment", garble)
    options = {"augmentation": "eda", "augmentation_schedule": schedule, "propositions": True, "class_weights": True}
    model = MarkerClassifier(encoder="tiny", window=48, epochs=1, **options).fit([debate], [debate])
    originals, copies = seen
    assert len(model.history) == epochs
    assert [example.targets for example in copies] == [example.targets for example in originals]
    assert copies[0].tokens != originals[0].tokens


def test_paraphrases_replace_the_words_and_keep_the_map(tmp_path):
    sizes = {"d_model": 16, "d_ff": 32, "d_kv": 8, "num_layers": 1, "num_heads": 2, "decoder_start_token_id": 150}
    model = store_tiny(tmp_path, "t5", sizes, auto=AutoModelForSeq2SeqLM)
    note = Document("note", "prose", "So: go. Now.", [Unit("a", "component", "go", ((4, 6),), "Claim")])
    [changed] = paraphrase([note], model=model)
    [unit] = changed.units
    assert unit.text != "go" and unit.label == "Claim"
    assert changed.text == f"So: {unit.text}. Now." and changed.text[slice(*unit.spans[0])] == unit.text


def test_eda_with_the_real_wordnet():
    folder = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
    if not folder.is_dir():
        pytest.skip("needs WordNet: install wordnet-base or set WNSEARCHDIR")
    assert "automobile" in read_synonyms(folder)["car"]
    debate = sample_map()
    assert set(check(eda([debate])[0]).text.split()) - set(debate.text.split())


@st.composite
def tangles(draw):
    "Maps in which any link may join anything."
    texts = st.text("ab ", max_size=12)
    units = [Unit(f"L{n}", "locution", text) for n, text in enumerate(draw(st.lists(texts, min_size=1, max_size=5)))]
    units += [Unit(f"I{n}", "proposition", text) for n, text in enumerate(draw(st.lists(texts, max_size=5)))]
    kinds = draw(st.lists(st.sampled_from(["transition", "relation", "act"]), max_size=12))
    anything = [unit.id for unit in units] + [str(n) for n in range(len(kinds))]
    links = []
    for n, kind in enumerate(kinds):
        likely = [name for name in anything if name[0] in {"transition": "L", "relation": "I", "act": "LI"}[kind]]
        ends = st.lists(st.sampled_from(likely * 4 + anything), min_size=draw(st.integers(0, 1)), max_size=2).map(tuple)
        links.append(Link(str(n), kind, draw(st.sampled_from(["inference", "conflict"])), draw(ends), draw(ends)))
    return Document("tangle", "dialogue", "", units, links)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(tangles())
def test_every_gold_link_is_kept_or_reported(document):
    labelled, dropped = normalize(document)
    gold = [link for link in document.links if link.kind != "transition"]
    kept = [link for link in labelled.links if link.kind != "transition" and link.label != NONE]
    assert len(kept) + sum(item.kind in ("relation", "act") for item in dropped) == len(gold)
    for system in (preprocessing_only, rule_baseline, link_everything):
        assert check(system([document])[0]).units == document.units

    inputs = mark(labelled, lambda text, spans: ([0] * len(text), spans), size=14)
    assert len(inputs) == len(labelled.links) - len(labelled.links_of("transition"))
    for marked in inputs:
        assert len(marked.tokens) <= 14
        assert sum(token < 0 for token in marked.tokens) == 2 * len(marked.relation.arguments)
    assert [link.id for link in normalize(task_input(document))[0].links_of("transition")] == [
        link.id for link in labelled.links_of("transition")
    ]


def align_in_file_order(document):
    "The authors' way of breaking ties: a square matrix whose rows and columns are in the order of the file."
    propositions, locutions = document.units_of("proposition"), document.units_of("locution")
    scores = np.full([max(len(propositions), len(locutions))] * 2, -1.0)
    scores[: len(propositions), : len(locutions)] = similarities(
        [unit.text for unit in propositions], [unit.text for unit in locutions]
    )
    pairs = zip(*linear_sum_assignment(scores, maximize=True), strict=True)
    return {locutions[column].id: propositions[row].id for row, column in pairs if scores[row, column] >= 0}


def test_only_ties_separate_our_ceiling_from_the_published_one(corpora, monkeypatch):
    gold = read_corpus("qt30")["validation"]

    def ceiling():
        scores = score_dialogue(preprocessing_only(gold), gold)
        return [100 * scores[task][level]["f1"] for task in ("ari", "ilo") for level in ("focused", "general")]

    published = [78.61, 93.04, 83.05, 95.61]
    assert ceiling() == pytest.approx(published, abs=0.25)
    monkeypatch.setattr("argmine_lib.normalization.alignment.align", align_in_file_order)
    assert ceiling() == pytest.approx(published, abs=0.005)


T5 = ("t5", {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 2, "num_heads": 2})


FAMILIES = ARCHITECTURES | {"T5": T5, "mBERT": ("bert", SIZES), "XLM-R": ("xlm-roberta", SIZES)}
BRACKETED, ANGLED = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]"], ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
IN_BRACKETS = {"pad_piece": "[PAD]", "bos_piece": "[CLS]", "eos_piece": "[SEP]", "unk_piece": "[UNK]"}
IN_BRACKETS |= {"pad_id": 0, "bos_id": 1, "eos_id": 2, "unk_id": 3}
SENTENCEPIECE = {
    "deberta-v2": ("spm.model", IN_BRACKETS),
    "rembert": ("sentencepiece.model", IN_BRACKETS),
    "xlnet": ("spiece.model", {"control_symbols": ["<cls>", "<sep>", "<pad>", "<mask>"]}),
    "t5": ("spiece.model", {"pad_id": 0, "eos_id": 1, "unk_id": 2, "bos_id": -1}),
    "xlm-roberta": ("sentencepiece.bpe.model", {}),
    "llama": ("tokenizer.model", {"model_type": "bpe"}),
    "mistral": ("tokenizer.model", {"model_type": "bpe"}),
}


def as_on_the_hub(folder, family):
    "A tiny encoder with the vocabulary files of its family, from which that family's own tokenizer is built."
    model_type, sizes = FAMILIES[family]
    AutoModel.from_config(AutoConfig.for_model(model_type, vocab_size=300, **sizes)).save_pretrained(folder)
    if model_type in SENTENCEPIECE:
        name, options = SENTENCEPIECE[model_type]
        with (folder / name).open("wb") as file:
            SentencePieceTrainer.train(
                input=sample("essay"), model_writer=file, vocab_size=120, minloglevel=2, **options
            )
    elif model_type in ("bert", "electra"):
        (folder / "vocab.txt").write_text(
            "\n".join([*BRACKETED, *printable[:94], *(f"##{it}" for it in ascii_letters)])
        )
    else:
        symbols = (BRACKETED if model_type == "deberta" else ANGLED) + sorted(ByteLevel.alphabet())
        (folder / "vocab.json").write_text(json.dumps({symbol: n for n, symbol in enumerate(symbols)}))
        (folder / "merges.txt").write_text("#version: 0.2\n")
    if model_type in ("llama", "mistral"):
        (folder / "tokenizer_config.json").write_text('{"tokenizer_class": "LlamaTokenizer", "add_bos_token": true}')
    return str(folder)


@pytest.mark.parametrize("precision", ["fp32", "bf16"])
@pytest.mark.parametrize("family", FAMILIES)
def test_every_family_learns_in_each_precision_and_without_dropout(family, precision, tmp_path, monkeypatch):
    monkeypatch.setenv("ARGMINE_PRECISION", precision)
    encoder = Encoder(MarkerSettings(encoder=as_on_the_hub(tmp_path, family), encoder_dropout=0)).train()
    tokens, _ = encoder.tokenizer.tokenize("the city should act", [])
    assert len(set(tokens)) >= 4
    first, second = (encoder.read([tokens, tokens[:1]])[0] for _ in range(2))
    assert first.isfinite().all() and torch.equal(first, second)
    first[:, 0].sum().backward()
    gradient = encoder.network.get_input_embeddings().weight.grad
    assert gradient.isfinite().all() and gradient[tokens].any()


def test_deberta_v3_is_refused_without_its_sentencepiece_model(tmp_path):
    Path(as_on_the_hub(tmp_path, "DeBERTa-v3"), "spm.model").unlink()
    with pytest.raises(ArgmineError, match="no vocabulary"):
        load_pretrained(str(tmp_path))

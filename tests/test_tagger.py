"The sentence tagger, on a tiny random encoder."

from dataclasses import replace

import pytest

from argmine_lib.core.document import Document
from argmine_lib.core.errors import InputError
from argmine_lib.evaluation.prose import score_prose
from argmine_lib.evaluation.tags import score_tags
from argmine_lib.formats.reviews import read_target_corpus
from argmine_lib.models.loading import load_model
from argmine_lib.models.published.tagger import SentenceTagger

REVIEW = [
    [("Se filmen", "MajorClaim"), (". Kari flykter", None), (".", None)],
    [("Lyden svikter", "Claim:Against"), (".", None), ("Bassen dirrer", "Premise:-1:Attack"), (".", None)],
]


def tagger(**settings):
    return SentenceTagger(**{"encoder": "tiny", "epochs": 1, "encoder_rate": 3e-3, "head_rate": 0.03} | settings)


@pytest.fixture
def review(tmp_path):
    def lines(words, label):
        return "".join(f"{w}\t{'BI'[bool(n)] + '-' + label if label else 'O'}\n" for n, w in enumerate(words.split()))

    (tmp_path / "fjorden.conll").write_text("\n".join("".join(lines(*part) for part in parts) for parts in REVIEW))
    return read_target_corpus(tmp_path)["train"][0]


@pytest.mark.parametrize(("scheme", "sample"), [("classification", "sentence"), ("structure", "paragraph")])
def test_it_learns_stance_from_the_documents_that_have_it(review, scheme, sample, tmp_path):
    bare = replace(review, units=[replace(unit, attributes={}) for unit in review.units], links=[])
    model = tagger(scheme=scheme, sample=sample, epochs=40).fit([bare, bare, bare, review], [review])
    model.save(tmp_path / "model")
    predicted = load_model(tmp_path / "model").predict([bare])
    assert score_tags(predicted, [review], scheme=scheme)["accuracy"] == 1
    scores = score_prose(predicted, [review])
    assert (scores["components"]["exact"]["f1"], scores["premise_links"]["exact"]["f1"]) == (1, scheme == "structure")


def test_watching_changes_nothing(review):
    plain = tagger(epochs=3).fit([review], [review])
    watched = tagger(epochs=3).fit([review], [review], watch=lambda model: {"test": model.validate([review])})
    assert [epoch["watched"]["test"] for epoch in watched.history] == [epoch["validation"] for epoch in plain.history]
    assert watched.predict([review]) == plain.predict([review])


def test_the_position_feature_tells_equal_sentences_apart(review):
    twice = Document("twice", "prose", "Ja. Se filmen. Se filmen.", [replace(review.units[0], spans=((15, 24),))])
    scores = [
        tagger(position=on, epochs=60, head_rate=0.1).fit([twice], [twice]).validate([twice]) for on in (False, True)
    ]
    assert scores[0] < scores[1] == 1


def test_nothing_is_truncated_and_blank_texts_pass(review):
    model = tagger(scheme="detection", sample="text", window=16, overlap=4).fit([review], [review])
    model.runtime.network.outputs.bias.data[2] = 1000
    long, blank = Document("long", "prose", "房间很大 og ren " * 40 + "slutt"), Document("blank", "prose", " \n")
    assert [[unit.text for unit in found.units] for found in model.predict([blank, long])] == [[], [long.text]]
    assert model.predict([blank]) == [blank]
    assert model.predict([]) == []


def test_other_labels_are_refused_unless_only_detected(review):
    other = replace(review, units=[replace(unit, label="Evidence") for unit in review.units])
    with pytest.raises(InputError, match="not 'Evidence'; set scheme=detection"):
        tagger().fit([other], [other])
    assert tagger(scheme="detection").fit([other], [other]).history


def test_a_stance_is_predicted_only_if_one_was_ever_seen(review, tmp_path):
    bare = replace(review, units=[replace(unit, attributes={}) for unit in review.units], links=[])
    [predicted] = tagger(epochs=20).fit([bare], [bare]).predict([bare])
    assert [(unit.label, unit.attributes) for unit in predicted.units] == [(unit.label, {}) for unit in bare.units]
    tagger(epochs=20).fit([review], [review]).save(tmp_path / "first")
    [predicted] = tagger().fit([bare], [bare], start_from=tmp_path / "first").predict([bare])
    assert [unit.attributes for unit in predicted.units] == [{}, {"Stance": "Against"}, {"Relation": "attacks"}]

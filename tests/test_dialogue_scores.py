"The dialogue scorer against the shared task's known answers and against a naive scorer."

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_fscore_support

from argmine_lib.core.document import Document, Link, Unit
from argmine_lib.evaluation.dialogue import score_dialogue
from argmine_lib.formats.aif.maps import read_aif

KNOWN = {
    ("ari", "general"): (0.5591447038, 0.5015773665, 0.5142981502),
    ("ari", "focused"): (0.4459595960, 0.2448773449, 0.3000860201),
    ("ilo", "general"): (0.7904149383, 0.7675935587, 0.7681736820),
    ("ilo", "focused"): (0.6659992785, 0.6311805841, 0.6364233304),
}
LOCUTIONS, PROPOSITIONS = "AB", "abc"
RELATIONS, ACTS = ["inference", "conflict", "rephrase"], ["Asserting", "Challenging"]


def figures(scores):
    return scores["precision"], scores["recall"], scores["f1"]


def test_known_answers(corpora):
    predicted, gold = (
        [read_aif(path.read_text("utf-8"), name=path.stem) for path in sorted(folder.glob("*.json"))]
        for folder in (corpora / "dialam/scorer_check", corpora / "dialam/test_gold")
    )
    scores = score_dialogue(predicted, gold, intervals=True)
    assert scores["documents"] == 11
    for (task, measure), expected in KNOWN.items():
        assert figures(scores[task][measure]) == pytest.approx(expected, abs=1e-10)
        low, high = scores[task][measure]["interval"]
        assert low < expected[2] < high
    for measure in ("general", "focused"):
        expected = np.mean([KNOWN["ari", measure], KNOWN["ilo", measure]], axis=0)
        assert figures(scores["global"][measure]) == pytest.approx(expected, abs=1e-10)


@st.composite
def maps(draw):
    "The same few units, linked at random: with loops, repeats, missing ends and ends of the wrong kind."
    ends = st.lists(st.sampled_from(LOCUTIONS + PROPOSITIONS), max_size=3).map(tuple)
    kinds = st.sampled_from([("relation", label) for label in RELATIONS] + [("act", label) for label in ACTS])
    links = draw(st.lists(st.tuples(kinds, ends, ends), min_size=4, max_size=12))
    units = [Unit(name, "locution", "") for name in LOCUTIONS] + [
        Unit(name, "proposition", "") for name in PROPOSITIONS
    ]
    return Document("map", "dialogue", "", units, [Link(str(n), *kind, a, b) for n, (kind, a, b) in enumerate(links)])


def every_ari_label(document):
    for source, target in itertools.permutations(PROPOSITIONS, 2):
        found = {link.label for link in document.links if source in link.sources and link.targets[:1] == (target,)}
        yield next((label for label in RELATIONS if label in found), "none")


def every_ilo_label(document):
    for source, target in itertools.product(LOCUTIONS, PROPOSITIONS):
        acts = (act for act in document.links_of("act") if source in act.sources and target in act.targets)
        yield next((act.label for act in acts), "none")


def sklearn_scores(gold, predicted, **options):
    return precision_recall_fscore_support(gold, predicted, zero_division=0, **options)[:3]


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.lists(st.tuples(maps(), maps()), min_size=1, max_size=3))
def test_sparse_counts_agree_with_labelling_every_pair(pairs):
    scores = score_dialogue(*zip(*pairs, strict=True))
    for task, label_all, labels in (("ari", every_ari_label, RELATIONS), ("ilo", every_ilo_label, ACTS)):
        predicted, gold = (np.array([list(label_all(pair[side])) for pair in pairs]) for side in (0, 1))
        for measure, kept in (("general", gold != ""), ("focused", gold != "none")):
            rows = zip(gold, predicted, kept, strict=True)
            each = [sklearn_scores(true[mask], guess[mask], average="macro") for true, guess, mask in rows if any(mask)]
            assert figures(scores[task][measure]) == pytest.approx(np.mean(each or [(0, 0, 0)], axis=0))
        strict = sklearn_scores(gold.ravel(), predicted.ravel(), labels=labels, average="micro")
        assert figures(scores[task]["strict"]) == pytest.approx(strict)
        for label, found in scores[task]["labels"].items():
            expected = sklearn_scores(gold.ravel(), predicted.ravel(), labels=[label], average="micro")
            assert figures(found) == pytest.approx(expected)

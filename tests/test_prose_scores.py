"The prose scorer: Eger et al.'s known answers, other label sets and formats, and properties."

from dataclasses import replace

import pytest
from hypothesis import given
from test_prose_formats import DEBATE, GRAPH, TEXT, contents, essays, sample_essay, seeded

from argmine_lib.core.errors import InputError
from argmine_lib.evaluation.prose import score_prose
from argmine_lib.formats.annotated.arggraph import read_arggraph
from argmine_lib.formats.annotated.brat import read_brat, write_brat
from argmine_lib.formats.annotated.conll import read_conll, write_conll

MEASURES = ("components", "relations", "premise_links", "spans")


def outcomes(score):
    return score["tp"], score["fp"], score["fn"]


def test_known_answers(corpora):
    folder = corpora / "essays" / "scorer_check"
    scores = score_prose(*(read_conll(contents(folder / f"{side}.abs"), name=side) for side in ("predicted", "gold")))
    for measure, level, counts, f1 in [
        ("components", "exact", (768, 395, 498), 0.632359),
        ("components", "overlap", (844, 319, 422), 0.694936),
        ("relations", "exact", (423, 740, 843), 0.348291),
        ("relations", "overlap", (482, 681, 784), 0.396871),
    ]:
        assert outcomes(scores[measure][level]) == counts
        assert scores[measure][level]["f1"] == pytest.approx(f1, abs=5e-7)
    assert outcomes(scores["relations"]["labels"]["attack"]) == (0, 0, 42)


def test_token_scores_agree_with_scikit_learn(corpora):
    metrics = pytest.importorskip("sklearn.metrics")
    texts = [contents(corpora / "essays" / "scorer_check" / f"{side}.abs") for side in ("predicted", "gold")]
    said, true = ([line.split("\t")[2].split(":")[0] for line in text.split("\n") if line] for text in texts)
    tokens = score_prose(*(read_conll(text, name="x") for text in texts))["tokens"]
    for average in ("weighted", "macro"):
        assert tokens[average]["f1"] == pytest.approx(metrics.f1_score(true, said, average=average))


@seeded
@given(essays())
def test_a_document_in_any_format_scores_perfectly_against_itself(gold):
    brat = read_brat(gold.text, write_brat(gold)[".ann"], name="x")
    [conll] = read_conll(write_conll(gold), name="x")
    scores = score_prose([brat, conll, gold], [gold, gold, conll])
    assert outcomes(scores["components"]["exact"]) == (3 * len(gold.units), 0, 0)
    assert {outcomes(scores[measure][level])[1:] for measure in MEASURES for level in ("exact", "overlap")} == {(0, 0)}
    assert scores["tokens"]["macro"]["f1"] == 1


def test_half_of_the_tokens_is_not_enough():
    gold = read_brat("a b c d", "T1\tClaim 0 7\ta b c d", name="x")
    for annotation, found in [("0 3\ta b", 0), ("0 5\ta b c", 1)]:
        scores = score_prose([read_brat(gold.text, f"T1\tClaim {annotation}", name="x")], [gold])
        assert (scores["components"]["exact"]["tp"], scores["components"]["overlap"]["tp"]) == (0, found)


def test_each_source_of_a_joint_relation_counts():
    gold = read_arggraph(GRAPH, name="g")
    predicted = replace(gold, links=[replace(gold.links[0], sources=("a2",))])
    scores = score_prose([predicted], [gold])
    assert outcomes(scores["premise_links"]["exact"]) == (1, 0, 1)
    assert outcomes(scores["relations"]["labels"]["root"]) == (1, 1, 0)


def test_an_undercutter_counts_as_linked_to_the_source_of_its_target():
    gold = read_arggraph(GRAPH.replace('"add"', '"und"'), name="g", text=TEXT)
    predicted = replace(gold, links=[gold.links[0], replace(gold.links[1], targets=("a2",))])
    assert outcomes(score_prose([predicted], [gold])["relations"]["labels"]["und"]) == (1, 0, 0)


def test_an_empty_prediction_scores_nothing():
    gold = sample_essay()
    scores = score_prose([replace(gold, units=[], links=[])], [gold])
    assert [scores[measure]["exact"]["f1"] for measure in MEASURES] == [0, 0, 0, 0]
    assert [scores["relations"]["labels"][label]["fn"] for label in ("attack", "against")] == [2, 2]


@pytest.mark.parametrize(
    ("predicted", "message"),
    [([], "0 predicted and 1 gold"), ([DEBATE], "not prose"), ([read_arggraph(GRAPH, name="g")], "different texts")],
)
def test_what_cannot_be_compared_is_refused(predicted, message):
    with pytest.raises(InputError, match=message):
        score_prose(predicted, [sample_essay()])

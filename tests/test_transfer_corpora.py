"The translated essays and the reviews, against the real corpora."

import re
from functools import cache

import numpy as np
import pytest
import regex
from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction.text import TfidfVectorizer

from argmine_lib.core.corpora import corpus_folder, corpus_status
from argmine_lib.evaluation.agreement import norwegian_agreement
from argmine_lib.formats.corpora import read_corpus
from argmine_lib.formats.reviews import read_norwegian_reviews

TRANSLATIONS = ["essays-de", "essays-de-mt", "essays-es-mt", "essays-fr-mt", "essays-zh-mt"]

pytestmark = pytest.mark.usefixtures("corpora")


@cache
def corpus(name):
    if not next(status.present for status in corpus_status() if status.corpus.name == name):
        pytest.skip(f"the corpus {name} is not in ARGMINE_DATA")
    return read_corpus(name)


def documents(name):
    return [document for split in corpus(name).values() for document in split]


def names(splits):
    return {split: [document.name for document in splits[split]] for split in splits}


@pytest.mark.parametrize("name", TRANSLATIONS)
def test_translations_have_the_english_split_and_about_the_same_components(name):
    assert names(corpus("essays")) == names(corpus(name))
    pairs = zip(documents(name), documents("essays"), strict=True)
    gaps = {ours.name: abs(len(ours.units) - len(english.units)) for ours, english in pairs}
    broken_off = ["essay234", "essay255"] if name == "essays-de" else []
    assert [essay for essay, gap in gaps.items() if gap > 3] == broken_off
    assert sum(map(bool, gaps.values())) < 20


def word_similarity(name):
    """How alike each translation is to each English essay, by words alone.

    Letter sequences that the two languages share do for the European ones. For Chinese, each fifth of the essays is
    compared through a dictionary of co-occurring words that is learnt from the other four fifths.
    """
    ours, english = ([document.text for document in documents(side)] for side in (name, "essays"))
    if name != "essays-zh-mt":
        letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4), strip_accents="unicode", sublinear_tf=True)
        letters.fit(english + ours)
        return (letters.transform(ours) @ letters.transform(english).T).toarray()
    sides = [
        TfidfVectorizer(analyzer="char", ngram_range=(2, 2), sublinear_tf=True).fit_transform(ours),
        TfidfVectorizer(sublinear_tf=True).fit_transform(english),
    ]
    grams, similarity = [(side @ side.T).toarray() for side in sides], np.zeros((len(ours), len(english)))
    for fifth in range(5):
        known = np.arange(len(ours)) % 5 != fifth
        a, b = (np.linalg.solve(g[known][:, known] + np.eye(known.sum()), g[known][:, ~known]) for g in grams)
        similarity[np.ix_(~known, ~known)] = (a / np.linalg.norm(a, axis=0)).T @ (b / np.linalg.norm(b, axis=0))
    return similarity


@pytest.mark.parametrize("name", TRANSLATIONS)
def test_no_training_text_translates_a_held_out_essay(name):
    splits = np.array([split for split, essays in corpus("essays").items() for _ in essays])
    _, sources = linear_sum_assignment(word_similarity(name), maximize=True)
    assert splits[sources].tolist() == splits.tolist()
    titles = np.array([essay.text.partition("\n")[0].strip() for essay in documents("essays")])
    assert titles[sources].tolist() == titles.tolist(), "only copies of one essay may swap names"


@pytest.mark.parametrize("name", [*TRANSLATIONS, "reviews-zh"])
def test_the_text_is_ordinary_and_nothing_is_filled_in(name):
    for document in documents(name):
        assert not regex.search(r"_de\b|\p{Han} | \p{Han}| [.,;?!]|  |``|\0", document.text), document.name
        assert not document.links
        for unit in document.units:
            assert document.text[slice(*unit.spans[0])] == unit.text == unit.text.strip() != ""
            assert not unit.attributes


@pytest.mark.parametrize(
    ("name", "pattern"), [("essays-de", "HT/*.de"), ("essays-zh-mt", "MT/PE/*.ZH"), ("reviews-zh", "Orig/*.zh")]
)
def test_every_letter_of_the_files_is_kept_with_its_label(corpora, name, pattern):
    def letters(text):
        return len(re.findall(r"\w", text))

    lines = [line for path in (corpora / "xling").glob(pattern) for line in path.read_text("utf-8").splitlines()]
    rows = [(line.split("\t")[0].removesuffix("_de"), line.split("\t")[-1]) for line in lines]
    assert sum(letters(document.text) for document in documents(name)) == sum(letters(word) for word, _ in rows)
    for label in ("MajorClaim", "Claim", "Premise"):
        found = sum(letters(unit.text) for d in documents(name) for unit in d.units if unit.label == label)
        assert found == sum(letters(word) for word, tag in rows if tag[2:] == label)


def test_the_chinese_reviews():
    assert [len(split) for split in corpus("reviews-zh").values()] == [227, 25, 63]
    train, validation, test = ({review.text for review in split} for split in corpus("reviews-zh").values())
    assert train.isdisjoint(validation | test)


def test_the_model_labelled_norwegian_reviews():
    assert {split: len(reviews) for split, reviews in corpus("reviews-no").items()} == {"train": 40}
    second = read_norwegian_reviews(corpus_folder("reviews-no"), labelling="second")
    assert len(second) == 10
    for review in [*documents("reviews-no"), *second]:
        assert all(review.text[slice(*unit.spans[0])] == unit.text and "\n" not in unit.text for unit in review.units)
        assert all((unit.label == "Claim") == ("Stance" in unit.attributes) for unit in review.units)
        assert sorted(k.sources[0] for k in review.links) == sorted(u.id for u in review.units if u.label == "Premise")


def test_the_two_model_labellings_agree_in_part():
    corpus("reviews-no")
    assert all(0 < value < 1 for value in norwegian_agreement().values())

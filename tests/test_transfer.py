"The work `transfer`: what may train what, and one command on a corpus of one's own."

import json
from itertools import product
from pathlib import Path

import pandas as pd
import pytest

from argmine_lib.app.results import read_index
from argmine_lib.research.transfer.plan import transfer_fits, transfer_plan
from argmine_lib.research.transfer.splits import documents_of

ROOT = Path(__file__).parents[1]


@pytest.fixture
def own_corpus(tmp_path, monkeypatch):
    "Eight invented reviews in the format of the thesis's section 4.1, named as the target, in an empty clone."
    for name in ("nbs", "argmine_lib"):
        (tmp_path / name).symlink_to(ROOT / name)
    folder = tmp_path / "anmeldelser"
    folder.mkdir()
    for film, part in product(["Fjorden", "Vinterlys", "Skjæret", "Nattog"], ["lyden", "manuset"]):
        sentences = [
            (f"{film} er severdig", "MajorClaim", "\n"),
            ("Kari flykter nordover", "Claim", ""),
            (f"Særlig {part} imponerer", "Claim:For", ""),
            ("Hver scene sitter", "Premise:-1:Support", "\n"),
            ("Slutten skuffer", "Claim:Against", ""),
        ]
        lines = [
            "".join(f"{word}\t{'I' if n else 'B'}-{tag}\n" for n, word in enumerate(words.split())) + f".\tO\n{gap}"
            for words, tag, gap in sentences
        ]
        (folder / f"{film}-{part}.conll").write_text("".join(lines), encoding="utf-8")
    monkeypatch.setenv("ARGMINE_TARGET", str(folder))
    monkeypatch.setenv("ARGMINE_DATA", str(tmp_path / "no corpora"))
    return folder


def test_one_command_gives_the_tables_for_a_corpus_of_ones_own(argmine, own_corpus, tmp_path):
    status, out, _ = argmine("reproduce", "transfer", "--outputs", "mine")
    assert status == 0, out
    statuses = read_index(tmp_path / "mine").set_index("item").status
    assert set(statuses[["Table 3.4", "Table 5.28", "Table A.23", "Figure 5.46", "Comparison"]]) == {"complete"}
    assert (statuses["Table 5.32"], statuses["Table 5.1"]) == ("partial", "not run")
    tables = tmp_path / "mine/transfer/smoke"
    assert pd.read_csv(tables / "table_3.5.csv").set_index("what")["count"]["Claim"] == 16
    scores = pd.read_csv(tables / "table_5.28.csv").set_index("label")
    assert set(scores.corpus) == {"anmeldelser"}
    assert (scores.support["B-Claim-Against"], scores.support["Accuracy"]) == (8, 8 * 19)
    assert pd.read_csv(tables / "table_5.1.csv").f1.isna().all()
    for path in tmp_path.glob("mine/runs/**/*.json"):
        record = json.dumps(json.loads(path.read_bytes()), ensure_ascii=False)
        assert str(tmp_path) not in record and "severdig" not in record


def test_a_corpus_too_small_for_the_sweep_is_refused_before_any_run(argmine, own_corpus):
    status, _, err = argmine("reproduce", "transfer", "--profile", "paper")
    assert status == 1 and "too few documents" in err


def lineage(fit):
    return [fit, *lineage(fit.start_from)] if fit else []


def names(parts):
    "A translated essay has the name of its English source."
    return {document.name for document in documents_of(parts)}


@pytest.mark.parametrize("profile", ["cpu", "paper"])
def test_no_fit_is_scored_on_what_it_or_its_stages_saw_in_any_language(corpora, profile):
    for fit in (fit for fits in transfer_fits(profile).values() for fit in fits):
        trained = names(part for stage in lineage(fit) for part in stage.train)
        validated = names(part for stage in lineage(fit) for part in stage.validation)
        assert not names(fit.test) & (trained | validated), fit.name
        assert not trained & validated, fit.name


@pytest.mark.parametrize("profile", ["cpu", "paper"])
def test_the_tagger_and_the_parser_get_the_same_documents(profile):
    fits = {fit.name: fit for group in transfer_fits(profile).values() for fit in group}
    parsers = [name for name in fits if name.startswith("parser")]
    assert len(parsers) == 1 + 4 + 2
    for name in parsers:
        rivals = fits[name], fits[name.replace("parser", "tagger")]
        ours, theirs = ([(it.train, it.validation, it.test) for it in lineage(fit)] for fit in rivals)
        assert ours == theirs


def test_every_stage_is_a_fit_of_the_plan_and_is_kept():
    fits = [fit for group in transfer_fits("cpu").values() for fit in group]
    assert len({fit.name for fit in fits}) == len(fits)
    assert all(fit.start_from in fits and fit.start_from.keep for fit in fits if fit.start_from)
    assert len(transfer_plan("cpu")) <= 50

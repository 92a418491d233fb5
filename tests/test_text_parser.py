"The text parser with a tiny encoder: its maps of any input, and what it learns from corrections."

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from odd_documents import documents
from tiny_models import QUICK, assert_same, overfit

from argmine_lib import analyze, read, sample, train
from argmine_lib.core.document import Corrections
from argmine_lib.evaluation.end_to_end import score_end_to_end
from argmine_lib.formats.aif.maps import read_aif, write_aif
from argmine_lib.formats.native import read_json, write_json
from argmine_lib.formats.short_texts import case_of, plain_cases
from argmine_lib.models.text.parser import TextParser
from argmine_lib.normalization.grounding import arcs_of, as_read

pytestmark = pytest.mark.usefixtures("small_and_exact", "in_torch")
DEBATE = next(it for it in plain_cases("train") if case_of(it) == "disagreement")
OPINION = next(it for it in plain_cases("train") if case_of(it) == "opinion")


@pytest.fixture(scope="module")
def in_torch():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ARGMINE_RUNTIME", "torch")
        yield


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    model = TextParser(**QUICK | {"width": 64, "head_rate": 0.004}, epochs=1, step_tokens=1, epoch_tokens=70_000)
    model.fit([DEBATE, OPINION], [DEBATE]).save(folder := tmp_path_factory.mktemp("text"))
    return folder


def test_one_model_learns_a_debate_and_an_opinion(folder):
    maps = analyze([as_read(DEBATE), as_read(OPINION)], model=folder)
    assert score_end_to_end(maps, [DEBATE, OPINION])["links"]["f1"] == 1
    assert [unit.label for unit in maps[1].units].count("MajorClaim") == 1


def test_a_debate_gets_a_full_aif_map(folder):
    mapped = analyze(as_read(DEBATE), model=folder)
    anchored = {target for act in mapped.links_of("act") for target in act.targets}
    assert anchored == {item.id for item in mapped.units_of("proposition") + mapped.links_of("relation")}
    assert arcs_of(read_aif(write_aif(mapped), name="again")).keys() == arcs_of(mapped).keys()
    assert all(f"{unit.speaker}: " in mapped.text for unit in mapped.units_of("locution"))


def test_a_stored_analysis_is_analysed_as_its_text(folder):
    mapped = analyze(as_read(DEBATE), model=folder)
    assert_same(analyze(read_json(write_json(mapped), name="again"), model=folder), mapped)


def test_min_confidence_keeps_only_the_surer_links(folder, argmine, put):
    source = put("debate.txt", sample("debate").read_text("utf-8"))
    sure = sorted(link.confidence for link in analyze(source, model=folder).links_of("relation"))
    floor = sure[len(sure) // 2]
    assert sure[0] < floor
    argmine("analyze", source, "--model", folder, "--to", "json", "--out", "out", "--min-confidence", floor)
    kept = read(source.parent / "out/debate.json").links_of("relation")
    assert sorted(link.confidence for link in kept) == [it for it in sure if it >= floor]
    assert "between 0 and 1" in argmine("analyze", source, "--min-confidence", 50).err


@given(document=documents())
@settings(max_examples=40, deadline=None, derandomize=True)
def test_any_document_gets_a_valid_map(document, folder):
    [mapped] = analyze([document], model=folder, lang="en")
    assert all(unit.text == mapped.text[slice(*unit.spans[0])] for unit in mapped.units if unit.spans)


def test_a_rejected_link_is_unlearnt_and_an_accepted_one_stays(folder, tmp_path, capsys):
    draft = analyze(as_read(DEBATE), model=folder)
    (good, accepted), (bad, rejected), *_ = arcs_of(draft).items()
    links = [link for link in draft.links if rejected.id not in (link.id, *link.targets)]
    record = Corrections(accepted=[accepted.id], rejected_links=[link for link in draft.links if link not in links])
    corrected = replace(draft, links=links, corrections=record)
    corpus = {"train": [corrected] * 20, "validation": [corrected]}
    model = train(corpus, tmp_path, start_from=folder, epochs=4, step_tokens=1, head_rate=0.002)
    arcs = arcs_of(model.predict([as_read(DEBATE)])[0])
    assert good in arcs
    assert bad not in arcs
    assert "before: agrees on 1 of 2 reviewed links. After: agrees on 2 of 2" in capsys.readouterr().err


def test_two_texts_with_no_attack_cost_a_model_neither_its_classes_nor_its_thresholds(tmp_path):
    essay = read(sample("essay"))
    overfit("prose", tmp_path / "first", epochs=2)
    stored = json.loads((tmp_path / "first/model.json").read_text())
    stored["decision"]["offsets"] = {"span": 0.123, "rare": 0.456}
    (tmp_path / "first/model.json").write_text(json.dumps(stored))
    units = [replace(unit, attributes=dict.fromkeys(unit.attributes, "For")) for unit in essay.units]
    friendly = replace(essay, units=units, links=[replace(link, label="supports") for link in essay.links])
    model = train(
        {"train": [friendly] * 2, "validation": [friendly]}, tmp_path / "next", start_from=tmp_path / "first", epochs=1
    )
    claim = model.scheme["label_attributes"][model.scheme["labels"].index("Claim")]
    assert {"Stance": "Against"} in [model.scheme["attributes"][number] for number in claim]
    assert "attacks" in model.scheme["relations"]
    assert model.decision == stored["decision"]
    assert model.settings.head_rate != stored["settings"]["head_rate"]

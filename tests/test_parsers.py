"Properties of both parsers. They hold for any weights, so tiny models serve."

import copy
import json
import random
import unicodedata
from collections import Counter
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from odd_documents import documents
from tiny_models import SAMPLES, STORED, assert_same, gold, overfit

from argmine_lib.app.api import read, sample
from argmine_lib.core.document import Document, Link, Unit, check
from argmine_lib.core.errors import ArgmineError, InputError
from argmine_lib.evaluation.dialogue import score_dialogue
from argmine_lib.evaluation.prose import score_prose
from argmine_lib.formats.aif.maps import read_aif, write_aif
from argmine_lib.formats.annotated.brat import read_brat, write_brat
from argmine_lib.formats.native import read_json
from argmine_lib.formats.reading import read_string
from argmine_lib.models.loading import load_model
from argmine_lib.normalization.gold import without_answers

pytestmark = pytest.mark.usefixtures("small_and_exact")
PLAIN = {
    "dialogue": sample("debate").read_text("utf-8"),
    "prose": sample("essay").with_suffix(".txt").read_text("utf-8"),
}
INPUTS = {"map": gold("dialogue"), "transcript": read(sample("debate")), "essay": gold("prose")}
both = pytest.mark.parametrize("kind", SAMPLES)
each_input = pytest.mark.parametrize("source", INPUTS.values(), ids=INPUTS)
seeded = pytest.mark.parametrize("seed", range(4))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("models")


@pytest.fixture(scope="module")
def models(folder, small_and_exact):
    return {kind: overfit(kind, folder / kind) for kind in SAMPLES}


@pytest.fixture(scope="module")
def analyze(models):
    "Maps a document that must yield relations, so that no comparison is between empty maps."

    def run(document):
        (mapped,) = models[document.kind].predict([document])
        assert mapped.links_of("relation")
        return mapped

    return run


def assert_follows_aif(mapped, scheme):
    items = check(mapped).by_id()
    allowed = {
        ("relation", "proposition", "proposition"): scheme["relations"],
        ("act", "locution", "proposition"): scheme["acts"],
        ("act", "transition", "relation"): scheme["transition_acts"],
    }
    pairs = Counter()
    for link in mapped.links_of("relation") + mapped.links_of("act"):
        (target,) = link.targets
        assert link.sources and target not in link.sources and 0 <= link.confidence <= 1
        for source in link.sources:
            assert link.label in allowed[link.kind, items[source].kind, items[target].kind]
            pairs[frozenset([source, target])] += 1
    assert set(pairs.values()) <= {1}, "two nodes are joined twice"


def assert_follows_scheme(mapped, scheme):
    items, labels, end = check(mapped).by_id(), scheme["labels"], 0
    tree = nx.DiGraph([(*link.sources, *link.targets) for link in mapped.links])
    tree.add_nodes_from(unit.id for unit in mapped.units)
    assert nx.is_directed_acyclic_graph(tree) and len(tree.edges) == len(mapped.links)
    assert all(link.label in scheme["relations"] and 0 <= link.confidence <= 1 for link in mapped.links)
    for unit in mapped.units:
        ((start, stop),), label, parents = unit.spans, labels.index(unit.label), list(tree[unit.id])
        assert end <= start < stop and unit.text == mapped.text[start:stop] and 0 <= unit.confidence <= 1
        assert scheme["attributes"].index(unit.attributes) in scheme["label_attributes"][label]
        if parents:
            (parent,) = parents
            assert labels.index(items[parent].label) in scheme["label_parents"][label]
        else:
            assert label in scheme["roots"]
        end = stop


def assert_valid(mapped, model):
    (assert_follows_aif if mapped.kind == "dialogue" else assert_follows_scheme)(mapped, model.scheme)


def scrambled(kind, seed):
    "The sample's sentences in a new order, with new line breaks or speakers."
    rng = random.Random(seed)
    sentences = [unit.text for unit in read_string(PLAIN[kind], name="sample", kind="dialogue").units]
    chosen = rng.choices(sentences, k=rng.randint(12, 40))
    if kind == "dialogue":
        return read_string("".join(f"{rng.choice(['Ada', 'Ben', 'Cy'])}: {s}\n" for s in chosen), name=str(seed))
    return Document(str(seed), kind, "".join(sentence + rng.choice("   \n") for sentence in chosen))


def test_the_dialogue_parser_can_learn_a_map_by_heart(analyze):
    scores = score_dialogue([analyze(gold("dialogue"))], [gold("dialogue")])
    assert min(scores[task]["strict"]["f1"] for task in ("ari", "ilo")) > 0.85


def test_the_prose_parser_can_learn_an_essay_by_heart(analyze):
    scores = score_prose([analyze(gold("prose"))], [gold("prose")])
    assert min(scores[task]["exact"]["f1"] for task in ("components", "relations")) > 0.75


@both
@seeded
def test_maps_are_valid_whatever_the_weights(kind, seed, models, through_torch):
    model, generator = copy.deepcopy(models[kind]), np.random.default_rng(seed)
    for name, weight in model.weights.items():
        if name.startswith(("pairs.", "context.")):
            weight += seed / 4 * generator.normal(size=weight.shape)
    if kind == "dialogue":
        model.weights["outputs.relation.bias"][0] -= 10 * seed
    maps = model.predict([gold(kind), *(scrambled(kind, 10 * seed + n) for n in range(4))])
    assert any(mapped.links_of("relation") for mapped in maps)
    for mapped in maps:
        assert_valid(mapped, model)


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(document=documents())
def test_any_document_gets_a_valid_map_or_a_refusal(document, models):
    model = models[document.kind]
    try:
        (mapped,) = model.predict([document])
    except InputError:
        assert document.kind == "dialogue" and not any(unit.spans for unit in document.units_of("locution"))
    else:
        assert mapped.text == document.text
        assert_valid(mapped, model)


@pytest.mark.parametrize("name", ["map", "transcript"])
def test_every_proposition_and_relation_is_anchored(name, analyze):
    mapped = analyze(INPUTS[name])
    anchored = {target for act in mapped.links_of("act") for target in act.targets}
    assert anchored == {item.id for item in mapped.units_of("proposition") + mapped.links_of("relation")}


@each_input
def test_a_map_survives_its_standard_format(source, analyze):
    mapped = analyze(source)
    if source.kind == "dialogue":
        again = read_aif(write_aif(mapped), name=source.name)
    else:
        files = write_brat(mapped)
        again = read_brat(files[".txt"], files[".ann"], name=source.name)
    assert_same(again, mapped, within=1)


@each_input
@seeded
def test_ids_and_order_mean_nothing(source, seed, analyze):
    rng = random.Random(seed)
    new = dict(zip(source.by_id(), map(str, rng.sample(range(999), len(source.by_id()))), strict=True))
    units = [replace(unit, id=new[unit.id]) for unit in source.units]
    links = [
        Link(new[link.id], link.kind, link.label, *(tuple(map(new.get, ends)) for ends in (link.sources, link.targets)))
        for link in source.links
    ]
    renamed = replace(source, units=rng.sample(units, len(units)), links=rng.sample(links, len(links)))
    assert_same(analyze(renamed), analyze(source))


@seeded
def test_the_order_of_an_aif_file_means_nothing(seed, analyze):
    graph, rng = json.loads(sample("debate_map").read_bytes()), random.Random(seed)
    for key in ("nodes", "edges", "locutions"):
        rng.shuffle(graph[key])
    assert_same(analyze(read_aif(json.dumps(graph), name="shuffled")), analyze(gold("dialogue")))


@both
def test_answers_in_the_input_are_never_read(kind, analyze):
    source = gold(kind)
    bare = without_answers(source) if kind == "dialogue" else replace(source, units=[], links=[])
    wrong = [
        link if link.kind == "transition" else replace(link, label="wrong", sources=link.targets, targets=link.sources)
        for link in source.links
    ]
    assert_same(analyze(source), analyze(bare), within=0)
    assert_same(analyze(replace(source, links=wrong)), analyze(bare), within=0)
    assert source == gold(kind), "the input was changed"


SAVINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "combining accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "double spaces": lambda text: text.replace(" ", "  ").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \n").encode(),
}


def assert_offsets_hold(mapped):
    placed = [unit for unit in mapped.units if unit.spans]
    assert placed and all(mapped.text[slice(*unit.spans[0])] == unit.text for unit in placed)


@both
@pytest.mark.parametrize("saving", SAVINGS)
def test_how_a_text_was_saved_changes_nothing(kind, saving, analyze, tmp_path):
    text = PLAIN[kind].replace("school", "schoöl").replace("Priya", "Príya")
    (path := tmp_path / "saved.txt").write_bytes(SAVINGS[saving](text))
    mapped = analyze(read(path))
    assert_same(mapped, analyze(read_string(text, name="clean")))
    assert_offsets_hold(mapped)
    if kind == "prose":
        assert mapped.text == path.read_bytes().decode("utf-16" if saving == "UTF-16" else "utf-8-sig")


@both
def test_emoji_shift_no_offset(kind, analyze):
    text = PLAIN[kind].replace("school ", "school👩‍🏫 ").replace("morning", "morning 😀")
    mapped = analyze(read_string(text, name="emoji"))
    assert mapped.text == text
    assert_offsets_hold(mapped)
    for unit in mapped.units:
        assert not any(text[edge - 1 : edge + 1].isalpha() for span in unit.spans for edge in span if edge)


@both
@pytest.mark.parametrize("text", ["", " \n", "Yes", "?"])
def test_next_to_nothing_has_no_relations(kind, text, models):
    units = [Unit("1", "locution", text, ((0, len(text)),))] if kind == "dialogue" and text.strip() else []
    small = Document("small", kind, text, units)
    (alone,), (beside, _) = models[kind].predict([small]), models[kind].predict([small, gold(kind)])
    assert_valid(alone, models[kind])
    assert_same(alone, beside)
    assert not alone.links_of("relation")


@both
def test_no_documents_give_no_maps(kind, models):
    assert models[kind].predict([]) == []


@both
def test_a_long_document_is_read_to_its_end(kind, models, analyze):
    source = read_string(PLAIN[kind] * 12, name="long")
    before, mapped = models[kind].runtime.tokens_read, analyze(source)
    assert models[kind].runtime.tokens_read - before > 20 * 512
    assert_valid(mapped, models[kind])
    linked = {end for link in mapped.links_of("relation") for end in link.sources}
    linked |= {act.sources[0] for act in mapped.links_of("act") if act.targets[0] in linked}
    assert max(unit.spans[0][0] for unit in mapped.units if unit.spans and unit.id in linked) > 0.75 * len(source.text)


@both
def test_a_result_does_not_depend_on_its_batch(kind, models):
    batch = [source for source in INPUTS.values() if source.kind == kind] + [scrambled(kind, n) for n in range(4)]
    batch += [read_string("Ada: No.\nBen: Why?", name="short", kind=kind)]
    alone = [models[kind].predict([document])[0] for document in batch]
    for together in (models[kind].predict(batch), models[kind].predict(batch[::-1])[::-1]):
        for first, second in zip(alone, together, strict=True):
            assert first == second


@each_input
def test_a_loaded_model_is_the_one_that_was_saved(source, analyze, folder, tmp_path):
    load_model(folder / source.kind).save(tmp_path)
    for place in (folder / source.kind, tmp_path):
        assert load_model(place).predict([source]) == [analyze(source)]


@both
def test_training_from_a_model_keeps_what_it_knew(kind, models, folder, tmp_path, through_torch):
    gentle = {"epochs": 1, "encoder_rate": 1e-6, "head_rate": 1e-6}
    warm = overfit(kind, tmp_path / "warm", start_from=folder / kind, **gentle)
    cold = overfit(kind, tmp_path / "cold", **gentle)
    assert warm.history[0]["validation"] > cold.history[0]["validation"] + 0.3
    with pytest.raises(ArgmineError, match="keep its encoder, tuning and rank"):
        overfit(kind, tmp_path / "other", start_from=folder / kind, rank=2)


@both
def test_a_model_of_format_version_1_still_gives_its_analysis(kind):
    stored = STORED / f"{kind}-model-1"
    expected = read_json((stored / "analysis.json").read_text("utf-8"), name=kind)
    assert expected.links_of("relation")
    assert_same(load_model(stored).predict([expected])[0], expected, within=0.02)

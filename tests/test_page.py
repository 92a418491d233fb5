"""Reading the page, the notebook's frame, the index and the picture in Chromium."""

import re
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from playwright.sync_api import expect
from view_samples import CONTROLS, MARKUP, full_of, long_debate, notes, odd_documents, texts, with_clauses

import argmine_lib
from argmine_lib.core.document import Aside, Document, Link, Unit
from argmine_lib.formats.examples import dialogue_of
from argmine_lib.views.answers import clashes, main_claims, questions
from argmine_lib.views.argument import argument_of
from argmine_lib.views.examples import council_evening, ferry_debate, orchard_essay
from argmine_lib.views.index import render_index
from argmine_lib.views.overview import overview
from argmine_lib.views.page import page_data, render_notebook
from argmine_lib.views.passages import passages_of, relations_between
from argmine_lib.views.summary import summarize
from argmine_lib.views.svg import render_svg
from argmine_lib.views.templating import inert_json, script

TALLY = """
window.tally = (json) => {
  const data = JSON.parse(json);
  const map = mapOf(data.document, { ...data.scheme, polarities: new Map(data.scheme.polarities) });
  const [{ passages, relations }, numbers] = [map, (own) => own.map(({ number }) => number)];
  return [
    passages.map((p) => [p.number, p.unit.id, p.speaker, p.start, p.asks]),
    relations.map((r) => [r.link.id, r.role, numbers(r.sources), numbers(r.targets), r.undercuts]),
    mainClaims(passages, relations).map((c) => [c.passage.number, c.supports, c.attacks, c.rank, c.tied]),
    clashes(relations).map((c) => [c.attacker, c.attacked, c.attacks.map(([r, target]) => [r.link.id, target.number])]),
    questions(passages, relations).map(({ question, answers }) => numbers([question, ...answers])),
  ];
};
"""


def tally(document):
    def numbers(own):
        return [passage.number for passage in own]

    passages = passages_of(argument := argument_of(document))
    relations = relations_between(passages, argument)
    return [
        [[p.number, p.unit.id, p.speaker, p.start, p.asks] for p in passages],
        [[r.id, r.role, numbers(r.sources), numbers(r.targets), r.undercuts] for r in relations],
        [[c.passage.number, c.supports, c.attacks, c.rank, c.tied] for c in main_claims(passages, relations)],
        [[c.attacker, c.attacked, [[r.id, target.number] for r, target in c.attacks]] for c in clashes(relations)],
        [numbers([question, *answers]) for question, answers in questions(passages, relations).items()],
    ]


def seeded(examples):
    return settings(
        derandomize=True,
        deadline=None,
        max_examples=examples,
        database=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )


def test_the_script_tallies_any_document_as_python_does(show):
    page = show(f'<meta charset=utf-8><script type="module">{script("argument.js", "answers.js")}{TALLY}</script>')

    def compare(document):
        assert page.evaluate("json => tally(json)", inert_json(page_data(document, is_prose=False))) == tally(document)

    for document in (long_debate(300, speakers=2), orchard_essay(), argmine_lib.read(argmine_lib.sample("debate_map"))):
        compare(document)
    seeded(200)(given(odd_documents())(compare))()


def test_any_document_opens_with_each_word_once_and_pythons_counts(show):
    def look(document):
        page = show(document)
        assert "".join(page.locator("#text [data-at]").all_text_contents()) == document.text.replace("\n", "")
        assert page.text_content("#counts") == summarize(document).line

    seeded(25)(given(odd_documents())(look))()


def test_a_debate_opens_on_the_answers_that_the_tables_give(show):
    debate = council_evening()
    page, tables = show(debate), overview(debate)
    for card in ("#timeline", "#claims", "#clashes", "#questions"):
        expect(page.locator(card)).to_be_in_viewport(ratio=1)
    assert texts(page, ".subject > .words") == tables.sections.keywords.unique().tolist()
    assert texts(page, ".spoken")[0] == "Chair 16%, Imke 42%, Tomas 42%"
    assert texts(page, ".claim .words") == tables.claims.sort_values("speaker", kind="stable").text.tolist()
    assert texts(page, ".rank") == ["1", "=2", "=2", "1", "2"]
    page.locator(".claim summary .words").first.click()
    assert texts(page, ".claim .verb") == ["supports 2", "attacks 3", "supports 2"]
    assert texts(page, ".matrix button") == ["3", "2"]
    page.get_by_label("Imke against Tomas: 2 attacks").click()
    assert texts(page, "#clashes .head > b") == ["7", "8", "12", "14"]
    assert texts(page, "#questions .head > b") == ["1", "2", "10", "11", "17"]
    page.check("#unanswered input")
    assert texts(page, "#questions .words") == tables.questions.query("not answered").text.tolist()


def test_speech_that_is_no_unit_and_asides_are_shown(show):
    debate = with_clauses()
    debate.asides = [
        Aside("header", "Town hall"),
        Aside("direction", "(Laughter)", 15),
        Aside("footer", "End", len(debate.text)),
    ]
    page = show(debate)
    assert texts(page, ".speaker") == ["Ada00:00", "Bo00:02"]
    assert texts(page, "#text p") == [
        "Thanks 🌳. (Laughter)Keep the park, because children play there.",
        "Good evening.",
        "It is ugly.",
    ]
    assert texts(page, "#text mark") == ["Keep the park", "children play there", "It is ugly"]
    assert texts(page, "#text .aside") == ["Town hall", "(Laughter)", "End"]


def test_a_reply_answers_and_an_attack_stands_out(show):
    page = show(ferry_debate())
    assert notes(page) == ["answers 1", "supports 2", "supports 2", "attacks 4", "supports 5"]
    page.locator("#text mark").nth(4).hover()
    assert texts(page, "mark.near-attack") == texts(page, "#text mark.attacked") == ["They have no other way home."]
    assert texts(page, "mark.near-support") == ["It runs every hour."] and not texts(page, "#passage")
    page.locator("#text mark").nth(3).click()
    assert texts(page, "#panel p.verb") == ["3 + 4 supports 290%", "5 attacks 470%"]


def test_the_keyboard_reads_the_text(show):
    page = show(ferry_debate())
    page.locator("#questions .entry").last.focus()
    for key in ("Tab", "End", "ArrowUp"):
        page.keyboard.press(key)
    assert texts(page, "mark.chosen") == ["There is a night bus over the bridge."]
    page.keyboard.press("Escape")
    assert not texts(page, "mark.chosen")


def test_a_chosen_speaker_keeps_their_own_whole_counts(show):
    page = show(council_evening())
    page.select_option("#group", label="Imke")
    assert texts(page, "#kinds label") == ["supports 2", "attacks 5", "answers 1"]
    assert texts(page, ".claim summary small")[:2] == ["2", "1"]
    page.get_by_role("button", name="Attacked").click()
    assert texts(page, "#claims .head .who") == ["Imke"] * 3
    assert "Thank you both" not in page.inner_text("#text")


def test_the_threshold_is_exact_and_reaches_every_list(show):
    page = show(with_clauses(), at="#list=unsupported&min=65")
    assert (notes(page), texts(page, "#claims .words")) == (["supports 1"], ["It is ugly"])
    page.locator("#text mark").first.click()
    assert "69%" in page.inner_text("#panel")
    page.locator("#confidence").fill("70")
    assert (notes(page), len(texts(page, "#claims .words")), texts(page, "#kinds small")) == ([], 3, ["0"])
    page.check("#linked")
    expect(page.locator("#nothing")).to_be_visible()
    page.click("#clear")
    assert len(notes(page)) == 2


def test_an_address_can_be_shared_reloaded_and_left_with_back(show):
    page = show(long_debate(300))
    page.get_by_label("rephrases").and_(page.locator("input")).uncheck()
    page.locator(".claim summary > a").locator("visible=true").nth(1).click()
    words, address = texts(page, "mark.chosen"), page.url
    page.go_back()
    expect(page.locator("#timeline")).to_be_in_viewport()
    assert not texts(page, "mark.chosen") and page.url.endswith("#hide=rephrase")
    page = show(long_debate(300), at=address[address.index("#") :])
    for _ in range(2):
        expect(page.locator("mark.chosen")).to_be_in_viewport()
        assert texts(page, "mark.chosen") == words and not any("rephrases" in note for note in notes(page))
        page.reload()
    assert not texts(show(ferry_debate(), at="#p=99&min=x&of=Nobody&mode=odd&list=%"), "mark.chosen")


def test_search_steps_through_the_text(show):
    page = show(council_evening())
    page.keyboard.press("/")
    page.keyboard.type("SCHOOL  library")
    assert texts(page, "#text .hit") == ["school library"] * 2
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".current")).to_be_in_viewport()
    assert page.text_content("#found") == "2 of 2"
    page.fill("#search", "(.*")
    assert page.text_content("#found") == "0 found"


def test_a_filter_keeps_the_readers_place(show):
    page = show(long_debate(300, speakers=4), at="#p=150")
    speaker, before = page.text_content("#passage h3 .who"), page.locator("mark.chosen").bounding_box()["y"]
    page.select_option("#group", label=speaker)
    assert page.locator("#text p[hidden]").count() > 50
    assert page.locator("mark.chosen").bounding_box()["y"] == pytest.approx(before, abs=2)


def test_a_long_debate_leads_from_one_end_to_the_other(show):
    page = show(long_debate(1000, speakers=20), at="#p=1")
    assert len(set(page.locator("#speakers .who").evaluate_all("all => all.map((one) => one.style.cssText)"))) == 20
    page.locator("#panel .entry").last.click()
    expect(page.locator('mark[data-of="1000"]')).to_be_in_viewport()


def test_the_speaker_is_named_deep_in_a_long_turn(show):
    page = show(dialogue_of("speech", [("Imke", "The ferry must stay, I say.", "Asserting")] * 200, []), at="#p=150")
    expect(page.locator(".speaker")).to_be_in_viewport()


def test_prose_is_linked_to_its_tree(show):
    page = show(orchard_essay())
    assert texts(page, "#claims .verb") == ["Against 1", "supports 2", "attacks the link from 3", "For 1"]
    assert texts(page, "#kinds label") == ["supports 2", "attacks 2"]
    page.locator("#text mark", has_text="growers").click()
    assert texts(page, ".entry.chosen .words") == ["growers give them to schools"]
    page.get_by_role("button", name="No support").click()
    assert texts(page, "#claims .words") == ["children learn patience"]


def test_choosing_the_last_card_brings_its_passage_into_view(show):
    line = "A paragraph that says something at length. " * 5 + "\n"
    units = [Unit(str(n), "component", f"Point {n}", ((n * len(line), n * len(line) + 11),)) for n in range(80)]
    page = show(Document("long", "prose", line * 80, units, [Link("R", "relation", "supports", ("60",), ("0",))]))
    for target in (page.locator("#claims .entry").last, page.locator("#text mark").nth(22)):
        target.click()
        expect(page.locator("mark.chosen")).to_be_in_viewport()
        expect(page.locator(".entry.chosen")).to_be_in_viewport()


def test_spans_count_code_points_and_may_overlap_or_have_gaps(show):
    text = "👩‍🔬🌳 Cafe\u0301s are, we know, dear"
    units = [
        Unit("a", "component", "Cafés are dear", ((5, 15), (26, 30)), "Point"),
        Unit("b", "component", "are, we know", ((12, 24),), "Hedge"),
    ]
    page = show(Document("cafés", "prose", text, units))
    assert page.text_content("#text") == text
    for expected in ("are, we know", "Cafe\u0301s aredear"):
        page.click("mark.overlap")
        assert "".join(page.locator("mark.chosen").all_text_contents()) == expected


def test_a_gold_map_shows_its_oddities_but_not_the_analysts_copies(show):
    gold = ferry_debate()
    gold.units[-1].text = "the night bus runs every hour"
    gold.units += [Unit("copy", "locution", "A copy", speaker="An analyst"), Unit("P", "proposition", "buses are safe")]
    gold.links = [replace(link, confidence=None) for link in gold.links] + [
        Link("Y", "act", "Analysing", ("copy",), ("L1",)),
        Link("loose", "relation", "conflict", (), ("I1",)),
        Link("loop", "relation", "inference", ("P",), ("P",)),
    ]
    shown = show(gold, at="#p=6").inner_text("body")
    assert "It runs every hour." in shown and "the night bus runs every hour" in shown and "buses are safe" in shown
    assert not re.search("A copy|An analyst|Analysing|Confidence", shown)
    assert "Not drawn, for want of an end to show: 1 relation" in shown


def test_a_document_without_links_says_why(show):
    debate = ferry_debate()
    assert "no map yet" in texts(show(replace(debate, units=debate.units_of("locution"), links=[])), ".notice")[0]
    for document in (replace(debate, links=debate.links_of("act")), Document("soup", "prose", "Boil the leeks.")):
        assert "No argument was found" in texts(show(document), ".notice")[0]


@pytest.mark.parametrize("kind", ["dialogue", "prose"])
def test_text_stays_text(show, kind):
    document = full_of(MARKUP + CONTROLS, kind)
    document.asides = [Aside("header", MARKUP)]
    page = show(document, at="#p=4&mode=review")
    for selector in ("h1", "#text", "#text .aside", "#claims", "#review", "#passage", "#group option:last-child"):
        assert MARKUP in page.text_content(selector)
    page.keyboard.press("a")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
    assert page.evaluate("window.ran") is None
    page = show(render_index([("a.html", summarize(document))]))
    assert MARKUP in page.inner_text("a") and page.locator("img, script").count() == 0


def test_maps_in_a_stored_notebook_keep_to_themselves(show):
    cells = [render_notebook(document) for document in (ferry_debate(), full_of(MARKUP, "dialogue"))]
    page = show("<meta charset=utf-8>" + "".join(cells))
    first, second = (page.frame_locator("iframe").nth(n) for n in range(2))
    first.locator("#questions .entry").first.click()
    expect(first.locator("mark.chosen")).to_have_count(1)
    first.locator("#correct").click()
    first.locator("#passage").get_by_role("button", name="Accept").click()
    expect(first.locator("#kept")).to_have_text("1 correction: not in Python yet, so press Save")
    expect(second.locator("h1")).to_have_text(MARKUP)
    assert second.locator(".chosen").count() == page.locator("script, style, img").count() == 0


@pytest.mark.parametrize("width", [360, 800])
def test_nothing_sticks_out_of_a_narrow_window(show, width):
    for kind in ("dialogue", "prose"):
        page = show(full_of("W" * 90, kind), width=width, at="#mode=review")
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_on_a_phone_the_panel_hides_neither_the_passage_nor_the_filters(show):
    page = show(long_debate(60), width=390, at="#p=30")
    for _ in range(8):
        page.locator('.tag[tabindex="0"]').press("ArrowDown")
        mark = page.locator("mark.chosen").bounding_box()
        assert mark["y"] > 0 and mark["y"] + mark["height"] <= page.locator("#panel").bounding_box()["y"]
    page.click("#unfold")
    expect(page.locator("#group")).to_be_in_viewport()


def test_the_page_follows_a_dark_theme(show):
    page = show(ferry_debate())
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 24, 29)")
    page.emulate_media(color_scheme="light")


def test_print_has_every_list_whole(show):
    debate = long_debate(120, speakers=2)
    page, tables = show(debate), overview(debate)
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    counts = [len(texts(page, selector)) for selector in (".claim", "#clashes .exchange")]
    sheets = len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))
    page.emulate_media(media="null")
    assert counts == [len(tables.claims), len(tables.clashes)] and min(counts) > 5 and sheets > 5


def test_the_index_leads_to_each_page_and_back(show, argmine, tmp_path):
    for name in ("round #1 100%.json", "b.json"):
        argmine_lib.ArgumentMap.of(ferry_debate()).save(tmp_path / "in" / name)
    assert argmine("convert", "in", "--to", "html", "--out", "out").status == 0
    page = show((tmp_path / "out/index.html").read_text("utf-8"), name="out/index.html")
    page.locator("a").last.click()
    page.click("#index")
    expect(page.locator("h1")).to_have_text("Argument maps")


def test_the_pictures_text_stays_on_its_cards(show):
    wordings = ["WHAT A WOEFUL WAY " * 9, "夜间渡轮应该保留" * 12, "mummy " * 40, "x" * 200, "Шум жжёт мышь " * 12]
    page = show(render_svg(dialogue_of("wide", [("Imke", words, "Asserting") for words in wordings], [])), name="a.svg")
    room = page.evaluate(
        """[...document.querySelectorAll("rect ~ text")].map((text) =>
        text.parentNode.querySelector("rect").getBoundingClientRect().right - text.getBoundingClientRect().right)"""
    )
    assert len(room) > 10 and min(room) >= 0

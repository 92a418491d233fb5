"""The page, the notebook's frame, the index and the picture in Chromium."""

import os
import re
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright
from view_samples import CONTROLS, MARKUP, full_of, long_debate

from argmine_lib.core.document import Document, Link, Unit
from argmine_lib.formats.examples import dialogue_of
from argmine_lib.views.examples import ferry_debate, orchard_essay
from argmine_lib.views.index import render_index
from argmine_lib.views.page import render_notebook, render_page
from argmine_lib.views.summary import summarize
from argmine_lib.views.svg import render_svg

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def tab():
    "One browser for all the tests here. It is closed after them, since its event loop would hinder other tests."
    names = ("chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("needs Chromium: put it on PATH or set CHROMIUM")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser.new_page(offline=True)
        browser.close()


@pytest.fixture
def show(tab, tmp_path):
    "Open a document or a finished page. The test fails if the page reports an error or asks for any other file."
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message.text),
        "request": lambda request: request.is_navigation_request() or faults.append(request.url),
    }

    def show(content, *, name="page.html", width=1400):
        path = tmp_path / name
        path.write_text(render_page(content) if isinstance(content, Document) else content, encoding="utf-8")
        tab.mouse.move(0, 0)
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto(path.as_uri())
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield show
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def numbers(page, rows=".row:not([hidden])"):
    return texts(page, f"{rows} .card .number")


def answer(page, name):
    return texts(page, f"[data-answer={name}] > ol > li > :is(.entry, details) span:not(ol ol span)")


def test_a_debate_is_shown_beside_its_map(show):
    page = show(ferry_debate())
    assert texts(page, ".turn .who") == ["Chair", "Imke", "Tomas"]
    assert texts(page, ".act")[:2] == ["Pure Questioning", "Asserting"]
    assert texts(page, ".caption") == [
        "rephrases 1 · 80%",
        "3 + 4 supports 2 · 90%",
        "attacks 4 · 70%",
        "supports 5 · 40%",
    ]
    said, card = (page.locator(side).last.bounding_box() for side in (".said", ".card"))
    assert said["x"] + said["width"] < card["x"] and abs(said["y"] - card["y"]) <= 10


def test_the_analysts_questions_are_answered(show):
    page = show(ferry_debate())
    assert answer(page, "clashes") == ["Tomas → Imke"]
    assert answer(page, "supported") == ["The night ferry should stay.", "There is a night bus over the bridge."]
    assert answer(page, "questions") == ["Should the night ferry stay?"]
    page.click("[data-answer=clashes] summary.entry")
    page.click("[data-answer=clashes] button.entry")
    assert numbers(page, ".chosen") == ["5"]
    assert answer(show(orchard_essay()), "unsupported") == ["children learn patience"]


def test_pointing_and_clicking_link_the_two_sides(show):
    page = show(ferry_debate())
    page.locator(".said").nth(4).hover()
    assert (numbers(page, ".lit"), numbers(page, ".near")) == (["5"], ["4", "6"])
    page.locator(".card .words").nth(5).click()
    page.hover("h1")
    assert (texts(page, ".chosen .said .words"), numbers(page, ".lit")) == (["It runs every hour."], [])
    assert texts(page, "#selection .entry span") == ["There is a night bus over the bridge."]


def test_the_keyboard_does_the_same(show):
    page = show(ferry_debate())
    page.focus("#linked")
    for key in ("Tab", "End", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    assert numbers(page, ".chosen") == numbers(page, ".row:focus") == ["5"]
    page.keyboard.press("Escape")
    assert numbers(page, ".chosen") == []


def test_filters_narrow_the_map_and_the_answers(show):
    page = show(ferry_debate())
    page.select_option("#speaker", label="Tomas")
    assert (numbers(page), numbers(page, ".faded:not([hidden])")) == (["4", "5", "6"], ["4"])
    page.locator("#confidence").fill("70")
    assert texts(page, ".caption:not(.off)") == ["attacks 4 · 70%"]
    assert (answer(page, "supported"), answer(page, "clashes")) == ([], ["Tomas → Imke"])
    page.get_by_label("attacks").uncheck()
    assert (numbers(page), answer(page, "clashes")) == (["5", "6"], [])
    assert page.locator("g[data-link]:not(.off)").count() == 0
    page.check("#linked")
    expect(page.locator("#nothing")).to_be_visible()
    page.click("#clear")
    assert numbers(page) == ["1", "2", "3", "4", "5", "6"]


def test_prose_is_linked_to_its_tree(show):
    page = show(orchard_essay())
    assert texts(page, ".caption") == ["Against 1", "3 supports 2", "attacks the link from 3", "For 1"]
    page.locator("mark", has_text="growers").click()
    assert numbers(page, ".chosen") == ["4"]
    page.locator(".card .words", has_text="patience").hover()
    assert texts(page, "mark.lit") == ["children learn patience"]


def test_spans_count_code_points_and_may_overlap_or_have_gaps(show):
    text = "👩‍🔬🌳 Cafe\u0301s are, we know, dear"
    units = [
        Unit("a", "component", "Cafés are dear", ((5, 15), (26, 30)), "Point"),
        Unit("b", "component", "are, we know", ((12, 24),), "Hedge"),
    ]
    page = show(Document("cafés", "prose", text, units))
    assert page.locator(".text").text_content() == text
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
    page = show(gold)
    shown = page.locator("body").inner_text()
    assert "It runs every hour." in shown and "the night bus runs every hour" in shown and "buses are safe" in shown
    assert not re.search("A copy|An analyst|Analysing|%", shown)
    assert "Not drawn, for want of an end to show: 1 relation" in shown


def test_a_document_without_a_map_says_so(show):
    debate = ferry_debate()
    page = show(replace(debate, units=debate.units_of("locution"), links=[]))
    assert "no map yet" in page.inner_text("main") and page.locator(".said").count() == 6
    page = show(Document("soup", "prose", "Boil the leeks."))
    assert "No argument" in page.inner_text("main") and "Boil the leeks." in page.inner_text("main")


@pytest.mark.parametrize("kind", ["dialogue", "prose"])
def test_text_stays_text(show, kind):
    document = full_of(MARKUP + CONTROLS, kind)
    page = show(document)
    page.locator(".caption").last.click()
    for selector in ("h1", ".card .words", ".kinds", "#selection", "option:last-child"):
        assert MARKUP in page.locator(selector).last.text_content()
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
    assert page.evaluate("window.ran") is None
    page = show(render_index([("a.html", summarize(document))]))
    assert MARKUP in page.inner_text("a") and page.locator("img, script").count() == 0


def test_maps_in_one_notebook_keep_to_themselves(show):
    cells = [render_notebook(document) for document in (ferry_debate(), full_of(MARKUP, "dialogue"))]
    page = show("<meta charset=utf-8>" + "".join(cells))
    first, second = (page.frame_locator("iframe").nth(n) for n in range(2))
    first.locator("#speaker").select_option(label="Chair")
    expect(first.locator(".row:not([hidden])")).to_have_count(2)
    first.locator("#clear").click()
    expect(first.locator(".row[hidden]")).to_have_count(0)
    first.locator(".said").first.click()
    expect(first.locator(".chosen")).to_have_count(1)
    expect(second.locator("h1")).to_have_text(MARKUP)
    assert second.locator(".chosen").count() == page.locator("script, style, img").count() == 0


def test_a_long_debate_leads_from_one_end_to_the_other(show):
    page = show(long_debate(1000, speakers=40))
    last = page.locator(".row").last
    assert not last.evaluate("row => row.checkVisibility({contentVisibilityAuto: true})")
    page.get_by_text("1000 attacks this").click()
    expect(last).to_be_in_viewport()
    last.locator(".caption").click()
    expect(page.locator(".row").first).to_be_in_viewport()


@pytest.mark.parametrize("width", [360, 800])
def test_nothing_sticks_out_of_a_narrow_window(show, width):
    for kind in ("dialogue", "prose"):
        page = show(full_of("W" * 90, kind), width=width)
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_long_map_is_printed_on_many_sheets(show):
    sheets = len(re.findall(rb"/Type /Page\b", show(long_debate(120)).pdf(format="A4")))
    assert 5 <= sheets <= 12


def test_the_index_leads_to_each_page(show):
    name = "round #1 100%.html"
    show(ferry_debate(), name=name)
    page = show(render_index([(name, summarize(ferry_debate()))]), name="index.html")
    page.click("a")
    expect(page.locator("h1")).to_have_text("ferry")


def test_the_pictures_text_stays_on_its_cards(show):
    wordings = ["WHAT A WOEFUL WAY " * 9, "夜间渡轮应该保留" * 12, "mummy " * 40, "x" * 200, "Шум жжёт мышь " * 12]
    page = show(render_svg(dialogue_of("wide", [("Imke", words, "Asserting") for words in wordings], [])), name="a.svg")
    room = page.evaluate(
        """[...document.querySelectorAll("rect ~ text")].map((text) =>
        text.parentNode.querySelector("rect").getBoundingClientRect().right - text.getBoundingClientRect().right)"""
    )
    assert len(room) > 10 and min(room) >= 0


def test_choosing_a_card_brings_its_passage_into_view(show):
    line = "A paragraph that says something at length. " * 5 + "\n"
    units = [Unit(str(n), "component", f"Point {n}", ((n * len(line), n * len(line) + 11),)) for n in range(80)]
    links = [Link("R", "relation", "supports", ("60",), ("0",))]
    page = show(Document("long", "prose", line * 80, units, links))
    page.locator(".card .words", has_text="Point 60").click()
    expect(page.locator("mark.chosen")).to_be_in_viewport()
    page.locator("mark").nth(62).click()
    expect(page.locator(".row.chosen", has_text="Point 62")).to_be_in_viewport()
    expect(page.locator("mark.chosen")).to_be_in_viewport()


def test_a_long_answer_grows_on_request(show):
    debate = long_debate(40)
    page = show(debate)
    assert len(answer(page, "supported")) == 5
    page.click("[data-answer=supported] .more")
    assert len(answer(page, "supported")) == len(summarize(debate).supported) > 5

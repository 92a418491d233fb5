"""Correcting a map in Chromium, and what Python makes of the saved file."""

import random
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from view_samples import notes, texts, with_clauses

import argmine_lib
from argmine_lib.app.outputs import FORMATS
from argmine_lib.formats.native import read_json, write_json
from argmine_lib.normalization.corrections import keep_corrections
from argmine_lib.views.examples import council_evening, ferry_debate, orchard_essay
from argmine_lib.views.summary import summarize

SELECT = """([words, from, to]) => {
  const piece = [...document.querySelectorAll("#text [data-at]")].find((own) => own.textContent.includes(words));
  getSelection().setBaseAndExtent(piece.firstChild, from, piece.firstChild, to);
}"""


def saved(page):
    with page.expect_download() as download:
        page.click("#save")
    return read_json(download.value.path().read_text("utf-8"), name="saved")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def click(page, within, name):
    page.locator(within).first.get_by_role("button", name=name, exact=True).click()


def relations(document, links=None):
    items = document.by_id() | {unit.id: unit for unit in document.corrections.rejected_units}
    links = [link for link in (document.links if links is None else links) if link.kind == "relation"]
    return [(items[link.sources[0]].text, link.label, items[link.targets[0]].text) for link in links]


def test_saving_with_no_correction_gives_the_document_back(show):
    for document in (with_clauses(), argmine_lib.read(argmine_lib.sample("debate_map"))):
        assert write_json(saved(show(document, at="#mode=correct"))) == write_json(document)


def test_links_are_corrected_with_the_mouse(show):
    page = show(with_clauses())
    page.click("#correct")
    page.locator("#text mark").nth(2).click()
    click(page, ".relation", "Reverse")
    click(page, ".relation", "attacks")
    assert notes(page) == ["supports 1", "attacks 3 ✓"]
    click(page, ".relation", "Reject")
    click(page, "#passage", "Add a link…")
    page.select_option("#link-label", label="attacks")
    page.locator("#text mark").first.click()
    page.locator("#text mark").nth(1).click()
    click(page, ".relation", "Accept")
    assert texts(page, ".matrix button") == ["1"]
    document = saved(page)
    assert relations(document) == [
        ("children play there", "inference", "Keep the park"),
        ("It is ugly", "conflict", "Keep the park"),
    ]
    record, added = document.corrections, document.links_of("relation")[1]
    assert (record.accepted, record.added, added.confidence) == (["R1"], [added.id], 1)
    assert relations(document, record.rejected_links)[0] == ("It is ugly", "inference", "children play there")
    [anchor] = [act for act in document.links_of("act") if act.targets == (added.id,)]
    transition = document.by_id()[anchor.sources[0]]
    assert (anchor.label, transition.sources, transition.targets) == ("Disagreeing", ("L1",), ("L3",))


def test_everything_can_be_done_with_the_keyboard(show):
    page = show(with_clauses())
    press(page, "e")
    press(page, "Enter", "2", "End", "l", "End", "Tab", "1", "Enter")
    assert notes(page) == ["supports 1", "supports 2", "answers 1 ✓"]
    press(page, "Home", "m")
    assert texts(page, "#text mark") == ["Keep the park, because children play there", "It is ugly"]
    press(page, "s", *["ArrowRight"] * 17, "Enter")
    assert texts(page, "#text mark")[:2] == ["Keep the park,", "because children play there"]
    press(page, "n", *["Shift+ArrowRight"] * 3, "Enter")
    assert texts(page, "#text mark")[0] == "Thanks"
    press(page, "End", "Delete")
    document = saved(page)
    assert [
        (unit.text, unit.speaker) for unit in sorted(document.units_of("locution"), key=lambda unit: unit.spans)
    ] == [(words, "Ada") for words in ("Thanks", "Keep the park,", "because children play there")]
    assert "It is ugly" in [unit.text for unit in document.corrections.rejected_units] and not relations(document)
    assert texts(show(document, name="again.html"), ".speaker .who") == ["Ada", "Bo"]


def test_a_selection_becomes_a_unit_unless_it_overlaps_one(show):
    page = show(with_clauses(), at="#mode=correct")
    page.evaluate(SELECT, ["Good evening", 1, 9])
    page.click("#add-unit")
    assert texts(page, "mark.chosen") == ["Good evening"]
    page.evaluate(SELECT, ["It is ugly", 0, 5])
    page.click("#add-unit")
    assert "Some of these words are in 4" in page.text_content("#news")
    [unit] = [unit for unit in saved(page).units_of("locution") if unit.text == "Good evening"]
    assert (unit.speaker, unit.start_time, with_clauses().text[slice(*unit.spans[0])]) == ("Bo", "00:02", unit.text)


def test_speakers_are_renamed_and_merged(show):
    page = show(with_clauses(), at="#mode=correct")
    for old, new, expected in [("Bo", "Bo Lind", ["Ada", "Bo Lind"]), ("Ada", "Bo Lind", ["Bo Lind"])]:
        page.get_by_label(f"Name of {old}", exact=True).fill(new)
        press(page, "Tab")
        expect(page.locator(".speaker .who")).to_have_text(expected)
    document = saved(page)
    assert document.corrections.speakers == {"Bo": "Bo Lind", "Ada": "Bo Lind"}
    assert summarize(document).speakers == {"Bo Lind": 3}
    assert texts(show(document, name="again.html"), "#text p")[1] == "Good evening."
    assert summarize(keep_corrections(document, with_clauses())).speakers == {"Bo Lind": 3}


def test_an_essays_stances_are_corrected_as_links(show):
    page = show(orchard_essay(), at="#p=5&mode=correct")
    click(page, ".relation", "Against")
    page.locator("#text mark").nth(3).click()
    click(page, "#passage", "Claim")
    click(page, "#passage", "Add a link…")
    page.locator("#claims .entry").first.click()
    stances = {unit.id: (unit.label, unit.attributes.get("Stance")) for unit in saved(page).units}
    assert (stances["T4"], stances["T5"]) == (("Claim", "For"), ("Claim", "Against"))


def test_review_starts_with_the_least_certain(show):
    page, seen = show(with_clauses()), []
    press(page, "e", "r")
    for key in "xjaaa":
        seen.append(page.get_attribute("#review", "aria-label"))
        expect(page.locator("mark.chosen")).to_be_in_viewport()
        bar, panel = (page.locator(part).bounding_box() for part in ("#bar", "#panel"))
        assert panel["y"] == pytest.approx(bar["height"], abs=1)
        press(page, key)
    assert seen == ["3 supports 2", "Passage 1", "2 supports 1", "Passage 2", "Passage 3"]
    assert "The rest were skipped" in page.inner_text("#review")
    press(page, "k", "a")
    assert "Everything has been reviewed" in page.inner_text("#review")
    press(page, "u")
    assert page.get_attribute("#review", "aria-label") == "Passage 1"


def test_work_survives_a_reload_and_can_still_be_undone(show):
    page = show(ferry_debate(), at="#mode=review")
    before = notes(page)
    press(page, "x", "x")
    page.reload()
    assert (len(notes(page)), page.text_content("#kept")) == (3, "2 corrections: kept in this browser")
    press(page, "Control+z", "Control+z", "Control+Shift+z")
    assert len(notes(page)) == 4
    assert notes(show(replace(ferry_debate(), name="another analysis"))) == before
    page = show(ferry_debate(), at="#mode=correct")
    page.click("#undo")
    assert saved(page) == ferry_debate()


def test_a_browser_that_cannot_keep_the_work_says_so(show):
    page = show(ferry_debate(), at="#mode=review")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('full') } }")
    press(page, "a")
    assert "press Save" in page.text_content("#kept")
    assert saved(page).corrections.accepted == ["R4"] and page.text_content("#kept") == "1 correction: saved"


@pytest.mark.parametrize("name", ["council", "debate_map", "essay", "clauses"])
def test_any_run_of_corrections_gives_a_file_that_every_format_and_a_new_analysis_keep(show, name):
    made = {"council": council_evening, "clauses": with_clauses}
    first = made[name]() if name in made else argmine_lib.read(argmine_lib.sample(name))
    page, rng = show(first, at="#mode=correct"), random.Random(0)

    def click_any(selector):
        page.evaluate(
            "([all, n]) => { all = document.querySelectorAll(all); all[n % all.length]?.click() }",
            [selector, rng.randrange(9999)],
        )

    for _ in range(min(25, len(first.units))):
        click_any("#text .tag")
        click_any("#details .tools:not(.tools + .tools) .tool, #details .tools .tool:nth-child(2)")
        if page.is_visible("#cutter"):
            page.evaluate("cut.setSelectionRange(9, 9)")
            press(page, "Enter", "Escape")
        if page.is_visible("#link-target"):
            click_any("#text .tag")
            press(page, "Escape")
    corrected = saved(page)
    record = corrected.corrections
    assert page.text_content("#counts") == summarize(corrected).line
    assert (
        record.added and record.rejected_links and not corrected.by_id().keys() & {u.id for u in record.rejected_units}
    )
    assert all(output.files(corrected) for output in FORMATS.values())

    again = keep_corrections(corrected, first)
    assert all(again.by_id()[name] == corrected.by_id()[name] for name in record.accepted + record.added)
    kept = [link for link in again.links_of("relation") if link.confidence != 1]
    assert not {(link.sources, link.targets) for link in kept} & {
        (link.sources, link.targets) for link in record.rejected_links
    }
    assert not {unit.spans for unit in again.units if unit.spans} & {unit.spans for unit in record.rejected_units}
    assert again.corrections == record


def test_an_open_tree_follows_a_correction(show):
    page = show(council_evening(), at="#p=5&mode=correct")
    page.locator(".claim summary .words").first.click()
    click(page, ".relation", "Reject")
    assert texts(page, ".claim .verb") == ["supports 2", "supports 2"]
    assert page.text_content("#revised") == "With your 1 correction."

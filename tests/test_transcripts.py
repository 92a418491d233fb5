"Transcripts in the layouts of real ones: who says what, and that every word is accounted for."

import io
import json
import re
import textwrap
from collections import Counter
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from openpyxl import Workbook

import argmine_lib
from argmine_lib.core.document import check
from argmine_lib.core.errors import InputError
from argmine_lib.formats.asides import interleaved, tidy
from argmine_lib.formats.markdown import read_markdown
from argmine_lib.formats.reading import read_documents
from argmine_lib.formats.transcripts.plain import read_text
from argmine_lib.formats.transcripts.spreadsheet import read_spreadsheet

HERE = Path(__file__).parent
LAYOUTS = {
    name: (content, expected)
    for name, content, expected in re.findall(
        r"^=== (\S+)\n(.*?)^--- gives\n(.*?)(?=^===|\Z)", (HERE / "layouts.txt").read_text("utf-8"), re.S | re.M
    )
}
SAVED = json.loads((HERE / "transcripts" / "expected.json").read_text("utf-8"))
DEBATE = argmine_lib.sample("debate").read_text("utf-8")
ESSAY = argmine_lib.sample("essay").read_text("utf-8")
seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)


def read(folder, name, content):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    [document] = read_documents(folder / name)
    return check(document)


def saved(file):
    stream = io.BytesIO()
    file.save(stream)
    return stream.getvalue()


def words(text):
    return Counter(re.findall(r"[^\W\d_]+|\d+", tidy(text).casefold()))


def lost(source, document):
    "The words of `source` that are not in the text, an aside or a time. A name or a time is there if it is anywhere."
    kept = "".join(piece if isinstance(piece, str) else f" {piece.text}" for piece in interleaved(document))
    labels = " ".join(f"{unit.speaker} {unit.start_time} {unit.end_time}" for unit in document.units)
    return set(words(source) - words(kept)) - set(words(labels))


def asides(document):
    return [(aside.kind, aside.text) for aside in document.asides]


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_gives_its_turns(tmp_path, name):
    content, expected = LAYOUTS[name]
    for saving in (content.encode(), content.replace("\n", " \r\n").encode("utf-16")):
        document = read(tmp_path, name, saving)
        assert (document.text if document.kind == "dialogue" else "prose\n") == expected
        assert name.endswith((".srt", ".vtt")) or not lost(content, document)


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_file_keeps_its_speech_and_nothing_else(name):
    [document], expected = read_documents(HERE / "transcripts" / name), SAVED[name]
    speakers = [speaker or "" for speaker, _ in groupby(unit.speaker for unit in document.units)]
    speech = [unit.text for unit in document.units] or [document.text]
    assert document.kind == expected["kind"]
    assert len(set(speakers)) == len(set(expected.get("speakers", [])))
    for ours, theirs in zip(speakers, expected.get("speakers", []), strict=True):
        assert set(words(ours)) & set(words(theirs)) or ours == theirs
    assert [part for part in expected["keep"] if part not in " ".join(speech)] == []
    assert [part for part in expected["drop"] if any(part in said for said in speech)] == []


OPENINGS = [
    *["Ada: ", "ADA (Lab): ", "Ben Oru: ", "Oru, HOST: ", "Note: ", "Mr. PELL. ", "Q. ", "A. ", "(speaker 0) ", "> "],
    *[
        "Ada\n",
        "Ben Oru  0:07\n",
        "[0:05] ",
        "03/05/2024, 10:01 - ",
        "1 ",
        "2 ",
        "3. ",
        ">> ",
        "**Cy:** ",
        "Ada - ",
        "",
    ],
]
SAYINGS = [
    *["Cars pollute.", "no", "Why not?", "[Applause]", "(laughs)", "(music and drama)", "*silence*", "SECOND ROUND"],
    *["Amendment 5", "18:10", "Ada: Yes.", "Transcribed by Zoë", "Page 3", "so it goes on and", "好。", "> Ghent", ""],
]
lines = st.tuples(st.sampled_from(OPENINGS), st.lists(st.sampled_from(SAYINGS), max_size=3).map(" ".join))
transcripts = st.lists(st.tuples(lines.map("".join), st.sampled_from(["\n", "\n\n"])).map("".join), max_size=12)


@seeded
@given(transcripts.map("".join), st.sampled_from([None, "dialogue"]))
def test_every_word_is_speech_a_label_or_an_aside(text, kind):
    with suppress(InputError):
        document = read_text(text, name="any", kind=kind)
        assert not lost(text, document)
        assert all(0 <= aside.offset <= len(document.text) for aside in document.asides)


@seeded
@given(transcripts.map(lambda parts: "".join(part.replace("3. ", "") for part in parts)))
def test_every_word_of_markdown_is_kept(text):
    with suppress(InputError):
        assert not lost(text, read_markdown(text, name="any"))


@seeded
@given(st.lists(st.lists(st.sampled_from([*SAYINGS, "Ada", "Ben"]), max_size=4).map(";".join), max_size=6))
def test_every_word_of_a_table_is_kept(rows):
    text = "\n".join(["Town hall", "time;speaker;code;text", *rows])
    with suppress(InputError):
        assert not lost(text, read_spreadsheet(text, name="any"))


def test_asides_stand_where_they_stood():
    document = read_text("Cars\n\nAda (Lab): Ban (laughs) cars.\n\nROUND 2\n\nBen: No.\nAda: Yes.\nEND", name="cars")
    marked = "".join(piece if isinstance(piece, str) else f"<{piece.kind}>" for piece in interleaved(document))
    assert marked == "<header>Ada: <label>Ban<direction> cars.\n<heading>Ben: No.\nAda: Yes.\n<footer>"


def test_word_knows_a_heading_by_its_name_in_any_language(tmp_path):
    file = docx.Document()
    file.styles["Heading 1"].element.styleId = "Overskrift1"
    file.styles.add_style("Sak", WD_STYLE_TYPE.PARAGRAPH).base_style = file.styles["Heading 1"]
    for text, style in (("Ada: Ban cars.", None), ("Why now?", "Heading 1"), ("Ben: No.", None), ("It costs.", "Sak")):
        file.add_paragraph(text, style)
    file.add_paragraph("Ada: It pays.")
    document = read(tmp_path, "talk.docx", saved(file))
    assert document.text == "Ada: Ban cars.\nBen: No.\nAda: It pays.\n"
    assert asides(document) == [("heading", "Why now?"), ("heading", "It costs.")]


def test_word_sets_aside_what_it_does_not_show_as_text(tmp_path):
    file = docx.Document()
    file.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    file.sections[0].header.paragraphs[0].text = "Draft 2"
    paragraph = file.add_paragraph("Zoos should ")
    paragraph.add_run("not ").font.strike = True
    paragraph.add_run("close.", "Secret").font.hidden = False
    paragraph.add_run(" Ask Ben.", "Secret")
    file.add_comment(file.add_paragraph().add_run("Animals suffer."), "Source?")
    document = read(tmp_path, "zoos.docx", saved(file))
    assert document.text == "Zoos should close.\nAnimals suffer.\n"
    assert asides(document) == [("header", "Draft 2"), ("hidden", "not"), ("hidden", "Ask Ben."), ("note", "Source?")]
    assert [aside.offset for aside in document.asides] == [0, 11, 18, 34]


def printed(lines, per_page=14):
    stream = io.BytesIO()
    with PdfPages(stream) as pdf:
        for start in range(0, len(lines), per_page):
            figure = Figure(figsize=(8, 5))
            figure.text(0.05, 0.95, "Marby Town Council")
            for number, line in enumerate(lines[start : start + per_page]):
                figure.text(0.05, 0.85 - 0.04 * number, line)
            figure.text(0.5, 0.03, f"Page {start // per_page + 1}")
            pdf.savefig(figure)
    return stream.getvalue()


@pytest.mark.parametrize("gap", [[], [""]], ids=["tight", "spaced"])
def test_a_printed_debate_is_the_typed_one(tmp_path, gap):
    lines = [line for turn in DEBATE.splitlines() for line in textwrap.wrap(turn, 80, break_on_hyphens=False) + gap]
    document = read(tmp_path, "debate.pdf", printed(lines))
    assert document.text == DEBATE
    assert {kind for kind, _ in asides(document)} == {"header", "number"}


def test_a_printed_essay_keeps_its_paragraphs(tmp_path):
    paragraphs = [line for line in ESSAY.splitlines() if line]
    lines = [line for part in paragraphs for line in [*textwrap.wrap(part, 80, break_on_hyphens=False), ""]]
    document = read(tmp_path, "essay.pdf", printed(lines))
    assert (document.kind, [line for line in document.text.splitlines() if line]) == ("prose", paragraphs)


def test_a_scan_is_refused(tmp_path):
    figure = Figure()
    figure.figimage([[0, 1], [1, 0]])
    figure.savefig(tmp_path / "scan.pdf")
    with pytest.raises(InputError, match="text recognition"):
        read_documents(tmp_path / "scan.pdf")


def test_each_sheet_of_turns_is_a_document(tmp_path):
    book = Workbook()
    for sheet in (book.active, book.create_sheet("Again")):
        for row in (["Town hall"], [], ["Speaker", "Text"], *(line.split(": ", 1) for line in DEBATE.splitlines())):
            sheet.append(row)
    book.save(tmp_path / "debates.xlsx")
    assert [document.text for document in read_documents(tmp_path / "debates.xlsx")] == [DEBATE, DEBATE]


def test_unclear_columns_are_named_and_can_be_chosen(tmp_path, argmine):
    path = tmp_path / "survey.csv"
    path.write_text("Debater,Side,Response,Comment\nAda,For,We should ban cars.,check audio\nBen,Against,No.,\n")
    with pytest.raises(InputError, match="'Response', 'Comment'; choose one with --text-column"):
        argmine_lib.read(path)
    with pytest.raises(InputError, match="'Debater', 'Side'; choose one with --speaker-column"):
        argmine_lib.read(path, text_column="Response")
    document = argmine_lib.read(path, text_column="Response", speaker_column=1)
    assert document.text == "Ada: We should ban cars.\nBen: No.\n"
    assert ("note", "check audio") in asides(document)
    assert argmine_lib.read(path, text_column=3, speaker_column="none").text == "We should ban cars.\nNo.\n"

    argmine(
        "convert", path, "--to", "json", "--out", tmp_path / "out", "--text-column", "3", "--speaker-column", "debater"
    )
    assert argmine_lib.read(tmp_path / "out" / "survey.json").text == document.text


def test_a_debate_with_no_main_language_does_not_get_the_english_model(fake_models):
    debate = """Mme Roy: Nous devons interdire les voitures dans le centre. L'air rend nos enfants malades.
Dhr. Maes: Dan gaan de winkels dicht. De meeste klanten komen nu eenmaal met de auto.
Mme Roy: Ce n'est pas ce qui est arrivé ailleurs.
Dhr. Maes: Daar hebben ze trams, en wij hebben er hier geen enkele meer.
"""
    with pytest.raises(InputError, match=r"the language is 'fr\+nl'"):
        argmine_lib.analyze(debate)

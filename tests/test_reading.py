"The readers of people's own text, on files as people save them."

import csv
import io
import sys
import textwrap
import unicodedata
import zipfile
from contextlib import suppress
from importlib.resources import files

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from argmine_lib.core import files as core_files
from argmine_lib.core.document import check
from argmine_lib.core.errors import InputError
from argmine_lib.core.language import detect_language
from argmine_lib.core.sentences import sentence_spans
from argmine_lib.formats.markdown import read_markdown
from argmine_lib.formats.prose import unwrap
from argmine_lib.formats.reading import find_inputs, read_documents, read_string
from argmine_lib.formats.transcripts.spreadsheet import read_spreadsheet
from argmine_lib.formats.transcripts.subtitles import read_subtitles

SAMPLES = files("argmine_lib") / "samples"
DEBATE = (SAMPLES / "debate.txt").read_text("utf-8").replace("Carys", "Zoë")
ESSAY = (SAMPLES / "essay.txt").read_text("utf-8").replace("libraries", "cafés").replace(".\n\n", ".\n")
TURNS = [line.split(": ", 1) for line in DEBATE.splitlines()]
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def read(folder, name, content):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    [document] = read_documents(path)
    return document


def locutions(document):
    return [(unit.speaker, unit.text, unit.spans) for unit in document.units]


def paragraphs(text):
    return [" ".join(unicodedata.normalize("NFC", line).split()) for line in text.splitlines() if line.strip()]


def wrap(text, width):
    return "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))


def each_turn(layout):
    return "".join(layout.format(name=name, words=words, n=n) for n, (name, words) in enumerate(TURNS))


def cues(layout):
    pieces = [(name, piece) for name, words in TURNS for piece in textwrap.wrap(words, 35)]
    times = [f"00:{n // 60:02}:{n % 60:02}" for n in range(len(pieces) + 1)]
    return "".join(
        layout.format(n=n + 1, start=times[n], end=times[n + 1], name=name, words=words)
        for n, (name, words) in enumerate(pieces)
    )


def table(delimiter, above=()):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows([*above, ["Speaker", "TEXT"], [], *TURNS, ["", ""]])
    return stream.getvalue()


def word_file(lines):
    document, stream = docx.Document(), io.BytesIO()
    for line in lines:
        document.add_paragraph(line)
    document.save(stream)
    return stream.getvalue()


SAVINGS = {
    "clean": str.encode,
    "notepad": lambda text: text.replace("\r\n", "\n").replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "old mac": lambda text: text.replace("\r\n", "\n").replace("\n", "\r").encode(),
    "combining accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "double spaces": lambda text: text.replace(". ", ".  ").encode(),
}
LAYOUTS = {
    "plain.txt": DEBATE,
    "title.txt": f"Cars: a hard choice\nDate: 3 May\nChair: Helen Marsh\nRecorded in the town hall.\n\n{DEBATE}",
    "narrow.txt": wrap(DEBATE, 40),
    "wide.txt": wrap(DEBATE, 78),
    "times.txt": each_turn("[00:{n:02}:00] {name}: {words}\n"),
    "own-line.txt": each_turn("{name}:\n{words}\n\n[APPLAUSE]\n\n"),
    "bare-names.txt": each_turn("{name}\n{words}\n\n"),
    "otter.txt": each_turn("{name}  {n}:05\n{words}\n\n"),
    "dashes.txt": each_turn("{name} - {words}\n"),
    "excel.txt": table("\t"),
    "bold.md": "# Cars\n\n" + each_turn("**{name}:** {words}\n\n"),
    "commas.csv": table(","),
    "semicolons.csv": table(";", above=[["Town hall, 3 May"], []]),
    "tabs.tsv": table("\t"),
    "zoom.vtt": "WEBVTT\n\n" + cues("{n}\n{start}.000 --> {end}.000\n{name}: {words}\n\n"),
    "teams.vtt": "WEBVTT\n\n" + cues("3f1c/{n}-0\n{start}.000 --> {end}.000\n<v {name}>{words}</v>\n\n"),
    "film.srt": cues("{n}\n{start},000 --> {end},000\n{name}: <i>{words}</i>\n\n"),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_debate_is_the_same_however_it_is_saved(tmp_path, name):
    expected = locutions(read_string(DEBATE, name="debate"))
    assert len(expected) == 37
    for saving, save in SAVINGS.items():
        document = read(tmp_path, name, save(LAYOUTS[name]))
        assert (document.text, locutions(document)) == (DEBATE, expected), saving


def test_questions_and_answers_are_a_dialogue():
    hearing = read_string("Q. Where were you?\nA. At home. I was\nasleep.\n", name="hearing")
    assert hearing.text == "Q: Where were you?\nA: At home. I was asleep.\n"


@pytest.mark.parametrize(
    "layout", [ESSAY, wrap(ESSAY.replace(".\n", ".\n\n"), 72), wrap(ESSAY, 72)], ids=["clean", "wrapped", "unspaced"]
)
@pytest.mark.parametrize("saving", SAVINGS)
def test_an_essay_keeps_its_paragraphs_and_offsets(tmp_path, layout, saving):
    data = SAVINGS[saving](layout)
    document = read(tmp_path, "essay.txt", data)
    assert (document.kind, paragraphs(document.text)) == ("prose", paragraphs(ESSAY))
    assert all(a == b or a.isspace() for a, b in zip(core_files.decode(data), document.text, strict=True))


def test_word_and_markdown_give_the_text_of_a_plain_file(tmp_path):
    assert read(tmp_path, "debate.docx", word_file(DEBATE.splitlines())).text == DEBATE
    assert read(tmp_path, "essay.docx", word_file(paragraphs(ESSAY))).text == ESSAY
    wrapped = wrap(ESSAY.replace(".\n", ".\n\n"), 72)
    assert read(tmp_path, "pasted.docx", word_file(wrapped.splitlines())).text == ESSAY
    assert read(tmp_path, "essay.md", f"# {wrapped}").text == ESSAY
    assert read(tmp_path, "tight.md", f"# {ESSAY}").text == ESSAY


@pytest.mark.parametrize("name", ["plain.txt", "commas.csv", "teams.vtt", "film.srt", "word"])
def test_standard_input_is_told_by_its_content(monkeypatch, name):
    data = word_file(DEBATE.splitlines()) if name == "word" else LAYOUTS[name].encode()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "ascii"))
    [document] = read_documents(*find_inputs(["-"]))
    assert (document.name, document.text) == ("stdin", DEBATE)


def test_captions_with_no_punctuation_become_short_locutions():
    words = "".join(letter for letter in ESSAY.lower() if letter not in ".,?").split() * 5
    document = read_string(f"Ada: {' '.join(words)}\nBen: why", name="captions")
    assert all(8 <= len(unit.text.split()) <= 30 for unit in document.units[:-1])
    assert [token for unit in document.units[:-1] for token in unit.text.split()] == words


@pytest.mark.parametrize("suffix", [".txt", ".md", ".csv", ".vtt", ".docx", ".xlsx", ".json", ".xml", ".conll"])
def test_empty_binary_and_huge_files_are_named(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(core_files, "MAX_FILE_BYTES", 1000)
    for content, cause in ((b"", "empty"), (bytes(range(256)), "save it as"), (b"word " * 201, "over the limit")):
        with pytest.raises(InputError, match=cause) as caught:
            read(tmp_path, f"file{suffix}", content)
        assert caught.value.path == tmp_path / f"file{suffix}"


def test_a_word_file_is_refused_by_its_unpacked_size_or_depth(tmp_path, monkeypatch):
    source, deep = zipfile.ZipFile(io.BytesIO(word_file(["Keep the park."]))), io.BytesIO()
    with zipfile.ZipFile(deep, "w") as target:
        for member in source.namelist():
            nested = b"<w:body>" + b"<w:sdt>" * 5000 + b"</w:sdt>" * 5000
            target.writestr(member, source.read(member).replace(b"<w:body>", nested))
    with pytest.raises(InputError, match="damaged"):
        read(tmp_path, "deep.docx", deep.getvalue())
    monkeypatch.setattr(core_files, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="over the size limit"):
        read(tmp_path, "large.docx", word_file(["Keep the park."]))


def test_a_word_file_opens_no_other_file(tmp_path):
    (other := tmp_path / "other.txt").write_text("private")
    doctype = f'?><!DOCTYPE document [<!ENTITY x SYSTEM "{other.as_uri()}">]>'.encode()
    source, altered = zipfile.ZipFile(io.BytesIO(word_file(["Keep THIS park."]))), io.BytesIO()
    with zipfile.ZipFile(altered, "w") as target:
        for member in source.namelist():
            data = source.read(member)
            target.writestr(member, data.replace(b"?>", doctype).replace(b"THIS", b"&x;") if b"THIS" in data else data)
    with pytest.raises(InputError, match="document type of its own"):
        read(tmp_path, "entity.docx", altered.getvalue())


def test_a_folder_says_what_it_skips_and_when_it_has_nothing(tmp_path, caplog):
    (tmp_path / "essay.rtf").write_bytes(b"{")
    with pytest.raises(InputError, match="nothing to read in this folder"):
        read_documents(*find_inputs([tmp_path]))
    assert caplog.text.count("essay.rtf: skipped; save it as .docx") == 1


PIECES = [
    *["Ada: ", "Ben:", "Note: ", "speaker,text\n", "[0:05] ", "0:07", "00:01.000 --> 00:02.000\n", "<v Ada>", ">> "],
    *["Cars pollute", "no", "No.", "Dr.", "cafe\u0301", "👩‍🔬", "好。", "[Applause]", "and so we must all go on and"],
    *" \t\n\r.?!,;:\"'“”()[]*-#|\xa0\u2028\ufeff\u200b\x1f",
    *["\r\n", "\n\n", "  "],
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(max_size=60)


@seeded
@given(texts)
def test_sentences_hold_every_word_once(text):
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())


@seeded
@given(texts)
def test_unwrapping_moves_no_character(text):
    assert all(a == b or (a.isspace() and b.isspace()) for a, b in zip(text, unwrap(text), strict=True))


@seeded
@given(texts)
def test_any_text_is_read_with_true_offsets_or_refused(text):
    assert detect_language(text) != "un"
    for reader, opening in (
        (read_string, ""),
        (read_string, "Ada: Yes.\nBen: "),
        (read_markdown, ""),
        (read_spreadsheet, "speaker,text\n"),
        (read_subtitles, "00:00.000 --> 00:01.000\n"),
    ):
        with suppress(InputError):
            document = reader(opening + text, name="any")
            assert all(unit.text and unit.text == document.text[slice(*unit.spans[0])] for unit in document.units)
    with suppress(InputError):
        check(read_string(text, name="any", kind="dialogue"))


@seeded
@given(texts)
def test_line_ends_spaces_and_accents_do_not_change_a_dialogue(text):
    clean = "Ada: Yes.\nBen: No.\nAda: " + text.replace("\r", "")
    messy = "\ufeff" + unicodedata.normalize("NFD", clean).replace(" ", "  ").replace("\n", "\r\n")
    assert read_string(messy, name="any", kind="dialogue") == read_string(clean, name="any", kind="dialogue")

"No one's work is overwritten, from the command line or from Python."

import errno
import re
import shutil
from pathlib import Path

import pytest
from test_cli_batches import names, snapshot

from argmine_lib import ArgmineError, read, sample
from argmine_lib.app.outputs import FORMATS

pytestmark = pytest.mark.usefixtures("fake_models")
OUT = Path("argmine-out")
OTHER = "Zoos should close, because animals suffer there.\n"


@pytest.mark.parametrize("to", FORMATS)
def test_only_an_unchanged_output_is_replaced(argmine, put, to):
    assert argmine("analyze", put("zoo.txt"), "--to", to).status == 0
    first = snapshot(OUT)
    assert argmine("analyze", put("zoo.txt", OTHER), "--to", to).status == 0
    assert snapshot(OUT) != first
    put("zoo.txt")
    for file in OUT.glob("zoo.*"):
        argmine("analyze", put("zoo.txt", OTHER), "--to", to, "--force")
        file.write_bytes(file.read_bytes() + b"\n")
        before = snapshot(OUT)
        for command in ("analyze", "convert"):
            status, _, err = argmine(command, put("zoo.txt"), "--to", to)
            assert status == 1 and f"kept {file}, since it has been changed" in err and "--force" in err
        assert snapshot(OUT) == before
    assert argmine("analyze", "zoo.txt", "--to", to, "--force").status == 0
    assert all(file.read_bytes() == first[file] for file in OUT.glob("zoo.*"))


@pytest.mark.parametrize(("own", "to"), [("zoo.txt", "brat"), ("zoo.ann", "brat"), ("zoo.links.csv", "csv")])
def test_a_users_file_stops_its_whole_document_and_no_other(argmine, put, own, to):
    mine = put(OUT / own, "Mine.")
    status, _, err = argmine("analyze", put("zoo.md"), put("park.md"), "--to", to)
    assert (status, list(OUT.glob("zoo.*")), mine.read_text()) == (1, [OUT / own], "Mine.")
    assert own in err and len(list(OUT.glob("park.*"))) == 2


def test_an_equal_text_gets_its_annotations_and_stays_the_users(argmine, put):
    mine = put(OUT / "zoo.txt")
    assert argmine("analyze", put("zoo.txt"), "--to", "brat").status == 0
    assert argmine("analyze", put("zoo.txt", OTHER), "--to", "brat").status == 1
    assert mine.read_text() != OTHER


def test_one_json_format_does_not_replace_another(argmine, put):
    argmine("analyze", put("zoo.txt"), "--to", "json")
    before = snapshot(OUT)
    assert "written as json, not aif" in argmine("analyze", "zoo.txt", "--to", "aif").err
    with pytest.raises(ArgmineError, match=r"written as json, not xaif.*force=True"):
        read("zoo.txt").save(OUT / "zoo.json", to="xaif")
    assert snapshot(OUT) == before


def test_python_keeps_and_replaces_as_the_command_line_does(argmine, put):
    essay = read(sample("essay"))
    argmine("convert", put("zoo.txt"), "--to", "brat")
    notes, _ = essay.save(OUT / "zoo.ann")
    notes.write_text("")
    with pytest.raises(ArgmineError, match="has been changed"):
        essay.save(notes)
    assert notes.read_text() == ""
    assert read(essay.save(notes, force=True)[0]).units == essay.units


def test_force_spares_inputs(argmine):
    shutil.copy(sample("debate_map"), "map.json")
    assert "an input" in argmine("convert", "map.json", "--to", "json", "--out", ".", "--force").err
    with pytest.raises(ArgmineError, match="an input"):
        read("map.json").save("map.json", force=True)


def test_receipts_move_with_their_folder_and_prove_nothing_when_damaged(argmine, put):
    argmine("convert", put("zoo.txt"), "--to", "json")
    OUT.rename("moved")
    assert argmine("convert", put("zoo.txt", OTHER), "--to", "json", "--out", "moved").status == 0
    for damage in ("", "[]", '{"format_version": 1}'):
        next(Path("moved/.argmine").iterdir()).write_text(damage)
        assert "kept moved" in argmine("convert", put("zoo.txt"), "--to", "json", "--out", "moved").err


@pytest.mark.parametrize("earlier", [False, True])
def test_a_pair_is_put_back_if_its_second_file_is_locked(argmine, put, monkeypatch, earlier):
    if earlier:
        argmine("analyze", put("zoo.txt"), "--to", "brat")
    before, replace = snapshot(OUT), Path.replace

    def locked(path, target):
        if target.suffix == ".txt":
            raise PermissionError(errno.EACCES, "Permission denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", locked)
    assert "Permission denied" in argmine("analyze", put("zoo.txt", OTHER), "--to", "brat").err
    assert snapshot(OUT) == before


def listed():
    index = (OUT / "index.html").read_text()
    links = re.findall(r'href="([^"]*)"', index)
    assert f"{len(links)} documents" in index
    return links


def test_the_index_keeps_earlier_pages(argmine, put):
    argmine("analyze", put("b.txt"))
    assert "the index of 3 pages" in argmine("analyze", put("a.txt"), put("c.txt")).out
    assert listed() == ["a.html", "b.html", "c.html"]
    (OUT / "a.html").unlink()
    assert "the index of 3 pages" in argmine("analyze", put("index.txt")).out
    assert listed() == ["b.html", "c.html", "index-2.html"]
    essay = read(sample("essay"))
    essay.save(OUT / "b.html")
    assert f"{len(essay.units)} components" in (OUT / "index.html").read_text() and len(listed()) == 3


def test_a_users_index_is_kept_and_the_pages_are_written(argmine, put):
    mine = put(OUT / "index.html", "Mine.")
    assert argmine("analyze", put("a.txt")).status == 0
    status, _, err = argmine("analyze", "a.txt", put("b.txt"))
    assert (status, names(), mine.read_text()) == (1, ["a.html", "b.html", "index.html"], "Mine.")
    assert f"kept {OUT / 'index.html'}" in err


def test_brat_is_told_of_every_runs_labels_unless_the_project_has_its_own(argmine, put):
    argmine("convert", sample("essay"), "--to", "brat")
    argmine("convert", sample("debate_map"), "--to", "brat")
    config = (OUT / "annotation.conf").read_text()
    for file in OUT.glob("*.ann"):
        assert set(re.findall(r"^\w+\t(\S+)", file.read_text(), re.MULTILINE)) <= set(config.split())
    mine = put(OUT / "annotation.conf", "[entities]\nMine\n")
    status, _, err = argmine("convert", put("a.txt"), put("b.txt"), "--to", "brat", "--force")
    assert (status, err.count("annotation.conf"), mine.read_text()) == (0, 1, "[entities]\nMine\n")


def test_a_debate_corrected_in_brat_is_still_a_debate(argmine, put):
    talk = "Ada Moss: Keep the ferry.\nBo: It runs empty.\nAda Moss: Only in winter.\n"
    argmine("convert", put("talk.txt", talk), sample("debate_map"), "--to", "brat")
    original, back = read(sample("debate_map")), read(OUT / "debate_map.ann")
    said = [sorted((u.spans, u.speaker) for u in it.units_of("locution") if u.spans) for it in (original, back)]
    assert back.kind == "dialogue" and said[0] == said[1]
    assert {link.label for link in back.links_of("relation")} == {it.label for it in original.links_of("relation")}
    assert back.save("again/debate_map.ann")[0].read_text() == (OUT / "debate_map.ann").read_text()

    lines = (OUT / "talk.ann").read_text().splitlines()[:4]
    put(OUT / "talk.ann", "\n".join([*lines, "T9\tAsserting 55 69\tOnly in winter", "R1\tconflict Arg1:T9 Arg2:T2"]))
    corrected = read(OUT / "talk.ann")
    assert [unit.speaker for unit in corrected.units_of("locution")] == ["Ada Moss", "Bo", "Ada Moss"]
    assert "1 attack" in repr(corrected)

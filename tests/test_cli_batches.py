"Nothing is lost in a batch."

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from argmine_lib import sample
from argmine_lib.app import batches
from argmine_lib.app.analysis import GROUP_DOCUMENTS

pytestmark = pytest.mark.usefixtures("fake_models")

FAKE_ARGMINE = [sys.executable, str(Path(__file__).with_name("fake_model.py"))]
GERMAN = "Wir sollten Autos verbannen, weil die schlechte Luft unsere Kinder krank macht und niemand etwas dagegen tut."


def names(folder="argmine-out"):
    return sorted(path.name for path in Path(folder).iterdir() if path.name != ".argmine")


def snapshot(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_bad_files_are_named_and_the_rest_finished(argmine, put):
    put("in/cut.json", '{"nodes": [\n{"nodeID": 1,')
    put("in/dangling.json", json.dumps({"nodes": [], "edges": [{"fromID": 1, "toID": 2}]}))
    put("in/empty.txt", "")
    put(
        "in/finnish.txt",
        "Meidän pitäisi kieltää autot keskustassa, koska huono ilma tekee lapsemme sairaiksi joka talvi.",
    )
    put("in/good.txt")
    put("in/missed.txt")
    put("in/missed.ann", "T1\tClaim 0 5\tLakes\n")
    put("in/zz-refused.txt")
    status, out, err = argmine("analyze", "lost.txt", "in", "--to", "json")
    assert (status, names()) == (1, ["good.json"])
    for name in ("lost.txt", "cut.json, line 2", "dangling.json", "empty.txt", "finnish.txt", "missed.", "zz-refused"):
        assert err.count(name) >= 1, name
    assert "1 written, 7 failed" in err and "bug" not in err and "error" not in out


def test_a_bug_in_one_file_does_not_stop_the_rest(argmine, put, monkeypatch):
    summarize = batches.summarize
    monkeypatch.setattr(batches, "summarize", lambda document: 1 / (document.name != "a") and summarize(document))
    status, _, err = argmine("convert", put("a.txt"), put("b.txt"), "--to", "json")
    assert (status, names()) == (1, ["b.json"])
    assert "a.txt: argmine failed on this file with ZeroDivisionError" in err


def test_models_are_loaded_once_when_needed_and_given_groups(argmine, put, fake_models):
    for number in range(GROUP_DOCUMENTS + 2):
        put(f"in/{number}.txt")
    assert argmine("analyze", "in", "--to", "bio").status == 0
    assert [(model.kind, list(map(len, model.calls))) for model in fake_models] == [("text", [GROUP_DOCUMENTS, 2])]
    assert argmine("analyze", sample("debate"), "in/0.txt", "--to", "json").status == 0
    assert [model.kind for model in fake_models] == ["text"]
    assert argmine("analyze", sample("debate_map"), "--to", "json").status == 0
    assert [model.kind for model in fake_models] == ["text", "dialogue"]


def test_language_and_kind_are_checked_and_can_be_overridden(argmine, put):
    assert "the language is 'de'" in argmine("analyze", put("german.txt", GERMAN), "--model", "prose").err
    assert argmine("analyze", "german.txt", "--model", "prose", "--lang", "en").status == 0
    assert "the model is for prose" in argmine("analyze", sample("debate"), "--model", "prose").err
    assert argmine("analyze", sample("debate"), "--model", "prose", "--kind", "prose").status == 0


def test_the_language_picks_the_bundled_model(argmine, put, fake_models):
    assert argmine("analyze", put("german.txt", GERMAN), put("english.txt"), "--to", "bio").status == 0
    assert argmine("analyze", "english.txt", "--lang", "nb-NO", "--to", "json").status == 0
    calls = {"no" in model.languages: model.calls for model in fake_models}
    assert calls == {True: [["german"], ["english"]], False: [["english"]]}
    assert "prose knows only de, en, no" in argmine("analyze", "german.txt", "--lang", "fi", "--to", "conll").err
    assert "dialogue knows only en" in argmine("analyze", put("talk.txt", f"Ada: {GERMAN}\nBen: {GERMAN}")).err


def test_a_missing_model_is_said_once(argmine, put):
    assert argmine("analyze", put("a.txt"), put("b.txt"), "--model", "x") == (1, "", "error: there is no model x\n")


@pytest.mark.parametrize("command", ["analyze", "convert"])
@pytest.mark.parametrize(
    ("given", "to", "out"),
    [
        ("in/map.json", "aif", "in"),
        ("in/map.json", "json", "link"),
        ("in/map.json", "json", "in/../in"),
        ("in/map.json", "json", "in/new/.."),
        ("aliases/map.json", "json", "in"),
        ("in/essay.txt", "brat", "in"),
        ("in/essay.ann", "brat", "link"),
        ("in/essay.md", "brat", "in"),
        ("in", "json", "link"),
    ],
)
def test_inputs_are_never_overwritten(argmine, put, command, given, to, out):
    put("in/essay.md")
    shutil.copy(sample("essay"), "in")
    shutil.copy(sample("essay").with_suffix(".ann"), "in")
    shutil.copy(sample("debate_map"), "in/map.json")
    Path("link").symlink_to("in")
    Path("aliases").mkdir()
    Path("aliases/map.json").symlink_to("../in/map.json")
    before = snapshot("in")
    status, _, err = argmine(command, given, "--to", to, "--out", out)
    assert status == 1 and "an input" in err
    assert snapshot("in") == before


def test_pages_may_lie_beside_their_inputs(argmine, put):
    put("in/a.txt")
    for _ in range(2):
        assert argmine("analyze", "in", "--out", "in").status == 0
        assert names("in") == ["a.html", "a.txt", "index.html"]


@pytest.mark.parametrize("to", ["json", "brat", "conll", "csv"])
def test_a_rerun_does_not_read_its_own_outputs(argmine, put, to):
    put("a.txt")
    assert argmine("analyze", ".", "--to", to).status == 0
    first = snapshot(".")
    assert argmine("analyze", ".", "--to", to).status == 0
    assert snapshot(".") == first


def test_inputs_with_one_stem_do_not_collide(argmine, put):
    files = ["may/talk.txt", "june/talk.txt", "x.txt", "x.md", "Case.txt", "other/case.txt", "many-1.txt"]
    for number, file in enumerate(files):
        put(f"in/{file}", f"Essay{number} is about parks.")
    put("in/many.conll", "".join(f"1\tBlock{n}\tB-MajorClaim\n\n" for n in range(2)))
    assert argmine("convert", "in", "in/x.txt", "--to", "json").status == 0
    assert len({name.casefold() for name in names()}) == len(files) + 2
    assert len({json.loads(path.read_bytes())["text"] for path in Path("argmine-out").glob("*.json")}) == len(files) + 2
    assert {"may-talk.json", "june-talk.json", "x-md.json", "many-1.json"} <= set(names())


def test_a_stored_name_cannot_move_an_output(argmine, put):
    argmine("convert", put("a.txt"), "--to", "json", "--out", "first")
    put("b.json", json.dumps(json.loads(Path("first/a.json").read_text()) | {"name": "../elsewhere"}))
    assert argmine("convert", "b.json", "--to", "svg").status == 0
    assert names() == ["b.svg"]


def test_the_index_links_every_page_and_replaces_none(argmine, put):
    assert argmine("analyze", put("index.txt"), put("round #1.txt")).status == 0
    assert names() == ["index-2.html", "index.html", "round #1.html"]
    index = Path("argmine-out/index.html").read_text()
    assert 'href="index-2.html"' in index and 'href="round%20%231.html"' in index
    argmine("analyze", "index.txt", "--out", "alone")
    assert names("alone") == ["index.html"] and "Parks" in Path("alone/index.html").read_text()


@pytest.mark.parametrize("out", ["a.txt", "a.txt/below"])
def test_an_unusable_folder_is_refused_before_a_model_is_loaded(argmine, put, fake_models, out):
    status, _, err = argmine("analyze", put("a.txt"), "--out", out)
    assert (status, fake_models) == (1, []) and f"cannot write {out}" in err


def test_a_full_disk_leaves_the_old_output_whole(argmine, put, monkeypatch):
    argmine("convert", put("a.txt"), "--to", "json")
    put("a.txt", "Something new.")
    before, write_bytes = snapshot("."), Path.write_bytes

    def fill_up(path, content):
        write_bytes(path, content[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    status, _, err = argmine("convert", "a.txt", "--to", "json")
    assert status == 1 and "No space left" in err
    assert snapshot(".") == before


def test_names_and_text_are_inert_in_the_terminal(argmine, put):
    put("in/\x1b[2Jgood\n.txt")
    put("in/\x1b]0;bad.txt")
    put("in/\x1b]0;bad.ann", "T1\tClaim 0 5\t\x1b[31m\n")
    _, out, err = argmine("analyze", "in", "--to", "json")
    assert r"\x1b[2Jgood\n" in out and r"\x1b]0;bad" in err and "\x1b" not in out + err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("to", ["html", "json", "svg"])
def test_a_name_that_is_not_utf8(argmine, put, to):
    put(os.fsdecode(b"in/caf\xe9.txt"))
    assert argmine("analyze", "in", "--to", to).status == 0


@pytest.mark.parametrize(("how", "status"), [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)])
def test_a_stopped_batch_keeps_its_finished_work(put, tmp_path, how, status):
    for number in range(GROUP_DOCUMENTS):
        put(f"in/{number}.txt")
    put("in/zz-slow.txt")
    command = [*FAKE_ARGMINE, "analyze", "in", "--to", "json", "--out", "out"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        announced = [process.stdout.readline().split(":")[0] for _ in range(GROUP_DOCUMENTS)]
        process.send_signal(how)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == status
    assert all(json.loads((tmp_path / name).read_text())["units"] for name in announced)
    assert len(names(tmp_path / "out")) == GROUP_DOCUMENTS


def test_a_closed_pipe_does_not_stop_the_work(put, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*FAKE_ARGMINE, "analyze", put("a.txt"), "-", "--to", "json"]
    result = subprocess.run(command, cwd=tmp_path, input=b"Keep the park.", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")
    assert names(tmp_path / "argmine-out") == ["a.json", "stdin.json"]

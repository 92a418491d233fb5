import hashlib
import io
import zipfile

import pytest

from argmine_lib.core.corpora import CORPORA, corpus_status, remote_files
from argmine_lib.core.errors import InputError
from argmine_lib.formats import corpora as readers
from argmine_lib.formats.benchmarks.pages import qt30_page_names
from argmine_lib.formats.corpora import ESSAYS_VALIDATION, load_corpus, read_corpus
from argmine_lib.formats.datasets import from_dataset, to_dataset
from argmine_lib.formats.native import read_json, write_json
from argmine_lib.normalization.grounding import arcs_of
from argmine_lib.research.text.mixture import genre


def needs(name):
    [status] = [status for status in corpus_status() if status.corpus.name == name]
    if not status.present:
        pytest.skip(f"needs {name}: {status.advice}")


def names(documents):
    return {document.name for document in documents}


def test_qt30(corpora):
    needs("qt30")
    splits = read_corpus("qt30")
    with zipfile.ZipFile(corpora / "dialam" / "dataset.zip") as archive:
        maps = {name[len("dataset/") : -len(".json")] for name in archive.namelist() if name.startswith("dataset/node")}
    assert names(splits["validation"]) == readers.QT30_VALIDATION
    assert names(splits["train"]) == maps - readers.QT30_VALIDATION - readers.QT30_EXCLUDED_BY_ORGANISERS
    assert (len(splits["train"]), len(splits["test"])) == (1315, 11)
    assert from_dataset(to_dataset(splits["validation"])) == splits["validation"]
    assert [read_json(write_json(document), name="") for document in splits["validation"]] == splits["validation"]


def test_the_essays_are_split_like_those_of_eger_et_al(corpora):
    needs("essays")
    needs("essays-conll")
    splits = read_corpus("essays")
    assert [len(documents) for documents in splits.values()] == [286, 36, 80]
    for split, file in [("train", "train"), ("validation", "dev"), ("test", "test")]:
        blocks = (corpora / f"essays/conll/Essay_Level/{file}.dat").read_text(encoding="utf-8").strip().split("\n\n")
        theirs = ["".join(line.split("\t")[1] for line in block.splitlines()) for block in blocks]
        assert letters(document.text for document in splits[split]) == letters(theirs)


def letters(texts):
    return sorted("".join(filter(str.isalpha, text)) for text in texts)


@pytest.mark.parametrize("name", ["microtexts", "microtexts-de"])
def test_the_microtexts(corpora, name):
    needs(name)
    dataset = load_corpus(name)
    assert dataset.num_rows == {"train": 112}
    assert from_dataset(dataset["train"]) == read_corpus(name)["train"]


def contents(corpora, corpus, files):
    if not (corpus.packed and (corpora / corpus.packed).is_file()):
        return [(corpora / file.path).read_bytes() for file in files]
    with zipfile.ZipFile(corpora / corpus.packed) as archive:
        # Each zip has top folders of its own.
        endings = ["/" + file.path.partition("/")[2] for file in files]
        names = archive.namelist()
        return [archive.read(next(name for name in names if f"/{name}".endswith(ending))) for ending in endings]


@pytest.mark.parametrize("name", [name for name, corpus in CORPORA.items() if corpus.addresses])
def test_the_checksums_are_those_of_the_corpus(corpora, name):
    needs(name)
    files = [file for file in remote_files(CORPORA[name]) if file.path != "dialam/dataset.zip"]
    assert files
    found = [hashlib.sha256(content).hexdigest() for content in contents(corpora, CORPORA[name], files)]
    assert found == [file.checksum for file in files]


def zipped(entries):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
            archive.writestr(f"__MACOSX/{name.replace('/', '/._')}", b"\0\5\x16\7\xff")
    return buffer.getvalue()


@pytest.fixture
def download(tmp_path, monkeypatch):
    "Invented essays, packed like the real ones and put where the message says."
    essays = {}
    for name in ["essay001", "essay004", *ESSAYS_VALIDATION]:
        essays[f"brat-project-final/{name}.txt"] = "Zoë is right."
        essays[f"brat-project-final/{name}.ann"] = "T1\tMajorClaim 0 12\tZoë is right\n"
    entries = {
        "brat-project-final.zip": zipped(essays),
        "train-test-split.csv": '"ID";"SET"\r"essay001";"TRAIN"\r"essay004";"TEST"\r"essay012";"TRAIN"',
        "prompts.csv": "Zoë".encode("mac-roman"),
    }
    path = tmp_path / "essays" / "ArgumentAnnotatedEssays-2.0.zip"
    path.parent.mkdir()
    path.write_bytes(zipped({f"{path.stem}/{name}": content for name, content in entries.items()}))
    monkeypatch.setenv("ARGMINE_DATA", str(tmp_path))
    return path


@pytest.mark.parametrize("unpacked", [0, 1, 2])
def test_the_essays_are_read_as_they_come_or_unpacked(download, unpacked):
    for _ in range(unpacked):
        for path in list(download.parent.rglob("[!.]*.zip")):
            with zipfile.ZipFile(path) as archive:
                archive.extractall(path.parent)
            path.unlink()
    splits = read_corpus("essays")
    assert [names(documents) for documents in splits.values()] == [{"essay001"}, ESSAYS_VALIDATION, {"essay004"}]
    assert splits["test"][0].units[0].text == "Zoë is right"


def test_a_zip_that_is_cut_off(download):
    download.write_bytes(download.read_bytes()[:500])
    with pytest.raises(InputError, match="Essays-2.0.zip: this zip is damaged.*tudatalib"):
        read_corpus("essays")


def test_a_zip_that_unpacks_to_too_much(download, monkeypatch):
    monkeypatch.setattr("argmine_lib.formats.benchmarks.files.MAX_UNPACKED_BYTES", 10_000)
    download.write_bytes(zipped({"v2/inner.zip": zipped({"v2/zeros.txt": bytes(20_000)})}))
    with pytest.raises(InputError, match="inner.zip: it unpacks to over 10,000 bytes"):
        read_corpus("essays")


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("us2016-tv", {"train": 45, "validation": 8, "test": 13}),
        ("us2016-reddit", {"train": 183, "validation": 27, "test": 53}),
        ("qt30-pages", {"test": 49}),
        ("elecdeb", {"train": 34, "validation": 2, "test": 4}),
        ("elecdeb-iat", {"train": 157}),
        ("cmv-iat", {"train": 77}),
        ("cmv", {"train": 77, "validation": 16, "test": 20}),
        ("abstrct", {"train": 350, "validation": 50, "test": 100}),
        ("cdcp", {"train": 581, "test": 150}),
        ("gum", {"train": 119, "validation": 19}),
    ],
)
def test_a_corpus_of_raw_text_has_its_splits_and_its_links_have_places(name, sizes, corpora):
    splits = readers.read_corpus(name)
    assert {split: len(documents) for split, documents in splits.items()} == sizes
    documents = [document for own in splits.values() for document in own]
    links = sum(len(link.sources) for document in documents for link in document.links_of("relation"))
    assert sum(len(arcs_of(document)) for document in documents) > 0.9 * links


def test_the_text_parser_trains_on_no_map_or_debate_that_tests_it(corpora):
    assert not {it.name for it in genre("qt30", "train")} & set(qt30_page_names(corpora / "dialam"))
    held_out = [it.text for split in ("validation", "test") for it in genre("elecdeb", split)]
    for part in genre("elecdeb-iat", "train"):
        assert not any(max((unit.text for unit in part.units), key=len) in text for text in held_out)

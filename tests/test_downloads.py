"Downloads, from a server on this machine."

import hashlib
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from argmine_lib.core import corpora
from argmine_lib.core.errors import ArgmineError

FILES = {"dataset.zip": b"the maps", "test_gold/test_map1.json": b"{}"}


class Handler(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.asked.append(self.path)

    def send_header(self, keyword, value):
        super().send_header(keyword, "999" if self.server.cuts_off and keyword == "Content-Length" else value)


@pytest.fixture
def server(tmp_path, monkeypatch):
    "A server that stands in for QT30's. The catalogue holds no other address meanwhile."
    for name, content in FILES.items():
        (tmp_path / "served" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "served" / name).write_bytes(content)
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "served")) as server:
        server.asked, server.cuts_off = [], False
        corpus = replace(corpora.CORPORA["qt30"], addresses={"dialam/": f"http://127.0.0.1:{server.server_port}/"})
        checksums = {f"dialam/{name}": hashlib.sha256(content).hexdigest() for name, content in FILES.items()}
        monkeypatch.setattr(corpora, "CORPORA", {"qt30": corpus})
        monkeypatch.setattr(corpora, "_checksums", lambda: checksums)
        monkeypatch.setenv("ARGMINE_DATA", str(tmp_path / "data"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def stored(tmp_path):
    folder = tmp_path / "data" / "dialam"
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def fails(message):
    with pytest.raises(ArgmineError, match=message) as raised:
        corpora.download("qt30")
    assert "dialam.arg.tech" in str(raised.value)
    assert not corpora.corpus_status()[0].present


def test_a_corpus_is_downloaded_once(server, tmp_path):
    assert corpora.corpus_status()[0].missing == ("dialam/dataset.zip", "dialam/test_gold/test_map1.json")
    assert corpora.download("qt30") == corpora.download("qt30") == corpora.corpus_folder("qt30")
    assert stored(tmp_path) == FILES
    assert len(server.asked) == 2


def test_the_users_own_copy_counts_and_is_kept(server, tmp_path):
    (tmp_path / "data" / "dialam").mkdir(parents=True)
    (tmp_path / "data" / "dialam" / "dataset.zip").write_bytes(b"rebuilt")
    corpora.download("qt30")
    assert stored(tmp_path) == FILES | {"dataset.zip": b"rebuilt"}
    assert corpora.corpus_status()[0].present


def test_a_wrong_file_is_discarded_and_the_next_try_fetches_only_that(server, tmp_path):
    served = tmp_path / "served" / "test_gold" / "test_map1.json"
    served.write_bytes(b"<html>Sign in</html>")
    fails("does not match its checksum")
    assert list(stored(tmp_path)) == ["dataset.zip"]
    served.write_bytes(b"{}")
    corpora.download("qt30")
    assert server.asked.count("/dataset.zip") == 1
    assert stored(tmp_path) == FILES


def test_a_file_that_has_gone(server, tmp_path):
    (tmp_path / "served" / "dataset.zip").unlink()
    fails("404.*fetch it in a browser")


def test_a_connection_that_breaks_leaves_no_part(server, tmp_path):
    server.cuts_off = True
    fails("check the network")
    assert stored(tmp_path) == {}


def test_no_network(server):
    server.shutdown()
    server.server_close()
    fails("check the network")


def test_a_folder_that_cannot_be_made(server, tmp_path):
    (tmp_path / "data").write_text("a file is in the way")
    fails("set ARGMINE_DATA to a writable folder")


def test_a_read_only_folder(server, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("os.makedirs", refuse)  # Permission bits do not stop root, who runs the tests in containers.
    fails("set ARGMINE_DATA to a writable folder")

"`--scheduler`, on a real cluster of two worker processes."

import socket
from pathlib import Path

import dask
import pytest
from distributed import LocalCluster

from argmine_lib.app import cluster
from argmine_lib.app.analysis import GROUP_DOCUMENTS

pytestmark = pytest.mark.usefixtures("fake_models")


@pytest.fixture(scope="module")
def scheduler():
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        preload=[str(Path(__file__).with_name("fake_model.py"))],
    ) as workers:
        yield workers.scheduler_address


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("[!.]*")}


def test_more_items_than_the_queue_holds(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "_QUEUED", 3)
    assert sorted(cluster.imap_unordered(abs, range(0, -20, -1), scheduler=scheduler)) == list(range(20))


def test_errors_come_back_as_messages(argmine, put, scheduler):
    status, _, err = argmine("analyze", put("a.txt"), "--model", "x", "--scheduler", scheduler)
    assert status == 1 and "error: there is no model" in err


def test_results_equal_local_ones_although_a_worker_is_killed(argmine, put, scheduler, fake_models):
    for number in range(3 * GROUP_DOCUMENTS):
        put(f"in/{number:03}.txt", f"Essay{number} is about parks.")
    fuse = put("fuse")
    put("in/040-fatal.txt", f"The worker that reads this dies, once: {fuse}")
    put("in/zz-refused.txt")
    remote = argmine("analyze", "in", "--out", "remote", "--scheduler", scheduler)
    assert not fuse.exists() and not fake_models
    local = argmine("analyze", "in", "--out", "local")
    assert remote.status == local.status == 1
    assert "zz-refused.txt: the model refuses" in remote.err
    assert len(contents("remote")) == 3 * GROUP_DOCUMENTS + 2
    assert contents("remote") == contents("local")


def test_a_scheduler_that_does_not_answer(argmine, put):
    with socket.socket() as silent, dask.config.set({"distributed.comm.timeouts.connect": "300ms"}):
        silent.bind(("127.0.0.1", 0))
        status, _, err = argmine("analyze", put("a.txt"), "--scheduler", f"127.0.0.1:{silent.getsockname()[1]}")
    assert status == 1 and "no Dask scheduler answers" in err

"`argmine train` on a user's own files: with new labels, killed midway, and in two processes."

import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
import torch
from safetensors import safe_open

from argmine_lib.app.api import read
from argmine_lib.models.storage import RECORD, WEIGHTS, read_description, read_weights

pytestmark = pytest.mark.usefixtures("small_and_exact", "through_torch")
COMMANDS = Path(sys.executable).parent
TINY = ["--encoder", "tiny", "--set", "width=16", "--set", "rank=2", "--set", "head_rate=0.02"]
THINGS = ["park", "ferry", "library", "market", "bridge", "school"]


def sentences(thing):
    return f"Keep the {thing}", f"Many use the {thing}"


def brat(thing):
    claim, reason = sentences(thing)
    start = len(claim) + 2
    lines = [f"T1\tThèse 0 {len(claim)}\t{claim}", f"T2\tIndice {start} {start + len(reason)}\t{reason}"]
    return {".txt": f"{claim}. {reason}.", ".ann": "\n".join([*lines, "R1\tétaye Arg1:T2 Arg2:T1", "A1\tTon T1 ferme"])}


def conll(thing):
    lines = []
    for sentence, tag in zip(sentences(thing), ["Thèse", "Indice:-1:étaye"], strict=True):
        lines += [f"{word}\t_\t_\t{'I' if n else 'B'}-{tag}" for n, word in enumerate(sentence.split())]
        lines += [".\t_\t_\tO"]
    return {".conll": "".join(f"{n}\t{line}\n" for n, line in enumerate(lines, 1))}


def arggraph(thing):
    parts = [
        f'<edu id="e{n}">{words}.</edu><adu id="a{n}" type="{label}"/>'
        f'<edge id="s{n}" src="e{n}" trg="a{n}" type="seg"/>'
        for n, (words, label) in enumerate(zip(sentences(thing), ["Thèse", "Indice"], strict=True))
    ]
    return {".xml": f'<arggraph>{"".join(parts)}<edge id="c" src="a1" trg="a0" type="étaye"/></arggraph>'}


def aif(thing):
    claim, reason = sentences(thing)
    nodes = [("L", f"Ada : {claim}"), ("L", f"Ben : {reason}"), ("I", claim), ("I", reason), ("YA", "Urging")]
    nodes += [("YA", "Noting"), ("TA", "Default Transition"), ("RA", "Default Inference"), ("YA", "Backing")]
    edges = [(0, 4), (4, 2), (1, 5), (5, 3), (0, 6), (6, 1), (3, 7), (7, 2), (6, 8), (8, 7)]
    graph = {
        "nodes": [{"nodeID": f"n{n}", "type": kind, "text": text} for n, (kind, text) in enumerate(nodes)],
        "edges": [{"fromID": f"n{source}", "toID": f"n{target}"} for source, target in edges],
    }
    return {".json": json.dumps(graph)}


@pytest.fixture
def corpus(put):
    "Writes a folder of six small documents in one format."

    def write(files):
        paths = [put(f"corpus/{thing}{suffix}", text) for thing in THINGS for suffix, text in files(thing).items()]
        return paths[0].parent

    return write


@pytest.mark.parametrize("files", [brat, conll, arggraph, aif])
def test_new_labels_are_learnt_and_come_back(files, corpus, argmine, tmp_path):
    folder = corpus(files)
    assert argmine("train", folder, "--out", "model", "--epochs", 15, *TINY).status == 0
    assert argmine("analyze", folder, "--model", "model", "--to", "json").status == 0
    mapped = read(tmp_path / "argmine-out/park.json")
    labels = {item.label for item in mapped.units + mapped.links if item.confidence is not None}
    assert labels == ({"Urging", "Noting", "Backing", "inference"} if files is aif else {"Thèse", "Indice", "étaye"})
    if files is brat:
        assert mapped.units[0].attributes == {"Ton": "ferme"}


@pytest.mark.parametrize("files", [brat, aif])
def test_a_killed_run_ends_as_one_that_never_stopped(files, corpus, argmine, tmp_path):
    command = ["train", corpus(files), "--epochs", "25", "--set", "averaging=1", *TINY, "--out"]
    killed = tmp_path / "killed"
    with subprocess.Popen([COMMANDS / "argmine", *command, killed]) as process:
        while process.poll() is None and not (checkpoints := list(killed.glob("checkpoint-*"))):
            time.sleep(0.005)
        process.kill()
    assert process.returncode == -signal.SIGKILL and not (killed / WEIGHTS).exists()
    with safe_open(checkpoints[0], "pt") as file:
        finished = json.loads(file.metadata()["progress"])["history"]

    assert argmine(*command, killed).status == argmine(*command, "whole").status == 0
    assert finished and json.loads((killed / RECORD).read_bytes())["history"][: len(finished)] == finished
    assert (killed / WEIGHTS).read_bytes() == (tmp_path / "whole" / WEIGHTS).read_bytes()
    assert read_description(killed) == read_description(tmp_path / "whole")
    assert not checkpoints[0].exists()


def test_two_processes_train_the_model_that_one_does(corpus, argmine, tmp_path):
    steady = ["--set", "dropout=0", "--set", "transcript_share=0", "--set", "batch_size=3"]
    command = ["train", corpus(aif), "--epochs", "3", *TINY, *steady, "--out"]
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = ["--main_process_ip", "127.0.0.1", "--main_process_port", str(free.getsockname()[1])]
    launch = [COMMANDS / "accelerate", "launch", "--multi_gpu", "--num_processes", "2", *address, "--no_python"]
    local = {"ACCELERATE_USE_CPU": "true", "GLOO_SOCKET_IFNAME": socket.if_nameindex()[0][1]}
    subprocess.run([*launch, COMMANDS / "argmine", *command, "two"], env=os.environ | local, check=True, timeout=600)
    assert argmine(*command, "one").status == 0

    one, two = (json.loads((tmp_path / name / RECORD).read_bytes())["history"] for name in ("one", "two"))
    assert [epoch["loss"] for epoch in two] == pytest.approx([epoch["loss"] for epoch in one], rel=1e-3)
    assert two[-1]["tokens"] < one[-1]["tokens"], "the first process read every batch whole"
    torch.testing.assert_close(read_weights(tmp_path / "two"), read_weights(tmp_path / "one"), atol=5e-3, rtol=0)


def test_an_experiment_takes_a_folder_and_keeps_its_splits_apart(tmp_path):
    from argmine_lib.app.api import ArgumentMap
    from argmine_lib.formats.short_texts import short_arguments
    from argmine_lib.research.measuring import experiment_splits

    for text in short_arguments("train")[:10]:
        ArgumentMap.of(text).save(tmp_path / f"{text.name}.ann")
    names = {split: {text.name for text in texts} for split, texts in experiment_splits(str(tmp_path)).items()}
    assert {split: len(own) for split, own in names.items()} == {"train": 7, "validation": 1, "test": 2}
    assert len(set.union(*names.values())) == 10

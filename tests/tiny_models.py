"""Parsers with the `tiny` encoder that have learnt the bundled samples by heart.

`python tests/tiny_models.py` stores two under `tests/stored`, with their analyses, for the current format version.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from argmine_lib.app.api import read, sample
from argmine_lib.app.train import train
from argmine_lib.core.files import write_atomically
from argmine_lib.formats.native import write_json
from argmine_lib.models.storage import FORMAT_VERSION
from argmine_lib.normalization.text import tidy

STORED = Path(__file__).parent / "stored"
SAMPLES = {"dialogue": "debate_map", "prose": "essay"}
QUICK = {"encoder": "tiny", "width": 32, "rank": 4, "encoder_rate": 0.005, "head_rate": 0.01, "dropout": 0.0}


def gold(kind):
    return read(sample(SAMPLES[kind]))


def overfit(kind, folder, **settings):
    return train({"train": [gold(kind)], "validation": [gold(kind)]}, folder, **QUICK | {"epochs": 80} | settings)


def analysis(document):
    "What a map says, with no ids, offsets or order, and with each unit and link's confidence."
    items = document.by_id()

    def name(item):
        if hasattr(item, "text"):
            return item.kind, tidy(item.text), item.speaker or "", item.label or "", *sorted(item.attributes.items())
        ends = (tuple(sorted(name(items[end]) for end in ends)) for ends in (item.sources, item.targets))
        return item.kind, item.label, *ends

    return sorted((repr(name(item)), item.confidence or 0) for item in items.values())


def assert_same(first, second, *, within=1e-3):
    ours, theirs = analysis(first), analysis(second)
    assert [name for name, _ in ours] == [name for name, _ in theirs]
    assert [sure for _, sure in ours] == pytest.approx([sure for _, sure in theirs], abs=within)


if __name__ == "__main__":
    os.environ["ARGMINE_PRECISION"] = "fp32"
    for kind in SAMPLES:
        folder = STORED / f"{kind}-model-{FORMAT_VERSION}"
        with TemporaryDirectory() as scratch:
            model = overfit(kind, scratch, width=12, rank=1, epochs=150)
        model.save(folder)
        write_atomically(folder / "analysis.json", write_json(model.predict([gold(kind)])[0]))

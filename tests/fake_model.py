"""A model that needs no torch, for tests of everything around models.

Run as a script, this is `argmine` with the fake in place of the real models. Dask workers preload it.
"""

import os
import signal
import sys
import time
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from argmine_lib.core.document import Unit
from argmine_lib.core.errors import ArgmineError, InputError
from argmine_lib.models import loading


class FakeModel:
    "Takes the first word of prose for a claim. Documents with certain names make it misbehave."

    def __init__(self, name):
        self.kind, self.calls = "prose" if name == "multilingual" else name, []
        self.languages = ("de", "en", "no") if name == "multilingual" else ("en",)

    def predict(self, documents):
        self.calls.append([document.name for document in documents])
        return [self._annotate(document) for document in documents]

    def _annotate(self, document):
        if document.name == "zz-refused":
            raise InputError("the model refuses this one")
        if document.name == "zz-huge":
            raise RuntimeError("DefaultCPUAllocator: can't allocate memory: you tried to allocate 9999999999 bytes.")
        if document.name == "zz-slow":
            time.sleep(60)
        if document.name.endswith("-fatal") and (fuse := Path(document.text.split()[-1])).exists():
            fuse.unlink()
            os.kill(os.getpid(), signal.SIGKILL)
        if document.kind == "dialogue":
            return document
        word = document.text.split()[0]
        return replace(document, units=[Unit("T1", "component", word, ((0, len(word)),), "Claim")], links=[])


def fake_loading():
    "A stand-in for `argmine_lib.models.loading`, which lists what it has `loaded`."
    loaded = []

    def load_model(name):
        name = name.removeprefix("builtin:")
        if name not in loading.BUNDLED:
            raise ArgmineError(f"there is no model {name}")
        loaded.append(FakeModel(name))
        return loaded[-1]

    return SimpleNamespace(**vars(loading) | {"load_model": load_model, "loaded": loaded})


def dask_setup(worker):
    sys.modules["argmine_lib.models.loading"] = fake_loading()


if __name__ == "__main__":
    from argmine_lib.app.cli import main

    signal.signal(signal.SIGINT, signal.default_int_handler)
    dask_setup(None)
    main()

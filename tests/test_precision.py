"Prediction in bf16 and int8: close to fp32, the same in any batch, and no harm to the stored weights."

import pytest
import torch
from tiny_models import STORED, gold

from argmine_lib.models.loading import load_model
from argmine_lib.models.published.markers import MarkerClassifier
from argmine_lib.models.runtime.hardware import device, has_int8
from argmine_lib.models.storage import FORMAT_VERSION, WEIGHTS
from argmine_lib.research.bench.models import computing_in

INT8 = pytest.param("int8", marks=pytest.mark.skipif(not has_int8(device()), reason="needs an x86 processor"))
pytestmark = [pytest.mark.usefixtures("small_and_exact"), pytest.mark.parametrize("name", ["bf16", INT8])]
FOLDER = STORED / f"prose-model-{FORMAT_VERSION}"


@torch.no_grad()
def vectors(name, *texts):
    with computing_in(name):
        encoder = load_model(FOLDER).encoder
        return encoder([encoder.tokenize(text, [])[0] for text in texts])


def test_vectors_are_close_to_those_of_fp32(name):
    exact, tuned = (vectors(each, gold("dialogue").text) for each in ("fp32", name))
    assert 0 < (tuned - exact).norm() / exact.norm() < 0.02


def test_a_text_is_read_the_same_beside_another(name):
    alone, together = vectors(name, "Keep the park."), vectors(name, "Keep the park.", "!?" * 100)
    assert (together[: len(alone)] - alone).norm() / alone.norm() < 0.005


def test_a_frozen_model_is_stored_whole(name, tmp_path):
    maps = [gold("dialogue")]
    with computing_in(name):
        load_model(FOLDER).save(tmp_path / "adapters")
        model = MarkerClassifier(encoder="tiny", window=64, epochs=1, encoder_rate=0.01).fit(maps, maps)
        model.save(tmp_path / "full")
        assert load_model(tmp_path / "full").predict(maps) == model.predict(maps)
    assert (tmp_path / "adapters" / WEIGHTS).read_bytes() == (FOLDER / WEIGHTS).read_bytes()

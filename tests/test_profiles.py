"The values that the profiles of the two published works train with."

from pathlib import Path

import pytest

from argmine_lib.app.reproduce import list_runs
from argmine_lib.models.loading import model_class
from argmine_lib.research.dialam.plan import systems
from argmine_lib.research.transfer.plan import transfer_fits

V1, V3 = "microsoft/deberta-large", "microsoft/deberta-v3-large"
MISTRAL, LLAMA = "mistralai/Mistral-7B-v0.1", "meta-llama/Llama-2-7b-hf"
SUBMITTED = {"encoder": V3, "tuning": "full", "window": 512, "epochs": 20, "batch_size": 8}
SUBMITTED |= {"encoder_rate": 1e-5, "head_rate": 1e-4, "dropout": 0.1, "augmentation": "none"}
EDA = {"augmentation": "eda", "batch_size": 16}
LOGGED = {
    "DeBERTa-v3": {},
    "DeBERTa-v1": {"encoder": V1},
    "RoBERTa": {"encoder": "FacebookAI/roberta-large", "batch_size": 32},
    "RemBERT": {"encoder": "google/rembert", "batch_size": 32},
    "ELECTRA": {"encoder": "google/electra-large-generator", "batch_size": 32},
    "BART": {"encoder": "facebook/bart-large", "batch_size": 32},
    "XLNet": {"encoder": "xlnet/xlnet-large-cased", "batch_size": 32},
    "Mistral-30": {"encoder": MISTRAL, "tuning": "top", "head_rate": 2e-4, "dropout": 0},
    "Llama-30": {"encoder": LLAMA, "tuning": "top", "head_rate": 2e-4, "dropout": 0},
    "Mistral-LoRA": {"encoder": MISTRAL, "tuning": "lora", "rank": 2, "window": 128, "dropout": 0},
    "Llama-LoRA": {"encoder": LLAMA, "tuning": "lora", "rank": 16, "window": 128, "dropout": 0},
    "DeBERTa-v1 + L and I text": {"encoder": V1, "propositions": True},
    "DeBERTa-v1 + frequent classes": {"encoder": V1, "min_label_count": 10},
    "DeBERTa-v1 + weighted loss": {"encoder": V1, "class_weights": True},
    "DeBERTa-v1 + paraphrases": {"encoder": V1, "augmentation": "paraphrase", "augmentation_schedule": "sequential"},
    "DeBERTa-v3 + EDA sequential": EDA | {"augmentation_schedule": "sequential"},
    "DeBERTa-v3 + EDA combined": EDA | {"augmentation_schedule": "combined"},
}


def used(method, kind, settings, names):
    "The values that training would use, defaults included."
    return model_class(method, kind).settings_type.of(**settings).model_dump(include=set(names))


@pytest.mark.parametrize("title", LOGGED)
def test_a_published_system_trains_as_its_authors_did(title):
    (system,) = [system for system in systems("paper") if system.title == title]
    expected, settings = SUBMITTED | LOGGED[title], system.settings | {"encoder": system.parameters["encoder"]}
    assert used("markers", "dialogue", settings, expected) == expected


def test_the_transfer_paper_profile_has_no_cuts():
    whole = {"frozen_layers": 0, "epochs": 35}
    expected = {"tagger": whole | {"tuning": "full", "batch_size": 32, "encoder_rate": 3e-5}, "parser": whole}
    for fit in (fit for fits in transfer_fits("paper").values() for fit in fits):
        assert used(fit.method, "prose", fit.settings, expected[fit.method]) == expected[fit.method], fit.name


@pytest.mark.parametrize("work", ["dialam", "transfer"])
def test_the_committed_records_are_those_of_the_cpu_profile(work):
    listing = list_runs(work, profile="cpu", outputs=Path(__file__).parents[1] / "outputs")
    assert listing.endswith(" 0 to go.") and "to do" not in listing

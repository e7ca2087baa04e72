"""The weights that ship, against their recipes and on the patients that those recipes hold out."""

import pytest

from benchside.bundle.bundle import open_bundle
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from benchside.imaging.preprocessing import preprocess_image
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside_training.classifier.recipe import Recipe
from benchside_training.classifier.selection import select_data
from benchside_training.datasets.reading import read_dataset
from benchside_training.recipes.reading import find_recipe, read_recipe
from benchside_training.scoring.metrics import compute_auroc


@pytest.mark.parametrize(
    ("name", "critical", "max_bytes"), [("leukemia", "blast", 15e6), ("all", "all", 12e6)]
)
def test_a_bundle_is_small_guarded_and_prepared_as_its_recipe_says(name, critical, max_bytes):
    manifest = open_bundle(BUNDLED_MODELS_DIRECTORY / name).manifest
    assert sum(file.stat().st_size for file in (BUNDLED_MODELS_DIRECTORY / name).iterdir()) <= max_bytes
    assert manifest.preparation == read_recipe(find_recipe(name), Recipe).preparation
    assert manifest.guard.critical.label == critical


def score_samples(name, samples):
    model = load_model(open_bundle(BUNDLED_MODELS_DIRECTORY / name), LocalBackend(thread_count=1))
    return model.predict_batch(
        [preprocess_image(sample.load_image(), model.manifest.preparation) for sample in samples]
    )


def build_selection(name, dataset_directory):
    return select_data(read_dataset(dataset_directory), read_recipe(find_recipe(name), Recipe))


def test_leukemia_ranks_the_blasts_of_held_out_patients(shared_data):
    samples = build_selection("leukemia", shared_data / "deepapl-jhu").split.test
    scores = [answer.probabilities["blast"] for answer in score_samples("leukemia", samples)]
    assert compute_auroc([sample.label == "blast" for sample in samples], scores) >= 0.97


def test_all_is_seldom_ok_and_wrong_on_held_out_patients(shared_data):
    samples = build_selection("all", shared_data / "cnmc-2019").split.validation
    ok_pairs = [
        (sample.label, answer.label)
        for sample, answer in zip(samples, score_samples("all", samples), strict=True)
        if answer.status == "ok"
    ]
    assert ok_pairs and sum(truth != label for truth, label in ok_pairs) <= 0.02 * len(samples)

from pathlib import Path

import cv2
import numpy as np
import pytest

from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside_training.augmentation.transforms import Augmentation
from benchside_training.classifier.batches import BatchSampler, Teacher, compute_sampling_probabilities
from benchside_training.classifier.recipe import Recipe
from benchside_training.datasets.reading import read_dataset
from benchside_training.datasets.samples import Sample
from benchside_training.engine.plan import Stage
from tests.training.synthetic_images import COLOURS, save_image, write_discs

PREPARATION = PreprocessingConfig(width=16, height=16)


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    return read_dataset(write_discs(tmp_path_factory.mktemp("discs"), patients=4)).samples


def make_first_batch(samples, teacher=None, **changes):
    recipe = Recipe(
        backbone="allcnn", preparation=PREPARATION, stages=(Stage(epochs=1, rate=1),), batch=16, **changes
    )
    return BatchSampler(samples, ("blue", "red"), recipe, teacher)(0, np.random.default_rng(0))


def compute_redness(batch):
    return batch["data"][:, 2, 8, 8] - batch["data"][:, 0, 8, 8]


def test_balance_equalises_labels_and_patients():
    people = [("ill", "a")] * 6 + [("ill", "b")] * 2 + [("well", "c")] * 2
    samples = [Sample(Path(str(index)), *label_and_patient) for index, label_and_patient in enumerate(people)]
    for balances, expected in {
        (0, 0): [0.6, 0.2, 0.2],
        (1, 0): [0.375, 0.125, 0.5],
        (1, 1): [0.25, 0.25, 0.5],
    }.items():
        assert np.add.reduceat(
            compute_sampling_probabilities(samples, *balances), [0, 6, 8]
        ) == pytest.approx(expected)


def test_an_epoch_contains_each_image_once_with_its_own_label(samples):
    batch = make_first_batch(samples)
    assert len(np.unique(batch["data"], axis=0)) == len(samples) == 16
    np.testing.assert_array_equal(batch["target"][:, 1], compute_redness(batch) > 0)


def test_an_empty_image_has_no_subject_and_no_label(samples):
    batch = make_first_batch(samples, empty=0.5)
    empty = batch["target"][:, 0] == 0.5
    assert 0 < empty.sum() < 16
    np.testing.assert_array_equal(np.abs(compute_redness(batch)) < 100, empty)


def test_the_teacher_gets_the_same_image_as_the_student(samples):
    teacher_inputs = []
    teacher = Teacher(
        PREPARATION, lambda blob: teacher_inputs.append(blob) or np.full((len(blob), 2), 0.5, np.float32)
    )
    batch = make_first_batch(
        samples, teacher, teacher_share=0.4, augmentation=Augmentation(rotation=180, stain=1)
    )
    np.testing.assert_array_equal(teacher_inputs[0], batch["data"])
    np.testing.assert_allclose(np.sort(batch["target"]), [[0.2, 0.8]] * 16, rtol=1e-6)


def test_an_ood_sample_has_no_label_and_is_marked_for_its_own_head(samples):
    batch = make_first_batch(samples, strangers=0.5, smoothing=0.1)
    is_ood = batch["is_stranger"][:, 0] == 1
    assert 0 < is_ood.sum() < 16
    np.testing.assert_allclose(batch["target"].max(axis=1), np.where(is_ood, 0.5, 0.95), rtol=1e-6)


def test_a_graft_keeps_a_cells_outline_and_label_but_not_its_colour(tmp_path):
    def draw_cut_out(label, radius):
        return cv2.circle(np.zeros((16, 16, 3), np.uint8), (8, 8), radius, COLOURS[label], -1)

    cells = [
        Sample(save_image(tmp_path / f"{label}.png", draw_cut_out(label, r)), label)
        for label, r in (("blue", 3), ("red", 6))
    ]
    batch = make_first_batch(cells * 8, grafts=1)
    is_red = batch["target"][:, 1] == 1
    np.testing.assert_array_equal((batch["data"].max(axis=1) > 0).sum(axis=(1, 2)) > 60, is_red)
    assert 2 < np.sum((compute_redness(batch) > 0) != is_red) < 14

import cv2
import numpy as np
import pytest

from benchside.imaging.preprocessing import preprocess_image
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.kinds.smear.synthetic import draw_cell
from benchside_training.augmentation.transforms import Augmentation, augment_image, build_augmented_input

CELL = draw_cell("blast", side=121)[:, :120]
UNCROPPED_PREPARATION = PreprocessingConfig(width=60, height=60)


def augment_with_seed(image, seed, **changes):
    return augment_image(image, Augmentation(**changes), UNCROPPED_PREPARATION, np.random.default_rng(seed))


@pytest.mark.parametrize(
    "preparation",
    [UNCROPPED_PREPARATION, PreprocessingConfig(width=31, height=31, crop=0.52, channels="grey")],
)
def test_without_augmentation_training_gets_the_same_pixels_as_serving(preparation):
    training_input = build_augmented_input(CELL, Augmentation(), preparation, np.random.default_rng(0))
    np.testing.assert_array_equal(training_input, preprocess_image(CELL, preparation))


@pytest.mark.parametrize(
    "change",
    [
        {"reflection": True},
        {"rotation": 90},
        {"translation": 0.1},
        {"shear": 20},
        {"scale": (0.5, 2)},
        {"centre_scale": (0.5, 2)},
        *({name: 1} for name in ("stain", "blur", "sharpen", "jpeg", "grey", "equalisation")),
    ],
    ids=lambda change: next(iter(change)),
)
def test_each_augmentation_has_an_effect_and_is_reproducible_from_its_seed(change):
    copies = [augment_with_seed(CELL, seed, **change) for seed in range(12)]
    assert any(not np.array_equal(copy, CELL) for copy in copies)
    assert all(copy.shape == CELL.shape and copy.dtype == np.uint8 for copy in copies)
    np.testing.assert_array_equal(copies[3], augment_with_seed(CELL, 3, **change))


def test_sizes_span_the_stated_range_and_no_more():
    disc = cv2.circle(np.zeros((121, 121, 3), np.uint8), (60, 60), 25, (255, 255, 255), -1)
    sizes = [
        np.sqrt(augment_with_seed(disc, seed, scale=(0.6, 1.4), rotation=180).sum() / disc.sum())
        for seed in range(200)
    ]
    assert 0.59 < min(sizes) < 0.7
    assert 1.25 < max(sizes) < 1.41


def test_another_stain_leaves_a_black_background_black():
    assert (
        max(augment_with_seed(np.zeros((8, 8, 3), np.uint8), seed, stain=0.25).max() for seed in range(50))
        <= 3
    )

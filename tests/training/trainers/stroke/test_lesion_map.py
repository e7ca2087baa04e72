"""The lesion map's training targets, and the augmentation of slices."""

import numpy as np
import pytest

from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.scan.volumes.channels import to_channels
from benchside_training.trainers.stroke.lesion_map import build_targets
from benchside_training.trainers.stroke.slice_augmentation import augment_slice
from tests.phantoms import make_axial_slice


def make_slice_and_mask(lesion, rules):
    image, mask = make_axial_slice(lesion=lesion)
    return to_channels([image * np.float32(1.3)], rules), mask.astype(np.float32)


def test_a_lesion_of_a_few_pixels_still_has_a_cell():
    mask = np.zeros((62, 46), np.float32)
    assert not build_targets(mask)["inside_truth"].any()
    mask[23:26, 15:17] = 1
    training_targets = build_targets(mask)
    assert np.argwhere(training_targets["inside"][0] == 0).tolist() == [[3, 2]]
    assert (
        training_targets["cover"].max(),
        training_targets["inside_truth"].item(),
        (training_targets["outside"] < 0).sum(),
    ) == (1, 1, 9)


@pytest.mark.parametrize("transplanted", [False, True])
def test_the_mask_follows_the_lesion(transplanted):
    rules = MriConfig()
    lesion_slice, healthy_slice = make_slice_and_mask((-36, 10, 18), rules), make_slice_and_mask(None, rules)
    for seed in range(10):
        rng = np.random.default_rng(seed)
        image, mask = (
            augment_slice(healthy_slice, rules, rng, donor=lesion_slice)
            if transplanted
            else augment_slice(lesion_slice, rules, rng)
        )
        assert set(np.unique(mask)) == {0, 1}
        assert np.median(image[mask > 0, 0]) > 170
        assert np.median(image[mask > 0, 2]) > 200


@pytest.mark.parametrize(("either_side", "sides"), [(True, 2), (False, 1)])
def test_sides_are_swapped_only_where_they_do_not_matter(either_side, sides):
    rules = MriConfig(either_side=either_side)
    masks = [
        augment_slice(make_slice_and_mask((-36, 10, 18), rules), rules, np.random.default_rng(seed))[1]
        for seed in range(10)
    ]
    assert len({np.nonzero(mask)[1].mean() < 39 for mask in masks}) == sides


def test_a_painted_lesion_is_faint_and_lies_under_its_mask():
    rules = MriConfig(either_side=False)
    lesion_slice, healthy_slice = make_slice_and_mask((-36, 10, 18), rules), make_slice_and_mask(None, rules)
    for seed in range(10):
        image, mask = augment_slice(
            healthy_slice, rules, np.random.default_rng(seed), donor=lesion_slice, faint=True
        )
        lesion_intensity, mirrored_intensity = (np.median(image[mask > 0, channel]) for channel in (0, 1))
        assert 1.02 < lesion_intensity / mirrored_intensity < 1.7

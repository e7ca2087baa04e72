"""The lesion model's training batches: the mask covers the painted lesion, and nothing else is marked."""

import io

import numpy as np
import pytest
from msgspec.structs import replace

from benchside.imaging.limits import DEFAULT_LIMITS
from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS
from benchside.kinds.scan.volumes.nifti import read_scan
from benchside.kinds.scan.volumes.stack import INPUT_PLANES, STACK_TISSUE_GREY
from benchside_training.recipes.reading import find_recipe, read_recipe
from benchside_training.trainers.diffusion import lesion_synthesis, pipelines, scanner
from benchside_training.trainers.diffusion.batches import SyntheticBatchSampler
from benchside_training.trainers.diffusion.heads import build_shape_from_mask, build_simulated_head
from benchside_training.trainers.diffusion.recipe import DiffusionRecipe
from benchside_training.trainers.diffusion.scoring import (
    SegmentationOutcome,
    StudyScore,
    can_rule_out,
    choose_clear_ml,
)
from benchside_training.trainers.diffusion.simulation import simulate_contrast
from benchside_training.trainers.diffusion.slab import Slab
from tests.phantoms import make_grid, make_head

RECIPE = read_recipe(find_recipe("stroke-dwi"), DiffusionRecipe)
T1, MASK = (
    read_scan(io.BytesIO(image.to_bytes()), DEFAULT_VOLUME_OPTIONS, DEFAULT_LIMITS)
    for image in (
        make_head("t1", voxel_grid=make_grid((80, 96, 60), (2, 2, 2)))[0],
        make_head(lesion=(-36, -10, 30))[1],
    )
)
HEAD = build_simulated_head("one", T1, RECIPE.mri, np.random.default_rng(0))
SHAPE = build_shape_from_mask(MASK, RECIPE.pixel_mm)


def simulate_slab(index, rng):
    slab = Slab.create_empty(HEAD, index, rng)
    simulate_contrast(slab, "dwi")
    return slab


def test_an_infarct_is_bright_on_the_trace_and_dark_on_the_adc_where_it_is_marked():
    sides, ratios = set(), []
    for seed in range(12):
        rng = np.random.default_rng(seed)
        height, index = lesion_synthesis.sample_lesion_level(SHAPE, HEAD, rng)
        slab = simulate_slab(index, rng)
        trace, adc = slab.signal[0].copy(), slab.adc.copy()
        lesion_synthesis.insert_acute_infarct(slab, lesion_synthesis.project_shape(slab, SHAPE, height))
        if (lesion_mask := slab.lesion > 0.5).any():
            assert np.median(slab.signal[0][lesion_mask] / trace[lesion_mask]) > 1.2
            assert np.abs(slab.signal[0] - trace)[slab.lesion == 0].max() < 0.01
            ratios.append(np.median(slab.adc[lesion_mask] / adc[lesion_mask]))
            sides.add(np.nonzero(lesion_mask)[1].mean() < RECIPE.field[0] / 2)
    assert (len(ratios) > 8, np.median(ratios) < 0.85, sides) == (True, True, {True, False})


def test_distortion_brightens_the_skull_base_and_is_not_marked():
    peaks = []
    for index in (len(HEAD.stack.trace) // 8, 4 * len(HEAD.stack.trace) // 5):
        gains = []
        for seed in range(10):
            slab = simulate_slab(index, np.random.default_rng(seed))
            before = slab.signal[0].copy()
            scanner.add_susceptibility_artefacts(slab)
            assert not slab.lesion.any()
            gains.append((slab.signal[0] - before).max())
        peaks.append(np.median(gains))
    assert peaks[0] > 0.4 > peaks[1]


def test_a_batch_depends_on_its_seed_alone_and_has_slices_with_and_without_an_adc():
    batches = SyntheticBatchSampler(
        recipe=RECIPE, simulated_heads=[HEAD], real_heads=[], lesion_shapes=[SHAPE], flair_slices=[]
    )
    first_batch, second_batch = (batches(0, np.random.default_rng(3)) for _ in range(2))
    for name, blob in first_batch.items():
        assert np.isfinite(blob).all()
        np.testing.assert_array_equal(blob, second_batch[name])
    known = (
        first_batch["data"].reshape(RECIPE.batch, len(INPUT_PLANES), -1)[:, -1] / RECIPE.preparation.scale[0]
        + STACK_TISSUE_GREY / 2
    )
    assert set(known.max(axis=1).round()) == {0, STACK_TISSUE_GREY}


@pytest.mark.parametrize(
    ("detected", "missed", "expected"),
    [(3, 0, False), (58, 0, False), (59, 0, True), (59, 1, False), (200, 3, True)],
)
def test_ruling_a_stroke_out_needs_a_large_enough_cohort(detected, missed, expected):
    detection = SegmentationOutcome(status="ok", label="lesion_visible", reason=None, ml=2, dice=0.5)
    outcomes = [detection] * detected + [replace(detection, ml=0)] * missed
    scores = [
        StudyScore(person=str(index), true_ml=2, whole=detection, trace_alone=marking)
        for index, marking in enumerate(outcomes)
    ]
    assert can_rule_out(scores) is expected


@pytest.mark.parametrize(("false_ml", "expected"), [([0, 0.4], 1), ([0, 0, 0], 0.5), ([0, 0.4, 0.1], 0.8)])
def test_the_limit_for_ok_is_above_the_evidence_of_every_control(false_ml, expected):
    unmarked = SegmentationOutcome(status="uncertain", label=None, reason=None, ml=0, dice=None)
    scores = [
        StudyScore(person=str(index), true_ml=0, whole=unmarked, trace_alone=replace(unmarked, clear_ml=ml))
        for index, ml in enumerate(false_ml)
    ]
    assert choose_clear_ml(scores, 1) == expected


def test_no_pipeline_leaves_a_lesion_marked_where_it_removed_the_signal():
    removed_count = 0
    for seed in range(40):
        slab = simulate_slab(len(HEAD.stack.trace) // 2, np.random.default_rng(seed))
        slab.signal += 0.05
        slab.lesion[:] = 1
        pipelines.simulate_pipeline(slab)
        assert not slab.lesion[slab.signal[0] == 0].any()
        removed_count += (slab.signal[0] == 0).any()
    assert 5 < removed_count < 35

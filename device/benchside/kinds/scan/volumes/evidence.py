"""Add up the evidence for an acute infarct over all foci, and name the check that it fails."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.kinds.scan.spec import LesionConfig
from benchside.kinds.scan.volumes.stack import STACK_TISSUE_GREY, SliceStack
from benchside.kinds.scan.volumes.volume import Floats, Scan

# The probability that a voxel needs if there is no ADC map to confirm it.
_MIN_PROBABILITY_WITHOUT_ADC = 0.99
# No bright artefact is this large, so such a focus needs no further check.
_LARGE_ML = 10
# Facial glands are bright too, but less than this fraction of their surroundings is as bright as brain.
_MIN_SURROUNDING_BRAIN_FRACTION = 0.35
# Relative to the head's median ADC. An acute infarct is well below this, and a bright artefact is not.
_LOW_ADC_RATIO = 0.85
# What all of a small focus's checks leave, in their order.
_CHECK_DESCRIPTIONS = (
    "is marked with high confidence",
    "is marked with high confidence within the brain",
    "is marked with high confidence and dark on the ADC map",
    "is in foci too large to be the distortion of a scan that is not axial",
)


class Evidence(NamedTuple):
    clear_ml: float
    """The confidently marked volume of the foci that pass every check."""
    failed_check: str | None
    """Describes the first check after which too little is left, if there is one."""


def measure_evidence(
    foci: Sequence[NDArray[np.intp]],
    probabilities: Floats,
    stack: SliceStack,
    scan: Scan,
    config: LesionConfig,
) -> Evidence:
    """Return the evidence of `foci`, each of which has a row of slice, row and column for each voxel."""
    min_probability = max(config.clear_score, _MIN_PROBABILITY_WITHOUT_ADC if stack.adc is None else 0)
    remaining_ml, is_axial = np.zeros(len(_CHECK_DESCRIPTIONS)), _is_axial(scan)
    for voxels in foci:
        confident_voxels = voxels[probabilities[tuple(voxels.T)] >= min_probability]
        if ml := len(confident_voxels) * stack.voxel_ml:
            checks = [True, _is_within_brain(voxels, stack), _has_low_adc(confident_voxels, stack), is_axial]
            remaining_ml += ml * (np.logical_and.accumulate(checks) | (ml >= _LARGE_ML))
    failures = (
        f"only {ml:.2f} ml {description}, and {config.clear_ml:g} ml is needed"
        for ml, description in zip(remaining_ml.round(2), _CHECK_DESCRIPTIONS, strict=True)
        if ml < config.clear_ml
    )
    return Evidence(round(float(remaining_ml[-1]), 2), next(failures, None))


def _is_axial(scan: Scan) -> bool:
    """Return whether the slices of `scan` are stored axially. Other planes are distorted in other regions."""
    return bool(np.abs(scan.stored_affine[:3, 2]).argmax() == 2)


def is_in_face(voxels: NDArray[np.intp], stack: SliceStack) -> bool:
    """Return whether the focus `voxels` is a small one outside the brain, in the lower half of `stack`."""
    is_small, is_low = len(voxels) * stack.voxel_ml < _LARGE_ML, voxels[:, 0].mean() < len(stack.trace) / 2
    return bool(is_small and is_low and not _is_within_brain(voxels, stack))


def _is_within_brain(voxels: NDArray[np.intp], stack: SliceStack) -> bool:
    widest_slice = np.bincount(voxels[:, 0]).argmax()
    _, rows, columns = voxels[voxels[:, 0] == widest_slice].T
    mask = np.zeros(stack.trace.shape[1:], np.uint8)
    mask[rows, columns] = 1
    inner_dilation, outer_dilation = (cv2.dilate(mask, np.ones((side, side), np.uint8)) for side in (3, 7))
    surroundings = stack.trace[widest_slice][np.asarray(outer_dilation) > inner_dilation]
    brain_count = np.count_nonzero(surroundings > STACK_TISSUE_GREY // 2)
    return bool(brain_count > _MIN_SURROUNDING_BRAIN_FRACTION * len(surroundings))


def _has_low_adc(voxels: NDArray[np.intp], stack: SliceStack) -> bool:
    """Return whether `voxels` are dark on the ADC map, or there is no map."""
    return stack.adc is None or bool(
        np.median(stack.adc[tuple(voxels.T)]) < _LOW_ADC_RATIO * STACK_TISSUE_GREY
    )

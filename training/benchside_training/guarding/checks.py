"""Fits the label-independent image checks: in distribution, well exposed, and free of faults."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from benchside.bundle.guard import GuardConfig
from benchside.guard.fault_classifier import FaultClassifier
from benchside.guard.feature_spaces import FeatureSpace
from benchside.guard.image_checks import OOD_FAULT
from benchside.imaging.decode import ImageArray
from benchside_training.guarding.bounds import find_out_of_bounds, fit_quality_bounds
from benchside_training.guarding.fault_classifier import (
    FAULT_LIMIT,
    FAULTS,
    compute_fault_log_odds,
    fit_fault_classifier,
    fit_fault_limits,
    generate_fault_examples,
)
from benchside_training.guarding.guard_data import GuardData
from benchside_training.guarding.left_out_labs import loosen_for_new_labs
from benchside_training.guarding.spaces import fit_overall_limit, fit_space_with_limit

# In log odds. A multi-lab model receives more unusual in-domain images, and needs this margin.
_MULTI_LAB_WRONG_KIND_LIMIT = 1.0


@dataclass(frozen=True)
class ImageChecks:
    limits: GuardConfig
    """A guard that has no label thresholds yet."""
    new_lab_limits: GuardConfig
    """The same for a lab that the model has not seen."""
    spaces: dict[str, FeatureSpace]
    fault_classifier: FaultClassifier
    faults_by_lab: dict[str, dict[str, float]]
    fails_checks: NDArray[np.bool_]
    """Marks the held-out images that fail a check."""


def fit_image_checks(guard_data: GuardData, backgrounds: Sequence[ImageArray]) -> ImageChecks:
    distance_limits, spaces, fails_checks = _fit_spaces(guard_data)
    quality = fit_quality_bounds(
        [measurement.statistics.quality for measurement in guard_data.measurements], guard_data.is_multi_lab
    )
    examples = generate_fault_examples(guard_data, backgrounds)
    fault_classifier = fit_fault_classifier(
        examples, spaces, FAULTS if guard_data.is_multi_lab else (OOD_FAULT,)
    )
    faults, limits_by_lab = (
        fit_fault_limits(fault_classifier, spaces, guard_data)
        if guard_data.is_multi_lab
        else ({OOD_FAULT: FAULT_LIMIT}, {})
    )
    applicable_limits = [
        list(limits_by_lab.get(measurement.metadata.lab, faults).values())
        for measurement in guard_data.held_out
    ]
    fails_checks |= find_out_of_bounds(
        [measurement.statistics.quality for measurement in guard_data.held_out], quality
    )
    fails_checks |= (
        compute_fault_log_odds(fault_classifier, spaces, guard_data.held_out) > applicable_limits
    ).any(axis=1)
    wrong_kind = _MULTI_LAB_WRONG_KIND_LIMIT if guard_data.is_multi_lab else FAULT_LIMIT
    limits = replace(distance_limits, quality=quality, faults=faults, wrong_kind=wrong_kind)
    new_lab_limits = (
        loosen_for_new_labs(limits, guard_data, examples, fault_classifier, spaces)
        if guard_data.is_multi_lab
        else limits
    )
    return ImageChecks(limits, new_lab_limits, spaces, fault_classifier, limits_by_lab, fails_checks)


def _fit_spaces(guard_data: GuardData) -> tuple[GuardConfig, dict[str, FeatureSpace], NDArray[np.bool_]]:
    """Return the distance limits, their spaces, and a mask of the held-out images that exceed them."""
    measurements, held_out_count = (
        guard_data.simulated_labs + guard_data.measurements,
        len(guard_data.held_out),
    )
    groups = [measurement.metadata.group for measurement in measurements]
    spaces, limits, relative_distances = {}, {}, []
    # Only an image's network features are comparable between labs; its colours are not.
    for name in ["features"] if guard_data.is_multi_lab else measurements[0].points:
        points = np.array([measurement.points[name] for measurement in measurements], np.float32)
        spaces[name], limits[name], distances = fit_space_with_limit(
            name, points, groups, validation_count=held_out_count
        )
        relative_distances.append(distances / limits[name])
    overall, is_outlier = fit_overall_limit(np.array(relative_distances))
    return GuardConfig(distances=limits, overall_distance=overall), spaces, is_outlier[-held_out_count:]

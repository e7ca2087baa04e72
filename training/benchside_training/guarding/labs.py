"""For a multi-lab model: each lab's appearance, and the stricter thresholds for unknown labs."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from benchside.bundle.guard import GuardConfig, Lab, Thresholds
from benchside.guard.confidence import check_confidence, softmax
from benchside.guard.feature_spaces import compute_lab_signature, fit_lab_space
from benchside.imaging.quality import Vector
from benchside_training.guarding.feature_extraction import ImageMeasurement
from benchside_training.guarding.guard_data import GuardData

# Chosen on a trial of the `leukemia` recipe that held DeepAPL and BCCD out, to miss well under 3% of blasts.
NEW_LAB_MIN_CONFIDENCE = 0.75
NEW_LAB_CRITICAL_LIMIT = 0.03

_MIN_LAB_IMAGES = 30
_LAB_RADIUS_QUANTILE = 0.98
# If a lab's images vary so much that most restained copies still match it, it cannot be distinguished from a
# new lab, and new labs would get its thresholds.
_MAX_FALSE_MATCH_FRACTION = 0.55


def add_lab_thresholds(
    guard: GuardConfig,
    guard_data: GuardData,
    fault_limits_by_lab: Mapping[str, dict[str, float]],
    labels: Sequence[str],
    max_missed: float,
) -> tuple[GuardConfig, dict[str, Vector]]:
    """Extend `guard`, which has the thresholds for known labs, to all labs. Also return its extra arrays.

    `fault_limits_by_lab` has each lab's limits for the fault classifier.
    """
    strict_guard = _tighten_for_new_labs(guard)
    arrays: dict[str, Vector] = {}
    labs = []
    for name in sorted({measurement.metadata.lab for measurement in guard_data.measurements}):
        points = np.array(
            [
                compute_lab_signature(measurement.statistics)
                for measurement in guard_data.measurements
                if measurement.metadata.lab == name
            ]
        )
        if len(points) < _MIN_LAB_IMAGES:
            continue
        lab_space = fit_lab_space(points)
        radius = round(
            float(np.quantile([lab_space.compute_distance(point) for point in points], _LAB_RADIUS_QUANTILE))
            + 0.5,
            3,
        )
        perturbed_points = [
            compute_lab_signature(measurement.statistics)
            for measurement in guard_data.simulated_labs
            if measurement.metadata.lab == name
        ]
        if sum(
            lab_space.compute_distance(point) <= radius for point in perturbed_points
        ) > _MAX_FALSE_MATCH_FRACTION * len(perturbed_points):
            continue
        lab_validation = [
            measurement for measurement in guard_data.validation if measurement.metadata.lab == name
        ]
        applicable_guard = (
            guard if _meets_miss_target(guard, lab_validation, labels, max_missed) else strict_guard
        )
        thresholds = {field: getattr(applicable_guard, field) for field in Thresholds.__struct_fields__}
        thresholds["faults"] = fault_limits_by_lab[name]
        volume = float(np.log(radius / lab_space.weights[:-1]).sum())
        labs.append((volume, Lab(name=name, look_distance=radius, **thresholds)))
        arrays |= lab_space.to_named_arrays(f"lab.{name}")
    # Sort by volume, so that a lab with a wide distribution does not match the images of a narrow one inside
    # it.
    return replace(strict_guard, labs=tuple(lab for _, lab in sorted(labs, key=lambda pair: pair[0]))), arrays


def _tighten_for_new_labs(guard: GuardConfig) -> GuardConfig:
    critical = guard.critical and replace(
        guard.critical,
        limit=min(guard.critical.limit, NEW_LAB_CRITICAL_LIMIT),
        limits={label: min(limit, NEW_LAB_CRITICAL_LIMIT) for label, limit in guard.critical.limits.items()},
    )
    return replace(
        guard,
        min_confidence=max(guard.min_confidence, NEW_LAB_MIN_CONFIDENCE),
        critical=critical,
    )


def _meets_miss_target(
    guard: GuardConfig, validation: Sequence[ImageMeasurement], labels: Sequence[str], max_missed: float
) -> bool:
    """Return whether `guard` misses at most `max_missed` of the critical images in `validation`."""
    critical = guard.critical and guard.critical.label
    missed = []
    for measurement in (
        measurement for measurement in validation if critical and measurement.metadata.label == critical
    ):
        probabilities = dict(
            zip(labels, softmax(measurement.logits.tolist(), guard.temperature), strict=True)
        )
        label = max(probabilities, key=probabilities.__getitem__)
        missed.append(label != critical and check_confidence(label, probabilities, guard) is None)
    return sum(missed) <= max_missed * len(missed)

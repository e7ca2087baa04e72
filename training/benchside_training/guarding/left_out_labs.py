"""Sets the image checks for new labs, by fitting the checks without each training lab in turn.

In labs that a network has never seen, confident answers that fail the known labs' limits on blur and distance
are mostly right. So those limits must not doubt a lab's ordinary images.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from benchside.bundle.guard import GuardConfig
from benchside.guard.fault_classifier import FaultClassifier
from benchside.guard.feature_spaces import FeatureSpace
from benchside.runtime.progress import track_progress
from benchside_training.guarding.fault_classifier import (
    FaultExample,
    compute_fault_log_odds,
    fit_fault_classifier,
    score_defocused_copies,
)
from benchside_training.guarding.guard_data import GuardData
from benchside_training.guarding.spaces import fit_space

# The fraction of a left-out lab's images that must pass each check.
_PASS_FRACTION = 0.97
_MIN_LAB_IMAGES = 30
_MAX_EXAMPLES = 5000
# A defocus of this many input pixels doubles the errors in a new lab, and less does little harm. The blur
# limit passes at least the first fraction of such images, and at most the second.
_HARMFUL_BLUR_SIGMA, _HARMFUL_PASS_FRACTIONS = 2.6, (0.02, 0.1)


def loosen_for_new_labs(
    limits: GuardConfig,
    guard_data: GuardData,
    examples: Sequence[FaultExample],
    classifier: FaultClassifier,
    spaces: Mapping[str, FeatureSpace],
) -> GuardConfig:
    """Return `limits` with a distance and blur limit that each lab passes when it is left out."""
    labs = [measurement.metadata.lab for measurement in guard_data.measurements]
    names = sorted(lab for lab in set(labs) if labs.count(lab) >= _MIN_LAB_IMAGES)
    lab_limits = [
        _fit_left_out_lab(lab, guard_data, examples)
        for lab in track_progress(names, "Leaving each lab out", len(names))
    ]
    distance_limit, blur_limit = np.max(
        [(limits.distances["features"], limits.faults["blurred"]), *lab_limits], axis=0
    ).tolist()
    harmful_log_odds = score_defocused_copies(classifier, spaces, guard_data, _HARMFUL_BLUR_SIGMA)
    blur_limit = float(np.clip(blur_limit, *np.quantile(harmful_log_odds, _HARMFUL_PASS_FRACTIONS)))
    return replace(
        limits,
        distances={"features": round(distance_limit, 3)},
        faults=limits.faults | {"blurred": round(blur_limit, 3)},
    )


def _fit_left_out_lab(
    lab: str, guard_data: GuardData, examples: Sequence[FaultExample]
) -> tuple[float, float]:
    """Return the distance and the log odds of blur that `lab` needs, if the checks are fitted without it."""
    others = [
        measurement
        for measurement in guard_data.simulated_labs + guard_data.training
        if measurement.metadata.lab != lab
    ]
    space = fit_space(
        "features", np.array([measurement.points["features"] for measurement in others], np.float32)
    )
    other_examples = [example for example in examples if example.measurement.metadata.lab != lab]
    spaces = {"features": space}
    classifier = fit_fault_classifier(
        other_examples[:: len(other_examples) // _MAX_EXAMPLES + 1], spaces, ["blurred"]
    )
    own = [measurement for measurement in guard_data.measurements if measurement.metadata.lab == lab]
    distances = [space.compute_distance(measurement.points["features"]) for measurement in own]
    blur_log_odds = compute_fault_log_odds(classifier, spaces, own)
    return float(np.quantile(distances, _PASS_FRACTION)), float(np.quantile(blur_log_odds, _PASS_FRACTION))

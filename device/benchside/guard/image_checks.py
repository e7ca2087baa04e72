"""Check that an image suits a model: the right kind, good quality, and within the training distribution."""

import math
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchside.bundle.guard import ADAPTED_ARRAYS_FILE, GUARD_ARRAYS_FILE, GuardConfig, Lab, Thresholds
from benchside.bundle.manifest import ARTEFACT_ROLE
from benchside.errors import BundleError
from benchside.guard.fault_classifier import FaultClassifier, build_classifier_input
from benchside.guard.feature_spaces import FeatureSpace, compute_feature_points, compute_lab_signature
from benchside.imaging.decode import ImageArray
from benchside.imaging.quality import QualityMetrics, Vector, compute_image_statistics
from benchside.reasons import Reason

# A reason code and its message.
UncertaintyReason = tuple[Reason, str]

OOD_FAULT = "stranger"

# In log odds. The fault classifier was trained on far more greyscale copies of a model's images than any lab
# sends.
_GREYSCALE_LOG_ODDS = 3

# In log likelihood. A lab with the same analyser as a known one must keep its own adaptation.
_RIVAL_LAB_MARGIN = 2
# In log odds above the limit. A field omits an artefact, so that takes this margin, or the agreement of
# the fault classifier.
_CERTAIN_ARTEFACT_MARGIN = 2

_ARTEFACT = Reason.ARTEFACT, "this is a red cell, a parasite or debris, and no white cell"
_POSSIBLE_ARTEFACT = Reason.UNFAMILIAR, "this may be a red cell, a parasite or debris"
_TOO_DARK = Reason.BADLY_EXPOSED, "the image is much darker than what the model learnt from"
_TOO_BRIGHT = Reason.BADLY_EXPOSED, "the image is much brighter than what the model learnt from"
_BLURRED = Reason.BLURRED, "the image is much less sharp than what the model learnt from"
_NOISY = Reason.NOISY, "the image is much grainier than what the model learnt from"
# The uncertainty reasons for a metric that is too low, and too high.
_QUALITY_REASONS = {
    "highlights": (_TOO_DARK, _TOO_BRIGHT),
    "shadows": (_TOO_DARK, _TOO_BRIGHT),
    "clipped": (_TOO_DARK, _TOO_BRIGHT),
    "sharpness": (_BLURRED, _NOISY),
}
_FAULT_REASONS = {
    "overexposed": _TOO_BRIGHT,
    "blurred": _BLURRED,
    "noisy": _NOISY,
    "empty": (Reason.NO_CELLS, "there is no white cell in the middle of the image"),
    OOD_FAULT: (Reason.UNFAMILIAR, "what the image shows is unlike what the model learnt from"),
}
_DISTANCE_MESSAGES = {
    "colours": "the image's colours are unlike",
    "stain": "the image's tint or stain is unlike",
    "layout": "the image's layout is unlike",
    "features": "what the image shows is unlike",
}


class ImageMeasurements(NamedTuple):
    """All of the guard's measurements of one image."""

    quality: QualityMetrics
    lab_signature: Vector
    distances: dict[str, float]
    fault_log_odds: dict[str, float]
    artefact_log_odds: float
    """Minus infinity if the network has no such output."""


class ImageChecker:
    """Measures images and checks them against thresholds. Stateless between calls, so thread-safe."""

    def __init__(self, config: GuardConfig, arrays: Mapping[str, Vector]) -> None:
        def load_space(name: str) -> FeatureSpace:
            return FeatureSpace(*(arrays[f"{name}.{field_name}"] for field_name in FeatureSpace._fields))

        self._config = config
        self._spaces = {name: load_space(name) for name in config.distances}
        self._lab_spaces = [(lab, load_space(f"lab.{lab.name}")) for lab in config.labs]
        # A model of several labs has no single stain space, but each lab's signature begins with its stain.
        stains = [lab_space.mean[:-3] for _, lab_space in self._lab_spaces]
        stains += [self._spaces["stain"].mean] if "stain" in self._spaces else []
        self._is_colour_only = bool(stains) and all(
            len(stain) == 6 and _compute_channel_range(stain) > 5 for stain in stains
        )
        self._fault_classifier = (
            FaultClassifier(*(arrays[f"screen.{field_name}"] for field_name in FaultClassifier._fields))
            if config.faults
            else None
        )

    def measure_image(self, preprocessed: ImageArray, outputs: Mapping[str, Vector]) -> ImageMeasurements:
        statistics = compute_image_statistics(preprocessed)
        points = compute_feature_points(statistics, outputs.get("features"))
        distances = {name: space.compute_distance(points[name]) for name, space in self._spaces.items()}
        log_odds = []
        if self._fault_classifier:
            log_odds = self._fault_classifier.compute_log_odds(
                build_classifier_input(statistics, points, distances.values())
            ).tolist()
        return ImageMeasurements(
            statistics.quality,
            compute_lab_signature(statistics),
            distances,
            dict(zip(self._config.faults, log_odds, strict=True)),
            outputs[ARTEFACT_ROLE].item() if ARTEFACT_ROLE in outputs else -math.inf,
        )

    def identify_lab(self, signature: Vector) -> Lab | None:
        """Return the lab that has `signature` within its `look_distance`, or None.

        Of several, that is the first, except that an adapted lab must also explain `signature` better than
        the next one. It is fitted to few images, so it is wide enough to include other labs' images.
        """
        matches = (
            (lab, distance**2 / 2 - float(np.log(space.weights[:-1]).sum()))
            for lab, space in self._lab_spaces
            if (distance := space.compute_distance(signature)) <= lab.look_distance
        )
        lab, cost = next(matches, (None, 0))
        rival, rival_cost = next(matches, (None, math.inf)) if lab and lab.adapted else (None, math.inf)
        return rival if rival_cost + _RIVAL_LAB_MARGIN < cost else lab

    def check_focus_as_known_lab(self, measurements: ImageMeasurements) -> UncertaintyReason | None:
        """Return a reason if the image has a known lab's colours, and is blurred by that lab's limit.

        A new lab's limit is looser, since its lens may be soft.
        """
        log_odds = measurements.fault_log_odds.get("blurred", -math.inf)
        for lab, space in self._lab_spaces:
            if log_odds > lab.faults.get("blurred", math.inf):
                sharpened_signature = np.append(measurements.lab_signature[:-1], space.mean[-1])
                if space.compute_distance(sharpened_signature) <= lab.look_distance:
                    return _check_faults(measurements.fault_log_odds, lab)
        return None

    def check_measurements(
        self, measurements: ImageMeasurements, thresholds: Thresholds
    ) -> UncertaintyReason | None:
        """Return the first check of `thresholds` that `measurements` fail, or None.

        Only an image that fails some check can be `wrong_kind`, so no good answer is rejected.
        """
        config = self._config
        is_empty = measurements.fault_log_odds.get("empty", -math.inf) > thresholds.faults.get(
            "empty", math.inf
        )
        certain_limit = thresholds.artefact + (0 if is_empty else _CERTAIN_ARTEFACT_MARGIN)
        uncertainty = (
            _check_artefact(measurements.artefact_log_odds, certain_limit, _ARTEFACT)
            or _check_quality(measurements.quality, thresholds)
            or _check_faults(measurements.fault_log_odds, thresholds)
            or _check_artefact(measurements.artefact_log_odds, thresholds.artefact, _POSSIBLE_ARTEFACT)
            or _check_distances(measurements.distances, thresholds)
        )
        if uncertainty and config.wrong_kind is not None:
            limit = max(config.wrong_kind, thresholds.faults[OOD_FAULT])
            lacks_colour = self._is_colour_only and _compute_channel_range(measurements.lab_signature) < 0.5
            if measurements.fault_log_odds[OOD_FAULT] > limit - _GREYSCALE_LOG_ODDS * lacks_colour:
                subject = config.subject or "the kind of image that the model learnt from"
                return (
                    Reason.WRONG_KIND,
                    f"this does not look like {subject}" + ", and it has no colour" * lacks_colour,
                )
        return uncertainty


def _compute_channel_range(stain: Vector) -> float:
    """Return the range of the three channel means in `stain`, in grey levels."""
    return float(np.ptp(stain[:3]))


def read_guard_arrays(
    bundle_directory: Path, config: GuardConfig, file_name: str = GUARD_ARRAYS_FILE
) -> dict[str, Vector]:
    arrays: dict[str, Vector] = {}
    is_required = {
        file_name: bool(config.distances),
        ADAPTED_ARRAYS_FILE: any(lab.adapted for lab in config.labs),
    }
    for path in (bundle_directory / name for name in is_required if is_required[name]):
        try:
            with np.load(path) as archive:
                arrays |= archive
        except (OSError, ValueError, EOFError, zipfile.BadZipFile) as error:
            raise BundleError(f"{path} is damaged: {error}") from None
    return arrays


def _check_artefact(
    log_odds: float, limit: float, uncertainty: UncertaintyReason
) -> UncertaintyReason | None:
    reason, message = uncertainty
    return (reason, f"{message} (score {log_odds:.3g}, limit {limit:.3g})") if log_odds > limit else None


def _check_quality(quality: QualityMetrics, thresholds: Thresholds) -> UncertaintyReason | None:
    for name, (low, high) in thresholds.quality.items():
        value = getattr(quality, name)
        if not low <= value <= high:
            reason, message = _QUALITY_REASONS[name][value > high]
            return reason, f"{message} ({name} {value:.3g}, accepted {low:.3g} to {high:.3g})"
    return None


def _check_faults(fault_log_odds: Mapping[str, float], thresholds: Thresholds) -> UncertaintyReason | None:
    exceeded = [name for name, limit in thresholds.faults.items() if not fault_log_odds[name] <= limit]
    if not exceeded:
        return None
    reason, message = _FAULT_REASONS[exceeded[0]]
    return (
        reason,
        f"{message} (score {fault_log_odds[exceeded[0]]:.3g}, limit {thresholds.faults[exceeded[0]]:.3g})",
    )


def _check_distances(distances: Mapping[str, float], thresholds: Thresholds) -> UncertaintyReason | None:
    mean_square = 0.0
    for name, limit in thresholds.distances.items():
        if not distances[name] <= limit:
            details = f"distance {distances[name]:.3g}, limit {limit:.3g}"
            return Reason.UNFAMILIAR, f"{_DISTANCE_MESSAGES[name]} what the model learnt from ({details})"
        mean_square += (distances[name] / limit) ** 2 / len(distances)
    if math.sqrt(mean_square) > thresholds.overall_distance:
        details = f"overall distance {math.sqrt(mean_square):.3g}, limit {thresholds.overall_distance:.3g}"
        return (
            Reason.UNFAMILIAR,
            f"the image is in several ways unlike what the model learnt from ({details})",
        )
    return None

"""Trains the guard's fault classifier to distinguish good, degraded and out-of-distribution images."""

import warnings
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchside.guard.fault_classifier import FaultClassifier, build_classifier_input
from benchside.guard.feature_spaces import FeatureSpace
from benchside.guard.image_checks import OOD_FAULT
from benchside.imaging.decode import ImageArray
from benchside.imaging.quality import Vector
from benchside.runtime.progress import track_progress
from benchside_training.augmentation.ood_samples import generate_ood_image, generate_translucent_shapes
from benchside_training.guarding import perturbations
from benchside_training.guarding.feature_extraction import ImageMeasurement, ImageMetadata, measure_images
from benchside_training.guarding.guard_data import GuardData
from benchside_training.guarding.perturbations import Perturbation

FAULTS = ("overexposed", "blurred", "noisy", "empty", OOD_FAULT)
# In log odds: an image is `uncertain` if a fault has a probability above 0.5.
FAULT_LIMIT = 0.0

# Per fault type.
_MIN_COPIES, _MAX_COPIES = 100, 2000
_MAX_DEFOCUSED_COPIES = 1000
_HIDDEN_UNITS = 64
_SAMPLE_PRESENTATIONS = 60_000


class FaultExample(NamedTuple):
    measurement: ImageMeasurement
    faults: tuple[str, ...]


class _PerturbationSpec(NamedTuple):
    perturbation: Perturbation
    count_ratio: float
    faults: tuple[str, ...] = ()


_IMAGE_PERTURBATIONS = (
    _PerturbationSpec(perturbations.simulate_extreme_colours, 0.8),
    _PerturbationSpec(perturbations.simulate_underexposure, 0.3),
    _PerturbationSpec(perturbations.simulate_blur, 1.0, ("blurred",)),
    _PerturbationSpec(perturbations.simulate_overexposure, 0.4, ("overexposed",)),
    _PerturbationSpec(perturbations.simulate_sensor_noise, 0.25, ("noisy",)),
    _PerturbationSpec(perturbations.simulate_blank_field, 0.1, ("blurred", "empty")),
    _PerturbationSpec(lambda _, rng: generate_ood_image(rng), 1.2, (OOD_FAULT,)),
    _PerturbationSpec(lambda _, rng: generate_translucent_shapes(rng), 0.4, (OOD_FAULT,)),
)
_BACKGROUND_PERTURBATIONS = (
    _PerturbationSpec(perturbations.simulate_other_lab, 0.6, ("empty",)),
    _PerturbationSpec(perturbations.simulate_extreme_colours, 0.3, ("empty",)),
)


def generate_fault_examples(guard_data: GuardData, backgrounds: Sequence[ImageArray]) -> list[FaultExample]:
    """Return the images in `guard_data`, and perturbed copies of them and of `backgrounds`."""
    count = int(np.clip(len(guard_data.images), _MIN_COPIES, _MAX_COPIES))
    rng = np.random.default_rng(0)
    labelled_images = list(zip(guard_data.image_metadata, guard_data.images, strict=True))
    labelled_backgrounds = [(ImageMetadata(), image) for image in backgrounds]
    specs = [(spec, labelled_images) for spec in _IMAGE_PERTURBATIONS]
    specs += [(spec, labelled_backgrounds) for spec in _BACKGROUND_PERTURBATIONS if len(backgrounds)]
    examples = [
        FaultExample(measurement, ()) for measurement in guard_data.training + guard_data.simulated_labs
    ]
    for spec, sources in track_progress(specs, "Simulating faults", len(specs)):
        drawn = (sources[row] for row in rng.integers(len(sources), size=round(spec.count_ratio * count)))
        copies = (
            (metadata, guard_data.perturber.apply_perturbation(image, spec.perturbation, rng))
            for metadata, image in drawn
        )
        examples += [
            FaultExample(measurement, spec.faults)
            for measurement in measure_images(guard_data.run_network, copies)
        ]
    return examples


def fit_fault_classifier(
    examples: Sequence[FaultExample], spaces: Mapping[str, FeatureSpace], faults: Sequence[str]
) -> FaultClassifier:
    """Train a classifier for `faults` on `examples`."""
    inputs = np.array([_build_classifier_input(example.measurement, spaces) for example in examples])
    classifier = _train_mlp(
        inputs, np.array([[name in example.faults for name in FAULTS] for example in examples])
    )
    fault_indices = [FAULTS.index(name) for name in faults]
    return classifier._replace(
        outer=classifier.outer[:, fault_indices].copy(), outer_bias=classifier.outer_bias[fault_indices]
    )


def score_defocused_copies(
    classifier: FaultClassifier, spaces: Mapping[str, FeatureSpace], guard_data: GuardData, sigma: float
) -> Vector:
    """Return the log odds of blur for training images that are defocused by `sigma` input pixels."""
    rng, defocus = np.random.default_rng(0), partial(perturbations.simulate_defocus, sigma=sigma)
    copies = (
        (ImageMetadata(), guard_data.perturber.apply_perturbation(image, defocus, rng))
        for image in guard_data.images[:: len(guard_data.images) // _MAX_DEFOCUSED_COPIES + 1]
    )
    measurements = list(measure_images(guard_data.run_network, copies))
    return compute_fault_log_odds(classifier, spaces, measurements)[:, FAULTS.index("blurred")]


def fit_fault_limits(
    classifier: FaultClassifier, spaces: Mapping[str, FeatureSpace], guard_data: GuardData
) -> tuple[dict[str, float], dict[str, dict[str, float]]]:
    """Return the general limit of each of `FAULTS`, and the limits for each lab in `guard_data`.

    A soft lens and a slight defocus look alike. So a lab known to be sharp gets a limit just below the blur
    that must be rejected, and a softer lab gets a looser one.
    """
    measurements, held_out, blur_index = guard_data.measurements, guard_data.held_out, FAULTS.index("blurred")
    strictest_limit = np.quantile(
        score_defocused_copies(classifier, spaces, guard_data, perturbations.MIN_REJECTED_BLUR_SIGMA), 0.01
    )
    # Red cells vary more in shape than the copies do, so this limit is as strict as real cells allow.
    empty_limit = np.quantile(
        compute_fault_log_odds(classifier, spaces, held_out)[:, FAULTS.index("empty")], 0.995
    ).clip(-4, FAULT_LIMIT)
    limits = dict.fromkeys(FAULTS, FAULT_LIMIT) | {
        "empty": round(float(empty_limit), 3),
    }
    blur_log_odds, labs = (
        compute_fault_log_odds(classifier, spaces, measurements)[:, blur_index],
        np.array([measurement.metadata.lab for measurement in measurements]),
    )
    blur_limits = {
        str(lab): max(np.quantile(blur_log_odds[labs == lab], 0.99), strictest_limit)
        for lab in np.unique(labs)
    }
    return limits, {
        lab: limits | {"blurred": round(min(float(lab_limit), FAULT_LIMIT), 3)}
        for lab, lab_limit in blur_limits.items()
    }


def compute_fault_log_odds(
    classifier: FaultClassifier, spaces: Mapping[str, FeatureSpace], measurements: Sequence[ImageMeasurement]
) -> Vector:
    return classifier.compute_log_odds(
        np.array([_build_classifier_input(measurement, spaces) for measurement in measurements])
    )


def _build_classifier_input(measurement: ImageMeasurement, spaces: Mapping[str, FeatureSpace]) -> Vector:
    distances = (space.compute_distance(measurement.points[name]) for name, space in spaces.items())
    return build_classifier_input(measurement.statistics, measurement.points, distances)


def _train_mlp(inputs: Vector, faults: np.typing.NDArray[np.bool_]) -> FaultClassifier:
    """Train the MLP on `inputs`. Their standardisation is folded into the first layer."""
    mean, deviation = inputs.mean(axis=0), inputs.std(axis=0)
    # Floor the deviation, so that INT8 rounding of a rarely active feature is not amplified.
    deviation = np.maximum(deviation, 0.3 * np.median(deviation)) + 1e-6
    epochs = max(30, _SAMPLE_PRESENTATIONS // len(inputs))
    network = MLPClassifier(
        (_HIDDEN_UNITS,), alpha=0.05, batch_size=min(100, len(inputs)), max_iter=epochs, random_state=0
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        network.fit((inputs - mean) / deviation, faults)
    hidden_weights = network.coefs_[0] / deviation[:, None]
    parts = (
        hidden_weights,
        network.intercepts_[0] - mean @ hidden_weights,
        network.coefs_[1],
        network.intercepts_[1],
    )
    return FaultClassifier(*(np.ascontiguousarray(part, np.float32) for part in parts))

"""Fits a bundle's guard. `convert` calls this once the network runs."""

import io
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from benchside.bundle.guard import GUARD_ARRAYS_FILE, GuardConfig
from benchside.errors import DataError, UsageError
from benchside.imaging.decode import ImageArray
from benchside.kinds.scan.spec import MriConfig
from benchside_training.guarding.checks import fit_image_checks
from benchside_training.guarding.feature_extraction import Examples, ImageMeasurement, NetworkRunner
from benchside_training.guarding.fingerprints import FINGERPRINTS_KEY
from benchside_training.guarding.guard_data import collect_guard_data
from benchside_training.guarding.labs import add_lab_thresholds
from benchside_training.guarding.prototypes import compute_prototypes
from benchside_training.guarding.thresholds import (
    GuardTargets,
    LabelledLogits,
    fit_fold_thresholds,
    fit_thresholds,
)

_OVERCONFIDENCE_NOTE = (
    "If the model learnt from these very images, its probabilities are surer than they should be."
)


class FittedGuard(NamedTuple):
    guard: GuardConfig
    files: dict[str, bytes]
    """To be written into the bundle under these names."""


def fit_guard(
    training: Examples,
    validation: Examples | None,
    *,
    labels: Sequence[str],
    run_network: NetworkRunner,
    critical_label: str | None = None,
    max_missed: float = 0.02,
    max_uncertain: float = 0.20,
    subject: str | None = None,
    mri: MriConfig | None = None,
    backgrounds: Sequence[ImageArray] = (),
    folds: Sequence[LabelledLogits] = (),
    fingerprints: Collection[int] = (),
) -> FittedGuard:
    """Fit the in-distribution checks on both sets, and calibrate on `validation`.

    Without `validation`, as for an externally trained model, `training` is used for both. `backgrounds` are
    prepared in-domain images with no subject. If cross-validation `folds` are given, their test cases set the
    thresholds instead of `validation`. `fingerprints` are stored unchanged.
    """
    if critical_label is not None and critical_label not in labels:
        raise UsageError(f"the critical label {critical_label} is not one of {', '.join(labels)}")
    guard_data = collect_guard_data(training, validation, run_network, mri)
    checks = fit_image_checks(guard_data, backgrounds)
    targets = GuardTargets(critical_label, max_missed, max_uncertain)
    if folds:
        thresholds = fit_fold_thresholds(folds, labels, targets)
    else:
        thresholds = _calibrate_on_held_out(guard_data.held_out, checks.fails_checks, labels, targets)
    guard = replace(
        checks.limits,
        temperature=thresholds.temperature,
        min_confidence=thresholds.min_confidence,
        critical=thresholds.critical,
        validation=thresholds.validation,
        notes=thresholds.notes
        + ((_OVERCONFIDENCE_NOTE,) if thresholds.validation and not guard_data.validation else ()),
        subject=subject,
    )

    arrays: dict[str, Any] = (
        {FINGERPRINTS_KEY: np.array(sorted(fingerprints), np.int64)} if fingerprints else {}
    )
    arrays |= {f"screen.{part}": array for part, array in checks.fault_classifier._asdict().items()}
    arrays |= (
        compute_prototypes(guard_data.training + guard_data.simulated_labs, labels) if mri is None else {}
    )
    for name, space in checks.spaces.items():
        arrays |= space.to_named_arrays(name)
    if guard_data.is_multi_lab:
        guard, lab_arrays = add_lab_thresholds(guard, guard_data, checks.faults_by_lab, labels, max_missed)
        guard = replace(guard, distances=checks.new_lab_limits.distances, faults=checks.new_lab_limits.faults)
        arrays |= lab_arrays
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    return FittedGuard(guard, {GUARD_ARRAYS_FILE: buffer.getvalue()})


def _calibrate_on_held_out(
    measurements: Sequence[ImageMeasurement],
    fails_checks: NDArray[np.bool_],
    labels: Sequence[str],
    targets: GuardTargets,
) -> GuardConfig:
    label_indices = {label: index for index, label in enumerate(labels)}
    rows = [
        row for row, measurement in enumerate(measurements) if measurement.metadata.label in label_indices
    ]
    if not rows:
        if targets.critical_label is not None:
            raise DataError(
                f"thresholds for {targets.critical_label} need images labelled {', '.join(labels)}"
            )
        return GuardConfig(
            notes=("No image has one of the model's labels, so its probabilities are not calibrated.",)
        )
    # Images with no patient id may be from a training patient, and would inflate the metrics.
    identified_rows = [row for row in rows if measurements[row].metadata.has_patient]
    if targets.critical_label in {None, *(measurements[row].metadata.label for row in identified_rows)}:
        rows = identified_rows or rows
    logits = np.array([measurements[row].logits for row in rows], float)
    truth = np.array([label_indices[measurements[row].metadata.label] for row in rows])
    return fit_thresholds(
        LabelledLogits(logits, truth, [measurements[row].metadata.group for row in rows], fails_checks[rows]),
        labels,
        targets,
    )

"""Calibrates probabilities and sets the thresholds for `ok`, on patients that are new to the model."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from scipy import optimize, special

from benchside.bundle.guard import CriticalLabel, GuardConfig
from benchside.guard.confidence import check_confidence
from benchside_training.scoring.calibration import compute_calibrated_probabilities, fit_temperature
from benchside_training.scoring.intervals import resample_patients

Matrix = NDArray[np.float64]
BoolArray = NDArray[np.bool_]

# The limit on the critical label holds in this fraction of the patient resamples.
_BOOTSTRAP_CONFIDENCE = 0.8
# That safety margin may use at most this fraction of the budget of uncertain answers.
_MARGIN_BUDGET_FRACTION = 0.9
# Below this, the rounding of FP16 and INT8 would decide the status.
_MIN_LIMIT = 0.002
# Regardless of the validation patients, a new patient may have blasts that resemble another class.
_MAX_LIMIT = 0.15
# Thresholds are tightened beyond the requirement until this fraction of the budget of uncertain answers is
# used. The rest is reserved for new patients and other hospitals.
_BUDGET_FRACTION = 0.5
# They are tightened no further than this, so that a nearly perfect model is not needlessly uncertain.
_STRICTEST_OPTIONAL_LIMIT, _MAX_CONFIDENCE_THRESHOLD = 0.03, 0.7
# Below this, a second label can be nearly as probable as the first.
_MIN_CONFIDENCE_THRESHOLD = 0.6


@dataclass(frozen=True)
class GuardTargets:
    """The maximum miss rate and uncertain rate that the thresholds should achieve."""

    critical_label: str | None
    max_missed: float
    """The fraction of the critical label's cases that may be returned as `ok` with another label."""
    max_uncertain: float


@dataclass(frozen=True)
class LabelledLogits:
    logits: NDArray[np.floating]
    truth: NDArray[np.integer]
    patients: Sequence[str]
    fails_checks: BoolArray
    """Marks the cases that the image checks make uncertain, regardless of the thresholds."""


def fit_thresholds(cases: LabelledLogits, labels: Sequence[str], targets: GuardTargets) -> GuardConfig:
    """Return a guard with no image checks. If both `targets` cannot be met, `max_missed` has priority."""
    temperature = round(fit_temperature(cases.logits, cases.truth), 4)
    probabilities = compute_calibrated_probabilities(cases.logits, temperature)
    confidence, predicted = probabilities.max(axis=1), probabilities.argmax(axis=1)
    is_uncertain = cases.fails_checks | (confidence < _MIN_CONFIDENCE_THRESHOLD)
    uncertain_budget = int(_BUDGET_FRACTION * targets.max_uncertain * len(predicted))
    critical, critical_index = None, -1
    if targets.critical_label is not None:
        critical_index = list(labels).index(targets.critical_label)
        limit, limits = _fit_limits(cases, probabilities, critical_index, is_uncertain, targets)
        label_limits = {
            label: label_limit
            for label, label_limit in zip(labels, limits, strict=True)
            if label_limit != limit
        }
        critical = CriticalLabel(label=targets.critical_label, limit=limit, limits=label_limits)
        is_uncertain = is_uncertain | (
            (predicted != critical_index) & (probabilities[:, critical_index] > np.array(limits)[predicted])
        )
    min_confidence = _find_rank_threshold(confidence[~is_uncertain], uncertain_budget - is_uncertain.sum())
    min_confidence = round(min(max(min_confidence, _MIN_CONFIDENCE_THRESHOLD), _MAX_CONFIDENCE_THRESHOLD), 4)
    is_uncertain = is_uncertain | (confidence < min_confidence)

    missed = (~is_uncertain & (predicted != critical_index))[cases.truth == critical_index]
    metrics = {"images": float(len(predicted)), "uncertain": round(float(is_uncertain.mean()), 4)}
    if len(missed):
        metrics["missed"] = round(float(missed.mean()), 4)
    notes = tuple(_iter_unmet_target_notes(targets, metrics, len(missed)))
    return GuardConfig(
        temperature=temperature,
        min_confidence=min_confidence,
        critical=critical,
        validation=metrics,
        notes=notes,
    )


def fit_fold_thresholds(
    folds: Sequence[LabelledLogits], labels: Sequence[str], targets: GuardTargets
) -> GuardConfig:
    """Fit thresholds that hold in every one of `folds`, for a label that depends on a few patients.

    Such a model may give false positives as well as misses, so both rates are limited to
    `targets.max_missed`.
    """
    pooled = LabelledLogits(
        np.concatenate([fold.logits for fold in folds]),
        np.concatenate([fold.truth for fold in folds]),
        [patient for fold in folds for patient in fold.patients],
        np.concatenate([fold.fails_checks for fold in folds]),
    )
    guard = fit_thresholds(pooled, labels, targets)
    source_note = f"Its thresholds were set on the test patients of {len(folds)} folds of cross-validation."
    if guard.critical is None:
        return replace(guard, notes=(source_note, *guard.notes))
    critical_index, limit, min_critical_confidence = list(labels).index(guard.critical.label), 1.0, 0.0
    for fold in folds:
        risks, is_critical = (
            compute_calibrated_probabilities(fold.logits, guard.temperature)[:, critical_index],
            fold.truth == critical_index,
        )
        if is_critical.any():
            limit = min(limit, _compute_max_limit(risks[is_critical], targets.max_missed))
        if not is_critical.all():
            min_critical_confidence = max(
                min_critical_confidence, 1 - _compute_max_limit(1 - risks[~is_critical], targets.max_missed)
            )
    critical = replace(
        guard.critical,
        limit=round(min(limit, guard.critical.limit), 5),
        limits={
            label: round(min(limit, label_limit), 5) for label, label_limit in guard.critical.limits.items()
        },
        min_confidence=round(min_critical_confidence, 5),
    )
    guard = replace(guard, critical=critical)
    rows = [
        dict(zip(labels, row, strict=True))
        for row in compute_calibrated_probabilities(pooled.logits, guard.temperature).tolist()
    ]
    predicted = pooled.logits.argmax(axis=1)
    is_ok = np.array(
        [
            check_confidence(labels[label_index], row, guard) is None
            for label_index, row in zip(predicted, rows, strict=True)
        ]
    )
    is_critical = pooled.truth == critical_index
    metrics = {
        "images": float(len(is_ok)),
        "uncertain": round(1 - float(is_ok.mean()), 4),
        "missed": round(float((is_ok & (predicted != critical_index))[is_critical].mean()), 4),
        "false_alarms": round(float((is_ok & (predicted == critical_index))[~is_critical].mean()), 4),
    }
    notes = (source_note, *_iter_unmet_target_notes(targets, metrics, int(is_critical.sum())))
    return replace(guard, validation=metrics, notes=notes)


def _fit_limits(
    cases: LabelledLogits,
    probabilities: Matrix,
    critical_index: int,
    is_uncertain: BoolArray,
    targets: GuardTargets,
) -> tuple[float, list[float]]:
    """Return the general limit on the critical label's probability, and the limit for each predicted label.

    A model that mistakes some blasts for monocytes underestimates the risk for that label, and one trained to
    be sensitive to small blasts overestimates it for lymphocytes. So each label's risks are corrected first;
    a single limit on the corrected risk then gives the fewest misses per uncertain answer.
    """
    predicted, is_critical = probabilities.argmax(axis=1), cases.truth == critical_index
    # A case that is predicted as critical, or is already uncertain, cannot be missed under any limit.
    can_be_missed = (predicted != critical_index) & ~is_uncertain
    log_odds = special.logit(probabilities[:, critical_index].clip(1e-12, 1 - 1e-12))
    label_masks = [can_be_missed & (predicted == label) for label in range(probabilities.shape[1])]
    shifts = np.array([_fit_log_odds_shift(log_odds[rows], is_critical[rows]) for rows in label_masks])
    risk = special.expit(log_odds + shifts[predicted])

    def compute_limit_for_budget(budget_fraction: float) -> float:
        return -_find_rank_threshold(
            -risk[can_be_missed],
            int(budget_fraction * targets.max_uncertain * len(risk)) - is_uncertain.sum(),
        )

    limit = max(compute_limit_for_budget(_BUDGET_FRACTION), _STRICTEST_OPTIONAL_LIMIT)
    if is_critical.any():
        patients = np.array(cases.patients)[is_critical].tolist()
        risks = np.where(can_be_missed, risk, 1)[is_critical]
        required_limit = _compute_max_limit(risks, targets.max_missed)
        resampled = [
            _compute_max_limit(risks[rows], targets.max_missed) for rows in resample_patients(patients)
        ]
        with_margin = float(np.quantile(resampled, 1 - _BOOTSTRAP_CONFIDENCE, method="lower"))
        # The limit that `max_missed` requires always applies; the safety margin applies only within the
        # budget.
        limit = min(
            limit, required_limit, max(with_margin, compute_limit_for_budget(_MARGIN_BUDGET_FRACTION))
        )
    limits = special.expit(special.logit(min(limit, 0.5)) - np.append(shifts, 0))
    *by_label, general = limits.clip(_MIN_LIMIT, _MAX_LIMIT).round(5).tolist()
    return general, by_label


def _fit_log_odds_shift(log_odds: Matrix, outcomes: BoolArray) -> float:
    """Return the shift that calibrates `log_odds`. A standard normal prior keeps it near 0 with few cases."""

    def compute_gradient(shift: float) -> float:
        return float((special.expit(log_odds + shift) - outcomes).sum()) + shift

    return float(optimize.brentq(compute_gradient, -len(log_odds) - 1, len(log_odds) + 1))


def _iter_unmet_target_notes(
    targets: GuardTargets, metrics: Mapping[str, float], critical_count: int
) -> Iterator[str]:
    label = targets.critical_label
    if label is not None and critical_count * targets.max_missed < 1:
        yield (
            f"{critical_count} validation images of {label} are too few to show that "
            f"at most {targets.max_missed:.0%} are missed."
        )
    if metrics.get("missed", 0) > targets.max_missed:
        yield (
            f"{metrics['missed']:.1%} of the validation images of {label} are ok under another label: "
            "the model is too sure of those mistakes for any threshold to catch them."
        )
    if metrics["uncertain"] > targets.max_uncertain:
        yield (
            f"{metrics['uncertain']:.1%} of the validation images are uncertain: the model is not good "
            f"enough to be safe with {targets.max_uncertain:.0%} or fewer."
        )


def _compute_max_limit(risks: Matrix, max_missed: float) -> float:
    """Return the highest limit below which at most `max_missed` of such `risks` are expected to fall."""
    # A new case falls below the k-th lowest of n with a chance of k / (n + 1).
    rank = max(int(max_missed * (len(risks) + 1)), 1)
    # Slightly below that case's risk, so that the case itself is not missed.
    return float(np.partition(risks, rank - 1)[rank - 1]) * 0.99


def _find_rank_threshold(values: Matrix, count: int) -> float:
    """Return the threshold below which at most `count` of `values` lie."""
    return float(np.append(np.sort(values), np.inf)[np.clip(count, 0, len(values))])

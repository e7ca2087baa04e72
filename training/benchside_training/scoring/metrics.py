"""Classification, subgroup and regression metrics for reports, each with a confidence interval."""

from __future__ import annotations

import math
from collections.abc import Sequence

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from benchside_training.scoring.intervals import (
    Estimate,
    RowIndices,
    bootstrap_statistic,
    bootstrap_statistics,
    divide_or_nan,
    estimate_rate,
    group_row_indices,
)
from benchside_training.scoring.predictions import Predictions, get_resampling_groups

CALIBRATION_BINS = 10
# A column with more distinct values is binned into quartiles if numeric, and otherwise treated as an
# identifier.
MAX_GROUPS = 20


class LabelScores(msgspec.Struct, frozen=True):
    """One-versus-rest metrics for a label."""

    cases: int
    patients: int
    sensitivity: Estimate
    specificity: Estimate
    precision: Estimate
    auroc: Estimate


class GroupScores(msgspec.Struct, frozen=True):
    """Error counts for a subgroup, such as one patient, scanner or sex."""

    cases: int
    errors: int
    error_rate: Estimate
    positives: int
    missed: int
    false_alarms: int


class CalibrationBin(msgspec.Struct, frozen=True):
    cases: int
    predicted: float
    observed: Estimate


class Scores(msgspec.Struct, frozen=True, kw_only=True):
    cases: int
    patients: int | None
    positive: str | None
    accuracy: Estimate
    balanced_accuracy: Estimate
    brier: Estimate
    calibration_error: Estimate
    labels: dict[str, LabelScores]
    confusion: list[list[int]]
    """Rows are true labels and columns are predicted labels, both in the order of `labels`."""
    calibration: list[CalibrationBin]
    by_patient: dict[str, GroupScores]
    by_column: dict[str, dict[str, GroupScores]]


class RegressionScores(msgspec.Struct, frozen=True):
    cases: int
    mean_absolute_error: Estimate
    root_mean_square_error: Estimate
    r_squared: Estimate
    bias: Estimate


def compute_roc_curve(truth: ArrayLike, score: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the false and true positive rates at each distinct `score`, from (0, 0) to (1, 1)."""
    scores = np.asarray(score, float)
    order = np.argsort(-scores)
    positive = np.asarray(truth, bool)[order]
    last_of_tie = np.append(scores[order][1:] != scores[order][:-1], True)
    true_positives, false_positives = (
        np.append(0, np.cumsum(mask)[last_of_tie]) for mask in (positive, ~positive)
    )
    return divide_or_nan(false_positives, false_positives[-1]), divide_or_nan(
        true_positives, true_positives[-1]
    )


def compute_auroc(truth: ArrayLike, score: ArrayLike) -> float:
    """Return the probability that a positive scores above a negative, with ties counting half.

    Return NaN unless `truth` has both classes.
    """
    if not np.size(truth):
        return math.nan
    false_positive_rates, true_positive_rates = compute_roc_curve(truth, score)
    return float(np.trapezoid(true_positive_rates, false_positive_rates))


def compute_confusion_matrix(
    truth: NDArray[np.integer], predicted: NDArray[np.integer], label_count: int
) -> NDArray[np.intp]:
    return np.bincount(
        truth.astype(np.intp) * label_count + predicted, minlength=label_count * label_count
    ).reshape(label_count, label_count)


def score_classification(predictions: Predictions) -> Scores:
    """Compute every metric of a classification report."""
    truth, predicted, label_count = predictions.truth, predictions.predicted, len(predictions.labels)
    squared_error = ((predictions.probabilities - np.eye(label_count)[truth]) ** 2).sum(axis=1)

    def compute_overall_metrics(rows: RowIndices) -> list[float]:
        is_correct, counts = truth[rows] == predicted[rows], np.bincount(truth[rows], minlength=label_count)
        recalls = divide_or_nan(np.bincount(truth[rows], is_correct, label_count), counts)
        # Halved, the sum over labels is the usual Brier score when there are two.
        return [is_correct.mean(), float(np.nanmean(recalls)), squared_error[rows].mean() / 2]

    accuracy, balanced_accuracy, brier = bootstrap_statistics(compute_overall_metrics, predictions.groups)
    calibration_error, calibration = _score_calibration(predictions)
    patients = predictions.patients
    columns = {name: _bin_column(values) for name, values in predictions.columns.items()}
    return Scores(
        cases=len(truth),
        patients=None if patients is None else len(set(predictions.groups)),
        positive=None
        if predictions.positive_index is None
        else predictions.labels[predictions.positive_index],
        accuracy=accuracy,
        balanced_accuracy=balanced_accuracy,
        brier=brier,
        calibration_error=calibration_error,
        labels={label: _score_label(predictions, index) for index, label in enumerate(predictions.labels)},
        confusion=compute_confusion_matrix(truth, predicted, label_count).tolist(),
        calibration=calibration,
        by_patient={} if patients is None else _score_groups(predictions, patients),
        by_column={name: _score_groups(predictions, groups) for name, groups in columns.items() if groups},
    )


def score_regression(
    truth: ArrayLike, predicted: ArrayLike, patients: Sequence[str] | None = None
) -> RegressionScores:
    actual = np.asarray(truth, float)
    error = np.asarray(predicted, float) - actual

    def compute_metrics(rows: RowIndices) -> list[float]:
        mean_square = (error[rows] ** 2).mean()
        explained = 1 - float(divide_or_nan(mean_square, actual[rows].var()))
        return [np.abs(error[rows]).mean(), math.sqrt(mean_square), explained, error[rows].mean()]

    return RegressionScores(
        len(actual), *bootstrap_statistics(compute_metrics, get_resampling_groups(patients, len(actual)))
    )


def _score_label(predictions: Predictions, index: int) -> LabelScores:
    actual, predicted = predictions.truth == index, predictions.predicted == index
    score, outcome = predictions.probabilities[:, index], 2 * actual + predicted

    def compute_metrics(rows: RowIndices) -> list[float]:
        true_negatives, false_positives, false_negatives, true_positives = np.bincount(
            outcome[rows], minlength=4
        )
        rates = divide_or_nan(
            [true_positives, true_negatives, true_positives],
            [
                true_positives + false_negatives,
                true_negatives + false_positives,
                true_positives + false_positives,
            ],
        )
        return [
            *rates,
            compute_auroc(actual[rows], score[rows]) if true_positives + false_negatives else math.nan,
        ]

    patients = len({predictions.groups[row] for row in np.flatnonzero(actual)})
    return LabelScores(
        int(actual.sum()), patients, *bootstrap_statistics(compute_metrics, predictions.groups)
    )


def _score_calibration(predictions: Predictions) -> tuple[Estimate, list[CalibrationBin]]:
    """Compare the positive (or else the most probable) label's probability with its observed frequency."""
    cases = np.arange(len(predictions.truth))
    label_index = (
        predictions.probabilities.argmax(axis=1)
        if predictions.positive_index is None
        else predictions.positive_index
    )
    confidences, outcomes = predictions.probabilities[cases, label_index], predictions.truth == label_index
    bins = np.minimum((confidences * CALIBRATION_BINS).astype(np.intp), CALIBRATION_BINS - 1)

    def compute_bin_totals(rows: RowIndices) -> list[NDArray[np.generic]]:
        weights = (None, confidences[rows], outcomes[rows])
        return [np.bincount(bins[rows], weight, CALIBRATION_BINS) for weight in weights]

    def compute_metrics(rows: RowIndices) -> list[float]:
        counts, expected, observed_value = compute_bin_totals(rows)
        return [
            np.abs(np.subtract(expected, observed_value)).sum() / len(rows),
            *divide_or_nan(observed_value, counts),
        ]

    error, *observed = bootstrap_statistics(compute_metrics, predictions.groups)
    counts, expected, _ = compute_bin_totals(cases)
    bin_statistics = zip(counts, divide_or_nan(expected, counts), observed, strict=True)
    return error, [
        CalibrationBin(int(count), float(mean), observed_value)
        for count, mean, observed_value in bin_statistics
        if count
    ]


def _score_groups(predictions: Predictions, groups: Sequence[str]) -> dict[str, GroupScores]:
    scores = {}
    for name, rows in group_row_indices([group or "(not given)" for group in groups]).items():
        truth, predicted = predictions.truth[rows], predictions.predicted[rows]
        is_wrong, positive = truth != predicted, truth == predictions.positive_index
        scores[name] = GroupScores(
            cases=len(rows),
            errors=int(is_wrong.sum()),
            error_rate=estimate_rate(is_wrong, [predictions.groups[row] for row in rows]),
            positives=int(positive.sum()),
            missed=int((is_wrong & positive).sum()),
            false_alarms=int((is_wrong & (predicted == predictions.positive_index)).sum()),
        )
    return scores


def _bin_column(values: Sequence[str]) -> list[str]:
    """Return a group name per value, or [] if `values` are all equal or nearly all distinct."""
    texts = [str(value).strip() for value in values]
    if len(set(texts)) <= MAX_GROUPS:
        return texts if len(set(texts)) > 1 else []
    try:
        numbers = np.array([float(text) if text else math.nan for text in texts])
    except ValueError:
        return texts if len(set(texts)) <= len(texts) / 2 else []
    quartiles = np.searchsorted(np.nanquantile(numbers, [0.25, 0.5, 0.75]), numbers)
    quartiles[np.isnan(numbers)] = -1
    spans = {quartile: numbers[quartiles == quartile] for quartile in set(quartiles) - {-1}}
    names = {
        quartile: f"Q{quartile + 1}: {span.min():g} to {span.max():g}" for quartile, span in spans.items()
    }
    return [names.get(quartile, "") for quartile in quartiles]


def compute_mean_auroc(
    truth: NDArray[np.integer], scores: NDArray[np.floating], positive_index: int | None
) -> float:
    """Return the AUROC of `positive_index` or, if that is None, the mean over the labels in `truth`."""
    labels = np.unique(truth) if positive_index is None else [positive_index]
    return compute_finite_mean([compute_auroc(truth == label, scores[:, label]) for label in labels])


def estimate_auroc(
    truth: NDArray[np.integer],
    scores: NDArray[np.floating],
    patients: Sequence[str],
    positive_index: int | None,
) -> Estimate:
    return bootstrap_statistic(
        lambda rows: compute_mean_auroc(truth[rows], scores[rows], positive_index), patients
    )


def compute_finite_mean(values: Sequence[float]) -> float:
    finite_values = [value for value in values if np.isfinite(value)]
    return float(np.mean(finite_values)) if finite_values else float("nan")

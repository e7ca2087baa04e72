"""Cross-validates candidate models for one target, selects one, and fits the final model."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from benchside.errors import DataError
from benchside.runtime.progress import show_progress
from benchside_training.baselines.folds import FOLD_COUNT, LabelledRows, build_patient_folds
from benchside_training.baselines.learners import Learner, fit_pipeline
from benchside_training.baselines.predictors import FittedPipeline, FloatArray, IntArray
from benchside_training.baselines.subjects import Subjects, TargetColumn
from benchside_training.scoring.metrics import compute_mean_auroc

_MIN_REGRESSION_PATIENTS = 3 * FOLD_COUNT


@dataclass(frozen=True)
class CrossValidationResult:
    """One model's cross-validation. The metric is AUROC for classification and MAE for regression."""

    out_of_fold_predictions: FloatArray
    """Each row's prediction by the model whose training data excluded its patient."""
    fold_scores: list[float]

    @property
    def mean(self) -> float:
        return float(np.mean(self.fold_scores))

    @property
    def standard_deviation(self) -> float:
        return float(np.std(self.fold_scores, ddof=1))

    def __str__(self) -> str:
        return f"{self.mean:.3f} ± {self.standard_deviation:.3f}"


@dataclass(frozen=True)
class ModelSelection:
    target_column: TargetColumn
    rows: IntArray
    """The table's rows that were cross-validated."""
    cv_results: dict[str, CrossValidationResult]
    shuffled_result: CrossValidationResult
    """The selected learner on shuffled targets, which gives the chance level."""
    selected_learner: str
    fitted: FittedPipeline
    test_rows: IntArray
    test_predictions: FloatArray

    @property
    def metric_name(self) -> str:
        return "AUROC" if self.target_column.labels else "mean absolute error"


def select_model(
    target_column: TargetColumn,
    features: FloatArray,
    subjects: Subjects,
    learners: Mapping[str, Learner],
    *,
    seed: int,
) -> ModelSelection:
    """Cross-validate `learners`, ordered simplest first, and fit the first within a standard error of the
    best.
    """
    has_target = ~np.isnan(target_column.truth)
    rows, test_rows = (
        np.flatnonzero(has_target & ~subjects.is_test),
        np.flatnonzero(has_target & subjects.is_test),
    )
    patients = np.unique(subjects.patients, return_inverse=True)[1]
    data = LabelledRows(features, target_column.truth, patients, len(target_column.labels or ())).select_rows(
        rows
    )
    _check_patient_counts(target_column, data, seed)
    with show_progress(f"Fitting {target_column.name}", FOLD_COUNT * (len(learners) + 1)) as bar:
        cv_results = {
            name: cross_validate(learner, data, seed, bar.advance) for name, learner in learners.items()
        }
        selected_learner = _select_by_one_standard_error(cv_results, higher_is_better=bool(data.class_count))
        # Permuting the features instead of the targets leaves the folds unchanged.
        shuffled_data = replace(data, features=np.random.default_rng(seed).permutation(data.features))
        shuffled_result = cross_validate(learners[selected_learner], shuffled_data, seed, bar.advance)
    fitted = fit_pipeline(learners[selected_learner], data, seed)
    return ModelSelection(
        target_column,
        rows,
        cv_results,
        shuffled_result,
        selected_learner,
        fitted,
        test_rows,
        fitted.predict(features[test_rows]),
    )


def cross_validate(
    learner: Learner, data: LabelledRows, seed: int, advance_progress: Callable[[], None]
) -> CrossValidationResult:
    out_of_fold_predictions = np.empty((len(data.truth), data.class_count or 1))
    fold_scores = []
    for train_rows, held_out_rows in build_patient_folds(data, seed):
        out_of_fold_predictions[held_out_rows] = fit_pipeline(
            learner, data.select_rows(train_rows), seed
        ).predict(data.features[held_out_rows])
        fold_scores.append(compute_metric(data.truth[held_out_rows], out_of_fold_predictions[held_out_rows]))
        advance_progress()
    return CrossValidationResult(out_of_fold_predictions, fold_scores)


def compute_metric(truth: FloatArray, predicted: FloatArray) -> float:
    """Return the mean absolute error for regression, or the mean one-versus-rest AUROC for classification."""
    if predicted.shape[1] == 1:
        return float(np.abs(predicted[:, 0] - truth).mean())
    return compute_mean_auroc(truth.astype(int), predicted, None)


def _select_by_one_standard_error(
    cv_results: Mapping[str, CrossValidationResult], *, higher_is_better: bool
) -> str:
    best = (max if higher_is_better else min)(cv_results.values(), key=lambda result: result.mean)
    return next(
        name
        for name, result in cv_results.items()
        if abs(result.mean - best.mean) <= best.standard_deviation / FOLD_COUNT**0.5
    )


def _check_patient_counts(target_column: TargetColumn, data: LabelledRows, seed: int) -> None:
    if target_column.labels is None:
        if (patient_count := len(set(data.patients))) < _MIN_REGRESSION_PATIENTS:
            raise DataError(
                f"{target_column.name!r} is known for {patient_count} patients; regression needs at least "
                f"{_MIN_REGRESSION_PATIENTS}"
            )
        return
    for label_index, label in enumerate(target_column.labels):
        patient_count = len(set(data.patients[data.truth == label_index]))
        if patient_count < FOLD_COUNT or any(
            label_index not in data.truth[held_out_rows]
            for _, held_out_rows in build_patient_folds(data, seed)
        ):
            raise DataError(
                f"{target_column.name} is {label!r} for {patient_count} patients, too few for {FOLD_COUNT} "
                "folds; "
                "correct the value, merge it with another, or empty those cells"
            )

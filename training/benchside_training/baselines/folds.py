"""Assigns patients, never individual rows, to folds."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from benchside_training.baselines.predictors import FloatArray, IntArray

FOLD_COUNT = 5


@dataclass(frozen=True)
class LabelledRows:
    """Rows whose target is known. `truth` holds class indices unless `class_count` is 0."""

    features: FloatArray
    truth: FloatArray
    patients: IntArray
    class_count: int

    def select_rows(self, rows: IntArray) -> LabelledRows:
        return LabelledRows(self.features[rows], self.truth[rows], self.patients[rows], self.class_count)


def build_patient_folds(
    data: LabelledRows, seed: int, fold_count: int = FOLD_COUNT
) -> list[tuple[IntArray, IntArray]]:
    """Return the training rows and the held-out rows of each fold.

    Patients are sorted by their rarest class, or by their target value, and assigned round-robin.
    scikit-learn's `StratifiedGroupKFold` cannot stratify by a continuous value, and takes 0.5 s for 4,400
    patients where this takes 2 ms; a baseline calls it about twenty times.
    """
    _, patient_indices = np.unique(data.patients, return_inverse=True)
    row_keys = data.truth
    if data.class_count:
        classes = data.truth.astype(np.int64)
        row_keys = (np.bincount(classes)[classes] * data.class_count + classes).astype(np.float64)
    patient_keys = np.full(patient_indices.max() + 1, np.inf)
    np.minimum.at(patient_keys, patient_indices, row_keys)
    rng = np.random.default_rng(seed)
    order = np.lexsort((rng.random(len(patient_keys)), patient_keys))
    fold_sequence = np.arange(len(patient_keys)) % fold_count
    if not data.class_count:
        # Continuous targets rarely tie, so without this every seed would give the same folds.
        fold_sequence = rng.permuted(
            np.tile(np.arange(fold_count), (len(patient_keys) // fold_count + 1, 1)), axis=1
        ).ravel()
    patient_fold = np.empty(len(patient_keys), np.int64)
    patient_fold[order] = fold_sequence[: len(patient_keys)]
    return [
        (
            np.flatnonzero(patient_fold[patient_indices] != fold_index),
            np.flatnonzero(patient_fold[patient_indices] == fold_index),
        )
        for fold_index in range(fold_count)
    ]

"""Slice scores are pooled by patient as serving pools a volume."""

import numpy as np

from benchside_training.scoring.patients import STUDY_LABEL_COLUMN, aggregate_by_patient
from benchside_training.scoring.predictions import Predictions

SCORES = np.array([0.1, 0.9, 0.2, 0.4])


def make_slice_predictions(truth, **fields):
    return Predictions(("no", "yes"), np.array(truth), np.c_[1 - SCORES, SCORES], list("aabb"), **fields)


def test_one_slice_is_enough_for_a_finding():
    patients = aggregate_by_patient(make_slice_predictions([0, 1, 0, 0]), "yes")
    assert (patients.truth.tolist(), patients.probabilities[:, 1].tolist()) == ([1, 0], [0.9, 0.4])


def test_without_a_finding_slices_are_averaged():
    np.testing.assert_allclose(
        aggregate_by_patient(make_slice_predictions([1, 1, 0, 0]), None).probabilities[:, 1], [0.5, 0.3]
    )


def test_a_lesion_that_no_slice_intersects_still_counts_as_missed():
    assert aggregate_by_patient(
        make_slice_predictions([0, 1, 0, 0], columns={STUDY_LABEL_COLUMN: ["yes"] * 4}), "yes"
    ).truth.tolist() == [
        1,
        1,
    ]

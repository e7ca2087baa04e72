"""The metrics agree with scikit-learn, and their intervals are clustered by patient."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as reference

from benchside_training.reports.sections import find_worst_mistakes
from benchside_training.scoring.intervals import Estimate, bootstrap_statistic, estimate_rate
from benchside_training.scoring.metrics import compute_auroc, score_classification, score_regression
from benchside_training.scoring.predictions import Predictions


def make_binary_predictions(truth, risk, **extra_fields):
    risk = np.array(risk, float)
    return Predictions(
        ["normal", "blast"], np.array(truth), np.column_stack([1 - risk, risk]), **extra_fields
    )


@pytest.mark.slow
@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5)), max_size=30))
def test_auroc_matches_scikit_learn_even_with_ties(pairs):
    truth, score = zip(*pairs, (True, 2), (False, 3), strict=True)
    assert compute_auroc(truth, score) == pytest.approx(reference.roc_auc_score(truth, score))


def test_auroc_of_one_class_is_undefined():
    assert math.isnan(compute_auroc([True, True], [0.1, 0.9]))


@pytest.mark.slow
def test_scores_of_three_labels_match_scikit_learn():
    rng = np.random.default_rng(0)
    truth = rng.integers(3, size=120)
    exponentials = np.exp(np.eye(3)[truth] * 1.5 + rng.normal(size=(120, 3)))
    probabilities = exponentials / exponentials.sum(axis=1, keepdims=True)
    predicted = probabilities.argmax(axis=1)

    scores = score_classification(
        Predictions("abc", truth, probabilities, [str(row % 12) for row in range(120)])
    )

    assert scores.confusion == reference.confusion_matrix(truth, predicted).tolist()
    assert scores.balanced_accuracy.value == pytest.approx(
        reference.balanced_accuracy_score(truth, predicted)
    )
    for index, label in enumerate(scores.labels.values()):
        actual, is_predicted = truth == index, predicted == index
        assert label.sensitivity.value == pytest.approx(reference.recall_score(actual, is_predicted))
        assert label.specificity.value == pytest.approx(reference.recall_score(~actual, ~is_predicted))
        assert label.precision.value == pytest.approx(reference.precision_score(actual, is_predicted))
        assert label.auroc.low < reference.roc_auc_score(actual, probabilities[:, index]) < label.auroc.high


def test_copies_of_a_patients_images_do_not_narrow_the_interval():
    outcomes, patients = np.arange(20) % 3 == 0, [str(index) for index in range(20)]
    once = estimate_rate(outcomes, patients)
    assert estimate_rate(np.repeat(outcomes, 50), np.repeat(patients, 50).tolist()) == once
    assert once.high - once.low > 0.3


def test_intervals_cover_the_true_value_at_about_their_nominal_rate():
    rng, patients = np.random.default_rng(1), np.repeat(np.arange(30), 10).astype(str).tolist()
    covered = 0
    for _ in range(60):
        values = np.repeat(rng.normal(size=30), 10) + rng.normal(size=300)
        estimate = bootstrap_statistic(
            lambda rows, values=values: values[rows].mean(), patients, resample_count=200
        )
        covered += estimate.low < 0 < estimate.high
    assert covered >= 52


def test_one_patient_gives_no_interval_and_no_cases_give_no_value():
    assert str(estimate_rate([True, False], ["p", "p"])) == "0.500"
    assert str(estimate_rate([True, False], ["p", "q"], mask=[False, False])) == "n/a"
    assert f"{Estimate(0.5, 0.25, 0.75):.0%}" == "50% (25% to 75%)"


@pytest.mark.slow
def test_overconfidence_shows_as_calibration_error():
    truth = [1, 0] * 20
    assert score_classification(
        make_binary_predictions(truth, [0.5] * 40)
    ).calibration_error.value == pytest.approx(0)
    assert score_classification(
        make_binary_predictions(truth, [0.95] * 40)
    ).calibration_error.value == pytest.approx(0.45)


def test_a_threshold_replaces_the_likeliest_label():
    assert make_binary_predictions([0, 1, 1], [0.1, 0.2, 0.9], threshold=0.2).predicted.tolist() == [0, 1, 1]


def test_errors_are_broken_down_by_patient_and_by_every_useful_column():
    truth, risk = [1, 0] * 20, [0.9, 0.1] * 15 + [0.1, 0.1] * 5
    columns = {
        "scanner": ["old"] * 30 + ["new"] * 9 + [""],
        "age": [str(20 + row) for row in range(40)],
        "site": ["here"] * 40,
        "barcode": [f"x{row}" for row in range(40)],
    }
    scores = score_classification(
        make_binary_predictions(truth, risk, patients=["p"] * 30 + ["q"] * 10, columns=columns)
    )

    assert (scores.by_patient["p"].missed, scores.by_patient["q"].missed) == (0, 5)
    assert set(scores.by_column) == {"scanner", "age"}
    assert {name: group.errors for name, group in scores.by_column["scanner"].items()} == {
        "(not given)": 0,
        "new": 5,
        "old": 0,
    }
    assert scores.by_column["age"]["Q4: 50 to 59"].errors == 5


def test_missed_positives_come_first_among_the_worst_errors():
    assert find_worst_mistakes(make_binary_predictions([0, 1, 1, 0, 1], [0.99, 0.4, 0.2, 0.1, 0.9])) == [
        2,
        1,
        0,
    ]


def test_regression_scores_match_scikit_learn():
    truth = np.arange(30.0)
    predicted = truth + np.random.default_rng(0).normal(2, 3, 30)
    scores = score_regression(truth, predicted)
    assert scores.mean_absolute_error.value == pytest.approx(reference.mean_absolute_error(truth, predicted))
    assert scores.r_squared.value == pytest.approx(reference.r2_score(truth, predicted))
    assert scores.bias.low > 0

"""Calibration and thresholds, on as many simulated patients as each test needs."""

import numpy as np
import pytest

from benchside_training.guarding.thresholds import (
    GuardTargets,
    LabelledLogits,
    fit_fold_thresholds,
    fit_thresholds,
)
from benchside_training.scoring.calibration import compute_calibrated_probabilities, fit_temperature

LABELS = ("normal", "blast")
ERROR_TARGETS = GuardTargets("blast", max_missed=0.02, max_uncertain=0.2)


def simulate_cohort(patient_count, *, separation, seed, overconfidence=1.0):
    """Return logits for `patient_count` patients. Each has 30 cells that share one random offset."""
    rng = np.random.default_rng(seed)
    truth = rng.integers(2, size=patient_count * 30)
    noise = 0.4 * np.repeat(rng.normal(size=patient_count), 30) + 0.9165 * rng.normal(size=len(truth))
    log_odds = separation * (separation * (truth - 0.5) + noise)
    logits = np.column_stack([np.zeros(len(truth)), log_odds * overconfidence])
    names = np.repeat(np.arange(patient_count), 30).astype(str).tolist()
    return LabelledLogits(logits, truth, names, np.zeros(len(truth), bool))


def compute_missed_and_uncertain_rates(guard, cases):
    risk = compute_calibrated_probabilities(cases.logits, guard.temperature)[:, 1]
    cleared = risk <= min(guard.critical.limits.get("normal", guard.critical.limit), 1 - guard.min_confidence)
    return cleared[cases.truth == 1].mean(), (~cleared & (risk < guard.min_confidence)).mean()


@pytest.mark.parametrize("overconfidence", [0.5, 1, 4])
def test_the_temperature_undoes_overconfidence(overconfidence):
    cases = simulate_cohort(200, separation=2.5, seed=0, overconfidence=overconfidence)
    assert fit_temperature(cases.logits, cases.truth) == pytest.approx(overconfidence, rel=0.1)


def test_a_few_images_without_an_error_do_not_make_the_model_certain():
    logits, truth = np.array([[9.0, 0], [0, 9]] * 5), np.array([0, 1] * 5)
    assert compute_calibrated_probabilities(logits, fit_temperature(logits, truth)).max() < 0.97


@pytest.mark.slow
def test_the_miss_rate_target_holds_on_new_patients_for_most_validation_sets():
    # This separation is an AUROC of 0.976.
    new_cohort = simulate_cohort(1000, separation=2.8, seed=99)
    guards = [
        fit_thresholds(simulate_cohort(14, separation=2.8, seed=seed), LABELS, ERROR_TARGETS)
        for seed in range(15)
    ]
    missed, uncertain = np.array(
        [compute_missed_and_uncertain_rates(guard, new_cohort) for guard in guards]
    ).T
    assert (missed <= 0.02).sum() >= 12
    assert np.median(uncertain) <= 0.2


def test_a_weak_model_meets_the_miss_rate_target_and_notes_the_cost():
    guard = fit_thresholds(simulate_cohort(40, separation=1, seed=0), LABELS, ERROR_TARGETS)
    missed, uncertain = compute_missed_and_uncertain_rates(guard, simulate_cohort(500, separation=1, seed=1))
    assert missed <= 0.02
    assert uncertain > 0.2
    assert any("not good enough" in note for note in guard.notes)


def test_a_nearly_perfect_model_is_seldom_uncertain():
    guard = fit_thresholds(simulate_cohort(20, separation=7, seed=0), LABELS, ERROR_TARGETS)
    assert compute_missed_and_uncertain_rates(guard, simulate_cohort(200, separation=7, seed=1))[1] < 0.02
    assert guard.notes == ()


def test_too_few_critical_cases_are_noted():
    guard = fit_thresholds(simulate_cohort(2, separation=3, seed=0), LABELS, ERROR_TARGETS)
    assert any("too few" in note for note in guard.notes)


def test_only_the_label_that_blasts_are_mistaken_for_gets_a_strict_limit():
    rng = np.random.default_rng(0)
    predicted = np.repeat([0, 1, 2], 200)
    logits = 4.0 * np.eye(3)[predicted] + rng.normal(0, 0.7, (600, 3))
    truth = np.where((predicted == 2) & (rng.random(600) < 0.15), 0, predicted)
    cases = LabelledLogits(logits, truth, (np.arange(600) % 20).astype(str).tolist(), np.zeros(600, bool))
    guard = fit_thresholds(cases, ("blast", "lymphocyte", "monocyte"), ERROR_TARGETS)
    assert guard.critical.limits["lymphocyte"] > 5 * guard.critical.limits["monocyte"]
    assert guard.validation["missed"] <= 0.02
    assert guard.validation["uncertain"] < 0.45


def test_folds_that_disagree_each_meet_the_miss_and_false_alarm_limits():
    def simulate_fold(shift, seed):
        rng = np.random.default_rng(seed)
        truth = np.arange(600) % 2
        odds = rng.normal(np.where(truth == 0, 1.5, -1.5) + shift, 1.2)
        patients = [f"{seed}-{row % 10}" for row in range(600)]
        return LabelledLogits(np.column_stack([odds, 0 * odds]), truth, patients, np.zeros(600, bool))

    folds = [simulate_fold(-1, 0), simulate_fold(1.5, 1)]
    guard = fit_fold_thresholds(folds, ("all", "normal"), GuardTargets("all", 0.02, 0.2))
    for fold_cases in folds:
        risk = compute_calibrated_probabilities(fold_cases.logits, guard.temperature)[:, 0]
        assert np.mean(risk[fold_cases.truth == 0] <= guard.critical.limit) <= 0.02
        assert np.mean(risk[fold_cases.truth == 1] >= guard.critical.min_confidence) <= 0.02
    assert 0.2 < guard.validation["uncertain"] < 0.9

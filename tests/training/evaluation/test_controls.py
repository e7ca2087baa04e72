"""The controls find a size shortcut and a leak, and find nothing where there is none."""

import cv2
import numpy as np
import pytest

from benchside_training.evaluation import controls
from benchside_training.scoring.metrics import compute_auroc

TRUTH = np.repeat(np.arange(20) % 2, 6)
PATIENTS = np.repeat(np.arange(20), 6).astype(str).tolist()


def compute_size_auroc(radii, foreground, background):
    discs = [
        cv2.circle(np.full((48, 48, 3), background, np.uint8), (24, 24), int(radius), foreground, -1)
        for radius in radii
    ]
    sizes = np.array([controls.measure_subject_size(disc) for disc in discs])
    return compute_auroc(
        TRUTH,
        controls.predict_from_size(sizes, TRUTH, controls.build_patient_folds(PATIENTS), label_count=2)[:, 1],
    )


@pytest.mark.parametrize(("foreground", "background"), [((120, 40, 90), 230), ((120, 40, 90), 0)])
def test_size_alone_finds_a_size_shortcut_on_glass_and_on_black(foreground, background):
    radii = np.random.default_rng(0).integers(9, 14, len(TRUTH))
    assert compute_size_auroc(radii + 6 * TRUTH, foreground, background) > 0.99
    assert compute_size_auroc(radii, foreground, background) < 0.65


@pytest.mark.slow
def test_shuffled_labels_score_at_chance_unless_patients_leak_across_the_split():
    rng = np.random.default_rng(0)
    features = np.repeat(rng.normal(size=(20, 30)), 6, axis=0) + rng.normal(0, 0.2, (120, 30))
    rows = np.arange(120)

    def compute_mean_auroc(folds):
        return np.mean(
            controls.run_shuffled_head_control(features, TRUTH, PATIENTS, folds, positive_index=1).aurocs
        )

    assert compute_mean_auroc(controls.build_patient_folds(PATIENTS)) == pytest.approx(0.5, abs=0.12)
    assert compute_mean_auroc([(rows[::2], rows[1::2])]) > 0.9


def test_one_patient_is_too_few_for_either_control():
    folds, features = controls.build_patient_folds(["p"] * 120), np.zeros((120, 2))
    assert controls.predict_from_size(features, TRUTH, folds, label_count=2) is None
    assert controls.run_shuffled_head_control(features, TRUTH, ["p"] * 120, folds, positive_index=1) is None

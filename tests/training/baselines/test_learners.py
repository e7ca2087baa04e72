"""The models learn what they should, from training rows alone, and saved parameters match scikit-learn's."""

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier

from benchside_training.baselines.folds import LabelledRows, build_patient_folds
from benchside_training.baselines.learners import (
    TABLE_LEARNERS,
    export_boosting,
    export_forest,
    fit_forest,
    fit_logistic,
    fit_pipeline,
)
from benchside_training.baselines.model_selection import cross_validate
from benchside_training.baselines.network import HIDDEN_UNITS, fit_network
from benchside_training.baselines.predictors import FittedPipeline, Scaling


def make_labelled_rows(features, targets, patients=None):
    patients = np.arange(len(targets)) if patients is None else patients
    return LabelledRows(np.array(features, float), np.array(targets, float), patients, int(max(targets)) + 1)


def make_blobs(class_count, row_count=150):
    targets = np.arange(row_count) % class_count
    return make_labelled_rows(
        np.random.default_rng(0).normal(size=(row_count, 4)) + 3 * np.eye(4)[targets], targets
    )


@pytest.mark.slow
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("name", TABLE_LEARNERS)
def test_each_model_separates_distinct_classes(name, classes):
    data = make_blobs(classes)
    probabilities = fit_pipeline(TABLE_LEARNERS[name], data.select_rows(np.arange(90)), 0).predict(
        data.features[90:]
    )
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)
    assert (probabilities.argmax(axis=1) == data.truth[90:]).mean() > 0.88


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    ("estimator_class", "export_parameters"),
    [(RandomForestClassifier, export_forest), (GradientBoostingClassifier, export_boosting)],
)
def test_saved_trees_give_scikit_learns_probabilities(estimator_class, export_parameters, classes):
    data = make_blobs(classes)
    model = estimator_class(n_estimators=8, random_state=0).fit(data.features[:100], data.truth[:100])
    saved = FittedPipeline(Scaling([0] * 4, [0] * 4, [1] * 4), export_parameters(model), classifies=True)
    np.testing.assert_allclose(saved.predict(data.features), model.predict_proba(data.features), atol=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_network_learns_xor_and_prunes_the_units_that_it_does_not_need(seed):
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    fitted = fit_pipeline(fit_network, make_labelled_rows(np.tile(corners, (10, 1)), [0, 1, 1, 0] * 10), seed)
    np.testing.assert_allclose(fitted.predict(corners)[:, 1], [0, 1, 1, 0], atol=0.05)
    assert 2 <= len(fitted.predictor.layers[0].bias) < HIDDEN_UNITS


def test_the_network_stops_before_it_overfits_noise():
    rng = np.random.default_rng(0)
    data = make_labelled_rows(rng.normal(size=(300, 10)), rng.integers(2, size=300))
    predicted = fit_pipeline(fit_network, data, 0).predict(data.features).argmax(axis=1)
    assert (predicted == data.truth).mean() < 0.7


def test_missing_values_are_imputed_from_the_training_folds_alone():
    data = make_labelled_rows(np.arange(40)[:, None] ** 2, np.arange(40) % 2)
    data.features[::7] = np.nan
    recorded_features = []

    def record_and_fit(scaled, seed):
        recorded_features.append(scaled.features)
        return fit_logistic(scaled, seed)

    cross_validate(record_and_fit, data, 0, lambda: None)
    for features, (training_rows, _) in zip(recorded_features, build_patient_folds(data, 0), strict=True):
        raw = data.features[training_rows]
        filled = np.where(np.isnan(raw), np.nanmedian(raw), raw)
        np.testing.assert_allclose(features, (filled - filled.mean()) / filled.std())


def test_folds_stratify_a_rare_class_and_never_split_a_patient():
    patients = np.repeat(np.arange(50), 3)
    data = make_labelled_rows(np.zeros((150, 1)), patients < 10, patients)
    folds = build_patient_folds(data, 0)
    assert sorted(np.concatenate([held_out_rows for _, held_out_rows in folds])) == list(range(150))
    for training_rows, held_out_rows in folds:
        assert not set(patients[training_rows]) & set(patients[held_out_rows])
        assert (len(held_out_rows), data.truth[held_out_rows].sum()) == (30, 6)


@pytest.mark.slow
def test_a_forest_cannot_score_by_recognising_patients():
    rng = np.random.default_rng(0)
    patients = np.repeat(np.arange(60), 5)
    data = make_labelled_rows(rng.normal(size=(60, 3))[patients], patients % 2, patients)
    assert cross_validate(fit_forest, data, 0, lambda: None).mean < 0.7

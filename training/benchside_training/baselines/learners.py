"""Fits each type of model with scikit-learn, and exports its parameters."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from benchside_training.baselines.folds import LabelledRows, build_patient_folds
from benchside_training.baselines.network import fit_network
from benchside_training.baselines.predictors import (
    DensePredictor,
    FittedPipeline,
    FloatArray,
    Predictor,
    Scaling,
    Tree,
    TreeEnsemble,
    build_linear_predictor,
)

# Fits a predictor, given standardised rows and a seed.
Learner = Callable[[LabelledRows, int], Predictor]

_INNER_FOLD_COUNT = 4


def fit_pipeline(learner: Learner, data: LabelledRows, seed: int) -> FittedPipeline:
    """Fit imputation, scaling and `learner` on `data` only, so that a held-out fold cannot leak in."""
    imputer = SimpleImputer(strategy="median", keep_empty_features=True).fit(data.features)
    scaler = StandardScaler().fit(imputer.transform(data.features))
    scaling = Scaling(imputer.statistics_.tolist(), scaler.mean_.tolist(), scaler.scale_.tolist())
    scaled = LabelledRows(scaling.apply(data.features), data.truth, data.patients, data.class_count)
    return FittedPipeline(scaling, learner(scaled, seed), classifies=bool(data.class_count))


def fit_logistic(data: LabelledRows, seed: int) -> DensePredictor:
    return _export_linear_model(LogisticRegression(max_iter=1000).fit(data.features, data.truth))


def fit_svm(data: LabelledRows, seed: int) -> DensePredictor:
    """Fit a linear SVM, calibrated by a logistic regression on out-of-fold margins."""
    svm = LinearSVC(class_weight="balanced", dual=False)
    folds = build_patient_folds(data, seed, _INNER_FOLD_COUNT)
    margins = cross_val_predict(svm, data.features, data.truth, cv=folds, method="decision_function")
    calibrator = LogisticRegression(C=100, max_iter=1000).fit(margins.reshape(len(margins), -1), data.truth)
    svm.fit(data.features, data.truth)
    return build_linear_predictor(
        (calibrator.coef_ @ svm.coef_).T, calibrator.coef_ @ svm.intercept_ + calibrator.intercept_
    )


def fit_forest(data: LabelledRows, seed: int) -> TreeEnsemble:
    # Leaves of several rows give usable probabilities, and bound the size of the saved trees.
    min_leaf_size = max(2, len(data.truth) // 150)
    forest = RandomForestClassifier(150, min_samples_leaf=min_leaf_size, random_state=seed)
    return export_forest(forest.fit(data.features, data.truth))


def fit_boosting(data: LabelledRows, seed: int) -> TreeEnsemble:
    min_leaf_size = max(2, len(data.truth) // 200)
    boosted = GradientBoostingClassifier(
        learning_rate=0.05, max_depth=2, subsample=0.7, min_samples_leaf=min_leaf_size, random_state=seed
    )
    return export_boosting(boosted.fit(data.features, data.truth))


def fit_penalised(data: LabelledRows, seed: int) -> DensePredictor:
    """Fit ridge or logistic regression, for more features than rows. Inner folds select the penalty."""
    folds = build_patient_folds(data, seed, _INNER_FOLD_COUNT)
    if data.class_count:
        model, grid, scoring = LogisticRegression(max_iter=1000), {"C": np.logspace(-3, 1, 5)}, "neg_log_loss"
    else:
        model, grid, scoring = Ridge(), {"alpha": np.logspace(0, 4, 9)}, "neg_mean_squared_error"
    search = GridSearchCV(model, grid, scoring=scoring, cv=folds).fit(data.features, data.truth)
    return _export_linear_model(search.best_estimator_)


def export_forest(forest: Any) -> TreeEnsemble:
    trees = [_export_tree(estimator.tree_, estimator.tree_.value[:, 0] / len(forest)) for estimator in forest]
    return TreeEnsemble(trees, [0.0] * forest.n_classes_, gives_shares=True)


def export_boosting(boosted: Any) -> TreeEnsemble:
    outputs = np.eye(boosted.estimators_.shape[1])
    trees = [
        _export_tree(estimator.tree_, estimator.tree_.value[:, 0] * boosted.learning_rate * output)
        for stage in boosted.estimators_
        for estimator, output in zip(stage, outputs, strict=True)
    ]
    row = np.zeros((1, boosted.n_features_in_))
    offset = boosted.decision_function(row).ravel() - sum(tree.compute_scores(row)[0] for tree in trees)
    return TreeEnsemble(trees, offset.tolist(), gives_shares=False)


def _export_tree(nodes: Any, values: FloatArray) -> Tree:
    arrays = nodes.children_left, nodes.children_right, nodes.feature, nodes.threshold, values
    return Tree(*(array.tolist() for array in arrays))


def _export_linear_model(model: Any) -> DensePredictor:
    return build_linear_predictor(np.atleast_2d(model.coef_).T, np.atleast_1d(model.intercept_))


# In order of increasing complexity.
TABLE_LEARNERS: Mapping[str, Learner] = {
    "logistic": fit_logistic,
    "svm": fit_svm,
    "network": fit_network,
    "boosting": fit_boosting,
    "forest": fit_forest,
}

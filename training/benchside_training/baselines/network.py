"""A small back-propagation network: one tanh layer, bias units, momentum, early stopping and pruning."""

from __future__ import annotations

import copy
from typing import Any

import numpy as np
from sklearn.neural_network import MLPClassifier

from benchside_training.baselines.folds import LabelledRows, build_patient_folds
from benchside_training.baselines.predictors import (
    DenseLayer,
    DensePredictor,
    FloatArray,
    build_linear_predictor,
)

HIDDEN_UNITS = 12
_STEPS_PER_ROUND = 32
_MIN_BATCH_SIZE = 32
_MAX_ROUNDS = 300
_EARLY_STOPPING_ROUNDS = 25
_MIN_IMPROVEMENT = 1e-3
_SHRINKAGE = 0.04
_PRUNING_THRESHOLD = 0.02


def fit_network(data: LabelledRows, seed: int) -> DensePredictor:
    """Train on four fifths of the patients, and keep the round with the lowest loss on the rest."""
    train_data, validation_data = (data.select_rows(rows) for rows in build_patient_folds(data, seed)[0])
    # A round is a fixed number of steps, so that early stopping does not depend on the table's size.
    rows = np.resize(
        np.arange(len(train_data.truth)), max(len(train_data.truth), _STEPS_PER_ROUND * _MIN_BATCH_SIZE)
    )
    train_data = train_data.select_rows(rows)
    network = MLPClassifier(
        (HIDDEN_UNITS,),
        activation="tanh",
        solver="sgd",
        learning_rate_init=0.03,
        momentum=0.9,
        nesterovs_momentum=False,
        batch_size=len(rows) // _STEPS_PER_ROUND,
        random_state=np.random.RandomState(seed),
    )
    best_loss, last_improved_round, best_network = np.inf, 0, network
    for round_index in range(_MAX_ROUNDS):
        network.partial_fit(train_data.features, train_data.truth, classes=np.arange(data.class_count))
        _shrink_units(network)
        loss = _compute_cross_entropy(network, validation_data)
        if loss < best_loss - _MIN_IMPROVEMENT:
            last_improved_round = round_index
        if loss < best_loss:
            best_loss, best_network = loss, copy.deepcopy(network)
        if round_index - last_improved_round >= _EARLY_STOPPING_ROUNDS:
            break
    return _prune_network(best_network, train_data.features)


def _compute_cross_entropy(network: Any, data: LabelledRows) -> float:
    true_class_probabilities = network.predict_proba(data.features)[
        np.arange(len(data.truth)), data.truth.astype(int)
    ]
    return float(-np.log(true_class_probabilities + 1e-12).mean())


def _compute_unit_norms(network: Any) -> FloatArray:
    incoming, outgoing = network.coefs_
    norms: FloatArray = np.sqrt((incoming**2).sum(axis=0) + (outgoing**2).sum(axis=1))
    return norms


def _shrink_units(network: Any) -> None:
    """Reduce the norm of each unit's weights by the same amount (a group lasso).

    Plain weight decay would spread the weight over all units, and none would reach zero.
    """
    shrink_factors = np.maximum(1 - _SHRINKAGE / np.maximum(_compute_unit_norms(network), 1e-12), 0)
    network.coefs_[0] *= shrink_factors
    network.coefs_[1] *= shrink_factors[:, None]


def _prune_network(network: Any, features: FloatArray) -> DensePredictor:
    """Remove the units whose weights are near zero, and fold their mean output into the bias."""
    (incoming, outgoing), (hidden_bias, bias) = network.coefs_, network.intercepts_
    is_active = _compute_unit_norms(network) > _PRUNING_THRESHOLD
    bias = bias + np.tanh(features @ incoming + hidden_bias).mean(axis=0)[~is_active] @ outgoing[~is_active]
    if not is_active.any():
        return build_linear_predictor(np.zeros((len(incoming), len(bias))), bias)
    hidden = DenseLayer(incoming[:, is_active].tolist(), hidden_bias[is_active].tolist())
    return DensePredictor([hidden, DenseLayer(outgoing[is_active].tolist(), bias.tolist())])

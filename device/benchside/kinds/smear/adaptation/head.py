"""Refit the last layer, as a correction that is added to the network's own logits.

The network is unchanged, so the correction works on any device.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchside.imaging.quality import Vector

_COMPONENT_COUNT = 64
_ITERATION_COUNT = 250
_L2_PENALTY = 0.002
# The total weight of all exemplars, relative to that of all the lab's cells.
_EXEMPLAR_WEIGHT = 0.7
_LABEL_SMOOTHING = 0.02


class HeadSamples(NamedTuple):
    """Weighted training samples for the last layer. The logits are calibrated."""

    features: Vector
    logits: Vector
    labels: NDArray[np.integer]
    weights: Vector


def fit_correction(lab_samples: HeadSamples, exemplars: HeadSamples) -> Vector:
    """Fit the correction: a weight matrix for the features, with the biases as its last row.

    `exemplars` represent the labels of which `lab_samples` has few or none. They are first shifted to where
    the lab's cells lie, since a stain shifts all cells alike and unshifted exemplars would not constrain the
    fit.
    """
    exemplars = _shift_exemplars(exemplars, lab_samples)
    weights = np.concatenate(
        (
            lab_samples.weights / lab_samples.weights.sum(),
            _EXEMPLAR_WEIGHT * exemplars.weights / exemplars.weights.sum(),
        )
    )
    features, logits = (
        np.vstack((lab_samples.features, exemplars.features)),
        np.vstack((lab_samples.logits, exemplars.logits)),
    )
    label_count = logits.shape[1]
    targets = np.eye(label_count, dtype=np.float32)[np.concatenate((lab_samples.labels, exemplars.labels))]
    targets += _LABEL_SMOOTHING * (1 / label_count - targets)
    weights = (weights / weights.sum()).astype(np.float32)[:, None]

    mean = (weights * features).sum(axis=0)
    variances, axes = np.linalg.eigh((weights * (features - mean)).T @ (features - mean))
    variances, axes = variances[-_COMPONENT_COUNT:], axes[:, -_COMPONENT_COUNT:]
    # Whiten only partly, so that the penalty is strongest on the low-variance axes, which are mostly noise.
    whitening = axes / np.sqrt(variances.clip(0) + 0.1 * variances.mean() + 1e-9)
    inputs = np.column_stack(((features - mean) @ whitening, np.ones(len(features)))).astype(np.float32)

    # Nesterov's method. With whitened inputs the loss's curvature is at most 0.5, so a step of 2 is stable.
    parameters = lookahead = np.zeros((inputs.shape[1], label_count), np.float32)
    for step in range(_ITERATION_COUNT):
        scores = logits + inputs @ lookahead
        probabilities = np.exp(scores - scores.max(axis=1, keepdims=True))
        probabilities /= probabilities.sum(axis=1, keepdims=True)
        updated = lookahead - 1.9 * (
            inputs.T @ (weights * (probabilities - targets)) + _L2_PENALTY * lookahead
        )
        parameters, lookahead = updated, updated + min(step / (step + 3), 0.92) * (updated - parameters)
    matrix = whitening @ parameters[:-1]
    return np.vstack((matrix, parameters[-1] - mean @ matrix)).astype(np.float32)


def _shift_exemplars(exemplars: HeadSamples, lab_samples: HeadSamples) -> HeadSamples:
    has_exemplars = np.isin(lab_samples.labels, exemplars.labels)
    if not has_exemplars.any():
        return exemplars
    exemplar_vectors, lab_vectors = (
        np.hstack((samples.features, samples.logits)) for samples in (exemplars, lab_samples)
    )
    centres = {
        label: exemplar_vectors[exemplars.labels == label].mean(axis=0)
        for label in set(exemplars.labels.tolist())
    }
    offsets = lab_vectors[has_exemplars] - np.array(
        [centres[label] for label in lab_samples.labels[has_exemplars].tolist()]
    )
    # Weight the labels about equally, or the most common label's own offset would be taken for the lab's.
    _, inverse, counts = np.unique(lab_samples.labels[has_exemplars], return_inverse=True, return_counts=True)
    shift = np.average(offsets, axis=0, weights=1 / (counts[inverse] + 10))
    features, logits = np.hsplit(exemplar_vectors + shift, [exemplars.features.shape[1]])
    return exemplars._replace(features=features, logits=logits)

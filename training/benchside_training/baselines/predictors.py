"""Fitted models as plain parameter arrays.

scikit-learn fits them, but a pickle or skops file needs the exact version that wrote it, and a saved baseline
must load in every later release. Cross-validation scores these same structures, so its metrics describe the
saved model.
"""

from __future__ import annotations

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

FloatArray = NDArray[np.float64]
IntArray = NDArray[np.int64]

LEAF = -1


class DenseLayer(msgspec.Struct, frozen=True):
    weights: list[list[float]]
    """Shape (inputs, outputs)."""
    bias: list[float]


class DensePredictor(msgspec.Struct, frozen=True, tag="dense"):
    """Layers with tanh between them. A single layer is a linear model."""

    layers: list[DenseLayer]

    def compute_scores(self, inputs: FloatArray) -> FloatArray:
        for index, layer in enumerate(self.layers):
            inputs = (np.tanh(inputs) if index else inputs) @ np.array(layer.weights) + layer.bias
        return inputs


class Tree(msgspec.Struct, frozen=True):
    """A decision tree, with one list entry per node. A row goes left if its feature is at most the
    threshold.
    """

    left: list[int]
    right: list[int]
    feature: list[int]
    threshold: list[float]
    value: list[list[float]]

    def __post_init__(self) -> None:
        for node, children in enumerate(zip(self.left, self.right, strict=True)):
            if children != (LEAF, LEAF) and not all(node < child < len(self.left) for child in children):
                raise ValueError("a tree node's children must have higher indices than the node")

    def compute_scores(self, inputs: FloatArray) -> FloatArray:
        left, right, feature, threshold = map(np.array, (self.left, self.right, self.feature, self.threshold))
        rounded = inputs.astype(np.float32)  # The thresholds were fitted on float32 values.
        nodes = np.zeros(len(inputs), np.int64)
        while len(rows := np.flatnonzero(left[nodes] != LEAF)):
            current_nodes = nodes[rows]
            nodes[rows] = np.where(
                rounded[rows, feature[current_nodes]] <= threshold[current_nodes],
                left[current_nodes],
                right[current_nodes],
            )
        return np.array(self.value, np.float64)[nodes]


class TreeEnsemble(msgspec.Struct, frozen=True, tag="trees"):
    """The sum of an offset and the trees' values."""

    trees: list[Tree]
    offset: list[float]
    gives_shares: bool
    """True if the sum is probabilities (a forest); False if it is logits (boosting)."""

    def compute_scores(self, inputs: FloatArray) -> FloatArray:
        total = np.tile(self.offset, (len(inputs), 1))
        for tree in self.trees:
            total += tree.compute_scores(inputs)
        return np.log(total + 1e-12) if self.gives_shares else total


Predictor = DensePredictor | TreeEnsemble


class Scaling(msgspec.Struct, frozen=True):
    """Imputes missing values with the median, then standardises. `spread` is the standard deviation."""

    median: list[float]
    mean: list[float]
    spread: list[float]

    def apply(self, features: FloatArray) -> FloatArray:
        scaled: FloatArray = (np.where(np.isnan(features), self.median, features) - self.mean) / self.spread
        return scaled


class FittedPipeline(msgspec.Struct, frozen=True):
    """The scaling and predictor that map raw features to one target."""

    scaling: Scaling
    predictor: Predictor
    classifies: bool

    def predict(self, features: FloatArray) -> FloatArray:
        """Return each row's class probabilities or, for regression, its predicted value."""
        scores = self.predictor.compute_scores(self.scaling.apply(features))
        if not self.classifies:
            return scores
        if scores.shape[1] == 1:
            scores = np.hstack([np.zeros_like(scores), scores])
        return np.asarray(softmax(scores, axis=1))


def build_linear_predictor(weights: FloatArray, bias: FloatArray) -> DensePredictor:
    return DensePredictor([DenseLayer(weights.tolist(), bias.tolist())])

"""A very small neural network that classifies an image's faults from all of its measurements.

It is trained on degraded copies of the model's training images, and on synthetic out-of-distribution images.
"""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from benchside.imaging.quality import ImageStatistics, Vector


class FaultClassifier(NamedTuple):
    """A two-layer perceptron. The field names are array keys in the guard's npz file."""

    inner: Vector
    inner_bias: Vector
    outer: Vector
    outer_bias: Vector

    def compute_log_odds(self, inputs: Vector) -> Vector:
        """Return the log odds of each fault, for one row of `inputs` or many."""
        hidden: Vector = np.maximum(inputs @ self.inner + self.inner_bias, 0)
        return hidden @ self.outer + self.outer_bias


def build_classifier_input(
    statistics: ImageStatistics, points: Mapping[str, Vector], distances: Iterable[float]
) -> Vector:
    """Concatenate an image's measurements.

    `distances` let the classifier detect kinds of image that it was not trained on, since any such kind is
    distant.
    """
    quality = statistics.quality
    scalars = (
        *statistics.detail,
        quality.highlights,
        quality.shadows,
        math.sqrt(quality.clipped),
        math.log(quality.sharpness),
        *(math.log1p(distance) for distance in distances),
    )
    content = points.get("features", points["layout"])
    return np.concatenate((scalars, points["colours"], points["stain"], content), dtype="f4")

"""The distance of an image from a model's training data in one feature space."""

import math
from typing import NamedTuple

import numpy as np

from benchside.imaging.quality import ImageStatistics, Vector

# In grey levels: a lamp or a batch of stain varies this much within any lab.
_LAB_SIGNATURE_TOLERANCE = 2.5


class FeatureSpace(NamedTuple):
    """The training data as a few clusters along its principal axes, and its spread off those axes.

    The field names are array keys in the guard's npz file.
    """

    mean: Vector
    axes: Vector
    """Orthonormal rows."""
    weights: Vector
    """The inverse standard deviation along each axis, and last, that in all other directions."""
    centres: Vector
    """One row per cluster, in weighted coordinates."""

    def compute_distance(self, point: Vector) -> float:
        """Return the Mahalanobis distance from `point` to the nearest cluster."""
        offset = point - self.mean
        projection = self.axes @ offset
        centre_offsets = self.centres - projection * self.weights[:-1]
        squared_residual = (
            max(float(offset @ offset - projection @ projection), 0) * float(self.weights[-1]) ** 2
        )
        return math.sqrt(float(np.vecdot(centre_offsets, centre_offsets).min()) + squared_residual)

    def to_named_arrays(self, prefix: str) -> dict[str, Vector]:
        """Return the arrays keyed `<prefix>.<field>`, as a bundle stores them."""
        return {f"{prefix}.{field_name}": array for field_name, array in self._asdict().items()}


def compute_feature_points(statistics: ImageStatistics, features: Vector | None) -> dict[str, Vector]:
    """Return an image's point in each feature space that a guard can have."""
    points = {"colours": statistics.colours, "stain": statistics.stain, "layout": statistics.layout}
    if features is not None:
        # Only the direction matters: the norm mostly follows contrast.
        points["features"] = features / (math.sqrt(features @ features) + 1e-6)
    return points


def compute_lab_signature(statistics: ImageStatistics) -> Vector:
    """Return the part of `statistics` that characterises a lab's lamp, stain and lens."""
    quality = statistics.quality
    return np.concatenate(
        (statistics.stain, (quality.highlights, quality.shadows, 100 * quality.sharpness)), dtype="f4"
    )


def fit_lab_space(signatures: Vector) -> FeatureSpace:
    """Fit a single cluster to one lab's `signatures`, from `compute_lab_signature`."""
    mean = signatures.mean(axis=0)
    variances, axes = np.linalg.eigh((signatures - mean).T @ (signatures - mean) / len(signatures))
    weights = np.append(1 / np.sqrt(variances.clip(0) + _LAB_SIGNATURE_TOLERANCE**2), 0)
    return FeatureSpace(
        *(np.ascontiguousarray(array, np.float32) for array in (mean, axes.T, weights, 0 * mean[None]))
    )

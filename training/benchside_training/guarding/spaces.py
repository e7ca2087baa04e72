"""Models the distribution of the training images in a space, and the distance limit for new images."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.model_selection import GroupKFold
from sklearn.utils.extmath import randomized_svd

from benchside.guard.feature_spaces import FeatureSpace

Points = NDArray[np.float32]

# Each stored axis and cluster summarises this many images on average, so that none reveals a single image.
_IMAGES_PER_AXIS = 10
_IMAGES_PER_CLUSTER = 50
_FOLD_COUNT = 4


class _SpaceCapacity(NamedTuple):
    axes: int
    clusters: int
    tolerance: float
    """A standard deviation added in every direction, however little the data varies along it."""


class FittedSpace(NamedTuple):
    space: FeatureSpace
    limit: float
    distances: NDArray[np.float64]
    """Each point's distance from a space that was fitted without its patient."""


def fit_space_with_limit(
    name: str, points: Points, patients: Sequence[str], *, validation_count: int
) -> FittedSpace:
    """Fit the space `name` and its distance limit.

    The last `validation_count` of `points` are from images that the network was not trained on.
    """
    capacity = _choose_capacity(name, points)
    distances = np.empty(len(points))
    groups = patients if len(set(patients)) >= _FOLD_COUNT else range(len(points))
    for train_rows, test_rows in GroupKFold(_FOLD_COUNT).split(points, groups=groups):
        space = _fit_space(points[train_rows], capacity)
        distances[test_rows] = [space.compute_distance(point) for point in points[test_rows]]
    quantile_distance = np.max(
        [np.quantile(distances, 0.99), np.quantile(distances[-validation_count:], 0.98), 1]
    )
    return FittedSpace(
        _fit_space(points, capacity), round(float(quantile_distance) * (1.15 + 5 / len(points)), 3), distances
    )


def fit_space(name: str, points: Points) -> FeatureSpace:
    """Fit the space `name` to `points`."""
    return _fit_space(points, _choose_capacity(name, points))


def fit_overall_limit(relative_distances: NDArray[np.float64]) -> tuple[float, NDArray[np.bool_]]:
    """Return the limit on the RMS distance over all spaces, and a mask of the images that exceed any limit.

    `relative_distances` has a row per space: the distances divided by its limit.
    """
    if len(relative_distances) == 1:
        return 1.0, np.asarray(relative_distances[0] > 1)
    overall, is_within_limits = (
        np.sqrt((relative_distances**2).mean(axis=0)),
        (relative_distances <= 1).all(axis=0),
    )
    quantile_distance = float(np.quantile(overall[is_within_limits], 0.99)) * (1.06 + 10 / len(overall))
    limit = round(min(max(quantile_distance, 0.5), 1), 3)
    return limit, ~is_within_limits | (overall > limit)


def _choose_capacity(name: str, points: Points) -> _SpaceCapacity:
    return {
        # In grey levels: another lamp or batch of stain must not make a result uncertain.
        "colours": _SpaceCapacity(axes=18, clusters=1, tolerance=4),
        "stain": _SpaceCapacity(axes=6, clusters=1, tolerance=2.5),
        "layout": _SpaceCapacity(axes=32, clusters=1, tolerance=4),
        # Without a tolerance, INT8 rounding would dominate along the lowest-variance axes.
        "features": _SpaceCapacity(
            axes=48, clusters=32, tolerance=0.2 * float(points.std(axis=0).mean()) + 1e-3
        ),
    }[name]


def _fit_space(points: Points, capacity: _SpaceCapacity) -> FeatureSpace:
    axes, clusters, tolerance = capacity
    mean = points.mean(axis=0)
    offsets = points - mean
    axis_count = max(1, min(axes, points.shape[1], len(points) // _IMAGES_PER_AXIS))
    directions = randomized_svd(offsets, axis_count, random_state=0)[2]
    projections = offsets @ directions.T
    residual_variance = max(float((offsets**2).sum() - (projections**2).sum()), 0) / len(points)
    centres, nearest = _cluster_points(projections, min(clusters, len(points) // _IMAGES_PER_CLUSTER))
    cluster_offsets = projections - centres[nearest]
    # Rotating to the principal axes of the within-cluster covariance makes one weight per axis exact.
    variances, rotation = np.linalg.eigh(cluster_offsets.T @ cluster_offsets / len(points))
    deviations = np.sqrt(
        np.append(variances, residual_variance / max(points.shape[1] - axis_count, 1)).clip(0) + tolerance**2
    )
    parts = (mean, rotation.T @ directions, 1 / deviations, centres @ rotation / deviations[:-1])
    return FeatureSpace(*(np.ascontiguousarray(part, np.float32) for part in parts))


def _cluster_points(points: Points, count: int) -> tuple[Points, NDArray[np.intp]]:
    """Return the cluster centres and each point's nearest one. A cluster of a few outliers is dropped."""
    centres = np.zeros((1, points.shape[1]), np.float32)
    count = min(count, len(np.unique(points, axis=0)))
    if count > 1:
        kmeans = KMeans(count, n_init=1, random_state=0).fit(points)
        centres = kmeans.cluster_centers_[np.bincount(kmeans.labels_, minlength=count) >= _IMAGES_PER_AXIS]
    return centres, ((centres**2).sum(axis=1) - 2 * points @ centres.T).argmin(axis=1)

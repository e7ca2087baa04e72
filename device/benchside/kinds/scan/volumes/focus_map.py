"""Record which focus each voxel of a lesion mask belongs to."""

import itertools

import numpy as np
from numpy.typing import NDArray

from benchside.kinds.scan.volumes.volume import Affine


def transfer_labels(
    labels: NDArray[np.int32], mask: NDArray[np.bool_], to_labels: Affine
) -> NDArray[np.int32]:
    """Return the nearest non-zero value of `labels` for each voxel of `mask`, in the order of `mask.nonzero`.

    `to_labels` maps indices of `mask` to indices of `labels`. `mask` was interpolated from the grid of
    `labels`, so one of the eight voxels around each of its own is labelled.
    """
    positions = np.argwhere(mask) @ to_labels[:3, :3].T + to_labels[:3, 3]
    nearest_labels, min_distances = np.zeros(len(positions), np.int32), np.full(len(positions), np.inf)
    for offset in itertools.product((0, 1), repeat=3):
        corners = (np.floor(positions).astype(np.intp) + offset).clip(0, np.array(labels.shape) - 1)
        corner_labels, distances = labels[tuple(corners.T)], ((corners - positions) ** 2).sum(axis=1)
        is_nearer = (corner_labels > 0) & (distances < min_distances)
        nearest_labels[is_nearer], min_distances[is_nearer] = corner_labels[is_nearer], distances[is_nearer]
    return nearest_labels

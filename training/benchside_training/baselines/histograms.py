"""Represents a brain scan as 945 features: the intensity histograms of its 3 x 3 x 3 blocks."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from benchside.errors import InputRejectedError
from benchside.kinds.scan.spec import VolumeOptions
from benchside.kinds.scan.volumes.intensity import crop_to_brain
from benchside.kinds.scan.volumes.study import read_volume
from benchside.kinds.scan.volumes.volume import Volume
from benchside.reasons import Reason
from benchside_training.baselines.predictors import FloatArray

BLOCKS_PER_AXIS = 3
BIN_COUNT = 35
FEATURE_COUNT = BLOCKS_PER_AXIS**3 * BIN_COUNT
_BRIGHT_PERCENTILE = 99
_TOP_OF_LAST_BIN = 1.1
_DISTANCE_MARGIN = 1.25


def read_scan_features(path: Path, options: VolumeOptions) -> FloatArray:
    try:
        return compute_block_histograms(crop_to_brain(read_volume(path, options)))
    except InputRejectedError as rejection:
        message = rejection.message if path.name in rejection.message else f"{path}: {rejection.message}"
        raise InputRejectedError(rejection.reason, message) from None


def compute_block_histograms(brain: Volume) -> FloatArray:
    """Return the square root of the volume in millilitres in each bin of each block.

    Millilitres do not depend on the voxel size, and the square root equalises the noise of small and large
    counts.
    """
    tissue = brain.data[brain.data > 0]
    if min(brain.data.shape) < BLOCKS_PER_AXIS or not tissue.size:
        raise InputRejectedError(Reason.EMPTY, "there is no brain in the volume to cut into blocks")
    max_intensity = np.percentile(tissue, _BRIGHT_PERCENTILE) * _TOP_OF_LAST_BIN
    blocks = [brain.data]
    for axis in range(3):
        blocks = [part for block in blocks for part in np.array_split(block, BLOCKS_PER_AXIS, axis)]
    counts = [_compute_soft_histogram(block[block > 0] / float(max_intensity)) for block in blocks]
    features: FloatArray = np.sqrt(np.concatenate(counts) * np.prod(brain.voxel_mm) / 1000)
    return features


def _compute_soft_histogram(levels: NDArray[np.floating]) -> FloatArray:
    """Split each voxel between its two nearest bins; hard edges would alias with the scan's quantisation."""
    position = np.minimum(levels, 1) * (BIN_COUNT - 1)
    lower = np.minimum(position.astype(np.intp), BIN_COUNT - 2)
    upper_weight = position - lower
    return np.asarray(
        np.bincount(lower, 1 - upper_weight, BIN_COUNT) + np.bincount(lower + 1, upper_weight, BIN_COUNT),
        np.float64,
    )


class InDistributionRegion(msgspec.Struct, frozen=True):
    """The region of feature space with the training scans. A scan of another contrast is far outside it."""

    centre: list[float]
    radius: float

    def find_uncertainty_reason(self, features: FloatArray) -> str | None:
        distance = float(np.linalg.norm(features - self.centre))
        if distance <= self.radius:
            return None
        return f"the scan is unlike those learnt from (distance {distance:.3g}, limit {self.radius:.3g})"


def fit_in_distribution_region(scans: Sequence[FloatArray] | FloatArray) -> InDistributionRegion:
    centre = np.median(scans, axis=0)
    # A percentile, so that one outlier among the training scans does not make the radius accept everything.
    typical_distance = np.percentile(np.linalg.norm(scans - centre, axis=1), 98)
    return InDistributionRegion(centre.tolist(), float(typical_distance * _DISTANCE_MARGIN))

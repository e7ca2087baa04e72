"""Fits the atlas with which a single-level model detects other levels and contrasts."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import replace

from benchside.kinds.scan.spec import Atlas
from benchside.kinds.scan.volumes.atlas import (
    compute_atlas_similarity,
    compute_fluid_pattern,
    compute_tissue_pattern,
)
from benchside.kinds.scan.volumes.volume import Floats
from benchside_training.datasets.samples import Sample

# For each measure, this percentage of the training slices is outside the limit. Most of those are failed
# registrations, or brains whose ventricles a lesion has closed.
_OUTLIER_PERCENT = 1.5
_AIR_NOISE_MARGIN = 8


def fit_atlas(samples: Sequence[Sample]) -> Atlas:
    planes = [sample.load_image()[..., 0].astype(np.float32) for sample in samples]
    mean_atlas = Atlas(
        fluid=_compute_mean_pattern(planes, compute_fluid_pattern),
        tissue=_compute_mean_pattern(planes, compute_tissue_pattern),
        least_level=0,
        least_contrast=0,
        brightest_fluid=0,
        brightest_air=0,
    )
    measures = np.array([compute_atlas_similarity(plane, mean_atlas) for plane in planes])
    level, contrast, _, _ = np.percentile(measures, _OUTLIER_PERCENT, axis=0).round(3).tolist()
    _, _, fluid, air = np.percentile(measures, 100 - _OUTLIER_PERCENT, axis=0).round(1).tolist()
    return replace(
        mean_atlas,
        least_level=level,
        least_contrast=contrast,
        brightest_fluid=fluid,
        brightest_air=air + _AIR_NOISE_MARGIN,
    )


def _compute_mean_pattern(planes: Sequence[Floats], compute_pattern: Callable[[Floats], Floats]) -> bytes:
    """Return the mean pattern, symmetrised and rescaled to uint8. Neither affects a correlation."""
    mean = np.mean([compute_pattern(plane) for plane in planes], axis=0)
    mean = mean + mean[:, ::-1]
    return bytes(np.rint(255 * (mean - mean.min()) / (np.ptp(mean) + 1e-9)).astype(np.uint8).tobytes())

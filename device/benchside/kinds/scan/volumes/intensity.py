"""Segment the head in a scan and normalise its intensity, whatever the scanner's units."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchside.errors import InputRejectedError
from benchside.kinds.scan.volumes.volume import Floats, Volume
from benchside.reasons import Reason

# The head's median after normalisation. This leaves room for lesions 1.8 times as bright.
TISSUE_GREY = 140


def compute_foreground_mask(values: NDArray[Any]) -> NDArray[np.bool_]:
    """Return the mask of `values` brighter than air. Bright lesions and fluid barely affect the threshold."""
    samples = values[(slice(None, None, 2),) * values.ndim] if values.size > 1 << 20 else values
    samples = np.maximum(samples, 0, dtype=np.float64).ravel()
    threshold = samples.mean()
    for _ in range(4):
        bright = samples > threshold
        if bright.all() or not bright.any():
            return np.zeros(values.shape, bool)
        air_mean = samples[~bright].mean()
        threshold = air_mean + 0.35 * (samples[bright].mean() - air_mean)
    return np.asarray(values > np.float32(threshold))


def segment_head(values: Floats) -> NDArray[np.bool_]:
    """Return the head mask, clipping `values` first.

    A large infarct may be four times as bright as the brain, which would then be classified as air.
    """
    bright = values[values > max(values.mean(dtype=np.float64), 0)]
    return compute_foreground_mask(np.minimum(values, 1.5 * np.median(bright)) if bright.size else values)


def compute_tissue_median(values: NDArray[Any], head_mask: NDArray[np.bool_]) -> float:
    """Return the median of the positive `values` within `head_mask`, or 1 if there are none."""
    inside = values[head_mask & (values > 0)]
    return float(np.median(inside, overwrite_input=True)) if inside.size else 1.0


def normalise_intensity(values: NDArray[Any], tissue_median: float) -> Floats:
    """Scale `values` so that `tissue_median` becomes `TISSUE_GREY`, and clip them to 0 to 255."""
    return np.asarray(np.clip(values * np.float64(TISSUE_GREY / tissue_median), 0, 255), np.float32)


def compute_head_mask(volume: Volume) -> NDArray[np.bool_]:
    """Return the foreground mask of `volume`. Raise `InputRejectedError` if it is empty."""
    head_mask = compute_foreground_mask(volume.data)
    if not head_mask.any():
        raise InputRejectedError(
            Reason.NO_BRAIN, "the volume is blank: no voxel is brighter than the rest and above zero"
        )
    return head_mask


def compute_bounding_box(head_mask: NDArray[np.bool_]) -> tuple[slice, ...]:
    """Return the bounding box of the non-empty `head_mask`, ignoring distant specks of noise."""
    box = []
    for axis in range(head_mask.ndim):
        counts = head_mask.sum(axis=tuple(other for other in range(head_mask.ndim) if other != axis))
        occupied = np.flatnonzero(counts > 0.02 * counts.max())
        box.append(slice(int(occupied[0]), int(occupied[-1]) + 1))
    return tuple(box)


def crop_to_brain(volume: Volume) -> Volume:
    """Crop `volume` to the bounding box of the brain, or of the head if the skull was not stripped."""
    box = compute_bounding_box(compute_head_mask(volume))
    shift = np.eye(4)
    shift[:3, 3] = [axis_range.start for axis_range in box]
    return Volume(np.asfortranarray(volume.data[box]), volume.affine @ shift)

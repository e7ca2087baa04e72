"""Convert samples of any bit depth to 8 bits, without making a dark image look well exposed."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

# 10 and 14 bits are never inferred: they are indistinguishable from 12 and 16 bits at a quarter of the
# exposure.
_CANDIDATE_BIT_DEPTHS = (8, 12, 16)
_SAMPLE_COUNT = 1 << 18
# The brightest samples may be hot pixels.
_PEAK_QUANTILE = 0.9995


def to_eight_bits(samples: NDArray[Any], bit_depth: int | None) -> NDArray[np.uint8]:
    """Scale `samples` (height x width x channels) to uint8.

    `bit_depth` is the number of bits that the camera uses, from the file or the config. If None, it is
    inferred.
    """
    if samples.dtype == np.uint8 and (bit_depth or 8) >= 8:
        return samples
    step = max(1, round((samples.size / _SAMPLE_COUNT) ** 0.5))
    subsample = np.nan_to_num(samples[::step, ::step].astype(np.float32), posinf=0, neginf=0)
    peak_value = float(np.quantile(subsample, _PEAK_QUANTILE))
    is_float = samples.dtype.kind == "f"
    if is_float and peak_value <= 2:
        gain, offset = 255.0, 0.0
    else:
        bit_depth = bit_depth or _infer_bit_depth(subsample, peak_value)
        # Integers lose their low bits, as in a camera's own 8-bit mode.
        gain = 2.0 ** (8 - bit_depth) if bit_depth >= 8 else 255 / (2**bit_depth - 1)
        offset = 0 if is_float or bit_depth <= 8 else gain / 2 - 0.5
    result = np.empty(samples.shape, np.uint8)
    band_height = max(1, _SAMPLE_COUNT * 4 // samples[0].size)
    for top in range(0, len(samples), band_height):
        band = samples[top : top + band_height]
        if band.dtype != np.uint16:
            band = np.nan_to_num(band.astype(np.float32), copy=False).clip(0)
        result[top : top + band_height] = cv2.convertScaleAbs(band, alpha=gain, beta=offset).reshape(
            band.shape
        )
    return result


def _infer_bit_depth(subsample: NDArray[np.float32], peak_value: float) -> int:
    """Return the smallest bit depth that holds `peak_value` and whose levels `subsample` fills.

    An image that was scaled up from fewer bits has gaps between its levels.
    """
    gaps = np.diff(np.unique(subsample))
    gap = float(np.quantile(gaps, 0.25)) if len(gaps) else 1
    return next(
        (
            bit_depth
            for bit_depth in _CANDIDATE_BIT_DEPTHS
            if peak_value < 2**bit_depth and gap < 2 ** (bit_depth - 7)
        ),
        _CANDIDATE_BIT_DEPTHS[-1],
    )

"""Cheap statistics of a preprocessed image: exposure, focus, colour and a thumbnail."""

import math
import operator
from functools import cache
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.imaging.decode import ImageArray

Vector = NDArray[np.float32]

_THUMBNAIL_SIDE = 16
# In grey levels. The sensor noise of a featureless image stays below this after resizing.
_BLANK_STD_THRESHOLD = 3.0
_MIN_CLIPPED_LEVEL = 253
_FAR_OFFSET_PIXELS = 8
# Outer radii of the centre and of the ring around it, as fractions of half the side. The rest is the border.
_ZONE_RADII = (0.3, 0.75)


class QualityMetrics(NamedTuple):
    highlights: float
    """The 98th percentile of the grey levels."""
    shadows: float
    """The 2nd percentile of the grey levels."""
    clipped: float
    """The fraction of pixels that are white."""
    sharpness: float
    """Ratio of adjacent to distant pixel differences, in the direction where it is smallest.

    Contrast cancels out. Blur and camera shake lower it, and noise raises it.
    """


class ImageStatistics(NamedTuple):
    quality: QualityMetrics
    layout: Vector
    """The thumbnail's pixels."""
    colours: Vector
    """Each channel's mean and standard deviation in the centre, the ring around it and the border."""
    stain: Vector
    """Each channel's mean, and its regression slope on the middle channel."""
    detail: tuple[float, float]
    """Logarithms of the RMS and the maximum Laplacian, each relative to the grey range."""


def is_blank(image: ImageArray) -> bool:
    """Return whether `image` is nearly one uniform colour."""
    return bool(cv2.meanStdDev(image)[1].max() < _BLANK_STD_THRESHOLD)


def compute_image_statistics(image: ImageArray) -> ImageStatistics:
    grey: Any = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY) if image.shape[2] == 3 else image[..., 0]
    cumulative_histogram = cv2.calcHist([grey], [0], None, [256], [0, 256]).cumsum()
    shadows, highlights = cumulative_histogram.searchsorted((0.02 * grey.size, 0.98 * grey.size)).tolist()
    clipped = 1 - float(cumulative_histogram[_MIN_CLIPPED_LEVEL - 1]) / grey.size

    thumbnail = _create_thumbnail(image)
    pixels = thumbnail.reshape(-1, image.shape[2]).astype(np.float32)
    quality = QualityMetrics(highlights, shadows, clipped, _compute_sharpness(grey))
    return ImageStatistics(
        quality,
        pixels.ravel(),
        *_compute_colour_statistics(pixels, _build_zone_weights(*thumbnail.shape[:2])),
        _compute_detail(grey, highlights - shadows),
    )


def _compute_detail(grey: ImageArray, contrast: float) -> tuple[float, float]:
    # Exclude the border, where any gradient gives a nonzero Laplacian.
    laplacian = cv2.Laplacian(grey, cv2.CV_16S, ksize=3)[1:-1, 1:-1]
    if not laplacian.size:
        return 0, 0
    rms, peak = cv2.norm(laplacian) / math.sqrt(grey.size), cv2.norm(laplacian, cv2.NORM_INF)
    return math.log((rms + 1) / (contrast + 1)), math.log((peak + 1) / (contrast + 1))


def _compute_colour_statistics(pixels: Vector, zone_weights: Vector) -> tuple[Vector, Vector]:
    means = zone_weights @ pixels
    stds = np.sqrt(np.abs(zone_weights @ (pixels * pixels) - means * means))
    middle_channel, offsets = pixels.shape[1] // 2, pixels - means[-1]
    covariances = offsets[:, middle_channel] @ offsets
    # In percent, so that one tolerance suits these and grey levels alike.
    slopes = covariances * (
        100 / (float(covariances[middle_channel]) + _BLANK_STD_THRESHOLD**2 * len(pixels))
    )
    return np.concatenate((means[:-1], stds[:-1]), axis=None), np.concatenate((means[-1], slopes))


def _compute_sharpness(grey: ImageArray) -> float:
    far_offset = min(_FAR_OFFSET_PIXELS, min(grey.shape) // 2)
    if not far_offset:
        return 1.0
    return float(
        min(
            map(
                operator.truediv,
                _compute_rms_differences(grey, 1),
                _compute_rms_differences(grey, far_offset),
            )
        )
    )


def _compute_rms_differences(grey: ImageArray, offset: int) -> list[float]:
    """Return the RMS difference of pixels `offset` apart: vertically, horizontally and on both diagonals."""
    head, tail = slice(None, -offset), slice(offset, None)
    pairs = (
        (grey[head], grey[tail]),
        (grey[:, head], grey[:, tail]),
        (grey[head, head], grey[tail, tail]),
        (grey[head, tail], grey[tail, head]),
    )
    # The 0.01 keeps the ratio finite for stripes.
    return [cv2.norm(original, shifted) / math.sqrt(original.size) + 0.01 for original, shifted in pairs]


def _create_thumbnail(image: ImageArray) -> Any:
    """Downsample `image` by averaging whole blocks, which is several times faster than other resizing."""
    height, width = image.shape[:2]
    block_height, block_width = math.ceil(height / _THUMBNAIL_SIDE), math.ceil(width / _THUMBNAIL_SIDE)
    rows, columns = height // block_height, width // block_width
    top, left = height % block_height // 2, width % block_width // 2
    blocks = image[top : top + rows * block_height, left : left + columns * block_width]
    return cv2.resize(blocks, (columns, rows), interpolation=cv2.INTER_AREA)


@cache
def _build_zone_weights(height: int, width: int) -> Vector:
    """Return one row of weights summing to 1 for each zone, and a last row for the whole image."""
    y, x = ((np.arange(side) + 0.5) * 2 / side - 1 for side in (height, width))
    zone = np.searchsorted(_ZONE_RADII, np.hypot(y[:, None], x).ravel())
    masks = np.vstack([zone == np.arange(len(_ZONE_RADII) + 1)[:, None], zone >= 0])
    return np.asarray(masks / np.maximum(masks.sum(axis=1, keepdims=True), 1), np.float32)

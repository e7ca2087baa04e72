"""Distinguish an image of one centred cell, as an analyser frames it, from a microscope field."""

import numpy as np

from benchside.kinds.smear.detection.image_ops import Pixels
from benchside.kinds.smear.spec import CellGeometry, FieldOptions

# Camera frames have an aspect ratio of at least 5:4.
_MAX_SQUARE_ASPECT_RATIO = 1.24


def matches_training_layout(pixels: Pixels, geometry: CellGeometry, options: FieldOptions) -> bool:
    """Return whether `pixels` is one cell at the training image size, so that no measurement is needed."""
    return matches_training_size(pixels.shape[:2], geometry, options) and has_obvious_nucleus(pixels)


def matches_training_size(size: tuple[int, ...], geometry: CellGeometry, options: FieldOptions) -> bool:
    """Return whether `size` fits a training image. Analysers widen it a little for large cells or
    clusters.
    """
    if options.layout == "field" or options.um_per_pixel not in (None, geometry.um_per_pixel):
        return False
    short_side, long_side = sorted(size)
    return (
        abs(short_side - geometry.cell_side) <= 0.07 * geometry.cell_side
        and long_side <= _MAX_SQUARE_ASPECT_RATIO * short_side
    )


def has_obvious_nucleus(pixels: Pixels) -> bool:
    """Return whether deep purple fills much of the centre.

    Samples only 64 pixels, since this runs for every single-cell image.
    """
    height, width = pixels.shape[:2]
    step = max(1, height // 36)
    centre = pixels[height * 2 // 5 : height * 3 // 5 : step, width * 2 // 5 : width * 3 // 5 : step]
    return bool(np.count_nonzero(centre[..., 0] // 2 > centre[..., 1] * 0.85) * 4 >= centre.size // 3)


def may_be_single_cell(size: tuple[int, int], geometry: CellGeometry, um_per_pixel: float | None) -> bool:
    """Return whether `size` allows a single-cell image. A non-square image qualifies only if it is small."""
    if um_per_pixel is not None:
        return is_single_cell_size(size, geometry, um_per_pixel)
    short_side, long_side = sorted(size)
    return long_side <= geometry.cell_side * (
        6 if long_side <= _MAX_SQUARE_ASPECT_RATIO * short_side else 1.5
    )


def is_single_cell_size(size: tuple[int, int], geometry: CellGeometry, um_per_pixel: float | None) -> bool:
    """Return whether `size` has the shape of a single-cell image and covers too little slide for a field."""
    short_side, long_side = sorted(size)
    is_square = long_side <= _MAX_SQUARE_ASPECT_RATIO * short_side
    if um_per_pixel is None:
        return is_square and long_side <= 3 * geometry.cell_side
    return long_side * um_per_pixel <= geometry.cell_um * (1.5 if is_square else 0.7)

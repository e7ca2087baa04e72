"""Image operations shared by the cell detection steps."""

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
# x, y, width and height in pixels.
Box = tuple[int, int, int, int]


def downsample_image(pixels: Pixels, factor: int) -> Pixels:
    """Average blocks of `factor` x `factor` pixels. Integer factors use OpenCV's fast path."""
    if factor == 1:
        return pixels
    height, width = max(1, pixels.shape[0] // factor), max(1, pixels.shape[1] // factor)
    trimmed = pixels[: height * factor, : width * factor]
    if factor > 3:
        # Sixteen samples per block are enough, and take a fraction of the time.
        trimmed = np.asarray(
            cv2.resize(trimmed, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR), np.uint8
        )
    return np.asarray(cv2.resize(trimmed, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def resize_quickly(pixels: Pixels, width: int, height: int) -> Pixels:
    """Resize `pixels`. Most of a reduction is done by the fast block average."""
    block_side = max(1, min(pixels.shape[1] // width, pixels.shape[0] // height))
    return np.asarray(cv2.resize(downsample_image(pixels, block_side), (width, height)), np.uint8)


def build_square_box(box: Box, side: int) -> Box:
    """Return the square of `side` pixels that has the centre of `box`."""
    x, y, width, height = box
    return x + (width - side) // 2, y + (height - side) // 2, side, side

"""A perceptual hash of a cell and its neighbours, used to recognise the same cell in overlapping fields.

Two fields of one slide have the same pixel size, but its estimate differs between them by a tenth. So window
sizes are in pixels, from a fixed geometric series, and the two sizes nearest to 20 µm are both hashed.
"""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.imaging.dct_hash import DCT_SIDE, hash_square
from benchside.kinds.smear.detection.image_ops import Box, build_square_box
from benchside.kinds.smear.detection.slide_image import SlideImage

_WINDOW_UM, _CONTEXT_UM = 20, 36
_CENTRE = (DCT_SIDE - 1) / 2
_GAUSSIAN = np.exp(-(((np.arange(DCT_SIDE, dtype=np.float32) - _CENTRE) / 12) ** 2) / 2)
_CENTRE_WEIGHTS = np.outer(_GAUSSIAN, _GAUSSIAN)


def compute_perceptual_hash(image: SlideImage, box: Box, um_per_pixel: float) -> str:
    """Return the hash of the cell in `box`: for each window, its side and 192 bits in hex."""
    size_level = math.floor(2 * math.log2(_WINDOW_UM / um_per_pixel))
    sides = [round(2 ** (level / 2)) for level in (size_level, size_level + 1)]
    context_side = max(1, round(_CONTEXT_UM / um_per_pixel))
    rendered_side = max(8, round(context_side * DCT_SIDE / sides[0]))
    context = image.render(build_square_box(box, context_side), rendered_side, rendered_side)
    green = context[..., 1].astype(np.float32)
    return " ".join(f"{side}:{_hash_window(green, side * rendered_side / context_side)}" for side in sides)


def _hash_window(green: NDArray[np.float32], side: float) -> str:
    size = max(8, round(len(green) * DCT_SIDE / side))
    resized = cv2.resize(green, (size, size), interpolation=cv2.INTER_AREA)
    step = side / DCT_SIDE * size / len(green)
    x = y = (size - 1) / 2
    # A cell's box shifts between images, but its darkness centroid does not, so centre the window on that.
    for _ in range(5):
        window = cv2.warpAffine(
            resized,
            np.array([[step, 0, x - _CENTRE * step], [0, step, y - _CENTRE * step]]),
            (DCT_SIDE, DCT_SIDE),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        darkness = np.maximum(cv2.mean(window)[0] + 20 - window, 0)
        moments = cv2.moments(darkness * darkness * darkness * _CENTRE_WEIGHTS)
        x += step * (moments["m10"] / moments["m00"] - _CENTRE)
        y += step * (moments["m01"] / moments["m00"] - _CENTRE)
    return hash_square(window)

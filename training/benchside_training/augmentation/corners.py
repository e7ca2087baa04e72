"""In-domain images without a subject, made from the corners of images that have one."""

import math

import cv2
import numpy as np

from benchside.imaging.decode import ImageArray
from benchside_training.datasets.samples import Sample

# A corner that covers this fraction of each side does not overlap a centred subject.
_CORNER_FRACTION = 1 / 3


def has_empty_corners(sample: Sample) -> bool:
    """Return whether the corners of `sample` are free of the subject.

    A box that extends far beyond the file's edge contains the subject's reflection.
    """
    return sample.box is None or min(sample.box[:2]) > -sample.box[2] / 8


def extract_corner(image: ImageArray, rng: np.random.Generator) -> ImageArray:
    """Return a random corner of `image`, centred at its original scale and padded by reflection."""
    height, width = image.shape[:2]
    row_count, column_count = math.ceil(height * _CORNER_FRACTION), math.ceil(width * _CORNER_FRACTION)
    corner = image[:: rng.choice((-1, 1)), :: rng.choice((-1, 1))][:row_count, :column_count]
    top, left = (height - row_count) // 2, (width - column_count) // 2
    padded = cv2.copyMakeBorder(
        corner, top, height - row_count - top, left, width - column_count - left, cv2.BORDER_REFLECT
    )
    return np.asarray(padded, np.uint8)

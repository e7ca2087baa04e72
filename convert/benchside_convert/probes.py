"""Generated images for checks and self-tests. They hold no patient data, and no two channels are alike."""

import io

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.kinds.smear.synthetic import CELL_TYPES, draw_cell

_TINTS = ((1.0, 0.55, 0.2), (0.25, 0.6, 1.0), (0.5, 1.0, 0.3), (0.9, 0.3, 0.7))


def generate_probe_images() -> list[ImageArray]:
    """Return alternating synthetic cells and tinted noise images, in BGR.

    The noise images are not square, so that a transposition is detected.
    """
    rng = np.random.default_rng(0)
    images = []
    for seed, (kind, tint) in enumerate(zip(CELL_TYPES, _TINTS, strict=False)):
        octaves = [cv2.resize(rng.random((side, side, 3)), (300, 260)) for side in (4, 13, 60)]
        noise_image = np.average(np.array(octaves), axis=0, weights=(4, 2, 1)) * tint * 255
        images += [draw_cell(kind, seed=seed, side=240), noise_image.astype(np.uint8)]
    return images


def generate_extreme_images(preparation: PreprocessingConfig) -> NDArray[np.uint8]:
    """Return prepared images with the most extreme pixel values: black, white and binary noise.

    They drive activations as far as a file can.
    """
    noise = np.random.default_rng(0).integers(0, 2, preparation.shape) * 255
    return np.stack([np.zeros_like(noise), np.full_like(noise, 255), noise]).astype(np.uint8)


def encode_png(image: ImageArray) -> bytes:
    """Encode the BGR `image` as a standard RGB PNG, so that a decoder that swaps channels is detected."""
    buffer = io.BytesIO()
    Image.fromarray(image[..., ::-1]).save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()

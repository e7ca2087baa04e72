"""A perceptual hash of 192 bits: the signs of an image's low frequencies."""

import cv2
import numpy as np

from benchside.imaging.decode import ImageArray

DCT_SIDE, _FREQUENCY_COUNT = 48, 16
# Skip DCT coefficients that are even in both directions: they describe a round blob, which every cell is.
_COEFFICIENT_MASK = np.add.outer(np.arange(_FREQUENCY_COUNT) % 2, np.arange(_FREQUENCY_COUNT) % 2) > 0


def hash_square(window: cv2.typing.MatLike) -> str:
    """Return the hash in hex of `window`, a float32 plane of `DCT_SIDE` x `DCT_SIDE`."""
    return (
        np.packbits(cv2.dct(window)[:_FREQUENCY_COUNT, :_FREQUENCY_COUNT][_COEFFICIENT_MASK] > 0)
        .tobytes()
        .hex()
    )


def hash_network_input(preprocessed: ImageArray) -> str:
    """Return the `likeness` of a single subject. Its window, 0, is the network's whole input."""
    plane = preprocessed[..., preprocessed.shape[2] // 2]
    return f"0:{hash_square(cv2.resize(plane, (DCT_SIDE, DCT_SIDE)).astype(np.float32))}"

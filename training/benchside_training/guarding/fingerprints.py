"""Hashes of a model's training images, with which `evaluate` distinguishes them from new ones."""

import hashlib

import numpy as np
from msgspec.structs import replace

from benchside.bundle.bundle import Bundle
from benchside.bundle.guard import GUARD_ARRAYS_FILE
from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing import crop_centre_square, preprocess_image
from benchside.imaging.preprocessing_config import PreprocessingConfig

FINGERPRINTS_KEY = "fingerprints"


def compute_fingerprint(image: ImageArray, preparation: PreprocessingConfig) -> int:
    """Hash the net's input pixels, so that a file's name, directory and lossless format do not matter.

    Bundles store these hashes, so the crop is always the exact centre, although preparation may shift it by a
    pixel.
    """
    centre = image if preparation.crop is None else crop_centre_square(image, preparation.crop)
    pixels = preprocess_image(centre, replace(preparation, crop=None)).tobytes()
    return int.from_bytes(hashlib.blake2b(pixels, digest_size=8).digest(), "little", signed=True)


def read_fingerprints(bundle: Bundle) -> frozenset[int] | None:
    """Return the fingerprints in `bundle`, or None if it has no record of its training images."""
    if GUARD_ARRAYS_FILE not in bundle.manifest.checksums:
        return None
    with np.load(bundle.directory / GUARD_ARRAYS_FILE) as arrays:
        return frozenset(arrays[FINGERPRINTS_KEY].tolist()) if FINGERPRINTS_KEY in arrays else None

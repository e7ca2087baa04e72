"""Render a stored file as the JPEGs that the page shows."""

import cv2

from benchside.imaging.decode import ImageArray, decode_image
from benchside.imaging.preprocessing import resize_image
from benchside.inference.options import AnalysisOptions
from benchside.kinds.registry import (
    load_result_presenter,
)
from benchside.page.rendition import Rendition
from benchside.results import Result
from benchside.storage.data_directory import DataDirectory

cv2.setNumThreads(1)

# The longest side of a small and of a large rendition, in pixels.
SMALL_SIDE, LARGE_SIDE = 176, 1800


def render_jpegs(
    data: bytes, result: Result, rendition: Rendition, data_directory: DataDirectory, options: AnalysisOptions
) -> dict[Rendition, bytes]:
    """Return the JPEG for `rendition`, if it exists, and others that are cheap once `data` is decoded."""
    if (
        renditions := load_result_presenter(result).render_images(
            data, result, rendition, data_directory, options
        )
    ) is not None:
        return renditions
    if rendition.part is not None:
        return {}
    max_side = LARGE_SIDE if rendition.size == "large" else SMALL_SIDE
    return {rendition: encode_thumbnail(decode_image(data, options.limits), max_side)}


def encode_thumbnail(image: ImageArray, max_side: int) -> bytes:
    """Return `image` as a JPEG, downscaled so that no side exceeds `max_side` pixels."""
    height, width = image.shape[:2]
    if (scale := max_side / max(height, width)) < 1:
        image = resize_image(image, max(1, round(width * scale)), max(1, round(height * scale)))
    return encode_jpeg(image)


def encode_jpeg(image: ImageArray) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()

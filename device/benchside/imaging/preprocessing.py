"""The single preprocessing implementation, shared by training, verification and serving."""

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing_config import PreprocessingConfig


def preprocess_image(image: ImageArray, preprocessing: PreprocessingConfig) -> ImageArray:
    """Crop, resize and reorder the BGR `image` into the uint8 input of a bundle's network."""
    if preprocessing.crop is not None:
        image = crop_centre_square(
            image, preprocessing.crop, alignment=get_crop_alignment(image, preprocessing)
        )
    image = resize_image(image, preprocessing.width, preprocessing.height)
    if preprocessing.channels != "bgr":
        conversion = cv2.COLOR_BGR2GRAY if preprocessing.channels == "grey" else cv2.COLOR_BGR2RGB
        image = np.asarray(cv2.cvtColor(image, conversion), np.uint8)
    return image.reshape(preprocessing.shape)


def is_half_size_crop(size: tuple[int, ...], preprocessing: PreprocessingConfig) -> bool:
    """Return whether an image of `size` is preprocessed by averaging 2 x 2 blocks of its centre crop."""
    if preprocessing.crop is None or preprocessing.width != preprocessing.height:
        return False
    return all(
        round(min(size) // divisor * preprocessing.crop) * divisor == 2 * preprocessing.width
        for divisor in (1, 2)
    )


def get_crop_alignment(image: ImageArray, preprocessing: PreprocessingConfig) -> int:
    """Return 2 if the crop is halved, else 1. An even origin makes a half-size JPEG decode match it."""
    return 2 if is_half_size_crop(image.shape[:2], preprocessing) else 1


def crop_centre_square(image: ImageArray, side_fraction: float, *, alignment: int = 1) -> ImageArray:
    """Return the centre square whose side is `side_fraction` of the shorter side of `image`.

    Its origin is a multiple of `alignment`.
    """
    height, width = image.shape[:2]
    side = max(1, round(min(height, width) * side_fraction))
    top, left = (height - side) // (2 * alignment) * alignment, (width - side) // (2 * alignment) * alignment
    return image[top : top + side, left : left + side]


def resize_image(image: ImageArray, width: int, height: int) -> ImageArray:
    """Resize `image`, with area averaging when downscaling so that fine texture does not alias."""
    is_downscaling = image.shape[0] >= height or image.shape[1] >= width
    interpolation = cv2.INTER_AREA if is_downscaling else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(image, (width, height), interpolation=interpolation), np.uint8)


def to_blob(preprocessed: ImageArray, preprocessing: PreprocessingConfig) -> NDArray[np.float32]:
    """Convert one `preprocessed` image or a batch to Caffe's input blob. An IR does this inside its graph."""
    mean, scale = np.array(preprocessing.mean, np.float32), np.array(preprocessing.scale, np.float32)
    return np.ascontiguousarray(np.moveaxis((preprocessed - mean) * scale, -1, -3), np.float32)

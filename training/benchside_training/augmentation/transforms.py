"""Random label-preserving transforms of a training image."""

import math
from typing import Annotated

import cv2
import msgspec
import numpy as np
from numpy.typing import NDArray

from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing import (
    crop_centre_square,
    get_crop_alignment,
    preprocess_image,
    resize_image,
)
from benchside.imaging.preprocessing_config import PreprocessingConfig

Probability = Annotated[float, msgspec.Meta(ge=0, le=1)]
MinScaleFactor = Annotated[float, msgspec.Meta(ge=0.25, le=1)]
MaxScaleFactor = Annotated[float, msgspec.Meta(ge=1, le=4)]

_OPTICAL_DENSITY_LUT = -np.log((np.arange(256, dtype=np.float32) + 1) / 256)
_CENTRE_SCALE_PROBABILITY = 0.3


class Augmentation(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Augmentation settings. Each transform is disabled unless a recipe sets it."""

    reflection: bool = False
    rotation: Annotated[float, msgspec.Meta(ge=0, le=180)] = 0
    """Maximum angle in degrees, in either direction."""
    translation: Annotated[float, msgspec.Meta(ge=0, le=0.5)] = 0
    """Maximum shift, as a fraction of the net's crop."""
    shear: Annotated[float, msgspec.Meta(ge=0, le=45)] = 0
    """Maximum angle in degrees, in either direction."""
    scale: tuple[MinScaleFactor, MaxScaleFactor] = (1, 1)
    centre_scale: tuple[MinScaleFactor, MaxScaleFactor] = (1, 1)
    """Rescales only the centre, so that the neighbouring cells give no size reference."""
    stain: Annotated[float, msgspec.Meta(ge=0, le=2)] = 0
    """Strength. 1 covers the variation in stain, illumination and camera between labs."""
    tone: Annotated[float, msgspec.Meta(ge=0, le=2)] = 0
    """Strength. 1 covers the variation in tone curve and haze between cameras and lenses."""
    blur: Probability = 0
    noise: Probability = 0
    sharpen: Probability = 0
    jpeg: Probability = 0
    grey: Probability = 0
    equalisation: Probability = 0


def build_augmented_input(
    image: ImageArray, augmentation: Augmentation, preparation: PreprocessingConfig, rng: np.random.Generator
) -> ImageArray:
    """Return the prepared net input for an augmented `image`. Only the cropped region is computed."""
    image = limit_resolution(image, preparation)
    augmented = _apply_transforms(image, _get_crop_size(image, preparation), augmentation, preparation, rng)
    return preprocess_image(augmented, msgspec.structs.replace(preparation, crop=None))


def augment_image(
    image: ImageArray, augmentation: Augmentation, preparation: PreprocessingConfig, rng: np.random.Generator
) -> ImageArray:
    """Return the whole augmented `image` at its original size."""
    return _apply_transforms(image, (image.shape[0], image.shape[1]), augmentation, preparation, rng)


def limit_resolution(image: ImageArray, preparation: PreprocessingConfig) -> ImageArray:
    """Downscale `image` to twice the net's input resolution if it is far above that."""
    height, width = _get_crop_size(image, preparation)
    downscale_factor = min(width / preparation.width, height / preparation.height) / 2
    if downscale_factor <= 1.5:
        return image
    return resize_image(
        image, round(image.shape[1] / downscale_factor), round(image.shape[0] / downscale_factor)
    )


def _get_crop_size(image: ImageArray, preparation: PreprocessingConfig) -> tuple[int, int]:
    cropped = image if preparation.crop is None else crop_centre_square(image, preparation.crop)
    return cropped.shape[0], cropped.shape[1]


def _apply_transforms(
    image: ImageArray,
    output_size: tuple[int, int],
    augmentation: Augmentation,
    preparation: PreprocessingConfig,
    rng: np.random.Generator,
) -> ImageArray:
    """Apply the transforms in acquisition order: geometry, stain, optics, then file compression."""
    crop_side = min(_get_crop_size(image, preparation))
    input_pixel_size = crop_side / min(preparation.width, preparation.height)
    result: cv2.typing.MatLike = _apply_geometric_transforms(
        image, output_size, crop_side, get_crop_alignment(image, preparation), augmentation, rng
    )
    if augmentation.stain:
        result = _augment_stain(result, augmentation.stain, rng)
    if rng.random() < augmentation.blur:
        result = cv2.GaussianBlur(result, (0, 0), rng.triangular(0.2, 0.5, 1.7) * input_pixel_size)
    elif rng.random() < augmentation.sharpen:
        amount, sigma = rng.uniform(0.1, 1.0), rng.uniform(0.5, 2) * input_pixel_size
        result = cv2.addWeighted(result, 1 + amount, cv2.GaussianBlur(result, (0, 0), sigma), -amount, 0)
    if augmentation.tone:
        result = cv2.LUT(result, _sample_tone_curve(augmentation.tone, rng))
    if rng.random() < augmentation.noise:
        noise = rng.standard_normal(result.shape, np.float32) * np.float32(
            rng.uniform(1, 6) * input_pixel_size
        )
        result = cv2.add(result, np.asarray(noise), dtype=cv2.CV_8U)
    if rng.random() < augmentation.equalisation:
        luma, *chroma = cv2.split(cv2.cvtColor(result, cv2.COLOR_BGR2YCrCb))
        result = cv2.cvtColor(cv2.merge([cv2.equalizeHist(luma), *chroma]), cv2.COLOR_YCrCb2BGR)
    if rng.random() < augmentation.grey:
        result = cv2.cvtColor(cv2.cvtColor(result, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    if rng.random() < augmentation.jpeg:
        _, encoded = cv2.imencode(".jpg", result, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 96))])
        return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)
    return np.asarray(result, np.uint8)


def _apply_geometric_transforms(
    image: ImageArray,
    output_size: tuple[int, int],
    crop_side: int,
    step: int,
    augmentation: Augmentation,
    rng: np.random.Generator,
) -> cv2.typing.MatLike:
    """Apply all geometric transforms in one resampling, because each resampling blurs.

    `crop_side` is the side length of the net's crop.
    """
    height, width = output_size
    x, y = np.meshgrid(
        np.arange(width, dtype=np.float32) - (width - 1) / 2,
        np.arange(height, dtype=np.float32) - (height - 1) / 2,
    )
    shift_x, shift_y = (rng.uniform(-1, 1, 2) * augmentation.translation * crop_side).tolist()
    x, y = x - shift_x, y - shift_y
    angle = math.radians(rng.uniform(-1, 1) * augmentation.rotation)
    shear = math.tan(math.radians(rng.uniform(-1, 1) * augmentation.shear))
    mirror = -1 if augmentation.reflection and rng.random() < 0.5 else 1
    rotation = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    (xx, xy), (yx, yy) = (
        rotation @ [[mirror, shear], [0, 1]] / _sample_scale_factor(augmentation.scale, rng)
    ).tolist()
    x, y = xx * x + xy * y, yx * x + yy * y
    if augmentation.centre_scale != (1, 1) and rng.random() < _CENTRE_SCALE_PROBABILITY:
        stretch = _compute_centre_stretch(
            np.sqrt(x * x + y * y) / crop_side, _sample_scale_factor(augmentation.centre_scale, rng)
        )
        x, y = x * stretch, y * stretch
    # Use the same centre as the centre crop, so that an identity transform preserves the pixels.
    x += (image.shape[1] - width) // (2 * step) * step + (width - 1) / 2
    y += (image.shape[0] - height) // (2 * step) * step + (height - 1) / 2
    return cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def _compute_centre_stretch(radius: NDArray[np.float32], factor: float) -> NDArray[np.float32]:
    """Return the radial stretch that scales a cell-sized disc by `factor`.

    The surrounding area is displaced and keeps its width.
    """
    edge = 0.38 * factor
    return np.asarray(1 + (1 / factor - 1) * edge / np.maximum(radius, edge), np.float32)


def _sample_scale_factor(bounds: tuple[float, float], rng: np.random.Generator) -> float:
    """Sample a factor within `bounds`, with its mode at 1, where most real images are."""
    low, high = map(math.log, bounds)
    return math.exp(rng.triangular(low, 0, high)) if low < high else 1.0


def _sample_tone_curve(strength: float, rng: np.random.Generator) -> NDArray[np.uint8]:
    """Return a lookup table: an S-curve of either sign, a gamma, and haze that raises the black level."""
    level = np.linspace(0, 1, 256)
    level += np.clip(rng.normal(0, 0.3 * strength), -0.9, 0.9) * level * (1 - level) * (2 * level - 1)
    haze = max(0, rng.normal(0, 0.1 * strength))
    level = haze + (1 - haze) * level ** math.exp(rng.normal(0, 0.15 * strength))
    return np.asarray(np.rint(255 * level.clip(0, 1)), np.uint8)


def _augment_stain(
    image: cv2.typing.MatLike, strength: float, rng: np.random.Generator
) -> cv2.typing.MatLike:
    """Simulate another stain and illumination.

    Dyes are additive in optical density, so there a stain change is a matrix and an illumination change an
    offset.
    """
    strength *= rng.uniform(0.2, 1.2)
    grey = np.full((3, 3), 1 / 3)
    saturation = grey + math.exp(rng.normal(0, 0.35 * strength)) * (np.eye(3) - grey)
    hue = np.eye(3) + rng.normal(0, 0.07 * strength, (3, 3))
    density_scale = math.exp(rng.normal(0, 0.28 * strength))
    illumination_offset = rng.normal(0.05 * strength, 0.08 * strength) + rng.normal(
        0, 0.07 * strength, (3, 1)
    )
    mixing_matrix = np.hstack([-density_scale * hue @ saturation, math.log(256) - illumination_offset])
    intensity = cv2.exp(cv2.transform(cv2.LUT(image, _OPTICAL_DENSITY_LUT), mixing_matrix))
    return cv2.convertScaleAbs(cv2.max(intensity, 1.0), beta=-1)

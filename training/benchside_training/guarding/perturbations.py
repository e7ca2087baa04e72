"""Perturbs a model's prepared images to simulate other labs and acquisition faults."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from msgspec.structs import replace

from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing import preprocess_image
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.imaging.quality import compute_image_statistics
from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.scan.volumes.channels import preprocess_slice
from benchside_training.augmentation.transforms import Augmentation, augment_image

Perturbation = Callable[[ImageArray, np.random.Generator], ImageArray]

_OTHER_LAB_AUGMENTATION = Augmentation(
    reflection=True, scale=(0.85, 1.25), stain=0.9, tone=0.8, sharpen=0.3, noise=0.2
)
_SHARPNESS_THRESHOLD = 0.21
# In pixels of the net's input.
MIN_REJECTED_BLUR_SIGMA = 1.9
_EXTREME_AUGMENTATION = replace(
    _OTHER_LAB_AUGMENTATION, scale=(0.3, 2), stain=2, tone=1.5, blur=0.3, grey=0.2, jpeg=0.2
)


@dataclass(frozen=True)
class InputPerturber:
    """Converts a net input to a plain BGR image, perturbs it, and converts it back."""

    shape: tuple[int, ...]
    mri: MriConfig | None = None

    def apply_perturbation(
        self, prepared: ImageArray, perturbation: Perturbation, rng: np.random.Generator
    ) -> ImageArray:
        height, width, channels = self.shape
        image = perturbation(prepared[..., [0, 0, 0]] if self.mri or channels == 1 else prepared, rng)
        preparation = PreprocessingConfig(
            width=width, height=height, channels="grey" if channels == 1 else "bgr"
        )
        return preprocess_image(preprocess_slice(image, self.mri) if self.mri else image, preparation)


def simulate_other_lab(image: ImageArray, rng: np.random.Generator) -> ImageArray:
    """Simulate another lab's stain and optics. A sharp `image` may be slightly defocused."""
    if rng.random() < 0.5 and compute_image_statistics(image).quality.sharpness > _SHARPNESS_THRESHOLD:
        image = _add_noise(_apply_defocus(image, rng.uniform(0.6, 1.25)), 0, rng)
    return _apply_augmentation(image, _OTHER_LAB_AUGMENTATION, rng)


def simulate_extreme_colours(image: ImageArray, rng: np.random.Generator) -> ImageArray:
    """Augment `image` far beyond what a model can classify, while keeping it in-domain."""
    image = _apply_augmentation(image, _EXTREME_AUGMENTATION, rng)
    if rng.random() < 0.2:
        image = image[..., rng.permutation(3)]
    return np.ascontiguousarray(image)


def simulate_underexposure(image: ImageArray, rng: np.random.Generator) -> ImageArray:
    return _add_noise(_maybe_simulate_other_lab(image, rng) * rng.uniform(0.1, 0.6), rng.uniform(0, 2), rng)


def simulate_defocus(image: ImageArray, rng: np.random.Generator, *, sigma: float) -> ImageArray:
    return _add_noise(_apply_defocus(image, sigma), 0, rng)


def simulate_sensor_noise(image: ImageArray, rng: np.random.Generator) -> ImageArray:
    return _add_noise(_maybe_simulate_other_lab(image, rng), rng.uniform(16, 45), rng)


def simulate_blur(image: ImageArray, rng: np.random.Generator) -> ImageArray:
    """Apply a defocus of two or more input pixels, or motion blur, with sensor noise."""
    image = _maybe_simulate_other_lab(image, rng)
    if rng.random() < 0.68:
        blurred_image = _apply_defocus(image, 0.95 * MIN_REJECTED_BLUR_SIGMA + rng.exponential(0.7))
    else:
        motion_kernel = np.zeros((21, 21), np.float32)
        end = rng.uniform(4, 10) * np.exp(1j * rng.uniform(0, np.pi))
        x, y = round(end.real), round(end.imag)
        cv2.line(motion_kernel, (10 - x, 10 - y), (10 + x, 10 + y), (1,))
        blurred_image = cv2.filter2D(image, cv2.CV_32F, motion_kernel / motion_kernel.sum())
    return _add_noise(blurred_image, rng.uniform(0, 3) if rng.random() < 0.5 else 0, rng)


def simulate_overexposure(image: ImageArray, rng: np.random.Generator) -> ImageArray:
    """Overexpose `image` at least until levels a fifth darker than its highlights saturate."""
    image = _maybe_simulate_other_lab(image, rng)
    white_level = max(float(np.quantile(image.mean(axis=2), 0.98)), 1) * rng.uniform(0.4, 0.76)
    return _add_noise(
        image * (255 / white_level) if rng.random() < 0.5 else image + (255 - white_level), 0, rng
    )


def simulate_blank_field(image: ImageArray, rng: np.random.Generator) -> ImageArray:
    """Return an image of uneven illumination only."""
    colour = image.max(axis=(0, 1)) if rng.random() < 0.5 else rng.uniform(0, 255, 3)
    height, width = image.shape[:2]
    off_centre = np.indices((height, width)) / [[[height]], [[width]]] - rng.uniform(0.2, 0.8, (2, 1, 1))
    vignette = 1 - rng.uniform(0.1, 0.9) * (off_centre**2).sum(axis=0)
    return _add_noise(vignette[..., None] * colour, rng.uniform(0, 5), rng)


def _apply_defocus(image: ImageArray, sigma: float) -> cv2.typing.MatLike:
    """Blur with odd reflection, which continues gradients past the border.

    Plain reflection would flatten them, and make the synthetic image recognisable.
    """
    padded = np.pad(image.astype(np.float32), ((8, 8), (8, 8), (0, 0)), "reflect", reflect_type="odd")
    return cv2.GaussianBlur(padded, (0, 0), sigma)[8:-8, 8:-8]


def _maybe_simulate_other_lab(image: ImageArray, rng: np.random.Generator) -> ImageArray:
    return _apply_augmentation(image, _OTHER_LAB_AUGMENTATION, rng) if rng.random() < 0.5 else image


def _apply_augmentation(
    image: ImageArray, augmentation: Augmentation, rng: np.random.Generator
) -> ImageArray:
    preparation = PreprocessingConfig(width=image.shape[1], height=image.shape[0])
    return augment_image(np.ascontiguousarray(image), augmentation, preparation, rng)


def _add_noise(levels: cv2.typing.MatLike, sigma: float, rng: np.random.Generator) -> ImageArray:
    if sigma:
        levels = levels + sigma * rng.standard_normal(levels.shape, np.float32)
    return np.ascontiguousarray(np.rint(levels).clip(0, 255), np.uint8)

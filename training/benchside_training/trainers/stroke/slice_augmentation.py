"""Random augmentation of a training slice and its mask: scanner, head shape and lesion."""

import math

import cv2
import numpy as np

from benchside.imaging.decode import ImageArray
from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.scan.volumes.channels import to_channels
from benchside.kinds.scan.volumes.intensity import TISSUE_GREY
from benchside.kinds.scan.volumes.volume import Floats

# A slice in the net's input format, and its mask.
MaskedSlice = tuple[ImageArray, Floats]


def augment_slice(
    masked_slice: MaskedSlice,
    rules: MriConfig,
    rng: np.random.Generator,
    *,
    donor: MaskedSlice | None = None,
    faint: bool = False,
) -> MaskedSlice:
    """Return an augmented copy of `masked_slice`.

    Intensity is changed before the channels are built and geometry afterwards, so that a mirror channel stays
    aligned. A `donor` supplies its lesion or, with `faint`, only the lesion's shape.
    """
    planes, mask = _extract_planes(masked_slice, rules, rng)
    if donor:
        donor_planes, lesion = _extract_planes(donor, rules, rng)
        planes, mask = (
            _insert_faint_lesion(planes, mask, lesion, rng)
            if faint
            else _transplant_lesion(planes, mask, donor_planes, lesion, rng)
        )
    return _deform_slice(to_channels([_augment_intensity(plane, rng) for plane in planes], rules), mask, rng)


def _extract_planes(
    masked_slice: MaskedSlice, rules: MriConfig, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    direction = -1 if rules.either_side and rng.random() < 0.5 else 1
    image, mask = (array[:, ::direction] for array in masked_slice)
    planes = np.moveaxis(image, 2, 0)[: len(rules.modalities)]
    return np.ascontiguousarray(planes, np.float32), np.ascontiguousarray(mask)


def _transplant_lesion(
    planes: Floats, mask: Floats, donor: Floats, lesion: Floats, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Paste the donor's lesion at the same position in this brain, among different white-matter disease.

    It is pasted into tissue only. A lesion that would not be visible is skipped, because the net could learn
    only its boundary artefact.
    """
    tissue = np.clip(_blur_plane(planes[0], 1.0) / (0.3 * TISSUE_GREY) - 1.5, 0, 1)
    inserted_mask = lesion * (tissue > 0.5)
    if not inserted_mask.any() or (donor[0] - planes[0])[inserted_mask > 0].mean() < 0.08 * TISSUE_GREY:
        return planes, mask
    weight = np.minimum(2 * _blur_plane(lesion, 1.5), 1) * tissue * rng.uniform(0.6, 1)
    return np.asarray(planes + weight * (donor - planes), np.float32), np.maximum(mask, inserted_mask)


def _insert_faint_lesion(
    planes: Floats, mask: Floats, shape: Floats, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Slightly brighten normal tissue within `shape`. Most misses are such lesions, and a cohort has few."""
    tissue = np.clip(_blur_plane(planes[0], 1.0) / (0.3 * TISSUE_GREY) - 1.8, 0, 1)
    inserted_mask = np.asarray(shape * (tissue > 0.5) * (planes[0] < 1.25 * TISSUE_GREY), np.float32)
    if inserted_mask.sum() <= 8:
        return planes, mask
    weight = (
        _blur_plane(inserted_mask, rng.uniform(0.7, 1.5))
        * tissue
        * np.exp(_sample_smooth_noise(mask.shape, 30, 0.35, rng))
    )
    return np.asarray(planes * (1 + weight * rng.uniform(0.12, 0.4)), np.float32), np.maximum(
        mask, inserted_mask
    )


def _augment_intensity(plane: Floats, rng: np.random.Generator) -> Floats:
    """Randomise the contrast, bias field, resolution and noise of `plane`."""
    relative = (plane / TISSUE_GREY) ** np.float32(math.exp(rng.uniform(-0.3, 0.3)))
    plane = TISSUE_GREY * relative * np.exp(_sample_smooth_noise(plane.shape, 3, 0.04, rng))
    if rng.random() < 0.2:
        sigma_x, sigma_y = rng.uniform(0.2, 1.0, 2)
        plane = np.asarray(cv2.GaussianBlur(plane, (5, 5), sigma_x, sigmaY=sigma_y), np.float32)
    if rng.random() < 0.2:
        plane = plane + (plane > 10) * rng.standard_normal(plane.shape, np.float32) * rng.uniform(1, 6)
    return np.asarray(plane.clip(0, 255), np.float32)


def _deform_slice(image: ImageArray, mask: Floats, rng: np.random.Generator) -> MaskedSlice:
    height, width = mask.shape
    y, x = np.indices(mask.shape, np.float32)
    x, y = x - (width - 1) / 2, y - (height - 1) / 2
    angle = math.radians(rng.uniform(-8, 8))
    stretch_x, stretch_y = np.exp(rng.uniform(-0.08, 0.08) + rng.uniform(-0.05, 0.05, 2)).tolist()
    shift_x, shift_y = (rng.uniform(-0.04, 0.04, 2) * width).tolist()
    source_x = stretch_x * (math.cos(angle) * x - math.sin(angle) * y) + (width - 1) / 2 + shift_x
    source_y = stretch_y * (math.sin(angle) * x + math.cos(angle) * y) + (height - 1) / 2 + shift_y
    source_x, source_y = (
        axis + _sample_smooth_noise(mask.shape, 5, width / 70, rng) for axis in (source_x, source_y)
    )
    # Cubic, because slices are not resampled again at inference, and linear would make these blurrier.
    warped = cv2.remap(image, source_x, source_y, cv2.INTER_CUBIC, borderValue=image[0, 0].tolist())
    return np.asarray(warped, np.uint8), np.asarray(
        cv2.remap(mask, source_x, source_y, cv2.INTER_NEAREST), np.float32
    )


def _sample_smooth_noise(
    shape: tuple[int, ...], grid_size: int, sigma: float, rng: np.random.Generator
) -> Floats:
    coarse = rng.normal(0, sigma, (grid_size, grid_size)).astype(np.float32)
    return np.asarray(cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC), np.float32)


def _blur_plane(plane: Floats, sigma: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(plane, (0, 0), sigma), np.float32)

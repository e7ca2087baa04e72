"""Flat-field correction: make the background as bright at the edges as where the illumination peaks."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.kinds.smear.detection.image_ops import Pixels

_GRID_SIZE = 12
_BLOCK_SIDE = 8
# A region darker than this fraction of the background that touches the border is an eyepiece's surround.
_SURROUND_BRIGHTNESS_FRACTION = 0.2
_GAIN_TOLERANCE = 0.02
# Above this gain, the edges have too little signal to be worth restoring.
_MAX_GAIN = 3
_REGULARISATION = np.diag([1e-6] * 6 + [0.01] * 3)
_GAIN_UNIT = 80
THUMBNAIL_SIDE = 2 * _GRID_SIZE * _BLOCK_SIDE
# The indices of each block's pixels in a thumbnail of half the side.
_BLOCKS = (
    np.arange((THUMBNAIL_SIDE // 2) ** 2)
    .reshape(_GRID_SIZE, _BLOCK_SIDE, _GRID_SIZE, -1)
    .swapaxes(1, 2)
    .reshape(_GRID_SIZE**2, -1)
)

# The left, top, right and bottom of a region, as fractions of the image's width and height.
Window = tuple[float, float, float, float]


@dataclass(frozen=True)
class IlluminationCorrection:
    """Low-resolution maps of a whole image, which are applied only to the regions that are analysed."""

    gain: Pixels
    """In units of 1 / `_GAIN_UNIT`."""
    surround_mask: Pixels | None
    """An eyepiece's black surround, which is filled with `background`."""
    background: Pixels

    def apply(self, pixels: Pixels, window: Window) -> Pixels:
        """Return the corrected `pixels`, which show `window`."""
        corrected = np.asarray(
            cv2.multiply(pixels, _warp_map(self.gain, window, pixels), scale=1 / _GAIN_UNIT), np.uint8
        )
        if self.surround_mask is not None:
            corrected[_warp_map(self.surround_mask, window, pixels) > 127] = self.background
        return corrected

    def is_occluded(self, window: Window) -> bool:
        """Return whether the surround overlaps the ellipse inscribed in `window`."""
        if self.surround_mask is None:
            return False
        (left, top, right, bottom), angles = (
            np.multiply(window, THUMBNAIL_SIDE),
            np.linspace(0, 2 * np.pi, 16),
        )
        columns = left + (right - left) * (1 + 0.95 * np.cos(angles)) / 2
        rows = top + (bottom - top) * (1 + 0.95 * np.sin(angles)) / 2
        return bool(self.surround_mask[rows.astype(int), columns.astype(int)].any())


def fit_correction(thumbnail: Pixels) -> IlluminationCorrection | None:
    """Return the correction for a square `thumbnail` of `THUMBNAIL_SIDE`, or None if it is evenly lit."""
    surround_mask = _find_surround_mask(thumbnail)
    illumination = _fit_illumination(np.ascontiguousarray(thumbnail[::2, ::2]), surround_mask[::2, ::2])
    if illumination is None:
        return None
    inside = cv2.resize(surround_mask, illumination.shape[:2], interpolation=cv2.INTER_AREA) < 128
    visible_illumination = illumination[inside]
    background = visible_illumination[
        np.argsort(visible_illumination[:, 1])[int(0.95 * (len(visible_illumination) - 1))]
    ]
    gain = (background / illumination).clip(1 / _MAX_GAIN, _MAX_GAIN)
    if inside.all() and np.abs(gain - 1).max() < _GAIN_TOLERANCE:
        return None
    return IlluminationCorrection(
        np.rint(gain * _GAIN_UNIT).astype(np.uint8),
        surround_mask if surround_mask.any() else None,
        background.clip(0, 255).astype(np.uint8),
    )


def _warp_map(square_map: Pixels, window: Window, target: Pixels) -> Pixels:
    """Return the part `window` of `square_map` at the size of `target`."""
    (left, top, right, bottom), (height, width) = np.multiply(window, len(square_map)), target.shape[:2]
    if window == (0, 0, 1, 1):
        return np.asarray(cv2.resize(square_map, (width, height)), np.uint8)
    x_step, y_step = (right - left) / width, (bottom - top) / height
    transform = np.array([[x_step, 0, left + (x_step - 1) / 2], [0, y_step, top + (y_step - 1) / 2]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    warped = cv2.warpAffine(
        square_map, transform, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return np.asarray(warped, np.uint8)


def _find_surround_mask(thumbnail: Pixels) -> Pixels:
    """Return the mask of an eyepiece's surround, dilated because its edge is soft and has colour fringes."""
    max_channel = cv2.max(cv2.max(thumbnail[..., 0], thumbnail[..., 1]), thumbnail[..., 2])
    dark = (
        max_channel
        < _SURROUND_BRIGHTNESS_FRACTION * np.quantile(np.asarray(max_channel, np.uint8)[::4, ::4], 0.98)
    ).astype(np.uint8)
    if not dark[:: len(dark) - 1, :: len(dark) - 1].any():
        return np.zeros_like(dark)
    _, components = cv2.connectedComponents(dark)
    corner_labels = [
        label for label in components[:: len(components) - 1, :: len(components) - 1].ravel() if label
    ]
    return np.asarray(
        cv2.dilate(np.isin(components, corner_labels).astype(np.uint8), np.ones((5, 5), np.uint8)) * 255
    )


def _fit_illumination(thumbnail: Pixels, surround_mask: Pixels) -> NDArray[np.float64] | None:
    """Estimate the background colour across the image: a smooth fit to each block's brightest pixels."""
    side = len(thumbnail)
    blocks = _BLOCKS[surround_mask.ravel()[_BLOCKS].mean(axis=1) < 128]
    if len(blocks) < _GRID_SIZE**2 / 6:
        return None
    order = np.argsort((thumbnail[..., 1] & ~surround_mask).ravel()[blocks], axis=1, kind="stable")
    bright_indices = np.take_along_axis(blocks, order[:, -6:-1], axis=1)
    log_levels = np.log(thumbnail.reshape(-1, 3)[bright_indices].mean(axis=1) + 1)
    basis, weights = _build_polynomial_basis(side)[bright_indices].mean(axis=1), np.ones((len(log_levels), 1))
    for _ in range(8):
        coefficients = np.linalg.solve(
            (basis * weights).T @ basis + _REGULARISATION, (basis * weights).T @ log_levels
        )
        # Down-weight outliers: a block full of cells is far below the surface, and one with white text is
        # above it.
        residuals = (log_levels - basis @ coefficients)[:, 1:2]
        weights = 1 / (1 + (residuals / np.where(residuals < 0, 0.015, 0.06)) ** 2)
    return np.asarray(
        np.exp(_build_polynomial_basis(4 * _GRID_SIZE) @ coefficients).reshape(
            4 * _GRID_SIZE, 4 * _GRID_SIZE, 3
        )
    )


@cache
def _build_polynomial_basis(side: int) -> NDArray[np.float64]:
    """Return the terms of a polynomial surface that models both an off-centre lamp and lens vignetting."""
    y, x = (np.indices((side, side)).reshape(2, -1) + 0.5) * 2 / side - 1
    return np.column_stack([np.ones(side**2), y, x, y * y, x * x, x * y, y**4, x**4, (x * y) ** 2])

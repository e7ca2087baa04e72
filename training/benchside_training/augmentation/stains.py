"""Changes a smear's stain in optical density, for all of it or for all but its white cells."""

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.imaging.decode import ImageArray

Floats = NDArray[np.float32]
Colour = tuple[float, float, float]
# Maps a red cell's optical density (blue, green, red) to that of a dark blue or grey one.
_TO_DARK_BLUE = np.outer([0.5, 1, 1.05], [0.2, 0.3, 0.1])
# The range of a white cell's diameter in µm.
_MIN_DIAMETER_UM, _MAX_DIAMETER_UM = 7, 20
_LEVEL_DENSITIES = -np.log(np.arange(1, 257, dtype=np.float32) / 256)


def compute_density(pixels: ImageArray, glass_colour: Colour) -> Floats:
    """Return the optical density of `pixels` relative to the bare slide."""
    return np.asarray(cv2.LUT(pixels, _LEVEL_DENSITIES) - _get_density(glass_colour), np.float32)


def estimate_central_diameter(density: Floats, um_per_pixel: float) -> float:
    """Return the diameter in pixels of the white cell at the centre of `density`.

    White cells absorb red light, as red cells hardly do, so the cell ends where that absorption falls.
    """
    height, width = density.shape[:2]
    max_radius, flags = round(_MAX_DIAMETER_UM / 2 / um_per_pixel), cv2.INTER_LINEAR + cv2.WARP_FILL_OUTLIERS
    red_density = np.ascontiguousarray(density[..., 2])
    polar = cv2.warpPolar(red_density, (max_radius, 48), (width / 2, height / 2), max_radius, flags)
    profile = np.asarray(polar).mean(axis=0)
    radius = np.count_nonzero(profile >= profile[-1] + 0.15 * (profile.max() - profile[-1]))
    return max(2 * radius, _MIN_DIAMETER_UM / um_per_pixel)


def draw_disc_mask(discs: Floats, shape: tuple[int, ...]) -> Floats:
    """Return a mask that is 1 within `discs`, rows of x, y and diameter, and falls to 0 over 2 pixels."""
    mask = np.zeros(shape[:2], np.float32)
    rows, columns = (np.arange(side, dtype=np.float32) for side in shape[:2])
    for x, y, diameter in discs.tolist():
        np.maximum(mask, (diameter / 2 + 1.5 - np.hypot(columns - x, rows[:, None] - y)) / 2, mask)
    return np.minimum(mask, 1)


def compute_pixels(density: Floats, glass_colour: Colour) -> ImageArray:
    """Invert `compute_density`."""
    return np.asarray(
        cv2.convertScaleAbs(cv2.exp(-density - _get_density(glass_colour)), alpha=255), np.uint8
    )


def restain_red_cells(
    density: Floats, keep_mask: Floats, strength: float, rng: np.random.Generator
) -> Floats:
    """Multiply `density` by `strength` and change its hue, except where `keep_mask` is 1.

    Real red cells can be magenta, grey or dark blue, whatever the white cells beside them look like.
    """
    mixing = np.eye(3)
    if (draw := rng.random()) < 0.25:
        mixing = mixing[rng.permutation(3)]
    elif draw < 0.6:
        mixing = rng.uniform(0.1, 0.7) * mixing + _TO_DARK_BLUE
    restained = cv2.transform(density, mixing * strength)
    return np.asarray(cv2.blendLinear(density, restained, keep_mask, 1 - keep_mask), np.float32)


def render_density(density: Floats, glass_colour: Colour, rng: np.random.Generator) -> ImageArray:
    """Return `density` as an image, with a random stain, lamp and focus."""
    mixing = np.diag(rng.uniform(0.78, 1.22, 3)) + rng.uniform(-0.18, 0.18, (3, 3)) * (1 - np.eye(3))
    strength = rng.uniform(0.62, 1.38) * (rng.uniform(1, 1.6) if rng.random() < 0.2 else 1)
    tint = rng.uniform(-0.05, 0.45 if rng.random() < 0.2 else 0.2, 3)
    background = _get_density(glass_colour) * rng.uniform(0.3, 1.3) + tint
    light = cv2.exp(cv2.transform(density, -np.column_stack([mixing * strength, background])))
    if rng.random() < 0.35:
        light = cv2.GaussianBlur(light, (0, 0), rng.uniform(0.3, 1.1))
    return np.asarray(cv2.convertScaleAbs(light, alpha=255), np.uint8)


def _get_density(colour: Colour) -> Floats:
    return _LEVEL_DENSITIES[[round(level) for level in colour]]

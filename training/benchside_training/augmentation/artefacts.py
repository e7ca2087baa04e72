"""Makes what a cell detector mistakes for a white cell: dark red cells, rouleaux, stain and scale bars."""

import cv2
import numpy as np

from benchside.imaging.decode import ImageArray
from benchside.kinds.smear.detection.maps import estimate_glass_colour
from benchside_training.augmentation.stains import (
    Floats,
    compute_density,
    compute_pixels,
    draw_disc_mask,
    estimate_central_diameter,
    restain_red_cells,
)

# The optical density (blue, green, red) of precipitated stain.
_STAIN_DENSITY = np.array([0.6, 1.3, 1.0], np.float32)


def restain_surroundings(image: ImageArray, frame_um: float, rng: np.random.Generator) -> ImageArray:
    """Restain all but the central white cell of `image`, which is `frame_um` wide."""
    glass_colour, (height, width) = estimate_glass_colour(image), image.shape[:2]
    density, um_per_pixel = compute_density(image, glass_colour), frame_um / min(height, width)
    diameter = 1.1 * estimate_central_diameter(density, um_per_pixel) + 0.6 / um_per_pixel
    mask = draw_disc_mask(np.array([[width / 2, height / 2, diameter]], np.float32), image.shape)
    strength = rng.uniform(0.1, 0.7) if rng.random() < 0.2 else rng.uniform(0.8, 3)
    return compute_pixels(restain_red_cells(density, mask, strength, rng), glass_colour)


def vary_artefact(image: ImageArray, frame_um: float, rng: np.random.Generator) -> ImageArray:
    """Return a variant of `image`, which is `frame_um` wide and has no white cell at its centre."""
    glass_colour, (height, width) = estimate_glass_colour(image), image.shape[:2]
    density, pixels_per_um = compute_density(image, glass_colour), min(height, width) / frame_um
    if rng.random() < 0.25:
        density = _stack_copies(density, rng.uniform(-3, 3, 2) * pixels_per_um, int(rng.integers(2, 4)))
    if rng.random() < 0.6:
        disc = np.array([[width / 2, height / 2, rng.uniform(8, 14) * pixels_per_um]], np.float32)
        keep_mask = (1 - draw_disc_mask(disc, image.shape)) * np.float32(rng.random() < 0.3)
        density = restain_red_cells(density, keep_mask, rng.uniform(0.8, 3), rng)
    if rng.random() < 0.1:
        density = density + _draw_precipitate(image.shape, pixels_per_um, rng)[..., None] * _STAIN_DENSITY
    result = compute_pixels(density, glass_colour)
    if rng.random() < 0.06:
        draw_scale_bar(result[height // 3 : -height // 4, width // 4 : -width // 4], rng)
    return result


def draw_scale_bar(crop: ImageArray, rng: np.random.Generator) -> None:
    """Draw a bar with a caption onto `crop`, in a random dark or saturated colour."""
    colour = (rng.integers(0, 256, 3) * (rng.random(3) < 0.6)).tolist()
    left, top = rng.integers(0, len(crop) * 3 // 4, 2).tolist()
    length, thickness = int(rng.integers(15, 70)), int(rng.integers(1, 7))
    cv2.rectangle(crop, (left, top), (left + length, top + thickness), colour, cv2.FILLED)
    caption, size = f"{rng.choice([5, 10, 20, 50])} um", rng.uniform(0.2, 0.5)
    cv2.putText(crop, caption, (left, top - 3), cv2.FONT_HERSHEY_SIMPLEX, size, colour, 1, cv2.LINE_AA)


def _stack_copies(density: Floats, offset: np.typing.NDArray[np.float64], count: int) -> Floats:
    """Add `count` copies of `density`, each shifted by `offset` pixels, as red cells lie in a rouleau."""
    shifts = (np.rint(offset * (index - (count - 1) / 2)).astype(int).tolist() for index in range(count))
    return np.asarray(0.8 * np.sum([np.roll(density, shift, (0, 1)) for shift in shifts], axis=0), np.float32)


def _draw_precipitate(shape: tuple[int, ...], pixels_per_um: float, rng: np.random.Generator) -> Floats:
    """Return the thickness of a ragged cluster of granules at the centre of an image of `shape`."""
    thickness = np.zeros(shape[:2], np.float32)
    offsets = rng.normal(0, rng.uniform(1, 4, 2) * pixels_per_um, (int(rng.integers(15, 90)), 2))
    for x, y in np.rint(offsets + np.divide(shape[1::-1], 2)).astype(int).tolist():
        cv2.circle(
            thickness, (x, y), round(rng.uniform(0.1, 0.8) * pixels_per_um), (rng.uniform(0.6, 2.5),), -1
        )
    return np.asarray(cv2.GaussianBlur(thickness, (0, 0), rng.uniform(0.1, 0.3) * pixels_per_um), np.float32)

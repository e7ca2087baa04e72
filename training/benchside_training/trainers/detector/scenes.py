"""Composes training scenes in optical density: a rotated crop, pasted white cells and restained red cells."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.imaging.preprocessing import resize_image
from benchside_training.augmentation.stains import Floats, compute_density, draw_disc_mask, restain_red_cells
from benchside_training.trainers.detector.annotations import AnnotatedImage, Discs
from benchside_training.trainers.detector.net import CROP_SIDE

Point = NDArray[np.floating]
_MAX_SHIFT_UM = 7
_CROP_CENTRE = np.full(2, (CROP_SIDE - 1) / 2)
# The distance between the centres of touching cells, as a fraction of the sum of their radii.
_MIN_SPACING, _MAX_SPACING = 0.72, 1.1
_RED_CELL_DIAMETER_UM = 7.5


@dataclass(frozen=True, kw_only=True)
class Scene:
    """A crop with the discs, in its own pixels, of the cells that show in it."""

    density: Floats
    um_per_pixel: float
    white_cells: Discs
    red_cells: Discs | None
    """None unless all are annotated and visible."""


def crop_scene(image: AnnotatedImage, um_per_pixel: float, rng: np.random.Generator) -> Scene:
    """Return a crop of `image` at `um_per_pixel` and a random rotation, usually near an annotated object."""
    return _warp_image(image, um_per_pixel, _choose_centre(image, rng), _CROP_CENTRE, rng)


def paste_neighbour(scene: Scene, donor: AnnotatedImage, rng: np.random.Generator) -> Scene:
    """Paste the white cell of `donor` so that it touches one in `scene`, unless it would hide another."""
    radius = donor.white_cells[0, 2] * donor.um_per_pixel / scene.um_per_pixel / 2
    anchor = scene.white_cells[rng.integers(len(scene.white_cells))]
    # The neighbour tends towards the crop's centre, so that both cells show.
    angle = math.atan2(*(_CROP_CENTRE - anchor[:2])[::-1]) + rng.normal(0, 0.8)
    distance = (anchor[2] / 2 + radius) * rng.uniform(_MIN_SPACING, _MAX_SPACING)
    centre = anchor[:2] + distance * np.array([math.cos(angle), math.sin(angle)])
    distances = np.hypot(*(scene.white_cells[:, :2] - centre).T)
    if (distances < _MIN_SPACING * (scene.white_cells[:, 2] / 2 + radius)).any():
        return scene
    pasted = _warp_image(donor, scene.um_per_pixel, donor.white_cells[0, :2], centre, rng)
    mask = draw_disc_mask(pasted.white_cells, scene.density.shape)
    if rng.random() < 0.5:
        mask *= 1 - draw_disc_mask(scene.white_cells, scene.density.shape)
    return replace(
        scene,
        density=np.asarray(cv2.blendLinear(pasted.density, scene.density, mask, 1 - mask), np.float32),
        white_cells=np.concatenate([scene.white_cells, pasted.white_cells]),
    )


def restain_scene(scene: Scene, rng: np.random.Generator) -> Scene:
    """Restain or fade all of `scene` but its white cells, or darken single red cells."""
    draw, white_mask = (
        rng.random(),
        draw_disc_mask(scene.white_cells * np.array([1, 1, 1.1], np.float32), scene.density.shape),
    )
    if draw < (0.45 if len(scene.white_cells) else 0.2):
        return scene
    if draw > 0.92:
        # A rapid stain leaves red cells all but invisible.
        faded = restain_red_cells(scene.density, white_mask, rng.uniform(0.05, 0.4), rng)
        return replace(scene, density=faded, red_cells=None)
    if draw > 0.72 and scene.red_cells is not None and len(scene.red_cells):
        # Without this, any disc that differs from its surroundings would be a white cell.
        discs = scene.red_cells[rng.integers(len(scene.red_cells), size=3)]
        discs[:, 2] = _RED_CELL_DIAMETER_UM * rng.uniform(1.1, 1.8) / scene.um_per_pixel
        mask = draw_disc_mask(discs, scene.density.shape)
        white_mask = np.maximum(white_mask, mask if rng.random() < 0.3 else 1 - mask)
    return replace(scene, density=restain_red_cells(scene.density, white_mask, rng.uniform(0.8, 3), rng))


def _choose_centre(image: AnnotatedImage, rng: np.random.Generator) -> Point:
    """Return a point near an annotated object, or sometimes anywhere in a field whose cells are boxed."""
    anchors = next(discs for discs in (image.white_cells, image.distractors, image.red_cells) if len(discs))
    is_field = len(image.red_cells) + len(image.distractors) > 0
    if is_field and rng.random() < (0.4 if len(image.white_cells) else 0.2):
        return rng.uniform((0, 0), image.pixels.shape[1::-1])
    shift = rng.uniform(-_MAX_SHIFT_UM, _MAX_SHIFT_UM, 2) / image.um_per_pixel
    return np.asarray(anchors[rng.integers(len(anchors)), :2] + shift, np.float64)


def _warp_image(
    image: AnnotatedImage, um_per_pixel: float, source: Point, target: Point, rng: np.random.Generator
) -> Scene:
    """Rotate, mirror and scale `image` so that its point `source` is at `target` in the crop."""
    angle, zoom = rng.uniform(0, 2 * math.pi), image.um_per_pixel / um_per_pixel
    linear = zoom * np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    linear[0] *= 1 if rng.random() < 0.5 else -1
    offset = target - linear @ source
    # Warping at twice the size and averaging avoids aliasing.
    transform = np.column_stack([2 * linear, 2 * offset + 0.5])
    doubled = cv2.warpAffine(image.pixels, transform, (2 * CROP_SIDE,) * 2, borderValue=image.glass_colour)
    crop = resize_image(np.asarray(doubled, np.uint8), CROP_SIDE, CROP_SIDE)

    def transform_discs(discs: Discs) -> Discs:
        moved = np.column_stack([discs[:, :2] @ linear.T + offset, discs[:, 2] * zoom]).astype(np.float32)
        margin = np.maximum(moved[:, 2], _RED_CELL_DIAMETER_UM / um_per_pixel) / 2
        return moved.compress(
            np.abs(moved[:, :2] - _CROP_CENTRE).max(axis=1) < CROP_SIDE / 2 + margin, axis=0
        )

    return Scene(
        density=compute_density(crop, image.glass_colour),
        um_per_pixel=um_per_pixel,
        white_cells=transform_discs(image.white_cells),
        red_cells=transform_discs(image.red_cells) if image.has_all_red_cells else None,
    )

"""Synthetic blood smears for the demo, tests and benchmarks: seeded, plausible, and free of patient data.

Lengths are in micrometres. Colours are BGR and imitate Wright's stain.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

Colour = tuple[int, int, int]
Plane = NDArray[np.float32]
Pixels = NDArray[np.uint8]

_BACKGROUND_COLOUR: Colour = (203, 228, 254)
_RED_CELL_COLOUR: Colour = (136, 122, 178)
_RED_CELL_RADIUS = 3.7


@dataclass(frozen=True)
class _CellAppearance:
    radius: float
    cytoplasm: Colour
    nucleus: Colour
    lobes: tuple[tuple[float, float, float], ...]
    """Each lobe's x, y and radius, as fractions of the cell's radius."""
    chromatin_clumping: float
    granularity: float
    """Texture strength of the chromatin and of the cytoplasm."""


_SEGMENTED_LOBES = ((-0.42, -0.18, 0.29), (0.05, -0.38, 0.27), (0.4, 0.1, 0.3), (0.02, 0.42, 0.24))
_KIDNEY_SHAPED_LOBES = ((-0.25, -0.28, 0.42), (-0.3, 0.15, 0.42), (0.12, 0.36, 0.38))
_CELL_APPEARANCES = {
    "blast": _CellAppearance(8.0, (168, 108, 120), (148, 72, 128), ((0.07, 0.02, 0.82),), 0.04, 0.04),
    "lymphocyte": _CellAppearance(4.7, (182, 140, 150), (112, 28, 84), ((0.06, 0.0, 0.8),), 0.16, 0.04),
    "neutrophil_segmented": _CellAppearance(6.8, (180, 165, 208), (108, 30, 84), _SEGMENTED_LOBES, 0.2, 0.09),
    "monocyte": _CellAppearance(8.4, (184, 158, 180), (138, 62, 122), _KIDNEY_SHAPED_LOBES, 0.12, 0.05),
    "eosinophil": _CellAppearance(
        7.0, (122, 92, 188), (115, 35, 88), ((-0.4, -0.15, 0.36), (0.36, -0.25, 0.34)), 0.18, 0.16
    ),
}
CELL_TYPES = tuple(_CELL_APPEARANCES)


@dataclass(frozen=True)
class SyntheticField:
    pixels: Pixels
    boxes: list[tuple[int, int, int, int]]
    """x, y, width and height of each white cell, in the order of the requested cell types."""


class _SlideCanvas:
    """A canvas on which cells are drawn one at a time."""

    def __init__(self, width: int, height: int, um_per_pixel: float, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.um_per_pixel = um_per_pixel
        self.size_um = np.array([width, height]) * um_per_pixel
        self.pixels = np.full((height, width, 3), _BACKGROUND_COLOUR, np.uint8)
        self.occupied_discs: NDArray[np.float64] = np.empty((0, 3))

    def reserve_disc(self, x: float, y: float, radius: float) -> bool:
        """Reserve the disc of `radius` at (`x`, `y`). Return False if it would overlap a reserved disc."""
        gaps = (
            np.hypot(self.occupied_discs[:, 0] - x, self.occupied_discs[:, 1] - y)
            - self.occupied_discs[:, 2]
            - radius
        )
        if (gaps < 0).any():
            return False
        self.occupied_discs = np.vstack([self.occupied_discs, (x, y, radius)])
        return True

    def reserve_random_position(self, radius: float) -> tuple[float, float]:
        for _ in range(1000):
            x, y = self.rng.uniform(radius + 1, self.size_um - radius - 1)
            if self.reserve_disc(x, y, radius + 1):
                return x, y
        raise ValueError("the field is too small for that many white cells")

    def draw_white_cell(self, cell_type: str, x: float, y: float) -> tuple[int, int, int, int]:
        """Draw a cell of `cell_type` centred at (`x`, `y`) µm, and return its box in pixels."""
        appearance = _CELL_APPEARANCES[cell_type]
        radius = appearance.radius * self.rng.uniform(0.95, 1.05)
        patch, dx, dy = self._get_patch(x, y, radius)
        depth = self._compute_disc_depth(dx, dy, radius)
        rim = 1 - 0.22 * np.exp(-np.maximum(depth, 0) / 0.45)
        self._paint_patch(
            patch,
            depth,
            appearance.cytoplasm,
            rim + self._generate_texture(depth, 0.13, appearance.granularity),
        )
        rotation = np.exp(1j * self.rng.uniform(0, 2 * np.pi))
        centres = [complex(left, top) * radius * rotation for left, top, _ in appearance.lobes]
        lobes = [
            self._compute_disc_depth(dx - centre.real, dy - centre.imag, lobe[2] * radius)
            for centre, lobe in zip(centres, appearance.lobes, strict=True)
        ]
        # A soft maximum joins the lobes by thin bridges.
        nucleus = np.logaddexp.reduce(np.array(lobes) * 2.5) / 2.5
        chromatin = self._generate_texture(
            depth, 0.4, appearance.chromatin_clumping
        ) + self._generate_texture(depth, 0.12, 0.08)
        self._paint_patch(patch, nucleus, appearance.nucleus, 1 + chromatin)
        side = round(2 * radius / self.um_per_pixel)
        return round((x - radius) / self.um_per_pixel), round((y - radius) / self.um_per_pixel), side, side

    def scatter_red_cells_and_platelets(self) -> None:
        for _ in range(int(self.size_um.prod() / 25)):
            x, y = self.rng.uniform(0, self.size_um)
            is_platelet = self.rng.random() < 0.015
            radius = 1.1 if is_platelet else _RED_CELL_RADIUS * self.rng.uniform(0.93, 1.07)
            if not self.reserve_disc(x, y, radius * 0.97):
                continue
            patch, dx, dy = self._get_patch(x, y, radius)
            depth = self._compute_disc_depth(dx, dy, radius)
            if is_platelet:
                self._paint_patch(
                    patch, depth, (160, 100, 150), 1 + self._generate_texture(depth, 0.15, 0.15)
                )
            else:
                pallor = np.exp(-(dx**2 + dy**2) / 2.6) * self.rng.uniform(0.15, 0.45)
                self._paint_patch(patch, depth, _RED_CELL_COLOUR, self.rng.uniform(0.96, 1.04) + pallor)

    def _get_patch(self, x: float, y: float, radius: float) -> tuple[Pixels, Plane, Plane]:
        """Return the pixels near (`x`, `y`), and each pixel's x and y offset from that point."""
        half_side = radius * 1.2
        left, top = (max(0, int((value - half_side) / self.um_per_pixel)) for value in (x, y))
        patch = self.pixels[
            top : int((y + half_side) / self.um_per_pixel) + 1,
            left : int((x + half_side) / self.um_per_pixel) + 1,
        ]
        rows, columns = np.indices(patch.shape[:2], np.float32)
        return (
            patch,
            (columns + left) * self.um_per_pixel - float(x),
            (rows + top) * self.um_per_pixel - float(y),
        )

    def _compute_disc_depth(self, dx: Plane, dy: Plane, radius: float) -> Plane:
        """Return each pixel's signed distance inside a slightly irregular disc of `radius`."""
        angle = np.arctan2(dy, dx)
        ripples = sum(np.cos(n * angle + self.rng.uniform(0, 7)) * 0.08 / n**1.3 for n in (2, 3, 5))
        return np.asarray(radius * (1 + ripples) - np.hypot(dx, dy), np.float32)

    def _generate_texture(self, template: Plane, sigma_um: float, strength: float) -> Plane:
        noise = self.rng.standard_normal(template.shape, np.float32)
        smooth = cv2.GaussianBlur(noise, (0, 0), sigma_um / self.um_per_pixel)
        return np.asarray(smooth * strength / (smooth.std() + 1e-6), np.float32)

    def _paint_patch(
        self, patch: Pixels, depth: Plane, colour: Colour, brightness: NDArray[np.floating]
    ) -> None:
        alpha = np.clip(depth / max(0.3, self.um_per_pixel) + 0.5, 0, 1)[..., None]
        foreground = np.minimum(brightness[..., None] * np.array(colour, np.float32), _BACKGROUND_COLOUR)
        patch[:] = np.clip(patch + alpha * (foreground - patch), 0, 255)


def draw_cell(cell_type: str, *, seed: int = 0, side: int = 360) -> Pixels:
    """Draw one centred white cell among red cells, 36 µm across, as an analyser frames it.

    `cell_type` is one of `CELL_TYPES`.
    """
    slide = _SlideCanvas(side, side, 36 / side, seed)
    slide.reserve_disc(18, 18, _CELL_APPEARANCES[cell_type].radius)
    slide.scatter_red_cells_and_platelets()
    slide.draw_white_cell(cell_type, 18, 18)
    return slide.pixels


def draw_field(
    cell_types: Sequence[str],
    *,
    seed: int = 0,
    width: int = 1280,
    height: int = 960,
    um_per_pixel: float = 0.1,
    positions: Sequence[tuple[float, float]] | None = None,
) -> SyntheticField:
    """Draw a field with one white cell for each of `cell_types`.

    Cells are centred on the pixel coordinates in `positions`, or placed at random without overlap if it is
    None.
    """
    slide = _SlideCanvas(width, height, um_per_pixel, seed)
    if positions is None:
        centres = [
            slide.reserve_random_position(_CELL_APPEARANCES[cell_type].radius) for cell_type in cell_types
        ]
    else:
        centres = [(x * um_per_pixel, y * um_per_pixel) for x, y in positions]
        for cell_type, (x, y) in zip(cell_types, centres, strict=True):
            slide.occupied_discs = np.vstack(
                [slide.occupied_discs, (x, y, _CELL_APPEARANCES[cell_type].radius)]
            )
    slide.scatter_red_cells_and_platelets()
    boxes = [
        slide.draw_white_cell(cell_type, x, y) for cell_type, (x, y) in zip(cell_types, centres, strict=True)
    ]
    return SyntheticField(slide.pixels, boxes)

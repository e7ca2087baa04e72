"""Reads the scale, the white cells and the red cell count of an image from the detector's maps."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.bundle.store import open_bundled_networks
from benchside.errors import InputRejectedError
from benchside.inference.network import Network
from benchside.kinds.smear.detection import maps
from benchside.kinds.smear.detection.image_ops import Box
from benchside.kinds.smear.detection.slide_image import SlideImage
from benchside.kinds.smear.detection.tiling import compute_maps
from benchside.kinds.smear.spec import DETECTOR, SMEAR
from benchside.reasons import Reason

Floats = NDArray[np.float32]
MAX_CELLS = 2000
_MIN_WHITE_PROBABILITY, _MIN_RED_PROBABILITY = 0.4, 0.3
# A dark red cell raises both maps, so a peak's red probability counts against it. An eosinophil raises both
# too, so that applies only below this diameter in µm.
_MAX_RED_CELL_UM = 12
# A peak this near to a higher one, as a fraction of that cell's diameter, is the same cell.
_MIN_SEPARATION = 0.55
# The image's edge cuts the nucleus of a cell whose centre is nearer than this fraction of its diameter.
_NUCLEUS_RADIUS = 0.35
# Detection is repeated at the measured scale until that changes by less than this factor.
SCALE_TOLERANCE, _MAX_SCALE_PASSES = 1.25, 6
# An underexposed image is brightened until the bare slide has this level in its brightest channel.
_MIN_GLASS_LEVEL = 200
# A small image may be enlarged up to this many pixels. A larger one is never enlarged.
_MAX_ENLARGED_PIXELS = 1_000_000


@dataclass(frozen=True)
class DetectedCell:
    box: Box
    cut_off: bool
    """Whether the image's edge or an eyepiece's rim runs through the nucleus."""


@dataclass(frozen=True)
class Detection:
    um_per_pixel: float
    """As measured, even if the maps were computed at another scale."""
    find_cells: Callable[[], list[DetectedCell]]
    """Returns the white cells, from top to bottom. A single-cell image does not need them."""
    red_cell_count: int
    centre_probability: float
    """The highest probability of a white cell's centre within the middle third of the image."""


class CellDetector:
    """The detector's `networks` applied to one `image`."""

    def __init__(self, networks: Mapping[str, Network], image: SlideImage) -> None:
        self._networks = networks
        self._image = image
        self._max_factor = max(1, math.sqrt(_MAX_ENLARGED_PIXELS / math.prod(image.size)))

    def measure(self, initial_um_per_pixel: float) -> Detection:
        """Find the scale on a small central tile, starting from `initial_um_per_pixel`, and detect at it."""
        (width, height), um_per_pixel = self._image.size, initial_um_per_pixel
        for _ in range(_MAX_SCALE_PASSES):
            factor = self._get_factor(um_per_pixel)
            # The largest side that still rounds to the small tile's once it is resized.
            side = max(1, math.ceil((maps.SMALL_TILE_SIDE + 0.5) / factor) - 1)
            centre = (
                max(0, (width - side) // 2),
                max(0, (height - side) // 2),
                min(side, width),
                min(side, height),
            )
            output = self._compute_maps(centre, factor)
            previous, um_per_pixel = um_per_pixel, maps.read_scale(output) * factor
            if is_same_scale(previous, um_per_pixel, SCALE_TOLERANCE):
                if centre == self._image.box:
                    return self._read_detection(output, factor)
                break
        detection = self.detect(um_per_pixel)
        # The centre may have been bare glass or a clump.
        is_confirmed = is_same_scale(um_per_pixel, detection.um_per_pixel, SCALE_TOLERANCE)
        return detection if is_confirmed else self.detect(detection.um_per_pixel)

    def detect(self, um_per_pixel: float) -> Detection:
        """Detect cells in the whole image, taking its scale to be `um_per_pixel`."""
        factor = self._get_factor(um_per_pixel)
        return self._read_detection(self._compute_maps(self._image.box, factor), factor)

    def _get_factor(self, um_per_pixel: float) -> float:
        return min(um_per_pixel / maps.UM_PER_PIXEL, self._max_factor)

    def _compute_maps(self, box: Box, factor: float) -> Floats:
        pixels = self._image.render(box, max(1, round(box[2] * factor)), max(1, round(box[3] * factor)))
        gain = max(1, _MIN_GLASS_LEVEL / max(1, *self._image.glass_colour))
        blue, green, red = (level * gain for level in self._image.glass_colour)
        brightened = pixels if gain == 1 else np.asarray(cv2.convertScaleAbs(pixels, alpha=gain), np.uint8)
        output = compute_maps(self._networks, brightened, (blue, green, red))
        if not math.isfinite(output.sum()):
            raise InputRejectedError(Reason.OVERFLOW, "the cell detector's output overflowed on this image")
        return output

    def _read_detection(self, output: Floats, factor: float) -> Detection:
        row_count, column_count = output.shape[1:]
        middle = output[maps.WHITE, row_count // 3 : row_count - row_count // 3]
        return Detection(
            um_per_pixel=maps.read_scale(output) * factor,
            red_cell_count=len(maps.find_peaks(output[maps.RED], _MIN_RED_PROBABILITY, window=3)),
            centre_probability=float(
                maps.compute_sigmoid(middle[:, column_count // 3 : column_count - column_count // 3].max())
            ),
            find_cells=partial(self._find_cells, output, factor),
        )

    def _find_cells(self, output: Floats, factor: float) -> list[DetectedCell]:
        cells = (self._build_cell(*disc) for disc in (_find_white_cells(output) / factor).tolist())
        return sorted(cells, key=lambda cell: (cell.box[1], cell.box[0]))

    def _build_cell(self, x: float, y: float, diameter: float) -> DetectedCell:
        width, height = self._image.size
        left, top = (
            min(max(0, round(value - diameter / 2)), size - 1) for value, size in ((x, width), (y, height))
        )
        right, bottom = min(width, round(x + diameter / 2)), min(height, round(y + diameter / 2))
        box = left, top, max(1, right - left), max(1, bottom - top)
        is_at_edge = min(x, y, width - x, height - y) < _NUCLEUS_RADIUS * diameter
        return DetectedCell(box, cut_off=is_at_edge or self._image.is_occluded(box))


@cache
def load_bundled_detector() -> Mapping[str, Network]:
    """Load the bundled detector's networks on the CPU, for code that has no model."""
    from benchside.inference.local import LocalBackend

    return LocalBackend().load(
        open_bundled_networks(SMEAR.default_networks[DETECTOR], list(SMEAR.default_networks))
    )


def is_same_scale(first: float, second: float, max_ratio: float) -> bool:
    """Return whether the scales `first` and `second` differ by a factor below `max_ratio`."""
    return 1 / max_ratio < first / second < max_ratio


def _is_dark_red_cell(output: Floats, row: int, column: int) -> bool:
    """Return whether the white map's peak at `row` and `column` is more likely a deeply stained red cell."""
    red_logits = output[maps.RED, max(0, row - 1) : row + 2, max(0, column - 1) : column + 2]
    probability = (
        maps.compute_sigmoid(output[maps.WHITE, row, column]) - maps.compute_sigmoid(red_logits).max()
    )
    max_log_diameter = math.log(_MAX_RED_CELL_UM / maps.UM_PER_PIXEL / maps.UNIT_DIAMETER)
    return bool(
        probability < _MIN_WHITE_PROBABILITY and output[maps.LOG_DIAMETER, row, column] < max_log_diameter
    )


def _find_white_cells(output: Floats) -> NDArray[np.float64]:
    """Return a row of x, y and diameter for each white cell, in pixels of the network's input."""
    logits = output[maps.WHITE]
    peaks = maps.find_peaks(logits, _MIN_WHITE_PROBABILITY, window=3)
    discs, count = np.empty((MAX_CELLS, 3)), 0
    for row, column in peaks[np.argsort(-logits[tuple(peaks.T)], kind="stable")].tolist():
        if _is_dark_red_cell(output, row, column):
            continue
        top, left = max(0, row - 2), max(0, column - 2)
        window = output[:, top : row + 3, left : column + 3]
        weights = maps.compute_sigmoid(window[maps.WHITE]) ** 2
        weights /= weights.sum()
        rows, columns = np.indices(weights.shape)
        centre = (
            np.array([left + np.vdot(weights, columns), top + np.vdot(weights, rows)]) + 0.5
        ) * maps.STRIDE
        if (np.hypot(*(discs[:count, :2] - centre).T) < _MIN_SEPARATION * discs[:count, 2]).any():
            continue
        if count == MAX_CELLS:
            raise InputRejectedError(
                Reason.TOO_MANY_CELLS, f"the field has over {MAX_CELLS:,} white cells; send it in parts"
            )
        log_diameter = np.clip(np.vdot(weights, window[maps.LOG_DIAMETER]), -1, 1)
        discs[count], count = (*centre, maps.UNIT_DIAMETER * math.exp(log_diameter)), count + 1
    return discs[:count]

"""Frames the cells of an image as a model's training images were framed.

Serving, adaptation and training all call `frame_cells`, so that a cell looks the same to each.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import msgspec

from benchside.imaging.preprocessing import crop_centre_square, preprocess_image, resize_image
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.inference.network import Network
from benchside.kinds.smear.detection import layout
from benchside.kinds.smear.detection.detector import (
    SCALE_TOLERANCE,
    CellDetector,
    DetectedCell,
    Detection,
    is_same_scale,
)
from benchside.kinds.smear.detection.image_ops import Box, Pixels, build_square_box
from benchside.kinds.smear.detection.slide_image import SlideImage
from benchside.kinds.smear.spec import CellGeometry, FieldOptions

# The search for the scale converges from a start that is too coarse, but not from one 3 times too fine.
# So it starts at this many µm per pixel, or for a small image at a typical single cell's width in µm.
_INITIAL_UM_PER_PIXEL, _TYPICAL_FRAME_UM = 0.15, 32
# With fewer red cells, the scale is a guess from the white cells, whose sizes vary.
_MIN_RED_CELLS = 3
# A guessed scale may be wrong by this factor.
_GUESS_RATIO = 1.25
# A small image gives its scale only roughly, so a smaller ratio to the training scale is not significant.
_SAME_SCALE_RATIO = 1.12
# A measured scale that differs from the camera's known scale by this ratio means that the objective changed.
_OBJECTIVE_CHANGE_RATIO = 1.4
# The centre of a single-cell image is known to hold a cell, so less evidence is enough there.
_MIN_CENTRE_PROBABILITY, _SURE_CENTRE_PROBABILITY = 0.15, 0.4
# The classifier tolerates this offset, and a detected centre can be wrong by nearly as much.
_MAX_CENTRE_OFFSET_UM = 3


@dataclass(frozen=True, kw_only=True)
class Framing:
    """One image with its scale and cells."""

    image: SlideImage
    geometry: CellGeometry
    um_per_pixel: float
    is_scale_guessed: bool
    cells: list[DetectedCell] | None
    """The white cells of a field, or None for a single-cell image."""
    red_cell_count: int
    has_central_white_cell: bool
    off_centre_box: Box | None = None
    """The cell of a single-cell image, if it is too far from the centre for a central crop."""

    @property
    def scale_bounds(self) -> tuple[float, ...]:
        """The lowest and highest likely scale if it is a guess, and otherwise nothing."""
        return (
            (self.um_per_pixel / _GUESS_RATIO, self.um_per_pixel * _GUESS_RATIO)
            if self.is_scale_guessed
            else ()
        )

    def preprocess_cell(self, box: Box | None, scale: float, preprocessing: PreprocessingConfig) -> Pixels:
        """Return the network input for the cell in `box`, or for the single cell if `box` is None."""
        box = box or self.off_centre_box
        if box is None and self.matches_training_frame(scale):
            return preprocess_image(self.image.pixels, preprocessing)
        side = max(1, round(self.geometry.cell_um * (preprocessing.crop or 1) / scale))
        square = build_square_box(box or self.image.box, side)
        crop = self.image.render(square, preprocessing.width, preprocessing.height, resize_image)
        return preprocess_image(crop, _remove_crop(preprocessing))

    def matches_training_frame(self, scale: float) -> bool:
        """Return whether, at `scale` µm per pixel, the image covers the slide width of a training image."""
        return abs(min(self.image.size) * scale / self.geometry.cell_um - 1) <= 0.02


def frame_cells(
    networks: Mapping[str, Network],
    image: SlideImage,
    geometry: CellGeometry,
    options: FieldOptions,
    camera_scale: float | None = None,
) -> Framing:
    """Find the scale and the cells of `image` with the detector among `networks`.

    A scale in `options` wins over the measured one. So does `camera_scale`, the scale of this camera's
    earlier images, unless red cells show that the objective has changed.
    """
    known_scale = options.um_per_pixel or camera_scale
    initial_scale = known_scale or max(_INITIAL_UM_PER_PIXEL, _TYPICAL_FRAME_UM / max(image.size))
    if options.layout == "cell" or (
        options.layout == "auto" and layout.may_be_single_cell(image.size, geometry, known_scale)
    ):
        detector = CellDetector(networks, image)
        detection = (
            _detect(detector, options, camera_scale, known_scale)
            if known_scale
            else _measure_single_cell(detector, image)
        )
        framing = _build_framing(image, geometry, detection, None, options, camera_scale)
        if options.layout == "cell" or (
            layout.is_single_cell_size(image.size, geometry, framing.um_per_pixel)
            and (framing.has_central_white_cell or not detection.find_cells())
        ):
            framing = replace(framing, off_centre_box=_find_off_centre_box(framing, detection.find_cells()))
            return _round_to_training_scale(framing, options, camera_scale)
        initial_scale = framing.um_per_pixel
    image = image.correct_illumination()
    detection = _detect(CellDetector(networks, image), options, camera_scale, initial_scale)
    return _build_framing(image, geometry, detection, detection.find_cells(), options, camera_scale)


def preprocess_centre_tiles(pixels: Pixels, preprocessing: PreprocessingConfig) -> list[Pixels]:
    """Return network inputs for centre crops and the whole image, used to identify the image type."""
    return [
        preprocess_image(crop_centre_square(pixels, side_fraction), _remove_crop(preprocessing))
        for side_fraction in (0.5, 0.7, 1)
    ]


def _find_off_centre_box(framing: Framing, cells: list[DetectedCell]) -> Box | None:
    """Return the box of the only one of `cells`, if off centre. Of several, the central one counts."""
    if len(cells) != 1:
        return None
    (x, y, width, height), (image_width, image_height) = cells[0].box, framing.image.size
    offset = math.hypot(x + (width - image_width) / 2, y + (height - image_height) / 2)
    return cells[0].box if offset * framing.um_per_pixel > _MAX_CENTRE_OFFSET_UM else None


def _measure_single_cell(detector: CellDetector, image: SlideImage) -> Detection:
    """Measure `image`, which takes a single pass if it is one cell in a frame of typical width."""
    scale = _TYPICAL_FRAME_UM / max(image.size)
    detection = detector.detect(scale)
    has_cell = detection.centre_probability >= _SURE_CENTRE_PROBABILITY
    if has_cell and is_same_scale(scale, detection.um_per_pixel, SCALE_TOLERANCE):
        return detection
    is_usable = scale >= _INITIAL_UM_PER_PIXEL or (has_cell and detection.um_per_pixel < scale)
    return detector.measure(detection.um_per_pixel if is_usable else _INITIAL_UM_PER_PIXEL)


def _detect(
    detector: CellDetector, options: FieldOptions, camera_scale: float | None, initial_scale: float
) -> Detection:
    if not (known_scale := options.um_per_pixel or camera_scale):
        return detector.measure(initial_scale)
    detection = detector.detect(known_scale)
    if not options.um_per_pixel and _has_objective_changed(detection, known_scale):
        return detector.measure(detection.um_per_pixel)
    return detection


def _build_framing(
    image: SlideImage,
    geometry: CellGeometry,
    detection: Detection,
    cells: list[DetectedCell] | None,
    options: FieldOptions,
    camera_scale: float | None,
) -> Framing:
    is_camera_scale_valid = camera_scale and not _has_objective_changed(detection, camera_scale)
    known_scale = options.um_per_pixel or (camera_scale if is_camera_scale_valid else None)
    return Framing(
        image=image,
        geometry=geometry,
        um_per_pixel=known_scale or detection.um_per_pixel,
        is_scale_guessed=not known_scale and detection.red_cell_count < _MIN_RED_CELLS,
        cells=cells,
        red_cell_count=detection.red_cell_count,
        has_central_white_cell=detection.centre_probability >= _MIN_CENTRE_PROBABILITY,
    )


def _has_objective_changed(detection: Detection, camera_scale: float) -> bool:
    has_red_cells = detection.red_cell_count >= _MIN_RED_CELLS
    return has_red_cells and not is_same_scale(detection.um_per_pixel, camera_scale, _OBJECTIVE_CHANGE_RATIO)


def _round_to_training_scale(framing: Framing, options: FieldOptions, camera_scale: float | None) -> Framing:
    """Round the measured scale of a single cell to that at which its image is taken whole, if it is near."""
    training_scale = framing.geometry.cell_um / min(framing.image.size)
    is_measured = framing.um_per_pixel not in (options.um_per_pixel, camera_scale)
    if is_measured and is_same_scale(framing.um_per_pixel, training_scale, _SAME_SCALE_RATIO):
        return replace(framing, um_per_pixel=training_scale)
    return framing


def _remove_crop(preprocessing: PreprocessingConfig) -> PreprocessingConfig:
    return msgspec.structs.replace(preprocessing, crop=None)

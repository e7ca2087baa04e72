"""Smear analysis: distinguish a field from a single cell, and crop each cell as the model expects."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import compress

import numpy as np

from benchside.errors import InputRejectedError
from benchside.guard.image_checks import UncertaintyReason
from benchside.imaging.decode import ImageArray, decode_half_size, decode_image, decode_large_jpeg
from benchside.imaging.preprocessing import is_half_size_crop, preprocess_image
from benchside.inference.model import Model
from benchside.inference.options import AnalysisOptions
from benchside.kinds.base import Analyser
from benchside.kinds.smear.camera import frame_for_model
from benchside.kinds.smear.detection import layout
from benchside.kinds.smear.detection.detector import DetectedCell
from benchside.kinds.smear.detection.framing import Framing, preprocess_centre_tiles
from benchside.kinds.smear.detection.image_ops import Box
from benchside.kinds.smear.detection.perceptual_hash import compute_perceptual_hash
from benchside.kinds.smear.detection.slide_image import SlideImage
from benchside.kinds.smear.spec import CellGeometry
from benchside.reasons import IMAGE_REASONS, Reason
from benchside.results import Answer, Cell

_BATCH_SIZE = 64
# A field is seldom over 200 µm wide, so this many pixels are usually as fine as the network's input.
_MIN_REDUCED_SIDE = 1000
# The maximum ratio of an image's µm per pixel to that of the network's input.
_MAX_SCALE_RATIO = 1.25
# The largest difference between a pixel's channels, in grey levels, that counts as greyscale.
_GREYSCALE_TOLERANCE = 3

# An image is certainly a smear if it has this many red cells, and they cover this fraction of it.
_MIN_SMEAR_RED_CELLS, _MIN_SMEAR_COVERAGE, _RED_CELL_AREA_UM2 = 6, 0.1, 40

_QUALITY_REASONS = Reason.BLANK, Reason.BADLY_EXPOSED, Reason.BLURRED, Reason.NOISY
_NO_CELLS = Reason.NO_CELLS, "no white cell was found"
_UNKNOWN_SCALE = (
    Reason.UNKNOWN_SCALE,
    "too few red cells are visible to tell the magnification, which matters here; set fields.um_per_pixel",
)
_NOT_A_CELL = Reason.UNFAMILIAR, "this does not look like a cell"
_CUT_OFF = Reason.CUT_OFF, "the cell runs out of the picture"


class SmearAnalyser(Analyser):
    def analyse_file(self, model: Model, data: bytes, options: AnalysisOptions) -> Answer | ImageArray | None:
        """Decode a JPEG at half its size if it is a large field, or one cell at the training size."""
        rules, preparation = model.manifest.fields, model.manifest.preparation
        assert rules is not None

        def accepts_size(size: tuple[int, int]) -> bool:
            options.limits.check_image_size(*size)
            return layout.matches_training_size(size, rules, options.fields) and is_half_size_crop(
                size, preparation
            )

        if (half := decode_half_size(data, accepts_size)) is not None:
            return preprocess_image(half, preparation) if layout.has_obvious_nucleus(half) else None
        if options.fields.layout == "cell" or not (
            reduced := decode_large_jpeg(data, options.limits, _MIN_REDUCED_SIDE)
        ):
            return None
        return _analyse_slide_image(
            model, SlideImage(*reduced, partial(decode_image, data, options.limits)), rules, options
        )

    def analyse_image(self, model: Model, image: ImageArray, options: AnalysisOptions) -> Answer | None:
        return analyse_field(model, image, options)


def analyse_field(model: Model, image: ImageArray, options: AnalysisOptions) -> Answer | None:
    """Return the answer for `image`, or None if it is a single cell that the model can take unchanged."""
    geometry, field_options = model.manifest.fields, options.fields
    if geometry is None or (field_options.layout == "cell" and field_options.um_per_pixel is None):
        return None
    if layout.matches_training_layout(image, geometry, field_options):
        return None
    return _analyse_slide_image(model, SlideImage(image), geometry, options)


def _analyse_slide_image(
    model: Model, image: SlideImage, geometry: CellGeometry, options: AnalysisOptions
) -> Answer:
    framing, camera_scale = frame_for_model(model, image, geometry, options.fields)
    if framing.cells is None:
        return _analyse_single_cell(model, framing, camera_scale)
    return _analyse_whole_field(model, framing, framing.cells)


def _analyse_single_cell(model: Model, framing: Framing, camera_scale: float | None) -> Answer:
    scale = framing.um_per_pixel
    [answer] = _classify_cells(model, framing, [None], scale)
    # One crop is not enough evidence to reject the image, or to take it for a smear that has no white cell.
    is_kind_in_doubt = (
        answer.reason in (Reason.WRONG_KIND, Reason.UNFAMILIAR, Reason.ARTEFACT)
        or not framing.has_central_white_cell
    )
    if answer.status != "ok" and is_kind_in_doubt and not _shows_red_cells(framing):
        _check_image_kind(model, framing.image.pixels)
    if answer.reason == Reason.WRONG_KIND:
        _mark_uncertain(answer, _NOT_A_CELL)
    # The detector finds no platelets, so only the classifier can vouch for one.
    if not framing.has_central_white_cell and not (
        answer.status == "ok" and "platelet" in (answer.label or "")
    ):
        is_unreadable = answer.reason in _QUALITY_REASONS and not _shows_red_cells(framing)
        _mark_uncertain(answer, None if is_unreadable else _NO_CELLS)
    _check_scale_bounds(model, framing, [None], [answer])
    if not framing.matches_training_frame(scale):
        answer.um_per_pixel = _round_scale(scale)
    # Adaptation has measured the model on the known camera's images, however low their magnification.
    return _mark_uncertain(
        answer, None if scale == camera_scale else _check_magnification(model, framing.geometry, scale)
    )


def _analyse_whole_field(model: Model, framing: Framing, detections: list[DetectedCell]) -> Answer:
    scale = framing.um_per_pixel
    answers = _classify_cells(model, framing, [detection.box for detection in detections], scale)
    is_cell = [answer.reason != Reason.ARTEFACT for answer in answers]
    detections, answers = list(compress(detections, is_cell)), list(compress(answers, is_cell))
    if not detections:
        return _build_empty_field_answer(model, framing)
    boxes = [detection.box for detection in detections]
    if all(answer.status != "ok" for answer in answers) and not _shows_red_cells(framing):
        _reject_if_wrong_kind(answers)
        _check_image_kind(model, framing.image.pixels)
    for wrong_kind_answer in (answer for answer in answers if answer.reason == Reason.WRONG_KIND):
        _mark_uncertain(wrong_kind_answer, _NOT_A_CELL)
    _propagate_quality_failure(answers)
    _check_scale_bounds(model, framing, boxes, answers)
    uncertainty = _check_magnification(model, framing.geometry, scale)
    cells = [
        _build_cell(detection, _mark_uncertain(answer, _CUT_OFF if detection.cut_off else uncertainty))
        for detection, answer in zip(detections, answers, strict=True)
    ]
    for cell in cells:
        cell.likeness = compute_perceptual_hash(framing.image, cell.box, scale)
    field_answer = Answer(
        status="ok",
        cells=cells,
        red_cells=framing.red_cell_count,
        size=framing.image.size,
        um_per_pixel=_round_scale(scale),
        guarded=answers[0].guarded,
        new_lab=2 * sum(bool(cell.new_lab) for cell in cells) > len(cells) or None,
        device=answers[0].device,
        precision=answers[0].precision,
    )
    return _mark_uncertain(field_answer, _summarise_uncertain_cells(cells))


def _classify_cells(
    model: Model, framing: Framing, boxes: Sequence[Box | None], scale: float
) -> list[Answer]:
    answers = []
    for start in range(0, len(boxes), _BATCH_SIZE):
        batch = boxes[start : start + _BATCH_SIZE]
        answers += model.predict_batch(
            [framing.preprocess_cell(box, scale, model.manifest.preparation) for box in batch]
        )
    return answers


def _check_scale_bounds(
    model: Model, framing: Framing, boxes: Sequence[Box | None], answers: list[Answer]
) -> None:
    """If the scale is a guess, mark the `answers` whose label changes at either bound as uncertain."""
    for scale in framing.scale_bounds:
        indices = [index for index, answer in enumerate(answers) if answer.status == "ok"]
        for index, other in zip(
            indices, _classify_cells(model, framing, [boxes[index] for index in indices], scale), strict=True
        ):
            _mark_uncertain(answers[index], None if other.label == answers[index].label else _UNKNOWN_SCALE)


def _shows_red_cells(framing: Framing) -> bool:
    """Return whether red cells show that the image is a smear, even if the model finds it unfamiliar."""
    width, height = framing.image.size
    coverage = framing.red_cell_count * _RED_CELL_AREA_UM2 / (height * width * framing.um_per_pixel**2)
    if framing.red_cell_count < _MIN_SMEAR_RED_CELLS or coverage < _MIN_SMEAR_COVERAGE:
        return False
    # Stained cells absorb more green than blue or red, as nothing grey does.
    blue, green, red = np.log(
        (np.array(framing.image.glass_colour) + 8) / (framing.image.sample.mean(axis=(0, 1)) + 8)
    )
    return bool(green > 1.08 * min(blue, red) > 0)


def _summarise_uncertain_cells(cells: list[Cell]) -> UncertaintyReason | None:
    reasons = Counter(cell.reason for cell in cells if cell.status != "ok")
    if not reasons:
        return None
    [(top_reason, count)] = reasons.most_common(1)
    example = next(cell.message for cell in cells if cell.reason == top_reason)
    if len(cells) == 1:
        return Reason.UNCERTAIN_CELLS, f"the one cell is uncertain: {example}"
    separator = ": " if reasons.total() == 1 else f". The commonest reason, in {count}: "
    return (
        Reason.UNCERTAIN_CELLS,
        f"{reasons.total()} of {len(cells)} cells are uncertain{separator}{example}",
    )


def _build_empty_field_answer(model: Model, framing: Framing) -> Answer:
    """Return the answer for a field with no white cell. If it is no smear either, the guard says why."""
    reason, message = _NO_CELLS
    if not (is_smear := _shows_red_cells(framing)):
        centre_answer = _check_image_kind(model, framing.image.pixels)[0]
        message += "" if framing.red_cell_count else ", and no red cell"
        if centre_answer.reason in _QUALITY_REASONS:
            reason, message = centre_answer.reason, str(centre_answer.message)
    return Answer(
        status="uncertain",
        reason=reason,
        message=message,
        cells=[],
        red_cells=framing.red_cell_count,
        size=framing.image.size,
        um_per_pixel=_round_scale(framing.um_per_pixel) if is_smear else None,
    )


def _check_image_kind(model: Model, image: ImageArray) -> list[Answer]:
    """Classify centre tiles of `image`, and raise `InputRejectedError` if most are of the wrong kind.

    For a greyscale image, one such tile is enough.
    """
    tiles = preprocess_centre_tiles(image, model.manifest.preparation)
    answers = model.predict_batch(tiles)
    is_greyscale = tiles[-1].shape[2] == 3 and np.ptp(tiles[-1], axis=2).max() <= _GREYSCALE_TOLERANCE
    _reject_if_wrong_kind(answers, max_fraction=0 if is_greyscale else 0.5)
    return answers


def _reject_if_wrong_kind(answers: list[Answer], max_fraction: float = 0.5) -> None:
    """Raise `InputRejectedError` if over `max_fraction` of the non-blank `answers` are the wrong kind."""
    wrong_kind_answers = [answer for answer in answers if answer.reason == Reason.WRONG_KIND]
    if len(wrong_kind_answers) > max_fraction * sum(answer.reason != Reason.BLANK for answer in answers):
        raise InputRejectedError(Reason.WRONG_KIND, str(wrong_kind_answers[0].message))


def _check_magnification(model: Model, geometry: CellGeometry, scale: float) -> UncertaintyReason | None:
    preprocessing = model.manifest.preparation
    model_scale = max(
        geometry.um_per_pixel, geometry.cell_um * (preprocessing.crop or 1) / preprocessing.width
    )
    if scale > model_scale * _MAX_SCALE_RATIO:
        details = f"{scale:.2g} µm a pixel; the model needs {model_scale * _MAX_SCALE_RATIO:.2g} or finer"
        return Reason.LOW_MAGNIFICATION, f"the magnification is too low ({details})"
    return None


def _propagate_quality_failure(answers: list[Answer]) -> None:
    """If most of `answers` fail the guard's image checks, mark the rest as uncertain too.

    Stain, illumination and focus are the same for the whole field, so the rest passed by chance.
    """
    failed_answers = [answer for answer in answers if answer.reason in IMAGE_REASONS]
    if 2 * len(failed_answers) > len(answers):
        for answer in answers:
            if answer.reason not in IMAGE_REASONS:
                _mark_uncertain(
                    answer, (Reason.UNFAMILIAR, f"for most cells of this field, {failed_answers[0].message}")
                )


def _mark_uncertain(answer: Answer, uncertainty: UncertaintyReason | None) -> Answer:
    """Mark `answer` as uncertain in place, unless `uncertainty` is None, and return it."""
    if uncertainty:
        answer.status = "uncertain"
        answer.reason, answer.message = uncertainty
    return answer


def _build_cell(detection: DetectedCell, answer: Answer) -> Cell:
    assert answer.label is not None and answer.probabilities is not None
    return Cell(
        box=detection.box,
        status=answer.status,
        label=answer.label,
        probabilities=answer.probabilities,
        reason=answer.reason,
        message=answer.message,
        new_lab=answer.new_lab,
    )


def _round_scale(scale: float | None) -> float | None:
    return scale and float(f"{scale:.4g}")

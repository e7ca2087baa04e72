"""Crops cells from different microscopes to a common physical size, so that their scales match."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace

from benchside.errors import DataError
from benchside.imaging.decode import ImageArray
from benchside.kinds.smear.detection import layout
from benchside.kinds.smear.detection.detector import load_bundled_detector
from benchside.kinds.smear.detection.framing import frame_cells
from benchside.kinds.smear.detection.slide_image import SlideImage
from benchside.kinds.smear.spec import CellGeometry, FieldOptions
from benchside.runtime.progress import track_progress
from benchside_training.datasets.samples import DataSet, Sample

# Per camera. Red cells give one image's scale to within 10%, and the median to within a few percent.
_MAX_MEASURED_IMAGES = 60
_SCALE_TOLERANCE_RATIO = 1.1


def frame_dataset(data: DataSet, rules: CellGeometry) -> DataSet:
    """Return `data` with each sample's scale set, and a box that covers `rules.cell_um` of the slide.

    A labelled field represents its single white cell. A field with none or several is excluded.
    """
    samples_by_camera: dict[tuple[str, int], list[tuple[Sample, tuple[int, int]]]] = {}
    for sample in track_progress(data.samples, "Measuring images", len(data.samples)):
        height, width = sample.load_image().shape[:2]
        samples_by_camera.setdefault((sample.lab, round(4 * math.log(min(width, height)))), []).append(
            (sample, (width, height))
        )
    samples, excluded, warnings = [], [], []
    for camera_samples in samples_by_camera.values():
        samples_without_scale = [
            (sample, size) for sample, size in camera_samples if sample.um_per_pixel is None
        ]
        scale = estimate_camera_scale([sample for sample, _ in samples_without_scale], rules)
        if samples_without_scale and scale is None:
            warnings.append(
                f"No scale could be measured in {len(samples_without_scale):,} pictures such as "
                f"{samples_without_scale[0][0].path.name}, so each is taken to show {rules.cell_um:g} µm. "
                "A column um_per_pixel can state it."
            )
        for sample, size in camera_samples:
            sample_scale = sample.um_per_pixel or scale or rules.cell_um / min(size)
            if framed_sample := _frame_sample(
                replace(sample, um_per_pixel=sample_scale), sample_scale, size, rules
            ):
                samples.append(framed_sample)
            else:
                excluded.append(sample)
    if excluded and not samples:
        raise DataError(f"the images of {data.root} are fields, and none shows exactly one white cell")
    if excluded:
        warnings.append(
            f"{len(excluded):,} labelled fields do not show exactly one whole white cell and are left out, "
            f"such as {excluded[0].path.name}."
        )
    return replace(data, samples=tuple(samples), warnings=(*data.warnings, *warnings))


def estimate_camera_scale(samples: Sequence[Sample], rules: CellGeometry) -> float | None:
    """Estimate one scale for all of a camera's `samples`. A value close to the model's is snapped to it."""
    images = (sample.load_image() for sample in samples[:: len(samples) // _MAX_MEASURED_IMAGES + 1])
    framings = (
        frame_cells(load_bundled_detector(), SlideImage(image), rules, FieldOptions()) for image in images
    )
    scales = [None if framing.is_scale_guessed else framing.um_per_pixel for framing in framings]
    valid_scales = [scale for scale in scales if scale]
    if not valid_scales or 4 * len(valid_scales) < len(scales):
        return None
    scale = statistics.median(valid_scales)
    return (
        rules.um_per_pixel
        if abs(math.log(scale / rules.um_per_pixel)) < math.log(_SCALE_TOLERANCE_RATIO)
        else scale
    )


def _frame_sample(sample: Sample, scale: float, size: tuple[int, int], rules: CellGeometry) -> Sample | None:
    x, y, width, height = sample.box or (0, 0, *size)
    side = round(rules.cell_um / scale)
    if sample.box is None and not layout.is_single_cell_size(size, rules, scale):
        cell = _find_single_cell(sample.load_image(), scale, rules)
        if cell is None:
            return None
        x, y, width, height = cell
    elif abs(min(width, height) / side - 1) < 0.02:
        return sample
    return replace(sample, box=(x + (width - side) // 2, y + (height - side) // 2, side, side))


def _find_single_cell(
    field: ImageArray, scale: float, rules: CellGeometry
) -> tuple[int, int, int, int] | None:
    options = FieldOptions(layout="field", um_per_pixel=scale)
    cells = frame_cells(load_bundled_detector(), SlideImage(field), rules, options).cells or []
    return cells[0].box if len(cells) == 1 and not cells[0].cut_off else None

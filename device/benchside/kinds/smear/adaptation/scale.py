"""Estimate a lab's scale. A camera has one scale, and many images give it far more precisely than one."""

import contextlib
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from benchside.bundle.guard import EXEMPLAR_FEATURES_KEY, EXEMPLAR_LABELS_KEY
from benchside.errors import InputRejectedError
from benchside.imaging.decode import ImageArray
from benchside.imaging.quality import Vector
from benchside.inference.model import Model
from benchside.kinds.smear.adaptation.cropping import CellCrops, crop_cells
from benchside.kinds.smear.adaptation.sources import LabelledImage
from benchside.kinds.smear.spec import FieldOptions

_MAX_MEASURED_IMAGES = 120
_MAX_COMPARED_IMAGES = 60
# Above this ratio between the quartiles of its scales, a lab uses more than one objective.
_MAX_QUARTILE_RATIO = 1.45
_SIDE_MARGIN = 0.03
# Candidate errors of a scale estimated from cell sizes, in powers of two.
_LOG2_OFFSETS = np.linspace(-0.8, 0.8, 9)
_MIN_IMAGES = 4


class CameraScale(NamedTuple):
    um_per_pixel: float
    sides: tuple[int, int]
    """The minimum and maximum shorter side of the images that it applies to."""

    def applies_to(self, image: ImageArray) -> bool:
        return bool(self.sides[0] <= min(image.shape[:2]) <= self.sides[1])


def estimate_camera_scale(
    model: Model, labelled_images: Sequence[LabelledImage], field_options: FieldOptions
) -> CameraScale | None:
    """Return the scale of `labelled_images`, or None if the lab configures one, needs none, or has
    several.
    """
    if field_options.um_per_pixel:
        return None
    scales, measured_scales, sides = [], [], []
    for _, image, crops in _iter_sampled_crops(model, labelled_images, field_options, _MAX_MEASURED_IMAGES):
        scales.append(crops.um_per_pixel or 0)
        measured_scales += [] if crops.is_scale_guessed else scales[-1:]
        sides.append(min(image.shape[:2]))
    if len(scales) < _MIN_IMAGES:
        return None
    has_red_cells = 4 * len(measured_scales) >= len(scales)
    low, median, high = statistics.quantiles((measured_scales if has_red_cells else scales) * 2)
    if high > _MAX_QUARTILE_RATIO * low:
        return None
    scale = median if has_red_cells else _refine_with_exemplars(model, labelled_images, field_options, median)
    side_range = round(min(sides) * (1 - _SIDE_MARGIN)), round(max(sides) * (1 + _SIDE_MARGIN))
    return CameraScale(float(f"{scale:.4g}"), side_range)


def _refine_with_exemplars(
    model: Model, labelled_images: Sequence[LabelledImage], field_options: FieldOptions, initial_scale: float
) -> float:
    """Return the scale near `initial_scale` at which the cells' features best match their labels'
    exemplars.
    """
    exemplars, labels = model.guard.arrays[EXEMPLAR_FEATURES_KEY], model.guard.arrays[EXEMPLAR_LABELS_KEY]
    human_labelled = [
        labelled_image
        for labelled_image in labelled_images
        if labelled_image.cell_labels[0].is_human_labelled
    ]
    similarities = []
    for labelled_image, _, crops in _iter_sampled_crops(
        model, human_labelled, field_options, _MAX_COMPARED_IMAGES
    ):
        label_exemplars = exemplars[
            labels == model.manifest.labels.index(labelled_image.cell_labels[0].label)
        ].astype(np.float32)
        if len(label_exemplars):
            outputs = model.infer(
                [crops.crop_at_scale(initial_scale * 2**offset)[0] for offset in _LOG2_OFFSETS]
            )
            features = np.array([scale_outputs.arrays["features"] for scale_outputs in outputs])
            similarities.append(
                _normalise_rows(features)
                @ _normalise_rows(label_exemplars[:, : features.shape[1]]).mean(axis=0)
            )
    if len(similarities) < _MIN_IMAGES:
        return initial_scale
    # The network tolerates a scale error of a fifth either way, so the peak is flat. A parabola finds its
    # centre.
    curvature, slope, _ = np.polyfit(_LOG2_OFFSETS, np.mean(similarities, axis=0), 2)
    return (
        initial_scale * 2 ** float(np.clip(-slope / (2 * curvature), _LOG2_OFFSETS[0], _LOG2_OFFSETS[-1]))
        if curvature < 0
        else initial_scale
    )


def _normalise_rows(features: Vector) -> Vector:
    return np.asarray(features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-6), np.float32)


def _iter_sampled_crops(
    model: Model, labelled_images: Sequence[LabelledImage], field_options: FieldOptions, max_images: int
) -> Iterator[tuple[LabelledImage, ImageArray, CellCrops]]:
    """Yield the first cell's crops for those of at most `max_images` evenly spaced images that need a
    scale.
    """
    for labelled_image in labelled_images[:: len(labelled_images) // max_images + 1]:
        with contextlib.suppress(InputRejectedError):
            image = labelled_image.load()
            crops = crop_cells(
                model,
                image,
                labelled_image._replace(cell_labels=labelled_image.cell_labels[:1]),
                field_options,
                None,
            )
            if crops.um_per_pixel:
                yield labelled_image, image, crops

"""Reads the detector's training images, with the centres and diameters of what is annotated in them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchside.errors import DataError
from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing import resize_image
from benchside.kinds.smear.detection.maps import estimate_glass_colour
from benchside.runtime.progress import track_progress
from benchside_training.augmentation.stains import Colour, compute_density, estimate_central_diameter
from benchside_training.datasets.annotated_fields import RED_CLASS, WHITE_CLASS, read_annotated_fields
from benchside_training.datasets.reading import read_dataset
from benchside_training.datasets.samples import Sample
from benchside_training.trainers.detector.recipe import DetectorDataset

# Rows of x, y and diameter in pixels. The diameter is 0 where it is not annotated.
Discs = NDArray[np.float32]
# No crop is finer than this, so finer images are stored downscaled.
_STORED_UM_PER_PIXEL = 0.2


@dataclass(frozen=True, kw_only=True)
class AnnotatedImage:
    pixels: ImageArray
    um_per_pixel: float
    glass_colour: Colour
    white_cells: Discs
    is_boxed: bool
    """Whether the white cells' diameters are annotated, rather than estimated."""
    red_cells: Discs
    distractors: Discs
    """Annotated objects that are neither, such as parasites and platelets."""
    has_all_red_cells: bool
    centre_only: bool
    label: str
    """The type of a single cell, or "field"."""


class AnnotationTable:
    """The samples of one `dataset` below `root`, whose pixels are read only on request."""

    def __init__(self, root: Path, dataset: DetectorDataset, encoding: str | None) -> None:
        self.dataset = dataset
        path = (root / dataset.table).absolute()
        self.lab = path.parent.name
        fields = [] if dataset.annotation == "single_cells" else read_annotated_fields(path, encoding)
        self._discs = {field.sample.path: field.discs for field in fields}
        samples = [field.sample for field in fields] or read_dataset(path, encoding=encoding).samples
        self.samples = [
            replace(sample, lab=self.lab, um_per_pixel=sample.um_per_pixel or dataset.um_per_pixel)
            for sample in samples
        ]
        if not all(sample.um_per_pixel for sample in self.samples):
            raise DataError(f"{path} states no scale; set um_per_pixel for it in the recipe")

    def load_images(self, samples: Sequence[Sample]) -> list[AnnotatedImage]:
        """Decode those of `samples` that are from this table."""
        paths = {sample.path for sample in self.samples}
        selected = [sample for sample in samples if sample.path in paths]
        return [
            self._load_image(sample)
            for sample in track_progress(selected, f"Reading {self.lab}", len(selected))
        ]

    def _load_image(self, sample: Sample) -> AnnotatedImage:
        assert sample.um_per_pixel is not None
        pixels, factor = sample.load_image(), min(1, sample.um_per_pixel / _STORED_UM_PER_PIXEL)
        height, width = pixels.shape[:2]
        discs = dict(self._discs.get(sample.path) or {WHITE_CLASS: [(width / 2, height / 2, 0.0)]})
        white_cells, red_cells = discs.pop(WHITE_CLASS, []), discs.pop(RED_CLASS, [])
        pixels = resize_image(pixels, round(width * factor), round(height * factor))

        def scale_discs(rows: list[tuple[float, float, float]]) -> Discs:
            return np.asarray(np.reshape(rows, (-1, 3)) * factor, np.float32)

        min_red_cells, um_per_pixel = self.dataset.min_red_cells, sample.um_per_pixel / factor
        glass_colour, white_discs = estimate_glass_colour(pixels), scale_discs(white_cells)
        is_boxed = sample.path in self._discs
        if not is_boxed:
            diameter = estimate_central_diameter(compute_density(pixels, glass_colour), um_per_pixel)
            white_discs[0] = pixels.shape[1] / 2, pixels.shape[0] / 2, diameter
        return AnnotatedImage(
            pixels=pixels,
            um_per_pixel=um_per_pixel,
            glass_colour=glass_colour,
            white_cells=white_discs,
            is_boxed=is_boxed,
            red_cells=scale_discs(red_cells),
            distractors=scale_discs([disc for rows in discs.values() for disc in rows]),
            has_all_red_cells=min_red_cells is not None and len(red_cells) >= min_red_cells,
            centre_only=self.dataset.centre_only,
            label=sample.label,
        )

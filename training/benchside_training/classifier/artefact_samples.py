"""Selects annotated red cells and parasites, from which a classifier learns what is no white cell."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchside.errors import DataError
from benchside.kinds.smear.spec import CellGeometry
from benchside_training.datasets.annotated_fields import (
    PLATELET_CLASS,
    WHITE_CLASS,
    AnnotatedField,
    read_annotated_fields,
)
from benchside_training.datasets.framing import estimate_camera_scale
from benchside_training.datasets.labs import split_by_lab
from benchside_training.datasets.samples import Sample
from benchside_training.datasets.split import Split

_MAX_SAMPLES_PER_TABLE = 500
# A classifier may have a label for platelets, so they are not artefacts.
_CELL_CLASSES = WHITE_CLASS, PLATELET_CLASS
# The crop of an object that is nearer to a white cell is mostly of that cell.
_MIN_WHITE_CELL_DISTANCE_UM = 11


def select_artefact_samples(
    tables: Sequence[Path], split: Split, geometry: CellGeometry, *, seed: int, encoding: str | None
) -> list[Sample]:
    """Return crops of the artefacts in `tables`.

    Each table is split as the detector's training splits it, and only its training fields are used. Nor is
    a file used that `split` holds out.
    """
    held_out_paths = {sample.path.resolve() for sample in split.validation + split.test}
    samples, rng = [], np.random.default_rng(seed)
    for table in tables:
        fields = {field.sample: field for field in read_annotated_fields(table, encoding)}
        training_fields = split_by_lab(list(fields), (), seed=seed).train
        if (scale := estimate_camera_scale(training_fields, geometry)) is None:
            raise DataError(f"the fields of {table} show too few red cells to measure their scale")
        crops = [
            crop
            for sample in training_fields
            if sample.path.resolve() not in held_out_paths
            for crop in _crop_artefacts(fields[sample], scale, geometry)
        ]
        if not crops:
            raise DataError(f"{table} marks nothing but white cells and platelets in its training fields")
        samples += [crops[index] for index in sorted(rng.permutation(len(crops))[:_MAX_SAMPLES_PER_TABLE])]
    return samples


def _crop_artefacts(field: AnnotatedField, scale: float, geometry: CellGeometry) -> list[Sample]:
    side, white_cells = round(geometry.cell_um / scale), field.discs.get(WHITE_CLASS, ())
    return [
        replace(field.sample, label=name, box=(round(x - side / 2), round(y - side / 2), side, side))
        for name, discs in field.discs.items()
        if name not in _CELL_CLASSES
        for x, y, _ in discs
        if all(math.dist((x, y), cell[:2]) * scale >= _MIN_WHITE_CELL_DISTANCE_UM for cell in white_cells)
    ]

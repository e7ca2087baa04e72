"""Load a lab's labelled cells from its reviews or from a table."""

import sqlite3
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from benchside.errors import InputRejectedError
from benchside.imaging.decode import ImageArray, decode_image, read_image
from benchside.imaging.limits import Limits
from benchside.journal.originals import load_original
from benchside.journal.search import ResultFilter
from benchside.kinds.smear.counts.cells import load_field_result
from benchside.kinds.smear.counts.reviewed_cells import load_reviewed_cells
from benchside.kinds.smear.detection.image_ops import Box
from benchside.reasons import Reason
from benchside.storage.data_directory import DataDirectory
from benchside.tables.labels import read_label_table


class CellLabel(NamedTuple):
    """One cell's label."""

    label: str
    is_human_labelled: bool
    """Whether a person set it. Otherwise it is a model's prediction in a signed specimen."""
    box: Box | None = None
    """The cell's box in a field, if known."""


class LabelledImage(NamedTuple):
    """One image with its labelled cells."""

    name: str
    specimen: str
    """Empty if unknown."""
    load: Callable[[], ImageArray]
    cell_labels: list[CellLabel]
    um_per_pixel: float | None


def load_from_table(path: Path, limits: Limits, encoding: str | None = None) -> list[LabelledImage]:
    return [
        LabelledImage(
            str(row.file),
            row.patient.casefold(),
            partial(read_image, row.file, limits),
            [CellLabel(row.label, is_human_labelled=True)],
            row.um_per_pixel,
        )
        for row in read_label_table(path, encoding)
    ]


def load_from_reviews(
    db: sqlite3.Connection, data_directory: DataDirectory, model_name: str, limits: Limits
) -> list[LabelledImage]:
    """Return the reviewed images of `model_name` from the journal, oldest first."""

    def load_image(image_id: int) -> ImageArray:
        data = load_original(db, data_directory, image_id)
        if data is None:
            raise InputRejectedError(Reason.UNREADABLE, "retention has removed it")
        return decode_image(data, limits)

    labelled_images = []
    for image_id, group in groupby(
        load_reviewed_cells(db, ResultFilter(model=model_name)), lambda cell: cell.image_id
    ):
        cells, result = list(group), load_field_result(db, image_id)
        boxes = [cell.box for cell in result.cells or ()]
        cell_labels = [
            CellLabel(cell.label, cell.is_human_labelled, boxes[cell.position or 0] if boxes else None)
            for cell in cells
        ]
        scale = result.um_per_pixel if boxes else None
        labelled_images.append(
            LabelledImage(result.id, cells[0].specimen, partial(load_image, image_id), cell_labels, scale)
        )
    return labelled_images

"""A model's reviewed cells as training data, for an export or for adapting the model to the lab."""

import sqlite3
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from benchside.imaging.decode import ImageArray, decode_image
from benchside.imaging.limits import Limits
from benchside.journal.originals import load_original
from benchside.journal.search import ResultFilter
from benchside.kinds.smear.counts.cells import load_field_result
from benchside.results import Result
from benchside.storage.data_directory import DataDirectory


class ReviewedCell(NamedTuple):
    specimen_id: int
    specimen: str
    """The specimen's name, which several specimens may have had."""
    image_id: int
    position: int | None
    """The index in its result's `cells`, which has its box. None for a single-cell image."""
    sha256: str
    label: str
    """May be a class that the model lacks."""
    model_label: str
    model_status: str
    is_human_labelled: bool
    """A person chose or confirmed this label. Otherwise it is the model's, in a signed specimen."""
    step_cell_count: int
    """How many cells that person reviewed in the same step, or 0."""
    reviewer: str
    reviewed_at: float

    @property
    def review_type(self) -> Literal["signed", "confirmed", "corrected"]:
        if not self.is_human_labelled:
            return "signed"
        return "confirmed" if self.label == self.model_label else "corrected"


def load_reviewed_cells(db: sqlite3.Connection, result_filter: ResultFilter) -> list[ReviewedCell]:
    """Return the reviewed cells and all cells of signed specimens, except excluded ones, ordered by image."""
    condition, parameters = result_filter.to_sql(db)
    rows = db.execute(
        f"""SELECT cells.state, specimens.id, specimens.name, cells.image_id, position, picture, cells.label,
            cells.model_label, model_status, cells.state != 'ok', coalesce(sizes.cells, 0),
            coalesce(reviews.reviewer, signatures.reviewer), coalesce(reviews.at, signatures.at)
        FROM cells
        JOIN specimens ON specimens.id = cells.specimen_id
        JOIN specimen_images ON specimen_images.image_id = cells.image_id
        JOIN results ON results.image_id = cells.image_id
        LEFT JOIN reviews ON reviews.id = review_id AND cells.state != 'ok'
        LEFT JOIN (SELECT step_id, count(*) AS cells FROM reviews GROUP BY step_id) AS sizes USING (step_id)
        LEFT JOIN signatures ON signatures.id = signature_id
        WHERE (cells.state IN ('reviewed', 'excluded') OR cells.state = 'ok' AND signature_id IS NOT NULL)
            AND kind != 'scan' AND void_id IS NULL AND {condition}
        ORDER BY reviews.id, signature_id""",
        parameters,
    )
    # An image in two specimens would end up on both sides of a split, so keep only its latest review.
    latest = {}
    for state, *columns in rows:
        cell = ReviewedCell(*columns)
        latest[cell.sha256, cell.position] = (
            None if state == "excluded" else cell._replace(is_human_labelled=bool(cell.is_human_labelled))
        )
    return sorted(filter(None, latest.values()), key=lambda cell: (cell.image_id, cell.position or 0))


def iter_cell_images(
    db: sqlite3.Connection, data_directory: DataDirectory, cells: Sequence[ReviewedCell], limits: Limits
) -> Iterator[tuple[ImageArray, Result, list[ReviewedCell]]]:
    """Yield each image of `cells` that is still stored, with its result and its cells, for
    `ResultCropper`.
    """
    for image_id, image_cells in groupby(cells, lambda cell: cell.image_id):
        if (data := load_original(db, data_directory, image_id)) is not None:
            yield decode_image(data, limits), load_field_result(db, image_id), list(image_cells)

"""Write reviewed cells as a `labels.csv` data set, so that a lab can train on its own corrections."""

import sqlite3
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import cv2

from benchside.errors import BenchsideError, UsageError
from benchside.imaging.limits import Limits
from benchside.imaging.preprocessing import resize_image
from benchside.journal.search import ResultFilter
from benchside.kinds.smear.counts.cropping import ResultCropper
from benchside.kinds.smear.counts.reviewed_cells import ReviewedCell, iter_cell_images, load_reviewed_cells
from benchside.kinds.smear.spec import CellGeometry
from benchside.results import format_timestamp
from benchside.runtime.progress import show_progress
from benchside.storage.data_directory import DataDirectory
from benchside.tables.writing import write_table

_COLUMNS = "path", "label", "patient", "model_label", "review", "reviewer", "reviewed_at"


class ExportSummary(NamedTuple):
    label_counts: Counter[str]
    specimen_count: int
    missing_count: int
    """The number of reviewed cells whose image has been removed."""


def export_reviewed(
    connection: sqlite3.Connection,
    data_directory: DataDirectory,
    result_filter: ResultFilter,
    output_directory: Path,
    *,
    geometry: CellGeometry,
    limits: Limits,
) -> ExportSummary:
    """Write the cells that match `result_filter` to the empty `output_directory`.

    These are the individually reviewed cells and all cells of signed specimens, except excluded ones.
    """
    if output_directory.exists() and (not output_directory.is_dir() or any(output_directory.iterdir())):
        raise UsageError(f"{output_directory} exists and is not an empty directory; nothing is overwritten")
    cells = load_reviewed_cells(connection, result_filter)
    if not cells:
        raise BenchsideError(
            f"no reviewed cell of the model {result_filter.model} matches; first correct or sign on the page"
        )
    output_directory.mkdir(mode=0o750, parents=True, exist_ok=True)
    (output_directory / "images").mkdir(mode=0o750)
    written: list[tuple[str, ReviewedCell]] = []
    with show_progress("Exporting cells", len(cells)) as counter:
        for image, result, image_cells in iter_cell_images(connection, data_directory, cells, limits):
            counter.advance(len(image_cells))
            cropper = ResultCropper(image, result)
            for cell in image_cells:
                crop = cropper.crop_cell(cell.position, geometry.cell_um)
                if result.um_per_pixel:
                    crop = resize_image(crop, geometry.cell_side, geometry.cell_side)
                relative_path = f"images/{cell.sha256[:16]}-{cell.position or 0}.png"
                (output_directory / relative_path).write_bytes(cv2.imencode(".png", crop)[1].tobytes())
                written.append((relative_path, cell))
    if not written:
        raise BenchsideError(f"the images of all {len(cells)} reviewed cells have been removed")
    rows = (
        (
            relative_path,
            cell.label,
            cell.specimen,
            cell.model_label,
            cell.review_type,
            cell.reviewer,
            format_timestamp(cell.reviewed_at),
        )
        for relative_path, cell in written
    )
    with (output_directory / "labels.csv").open("w", encoding="utf-8", newline="") as stream:
        write_table(stream, _COLUMNS, rows)
    return ExportSummary(
        Counter(cell.label for _, cell in written),
        len({cell.specimen for _, cell in written}),
        len(cells) - len(written),
    )

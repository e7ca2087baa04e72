"""Reads the ALL-IDB layout: `Im001_1.jpg` is from a patient with ALL, `Im002_0.jpg` from a healthy person."""

import re
from collections.abc import Sequence
from pathlib import Path

from benchside.errors import DataError
from benchside.imaging.decode import read_image
from benchside.kinds.smear.detection.detector import load_bundled_detector
from benchside.kinds.smear.detection.framing import frame_cells
from benchside.kinds.smear.detection.slide_image import SlideImage
from benchside.kinds.smear.spec import CellGeometry, FieldOptions
from benchside_training.datasets.samples import Sample

FILE_NAME_PATTERN = re.compile(r"Im\d+_(?P<ill>[01])", re.IGNORECASE)

_LABELS = {"1": "all", "0": "normal"}
# The side length of ALL-IDB2's images, which its authors cropped from ALL-IDB1's fields.
_CELL_SIDE = 257


def read_all_idb(image_paths: Sequence[Path], centre_files: Sequence[Path]) -> list[Sample]:
    """Return a sample per cell.

    Single-cell images (ALL-IDB2) are used whole. Fields (ALL-IDB1) have `.xyc` `centre_files` and are
    cropped.
    """
    labels = {
        file: _LABELS[match["ill"]]
        for file in image_paths
        if (match := FILE_NAME_PATTERN.fullmatch(file.stem))
    }
    if not centre_files:
        return [Sample(file, label) for file, label in labels.items()]
    if len({file.parent for file in labels}) > 1:
        raise DataError(
            "ALL-IDB2's cells are cut from ALL-IDB1's fields, so together they would put one cell in two "
            "partitions of a split; give the directory of one of them"
        )
    centre_files_by_stem = {file.stem.lower(): file for file in centre_files}
    samples = []
    for file, label in labels.items():
        if label == "normal":
            centres = _find_white_cell_centres(file)
        elif file.stem.lower() in centre_files_by_stem:
            centres = _read_centres(centre_files_by_stem[file.stem.lower()])
        else:
            raise DataError(f"{file} has no {file.stem}.xyc to say where its blasts are")
        half_side = _CELL_SIDE // 2
        samples += [
            Sample(file, label, box=(x - half_side, y - half_side, _CELL_SIDE, _CELL_SIDE))
            for x, y in centres
        ]
    return samples


def _read_centres(path: Path) -> list[tuple[int, int]]:
    centres = []
    for line_number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        if match := re.fullmatch(r"\s*(\d{1,6})\s+(\d{1,6})\s*", line):
            centres.append((int(match[1]), int(match[2])))
        elif line.strip():
            raise DataError(f"{path}, line {line_number}: expected x, a tab and y, but found {line[:40]!r}")
    return centres


def _find_white_cell_centres(field_path: Path) -> list[tuple[int, int]]:
    """Detect white cells with the appliance's detector, because healthy fields have no annotations."""
    framing = frame_cells(
        load_bundled_detector(),
        SlideImage(read_image(field_path)),
        CellGeometry(),
        FieldOptions(layout="field"),
    )
    cells = framing.cells or []
    boxes = (cell.box for cell in cells if not cell.cut_off)
    return [(x + width // 2, y + height // 2) for x, y, width, height in boxes]

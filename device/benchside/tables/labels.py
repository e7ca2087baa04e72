"""Reads `labels.csv`: one row per image, with its path, its label and optionally its patient."""

import math
from itertools import product
from pathlib import Path
from typing import NamedTuple

from benchside.errors import DataError
from benchside.imaging.files import IMAGE_SUFFIXES
from benchside.results import escape_non_utf8
from benchside.tables import Table, normalize_name, read_table
from benchside.tables.writing import unescape_formulas

_PATH_COLUMNS = ("path", "file", "filename", "filepath", "image", "image path", "image name", "new names")
_LABEL_COLUMNS = ("label", "labels", "class")
_PATIENT_COLUMNS = ("patient", "patient id", "subject", "subject id")
_LAB_COLUMNS = ("lab", "laboratory")
_SCALE_COLUMNS = ("um_per_pixel", "µm_per_pixel", "um/pixel", "µm/pixel", "microns per pixel")
_SCALE_RANGE = (0.005, 10)


class LabelRow(NamedTuple):
    file: Path
    label: str
    patient: str
    lab: str
    um_per_pixel: float | None
    extra_columns: dict[str, str]
    """The table's other columns, such as scanner or sex."""


def read_label_table(path: Path, encoding: str | None = None) -> list[LabelRow]:
    """Read the label table at `path`. Image paths are relative to the table.

    A `patients.csv` in the same directory adds its columns to each patient's rows.
    """
    if path.suffix.lower() in IMAGE_SUFFIXES:
        raise DataError(f"{path} is one image; pass a directory, or a table of paths and labels")
    table = read_table(path, required=[_PATH_COLUMNS, _LABEL_COLUMNS], encoding=encoding)
    patient_column = table.find_column(*_PATIENT_COLUMNS)
    patients = table.get_text_values(patient_column) if patient_column else [None] * len(table)
    lab_column, scale_column = table.find_column(*_LAB_COLUMNS), table.find_column(*_SCALE_COLUMNS)
    labs, scales = (
        table.get_text_values(lab_column) if lab_column else [None] * len(table),
        _read_scales(table, scale_column),
    )
    extra_columns = _read_extra_columns(
        table,
        table.require_column(*_PATH_COLUMNS),
        table.require_column(*_LABEL_COLUMNS),
        patient_column,
        lab_column,
        scale_column,
    )
    columns_by_patient = _read_patient_columns(path.with_name("patients.csv"), encoding)
    rows = zip(
        table.get_required_values(table.require_column(*_PATH_COLUMNS)),
        table.get_required_values(table.require_column(*_LABEL_COLUMNS)),
        patients,
        strict=True,
    )
    samples: dict[Path, LabelRow] = {}
    # A table is often next to its image directory and named after it.
    directories = [
        path.parent,
        *(entry for entry in path.parent.iterdir() if entry.is_dir() and path.stem.startswith(entry.name)),
    ]
    for row_index, (name, label, patient_id) in enumerate(rows):
        file = _resolve_image_path(directories, name, table.format_location(row_index))
        sample_columns = columns_by_patient.get((patient_id or "").casefold(), {}) | extra_columns[row_index]
        sample = LabelRow(
            file, label, patient_id or "", labs[row_index] or "", scales[row_index], sample_columns
        )
        first_sample = samples.setdefault(file, sample)
        if (normalize_name(first_sample.label), first_sample.patient.casefold()) != (
            normalize_name(label),
            sample.patient.casefold(),
        ):
            raise DataError(
                f"{table.format_location(row_index)}: {name} is listed before, with another label or patient"
            )
    return list(samples.values())


def _read_scales(table: Table, column: str | None) -> list[float | None]:
    if column is None:
        return [None] * len(table)
    scales = [None if math.isnan(scale) else scale for scale in table.parse_numbers(column).tolist()]
    for row_index, scale in enumerate(scales):
        if scale is not None and not _SCALE_RANGE[0] <= scale <= _SCALE_RANGE[1]:
            raise DataError(
                f"{table.format_location(row_index)}: {column} is {scale:g}, but must be in micrometres, "
                f"from {_SCALE_RANGE[0]} to {_SCALE_RANGE[1]}"
            )
    return scales


def _resolve_image_path(directories: list[Path], name: str, location: str) -> Path:
    """Return the file `name` in one of `directories`, or raise `DataError`.

    Also accepts Windows backslashes, and the apostrophe that `write_table` puts before a name like `-1.png`.
    """
    for directory, candidate in product(
        directories, (name, name.replace("\\", "/"), unescape_formulas(name))
    ):
        if (directory / candidate).is_file():
            return directory / candidate
    raise DataError(f"{location}: there is no file {directories[0] / name}")


def _read_extra_columns(table: Table, *used_columns: str | None) -> list[dict[str, str]]:
    return [
        {
            escape_non_utf8(name): escape_non_utf8(cell)
            for name, cell in zip(table.columns, row, strict=True)
            if name not in used_columns and cell
        }
        for row in table.rows
    ]


def _read_patient_columns(path: Path, encoding: str | None) -> dict[str, dict[str, str]]:
    if not path.is_file():
        return {}
    table = read_table(path, required=[_PATIENT_COLUMNS], encoding=encoding)
    patient_column = table.require_column(*_PATIENT_COLUMNS)
    return dict(
        zip(
            map(str.casefold, table.get_required_values(patient_column)),
            _read_extra_columns(table, patient_column),
            strict=True,
        )
    )

"""Detects the separator, the header and the rows of a table saved by a spreadsheet or written by hand."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchside.errors import DataError
from benchside.tables.table import Table, normalize_name

MAX_FILE_BYTES = 128 * 2**20
# In tie-breaking order: text and numbers contain commas far more often than tabs or semicolons.
SEPARATORS = ("\t", ";", ",", "|")
# "none" and "no" are deliberately excluded: they are valid values.
MISSING_VALUES = frozenset(
    {"", "n/a", "na", "n.a.", "#n/a", "#nv", "nan", "null", "-", "--", "\u2013", "\u2014", "?", "."}
)
_SAMPLE_ROWS = 200
_TOTAL_ROW_LABELS = frozenset({"total", "totals", "sum", "grandtotal"})
_EXCEL_TEXT_PATTERN = re.compile(r'="(.*)"')

RequiredColumns = Sequence[str | tuple[str, ...]]


class _Row(NamedTuple):
    line_number: int
    cells: list[str]

    @property
    def non_empty_indexes(self) -> set[int]:
        return {index for index, cell in enumerate(self.cells) if cell}


def read_table(
    path: Path, *, required: RequiredColumns = (), decimal: str | None = None, encoding: str | None = None
) -> Table:
    """Read the CSV or TSV file at `path`.

    `required` lists the mandatory columns, each a name or a tuple of alternative names. They also distinguish
    the header from a title above it. `decimal` is the decimal mark for ambiguous values such as 1.234. Bytes
    that are invalid in `encoding` (default UTF-8) are an error only in a column that is used.
    """
    text = _read_text(path, encoding or "utf-8-sig")
    required_names = [(names,) if isinstance(names, str) else names for names in required]
    separator, header = _detect_layout(path, text, required_names)
    column_indexes = sorted(header.non_empty_indexes)
    try:
        data_rows = [
            row
            for row in _iter_rows(text, separator, strict=True)
            if row.line_number > header.line_number
            and row.cells != header.cells
            and not _is_comment(row, header)
        ]
    except csv.Error as error:
        raise DataError(f"{path}, {error}; look for a quotation mark that is not closed") from error
    for row in data_rows:
        _check_row_shape(path, row, header, separator)
    table = Table(
        path=path,
        columns=tuple(" ".join(header.cells[index].split()) for index in column_indexes),
        rows=tuple(tuple(_get_cell_value(row, index) for index in column_indexes) for row in data_rows),
        line_numbers=tuple(row.line_number for row in data_rows),
        separator=separator,
        decimal=decimal,
    )
    for names in required_names:
        table.require_column(*names)
    if not data_rows:
        raise DataError(f"{path} has a header on line {header.line_number} and no rows under it")
    _check_for_totals(table)
    return table


def _read_text(path: Path, encoding: str) -> str:
    if path.suffix.lower() in {".xlsx", ".xls", ".ods", ".numbers"}:
        raise DataError(f'{path} is a workbook; save its sheet as "CSV UTF-8"')
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise DataError(f"{path} is larger than the {MAX_FILE_BYTES >> 20} MiB that a table may be")
        text = path.read_text(encoding, "surrogateescape")
    except OSError as error:
        raise DataError(f"{path} cannot be read: {error.strerror}") from error
    except (LookupError, UnicodeError) as error:
        raise DataError(f"{path} cannot be read as {encoding}: {error}") from error
    if "\0" in text:
        raise DataError(f'{path} is not UTF-8 text; save it as "CSV UTF-8"')
    return text


def _iter_rows(text: str, separator: str, *, strict: bool = False) -> Iterator[_Row]:
    """Yield the non-empty rows of `text`, each with the number of its first line."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    line_number = 1
    try:
        for cells in reader:
            row = _Row(line_number, [cell.strip() for cell in cells])
            if any(row.cells):
                yield row
            line_number = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise csv.Error(f"line {line_number}: {error}") from error


def _detect_layout(path: Path, text: str, required: list[tuple[str, ...]]) -> tuple[str, _Row]:
    """Return the separator for which the most rows match a header's length, and that header."""
    best: tuple[tuple[bool, bool, int], str, _Row] | None = None
    for separator in SEPARATORS:
        rows = [
            row
            for row in islice(_iter_rows(text, separator), _SAMPLE_ROWS)
            if not row.cells[0].startswith("sep=")
        ]
        if not rows:
            continue
        header_candidates = [row for row in rows if required and _has_required_columns(row, required)]
        header = _find_header_row(header_candidates or rows, rows)
        matching_row_count = sum(
            len(row.cells) == len(header.cells) for row in rows if row.line_number >= header.line_number
        )
        score = (bool(header_candidates), len(header.cells) > 1, matching_row_count)
        if best is None or score > best[0]:
            best = score, separator, header
    if best is None:
        raise DataError(f"{path} contains no table")
    return best[1], best[2]


def _has_required_columns(row: _Row, required: list[tuple[str, ...]]) -> bool:
    present = {normalize_name(cell) for cell in row.cells}
    return all(any(normalize_name(name) in present for name in names) for names in required)


def _find_header_row(candidates: list[_Row], rows: list[_Row]) -> _Row:
    """Return the first of `candidates` that names every commonly used column, which a title does not.

    The first column may be unnamed, since it may hold row numbers.
    """
    use_counts = Counter(index for row in rows for index in row.non_empty_indexes)
    common_indexes = {index for index, count in use_counts.items() if 2 * count >= len(rows)} - {0}
    return next((row for row in candidates if common_indexes <= row.non_empty_indexes), candidates[0])


def _is_comment(row: _Row, header: _Row) -> bool:
    return row.cells[0].startswith("# ") and len(row.cells) != len(header.cells)


def _check_row_shape(path: Path, row: _Row, header: _Row, separator: str) -> None:
    location = f"{path}, line {row.line_number}"
    if unnamed_indexes := row.non_empty_indexes - header.non_empty_indexes - {0}:
        hint = "; a value that holds a comma needs quotation marks" if separator == "," else ""
        raise DataError(
            f"{location}: {row.cells[min(unnamed_indexes)]!r} is in column {min(unnamed_indexes) + 1}, "
            f"which the header on line {header.line_number} does not name{hint}"
        )
    if len(row.cells) == 1 and len(header.non_empty_indexes) > 1:
        raise DataError(
            f"{location}: {row.cells[0]!r} is not a row of {len(header.non_empty_indexes)} values "
            f"separated by {separator!r}; delete the line if it is a note"
        )


def _check_for_totals(table: Table) -> None:
    first_cell = table.rows[-1][0]
    if (
        first_cell
        and normalize_name(first_cell).rstrip(":") in _TOTAL_ROW_LABELS
        and all(row[0] != first_cell for row in table.rows[:-1])
    ):
        raise DataError(f"{table.format_location(-1)}: {first_cell!r} starts a row of totals; delete it")


def _get_cell_value(row: _Row, index: int) -> str | None:
    cell = row.cells[index] if index < len(row.cells) else ""
    # ="007" is how exports keep Excel from dropping the zeros.
    if excel_match := _EXCEL_TEXT_PATTERN.fullmatch(cell):
        cell = excel_match[1]
    return None if cell.casefold() in MISSING_VALUES else cell

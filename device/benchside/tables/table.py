"""A table whose cells stay as text until a caller parses a column as numbers."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchside.errors import DataError
from benchside.results import escape_non_utf8
from benchside.tables.numbers import infer_decimal_mark, parse_number_candidates

_UNDECODED_BYTE_PATTERN = re.compile("[\udc80-\udcff]")


def normalize_name(name: str) -> str:
    """Return `name` without case or separators, so that `Patient ID` and `patient_id` are equal."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name).casefold()) or name


@dataclass(frozen=True)
class Table:
    """A header and its rows. A missing value is `None`, however it was spelt."""

    path: Path
    columns: tuple[str, ...]
    rows: tuple[tuple[str | None, ...], ...]
    line_numbers: tuple[int, ...]
    separator: str = ","
    decimal: str | None = None

    def __len__(self) -> int:
        return len(self.rows)

    def format_location(self, row_index: int) -> str:
        """Return the file and line of `row_index`, as a prefix for error messages."""
        return f"{self.path}, line {self.line_numbers[row_index]}"

    def find_column(self, *names: str) -> str | None:
        """Return the first of `names` that is a column, as spelt in the header, or None."""
        for name in names:
            matches = [column for column in self.columns if normalize_name(column) == normalize_name(name)]
            if matches.count(name) == 1:
                return name
            if len(matches) > 1:
                raise DataError(
                    f"{self.path}: {len(matches)} columns are named {name!r}; rename or delete one"
                )
            if matches:
                return matches[0]
        return None

    def require_column(self, *names: str) -> str:
        """Like `find_column`, but raise `DataError` if there is no such column."""
        column = self.find_column(*names)
        if column is None:
            expected_names = " or ".join(map(repr, names))
            raise DataError(
                f"{self.path} has no column {expected_names}; its columns are: "
                f"{escape_non_utf8(', '.join(self.columns))}"
            )
        return column

    def get_text_values(self, name: str) -> list[str | None]:
        """Return column `name` as unparsed text, so that an id keeps its leading zeros."""
        index = self.columns.index(self.require_column(name))
        cells = [row[index] for row in self.rows]
        for row in (row for row, cell in enumerate(cells) if cell and _UNDECODED_BYTE_PATTERN.search(cell)):
            raise DataError(
                f"{self.format_location(row)}: {escape_non_utf8(cells[row] or '')} in column "
                f"{self.require_column(name)!r} is "
                'not UTF-8 text; save the table as "CSV UTF-8", or give its --encoding'
            )
        return cells

    def get_required_values(self, name: str) -> list[str]:
        """Return column `name` as text. Raise `DataError` if any value is missing."""
        cells = self.get_text_values(name)
        if None in cells:
            raise DataError(
                f"{self.format_location(cells.index(None))}: {self.require_column(name)!r} has no value"
            )
        return [cell for cell in cells if cell is not None]

    def is_numeric(self, name: str) -> bool:
        """Return whether most values in column `name` are numbers, so that one typo does not make it
        categorical.
        """
        cells = [cell for cell in self.get_text_values(name) if cell is not None]
        return 2 * sum(bool(parse_number_candidates(cell)) for cell in cells) > len(cells)

    def parse_numbers(self, name: str) -> NDArray[np.float64]:
        """Return column `name` as numbers, with NaN for missing values."""
        cells = self.get_text_values(name)
        decimal_mark = self.decimal or infer_decimal_mark(cells)
        values = np.full(len(cells), np.nan)
        for row_index, cell in enumerate(cells):
            if cell is None:
                continue
            candidates = parse_number_candidates(cell)
            if not candidates:
                raise DataError(
                    f"{self.format_location(row_index)}: {cell!r} in column {self.require_column(name)!r} is "
                    "not a number; "
                    "correct it, or leave the cell empty"
                )
            if len(set(candidates.values())) == 1:
                values[row_index] = next(iter(candidates.values()))
            else:
                values[row_index] = candidates[
                    decimal_mark or self._resolve_decimal_mark(row_index, name, cell, candidates)
                ]
        return values

    @cached_property
    def _table_decimal_mark(self) -> str | None:
        return infer_decimal_mark(cell for row in self.rows for cell in row)

    def _resolve_decimal_mark(
        self, row_index: int, name: str, cell: str, candidates: dict[str, float]
    ) -> str:
        """Return the decimal mark for an ambiguous `cell` such as 1.234, when its column does not determine
        it.
        """
        if self._table_decimal_mark:
            return self._table_decimal_mark
        if self.separator == "," and "." in cell:
            return "."  # Spreadsheets that use a decimal comma do not use the comma as a separator.
        low, high = sorted(candidates.values(), key=abs)
        raise DataError(
            f"{self.format_location(row_index)}: {cell!r} in column {self.require_column(name)!r} could be "
            f"{low:g} or {high:g}; "
            "save the numbers without thousands separators, or with another number of decimals"
        )

"""Encodes a table's columns as features, identically for fitting and for prediction."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

import msgspec
import numpy as np

from benchside.errors import DataError
from benchside.tables import Table
from benchside.tables.numbers import parse_number_candidates
from benchside_training.baselines.predictors import FloatArray

MAX_CATEGORIES = 250
# Above this many categories, each must average a few rows, or the column is treated as one of names.
_ALWAYS_ALLOWED_CATEGORIES, _MIN_ROWS_PER_CATEGORY = 30, 5
MAX_ABSOLUTE_VALUE = 1e30


class NumericColumn(msgspec.Struct, frozen=True, tag="number"):
    """A numeric column. With a `normal` range it gives two features: the distance below and above it."""

    name: str
    lowest: float
    highest: float
    normal: tuple[float, float] | None = None

    @property
    def feature_count(self) -> int:
        return 1 if self.normal is None else 2

    def encode(self, table: Table) -> FloatArray:
        values = read_numeric_values(table, self.name)
        if self.normal is None:
            return values[:, None]
        return np.maximum(np.stack([self.normal[0] - values, values - self.normal[1]], axis=1), 0)

    def find_uncertainty_reasons(self, table: Table) -> dict[int, str]:
        values = table.parse_numbers(self.name)
        return {
            int(
                row
            ): f"{self.name} {values[row]:g} is outside the {self.lowest:g} to {self.highest:g} learnt from"
            for row in np.flatnonzero((values < self.lowest) | (values > self.highest))
        }


class CategoricalColumn(msgspec.Struct, frozen=True, tag="category"):
    """A categorical column of names or codes, one-hot encoded."""

    name: str
    levels: list[str]

    @property
    def feature_count(self) -> int:
        return len(self.levels)

    def encode(self, table: Table) -> FloatArray:
        level_indices = self.to_level_indices(table)
        return np.where(
            np.isnan(level_indices)[:, None], np.nan, level_indices[:, None] == np.arange(len(self.levels))
        )

    def to_level_indices(self, table: Table) -> FloatArray:
        """Return each row's index in `levels`, or NaN if its cell is empty or not a known level."""
        index_by_level = {normalise_level(level): index for index, level in enumerate(self.levels)}
        return np.array(
            [
                index_by_level.get(normalise_level(cell or ""), np.nan)
                for cell in table.get_text_values(self.name)
            ],
            float,
        )

    def find_uncertainty_reasons(self, table: Table) -> dict[int, str]:
        cells = table.get_text_values(self.name)
        return {
            int(row): f"{self.name} {cells[row]!r} is none of {', '.join(self.levels)}"
            for row in np.flatnonzero(np.isnan(self.to_level_indices(table)))
            if cells[row]
        }


FeatureColumn = NumericColumn | CategoricalColumn


def normalise_level(cell: str) -> str:
    """Return a comparison key under which `Yes` equals `yes`, and `1` equals `1.0` and `1,0`."""
    values = set(parse_number_candidates(cell).values())
    return repr(values.pop()) if len(values) == 1 else " ".join(cell.casefold().split())


def read_numeric_values(table: Table, name: str) -> FloatArray:
    values = table.parse_numbers(name)
    for row in np.flatnonzero(np.abs(values) > MAX_ABSOLUTE_VALUE):
        raise DataError(f"{table.format_location(int(row))}: {values[row]:g} in column {name!r} is too large")
    return values


def build_categorical_column(table: Table, name: str) -> CategoricalColumn:
    """Return the column `name` with each of its levels in the most common spelling."""
    spellings: dict[str, str] = {}
    for cell, _ in Counter(filter(None, table.get_text_values(name))).most_common():
        spellings.setdefault(normalise_level(cell), cell)
    max_categories = min(
        max(len(table) // _MIN_ROWS_PER_CATEGORY, _ALWAYS_ALLOWED_CATEGORIES), MAX_CATEGORIES
    )
    if len(spellings) > max_categories:
        raise DataError(
            f"{table.path}: column {name!r} has {len(spellings)} different values, such as "
            f"{next(iter(spellings.values()))!r}; a category may have {max_categories} in a table of this "
            "length"
        )
    return CategoricalColumn(table.require_column(name), [spellings[key] for key in sorted(spellings)])


def infer_columns(
    table: Table,
    names: Sequence[str],
    *,
    categorical: Sequence[str],
    normal_ranges: Mapping[str, tuple[float, float]],
) -> list[FeatureColumn]:
    """Infer whether each of `names` is numeric or categorical. Names must be spelt as in the header."""
    columns: list[FeatureColumn] = []
    for name in names:
        if not any(table.get_text_values(name)):
            raise DataError(f"{table.path}: column {name!r} is empty")
        if name in normal_ranges or (name not in categorical and table.is_numeric(name)):
            values = read_numeric_values(table, name)
            columns.append(
                NumericColumn(
                    name, float(np.nanmin(values)), float(np.nanmax(values)), normal_ranges.get(name)
                )
            )
        else:
            columns.append(build_categorical_column(table, name))
    return columns


def encode_features(columns: Sequence[FeatureColumn], table: Table) -> FloatArray:
    return np.hstack([column.encode(table) for column in columns])

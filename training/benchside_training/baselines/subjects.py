"""The patient of each row, the rows held out for testing, and the target columns."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchside.errors import DataError, UsageError
from benchside.tables import Table, normalize_name
from benchside_training.baselines.columns import (
    build_categorical_column,
    normalise_level,
    read_numeric_values,
)
from benchside_training.baselines.predictors import FloatArray
from benchside_training.datasets.split import PARTITION_COLUMNS, PARTITION_NAMES

# RANDID and SEQN are what the Framingham and NHANES files call them.
PATIENT_COLUMNS = (
    *("patient", "patient_id", "participant", "participant_id", "subject", "subject_id"),
    *("mrn", "randid", "seqn", "id"),
)
NO_PATIENTS = "none"
_AFFIRMATIVE_LEVELS = frozenset(map(normalise_level, ("1", "yes", "y", "true")))
_MAX_CLASS_CODES = 5


@dataclass(frozen=True)
class Subjects:
    table: Table
    patient_column: str | None
    patients: list[str]
    is_test: NDArray[np.bool_]
    """Marks the rows that are used for neither training nor model selection."""
    cohort: Table | None = None
    """The cohort's row for each row of the table."""
    warnings: tuple[str, ...] = ()

    @property
    def reserved_columns(self) -> set[str]:
        """The columns that must never be features."""
        return set(filter(None, (self.patient_column, self.table.find_column(*PARTITION_COLUMNS))))


@dataclass(frozen=True)
class TargetColumn:
    name: str
    truth: FloatArray
    """A numeric value, or an index into `labels`. NaN where it is unknown."""
    labels: list[str] | None = None
    """Of two labels, the second is the positive one."""


def find_subjects(table: Table, *, patient: str | None, cohort: Table | None = None) -> Subjects:
    """Identify each row's patient and partition. With a `cohort`, keep only its patients and partitions."""
    column = None
    if patient != NO_PATIENTS:
        column = table.require_column(patient) if patient else table.find_column(*PATIENT_COLUMNS)
    if column is None:
        if cohort:
            raise UsageError(
                f"{table.path} needs a patient column to be matched with a cohort; give --patient"
            )
        patients = [f"line {line}" for line in table.line_numbers]
        warning = "Each row is taken to be another patient. If that is untrue, every figure is too good."
        return Subjects(table, None, patients, _build_test_mask(table, patients), warnings=(warning,))
    patients = [name.casefold() for name in table.get_required_values(column)]
    if cohort is None:
        return Subjects(table, column, patients, _build_test_mask(table, patients))
    cohort_patients = [
        name.casefold() for name in cohort.get_required_values(cohort.require_column(*PATIENT_COLUMNS))
    ]
    is_test = _build_test_mask(cohort, cohort_patients)
    cohort_row_by_patient = {name: row for row, name in enumerate(cohort_patients)}
    rows = [row for row, name in enumerate(patients) if name in cohort_row_by_patient]
    if not rows:
        raise DataError(f"no patient of {table.path}, such as {patients[0]!r}, is in {cohort.path}")
    cohort_rows = [cohort_row_by_patient[patients[row]] for row in rows]
    excluded_count = len(table) - len(rows)
    warnings = (
        (f"{excluded_count:,} rows are left out: their patients are not in the cohort.",)
        if excluded_count
        else ()
    )
    matched_patients = [patients[row] for row in rows]
    return Subjects(
        _select_rows(table, rows),
        column,
        matched_patients,
        is_test[cohort_rows],
        _select_rows(cohort, cohort_rows),
        warnings,
    )


def read_target_column(
    subjects: Subjects, name: str, *, is_categorical: bool | None = None, positive: str | None = None
) -> TargetColumn:
    """Read the target column `name`.

    If `is_categorical` is None, a numeric column with more than `_MAX_CLASS_CODES` distinct values is a
    regression target.
    """
    table = subjects.cohort if subjects.cohort and subjects.cohort.find_column(name) else subjects.table
    name = table.require_column(name)
    distinct = {normalise_level(cell) for cell in table.get_text_values(name) if cell}
    if len(distinct) < 2:
        raise DataError(f"{table.path}: {name!r} never varies, so there is nothing to learn")
    if is_categorical is None:
        is_categorical = not table.is_numeric(name) or len(distinct) <= _MAX_CLASS_CODES
    if not is_categorical:
        return TargetColumn(name, read_numeric_values(table, name))
    column = build_categorical_column(table, name)
    if len(column.levels) == 2:
        positive_level = _choose_positive_level(
            table.path, column.levels, column.to_level_indices(table), positive
        )
        column = type(column)(name, sorted(column.levels, key=lambda level: level == positive_level))
    elif positive:
        raise UsageError(f"--positive is for two classes, and {name!r} has {', '.join(column.levels)}")
    return TargetColumn(name, column.to_level_indices(table), column.levels)


def _choose_positive_level(path: Path, levels: list[str], codes: FloatArray, requested: str | None) -> str:
    keys = {normalise_level(level): level for level in levels}
    if requested is not None:
        if normalise_level(requested) not in keys:
            raise UsageError(
                f"--positive {requested} is neither of the classes in {path}: {', '.join(levels)}"
            )
        return keys[normalise_level(requested)]
    affirmative = [level for key, level in keys.items() if key in _AFFIRMATIVE_LEVELS]
    return affirmative[0] if affirmative else levels[int(np.nanmean(codes) <= 0.5)]


def _build_test_mask(table: Table, patients: list[str]) -> NDArray[np.bool_]:
    column = table.find_column(*PARTITION_COLUMNS)
    if column is None:
        return np.zeros(len(table), bool)
    is_test_by_patient: dict[str, bool] = {}
    for row, (patient, partition) in enumerate(zip(patients, table.get_required_values(column), strict=True)):
        if normalize_name(partition) not in PARTITION_NAMES:
            raise DataError(
                f"{table.format_location(row)}: {column} {partition!r} is not train, validation or test"
            )
        is_test = PARTITION_NAMES[normalize_name(partition)] == "test"
        if is_test_by_patient.setdefault(patient, is_test) != is_test:
            raise DataError(
                f"{table.format_location(row)}: patient {patient!r} is both in and out of the test partition"
            )
    return np.array([is_test_by_patient[patient] for patient in patients])


def _select_rows(table: Table, rows: list[int]) -> Table:
    return replace(
        table,
        rows=tuple(table.rows[row] for row in rows),
        line_numbers=tuple(table.line_numbers[row] for row in rows),
    )

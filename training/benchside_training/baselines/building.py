"""Builds the table and histogram baselines: the model to save and its evaluation results."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from benchside.errors import DataError, UsageError
from benchside.kinds.scan.spec import VolumeOptions
from benchside.runtime.progress import track_progress
from benchside.tables import Table, read_table
from benchside_training.baselines.columns import FeatureColumn, encode_features, infer_columns
from benchside_training.baselines.histograms import (
    BIN_COUNT,
    BLOCKS_PER_AXIS,
    fit_in_distribution_region,
    read_scan_features,
)
from benchside_training.baselines.learners import TABLE_LEARNERS, fit_penalised
from benchside_training.baselines.model_selection import ModelSelection, select_model
from benchside_training.baselines.saved_model import BaselineModel, HistogramModel, TableModel, TargetModel
from benchside_training.baselines.subjects import (
    NO_PATIENTS,
    PATIENT_COLUMNS,
    Subjects,
    TargetColumn,
    find_subjects,
    read_target_column,
)
from benchside_training.datasets.split import PARTITION_COLUMNS
from benchside_training.scoring.metrics import compute_auroc

ALL_COLUMNS = "all"
PATH_COLUMNS = ("path", "file", "filename", "scan", "image")
MAX_FEATURE_VALUES = 5_000_000
_LEAKAGE_AUROC_THRESHOLD = 0.97


@dataclass(frozen=True, kw_only=True)
class BaselineOptions:
    """The options common to both baselines."""

    data: Path
    targets: Sequence[str]
    categorical: Sequence[str] = ()
    patient: str | None = None
    cohort: Path | None = None
    positive: str | None = None
    threshold: float | None = None
    decimal: str | None = None
    encoding: str | None = None
    seed: int = 0


@dataclass(frozen=True)
class Baseline:
    title: str
    feature_description: str
    subjects: Subjects
    selections: list[ModelSelection]
    model: BaselineModel
    warnings: list[str] = field(default_factory=list)


def build_table_baseline(
    baseline_options: BaselineOptions,
    features: Sequence[str],
    *,
    exclude: Sequence[str] = (),
    normal_ranges: Mapping[str, tuple[float, float]] | None = None,
    learners: Sequence[str] = (),
) -> Baseline:
    """Compare the model types named in `learners`, or all of them, on the columns `features`."""
    use_all_columns = list(features) == [ALL_COLUMNS]
    subjects = _read_subjects(baseline_options, baseline_options.data, [] if use_all_columns else features)
    table = subjects.table
    target_columns = [
        read_target_column(subjects, name, is_categorical=True, positive=baseline_options.positive)
        for name in baseline_options.targets
    ]
    reserved_columns = subjects.reserved_columns | {
        table.find_column(target_column.name) or "" for target_column in target_columns
    }
    if use_all_columns:
        names = [name for name in table.columns if name not in reserved_columns]
    else:
        names = list(dict.fromkeys(map(table.require_column, features)))
    names = [name for name in names if name not in set(map(table.require_column, exclude))]
    if not names:
        raise UsageError("no column is left to be a feature")
    for name in reserved_columns.intersection(names):
        raise UsageError(f"{name!r} is the target, the patient or the partition, so it cannot be a feature")
    if (
        subjects.patient_column is None
        and baseline_options.patient is None
        and set(table.columns) - reserved_columns - set(names)
    ):
        raise UsageError(
            f"{table.path} has no column named {', '.join(PATIENT_COLUMNS[:3])} or the like. "
            "One patient's rows must stay together: give --patient COLUMN, "
            f"or --patient {NO_PATIENTS} if each row is another person"
        )
    columns = _build_feature_columns(table, names, baseline_options.categorical, normal_ranges or {})
    matrix = encode_features(columns, table)
    candidate_learners = {
        name: learner for name, learner in TABLE_LEARNERS.items() if name in learners or not learners
    }
    selections = [
        select_model(target_column, matrix, subjects, candidate_learners, seed=baseline_options.seed)
        for target_column in target_columns
    ]
    model = TableModel(
        patient_column=subjects.patient_column,
        columns=columns,
        targets=_build_targets(selections, baseline_options),
    )
    warnings = [
        warning
        for target_column in target_columns
        for warning in _build_leakage_warnings(target_column, columns, table)
    ]
    return Baseline("Table baseline", ", ".join(names), subjects, selections, model, warnings)


def build_histogram_baseline(baseline_options: BaselineOptions, volume_options: VolumeOptions) -> Baseline:
    path = baseline_options.data / "labels.csv" if baseline_options.data.is_dir() else baseline_options.data
    subjects = _read_subjects(baseline_options, path, [PATH_COLUMNS])
    table = subjects.table
    categorical_names = {name.casefold() for name in baseline_options.categorical}
    target_columns = [
        read_target_column(
            subjects,
            name,
            is_categorical=name.casefold() in categorical_names or None,
            positive=baseline_options.positive,
        )
        for name in baseline_options.targets
    ]
    paths = get_scan_paths(table)
    matrix = np.array(
        [
            read_scan_features(path, volume_options)
            for path in track_progress(paths, "Reading scans", len(paths))
        ]
    )
    first_row_by_scan: dict[bytes, int] = {}
    for row, scan in enumerate(matrix):
        first_row = first_row_by_scan.setdefault(scan.tobytes(), row)
        if subjects.patients[first_row] != subjects.patients[row]:
            raise DataError(
                f"{table.format_location(row)}: the scan is the same as another patient's on line "
                f"{table.line_numbers[first_row]}"
            )
    selections = [
        select_model(
            target_column,
            matrix,
            subjects,
            {"logistic" if target_column.labels else "ridge": fit_penalised},
            seed=baseline_options.seed,
        )
        for target_column in target_columns
    ]
    model = HistogramModel(
        familiar=fit_in_distribution_region(matrix[~subjects.is_test]),
        targets=_build_targets(selections, baseline_options),
    )
    feature_description = (
        f"{BLOCKS_PER_AXIS} x {BLOCKS_PER_AXIS} x {BLOCKS_PER_AXIS} blocks of {BIN_COUNT} bins"
    )
    return Baseline("Histogram baseline", feature_description, subjects, selections, model)


def get_scan_paths(table: Table) -> list[Path]:
    return [
        table.path.parent / name.replace("\\", "/")
        for name in table.get_required_values(table.require_column(*PATH_COLUMNS))
    ]


def _read_subjects(
    baseline_options: BaselineOptions, path: Path, required: Sequence[str | tuple[str, ...]]
) -> Subjects:
    cohort = (
        read_table(
            baseline_options.cohort,
            required=[PATIENT_COLUMNS, PARTITION_COLUMNS],
            encoding=baseline_options.encoding,
        )
        if baseline_options.cohort
        else None
    )
    table_targets = [name for name in baseline_options.targets if not (cohort and cohort.find_column(name))]
    table = read_table(
        path,
        required=[*required, *table_targets],
        decimal=baseline_options.decimal,
        encoding=baseline_options.encoding,
    )
    return find_subjects(table, patient=baseline_options.patient, cohort=cohort)


def _build_feature_columns(
    table: Table,
    names: list[str],
    categorical: Sequence[str],
    normal_ranges: Mapping[str, tuple[float, float]],
) -> list[FeatureColumn]:
    categorical_names = [table.require_column(name) for name in categorical]
    ranges = {table.require_column(name): bounds for name, bounds in normal_ranges.items()}
    for name in ranges.keys() - names:
        raise UsageError(f"{name!r} has a normal range but is not among the features")
    columns = infer_columns(table, names, categorical=categorical_names, normal_ranges=ranges)
    if (value_count := len(table) * sum(column.feature_count for column in columns)) > MAX_FEATURE_VALUES:
        raise DataError(
            f"{table.path} gives {value_count:,} values, and a baseline takes up to {MAX_FEATURE_VALUES:,}"
        )
    return columns


def _build_targets(selections: list[ModelSelection], baseline_options: BaselineOptions) -> list[TargetModel]:
    return [
        TargetModel(
            name=selection.target_column.name,
            learner=selection.selected_learner,
            labels=selection.target_column.labels,
            threshold=baseline_options.threshold if len(selection.target_column.labels or ()) == 2 else None,
            fitted=selection.fitted,
        )
        for selection in selections
    ]


def _build_leakage_warnings(
    target_column: TargetColumn, columns: list[FeatureColumn], table: Table
) -> list[str]:
    """Warn about columns that almost predict the target alone, usually as they were recorded after it."""
    warnings = []
    for column in columns:
        values = column.encode(table)
        is_complete = ~np.isnan(values[:, 0] + target_column.truth)
        aurocs = [
            compute_auroc(target_column.truth[is_complete] == 1, feature) for feature in values[is_complete].T
        ]
        if any(max(feature_auroc, 1 - feature_auroc) >= _LEAKAGE_AUROC_THRESHOLD for feature_auroc in aurocs):
            warnings.append(
                f"{column.name} alone all but gives {target_column.name} away. Was it known beforehand?"
            )
    return warnings

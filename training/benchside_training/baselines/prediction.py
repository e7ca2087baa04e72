"""Predicts for new rows or scans with a saved baseline model."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
import numpy as np

from benchside.errors import InputRejectedError
from benchside.kinds.scan.spec import VolumeOptions
from benchside.reasons import Reason
from benchside.results import Status
from benchside.runtime.progress import track_progress
from benchside.tables import read_table
from benchside_training.baselines.building import PATH_COLUMNS, get_scan_paths
from benchside_training.baselines.columns import encode_features
from benchside_training.baselines.histograms import read_scan_features
from benchside_training.baselines.predictors import FloatArray
from benchside_training.baselines.saved_model import BaselineModel, HistogramModel, TableModel
from benchside_training.baselines.subjects import PATIENT_COLUMNS

_SCAN_SUFFIXES = (".nii", ".nii.gz", ".hdr")
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt")


class Prediction(msgspec.Struct, kw_only=True, omit_defaults=True):
    schema: int
    id: str
    status: Status
    predicted: dict[str, str | float] = {}
    """A class or a number for each target."""
    probabilities: dict[str, dict[str, float]] = {}
    message: str | None = None


def predict_paths(
    model: BaselineModel,
    paths: Sequence[Path],
    options: VolumeOptions,
    decimal: str | None,
    encoding: str | None,
) -> list[Prediction]:
    if isinstance(model, TableModel):
        return [prediction for path in paths for prediction in _predict_rows(model, path, decimal, encoding)]
    scans = [scan for path in paths for scan in _list_scans(path, encoding)]
    return [
        _predict_scan(model, scan, options) for scan in track_progress(scans, "Reading scans", len(scans))
    ]


def to_table(model: BaselineModel, predictions: Sequence[Prediction]) -> tuple[list[str], list[list[object]]]:
    """Return a header and one row per prediction."""
    names = [target.name for target in model.targets]
    classes = [(target.name, label) for target in model.targets for label in target.labels or ()]
    header = ["id", "status", *names, *(f"P({name}={label})" for name, label in classes), "message"]
    rows: list[list[object]] = [
        [
            prediction.id,
            prediction.status,
            *(prediction.predicted.get(name) for name in names),
            *(prediction.probabilities.get(name, {}).get(label) for name, label in classes),
            prediction.message,
        ]
        for prediction in predictions
    ]
    return header, rows


def _predict_rows(
    model: TableModel, path: Path, decimal: str | None, encoding: str | None
) -> Iterator[Prediction]:
    table = read_table(
        path, required=[column.name for column in model.columns], decimal=decimal, encoding=encoding
    )
    id_column = table.find_column(*filter(None, (model.patient_column, *PATIENT_COLUMNS)))
    ids = table.get_text_values(id_column) if id_column else [None] * len(table)
    features = encode_features(model.columns, table)
    outputs = [target.fitted.predict(features) for target in model.targets]
    column_reasons = [column.find_uncertainty_reasons(table) for column in model.columns]
    cells = {column.name: table.get_text_values(column.name) for column in model.columns}
    for row, name in enumerate(ids):
        name = name or f"line {table.line_numbers[row]}"
        missing = [column for column, values in cells.items() if values[row] is None]
        if len(missing) == len(cells):
            yield Prediction(schema=1, id=name, status="rejected", message="every feature is missing")
            continue
        reasons = [reasons_by_row[row] for reasons_by_row in column_reasons if row in reasons_by_row]
        if missing:
            reasons.append(f"the usual value stands in for the missing {', '.join(missing)}")
        yield _build_prediction(model, name, [output[row] for output in outputs], "; ".join(reasons))


def _predict_scan(model: HistogramModel, path: Path, options: VolumeOptions) -> Prediction:
    try:
        features = read_scan_features(path, options)
    except InputRejectedError as rejection:
        return Prediction(schema=1, id=str(path), status="rejected", message=rejection.message)
    outputs = [target.fitted.predict(features[np.newaxis])[0] for target in model.targets]
    return _build_prediction(model, str(path), outputs, model.familiar.find_uncertainty_reason(features))


def _build_prediction(
    model: BaselineModel, name: str, outputs: Sequence[FloatArray], uncertainty_reason: str | None
) -> Prediction:
    pairs = list(zip(model.targets, outputs, strict=True))
    return Prediction(
        schema=1,
        id=name,
        status="uncertain" if uncertainty_reason else "ok",
        predicted={target.name: target.decode_prediction(output) for target, output in pairs},
        probabilities={
            target.name: dict(zip(target.labels, output.round(4).tolist(), strict=True))
            for target, output in pairs
            if target.labels
        },
        message=uncertainty_reason or None,
    )


def _list_scans(path: Path, encoding: str | None) -> list[Path]:
    if path.is_dir():
        visible_paths = (candidate for candidate in path.rglob("*") if not candidate.name.startswith("."))
        scans = sorted(
            candidate for candidate in visible_paths if candidate.name.lower().endswith(_SCAN_SUFFIXES)
        )
        if not scans:
            raise InputRejectedError(
                Reason.EMPTY, f"{path} holds no file that ends in {', '.join(_SCAN_SUFFIXES)}"
            )
        return scans
    if path.suffix.lower() in _TABLE_SUFFIXES:
        return get_scan_paths(read_table(path, required=[PATH_COLUMNS], encoding=encoding))
    return [path]

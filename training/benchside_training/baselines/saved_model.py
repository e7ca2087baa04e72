"""`model.json`: a fitted baseline. It holds only names and numbers, so loading one executes no code."""

from __future__ import annotations

from pathlib import Path

import msgspec
import numpy as np

from benchside.errors import DataError
from benchside_training.baselines.columns import FeatureColumn
from benchside_training.baselines.histograms import FEATURE_COUNT, InDistributionRegion
from benchside_training.baselines.predictors import FittedPipeline, FloatArray
from benchside_training.runs import read_json

FORMAT_VERSION = 1
MODEL_FILE = "model.json"


class TargetModel(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    learner: str
    labels: list[str] | None
    threshold: float | None = None
    """The minimum probability for predicting the second of two labels. If None, argmax is used."""
    fitted: FittedPipeline

    def decode_prediction(self, predicted: FloatArray) -> str | float:
        if self.labels is None:
            return float(f"{predicted[0]:.5g}")
        return self.labels[
            int(predicted.argmax() if self.threshold is None else predicted[1] >= self.threshold)
        ]


class TableModel(msgspec.Struct, frozen=True, kw_only=True, tag="table"):
    format: int = FORMAT_VERSION
    patient_column: str | None
    columns: list[FeatureColumn]
    targets: list[TargetModel]


class HistogramModel(msgspec.Struct, frozen=True, kw_only=True, tag="histogram"):
    format: int = FORMAT_VERSION
    familiar: InDistributionRegion
    targets: list[TargetModel]


BaselineModel = TableModel | HistogramModel


def load_baseline_model(path: Path) -> BaselineModel:
    """Load a baseline from `path`, which is `model.json` or its directory."""
    path = path / MODEL_FILE if path.is_dir() else path
    model: BaselineModel = read_json(path, BaselineModel)  # type: ignore[arg-type]
    if isinstance(model, TableModel):
        feature_count = sum(column.feature_count for column in model.columns)
    else:
        feature_count = FEATURE_COUNT if len(model.familiar.centre) == FEATURE_COUNT else 0
    try:
        is_consistent = all(
            target.fitted.predict(np.zeros((1, feature_count))).shape == (1, len(target.labels or [0]))
            for target in model.targets
        )
    except (ValueError, IndexError):
        is_consistent = False
    if not (is_consistent and model.targets):
        raise DataError(f"{path} is damaged: its components have inconsistent shapes")
    return model

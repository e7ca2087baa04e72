"""Presents a baseline's results in the same report format as `evaluate`."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from benchside_training.baselines.building import Baseline
from benchside_training.baselines.folds import FOLD_COUNT
from benchside_training.baselines.model_selection import ModelSelection, compute_metric
from benchside_training.baselines.predictors import DensePredictor, FloatArray, IntArray
from benchside_training.baselines.saved_model import TargetModel
from benchside_training.reports import charts
from benchside_training.reports.report import Block, ReportSection, ReportTable, ScoreReport
from benchside_training.reports.sections import build_classification_sections, build_regression_sections
from benchside_training.scoring.metrics import score_classification, score_regression
from benchside_training.scoring.predictions import Predictions


def build_baseline_report(baseline: Baseline) -> ScoreReport:
    sections: list[ReportSection] = []
    targets = {}
    for selection, target in zip(baseline.selections, baseline.model.targets, strict=True):
        sections.append(_build_comparison_section(selection))
        data = build_comparison_data(selection)
        parts = {
            "cross_validation": (
                selection.rows,
                selection.cv_results[selection.selected_learner].out_of_fold_predictions,
            ),
            "test": (selection.test_rows, selection.test_predictions),
        }
        for part, (rows, predicted) in parts.items():
            if len(rows):
                data[f"{part}_scores"], details = _score_predictions(
                    baseline, selection, target, rows, predicted
                )
                heading = f"{target.name}, {target.learner}, {part.replace('_', '-')}"
                sections += [replace(section, title=f"{heading}: {section.title}") for section in details]
        targets[target.name] = data
    facts = {
        "data": baseline.subjects.table.path.name,
        "rows": len(baseline.subjects.table),
        "patients": len(set(baseline.subjects.patients)),
        "features": baseline.feature_description,
    }
    return ScoreReport(baseline.title, collect_warnings(baseline), facts, sections, {"targets": targets})


def build_comparison_data(selection: ModelSelection) -> dict[str, object]:
    """Return the metrics of the model comparison, for JSON output."""
    cv_results = {**selection.cv_results, "shuffled": selection.shuffled_result}
    return {
        "figure": selection.metric_name,
        "models": {
            name: {
                "mean": cv_result.mean,
                "spread": cv_result.standard_deviation,
                "folds": cv_result.fold_scores,
            }
            for name, cv_result in cv_results.items()
        },
        "chosen": selection.selected_learner,
        "test": _compute_test_metric(selection),
    }


def format_summary(selection: ModelSelection) -> list[str]:
    """Return the model comparison as lines for a terminal."""
    heading = (
        f"{selection.target_column.name}: {selection.metric_name} over {FOLD_COUNT} folds of "
        f"{len(selection.rows):,} rows"
    )
    lines = [
        heading,
        *(
            f"  {name:<24}{result:<18}{note}".rstrip()
            for name, result, note in _build_comparison_rows(selection)
        ),
    ]
    if (test_metric := _compute_test_metric(selection)) is not None:
        lines.append(
            f"  {selection.selected_learner} on {len(selection.test_rows):,} test rows: {test_metric:.3f}"
        )
    return lines


def collect_warnings(baseline: Baseline) -> list[str]:
    messages = [*baseline.subjects.warnings, *baseline.warnings]
    for selection, target in zip(baseline.selections, baseline.model.targets, strict=True):
        name, cv_result, shuffled_result = (
            selection.target_column.name,
            selection.cv_results[selection.selected_learner],
            selection.shuffled_result,
        )
        if missing_count := int(np.isnan(selection.target_column.truth).sum()):
            messages.append(f"{missing_count:,} rows with no {name} are left out.")
        gain = (
            cv_result.mean - max(shuffled_result.mean, 0.5)
            if target.labels
            else shuffled_result.mean - cv_result.mean
        )
        if (
            gain
            <= 2
            * np.hypot(cv_result.standard_deviation, shuffled_result.standard_deviation)
            / FOLD_COUNT**0.5
        ):
            messages.append(f"{name} is not predicted clearly better than with shuffled labels.")
        if target.labels and len(target.labels) == 2 and target.threshold is None:
            positive = selection.target_column.truth[selection.rows] == 1
            if (recall := (cv_result.out_of_fold_predictions[positive, 1] > 0.5).mean()) < 0.25:
                messages.append(
                    f"{name} {target.labels[1]!r} is the likelier class for only {recall:.0%} of those who "
                    "have it. Use the probabilities, or set --threshold near its share of the rows, "
                    f"{positive.mean():.2f}."
                )
    return messages


def _compute_test_metric(selection: ModelSelection) -> float | None:
    truth = selection.target_column.truth[selection.test_rows]
    return compute_metric(truth, selection.test_predictions) if len(set(truth)) > 1 else None


def _build_comparison_rows(selection: ModelSelection) -> list[tuple[str, str, str]]:
    predictor, note = selection.fitted.predictor, "chosen"
    if selection.selected_learner == "network" and isinstance(predictor, DensePredictor):
        note += f", {sum(len(layer.bias) for layer in predictor.layers[:-1])} hidden units after pruning"
    rows = [
        (name, str(cv_result), note if name == selection.selected_learner else "")
        for name, cv_result in selection.cv_results.items()
    ]
    return [*rows, ("with shuffled labels", str(selection.shuffled_result), "chance")]


def _build_comparison_section(selection: ModelSelection) -> ReportSection:
    blocks: list[Block] = [
        ReportTable(["model", selection.metric_name, ""], _build_comparison_rows(selection))
    ]
    text = f"Mean and standard deviation over {FOLD_COUNT} folds, with each patient in one fold."
    if len(selection.cv_results) > 1:
        text += " The simplest model within a standard error of the best is chosen."
        if len(selection.target_column.labels or ()) == 2:
            truth = selection.target_column.truth[selection.rows] == 1
            blocks.append(
                charts.draw_roc_chart(
                    {
                        name: (truth, cv_result.out_of_fold_predictions[:, 1])
                        for name, cv_result in selection.cv_results.items()
                    }
                )
            )
    return ReportSection(f"{selection.target_column.name}: Models", text, blocks)


def _score_predictions(
    baseline: Baseline, selection: ModelSelection, target: TargetModel, rows: IntArray, predicted: FloatArray
) -> tuple[object, list[ReportSection]]:
    truth = selection.target_column.truth[rows]
    patients = [baseline.subjects.patients[row] for row in rows]
    if target.labels is None:
        regression_scores = score_regression(truth, predicted[:, 0], patients)
        return regression_scores, build_regression_sections(truth, predicted[:, 0], regression_scores)
    # With one row for each patient there is nothing to group, and no reason to list their ids.
    groups = patients if len(set(patients)) < len(patients) else None
    predictions = Predictions(target.labels, truth.astype(int), predicted, groups, threshold=target.threshold)
    scores = score_classification(predictions)
    return scores, build_classification_sections(predictions, scores)

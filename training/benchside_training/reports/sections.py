"""The sections common to all classification and regression reports."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from benchside_training.reports import charts
from benchside_training.reports.report import Block, Gallery, Headline, ReportSection, ReportTable, Thumbnail
from benchside_training.scoring.intervals import group_row_indices
from benchside_training.scoring.metrics import GroupScores, RegressionScores, Scores, score_classification
from benchside_training.scoring.patients import aggregate_by_patient
from benchside_training.scoring.predictions import Predictions

MAX_MISTAKES_SHOWN = 18
# Beyond this a chart of all labels is unreadable. The table and the JSON still have every one.
MAX_LABELS_CHARTED = 30


def build_classification_sections(predictions: Predictions, scores: Scores) -> list[ReportSection]:
    """Return the headline metrics, per-label table, curves, and errors by patient and by column."""
    sections = [
        _build_summary_section(predictions, scores),
        _build_labels_section(scores),
        _build_curves_section(predictions, scores),
    ]
    # With one case for each patient this table would only list the cases.
    if 0 < len(scores.by_patient) < scores.cases:
        worst_first = sorted(scores.by_patient.items(), key=lambda item: (-item[1].missed, -item[1].errors))
        table = _build_group_table("patient", dict(worst_first), scores.positive)
        text = "Worst first. Errors that gather in a few patients point at their slides, scans or labels."
        sections.append(ReportSection("Errors by patient", text, [table]))
    if scores.by_column:
        tables = [
            _build_group_table(name, groups, scores.positive) for name, groups in scores.by_column.items()
        ]
        text = "Groups can differ in their mix of labels too, so a gap is a reason to look, not a finding."
        sections.append(ReportSection("Errors by group", text, tables))
    return sections


def build_regression_sections(
    truth: ArrayLike, predicted: ArrayLike, scores: RegressionScores, *, unit: str = ""
) -> list[ReportSection]:
    suffix = f", {unit}" if unit else ""
    metrics = {
        f"mean absolute error{suffix}": f"{scores.mean_absolute_error:.3g}",
        f"root mean square error{suffix}": f"{scores.root_mean_square_error:.3g}",
        "R²": f"{scores.r_squared:.2f}",
        f"bias{suffix}": f"{scores.bias:.2g}",
    }
    return [
        ReportSection(
            "Summary", "", [Headline(metrics), charts.draw_scatter_chart(truth, predicted, unit=unit)]
        )
    ]


def find_worst_mistakes(predictions: Predictions) -> list[int]:
    """Return the rows of the most confident errors. Missed positives come first, with half the slots
    reserved.
    """
    truth = predictions.truth
    error_rows = np.flatnonzero(predictions.predicted != truth)
    ranked = error_rows[np.argsort(predictions.probabilities[error_rows, truth[error_rows]], kind="stable")]
    is_missed = truth[ranked] == predictions.positive_index
    missed_slots = max(MAX_MISTAKES_SHOWN // 2, MAX_MISTAKES_SHOWN - int((~is_missed).sum()))
    return [int(row) for row in (*ranked[is_missed][:missed_slots], *ranked[~is_missed])][:MAX_MISTAKES_SHOWN]


def build_mistakes_section(
    predictions: Predictions,
    load_image: Callable[[int], NDArray[np.uint8]],
    *,
    get_remark: Callable[[int], str] = lambda row: "",
) -> ReportSection:
    """Show the worst mistakes as thumbnails. `load_image` and `get_remark` are called for those rows only."""
    thumbnails = []
    for row in find_worst_mistakes(predictions):
        truth, predicted_index = predictions.truth[row], predictions.predicted[row]
        identifiers = [
            values[row] for values in (predictions.patients, predictions.names) if values is not None
        ]
        details = [
            f"probability {predictions.probabilities[row, predicted_index]:.2f}",
            get_remark(row),
            *identifiers,
        ]
        title = f"{predictions.labels[truth]}, called {predictions.labels[predicted_index]}"
        thumbnails.append(Thumbnail(load_image(row), title, [line for line in details if line]))
    if not thumbnails:
        return ReportSection("Worst mistakes", "Every case got its true label.")
    text = "The most confident errors, as the model saw them. Some may be errors in the labels."
    return ReportSection("Worst mistakes", text, [Gallery(thumbnails)])


def format_headline_metrics(scores: Scores) -> dict[str, str]:
    if scores.positive is None:
        return {"accuracy": str(scores.accuracy), "balanced accuracy": str(scores.balanced_accuracy)}
    positive = scores.labels[scores.positive]
    return {
        "AUROC": str(positive.auroc),
        "sensitivity": str(positive.sensitivity),
        "specificity": str(positive.specificity),
        "precision": str(positive.precision),
        "accuracy": str(scores.accuracy),
    }


def _build_summary_section(predictions: Predictions, scores: Scores) -> ReportSection:
    if predictions.threshold is None:
        text = "Every case is counted under its likeliest label."
    else:
        text = f"A case is called “{scores.positive}” from a probability of {predictions.threshold:.3g}."
    if scores.positive is not None:
        text = f"All but accuracy are for “{scores.positive}” against the rest. {text}"
    return ReportSection("Summary", text, [Headline(format_headline_metrics(scores))])


def _build_labels_section(scores: Scores) -> ReportSection:
    header = ["label", "cases", "patients", "sensitivity", "specificity", "precision", "AUROC"]
    rows = []
    for name, label in scores.labels.items():
        rates = [f"{rate:.2f}" for rate in (label.sensitivity, label.specificity, label.precision)]
        rows.append([name, label.cases, label.patients if scores.patients else "n/a", *rates, label.auroc])
    blocks: list[Block] = [ReportTable(header, rows)]
    if len(rows) <= MAX_LABELS_CHARTED:
        blocks.append(charts.draw_confusion_chart(list(scores.labels), scores.confusion))
    text = f"Each label against the rest. The mean sensitivity is {scores.balanced_accuracy}."
    return ReportSection("Labels", text, blocks)


def _build_curves_section(predictions: Predictions, scores: Scores) -> ReportSection:
    curves = {
        label: (predictions.truth == index, predictions.probabilities[:, index])
        for index, label in enumerate(predictions.labels)
        if 0 < scores.labels[label].cases < scores.cases
    }
    blocks: list[Block] = []
    if scores.positive is not None and scores.positive in curves:
        caption = f"ROC curve of “{scores.positive}” against the rest, with its 95% band."
        positive = {scores.positive: curves[scores.positive]}
        blocks.append(charts.draw_roc_chart(positive, caption=caption, patients=predictions.groups))
    elif 0 < len(curves) <= MAX_LABELS_CHARTED:
        blocks.append(charts.draw_roc_chart(curves))
    x_label = f"probability of {scores.positive or 'the likeliest label'}"
    caption = "Calibration. Honest probabilities lie on the dotted line. The numbers count cases."
    blocks.append(charts.draw_calibration_chart(scores.calibration, x_label=x_label, caption=caption))
    text = f"The expected calibration error is {scores.calibration_error} and the Brier score {scores.brier}."
    return ReportSection("ROC and calibration", text, blocks)


def _build_group_table(name: str, groups: Mapping[str, GroupScores], positive: str | None) -> ReportTable:
    header = [name, "cases", "errors", "error rate"]
    rows = [[value, group.cases, group.errors, f"{group.error_rate:.0%}"] for value, group in groups.items()]
    if positive is not None:
        header += [f"{positive} missed", "false alarms"]
        for row, group in zip(rows, groups.values(), strict=True):
            row += [f"{group.missed} of {group.positives}", group.false_alarms]
    return ReportTable(header, rows)


def build_patients_section(slices: Predictions, finding: str | None) -> tuple[Scores, ReportSection]:
    patients, rows_by_patient = aggregate_by_patient(slices, finding), group_row_indices(slices.groups)
    scores, labels = score_classification(patients), patients.labels
    label_indices = [labels.index(finding)] if finding else range(len(labels))
    rows = [
        [
            name,
            len(rows_by_patient[name]),
            labels[truth],
            labels[predicted_index],
            *(f"{probabilities[index]:.3f}" for index in label_indices),
        ]
        for name, truth, predicted_index, probabilities in zip(
            patients.groups, patients.truth, patients.predicted, patients.probabilities, strict=True
        )
    ]
    rows.sort(key=lambda row: row[2] == row[3])
    header = ["patient", "slices", "truth", "called", *(labels[index] for index in label_indices)]
    rule = "that of the slice most likely to show it" if finding else "the mean over the slices"
    metrics = {f"{name} by patient": value for name, value in format_headline_metrics(scores).items()}
    text = f"A patient's score is {rule}. Errors come first."
    return scores, ReportSection("By patient", text, [Headline(metrics), ReportTable(header, rows)])

"""Per-lab metrics for a report, because a large lab would mask the performance on a small one."""

from collections.abc import Sequence

import msgspec
import numpy as np

from benchside.results import Answer
from benchside_training.evaluation.statuses import StatusScores, score_statuses
from benchside_training.reports.report import Headline, ReportSection, ReportTable
from benchside_training.scoring.intervals import Estimate, group_row_indices
from benchside_training.scoring.metrics import score_classification
from benchside_training.scoring.predictions import Predictions


class LabScores(msgspec.Struct, frozen=True, kw_only=True):
    cases: int
    accuracy: Estimate
    mean_sensitivity: Estimate
    auroc: Estimate | None
    """For the positive label versus the rest."""
    statuses: StatusScores | None


def score_labs(
    predictions: Predictions, labs: Sequence[str], answers: Sequence[Answer]
) -> dict[str, LabScores]:
    """Return the scores of each lab in `labs`. `answers` is empty for a model with no guard."""
    scores_by_lab = {}
    for lab, rows in group_row_indices(labs).items():
        lab_predictions = Predictions(
            predictions.labels,
            predictions.truth[rows],
            predictions.probabilities[rows],
            patients=[predictions.groups[row] for row in rows],
            positive=predictions.positive,
        )
        scores = score_classification(lab_predictions)
        scores_by_lab[lab] = LabScores(
            cases=len(rows),
            accuracy=scores.accuracy,
            mean_sensitivity=scores.balanced_accuracy,
            auroc=scores.labels[scores.positive].auroc if scores.positive else None,
            statuses=score_statuses(lab_predictions, [answers[row] for row in rows]) if answers else None,
        )
    return scores_by_lab


def build_labs_section(labs: dict[str, LabScores], positive: str | None) -> ReportSection:
    rows = {lab: _collect_metrics(scores, positive) for lab, scores in labs.items()}
    header = ["lab", "cases", *next(iter(rows.values()))]
    table = [
        [lab, labs[lab].cases, *(f"{metric:.3f}" for metric in metrics.values())]
        for lab, metrics in rows.items()
    ]
    lines = {
        f"lab {lab}": ", ".join(
            f"{name} {estimate.value:.3f}"
            for name, estimate in metrics.items()
            if np.isfinite(estimate.value)
        )
        for lab, metrics in rows.items()
    }
    text = (
        "Labs differ in their mix of labels too. Only a lab that was held out shows how a new one will fare."
    )
    return ReportSection("By lab", text, [Headline(lines), ReportTable(header, table)])


def _collect_metrics(scores: LabScores, positive: str | None) -> dict[str, Estimate]:
    metrics = {
        "accuracy": scores.accuracy,
        "mean sensitivity": scores.mean_sensitivity,
        "AUROC": scores.auroc,
    }
    if statuses := scores.statuses:
        metrics |= {
            "uncertain": statuses.uncertain,
            "right when ok": statuses.accuracy_when_ok,
            f"{positive} missed": statuses.missed,
            "false alarms": statuses.false_alarms,
        }
    return {name: metric for name, metric in metrics.items() if metric is not None}

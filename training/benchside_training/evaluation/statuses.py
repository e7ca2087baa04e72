"""Metrics for the statuses that a bundle's guard assigns, and their report section."""

from collections import Counter
from collections.abc import Sequence

import msgspec
import numpy as np

from benchside.results import Answer
from benchside_training.reports.report import Block, Headline, ReportSection, ReportTable
from benchside_training.scoring.intervals import Estimate, estimate_rate
from benchside_training.scoring.predictions import Predictions


class StatusScores(msgspec.Struct, frozen=True, kw_only=True):
    uncertain: Estimate
    accuracy_when_ok: Estimate
    missed: Estimate | None
    """The fraction of the positive label's cases returned as `ok` with another label."""
    false_alarms: Estimate | None
    """The fraction of the other cases returned as `ok` with the positive label."""
    reasons: dict[str, int]


def score_statuses(predictions: Predictions, answers: Sequence[Answer]) -> StatusScores:
    is_ok = np.array([answer.status == "ok" for answer in answers])
    is_correct, patients = predictions.predicted == predictions.truth, predictions.groups
    is_positive = predictions.truth == predictions.positive_index
    is_ok_positive = is_ok & (predictions.predicted == predictions.positive_index)
    return StatusScores(
        uncertain=estimate_rate(~is_ok, patients),
        accuracy_when_ok=estimate_rate(is_correct, patients, mask=is_ok),
        missed=None
        if predictions.positive_index is None
        else estimate_rate(is_ok & ~is_correct, patients, mask=is_positive),
        false_alarms=None
        if predictions.positive_index is None
        else estimate_rate(is_ok_positive, patients, mask=~is_positive),
        reasons=dict(Counter(answer.reason for answer in answers if answer.reason).most_common()),
    )


def build_statuses_section(scores: StatusScores, positive_label: str | None) -> ReportSection:
    metrics = {"uncertain": f"{scores.uncertain:.1%}", "right when ok": f"{scores.accuracy_when_ok:.1%}"}
    if scores.missed is not None:
        metrics = {f"{positive_label}, but ok as another label": f"{scores.missed:.1%}", **metrics}
        metrics[f"another label, but ok as {positive_label}"] = f"{scores.false_alarms:.1%}"
    blocks: list[Block] = [Headline(metrics)]
    if scores.reasons:
        blocks.append(ReportTable(["reason for uncertain", "cases"], list(scores.reasons.items())))
    text = "What the appliance would do. A person looks at every uncertain case, so an ok error is the worst."
    return ReportSection("With the guard", text, blocks)

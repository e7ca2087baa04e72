"""The adaptation report, for the terminal, the page and the new version's model card."""

from collections.abc import Iterator, Sequence

import msgspec

from benchside.kinds.smear.adaptation.cross_validation import (
    MIN_CRITICAL_CELLS,
    CrossValidationResult,
    ValidationMetrics,
)
from benchside.kinds.smear.adaptation.dataset import LabDataset
from benchside.kinds.smear.adaptation.lab import MIN_CELLS_PER_LABEL, list_scarce_labels

# Fractions of the cells. A smaller change is within sampling noise.
_MIN_GAIN, _MAX_LOSS = 0.02, 0.02
_SUFFICIENT_ACCURACY = 0.95
_RECOMMENDED_SPECIMENS = 5


class AdaptationReport(msgspec.Struct, frozen=True, kw_only=True):
    summary: str
    cell_count: int
    trial: CrossValidationResult
    table: list[tuple[str, str, str]]
    """Each metric's name, and its value before and after."""
    caveats: list[str]
    """Limitations of the metrics."""
    refusal: str | None
    """Why the adaptation is not applied, and what data is missing."""

    def to_markdown(self) -> str:
        rows = [("", "before", "after"), ("---", "---", "---"), *self.table]
        table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        return "\n\n".join((self.summary, table, "\n".join(f"- {caveat}" for caveat in self.caveats)))

    def to_text(self) -> str:
        width = max(len(name) for name, *_ in self.table)
        rows = (
            f"{name:<{width}}  {old:>16}  {new:>16}"
            for name, old, new in [("", "before", "after"), *self.table]
        )
        return "\n".join((self.summary, "", *rows, "", *(f"- {caveat}" for caveat in self.caveats)))


def build_report(
    validation: CrossValidationResult, dataset: LabDataset, labels: Sequence[str], critical_label: str | None
) -> AdaptationReport:
    specimen_count = len({cell.specimen for cell in dataset.cells})
    specimen_suffix, unit = (
        (f" of {specimen_count} specimens", "specimens") if dataset.has_specimens else ("", "pictures")
    )
    summary = (
        f"{len(dataset.cells):,} cells{specimen_suffix}; a person labelled "
        f"{sum(cell.is_human_labelled for cell in dataset.cells):,} of them. "
        f"Each was scored by a fit to the other {unit}, in {validation.folds} folds."
    )
    if dataset.cells[0].served_answer:
        summary += " Before is the adaptation in service"
        is_subset = validation.after.cells < len(dataset.cells)
        summary += (
            f", and both are scored on the {validation.after.cells:,} cells that are new to it."
            if is_subset
            else "."
        )
    before, after = (
        _format_metrics(validation.before, critical_label),
        _format_metrics(validation.after, critical_label),
    )
    scarce_labels = list_scarce_labels(dataset.cells, labels)
    return AdaptationReport(
        summary=summary,
        cell_count=len(dataset.cells),
        trial=validation,
        table=[(name, before[name], after[name]) for name in before],
        caveats=list(_iter_caveats(validation, dataset, specimen_count, scarce_labels, critical_label)),
        refusal=_find_refusal_reason(validation, scarce_labels, critical_label),
    )


def _format_metrics(metrics: ValidationMetrics, critical_label: str | None) -> dict[str, str]:
    def format_fraction(numerator: int, denominator: int) -> str:
        return f"{numerator / denominator:.0%} of {denominator:,}" if denominator else "none to score"

    rows = {
        "ok": format_fraction(metrics.ok, metrics.cells),
        "label right": format_fraction(metrics.right, metrics.checked),
        "right when ok": format_fraction(metrics.right_ok, metrics.checked_ok),
    }
    if critical_label:
        missed = f"{metrics.missed} of {metrics.critical}" if metrics.critical else "none to score"
        rows[f"{critical_label} ok as another label"] = missed
    return rows


def _iter_caveats(
    validation: CrossValidationResult,
    dataset: LabDataset,
    specimen_count: int,
    scarce_labels: Sequence[str],
    critical_label: str | None,
) -> Iterator[str]:
    after = validation.after
    if critical_label and validation.floor:
        yield (
            f"The shipped model's probability of {critical_label} stays as a floor that adapting cannot "
            "lower. "
            f"Lifting it takes {MIN_CRITICAL_CELLS} of the lab's own cells of {critical_label} with none "
            "missed, "
            f"and it has {after.critical}."
        )
    elif critical_label:
        yield (
            f"None of the lab's {after.critical} cells of {critical_label} was missed, so the floor is gone."
        )
    if other_labels := [label for label in scarce_labels if label != critical_label]:
        yield (
            f"Labels with under {MIN_CELLS_PER_LABEL} cells are left to the shipped model: "
            f"{', '.join(other_labels)}."
        )
    if signed_count := after.cells - after.checked:
        yield (
            f"{signed_count:,} cells were only signed, and count towards ok alone. Reviewers mostly open the "
            "hard "
            "cells, so the shares that are right may be too low."
        )
    if not dataset.has_specimens:
        yield "Not every picture names its patient, so one person may be in two folds."
    elif specimen_count < _RECOMMENDED_SPECIMENS:
        yield f"{specimen_count} specimens do not show how much the lab's slides vary."
    yield "The bar on confidence was chosen on these same cells, so the figures after are a little hopeful."
    for cause, count in dataset.skipped_counts.most_common(5):
        yield f"Left out, {count:,}: {cause}."


def _find_refusal_reason(
    validation: CrossValidationResult, scarce_labels: Sequence[str], critical_label: str | None
) -> str | None:
    before, after = validation.before, validation.after
    ok_gain, accuracy_gain = after.ok_fraction - before.ok_fraction, after.ok_accuracy - before.ok_accuracy
    if after.missed > before.missed:
        reason = f"It would pass more cells of {critical_label} under another label"
    elif accuracy_gain < -_MAX_LOSS and after.ok_accuracy < _SUFFICIENT_ACCURACY:
        reason = "More of its ok answers would be wrong"
    elif after.checked_ok and (ok_gain >= _MIN_GAIN or accuracy_gain >= _MIN_GAIN):
        return None
    elif before.ok_fraction > 0.9 and before.ok_accuracy >= _SUFFICIENT_ACCURACY:
        return "The model already does as well on this lab's cells."
    else:
        reason = "It would be no better"
    label_advice = f", above all of {', '.join(scarce_labels[:4])}" if scarce_labels else ""
    return (
        f"{reason}. Review more cells{label_advice}, from more specimens, and check the labels that were "
        "given."
    )

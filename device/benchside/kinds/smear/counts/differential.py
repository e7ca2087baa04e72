"""Compute a specimen's class fractions, flag and reference-range marks from its cells."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from benchside.kinds.smear.classes import PARENT_CLASSES, list_range_labels, sort_labels
from benchside.kinds.smear.counts.count import ClassFraction, Differential, ReferenceRange
from benchside.kinds.smear.settings import SpecimenRules
from benchside.reasons import Reason
from benchside.results import Answer, Cell
from benchside.summary import round_percent

_Z_95 = 1.959964
# Below this total probability of the flag labels, an image that passed the image checks rules them out.
_RULE_OUT_PROBABILITY = 0.05
# A cell's risk is in tenths of a cell. A model is overconfident on some patients' cells, so its probability
# is multiplied. The multiplier and `_REVIEW_FRACTION` were chosen on the validation patients of `leukemia`.
_RISK_PER_CELL, _RISK_MULTIPLIER = 10, 4
# Reason codes for failed image checks, after which the probabilities rule nothing out.
_IMAGE_QUALITY_REASONS = frozenset(
    {
        Reason.BLANK,
        Reason.BADLY_EXPOSED,
        Reason.BLURRED,
        Reason.NOISY,
        Reason.UNFAMILIAR,
        Reason.LOW_MAGNIFICATION,
    }
)
# A model mislabels a few blasts as other cells, so this fraction of the flag threshold is enough to request a
# review.
_REVIEW_FRACTION = 0.4
# Uncertain cells that lean to a flag label raise the flag only from this many. Unless they are most of the
# uncertain cells, they must also reach this multiple of the threshold.
_MIN_LIKELY_CELLS, _MINORITY_THRESHOLD_MULTIPLIER = 3, 4


class Tally(NamedTuple):
    """The number of cells that are identical in every attribute that affects a count."""

    label: str
    state: str
    cell_count: int
    risk: int = 0
    new_lab: bool = False


def compute_risk(answer: Answer | Cell, rules: SpecimenRules) -> int:
    """Return how much `answer` may add to the flag count, in tenths of a cell: 0 if the model rules it
    out.
    """
    probabilities = answer.probabilities or {}
    probability = sum(probabilities.get(label, 0) for label in rules.flag_labels)
    if answer.label in rules.flag_labels:
        # Only a cell that more likely than not has a flag label is a whole one, and can raise the flag.
        return _RISK_PER_CELL - (answer.status != "ok" and probability <= 0.5)
    # A model with no promyelocyte label includes them in their parent class.
    parent_labels = {PARENT_CLASSES.get(label) for label in rules.flag_labels if label not in probabilities}
    min_risk = (
        _RISK_PER_CELL * _REVIEW_FRACTION
        if answer.label in parent_labels or answer.reason in _IMAGE_QUALITY_REASONS
        else 0
    )
    if answer.status == "ok" or probability < _RULE_OUT_PROBABILITY:
        probability = 0
    return round(min(max(_RISK_PER_CELL * _RISK_MULTIPLIER * probability, min_risk), _RISK_PER_CELL))


def count_confirmed_cells(
    tallies: Iterable[Tally], rules: SpecimenRules
) -> tuple[dict[str, int], dict[str, int]]:
    """Count the `ok` and reviewed cells by label, most common first: white cells, and those counted apart."""
    counts: Counter[str] = Counter()
    for tally in sorted(tallies):
        if tally.state in ("ok", "reviewed") and tally.cell_count:
            counts[tally.label] += tally.cell_count
    white_counts = {
        label: cell_count for label, cell_count in counts.most_common() if rules.is_white_cell(label)
    }
    return white_counts, {
        label: cell_count for label, cell_count in counts.most_common() if label not in white_counts
    }


def compute_differential(
    tallies: Sequence[Tally], model_labels: Collection[str], rules: SpecimenRules, *, signed: bool = False
) -> Differential | None:
    """Return the differential of `tallies`, or None if neither the model nor the cells have a blast label."""
    white_counts, _ = count_confirmed_cells(tallies, rules)
    known_labels = {*model_labels, *white_counts}
    if known_labels.isdisjoint(rules.blast_labels):
        return None
    blast_labels = [label for label in dict.fromkeys(rules.blast_labels) if label in known_labels]
    flag_labels = list(dict.fromkeys([*blast_labels, *rules.flag_also]))
    uncertain = [tally for tally in tallies if tally.state == "uncertain"]
    total, uncertain_count = sum(white_counts.values()), sum(tally.cell_count for tally in uncertain)
    flag_count = sum(white_counts.get(label, 0) for label in flag_labels)
    at_risk = [tally for tally in uncertain if tally.risk]
    at_risk += [
        tally for tally in tallies if tally.state == "ok" and tally.risk and tally.label not in flag_labels
    ]
    possible_flag_count = (
        flag_count + sum(tally.cell_count * tally.risk for tally in at_risk) / _RISK_PER_CELL
    )
    max_total = total + sum(
        tally.cell_count for tally in uncertain if tally.risk or rules.is_white_cell(tally.label)
    )
    has_unreviewed = not signed and any(
        tally.cell_count for tally in tallies if tally.state in ("ok", "uncertain")
    )

    def reaches_threshold(numerator: float, denominator: int, threshold_percent: float) -> bool:
        return numerator > 0 and round(100 * numerator / max(denominator, 1), 9) >= round(
            threshold_percent, 9
        )

    likely_count = sum(
        tally.cell_count for tally in uncertain if tally.label in flag_labels and tally.risk == _RISK_PER_CELL
    )
    # The model suggests a flag label for a few uncertain cells of any specimen, so it takes more than those.
    multiplier = 1 if 2 * likely_count > uncertain_count else _MINORITY_THRESHOLD_MULTIPLIER
    flagged = reaches_threshold(flag_count, total, rules.flag_percent) or (
        likely_count >= _MIN_LIKELY_CELLS
        and reaches_threshold(flag_count + likely_count, max_total, multiplier * rules.flag_percent)
    )
    return Differential(
        white_cells=total,
        enough_cells=total >= rules.min_cells,
        min_cells=rules.min_cells,
        blasts=_compute_class_fraction(
            sum(white_counts.get(label, 0) for label in blast_labels), total, uncertain_count
        ),
        flag_cells=_compute_class_fraction(flag_count, total, uncertain_count),
        flag_labels=flag_labels,
        flag_percent=rules.flag_percent,
        flagged=flagged,
        could_be_flagged=has_unreviewed
        and not flagged
        and reaches_threshold(possible_flag_count, max_total, rules.flag_percent * _REVIEW_FRACTION),
        not_ruled_out=0 if signed else sum(tally.cell_count for tally in at_risk),
        likely_flag_cells=likely_count,
        blast_labels=tuple(blast_labels),
        classes=sort_labels(filter(rules.is_white_cell, model_labels)),
        ranges=_compare_with_ranges(white_counts, known_labels, rules),
    )


def _compare_with_ranges(
    white_counts: dict[str, int], known_labels: set[str], rules: SpecimenRules
) -> dict[str, ReferenceRange]:
    """Compare each class with its reference range, which also covers subclasses that have no range."""
    total, ranges = sum(white_counts.values()), {}
    for label, (low, high) in rules.reference_ranges.items():
        covered = known_labels & list_range_labels(label, rules.reference_ranges, rules.blast_labels)
        # Skip a class that neither the model nor a reviewer was counting.
        if total and covered and rules.is_white_cell(label):
            percent = round_percent(sum(white_counts.get(member, 0) for member in covered) / total)
            ranges[label] = ReferenceRange.compare_value(percent, low, high)
    return ranges


def _compute_class_fraction(count: int, total: int, uncertain_count: int) -> ClassFraction:
    total_with_uncertain = total + uncertain_count
    return ClassFraction(
        count=count,
        share=round(count / total, 6) if total else None,
        interval=_compute_wilson_interval(count, total) if total else None,
        lower=round(count / total_with_uncertain, 6) if total_with_uncertain else 0,
        upper=round((count + uncertain_count) / total_with_uncertain, 6) if total_with_uncertain else 1,
    )


def _compute_wilson_interval(count: int, total: int) -> tuple[float, float]:
    centre = count + _Z_95**2 / 2
    half_width = _Z_95 * math.sqrt(count * (total - count) / total + _Z_95**2 / 4)
    return abs(round((centre - half_width) / (total + _Z_95**2), 6)), round(
        (centre + half_width) / (total + _Z_95**2), 6
    )

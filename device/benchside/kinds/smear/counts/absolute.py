"""Compute a specimen's absolute counts, and find its critical values."""

from collections.abc import Iterator

from benchside.kinds.smear.classes import PARENT_CLASSES, get_display_name, sort_labels
from benchside.kinds.smear.counts.count import AbsoluteCounts, CriticalValue, ReferenceRange, SpecimenCount
from benchside.kinds.smear.morphology import RED_CELL_TERMS, FilmFindings
from benchside.kinds.smear.ranges import WHITE_CELLS, CriticalLimits
from benchside.kinds.smear.settings import SpecimenRules

ABSOLUTE_UNIT = "\N{MULTIPLICATION SIGN}10\N{SUPERSCRIPT NINE}/L"
_ERYTHROBLAST = "erythroblast"


def compute_absolute_counts(count: SpecimenCount, rules: SpecimenRules) -> AbsoluteCounts | None:
    """Return the absolute counts, or None without a white count or a counted white cell."""
    patient, differential = count.patient, count.differential
    if not (patient and patient.white_count and differential and differential.white_cells):
        return None
    # An analyser counts erythroblasts as white cells. A lab may count them among those too.
    erythroblast_count = 0 if patient.white_count_corrected else count.counted_apart.get(_ERYTHROBLAST, 0)
    per_cell = patient.white_count / (differential.white_cells + erythroblast_count)
    known_labels = {*differential.classes, *count.counts, *({_ERYTHROBLAST} & count.counted_apart.keys())}
    top_labels = {
        "blast" if label in differential.blast_labels else PARENT_CLASSES.get(label, label)
        for label in known_labels
    }
    limited_labels = {*rules.absolute_ranges, *rules.critical.absolute_below, *rules.critical.absolute_from}
    values = {WHITE_CELLS: round(per_cell * differential.white_cells, 2)} | {
        label: round(per_cell * count.count_class_cells(label), 2)
        for label in sort_labels(top_labels | (limited_labels & known_labels))
    }
    return AbsoluteCounts(
        counts=values,
        corrected_for_erythroblasts=erythroblast_count > 0,
        ranges={
            label: ReferenceRange.compare_value(values[label], low, high)
            for label, (low, high) in rules.absolute_ranges.items()
            if label in values
        },
    )


def find_critical_values(count: SpecimenCount, limits: CriticalLimits) -> list[CriticalValue]:
    return [
        *_iter_critical_counts(count, limits),
        *_iter_critical_findings(count.film or FilmFindings(), limits),
    ]


def _iter_critical_counts(count: SpecimenCount, limits: CriticalLimits) -> Iterator[CriticalValue]:
    for label, limit in limits.percent_from.items() if count.differential else ():
        if (percent := count.compute_percent(count.count_class_cells(label))) and percent >= limit:
            yield CriticalValue("percent", label, "high", f"{get_display_name(label)} {percent}%")
    for label, value in count.absolute.counts.items() if count.absolute else ():
        text = f"{get_display_name(label)} {value:.2f} {ABSOLUTE_UNIT}"
        if value < limits.absolute_below.get(label, 0):
            yield CriticalValue("absolute", label, "low", text)
        elif value and value >= limits.absolute_from.get(label, float("inf")):
            yield CriticalValue("absolute", label, "high", text)


def _iter_critical_findings(film: FilmFindings, limits: CriticalLimits) -> Iterator[CriticalValue]:
    for key, grade in (film.red_cells or {}).items():
        if key in limits.red_cells and grade >= limits.red_cells[key]:
            yield CriticalValue("red_cells", key, None, f"{RED_CELL_TERMS[key].name} {grade}")
    if film.platelets and film.platelets in limits.platelets:
        yield CriticalValue(
            "platelets", film.platelets, None, f"Platelets {film.platelets.replace('_', ' ')}"
        )
    if limits.parasites and film.parasites == "seen":
        yield CriticalValue("parasites", "seen", None, "Parasites seen")

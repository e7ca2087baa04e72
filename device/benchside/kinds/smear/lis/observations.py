"""Lists the observations that a signed count reports, and what it leaves out."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from benchside.kinds.smear.classes import ARTEFACT, get_display_name, list_range_labels, sort_labels
from benchside.kinds.smear.counts.count import Differential, ReferenceRange, SpecimenCount
from benchside.kinds.smear.lis import codes
from benchside.kinds.smear.lis.er7 import Field
from benchside.kinds.smear.morphology import RED_CELL_TERMS
from benchside.kinds.smear.ranges import WHITE_CELLS

_PERCENT_UNIT = "%", "percent", "UCUM"
_ABSOLUTE_UNIT = "10*9/L", "billion per liter", "UCUM"


class Observation(NamedTuple):
    """One OBX segment. `key` is its key in `lis.codes`, and `name` is used if LOINC has none."""

    key: str
    name: str
    value: str
    value_type: str = "NM"
    unit: Field = ""
    reference_range: str = ""
    flag: str = ""
    note: str = ""
    value_if_absent: str | None = None
    """Its value in a later version that lacks it. None means that it is deleted."""
    is_deleted: bool = False


def list_observations(versions: Sequence[SpecimenCount], coded_keys: Collection[str]) -> list[Observation]:
    """Return the observations of the last of `versions`, and corrections of those that only others had.

    `coded_keys` are the keys that have a local code.
    """
    observations = {
        observation.key: observation for observation in _iter_observations(versions[-1], coded_keys)
    }
    for count in versions[:-1]:
        for earlier in _iter_observations(count, coded_keys):
            # An absolute count of zero needs a white count.
            value = (
                None
                if earlier.unit == _ABSOLUTE_UNIT and not versions[-1].absolute
                else earlier.value_if_absent
            )
            correction = earlier._replace(
                value=value or "", reference_range="", flag="", note="", is_deleted=value is None
            )
            observations.setdefault(earlier.key, correction)
    return list(observations.values())


def describe_exclusions(count: SpecimenCount) -> str:
    """Return a sentence on the objects that are not among the counted cells, or "" if there are none."""
    exclusions = {get_display_name(label).lower(): total for label, total in count.counted_apart.items()}
    exclusions |= {"excluded by a reviewer": count.excluded, "seen twice": count.repeats}
    listing = ", ".join(f"{name} ({total})" for name, total in exclusions.items() if total)
    caution = (
        " This is no platelet count." if any("platelet" in label for label in count.counted_apart) else ""
    )
    return listing and f"Objects that are not among the counted cells: {listing}.{caution}"


def _iter_observations(count: SpecimenCount, coded_keys: Collection[str]) -> Iterator[Observation]:
    if count.differential:
        yield Observation(codes.CELLS_COUNTED, "Cells counted", str(count.differential.white_cells))
        yield from _iter_percentages(count, count.differential, coded_keys)
    else:
        cell_counts = count.counts | count.counted_apart
        for label in sort_labels(cell_counts):
            yield Observation(label, get_display_name(label), str(cell_counts[label]), value_if_absent="0")
    yield from _iter_absolute_counts(count)
    yield from _iter_film_findings(count)


def _iter_percentages(
    count: SpecimenCount, differential: Differential, coded_keys: Collection[str]
) -> Iterator[Observation]:
    # A ratio of platelets to white cells would be read as a platelet count, so it takes a code to be sent.
    apart_labels = [
        label
        for label in count.counted_apart
        if label != ARTEFACT and (label in codes.LOINC or label in coded_keys)
    ]
    labels = ["blast", *differential.classes, *differential.ranges, *count.counts, *apart_labels]
    for label in sort_labels("blast" if label in differential.blast_labels else label for label in labels):
        reference_range = differential.ranges.get(label)
        # The value is the total that the range judges.
        covered_labels = list_range_labels(
            label, differential.ranges if reference_range else (), differential.blast_labels
        )
        cell_count = count.count_range_cells(label) if reference_range else count.count_class_cells(label)
        finer_labels = sort_labels(covered_labels & count.counts.keys() - {label, *differential.blast_labels})
        has_raised_flag = (
            differential.flagged and cell_count and label in ("blast", *differential.flag_labels)
        )
        yield Observation(
            label,
            f"{get_display_name(label)}/100 leukocytes",
            f"{count.compute_percent(cell_count) or 0:.1f}",
            unit=_PERCENT_UNIT,
            reference_range=_format_range(reference_range),
            flag=_get_flag(count, "percent", label, reference_range) or ("A" if has_raised_flag else ""),
            note=_describe_finer_classes(finer_labels),
            value_if_absent="0.0",
        )


def _iter_absolute_counts(count: SpecimenCount) -> Iterator[Observation]:
    if not (absolute := count.absolute):
        return
    for label, value in absolute.counts.items():
        is_corrected = label == WHITE_CELLS and absolute.corrected_for_erythroblasts
        yield Observation(
            label + codes.ABSOLUTE_SUFFIX,
            f"{get_display_name(label)}, absolute count",
            f"{value:.2f}",
            unit=_ABSOLUTE_UNIT,
            reference_range=_format_range(absolute.ranges.get(label)),
            flag=_get_flag(count, "absolute", label, absolute.ranges.get(label)),
            note="Corrected for erythroblasts." if is_corrected else "",
            value_if_absent="0.00",
        )


def _iter_film_findings(count: SpecimenCount) -> Iterator[Observation]:
    if not (film := count.film):
        return
    critical_keys = {(value.section, value.key) for value in count.critical}

    def build_finding(key: str, name: str, text: str, abnormal: object, critical_key: object) -> Observation:
        flag = "AA" if critical_key in critical_keys else "A" if abnormal else ""
        return Observation(key, name, text, "ST", flag=flag)

    if text := film.describe_red_cells():
        yield build_finding(codes.RED_CELLS, "Red cells", text, film.red_cells, None)
    for key, grade in (film.red_cells or {}).items():
        yield build_finding(key, RED_CELL_TERMS[key].name, grade, True, ("red_cells", key))
    if text := film.describe_platelets():
        is_abnormal = film.platelets != "normal" or film.platelet_clumps
        yield build_finding(codes.PLATELETS, "Platelets", text, is_abnormal, ("platelets", film.platelets))
    if text := film.describe_parasites():
        is_seen = film.parasites == "seen"
        yield build_finding(codes.PARASITES, "Parasites", text, is_seen, ("parasites", film.parasites))


def _get_flag(count: SpecimenCount, section: str, label: str, reference_range: ReferenceRange | None) -> str:
    """Return the flag of HL7 table 0078: LL or HH for a critical value, or else L, N or H by its range."""
    if value := count.find_critical_value(section, label):
        return "LL" if value.direction == "low" else "HH"
    return (reference_range.outside or "normal")[0].upper() if reference_range else ""


def _format_range(reference_range: ReferenceRange | None) -> str:
    return f"{reference_range.low:g}-{reference_range.high:g}" if reference_range else ""


def _describe_finer_classes(labels: Sequence[str]) -> str:
    names = ", ".join(get_display_name(label).lower() for label in labels)
    return names and f"Includes classes that are also reported on their own: {names}."

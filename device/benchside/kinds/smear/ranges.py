"""The config's reference ranges by age, and its critical limits."""

import re
from collections.abc import Collection, Mapping
from datetime import date
from typing import Annotated

import msgspec
from msgspec.structs import force_setattr

from benchside.kinds.smear.classes import DISPLAY_NAMES, parse_label
from benchside.kinds.smear.morphology import Grade, PlateletEstimate, check_grades
from benchside.summary import pluralise

# The key of the total among absolute counts, ranges and limits.
WHITE_CELLS = "white_cells"

Ranges = dict[str, tuple[float, float]]
Limits = dict[str, Annotated[float, msgspec.Meta(ge=0)]]

# The name of each unit of age, and its mean length in days.
_AGE_UNITS = {"d": ("day", 1), "m": ("month", 30.44), "y": ("year", 365.25)}


class AgeGroup(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Ranges that replace the general ones, class by class, for patients younger than `under`."""

    under: str
    """A number of days, months or years, such as `28d`, `6m` or `12y`."""
    reference_ranges: Ranges = {}
    absolute_ranges: Ranges = {}

    def __post_init__(self) -> None:
        if not (age := re.fullmatch(r"([0-9]{1,5}) *(d|days?|m|months?|y|years?)", self.under.lower())):
            raise ValueError(f"under cannot be {self.under!r}: write an age such as 28d, 6m or 12y")
        force_setattr(self, "under", age[1] + age[2][0])
        parse_label_keys(self, "reference_ranges", "absolute_ranges")

    @property
    def limit_days(self) -> float:
        return int(self.under[:-1]) * _AGE_UNITS[self.under[-1]][1]

    @property
    def name(self) -> str:
        return f"under {pluralise(int(self.under[:-1]), _AGE_UNITS[self.under[-1]][0])}"

    def includes_patient(self, birth_date: date, day: date) -> bool:
        """Return whether a patient who was born on `birth_date` is in this group on `day`."""
        months = 12 * (day.year - birth_date.year) + day.month - birth_date.month - (day.day < birth_date.day)
        age = {"d": (day - birth_date).days, "m": months, "y": months // 12}[self.under[-1]]
        return 0 <= age < int(self.under[:-1])


class CriticalLimits(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The values that are marked as critical. A class includes its finer classes."""

    percent_from: Limits = msgspec.field(default_factory=lambda: {"blast": 20.0})
    absolute_below: Limits = msgspec.field(default_factory=lambda: {"neutrophil": 0.5})
    absolute_from: Limits = msgspec.field(default_factory=lambda: {WHITE_CELLS: 100.0})
    red_cells: dict[str, Grade] = msgspec.field(default_factory=lambda: {"schistocytes": "2+"})
    """The lowest critical grade of each finding."""
    platelets: tuple[PlateletEstimate, ...] = ("markedly_decreased",)
    parasites: bool = True

    def __post_init__(self) -> None:
        parse_label_keys(self, "percent_from", "absolute_below", "absolute_from", "red_cells")
        check_grades(self.red_cells)


def parse_label_keys(section: msgspec.Struct, *field_names: str) -> None:
    """Replace the keys of the dicts `field_names` of `section`, which are class names, by their labels."""
    for name in field_names:
        force_setattr(
            section, name, {parse_label(key): value for key, value in getattr(section, name).items()}
        )


def check_labels(key: str, values: Mapping[str, object], custom_labels: Collection[str]) -> None:
    """Raise `ValueError` if `values`, the config's `key`, has a class that does not exist."""
    for label in values:
        is_total = label == WHITE_CELLS and "absolute" in key
        if label not in DISPLAY_NAMES and label not in custom_labels and not is_total:
            raise ValueError(f"{key}: {label} is no usual class, and is not in `classes`")


def check_ranges(percent_ranges: Ranges, absolute_ranges: Ranges, custom_labels: Collection[str]) -> None:
    """Raise `ValueError` for a range of an unknown class, or with impossible limits."""
    for key, ranges, maximum in (
        ("reference_ranges", percent_ranges, 100),
        ("absolute_ranges", absolute_ranges, 1000),
    ):
        check_labels(key, ranges, custom_labels)
        for label, (low, high) in ranges.items():
            if not 0 <= low <= high <= maximum:
                raise ValueError(f"{key}: {label} needs [lowest, highest], from 0 to {maximum}")

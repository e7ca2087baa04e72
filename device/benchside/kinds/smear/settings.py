"""The config's `specimens` section: how cells add up and when they raise the flag."""

from datetime import date
from typing import Annotated

import msgspec
from msgspec.structs import force_setattr

from benchside.kinds.smear.classes import ARTEFACT, parse_label
from benchside.kinds.smear.ranges import (
    AgeGroup,
    CriticalLimits,
    Ranges,
    check_labels,
    check_ranges,
    parse_label_keys,
)
from benchside.specimens.rules import GroupingRules


class SpecimenRules(GroupingRules, frozen=True, kw_only=True, forbid_unknown_fields=True):
    min_cells: Annotated[int, msgspec.Meta(ge=1)] = 100
    """The minimum number of `ok` or reviewed white cells for a meaningful differential."""
    flag_percent: Annotated[float, msgspec.Meta(gt=0, le=100)] = 5
    """The percentage of blasts and `flag_also` cells from which a specimen is flagged."""
    blast_labels: tuple[str, ...] = ("blast", "all")
    """The model `all` calls its blasts `all`."""
    flag_also: tuple[str, ...] = ("promyelocyte",)
    counted_apart: tuple[str, ...] = ("smudge", "platelet", "giant_platelet", "erythroblast")
    """Labels of objects on a smear that are not white cells."""
    classes: tuple[Annotated[str, msgspec.Meta(max_length=40)], ...] = ()
    """The lab's own classes, which a reviewer may assign in addition to the standard ones."""
    reference_ranges: Ranges = msgspec.field(default_factory=dict)
    """The lowest and highest normal percentage of a class."""
    absolute_ranges: Ranges = msgspec.field(default_factory=dict)
    """The same in 10^9 cells a litre, also for `white_cells`."""
    age_groups: tuple[AgeGroup, ...] = ()
    critical: CriticalLimits = msgspec.field(default_factory=CriticalLimits)

    def __post_init__(self) -> None:
        force_setattr(self, "classes", tuple(filter(None, map(parse_label, self.classes))))
        parse_label_keys(self, "reference_ranges", "absolute_ranges")
        if conflicting := set(self.counted_apart) & set(self.flag_labels):
            raise ValueError(
                f"{', '.join(sorted(conflicting))} cannot both raise the flag and be counted apart"
            )
        check_ranges(self.reference_ranges, self.absolute_ranges, self.classes)
        for group in self.age_groups:
            check_ranges(group.reference_ranges, group.absolute_ranges, self.classes)
        for key in ("percent_from", "absolute_below", "absolute_from"):
            check_labels(f"critical.{key}", getattr(self.critical, key), self.classes)
        super().__post_init__()

    @property
    def flag_labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.blast_labels + self.flag_also))

    def find_age_group(self, birth_date: date, day: date) -> AgeGroup | None:
        """Return the youngest group that includes a patient with `birth_date` on `day`, or None."""
        groups = (group for group in self.age_groups if group.includes_patient(birth_date, day))
        return min(groups, key=lambda group: group.limit_days, default=None)

    def apply_age_group(self, group: AgeGroup) -> "SpecimenRules":
        """Return these rules with the ranges of `group` in place of the general ones."""
        return msgspec.structs.replace(
            self,
            reference_ranges=self.reference_ranges | group.reference_ranges,
            absolute_ranges=self.absolute_ranges | group.absolute_ranges,
        )

    def is_white_cell(self, label: str) -> bool:
        return label != ARTEFACT and label not in self.counted_apart

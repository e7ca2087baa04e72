"""The state of a scan's review, which is derived from its result and its steps."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import msgspec

from benchside.kinds.scan.laterality import Side, get_laterality
from benchside.results import Focus, Result

Action = Literal["accept", "reject", "sign", "amend"]

_RIGHT_FRACTIONS = {"left": 0, "both": 0.5, "right": 1}


class ReviewStep(NamedTuple):
    id: int
    action: Action
    foci: list[int]
    """Focus numbers, from 1."""
    note: str
    reviewer: str
    at: float


@dataclass(frozen=True)
class ScanReview:
    image_id: int
    result: Result
    steps: tuple[ReviewStep, ...] = ()

    @property
    def revision(self) -> int:
        return self.steps[-1].id if self.steps else 0

    @property
    def is_dicom(self) -> bool:
        return any(re.fullmatch(r"series -?\d+( \(.*\))?", name) for name in self.result.read_from or ())

    @property
    def signature(self) -> ReviewStep | None:
        return self.steps[-1] if self.steps and self.steps[-1].action == "sign" else None

    @property
    def amendment(self) -> ReviewStep | None:
        """The last step that reopened a signed scan."""
        return next((step for step in reversed(self.steps) if step.action == "amend"), None)

    @property
    def signed_versions(self) -> list["ScanReview"]:
        return [self.rewind_to(step.id) for step in self.steps if step.action == "sign"]

    def rewind_to(self, step_id: int) -> "ScanReview":
        """Return the review as it was after the step `step_id`. 0 gives the model's own answer."""
        return replace(self, steps=tuple(step for step in self.steps if step.id <= step_id))

    @cached_property
    def foci(self) -> dict[int, Focus]:
        """The foci by number. Those of a result of release 0.2.0, which has no `focus_map`, are one."""
        lesion = self.result.lesion
        if lesion is None or lesion.side is None:
            return {}
        if lesion.focus_map is None:
            return {1: msgspec.structs.replace(lesion.foci[0], ml=lesion.ml, side=lesion.side)}
        return dict(enumerate(lesion.foci, 1))

    @cached_property
    def decisions(self) -> dict[int, Action]:
        """`accept` or `reject`, for the number of each focus that a person has decided on."""
        return {number: step.action for step in self.steps for number in step.foci}

    @property
    def undecided_numbers(self) -> list[int]:
        return [number for number in self.foci if number not in self.decisions]

    @property
    def rejected_numbers(self) -> list[int]:
        return [number for number in self.foci if self.decisions.get(number) == "reject"]

    @cached_property
    def kept_foci(self) -> dict[int, Focus]:
        return {
            number: focus for number, focus in self.foci.items() if self.decisions.get(number) != "reject"
        }

    @property
    def ml(self) -> float:
        """The lesion's volume without the rejected foci."""
        ml = sum(focus.ml for focus in self.kept_foci.values())
        if self.result.lesion and len(self.foci) in self.kept_foci:
            # Foci that are too many to be listed share the decision on the last one.
            ml += self.result.lesion.ml - sum(focus.ml for focus in self.foci.values())
        return round(max(ml, 0), 2)

    @property
    def side(self) -> Side | None:
        if not self.kept_foci:
            return None
        if self.result.lesion and not self.rejected_numbers:
            return self.result.lesion.side
        # A focus of a few voxels may be rounded to 0 ml.
        weights = [(focus.ml or 1e-3, _RIGHT_FRACTIONS[focus.side]) for focus in self.kept_foci.values()]
        return get_laterality(sum(ml * fraction for ml, fraction in weights) / sum(ml for ml, _ in weights))

    @property
    def low_adc_ml(self) -> float | None:
        """The model's figure, which holds only while no focus is rejected."""
        return self.result.lesion.low_adc_ml if self.result.lesion and not self.rejected_numbers else None

"""A specimen's count: the JSON on MQTT, in specimen.json and from `benchside specimens`.

Signed counts are stored permanently as this JSON, so any new key needs a default. Patient data are for the
LIS, exports and logged-in users only: all else gets `SpecimenCount.redact_patient`.
"""

from datetime import date
from typing import Annotated, Literal

import msgspec

from benchside.kinds.smear.classes import list_range_labels
from benchside.kinds.smear.morphology import FilmFindings
from benchside.summary import round_percent

SCHEMA = 1


class ClassFraction(msgspec.Struct, frozen=True, kw_only=True):
    """A class's fraction of the white cells, from 0 to 1."""

    count: int
    share: float | None
    """The fraction of the white cells that are `ok` or reviewed; null if there are none."""
    interval: tuple[float, float] | None
    """The 95% Wilson interval of `share`: the sampling uncertainty of so few cells."""
    lower: float
    upper: float
    """The fraction if none, and if all, of the uncertain cells are of this class."""


class ReferenceRange(msgspec.Struct, frozen=True):
    """A class's reference range, and whether the count is below or above it."""

    low: float
    high: float
    outside: Literal["low", "high"] | None

    @classmethod
    def compare_value(cls, value: float, low: float, high: float) -> "ReferenceRange":
        """Judge `value`, which must be rounded as it is printed, so that the mark never contradicts it."""
        return cls(low, high, "low" if value < low else "high" if value > high else None)


class PatientData(msgspec.Struct, frozen=True, kw_only=True):
    """What is known of the patient apart from the film. None means unknown."""

    id: Annotated[str, msgspec.Meta(max_length=100)] | None = None
    birth_date: date | None = None
    sex: Literal["female", "male", "other"] | None = None
    white_count: Annotated[float, msgspec.Meta(gt=0, le=1500)] | None = None
    """The analyser's white count, in 10^9 cells a litre."""
    white_count_corrected: bool = False
    """The analyser has already left erythroblasts out of `white_count`."""

    def fill_missing(self, other: "PatientData") -> "PatientData":
        """Return these data, with the values of `other` for those that are unknown."""
        counted = self if self.white_count else other
        return msgspec.structs.replace(
            counted,
            id=self.id or other.id,
            birth_date=self.birth_date or other.birth_date,
            sex=self.sex or other.sex,
        )


class AbsoluteCounts(msgspec.Struct, frozen=True, kw_only=True):
    counts: dict[str, float]
    """In 10^9 cells a litre: `white_cells`, and each class together with its finer classes."""
    corrected_for_erythroblasts: bool
    """Erythroblasts were taken out of the patient's `white_count` to give `white_cells`."""
    ranges: dict[str, ReferenceRange]


class CriticalValue(msgspec.Struct, frozen=True):
    section: Literal["percent", "absolute", "red_cells", "platelets", "parasites"]
    key: str
    """The class, the red-cell term, or the finding."""
    direction: Literal["low", "high"] | None
    text: str


class Differential(msgspec.Struct, frozen=True, kw_only=True):
    white_cells: int
    enough_cells: bool
    min_cells: int
    blasts: ClassFraction
    flag_cells: ClassFraction
    flag_labels: list[str]
    flag_percent: float
    flagged: bool
    could_be_flagged: bool
    """Not flagged, but a review could raise the flag."""
    not_ruled_out: int = 0
    """Cells that do not count towards the flag yet, and for which the model cannot rule that out."""
    likely_flag_cells: int = 0
    """Uncertain cells that more likely than not have one of `flag_labels`. Enough of them raise the flag."""
    blast_labels: tuple[str, ...] = ("blast", "all")
    classes: list[str] = []
    """The white cells that the model can name, for which a count of none is a finding."""
    ranges: dict[str, ReferenceRange] = {}


class Signature(msgspec.Struct, frozen=True):
    by: str
    at: str
    comment: str
    version: int = 1
    reason: str | None = None
    """Why the version before it was amended."""
    few_cells_reason: str | None = None
    """Why it was signed with fewer than `min_cells`."""


class Decision(msgspec.Struct, frozen=True):
    """Who reopened or voided a specimen, and why."""

    by: str
    at: str
    reason: str


class UnreviewedImages(msgspec.Struct, frozen=True):
    """Images under the specimen's name that are held out of its count until a person decides on them."""

    images: int
    ids: list[str]
    """The ids of the first 100 images."""
    flag_cells: int
    """How many of their cells the model gave a label that raises the flag."""


class SpecimenCount(msgspec.Struct, kw_only=True):
    schema: int
    specimen: str
    number: int = 0
    """Distinguishes specimens with the same name. A later one has a higher number."""
    model: str
    model_versions: list[str]
    revision: int
    """Increases with every change, so that a reader can identify the newer of two counts."""
    opened_at: str
    last_image_at: str
    images: int
    rejected_images: int
    replaced_images: int = 0
    empty_fields: int = 0
    """Fields in which the model found no white cell, among them captured ones that were not stored."""
    unchecked_fields: int = 0
    """The stored ones of those that no person has looked at."""
    partial: bool
    counts: dict[str, int]
    counted_apart: dict[str, int]
    uncertain: int
    excluded: int
    reviewed: int
    repeats: int = 0
    new_lab: bool = False
    differential: Differential | None
    """Null for a model with no blast label, whose images are only counted by label."""
    signed: Signature | None
    amending: Decision | None = None
    unreviewed: UnreviewedImages | None = None
    voided: Decision | None = None
    """A voided count has no figures, and none of its `versions` is valid."""
    shares_images_with: list[str] = []
    """The names of other specimens that count some of the same image files."""
    film: FilmFindings | None = None
    patient: PatientData | None = None
    age_group: str | None = None
    """The name of the age group whose reference ranges apply."""
    absolute: AbsoluteCounts | None = None
    critical: list[CriticalValue] = []
    message: str
    versions: "list[SpecimenCount]" = []
    """The count as it was at each signature, oldest first."""

    @property
    def state(self) -> Literal["open", "amending", "signed", "voided"]:
        if self.voided:
            return "voided"
        return "signed" if self.signed else "amending" if self.amending else "open"

    def compute_percent(self, cell_count: int) -> float | None:
        """Return `cell_count` as a percentage of the total of `counts`, to one decimal. None if that is 0."""
        total = sum(self.counts.values())
        return round_percent(cell_count / total) if total else None

    def count_range_cells(self, label: str) -> int:
        """Return the number of cells that the reference range of `label` judges."""
        assert self.differential is not None
        covered_labels = list_range_labels(label, self.differential.ranges, self.differential.blast_labels)
        return sum(self.counts.get(covered, 0) for covered in covered_labels)

    def count_class_cells(self, label: str) -> int:
        """Return the number of cells with `label` or one of its finer classes."""
        covered_labels = list_range_labels(
            label, (), self.differential.blast_labels if self.differential else ()
        )
        return sum((self.counts | self.counted_apart).get(covered, 0) for covered in covered_labels)

    def find_critical_value(self, section: str, key: str) -> CriticalValue | None:
        return next((value for value in self.critical if (value.section, value.key) == (section, key)), None)

    def redact_patient(self) -> "SpecimenCount":
        """Return a copy without the patient data, or anything that is derived from them."""
        differential = self.differential
        return msgspec.structs.replace(
            self,
            patient=None,
            age_group=None,
            absolute=None,
            critical=[value for value in self.critical if value.section != "absolute"],
            differential=msgspec.structs.replace(differential, ranges={})
            if differential and self.age_group
            else differential,
            versions=[version.redact_patient() for version in self.versions],
        )


decode_count = msgspec.json.Decoder(SpecimenCount).decode

"""The manifest's `guard` section: the conditions under which a model's answer is `ok`."""

from __future__ import annotations

from typing import Annotated

import msgspec

UnitFloat = Annotated[float, msgspec.Meta(ge=0, le=1)]
Positive = Annotated[float, msgspec.Meta(gt=0)]

GUARD_FORMAT = 2
GUARD_ARRAYS_FILE = "guard.npz"
FIRST_STAGE_ARRAYS_FILE = "first_stage.guard.npz"
ADAPTED_ARRAYS_FILE = "adapted.npz"
# Keys in GUARD_ARRAYS_FILE: typical features and logits of each label, and each exemplar's label index.
EXEMPLAR_FEATURES_KEY, EXEMPLAR_LABELS_KEY = "remembered.features", "remembered.labels"


class CriticalLabel(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The label that must not be missed, and its maximum probability when another label is predicted."""

    label: str
    limit: UnitFloat
    limits: dict[str, UnitFloat] = {}
    """Limits by predicted label, since it is mistaken for some labels more often than for others."""
    min_confidence: UnitFloat = 0.0
    """The minimum probability for it to be `ok` itself, if false alarms require more than usual."""


class Thresholds(msgspec.Struct, frozen=True, kw_only=True):
    """All the thresholds that an answer must pass."""

    min_confidence: UnitFloat = 0.5
    critical: CriticalLabel | None = None
    quality: dict[str, tuple[float, float]] = {}
    """The lowest and highest accepted value of each metric in `imaging.quality`."""
    distances: dict[str, Positive] = {}
    """The maximum distance in each feature space of GUARD_ARRAYS_FILE. If empty, it is not needed."""
    overall_distance: UnitFloat = 1.0
    """The maximum root mean square of those distances, each as a fraction of its own limit."""
    faults: dict[str, float] = {}
    """The maximum log odds of each fault, in the order of the fault classifier's outputs."""
    artefact: float = 0.0
    """The maximum log odds of an artefact, if the network has that output."""


class Lab(Thresholds, frozen=True, kw_only=True):
    """A microscope and stain that the model knows, with the thresholds for its images."""

    name: str
    look_distance: Positive
    """An image belongs to this lab if its signature is within this distance of the lab's."""
    adapted: bool = False
    """Whether its signature and a correction of the last layer are in ADAPTED_ARRAYS_FILE."""
    floor: bool = True
    """Whether that correction is prevented from lowering the critical label's probability."""
    untested_labels: tuple[str, ...] = ()
    """The labels of which the lab had too few cells. The correction may not decide for or against them."""
    um_per_pixel: Positive | None = None
    """The scale of its images whose shorter side is within `sides`."""
    sides: tuple[int, int] = (0, 0)


class GuardConfig(Thresholds, frozen=True, kw_only=True):
    """Calibration, thresholds and bounds of the training distribution, all fitted on a model's own data.

    Its own thresholds apply to images from none of its `labs`.
    """

    format: int = GUARD_FORMAT
    temperature: Positive = 1.0
    subject: str | None = None
    """The model's expected input, to complete the sentence "this does not look like ..."."""
    wrong_kind: float | None = None
    """The out-of-distribution log odds above which an image that fails a check is rejected."""
    labs: tuple[Lab, ...] = ()
    """An image belongs to the first lab that it matches."""
    validation: dict[str, float] = {}
    """Informational: the effect of the thresholds on the validation images."""
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.format > GUARD_FORMAT:
            raise ValueError(f"its guard has format {self.format}, which needs a newer Benchside")

"""The keys of a classifier's recipe."""

from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.kinds.smear.spec import CellGeometry
from benchside_training.augmentation.transforms import Augmentation
from benchside_training.engine.plan import Optimiser, Stage, UnitFraction


class Recipe(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    backbone: str
    preparation: PreprocessingConfig
    stages: Annotated[tuple[Stage, ...], msgspec.Meta(min_length=1)]
    optimiser: Optimiser = Optimiser()
    batch: Annotated[int, msgspec.Meta(ge=2, le=1024)] = 32
    augmentation: Augmentation = Augmentation()
    seed: Annotated[int, msgspec.Meta(ge=0, lt=2**31)] = 0

    merge: dict[str, str] = {}
    """Maps a label of the data to the model's label."""
    ignore: tuple[str, ...] = ()
    """Labels of the data that are not classes. Their images are excluded."""
    subject: str | None = None
    """Describes the model's input, to complete the sentence "this does not look like ..."."""
    critical_label: str | tuple[str, ...] = ()
    """The label that must not be missed: the first of these that the data has. `[]` means none."""
    two_way: bool = False
    """Whether all non-critical labels are merged into one."""
    same_patient: tuple[tuple[str, ...], ...] = ()
    """Groups of patient ids that must be in the same partition."""
    folds: Literal["auto"] | Annotated[int, msgspec.Meta(ge=0, le=20)] = "auto"
    """Grouped cross-validation instead of a test partition. `auto`: if few patients dominate a label."""

    balance: UnitFraction = 0.5
    """0 samples each (lab, label) pair in proportion to its frequency; 1 samples them uniformly."""
    patient_balance: UnitFraction = 0.0
    """Like `balance`, for the patients within a label."""
    empty: Annotated[float, msgspec.Meta(ge=0, le=0.5)] = 0.0
    """The fraction of images replaced by a corner without the subject, with a uniform target."""
    artefacts: Annotated[float, msgspec.Meta(ge=0, le=0.5)] = 0.0
    """With `fields`: the fraction replaced by red cells, parasites and debris, for a second output."""
    restain: UnitFraction = 0.0
    """With `fields`: the fraction in which all but the central white cell gets another stain."""
    strangers: Annotated[float, msgspec.Meta(ge=0, le=0.5)] = 0.0
    """The fraction replaced by synthetic out-of-distribution images, which the net learns to detect."""
    grafts: UnitFraction = 0.0
    """For cells masked onto black: the fraction whose interior is replaced by a random cell's."""
    smoothing: Annotated[float, msgspec.Meta(ge=0, le=0.5)] = 0.0
    """Label smoothing: the fraction of each target spread over all labels, as some labels are wrong."""
    teacher_share: UnitFraction = 0.7
    """In distillation, the weight of the teacher's prediction in the target. The label has the rest."""
    fields: CellGeometry | None = None

    def __post_init__(self) -> None:
        if self.folds == 1:
            raise ValueError("folds must be auto, 0 for none, or at least 2")
        for name in ("mean", "scale"):
            if len(getattr(self.preparation, name)) not in (1, self.preparation.shape[2]):
                raise ValueError(f"preparation.{name} needs one value, or one for each channel")

    @property
    def has_artefact_output(self) -> bool:
        return self.artefacts > 0 and self.fields is not None

    def to_quick_recipe(self) -> "Recipe":
        """Return a copy with the same net and stages, shortened to a few steps each."""
        stages = (
            replace(stage, epochs=min(stage.epochs, 2), warm_up=min(stage.warm_up, 4))
            for stage in self.stages
        )
        return replace(self, stages=tuple(stages), batch=min(self.batch, 16), folds=0)

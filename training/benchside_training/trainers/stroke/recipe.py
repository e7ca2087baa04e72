"""The keys of a `stroke` recipe."""

from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.kinds.scan.spec import MriConfig, VolumeOptions
from benchside_training.engine.plan import Optimiser, Percent, PositiveInt, Stage, UnitFraction
from benchside_training.nets import pretrained

TrainingRoute = Literal["svm", "new_head", "fine_tune"]


class DataRecipe(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The settings that convert a data directory into labelled slices."""

    mri: MriConfig
    volumes: VolumeOptions = msgspec.field(default_factory=VolumeOptions)
    """Metadata that the data's files cannot supply."""
    target: str | None = None
    """The column that holds the labels."""
    merge: dict[str, str] = {}
    """Maps a label of the data to the model's label."""


class StrokeRecipe(DataRecipe, frozen=True, kw_only=True, forbid_unknown_fields=True):
    kind: Literal["stroke"] = "stroke"
    validation_percent: Percent = 16
    test_percent: Percent = 20
    seed: Annotated[int, msgspec.Meta(ge=0)] = 0

    backbone: str = "resnet18"
    mean: tuple[float, ...] = pretrained.MEAN
    scale: tuple[float, ...] = pretrained.SCALE
    head: str = "map"
    """`map` is trained on lesion masks. Any other value names one InnerProduct trained on labels."""
    route: TrainingRoute = "fine_tune"
    batch: PositiveInt = 12
    optimiser: Optimiser = msgspec.field(default_factory=Optimiser)
    stages: Annotated[tuple[Stage, ...], msgspec.Meta(min_length=1)]
    transplant: UnitFraction = 0.0
    """The fraction of training slices into which another training patient's lesion is also pasted."""
    paint: UnitFraction = 0.0
    """The fraction that instead get a faint lesion, shaped like another training patient's small one."""
    max_missed: UnitFraction = 0.05
    """The fraction of lesions, or of strokes, that may be returned as `ok` with the other label."""
    subject: str = "an MRI slice of a brain"
    """Completes "this does not look like", for an out-of-distribution image."""

    @property
    def preparation(self) -> PreprocessingConfig:
        return PreprocessingConfig(
            width=self.mri.field[0], height=self.mri.field[1], mean=self.mean, scale=self.scale
        )

    def limit_epochs(self, max_epochs: int) -> "StrokeRecipe":
        """Return a copy in which no stage is longer than `max_epochs`."""
        stages = []
        for stage in self.stages:
            epoch_count = min(stage.epochs, max_epochs)
            stages.append(replace(stage, epochs=epoch_count, warm_up=min(stage.warm_up, 10 * epoch_count)))
        return replace(self, stages=tuple(stages))

"""The keys of a `diffusion` recipe."""

from typing import Annotated, Literal

import msgspec

from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.kinds.scan.spec import LesionConfig, MriConfig, VolumeOptions
from benchside.kinds.scan.volumes.stack import INPUT_PLANES, STACK_TISSUE_GREY
from benchside_training.engine.plan import Optimiser, Percent, PositiveInt, Stage, UnitFraction


class SourceDirectories(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The directories below DATA for each kind of training data. A missing directory is skipped."""

    anatomy: tuple[str, ...] = ()
    """Skull-stripped T1 volumes, from which diffusion scans are simulated."""
    shapes: tuple[str, ...] = ()
    """Lesion masks in standard space."""
    flair: tuple[str, ...] = ()
    """Images of FLAIR slices at 1 mm per pixel: non-diffusion examples for the contrast branch."""
    normal: tuple[str, ...] = ()
    """Each is one person without a lesion: a study's directory, or a glob pattern of NIfTI files."""
    cohorts: tuple[str, ...] = ()
    """Patients with lesion masks, laid out as for a `stroke` recipe."""


class DiffusionRecipe(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    kind: Literal["diffusion"] = "diffusion"
    folders: SourceDirectories = msgspec.field(default_factory=SourceDirectories)
    volumes: VolumeOptions = msgspec.field(default_factory=VolumeOptions)
    field: tuple[PositiveInt, PositiveInt] = (96, 112)
    pixel_mm: Annotated[float, msgspec.Meta(ge=0.5, le=8)] = 2.0
    lesions: LesionConfig = msgspec.field(default_factory=LesionConfig)
    min_people_to_split: Annotated[int, msgspec.Meta(ge=10)] = 100
    """With fewer people, the model is trained on all of them and scored by cross-validation."""
    validation_percent: Percent = 16
    test_percent: Percent = 20
    seed: Annotated[int, msgspec.Meta(ge=0)] = 0

    width: Annotated[int, msgspec.Meta(ge=2, le=64)] = 12
    """The channel count of the net's full-resolution level."""
    batch: PositiveInt = 16
    crop: PositiveInt = 64
    """The side of the squares that it learns from. Half of a whole slice is air."""
    steps_per_epoch: PositiveInt = 500
    optimiser: Optimiser = msgspec.field(default_factory=Optimiser)
    simulated: Stage
    """The first stage, which trains on simulated scans only."""
    mixed: Stage
    """The second stage, which adds real scans. With few patients, it is repeated for each fold."""
    real_share: UnitFraction = 0.75

    def __post_init__(self) -> None:
        if any(side % 16 or side > 256 for side in (*self.field, self.crop)):
            raise ValueError("field and crop: each side must be a multiple of 16, and at most 256")
        if self.lesions.rules_out:
            raise ValueError("lesions.rules_out cannot be stated: the validation patients decide it")

    @property
    def crop_side(self) -> int:
        return min(self.crop, *self.field)

    @property
    def mri(self) -> MriConfig:
        return MriConfig(
            field=self.field, pixel_mm=self.pixel_mm, finding="lesion_visible", lesions=self.lesions
        )

    @property
    def preparation(self) -> PreprocessingConfig:
        width, height = self.field
        return PreprocessingConfig(
            width=width,
            height=height * len(INPUT_PLANES),
            channels="grey",
            mean=(STACK_TISSUE_GREY / 2,),
            scale=(1.5 / STACK_TISSUE_GREY,),
        )

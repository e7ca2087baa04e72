"""MRI settings: those in a bundle's manifest, and the options that a user may set for a scan."""

import re
from typing import Annotated, Literal

import msgspec

from benchside.kinds.base import Kind

Question = Literal["lesion_visible", "stroke_vs_control", "subtype"]
Registration = Literal["header", "rigid"]
Positive = Annotated[float, msgspec.Meta(gt=0)]
Probability = Annotated[float, msgspec.Meta(gt=0, lt=1)]
SideLength = Annotated[int, msgspec.Meta(ge=16, le=1024)]

ATLAS_SIZE = (32, 40)
Thumbnail = Annotated[bytes, msgspec.Meta(min_length=32 * 40, max_length=32 * 40)]

_AXIS_BY_LETTER = {"R": 0, "L": 0, "A": 1, "P": 1, "S": 2, "I": 2}


class VolumeOptions(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Information that a file may lack, and processing steps that run only on request."""

    orientation: str | None = None
    """Where the three stored axes point, such as "LAS". Used only for a header that has none."""
    volume: Annotated[int, msgspec.Meta(ge=0)] | None = None
    """Which volume of a 4-D series, counted from 0."""
    register: Registration | None = None
    """How to align modalities on different grids: by their headers, or by rigid registration."""

    def __post_init__(self) -> None:
        if self.orientation is None:
            return
        if sorted(_AXIS_BY_LETTER.get(letter, -1) for letter in self.orientation.upper()) != [0, 1, 2]:
            raise ValueError(
                f"orientation {self.orientation!r} must be three letters, one each of R/L, A/P and S/I, "
                "such as LAS"
            )


DEFAULT_VOLUME_OPTIONS = VolumeOptions()


class Atlas(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The mean training slice of a single-level model, and the limits on a slice's deviation from it."""

    fluid: Thumbnail
    tissue: Thumbnail
    """Thumbnails of one byte a pixel: see `volumes.atlas`."""
    least_level: float
    least_contrast: float
    brightest_fluid: float
    brightest_air: float


class LesionConfig(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Thresholds that convert a network's probability map of a diffusion scan to foci and an answer."""

    threshold: Probability = 0.5
    """The minimum probability of a lesion voxel."""
    scored_ml: Positive = 0.25
    """A focus scores the mean of its most probable `scored_ml`, so a smaller focus scores less."""
    clear_ml: Positive = 1.0
    clear_score: Probability = 0.95
    """A lesion is clear if all its foci together have `clear_ml` with a probability of `clear_score`."""
    rules_out: bool = False
    """Whether the model missed so few of a real cohort's lesions that finding nothing may be `ok`."""


class MriConfig(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How a study is converted to network inputs, in both training and serving."""

    question: Question = "lesion_visible"
    modalities: Annotated[tuple[str, ...], msgspec.Meta(min_length=1, max_length=3)] = ("dwi",)
    channels: Literal["repeat", "mirror", "modalities"] = "mirror"
    """repeat: the slice three times. mirror: the slice, its mirror image and their difference."""
    field: tuple[SideLength, SideLength] = (126, 158)
    """Width and height of an axial slice in pixels."""
    pixel_mm: Positive = 1.25
    level_mm: float | None = None
    """Set for a model trained only on 2-D images of this one level in standard space."""
    atlas: Atlas | None = None
    step_mm: Annotated[float, msgspec.Meta(ge=0.5)] = 5.0
    """The distance between the slices of a volume."""
    correct_bias: bool = False
    register: Registration | None = None
    finding: str | None = None
    """The label that a volume gets if any one slice has it. If None, a volume's slices are averaged."""
    either_side: bool = True
    """Whether a label holds for the mirrored brain too. If so, both are used in training and scored."""
    lesions: LesionConfig | None = None
    """Set for a model that segments lesions in a whole diffusion scan. It uses `field` and `pixel_mm` too."""

    def __post_init__(self) -> None:
        if self.channels != "modalities" and len(self.modalities) > 1:
            raise ValueError(f"channels: {self.channels} takes one modality; use channels: modalities")


SCAN = Kind(
    name="scan",
    owns_model=lambda manifest: manifest.mri is not None,
    owns_result=lambda result: bool(result.slices or result.lesion or result.lesion_map),
    containers=frozenset({"dicom", "nifti1", "nifti2", "gzip", "zip"}),
    file_name_pattern=re.compile(r"\.(nii|hdr|bvals?|bvecs?|json)(\.gz)?\Z", re.I),
    analyser="benchside.kinds.scan.analysis:ScanAnalyser",
    presenter="benchside.kinds.scan.presenter:ScanPresenter",
    service="benchside.kinds.scan.service:ScanService",
)

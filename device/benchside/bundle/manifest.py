"""`manifest.json`: everything that the appliance must know about a model."""

from typing import Annotated, Any

import msgspec

from benchside.bundle.guard import GuardConfig
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.kinds.chest.spec import AnnotationConfig
from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.smear.spec import CellGeometry

BUNDLE_FORMAT = 1
MAIN_NETWORK, FIRST_STAGE_NETWORK = "main", "first_stage"
# The role of the output with the log odds that an image shows something other than the model's subject.
ARTEFACT_ROLE = "artefact"
# Among the `warnings` in the provenance of a model that was trained with `--quick`.
QUICK_WARNING = "This is a smoke run, of a few steps on a few pictures. Its answers mean little."

# A file directly inside the bundle.
FileName = Annotated[str, msgspec.Meta(pattern=r"^\w[\w.-]*\Z")]


class NetworkFiles(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The files and tensors of one network. A 4-D input takes a preprocessed image, and any other floats."""

    inputs: tuple[str, ...]
    """The IR's input names, in the order in which callers give them."""
    outputs: dict[str, str]
    """The IR's output name for each role, such as `logits` and `features`."""
    fp16: FileName
    """The IR's XML file. Its weights have the same name with `.bin`."""
    int8: FileName | None = None
    """A second IR for CPUs, present only if it passed the gate in `convert`."""
    self_test: FileName
    """Generated inputs with Caffe's outputs for them: see `benchside.inference.selftest`."""


class Manifest(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    labels: tuple[str, ...]
    preparation: PreprocessingConfig
    networks: dict[str, NetworkFiles]
    """`main` takes the image."""
    guard: GuardConfig | None = None
    first_stage: GuardConfig | None = None
    """The guard of the network `first_stage`, a cheaper one whose `ok` answers need no `main`."""
    fields: CellGeometry | None = None
    mri: MriConfig | None = None
    annotation: AnnotationConfig | None = None
    provenance: dict[str, Any] = {}
    """Where the model came from and what `convert` measured. Informational only."""
    checksums: dict[FileName, str] = {}
    """SHA-256 of every other file in the bundle."""

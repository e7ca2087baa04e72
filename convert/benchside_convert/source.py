"""The input of `convert_model`: Caffe nets with their weights, and the metadata for the bundle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.kinds.chest.spec import AnnotationConfig
from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.smear.spec import CellGeometry
from benchside_convert.deploy import DeployNet


@dataclass(frozen=True, kw_only=True)
class FloatNetwork:
    """An additional network, such as a decoder, whose inputs are floats and not images."""

    deploy: DeployNet
    weights: Path
    cases: Mapping[str, NDArray[np.float32]]
    """Cases of each input along the first axis. They are stored in the bundle, so must hold no patient
    data.
    """


@dataclass(frozen=True, kw_only=True)
class ModelSource:
    name: str
    deploy: DeployNet
    weights: Path
    labels: tuple[str, ...]
    preparation: PreprocessingConfig
    mean_residual: NDArray[np.float32] | None = None
    """The part of a mean image that is subtracted in addition to the preparation's mean, channels first."""
    critical_label: str | None = None
    fields: CellGeometry | None = None
    mri: MriConfig | None = None
    annotation: AnnotationConfig | None = None
    networks: Mapping[str, FloatNetwork] = field(default_factory=dict)
    files: Sequence[Path] = ()
    """Copied into the bundle as they are."""
    card: str = ""
    provenance: Mapping[str, Any] = field(default_factory=dict)
    notes: Sequence[str] = ()
    """Messages for the user, shown on the terminal and in the model card."""


@dataclass(frozen=True)
class PreparedImages:
    """Prepared real images. They are used for checks and calibration, and never stored in the bundle."""

    images: NDArray[np.uint8]
    labels: Sequence[str]

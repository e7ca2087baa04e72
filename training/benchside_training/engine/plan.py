"""The training engine's input: nets, stages and optimiser settings."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from benchside_training.nets.builder import NetBuilder

# An array for each named blob, with the batch as its first axis.
Blobs = Mapping[str, NDArray[Any]]

# Runs a deploy net on any number of inputs, and returns the named blobs.
Forward = Callable[[Blobs, Sequence[str]], dict[str, NDArray[np.float32]]]

PositiveInt = Annotated[int, msgspec.Meta(ge=1)]
UnitFraction = Annotated[float, msgspec.Meta(ge=0, le=1)]
Percent = Annotated[int, msgspec.Meta(ge=1, le=45)]


class Stage(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One phase of training. The learning rate decays linearly to zero at its end."""

    epochs: PositiveInt
    rate: Annotated[float, msgspec.Meta(gt=0, le=10)]
    train_from: str | None = None
    """Layers before the first whose name has this prefix are frozen. If None, all are trained."""
    warm_up: Annotated[int, msgspec.Meta(ge=0)] = 0
    """The number of steps over which the learning rate first rises from zero."""
    patience: PositiveInt | None = None
    """Early stopping: the stage ends after this many epochs without a better validation score."""
    keep: Literal["best", "last"] = "best"
    """`last` suits a validation set that is too small to rank the epochs."""
    multipliers: bool = True
    """Whether the head's learning rate multipliers apply. If not, all trained layers use `rate`."""


class Optimiser(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    type: Literal["Adam", "SGD", "Nesterov"] = "Adam"
    momentum: Annotated[float, msgspec.Meta(ge=0, lt=1)] = 0.9
    weight_decay: UnitFraction = 0.0
    average: Annotated[int, msgspec.Meta(ge=0)] = 0
    """The weights that are validated and saved are a moving average over about this many steps."""


@dataclass(frozen=True, kw_only=True)
class TrainingPlan:
    net: NetBuilder
    """The training net, with its losses and an `AnalysisInput` layer for each blob from `load_batch`."""
    deploy: NetBuilder
    """The net that `validate` runs. It shares weights with `net` by layer name."""
    stages: Sequence[Stage]
    steps_per_epoch: int
    load_batch: Callable[[int, np.random.Generator], Blobs]
    """Returns the inputs of a zero-based step. Threads prefetch with it, so it must be stateless."""
    validate: Callable[[Forward], Mapping[str, float]]
    """Returns the metrics for the learning curves. They must include `score`; higher is better."""
    weights: Path | None = None
    """The initial caffemodel. Layers that it lacks are initialised by their fillers."""
    optimiser: Optimiser = Optimiser()  # noqa: RUF009 (it is frozen)
    seed: int = 0
    gpu: int | None = None
    title: str = "Training"

"""The keys of a recipe of the kind `detector`."""

from typing import Annotated, Literal

import msgspec

from benchside.kinds.smear.spec import MicrometresPerPixel
from benchside_training.engine.plan import Optimiser, PositiveInt, Stage


class DetectorDataset(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One table below DATA. Its directory's name is the lab's name, for `--hold-out`."""

    table: str
    annotation: Literal["fields", "single_cells"]
    """`fields` is a table of boxes or points; `single_cells` one of images with a central white cell."""
    weight: Annotated[float, msgspec.Meta(gt=0)]
    """How often it is sampled, relative to the other tables."""
    um_per_pixel: MicrometresPerPixel | None = None
    """For images whose row states no scale."""
    min_red_cells: PositiveInt | None = None
    """An image with this many annotated red cells has all annotated. Only such images train the red map."""
    centre_only: bool = False
    """Whether white cells other than the central one are common, as in marrow, and so give no loss."""


class DetectorRecipe(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    kind: Literal["detector"] = "detector"
    datasets: Annotated[tuple[DetectorDataset, ...], msgspec.Meta(min_length=1)]
    ignore: tuple[str, ...] = ()
    """Labels that are dropped before the split, as in the classifier's recipe, so that both splits agree."""
    not_white_cells: tuple[str, ...] = ()
    """Labels that are dropped after the split."""
    channels: tuple[PositiveInt, PositiveInt, PositiveInt, PositiveInt, PositiveInt, PositiveInt] = (
        16,
        32,
        32,
        64,
        64,
        64,
    )
    batch: PositiveInt = 64
    steps_per_epoch: PositiveInt = 500
    seed: Annotated[int, msgspec.Meta(ge=0)] = 0
    optimiser: Optimiser = msgspec.field(default_factory=Optimiser)
    stages: Annotated[tuple[Stage, ...], msgspec.Meta(min_length=1)]

    def __post_init__(self) -> None:
        if not any(dataset.min_red_cells for dataset in self.datasets):
            raise ValueError("no table in `datasets` has `min_red_cells`, so red cells could not be learnt")

"""Preprocessing parameters, as declared in a bundle's manifest."""

from typing import Annotated, Literal

import msgspec

_Side = Annotated[int, msgspec.Meta(ge=1, le=4096)]


class PreprocessingConfig(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How to crop, resize and order the channels. The network's input is (pixel - mean) x scale."""

    width: _Side
    height: _Side
    channels: Literal["bgr", "rgb", "grey"] = "bgr"
    crop: Annotated[float, msgspec.Meta(gt=0, le=1)] | None = None
    """The centre crop's side as a fraction of the shorter side. If None, the whole image is resized."""
    mean: tuple[float, ...] = (0.0,)
    """One value, or one for each channel in the order of `channels`."""
    scale: tuple[float, ...] = (1.0,)

    @property
    def shape(self) -> tuple[int, int, int]:
        """Height, width and channel count of a preprocessed image."""
        return self.height, self.width, 1 if self.channels == "grey" else 3

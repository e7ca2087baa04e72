"""The config's `camera` section."""

from pathlib import Path
from typing import Annotated

import msgspec

from benchside.storage.data_directory import NAME_PATTERN

_FrameSide = Annotated[int, msgspec.Meta(ge=160, le=8192)]


class CameraSettings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    source: Path | None = None
    """The camera that the page drives: its device, its number, or a video file that stands in for it."""
    model: Annotated[str, msgspec.Meta(pattern=NAME_PATTERN)] | None = None
    """None means the config's `default_model`."""
    width: _FrameSide = 1280
    height: _FrameSide = 960
    """The frame size to ask for. A camera's driver chooses the nearest that it has."""
    max_empty_fields: Annotated[int, msgspec.Meta(ge=1)] = 12
    """How many fields without a white cell are stored for each specimen. A doubtful one is always stored."""

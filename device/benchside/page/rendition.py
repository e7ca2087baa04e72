"""The size and part of a stored image that the page requests."""

from typing import Annotated, Literal

import msgspec


class Rendition(msgspec.Struct, frozen=True):
    size: Literal["small", "large"] = "small"
    part: Annotated[int, msgspec.Meta(ge=0)] | None = None
    """The index of a field's cell or of a scan's slice. If None, the whole image."""

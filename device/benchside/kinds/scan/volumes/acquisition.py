"""What the NIfTI reader and the DICOM reader both return."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from benchside.errors import InputRejectedError
from benchside.kinds.scan.volumes.gradients import Direction
from benchside.kinds.scan.volumes.volume import Scan

UNKNOWN_SLICE_ORDER_MESSAGE = "the header does not say in which order the slices lie, so they may be reversed"


@dataclass(frozen=True)
class Acquisition:
    """The volumes of one file or one DICOM series."""

    name: str | None
    """Used in messages. None for a file that was sent on its own."""
    modality: str | None
    """The modality that its header or its name declares."""
    scans: list[Scan]
    b_values: Sequence[float] | None = None
    directions: Sequence[Direction | None] | None = None
    """One for each of `scans`, like `b_values`."""
    is_slice_order_guessed: bool = False
    """Whether the volumes may be reversed along their slice normal. That is never the left-right axis."""


@contextmanager
def prefix_rejections(name: str) -> Iterator[None]:
    """Prefix the message of an `InputRejectedError` in the block with `name`."""
    try:
        yield
    except InputRejectedError as rejection:
        raise InputRejectedError(rejection.reason, f"{name}: {rejection.message}") from None

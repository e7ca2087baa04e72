"""The interface between the intakes and the pipeline: `IngestRequest` and `IngestSink`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Protocol

from benchside.journal.images import InputRecord, PendingQueue
from benchside.journal.outbox import Address
from benchside.journal.seen_files import SeenFile


@dataclass(slots=True)
class IngestRequest:
    image: InputRecord
    reply_addresses: Sequence[Address] = ()
    """The addresses to which the result is sent."""
    on_stored: Callable[[], None] | None = None
    """Called once the image is committed to the journal."""
    on_result: Callable[[bytes], None] | None = None
    """Called with the result JSON once it is committed, unless the daemon exits first."""
    seen_file: SeenFile | None = None
    """The `seen` row of the source file, committed together with the image."""
    replaces_id: int | None = None
    """The id of the previous image with this file name."""
    retained: bool = False
    """A retained MQTT request, which the broker replays on each subscription. A duplicate needs no reply."""
    part_ids: Sequence[int] = ()
    """The ids of the held images from which this image was assembled."""
    claimable: bool = True
    """Whether a kind's service may hold it as a part of a larger input."""
    extra_write: Callable[[Connection], object] | None = None
    """Runs in the commit that stores it, once it has its id."""


class IngestSink(Protocol):
    @property
    def is_paused(self) -> bool:
        """Whether nothing can be stored at present, so that images must stay at their source."""

    @property
    def uncommitted_bytes(self) -> int: ...

    @property
    def is_full(self) -> bool:
        """Whether the caller must wait for the next commit before reading more into memory."""

    def has_capacity(self, queue: PendingQueue) -> bool:
        """Return whether `queue` has capacity for a copy of another file. Thread-safe."""

    def assembles_inputs(self, model: str) -> bool:
        """Return whether files for `model` are assembled into larger inputs, whatever their specimens."""

    def ingest(self, ingest_request: IngestRequest) -> None: ...

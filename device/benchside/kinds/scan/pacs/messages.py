"""What the daemon exchanges with the receiver process and the sender process."""

from typing import Literal

import msgspec

from benchside.imaging.limits import Limits
from benchside.kinds.scan.settings import DicomSettings

# The C-STORE statuses of PS3.4 table B.2-1.
SUCCESS, OUT_OF_RESOURCES = 0x0000, 0xA700


class ReceiverSetup(msgspec.Struct, frozen=True):
    """The first frame to the receiver. Each later one is the status for its last `ReceivedInstance`."""

    settings: DicomSettings
    max_file_bytes: int


class ListenerState(msgspec.Struct, frozen=True, tag=True):
    """The receiver's first frame."""

    error: str | None = None


class ReceivedInstance(msgspec.Struct, frozen=True, tag=True):
    association_id: int
    calling_ae_title: str
    data: bytes
    """A PS3.10 file."""


class ConnectionClosed(msgspec.Struct, frozen=True, tag=True):
    association_id: int


class PeerRefused(msgspec.Struct, frozen=True, tag=True):
    description: str
    """For the log."""


ReceiverMessage = ListenerState | ReceivedInstance | ConnectionClosed | PeerRefused


class SendRequest(msgspec.Struct, frozen=True):
    data_directory: str
    settings: DicomSettings
    limits: Limits
    image_id: int
    step_id: int


class SendOutcome(msgspec.Struct, frozen=True):
    state: Literal["stored", "unreachable", "refused", "unencodable"]
    error: str | None = None
    """Never quotes a header or the peer."""

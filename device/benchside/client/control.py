"""The client side of the daemon's control socket, used by the commands and the page.

Each request gets one reply.
"""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec

from benchside.errors import BenchsideError
from benchside.journal.retention import StoredImageTotals
from benchside.storage.data_directory import DataDirectory
from benchside.worker.frames import encode_frame, read_frame


class DaemonNotRunningError(BenchsideError):
    """No daemon is listening on the data directory's socket."""


class WeeklyCounts(msgspec.Struct):
    start: str
    """Its Monday, in UTC."""
    cells: int = 0
    """An image with no specimen counts as one."""
    uncertain: int = 0
    checked: int = 0
    """The `ok` cells of specimens that a person has reviewed. Only the cells that they changed would
    be mostly the wrong ones."""
    overruled: int = 0


class Drift(msgspec.Struct):
    weeks: list[WeeklyCounts]
    """This week comes last."""
    rises: list[str]


class DaemonStatus(msgspec.Struct, kw_only=True):
    """The output of `benchside status --json`, and the payload of the retained status topic."""

    state: str
    """`online`, or `starting` until the models are loaded."""
    appliance: str
    version: str
    line: str
    """A one-line summary, as shown by `systemctl status`."""
    troubles: list[str]
    healthy: bool
    """False while images are not being served."""
    device: str
    models: dict[str, str]
    """The loaded version of each model."""
    default_model: str
    done: int
    uncertain: int
    """These are also counted in `done`."""
    rejected: int
    queue: int
    outbox: int
    images_per_s: float
    broker: str
    """`none`, `connected` or `disconnected`."""
    shared: bool
    paused: bool
    disk_free_mib: int
    page: str | None
    started_at: str
    pid: int
    worker_pid: int | None
    instance: str = ""
    """Distinguishes two daemons that have the same name."""
    disk_days_left: int | None = None
    """Days until intake pauses, at the last week's rate. None if that is not foreseeable."""
    kept: dict[str, StoredImageTotals] = {}
    """Totals of the stored images per retention category: `answered`, `unsigned` and `rejected`."""
    drift: dict[str, Drift] = {}
    """Weekly drift statistics of each model."""
    adaptable: list[str] = []
    """The models that have enough reviewed cells for `benchside adapt`."""


class StatusRequest(msgspec.Struct, tag="GetStatus"):
    """The reply is a `DaemonStatus`."""


class MetricsRequest(msgspec.Struct, tag="GetMetrics"):
    """The reply is Prometheus text, as bytes."""


class SubmitRequest(msgspec.Struct, tag="Submit"):
    """An image from the page. The reply is the result JSON, as bytes, once it is committed."""

    model: str
    specimen: str | None
    name: str
    data: bytes
    """Sent after the frame, so that it is never copied."""
    size: int = 0


class KindRequest(msgspec.Struct, tag=True):
    """A request to the service of `kind`, which defines the MessagePack `payload` and the reply."""

    kind: str
    payload: bytes


class LoadModelsRequest(msgspec.Struct, tag="LoadModels"):
    """Reload the data directory's current models. The reply maps each failed model to its error."""


class SuspendRequest(msgspec.Struct, tag="Hold"):
    """Suspend file moves and deletions until this connection closes. The reply confirms the suspension."""


ControlRequest = (
    StatusRequest | MetricsRequest | SubmitRequest | KindRequest | LoadModelsRequest | SuspendRequest
)


class ControlReply(msgspec.Struct):
    value: Any = None
    error: str | None = None


@contextmanager
def open_socket_path(data_directory: DataDirectory) -> Iterator[str]:
    """Yield a socket path that fits the 108-byte limit, however long the path of `data_directory` is."""
    directory_fd = os.open(data_directory.root, os.O_PATH | os.O_DIRECTORY)
    try:
        yield f"/proc/self/fd/{directory_fd}/{data_directory.socket.name}"
    finally:
        os.close(directory_fd)


@contextmanager
def open_request(
    data_directory: DataDirectory, request: ControlRequest, *, timeout_s: float | None = 10
) -> Iterator[Any]:
    """Send `request` and yield the reply value, keeping the connection open for the context."""
    with socket.socket(socket.AF_UNIX) as connection, connection.makefile("rb") as reply_stream:
        connection.settimeout(timeout_s)
        try:
            with open_socket_path(data_directory) as path:
                connection.connect(path)
            _write_request(connection, request)
            reply = msgspec.msgpack.decode(read_frame(reply_stream), type=ControlReply)
        except PermissionError:
            raise BenchsideError(
                f"you may not use {data_directory.socket}; join the group that owns it"
            ) from None
        except TimeoutError:
            raise BenchsideError(
                f"the daemon on {data_directory.root} did not respond within {timeout_s:g} s"
            ) from None
        except (OSError, EOFError):
            raise DaemonNotRunningError(f"no daemon is running on {data_directory.root}") from None
        if reply.error is not None:
            raise BenchsideError(reply.error)
        yield reply.value


def _write_request(connection: socket.socket, request: ControlRequest) -> None:
    if not isinstance(request, SubmitRequest):
        connection.sendall(encode_frame(request))
        return
    connection.sendall(encode_frame(msgspec.structs.replace(request, data=b"", size=len(request.data))))
    # A daemon that rejects the file closes the connection, and its reply gives the reason.
    with suppress(ConnectionError):
        connection.sendall(request.data)


def send_request(
    data_directory: DataDirectory, request: ControlRequest, *, timeout_s: float | None = 10
) -> Any:
    """Send `request` to the daemon of `data_directory` and return the reply value."""
    with open_request(data_directory, request, timeout_s=timeout_s) as value:
        return value


def get_status(data_directory: DataDirectory) -> DaemonStatus:
    return msgspec.convert(send_request(data_directory, StatusRequest(), timeout_s=5), DaemonStatus)

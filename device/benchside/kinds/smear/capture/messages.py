"""The messages of a capture: between its reader process and the daemon, and from the page to the daemon.

The reader sends `Hello` and then any others on the capture socket, and gets a `Reply` to each.
"""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from benchside.client.control import open_socket_path
from benchside.storage.data_directory import DataDirectory
from benchside.summary import pluralise

SOCKET_NAME = "capture.sock"

StageState = Literal["blank", "moving", "blurred", "taken", "revisited"]


class Hello(msgspec.Struct, tag=True):
    specimen: str
    model: str | None
    """None means the model of the daemon's config."""


class Preview(msgspec.Struct, tag=True):
    """A reduced frame, with the fields of its `Selection`."""

    jpeg: bytes
    state: StageState
    focus_ratio: float
    field_index: int | None
    shift: tuple[float, float]


class TakenField(msgspec.Struct, tag=True):
    index: int
    jpeg: bytes
    is_forced: bool
    is_retake: bool
    stain_diameter: float
    """The size of its largest region of nuclear stain, in pixels."""


class SourceFailure(msgspec.Struct, tag=True):
    """The camera gives no frames. It is sent every second until it does."""

    message: str


class End(msgspec.Struct, tag=True):
    """The reply comes once every field is in the specimen's count."""


ReaderMessage = Hello | Preview | TakenField | SourceFailure | End


class RunningCount(msgspec.Struct):
    """The specimen's count so far."""

    min_cells: int
    specimen_id: int | None = None
    white_cells: int = 0
    """Includes `uncertain`."""
    uncertain: int = 0
    empty_fields: int = 0
    held_images: int = 0

    @property
    def has_enough_cells(self) -> bool:
        return self.white_cells >= self.min_cells

    def describe(self) -> str:
        text = (
            f"{pluralise(self.white_cells, 'white cell')} of {self.min_cells}, {self.uncertain} uncertain; "
            f"{pluralise(self.empty_fields, 'field')} with none"
        )
        held_text = f"; {pluralise(self.held_images, 'image')} not counted until a person decides on them"
        return text + held_text if self.held_images else text


class Reply(msgspec.Struct, kw_only=True):
    error: str | None = None
    """Why the capture cannot go on."""
    count: RunningCount | None = None
    frame_size: tuple[int, int] = (0, 0)
    """The size to ask of a camera."""
    take_field: bool = False
    stop: bool = False


class ReaderJob(msgspec.Struct, kw_only=True):
    """The argument of the reader process."""

    data_directory: str
    source: str
    hello: Hello
    is_unattended: bool = False
    """Whether it is driven from the page. It then prints only errors, and plays a file in real time."""
    waits_for_source: bool = False
    """Whether a camera that cannot be opened at first is waited for."""

    def build_command(self) -> list[str]:
        return [
            sys.executable,
            "-m",
            "benchside.kinds.smear.capture.reader",
            msgspec.json.encode(self).decode(),
        ]

    def build_environment(self) -> dict[str, str]:
        """Return this process's environment, with the libraries' own threads and messages turned off."""
        return {
            **os.environ,
            "OPENBLAS_NUM_THREADS": "1",
            "OPENCV_LOG_LEVEL": "OFF",
            "OPENCV_FFMPEG_LOGLEVEL": "-8",
        }

    def must_restart(self, exit_status: int) -> bool:
        """Return whether `exit_status` means that a camera has crashed or hung the reader."""
        return exit_status < 0 and exit_status != -signal.SIGINT and not Path(self.source).is_file()


class CaptureRequest(msgspec.Struct, tag=True):
    """From the page. The reply is a `CaptureView`."""

    action: Literal["view", "start", "take", "stop"]
    specimen: Annotated[str, msgspec.Meta(max_length=255)] = ""


class LiveBox(msgspec.Struct):
    box: tuple[float, float, float, float]
    """x, y, width and height as fractions of the frame's size."""
    label: str
    is_uncertain: bool


class CaptureView(msgspec.Struct, kw_only=True):
    camera: str | None
    """The configured camera."""
    specimen: str | None = None
    """The name under which the latest capture takes or took its fields."""
    is_running: bool = False
    error: str | None = None
    preview: Preview | None = None
    boxes: list[LiveBox] = []
    count: RunningCount | None = None


def resolve_source(source: Path) -> Path:
    """Return the absolute path of `source`, in which a bare number stands for that camera."""
    is_number = source.name.isascii() and source.name.isdecimal() and not source.is_file()
    return Path(f"/dev/video{int(source.name)}") if is_number else source.absolute()


def describe_missing_source(path: Path) -> str:
    return (
        f"{path} does not exist"
        if path.suffix and not path.is_relative_to("/dev")
        else f"camera {path} is unplugged"
    )


@contextmanager
def open_capture_socket_path(data_directory: DataDirectory) -> Iterator[str]:
    with open_socket_path(data_directory) as path:
        yield str(Path(path).with_name(SOCKET_NAME))

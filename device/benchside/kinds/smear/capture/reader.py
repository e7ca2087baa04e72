"""The process that reads a camera or a video file, and sends its fields to the daemon.

Drivers and decoders can hang or crash, so they run here. The only argument is a `ReaderJob` as JSON.
"""

import os
import signal
import socket
import sys
import time
from pathlib import Path

import cv2
import msgspec

from benchside.client.control import DaemonNotRunningError
from benchside.errors import BenchsideError
from benchside.kinds.smear.capture import messages
from benchside.kinds.smear.capture.selection import FieldSelector
from benchside.kinds.smear.capture.source import FrameSource, SourceError
from benchside.kinds.smear.capture.stain import measure_stain_diameter
from benchside.kinds.smear.detection.image_ops import Pixels
from benchside.page.rendering import encode_thumbnail
from benchside.runtime.progress import show_progress
from benchside.storage.data_directory import DataDirectory
from benchside.worker.frames import encode_frame, read_frame

_PREVIEW_INTERVAL_S, _PREVIEW_SIDE = 0.15, 800
_FIELD_JPEG_QUALITY = 95
_RETRY_INTERVAL_S = 1
# A file's frame count is only an estimate.
_MIN_READ_FRACTION = 0.9


class FieldReader:
    def __init__(self, job: messages.ReaderJob, connection: socket.socket) -> None:
        self._job = job
        self._stream = connection.makefile("rb")
        self._connection = connection
        self._selector = FieldSelector()
        self._has_opened_source = self._is_take_requested = self._has_signalled = self._is_stopping = False
        self._reply = messages.Reply()
        self._parent_pid = os.getppid()

    def run_capture(self) -> None:
        """Send fields until the file ends, the page stops the capture, or the user interrupts it."""
        self._send_message(self._job.hello)
        reported_error = None
        while not self._is_stopping:
            try:
                self._read_source(FrameSource(Path(self._job.source), self._reply.frame_size))
                break
            except SourceError as error:
                if Path(self._job.source).is_file() or not (
                    self._has_opened_source or self._job.waits_for_source
                ):
                    raise
                if str(error) != reported_error:
                    self._print_note(reported_error := str(error))
                self._send_message(messages.SourceFailure(str(error)))
                time.sleep(_RETRY_INTERVAL_S)

    def request_stop(self) -> None:
        self._is_stopping = True

    def finish_capture(self) -> None:
        """Wait until the daemon has counted every field, and print the count."""
        self._send_message(messages.End())
        if self._reply.count and not self._job.is_unattended:
            print(f"{self._job.hello.specimen}: {self._reply.count.describe()}")

    def _read_source(self, source: FrameSource) -> None:
        self._has_opened_source = True
        started_at, next_preview_at, frame_count = time.monotonic(), 0.0, 0
        with show_progress("Reading frames", source.frame_count or None) as progress:
            for frame, time_s in source.iter_frames():
                frame_count += 1
                if source.is_file and self._job.is_unattended:
                    time.sleep(max(0, started_at + time_s - time.monotonic()))
                if is_preview_due := time.monotonic() >= next_preview_at:
                    next_preview_at = time.monotonic() + _PREVIEW_INTERVAL_S
                self._handle_frame(frame, time_s, is_preview_due=is_preview_due)
                if self._is_stopping:
                    return
                if self._reply.count and not self._job.is_unattended:
                    progress.advance(note=self._reply.count.describe())
        if not frame_count:
            raise SourceError(f"{self._job.source} has no frame that can be decoded")
        if frame_count < _MIN_READ_FRACTION * source.frame_count:
            self._print_note(
                f"{self._job.source} ended after {frame_count} of its {source.frame_count} frames"
            )

    def _handle_frame(self, frame: Pixels, time_s: float, *, is_preview_due: bool) -> None:
        is_forced, self._is_take_requested = self._is_take_requested, False
        selection = self._selector.select_frame(frame, time_s, is_forced=is_forced)
        if selection.is_taken and selection.field_index:
            jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, _FIELD_JPEG_QUALITY])[1].tobytes()
            self._send_message(
                messages.TakenField(
                    selection.field_index, jpeg, is_forced, selection.is_retake, measure_stain_diameter(frame)
                )
            )
        if is_preview_due:
            self._send_message(messages.Preview(encode_thumbnail(frame, _PREVIEW_SIDE), *selection[:4]))

    def _send_message(self, message: messages.ReaderMessage) -> None:
        try:
            self._connection.sendall(encode_frame(message))
            self._reply = msgspec.msgpack.decode(read_frame(self._stream), type=messages.Reply)
        except (OSError, EOFError):
            raise DaemonNotRunningError(
                "the daemon has stopped, and the latest fields may not be stored"
            ) from None
        if self._reply.error:
            raise BenchsideError(self._reply.error)
        self._is_stopping |= self._reply.stop or os.getppid() != self._parent_pid
        self._is_take_requested |= self._reply.take_field
        if self._reply.count and self._reply.count.has_enough_cells and not self._has_signalled:
            self._has_signalled = True
            self._print_note("\a" * sys.stderr.isatty() + "enough white cells have been found")

    def _print_note(self, text: str) -> None:
        if not self._job.is_unattended:
            print(f"benchside: {text}", file=sys.stderr)


def _connect_daemon(data_directory: DataDirectory) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    try:
        with messages.open_capture_socket_path(data_directory) as path:
            connection.connect(path)
    except PermissionError:
        raise BenchsideError(f"you may not use {data_directory.root}; join the group that owns it") from None
    except OSError:
        raise DaemonNotRunningError(f"no daemon is running on {data_directory.root}") from None
    return connection


def main() -> None:
    job = msgspec.json.decode(sys.argv[1], type=messages.ReaderJob)
    try:
        with _connect_daemon(DataDirectory(Path(job.data_directory))) as connection:
            reader = FieldReader(job, connection)
            signal.signal(signal.SIGINT, lambda *_: reader.request_stop())
            reader.run_capture()
            reader.finish_capture()
    except BenchsideError as error:
        sys.exit(f"benchside: {error}")


if __name__ == "__main__":
    main()

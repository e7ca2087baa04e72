"""Reads the frames of a camera or a video file through OpenCV."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np

from benchside.errors import BenchsideError
from benchside.kinds.smear.capture.messages import describe_missing_source
from benchside.kinds.smear.detection.image_ops import Pixels

# OpenCV gives up on a silent camera after 10 s.
_NATIVE_CALL_TIMEOUT_S = 30


class SourceError(BenchsideError):
    """A camera or a video file gives no frames."""


class FrameSource:
    """`frame_size` is the width and height to ask of a camera."""

    def __init__(self, path: Path, frame_size: tuple[int, int]) -> None:
        self.is_file = path.is_file()
        self._path = path
        if not path.exists():
            raise SourceError(describe_missing_source(path))
        if not os.access(path, os.R_OK):
            raise SourceError(f"{path} may not be read" + ("" if self.is_file else "; join the group video"))
        is_device = path.is_char_device()
        with _kill_on_timeout():
            self._capture = cv2.VideoCapture(str(path), cv2.CAP_V4L2 if is_device else cv2.CAP_FFMPEG)
            if is_device:
                # Uncompressed frames of this size exceed USB 2 above a few a second.
                self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
                self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, frame_size[0])
                self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, frame_size[1])
        if not self._capture.isOpened():
            raise SourceError(f"{path} is no camera, or is in use" if is_device else f"{path} is no video")
        self.frame_count = max(0, int(self._capture.get(cv2.CAP_PROP_FRAME_COUNT))) if self.is_file else 0
        """As the file declares it, or 0."""

    def iter_frames(self) -> Iterator[tuple[Pixels, float]]:
        """Yield each frame with its time in seconds. Raise `SourceError` if a camera stops."""
        try:
            while True:
                with _kill_on_timeout():
                    has_frame, frame = self._capture.read()
                if not has_frame:
                    break
                time_s = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 if self.is_file else time.monotonic()
                yield np.asarray(frame, np.uint8), time_s
        finally:
            self._capture.release()
        if not self.is_file:
            raise SourceError(f"camera {self._path} has stopped sending frames")


@contextmanager
def _kill_on_timeout() -> Iterator[None]:
    """End this process by SIGALRM if a driver or decoder hangs within the context."""
    signal.alarm(_NATIVE_CALL_TIMEOUT_S)
    try:
        yield
    finally:
        signal.alarm(0)

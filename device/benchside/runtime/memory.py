"""Keeps the appliance's processes within a small board's memory."""

import ctypes
import fcntl
import os
import threading
from pathlib import Path

# For processes that decode images. By default, malloc adapts to retain freed blocks of up to 32 MB.
MALLOC_ENVIRONMENT = {
    "MALLOC_ARENA_MAX": "4",
    "MALLOC_MMAP_THRESHOLD_": str(8 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(16 << 20),
}

_libc = ctypes.CDLL(None)


def trim_heap() -> None:
    """Return freed heap memory to the operating system, which malloc does not do by itself."""
    _libc.malloc_trim(0)


class LargeInputLock:
    """A lock shared by the worker and page processes, so that only one large image is decoded at a time."""

    def __init__(self, data_directory: Path) -> None:
        self._data_directory = data_directory
        self._thread_lock = threading.Lock()
        self._descriptor: int | None = None

    def __enter__(self) -> None:
        self._thread_lock.acquire()
        if self._descriptor is None:
            self._descriptor = os.open(self._data_directory, os.O_RDONLY | os.O_DIRECTORY)
        fcntl.flock(self._descriptor, fcntl.LOCK_EX)

    def __exit__(self, *_: object) -> None:
        assert self._descriptor is not None
        trim_heap()
        fcntl.flock(self._descriptor, fcntl.LOCK_UN)
        self._thread_lock.release()

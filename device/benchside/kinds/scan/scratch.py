"""Temporary directories for patients' files, which are deleted even if their process is killed."""

import fcntl
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

_PREFIX = "benchside-scan-"
# `read` returns once every process that holds the pipe's write end has exited.
_CLEANUP_SCRIPT = 'read -r _; rm -rf -- "$1"'


class ScratchDirectory(NamedTuple):
    path: Path
    keepalive_fd: int
    """A child process that writes to `path` inherits this, so that the deletion waits for its exit."""


@contextmanager
def create_scratch_directory() -> Iterator[ScratchDirectory]:
    """Yield a private directory, which is deleted on exit.

    A process in a session of its own deletes it if this one is killed. If that is killed too, the directory
    is no longer locked, and `delete_abandoned_directories` finds it.
    """
    delete_abandoned_directories()
    with (
        tempfile.TemporaryDirectory(prefix=_PREFIX) as path,
        _lock_directory(path, fcntl.LOCK_EX),
        subprocess.Popen(
            ["/bin/sh", "-c", _CLEANUP_SCRIPT, "sh", path],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={"PATH": os.defpath},
            start_new_session=True,
        ) as cleaner,
    ):
        assert cleaner.stdin is not None
        yield ScratchDirectory(Path(path), cleaner.stdin.fileno())


def delete_abandoned_directories() -> None:
    """Delete this user's scratch directories that no process has locked."""
    for path in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        # An empty directory may be about to be locked.
        with suppress(OSError):
            if path.lstat().st_uid == os.geteuid() and os.listdir(path):
                with _lock_directory(path, fcntl.LOCK_EX | fcntl.LOCK_NB):
                    shutil.rmtree(path)


@contextmanager
def _lock_directory(path: str | Path, operation: int) -> Iterator[None]:
    descriptor = os.open(path, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, operation)
        yield
    finally:
        os.close(descriptor)

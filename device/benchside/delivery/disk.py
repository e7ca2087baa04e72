"""Moves files and makes them durable."""

import contextlib
import ctypes
import errno
import os
import shutil
import stat

from benchside.storage.safe_paths import read_file_identity

_libc = ctypes.CDLL(None, use_errno=True)


def move_file(directory_fd: int, name: bytes, target: bytes) -> str | None:
    """Move `name` in `directory_fd` to `target`.

    Return the new file identity if it was copied to another file system, otherwise None.
    """
    try:
        os.rename(name, target, src_dir_fd=directory_fd)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        try:
            shutil.move(f"/proc/self/fd/{directory_fd}/{os.fsdecode(name)}", os.fsdecode(target))
        except OSError:
            with contextlib.suppress(OSError):
                os.unlink(target)
            raise
        return read_file_identity(target)
    file_stat = os.lstat(target)
    if stat.S_ISREG(file_stat.st_mode) and file_stat.st_mode & 0o007 and file_stat.st_nlink == 1:
        # Another user's file keeps its mode, but its directory is inaccessible to other users.
        with contextlib.suppress(PermissionError):
            os.chmod(target, file_stat.st_mode & 0o770)
    return None


def sync_file_systems(*directories: bytes) -> None:
    for directory in {
        os.stat(directory).st_dev: directory for directory in directories if os.path.exists(directory)
    }.values():
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            if _libc.syncfs(descriptor) != 0:
                raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        finally:
            os.close(descriptor)

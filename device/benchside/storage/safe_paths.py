"""File operations that never follow a symlink out of a directory and never overwrite a file.

Paths are bytes, since an instrument's file names need not be UTF-8.
"""

import hashlib
import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

_MAX_NAME_BYTES = 255
_NUMBER_SUFFIX_BYTES = 12
_IGNORED_NAME_PATTERN = re.compile(
    rb"[.~].*|.*(\.(part|partial|filepart|crdownload|tmp|temp|swp)|~)"
    rb"|thumbs\.db|desktop\.ini|@eadir|#recycle"
    rb"|\$recycle\.bin|system volume information|__macosx|lost\+found",
    re.I | re.S,
)


def is_ignored_name(name: bytes) -> bool:
    """Return whether `name` is a hidden or temporary file, or metadata of a file manager or server."""
    return _IGNORED_NAME_PATTERN.fullmatch(name) is not None


@contextmanager
def open_parent_directory(root: bytes, path: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield a descriptor of the parent directory of `root/path`, and the base name.

    No symlink below `root` is followed.
    """
    *directories, name = path.split(b"/")
    descriptor = os.open(root, os.O_PATH | os.O_DIRECTORY)
    try:
        for directory in directories:
            parent_descriptor = descriptor
            descriptor = os.open(
                directory, os.O_PATH | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=parent_descriptor
            )
            os.close(parent_descriptor)
        yield descriptor, name
    finally:
        os.close(descriptor)


def compute_file_identity(file_stat: os.stat_result) -> str:
    """Return a string that differs between files and between versions of a file, and survives a rename."""
    return f"{file_stat.st_size}:{file_stat.st_mtime_ns}:{file_stat.st_ino}"


def read_file_identity(path: bytes, *, dir_fd: int | None = None) -> str | None:
    """Return `compute_file_identity` for `path`, or None if it does not exist."""
    try:
        return compute_file_identity(os.lstat(path, dir_fd=dir_fd))
    except (FileNotFoundError, NotADirectoryError):
        return None


def ensure_real_directory(root: bytes, path: bytes) -> bytes:
    """Create the directory `root/path` and return its actual path.

    If a file or symlink has a component's name, a directory with a numeric suffix is used instead.
    """
    for name in filter(None, path.split(b"/")):
        number = 0
        while not _try_ensure_directory(
            candidate_path := root + b"/" + (build_file_name(name, b".%d" % number) if number else name)
        ):
            number += 1
        root = candidate_path
    return root


def _try_ensure_directory(path: bytes) -> bool:
    """Create the directory `path` if nothing exists there. Return whether it is a real directory."""
    try:
        return stat.S_ISDIR(os.lstat(path).st_mode)
    except FileNotFoundError:
        os.makedirs(path, 0o750, exist_ok=True)
        return True


def build_file_name(stem: bytes, suffix: bytes) -> bytes:
    """Join `stem` and `suffix`, truncating `stem` if the name would exceed `_MAX_NAME_BYTES`."""
    if len(stem) + len(suffix) > _MAX_NAME_BYTES:
        hash_marker = b"~" + hashlib.sha256(stem).hexdigest()[:8].encode()
        truncated_stem = stem[: _MAX_NAME_BYTES - len(suffix) - len(hash_marker) - _NUMBER_SUFFIX_BYTES]
        stem = truncated_stem.decode(errors="ignore").encode() + hash_marker
    return stem + suffix


def make_numbered_path_factory(path: bytes) -> Callable[[int], bytes]:
    """Return a function that maps 0, 1, 2 and so on to `a.jpg`, `a.1.jpg`, `a.2.jpg` for `path`."""
    directory, name = os.path.split(path)
    stem, suffix = os.path.splitext(name)
    if name.lower().endswith(b".nii.gz"):
        stem, suffix = name[:-7], name[-7:]
    elif len(suffix) > _NUMBER_SUFFIX_BYTES:
        stem, suffix = name, b""
    return lambda number: (
        directory + b"/" + build_file_name(stem, b".%d%s" % (number, suffix)) if number else path
    )


def find_unused_number(make_path: Callable[[int], bytes]) -> int:
    """Return a number for which `make_path` gives an unused path, in a logarithmic number of steps."""
    used_number, unused_number = -1, 0
    while os.path.lexists(make_path(unused_number)):
        used_number, unused_number = unused_number, unused_number * 2 + 1
    while unused_number - used_number > 1:
        middle = (used_number + unused_number) // 2
        used_number, unused_number = (
            (middle, unused_number) if os.path.lexists(make_path(middle)) else (used_number, middle)
        )
    return unused_number


def find_unused_path(path: bytes) -> bytes:
    """Return `path`, with a numeric suffix if it already exists."""
    make_path = make_numbered_path_factory(path)
    return make_path(find_unused_number(make_path))


def copy_owner(source: Path, target: Path) -> None:
    """Give `target` the user and group of `source`, if this process runs as root."""
    if os.geteuid() == 0:
        status = source.stat()
        os.chown(target, status.st_uid, status.st_gid)


def sync_path(path: Path) -> None:
    """Flush the file or directory at `path` to disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

"""Finds unprocessed files in the intake directories, and reports why. It needs no daemon."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Literal

import msgspec

from benchside.config import Config
from benchside.doctor.finding import Finding
from benchside.results import escape_non_utf8
from benchside.storage.safe_paths import is_ignored_name

# Per directory, so that a very large one does not delay `status`.
_MAX_SCANNED_FILES = 2000
_MAX_LISTED_FILES = 10
# Metadata files of operating systems and file servers, which are never images.
_SYSTEM_FILE_PATTERN = re.compile(
    r"\._.*|\.ds_store|\.trash.*|thumbs\.db|desktop\.ini|[@#$].*|__macosx|lost\+found", re.I
)
_END_MARKERS = {b"\xff\xd8": b"\xff\xd9", b"\x89P": b"IEND"}


class UnprocessedFile(msgspec.Struct, frozen=True):
    path: str
    state: Literal["incomplete", "ignored", "waiting"]
    why: str

    def __str__(self) -> str:
        return f"{self.path if self.path.isprintable() else ascii(self.path)} is {self.state}: {self.why}"


def find_unprocessed_files(config: Config) -> list[UnprocessedFile]:
    """Return the unprocessed files, with those that need attention first.

    Processed files stay in a watched directory, so only its ignored files are included.
    """
    unprocessed_files = list(_scan_directory(config.data_directory.inbox, config.folders.incomplete_s))
    for watch in config.watch:
        unprocessed_files += (file for file in _scan_directory(watch.path, None) if file.state == "ignored")
    return sorted(unprocessed_files, key=lambda file: (file.state == "waiting", file.path))


def format_unprocessed_files(unprocessed_files: list[UnprocessedFile]) -> list[str]:
    omitted_count = len(unprocessed_files) - _MAX_LISTED_FILES
    return [
        *map(str, unprocessed_files[:_MAX_LISTED_FILES]),
        *([f"and {omitted_count:,} more"] if omitted_count > 0 else []),
    ]


def check_files(config: Config) -> Iterator[Finding]:
    unprocessed_files = find_unprocessed_files(config)
    fixes = {
        "incomplete": "see that the instrument finishes writing, or copy the file in again",
        "ignored": "rename it, if it is an image",
        "waiting": None,
    }
    for state, fix in fixes.items():
        for line in format_unprocessed_files([file for file in unprocessed_files if file.state == state]):
            yield Finding("warning" if fix else "note", f"files.{state}", line, fix)


def _scan_directory(root: Path, incomplete_timeout_s: float | None) -> Iterator[UnprocessedFile]:
    for path in islice(_iter_entries(root), _MAX_SCANNED_FILES):
        name = escape_non_utf8(str(path))
        if is_ignored_name(os.fsencode(path.name)):
            yield UnprocessedFile(name, "ignored", "its name marks it as hidden or temporary")
        elif incomplete_timeout_s is not None and _is_truncated(path):
            yield UnprocessedFile(
                name, "incomplete", f"it is rejected once it has not grown for {incomplete_timeout_s:g} s"
            )
        else:
            yield UnprocessedFile(name, "waiting", "it has no result yet")


def _iter_entries(root: Path) -> Iterator[Path]:
    """Yield the files under `root`, and each ignored directory without its contents."""
    for parent, directories, files in os.walk(root):
        ignored = [name for name in directories if is_ignored_name(os.fsencode(name))]
        directories[:] = [name for name in directories if name not in ignored]
        yield from (
            Path(parent, name) for name in (*ignored, *files) if not _SYSTEM_FILE_PATTERN.fullmatch(name)
        )


def _is_truncated(path: Path) -> bool:
    """Return whether `path` looks truncated, from its first and last bytes. Only the daemon decodes."""
    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
        try:
            signature, size = os.pread(descriptor, 2, 0), os.fstat(descriptor).st_size
            return not any(signature) or _END_MARKERS.get(signature, b"") not in os.pread(
                descriptor, 4096, max(size - 4096, 0)
            )
        finally:
            os.close(descriptor)
    except OSError:
        return False

"""Find and read the files that a user specifies. Imports no decoder."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchside.errors import BenchsideError, InputRejectedError
from benchside.imaging.limits import DEFAULT_LIMITS, Limits
from benchside.reasons import Reason
from benchside.storage.safe_paths import is_ignored_name

IMAGE_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp", ".heic", ".heif"})


def find_files(paths: Sequence[Path]) -> list[Path]:
    """Expand `paths` to files: a directory yields its files recursively, sorted by name, except junk
    files.
    """
    files = [file for path in paths for file in (_walk_files(path) if path.is_dir() else [path])]
    # The two files of an Analyze or NIfTI pair are one scan, read through the header.
    header_stems = {str(file)[:-4] for file in files if file.name.lower().endswith(".hdr")}
    files = [
        file for file in files if not (file.name.lower().endswith(".img") and str(file)[:-4] in header_stems)
    ]
    if not files:
        raise BenchsideError(f"there are no files in {', '.join(map(str, paths))}")
    return files


def _walk_files(directory: Path) -> Iterator[Path]:
    def raise_error(error: OSError) -> None:
        raise error

    for parent, subdirectories, file_names in os.walk(directory, onerror=raise_error):
        subdirectories[:] = sorted(name for name in subdirectories if not is_ignored_name(os.fsencode(name)))
        yield from (
            Path(parent, name) for name in sorted(file_names) if not is_ignored_name(os.fsencode(name))
        )


def read_file(path: Path, limits: Limits = DEFAULT_LIMITS) -> bytes:
    """Read `path`. Raise `InputRejectedError` if it is unreadable or exceeds `limits.file_mib`."""
    with reject_on_os_error():
        limits.check_file_size(path.stat().st_size)
        return path.read_bytes()


@contextmanager
def reject_on_os_error() -> Iterator[None]:
    """Convert an `OSError` in the block to a `InputRejectedError` with the reason `unreadable`."""
    try:
        yield
    except OSError as error:
        raise InputRejectedError(Reason.UNREADABLE, f"the file cannot be read: {error.strerror}") from None


@dataclass(frozen=True)
class AnalysisInput:
    path: Path
    """The file. For a study, its main volume or the directory of its DICOM files."""
    read: Callable[[], bytes]
    """Returns the input's bytes, or raises `InputRejectedError`."""
    files: tuple[Path, ...]
    stem: str
    """The base name of the files that are written about it."""

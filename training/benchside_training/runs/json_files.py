"""Versioned JSON files that are written atomically."""

from pathlib import Path
from typing import TypeVar

from benchside.errors import DataError
from benchside.storage.json_file import read_versioned_json, write_json_atomically

FORMAT_VERSION = 1
StoredT = TypeVar("StoredT")


def write_json(path: Path, value: object) -> None:
    """Write `value` to `path` atomically, so that an interrupted run can be resumed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_json_atomically(path, value)


def read_json(path: Path, stored_type: type[StoredT]) -> StoredT:
    """Read `path` as a `stored_type`. Raise `DataError` if it is corrupt or has a newer format."""
    return read_versioned_json(path, stored_type, max_format=FORMAT_VERSION, error_type=DataError)

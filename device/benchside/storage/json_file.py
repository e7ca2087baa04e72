"""Reads JSON files that state their format version, and writes JSON files atomically."""

import os
import tempfile
from pathlib import Path
from typing import TypeVar

import msgspec

from benchside.errors import BenchsideError
from benchside.storage.safe_paths import copy_owner, sync_path

Document = TypeVar("Document")


class _Header(msgspec.Struct):
    format: int = 1


def decode_versioned_json(
    data: bytes,
    document_type: type[Document],
    *,
    path: Path,
    max_format: int,
    error_type: type[BenchsideError],
) -> Document:
    """Decode `data`, the content of `path`, as `document_type`.

    Raise `error_type` if it is invalid or its `format` exceeds `max_format`. The version is checked first,
    so that a newer file is not reported as damaged.
    """
    try:
        if (version := msgspec.json.decode(data, type=_Header).format) > max_format:
            raise error_type(f"{path} has format {version}; upgrade Benchside, which reads {max_format}")
        return msgspec.json.decode(data, type=document_type, dec_hook=lambda _, text: Path(text))
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise error_type(f"{path} is damaged: {error}") from None


def read_versioned_json(
    path: Path, document_type: type[Document], *, max_format: int, error_type: type[BenchsideError]
) -> Document:
    """Read `path` and decode it with `decode_versioned_json`. An `OSError` propagates."""
    return decode_versioned_json(
        path.read_bytes(), document_type, path=path, max_format=max_format, error_type=error_type
    )


def format_json(value: object) -> bytes:
    """Return `value` as indented JSON with a final newline. Paths become strings."""
    return msgspec.json.format(msgspec.json.encode(value, enc_hook=os.fspath)) + b"\n"


def write_json_atomically(path: Path, value: object, *, mode: int = 0o666) -> None:
    """Replace `path` with `value`, durably and in one step. The umask applies to `mode`.

    If root writes the file, it gets the owner of its directory, so that the daemon can still read it.
    """
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as staging_directory:
        staged_path = Path(staging_directory, path.name)
        staged_path.touch(mode)
        staged_path.write_bytes(format_json(value))
        copy_owner(path.parent, staged_path)
        sync_path(staged_path)
        staged_path.replace(path)
    sync_path(path.parent)

"""The shared reader and writer of versioned JSON."""

import os
from pathlib import Path

import msgspec
import pytest

from benchside.errors import DataError
from benchside.storage.json_file import read_versioned_json, write_json_atomically


class Document(msgspec.Struct):
    format: int
    path: Path


def read_document(path):
    return read_versioned_json(path, Document, max_format=1, error_type=DataError)


def test_a_document_round_trips_with_its_mode_and_no_temporary_file(tmp_path):
    write_json_atomically(path := tmp_path / "a.json", Document(1, Path("x/y")), mode=0o600)
    assert read_document(path) == Document(1, Path("x/y"))
    assert path.stat().st_mode & 0o777 == 0o600
    assert list(tmp_path.iterdir()) == [path]


def test_a_failed_sync_leaves_the_previous_document(tmp_path, monkeypatch):
    def fail_sync(descriptor):
        raise OSError("I/O error")

    write_json_atomically(path := tmp_path / "a.json", Document(1, Path("old")))
    monkeypatch.setattr(os, "fsync", fail_sync)
    with pytest.raises(OSError, match="I/O error"):
        write_json_atomically(path, Document(1, Path("new")))
    assert read_document(path).path == Path("old")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"format": 2, "renamed": []}', "has format 2; upgrade Benchside, which reads 1"),
        (b'{"format": 1}', "is damaged: .*path"),
        (b'{"format": 1, "path": 3}', "is damaged"),
        (b'{"format": 1, "path": "\xff"}', "is damaged"),
        (b"", "is damaged"),
    ],
)
def test_an_invalid_document_is_refused_by_name(tmp_path, content, message):
    (path := tmp_path / "a.json").write_bytes(content)
    with pytest.raises(DataError, match=f"a.json {message}"):
        read_document(path)

"""Finds the files of a superseded specimen in a directory that a later one with its name now uses."""

import contextlib
import itertools
import os

import msgspec

from benchside.storage.safe_paths import make_numbered_path_factory


class _CountIdentity(msgspec.Struct):
    opened_at: str


def find_result_file(path: bytes, body: bytes) -> bytes | None:
    """Return the file that contains the result `body`: `path`, a numbered variant of it, or None."""
    make_path = make_numbered_path_factory(path)
    for candidate_path in itertools.chain(
        [path], itertools.takewhile(os.path.lexists, map(make_path, itertools.count(1)))
    ):
        if _read_file_or_empty(candidate_path) == body + b"\n":
            return candidate_path
    return None


def remove_count_file(path: bytes, count_json: bytes) -> None:
    """Delete `path` if it belongs to the specimen in `count_json`, and not to a later specimen."""
    with contextlib.suppress(msgspec.DecodeError):
        if msgspec.json.decode(_read_file_or_empty(path), type=_CountIdentity) == msgspec.json.decode(
            count_json, type=_CountIdentity
        ):
            os.unlink(path)


def _read_file_or_empty(path: bytes) -> bytes:
    if not os.path.isfile(path):
        return b""
    with open(path, "rb") as file:
        return file.read()

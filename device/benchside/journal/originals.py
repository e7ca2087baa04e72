"""Storage of each image's original bytes: a blob in the journal, or a file in the data directory."""

import hashlib
import os
import sqlite3
import sys
from collections.abc import Sequence

from benchside.journal.database import insert_rows
from benchside.storage.data_directory import DataDirectory

_MAX_BATCHED_BLOB_BYTES = 64 << 10


def insert_originals(db: sqlite3.Connection, originals: Sequence[tuple[int, bytes]]) -> None:
    """Store `originals`, each an (image id, bytes) pair, as blobs."""
    small_originals = [original for original in originals if len(original[1]) <= _MAX_BATCHED_BLOB_BYTES]
    insert_rows(db, "INSERT INTO originals (image_id, data)", small_originals)
    for image_id, data in originals:
        if len(data) <= _MAX_BATCHED_BLOB_BYTES:
            continue
        if sys.version_info >= (3, 11):
            # As a statement parameter, `data` would be copied twice.
            db.execute("INSERT INTO originals VALUES (?, NULL, zeroblob(?))", (image_id, len(data)))
            with db.blobopen("originals", "data", image_id) as blob:
                blob.write(data)
        else:
            # A statement retains a copy of its last parameters, so the last row is a no-op.
            query = "INSERT INTO originals SELECT ?1, NULL, ?2 WHERE ?1 IS NOT NULL"
            db.executemany(query, [(image_id, data), (None, None)])


def read_original_blob(db: sqlite3.Connection, image_id: int) -> bytes | None:
    """Return the blob stored in the journal for `image_id`, or None if there is none."""
    if sys.version_info >= (3, 11):
        try:
            with db.blobopen("originals", "data", image_id, readonly=True) as blob:
                return blob.read()
        except sqlite3.OperationalError:
            pass  # There is no such row, or its bytes are in a file.
    rows = db.execute("SELECT data FROM originals WHERE image_id = ?", (image_id,)).fetchall()
    return rows[0][0] if rows else None


def load_original(
    connection: sqlite3.Connection, data_directory: DataDirectory, image_id: int
) -> bytes | None:
    """Return the original bytes of `image_id`, from its blob or its file.

    Return None if retention or a user has deleted the image, or if the file's SHA-256 has changed.
    """
    if (data := read_original_blob(connection, image_id)) is not None:
        return data
    query = "SELECT path, sha256 FROM originals JOIN images ON id = image_id WHERE id = ?"
    path, sha256 = connection.execute(query, (image_id,)).fetchone() or (None, None)
    if path is None or sha256 is None:
        return None
    try:
        data = (data_directory.root / os.fsdecode(path)).read_bytes()
    except OSError:
        return None
    return data if hashlib.sha256(data).hexdigest() == sha256 else None


def record_original_paths(db: sqlite3.Connection, files: Sequence[tuple[int, bytes]]) -> None:
    """Replace blobs with paths. `files` holds (image id, path) pairs of files that are durably stored."""
    insert_rows(db, "REPLACE INTO originals (image_id, path)", files)


def delete_originals(db: sqlite3.Connection, image_ids: Sequence[int]) -> None:
    db.executemany("DELETE FROM originals WHERE image_id = ?", [(image_id,) for image_id in image_ids])

"""The `seen` table: files that have been read and are still in their intake directory."""

from collections.abc import Iterator, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from benchside.journal.database import insert_rows

INBOX_NAME = ""


class SeenFile(NamedTuple):
    directory_name: str
    path: bytes
    fingerprint: str
    sha256: str | None
    image_id: int | None = None
    retry_at: float | None = None
    """Set if the file was partially written: the monotonic time from which it is processed as it is."""


def find_file(db: Connection, directory_name: str, path: bytes) -> SeenFile | None:
    rows = db.execute("SELECT * FROM seen WHERE folder = ? AND path = ?", (directory_name, path)).fetchall()
    return SeenFile(*rows[0]) if rows else None


def record_files(db: Connection, files: Sequence[SeenFile]) -> None:
    insert_rows(db, "REPLACE INTO seen", files)


def mark_incomplete(db: Connection, directory_name: str, path: bytes, image_id: int, retry_at: float) -> None:
    """Mark the file at `path` as partially written, to be read again at `retry_at`.

    Do nothing if its row no longer refers to `image_id`.
    """
    db.execute(
        """UPDATE seen SET sha256 = NULL, image_id = NULL, retry_at = ?
        WHERE folder = ? AND path = ? AND image_id = ?""",
        (retry_at, directory_name, path, image_id),
    )


def list_incomplete_files(db: Connection, directory_name: str) -> list[SeenFile]:
    query = "SELECT * FROM seen INDEXED BY seen_incomplete WHERE folder = ? AND retry_at IS NOT NULL"
    return [SeenFile(*row) for row in db.execute(query, (directory_name,)).fetchall()]


def delete_files(db: Connection, keys: Sequence[tuple[str, bytes, str]]) -> None:
    """Delete the rows that match `keys`, each a (directory name, path, fingerprint) tuple.

    Matching the fingerprint preserves the row of a newer file with the same name.
    """
    db.executemany("DELETE FROM seen WHERE folder = ? AND path = ? AND fingerprint = ?", keys)


def count_files(db: Connection, directory_name: str) -> int:
    return int(db.execute("SELECT count(*) FROM seen WHERE folder = ?", (directory_name,)).fetchall()[0][0])


def iter_files(db: Connection, directory_name: str) -> Iterator[SeenFile]:
    """Yield the rows of `directory_name`. Reads in pages, so that no long read blocks WAL checkpoints."""
    last_path = b""
    query = "SELECT * FROM seen WHERE folder = ? AND path > ? ORDER BY path LIMIT 1000"
    while rows := db.execute(query, (directory_name, last_path)).fetchall():
        yield from (SeenFile(*row) for row in rows)
        last_path = rows[-1][1]

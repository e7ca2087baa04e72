"""Detects a corrupt or missing journal, and provides the recovery instructions."""

import contextlib
import hashlib
import os
import sqlite3
from collections.abc import Callable
from pathlib import Path

from benchside.errors import BenchsideError
from benchside.storage.data_directory import DataDirectory

RECOVERY_INSTRUCTIONS = (
    "rename the data directory and replace it with the latest backup; "
    "with no backup, start on a new data directory and copy models/ and logins.json into it"
)
# Checking a larger journal would delay each start, so it is checked only after corruption is detected.
_MAX_STARTUP_CHECK_BYTES = 32 << 20
_BATCH_ROWS = 2000


class JournalCorruptError(BenchsideError):
    """The journal is corrupt. Restarting does not help, which `exit_status` signals to systemd."""

    exit_status = 3

    def __init__(self, data_directory: DataDirectory, cause: str) -> None:
        self.diagnosis = f"{data_directory.journal} is damaged: {cause}"
        super().__init__(f"{self.diagnosis}. To recover, {RECOVERY_INSTRUCTIONS}")


def is_corruption_error(error: BaseException) -> bool:
    """Return whether `error` reports a malformed database file.

    `sqlite3` raises `DatabaseError` itself for that, and a subclass for every other SQLite error.
    """
    return type(error) is sqlite3.DatabaseError


def raise_if_journal_lost(data_directory: DataDirectory) -> None:
    """Raise `JournalCorruptError` if `data_directory`, which has no journal, contains results.

    A new journal would restart those specimens and overwrite their signed counts.
    """
    with contextlib.suppress(FileNotFoundError):
        if any(names for _, _, names in os.walk(data_directory.results)):
            raise JournalCorruptError(data_directory, "it is missing, although results/ is not empty")


def mark_journal_corrupt(data_directory: DataDirectory) -> None:
    """Create the marker file that makes the next start run a full integrity check."""
    with contextlib.suppress(OSError):
        _get_marker_path(data_directory).touch()


def check_at_startup(db: sqlite3.Connection, data_directory: DataDirectory) -> None:
    """Run a full check if the corruption marker exists, otherwise a quick check of a small journal."""
    if _get_marker_path(data_directory).exists():
        check_integrity(db, data_directory)
        _get_marker_path(data_directory).unlink()
    elif data_directory.journal.stat().st_size <= _MAX_STARTUP_CHECK_BYTES:
        _check_pages(db, data_directory, "quick_check")


def check_integrity(
    db: sqlite3.Connection, data_directory: DataDirectory, on_progress: Callable[[int], None] = lambda _: None
) -> None:
    """Verify every page, result and stored image, or raise `JournalCorruptError`.

    `on_progress` is called with the number of images in each batch.
    """
    try:
        _check_pages(db, data_directory, "integrity_check")
        # The last overflow page of a long value has no structure that SQLite could validate.
        db.create_function("digest", 1, lambda data: hashlib.sha256(data).hexdigest())
        for first_id in range(
            0, db.execute("SELECT coalesce(max(id), 0) + 1 FROM images").fetchone()[0], _BATCH_ROWS
        ):
            corrupt_rows = db.execute(
                """SELECT images.id FROM images
                LEFT JOIN originals ON originals.image_id = images.id
                LEFT JOIN results ON results.image_id = images.id
                WHERE images.id BETWEEN ? AND ? AND (
                    CASE WHEN data IS NOT NULL THEN digest(data) != sha256 END
                    OR body IS NOT NULL AND NOT json_valid(CAST(body AS TEXT))
                ) LIMIT 1""",
                (first_id, first_id + _BATCH_ROWS - 1),
            ).fetchall()
            if corrupt_rows:
                raise JournalCorruptError(
                    data_directory, f"image {corrupt_rows[0][0]} or its result is corrupt"
                )
            on_progress(_BATCH_ROWS)
    except sqlite3.DatabaseError as error:
        if not is_corruption_error(error):
            raise
        raise JournalCorruptError(data_directory, str(error)) from None


def _check_pages(db: sqlite3.Connection, data_directory: DataDirectory, pragma: str) -> None:
    report = db.execute(f"PRAGMA {pragma}(1)").fetchall()[0][0]
    if report != "ok":
        raise JournalCorruptError(data_directory, report.splitlines()[-1])


def _get_marker_path(data_directory: DataDirectory) -> Path:
    return data_directory.journal.with_suffix(".damaged")

"""The journal's key-value `settings` table."""

import time
from sqlite3 import Connection

_BACKUP_KEY = "backup"
_REVISION_FLOOR_KEY = "revision_floor"
_YEAR_2020_EPOCH_S = 1_577_836_800
_MIN_REVISION_INCREMENT = 1_000_000


def get_setting(db: Connection, key: str) -> str | None:
    rows = db.execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchall()
    return str(rows[0][0]) if rows else None


def set_setting(db: Connection, key: str, value: str) -> None:
    db.execute("REPLACE INTO settings VALUES (?, ?)", (key, value))


def mark_as_backup(db: Connection) -> None:
    set_setting(db, _BACKUP_KEY, "1")


def get_revision_floor(db: Connection) -> int:
    """Return a number greater than every revision published before the last restore."""
    return int(get_setting(db, _REVISION_FLOOR_KEY) or 0)


def promote_backup(db: Connection) -> bool:
    """Raise the revision floor and return True if `db` is a backup being served for the first time.

    The revisions published after the backup are unknown, so the floor jumps. Using the wall clock keeps a
    second restore of the same backup above the first, and `_MIN_REVISION_INCREMENT` covers a wrong clock.
    """
    if get_setting(db, _BACKUP_KEY) is None:
        return False
    max_revision = db.execute("SELECT coalesce(max(revision), 0) FROM specimens").fetchone()[0]
    floor = max(
        max(max_revision, get_revision_floor(db)) + _MIN_REVISION_INCREMENT,
        int(time.time()) - _YEAR_2020_EPOCH_S,
    )
    set_setting(db, _REVISION_FLOOR_KEY, str(floor))
    db.execute("UPDATE specimens SET revision = ?", (floor,))
    db.execute("DELETE FROM settings WHERE key = ?", (_BACKUP_KEY,))
    return True

"""Finds the specimens of which the LIS may hold a newer result than a restored backup knows.

The trigger `backup_restored` in journal/sql/3-lis.sql records each restore.
"""

from sqlite3 import Connection

from benchside.specimens.steps import Actor, record_step

_RELEASE_ACTION = "lis_released"


def record_release(db: Connection, specimen_id: int, actor: Actor) -> None:
    record_step(db, specimen_id, actor, _RELEASE_ACTION)


def is_restored_specimen(db: Connection, specimen_id: int) -> bool:
    """Return whether the specimen has an image from before the last restore, and no release since."""
    rows = db.execute("SELECT at, last_image_id, last_step_id FROM lis_restores ORDER BY id DESC").fetchall()
    if not rows:
        return False
    restored_at, last_image_id, last_step_id = rows[0]
    query = "SELECT 1 FROM steps WHERE specimen_id = ? AND action = ? AND id > ?"
    if db.execute(query, (specimen_id, _RELEASE_ACTION, last_step_id)).fetchall():
        return False
    # A renamed specimen has lost its images, but not the steps from before the restore.
    query = """SELECT 1 FROM specimen_images WHERE specimen_id = ?1 AND image_id <= ?2
        UNION ALL SELECT 1 FROM steps WHERE specimen_id = ?1 AND id <= ?3 LIMIT 1"""
    if db.execute(query, (specimen_id, last_image_id, last_step_id)).fetchall():
        return True
    # The files that reached a watched directory after the backup are read again, as new images.
    query = """SELECT fingerprint FROM seen WHERE folder != ''
        AND image_id IN (SELECT image_id FROM specimen_images WHERE specimen_id = ?)"""
    return any(
        _parse_modification_time(identity) < restored_at for (identity,) in db.execute(query, (specimen_id,))
    )


def _parse_modification_time(file_identity: str) -> float:
    """Return the seconds since the epoch in `file_identity`, a value of `compute_file_identity`."""
    return int(file_identity.split(":")[1]) / 1e9

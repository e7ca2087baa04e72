"""The table `shared_images`: the same image content in two specimens, which suggests a mix-up."""

from sqlite3 import Connection

_MAX_LISTED_SPECIMENS = 5


def link_image(db: Connection, specimen_id: int, content_key: str) -> int | None:
    """Link the content to the latest other specimen of the same model that counts it.

    Return that specimen's id if the two shared no image before.
    """
    row = db.execute(
        """SELECT other.id FROM specimen_images CROSS JOIN specimens AS other ON other.id = specimen_id
        WHERE picture = ?2 AND specimen_id != ?1 AND state = 'counted' AND kind != 'rejected'
        AND void_id IS NULL AND model = (SELECT model FROM specimens WHERE id = ?1)
        ORDER BY specimen_id DESC LIMIT 1""",
        (specimen_id, content_key),
    ).fetchone()
    if row is None:
        return None
    query = "SELECT 1 FROM shared_images WHERE specimen_id = ? AND other_id = ?"
    is_new_pair = db.execute(query, (specimen_id, row[0])).fetchone() is None
    query = "INSERT OR IGNORE INTO shared_images VALUES (?1, ?2, ?3), (?2, ?1, ?3)"
    db.execute(query, (specimen_id, row[0], content_key))
    return row[0] if is_new_pair else None


def unlink_images(db: Connection, specimen_id: int) -> set[int]:
    """Delete the links of content that the specimen no longer counts, and return the other specimens' ids."""
    rows = db.execute(
        """SELECT specimen_id, other_id, picture FROM shared_images AS shared WHERE specimen_id = ?
        AND NOT EXISTS (
            SELECT 1 FROM specimen_images JOIN specimens ON id = specimen_id
            WHERE (picture, specimen_id, state) = (shared.picture, shared.specimen_id, 'counted')
            AND void_id IS NULL
        )""",
        (specimen_id,),
    ).fetchall()
    query = "DELETE FROM shared_images WHERE (specimen_id, other_id, picture) = (?, ?, ?)"
    db.executemany(query, [*rows, *((other_id, own_id, key) for own_id, other_id, key in rows)])
    return {row[1] for row in rows}


def list_sharing_specimens(db: Connection, specimen_id: int) -> list[str]:
    """Return the names of the first few specimens that count an image of this one."""
    query = """SELECT name FROM specimens WHERE id IN (
        SELECT DISTINCT other_id FROM shared_images WHERE specimen_id = ? LIMIT ?
    ) ORDER BY id"""
    return [name for (name,) in db.execute(query, (specimen_id, _MAX_LISTED_SPECIMENS))]

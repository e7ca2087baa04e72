"""Reads which specimens there are, and which images each one has."""

import sqlite3
from collections.abc import Sequence

from benchside.journal.search import build_contains_condition, normalize_text
from benchside.journal.settings import get_setting
from benchside.results import Result, decode_result

# The setting that holds the id of the last result that has been assigned to its specimen.
WATERMARK = "specimens.watermark"


def find_specimens(
    db: sqlite3.Connection, *, name: str | None, model: str | None, since: float | None, until: float | None
) -> list[int]:
    """Return the matching specimen ids, oldest first. `since` and `until` apply to a specimen's last
    image.
    """
    conditions = {"name = ?": name, "model = ?": model, "last_image >= ?": since, "last_image < ?": until}
    active_conditions = {condition: value for condition, value in conditions.items() if value is not None}
    query = f"SELECT id FROM specimens WHERE {' AND '.join(active_conditions) or 1} ORDER BY id"
    return [row[0] for row in db.execute(query, list(active_conditions.values()))]


def list_name_spellings(db: sqlite3.Connection, name: str) -> tuple[str, ...]:
    """Return `name` and the specimens' names that differ from it only in case or accents."""
    key = normalize_text(name)
    rows = db.execute(
        f"SELECT DISTINCT name FROM specimens WHERE {build_contains_condition(db, 'name')} = 1", (key,)
    )
    return tuple({name, *(other for (other,) in rows if normalize_text(other) == key)})


def count_pending_images(db: sqlite3.Connection, specimen_id: int) -> int:
    """Count the specimen's images that have no result yet, or whose result has not been added to it."""
    return int(
        db.execute(
            """SELECT count(*) FROM (
                SELECT image_id FROM pending
                UNION ALL SELECT image_id FROM results WHERE id > ?2
            ) AS waiting
            CROSS JOIN images ON images.id = waiting.image_id
            JOIN specimens ON specimens.id = ?1
            LEFT JOIN specimen_images AS again ON again.image_id = images.id
            WHERE coalesce(
                again.specimen_id = ?1,
                (specimens.name, specimens.model, name_state) = (specimen, images.model, 'own')
            )""",
            (specimen_id, int(get_setting(db, WATERMARK) or 0)),
        ).fetchone()[0]
    )


def find_image_specimen(db: sqlite3.Connection, image_id: int) -> tuple[int, str] | None:
    """Return the id of the image's specimen and the image's state in it, or None."""
    query = "SELECT specimen_id, state FROM specimen_images WHERE image_id = ?"
    row: tuple[int, str] | None = db.execute(query, (image_id,)).fetchone()
    return row


def find_image_specimen_name(db: sqlite3.Connection, image_id: int) -> str | None:
    """Return the name of the image's specimen, which is not that of its result if it was moved."""
    query = "SELECT name FROM specimen_images JOIN specimens ON id = specimen_id WHERE image_id = ?"
    return next((name for (name,) in db.execute(query, (image_id,))), None)


def list_images(
    db: sqlite3.Connection,
    specimen_id: int,
    *,
    state: str = "counted",
    kinds: Sequence[str] = ("single", "field", "scan", "rejected"),
    unchecked_only: bool = False,
    offset: int = 0,
    limit: int,
) -> list[tuple[int, Result]]:
    """Return image ids with their results, in order of arrival.

    `unchecked_only` selects the fields without a detected cell that no person has looked at.
    """
    rows = db.execute(
        f"""SELECT image_id, body FROM results WHERE image_id IN (
            SELECT image_id FROM specimen_images
            WHERE specimen_id = ? AND state = ? AND kind IN ({", ".join("?" * len(kinds))})
            {"AND empty_state = 'unchecked'" if unchecked_only else ""}
            ORDER BY image_id LIMIT ? OFFSET ?
        ) ORDER BY image_id""",
        [specimen_id, state, *kinds, limit, offset],
    )
    return [(image_id, decode_result(body)) for image_id, body in rows]

"""Reads scans and their reviews from the journal."""

from sqlite3 import Connection

import msgspec

from benchside.errors import NotFoundError
from benchside.journal.search import load_result
from benchside.kinds.scan.review.state import ReviewStep, ScanReview

# The newest scan that was assembled from the same study as the row `scans`, if that is another one.
_SUCCESSOR_SQL = """(
    SELECT max(later.image_id) FROM studies CROSS JOIN studies AS later USING (key)
    CROSS JOIN scans AS answered ON answered.image_id = later.image_id
    WHERE studies.image_id = scans.image_id AND later.image_id > scans.image_id
)"""


def load_review(db: Connection, image_id: int) -> ScanReview:
    """Return the review of the scan `image_id`. Raise `NotFoundError` if that has no result with slices."""
    if not (result := load_result(db, image_id)).slices:
        raise NotFoundError(f"result number {image_id} is not a scan")
    rows = db.execute(
        "SELECT id, action, foci, note, reviewer, at FROM scan_steps WHERE image_id = ? ORDER BY id",
        (image_id,),
    )
    steps = (ReviewStep(*row)._replace(foci=msgspec.json.decode(row[2])) for row in rows.fetchall())
    return ScanReview(image_id, result, tuple(steps))


def find_last_signature(db: Connection, image_id: int) -> int:
    """Return the id of the last step that signed the scan `image_id`, or 0."""
    query = "SELECT coalesce(max(id), 0) FROM scan_steps WHERE image_id = ? AND action = 'sign'"
    return int(db.execute(query, (image_id,)).fetchall()[0][0])


def find_successor(db: Connection, image_id: int) -> int | None:
    """Return the image id of the result that has replaced the scan `image_id`, or None."""
    rows = db.execute(f"SELECT {_SUCCESSOR_SQL} FROM scans WHERE image_id = ?", (image_id,)).fetchall()
    return rows[0][0] if rows else None


def list_unsigned_scans(db: Connection, *, offset: int = 0, limit: int) -> list[ScanReview]:
    """Return the scans that await a signature, newest first."""
    query = f"""SELECT image_id FROM scans WHERE NOT is_signed AND {_SUCCESSOR_SQL} IS NULL
        ORDER BY image_id DESC LIMIT ? OFFSET ?"""
    return [load_review(db, image_id) for (image_id,) in db.execute(query, (limit, offset)).fetchall()]

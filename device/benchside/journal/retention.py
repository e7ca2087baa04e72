"""Finds the data that has expired under the retention rules. Result rows are never deleted."""

from sqlite3 import Connection
from typing import Annotated, NamedTuple

import msgspec

DAY_S = 86_400
_PAGE_ROWS = 500
_MAX_VACUUM_PAGES = 4000

_Days = Annotated[float, msgspec.Meta(gt=0)]

# Joins each row of `images` to its result, or to its parent's result if it is a part.
JOIN_RESULTS_SQL = "JOIN results ON results.image_id = coalesce(whole, images.id)"
# The retention category of an image.
RETENTION_CATEGORY_SQL = """CASE WHEN status = 'rejected' THEN 'rejected'
    WHEN EXISTS (SELECT 1 FROM awaiting_review WHERE awaiting_review.image_id = results.image_id)
    AND NOT EXISTS (SELECT 1 FROM scans WHERE scans.image_id = results.image_id AND is_signed)
    THEN 'unsigned' ELSE 'answered' END"""
_IS_DELIVERED_SQL = "results.image_id NOT IN (SELECT image_id FROM outbox WHERE image_id IS NOT NULL)"


class RetentionSettings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The config's `retention` section. None means that the data is retained indefinitely."""

    days: _Days | None = None
    unsigned_days: _Days | None = None
    rejected_days: _Days | None = None
    result_files_days: _Days | None = None

    @property
    def days_by_category(self) -> dict[str, float | None]:
        # Signing must never extend an image's retention beyond `unsigned_days`.
        answered_days = min(filter(None, (self.days, self.unsigned_days)), default=None)
        return {"answered": answered_days, "unsigned": self.unsigned_days, "rejected": self.rejected_days}


class StoredImageTotals(msgspec.Struct, frozen=True):
    """The count and size of the stored images in one retention category."""

    images: int
    mib: float


class ExpiredImagePage(NamedTuple):
    images: list[tuple[int, bytes | None]]
    """Each image's id, and its path relative to the data directory if it is stored as a file."""
    next_after_id: int | None
    """None once all stored images have been scanned."""


def find_expired_images(
    db: Connection, retention: RetentionSettings, *, now: float, after_id: int
) -> ExpiredImagePage:
    """Return one page of expired images with ids above `after_id`. `now` is monotonic time."""
    id_rows = db.execute(
        "SELECT image_id FROM originals WHERE image_id > ? ORDER BY image_id LIMIT ?", (after_id, _PAGE_ROWS)
    ).fetchall()
    cutoffs = {category: now - days * DAY_S for category, days in retention.days_by_category.items() if days}
    if not id_rows or not cutoffs:
        return ExpiredImagePage([], None)
    rows = db.execute(
        f"""SELECT images.id, path, steady, {RETENTION_CATEGORY_SQL} FROM originals
        JOIN images ON images.id = originals.image_id {JOIN_RESULTS_SQL}
        WHERE originals.image_id BETWEEN ? AND ? AND steady < ? AND {_IS_DELIVERED_SQL}""",
        (id_rows[0][0], id_rows[-1][0], max(cutoffs.values())),
    ).fetchall()
    return ExpiredImagePage(
        [row[:2] for row in rows if row[3] in cutoffs and row[2] < cutoffs[row[3]]], id_rows[-1][0]
    )


def is_path_reused(db: Connection, image_id: int, path: bytes) -> bool:
    """Return whether `path` belongs to an image newer than `image_id`, whose file a user has deleted."""
    query = "SELECT 1 FROM originals WHERE path = ? AND image_id > ?"
    return bool(db.execute(query, (path, image_id)).fetchall())


def find_expired_results(
    db: Connection, *, cutoff: float, after_id: int
) -> list[tuple[int, bytes | None, bytes]]:
    """Return (id, relative path, body) for the results after `after_id`.

    Stop at the first that is not older than `cutoff` or is not yet delivered.
    """
    rows = db.execute(
        f"""SELECT results.id, place, body, steady < ? AND {_IS_DELIVERED_SQL} FROM results
        JOIN images ON images.id = results.image_id WHERE results.id > ? ORDER BY results.id LIMIT ?""",
        (cutoff, after_id, _PAGE_ROWS),
    ).fetchall()
    expired_count = next((index for index, row in enumerate(rows) if not row[3]), len(rows))
    return [row[:3] for row in rows[:expired_count]]


def get_free_bytes(db: Connection) -> int:
    """Return the size of the unused pages in the journal file."""
    query = "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size"
    return int(db.execute(query).fetchall()[0][0])


def vacuum_free_pages(db: Connection) -> int:
    """Truncate up to `_MAX_VACUUM_PAGES` free pages from the file, and return the number freed."""
    free_page_count: int = db.execute("PRAGMA freelist_count").fetchall()[0][0]
    # Python steps a statement without rows only once, and each step frees one page.
    for _ in range(min(free_page_count, _MAX_VACUUM_PAGES)):
        db.execute("PRAGMA incremental_vacuum(1)").close()
    return free_page_count - int(db.execute("PRAGMA freelist_count").fetchall()[0][0])

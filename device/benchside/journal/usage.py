"""Disk usage of the data directory, and the days until the disk is full at the last week's rate."""

import bisect
import math
import os
from sqlite3 import Connection
from typing import NamedTuple

from benchside.imaging.limits import MIB
from benchside.journal.retention import (
    DAY_S,
    JOIN_RESULTS_SQL,
    RETENTION_CATEGORY_SQL,
    RetentionSettings,
    StoredImageTotals,
)

# Intake pauses below this many free inodes.
MIN_FREE_INODES = 1000
# With fewer days left, status and `doctor` warn.
WARNING_DAYS_LEFT = 30
_MAX_FORECAST_DAYS = 36_500
_RATE_WINDOW_DAYS = 7
_MAX_SAMPLED_IMAGES = 50_000
_BLOCK_BYTES = 4096
# Size of an image's rows and their indexes, excluding the result JSON.
_ROW_OVERHEAD_BYTES = 600
_PAGE_ROWS = 20_000


class GrowthRate(NamedTuple):
    """The growth rate of one category of stored data."""

    bytes_per_day: float
    inodes_per_day: float
    duration_days: float
    """After this many days, retention deletes data as fast as it is added."""


def count_stored_images(db: Connection) -> dict[str, StoredImageTotals]:
    """Return the count and size of the stored images per retention category. Reads in pages."""
    totals = dict.fromkeys(RetentionSettings().days_by_category, (0, 0))
    for first_id in range(
        0, db.execute("SELECT coalesce(max(id), 0) + 1 FROM images").fetchall()[0][0], _PAGE_ROWS
    ):
        query = f"""SELECT {RETENTION_CATEGORY_SQL} AS kind, count(*), sum(size) FROM originals
            JOIN images ON images.id = originals.image_id {JOIN_RESULTS_SQL}
            WHERE originals.image_id BETWEEN ? AND ? GROUP BY kind"""
        for category, count, size in db.execute(query, (first_id, first_id + _PAGE_ROWS - 1)).fetchall():
            totals[category] = totals[category][0] + count, totals[category][1] + size
    return {
        category: StoredImageTotals(count, round(size / MIB, 1)) for category, (count, size) in totals.items()
    }


def measure_growth_rates(db: Connection, retention: RetentionSettings, *, now: float) -> list[GrowthRate]:
    """Return the growth rates of images, result files and rows, as of monotonic time `now`.

    A journal less than a day old is treated as holding one day of data.
    """
    oldest_rows = db.execute("SELECT steady FROM images ORDER BY id LIMIT 1").fetchall()
    # The LIMIT keeps SQLite from merging the two queries, and then sorting every result's whole JSON.
    rows = db.execute(
        f"""SELECT kind, min(steady), count(*), total(size), total(intake = 'inbox'),
            total(intake IN ('inbox', 'watch') AND alone), total(json * alone)
        FROM (SELECT {RETENTION_CATEGORY_SQL} AS kind, steady, size, intake, whole IS NULL AS alone,
            length(body) AS json
            FROM images {JOIN_RESULTS_SQL}
            WHERE images.id > (SELECT max(id) FROM images) - ? AND steady > ? LIMIT -1)
        GROUP BY kind""",
        (_MAX_SAMPLED_IMAGES, now - _RATE_WINDOW_DAYS * DAY_S),
    ).fetchall()
    if not rows:
        return []
    age_days = (now - oldest_rows[0][0]) / DAY_S
    days = min(age_days, _RATE_WINDOW_DAYS)
    if sum(row[2] for row in rows) > 0.9 * _MAX_SAMPLED_IMAGES:
        days = (now - min(row[1] for row in rows)) / DAY_S
    days = max(days, 1)

    def make_rate(size: float, inodes: float, retention_days: float | None) -> GrowthRate:
        return GrowthRate(
            size / days, inodes / days, max(retention_days - age_days, 0) if retention_days else math.inf
        )

    rates = []
    for category, _, count, size, moved_file_count, result_file_count, json_bytes in rows:
        rates += [
            make_rate(
                size + moved_file_count * _BLOCK_BYTES / 2,
                moved_file_count,
                retention.days_by_category[category],
            ),
            make_rate(result_file_count * _BLOCK_BYTES, result_file_count, retention.result_files_days),
            make_rate(json_bytes + count * _ROW_OVERHEAD_BYTES, 0, None),
        ]
    return rates


def estimate_days_left(
    rates: list[GrowthRate], filesystem_stats: os.statvfs_result, *, min_free_mib: float
) -> int | None:
    """Return the days until intake pauses for lack of bytes or inodes, or None if over a century."""
    available_bytes = filesystem_stats.f_bavail * filesystem_stats.f_frsize - min_free_mib * MIB
    available_inodes = filesystem_stats.f_favail - MIN_FREE_INODES if filesystem_stats.f_files else math.inf

    def is_full_after(days: int) -> bool:
        size = sum(rate.bytes_per_day * min(days, rate.duration_days) for rate in rates)
        inodes = sum(rate.inodes_per_day * min(days, rate.duration_days) for rate in rates)
        return size > available_bytes or inodes > available_inodes

    days = bisect.bisect_left(range(1, _MAX_FORECAST_DAYS), True, key=is_full_after)
    return days if days < _MAX_FORECAST_DAYS - 1 else None

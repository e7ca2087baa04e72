"""Assigns each new result to its specimen.

All of it runs inside the caller's transaction and keeps nothing in memory, so a rollback loses nothing.
"""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from sqlite3 import Connection

from benchside.journal.settings import get_setting, set_setting
from benchside.specimens import specimen_images
from benchside.specimens.counter import SpecimenCounter
from benchside.specimens.queries import WATERMARK
from benchside.specimens.rules import GroupingRules
from benchside.specimens.specimen_images import ImageResult
from benchside.specimens.steps import Actor

# Results with no specimen are skipped in SQL, this many times as fast as the others are added.
_SCAN_FACTOR = 100
_BYTES_PER_RESULT = 2000


@dataclass
class _SpecimenState:
    """A specimen's state while one call adds images to it."""

    id: int
    last_image_at: float
    monotonic_time: float
    boot: int
    is_signed: bool = False
    is_voided: bool = False
    is_holding: bool = False
    is_changed: bool = False


def create_specimen(db: Connection, name: str, first_image: ImageResult) -> int:
    """Create the specimen `name` for `first_image`, superseding any with that name, and return its id."""
    model = first_image.result.model.name
    db.execute(
        """UPDATE specimens SET name_state = 'losing', unpublished = 1
        WHERE name = ? AND model = ? AND name_state = 'own'""",
        (name, model),
    )
    query = """INSERT INTO specimens (name, model, opened, last_image, steady, boot, labels)
        VALUES (?1, ?2, ?3, ?3, ?4, ?5, '{}')"""
    return (
        db.execute(
            query, (name, model, first_image.received, first_image.monotonic_time, first_image.boot)
        ).lastrowid
        or 0
    )


def find_active_specimen(
    db: Connection, name: str, model: str, actor: Actor, rules: GroupingRules
) -> int | None:
    """Return the id of the specimen that an image sent under `name` at the time of `actor` would join."""
    specimen = find_current_specimen(db, name, model)
    return specimen.id if specimen and not _is_expired(specimen, actor.monotonic_time, rules) else None


def record_activity(db: Connection, specimen_id: int, last_image: ImageResult, actor: Actor) -> None:
    """Record that `actor` has added images up to `last_image` to the specimen, which resets its idle time."""
    query = "UPDATE specimens SET last_image = max(last_image, ?), steady = max(steady, ?) WHERE id = ?"
    db.execute(query, (last_image.received, actor.monotonic_time, specimen_id))


def add_results(db: Connection, rules: GroupingRules, counter: SpecimenCounter, limit: int) -> bool:
    """Assign up to `limit` new results to their specimens, and return whether more are left."""
    start_id = int(get_setting(db, WATERMARK) or 0)
    newest_id: int = db.execute("SELECT coalesce(max(id), 0) FROM results").fetchone()[0]
    if start_id >= newest_id:
        return False
    images, end_id = _read_next_results(db, start_id, min(newest_id, start_id + limit * _SCAN_FACTOR), limit)
    specimen_by_key: dict[tuple[str, str], _SpecimenState] = {}
    touched: list[_SpecimenState] = []
    rerun_specimen_ids: set[int] = set()
    for image, rerun_specimen_id in images:
        if rerun_specimen_id is not None:
            specimen_images.count_image(db, rerun_specimen_id, image, rules, counter)
            rerun_specimen_ids.add(rerun_specimen_id)
        elif image.belongs_to_specimen:
            key = image.result.specimen or "", image.result.model.name
            specimen = specimen_by_key.get(key) or find_current_specimen(db, *key)
            if specimen is None or _has_ended(db, specimen, image, rules):
                new_id = create_specimen(db, key[0], image)
                specimen = _SpecimenState(new_id, image.received, image.monotonic_time, image.boot)
            if specimen_by_key.get(key) is not specimen:
                specimen_by_key[key] = specimen
                touched.append(specimen)
            _add_image(db, specimen, image, rules, counter)
    for specimen in touched:
        _store_times(db, specimen)
    for specimen_id in sorted(
        rerun_specimen_ids | {specimen.id for specimen in touched if specimen.is_changed}
    ):
        counter.recount(db, specimen_id)
    set_setting(db, WATERMARK, str(end_id))
    return end_id < newest_id


def reassign_images(
    db: Connection,
    specimen_id: int,
    images: Iterable[ImageResult],
    rules: GroupingRules,
    counter: SpecimenCounter,
) -> None:
    """Add `images` to the specimen as if they had been sent under its name, so that a pause holds them."""
    name, model = db.execute("SELECT name, model FROM specimens WHERE id = ?", (specimen_id,)).fetchone()
    specimen = find_current_specimen(db, name, model)
    assert specimen is not None
    for image in images:
        _add_image(db, specimen, image, rules, counter)
    _store_times(db, specimen)


def _store_times(db: Connection, specimen: _SpecimenState) -> None:
    db.execute(
        "UPDATE specimens SET last_image = ?, steady = ?, boot = ? WHERE id = ?",
        (specimen.last_image_at, specimen.monotonic_time, specimen.boot, specimen.id),
    )


def _has_ended(db: Connection, specimen: _SpecimenState, image: ImageResult, rules: GroupingRules) -> bool:
    """Return whether `image` starts a new specimen."""
    if not _is_expired(specimen, image.monotonic_time, rules):
        return False
    # An image that a signed specimen already has is not another patient's.
    return _is_expired(
        replace(specimen, is_signed=False), image.monotonic_time, rules
    ) or not specimen_images.find_earlier_result(db, specimen.id, image)


def _is_expired(specimen: _SpecimenState, monotonic_time: float, rules: GroupingRules) -> bool:
    """Return whether the name of `specimen` is free for another at `monotonic_time`.

    The wall clock is not used, so that none of its steps splits or merges specimens.
    """
    idle_hours = (monotonic_time - specimen.monotonic_time) / 3600
    return (
        specimen.is_voided
        or idle_hours >= rules.idle_days * 24
        or (specimen.is_signed and idle_hours >= rules.late_hours)
    )


def _add_image(
    db: Connection,
    specimen: _SpecimenState,
    image: ImageResult,
    rules: GroupingRules,
    counter: SpecimenCounter,
) -> None:
    pause_s = image.monotonic_time - specimen.monotonic_time
    if specimen.boot != image.boot:
        # Monotonic time does not advance while the board is off. The wall clock may be wrong.
        pause_s = max(pause_s, image.received - specimen.last_image_at)
    if pause_s >= rules.pause_hours * 3600 and not (specimen.is_signed or specimen.is_holding):
        if specimen_images.find_earlier_result(db, specimen.id, image):
            # This image is not another patient's, but the next one may be, so the pause continues.
            specimen.is_changed |= specimen_images.count_image(db, specimen.id, image, rules, counter)
            return
        specimen.is_holding = True
    specimen.monotonic_time = max(specimen.monotonic_time, image.monotonic_time)
    if specimen.is_signed or specimen.is_holding:
        specimen.is_changed |= specimen_images.hold_image(db, specimen.id, image, counter)
    else:
        specimen.is_changed |= specimen_images.count_image(db, specimen.id, image, rules, counter)
        specimen.last_image_at = image.received
    specimen.boot = image.boot


def _read_next_results(
    db: Connection, start_id: int, end_id: int, limit: int
) -> tuple[list[tuple[ImageResult, int | None]], int]:
    """Return the results that have a specimen, and the id up to which they were read.

    Each result counts `1 + len(body) // 2000` towards `limit`. Each is paired with the id of the specimen
    that requested its rerun, or None.
    """
    query = f"""SELECT results.id, specimen_id, {specimen_images.IMAGE_RESULT_COLUMNS} FROM results
        JOIN images ON images.id = results.image_id LEFT JOIN specimen_images USING (image_id)
        WHERE results.id > ? AND results.id <= ? AND +results.specimen IS NOT NULL ORDER BY results.id"""
    images, cost = [], 0
    with closing(db.execute(query, (start_id, end_id))) as cursor:
        for result_id, rerun_specimen_id, *row in cursor:
            images.append((specimen_images.parse_image_result(row), rerun_specimen_id))
            cost += 1 + len(row[-1]) // _BYTES_PER_RESULT
            if cost >= limit:
                return images, result_id
    return images, end_id


def find_current_specimen(db: Connection, name: str, model: str) -> _SpecimenState | None:
    """Return the specimen that currently has `name` for `model`, or None.

    Once held images are separated or left out, later ones are held too, until some are included.
    """
    row = db.execute(
        """SELECT id, last_image, steady, boot, signature_id IS NOT NULL, void_id IS NOT NULL,
            EXISTS (SELECT 1 FROM specimen_images WHERE specimen_id = id AND state = 'held')
            OR 1 IS (
                SELECT action != 'include' FROM steps WHERE specimen_id = specimens.id
                AND action IN ('include', 'separate', 'leave_out') ORDER BY steps.id DESC
            )
        FROM specimens WHERE name = ? AND model = ? AND name_state = 'own'""",
        (name, model),
    ).fetchone()
    return _SpecimenState(*row) if row else None

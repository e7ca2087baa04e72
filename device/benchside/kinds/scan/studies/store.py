"""Maps each study to its image records, so that late files can be matched to its result.

The records of one study share a key. It starts with a hash of the study's identifiers, by which it is found.
"""

import hashlib
import hmac
import json
import math
import secrets
from collections.abc import Callable
from sqlite3 import Connection
from typing import NamedTuple

from benchside.journal import images, outbox
from benchside.journal.settings import get_setting, set_setting
from benchside.reasons import Reason
from benchside.results import Answer, decode_result

_SECRET_SETTING = "studies.secret"


class StoredFile(NamedTuple):
    id: int
    name: str
    specimen: str | None
    directory: str


class StoredStudy(NamedTuple):
    key: str
    image_id: int
    """The newest image record assembled from the study."""
    monotonic_time: float
    has_result: bool
    is_whole: bool
    """Whether that result is neither a rejection nor for a part of the brain."""
    files: list[StoredFile]
    """Its images and all their parts, oldest first. Of duplicates, only the newest is listed."""


class StudyStore(NamedTuple):
    """The assembly's view of the journal."""

    load_content: Callable[[int], bytes | None]
    """Returns the bytes for an image id, or None if they have been deleted."""
    find_studies: Callable[[str, int], list[StoredStudy]]
    """Takes the `key_prefix` and `limit` of `find_studies`."""


def get_secret(db: Connection) -> str | None:
    return get_setting(db, _SECRET_SETTING)


def create_secret(db: Connection) -> None:
    """Store a random key for `hash_fields`, unless the journal has one."""
    set_setting(db, _SECRET_SETTING, get_secret(db) or secrets.token_hex(32))


def hash_fields(secret: str, *fields: str | None) -> str:
    """Return a keyed hash of `fields`. Identifiers could be found from a plain hash by trying them all."""
    return hmac.new(secret.encode(), json.dumps(fields).encode(), hashlib.sha256).hexdigest()[:32]


def record_study(db: Connection, image_id: int, study_key: str, revises_id: int | None = None) -> None:
    """Record that `image_id` was assembled from the study with `study_key`.

    It takes over the parts of `revises_id`, so that one that is resent gets the corrected result.
    """
    db.execute("REPLACE INTO studies VALUES (?, ?)", (image_id, study_key))
    db.execute("UPDATE images SET whole = ? WHERE whole = ?", (image_id, revises_id))


def find_received_study(db: Connection, study_key: str) -> int | None:
    """Return the newest image id with `study_key`, if that came by C-STORE and its files are still stored."""
    query = """SELECT id FROM images JOIN originals ON image_id = id
        WHERE intake = 'dicom' AND id = (SELECT max(image_id) FROM studies WHERE key = ?)"""
    rows = db.execute(query, (study_key,)).fetchall()
    return rows[0][0] if rows else None


def find_studies(db: Connection, key_prefix: str, limit: int) -> list[StoredStudy]:
    """Return up to `limit` stored studies whose keys start with `key_prefix`, newest first."""
    rows = db.execute(
        """SELECT key, image_id, steady FROM images JOIN (
            SELECT key, max(image_id) AS image_id FROM studies WHERE key >= ?1 AND key < ?1 || '~'
            GROUP BY key ORDER BY 2 DESC LIMIT ?2
        ) ON id = image_id ORDER BY id DESC""",
        (key_prefix, limit),
    ).fetchall()
    return [_load_study(db, *row) for row in rows]


def _load_study(db: Connection, key: str, image_id: int, monotonic_time: float) -> StoredStudy:
    file_rows = db.execute(
        """WITH made AS (SELECT image_id FROM studies WHERE key = ?)
        SELECT max(id), name, specimen, source FROM images WHERE id IN made OR whole IN made
        GROUP BY sha256 ORDER BY 1""",
        (key,),
    ).fetchall()
    files = [
        StoredFile(file_id, name, specimen, source.rpartition("/")[0])
        for file_id, name, specimen, source in file_rows
    ]
    result = decode_result(body) if (body := images.get_result_json(db, image_id)) else None
    is_whole = result is not None and result.status != "rejected" and result.reason != Reason.PARTIAL_COVERAGE
    return StoredStudy(
        key, image_id, monotonic_time, images.get_pending_queue(db, image_id) is None, is_whole, files
    )


def merge_unchanged_revision(db: Connection, revision: images.InputRecord) -> None:
    """Attach the late files of `revision` to the image that it revises, and delete `revision`.

    Used when the late files did not change the answer, so no new result is produced.
    """
    assert revision.revises_id is not None
    file_addresses = [
        address
        for address in outbox.get_reply_addresses(db, revision.id)
        if isinstance(address, outbox.ResultFileAddress)
    ]
    outbox.enqueue_after_result(
        db, revision.revises_id, [address for address in file_addresses if address.part_id is not None]
    )
    db.execute("UPDATE images SET whole = ? WHERE whole = ?", (revision.revises_id, revision.id))
    images.delete_pending_image(db, revision.id)


def is_same_finding(first: Answer, second: Answer) -> bool:
    """Return whether `first` and `second` have the same status, reason and label.

    For answers with a lesion, the sides must also match and the volumes must agree within 10%.
    """
    if (first.status, first.reason, first.label) != (second.status, second.reason, second.label):
        return False
    if first.lesion is None or second.lesion is None:
        return True
    return first.lesion.side == second.lesion.side and math.isclose(
        first.lesion.ml, second.lesion.ml, rel_tol=0.1
    )

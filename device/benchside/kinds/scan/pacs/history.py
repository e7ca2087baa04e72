"""Records which versions of a scan have been sent to the PACS."""

import hashlib
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from benchside.kinds.scan.review.state import ScanReview


class Delivery(NamedTuple):
    image_id: int
    step_id: int
    uid_seed: str
    error: str | None
    """None once the PACS has stored it."""
    at: float


def compute_uid_seed(review: ScanReview) -> str:
    """Return a hash of all that `review` states, so that sending it again creates no second object."""
    result = review.result
    content = result.sha256, result.model, result.lesion, review.steps
    return hashlib.sha256(msgspec.json.encode(content)).hexdigest()


def record_delivery(db: Connection, delivery: Delivery) -> None:
    db.execute("REPLACE INTO pacs_deliveries VALUES (?, ?, ?, ?, ?)", delivery)


def list_study_deliveries(db: Connection, image_id: int) -> list[Delivery]:
    """Return the deliveries of `image_id` and of the earlier results of its study, oldest first."""
    rows = db.execute(
        """SELECT * FROM pacs_deliveries WHERE image_id <= ?1 AND image_id IN (
            SELECT other.image_id FROM studies JOIN studies AS other USING (key) WHERE studies.image_id = ?1
        ) ORDER BY image_id, step_id""",
        (image_id,),
    )
    return [Delivery(*row) for row in rows.fetchall()]


def list_failed_deliveries(db: Connection, *, limit: int) -> list[Delivery]:
    """Return the newest failures after which no version of that scan was stored."""
    rows = db.execute(
        """SELECT * FROM pacs_deliveries AS failed WHERE error IS NOT NULL AND step_id = (
            SELECT max(step_id) FROM pacs_deliveries WHERE image_id = failed.image_id
        ) ORDER BY image_id DESC LIMIT ?""",
        (limit,),
    )
    return [Delivery(*row) for row in rows.fetchall()]


def is_queued(db: Connection, image_id: int) -> bool:
    query = "SELECT 1 FROM outbox WHERE channel = 'pacs' AND image_id = ?"
    return bool(db.execute(query, (image_id,)).fetchall())

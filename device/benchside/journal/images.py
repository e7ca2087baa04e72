"""The journal rows of an input image, from ingestion to its result."""

import hashlib
import os
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from sqlite3 import Connection
from typing import Literal, NamedTuple

import msgspec

from benchside.journal import outbox
from benchside.journal.database import WriterConnection, insert_rows
from benchside.journal.originals import insert_originals, load_original, read_original_blob
from benchside.mqtt.topics import to_result_topic
from benchside.results import Answer, Result
from benchside.storage.data_directory import DataDirectory

IntakeName = Literal["inbox", "watch", "mqtt", "page", "dicom"]


class PendingQueue(IntEnum):
    """The queue of a pending image. Queues are served round-robin, so a backlog in one blocks no other."""

    REQUESTS = 0
    FILES = 1
    BACKLOG = 2
    """Files found by a directory scan, or that arrived in a burst."""
    REQUEUED = 3
    """Enqueued by a journal write, not by an intake."""
    HELD = 4
    """Parts of a study that is not yet assembled. They are not analysed."""


@dataclass(slots=True, kw_only=True)
class InputRecord:
    """The journal's record of one input, with its bytes in `data` while they are in memory."""

    intake: IntakeName
    model: str
    specimen: str | None
    name: str
    source: str
    sha256: str | None
    """None for a file that could not or must not be read."""
    size: int
    received: float
    """Wall-clock time, which may be wrong. For display only."""
    monotonic_time: float = 0
    boot_count: int = 0
    relative_path: bytes | None = None
    """The file's path relative to `results`, `done` and `rejected`."""
    queue: PendingQueue = PendingQueue.REQUESTS
    incomplete_deadline: float | None = None
    """If set, a file that proves to be partially written is deleted from the queue instead of rejected."""
    revises_id: int | None = None
    """Id of the image assembled from the study before late files arrived. An unchanged finding is not
    repeated.
    """
    id: int = 0
    """Assigned when the image is accepted."""
    rejection: Answer | None = None
    """The `rejected` answer, if the intake has already determined it."""
    data: bytes | None = None

    @property
    def watch_name(self) -> str | None:
        """The name of the watched directory that it came from, which starts its `relative_path`."""
        return (
            os.fsdecode(self.relative_path.partition(b"/")[0])
            if self.intake == "watch" and self.relative_path
            else None
        )


class ResultRecord(NamedTuple):
    image: InputRecord
    result: Result
    body: bytes
    setup_hash: str | None = None
    """For a possibly transient rejection: identifies the models and options in effect at the time."""


class PreviousRequest(NamedTuple):
    """A previous identical request, and the setup and model version of its result if it has one."""

    id: int
    setup_hash: str | None = None
    model_version: str | None = None


_IMAGE_COLUMNS = "intake, model, specimen, name, source, sha256, size, received, steady, boot, place"
_PENDING_COLUMNS = f"{_IMAGE_COLUMNS}, queue, patient_until, revises, id, refusal"
_RECORD_FIELDS = (
    "intake",
    "model",
    "specimen",
    "name",
    "source",
    "sha256",
    "size",
    "received",
    "monotonic_time",
    "boot_count",
    "relative_path",
    "queue",
    "incomplete_deadline",
    "revises_id",
    "id",
)


def insert_images(db: Connection, images: Sequence[InputRecord]) -> None:
    """Insert `images` with their bytes. Each is pending until its result is inserted."""
    rows = [
        (
            *(image.id, image.intake, image.model, image.specimen, image.name, image.source),
            *(
                image.sha256,
                image.size,
                image.received,
                image.monotonic_time,
                image.boot_count,
                image.relative_path,
            ),
        )
        for image in images
    ]
    insert_rows(db, f"INSERT INTO images (id, {_IMAGE_COLUMNS})", rows)
    insert_originals(db, [(image.id, image.data) for image in images if image.data is not None])
    pending_rows = [
        (
            *(image.id, int(image.queue), image.rejection and msgspec.json.encode(image.rejection)),
            *(image.incomplete_deadline, image.revises_id),
        )
        for image in images
    ]
    insert_rows(db, "INSERT INTO pending", pending_rows)


def insert_results(db: Connection, results: Sequence[ResultRecord]) -> None:
    """Insert `results`.

    For each, a trigger deletes the pending row, moves the replies to the outbox and updates the counts.
    """
    rows = [
        (image.id, image.received, image.model, image.specimen, result.status, setup_hash, body)
        for image, result, body, setup_hash in results
    ]
    insert_rows(db, "INSERT INTO results (image_id, received, model, specimen, status, setup, body)", rows)


def delete_pending_image(db: Connection, image_id: int) -> None:
    """Delete the pending image `image_id` and all rows that refer to it."""
    for table in ("pending", "originals", "studies"):
        db.execute(f"DELETE FROM {table} WHERE image_id = ?", (image_id,))
    db.execute("DELETE FROM images WHERE id = ?", (image_id,))
    db.execute("DELETE FROM replies WHERE awaited = ?", (image_id,))


def requeue_image(
    db: Connection,
    data_directory: DataDirectory,
    image_id: int,
    *,
    received: float,
    monotonic_time: float,
    boot_count: int,
) -> int | None:
    """Enqueue a copy of the stored image `image_id` as a new image.

    Return the new id, or None if the original bytes are no longer available.
    """
    assert isinstance(db, WriterConnection)
    if (data := load_original(db, data_directory, image_id)) is None:
        return None
    image = replace(load_image(db, image_id), queue=PendingQueue.REQUEUED, data=data)
    image = replace(
        image, id=next(db.image_ids), received=received, monotonic_time=monotonic_time, boot_count=boot_count
    )
    insert_images(db, [image])
    if image.relative_path is not None:
        outbox.enqueue_after_result(
            db, image.id, [outbox.ResultFileAddress(None, b"", "", image.relative_path)]
        )
    elif image.intake == "mqtt":
        outbox.enqueue_after_result(db, image.id, [outbox.TopicAddress(to_result_topic(image.source))])
    return image.id


def load_image(db: Connection, image_id: int) -> InputRecord:
    """Return the record of `image_id` as it was ingested, without `data`."""
    (row,) = db.execute(f"SELECT {_IMAGE_COLUMNS} FROM images WHERE id = ?", (image_id,)).fetchall()
    return InputRecord(**dict(zip(_RECORD_FIELDS, row, strict=False)), id=image_id)


def get_result_json(db: Connection, image_id: int) -> bytes | None:
    """Return the result JSON of `image_id`, or None while the image is pending."""
    rows = db.execute("SELECT body FROM results WHERE image_id = ?", (image_id,)).fetchall()
    return bytes(rows[0][0]) if rows else None


def list_held_images(db: Connection) -> list[InputRecord]:
    """Return the images in the `HELD` queue in order of receipt, without `data`."""
    return _query_pending_images(db, "queue >= 3 AND queue = ? ORDER BY image_id", [int(PendingQueue.HELD)])


def release_held_image(db: Connection, image_id: int) -> None:
    """Move the held image `image_id`, which is not part of a study, to a queue that is analysed."""
    db.execute("UPDATE pending SET queue = ? WHERE image_id = ?", (int(PendingQueue.REQUEUED), image_id))


def attach_part(db: Connection, part_id: int, parent_id: int) -> None:
    """Make the held image `part_id` a part of `parent_id`.

    A part gets no result of its own. Its inbox file is moved once the parent has a result.
    """
    db.execute("UPDATE images SET whole = ? WHERE id = ?", (parent_id, part_id))
    db.execute("DELETE FROM pending WHERE image_id = ?", (part_id,))
    file_addresses = [
        address
        for address in outbox.get_reply_addresses(db, part_id)
        if isinstance(address, outbox.ResultFileAddress)
    ]
    db.execute("DELETE FROM replies WHERE awaited = ?", (part_id,))
    outbox.enqueue_after_result(
        db, parent_id, [msgspec.structs.replace(address, part_id=part_id) for address in file_addresses]
    )


def find_request(db: Connection, topic: str, sha256: str) -> PreviousRequest | None:
    """Return the newest MQTT request with this `topic` and `sha256`, or None."""
    rows = db.execute(
        """SELECT images.id, setup, json_extract(CAST(body AS TEXT), '$.model.version')
        FROM images LEFT JOIN results ON image_id = coalesce(whole, images.id)
        WHERE intake = 'mqtt' AND source = ? AND sha256 = ? ORDER BY images.id DESC LIMIT 1""",
        (topic, sha256),
    ).fetchall()
    return PreviousRequest(*rows[0]) if rows else None


def resend_result(
    db: Connection, image_id: int, topic: str, replies: Sequence[outbox.Address], *, before_id: int
) -> None:
    """Send the result of `image_id` to `replies` again.

    It is ordered after the results of pending images on `topic` with ids below `before_id`.
    """
    image_id = db.execute("SELECT coalesce(whole, id) FROM images WHERE id = ?", (image_id,)).fetchone()[0]
    last_pending_id = db.execute(
        """SELECT max(id) FROM images JOIN pending ON image_id = id
        WHERE intake = 'mqtt' AND source = ? AND queue = ? AND id < ?""",
        (topic, int(PendingQueue.REQUESTS), before_id),
    ).fetchone()[0]
    must_keep_order = last_pending_id is not None and get_pending_queue(db, image_id) in (
        None,
        PendingQueue.REQUESTS,
    )
    outbox.enqueue_after_result(
        db, last_pending_id if must_keep_order else image_id, replies, image_id=image_id
    )


def get_pending_queue(db: Connection, image_id: int) -> PendingQueue | None:
    """Return the queue of `image_id`, or None if it is no longer pending."""
    rows = db.execute("SELECT queue FROM pending WHERE image_id = ?", (image_id,)).fetchall()
    return PendingQueue(rows[0][0]) if rows else None


def list_pending_images(
    db: Connection, queue: PendingQueue, *, after_id: int, limit: int
) -> list[InputRecord]:
    """Return up to `limit` images in `queue` with ids above `after_id`, without `data`."""
    index_condition = "queue >= 3 AND" if queue >= PendingQueue.REQUEUED else ""
    return _query_pending_images(
        db,
        f"{index_condition} queue = ? AND image_id > ? ORDER BY image_id LIMIT ?",
        [int(queue), after_id, limit],
    )


def load_pending_data(db: Connection, image: InputRecord) -> bytes:
    """Return the stored bytes of `image`. Raise `sqlite3.DatabaseError` if the SHA-256 does not match."""
    data = read_original_blob(db, image.id) or b""
    if hashlib.sha256(data).hexdigest() != image.sha256:
        raise sqlite3.DatabaseError(f"image {image.id} does not match its stored SHA-256")
    return data


def count_pending(db: Connection) -> dict[PendingQueue, tuple[int, int]]:
    """Return the image count and total bytes of each non-empty queue."""
    query = "SELECT queue, count(*), sum(size) FROM pending JOIN images ON id = image_id GROUP BY queue"
    return {PendingQueue(queue): (count, size) for queue, count, size in db.execute(query)}


def count_internal_queue(db: Connection, queue: PendingQueue) -> int:
    """Return the number of images in `queue`, which must be `REQUEUED` or `HELD`."""
    query = "SELECT count(*) FROM pending WHERE queue >= 3 AND queue = ?"
    return int(db.execute(query, (int(queue),)).fetchall()[0][0])


def get_last_image_id(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM images").fetchall()[0][0])


def count_results(db: Connection) -> dict[str, int]:
    """Return the number of results for each status."""
    return {"ok": 0, "uncertain": 0, "rejected": 0, **dict(db.execute("SELECT status, count FROM counts"))}


def _query_pending_images(db: Connection, condition: str, values: Sequence[object]) -> list[InputRecord]:
    query = f"SELECT {_PENDING_COLUMNS} FROM pending CROSS JOIN images ON id = image_id WHERE {condition}"
    images = []
    for *row, rejection_json in db.execute(query, values).fetchall():
        image = InputRecord(**dict(zip(_RECORD_FIELDS, row, strict=False)))
        image.queue, image.rejection = (
            PendingQueue(image.queue),
            rejection_json and msgspec.json.decode(rejection_json, type=Answer),
        )
        images.append(image)
    return images

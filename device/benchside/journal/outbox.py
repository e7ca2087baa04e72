"""The outbox: undelivered messages and their addresses. A row is deleted only after confirmed delivery."""

import asyncio
from collections.abc import Callable, Sequence
from sqlite3 import Connection
from typing import ClassVar, Literal, NamedTuple

import msgspec

from benchside.journal.database import insert_rows
from benchside.journal.originals import read_original_blob
from benchside.journal.writer import Journal, WriteOperation

Channel = Literal["file", "mqtt", "pacs"]

# Losing the deletion of a delivered message only repeats the delivery, so it can wait for another commit.
_DELETE_DELAY_S = 0.25


class TopicAddress(msgspec.Struct, frozen=True, array_like=True):
    channel: ClassVar[Channel] = "mqtt"
    topic: str
    correlation_data: bytes | None = None
    is_response_topic: bool = False
    """The publisher chose this topic, so the broker may legitimately refuse it."""


class _FileAddressBase(msgspec.Struct, frozen=True, array_like=True):
    channel: ClassVar[Channel] = "file"


class ResultFileAddress(_FileAddressBase, frozen=True, tag="result"):
    directory_name: str | None
    """The watched directory's name, '' for the inbox, or None for an image that is in neither."""
    path: bytes
    """The image's path relative to that directory."""
    fingerprint: str
    relative_path: bytes
    """Its path relative to `results`, `done` and `rejected`."""
    unused: bool = False
    """Messages stored by journal format 1 have a value at this position."""
    part_id: int | None = None
    """The file's own image id, if it is a part of the classified image. A part gets no result file."""


class SupersededResultAddress(_FileAddressBase, frozen=True, tag="older"):
    """Renames an existing result file with a numeric suffix, since a newer image has the same name."""

    relative_path: bytes


class CountFileAddress(_FileAddressBase, frozen=True, tag="count"):
    directory: bytes
    """The specimen's directory, relative to `results`."""
    previous_directory: bytes | None = None
    """Its former directory, which a later specimen with the same name now uses."""


class RelocatedResultAddress(_FileAddressBase, frozen=True, tag="earlier"):
    """Moves a result to `new_relative_path`, since a later specimen has reused its specimen's name."""

    relative_path: bytes
    new_relative_path: bytes


class PacsAddress(msgspec.Struct, frozen=True, array_like=True):
    channel: ClassVar[Channel] = "pacs"
    step_id: int = 0
    """The step that signed the scan, or 0 for the model's own answer."""


FileAddress = ResultFileAddress | SupersededResultAddress | CountFileAddress | RelocatedResultAddress
Address = TopicAddress | FileAddress | PacsAddress

_encode_address = msgspec.msgpack.Encoder().encode
decode_topic_address = msgspec.msgpack.Decoder(TopicAddress).decode
decode_file_address = msgspec.msgpack.Decoder(FileAddress).decode
decode_pacs_address = msgspec.msgpack.Decoder(PacsAddress).decode
_REPLY_DECODERS: dict[Channel, Callable[[bytes], Address]] = {
    "mqtt": decode_topic_address,
    "file": decode_file_address,
    "pacs": decode_pacs_address,
}


class OutboxMessage(NamedTuple):
    id: int
    address: bytes
    image_id: int | None
    body: bytes
    is_rejected: bool


def enqueue_message(
    db: Connection, address: Address, *, image_id: int | None = None, body: bytes | None = None
) -> None:
    """Add a message for `address`. Its payload is `body`, or else the result of `image_id`."""
    row = address.channel, _encode_address(address), image_id, body
    db.execute("INSERT INTO outbox VALUES (NULL, ?, ?, ?, ?)", row)


def insert_replies(db: Connection, replies: Sequence[tuple[int, Sequence[Address]]]) -> None:
    """Store `replies`: for each new image id, the addresses to which its result will be sent."""
    rows = [
        (image_id, position, address.channel, _encode_address(address), image_id)
        for image_id, addresses in replies
        for position, address in enumerate(addresses)
    ]
    insert_rows(db, "INSERT INTO replies", rows)


def enqueue_after_result(
    db: Connection, awaited_id: int, addresses: Sequence[Address], *, image_id: int | None = None
) -> None:
    """Enqueue the result of `image_id` for `addresses`, after the messages of `awaited_id`.

    `image_id` defaults to `awaited_id`.
    """
    pending_rows = db.execute("SELECT 1 FROM pending WHERE image_id = ?", (awaited_id,)).fetchall()
    for address in addresses:
        if not pending_rows:
            enqueue_message(db, address, image_id=image_id or awaited_id)
            continue
        row = address.channel, _encode_address(address), image_id or awaited_id
        query = "SELECT position, channel, address, image_id FROM replies WHERE awaited = ?"
        last_rows = db.execute(f"{query} ORDER BY position DESC LIMIT 1", (awaited_id,)).fetchall()
        # A sender that retries while its request is pending gets one reply, not one per attempt.
        if not last_rows or last_rows[0][1:] != row:
            position = last_rows[0][0] + 1 if last_rows else 0
            db.execute("INSERT INTO replies VALUES (?, ?, ?, ?, ?)", (awaited_id, position, *row))


def get_reply_addresses(db: Connection, image_id: int) -> list[Address]:
    """Return the addresses to which the result of the pending image `image_id` will be sent."""
    rows = db.execute("SELECT channel, address FROM replies WHERE awaited = ? ORDER BY position", (image_id,))
    return [_REPLY_DECODERS[channel](address) for channel, address in rows]


def count_messages(db: Connection) -> int:
    """Count the undelivered messages. Those for the LIS have their own table, since they are kept."""
    query = "SELECT (SELECT count(*) FROM outbox) + (SELECT count(*) FROM lis_messages WHERE is_pending)"
    return int(db.execute(query).fetchall()[0][0])


class Outbox:
    """Returns one channel's messages in order, each only once unless it is requeued."""

    def __init__(self, journal: Journal, channel: Channel) -> None:
        self._journal = journal
        self._channel = channel
        self._cursor = 0
        self._in_flight_ids: set[int] = set()
        self._delivered_ids: list[int] = []
        self._changed = asyncio.Event()
        self._changed.set()
        journal.add_commit_listener(self._changed.set)

    async def wait_for_change(self) -> None:
        """Wait until more messages may be available: after a commit, `wake` or `rewind`."""
        await self._changed.wait()
        self._changed.clear()

    def wake(self) -> None:
        self._changed.set()

    def take_messages(self, limit: int) -> list[OutboxMessage]:
        """Return up to `limit` messages that are not in flight, and mark them as in flight."""
        while True:
            rows = self._journal.reader.execute(
                """SELECT outbox.id, address, outbox.image_id, coalesce(outbox.body, results.body, x''),
                status IS 'rejected' FROM outbox LEFT JOIN results USING (image_id)
                WHERE channel = ? AND outbox.id > ? ORDER BY outbox.id LIMIT ?""",
                (self._channel, self._cursor, limit),
            ).fetchall()
            if not rows:
                return []
            self._cursor = rows[-1][0]
            if messages := [OutboxMessage(*row) for row in rows if row[0] not in self._in_flight_ids]:
                self._in_flight_ids.update(message.id for message in messages)
                return messages

    def load_payload(self, image_id: int) -> bytes | None:
        """Return the journal's blob of the image `image_id`, or None if there is none."""
        return read_original_blob(self._journal.reader, image_id)

    def mark_delivered(self, message_id: int, extra_write: WriteOperation | None = None) -> None:
        """Schedule the deletion of `message_id`. `extra_write` runs in the same commit."""
        self._delivered_ids.append(message_id)
        if extra_write is not None:
            self._journal.enqueue_write(extra_write, max_delay_s=_DELETE_DELAY_S)
        self._journal.add_pre_commit_hook(self._delete_delivered, max_delay_s=_DELETE_DELAY_S)

    def enqueue_write(self, write: WriteOperation) -> None:
        """Queue `write`, which records state for a message that remains in the outbox."""
        self._journal.enqueue_write(write)

    async def flush(self) -> bool:
        """Wait for the deletions scheduled so far, and return whether they were committed."""
        await self._journal.flush()
        return self._journal.error is None

    def requeue_message(self, message_id: int) -> None:
        """Make `message_id` available to `take_messages` again after the next `rewind`."""
        self._in_flight_ids.discard(message_id)

    def rewind(self) -> None:
        """Reset the cursor to the oldest message."""
        self._cursor = 0
        self._changed.set()

    def _delete_delivered(self) -> None:
        ids, self._delivered_ids = self._delivered_ids, []
        ids_json = msgspec.json.encode(ids).decode()
        self._journal.enqueue_write(
            lambda db: db.execute(
                "DELETE FROM outbox WHERE id IN (SELECT value FROM json_each(?))", (ids_json,)
            ),
            lambda: self._in_flight_ids.difference_update(ids),
        )

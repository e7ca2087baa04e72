"""The journal's record of each message for the LIS, and of its delivery."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Literal

import msgspec

from benchside.kinds.smear.lis.acknowledgements import Outcome
from benchside.specimens.steps import Actor, record_step

State = Literal[
    "queued",
    "unanswered",
    "refused",
    "restored",
    "duplicate",
    "overtaken",
    "received",
    "accepted",
    "warned",
    "superseded",
    "discarded",
]
# A pending message is either active, and sent until it is delivered, or held until a person releases it.
ACTIVE_STATES = "queued", "unanswered", "refused"
HELD_STATES = "restored", "duplicate", "overtaken"
DELIVERED_STATES = "received", "accepted", "warned"
# The states of a message that the LIS has, or will get without a person's help.
OUTGOING_STATES = (*ACTIVE_STATES, *DELIVERED_STATES)

# The values of OBR-25.
ResultStatus = Literal["F", "C", "X"]


class LisMessage(msgspec.Struct, frozen=True, kw_only=True):
    """A row of `lis_messages`. Its text is built from the signed count each time that it is sent."""

    id: int | None = None
    specimen_id: int
    version: int
    """The signed version that it reports or withdraws."""
    accession: str
    result_status: ResultStatus
    state: State = "queued"
    queued_at: float
    control_id: str | None = None
    """None for a message of journal format 2, which derived it from the signature."""
    detail: str = ""
    """The cause of `state`. It may quote the LIS, so only a user who is logged in may see it."""
    unrefused_attempts: int = 0
    """The transmissions that the LIS may have filed. Each is counted before it starts."""
    is_test: bool = False
    withdrawal_reason: str = ""
    lis_order: bytes | None = None
    """JSON of the `Order` that it answers."""

    @property
    def is_withdrawal(self) -> bool:
        return self.result_status == "X"

    @property
    def is_pending(self) -> bool:
        return self.state in ACTIVE_STATES or self.is_held

    @property
    def is_held(self) -> bool:
        return self.state in HELD_STATES

    @property
    def subject(self) -> str:
        return f"{'the withdrawal of ' * self.is_withdrawal}version {self.version}"


_COLUMNS = LisMessage.__struct_fields__


def list_specimen_messages(db: Connection, specimen_id: int) -> list[LisMessage]:
    return _query_messages(db, "specimen_id = ? ORDER BY id", [specimen_id])


def list_pending_messages(db: Connection, *, limit: int = -1) -> list[LisMessage]:
    return _query_messages(db, "is_pending ORDER BY id LIMIT ?", [limit])


def list_next_messages(db: Connection) -> list[tuple[int, str, State]]:
    """Return the id, accession and state of each accession's oldest active message, the oldest first."""
    query = f"""SELECT min(id), accession, state FROM lis_messages INDEXED BY lis_messages_pending
        WHERE is_pending AND state IN {ACTIVE_STATES} GROUP BY accession ORDER BY 1"""
    return db.execute(query).fetchall()


def get_last_message_id(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM lis_messages").fetchall()[0][0])


def list_current_messages(db: Connection, specimen_id: int) -> list[LisMessage]:
    """Return the specimen's pending messages, or else its last one."""
    messages = list_specimen_messages(db, specimen_id)
    return [message for message in messages if message.is_pending] or messages[-1:]


def list_restored_specimens(db: Connection) -> list[int]:
    """Return the ids of the specimens with a message that is held after a restore, the oldest first."""
    query = "SELECT DISTINCT specimen_id FROM lis_messages WHERE is_pending AND state = 'restored' ORDER BY 1"
    return [specimen_id for (specimen_id,) in db.execute(query)]


def list_reportable_specimens(db: Connection, *, since: float) -> list[int]:
    """Return the ids of the signed specimens with a last image from `since`, the oldest first."""
    query = (
        "SELECT id FROM specimens WHERE coalesce(signature_id, amendment_id) AND last_image >= ? ORDER BY id"
    )
    return [specimen_id for (specimen_id,) in db.execute(query, (since,))]


def count_pending_messages(db: Connection) -> dict[State, int]:
    return dict(db.execute("SELECT state, count(*) FROM lis_messages WHERE is_pending GROUP BY state"))


def insert_message(db: Connection, message: LisMessage, actor: Actor) -> None:
    query = f"INSERT INTO lis_messages ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})"
    db.execute(query, msgspec.structs.astuple(message))
    _record_state_step(db, message, actor)
    _hold_overtaken_messages(db, message.accession, actor)


def set_message_state(db: Connection, message: LisMessage, state: State, actor: Actor, detail: str) -> None:
    """Store `state` and `detail`, with an audit step if `state` is new. Each retry may bring a new detail."""
    db.execute("UPDATE lis_messages SET state = ?, detail = ? WHERE id = ?", (state, detail, message.id))
    if state != message.state:
        _record_state_step(db, msgspec.structs.replace(message, state=state, detail=detail), actor)


def begin_attempt(db: Connection, message_id: int) -> LisMessage | None:
    """Count a transmission and return the message, or None if it is no longer active."""
    query = f"""UPDATE lis_messages SET unrefused_attempts = unrefused_attempts + 1
        WHERE id = ? AND state IN {ACTIVE_STATES}"""
    return _load_message(db, message_id) if db.execute(query, (message_id,)).rowcount else None


def record_outcome(db: Connection, message_id: int, outcome: Outcome, actor: Actor) -> None:
    """Store the `outcome` of the transmission that `begin_attempt` has counted."""
    message = _load_message(db, message_id)
    state: State = outcome.state
    # Unless an earlier transmission can have arrived, the LIS means another result with the same key.
    if state == "duplicate" and message.unrefused_attempts > 1:
        state = "accepted"
    if state in ("refused", "duplicate"):
        query = "UPDATE lis_messages SET unrefused_attempts = unrefused_attempts - 1 WHERE id = ?"
        db.execute(query, (message_id,))
    if state not in DELIVERED_STATES:
        if message.state not in OUTGOING_STATES:
            return
        # A refusal that follows a commit acknowledgement must not revive a result that has been replaced.
        if not message.is_withdrawal and list_specimen_messages(db, message.specimen_id)[-1].id != message_id:
            state = "superseded"
    set_message_state(db, message, state, actor, outcome.detail)
    _hold_overtaken_messages(db, message.accession, actor)


def _hold_overtaken_messages(db: Connection, accession: str, actor: Actor) -> None:
    """Hold the refused messages of `accession` that precede another, which would otherwise wait for ever."""
    condition = f"""accession = ?1 AND state = 'refused'
        AND id < (SELECT max(id) FROM lis_messages WHERE accession = ?1 AND state IN {OUTGOING_STATES})"""
    for message in _query_messages(db, condition, [accession]):
        set_message_state(db, message, "overtaken", actor, message.detail)


def _record_state_step(db: Connection, message: LisMessage, actor: Actor) -> None:
    note = ": ".join(filter(None, [message.subject, message.detail]))
    record_step(db, message.specimen_id, actor, f"lis_{message.state}", note)


def _load_message(db: Connection, message_id: int) -> LisMessage:
    return _query_messages(db, "id = ?", [message_id])[0]


def _query_messages(db: Connection, condition: str, parameters: Sequence[object]) -> list[LisMessage]:
    rows = db.execute(f"SELECT {', '.join(_COLUMNS)} FROM lis_messages WHERE {condition}", parameters)
    return [
        msgspec.convert(dict(zip(_COLUMNS, row, strict=True)), LisMessage, strict=False)
        for row in rows.fetchall()
    ]

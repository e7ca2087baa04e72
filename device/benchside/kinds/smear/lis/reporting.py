"""Decides which messages a signature, a voiding or a person's request sends to the LIS.

Each function runs in the caller's transaction, so a signature and its message are committed together.
"""

from sqlite3 import Connection

import msgspec

from benchside.errors import CommandRefusedError
from benchside.kinds.smear.counts.count import Decision, SpecimenCount
from benchside.kinds.smear.lis.er7 import create_control_id
from benchside.kinds.smear.lis.messages import (
    OUTGOING_STATES,
    LisMessage,
    ResultStatus,
    insert_message,
    list_specimen_messages,
    set_message_state,
)
from benchside.kinds.smear.lis.oru import parse_timestamp
from benchside.kinds.smear.lis.restore import is_restored_specimen, record_release
from benchside.kinds.smear.lis.worklist import find_answered_order, get_patient_id
from benchside.specimens.steps import Actor


def queue_result(db: Connection, count: SpecimenCount, actor: Actor, *, test_mode: bool) -> None:
    """Queue the last signed version of `count`. A result that went to another patient is withdrawn first."""
    status: ResultStatus = "C" if len(count.versions) > 1 else "F"
    if filed := _find_filed_result(db, count):
        filed_patient_id = get_patient_id(count.versions[filed.version - 1])
        if filed_patient_id not in (None, get_patient_id(count.versions[-1])):
            _queue_message(db, count, _build_withdrawal(filed, "It was sent for the wrong patient."), actor)
            status = "F"
    _queue_message(db, count, _build_result(db, count, status, test_mode), actor)


def queue_withdrawal(db: Connection, count: SpecimenCount, actor: Actor) -> None:
    """Stop the results of the voided `count`, and withdraw the last one that the LIS may have filed."""
    assert count.voided is not None
    _supersede_results(db, count, actor)
    if filed := _find_filed_result(db, count):
        _queue_message(db, count, build_voiding_message(filed, count.voided), actor)


def build_voiding_message(result: LisMessage, voided: Decision) -> LisMessage:
    withdrawal = _build_withdrawal(result, f"Voided by {voided.by}: {voided.reason}")
    return msgspec.structs.replace(withdrawal, control_id=None, queued_at=parse_timestamp(voided.at))


def resend_specimen(db: Connection, count: SpecimenCount, actor: Actor, *, test_mode: bool) -> None:
    """Queue the specimen's last signed version, or its withdrawal, under a new control ID."""
    messages = list_specimen_messages(db, count.number)
    if any(message.is_held for message in messages):
        raise CommandRefusedError("a message of this specimen is held; release or discard it")
    if not count.versions:
        raise CommandRefusedError("this specimen has never been signed")
    if count.voided and not (messages and messages[-1].is_withdrawal):
        raise CommandRefusedError("this specimen is voided, and the LIS has no result of it")
    if count.voided:
        _replace_message(db, count, messages[-1], actor)
    elif messages and messages[-1].version == len(count.versions):
        _queue_message(db, count, _build_result(db, count, messages[-1].result_status, test_mode), actor)
    else:
        queue_result(db, count, actor, test_mode=test_mode)


def release_specimen(db: Connection, count: SpecimenCount, actor: Actor, *, test_mode: bool) -> None:
    """Queue the specimen's held messages anew. A result goes as a correction, since the LIS may hold one."""
    held_messages = [message for message in list_specimen_messages(db, count.number) if message.is_held]
    if not held_messages:
        raise CommandRefusedError("no message of this specimen is held")
    record_release(db, count.number, actor)
    # Releasing a restored message does not also decide to replace a later specimen's result.
    may_overtake = any(message.state == "overtaken" for message in held_messages)
    for message in held_messages:
        if message.is_withdrawal:
            _replace_message(db, count, message, actor, may_overtake=may_overtake)
    if not count.voided:
        _queue_message(db, count, _build_result(db, count, "C", test_mode), actor, may_overtake=may_overtake)


def discard_messages(db: Connection, count: SpecimenCount, actor: Actor) -> None:
    pending_messages = [message for message in list_specimen_messages(db, count.number) if message.is_pending]
    if not pending_messages:
        raise CommandRefusedError("no message of this specimen is waiting")
    for message in pending_messages:
        set_message_state(db, message, "discarded", actor, "")


def _find_filed_result(db: Connection, count: SpecimenCount) -> LisMessage | None:
    """Return the specimen's last result that the LIS may have filed, unless a withdrawal follows it."""
    for message in reversed(list_specimen_messages(db, count.number)):
        if message.is_withdrawal:
            break
        if message.unrefused_attempts:
            return message
    return None


def _build_result(db: Connection, count: SpecimenCount, status: ResultStatus, test_mode: bool) -> LisMessage:
    order = find_answered_order(db, count.versions[-1])
    return LisMessage(
        specimen_id=count.number,
        version=len(count.versions),
        accession=count.specimen,
        result_status=status,
        queued_at=0,
        # A production result must get its corrections, whatever the mode is by then.
        is_test=test_mode and all(message.is_test for message in list_specimen_messages(db, count.number)),
        lis_order=msgspec.json.encode(order) if order else None,
    )


def _build_withdrawal(result: LisMessage, reason: str) -> LisMessage:
    return msgspec.structs.replace(result, result_status="X", withdrawal_reason=reason)


def _replace_message(
    db: Connection, count: SpecimenCount, message: LisMessage, actor: Actor, *, may_overtake: bool = False
) -> None:
    if message.is_pending:
        set_message_state(db, message, "superseded", actor, "")
    _queue_message(db, count, message, actor, may_overtake=may_overtake)


def _queue_message(
    db: Connection, count: SpecimenCount, template: LisMessage, actor: Actor, *, may_overtake: bool = False
) -> None:
    """Insert a message with the content of `template`. It is held if it could replace a newer result."""
    _supersede_results(db, count, actor)
    is_restored = is_restored_specimen(db, count.number)
    is_overtaken = not may_overtake and _has_reported_successor(db, count)
    message = msgspec.structs.replace(
        template,
        id=None,
        state="restored" if is_restored else "overtaken" if is_overtaken else "queued",
        queued_at=actor.wall_time,
        control_id=create_control_id(),
        detail="",
        # A result may have been sent between the backup and the restore.
        unrefused_attempts=int(is_restored),
    )
    insert_message(db, message, actor)


def _supersede_results(db: Connection, count: SpecimenCount, actor: Actor) -> None:
    for message in list_specimen_messages(db, count.number):
        if message.is_pending and not message.is_withdrawal:
            set_message_state(db, message, "superseded", actor, "")


def _has_reported_successor(db: Connection, count: SpecimenCount) -> bool:
    """Return whether a later specimen with the name and model of `count` is reported to the LIS."""
    query = f"""SELECT 1 FROM lis_messages JOIN specimens ON specimens.id = specimen_id
        WHERE accession = ? AND model = ? AND specimen_id > ? AND state IN {OUTGOING_STATES}"""
    return bool(db.execute(query, (count.specimen, count.model, count.number)).fetchall())

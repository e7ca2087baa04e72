"""The worklist: stores the LIS's orders, and gives each specimen the patient data of its own."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from benchside.errors import CommandRefusedError
from benchside.journal.retention import DAY_S
from benchside.kinds.smear.counts.count import SpecimenCount
from benchside.kinds.smear.counts.details import apply_order
from benchside.kinds.smear.counts.queries import load_rules
from benchside.kinds.smear.lis.orders import Order, OrderChange, decode_order
from benchside.specimens.steps import Actor, record_step

# A new order that equals one of this age or less is taken for its retransmission.
_RETRANSMISSION_WINDOW_S = 3600


class WorklistEntry(NamedTuple):
    id: int
    order: Order
    received_at: float
    specimen_id: int | None
    is_cancelled: bool


def get_patient_id(count: SpecimenCount) -> str | None:
    return count.patient.id if count.patient else None


def list_open_entries(db: Connection, *, limit: int = -1) -> list[WorklistEntry]:
    """Return the orders whose specimen is absent, open or being amended, the urgent ones first."""
    condition = """NOT is_cancelled AND (specimen_id IS NULL OR specimen_id IN (
            SELECT id FROM specimens WHERE signature_id IS NULL
        )) ORDER BY json_extract(CAST(body AS TEXT), '$.is_urgent') DESC, id LIMIT ?"""
    return _query_entries(db, condition, [limit])


def list_specimen_entries(db: Connection, specimen_id: int) -> list[WorklistEntry]:
    return _query_entries(db, "specimen_id = ? ORDER BY id", [specimen_id])


def find_answered_order(db: Connection, count: SpecimenCount) -> Order | None:
    """Return the specimen's latest order for the patient of `count`, preferably one that is not cancelled."""
    entries = sorted(list_specimen_entries(db, count.number), key=lambda entry: not entry.is_cancelled)
    orders = (entry.order for entry in reversed(entries))
    return next((order for order in orders if order.patient.id in (None, get_patient_id(count))), None)


def find_patient_conflict(db: Connection, count: SpecimenCount) -> str | None:
    """Return why the orders leave the patient of `count` in doubt, or None. It names no patient."""
    patient_ids = _list_ordered_patient_ids(db, count.number)
    if len(patient_ids) > 1:
        return "the LIS has ordered this name for several patients; remove the wrong order from the worklist"
    if patient_ids and get_patient_id(count) not in patient_ids:
        return "the LIS's order is for another patient; correct the patient's id, or remove the order"
    return None


def store_order(db: Connection, change: OrderChange, actor: Actor) -> None:
    """Apply `change` to the worklist, and to the unsigned specimen that it belongs to."""
    order = change.order
    row: dict[str, object] = {
        "accession": order.accession,
        "placer_number": order.placer_id,
        "test_code": order.test_code,
        "patient_id": order.patient.id,
        "body": msgspec.json.encode(order),
        "received_at": actor.wall_time,
        "steady": actor.monotonic_time,
    }
    earlier_entries = _find_earlier_entries(db, change, row)
    if change.action == "cancel":
        for entry in earlier_entries:
            _cancel_entry(db, entry, actor)
        return
    earlier = earlier_entries[-1] if earlier_entries else None
    specimen_id = (earlier and earlier.specimen_id) or _find_waiting_specimen(db, order, actor)
    row |= {"id": earlier.id if earlier else None, "specimen_id": specimen_id}
    db.execute(f"REPLACE INTO lis_orders ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
    if specimen_id:
        _apply_orders(db, specimen_id, actor)


def remove_order(db: Connection, order_id: int, actor: Actor) -> None:
    if not (entries := _query_entries(db, "id = ? AND NOT is_cancelled", [order_id])):
        raise CommandRefusedError("this order is no longer on the worklist")
    _cancel_entry(db, entries[0], actor)


def attach_orders(db: Connection, specimen_id: int, actor: Actor) -> None:
    """Give the new specimen the orders that wait under its name."""
    query = """UPDATE lis_orders SET specimen_id = ?1 WHERE +specimen_id IS NULL AND NOT is_cancelled
        AND accession = (SELECT name FROM specimens WHERE id = ?1)"""
    if db.execute(query, (specimen_id,)).rowcount:
        _apply_orders(db, specimen_id, actor)


def attach_patient_orders(db: Connection, count: SpecimenCount) -> None:
    """Give the signed `count` the orders that wait under its name for its patient, however late they came."""
    query = """UPDATE lis_orders SET specimen_id = ?
        WHERE +specimen_id IS NULL AND accession = ? AND patient_id = ?"""
    db.execute(query, (count.number, count.specimen, get_patient_id(count)))


def detach_orders(db: Connection, specimen_id: int) -> None:
    """Return the orders of a voided specimen to the worklist."""
    db.execute("UPDATE lis_orders SET specimen_id = NULL WHERE specimen_id = ?", (specimen_id,))


def delete_expired_orders(db: Connection, keep_days: float, monotonic_time: float) -> None:
    query = "DELETE FROM lis_orders WHERE specimen_id IS NULL AND steady < ?"
    db.execute(query, (monotonic_time - keep_days * DAY_S,))


def _find_earlier_entries(db: Connection, change: OrderChange, row: dict[str, object]) -> list[WorklistEntry]:
    """Return the entries that `change` refers to, the oldest first. `row` has the columns of its order."""
    if change.action == "add":
        condition = f"""(accession, placer_number, test_code) = (:accession, :placer_number, :test_code)
            AND patient_id IS :patient_id
            AND (specimen_id IS NULL OR steady > :steady - {_RETRANSMISSION_WINDOW_S})"""
    else:
        # A cancellation may give nothing but the placer's number.
        condition = """(
            accession = :accession AND (:placer_number IN ('', placer_number) OR placer_number = '')
            OR :is_cancellation AND placer_number = :placer_number AND :placer_number != ''
        ) AND :test_code IN ('', test_code)"""
    parameters = row | {"is_cancellation": change.action == "cancel"}
    return _query_entries(db, f"{condition} AND NOT is_cancelled ORDER BY id", parameters)


def _find_waiting_specimen(db: Connection, order: Order, actor: Actor) -> int | None:
    """Return the unsigned specimen that `order` is for.

    After a pause, the name may have passed to another patient, so then the patient's id must match too.
    """
    query = """SELECT max(id) FROM specimens
        WHERE name = ? AND name_state = 'own' AND signature_id IS NULL AND void_id IS NULL
        AND (max(? - steady, ? - last_image) < ? OR json_extract(CAST(patient AS TEXT), '$.id') = ?)"""
    pause_s = load_rules(db).pause_hours * 3600
    parameters = order.accession, actor.monotonic_time, actor.wall_time, pause_s, order.patient.id
    specimen_id: int | None = db.execute(query, parameters).fetchone()[0]
    return specimen_id


def _cancel_entry(db: Connection, entry: WorklistEntry, actor: Actor) -> None:
    db.execute("UPDATE lis_orders SET is_cancelled = 1 WHERE id = ?", (entry.id,))
    if entry.specimen_id:
        record_step(db, entry.specimen_id, actor, "lis_order_cancelled", entry.order.placer_id)
        _apply_orders(db, entry.specimen_id, actor)


def _apply_orders(db: Connection, specimen_id: int, actor: Actor) -> None:
    """Give the specimen the patient data of its orders, unless they are for different patients."""
    entries = _query_entries(db, "specimen_id = ? AND NOT is_cancelled ORDER BY steady, id", [specimen_id])
    if entries and len(_list_ordered_patient_ids(db, specimen_id)) <= 1:
        patient = entries[0].order.patient
        for entry in entries[1:]:
            patient = entry.order.patient.fill_missing(patient)
        apply_order(db, specimen_id, patient, actor._replace(name="LIS"))


def _list_ordered_patient_ids(db: Connection, specimen_id: int) -> set[str]:
    query = (
        "SELECT patient_id FROM lis_orders WHERE specimen_id = ? AND NOT is_cancelled AND patient_id NOTNULL"
    )
    return {patient_id for (patient_id,) in db.execute(query, (specimen_id,))}


def _query_entries(
    db: Connection, condition: str, parameters: Sequence[object] | dict[str, object]
) -> list[WorklistEntry]:
    query = f"SELECT id, body, received_at, specimen_id, is_cancelled FROM lis_orders WHERE {condition}"
    return [
        WorklistEntry(order_id, decode_order(body), received_at, specimen_id, bool(is_cancelled))
        for order_id, body, received_at, specimen_id, is_cancelled in db.execute(query, parameters).fetchall()
    ]

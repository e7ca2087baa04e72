"""Sign and amend specimens. A signature is immutable: an amendment leads to a further one."""

from sqlite3 import Connection

import msgspec

from benchside.errors import CommandRefusedError
from benchside.kinds.smear.counts.commands import SignCommand
from benchside.kinds.smear.counts.count import Signature, SpecimenCount
from benchside.kinds.smear.counts.queries import Specimen
from benchside.kinds.smear.counts.recount import recount_specimen
from benchside.kinds.smear.counts.review import CELL_ACTIONS_SQL
from benchside.results import format_timestamp
from benchside.specimens.boards import find_board_blocker
from benchside.specimens.queries import count_pending_images
from benchside.specimens.steps import Actor, record_step
from benchside.summary import pluralise

# The keys of a count that change without a step on its cells.
_COMPARED_KEYS = "images", "rejected_images", "replaced_images", "model_versions", "patient", "film"


def find_signing_blocker(db: Connection, count: SpecimenCount) -> str | None:
    """Return why `count` cannot be signed, or None."""
    if count.signed:
        return f"{count.signed.by} has already signed this specimen"
    if count.voided:
        return "this specimen is voided"
    if blocker := (
        find_board_blocker(db, count.number)
        or find_queue_blocker(db, count.number)
        or find_held_images_blocker(count)
    ):
        return blocker
    if count.uncertain:
        return f"every uncertain cell must be settled first; {count.uncertain} left"
    if count.unchecked_fields:
        return (
            f"first look at the {pluralise(count.unchecked_fields, 'field')} in which no white cell was found"
        )
    if not count.counts:
        return "there is no counted cell to sign for"
    query = "SELECT label, count FROM tallies WHERE specimen_id = ? AND state = 'ok'"
    blast_labels = count.differential.blast_labels if count.differential else ()
    rows = db.execute(query, (count.number,))
    if unconfirmed_count := sum(cell_count for label, cell_count in rows if label in blast_labels):
        return f"a person must confirm every blast first; {unconfirmed_count} left"
    return None


def find_queue_blocker(db: Connection, specimen_id: int) -> str | None:
    if pending_count := count_pending_images(db, specimen_id):
        return f"the queue still holds {pluralise(pending_count, 'image')} of this specimen"
    return None


def find_held_images_blocker(count: SpecimenCount) -> str | None:
    if count.unreviewed:
        return f"first decide on the {pluralise(count.unreviewed.images, 'unreviewed image')}"
    return None


def sign_specimen(db: Connection, specimen: Specimen, command: SignCommand, actor: Actor) -> None:
    count, comment = specimen.count, command.comment.strip()
    if blocker := find_signing_blocker(db, count):
        raise CommandRefusedError(blocker)
    check_revision(count, command.seen)
    reason = count.amending.reason if count.amending else None
    few_cells_reason = None
    if (
        (differential := count.differential)
        and not differential.enough_cells
        and not (few_cells_reason := command.few_cells_reason.strip())
    ):
        raise CommandRefusedError(
            f"signing with {differential.white_cells} of {differential.min_cells} white cells needs a reason"
        )
    signature = Signature(
        actor.name,
        format_timestamp(actor.wall_time),
        comment,
        len(count.versions) + 1,
        reason,
        few_cells_reason,
    )
    record_step(db, specimen.id, actor, "sign", comment)
    signed_count = recount_specimen(db, specimen.id, signature=signature)
    signature_id = db.execute(
        "INSERT INTO signatures (specimen_id, reviewer, at, comment, count) VALUES (?, ?, ?, ?, ?)",
        (specimen.id, actor.name, actor.wall_time, comment, msgspec.json.encode(signed_count)),
    ).lastrowid
    _update_signature_state(db, specimen.id, actor, signature_id=signature_id, amendment_id=None)


def amend_specimen(db: Connection, specimen: Specimen, reason: str, actor: Actor) -> None:
    if not specimen.count.signed:
        raise CommandRefusedError("only a signed specimen can be amended, and this one is open")
    if not reason.strip():
        raise CommandRefusedError("an amendment needs a reason")
    step_id = record_step(db, specimen.id, actor, "amend", reason.strip())
    _update_signature_state(db, specimen.id, actor, signature_id=None, amendment_id=step_id)


def cancel_amendment(db: Connection, specimen: Specimen, actor: Actor) -> None:
    """Put the last signature back in force, unless the cells or images differ from those that it covers."""
    count = specimen.count
    if not count.amending:
        raise CommandRefusedError("this specimen is not being amended")
    query = f"""SELECT 1 FROM steps JOIN specimens ON specimens.id = specimen_id
        WHERE specimen_id = ? AND steps.id > amendment_id AND NOT undone
        AND (action IN {CELL_ACTIONS_SQL} OR action IN ('include', 'run_again', 'count_replaced', 'move'))"""
    is_unchanged = all(getattr(count, key) == getattr(count.versions[-1], key) for key in _COMPARED_KEYS)
    if not is_unchanged or db.execute(query, (specimen.id,)).fetchone():
        raise CommandRefusedError("the amendment has changed the specimen; undo that, or sign it")
    record_step(db, specimen.id, actor, "cancel_amendment")
    (signature_id,) = db.execute(
        "SELECT max(id) FROM signatures WHERE specimen_id = ?", (specimen.id,)
    ).fetchone()
    _update_signature_state(db, specimen.id, actor, signature_id=signature_id, amendment_id=None)


def check_revision(count: SpecimenCount, seen_revision: int) -> None:
    """Raise `CommandRefusedError` unless `seen_revision` is the current revision of `count`."""
    if count.revision != seen_revision:
        raise CommandRefusedError("the specimen has changed since you looked; look again")


def _update_signature_state(
    db: Connection, specimen_id: int, actor: Actor, *, signature_id: int | None, amendment_id: int | None
) -> None:
    """Store the ids, and reset the idle time, since signing and amending show that the name is still in
    use.
    """
    db.execute(
        "UPDATE specimens SET signature_id = ?, amendment_id = ?, steady = max(steady, ?) WHERE id = ?",
        (signature_id, amendment_id, actor.monotonic_time, specimen_id),
    )

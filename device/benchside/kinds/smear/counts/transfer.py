"""Void a specimen, and move images from one specimen to another.

Renaming moves all images to a new specimen and voids the old one. So all that was published, written or sent
under the old name is withdrawn, and the new name starts at version 1.
"""

from collections.abc import Sequence
from sqlite3 import Connection

from benchside.errors import CommandRefusedError
from benchside.kinds.smear.counts.commands import MoveImagesCommand, RenameCommand
from benchside.kinds.smear.counts.counter import CellCounter
from benchside.kinds.smear.counts.details import copy_details
from benchside.kinds.smear.counts.queries import Specimen, load_rules, load_specimen
from benchside.kinds.smear.counts.recount import recount_specimen
from benchside.kinds.smear.counts.signing import find_queue_blocker
from benchside.specimens import assignment, moving, sharing, specimen_images
from benchside.specimens.steps import Actor, record_step
from benchside.summary import pluralise


def void_specimen(db: Connection, specimen: Specimen, reason: str, actor: Actor) -> None:
    if specimen.count.voided:
        raise CommandRefusedError("this specimen is voided already")
    if not reason.strip():
        raise CommandRefusedError("voiding a specimen needs a reason")
    step_id = record_step(db, specimen.id, actor, "void", reason.strip())
    query = "UPDATE specimens SET void_id = ?, signature_id = NULL, amendment_id = NULL WHERE id = ?"
    db.execute(query, (step_id, specimen.id))
    for other_id in sharing.unlink_images(db, specimen.id):
        recount_specimen(db, other_id)


def rename_specimen(db: Connection, specimen: Specimen, command: RenameCommand, actor: Actor) -> int:
    """Return the id that the specimen has under its new name."""
    if specimen.count.voided:
        raise CommandRefusedError("this specimen is voided; move its images instead")
    if specimen.count.versions and not command.reason.strip():
        raise CommandRefusedError("renaming a specimen that was signed needs a reason")
    name = _parse_name(specimen, command.name)
    if assignment.find_active_specimen(db, name, specimen.count.model, actor, load_rules(db)):
        raise CommandRefusedError(f"there is a specimen named {name}; to merge the two, move the images")
    image_ids = specimen_images.list_images_in_state(db, specimen.id, *moving.MOVABLE_STATES)
    target_id = _transfer_images(db, specimen, image_ids, name, command.reason, actor, "rename")
    copy_details(db, specimen, target_id, actor)
    query = """UPDATE specimens SET unstored_fields = (SELECT unstored_fields FROM specimens WHERE id = ?)
        WHERE id = ?"""
    db.execute(query, (specimen.id, target_id))
    recount_specimen(db, target_id)
    void_specimen(db, specimen, join_note(f"Renamed to {name}", command.reason), actor)
    return target_id


def move_images(db: Connection, specimen: Specimen, command: MoveImagesCommand, actor: Actor) -> int:
    """Return the id of the specimen that has the images now. One that is left empty is voided."""
    name = _parse_name(specimen, command.name)
    image_ids = specimen_images.list_images_in_state(db, specimen.id, *moving.MOVABLE_STATES)
    if not set(command.images) <= set(image_ids):
        raise CommandRefusedError("an image has left this specimen meanwhile; look again")
    held_ids = set(command.images) & set(specimen_images.list_images_in_state(db, specimen.id, "held"))
    target_id = _transfer_images(db, specimen, command.images, name, command.reason, actor, "move")
    if held_ids:
        note = f"{pluralise(len(held_ids), 'image')} {describe_route(db, specimen, target_id)}"
        record_step(db, specimen.id, actor, "separate", note)
    recount_specimen(db, target_id)
    is_empty = not specimen_images.list_images_in_state(db, specimen.id, "counted", "held")
    if is_empty and not specimen.count.voided:
        void_specimen(db, specimen, join_note(f"Its images were moved to {name}", command.reason), actor)
    return target_id


def open_target(db: Connection, source: Specimen, name: str, first_image_id: int, actor: Actor) -> int:
    """Return the id of the unsigned specimen `name` for images of `source`, which is created if need be."""
    name = _parse_name(source, name)
    target_id = assignment.find_active_specimen(db, name, source.count.model, actor, load_rules(db))
    if target_id is None:
        return assignment.create_specimen(db, name, specimen_images.load_image_result(db, first_image_id))
    if load_specimen(db, target_id).count.signed:
        raise CommandRefusedError(f"{name} is signed; amend it first, or choose another name")
    return target_id


def _transfer_images(
    db: Connection,
    source: Specimen,
    image_ids: Sequence[int],
    name: str,
    reason: str,
    actor: Actor,
    action: str,
) -> int:
    if blocker := find_queue_blocker(db, source.id):
        raise CommandRefusedError(blocker)
    if not image_ids:
        raise CommandRefusedError("this specimen has no image")
    target_id, rules = open_target(db, source, name, min(image_ids), actor), load_rules(db)
    moving.move_images(db, source.id, target_id, image_ids, rules, CellCounter(rules))
    assignment.record_activity(db, target_id, specimen_images.load_image_result(db, max(image_ids)), actor)
    listing = ", ".join(map(str, sorted(image_ids)))
    route = describe_route(db, source, target_id)
    note = join_note(route if action == "rename" else f"images {listing} {route}", reason)
    for specimen_id in (source.id, target_id):
        record_step(db, specimen_id, actor, action, note)
    return target_id


def _parse_name(source: Specimen, text: str) -> str:
    name = text.strip()
    if not name or not name.isprintable():
        raise CommandRefusedError("the specimen needs a name, without control characters")
    if name == source.count.specimen and not source.count.voided:
        raise CommandRefusedError(f"{name} is this specimen's own name; choose another")
    return name


def describe_route(db: Connection, source: Specimen, target_id: int) -> str:
    (name,) = db.execute("SELECT name FROM specimens WHERE id = ?", (target_id,)).fetchone()
    return f"from {source.count.specimen} (number {source.id}) to {name} (number {target_id})"


def join_note(text: str, reason: str) -> str:
    return ": ".join(filter(None, [text, reason.strip()]))

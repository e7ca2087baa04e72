"""Execute a reviewer's command on a specimen, in the caller's transaction."""

from sqlite3 import Connection

from benchside.errors import CommandRefusedError
from benchside.journal.images import requeue_image
from benchside.kinds.smear.counts import commands, details, fields, transfer
from benchside.kinds.smear.counts.commands import CommandResult, SpecimenCommand
from benchside.kinds.smear.counts.counter import CellCounter
from benchside.kinds.smear.counts.queries import Specimen, load_rules, load_specimen
from benchside.kinds.smear.counts.recount import recount_specimen
from benchside.kinds.smear.counts.review import review_cells, undo_step
from benchside.kinds.smear.counts.signing import (
    amend_specimen,
    cancel_amendment,
    check_revision,
    find_held_images_blocker,
    find_queue_blocker,
    sign_specimen,
)
from benchside.specimens import specimen_images
from benchside.specimens.assignment import reassign_images, record_activity
from benchside.specimens.steps import Actor, record_step
from benchside.storage.data_directory import DataDirectory
from benchside.summary import pluralise


def execute_command(
    db: Connection, specimen_id: int, command: SpecimenCommand, actor: Actor, data_directory: DataDirectory
) -> CommandResult:
    """Apply `command` to the specimen as `actor`. On `CommandRefusedError`, the caller must roll back."""
    specimen, outcome = load_specimen(db, specimen_id), CommandResult()
    match command:
        case commands.VoidCommand():
            # They may be another patient's, and would be lost from view with this specimen.
            if blocker := find_held_images_blocker(specimen.count):
                raise CommandRefusedError(blocker)
            transfer.void_specimen(db, specimen, command.reason, actor)
        case commands.RenameCommand():
            outcome.opened = transfer.rename_specimen(db, specimen, command, actor)
        case commands.MoveImagesCommand() if not specimen.count.signed:
            outcome.opened = transfer.move_images(db, specimen, command, actor)
        case _ if voided := specimen.count.voided:
            raise CommandRefusedError(f"{voided.by} has voided this specimen; its images can only be moved")
        case commands.SignCommand():
            sign_specimen(db, specimen, command, actor)
            return outcome
        case commands.AmendCommand():
            amend_specimen(db, specimen, command.reason, actor)
        case commands.CancelAmendmentCommand():
            cancel_amendment(db, specimen, actor)
        case commands.ReconsiderCommand():
            _hold_left_out_images(db, specimen_id, actor)
        case commands.ResolveHeldImagesCommand():
            outcome.opened = _resolve_held_images(db, specimen, command, actor)
        case _ if signed := specimen.count.signed:
            raise CommandRefusedError(f"{signed.by} has signed this specimen; amend it to change anything")
        case _:
            outcome = _edit_specimen(db, specimen, command, actor, data_directory)
    recount_specimen(db, specimen_id)
    return outcome


def _edit_specimen(
    db: Connection, specimen: Specimen, command: SpecimenCommand, actor: Actor, data_directory: DataDirectory
) -> CommandResult:
    """Apply one of the commands that need an unsigned specimen."""
    outcome = CommandResult()
    match command:
        case commands.ReviewCellsCommand():
            outcome.step = review_cells(db, specimen, command, actor)
        case commands.AddCellCommand():
            outcome.step = fields.add_cell(db, specimen, command, actor)
        case commands.CheckFieldsCommand():
            fields.check_fields(db, specimen, command, actor)
        case commands.UndoCommand():
            outcome.cells = undo_step(db, specimen, command.step, actor)
        case commands.SetPatientCommand():
            details.set_patient(db, specimen, command, actor)
        case commands.SetFilmCommand():
            details.set_film(db, specimen, command, actor)
        case commands.RerunCommand():
            _requeue_images(db, specimen, actor, data_directory)
        case commands.CountReplacedCommand():
            image_count = specimen_images.count_replaced_images(db, specimen.id, CellCounter(load_rules(db)))
            record_step(db, specimen.id, actor, "count_replaced", pluralise(image_count, "image"))
    return outcome


def _resolve_held_images(
    db: Connection, specimen: Specimen, command: commands.ResolveHeldImagesCommand, actor: Actor
) -> int | None:
    """Apply `command.choice` to the held images. Return the other specimen's id if they were separated."""
    count, reason = specimen.count, command.reason.strip()
    check_revision(count, command.seen)
    held_image_ids = specimen_images.list_images_in_state(db, specimen.id, "held")
    if not held_image_ids:
        raise CommandRefusedError("this specimen has no unreviewed image")
    if command.choice == "leave_out" and not reason:
        raise CommandRefusedError("leaving images out needs a reason")
    if command.choice == "include" and count.signed:
        amend_specimen(db, specimen, reason, actor)
    target_id, rules, note = specimen.id, load_rules(db), pluralise(len(held_image_ids), "image")
    if command.choice == "separate":
        target_id = transfer.open_target(db, specimen, command.name, held_image_ids[0], actor)
        note += f" {transfer.describe_route(db, specimen, target_id)}"
    note = transfer.join_note(note, reason)
    record_step(db, specimen.id, actor, command.choice, note)
    if command.choice == "leave_out":
        for image_id in held_image_ids:
            specimen_images.set_image_state(db, image_id, "left_out")
        return None
    images = [specimen_images.load_image_result(db, image_id) for image_id in held_image_ids]
    if command.choice == "include":
        for image in images:
            specimen_images.count_image(db, target_id, image, rules, CellCounter(rules))
    else:
        reassign_images(db, target_id, images, rules, CellCounter(rules))
    record_activity(db, target_id, images[-1], actor)
    if command.choice == "include":
        return None
    record_step(db, target_id, actor, "move", note)
    recount_specimen(db, target_id)
    return target_id


def _hold_left_out_images(db: Connection, specimen_id: int, actor: Actor) -> None:
    if not (image_ids := specimen_images.list_images_in_state(db, specimen_id, "left_out")):
        raise CommandRefusedError("no image of this specimen is left out")
    for image_id in image_ids:
        specimen_images.set_image_state(db, image_id, "held")
    record_step(db, specimen_id, actor, "reconsider", pluralise(len(image_ids), "image"))


def _requeue_images(db: Connection, specimen: Specimen, actor: Actor, data_directory: DataDirectory) -> None:
    if specimen.superseded:
        raise CommandRefusedError(
            "a later specimen has this name, and the new results would be taken for its own"
        )
    if blocker := find_queue_blocker(db, specimen.id):
        raise CommandRefusedError(blocker)
    queued_count = 0
    for image_id in specimen_images.list_images_in_state(db, specimen.id, "counted"):
        new_image_id = requeue_image(
            db,
            data_directory,
            image_id,
            received=actor.wall_time,
            monotonic_time=actor.monotonic_time,
            boot_count=actor.boot,
        )
        if new_image_id is not None:
            db.execute(
                """INSERT INTO specimen_images (image_id, specimen_id, state, picture, file, kind, version)
                SELECT ?, specimen_id, 'queued', picture, file, kind, version FROM specimen_images
                WHERE image_id = ?""",
                (new_image_id, image_id),
            )
            queued_count += 1
    if not queued_count:
        raise CommandRefusedError("none of this specimen's images is stored any more")
    record_step(db, specimen.id, actor, "run_again", pluralise(queued_count, "image"))

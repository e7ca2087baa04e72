"""Whole fields: adds a cell that the model missed, and checks and tallies the fields that have none."""

from sqlite3 import Connection

import msgspec

from benchside.errors import CommandRefusedError
from benchside.kinds.smear.counts.cells import ResultCell, add_cells, load_field_result
from benchside.kinds.smear.counts.commands import AddCellCommand, CheckFieldsCommand
from benchside.kinds.smear.counts.queries import Specimen, load_image_cells, load_rules, load_specimen
from benchside.kinds.smear.counts.recount import recount_specimen
from benchside.kinds.smear.counts.review import apply_review, check_label
from benchside.results import Cell, Result
from benchside.specimens.queries import find_image_specimen
from benchside.specimens.steps import Actor, record_step

_TYPICAL_CELL_UM = 13
# For a field whose scale could not be measured.
_TYPICAL_UM_PER_PIXEL = 0.15


def get_field_scale(result: Result) -> float:
    return result.um_per_pixel or _TYPICAL_UM_PER_PIXEL


def build_cell_box(result: Result, x: int, y: int) -> tuple[int, int, int, int]:
    """Return the box of a typical white cell centred on the pixel (`x`, `y`) of the field `result`."""
    if result.cells is None or not result.size or x >= result.size[0] or y >= result.size[1]:
        raise CommandRefusedError(f"({x}, {y}) is no point of a field")
    radius = max(1, round(_TYPICAL_CELL_UM / 2 / get_field_scale(result)))
    return x - radius, y - radius, 2 * radius, 2 * radius


def add_cell(db: Connection, specimen: Specimen, command: AddCellCommand, actor: Actor) -> int:
    """Count the cell of `command`, and label the one that shared its box. Return the id of this one step."""
    _check_image(db, specimen, command.image)
    result, image_cells = load_field_result(db, command.image), load_image_cells(db, command.image).values()
    if any(cell.revision > command.seen for cell in image_cells):
        raise CommandRefusedError("this field has changed since you looked; look again")
    suggestion = command.suggestion or command.label
    for label in (command.label, suggestion):
        check_label(specimen, label)
    box = build_cell_box(result, command.x, command.y)
    step_id = record_step(db, specimen.id, actor, "add_cell")
    if split := command.split:
        check_label(specimen, split.label)
        if split.cell not in (cell.id for cell in image_cells):
            raise CommandRefusedError(f"cell {split.cell} is not part of this field")
        apply_review(db, step_id, actor, split.cell, split.label, "reviewed")
    position = len(result.cells or ())
    cell_json = msgspec.json.encode(Cell(box=box, status="uncertain", label=suggestion, probabilities={}))
    db.execute("INSERT INTO added_cells VALUES (?, ?, ?)", (command.image, position, cell_json))
    # To the model this is no cell, so it leaves the count if its review is undone.
    added = ResultCell(command.image, position, suggestion, "withdrawn", None, 0, False, None)
    (cell_id,) = add_cells(db, specimen.id, [added], load_rules(db))
    apply_review(db, step_id, actor, cell_id, command.label, "reviewed")
    return step_id


def check_fields(db: Connection, specimen: Specimen, command: CheckFieldsCommand, actor: Actor) -> None:
    for image_id in command.images:
        _check_image(db, specimen, image_id)
        query = (
            "UPDATE specimen_images SET empty_state = 'checked' WHERE image_id = ? AND empty_state NOT NULL"
        )
        db.execute(query, (image_id,))
    record_step(db, specimen.id, actor, "check_fields", f"images {', '.join(map(str, command.images))}")


def count_stored_empty_fields(db: Connection, specimen_id: int) -> int:
    query = "SELECT count(*) FROM specimen_images WHERE specimen_id = ? AND empty_state IS NOT NULL"
    return int(db.execute(query, (specimen_id,)).fetchall()[0][0])


def tally_unstored_field(db: Connection, specimen_id: int) -> None:
    """Count a captured field that has no white cell, unless the specimen holds its new images."""
    count = load_specimen(db, specimen_id).count
    if count.state in ("open", "amending") and not count.unreviewed:
        db.execute("UPDATE specimens SET unstored_fields = unstored_fields + 1 WHERE id = ?", (specimen_id,))
        recount_specimen(db, specimen_id)


def _check_image(db: Connection, specimen: Specimen, image_id: int) -> None:
    if find_image_specimen(db, image_id) != (specimen.id, "counted"):
        raise CommandRefusedError(f"image {image_id} is not counted in this specimen; reload the page")

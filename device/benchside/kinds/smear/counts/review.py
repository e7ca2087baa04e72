"""Review cells and undo a review step. Neither touches a cell that has changed in the meantime."""

from sqlite3 import Connection

from benchside.errors import CommandRefusedError
from benchside.kinds.smear.classes import get_display_name
from benchside.kinds.smear.counts.cells import update_cell_states
from benchside.kinds.smear.counts.commands import ReviewCellsCommand
from benchside.kinds.smear.counts.queries import CountedCell, Specimen, load_cell
from benchside.specimens.steps import Actor, record_step

CELL_ACTIONS_SQL = "('reclassify', 'confirm', 'exclude', 'restore', 'add_cell')"


def review_cells(db: Connection, specimen: Specimen, command: ReviewCellsCommand, actor: Actor) -> int:
    """Apply `command.action` to each of `command.cells`, as one step by `actor`, and return its id."""
    if command.action == "reclassify":
        check_label(specimen, command.label)
    step_id = record_step(db, specimen.id, actor, command.action)
    for cell_id in dict.fromkeys(command.cells):
        query = "SELECT 1 FROM cells WHERE id = ? AND specimen_id = ?"
        if db.execute(query, (cell_id, specimen.id)).fetchone() is None:
            raise CommandRefusedError(f"cell {cell_id} is not part of this specimen")
        cell = load_cell(db, cell_id)
        if cell.revision > command.seen or cell.state == "withdrawn":
            raise CommandRefusedError(_describe_conflict(db, cell))
        # Another confirmation would take the credit for an earlier reviewer's decision.
        if command.action == "confirm" and cell.state == "reviewed":
            continue
        label, state = {
            "reclassify": (command.label or "", "reviewed"),
            "confirm": (cell.label, "reviewed"),
            "exclude": (cell.label, "excluded"),
            "restore": (cell.model_label, cell.model_status),
        }[command.action]
        apply_review(db, step_id, actor, cell_id, label, state)
    return step_id


def check_label(specimen: Specimen, label: str | None) -> None:
    if label not in specimen.classes:
        raise CommandRefusedError(f"{label!r} is not a class; there are {', '.join(specimen.classes)}")


def apply_review(db: Connection, step_id: int, actor: Actor, cell_id: int, label: str, state: str) -> None:
    """Give the cell `label` and `state`, as a part of the step `step_id`."""
    _set_current_review(db, cell_id, _insert_review(db, step_id, actor, cell_id, label, state))


def undo_step(db: Connection, specimen: Specimen, step_id: int, actor: Actor) -> list[int]:
    """Revert the cell step `step_id` of `actor`, and return its cells, except those changed again since."""
    is_undoable = db.execute(
        f"""UPDATE steps SET undone = 1 WHERE id = ?3 AND specimen_id = ?1 AND reviewer = ?2
        AND action IN {CELL_ACTIONS_SQL} AND NOT undone
        AND id > (SELECT coalesce(max(id), 0) FROM steps WHERE specimen_id = ?1 AND action = 'sign')""",
        (specimen.id, actor.name, step_id),
    ).rowcount
    if not is_undoable:
        raise CommandRefusedError("you have no step to undo")
    rows = db.execute(
        """SELECT cell_id, previous_id FROM reviews JOIN cells ON cells.id = cell_id
        WHERE step_id = ? AND reviews.id = review_id AND specimen_id = ? ORDER BY reviews.id""",
        (step_id, specimen.id),
    ).fetchall()
    undo_step_id = record_step(db, specimen.id, actor, "undo")
    for cell_id, previous_review_id in rows:
        _set_current_review(db, cell_id, previous_review_id)
        cell = load_cell(db, cell_id)
        _insert_review(db, undo_step_id, actor, cell_id, cell.label, cell.state)
    return [cell_id for cell_id, _ in rows]


def _insert_review(
    db: Connection, step_id: int, actor: Actor, cell_id: int, label: str, state: str
) -> int | None:
    return db.execute(
        """INSERT INTO reviews (cell_id, label, state, reviewer, at, step_id, previous_id, model_label)
        SELECT id, ?, ?, ?, ?, ?, review_id, model_label FROM cells WHERE id = ?""",
        (label, state, actor.name, actor.wall_time, step_id, cell_id),
    ).lastrowid


def _set_current_review(db: Connection, cell_id: int, review_id: int | None) -> None:
    db.execute("UPDATE cells SET review_id = ? WHERE id = ?", (review_id, cell_id))
    update_cell_states(db, [cell_id])


def _describe_conflict(db: Connection, cell: CountedCell) -> str:
    if cell.state == "withdrawn":
        return "a cell has left the specimen meanwhile, since its picture has a newer file or answer"
    row = db.execute(
        """SELECT steps.reviewer FROM reviews JOIN steps ON steps.id = step_id
        WHERE cell_id = ? AND revision = ?""",
        (cell.id, cell.revision),
    ).fetchone()
    current_value = (
        cell.state if cell.state in ("excluded", "uncertain") else get_display_name(cell.label).lower()
    )
    return (
        f"{row[0] if row else 'a newer answer of the model'} has changed a cell meanwhile; it is now "
        f"{current_value}"
    )

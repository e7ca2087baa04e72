"""Insert, update and withdraw a specimen's rows in the table `cells`.

A cell's label and state are derived from its other columns. Code that changes one of those must call
`update_cell_states`.
"""

from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from benchside.journal.search import load_result
from benchside.kinds.smear.counts.differential import compute_risk
from benchside.kinds.smear.counts.duplicates import DuplicateFinder
from benchside.kinds.smear.settings import SpecimenRules
from benchside.results import Cell, Result

Box = tuple[int, int, int, int]

_NEXT_REVISION_SQL = "(SELECT revision + 1 FROM specimens WHERE id = {})"
_REVIEW_VALUE_SQL = "(SELECT {} FROM reviews WHERE id = review_id AND state IN ('reviewed', 'excluded'))"


class ResultCell(NamedTuple):
    """One cell of a result, with its fields in the order of `_MODEL_COLUMNS`."""

    image_id: int
    position: int | None
    label: str
    status: str
    probability: float | None
    risk: int
    new_lab: bool
    perceptual_hash: str | None


_MODEL_COLUMNS = "image_id, position, model_label, model_status, probability, risk, new_lab, likeness"


def load_field_result(db: Connection, image_id: int) -> Result:
    """Return the result of `image_id`, with the cells that reviewers have added after the model's."""
    result = load_result(db, image_id)
    if result.cells is not None:
        rows = db.execute("SELECT cell FROM added_cells WHERE image_id = ? ORDER BY position", (image_id,))
        result.cells += [msgspec.json.decode(cell_json, type=Cell) for (cell_json,) in rows]
    return result


def extract_cells(image_id: int, result: Result, rules: SpecimenRules) -> list[ResultCell]:
    predictions: Iterable[tuple[int | None, Cell | Result]]
    predictions = [(None, result)] if result.cells is None else enumerate(result.cells)
    return [
        ResultCell(
            *(
                image_id,
                position,
                prediction.label,
                prediction.status,
                (prediction.probabilities or {}).get(prediction.label),
            ),
            *(
                compute_risk(prediction, rules),
                bool(prediction.new_lab),
                prediction.likeness if isinstance(prediction, Cell) else None,
            ),
        )
        for position, prediction in predictions
        if prediction.label is not None
    ]


def add_cells(
    db: Connection, specimen_id: int, cells: Sequence[ResultCell], rules: SpecimenRules
) -> list[int]:
    """Insert `cells`, which are all from one image, and return their ids."""
    query = f"""INSERT INTO cells ({_MODEL_COLUMNS}, specimen_id, label, state, revision)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?3, ?4, {_NEXT_REVISION_SQL.format("?9")})"""
    cell_ids = [db.execute(query, (*cell, specimen_id)).lastrowid or 0 for cell in cells]
    if any(cell.perceptual_hash for cell in cells):
        _link_repeats(db, specimen_id, cell_ids, rules)
    return cell_ids


def move_cells(db: Connection, cell_ids: Sequence[int], target_id: int, rules: SpecimenRules) -> None:
    """Move `cell_ids`, which are all from one image content, to the specimen `target_id`."""
    query = "SELECT NOT withdrawn FROM cells WHERE id = ?"
    active_ids = [cell_id for cell_id in cell_ids if db.execute(query, (cell_id,)).fetchone()[0]]
    withdraw_cells(db, active_ids)
    db.executemany(
        "UPDATE cells SET specimen_id = ?, repeat_of = NULL WHERE id = ?",
        [(target_id, cell_id) for cell_id in cell_ids],
    )
    withdraw_cells(db, active_ids, undo=True)
    _link_repeats(db, target_id, active_ids, rules)


def _link_repeats(db: Connection, specimen_id: int, cell_ids: Sequence[int], rules: SpecimenRules) -> None:
    """Find those of `cell_ids`, which are from one image, that another field of the specimen shows too.

    Of two detections of one cell, a reviewed one is counted, or else one with a flag label, or the `ok` one.
    """

    def rank_cell(label: str, state: str) -> tuple[bool, bool, bool]:
        return state not in ("ok", "uncertain"), label in rules.flag_labels, state == "ok"

    duplicate_finder = None
    for cell_id in cell_ids:
        query = "SELECT image_id, label, state, likeness FROM cells WHERE id = ?"
        image_id, label, state, perceptual_hash = db.execute(query, (cell_id,)).fetchone()
        if not perceptual_hash:
            continue
        duplicate_finder = duplicate_finder or DuplicateFinder(db, specimen_id, image_id)
        if duplicate := duplicate_finder.pop_match(perceptual_hash):
            has_priority = rank_cell(label, state) > rank_cell(duplicate.label, duplicate.state)
            repeat_id, counted_id = (duplicate.id, cell_id) if has_priority else (cell_id, duplicate.id)
            db.execute("UPDATE cells SET repeat_of = ? WHERE id = ?", (counted_id, repeat_id))
            update_cell_states(db, [repeat_id])


def apply_new_answer(
    db: Connection,
    specimen_id: int,
    earlier_image_ids: Sequence[int],
    image_id: int,
    result: Result,
    rules: SpecimenRules,
) -> None:
    """Update an image's cells with its new `result`. Existing reviews of those cells stay in effect."""
    earlier_cells: dict[int, tuple[Box | None, str]] = {}
    for earlier_id in earlier_image_ids:
        query = (
            "SELECT id, position, state FROM cells WHERE specimen_id = ? AND image_id = ? AND NOT withdrawn"
        )
        if rows := db.execute(query, (specimen_id, earlier_id)).fetchall():
            earlier_result = load_field_result(db, earlier_id)
            earlier_cells |= {
                cell_id: (_get_box(earlier_result, position), state) for cell_id, position, state in rows
            }
    new_cells = []
    for cell in extract_cells(image_id, result, rules):
        box = _get_box(result, cell.position)
        matching_id = next(
            (
                cell_id
                for cell_id, (other_box, _) in earlier_cells.items()
                if _is_same_location(box, other_box)
            ),
            None,
        )
        if matching_id is None:
            new_cells.append(cell)
            continue
        del earlier_cells[matching_id]
        db.execute(
            f"UPDATE cells SET ({_MODEL_COLUMNS}) = (?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
            (*cell, matching_id),
        )
        update_cell_states(db, [matching_id])
    withdraw_cells(
        db,
        [cell_id for cell_id, (_, state) in earlier_cells.items() if state not in ("reviewed", "excluded")],
    )
    add_cells(db, specimen_id, new_cells, rules)


def list_cell_ids(db: Connection, specimen_id: int, image_ids: Iterable[int]) -> list[int]:
    query = "SELECT id FROM cells WHERE specimen_id = ? AND image_id = ?"
    return [row[0] for image_id in image_ids for row in db.execute(query, (specimen_id, image_id))]


def withdraw_cells(db: Connection, cell_ids: Sequence[int], *, undo: bool = False) -> None:
    """Remove `cell_ids` from the count, or restore them with `undo`. Their repeats are counted instead."""
    for cell_id in cell_ids:
        db.execute("UPDATE cells SET withdrawn = ? WHERE id = ?", (not undo, cell_id))
        query = "SELECT id FROM cells WHERE repeat_of = ? AND NOT withdrawn"
        repeat_ids = [row[0] for row in db.execute(query, (cell_id,))]
        if repeat_ids and not undo:
            db.execute(
                "UPDATE cells SET repeat_of = nullif(?1, id) WHERE repeat_of = ?2", (repeat_ids[0], cell_id)
            )
        update_cell_states(db, [cell_id, *repeat_ids])


def update_cell_states(db: Connection, cell_ids: Iterable[int]) -> None:
    """Recompute the label, state and revision of `cell_ids` from their other columns."""
    db.executemany(
        f"""UPDATE cells SET
            label = coalesce({_REVIEW_VALUE_SQL.format("label")}, model_label),
            state = CASE WHEN withdrawn THEN 'withdrawn' ELSE coalesce(
                {_REVIEW_VALUE_SQL.format("state")}, CASE WHEN repeat_of THEN 'repeat' ELSE model_status END
            ) END,
            revision = {_NEXT_REVISION_SQL.format("specimen_id")}
        WHERE id = ?""",
        [(cell_id,) for cell_id in cell_ids],
    )


def recompute_risks(db: Connection, specimen_id: int, rules: SpecimenRules) -> None:
    """Recompute the risk of each unreviewed cell, which depends on `rules`."""
    query = "SELECT DISTINCT image_id FROM cells WHERE specimen_id = ? AND state IN ('ok', 'uncertain')"
    for (image_id,) in db.execute(query, (specimen_id,)).fetchall():
        db.executemany(
            """UPDATE cells SET risk = ?1
            WHERE specimen_id = ?2 AND image_id = ?3 AND position IS ?4 AND risk != ?1""",
            [
                (cell.risk, specimen_id, image_id, cell.position)
                for cell in extract_cells(image_id, load_result(db, image_id), rules)
            ],
        )


def _get_box(result: Result, position: int | None) -> Box | None:
    return None if position is None or not result.cells else result.cells[position].box


def _is_same_location(box: Box | None, other_box: Box | None) -> bool:
    """Return whether the centres of two boxes are close. None stands for the whole image, and matches any."""
    if box is None or other_box is None:
        return True
    return all(
        abs(2 * (box[axis] - other_box[axis]) + box[axis + 2] - other_box[axis + 2])
        <= min(box[axis + 2], other_box[axis + 2])
        for axis in (0, 1)
    )

"""Read specimens, their cells and their images from the journal."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from benchside.errors import NotFoundError
from benchside.journal.search import build_contains_condition, normalize_text
from benchside.journal.settings import get_setting
from benchside.kinds.smear.classes import USUAL_MODEL_LABELS, list_review_labels
from benchside.kinds.smear.counts.count import SpecimenCount, decode_count
from benchside.kinds.smear.settings import SpecimenRules

# The setting that holds the rules in force.
RULES_SETTING = "specimens.rules"


@dataclass(frozen=True)
class Specimen:
    id: int
    classes: list[str]
    """The labels that a reviewer may assign to its cells."""
    count: SpecimenCount
    superseded: bool
    """A later specimen has its name."""


class CountedCell(NamedTuple):
    """The current state of a cell of a field, or of a whole image if `position` is None."""

    id: int
    image_id: int
    position: int | None
    model_label: str
    model_status: str
    probability: float | None
    label: str
    state: str
    reviewer: str | None
    reviewed: float | None
    revision: int
    repeat_of: int | None

    @property
    def is_added(self) -> bool:
        """Whether a reviewer added it, in which case `model_label` is only what the model then suggested."""
        return self.model_status == "withdrawn"


class CellStep(NamedTuple):
    action: str
    label: str
    state: str
    reviewer: str
    at: float


_CELL_COLUMNS = """cells.id, cells.image_id, position, cells.model_label, model_status, probability,
    cells.label, cells.state, reviews.reviewer, reviews.at, revision, repeat_of"""
_IS_PRESENT_SQL = "cells.state != 'withdrawn'"
_CELL_TABLES = "cells LEFT JOIN reviews ON reviews.id = review_id"


def load_rules(db: sqlite3.Connection) -> SpecimenRules:
    return msgspec.json.decode(get_setting(db, RULES_SETTING) or "{}", type=SpecimenRules)


def load_specimen(db: sqlite3.Connection, specimen_id: int) -> Specimen:
    row = db.execute(
        "SELECT labels, count, name_state FROM specimens WHERE id = ?", (specimen_id,)
    ).fetchone()
    if row is None:
        raise NotFoundError(f"there is no specimen number {specimen_id}")
    count = decode_count(row[1])
    count.number, count.versions = specimen_id, load_signed_versions(db, specimen_id)
    count.signed = count.signed and count.versions[-1].signed
    model_labels = parse_model_labels(row[0], count.model_versions)
    # The result of a field with no cell does not list its model's labels.
    labels = [
        *(model_labels or (USUAL_MODEL_LABELS if count.empty_fields else ())),
        *count.counts,
        *count.counted_apart,
    ]
    classes = list_review_labels(list(dict.fromkeys(labels)), load_rules(db).classes)
    return Specimen(specimen_id, classes, count, superseded=row[2] != "own")


def load_signed_versions(db: sqlite3.Connection, specimen_id: int) -> list[SpecimenCount]:
    """Return every signed count of the specimen, oldest first."""
    versions = []
    rows = db.execute("SELECT count FROM signatures WHERE specimen_id = ? ORDER BY id", (specimen_id,))
    for version, (count_json,) in enumerate(rows.fetchall(), 1):
        count = decode_count(count_json)
        assert count.signed is not None
        count.number, count.signed = specimen_id, msgspec.structs.replace(count.signed, version=version)
        versions.append(count)
    return versions


def has_only_scans(db: sqlite3.Connection, specimen_id: int) -> bool:
    """Return whether all that the specimen counts are scans, and it was never signed as a count."""
    query = """SELECT min(kind = 'scan') AND NOT EXISTS (SELECT 1 FROM signatures WHERE specimen_id = ?1)
        FROM image_tallies WHERE specimen_id = ?1 AND state = 'counted' AND kind != 'rejected' AND count"""
    return bool(db.execute(query, (specimen_id,)).fetchone()[0])


def parse_model_labels(labels_json: str, versions: list[str]) -> list[str]:
    """Return all labels that the model `versions` can predict, from a specimen's `labels_json`."""
    labels_by_version = msgspec.json.decode(labels_json, type=dict[str, list[str]])
    return list(dict.fromkeys(label for version in versions for label in labels_by_version.get(version, ())))


def list_counts(
    db: sqlite3.Connection, *, urgencies: Sequence[int], name_substring: str = "", offset: int = 0, limit: int
) -> list[SpecimenCount]:
    """Return counts without `versions` or patient data, by descending urgency and then fraction of blasts."""
    rows = db.execute(
        f"""SELECT id, count FROM specimens WHERE urgency IN ({", ".join("?" * len(urgencies))})
        AND {build_contains_condition(db, "name") if name_substring else "? = ''"}
        ORDER BY urgency DESC, blast_share DESC, id DESC LIMIT ? OFFSET ?""",
        [*urgencies, normalize_text(name_substring), limit, offset],
    )
    return [
        msgspec.structs.replace(decode_count(count_json), number=specimen_id).redact_patient()
        for specimen_id, count_json in rows
    ]


def count_specimens(db: sqlite3.Connection, urgencies: Sequence[int]) -> int:
    query = f"SELECT count(*) FROM specimens WHERE urgency IN ({', '.join('?' * len(urgencies))})"
    return int(db.execute(query, urgencies).fetchone()[0])


def list_cells(db: sqlite3.Connection, specimen_id: int, *, offset: int = 0, limit: int) -> list[CountedCell]:
    """Return uncertain cells first, possible blasts leading; within a class, the least confident first."""
    order_clause = """ORDER BY cells.state != 'uncertain', (cells.state = 'uncertain') * risk DESC,
        cells.label, probability, cells.id LIMIT ? OFFSET ?"""
    return _query_cells(
        db, f"specimen_id = ? AND {_IS_PRESENT_SQL} {order_clause}", [specimen_id, limit, offset]
    )


def list_changed_cells(
    db: sqlite3.Connection, specimen_id: int, *, since_revision: int, limit: int
) -> list[CountedCell]:
    return _query_cells(db, "specimen_id = ? AND revision > ? LIMIT ?", [specimen_id, since_revision, limit])


def list_reviewed_cells(db: sqlite3.Connection, specimen_id: int) -> list[CountedCell]:
    return _query_cells(db, "specimen_id = ? AND cells.state IN ('reviewed', 'excluded')", [specimen_id])


def list_example_cells(
    db: sqlite3.Connection, specimen_id: int, labels: Sequence[str], *, limit: int
) -> list[CountedCell]:
    """Return the first `limit` cells that are `ok` or reviewed and have one of `labels`."""
    label_condition = f"cells.label IN ({', '.join('?' * len(labels))}) AND cells.state IN ('ok', 'reviewed')"
    return _query_cells(db, f"specimen_id = ? AND {label_condition} LIMIT ?", [specimen_id, *labels, limit])


def load_image_cells(db: sqlite3.Connection, image_id: int) -> dict[int | None, CountedCell]:
    """Return the image's cells, keyed by their position in its result."""
    image_condition = (
        "specimen_id = (SELECT specimen_id FROM specimen_images WHERE image_id = ?1) AND image_id = ?1"
    )
    return {
        cell.position: cell
        for cell in _query_cells(db, f"{image_condition} AND {_IS_PRESENT_SQL}", [image_id])
    }


def load_cell(db: sqlite3.Connection, cell_id: int) -> CountedCell:
    if cells := _query_cells(db, "cells.id = ?", [cell_id]):
        return cells[0]
    raise NotFoundError(f"there is no cell number {cell_id}")


def list_cell_history(db: sqlite3.Connection, cell_id: int) -> list[CellStep]:
    query = """SELECT action, label, state, steps.reviewer, steps.at
        FROM reviews JOIN steps ON steps.id = step_id WHERE cell_id = ? ORDER BY reviews.id"""
    return [CellStep(*row) for row in db.execute(query, (cell_id,))]


def _query_cells(db: sqlite3.Connection, condition: str, parameters: Sequence[object]) -> list[CountedCell]:
    rows = db.execute(f"SELECT {_CELL_COLUMNS} FROM {_CELL_TABLES} WHERE {condition}", parameters)
    return [CountedCell(*row) for row in rows]

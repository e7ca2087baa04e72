"""A specimen's audit trail as table rows: who did what, and when."""

from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

from benchside.results import format_timestamp


class AuditEntry(NamedTuple):
    """One step, or one cell of a step that affects several cells."""

    step: int
    at: str
    by: str
    action: str
    specimen: str
    number: int
    note: str
    cell: int | None
    image: str | None
    position: int | None
    model_label: str | None
    before: str | None
    after: str | None


def iter_audit_entries(db: Connection, specimen_id: int) -> Iterator[AuditEntry]:
    rows = db.execute(
        """SELECT steps.id, steps.at, steps.reviewer, action, specimens.name, specimens.id, note,
            cell_id, images.name, position, reviews.model_label, reviews.label, reviews.state
        FROM steps JOIN specimens ON specimens.id = steps.specimen_id
        LEFT JOIN reviews ON step_id = steps.id
        LEFT JOIN cells ON cells.id = cell_id LEFT JOIN images ON images.id = image_id
        WHERE steps.specimen_id = ? ORDER BY steps.id, reviews.id""",
        (specimen_id,),
    ).fetchall()
    reviewed_labels: dict[int, str | None] = {}
    for (
        step_id,
        at,
        reviewer,
        action,
        specimen_name,
        specimen_number,
        note,
        cell_id,
        image_name,
        position,
        model_label,
        label,
        state,
    ) in rows:
        before, after = (
            reviewed_labels.get(cell_id) or model_label,
            state if state in ("excluded", "withdrawn") else label,
        )
        reviewed_labels[cell_id] = after if state in ("reviewed", "excluded") else None
        yield AuditEntry(
            step_id,
            format_timestamp(at),
            reviewer,
            action,
            specimen_name,
            specimen_number,
            note,
            cell_id,
            image_name,
            position,
            model_label,
            before,
            after,
        )

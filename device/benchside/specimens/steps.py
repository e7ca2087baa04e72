"""The append-only audit log of who did what to a specimen, and when."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple


class Actor(NamedTuple):
    """Who performs a step, and when."""

    name: str
    wall_time: float
    """Seconds since the epoch."""
    monotonic_time: float = 0
    boot: int = 0
    """The same moment in the journal's monotonic time."""


class Step(NamedTuple):
    action: str
    reviewer: str
    at: float
    note: str
    revision: int


def record_step(db: Connection, specimen_id: int, actor: Actor, action: str, note: str = "") -> int:
    """Insert a step, which belongs to the specimen's next revision, and return its id."""
    query = """INSERT INTO steps (specimen_id, action, reviewer, at, note, revision)
        SELECT id, ?, ?, ?, ?, revision + 1 FROM specimens WHERE id = ?"""
    return db.execute(query, (action, actor.name, actor.wall_time, note, specimen_id)).lastrowid or 0


def find_last_step(db: Connection, specimen_id: int, actions: Sequence[str]) -> Step | None:
    """Return the specimen's latest step with one of `actions`, or None."""
    query = f"""SELECT action, reviewer, at, note, revision FROM steps
        WHERE specimen_id = ? AND action IN ({", ".join("?" * len(actions))}) ORDER BY id DESC LIMIT 1"""
    row = db.execute(query, (specimen_id, *actions)).fetchone()
    return Step(*row) if row else None


def list_reviewers_since(db: Connection, specimen_id: int, revision: int) -> list[str]:
    """Return the reviewers who have taken a step after `revision`."""
    query = """SELECT DISTINCT reviewer FROM steps
        WHERE specimen_id = ? AND revision > ? AND action NOT LIKE 'lis%'"""
    return [name for (name,) in db.execute(query, (specimen_id, revision))]


def list_leave_out_steps(db: Connection, specimen_id: int) -> list[tuple[str, str]]:
    """Return the reviewer and note of each decision to leave images out that is still in force."""
    query = """SELECT reviewer, note FROM steps WHERE specimen_id = ?1 AND action = 'leave_out' AND id > (
        SELECT coalesce(max(id), 0) FROM steps WHERE specimen_id = ?1 AND action = 'reconsider'
    ) ORDER BY id"""
    return db.execute(query, (specimen_id,)).fetchall()

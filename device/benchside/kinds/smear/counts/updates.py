"""Brings the counts up to date with new results and new rules, inside the caller's transaction."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from benchside.journal.settings import get_setting, set_setting
from benchside.kinds.smear.counts.cells import recompute_risks
from benchside.kinds.smear.counts.count import SpecimenCount
from benchside.kinds.smear.counts.counter import CellCounter
from benchside.kinds.smear.counts.queries import RULES_SETTING, load_specimen
from benchside.kinds.smear.counts.recount import recount_specimen
from benchside.kinds.smear.settings import SpecimenRules
from benchside.specimens.assignment import add_results
from benchside.specimens.boards import pop_outdated_specimens

_OUTDATED_SETTING = "specimens.outdated"


_RESULTS_PER_SPECIMEN = 100


@dataclass(frozen=True)
class ChangedSpecimen:
    count: SpecimenCount
    """Without patient data, so that it may be published."""
    superseded: bool
    """A later specimen has taken over its name, and with it the topic and the directory."""
    needs_archiving: bool
    """It was superseded since the last update, so its files must be moved to the archive directory."""


class SpecimenChanges(NamedTuple):
    specimens: list[ChangedSpecimen]
    has_more: bool
    """Whether there is work left for another call."""


def update_specimens(db: Connection, rules: SpecimenRules, *, limit: int = 500) -> SpecimenChanges:
    """Add new results to their specimens, and return the counts to publish.

    `limit` bounds the work of one call.
    """
    has_more = _apply_rule_changes(db, rules, max(1, limit // _RESULTS_PER_SPECIMEN))
    has_more |= add_results(db, rules, CellCounter(rules), limit)
    for specimen_id in pop_outdated_specimens(db):
        recount_specimen(db, specimen_id)
    query = "SELECT id, name_state FROM specimens WHERE unpublished ORDER BY id LIMIT ?"
    unpublished = db.execute(query, (limit,)).fetchall()
    db.executemany(
        """UPDATE specimens SET unpublished = 0, name_state = replace(name_state, 'losing', 'lost')
        WHERE id = ?""",
        (row[:1] for row in unpublished),
    )
    changed = [
        ChangedSpecimen(
            load_specimen(db, specimen_id).count.redact_patient(), name_state != "own", name_state == "losing"
        )
        for specimen_id, name_state in unpublished
    ]
    return SpecimenChanges(changed, has_more or len(unpublished) == limit)


def _apply_rule_changes(db: Connection, rules: SpecimenRules, limit: int) -> bool:
    """If `rules` changed, recount up to `limit` unsigned specimens. Return whether more may remain.

    Signed counts never change.
    """
    rules_json = msgspec.json.encode(rules).decode()
    if get_setting(db, RULES_SETTING) != rules_json:
        set_setting(db, RULES_SETTING, rules_json)
        set_setting(
            db, _OUTDATED_SETTING, str(db.execute("SELECT coalesce(max(id), 0) FROM specimens").fetchone()[0])
        )
    max_outdated_id = int(get_setting(db, _OUTDATED_SETTING) or 0)
    if not max_outdated_id:
        return False
    query = "SELECT id FROM specimens WHERE id <= ? AND signature_id IS NULL ORDER BY id DESC LIMIT ?"
    outdated_ids = [row[0] for row in db.execute(query, (max_outdated_id, limit))]
    for specimen_id in outdated_ids:
        recompute_risks(db, specimen_id, rules)
        recount_specimen(db, specimen_id)
    has_more = len(outdated_ids) == limit
    set_setting(db, _OUTDATED_SETTING, str(outdated_ids[-1] - 1 if has_more else 0))
    return has_more

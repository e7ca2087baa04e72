"""Specimens that version 0.1.0 stored stay as they were signed, and can still be modified."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from benchside.kinds.smear.counts.audit import iter_audit_entries
from benchside.kinds.smear.counts.commands import AmendCommand
from benchside.kinds.smear.lis.export import encode_current_message
from tests.records import BASE_TIMESTAMP, JournalBuilder


@pytest.fixture
def stored_counts(tmp_path):
    """Writes the journal, and returns each signed count as it is stored there."""
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as db:
        db.executescript(Path(__file__).with_name("format-1.sql").read_text())
        return [json.loads(count) for (count,) in db.execute("SELECT count FROM signatures ORDER BY id")]


@pytest.fixture
def journal_builder(tmp_path, stored_counts):
    builder = JournalBuilder(tmp_path)
    with closing(builder.db):
        builder.update_counts()
        yield builder


def is_superset(new, old):
    return all(is_superset(new[key], old[key]) for key in old) if isinstance(old, dict) else new == old


def test_every_signed_count_reads_as_it_was_signed(journal_builder, stored_counts):
    versions = json.loads(
        msgspec.json.encode([*journal_builder.get_count(1).versions, *journal_builder.get_count(2).versions])
    )
    assert all(is_superset(new, old) for new, old in zip(versions, stored_counts, strict=True))
    count = journal_builder.get_count(1)
    assert count.differential.flagged, "a left shift raised the flag when this was signed"
    assert (count.signed.version, count.signed.comment) == (2, "One cell excluded")
    assert b"709-6" in encode_current_message(journal_builder.db, count, None)


def test_old_steps_are_in_the_audit_in_their_order(journal_builder):
    actions = [(entry.action, entry.cell) for entry in iter_audit_entries(journal_builder.db, 1)]
    assert actions == [("confirm", 2), ("confirm", 3), ("sign", None), ("exclude", 3), ("sign", None)]


def test_old_specimens_can_be_modified(journal_builder):
    journal_builder.run_command(AmendCommand("A second look"))
    assert not journal_builder.get_count(1).differential.flagged
    assert journal_builder.sign_specimen(2).signed.version == 2
    journal_builder.undo_last_step(3)
    count = journal_builder.get_count(3)
    assert (count.uncertain, count.rejected_images, count.differential.not_ruled_out) == (2, 1, 1)
    monotonic_time = journal_builder.db.execute("SELECT max(steady) FROM images").fetchone()[0]
    journal_builder.add_result("blast", "open", at=BASE_TIMESTAMP + 8 * 86_400, monotonic_time=monotonic_time)
    assert journal_builder.update_counts()["open"]["counts"] == {"blast": 1, "lymphocyte": 1}

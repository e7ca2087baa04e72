"""Specimens that version 0.2.0 stored stay as they were signed, and can be checked and renamed."""

import sqlite3
from contextlib import closing
from pathlib import Path

from benchside.kinds.smear.counts import commands
from tests.records import JournalBuilder


def test_only_an_open_specimens_empty_fields_await_a_check(tmp_path):
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as db:
        db.executescript(Path(__file__).with_name("format-2.sql").read_text())
    builder = JournalBuilder(tmp_path)
    with closing(builder.db):
        builder.update_counts()
        counts = [builder.get_count(specimen_id) for specimen_id in (1, 2)]
        assert [(count.state, count.images, count.unchecked_fields) for count in counts] == [
            ("signed", 2, 0),
            ("open", 2, 1),
        ]
        builder.run_command(commands.CheckFieldsCommand([3]), 2)
        renamed_id = builder.run_command(commands.RenameCommand("renamed"), 2).opened
        assert builder.sign_specimen(renamed_id).counts == {"lymphocyte": 1}

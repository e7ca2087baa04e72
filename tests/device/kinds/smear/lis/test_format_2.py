"""The messages that 0.2.0 left in its journal are delivered after an upgrade."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchside.journal import schema
from benchside.journal.outbox import count_messages
from tests.records import JournalBuilder

# As 0.2.0 sent them.
CONTROL_IDS = {"refused F": "c85925824e19a105531b", "amended C": "777bf3981151a308dc46"}


@pytest.fixture
def journal_builder(tmp_path):
    sql_directory = Path(schema.__file__).with_name("sql")
    scripts = [sql_directory / name for name in ("1.sql", "2.sql", "2-specimens.sql")]
    statements = "".join(path.read_text() for path in [*scripts, Path(__file__).with_name("format-2.sql")])
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as db:
        db.executescript(f"BEGIN; {statements} PRAGMA user_version = 2; COMMIT")
    builder = JournalBuilder(tmp_path)
    with closing(builder.db):
        yield builder


def test_only_the_current_undelivered_versions_are_sent(appliance, lis):
    assert count_messages(appliance.builder.db) == 2
    appliance.start().wait_for_states(2, "accepted")
    appliance.wait_for_states(3, "superseded", "accepted")
    appliance.wait_for_states(1, "accepted")
    assert appliance.list_messages(4) == []
    assert {message.summary: message.get_field("MSH", 10) for message in lis.received} == CONTROL_IDS

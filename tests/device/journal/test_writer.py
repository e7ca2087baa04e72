"""The journal's single writer, and the clock and settings that it stores."""

import asyncio
import time

import pytest

from benchside.journal import settings
from benchside.journal.clock import MonotonicClock
from benchside.journal.writer import Journal


def test_only_the_change_that_raises_is_rolled_back(journal_builder):
    def apply_failing_change(db):
        settings.set_setting(db, "b", "2")
        raise LookupError

    async def run_changes():
        journal = Journal(journal_builder.data_directory)
        changes = [lambda db: settings.set_setting(db, "a", "1") or "done", apply_failing_change]
        outcomes = await asyncio.gather(*map(journal.execute_write, changes), return_exceptions=True)
        await journal.close()
        return outcomes, journal.get_setting("a"), journal.get_setting("b")

    (return_value, error), *values = asyncio.run(run_changes())
    assert (return_value, type(error), values) == ("done", LookupError, ["1", None])


@pytest.mark.parametrize("offset_s", [-1e9, 1e9])
@pytest.mark.parametrize("boot_id", ["first", "second"])
def test_the_clock_stays_monotonic_across_a_restart_whatever_the_wall_clock(
    journal_builder, monkeypatch, offset_s, boot_id
):
    first_clock = MonotonicClock(journal_builder.db, boot_id="first")
    before = first_clock.now()
    first_clock.save(journal_builder.db)
    monkeypatch.setattr(time, "time", lambda: before + offset_s)
    second_clock = MonotonicClock(journal_builder.db, boot_id=boot_id)
    assert before <= second_clock.now() < before + 60
    assert second_clock.boot_count - first_clock.boot_count == (boot_id == "second")


def test_revisions_jump_once_when_a_backup_is_first_served(journal_builder):
    journal_builder.add_result("blast")
    journal_builder.update_counts()
    settings.mark_as_backup(journal_builder.db)
    assert settings.promote_backup(journal_builder.db)
    assert not settings.promote_backup(journal_builder.db)
    journal_builder.add_result("blast")
    assert (
        journal_builder.update_counts()["S1"]["revision"]
        > settings.get_revision_floor(journal_builder.db)
        > 1_000_000
    )

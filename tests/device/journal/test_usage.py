"""Disk usage by retention category, and the forecast of days until the disk is full."""

from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest

from benchside.config import Config
from benchside.doctor.storage import check_disk
from benchside.journal import usage
from benchside.journal.database import open_journal_readonly
from benchside.journal.retention import DAY_S, RetentionSettings
from benchside.kinds.smear.counts.drift import measure_drift
from tests.records import BASE_TIMESTAMP, JournalBuilder


@pytest.fixture
def journal_builder(tmp_path):
    """100 inbox files per day for two days. Half of them belong to a specimen that is never signed."""
    builder = JournalBuilder(tmp_path / "data")
    for index in range(200):
        builder.add_result("blast", "S1" if index % 2 else None, at=BASE_TIMESTAMP + index * DAY_S / 100)
    builder.update_counts()
    yield builder
    builder.db.close()


def forecast_days(journal_builder, *, inodes, **rules):
    filesystem_stats = SimpleNamespace(
        f_bavail=1 << 40, f_frsize=4096, f_files=1, f_favail=inodes + usage.MIN_FREE_INODES
    )
    growth = usage.measure_growth_rates(
        journal_builder.db, RetentionSettings(**rules), now=BASE_TIMESTAMP + 2 * DAY_S
    )
    return usage.estimate_days_left(growth, filesystem_stats, min_free_mib=256)


def test_the_forecast_counts_inodes_and_what_each_rule_frees(journal_builder):
    assert forecast_days(journal_builder, inodes=20_000) == 100
    assert forecast_days(journal_builder, inodes=20_000, days=2) == 133
    assert forecast_days(journal_builder, inodes=20_000, unsigned_days=2) == 200
    assert forecast_days(journal_builder, inodes=20_000, unsigned_days=2, result_files_days=50) is None


def test_scanning_large_results_writes_no_temporary_file(journal_builder):
    journal_builder.db.execute("UPDATE results SET body = CAST(body || printf('%100000s', '') AS BLOB)")
    now, initial_bytes_written = BASE_TIMESTAMP + 2 * DAY_S, psutil.Process().io_counters().write_chars
    with closing(open_journal_readonly(journal_builder.data_directory)) as db:
        assert usage.measure_growth_rates(db, RetentionSettings(), now=now)
        assert measure_drift(db, {"leukemia": "any"}, now=now)
    assert psutil.Process().io_counters().write_chars - initial_bytes_written < 1 << 20


def test_doctor_reports_what_is_retained_and_which_key_frees_it(journal_builder):
    findings = {
        finding.code: finding
        for finding in check_disk(
            Config(data=journal_builder.data_directory.root, retention=RetentionSettings(days=9))
        )
    }
    assert findings["disk.answered"].message == "100 answered images (0 MiB) are kept for 9 days"
    assert findings["disk.unsigned"].fix == "to expire them, set retention.unsigned_days"

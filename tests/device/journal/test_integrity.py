"""A damaged journal is refused, diagnosed and never copied."""

import os
from contextlib import closing

import pytest

from benchside.config import Config
from benchside.doctor.storage import check_directories
from benchside.journal import integrity
from benchside.journal.database import open_journal
from tests.records import JournalBuilder

PAGE_SIZE = 4096


@pytest.fixture
def data_directory(tmp_path):
    builder = JournalBuilder(tmp_path / "data")
    for index in range(5):
        builder.add_result("blast", data=b"picture %d " % index * 1000 + b"the end")
    builder.db.close()
    (builder.data_directory.results / "specimen.json").write_text("signed")
    return builder.data_directory


def zero_page_containing(data_directory, text):
    with data_directory.journal.open("r+b") as file:
        file.seek(file.read().rindex(text) // PAGE_SIZE * PAGE_SIZE)
        file.write(bytes(PAGE_SIZE))


CORRUPTIONS = {
    "emptied": lambda directory: os.truncate(directory.journal, 0),
    "removed": lambda directory: directory.journal.unlink(),
    "cut short": lambda directory: os.truncate(directory.journal, 10 * PAGE_SIZE),
    "a page of results": lambda directory: zero_page_containing(directory, b"probabilities"),
    "the last page of an image": lambda directory: zero_page_containing(directory, b"the end"),
}


@pytest.mark.parametrize("corruption", CORRUPTIONS)
def test_doctor_finds_the_corruption_and_names_the_recovery(data_directory, corruption):
    assert [finding.severity for finding in check_directories(Config(data=data_directory.root))] == ["ok"]
    CORRUPTIONS[corruption](data_directory)
    (finding,) = check_directories(Config(data=data_directory.root))
    assert (finding.code, finding.severity) == ("folders.journal", "problem")
    assert "is damaged" in finding.message and "backup" in finding.fix


@pytest.mark.parametrize("corruption", list(CORRUPTIONS)[:4])
def test_a_corrupt_journal_is_not_opened_for_writing(data_directory, corruption):
    CORRUPTIONS[corruption](data_directory)
    original_bytes = data_directory.journal.exists() and data_directory.journal.read_bytes()
    with pytest.raises(integrity.JournalCorruptError, match="latest backup"):
        open_journal(data_directory, create=True)
    assert (data_directory.journal.exists() and data_directory.journal.read_bytes()) == original_bytes


def test_corruption_detected_while_serving_makes_the_next_start_run_a_full_check(data_directory):
    integrity.mark_journal_corrupt(data_directory)
    open_journal(data_directory).close()
    CORRUPTIONS["the last page of an image"](data_directory)
    with closing(open_journal(data_directory)):
        integrity.mark_journal_corrupt(data_directory)
    with pytest.raises(integrity.JournalCorruptError, match="image 5 "):
        open_journal(data_directory)


def test_run_and_backup_refuse_with_a_status_that_systemd_does_not_retry(data_directory, run_cli, tmp_path):
    CORRUPTIONS["a page of results"](data_directory)
    assert "latest backup" in run_cli("run", "--data", data_directory.root, "--http", "off", status=3).stderr
    assert (
        "is damaged" in run_cli("backup", tmp_path / "copy", "--data", data_directory.root, status=3).stderr
    )
    assert not (tmp_path / "copy/journal.sqlite").exists()
    assert (data_directory.results / "specimen.json").read_text() == "signed"

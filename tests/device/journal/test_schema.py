"""A data directory that release 0.1.0 wrote opens with nothing lost.

The archive is such a directory, as a killed daemon left it: a signed specimen, a rejection, a watched file,
requests, a result file not yet written, and a request with no result yet. Its cells are synthetic.
"""

import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from benchside.journal.database import open_journal_readonly
from benchside.journal.originals import load_original
from benchside.journal.schema import FORMAT_VERSION, get_format_version
from benchside.page.logins import authenticate
from benchside.storage.data_directory import DataDirectory
from tests.harness import Publisher, wait_until


@pytest.fixture
def legacy_directory(tmp_path):
    subprocess.run(["tar", "-oxf", Path(__file__).with_name("format-1.tar.xz")], cwd=tmp_path, check=True)
    return DataDirectory(tmp_path / "data")


def read_stored_results(data_directory):
    with closing(sqlite3.connect(f"{data_directory.journal.as_uri()}?mode=ro", uri=True)) as db:
        rows = db.execute("SELECT image_id, body FROM results").fetchall()
        return get_format_version(db), {
            image_id: (body, load_original(db, data_directory, image_id)) for image_id, body in rows
        }


def test_a_daemon_preserves_all_data_and_finishes_pending_work(
    legacy_directory, make_daemon, broker, enter_context
):
    version, before = read_stored_results(legacy_directory)
    assert (version, len(before)) == (1, 7)
    assert all(original for _, original in before.values())
    signed = json.loads((legacy_directory.results / "leukemia/S1/specimen.json").read_bytes())
    publisher = enter_context(Publisher(broker, "answers"))
    daemon = make_daemon(
        data=legacy_directory.root, mqtt={"url": broker.url}, retention={"rejected_days": 36_500}
    ).start()
    (reply,) = wait_until(lambda: publisher.messages)
    assert (json.loads(reply.payload)["id"], reply.properties.CorrelationData) == ("unanswered", b"7")
    status = daemon.wait_for_status(lambda status: status.outbox == 0)
    assert (status.done, status.rejected, status.troubles) == (7, 1, [])
    assert daemon.wait_for_result("leukemia/unwritten.jpg")["id"] == "unwritten.jpg"
    daemon.stop()
    version, after = read_stored_results(legacy_directory)
    assert version == FORMAT_VERSION
    assert after.items() > before.items()
    count = daemon.wait_for_result("leukemia/S1/specimen")
    assert count["counts"] == signed["counts"] == {"blast": 2}
    assert count["signed"].items() >= signed["signed"].items()
    assert authenticate(legacy_directory, "Ada", "correct horse")


def test_commands_read_the_old_format_without_migrating_it(legacy_directory, run_cli, tmp_path):
    assert len(run_cli("results", "--data", legacy_directory.root).stdout.splitlines()) == 7
    run_cli("backup", tmp_path / "copy", "--data", legacy_directory.root)
    assert read_stored_results(DataDirectory(tmp_path / "copy")) == read_stored_results(legacy_directory)
    assert read_stored_results(legacy_directory)[0] == 1
    with closing(open_journal_readonly(legacy_directory)) as db:
        relative_paths = {
            relative_path
            for (relative_path,) in db.execute("SELECT place FROM images WHERE intake = 'inbox'")
        }
    assert relative_paths == {
        b"leukemia/" + name for name in (b"S1/a.jpg", b"S1/b.jpg", b"junk.jpg", b"unwritten.jpg")
    }

"""A delivery interrupted at any step is completed without data loss or leftover files."""

import asyncio
import os
from contextlib import closing

import pytest

from benchside.delivery import files
from benchside.delivery.files import FileDelivery
from benchside.journal import images, seen_files
from benchside.journal.database import open_journal
from benchside.journal.outbox import Outbox, ResultFileAddress, SupersededResultAddress, enqueue_after_result
from benchside.journal.writer import Journal
from benchside.storage.data_directory import DataDirectory
from benchside.storage.safe_paths import compute_file_identity

BODY = b'{"status":"ok"}'


@pytest.fixture
def data_directory(tmp_path):
    """A data directory whose journal holds one inbox file and its undelivered result."""
    directory = DataDirectory(tmp_path)
    directory.create()
    for root in (directory.results, directory.done):
        (root / "m").mkdir()
    (directory.inbox / "a.jpg").write_bytes(b"picture")
    fingerprint = compute_file_identity((directory.inbox / "a.jpg").stat())
    db = open_journal(directory, create=True)
    image_fields = {
        "model": "m",
        "specimen": None,
        "name": "a.jpg",
        "source": "",
        "sha256": "",
        "received": 0,
    }
    images.insert_images(
        db, [images.InputRecord(intake="inbox", size=7, data=b"picture", id=1, **image_fields)]
    )
    seen_files.record_files(db, [seen_files.SeenFile(seen_files.INBOX_NAME, b"a.jpg", fingerprint, "", 1)])
    enqueue_after_result(db, 1, [ResultFileAddress(seen_files.INBOX_NAME, b"a.jpg", fingerprint, b"m/a.jpg")])
    db.execute("INSERT INTO results VALUES (1, 1, 0, 'm', NULL, 'ok', NULL, ?)", (BODY,))
    db.close()
    return directory


def run_delivery(data_directory, before_commit=lambda: None, *, crash=False):
    """Deliver the outbox, and return the original's path and data and the number of messages left.

    `before_commit` is called after the files are delivered. With `crash`, the journal is not updated after
    it.
    """

    async def deliver_messages():
        journal = Journal(data_directory)
        delivery = FileDelivery(data_directory, Outbox(journal, "file"))
        await delivery.deliver_batch()
        before_commit()
        if not crash:
            await delivery.sync_files()
        await journal.close()
        return journal.reader.execute(
            "SELECT path, data, (SELECT count(*) FROM outbox) FROM originals"
        ).fetchone()

    return asyncio.run(deliver_messages())


@pytest.mark.parametrize("partial_content", [BODY + b"\n", b"", BODY[:5], bytes(16)])
@pytest.mark.parametrize("moved", [False, True])
def test_a_crash_leaves_one_result_and_one_image(data_directory, partial_content, moved):
    (data_directory.results / "m/a.jpg.json").write_bytes(partial_content)
    if moved:
        (data_directory.inbox / "a.jpg").rename(data_directory.done / "m/a.jpg")
    assert run_delivery(data_directory) == (b"done/m/a.jpg", None, 0)
    assert [path.read_bytes() for path in (data_directory.results / "m").iterdir()] == [BODY + b"\n"]
    assert [path.read_bytes() for path in (data_directory.done / "m").iterdir()] == [b"picture"]


def test_a_replaced_file_stays_in_the_inbox_and_the_original_goes_to_done_once(data_directory):
    (data_directory.inbox / "a.jpg").write_bytes(b"another picture")
    with closing(open_journal(data_directory)) as db:
        enqueue_after_result(db, 1, [SupersededResultAddress(b"m/a.jpg")])
    run_delivery(data_directory, crash=True)
    assert run_delivery(data_directory) == (b"done/m/a.jpg", None, 0)
    assert [path.read_bytes() for path in (data_directory.done / "m").iterdir()] == [b"picture"]
    assert os.listdir(data_directory.results / "m") == ["a.jpg.1.json"]
    assert (data_directory.inbox / "a.jpg").read_bytes() == b"another picture"


def test_a_file_written_to_after_its_move_returns_to_the_inbox_as_a_new_image(data_directory):
    with (data_directory.inbox / "a.jpg").open("ab", buffering=0) as writer:
        assert run_delivery(data_directory, lambda: writer.write(b" and more")) == (None, b"picture", 0)
    assert (data_directory.inbox / "a.jpg").read_bytes() == b"picture and more"
    assert not os.listdir(data_directory.done / "m")


def test_a_move_that_is_denied_is_retried_once_permitted(data_directory, monkeypatch):
    def raise_permission_error(*_):
        raise PermissionError

    with monkeypatch.context() as patch:
        patch.setattr(files, "move_file", raise_permission_error)
        assert run_delivery(data_directory) == (None, b"picture", 1)
    assert (data_directory.results / "m/a.jpg.json").exists()
    assert run_delivery(data_directory) == (b"done/m/a.jpg", None, 0)

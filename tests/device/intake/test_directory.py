"""The inbox and watched folders, through a real daemon. Tests that can share one daemon do."""

import hashlib
import json
import os
import shutil
import signal
import sqlite3
import time
from contextlib import closing, suppress

import pytest

from tests.harness import Daemon, wait_until

INCOMPLETE_TIMEOUT_S = 2


@pytest.fixture(scope="module")
def daemon(tmp_path_factory, tiny_bundle):
    work_directory = tmp_path_factory.mktemp("folders")
    for name in ("scope", "40x"):
        (work_directory / name).mkdir()
    config = {
        "models": ["leukemia"],
        "watch": [
            {"name": "scope", "path": "scope", "model": "leukemia"},
            {"name": "40x", "path": "40x", "model": "leukemia", "fields": {"um_per_pixel": 0.125}},
        ],
        "folders": {"incomplete_s": INCOMPLETE_TIMEOUT_S, "scan_s": 0.2},
        "limits": {"file_mib": 1},
    }
    with Daemon(work_directory, bundles={"leukemia": tiny_bundle}, **config) as running_daemon:
        yield running_daemon
        assert running_daemon.stop() == 0


def compute_sha256(data):
    return hashlib.sha256(data).hexdigest()


def read_stored_results(daemon, name):
    with sqlite3.connect(daemon.data_directory.journal) as db:
        query = (
            "SELECT body FROM results JOIN images ON images.id = image_id WHERE name = ? ORDER BY results.id"
        )
        return [json.loads(body) for (body,) in db.execute(query, (name,))]


def test_a_file_gets_the_documented_result_and_is_moved_to_done(daemon, cell_bytes):
    source = daemon.drop_file("leukemia/S 1/deep/клетка 1.JPG", cell_bytes("eosinophil"))
    result = daemon.wait_for_result("leukemia/S 1/deep/клетка 1.JPG")
    assert result["schema"] == 1
    assert (result["id"], result["specimen"], result["source"]) == ("клетка 1.JPG", "S 1/deep", str(source))
    assert (result["status"], result["label"], result["device"]) == ("ok", "eosinophil", "CPU")
    assert result["sha256"] == compute_sha256(cell_bytes("eosinophil"))
    assert set(result["timing_ms"]) == {"queue", "inference", "total"}
    wait_until(lambda: not source.exists())
    assert (daemon.data_directory.done / "leukemia/S 1/deep/клетка 1.JPG").read_bytes() == cell_bytes(
        "eosinophil"
    )
    count = daemon.wait_for_result("leukemia/S 1/deep/specimen")
    assert count["specimen"] == "S 1/deep"


def test_a_file_at_the_inbox_root_goes_to_the_default_model(daemon, cell_bytes):
    (daemon.data_directory.inbox / "no extension").write_bytes(cell_bytes("lymphocyte", suffix=".png"))
    result = daemon.wait_for_result("leukemia/no extension")
    assert (result["label"], result["specimen"]) == ("lymphocyte", None)


@pytest.mark.parametrize(
    ("path", "data", "reason"),
    [
        ("leukemia/notes.jpg", b"not a picture", "not_an_image"),
        ("leukemia/empty.jpg", b"", "empty"),
        ("leukemia/huge.jpg", b"\xff\xd8\xff" + b"x" * (1 << 20), "too_large"),
        ("nonesuch/cell.jpg", b"anything", "unknown_model"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_rejected_with_its_cause_and_kept(daemon, path, data, reason):
    daemon.drop_file(path, data)
    result = daemon.wait_for_result(path)
    assert (result["status"], result["reason"]) == ("rejected", reason)
    assert "label" not in result
    wait_until((daemon.data_directory.rejected / path).exists)
    assert (daemon.data_directory.rejected / path).read_bytes() == data
    assert path.split("/")[1] not in daemon.log


def test_a_file_written_in_several_appends_gets_one_result(daemon, cell_bytes):
    data, path = cell_bytes("blast", 1), daemon.data_directory.inbox / "slow.jpg"
    for start in range(0, len(data), len(data) // 3 + 1):
        with path.open("ab") as file:
            file.write(data[start : start + len(data) // 3 + 1])
        time.sleep(0.3)
    assert daemon.wait_for_result("leukemia/slow.jpg")["sha256"] == compute_sha256(data)
    assert [result["status"] for result in read_stored_results(daemon, "slow.jpg")] == ["ok"]


def test_a_preallocated_file_is_not_read_half_written(daemon, cell_bytes):
    data, path = cell_bytes("blast", 2, ".bmp"), daemon.data_directory.inbox / "sparse.bmp"
    with path.open("wb") as file:
        file.truncate(len(data))
        file.write(data[:100_000])
    time.sleep(0.4)
    with path.open("r+b") as file:
        file.write(data)
    assert daemon.wait_for_result("leukemia/sparse.bmp")["sha256"] == compute_sha256(data)
    assert len(read_stored_results(daemon, "sparse.bmp")) == 1


@pytest.mark.parametrize(
    ("input_directory", "result_directory"), [("data/inbox", "leukemia"), ("scope", "scope")]
)
def test_a_preallocated_file_filled_in_chunks_is_one_image(
    daemon, cell_bytes, input_directory, result_directory
):
    data, path = (
        cell_bytes("blast", 3, ".bmp"),
        daemon.work_directory / input_directory / f"pieces-{result_directory}.bmp",
    )
    chunk_size = len(data) // 8 + 1
    path.write_bytes(data[:54].ljust(len(data), b"\0"))
    for start in range(0, len(data), chunk_size):
        time.sleep(0.1)
        with path.open("r+b") as file:
            file.seek(start)
            file.write(data[start : start + chunk_size])
    assert daemon.wait_for_result(f"{result_directory}/{path.name}")["sha256"] == compute_sha256(data)
    assert [result["status"] for result in read_stored_results(daemon, path.name)] == ["ok"]


def test_a_file_that_is_still_open_is_left_in_place(daemon, cell_bytes):
    path = daemon.data_directory.inbox / "open.jpg"
    with path.open("wb", buffering=0) as file:
        file.write(cell_bytes())
        time.sleep(0.5)
        file.write(b"a trailer")
    assert daemon.wait_for_result("leukemia/open.jpg")["sha256"] == compute_sha256(
        cell_bytes() + b"a trailer"
    )


def test_a_file_that_stays_truncated_is_rejected_only_after_the_timeout(daemon, cell_bytes):
    start_time = time.monotonic()
    (daemon.data_directory.inbox / "cut.jpg").write_bytes(cell_bytes()[:3000])
    assert daemon.wait_for_result("leukemia/cut.jpg")["reason"] == "truncated"
    assert time.monotonic() - start_time >= INCOMPLETE_TIMEOUT_S * 0.9


def test_a_reused_name_overwrites_nothing(daemon, cell_bytes):
    kinds = ["blast", "lymphocyte", "eosinophil", "blast"]
    for kind in kinds:
        source = daemon.drop_file("leukemia/capture.jpg", cell_bytes(kind))
        wait_until(lambda source=source: not source.exists())
    names = ["capture.jpg.1", "capture.jpg.2", "capture.jpg.3", "capture.jpg"]
    assert [daemon.wait_for_result(f"leukemia/{name}")["label"] for name in names] == kinds
    stored_names = ["capture.jpg", "capture.1.jpg", "capture.2.jpg", "capture.3.jpg"]
    assert [(daemon.data_directory.done / "leukemia" / name).read_bytes() for name in stored_names] == [
        *map(cell_bytes, kinds)
    ]


def test_hidden_and_temporary_files_are_ignored(daemon, cell_bytes):
    names = [".DS_Store", "._a.jpg", "Thumbs.db", "~a.jpg", "a.jpg.part", "a.TMP", "@eaDir/a.jpg"]
    ignored_files = [daemon.drop_file(f"leukemia/tidy/{name}", cell_bytes()) for name in names]
    daemon.drop_file("leukemia/tidy/last.jpg", cell_bytes())
    daemon.wait_for_result("leukemia/tidy/last.jpg")
    assert all(path.exists() for path in ignored_files)
    ignored_files[4].rename(ignored_files[4].with_suffix(""))
    assert daemon.wait_for_result("leukemia/tidy/a.jpg")["status"] == "ok"


def test_links_and_pipes_reach_nothing_outside(daemon, cell_bytes, tmp_path):
    (tmp_path / "private.jpg").write_bytes(cell_bytes())
    directory = daemon.data_directory.inbox / "leukemia"
    directory.mkdir(exist_ok=True)
    (directory / "link.jpg").symlink_to(tmp_path / "private.jpg")
    (directory / "elsewhere").symlink_to(tmp_path)
    os.mkfifo(directory / "pipe.jpg")
    for name in ("link.jpg", "elsewhere", "pipe.jpg"):
        result = daemon.wait_for_result(f"leukemia/{name}")
        assert (result["reason"], result["sha256"]) == ("not_a_file", None)
    # The rejected symlink now occupies the path where this specimen's rejected files would go.
    wait_until(lambda: not os.path.lexists(directory / "elsewhere"))
    source = daemon.drop_file("leukemia/elsewhere/bad.jpg", b"junk")
    wait_until(lambda: not source.exists())
    assert os.listdir(tmp_path) == ["private.jpg"]


def test_a_maximum_length_name_and_a_non_utf8_name_are_processed(daemon, cell_bytes):
    for name in ("x" * 251 + ".jpg", os.fsdecode(b"caf\xe9.jpg"), "specimen"):
        source = daemon.drop_file(f"leukemia/odd/{name}", cell_bytes())
        wait_until(lambda source=source: not source.exists())
    files = (daemon.data_directory.results / "leukemia/odd").iterdir()
    ids = {json.loads(file.read_bytes()).get("id") for file in files}
    assert ids >= {"x" * 251 + ".jpg", "caf\\xe9.jpg", "specimen"}


def test_nothing_stored_is_readable_by_others(daemon, cell_bytes):
    (daemon.data_directory.inbox / "private.jpg").write_bytes(cell_bytes())
    wait_until((daemon.data_directory.done / "leukemia/private.jpg").exists)
    daemon.wait_for_result("leukemia/private.jpg")
    data_directory = daemon.data_directory
    stored_paths = [
        data_directory.done / "leukemia/private.jpg",
        *data_directory.results.rglob("*.json"),
        *data_directory.root.glob("journal*"),
    ]
    wait_until(
        lambda: (
            not any(
                path.stat().st_mode & 0o007
                for path in [*stored_paths, data_directory.done, data_directory.rejected]
            )
        )
    )


def test_a_watched_folder_is_only_read_and_a_change_is_a_new_image(daemon, cell_bytes):
    file = daemon.work_directory / "scope/P7/cell.jpg"
    file.parent.mkdir()
    file.write_bytes(cell_bytes("blast"))
    assert daemon.wait_for_result("scope/P7/cell.jpg")["specimen"] == "P7"
    os.utime(file)
    time.sleep(0.5)
    file.write_bytes(cell_bytes("lymphocyte"))
    assert daemon.wait_for_result("scope/P7/cell.jpg.1")["label"] == "blast"
    assert daemon.wait_for_result("scope/P7/cell.jpg")["label"] == "lymphocyte"
    assert os.listdir(file.parent) == ["cell.jpg"]
    assert not (daemon.data_directory.results / "scope/P7/cell.jpg.2.json").exists()


def test_a_watched_directorys_scale_applies_to_its_images_alone(daemon, cell_bytes):
    for name in ("40x", "scope"):
        (daemon.work_directory / name / "scaled.jpg").write_bytes(cell_bytes())
    assert daemon.wait_for_result("40x/scaled.jpg")["um_per_pixel"] == 0.125
    assert "um_per_pixel" not in daemon.wait_for_result("scope/scaled.jpg")


def test_a_watched_file_is_remembered_over_a_restart_and_an_unmounted_share(
    make_daemon, cell_bytes, tmp_path
):
    share, unmounted = tmp_path / "share", tmp_path / "away"
    share.mkdir()
    for name in ("old.jpg", "deleted.jpg"):
        (share / name).write_bytes(cell_bytes())
    watch = [{"name": "scope", "path": str(share), "model": "leukemia"}]
    daemon = make_daemon(watch=watch, folders={"scan_s": 0.1}).start()
    daemon.wait_for_status(lambda status: status.done == 2)
    daemon.stop()
    share.rename(unmounted)
    daemon.start().wait_for_status(lambda status: status.line.startswith("folder scope cannot be read"))
    share.mkdir()
    daemon.wait_for_status(lambda status: not status.troubles)
    (unmounted / "deleted.jpg").unlink()
    (unmounted / "new.jpg").write_bytes(cell_bytes())
    # This raises no inotify event, as on a network share.
    unmounted.rename(share)
    daemon.wait_for_result("scope/new.jpg")
    with sqlite3.connect(daemon.data_directory.journal) as db:
        wait_until(lambda: db.execute("SELECT path FROM seen").fetchall() == [(b"new.jpg",), (b"old.jpg",)])
    assert daemon.get_status().done == 3


def test_a_backlog_blocks_neither_a_request_nor_a_new_file(
    make_daemon, broker, publisher, cell_bytes, tmp_path
):
    daemon = make_daemon(mqtt={"url": broker.url})
    (daemon.data_directory.inbox / "leukemia").mkdir()
    seed_file = shutil.copy(daemon.drop_file("seed.jpg", cell_bytes()), tmp_path / "seed.jpg")
    for index in range(20_000):
        os.link(seed_file, daemon.data_directory.inbox / f"leukemia/{index}.jpg")
    daemon.start()
    publisher.publish_request("leukemia/urgent", cell_bytes())
    daemon.drop_file("fresh.jpg", cell_bytes())
    assert (
        publisher.wait_for_result("leukemia/urgent")["status"]
        == daemon.wait_for_result("leukemia/fresh.jpg")["status"]
        == "ok"
    )
    assert daemon.get_status().queue > 15_000


def test_a_file_that_is_replaced_behind_a_backlog_is_not_lost(make_daemon, cell_bytes):
    daemon = make_daemon().start()
    os.kill(worker_pid := daemon.get_status().worker_pid, signal.SIGSTOP)
    for index in range(300):
        daemon.drop_file(f"leukemia/{index}.jpg", cell_bytes())
    kinds = ["blast", "lymphocyte", "eosinophil"]
    for count, kind in enumerate(kinds, 1):
        if kind == "lymphocyte":
            (daemon.data_directory.inbox / "leukemia/capture.jpg").write_bytes(cell_bytes(kind))
        else:
            daemon.drop_file("leukemia/capture.jpg", cell_bytes(kind))
        with closing(sqlite3.connect(daemon.data_directory.journal)) as db:
            wait_until(
                lambda count=count, db=db: len(db.execute("SELECT 1 FROM images").fetchall()) == 300 + count
            )
    with suppress(ProcessLookupError):
        os.kill(worker_pid, signal.SIGCONT)
    daemon.wait_for_status(lambda status: status.done == 303 and status.outbox == 0)
    names = ["capture.jpg.1", "capture.jpg.2", "capture.jpg"]
    assert [daemon.wait_for_result(f"leukemia/{name}")["label"] for name in names] == kinds
    stored_names = ["capture.jpg", "capture.1.jpg", "capture.2.jpg"]
    assert [(daemon.data_directory.done / "leukemia" / name).read_bytes() for name in stored_names] == [
        *map(cell_bytes, kinds)
    ]

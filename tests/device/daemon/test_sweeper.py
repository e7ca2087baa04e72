"""Retention and backups, also when the clock steps."""

import os

from tests.harness import wait_until

# Lets a test set the wall clock of the daemon and the commands.
CLOCK_OFFSET_SCRIPT = """
import pathlib, time
real = time.time
time.time = lambda: real() + float(pathlib.Path(__file__).with_name("step").read_text())
time.time_ns = lambda: int(time.time() * 1e9)
"""


def test_a_clock_step_neither_deletes_an_image_nor_omits_one_from_a_backup(
    make_daemon, cell_bytes, run_cli, tmp_path
):
    def set_clock(offset_s):
        (tmp_path / "next").write_text(str(offset_s))
        (tmp_path / "next").rename(tmp_path / "step")

    (tmp_path / "sitecustomize.py").write_text(CLOCK_OFFSET_SCRIPT)
    set_clock(-3e8)
    daemon = make_daemon(environment={"PYTHONPATH": str(tmp_path)}, retention={"days": 1}).start()
    daemon.drop_file("a.jpg", cell_bytes())
    daemon.drop_file("junk.jpg", b"junk")
    daemon.wait_for_status(lambda status: status.done + status.rejected == 2 and status.outbox == 0)
    set_clock(3e8)
    daemon.reload(retention={"days": 1, "result_files_days": 1, "rejected_days": 1e-9})
    wait_until(lambda: "retention removed 1 images and 0 result files" in daemon.log)
    set_clock(-3600)
    run_cli("backup", tmp_path / "copy", "--data", daemon.data_directory.root, env=daemon.environment)
    assert (tmp_path / "copy/done/leukemia/a.jpg").read_bytes() == cell_bytes()
    assert (tmp_path / "copy/results/leukemia/a.jpg.json").exists()


def test_expired_data_is_unreadable_and_its_space_is_freed(make_daemon, broker, publisher, cell_bytes):
    daemon = make_daemon(mqtt={"url": broker.url}).start()
    data_directory, marker = daemon.data_directory, b"a patient's pixels"
    for index in range(40):
        publisher.publish_request(f"leukemia/{index}", cell_bytes() + marker * 3000)
    publisher.publish_request("leukemia/junk", marker)
    for kind in ("blast", "lymphocyte"):
        source = daemon.drop_file("leukemia/unsigned/a.jpg", cell_bytes(kind) + marker)
        wait_until(lambda source=source: not source.exists())
    status = daemon.wait_for_status(lambda status: sum(usage.images for usage in status.kept.values()) == 43)
    assert status.kept["rejected"].images == 1

    def read_stored_bytes():
        files = [*data_directory.root.glob("journal*"), *data_directory.done.rglob("*.jpg")]
        return b"".join(path.read_bytes() for path in files)

    assert len(read_stored_bytes()) > 2_000_000
    daemon.reload(retention=dict.fromkeys(("unsigned_days", "rejected_days", "result_files_days"), 1e-9))
    wait_until(lambda: os.listdir(data_directory.results / "leukemia/unsigned") == ["specimen.json"])
    wait_until(lambda: not os.listdir(data_directory.done / "leukemia"))
    wait_until(lambda: len(remaining := read_stored_bytes()) < 500_000 and marker not in remaining)
    assert daemon.get_status().done == 42

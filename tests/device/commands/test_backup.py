"""A backup taken under load restores completely."""

import json
import sqlite3
import threading
import time

from benchside.journal.originals import load_original


def test_a_backup_taken_while_images_arrive_restores_completely(
    make_daemon, broker, publisher, cell_bytes, run_cli, tmp_path
):
    daemon = make_daemon(mqtt={"url": broker.url}).start()
    finished, dropped = threading.Event(), []

    def send_until_finished():
        while not finished.is_set():
            daemon.drop_file(f"leukemia/S1/{len(dropped)}.jpg", cell_bytes())
            publisher.publish_request(f"leukemia/m{len(dropped)}", cell_bytes("lymphocyte"))
            dropped.append(f"{len(dropped)}.jpg")
            time.sleep(0.02)

    sender = threading.Thread(target=send_until_finished)
    sender.start()
    try:
        daemon.wait_for_status(lambda status: status.done > 20)
        dropped_before_backup = set(dropped)
        process = run_cli("backup", tmp_path / "copy", "--config", daemon.config_file, "--json")
    finally:
        finished.set()
        sender.join()
    assert json.loads(process.stdout)["results"] > 20
    daemon.wait_for_status(lambda status: status.done == 2 * len(dropped))
    daemon.stop()

    restored = make_daemon("restored", data=tmp_path / "copy", bundles={}, mqtt={"url": broker.url}).start()
    restored.wait_for_status(
        lambda status: (
            status.queue == status.outbox == 0 and not any(restored.data_directory.inbox.rglob("*.jpg"))
        )
    )
    with sqlite3.connect(restored.data_directory.journal) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        rows = db.execute(
            "SELECT images.id, name, status FROM images LEFT JOIN results ON image_id = images.id"
        ).fetchall()
        assert all(
            load_original(db, restored.data_directory, image_id) and status == "ok"
            for image_id, _, status in rows
        )
    names = [name for _, name, _ in rows]
    assert len(names) == len(set(names))
    files = {name for name in names if name.endswith(".jpg")}
    assert files >= dropped_before_backup
    assert {path.name for path in restored.data_directory.done.rglob("*.jpg")} == files
    assert {path.stem for path in restored.data_directory.results.rglob("*.jpg*json")} == files
    assert (
        "not an empty directory"
        in run_cli("backup", tmp_path / "copy", "--data", daemon.data_directory.root, status=2).stderr
    )

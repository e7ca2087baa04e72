"""The daemon as systemd and an operator see it."""

import json
import os
import resource
import shutil
import signal
import socket
import sqlite3
import urllib.request

import pytest

from benchside.client import control
from benchside.journal.originals import load_original
from tests.harness import find_free_port, wait_until


class FakeSystemd:
    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.socket.bind(str(path))
        self.socket.settimeout(60)
        self.environment = {"NOTIFY_SOCKET": str(path), "WATCHDOG_USEC": "10000000"}

    def wait_for_notification(self, prefix):
        while True:
            for line in self.socket.recv(4096).decode().splitlines():
                if line.startswith(prefix):
                    return line


def test_systemd_is_notified_of_readiness_progress_reloads_and_shutdown(
    make_daemon, cell_bytes, tmp_path, broker
):
    systemd = FakeSystemd(tmp_path / "notify")
    daemon = make_daemon(environment=systemd.environment, mqtt={"url": broker.url}).spawn()
    systemd.wait_for_notification("READY=1")
    assert daemon.get_status().models
    daemon.drop_file("a.jpg", cell_bytes())
    daemon.drop_file("b.jpg", b"junk")
    systemd.wait_for_notification("STATUS=CPU · 1 model · 1 done, 1 rejected · queue 0 · broker connected")
    systemd.wait_for_notification("WATCHDOG=1")
    broker.stop()
    assert "CPU · 1 model" in systemd.wait_for_notification("STATUS=broker 127.0.0.1")
    daemon.send_signal(signal.SIGHUP)
    systemd.wait_for_notification("RELOADING=1")
    systemd.wait_for_notification("READY=1")
    assert daemon.stop() == 0
    systemd.wait_for_notification("STOPPING=1")


def test_a_second_daemon_on_the_same_data_directory_refuses_to_start(make_daemon, run_cli):
    daemon = make_daemon().start()
    assert "already running" in run_cli("run", "--config", daemon.config_file, status=1).stderr
    assert (
        json.loads(run_cli("status", "--data", daemon.data_directory.root, "--json").stdout)["state"]
        == "online"
    )
    assert run_cli("status", "--config", daemon.config_file).stdout.startswith("CPU · 1 model · 0 done")
    daemon.kill()
    assert "no daemon" in run_cli("status", "--data", daemon.data_directory.root, status=1).stderr


def test_a_reload_applies_a_valid_config_and_keeps_the_old_one_if_invalid(
    make_daemon, broker, publisher, cell_bytes, tmp_path
):
    daemon = make_daemon().start()
    (tmp_path / "scope").mkdir()
    (tmp_path / "scope/a.jpg").write_bytes(cell_bytes())
    watch = [{"name": "scope", "path": str(tmp_path / "scope"), "model": "leukemia"}]
    daemon.reload(watch=watch, mqtt={"url": broker.url}, limits={"megapixels": 0.2})
    assert daemon.wait_for_result("scope/a.jpg")["status"] == "ok"
    daemon.reload(limits={"megapixel": 0.01})
    assert daemon.get_status().line.startswith("new config refused")
    assert "did you mean megapixels?" in daemon.log
    publisher.publish_request("leukemia/b", cell_bytes())
    assert publisher.wait_for_result("leukemia/b")["status"] == "ok"
    daemon.reload(limits={"megapixels": 0.01})
    publisher.publish_request("leukemia/c", cell_bytes())
    assert publisher.wait_for_result("leukemia/c")["reason"] == "too_large"
    assert not daemon.get_status().troubles


def test_intake_pauses_near_a_full_disk_and_resumes(make_daemon, broker, publisher, cell_bytes):
    daemon = make_daemon(mqtt={"url": broker.url}).start()
    daemon.reload(disk={"min_free_mib": 1e9})
    assert "intake paused" in daemon.wait_for_status(lambda status: status.paused).line.split(" · ")[0]
    publisher.publish_request("leukemia/waits", cell_bytes()).wait_for_publish()
    file = daemon.drop_file("waits.jpg", cell_bytes())
    daemon.wait_for_status(lambda status: status.queue == 1)
    # A QoS 0 request is accepted during a pause. Its result shows that the daemon has read the earlier one.
    publisher.publish_request("leukemia/sentinel", cell_bytes(), qos=0)
    publisher.wait_for_result("leukemia/sentinel")
    status = daemon.get_status()
    assert (status.done, status.queue, status.healthy) == (1, 1, False)
    assert file.exists()
    daemon.reload(disk={"min_free_mib": 1})
    assert (
        publisher.wait_for_result("leukemia/waits")["status"]
        == daemon.wait_for_result("leukemia/waits.jpg")["status"]
        == "ok"
    )


def test_a_journal_that_cannot_be_written_loses_nothing(make_daemon, broker, publisher, cell_bytes):
    daemon = make_daemon(mqtt={"url": broker.url}).start()
    unlimited = resource.RLIM_INFINITY
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (10_000, unlimited))
    for index in range(10):
        publisher.publish_request(f"leukemia/{index}", cell_bytes())
        daemon.drop_file(f"{index}.jpg", cell_bytes())
    daemon.wait_for_status(lambda status: status.line.startswith("journal cannot be written"))
    publisher.publish_request("leukemia/late", cell_bytes()).wait_for_publish()
    assert not publisher.messages
    assert len(list(daemon.data_directory.inbox.glob("*.jpg"))) == 10
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    for name in (*range(10), "late"):
        assert publisher.wait_for_result(f"leukemia/{name}")["status"] == "ok"
    assert daemon.wait_for_status(lambda status: status.done >= 21 and status.outbox == 0).done == 21


def test_unwritable_result_files_stay_queued_and_their_images_stay_in_the_inbox(make_daemon, cell_bytes):
    daemon = make_daemon().start()
    (daemon.data_directory.results / ".draft").mkdir()
    file = daemon.drop_file("a.jpg", cell_bytes())
    daemon.wait_for_status(lambda status: status.line.startswith("result files cannot be written"))
    assert file.exists()
    daemon.kill()
    (daemon.data_directory.results / ".draft").rmdir()
    daemon.start()
    assert daemon.wait_for_result("leukemia/a.jpg")["status"] == "ok"
    assert daemon.wait_for_status(lambda status: status.outbox == 0).done == 1
    assert not file.exists()


def test_retention_removes_only_what_the_rule_allows(make_daemon, broker, publisher, cell_bytes):
    import cv2
    import numpy as np

    blank = cv2.imencode(".png", np.full((360, 360, 3), 255, np.uint8))[1].tobytes()
    daemon = make_daemon(mqtt={"url": broker.url}).start()
    for name, data in (("good.jpg", cell_bytes()), ("sentinel.jpg", b"junk"), ("S1/doubtful.png", blank)):
        daemon.drop_file(f"leukemia/{name}", data)
    publisher.publish_request("leukemia/sent", cell_bytes())
    daemon.wait_for_status(lambda status: status.done + status.rejected == 4 and status.outbox == 0)

    def get_retained_names():
        with sqlite3.connect(daemon.data_directory.journal) as db:
            images = db.execute("SELECT id, name FROM images").fetchall()
            return {name for image_id, name in images if load_original(db, daemon.data_directory, image_id)}

    # The rejected sentinel expires, so the log shows when a sweep with `days: 1` has finished.
    daemon.reload(retention={"days": 1, "rejected_days": 1e-9})
    wait_until(lambda: "retention removed" in daemon.log)
    assert get_retained_names() == {"good.jpg", "doubtful.png", "sent"}

    daemon.reload(retention={})
    daemon.drop_file("leukemia/bad.jpg", b"junk")
    daemon.wait_for_status(lambda status: status.rejected == 2 and status.outbox == 0)
    os.kill(worker_pid := daemon.get_status().worker_pid, signal.SIGSTOP)
    publisher.publish_request("leukemia/undelivered", cell_bytes())
    daemon.wait_for_status(lambda status: status.queue == 1)
    broker.stop()
    os.kill(worker_pid, signal.SIGCONT)
    daemon.wait_for_status(lambda status: status.queue == 0)
    assert len(get_retained_names()) == 5
    daemon.reload(retention={"days": 1e-9})
    wait_until(lambda: get_retained_names() == {"bad.jpg", "doubtful.png", "undelivered"})
    assert not (daemon.data_directory.done / "leukemia/good.jpg").exists()
    assert daemon.wait_for_result("leukemia/good.jpg")["status"] == "ok"


def test_health_and_metrics_are_served_on_loopback(make_daemon, cell_bytes):
    daemon = make_daemon(http=f"127.0.0.1:{find_free_port()}").start()
    result = json.loads(
        control.send_request(
            daemon.data_directory, control.SubmitRequest("leukemia", None, "a.jpg", cell_bytes())
        )
    )
    assert (result["source"], result["label"]) == ("page", "blast")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert opener.open(f"{daemon.get_status().page}healthz").status == 200
    metrics = opener.open(f"{daemon.get_status().page}metrics").read().decode()
    assert 'benchside_results_total{model="leukemia",status="ok"} 1.0' in metrics
    for part in ("queue", "inference", "total"):
        assert f"benchside_{part}_seconds_count 1.0" in metrics


def test_a_port_in_use_is_a_clear_error(make_daemon, run_cli):
    with socket.create_server(("127.0.0.1", 0)) as occupied_socket:
        daemon = make_daemon(http=f"127.0.0.1:{occupied_socket.getsockname()[1]}")
        assert "Address already in use" in run_cli("run", "--config", daemon.config_file, status=1).stderr


def test_a_journal_from_a_later_release_is_refused_untouched(make_daemon, run_cli):
    daemon = make_daemon()
    with sqlite3.connect(daemon.data_directory.journal) as db:
        db.execute("PRAGMA user_version = 99")
    original_bytes = daemon.data_directory.journal.read_bytes()
    assert "upgrade Benchside" in run_cli("run", "--config", daemon.config_file, status=1).stderr
    assert daemon.data_directory.journal.read_bytes() == original_bytes


@pytest.mark.parametrize("stop_method", ["stop", "kill"])
def test_a_moved_data_directory_still_works(make_daemon, cell_bytes, tmp_path, stop_method):
    daemon = make_daemon().start()
    daemon.drop_file("a.jpg", cell_bytes())
    daemon.wait_for_result("leukemia/a.jpg")
    getattr(daemon, stop_method)()
    long_path = tmp_path / ("a long name with spaces?#" * 6)
    shutil.move(daemon.data_directory.root, long_path)
    moved = make_daemon("moved", data=long_path).start()
    assert moved.wait_for_status(lambda status: status.outbox == 0).done == 1
    assert os.listdir(moved.data_directory.results / "leukemia") == ["a.jpg.json"]
    with sqlite3.connect(moved.data_directory.journal) as db:
        assert db.execute("SELECT path, data FROM originals").fetchall() == [(b"done/leukemia/a.jpg", None)]

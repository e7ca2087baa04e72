"""`benchside send` against a real broker."""

import json
import subprocess

from tests.harness import BENCHSIDE_COMMAND, Broker, Publisher, find_free_port


def test_files_with_the_same_name_each_get_their_own_result(
    make_daemon, broker, cell_bytes, run_cli, tmp_path
):
    daemon = make_daemon(mqtt={"url": broker.url}).start()
    kinds = ["blast", "lymphocyte", "eosinophil"]
    for kind in kinds:
        (tmp_path / "in" / kind).mkdir(parents=True)
        (tmp_path / "in" / kind / "a+b #1.jpg").write_bytes(cell_bytes(kind))
    process = run_cli("send", "--mqtt", broker.url, "--specimen", "S/1", "--json", tmp_path / "in")
    results = [json.loads(line) for line in process.stdout.splitlines()]
    assert sorted(result["label"] for result in results) == sorted(kinds)
    assert {result["specimen"] for result in results} == {"S%2F1"}
    (tmp_path / "in/bad.jpg").write_text("junk")
    process = run_cli("send", "--mqtt", broker.url, tmp_path / "in", tmp_path / "missing.jpg", status=1)
    assert "bad.jpg: rejected (not_an_image)" in process.stdout
    assert "missing.jpg: not sent (unreadable)" in process.stderr
    assert daemon.get_status().done == 6


def test_send_reports_no_subscriber_and_retries_until_there_is_one(
    make_daemon, broker, cell_bytes, run_cli, tmp_path
):
    (tmp_path / "a.jpg").write_bytes(cell_bytes())
    arguments = ["send", "--mqtt", broker.url, str(tmp_path / "a.jpg")]
    assert (
        "no appliance is subscribed"
        in run_cli(*arguments, "--timeout", 1.5, status=1).stderr.splitlines()[-1]
    )
    with subprocess.Popen(
        [*BENCHSIDE_COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as sender:
        assert b"no appliance" in sender.stderr.readline()
        make_daemon(mqtt={"url": broker.url}).start()
        assert b"blast" in sender.stdout.read()
    assert sender.returncode == 0


def test_a_result_with_another_sha256_is_ignored(broker, cell_bytes, run_cli, tmp_path):
    def publish_mismatched_result(message):
        result = {"schema": 1, "id": message.topic.rpartition("/")[2], "source": "", "specimen": None}
        result |= {
            "sha256": "0" * 64,
            "status": "ok",
            "model": {"name": "x", "version": "1"},
            "received_at": "",
        }
        result |= {"timing_ms": {"queue": 0, "inference": 0, "total": 0}}
        responder.client.publish(message.properties.ResponseTopic, json.dumps(result), 1)

    (tmp_path / "a.jpg").write_bytes(cell_bytes())
    with Publisher(broker, "benchside/lab/request/#", on_message=publish_mismatched_result) as responder:
        process = run_cli("send", "--mqtt", broker.url, "--timeout", 1.5, tmp_path / "a.jpg", status=1)
    assert (process.stdout, "1 unanswered" in process.stderr) == ("", True)


def test_a_file_over_the_broker_limit_and_an_unreachable_broker_are_reported(cell_bytes, run_cli, tmp_path):
    (tmp_path / "a.jpg").write_bytes(cell_bytes())
    with Broker(tmp_path / "broker", "max_packet_size 2000") as broker:
        assert "max_packet_size" in run_cli("send", "--mqtt", broker.url, tmp_path / "a.jpg", status=1).stderr
    unreachable_url = f"mqtt://127.0.0.1:{find_free_port()}"
    assert (
        "refused"
        in run_cli("send", "--mqtt", unreachable_url, "--timeout", 1, tmp_path / "a.jpg", status=1).stderr
    )
    assert "no broker is set" in run_cli("send", tmp_path / "a.jpg", status=2).stderr

"""Requests over a real Mosquitto."""

import hashlib
import json
import os
import signal
import sqlite3
import subprocess

import cv2
import numpy as np
import pytest

from tests.harness import Broker, Daemon, Publisher, wait_until
from tests.mosquitto import get_mosquitto_executable


@pytest.fixture(scope="module")
def mqtt_system(tmp_path_factory, tiny_bundle):
    work_directory = tmp_path_factory.mktemp("mqtt")
    config = {"models": ["leukemia"], "appliance": "one", "limits": {"file_mib": 1}}
    with (
        Broker(work_directory / "broker") as broker,
        Daemon(
            work_directory, bundles={"leukemia": tiny_bundle}, mqtt={"url": broker.url}, **config
        ) as daemon,
        Publisher(broker, "benchside/lab/result/#", "benchside/lab/specimen/#", "answers/#") as client,
    ):
        yield broker, daemon, client


def count_results(daemon, name):
    with sqlite3.connect(daemon.data_directory.journal) as db:
        query = "SELECT count(*) FROM results JOIN images ON images.id = image_id WHERE name = ?"
        return db.execute(query, (name,)).fetchone()[0]


@pytest.mark.parametrize("qos", ["0", "1", "2"])
def test_what_mosquitto_pub_sends_is_answered_on_the_mirrored_topic(mqtt_system, cell_bytes, qos):
    broker, _, client = mqtt_system
    topic = f"benchside/lab/request/leukemia/S1/c{qos}"
    publish = [get_mosquitto_executable("mosquitto_pub"), "-h", "127.0.0.1", "-p", str(broker.port)]
    subprocess.run([*publish, "-q", qos, "-t", topic, "-s"], input=cell_bytes("eosinophil"), check=True)
    result = client.wait_for_result(f"leukemia/S1/c{qos}")
    assert (result["id"], result["specimen"], result["source"]) == (f"c{qos}", "S1", topic)
    assert (result["label"], result["sha256"]) == (
        "eosinophil",
        hashlib.sha256(cell_bytes("eosinophil")).hexdigest(),
    )
    assert (
        wait_until(lambda: client.get_payloads("benchside/lab/specimen/leukemia/S1"))[-1]["specimen"] == "S1"
    )


def test_a_repeated_request_gets_the_stored_result_and_other_bytes_are_a_new_image(mqtt_system, cell_bytes):
    _, daemon, client = mqtt_system
    client.publish_request("leukemia/again", cell_bytes("blast"))
    client.wait_for_results("leukemia/again", 1)
    client.publish_request("leukemia/again", cell_bytes("blast"))
    client.wait_for_results("leukemia/again", 2)
    client.publish_request("leukemia/again", cell_bytes("lymphocyte"))
    first, second, third = client.wait_for_results("leukemia/again", 3)
    assert first == second
    assert third["label"] == "lymphocyte"
    assert count_results(daemon, "again") == 2


def test_a_response_topic_gets_the_result_with_its_correlation_data(mqtt_system, cell_bytes):
    _, _, client = mqtt_system
    client.publish_request(
        "leukemia/asked", cell_bytes(), ResponseTopic="answers/7", CorrelationData=b"\0seven"
    )
    reply = wait_until(lambda: [message for message in client.messages if message.topic == "answers/7"])[0]
    assert reply.properties.CorrelationData == b"\0seven"
    assert json.loads(reply.payload) == client.wait_for_result("leukemia/asked")


@pytest.mark.parametrize(
    "kind", ["request/leukemia/echo", "status/one", "specimen/leukemia/S9", "handoff/x/1/y"]
)
def test_a_response_topic_cannot_impersonate_the_appliances_own_topics(mqtt_system, cell_bytes, kind):
    broker, _, client = mqtt_system
    name, topic = kind.split("/")[0], f"benchside/lab/{kind}"
    with Publisher(broker, topic, f"benchside/lab/result/leukemia/after-{name}") as listener:
        client.publish_request(f"leukemia/{name}", cell_bytes(), ResponseTopic=topic)
        client.wait_for_result(f"leukemia/{name}")
        client.publish_request(f"leukemia/after-{name}", cell_bytes())
        listener.wait_for_result(f"leukemia/after-{name}")
        assert not any("sha256" in message for message in listener.get_payloads(topic))


@pytest.mark.parametrize(
    ("path", "data", "reason"),
    [
        ("leukemia/empty", b"", "empty"),
        ("leukemia/text", b"hello", "not_an_image"),
        ("leukemia/huge", b"x" * (2 << 20), "too_large"),
        ("leukemia", b"hello", "bad_topic"),
        ("nonesuch/a", b"hello", "unknown_model"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_answered_with_its_cause_and_kept_if_within_the_limit(
    mqtt_system, path, data, reason
):
    _, daemon, client = mqtt_system
    client.publish_request(path, data)
    result = client.wait_for_result(path)
    assert (result["status"], result["reason"]) == ("rejected", reason)
    with sqlite3.connect(daemon.data_directory.journal) as db:
        query = "SELECT data FROM originals JOIN images ON id = image_id WHERE source = ?"
        assert db.execute(query, (result["source"],)).fetchall() == [(data,)] * (reason != "too_large")


def test_names_in_a_topic_never_become_paths(mqtt_system, cell_bytes):
    _, daemon, client = mqtt_system
    daemon.drop_file("leukemia/makes-the-folder.jpg", cell_bytes())
    daemon.wait_for_result("leukemia/makes-the-folder.jpg")
    client.publish_request("leukemia/../../x", cell_bytes())
    assert client.wait_for_result("leukemia/../../x")["specimen"] == "../.."
    wait_until(lambda: client.get_payloads("benchside/lab/specimen/leukemia/..%2F.."))
    assert [path.name for path in daemon.work_directory.rglob("*.json") if "models" not in path.parts] == [
        "makes-the-folder.jpg.json"
    ]


def test_a_byte_order_mark_in_a_property_does_not_block_the_queue(mqtt_system, cell_bytes):
    broker, _, client = mqtt_system
    publish = [
        get_mosquitto_executable("mosquitto_pub"),
        "-h",
        "127.0.0.1",
        "-p",
        str(broker.port),
        "-q",
        "1",
        "-s",
    ]
    bom_arguments = ["-V", "5", "-D", "publish", "user-property", "note", "\ufeffmarked"]
    subprocess.run(
        [*publish, *bom_arguments, "-t", "benchside/lab/request/leukemia/odd"], input=cell_bytes(), check=True
    )
    assert client.wait_for_result("leukemia/odd")["status"] == "ok"
    client.publish_request("leukemia/later", cell_bytes(), ResponseTopic="answers/later")
    wait_until(lambda: client.get_payloads("answers/later"))
    assert "3.1.1" not in mqtt_system[1].log


def test_no_specimen_name_blocks_the_results_of_others(mqtt_system, cell_bytes):
    _, daemon, client = mqtt_system
    daemon.drop_file("leukemia/\U0001fffe/a.jpg", cell_bytes())
    wait_until(lambda: client.get_payloads("benchside/lab/specimen/leukemia/%F0%9F%BF%BE"))
    byte_order_marks = "\ufeff" * 8000
    client.publish_request(f"leukemia/{byte_order_marks}/a", cell_bytes())
    assert client.wait_for_result(f"leukemia/{byte_order_marks}/a")["specimen"] == byte_order_marks
    daemon.wait_for_status(lambda status: status.outbox == 0 and not status.troubles)
    assert "connection was lost" not in daemon.log


def test_the_images_of_one_topic_are_answered_in_their_order(mqtt_system, cell_bytes):
    _, _, client = mqtt_system
    slow_image = cv2.imencode(".png", np.full((3000, 3000, 3), 200, np.uint8))[1].tobytes()
    sent = [slow_image, b"quick", slow_image, cell_bytes()]
    for data in sent:
        client.publish_request("leukemia/capture", data)
    result_hashes = [result["sha256"] for result in client.wait_for_results("leukemia/capture", len(sent))]
    assert result_hashes == [hashlib.sha256(data).hexdigest() for data in sent]


def test_a_rejection_whose_cause_is_fixed_is_not_repeated(
    make_daemon, broker, publisher, cell_bytes, tiny_bundle, run_cli
):
    daemon = make_daemon(mqtt={"url": broker.url}).start()
    for count in (1, 2):
        publisher.publish_request("second/a", cell_bytes())
        publisher.wait_for_results("second/a", count)
    run_cli("models", "add", tiny_bundle, "--name", "second", "--config", daemon.config_file)
    daemon.reload(models=["leukemia", "second"])
    publisher.publish_request("second/a", cell_bytes())
    assert [result["status"] for result in publisher.wait_for_results("second/a", 3)] == [
        "rejected",
        "rejected",
        "ok",
    ]
    assert count_results(daemon, "a") == 2
    assert "model second: version" in daemon.log


@pytest.mark.parametrize("protocol", ["5", "3.1.1"])
def test_requests_wait_while_the_daemon_is_down_and_retained_ones_are_answered_once(
    make_daemon, broker, enter_context, cell_bytes, protocol
):
    client = enter_context(Publisher(broker, "benchside/lab/result/#", "benchside/lab/status/#"))
    client.publish_request("leukemia/retained", cell_bytes(), retain=True).wait_for_publish()
    daemon = make_daemon(mqtt={"url": broker.url, "protocol": protocol}, appliance="one").start()
    client.wait_for_result("leukemia/retained")

    def get_last_state():
        return [status["state"] for status in client.get_payloads("benchside/lab/status/one")][-1:]

    wait_until(lambda: get_last_state() == ["online"])
    assert daemon.stop() == 0
    wait_until(lambda: get_last_state() == ["stopped"])
    client.publish_request("leukemia/meanwhile", cell_bytes()).wait_for_publish()
    daemon.start()
    client.publish_request("leukemia/after", cell_bytes())
    assert (
        client.wait_for_result("leukemia/meanwhile")["status"]
        == client.wait_for_result("leukemia/after")["status"]
        == "ok"
    )
    assert len(client.wait_for_results("leukemia/retained")) == 1
    daemon.kill()
    wait_until(lambda: get_last_state() == ["offline"])


def test_a_request_is_not_acknowledged_before_it_is_stored(make_daemon, broker, publisher, cell_bytes):
    daemon = make_daemon(mqtt={"url": broker.url}).start()
    with sqlite3.connect(daemon.data_directory.journal, isolation_level=None) as db:
        db.execute("BEGIN IMMEDIATE")
        publisher.publish_request("leukemia/held", cell_bytes()).wait_for_publish()
        with pytest.raises(TimeoutError):
            publisher.wait_for_results("leukemia/held", timeout_s=0.5)
        daemon.kill()
        db.execute("ROLLBACK")
    daemon.start()
    assert publisher.wait_for_result("leukemia/held")["status"] == "ok"


def test_the_daemon_starts_without_its_broker_and_resubscribes_after_the_broker_loses_its_session(
    make_daemon, tmp_path, enter_context, cell_bytes
):
    broker = Broker(tmp_path / "broker")
    daemon = make_daemon(mqtt={"url": broker.url}).start(connected=False)
    daemon.wait_for_status(lambda status: status.line.startswith("broker 127.0.0.1"))
    daemon.drop_file("a.jpg", cell_bytes())
    assert daemon.wait_for_result("leukemia/a.jpg")["status"] == "ok"
    for name in ("first", "second"):
        with broker, Publisher(broker) as client:
            daemon.wait_for_status(lambda status: status.broker == "connected")
            client.publish_request(f"leukemia/{name}", cell_bytes())
            assert client.wait_for_result(f"leukemia/{name}")["status"] == "ok"
            assert ("had lost this daemon" in daemon.get_status().line) == (name == "second")
        daemon.wait_for_status(lambda status: status.broker == "disconnected")


def test_a_result_waits_in_the_outbox_while_the_broker_is_down(
    make_daemon, broker, enter_context, cell_bytes
):
    client = enter_context(Publisher(broker, session="device"))
    daemon = make_daemon(mqtt={"url": broker.url}).start()
    worker_pid = daemon.get_status().worker_pid
    os.kill(worker_pid, signal.SIGSTOP)
    for index in range(700):
        client.publish_request(f"leukemia/{index}", cell_bytes())
    daemon.wait_for_status(lambda status: status.queue == 700)
    broker.stop()
    os.kill(worker_pid, signal.SIGCONT)
    daemon.wait_for_status(lambda status: status.outbox == 700)
    daemon.kill()
    broker.start()
    daemon.start()
    wait_until(lambda: len({message.topic for message in list(client.messages)}) == 700)
    assert daemon.wait_for_status(lambda status: status.outbox == 0).done == 700

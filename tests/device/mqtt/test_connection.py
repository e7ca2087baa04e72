"""Logins, TLS, old brokers and small packets."""

import contextlib
import json
import socket
import subprocess
import threading

import pytest

from benchside.config import Config
from benchside.doctor.broker import check_broker
from benchside.journal.outbox import TopicAddress, enqueue_message
from benchside.mqtt.settings import MqttSettings
from tests.harness import Broker, Publisher, create_certificate, wait_until
from tests.mosquitto import get_mosquitto_executable
from tests.records import JournalBuilder, make_field_answer


@pytest.fixture
def tls_broker(tmp_path, enter_context):
    create_certificate(tmp_path)
    passwords = [
        get_mosquitto_executable("mosquitto_passwd"),
        "-c",
        "-b",
        "passwords",
        "board",
        "s3cret word",
    ]
    subprocess.run(passwords, cwd=tmp_path, check=True, capture_output=True)
    files = {"certfile": "broker.crt", "keyfile": "broker.key", "password_file": "passwords"}
    settings = [f"{key} {tmp_path / name}" for key, name in files.items()]
    return enter_context(Broker(tmp_path / "broker", "allow_anonymous false", *settings))


def test_tls_with_a_password_from_systemd_credentials(make_daemon, tls_broker, tmp_path, cell_bytes, run_cli):
    url, ca_file = f"mqtts://board@127.0.0.1:{tls_broker.port}", str(tmp_path / "broker.crt")
    (tmp_path / "mqtt-password").write_text("wrong\n")
    daemon = make_daemon(mqtt={"url": url}, environment={"CREDENTIALS_DIRECTORY": str(tmp_path)})
    daemon.start(connected=False).wait_for_status(
        lambda status: "self" in status.line and "signed" in status.line
    )
    daemon.reload(mqtt={"url": url, "ca_file": ca_file})
    daemon.wait_for_status(lambda status: "not authorized" in status.line)
    (tmp_path / "mqtt-password").write_text("s3cret word\r\n")
    daemon.wait_for_status(lambda status: status.broker == "connected")
    (tmp_path / "large.bmp").write_bytes(cell_bytes(suffix=".bmp"))
    send_arguments = ["send", "--mqtt", url, "--ca-file", ca_file, "--json", tmp_path / "large.bmp"]
    assert (
        json.loads(run_cli(*send_arguments, "--password-file", tmp_path / "mqtt-password").stdout)["label"]
        == "blast"
    )
    assert "not authorized" in run_cli(*send_arguments, status=1).stderr
    assert "s3cret" not in daemon.log


@contextlib.contextmanager
def run_proxy(broker, *, get_refusal=lambda version: None, should_disconnect=lambda data: False):
    """Run a TCP proxy in front of `broker`, and yield its URL.

    `get_refusal` maps a CONNECT packet's protocol version to the bytes that refuse it, or to None. The
    connection is closed when `should_disconnect` returns true for the relayed data.
    """

    def relay_bytes(source, target):
        with contextlib.suppress(OSError):
            while (data := source.recv(65536)) and not should_disconnect(data):
                target.sendall(data)
        for endpoint in (source, target):
            with contextlib.suppress(OSError):
                endpoint.shutdown(socket.SHUT_RDWR)

    def accept_connections():
        with contextlib.suppress(OSError):
            while True:
                client, _ = listener.accept()
                connect_packet = client.recv(65536)
                if (refusal := get_refusal(connect_packet[connect_packet.index(b"MQTT") + 4])) is not None:
                    with client:
                        client.sendall(refusal)
                    continue
                server = socket.create_connection(("127.0.0.1", broker.port))
                server.sendall(connect_packet)
                for endpoints in ((client, server), (server, client)):
                    threading.Thread(target=relay_bytes, args=endpoints, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept_connections, daemon=True).start()
        yield f"mqtt://127.0.0.1:{listener.getsockname()[1]}"


def test_a_broker_that_refuses_version_5_is_used_with_3_1_1(
    make_daemon, broker, cell_bytes, run_cli, tmp_path
):
    with run_proxy(broker, get_refusal={5: b"\x20\x02\x00\x01"}.get) as url:
        daemon = make_daemon(mqtt={"url": url}).start()
        (tmp_path / "a.jpg").write_bytes(cell_bytes())
        assert "blast" in run_cli("send", "--mqtt", url, tmp_path / "a.jpg").stdout
        assert "connected with MQTT 3.1.1" in daemon.log


def test_disconnects_before_connack_do_not_cause_a_fallback_from_version_5(
    make_daemon, broker, enter_context, cell_bytes
):
    versions = []

    def refuse_first_four(version):
        versions.append(version)
        return b"" if len(versions) <= 4 else None

    client = enter_context(Publisher(broker, "answers"))
    make_daemon(mqtt={"url": enter_context(run_proxy(broker, get_refusal=refuse_first_four))}).start()
    client.publish_request("leukemia/a", cell_bytes(), ResponseTopic="answers")
    wait_until(lambda: client.get_payloads("answers"))
    assert versions == [5] * 5


def test_doctor_names_the_setting_for_a_broker_that_disconnects_on_version_5(broker):
    with run_proxy(broker, get_refusal={5: b""}.get) as url:
        (finding,) = check_broker(Config(mqtt=MqttSettings(url=url)), daemon_connected=False)
    assert (finding.severity, finding.fix) == ("problem", "set mqtt.protocol: 3.1.1")


def test_a_result_that_makes_the_broker_disconnect_blocks_no_other(
    make_daemon, broker, publisher, enter_context, cell_bytes
):
    url = enter_context(run_proxy(broker, should_disconnect=lambda data: b"result/leukemia/fatal" in data))
    daemon = make_daemon(mqtt={"url": url}).start()
    for name in ("fatal", *range(5)):
        publisher.publish_request(f"leukemia/{name}", cell_bytes())
    assert {publisher.wait_for_result(f"leukemia/{name}")["status"] for name in range(5)} == {"ok"}
    daemon.wait_for_status(lambda status: "makes it disconnect" in status.line and status.outbox == 1)


def test_a_result_that_the_broker_refuses_as_too_large_stays_in_the_outbox(
    make_daemon, tmp_path, enter_context
):
    broker = enter_context(Broker(tmp_path / "broker", "message_size_limit 200"))
    daemon = make_daemon(mqtt={"url": broker.url}).start()
    enter_context(Publisher(broker)).publish_request("leukemia/a", b"junk")
    assert daemon.wait_for_status(lambda status: "message_size_limit" in status.line).outbox == 1
    assert "3.1.1" not in daemon.log


@pytest.mark.parametrize("limit", ["max_packet_size", "message_size_limit"])
def test_a_result_over_the_broker_limit_does_not_block_the_outbox(
    make_daemon, tmp_path, enter_context, limit
):
    broker = enter_context(Broker(tmp_path / "broker", f"{limit} 3000"))
    client, daemon = enter_context(Publisher(broker)), make_daemon(mqtt={"url": broker.url})
    builder = JournalBuilder(daemon.data_directory.root)
    large_result_id = builder.add_result(make_field_answer(["blast"] * 30, [(0, 0, 9, 9)] * 30), None)
    enqueue_message(builder.db, TopicAddress("benchside/lab/result/leukemia/field"), image_id=large_result_id)
    builder.db.close()
    daemon.start()
    client.publish_request("leukemia/next", b"junk")
    assert client.wait_for_result("leukemia/field")["reason"] == "result_too_large"
    assert client.wait_for_result("leukemia/next")["reason"] == "not_an_image"

"""Brokers that restrict QoS, retained messages, sessions or sharing, and their reasons to disconnect."""

import asyncio
import contextlib
import socket
import threading

import pytest

from benchside.config import Config
from benchside.doctor.broker import check_broker
from benchside.mqtt.connection import BrokerConnection
from benchside.mqtt.dots import remove_inner_dots, restore_topic, split_dots
from benchside.mqtt.session import MqttSession
from benchside.mqtt.settings import MqttSettings
from tests.harness import Broker, Publisher, create_certificate, wait_until, wait_until_async


def get_findings(url, **settings):
    findings = check_broker(Config(mqtt=MqttSettings(url=url, **settings)), daemon_connected=False)
    return {finding.code.removeprefix("broker."): finding for finding in findings}


def test_the_daemon_serves_a_broker_without_qos_1_or_retained_messages_and_names_both(
    make_daemon, tmp_path, enter_context, cell_bytes, run_cli
):
    broker = enter_context(Broker(tmp_path / "broker", "max_qos 0", "retain_available false"))
    daemon = make_daemon(mqtt={"url": broker.url}).start()
    (tmp_path / "a.jpg").write_bytes(cell_bytes())
    assert "blast" in run_cli("send", "--mqtt", broker.url, tmp_path / "a.jpg").stdout
    status = daemon.wait_for_status(lambda status: status.outbox == 0)
    findings = get_findings(broker.url)
    assert status.troubles == [findings["qos_0"].message, findings["no_retain"].message]
    assert "retained messages" in get_findings(broker.url, share="boards")["no_sharing"].message
    assert get_findings(broker.url, protocol="3.1.1")["will"].severity == "problem"


def test_a_waiting_result_is_published_after_a_reconnection_with_a_window_of_one(
    make_daemon, tmp_path, enter_context, cell_bytes
):
    broker = enter_context(Broker(tmp_path / "broker", "max_inflight_messages 1"))
    client = enter_context(Publisher(broker, "benchside/lab/specimen/#", session="device"))
    daemon = make_daemon(mqtt={"url": broker.url}).start()
    broker.stop()
    for specimen in "ABC":
        daemon.drop_file(f"leukemia/{specimen}/a.jpg", cell_bytes())
    wait_until(lambda: len(list(daemon.data_directory.results.rglob("specimen.json"))) == 3)
    daemon.wait_for_status(lambda status: status.outbox >= 3)
    broker.start()
    wait_until(lambda: len({message.topic for message in list(client.messages)}) == 3, 20)


@contextlib.contextmanager
def run_scripted_broker(properties, granted_qos):
    """Yield the URL of a server with CONNACK `properties` and a SUBACK that Mosquitto never sends."""

    def serve_client(client):
        with client, client.makefile("rb") as stream, contextlib.suppress(OSError):
            while header := stream.read(2):
                length = header[1] if header[1] < 128 else header[1] - 128 + 128 * stream.read(1)[0]
                body = stream.read(length)
                if header[0] == 0x10:
                    client.sendall(bytes([0x20, 3 + len(properties), 0, 0, len(properties)]) + properties)
                elif header[0] == 0x82:
                    client.sendall(b"\x90\x04" + body[:2] + bytes([0, granted_qos]))
                elif header[0] in (0x32, 0x33):
                    client.sendall(b"\x40\x03" + body[2 + body[1] :][:2] + b"\x87")

    def accept_clients():
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=serve_client, args=listener.accept()[:1], daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept_clients, daemon=True).start()
        yield f"mqtt://127.0.0.1:{listener.getsockname()[1]}"


class MemorySettings(dict):
    get_setting, set_setting = dict.get, dict.__setitem__


class IdleHandler:
    def is_full(self):
        return False


@pytest.mark.parametrize(
    ("properties", "granted_qos", "share", "code", "expected"),
    [
        (b"", 0, None, "qos_0", "only QoS 0"),
        (b"\x11\0\0\0\0", 1, None, "session_expiry", "keeps no session"),
        (b"\x11" + (86_400).to_bytes(4, "big"), 1, None, "session_expiry", "down for 24 h"),
        (b"\x2a\0", 1, "boards", "no_sharing", "no shared subscriptions"),
        (b"\x28\0", 1, None, "no_wildcards", "no wildcard subscriptions"),
    ],
)
def test_a_limit_is_named_by_the_session_and_by_doctor(properties, granted_qos, share, code, expected):
    async def connect_session(url):
        identity = {"appliance": "one", "instance_id": "1", "client_id": "one"}
        settings = MqttSettings(url=url, share=share)
        session = MqttSession(
            settings, MemorySettings(), IdleHandler(), status_changed=asyncio.Event(), **identity
        )
        session.start()
        await wait_until_async(lambda: expected in str(session.errors))
        await asyncio.sleep(0.05)
        connected = session.connected
        await session.stop()
        return connected

    with run_scripted_broker(properties, granted_qos) as url:
        finding = get_findings(url, share=share)[code]
        assert expected in finding.message
        assert asyncio.run(connect_session(url)) == (finding.severity == "warning")


def test_the_reason_code_of_a_disconnect_is_named(tmp_path, slow_fixture):
    async def publish_oversized_packet(url):
        connection = BrokerConnection(MqttSettings(url=url), "one", print)
        connection.start()
        await wait_until_async(lambda: connection.connected)
        connection.publish("large", bytes(2000))
        error = await wait_until_async(lambda: connection.error)
        connection.close()
        return error

    with Broker(tmp_path, "max_packet_size 1000") as broker:
        assert asyncio.run(publish_oversized_packet(broker.url)).endswith("packet too large")


def test_a_missing_or_untrusted_client_certificate_is_named(tmp_path, slow_fixture):
    trusted, untrusted = (create_certificate(tmp_path, name) for name in ("broker", "other"))
    settings = [f"certfile {trusted[0]}", f"keyfile {trusted[1]}", f"cafile {trusted[0]}"]
    with Broker(tmp_path, *settings, "require_certificate true") as broker:
        url = f"mqtts://127.0.0.1:{broker.port}"

        def check_certificate(cert_file=None, key_file=None):
            return get_findings(url, ca_file=trusted[0], cert_file=cert_file, key_file=key_file)

        assert "requires a client certificate" in check_certificate()["client_certificate"].message
        assert "does not accept" in check_certificate(*untrusted)["client_certificate"].message
        assert list(check_certificate(*trusted)) == ["connected"]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("S1/c0.jpg", "S1/c0.jpg"),
        ("c0.JPG", "c0.JPG"),
        ("P1/dwi.nii.gz", "P1/dwi.nii.gz"),
        ("S1/c0", "S1/c0"),
        ("jpg", "jpg"),
        ("S1/a*.png", "S1/a*.png"),
        ("P.1/c0.jpg", "P/1/c0.jpg"),
        (f"S1/{remove_inner_dots('1.2.840.nii.gz')}", "S1/1_2_840.nii.gz"),
        (f"S1/{remove_inner_dots('IM.0001')}", "S1/IM_0001"),
    ],
)
def test_a_topic_whose_dots_became_levels_gets_its_suffixes_back(path, expected):
    prefix = "benchside/st.mary/request/leukemia/"
    assert restore_topic(split_dots(prefix + path).replace("*", "+"), "st.mary") == prefix + expected

import socket
import threading

import pytest
from paho.mqtt import publish

from benchside.config import Config
from benchside.doctor.broker import check_broker
from benchside.doctor.topics import check_topics, is_near_miss
from benchside.imaging.limits import Limits
from benchside.mqtt.settings import MqttSettings
from tests.systemd.lab_broker import LabBroker


@pytest.fixture(scope="module")
def broker(tmp_path_factory, slow_fixture):
    with LabBroker(tmp_path_factory.mktemp("broker")) as broker:
        yield broker


def get_finding_codes(url, *, daemon_connected=False, file_mib=64, **settings):
    config = Config(mqtt=MqttSettings(url=url, **settings), limits=Limits(file_mib=file_mib))
    findings = list(check_broker(config, daemon_connected=daemon_connected))
    assert all(finding.fix for finding in findings if finding.severity != "ok")
    assert "secret" not in str(findings)
    return [finding.code.removeprefix("broker.") for finding in findings]


def test_each_connection_failure_has_its_own_finding(broker):
    login, tls_settings = "benchside:benchside-secret@127.0.0.1", {"ca_file": broker.directory / "broker.crt"}
    assert get_finding_codes(None) == ["none"]
    assert get_finding_codes(f"mqtt://{login}:{broker.port}") == ["connected"]
    assert get_finding_codes(f"mqtt://{login}:{broker.port}", protocol="3.1.1") == ["connected"]
    assert get_finding_codes(f"mqtts://{login}:{broker.tls_port}", **tls_settings) == ["connected"]
    assert get_finding_codes(f"mqtt://benchside:no-secret@127.0.0.1:{broker.port}") == ["refused"]
    assert get_finding_codes(f"mqtts://{login}:{broker.tls_port}") == ["certificate"]
    assert get_finding_codes(f"mqtts://{login}:{broker.port}", **tls_settings) == ["not_tls"]
    assert get_finding_codes(f"mqtt://{login}:{broker.tls_port}") == ["not_mqtt"]
    assert get_finding_codes(
        f"mqtt://127.0.0.1:{broker.port}", password_file=broker.directory / "absent"
    ) == ["files"]
    assert get_finding_codes(f"mqtt://{login}:{broker.port}", file_mib=200) == ["connected", "packet_size"]
    with socket.socket() as unlistening_socket:
        unlistening_socket.bind(("127.0.0.1", 0))
        assert get_finding_codes(f"mqtt://127.0.0.1:{unlistening_socket.getsockname()[1]}") == ["unreachable"]


def test_without_the_password_the_daemons_connection_is_reported(broker):
    assert get_finding_codes(f"mqtt://benchside@127.0.0.1:{broker.port}", daemon_connected=True) == [
        "connected"
    ]


def test_an_unresolvable_host_name_is_reported(monkeypatch):
    def raise_unknown_host(*arguments):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", raise_unknown_host)
    assert get_finding_codes("mqtt://localhost") == ["unknown_host"]


def test_a_web_server_is_reported_as_not_mqtt():
    def send_http_error(server):
        for _ in range(2):
            with server.accept()[0] as connection:
                connection.recv(1000)
                connection.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n" + b"bad " * 100)

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=send_http_error, args=(server,), daemon=True).start()
        assert get_finding_codes(f"mqtt://127.0.0.1:{server.getsockname()[1]}") == ["not_mqtt"]


@pytest.mark.parametrize(
    ("topic", "expected"),
    [
        ("benchside/lab/request/leukemia/c1", False),
        ("benchside/lab/result/leukemia/c1", False),
        ("fridge/lab/request", False),
        ("Benchside/lab/request/leukemia/c1", True),
        ("/benchside/lab/request/leukemia/c1", True),
        ("benchside/lab/requests/leukemia/c1", True),
        ("benchside/request/leukemia/c1", True),
    ],
)
def test_only_what_looks_like_a_misspelt_request_is_a_near_miss(topic, expected):
    assert is_near_miss(topic, "lab") == expected


def test_a_request_with_a_misspelt_site_is_detected(broker):
    login = {"username": "benchside", "password": "benchside-secret"}
    topic = "benchside/Lab/request/leukemia/c1"
    publish.single(topic, b"x", qos=1, retain=True, hostname="127.0.0.1", port=broker.port, auth=login)
    [finding] = check_topics(MqttSettings(url=f"mqtt://benchside:benchside-secret@127.0.0.1:{broker.port}"))
    assert (finding.code, topic in finding.message) == ("broker.near_miss", True)

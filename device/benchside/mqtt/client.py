"""Connects to the broker with paho: TLS, authentication, the will, and negotiating MQTT 5 or 3.1.1."""

import re
import select
import ssl
import time
from typing import Any, NamedTuple

import paho.mqtt.client as paho
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties

from benchside.errors import UsageError
from benchside.mqtt.limits import KEEPALIVE_S, MAX_IN_FLIGHT, SESSION_NEVER_EXPIRES, BrokerLimits, read_limits
from benchside.mqtt.settings import MqttSettings

_UNSUPPORTED_PROTOCOL, _RETAIN_NOT_SUPPORTED, _QOS_NOT_SUPPORTED = 0x84, 0x9A, 0x9B


class ClientCertificateError(OSError):
    """The broker ended the TLS handshake, as it requires a client certificate or does not accept this one."""


class ConnectResult(NamedTuple):
    """The broker's CONNACK. `client` owns the socket, and has read nothing after the CONNACK."""

    client: paho.Client
    protocol: str
    reason_code: Any
    session_present: bool
    limits: BrokerLimits


def connect_broker(
    settings: MqttSettings,
    client_id: str,
    *,
    persistent: bool = False,
    will: tuple[str, bytes] | None = None,
    timeout_s: float = 10,
    keepalive_s: int = KEEPALIVE_S,
) -> ConnectResult | None:
    """Connect to the broker and block until its CONNACK.

    Return None if the peer disconnects or does not respond within `timeout_s`. Raise `OSError` if it is
    unreachable.

    Only an explicit refusal of version 5 falls back to 3.1.1. A disconnect may come from a proxy whose broker
    is restarting, and 3.1.1 has no response topics and never reports a refusal. The `will` is retained and
    has QoS 1, unless the broker refuses that.
    """
    protocol, will_qos, is_will_retained = "3.1.1" if settings.protocol == "3.1.1" else "5", 1, True
    while True:
        client = make_client(settings, client_id, protocol, persistent=persistent)
        if will:
            client.will_set(*will, qos=will_qos, retain=is_will_retained)
        options = _build_v5_connect_options(persistent=persistent) if protocol == "5" else {}
        connack = _exchange_connect(client, settings, timeout_s, keepalive=keepalive_s, **options)
        if connack is None:
            return None
        reason_code, session_present, properties = connack
        if reason_code.value == _UNSUPPORTED_PROTOCOL and (protocol, settings.protocol) == ("5", "auto"):
            protocol = "3.1.1"
        elif reason_code.value == _RETAIN_NOT_SUPPORTED and is_will_retained:
            is_will_retained = False
        elif reason_code.value == _QOS_NOT_SUPPORTED and will_qos:
            will_qos = 0
        else:
            return ConnectResult(
                client, protocol, reason_code, session_present, read_limits(protocol, properties)
            )


def _exchange_connect(
    client: paho.Client, settings: MqttSettings, timeout_s: float, **options: Any
) -> tuple[Any, bool, Properties | None] | None:
    """Send CONNECT. Return the reason code, Session Present flag and properties of the CONNACK, or None."""
    connacks: list[tuple[Any, bool, Properties | None]] = []
    errors: list[str] = []
    client.on_connect = lambda _, __, flags, reason, properties: connacks.append(
        (reason, flags.session_present, properties)
    )

    def read_last_alert(_: object, __: object, client_socket: Any) -> None:
        try:
            client_socket.recv(1)
        except OSError as error:
            errors.append(str(error))

    # In TLS 1.3 the alert about a client certificate comes after the handshake. paho only logs it, or leaves
    # it unread if sending CONNECT fails first.
    client.on_socket_close = read_last_alert
    client.on_log = lambda _, __, level, text: errors.append(text) if level == paho.MQTT_LOG_ERR else None
    client.connect_timeout = timeout_s
    try:
        client.connect(settings.address.host, settings.address.port, **options)
    except ssl.SSLError as error:
        _check_certificate_alert(str(error), settings)
        raise
    deadline = time.monotonic() + timeout_s
    while not connacks and _run_network_step(client, deadline - time.monotonic()):
        pass
    client.on_socket_close = None
    _check_certificate_alert(" ".join(errors), settings)
    return connacks[0] if connacks else None


def _check_certificate_alert(error_text: str, settings: MqttSettings) -> None:
    """Raise `ClientCertificateError` if OpenSSL's `error_text` names a peer's alert about a certificate."""
    if re.search(r"ALERT_\w*(CERTIFICATE|UNKNOWN_CA)", error_text):
        raise ClientCertificateError(
            "it does not accept the client certificate in mqtt.cert_file"
            if settings.cert_file
            else "it requires a client certificate"
        )
    # This is how TLS 1.2 reports a missing certificate, but also having no cipher in common.
    if "ALERT_HANDSHAKE_FAILURE" in error_text and not settings.cert_file:
        raise ClientCertificateError("it refuses the TLS handshake, and may require a client certificate")


def _build_v5_connect_options(*, persistent: bool) -> dict[str, Any]:
    properties = Properties(PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
    properties.SessionExpiryInterval = SESSION_NEVER_EXPIRES if persistent else 0
    properties.ReceiveMaximum = MAX_IN_FLIGHT
    return {"clean_start": not persistent, "properties": properties}


def _run_network_step(client: paho.Client, timeout_s: float) -> bool:
    """Let paho send CONNECT or read one packet. Return False on disconnect, error or timeout."""
    client_socket = client.socket()
    if client_socket is None or timeout_s <= 0:
        return False
    if not (isinstance(client_socket, ssl.SSLSocket) and client_socket.pending()):
        poller = select.poll()
        poller.register(client_socket, select.POLLOUT if client.want_write() else select.POLLIN)
        poller.poll(timeout_s * 1000)
    try:
        return not (client.loop_write() if client.want_write() else client.loop_read())
    except (ValueError, KeyError):
        return False


def make_client(
    settings: MqttSettings, client_id: str, protocol: str = "5", *, persistent: bool = False
) -> paho.Client:
    """Return an unconnected paho client. `protocol` is "5" or "3.1.1".

    Raise `UsageError` if the password or the TLS files cannot be read.
    """
    client = paho.Client(
        CallbackAPIVersion.VERSION2,
        client_id=client_id,
        clean_session=None if protocol == "5" else not persistent,
        protocol=paho.MQTTv5 if protocol == "5" else paho.MQTTv311,
        reconnect_on_failure=False,
    )
    username, password = settings.load_credentials()
    if username is not None:
        client.username_pw_set(username, password)
    if settings.address.tls:
        tls_paths = [
            str(path) if path else None for path in (settings.ca_file, settings.cert_file, settings.key_file)
        ]
        try:
            client.tls_set(ca_certs=tls_paths[0], certfile=tls_paths[1], keyfile=tls_paths[2])
        except OSError as error:
            names = ", ".join(filter(None, tls_paths))
            raise UsageError(f"the TLS files cannot be used ({names}): {error.strerror or error}") from None
    return client

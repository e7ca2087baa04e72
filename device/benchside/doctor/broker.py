"""Connects to the broker with the daemon's settings, but with a temporary client id and session."""

import secrets
import socket
import ssl
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from benchside.config import Config
from benchside.doctor.finding import Finding
from benchside.doctor.topics import probe_topics
from benchside.errors import UsageError
from benchside.imaging.limits import MIB
from benchside.mqtt.client import ClientCertificateError, ConnectResult, connect_broker
from benchside.mqtt.limits import BrokerLimits, find_subscription_blocker, list_restrictions
from benchside.mqtt.settings import MqttSettings
from benchside.mqtt.topics import SiteTopics

_CONNECT_TIMEOUT_S = 5


def check_broker(config: Config, *, daemon_connected: bool) -> Iterator[Finding]:
    if config.mqtt.url is None:
        message = "the daemon is connected" if daemon_connected else "none is set; folders and the page work"
        yield Finding("ok", "broker.connected" if daemon_connected else "broker.none", message)
        return
    findings = list(_try_login(config))
    if daemon_connected and findings[0].severity == "problem":
        # The daemon has a password that this user may not read.
        findings = [Finding("ok", "broker.connected", f"the daemon is connected to {config.mqtt.address}")]
    yield from findings


def _try_login(config: Config) -> Iterator[Finding]:
    settings, address = config.mqtt, config.mqtt.address
    try:
        connect_result = _probe_broker(settings)
        if (
            connect_result is None
            and settings.protocol == "auto"
            and _probe_broker(replace(settings, protocol="3.1.1"))
        ):
            message = f"{address} disconnects on MQTT 5 without a CONNACK, and responds to 3.1.1"
            yield Finding("problem", "broker.silent_on_5", message, "set mqtt.protocol: 3.1.1")
            return
    except UsageError as error:
        yield Finding(
            "problem", "broker.files", str(error), "correct the path or its permissions, or use sudo"
        )
        return
    except OSError as error:
        yield _diagnose_connection_error(error, settings)
        return
    if connect_result is None:
        fix = "check the port, and whether it expects mqtts:// (usually 8883) or mqtt:// (1883)"
        yield Finding("problem", "broker.not_mqtt", f"{address} does not answer as an MQTT broker", fix)
        return
    reason = connect_result.reason_code
    if reason.is_failure:
        fix = "check mqtt.username, mqtt.protocol and the password, which only sudo can read on a board"
        yield Finding("problem", "broker.refused", f"{address} refuses the login: {reason}", fix)
        return
    yield Finding("ok", "broker.connected", f"{address} accepts the login")
    if connect_result.protocol != "5" and not _probe_broker(settings, with_will=True):
        message = "it disconnects on a retained will with QoS 1, which the daemon needs under MQTT 3.1.1"
        yield Finding("problem", "broker.will", message, "allow QoS 1 and retained messages, or use MQTT 5")
    yield from _check_limits(config, connect_result.limits)


def _check_limits(config: Config, limits: BrokerLimits) -> Iterator[Finding]:
    settings = config.mqtt
    if limits.max_packet_size <= config.limits.file_mib * MIB:
        message = (
            f"it drops requests over {limits.max_packet_size / MIB:.1f} MiB; limits.file_mib is "
            f"{config.limits.file_mib:g}"
        )
        yield Finding("warning", "broker.packet_size", message, "raise the broker's max_packet_size")
    if blocker := find_subscription_blocker(limits, sharing=bool(settings.share)):
        yield Finding("problem", f"broker.{blocker.code}", blocker.message, blocker.fix)
        return
    probe = probe_topics(settings)
    if probe.refused_topic:
        message = f"it refuses this login the topic {probe.refused_topic}"
        yield Finding("problem", "broker.acl", message, "give it the permissions in systemd/mosquitto/acl")
    for restriction in list_restrictions(limits, probe.granted_qos):
        yield Finding("warning", f"broker.{restriction.code}", restriction.message, restriction.fix)
    if probe.splits_dots:
        message = "it turns each dot in a topic into a level, and only a file's suffix can be restored"
        yield Finding(
            "note", "broker.dots", message, "use no other dot in a model's name, a specimen or an id"
        )
    if settings.share:
        message = (
            "Mosquitto loses shared subscriptions when it restarts, and drops requests until a board is back"
        )
        yield Finding("note", "broker.sharing", message, "have instruments resend what gets no result")


def _probe_broker(settings: MqttSettings, *, with_will: bool = False) -> ConnectResult | None:
    """Connect with a session, since only then does the CONNACK limit its expiry, and delete that session."""
    client_id = f"doctor{secrets.token_hex(8)}"
    # paho uses the keep-alive interval as the TLS handshake timeout.
    connect = partial(
        connect_broker, settings, client_id, timeout_s=_CONNECT_TIMEOUT_S, keepalive_s=_CONNECT_TIMEOUT_S
    )
    will = (SiteTopics(settings.site).format_status_topic(client_id), b"") if with_will else None
    if connect_result := connect(persistent=True, will=will):
        connect_result.client.disconnect()
        if not connect_result.reason_code.is_failure and (clean_start := connect()):
            clean_start.client.disconnect()
    return connect_result


def _diagnose_connection_error(error: OSError, settings: MqttSettings) -> Finding:
    address = settings.address
    if isinstance(error, socket.gaierror):
        code, cause, fix = (
            "unknown_host",
            "is not a known name",
            "check mqtt.url, or use the broker's address",
        )
    elif isinstance(error, ClientCertificateError):
        code, cause = "client_certificate", f"refuses the connection: {error}"
        fix = "set mqtt.cert_file and mqtt.key_file to a certificate from an authority that the broker trusts"
    elif isinstance(error, ssl.SSLCertVerificationError):
        code, cause = "certificate", f"has a certificate that is not trusted: {error.verify_message}"
        fix = "set mqtt.ca_file, use a name that the certificate has, and check this machine's clock"
    elif isinstance(error, ssl.SSLError | ConnectionResetError) and address.tls:
        code, cause, fix = (
            "not_tls",
            "does not support TLS",
            "use mqtt://, or the broker's TLS port (usually 8883)",
        )
    else:
        code, cause = "unreachable", f"cannot be reached: {error.strerror or error}"
        fix = "start the broker, and check its listener, the network and any firewall"
    return Finding("problem", f"broker.{code}", f"{address} {cause}", fix)

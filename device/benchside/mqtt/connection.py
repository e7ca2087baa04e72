"""A broker connection that runs on the event loop and reconnects automatically.

It keeps no retry queue: the caller must resend whatever was unacknowledged when a connection ended.
"""

import asyncio
import contextlib
import logging
import math
import socket
import ssl
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.reasoncodes import ReasonCode

from benchside.errors import UsageError
from benchside.mqtt import packets
from benchside.mqtt.client import ConnectResult, connect_broker, make_client
from benchside.mqtt.limits import BrokerLimits
from benchside.mqtt.settings import MqttSettings

log = logging.getLogger(__name__)

# Receives the broker's reason code. A code of `MIN_FAILURE_CODE` or above means failure.
AckCallback = Callable[[int], object]

NO_MATCHING_SUBSCRIBERS = 0x10
MIN_FAILURE_CODE = 0x80
PACKET_TOO_LARGE = 0x95
_SESSION_TAKEN_OVER = 0x8E
_MAX_BACKOFF_S = 5.0
_READ_BYTES = 120_000
_MAX_READS_PER_EVENT = 8
_BACKPRESSURE_POLL_INTERVAL_S = 0.005
_WOULD_BLOCK = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)
_NO_CONNACK_ERROR = "it closed the connection or sent no CONNACK"


class MqttMessage(NamedTuple):
    topic: str
    payload: bytes
    """Empty if `size` exceeds the connection's `max_payload_size`."""
    size: int
    sha256: str
    qos: int
    retained: bool
    response_topic: str | None
    correlation_data: bytes | None
    acknowledge: Callable[[], None]


class BrokerConnection:
    """A reconnecting MQTT connection. Reading is suspended while `is_full` returns True."""

    def __init__(
        self,
        settings: MqttSettings,
        client_id: str,
        on_message: Callable[[MqttMessage], None],
        *,
        persistent: bool = False,
        will: tuple[str, bytes] | None = None,
        is_full: Callable[[], bool] = lambda: False,
    ) -> None:
        self.settings = settings
        self.error: str | None = None
        self.login_refused = False
        self.session_present = False
        self.protocol = "5"
        self.limits = BrokerLimits()
        self.max_payload_size = math.inf
        self._connect = partial(connect_broker, settings, client_id, persistent=persistent, will=will)
        self._on_message = on_message
        self._is_full = is_full
        self._connect_listeners: list[Callable[[], None]] = []
        self._disconnect_listeners: list[Callable[[], None]] = []
        self._loop = asyncio.get_running_loop()
        self._connect_result: ConnectResult | None = None
        self._socket: Any = None
        self._parser = packets.PacketParser(version_5=True)
        self._send_buffer = bytearray()
        self._closed = self._writing = False
        self._failure_count = self._last_packet_id = 0
        self._connected_at = self._last_received_at = 0.0
        self._pending_acks: dict[int, AckCallback | None] = {}
        self._publish_ids: set[int] = set()
        """The identifiers of PUBLISH packets in `_pending_acks`. Only these count towards Receive Maximum."""
        self._queued_publishes: deque[Callable[[], None]] = deque()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def connected(self) -> bool:
        return self._socket is not None

    def add_listeners(
        self,
        *,
        on_connect: Callable[[], None] = lambda: None,
        on_disconnect: Callable[[], None] = lambda: None,
    ) -> None:
        self._connect_listeners.append(on_connect)
        self._disconnect_listeners.append(on_disconnect)

    def start(self) -> None:
        """Start connecting in the background. Raise only if the password or TLS files cannot be read."""
        make_client(self.settings, "")
        self._start_connect_thread()

    def close(self) -> None:
        self._closed = True
        self._disconnect(None)

    def reconnect(self) -> None:
        if self.connected:
            self._disconnect(None)

    def publish(
        self,
        topic: str,
        payload: bytes,
        on_ack: AckCallback | None = None,
        *,
        retain: bool = False,
        response_topic: str | None = None,
        correlation_data: bytes | None = None,
    ) -> None:
        """Publish `payload` at QoS 1, and call `on_ack` on PUBACK. Call only while `connected`.

        Messages beyond the broker's Receive Maximum wait here, in order. If the broker allows only QoS 0,
        `on_ack` is called once the packet is written.
        """

        def send_publish() -> None:
            packet_id = self._allocate_packet_id(on_ack)
            self._publish_ids.add(packet_id)
            self._send_packet(
                packets.encode_publish(
                    topic,
                    payload,
                    packet_id,
                    version_5=self.protocol == "5",
                    qos=self.limits.max_qos,
                    retain=retain and self.limits.has_retain,
                    response_topic=response_topic,
                    correlation_data=correlation_data,
                )
            )

        if len(self._publish_ids) < self.limits.max_in_flight:
            send_publish()
        else:
            self._queued_publishes.append(send_publish)

    def is_within_packet_limit(self, topic: str, payload: bytes, extra_bytes: int = 0) -> bool:
        """Return whether the PUBLISH fits `max_packet_size`. A broker disconnects on a larger packet."""
        return len(topic.encode()) + len(payload) + extra_bytes + 20 <= self.limits.max_packet_size

    def subscribe(self, topic: str, on_ack: AckCallback | None = None, *, qos: int = 1) -> None:
        self._send_packet(
            packets.encode_subscribe(
                topic, self._allocate_packet_id(on_ack), qos=qos, version_5=self.protocol == "5"
            )
        )

    def unsubscribe(self, topic: str, on_ack: AckCallback | None = None) -> None:
        self._send_packet(
            packets.encode_unsubscribe(
                topic, self._allocate_packet_id(on_ack), version_5=self.protocol == "5"
            )
        )

    def _allocate_packet_id(self, on_ack: AckCallback | None) -> int:
        self._last_packet_id = self._last_packet_id % 65_535 + 1
        while self._last_packet_id in self._pending_acks:
            self._last_packet_id = self._last_packet_id % 65_535 + 1
        self._pending_acks[self._last_packet_id] = on_ack
        return self._last_packet_id

    def _complete_packet(self, packet_id: int, reason_code: int) -> None:
        on_ack = self._pending_acks.pop(packet_id, None)
        self._publish_ids.discard(packet_id)
        if self._queued_publishes and len(self._publish_ids) < self.limits.max_in_flight:
            self._queued_publishes.popleft()()
        if on_ack is not None:
            on_ack(reason_code)

    def _start_connect_thread(self) -> None:
        """Connect in a background thread that is never joined, since DNS lookup and the handshakes block."""

        def run_connect() -> None:
            outcome: ConnectResult | str
            try:
                outcome = self._connect() or _NO_CONNACK_ERROR
            except (OSError, ValueError, UsageError) as error:
                outcome = str(
                    getattr(error, "verify_message", None) or getattr(error, "strerror", 0) or error
                )
            with contextlib.suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self._on_connect_finished, outcome)

        threading.Thread(target=run_connect, name="mqtt-connect", daemon=True).start()

    def _on_connect_finished(self, connect_result: ConnectResult | str) -> None:
        if isinstance(connect_result, str):
            self._disconnect(connect_result)
            return
        self.login_refused = connect_result.reason_code.value in (0x86, 0x87)
        if self._closed or connect_result.reason_code.is_failure:
            connect_result.client.disconnect()
            self._disconnect(f"refused: {connect_result.reason_code}".lower())
            return
        self._connect_result, self._socket = connect_result, connect_result.client.socket()
        self.error, self.protocol, self.session_present = (
            None,
            connect_result.protocol,
            connect_result.session_present,
        )
        self.limits = connect_result.limits
        self._parser = packets.PacketParser(version_5=self.protocol == "5")
        self._connected_at = self._last_received_at = self._loop.time()
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._keep_alive(self.limits.keepalive_s)
        for listener in self._connect_listeners:
            listener()
        self._resume_reading(self._socket)

    def _keep_alive(self, keepalive_s: float) -> None:
        if self._loop.time() - self._last_received_at > 1.5 * keepalive_s:
            self._disconnect("the broker does not respond")
        else:
            self._timer = self._loop.call_later(keepalive_s / 2, self._keep_alive, keepalive_s)
            self._send_packet(packets.PINGREQ_PACKET)

    def _resume_reading(self, broker_socket: socket.socket) -> None:
        if broker_socket is self._socket:
            self._loop.add_reader(broker_socket, self._read_packets, broker_socket)
            self._read_packets(broker_socket)

    def _read_packets(self, broker_socket: socket.socket) -> None:
        self._last_received_at = self._loop.time()
        for _ in range(_MAX_READS_PER_EVENT):
            if broker_socket is not self._socket:
                return
            if self._is_full():
                self._loop.remove_reader(broker_socket)
                self._loop.call_later(_BACKPRESSURE_POLL_INTERVAL_S, self._resume_reading, broker_socket)
                return
            try:
                if not (data := broker_socket.recv(_READ_BYTES)):
                    raise ConnectionResetError
                received_packets = list(self._parser.feed(data, max_payload_size=self.max_payload_size))
            except _WOULD_BLOCK:
                return
            except (OSError, ValueError) as error:
                self._disconnect("the connection was lost" if isinstance(error, OSError) else str(error))
                return
            for packet in received_packets:
                if broker_socket is self._socket:
                    self._handle_packet(packet, broker_socket)
            if len(data) < _READ_BYTES and not isinstance(broker_socket, ssl.SSLSocket):
                return
        if isinstance(broker_socket, ssl.SSLSocket):
            # Data already buffered by TLS does not make the socket readable.
            self._loop.call_soon(self._read_packets, broker_socket)

    def _handle_packet(
        self, packet: packets.PublishPacket | packets.ControlPacket, broker_socket: socket.socket
    ) -> None:
        if isinstance(packet, packets.ControlPacket):
            if packet.packet_type == packets.DISCONNECT:
                self._disconnect(_describe_disconnect(packet.reason_code))
            else:
                self._complete_packet(packet.packet_id, packet.reason_code)
            return
        packet_id = packet.packet_id

        def acknowledge() -> None:
            # On a later connection, the packet identifier could refer to another message.
            if packet_id and broker_socket is self._socket:
                self._send_packet(packets.encode_puback(packet_id))

        message_fields = packet.topic, packet.payload, packet.size, packet.sha256, packet.qos, packet.retained
        self._on_message(
            MqttMessage(*message_fields, packet.response_topic, packet.correlation_data, acknowledge)
        )

    def _send_packet(self, packet: bytes) -> None:
        """Queue `packet`. All packets from one event loop iteration are sent in one write."""
        if not self._send_buffer:
            self._loop.call_soon(self._flush)
        self._send_buffer += packet

    def _flush(self) -> None:
        if not self.connected or not self._send_buffer:
            return
        try:
            del self._send_buffer[: self._socket.send(self._send_buffer)]
            if self.limits.max_qos == 0 and not self._send_buffer:
                for packet_id in list(self._publish_ids):
                    self._complete_packet(packet_id, 0)
        except _WOULD_BLOCK:
            pass
        except OSError:
            # The reader detects the disconnect, after processing the broker's last packets.
            self._send_buffer.clear()
        if self._writing != bool(self._send_buffer):
            self._writing = not self._writing
            if self._writing:
                self._loop.add_writer(self._socket, self._flush)
            else:
                self._loop.remove_writer(self._socket)

    def _disconnect(self, error: str | None) -> None:
        """Close the socket, and schedule a reconnect unless closed.

        If `error` is None, send DISCONNECT so that the broker does not publish the will.
        """
        broker_socket = self._socket
        if self._timer is not None:
            self._timer.cancel()
        if broker_socket is not None:
            self._loop.remove_reader(broker_socket)
            self._loop.remove_writer(broker_socket)
            if error is None:
                with contextlib.suppress(OSError):
                    broker_socket.send(self._send_buffer + packets.DISCONNECT_PACKET)
            broker_socket.close()
        self._socket, self._connect_result, self._writing = None, None, False
        self._send_buffer.clear()
        self._pending_acks.clear()
        self._publish_ids.clear()
        self._queued_publishes.clear()
        if error and error != self.error and not self._closed:
            log.warning("broker %s: %s", self.settings.address, error)
        self.error = error
        was_stable = broker_socket is not None and self._loop.time() - self._connected_at > _MAX_BACKOFF_S
        self._failure_count = 0 if was_stable or error is None else self._failure_count + 1
        for listener in self._disconnect_listeners if broker_socket is not None else ():
            listener()
        if not self._closed:
            backoff_s = min(0.05 * 2 ** min(self._failure_count, 10), _MAX_BACKOFF_S)
            self._timer = self._loop.call_later(backoff_s, self._start_connect_thread)


def _describe_disconnect(reason_code: int) -> str:
    """Return the standard's name for `reason_code`. The broker's own Reason String is never shown."""
    if reason_code == _SESSION_TAKEN_OVER:
        return "another client uses this client id"
    try:
        name = str(ReasonCode(PacketTypes.DISCONNECT, identifier=reason_code)).lower()
    except (KeyError, ValueError):
        name = f"code {reason_code:#x}"
    return f"it ended the connection: {name}"

"""Redistributes the requests that a broker has queued for an offline board to the running boards.

A broker keeps assigning a shared subscription's messages to an offline member. This module takes over that
member's session, unsubscribes it, and republishes each queued request before acknowledging it.
"""

import asyncio
import contextlib
import secrets
from collections import deque
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from benchside.errors import BenchsideError
from benchside.mqtt.connection import MIN_FAILURE_CODE, NO_MATCHING_SUBSCRIBERS, BrokerConnection, MqttMessage
from benchside.mqtt.handoff import PING, PING_TIMEOUT_S, parse_request
from benchside.mqtt.homes import SESSION_FORMAT
from benchside.mqtt.settings import MqttSettings
from benchside.mqtt.topics import PeerStatus, SessionInfo, SiteTopics, decode_retained, parse_handoff_topic

_CONNECT_TIMEOUT_S = 10
_IDLE_TIMEOUT_S = 2.0


async def recover_share(
    settings: MqttSettings, appliance: str, *, forget: bool, on_progress: Callable[[], None]
) -> int:
    """Republish the requests queued for `appliance`, and return their count.

    If it is interrupted, running it again loses no request. `on_progress` is called after each request. With
    `forget`, the board's session, note and status are then deleted, which releases its specimens.
    """
    topics = SiteTopics(settings.site)
    status_topic, session_topic = (
        topics.format_status_topic(appliance),
        topics.format_session_topic(appliance),
    )
    retained: dict[str, bytes] = {}
    client_id, pong = f"recover{secrets.token_hex(6)}", asyncio.Event()

    def on_message(message: MqttMessage) -> None:
        retained[message.topic] = message.payload
        if parse_handoff_topic(message.topic):
            pong.set()
        message.acknowledge()

    publisher = BrokerConnection(settings, client_id, on_message)
    try:
        await _connect(publisher)
        await _read_retained(publisher, [status_topic, session_topic])
        if (session := decode_retained(retained.get(session_topic, b""), SessionInfo)) is None:
            raise BenchsideError(
                f"the broker has no shared session for board {appliance!r} on site {settings.site}"
            )
        status = decode_retained(retained.get(status_topic, b""), PeerStatus)
        if status and status.state == "online":
            # A broker that lost power together with the board never published its will.
            publisher.subscribe(topics.format_handoff_topic(client_id, "#"))
            publisher.publish(topics.format_handoff_topic(appliance, PING, client_id, "0"), b"")
            with contextlib.suppress(asyncio.TimeoutError):
                await asyncio.wait_for(pong.wait(), PING_TIMEOUT_S)
            if pong.is_set() or session.format < SESSION_FORMAT:
                raise BenchsideError(f"{appliance} is online; only a board that is down can be recovered")
        # The other boards stop handing requests to it, but still wait with signing.
        await _set_retained(publisher, session_topic, msgspec.json.encode(replace(session, draining=True)))
        count = await _drain_session(publisher, session, on_progress)
        if forget:
            await _delete_session(settings, session.client_id)
            await _set_retained(publisher, session_topic, b"")
            await _set_retained(publisher, status_topic, b"")
        else:
            await _set_retained(
                publisher, session_topic, msgspec.json.encode(replace(session, recovered=True))
            )
        return count
    finally:
        publisher.close()


async def _set_retained(connection: BrokerConnection, topic: str, payload: bytes) -> None:
    _check_puback(await _await_ack(lambda on_ack: connection.publish(topic, payload, on_ack, retain=True)))


def _check_puback(reason_code: int) -> None:
    if reason_code >= MIN_FAILURE_CODE:
        raise BenchsideError(
            f"the broker refused a message with code {reason_code:#x}; log in as an appliance"
        )


async def _delete_session(settings: MqttSettings, client_id: str) -> None:
    """Connect as `client_id` with Clean Start, which discards its session."""
    connection = BrokerConnection(settings, client_id, lambda message: None)
    try:
        await _connect(connection)
    finally:
        connection.close()


async def _connect(connection: BrokerConnection) -> None:
    connection.start()
    for _ in range(_CONNECT_TIMEOUT_S * 20):
        if connection.connected or connection.login_refused:
            break
        await asyncio.sleep(0.05)
    if not connection.connected:
        raise BenchsideError(f"the broker {connection.settings.address} cannot be used: {connection.error}")


async def _await_ack(send_packet: Callable[[Callable[[int], None]], None]) -> int:
    reason_code: asyncio.Future[int] = asyncio.get_running_loop().create_future()
    send_packet(reason_code.set_result)
    try:
        return await asyncio.wait_for(asyncio.shield(reason_code), _CONNECT_TIMEOUT_S * 6)
    except asyncio.TimeoutError:
        raise BenchsideError("the broker stopped responding; run this again") from None


async def _read_retained(connection: BrokerConnection, topics: list[str]) -> None:
    for topic in topics:
        connection.subscribe(topic)
    # A broker responds in order, so the retained messages arrive before this UNSUBACK.
    await _await_ack(lambda on_ack: connection.unsubscribe(topics[-1], on_ack))
    await asyncio.sleep(0.2)


async def _drain_session(
    publisher: BrokerConnection, session: SessionInfo, on_progress: Callable[[], None]
) -> int:
    queued: deque[MqttMessage] = deque()

    def on_message(message: MqttMessage) -> None:
        request = parse_request(message, SiteTopics(publisher.settings.site))
        # The hand-off of an oversized request has no payload to republish.
        if request and request.message.size == len(request.message.payload):
            queued.append(request.message)
        else:
            message.acknowledge()

    offline_connection = BrokerConnection(publisher.settings, session.client_id, on_message, persistent=True)
    count, idle_s = 0, 0.0
    try:
        await _connect(offline_connection)
        # The broker then assigns no more messages to this session. The board resubscribes if it restarts.
        await _await_ack(lambda on_ack: offline_connection.unsubscribe(session.subscription, on_ack))
        while queued or idle_s < _IDLE_TIMEOUT_S:
            if not (offline_connection.connected and publisher.connected):
                raise BenchsideError(f"the connection was lost after {count:,} requests; run this again")
            if not queued:
                idle_s += 0.05
                await asyncio.sleep(0.05)
                continue
            await _republish_request(queued.popleft(), publisher)
            count, idle_s = count + 1, 0.0
            on_progress()
    finally:
        offline_connection.close()
    return count


async def _republish_request(message: MqttMessage, publisher: BrokerConnection) -> None:
    reason_code = await _await_ack(
        lambda on_ack: publisher.publish(
            message.topic,
            message.payload,
            on_ack,
            response_topic=message.response_topic,
            correlation_data=message.correlation_data,
        )
    )
    if reason_code == NO_MATCHING_SUBSCRIBERS:
        raise BenchsideError("no other board is subscribed, so the requests stay queued on the broker")
    _check_puback(reason_code)
    message.acknowledge()

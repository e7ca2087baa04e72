"""Passes each request that the broker deals to this board on to its home board.

A hand-off is the unchanged request on `handoff/<home>/<hop count>/<model>/…`. The request is acknowledged
only after the hand-off's PUBACK.
"""

import asyncio
import logging
import math
import re
import secrets
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

from benchside.mqtt.connection import MIN_FAILURE_CODE, NO_MATCHING_SUBSCRIBERS, MqttMessage
from benchside.mqtt.group import BoardGroup
from benchside.mqtt.topics import (
    RequestTopic,
    SiteTopics,
    is_publishable,
    parse_handoff_topic,
    parse_request_topic,
)

log = logging.getLogger(__name__)

# A second hand-off is needed only if the group or its claims changed while the first was under way.
_MAX_HOPS = 2
_MAX_HELD_BYTES = 8 << 20
_TIMEOUT_WARNING_DURATION_S = 30
PING, PONG, PING_TIMEOUT_S = "ping", "pong", 5
# The hop count. A payload over the size limit was discarded, so its size and SHA-256 follow in its place.
_HEADER_PATTERN = re.compile(r"([0-9])(?:-([0-9]{1,9})-([0-9a-f]{64}))?")


class RequestHandler(Protocol):
    def handle_request(self, request: RequestTopic, message: MqttMessage) -> None: ...

    def get_routing_key(self, request: RequestTopic) -> str | None:
        """Return the key that `request` shares with those that need the same board, or None for any board."""

    def is_full(self) -> bool: ...


class Request(NamedTuple):
    """`message` is as its sender published it, whether or not it was handed off since."""

    topic: RequestTopic
    message: MqttMessage
    hop_count: int = 0


def parse_request(message: MqttMessage, topics: SiteTopics) -> Request | None:
    """Return the request in `message`, which may be a hand-off, or None for any other message."""
    hop_count = 0
    if (handoff := parse_handoff_topic(message.topic)) and (
        header := _HEADER_PATTERN.fullmatch(handoff.header)
    ):
        hop_count, message = int(header[1]), message._replace(topic=topics.join_request_path(handoff.path))
        if header[2]:
            message = message._replace(payload=b"", size=int(header[2]), sha256=header[3])
    request_topic = parse_request_topic(message.topic)
    return request_topic and Request(request_topic, message, hop_count)


@dataclass(slots=True)
class _Acknowledgement:
    send: Callable[[], None]
    is_due: bool = False


class HandoffRouter:
    def __init__(self, group: BoardGroup, request_handler: RequestHandler) -> None:
        self._group = group
        self._request_handler = request_handler
        self._waiting_requests: deque[Request] = deque()
        self._in_flight: dict[object, Request] = {}
        self._held_bytes = 0
        self._acknowledgements: deque[_Acknowledgement] = deque()
        self._pongs: dict[str, asyncio.Event] = {}
        self._refusals: dict[str, str] = {}
        self._timed_out_at: dict[str, float] = {}
        group.add_listener(self._route_waiting_requests)
        group.connection.add_listeners(on_disconnect=self._requeue_in_flight)

    @property
    def errors(self) -> list[str | None]:
        view = self._group.view
        boards = (board for board in view.list_subscribed_peers() if board not in view.offline_boards)
        return [self._describe_failure(board) for board in boards]

    @property
    def is_full(self) -> bool:
        return self._held_bytes >= _MAX_HELD_BYTES

    def reset_acknowledgements(self) -> None:
        """Call when the session's connection ends. The broker resends what was not acknowledged."""
        self._acknowledgements.clear()

    def route_request(self, request: Request) -> None:
        message = request.message
        if message.qos:
            request = request._replace(
                message=message._replace(acknowledge=self._defer_in_order(message.acknowledge))
            )
        self._held_bytes += len(message.payload)
        self._waiting_requests.append(request)
        self._route_waiting_requests()

    def handle_marker(self, message: MqttMessage) -> None:
        """Handle a ping or pong of `synchronize`, once every earlier request is stored or handed off."""

        def handle_in_order() -> None:
            header, path = parse_handoff_topic(message.topic) or ("", "")
            sender, _, token = path.partition("/")
            if header == PING:
                self._publish_marker(sender, PONG, token)
            elif header == PONG and token in self._pongs:
                self._pongs[token].set()
            message.acknowledge()

        self._defer_in_order(handle_in_order)()

    async def synchronize(self) -> str | None:
        """Wait until every request that the broker has accepted for this home is in the journal.

        Return None on success, and otherwise the reason. A ping queues behind a board's requests, and its
        pong behind their hand-offs, so each round completes one hop.
        """
        for _ in range(_MAX_HOPS):
            if absence := self._group.find_absence():
                return absence
            errors = await asyncio.gather(*map(self._ping_board, self._group.view.list_subscribed_peers()))
            if error := next(filter(None, errors), None):
                return error
        return None

    async def _ping_board(self, board: str) -> str | None:
        token = secrets.token_hex(8)
        pong = self._pongs[token] = asyncio.Event()
        self._publish_marker(board, PING, token)
        try:
            await asyncio.wait_for(pong.wait(), PING_TIMEOUT_S)
        except asyncio.TimeoutError:
            self._timed_out_at[board] = time.monotonic()
            return self._describe_failure(board)
        finally:
            del self._pongs[token]
        self._timed_out_at.pop(board, None)
        return None

    def _describe_failure(self, board: str) -> str | None:
        has_timed_out = (
            time.monotonic() < self._timed_out_at.get(board, -math.inf) + _TIMEOUT_WARNING_DURATION_S
        )
        timeout_message = f"board {board} does not respond (if it is down: benchside recover {board})"
        return self._refusals.get(board, timeout_message if has_timed_out else None)

    def _publish_marker(self, board: str, header: str, token: str) -> None:
        topic = self._group.topics.format_handoff_topic(board, header, self._group.view.name, token)
        if self._group.connection.connected and is_publishable(topic):
            self._group.connection.publish(topic, b"", partial(self._record_puback, board))

    def _defer_in_order(self, send: Callable[[], None]) -> Callable[[], None]:
        """Return a function that calls `send` after all earlier ones. MQTT requires PUBACKs in order."""
        acknowledgement, pending = _Acknowledgement(send), self._acknowledgements
        pending.append(acknowledgement)

        def mark_due() -> None:
            acknowledgement.is_due = True
            while pending and pending[0].is_due:
                pending.popleft().send()

        return mark_due

    def _route_waiting_requests(self) -> None:
        view = self._group.view
        while self._waiting_requests and self._group.is_ready:
            request = self._waiting_requests.popleft()
            key = self._request_handler.get_routing_key(request.topic)
            home = view.find_home(key) if key and request.hop_count < _MAX_HOPS else view.name
            if home == view.name or not self._hand_off(request, home):
                self._accept_request(request, key)

    def _accept_request(self, request: Request, key: str | None) -> None:
        self._held_bytes -= len(request.message.payload)
        if key:
            self._group.view.add_claim(key)
        self._request_handler.handle_request(request.topic, request.message)

    def _hand_off(self, request: Request, home: str) -> bool:
        """Publish `request` to `home`. Return False if the longer topic exceeds a limit of the broker."""
        message, connection, token = request.message, self._group.connection, object()
        header = str(request.hop_count + 1)
        if message.size > len(message.payload):
            header += f"-{message.size}-{message.sha256}"
        topic = self._group.topics.format_handoff_topic(home, header, message.topic.split("/", 3)[3])
        property_bytes = len((message.response_topic or "").encode()) + len(message.correlation_data or b"")
        if not (
            is_publishable(topic)
            and connection.is_within_packet_limit(topic, message.payload, property_bytes)
        ):
            return False

        def on_puback(reason_code: int) -> None:
            del self._in_flight[token]
            if self._record_puback(home, reason_code):
                self._held_bytes -= len(message.payload)
                message.acknowledge()
            else:
                # The image is not lost, and both boards mark their counts as partial.
                self._accept_request(request, None)

        self._in_flight[token] = request
        connection.publish(
            topic,
            message.payload,
            on_puback,
            response_topic=message.response_topic,
            correlation_data=message.correlation_data,
        )
        return True

    def _record_puback(self, board: str, reason_code: int) -> bool:
        """Return whether `reason_code` says that the broker has queued a message for `board`."""
        if reason_code == NO_MATCHING_SUBSCRIBERS:
            refusal = f"board {board} has no session on the broker, so it gets no hand-offs"
        elif reason_code >= MIN_FAILURE_CODE:
            refusal = (
                f"the broker refuses hand-offs to board {board} with code {reason_code:#x}; check its ACL"
            )
        else:
            self._refusals.pop(board, None)
            return True
        if self._refusals.get(board) != refusal:
            log.warning("%s", refusal)
        self._refusals[board] = refusal
        return False

    def _requeue_in_flight(self) -> None:
        self._waiting_requests.extendleft(reversed(self._in_flight.values()))
        self._in_flight.clear()

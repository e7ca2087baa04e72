"""Implements `benchside send`: publishes each image, and resends it until its result arrives."""

import asyncio
import hashlib
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from benchside.errors import BenchsideError, InputRejectedError
from benchside.mqtt.connection import MIN_FAILURE_CODE, NO_MATCHING_SUBSCRIBERS, BrokerConnection, MqttMessage
from benchside.mqtt.dots import remove_inner_dots
from benchside.mqtt.settings import MqttSettings
from benchside.mqtt.topics import SiteTopics, to_result_topic
from benchside.results import Result, decode_result, escape_non_utf8

# Far below the 1,000 messages that Mosquitto queues by default before it silently drops them.
_MAX_PENDING_REQUESTS = 64
_MAX_PENDING_BYTES = 64 << 20
_RESEND_INTERVAL_S = 5.0
_POLL_INTERVAL_S = 0.25


@dataclass(slots=True)
class _PendingRequest:
    path: Path
    topic: str
    data: bytes
    sha256: str
    resend_at: float = 0.0
    attempt_count: int = 0
    is_in_flight: bool = False


class Sender:
    """Publishes `files` and collects their results.

    `timeout_s` is measured from the last result, so a long queue that makes progress does not time out.
    """

    def __init__(
        self,
        settings: MqttSettings,
        files: Iterator[Path],
        *,
        read_file: Callable[[Path], bytes],
        model: str,
        specimen: str | None,
        timeout_s: float,
        on_result: Callable[[Path, Result], None],
        on_failure: Callable[[Path, str], None],
        on_warning: Callable[[str], None],
    ) -> None:
        self._token = secrets.token_hex(6)
        self._topics = SiteTopics(settings.site)
        self._files = enumerate(files, 1)
        self._read_file = read_file
        self._model, self._specimen, self._timeout_s = model, specimen, timeout_s
        self._on_result, self._on_failure, self._on_warning = on_result, on_failure, on_warning
        self._loop = asyncio.get_running_loop()
        self._connection = BrokerConnection(settings, f"send{self._token}", self._on_message)
        self._connection.add_listeners(on_connect=self._subscribe)
        self._reply_topic = self._topics.format_reply_topic(
            settings.load_credentials()[0] or "anonymous", self._token
        )
        self._pending: dict[str, _PendingRequest] = {}
        self._is_subscribed = self._files_exhausted = self._has_no_subscribers = False
        self._is_subscription_refused = False
        self._changed = asyncio.Event()
        self._deadline = self._loop.time() + timeout_s

    async def run(self) -> None:
        self._connection.start()
        try:
            while not self._files_exhausted or self._pending:
                self._changed.clear()
                timer = self._loop.call_later(_POLL_INTERVAL_S, self._changed.set)
                if (
                    self._connection.login_refused
                    or self._is_subscription_refused
                    or self._loop.time() > self._deadline
                ):
                    self._abort()
                if self._is_subscribed and self._connection.connected:
                    self._send_due_requests()
                await self._changed.wait()
                timer.cancel()
        finally:
            self._connection.close()

    def _abort(self) -> None:
        connection = self._connection
        if not connection.connected:
            reason = (
                f"the broker {connection.settings.address} cannot be used: "
                f"{connection.error or 'no response'}"
            )
        elif self._is_subscription_refused:
            reason = "the broker refuses the subscription to results; check its ACL"
        elif self._has_no_subscribers:
            reason = self._describe_no_subscribers()
        else:
            reason = f"no result arrived within {self._timeout_s:g} s; is an appliance running on this site?"
        remaining_paths = [pending_request.path for pending_request in self._pending.values()] + [
            path for _, path in self._files
        ]
        for path in remaining_paths if connection.connected else ():
            self._on_failure(path, "unanswered")
        raise BenchsideError(f"{len(remaining_paths):,} unanswered: {reason}")

    def _describe_no_subscribers(self) -> str:
        return f"no appliance is subscribed to {self._topics.format_request_filter()}"

    def _subscribe(self) -> None:
        def on_suback(reason_code: int) -> None:
            self._is_subscribed = reason_code < MIN_FAILURE_CODE
            self._is_subscription_refused = not self._is_subscribed
            self._changed.set()

        self._is_subscribed = False
        for pending_request in self._pending.values():
            pending_request.resend_at, pending_request.is_in_flight = 0, False
        if self._connection.protocol == "5":
            self._connection.subscribe(self._reply_topic, on_suback)
        else:
            request_topic = self._topics.format_request_topic(self._model, self._specimen, "x")
            # A broker that turns dots into levels would not match an id with `+`.
            self._connection.subscribe(to_result_topic(request_topic).removesuffix("x") + "#", on_suback)

    def _send_due_requests(self) -> None:
        pending_bytes = sum(len(pending_request.data) for pending_request in self._pending.values())
        while (
            not self._files_exhausted
            and len(self._pending) < _MAX_PENDING_REQUESTS
            and pending_bytes < _MAX_PENDING_BYTES
        ):
            pending_bytes += self._load_next_file()
        now = self._loop.time()
        for name, pending_request in list(self._pending.items()):
            if pending_request.resend_at <= now and not pending_request.is_in_flight:
                self._publish_request(name, pending_request)

    def _load_next_file(self) -> int:
        number, path = next(self._files, (0, None))
        if path is None:
            self._files_exhausted = True
            self._changed.set()
            return 0
        try:
            data = self._read_file(path)
        except InputRejectedError as rejection:
            self._on_failure(path, f"not sent ({rejection.reason}): {rejection.message}")
            return 0
        name = f"{self._token}-{number}-{remove_inner_dots(escape_non_utf8(path.name))}"
        topic = self._topics.format_request_topic(self._model, self._specimen, name)
        if not self._connection.is_within_packet_limit(topic, data, len(self._reply_topic)):
            max_packet_size = self._connection.limits.max_packet_size
            self._on_failure(
                path, f"not sent (too_large): the broker's max_packet_size is {max_packet_size:,} bytes"
            )
            return 0
        self._pending[topic.rpartition("/")[2]] = _PendingRequest(
            path, topic, data, hashlib.sha256(data).hexdigest()
        )
        return len(data)

    def _publish_request(self, name: str, pending_request: _PendingRequest) -> None:
        def on_puback(reason_code: int) -> None:
            pending_request.is_in_flight = False
            pending_request.attempt_count += reason_code != NO_MATCHING_SUBSCRIBERS
            pending_request.resend_at = self._loop.time() + (
                1
                if reason_code == NO_MATCHING_SUBSCRIBERS
                else _RESEND_INTERVAL_S * pending_request.attempt_count
            )
            if reason_code == NO_MATCHING_SUBSCRIBERS and not self._has_no_subscribers:
                self._on_warning(f"{self._describe_no_subscribers()}; trying again until --timeout")
            self._has_no_subscribers = reason_code == NO_MATCHING_SUBSCRIBERS
            if reason_code >= MIN_FAILURE_CODE and name in self._pending:
                del self._pending[name]
                self._on_failure(
                    pending_request.path,
                    f"not sent: the broker refused it with code {reason_code:#x}; check its ACL",
                )
            self._changed.set()

        pending_request.is_in_flight = True
        self._connection.publish(
            pending_request.topic, pending_request.data, on_puback, response_topic=self._reply_topic
        )

    def _on_message(self, message: MqttMessage) -> None:
        message.acknowledge()
        try:
            result = decode_result(message.payload)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return
        pending_request = self._pending.get(result.id)
        if pending_request is not None and result.sha256 == pending_request.sha256:
            del self._pending[result.id]
            self._deadline = self._loop.time() + self._timeout_s
            self._on_result(pending_request.path, result)
            self._changed.set()

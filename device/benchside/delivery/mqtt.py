"""Publishes the outbox. A message is marked as delivered only after the broker's PUBACK.

No message blocks the others: one that the broker rejects or disconnects on is deferred for a later retry.
"""

import asyncio
import logging
from collections import Counter

from benchside.journal.outbox import Outbox, OutboxMessage, TopicAddress, decode_topic_address
from benchside.mqtt.connection import MIN_FAILURE_CODE, PACKET_TOO_LARGE, BrokerConnection
from benchside.mqtt.topics import is_publishable
from benchside.reasons import Reason
from benchside.results import decode_result, encode_result

log = logging.getLogger(__name__)

_RETRY_DELAY_S = 30
_DISCONNECT_RETRY_DELAY_S = 3600
_MAX_DISCONNECTS = 2


class MqttDelivery:
    def __init__(self, connection: BrokerConnection, outbox: Outbox) -> None:
        self._connection = connection
        self._outbox = outbox
        self._loop = asyncio.get_running_loop()
        self._in_flight: dict[int, tuple[OutboxMessage, TopicAddress]] = {}
        self._deferred: dict[int, tuple[float, str]] = {}
        self._disconnect_counts: Counter[int] = Counter()
        self._last_isolated_id = 0
        """Messages up to this id were in flight when a connection was lost, and are now sent singly."""
        self._abridged_bodies: dict[int, bytes] = {}
        """Replacement bodies for oversized results. They outlast a disconnect that follows the refusal."""
        self._has_backlog = False
        connection.add_listeners(on_connect=outbox.rewind, on_disconnect=self._on_connection_lost)

    @property
    def error(self) -> str | None:
        return next((f"a result for the broker {reason}" for _, reason in self._deferred.values()), None)

    async def run(self) -> None:
        while True:
            await self._outbox.wait_for_change()
            self._publish_pending()

    def tick(self) -> None:
        """Requeue the deferred messages that are due. Call once per second."""
        now = self._loop.time()
        if due_ids := [message_id for message_id, (retry_at, _) in self._deferred.items() if retry_at <= now]:
            for message_id in due_ids:
                del self._deferred[message_id]
                self._outbox.requeue_message(message_id)
            self._outbox.rewind()

    def close(self) -> None:
        """Requeue the deferred messages for the next `MqttDelivery`."""
        while self._deferred:
            self._outbox.requeue_message(self._deferred.popitem()[0])

    def _publish_pending(self) -> None:
        if not self._connection.connected:
            return
        max_in_flight = 1 if self._last_isolated_id else self._connection.limits.max_in_flight
        free_slots = max_in_flight - len(self._in_flight)
        messages = self._outbox.take_messages(free_slots) if free_slots > 0 else []
        self._has_backlog = len(messages) >= free_slots
        for message in messages:
            if message.id > self._last_isolated_id:
                self._last_isolated_id = 0
            self._publish_message(
                message,
                decode_topic_address(message.address),
                self._abridged_bodies.get(message.id, message.body),
            )

    def _publish_message(self, message: OutboxMessage, address: TopicAddress, body: bytes) -> None:
        if not is_publishable(address.topic):
            log.warning("a message was not published, as its topic is invalid; it is stored in the journal")
            self._outbox.mark_delivered(message.id)
            self._outbox.wake()
        elif self._connection.is_within_packet_limit(
            address.topic, body, len(address.correlation_data or b"")
        ):
            self._in_flight[message.id] = message, address
            self._connection.publish(
                address.topic,
                body,
                lambda reason_code: self._on_puback(message, address, body, reason_code),
                correlation_data=address.correlation_data,
            )
        else:
            self._on_puback(message, address, body, PACKET_TOO_LARGE)

    def _on_puback(
        self, message: OutboxMessage, address: TopicAddress, body: bytes, reason_code: int
    ) -> None:
        self._in_flight.pop(message.id, None)
        self._disconnect_counts.pop(message.id, None)
        self._abridged_bodies.pop(message.id, None)
        if reason_code < MIN_FAILURE_CODE:
            self._outbox.mark_delivered(message.id)
        elif reason_code != PACKET_TOO_LARGE:
            self._handle_failure(
                message, address, f"was refused with code {reason_code:#x}; check its ACL", _RETRY_DELAY_S
            )
        elif message.image_id is not None and len(abridged_body := _abridge_result(body)) < len(body):
            self._abridged_bodies[message.id] = abridged_body
            self._publish_message(message, address, abridged_body)
        else:
            self._handle_failure(
                message, address, "is over its max_packet_size or message_size_limit", _RETRY_DELAY_S
            )
        if self._has_backlog:
            self._outbox.wake()

    def _handle_failure(
        self, message: OutboxMessage, address: TopicAddress, reason: str, retry_delay_s: float
    ) -> None:
        if address.is_response_topic:
            # The same result is also published to its default topic, so nothing is lost.
            log.warning("a reply to a response topic %s", reason)
            self._outbox.mark_delivered(message.id)
        else:
            self._deferred[message.id] = self._loop.time() + retry_delay_s, reason

    def _on_connection_lost(self) -> None:
        lost_messages, self._in_flight = self._in_flight, {}
        if self._connection.error is not None:
            self._last_isolated_id = max([self._last_isolated_id, *lost_messages])
            if len(lost_messages) == 1:
                self._disconnect_counts.update(lost_messages.keys())
        for message, address in lost_messages.values():
            if self._disconnect_counts[message.id] > _MAX_DISCONNECTS:
                self._handle_failure(message, address, "makes it disconnect", _DISCONNECT_RETRY_DELAY_S)
            else:
                self._outbox.requeue_message(message.id)


def _abridge_result(body: bytes) -> bytes:
    """Return `body` without cells and slices, with a message that says where to get the full result."""
    result = decode_result(body)
    if not (result.cells or result.slices):
        return body
    result.cells = result.slices = None
    result.status, result.reason = "uncertain", Reason.RESULT_TOO_LARGE
    result.message = "the whole result is over the broker's maximum packet size; see `benchside results`"
    return encode_result(result)

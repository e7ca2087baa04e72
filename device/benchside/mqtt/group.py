"""Exchanges retained notes with the other boards that share a site's requests.

It has a connection of its own with no session, so that notes never wait behind queued requests, and so that
hand-offs are acknowledged while the session's connection is not being read.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from benchside.mqtt.connection import MIN_FAILURE_CODE, PACKET_TOO_LARGE, BrokerConnection, MqttMessage
from benchside.mqtt.homes import SESSION_FORMAT, GroupView
from benchside.mqtt.settings import MqttSettings
from benchside.mqtt.topics import PeerStatus, SessionInfo, SiteTopics, decode_retained

log = logging.getLogger(__name__)

# A restarted broker may have lost the notes. The other boards reconnect and publish theirs within this time.
_MISSING_NOTE_TIMEOUT_S = 15
# A board that joins normally waits only milliseconds for the others.
_JOIN_WARNING_DELAY_S = 5


class BoardGroup:
    """Keeps `view` current. Its note is published only while `is_subscribed` returns True."""

    def __init__(
        self, settings: MqttSettings, appliance: str, client_id: str, is_subscribed: Callable[[], bool]
    ) -> None:
        self.view = GroupView(appliance)
        self.topics = SiteTopics(settings.site)
        self.is_ready = False
        """Whether `view` may be used to route requests."""
        self.has_snapshot = False
        """Whether the broker has sent all retained notes on this connection."""
        # MQTT 3.1.1 would not report a refused hand-off, which would then be lost.
        self.connection = BrokerConnection(
            replace(settings, protocol="5"), f"group{secrets.token_hex(8)}", self._on_message
        )
        self.connection.add_listeners(on_connect=self._subscribe, on_disconnect=self._on_disconnect)
        self._loop = asyncio.get_running_loop()
        self._is_subscribed = is_subscribed
        self._note = SessionInfo(
            format=SESSION_FORMAT,
            client_id=client_id,
            subscription=self.topics.format_request_filter(settings.share),
        )
        self._published_note: SessionInfo | None = None
        self._note_error: str | None = None
        self._missing_boards: set[str] = set()
        self._connected_at = 0.0
        self._listeners: list[Callable[[], None]] = []

    @property
    def errors(self) -> list[str | None]:
        unaware_peers = (
            self.view.list_unaware_peers() if self._is_connected_for(_JOIN_WARNING_DELAY_S) else []
        )
        return [
            self._note_error,
            self.connection.error and f"the other boards cannot be reached ({self.connection.error})",
            *map(self._describe_absent_board, self.view.list_subscribed_peers()),
            *(f"requests wait until board {name} responds" for name in unaware_peers),
        ]

    def _is_connected_for(self, duration_s: float) -> bool:
        return self._loop.time() > self._connected_at + duration_s

    def _describe_absent_board(self, name: str) -> str | None:
        if name in self.view.offline_boards:
            return f"board {name} is down and its share of the requests waits (benchside recover {name})"
        if self.view.notes[name].format < SESSION_FORMAT:
            return f"board {name} splits specimens until it is upgraded"
        return None

    def add_listener(self, listener: Callable[[], None]) -> None:
        """Call `listener` after each change of `view` or `is_ready`."""
        self._listeners.append(listener)

    def find_absence(self) -> str | None:
        """Return why requests that were sent to the group may not have reached their home yet, or None."""
        if not (self.is_ready and self._is_subscribed()):
            return "this board is not in contact with the other boards"
        return next(filter(None, map(self._describe_absent_board, self.view.list_subscribed_peers())), None)

    def update(self) -> None:
        """Publish this board's note if it has changed. Call once per second, and on subscribing."""
        if self._missing_boards and self.has_snapshot and self._is_connected_for(_MISSING_NOTE_TIMEOUT_S):
            for name in list(self._missing_boards):
                self._set_note(name, None)
        view = self.view
        note = replace(
            self._note,
            peers=frozenset(view.list_peer_homes()),
            claims=frozenset(view.claims),
            images=dict(view.images),
        )
        if note != self._published_note and self.connection.connected and self._is_subscribed():
            self._publish_note(note)
        self._notify_listeners()

    def _notify_listeners(self) -> None:
        self.is_ready = self.has_snapshot and not (self._missing_boards or self.view.list_unaware_peers())
        for listener in self._listeners:
            listener()

    def _publish_note(self, note: SessionInfo) -> None:
        def on_puback(reason_code: int) -> None:
            is_refused = reason_code >= MIN_FAILURE_CODE
            self._note_error = (
                f"the broker refuses this board's session note with code {reason_code:#x}"
                if is_refused
                else None
            )
            if is_refused:
                self._published_note = None

        self._published_note = note
        topic, payload = self.topics.format_session_topic(self.view.name), msgspec.json.encode(note)
        if self.connection.is_within_packet_limit(topic, payload):
            self.connection.publish(topic, payload, on_puback, retain=True)
        else:
            on_puback(PACKET_TOO_LARGE)

    def _subscribe(self) -> None:
        self._note = replace(self._note, nonce=secrets.token_hex(4))
        self._missing_boards = set(self.view.notes)
        self._connected_at = self._loop.time()
        self.connection.subscribe(self.topics.format_status_topic("+"))
        self.connection.subscribe(self.topics.format_session_topic("+"), lambda reason_code: self.update())

    def _on_disconnect(self) -> None:
        self.has_snapshot = False
        self._notify_listeners()

    def _on_message(self, message: MqttMessage) -> None:
        message.acknowledge()
        name, view = message.topic.rpartition("/")[2], self.view
        previous_homes, was_offline = view.list_peer_homes(), name in view.offline_boards
        if message.topic == self.topics.format_status_topic(name):
            status = decode_retained(message.payload, PeerStatus)
            is_offline = status is not None and status.state != "online"
            (view.offline_boards.add if is_offline else view.offline_boards.discard)(name)
        else:
            self._handle_note(name, decode_retained(message.payload, SessionInfo))
        if name in view.notes and was_offline != (name in view.offline_boards):
            log.warning("board %s is %s", name, "online" if was_offline else "down")
        if view.list_peer_homes() == previous_homes:
            self._notify_listeners()
        else:
            self.update()

    def _handle_note(self, name: str, note: SessionInfo | None) -> None:
        if name == self.view.name:
            # The broker delivers in order, so the retained notes came before the echo of this board's.
            self.has_snapshot |= note is not None and note.nonce == self._note.nonce
            if note is None or note.draining or note.recovered:
                self._published_note = None
        elif note and note.client_id == self._note.client_id:
            # This board's note under a former name.
            self.connection.publish(self.topics.format_session_topic(name), b"", retain=True)
        else:
            self._set_note(name, note if note and note.subscription == self._note.subscription else None)

    def _set_note(self, name: str, note: SessionInfo | None) -> None:
        self._missing_boards.discard(name)
        self.view.notes = {
            board: board_note for board, board_note in {**self.view.notes, name: note}.items() if board_note
        }

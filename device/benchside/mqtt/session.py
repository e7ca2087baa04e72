"""The daemon's MQTT session: its subscriptions, its retained status, and the errors that it detects."""

import asyncio
import contextlib
import logging
from typing import Protocol

import msgspec

from benchside.mqtt.connection import MIN_FAILURE_CODE, BrokerConnection, MqttMessage
from benchside.mqtt.dots import restore_topic, split_dots
from benchside.mqtt.group import BoardGroup
from benchside.mqtt.handoff import HandoffRouter, RequestHandler, parse_request
from benchside.mqtt.limits import find_subscription_blocker, list_restrictions
from benchside.mqtt.settings import MqttSettings
from benchside.mqtt.topics import PeerStatus, SiteTopics, decode_retained

log = logging.getLogger(__name__)

_SUBSCRIPTION_KEY = "mqtt.subscription"
_BROKER_KEY = "mqtt.broker"
# Holds the address of the broker if it delivers dots as levels.
_SPLITS_DOTS_KEY = "mqtt.splits_dots"
# A warning about possibly lost requests is shown for long enough to be seen the next morning.
_LOSS_WARNING_DURATION_S = 86_400


class SettingsStore(Protocol):
    """Key-value storage for session state that must survive a restart."""

    def get_setting(self, key: str) -> str | None: ...

    def set_setting(self, key: str, value: str) -> None: ...


class MqttSession:
    """The daemon's broker session. It sets `status_changed` when the status should be published at once."""

    def __init__(
        self,
        settings: MqttSettings,
        settings_store: SettingsStore,
        request_handler: RequestHandler,
        *,
        appliance: str,
        instance_id: str,
        client_id: str,
        status_changed: asyncio.Event,
    ) -> None:
        self.settings = settings
        self.appliance = appliance
        self._instance_id = instance_id
        self._status_changed = status_changed
        self._settings_store = settings_store
        self._request_handler = request_handler
        self._loop = asyncio.get_running_loop()
        self._topics = SiteTopics(settings.site)
        self._request_filter = self._topics.format_request_filter(settings.share)
        self._status_topic = self._topics.format_status_topic(appliance)
        self._probe_topic = self._topics.format_probe_topic(instance_id)
        self._splits_dots = settings_store.get_setting(_SPLITS_DOTS_KEY) == str(settings.address)
        self._subscribed = self._was_connection_lost = self._has_probed = self._has_name_conflict = False
        self._status_refused = self._is_status_in_flight = False
        self._granted_qos = 1
        self._subscribe_error: str | None = None
        self._loss_warning: tuple[str, float] | None = None
        self.needs_status = False
        """The broker has no retained status from this daemon, or another daemon has overwritten it."""
        self.connection = BrokerConnection(
            settings,
            client_id,
            self._on_message,
            persistent=True,
            will=(self._status_topic, self._encode_state("offline")),
            is_full=self._is_full,
        )
        self.connection.add_listeners(on_connect=self._subscribe, on_disconnect=self._on_disconnect)
        self.group = (
            BoardGroup(settings, appliance, client_id, self._can_take_handoffs) if settings.share else None
        )
        self.router = HandoffRouter(self.group, request_handler) if self.group else None

    @property
    def connected(self) -> bool:
        """Whether the daemon is connected and subscribed. Until it subscribes, the broker drops requests."""
        return self.connection.connected and self._subscribed and (not self.group or self.group.has_snapshot)

    @property
    def errors(self) -> list[str | None]:
        connection = self.connection
        error = self._subscribe_error if connection.connected else connection.error
        return [
            error and f"broker {self.settings.address} disconnected ({error})",
            self._loss_warning[0]
            if self._loss_warning and self._loop.time() < self._loss_warning[1]
            else None,
            *(restriction.message for restriction in list_restrictions(connection.limits, self._granted_qos)),
            "the broker refuses the status message" if self._status_refused else None,
            f"another daemon is named {self.appliance}" if self._has_name_conflict else None,
            *([*self.group.errors, *self.router.errors] if self.group and self.router and not error else ()),
        ]

    def start(self) -> None:
        self.connection.start()
        if self.group:
            self.group.connection.start()

    def clear_errors(self) -> None:
        """Clear the persistent warnings. Called on a config reload, which implies the operator saw them."""
        self._loss_warning, self._status_refused = None, False

    def publish_status(self, status: bytes) -> bool:
        """Publish `status` as a retained message if possible, and return whether it was sent."""

        def on_puback(reason_code: int) -> None:
            self._status_refused, self._is_status_in_flight = reason_code >= MIN_FAILURE_CODE, False

        if can_publish := self.connected and not (self._is_status_in_flight or self._status_refused):
            self.connection.publish(self._status_topic, status, on_puback, retain=True)
            self.needs_status, self._is_status_in_flight = False, True
        return can_publish

    async def stop(self) -> None:
        """Publish the `stopped` state, wait up to 2 s for in-flight messages, and disconnect."""
        self._subscribed = False
        if self.connection.connected:
            acknowledged = asyncio.Event()
            self.connection.publish(
                self._status_topic,
                self._encode_state("stopped"),
                lambda reason_code: acknowledged.set(),
                retain=True,
            )
            with contextlib.suppress(asyncio.TimeoutError):
                await asyncio.wait_for(acknowledged.wait(), 2)
        self.connection.close()
        if self.group:
            self.group.connection.close()

    def _encode_state(self, state: str) -> bytes:
        return msgspec.json.encode(
            {"state": state, "appliance": self.appliance, "instance": self._instance_id}
        )

    def _is_full(self) -> bool:
        return self._request_handler.is_full() or bool(self.router and self.router.is_full)

    def _can_take_handoffs(self) -> bool:
        """This does not wait for the SUBACK, which may be behind requests that wait for the group."""
        return self.connection.connected and self._subscribe_error is None

    def _on_message(self, message: MqttMessage) -> None:
        if self._splits_dots:
            message = message._replace(topic=restore_topic(message.topic, self.settings.site))
        if request := parse_request(message, self._topics):
            if self.router:
                self.router.route_request(request)
            else:
                self._request_handler.handle_request(request.topic, request.message)
            return
        if split_dots(message.topic) == split_dots(self._probe_topic):
            self._set_splits_dots(splits_dots=message.topic != self._probe_topic)
        elif split_dots(message.topic) == split_dots(self._status_topic):
            self._check_name_conflict(decode_retained(message.payload, PeerStatus))
        if self.router:
            self.router.handle_marker(message)
        else:
            message.acknowledge()

    def _check_name_conflict(self, status: PeerStatus | None) -> None:
        if status is None or status.instance in (None, self._instance_id):
            return
        if self._has_name_conflict != (status.state == "online"):
            # The other daemon has overwritten this one's status, on coming online or going offline.
            self._has_name_conflict, self.needs_status = status.state == "online", True
            log.warning("another daemon named %s has come online or gone offline", self.appliance)

    def _probe_dots(self) -> None:
        """Send this daemon one message with a dot in its topic.

        A broker may disconnect on a topic that its ACL denies, so this is not repeated.
        """
        self._has_probed = True
        self.connection.subscribe(self._probe_topic)
        self.connection.publish(self._probe_topic, b"")

    def _set_splits_dots(self, *, splits_dots: bool) -> None:
        if splits_dots != self._splits_dots:
            self._splits_dots = splits_dots
            self._settings_store.set_setting(
                _SPLITS_DOTS_KEY, str(self.settings.address) if splits_dots else ""
            )

    def _on_disconnect(self) -> None:
        self._was_connection_lost = self.connection.error is not None
        if self.router:
            self.router.reset_acknowledgements()

    def _subscribe(self) -> None:
        # A restarted broker may have lost the session, so subscribe on every connection.
        self._subscribed = self._has_name_conflict = self._is_status_in_flight = False
        self._subscribe_error, self.needs_status = None, True
        if blocker := find_subscription_blocker(self.connection.limits, sharing=bool(self.group)):
            self._report_subscribe_error(blocker.message)
            return
        if not self._has_probed:
            self._probe_dots()
        if self.group:
            self.connection.subscribe(
                self._topics.format_handoff_topic(self.appliance, "#"), self._check_suback
            )
            # A session from release 0.2.0 has these filters, and would queue every note while it is offline.
            self.connection.unsubscribe(self._topics.format_session_topic("+"))
            self.connection.unsubscribe(self._topics.format_status_topic("+"))
            self.group.update()
        self.connection.subscribe(self._request_filter, self._on_subscribed)
        # QoS 0, so that these messages do not displace requests in an offline board's queue.
        self.connection.subscribe(self._status_topic, qos=0)

    def _report_subscribe_error(self, error: str) -> None:
        self._subscribe_error = error
        log.error("broker %s: %s", self.settings.address, error)
        self._loop.call_later(30, self.connection.reconnect)

    def _check_suback(self, reason_code: int) -> None:
        if reason_code >= MIN_FAILURE_CODE and self._subscribe_error is None:
            self._report_subscribe_error(f"the subscription was refused with code {reason_code:#x}")

    def _on_subscribed(self, reason_code: int) -> None:
        self._check_suback(reason_code)
        if self._subscribe_error:
            return
        self._subscribed, self._granted_qos = True, reason_code
        log.info("broker %s: connected with MQTT %s", self.settings.address, self.connection.protocol)
        self._check_for_lost_requests()
        self._status_changed.set()
        previous_filter = self._settings_store.get_setting(_SUBSCRIPTION_KEY)
        if previous_filter is None:
            self._save_subscription()
        elif previous_filter != self._request_filter:
            # A session that kept a plain filter beside a shared one would get each request twice.
            self.connection.unsubscribe(previous_filter, lambda reason_code: self._save_subscription())
        if not self.group and previous_filter and previous_filter.startswith("$share/"):
            # The hand-off subscription stays, for what is handed off before the other boards see this.
            self.connection.publish(self._topics.format_session_topic(self.appliance), b"", retain=True)

    def _save_subscription(self) -> None:
        self._settings_store.set_setting(_SUBSCRIPTION_KEY, self._request_filter)

    def _check_for_lost_requests(self) -> None:
        address, warning = str(self.settings.address), None
        if self._settings_store.get_setting(_BROKER_KEY) != address:
            self._settings_store.set_setting(_BROKER_KEY, address)
        elif not self.connection.session_present:
            warning = "the broker had lost this daemon's session, so requests sent meanwhile are lost"
        elif self.settings.share and self._was_connection_lost:
            warning = (
                "requests may be lost if the broker restarted, as Mosquitto keeps no shared subscription"
            )
        if warning:
            log.warning("%s; send again what has no result", warning)
            self._loss_warning = warning, self._loop.time() + _LOSS_WARNING_DURATION_S

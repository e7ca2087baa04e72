"""The daemon's link to its MQTT broker: the session, with the intake and delivery that use it."""

import asyncio
import hashlib
import secrets
import socket
from typing import NamedTuple

from benchside.component import Component
from benchside.config import Config
from benchside.daemon.tasks import spawn_task
from benchside.delivery.mqtt import MqttDelivery
from benchside.errors import BenchsideError
from benchside.imaging.limits import MIB
from benchside.intake.mqtt import MqttIntake
from benchside.journal.outbox import Outbox
from benchside.journal.writer import Journal
from benchside.mqtt.session import MqttSession
from benchside.mqtt.topics import escape_topic_level

_IDENTITY_SETTING = "identity"


class _ActiveSession(NamedTuple):
    """The parts that live as long as the config names one broker."""

    session: MqttSession
    delivery: MqttDelivery
    delivery_task: asyncio.Task[None]


class BrokerLink(Component):
    def __init__(self, config: Config, journal: Journal, intake: MqttIntake) -> None:
        self.config = config
        self.status_changed = asyncio.Event()
        """Set when the status has changed in a way that should not wait for the next tick."""
        self._journal = journal
        self._intake = intake
        self._outbox = Outbox(journal, "mqtt")
        self._token = journal.get_setting(_IDENTITY_SETTING) or secrets.token_hex(7)
        self._active: _ActiveSession | None = None

    @property
    def session(self) -> MqttSession | None:
        """None if the config names no broker."""
        return self._active.session if self._active else None

    @property
    def appliance_name(self) -> str:
        """Boards that were cloned from one image share a host name, so the default adds a random suffix."""
        return self.config.appliance or f"{escape_topic_level(socket.gethostname())}-{self._token[:4]}"

    @property
    def instance_id(self) -> str:
        """A hash of the token. With the token itself, any client could take over this daemon's session."""
        return hashlib.sha256(self._token.encode()).hexdigest()[:8]

    @property
    def warnings(self) -> list[str | None]:
        return [*self._active.session.errors, self._active.delivery.error] if self._active else []

    async def start(self) -> None:
        # The client identifier is stored before it is used, so that a crash cannot orphan its session.
        self._journal.set_setting(_IDENTITY_SETTING, self._token)
        await self._journal.flush()
        if self._journal.error:
            raise BenchsideError(self._journal.error)
        self._connect_broker()

    async def configure(self, config: Config) -> None:
        await super().configure(config)
        session = self.session
        if session and (session.settings, session.appliance) != (config.mqtt, self.appliance_name):
            await self._journal.flush()
            await self.stop()
        self._connect_broker()

    def tick(self) -> None:
        if self._active:
            self._active.delivery.tick()
            if self._intake.consume_resume_signal():
                # A broker resends unacknowledged messages only on a new connection.
                self._active.session.connection.reconnect()

    async def stop(self) -> None:
        if active := self._active:
            await active.session.stop()
            active.delivery_task.cancel()
            active.delivery.close()
            self._active = None

    def _connect_broker(self) -> None:
        if self._active is None and self.config.mqtt.url:
            session = MqttSession(
                self.config.mqtt,
                self._journal,
                self._intake,
                appliance=self.appliance_name,
                instance_id=self.instance_id,
                # 23 letters and digits, which every broker must accept.
                client_id=f"benchside{self._token}",
                status_changed=self.status_changed,
            )
            delivery = MqttDelivery(session.connection, self._outbox)
            session.start()
            self._active = _ActiveSession(session, delivery, spawn_task(delivery.run()))
        if self._active:
            self._active.session.clear_errors()
            self._active.session.connection.max_payload_size = self.config.limits.file_mib * MIB

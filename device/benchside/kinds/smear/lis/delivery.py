"""Sends the journal's messages to the LIS, in order for each accession, until each is acknowledged."""

import asyncio
import logging
import math
import time
from dataclasses import dataclass
from functools import partial

from benchside.component import Component
from benchside.config import Config
from benchside.daemon.tasks import spawn_task
from benchside.journal.writer import Journal
from benchside.kinds.smear.counts.queries import load_signed_versions
from benchside.kinds.smear.lis import messages
from benchside.kinds.smear.lis.client import LisConnection, LisUnreachableError, connect_lis
from benchside.kinds.smear.lis.descriptions import describe_backlog
from benchside.kinds.smear.lis.oru import encode_oru, get_control_id
from benchside.kinds.smear.lis.settings import LisSettings
from benchside.specimens.steps import Actor

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class DeliveryTiming:
    initial_backoff_s: float = 1
    max_backoff_s: float = 60
    interval_s: float = 1
    """How often due messages are looked for, and how long one may wait before the next is sent beside it."""


class _Backoff:
    def __init__(self, timing: DeliveryTiming) -> None:
        self._timing = timing
        self._delay_s = timing.initial_backoff_s
        self.retry_at = 0.0

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self.retry_at

    def schedule_retry(self) -> None:
        self.retry_at = time.monotonic() + self._delay_s
        self._delay_s = min(2 * self._delay_s, self._timing.max_backoff_s)


class LisDelivery(Component):
    """An accession has one message in flight at most. Its failures delay no other accession."""

    def __init__(self, config: Config, journal: Journal, timing: DeliveryTiming | None = None) -> None:
        self._settings = config.lis
        self._journal = journal
        self._timing = timing or DeliveryTiming()
        self._changed = asyncio.Event()
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._in_flight_accessions: dict[int, str] = {}
        self._backoffs: dict[int, _Backoff] = {}
        self._connection_backoff = _Backoff(self._timing)
        self._connection_error: str | None = None
        self._last_message_id = 0
        journal.add_commit_listener(self._check_for_new_messages)

    @property
    def warnings(self) -> list[str]:
        counts = messages.count_pending_messages(self._journal.reader)
        return describe_backlog(self._settings, counts, self._connection_error)

    async def configure(self, config: Config) -> None:
        if config.lis != self._settings:
            self._settings, self._connection_error = config.lis, None
            self._backoffs.clear()
            self._wake()

    async def run(self) -> None:
        try:
            while True:
                self._changed.clear()
                if self._settings and (due := self._find_due_message(self._settings)):
                    message_id, accession = due
                    self._in_flight_accessions[message_id] = accession
                    task = self._tasks[message_id] = spawn_task(self._deliver(message_id, self._settings))
                    await asyncio.wait([task], timeout=self._timing.interval_s)
                    continue
                timer = asyncio.get_running_loop().call_later(self._timing.interval_s, self._changed.set)
                await self._changed.wait()
                timer.cancel()
        finally:
            for task in self._tasks.values():
                task.cancel()

    def _check_for_new_messages(self) -> None:
        if (last_message_id := messages.get_last_message_id(self._journal.reader)) != self._last_message_id:
            self._last_message_id = last_message_id
            self._wake()

    def _wake(self) -> None:
        """Look for due messages now, even if the LIS was unreachable a moment ago."""
        self._connection_backoff = _Backoff(self._timing)
        self._changed.set()

    def _find_due_message(self, settings: LisSettings) -> tuple[int, str] | None:
        """Return the id and accession of the message to send now. A first attempt precedes any retry."""
        if len(self._tasks) >= settings.max_connections or not self._connection_backoff.is_due:
            return None
        rows = messages.list_next_messages(self._journal.reader)
        self._backoffs = {row[0]: self._backoffs[row[0]] for row in rows if row[0] in self._backoffs}
        # Half of the connections are kept for first attempts.
        may_retry = len(self._tasks) < max(1, settings.max_connections // 2)
        candidates = [
            (
                state != "queued",
                self._backoffs[message_id].retry_at if message_id in self._backoffs else 0,
                message_id,
                accession,
            )
            for message_id, accession, state in rows
            if message_id not in self._tasks
            and accession not in self._in_flight_accessions.values()
            and (may_retry or state == "queued")
        ]
        # The retry that has been due for the longest comes first, so that none is starved.
        _, retry_at, message_id, accession = min(candidates, default=(True, math.inf, 0, ""))
        return (message_id, accession) if retry_at <= time.monotonic() else None

    async def _deliver(self, message_id: int, settings: LisSettings) -> None:
        try:
            async with connect_lis(settings) as connection:
                self._connection_error, self._connection_backoff = None, _Backoff(self._timing)
                await self._transmit(connection, message_id, settings)
        except LisUnreachableError as error:
            if self._connection_error is None:
                log.warning("LIS %s cannot be reached: %s", settings.address, error)
            self._connection_error = str(error)
            self._connection_backoff.schedule_retry()
        finally:
            del self._tasks[message_id]
            self._in_flight_accessions.pop(message_id, None)
            self._changed.set()

    async def _transmit(self, connection: LisConnection, message_id: int, settings: LisSettings) -> None:
        # The message may have been superseded while the connection was opened.
        message = await self._journal.execute_write(partial(messages.begin_attempt, message_id=message_id))
        if message is None:
            return
        versions = load_signed_versions(self._journal.reader, message.specimen_id)
        text, control_id = encode_oru(message, versions, settings), get_control_id(message, versions)
        async for outcome in connection.send_message(text, control_id):
            actor = Actor("LIS", time.time())
            await self._journal.execute_write(
                partial(messages.record_outcome, message_id=message_id, outcome=outcome, actor=actor)
            )
            # After a commit acknowledgement the order is settled, so the accession's next message may follow.
            self._in_flight_accessions.pop(message_id, None)
            if outcome.state in messages.ACTIVE_STATES:
                self._backoffs.setdefault(message_id, _Backoff(self._timing)).schedule_retry()
                if outcome.state != message.state:
                    log.warning(
                        "the LIS message of specimen number %d is %s", message.specimen_id, outcome.state
                    )

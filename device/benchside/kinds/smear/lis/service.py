"""The LIS in the daemon: follows the specimens, executes a person's requests, and owns both connections."""

import time
from collections.abc import Callable
from functools import partial
from sqlite3 import Connection

from benchside.component import Component
from benchside.config import Config
from benchside.errors import CommandRefusedError, NotFoundError
from benchside.journal.writer import Journal
from benchside.kinds.smear.counts.commands import CommandResult
from benchside.kinds.smear.counts.count import SpecimenCount
from benchside.kinds.smear.counts.observer import SpecimenObserver
from benchside.kinds.smear.counts.queries import load_specimen
from benchside.kinds.smear.lis import policy, reporting, worklist
from benchside.kinds.smear.lis.delivery import DeliveryTiming, LisDelivery
from benchside.kinds.smear.lis.listener import OrderListener
from benchside.kinds.smear.lis.messages import list_specimen_messages
from benchside.kinds.smear.lis.requests import LisRequest
from benchside.specimens.steps import Actor


class LisService(Component, SpecimenObserver):
    def __init__(
        self,
        config: Config,
        journal: Journal,
        on_specimen_changed: Callable[[], None],
        timing: DeliveryTiming | None = None,
    ) -> None:
        self.config = config
        self._journal = journal
        self._on_specimen_changed = on_specimen_changed
        self._listener = OrderListener(config, journal, on_specimen_changed)
        self.components: list[Component] = [self, LisDelivery(config, journal, timing), self._listener]

    async def start(self) -> None:
        await self.configure(self.config)

    async def configure(self, config: Config) -> None:
        self.config = config
        self._journal.enqueue_write(partial(policy.store_policy, settings=config.lis))

    def handle_opened(self, db: Connection, specimen_id: int, actor: Actor) -> None:
        self._listener.delete_expired_orders(db)
        worklist.attach_orders(db, specimen_id, actor)

    def handle_signed(self, db: Connection, count: SpecimenCount, actor: Actor) -> None:
        worklist.attach_patient_orders(db, count)
        if blocker := policy.find_lis_blocker(db, count):
            raise CommandRefusedError(blocker)
        # A result that is queued or filed must be corrected even if `lis` is not set just now.
        if self.config.lis or list_specimen_messages(db, count.number):
            reporting.queue_result(db, count, actor, test_mode=self._is_test_mode)

    def handle_voided(self, db: Connection, count: SpecimenCount, actor: Actor) -> None:
        reporting.queue_withdrawal(db, count, actor)
        worklist.detach_orders(db, count.number)

    async def execute_request(self, request: LisRequest) -> CommandResult:
        if self._journal.error:
            return CommandResult(refusal=self._journal.error)
        try:
            await self._journal.execute_write(partial(self._apply_request, request=request))
        except (CommandRefusedError, NotFoundError) as refusal:
            return CommandResult(refusal=str(refusal))
        self._on_specimen_changed()
        return CommandResult()

    @property
    def _is_test_mode(self) -> bool:
        return self.config.lis is not None and self.config.lis.test_mode

    def _apply_request(self, db: Connection, request: LisRequest) -> None:
        actor = Actor(request.user, time.time())
        if request.action == "remove_order":
            worklist.remove_order(db, request.target_id, actor)
            return
        count = load_specimen(db, request.target_id).count
        if request.action == "discard":
            reporting.discard_messages(db, count, actor)
        elif self.config.lis is None:
            raise CommandRefusedError("the daemon's config has no `lis`")
        elif request.action == "release":
            reporting.release_specimen(db, count, actor, test_mode=self._is_test_mode)
        elif error := not count.voided and policy.find_accession_error(
            self.config.lis.accession_pattern, count.specimen
        ):
            raise CommandRefusedError(error)
        else:
            reporting.resend_specimen(db, count, actor, test_mode=self._is_test_mode)

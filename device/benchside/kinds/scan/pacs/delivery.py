"""Sends segmentations from the outbox to the PACS, retrying until they are stored."""

import asyncio
import contextlib
import logging
import time
from dataclasses import dataclass
from functools import partial

from benchside.component import Component
from benchside.config import Config
from benchside.journal.outbox import Outbox, decode_pacs_address
from benchside.journal.writer import Journal
from benchside.kinds.scan.child_process import call_child_process
from benchside.kinds.scan.pacs import history
from benchside.kinds.scan.pacs.messages import SendOutcome, SendRequest
from benchside.kinds.scan.review.queries import find_successor, load_review
from benchside.kinds.scan.review.state import ScanReview
from benchside.kinds.scan.settings import DicomSettings
from benchside.results import decode_result
from benchside.summary import pluralise

log = logging.getLogger(__name__)

_SENDER_MODULE = "benchside.kinds.scan.pacs.sender"
_INITIAL_BACKOFF_S, _MAX_BACKOFF_S = 1.0, 60.0
_ENCODING_TIMEOUT_S = 300
# The connection, the association, two C-STOREs and the release each have `timeout_s`.
_NETWORK_STEP_COUNT = 5
# A PACS may forward a study again because it has gained a segmentation. Answering that would never end.
_ECHO_WINDOW_S = 3600


@dataclass
class _PendingMessage:
    message_id: int
    image_id: int
    step_id: int
    refusal: str | None = None
    retry_at: float = 0
    backoff_s: float = _INITIAL_BACKOFF_S

    def schedule_retry(self) -> None:
        self.retry_at = time.monotonic() + self.backoff_s
        self.backoff_s = min(2 * self.backoff_s, _MAX_BACKOFF_S)


class PacsDelivery(Component):
    """A refused segmentation blocks no other, and an earlier version is never sent after a later one."""

    def __init__(self, config: Config, journal: Journal) -> None:
        self.config = config
        self._journal = journal
        self._outbox = Outbox(journal, "pacs")
        self._messages: list[_PendingMessage] = []
        self._connection_error: str | None = None

    @property
    def _settings(self) -> DicomSettings | None:
        return self.config.dicom if self.config.dicom and self.config.dicom.send_to else None

    @property
    def warnings(self) -> list[str | None]:
        backlog = pluralise(len(self._messages), "segmentation")
        if not self._messages:
            return []
        if self._settings is None:
            return [f"{backlog} cannot be sent: the config has no dicom.send_to"]
        pacs = f"PACS {self._settings.destination}"
        if self._connection_error:
            return [f"{pacs} cannot be reached ({self._connection_error}), with {backlog} to send"]
        refused = [message for message in self._messages if message.refusal]
        return [
            f"{pacs} has not stored {pluralise(len(refused), 'segmentation')} "
            f"(result number {message.image_id}: {message.refusal})"
            for message in refused[:1]
        ]

    async def configure(self, config: Config) -> None:
        await super().configure(config)
        for message in self._messages:
            message.retry_at = 0
        self._outbox.wake()

    async def run(self) -> None:
        while True:
            self._take_messages()
            settings = self._settings
            message = min(self._messages, key=lambda item: item.retry_at, default=None)
            delay_s = message.retry_at - time.monotonic() if settings and message else None
            if settings and message and (delay_s or 0) <= 0:
                await self._deliver_message(message, settings)
            else:
                with contextlib.suppress(asyncio.TimeoutError):
                    await asyncio.wait_for(self._outbox.wait_for_change(), delay_s)

    def _take_messages(self) -> None:
        """Take the new messages. Every study's result has one, so drop those that must not be sent."""
        while outbox_messages := self._outbox.take_messages(limit=20):
            for message_id, address, image_id, body, _ in outbox_messages:
                result, step_id = decode_result(body), decode_pacs_address(address).step_id
                if image_id and result.lesion and (step_id or result.status == "ok"):
                    self._messages.append(_PendingMessage(message_id, image_id, step_id))
                else:
                    self._outbox.mark_delivered(message_id)

    def _is_obsolete(self, review: ScanReview, step_id: int) -> bool:
        """Return whether the version `step_id` has been corrected, or the PACS has just stored the same."""
        db = self._journal.reader
        if any(version.revision > step_id for version in review.signed_versions):
            return True
        if not step_id and (review.rejected_numbers or find_successor(db, review.image_id)):
            return True
        uid_seed = history.compute_uid_seed(review.rewind_to(step_id))
        return any(
            (sent.uid_seed, sent.error) == (uid_seed, None) and abs(time.time() - sent.at) < _ECHO_WINDOW_S
            for sent in history.list_study_deliveries(db, review.image_id)
        )

    async def _deliver_message(self, message: _PendingMessage, settings: DicomSettings) -> None:
        review = load_review(self._journal.reader, message.image_id)
        if self._is_obsolete(review, message.step_id):
            self._messages.remove(message)
            self._outbox.mark_delivered(message.message_id)
            return
        request = SendRequest(
            str(self.config.data_directory.root),
            settings,
            self.config.limits,
            review.image_id,
            message.step_id,
        )
        timeout_s = _ENCODING_TIMEOUT_S + _NETWORK_STEP_COUNT * settings.timeout_s
        outcome = await call_child_process(_SENDER_MODULE, request, SendOutcome, timeout_s)
        outcome = outcome or SendOutcome("refused", "the process that sends it failed")
        if outcome.error and outcome.error not in (self._connection_error, message.refusal):
            log.warning("result number %d was not sent to the PACS: %s", message.image_id, outcome.error)
        self._connection_error = outcome.error if outcome.state == "unreachable" else None
        if outcome.state == "unreachable":
            for pending in self._messages:
                pending.schedule_retry()
            return
        uid_seed = history.compute_uid_seed(review.rewind_to(message.step_id))
        delivery = history.Delivery(message.image_id, message.step_id, uid_seed, outcome.error, time.time())
        record_delivery = partial(history.record_delivery, delivery=delivery)
        if outcome.state == "refused":
            self._outbox.enqueue_write(record_delivery)
            message.refusal = outcome.error
            message.schedule_retry()
        else:
            self._messages.remove(message)
            self._outbox.mark_delivered(message.message_id, record_delivery)
        # The next version reads this one from the journal, as its predecessor.
        await self._outbox.flush()

"""The pipeline for every image: store it, analyse it, record the result.

The worker starts on an image while its commit is in progress. Neither an image nor its result is acknowledged
or published before it is committed.
"""

import hashlib
import logging
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import msgspec

from benchside.component import Component
from benchside.config import Config
from benchside.daemon.batch import CommitBatch
from benchside.daemon.disk_monitor import DiskMonitor
from benchside.daemon.queues import QueueScheduler
from benchside.errors import InputRejectedError
from benchside.imaging.limits import MIB
from benchside.intake.ingest import IngestRequest
from benchside.journal import images
from benchside.journal.clock import get_uptime
from benchside.journal.images import InputRecord, PendingQueue, ResultRecord
from benchside.journal.writer import Journal, WriteOperation
from benchside.kinds.base import KindService
from benchside.kinds.registry import (
    find_file_kind,
)
from benchside.reasons import Reason
from benchside.results import ModelVersion, Result, encode_result, make_rejected_answer, make_result
from benchside.worker.messages import TaskResult
from benchside.worker.supervisor import Job, WorkerSupervisor

log = logging.getLogger(__name__)

# Rejection reasons caused by a transient condition, not by the file.
_TRANSIENT_REASONS = frozenset(
    {Reason.CRASHED, Reason.TIMED_OUT, Reason.INTERNAL_ERROR, Reason.MODEL_UNAVAILABLE}
)
# Rejection reasons that no model or option can change.
_PERMANENT_REASONS = frozenset(
    {
        Reason.EMPTY,
        Reason.TRUNCATED,
        Reason.CORRUPT,
        Reason.NOT_AN_IMAGE,
        Reason.UNSUPPORTED,
        Reason.BAD_TOPIC,
    }
)
# Rejection reasons that a partially written file can cause.
_INCOMPLETE_REASONS = frozenset({Reason.EMPTY, Reason.TRUNCATED, Reason.CORRUPT})
_TRANSIENT_SETUP_HASH = "passing"
# Beyond this many queued files, new files go to the backlog, so that a later file need not wait for all of
# them.
_BACKLOG_THRESHOLD = 128
_MAX_CACHED_IMAGE_BYTES = 1 << 20
_MAX_UNCOMMITTED_BYTES = 8 << 20
_MAX_BACKLOG_BYTES = 512 << 20
# While the worker has a queue, an earlier commit has no benefit, and a larger one costs less per image.
_BUSY_COMMIT_DELAY_S = 0.012


@dataclass(slots=True)
class _Analysis:
    image: InputRecord
    outcome: TaskResult | None = None


class Pipeline(Component):
    """Implements `IngestSink`. `on_result` is called with each result once it is committed."""

    def __init__(
        self,
        config: Config,
        journal: Journal,
        supervisor: WorkerSupervisor,
        disk_monitor: DiskMonitor,
        on_result: Callable[[Result], None],
    ) -> None:
        self.config = config
        self.status_counts = images.count_results(journal.reader)
        self.uncommitted_bytes = 0
        self.services: Mapping[str, KindService] = {}
        """By the kind's name. They need the pipeline, so they are set after it is built."""
        self._journal = journal
        self._supervisor = supervisor
        self._disk_monitor = disk_monitor
        self._on_result = on_result
        self._queues = QueueScheduler(journal.reader)
        self._batch = CommitBatch()
        self._uncommitted_images: dict[int, InputRecord] = {}
        self._uncommitted_requests: dict[tuple[str, str | None], int] = {}
        self._analyses_by_source: dict[str, deque[_Analysis]] = {}
        self._result_callbacks: dict[int, Callable[[bytes], None]] = {}
        self._last_id = images.get_last_image_id(journal.reader)
        self._stopped = False
        self._assembling_models: dict[str, bool] = {}
        supervisor.add_capacity_listener(self._dispatch_jobs)

    @property
    def pending_count(self) -> int:
        return self._queues.count_images()

    @property
    def is_paused(self) -> bool:
        return self._stopped or self._disk_monitor.is_full or self._journal.error is not None

    @property
    def is_full(self) -> bool:
        return self.uncommitted_bytes >= _MAX_UNCOMMITTED_BYTES

    def has_capacity(self, queue: PendingQueue) -> bool:
        """Return whether `queue` has capacity for a copy of another file."""
        is_queue_short = (
            self._queues.count_images(PendingQueue.FILES, PendingQueue.BACKLOG) < _BACKLOG_THRESHOLD
        )
        is_backlog_full = (
            queue == PendingQueue.BACKLOG
            and self._queues.get_total_bytes(PendingQueue.BACKLOG) > _MAX_BACKLOG_BYTES
        )
        return (
            not self.is_paused
            and not self.is_full
            and (is_queue_short or (self._disk_monitor.has_headroom and not is_backlog_full))
        )

    def assembles_inputs(self, model: str) -> bool:
        """The answer is cached until the next tick, since it takes reading the manifest of `model`."""
        if model not in self._assembling_models:
            self._assembling_models[model] = any(
                service.assembles_inputs(model) for service in self.services.values()
            )
        return self._assembling_models[model]

    def reload_queues(self) -> None:
        """Load the images that a journal write has requeued. Call once per second, or after such a write."""
        self._queues.load_requeued_images()
        self._dispatch_jobs()

    async def start(self) -> None:
        self.reload_queues()

    def tick(self) -> None:
        self._assembling_models.clear()
        self.reload_queues()

    async def stop(self) -> None:
        """Stop the worker, and commit what has been accepted or answered."""
        self._stopped = True
        self._supervisor.stop()
        await self._journal.flush()

    # Store

    def ingest(self, ingest_request: IngestRequest) -> None:
        """Store and enqueue the image of `ingest_request`. A duplicate request gets the existing result."""
        if ingest_request.claimable and self._offer_to_kind(ingest_request.image):
            ingest_request.image.queue = PendingQueue.HELD
        if ingest_request.on_stored is not None:
            self._batch.stored_callbacks.append(ingest_request.on_stored)
        if (original_id := self._find_duplicate_request(ingest_request)) is None:
            self._store_image(ingest_request)
        elif not ingest_request.retained:
            # A duplicate is not stored, so this id only orders it relative to the other images.
            ingest_request.image.id, ingest_request.image.data = self._last_id + 1, None
            self._batch.duplicate_requests.append((original_id, ingest_request))
        self._schedule_commit()

    def _offer_to_kind(self, record: InputRecord) -> bool:
        """Return whether the kind that declares the format or name of `record` claims it."""
        if record.data is None or record.rejection or record.size > self.config.limits.file_mib * MIB:
            return False
        kind = find_file_kind(record.name, record.data)
        service = self.services.get(kind.name) if kind else None
        return service is not None and service.claim_input(record)

    def _store_image(self, ingest_request: IngestRequest) -> None:
        image, clock = ingest_request.image, self._journal.clock
        image.id, image.monotonic_time, image.boot_count = (
            next(self._journal.image_ids),
            clock.now(),
            clock.boot_count,
        )
        try:
            # An assembled study may exceed the file size limit, since each part has been checked.
            self.config.limits.check_file_size(0 if ingest_request.part_ids else image.size)
        except InputRejectedError as rejection:
            image.rejection, image.data = make_rejected_answer(rejection.reason, rejection.message), None
        if image.queue in (PendingQueue.FILES, PendingQueue.BACKLOG):
            image.queue = self._select_file_queue(ingest_request)
        if image.intake == "mqtt":
            self._uncommitted_requests[image.source, image.sha256] = image.id
        if ingest_request.on_result:
            self._result_callbacks[image.id] = ingest_request.on_result
        self._uncommitted_images[image.id], self._last_id = image, image.id
        self.uncommitted_bytes += len(image.data or b"")
        self._batch.ingest_requests.append(ingest_request)
        if image.queue != PendingQueue.HELD:
            self._queues.add_image(image)
            self._dispatch_jobs()

    def _select_file_queue(self, ingest_request: IngestRequest) -> PendingQueue:
        """Return the queue for a file.

        If the previous file with its name is still pending, use that file's queue to keep their results in
        order.
        """
        if ingest_request.replaces_id is not None:
            uncommitted_image = self._uncommitted_images.get(ingest_request.replaces_id)
            queue = (
                uncommitted_image.queue
                if uncommitted_image
                else images.get_pending_queue(self._journal.reader, ingest_request.replaces_id)
            )
            if queue in (PendingQueue.FILES, PendingQueue.BACKLOG):
                return queue
        return (
            PendingQueue.BACKLOG
            if self._queues.count_images(PendingQueue.FILES) >= _BACKLOG_THRESHOLD
            else ingest_request.image.queue
        )

    def _find_duplicate_request(self, ingest_request: IngestRequest) -> int | None:
        """Return the id of the image that `ingest_request` duplicates.

        Return None if there is none, or if the answer could now be different.
        """
        image = ingest_request.image
        if image.intake != "mqtt" or image.sha256 is None or ingest_request.part_ids:
            return None
        if (image_id := self._uncommitted_requests.get((image.source, image.sha256))) is not None:
            return image_id
        previous = images.find_request(self._journal.reader, image.source, image.sha256)
        if previous is None:
            return None
        if ingest_request.retained:
            return previous.id
        if previous.setup_hash is not None:
            return previous.id if previous.setup_hash == self._compute_setup_hash() else None
        versions = previous.model_version, self._supervisor.get_model_version(image.model)
        return previous.id if None in versions or versions[0] == versions[1] else None

    # Analyse

    def _dispatch_jobs(self) -> None:
        while self._supervisor.has_capacity and (image := self._queues.pop_next_image()) is not None:
            analysis = _Analysis(image)
            self._analyses_by_source.setdefault(image.source, deque()).append(analysis)
            if image.rejection is None:
                load_data, on_result = (
                    partial(self._load_image_bytes, image),
                    partial(self._on_task_result, analysis),
                )
                file_name = image.name if find_file_kind(image.name, b"") else ""
                self._supervisor.submit_job(
                    Job(image.model, image.size, load_data, on_result, image.watch_name, file_name)
                )
            else:
                version = self._supervisor.get_model_version(image.model)
                self._on_task_result(analysis, TaskResult(0, image.rejection, version, get_uptime(), 0))

    def _load_image_bytes(self, image: InputRecord) -> bytes:
        return images.load_pending_data(self._journal.reader, image) if image.data is None else image.data

    def _on_task_result(self, analysis: _Analysis, outcome: TaskResult) -> None:
        """Threads finish out of order. Buffer `outcome` until earlier images with the same `source` are
        recorded.
        """
        analysis.outcome, source = outcome, analysis.image.source
        same_source = self._analyses_by_source[source]
        while same_source and (first_outcome := same_source[0].outcome) is not None:
            self._record_result(same_source.popleft().image, first_outcome)
        if not same_source:
            del self._analyses_by_source[source]

    # Record

    def _record_result(self, image: InputRecord, outcome: TaskResult) -> None:
        if image.incomplete_deadline is not None and outcome.answer.reason in _INCOMPLETE_REASONS:
            self._batch.incomplete_images.append(image)
        elif image.revises_id is not None and (write := self._merge_revision(image, outcome)):
            self._batch.merged.append((image, write))
        else:
            clock = self._journal.clock
            result = make_result(
                outcome.answer,
                image_id=image.name,
                source=image.source,
                specimen=image.specimen,
                sha256=image.sha256,
                model=ModelVersion(image.model, outcome.version),
                received=image.received,
                queue_s=clock.convert_uptime(outcome.started_at) - image.monotonic_time,
                inference_s=outcome.duration_s,
                total_s=clock.now() - image.monotonic_time,
            )
            self._batch.results.append(
                ResultRecord(image, result, encode_result(result), self._get_rejection_setup_hash(result))
            )
        self._schedule_commit()

    def _merge_revision(self, record: InputRecord, outcome: TaskResult) -> WriteOperation | None:
        writes = (service.merge_revision(record, outcome.answer) for service in self.services.values())
        return next(filter(None, writes), None)

    def _get_rejection_setup_hash(self, result: Result) -> str | None:
        if result.status != "rejected" or result.reason in _PERMANENT_REASONS:
            return None
        return _TRANSIENT_SETUP_HASH if result.reason in _TRANSIENT_REASONS else self._compute_setup_hash()

    def _compute_setup_hash(self) -> str:
        """Return a hash of the model versions and options, which changes when a rejection may no longer
        apply.
        """
        loaded = self._supervisor.loaded_models
        versions = sorted(loaded.versions.items()) if loaded else []
        return hashlib.sha256(msgspec.json.encode([versions, self.config.options])).hexdigest()[:16]

    # Commit

    def _schedule_commit(self) -> None:
        self._journal.add_pre_commit_hook(
            self._write_batch, max_delay_s=_BUSY_COMMIT_DELAY_S if self._supervisor.is_busy else 0
        )

    def _write_batch(self) -> None:
        batch, self._batch = self._batch, CommitBatch()
        self._journal.enqueue_write(batch.write, lambda: self._on_batch_committed(batch))

    def _on_batch_committed(self, batch: CommitBatch) -> None:
        for ingest_request in batch.ingest_requests:
            image = self._uncommitted_images.pop(ingest_request.image.id)
            self._uncommitted_requests.pop((image.source, image.sha256), None)
            self.uncommitted_bytes -= len(image.data or b"")
            if image.size > _MAX_CACHED_IMAGE_BYTES:
                image.data = None
        for on_stored in batch.stored_callbacks:
            on_stored()
        for image in (*batch.incomplete_images, *(record for record, _ in batch.merged)):
            self._queues.remove_image(image)
        for image, result, body, _ in batch.results:
            self._queues.remove_image(image)
            self.status_counts[result.status] += 1
            if result.status == "rejected":
                log.warning("image %d (%s) was rejected: %s", image.id, image.intake, result.reason)
            self._on_result(result)
            for service in self.services.values():
                service.handle_result(result)
            if on_result := self._result_callbacks.pop(image.id, None):
                on_result(body)
        self._queues.on_commit()
        self._dispatch_jobs()

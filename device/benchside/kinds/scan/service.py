"""Holds the files of a scan as they arrive, and passes each study to the pipeline as one image."""

import asyncio
import contextlib
import hashlib
import logging
import os
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from sqlite3 import Connection

import msgspec

from benchside.bundle.store import ModelStore
from benchside.errors import BenchsideError
from benchside.intake.ingest import IngestRequest
from benchside.journal import images, outbox
from benchside.journal.images import InputRecord, PendingQueue
from benchside.journal.writer import WriteOperation
from benchside.kinds.base import KindService, ServiceContext
from benchside.kinds.scan.child_process import call_child_process
from benchside.kinds.scan.pacs.delivery import PacsDelivery
from benchside.kinds.scan.pacs.intake import PacsIntake
from benchside.kinds.scan.review.commands import ReviewRequest, execute_review
from benchside.kinds.scan.review.queries import find_last_signature
from benchside.kinds.scan.scratch import delete_abandoned_directories
from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.scan.studies import assembly, store
from benchside.kinds.scan.studies.messages import (
    MIN_DEBOUNCE_S,
    AssembledStudy,
    AssemblyDecision,
    AssemblyRequest,
    LateParts,
    RetryLater,
    StandaloneFile,
    StudyPart,
)
from benchside.kinds.scan.studies.nifti_assembly import build_volume_key, is_companion_file
from benchside.kinds.scan.volumes.dicom.files import is_dicom
from benchside.kinds.scan.volumes.naming import is_sidecar_name, is_volume_name
from benchside.kinds.scan.volumes.requirements import get_study_requirements
from benchside.results import Answer, decode_result, escape_non_utf8, make_rejected_answer

log = logging.getLogger(__name__)

# A continuous stream of files delays complete studies by at most this long.
_MAX_DEBOUNCE_S = 10
_ASSEMBLY_TIMEOUT_S = 300
_BOARD_RETRY_DELAY_S = 2
# The process may be killed for a reason other than its files, such as a lack of memory.
_ASSEMBLY_TRIES, _ASSEMBLY_RETRY_DELAY_S = 4, 0.5


class ScanService(KindService):
    """Claims the files of a study. Held files are in the journal, so they outlast a restart."""

    def __init__(self, context: ServiceContext) -> None:
        super().__init__(context)
        self._journal = context.journal
        self._pipeline = context.pipeline
        self._folders = context.directory_intakes
        self._boards = context.boards
        self._part_received = asyncio.Event()
        self._pacs_intake = PacsIntake(context.config, context.pipeline, self._part_received.set)
        self.children = self._pacs_intake, PacsDelivery(context.config, context.journal)

    @property
    def _has_pacs(self) -> bool:
        return bool(self.config.dicom and self.config.dicom.send_to)

    async def handle_request(self, payload: bytes) -> str | None:
        """Execute the `ReviewRequest` in `payload`, and return why it was refused, or None."""
        try:
            request = msgspec.msgpack.decode(payload, type=ReviewRequest)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise BenchsideError(f"the review request is invalid: {error}") from None
        return await self._journal.execute_write(
            partial(execute_review, request=request, wall_time=time.time(), has_pacs=self._has_pacs)
        )

    def claim_input(self, record: InputRecord) -> bool:
        name = record.name
        is_nifti_part = is_sidecar_name(name) or (is_volume_name(name) and ".nii" in name.lower())
        if is_claimed := is_dicom(record.data or b"") or (
            is_nifti_part and self._load_mri_rules(record.model) is not None
        ):
            self._part_received.set()
        return is_claimed

    def assembles_inputs(self, model: str) -> bool:
        return self._load_mri_rules(model) is not None

    def merge_revision(self, record: InputRecord, answer: Answer) -> WriteOperation | None:
        if (revised_id := record.revises_id) is None:
            return None
        body = images.get_result_json(self._journal.reader, revised_id)
        if body is None or not store.is_same_finding(decode_result(body), answer):
            return None
        is_sent_back = record.intake == "dicom" and self._has_pacs

        def merge_study(db: Connection) -> None:
            store.merge_unchanged_revision(db, record)
            if is_sent_back:
                address = outbox.PacsAddress(find_last_signature(db, revised_id))
                outbox.enqueue_message(db, address, image_id=revised_id)

        return merge_study

    def _load_mri_rules(self, model: str) -> MriConfig | None:
        try:
            return ModelStore(self.config.data_directory).open_current(model).manifest.mri
        except BenchsideError:
            return None

    async def run(self) -> None:
        await asyncio.to_thread(delete_abandoned_directories)
        while True:
            self._part_received.clear()
            recheck_s = await self._process_held_images()
            if await self._wait_for_part(recheck_s):
                deadline = self._journal.clock.now() + _MAX_DEBOUNCE_S
                self._part_received.clear()
                while await self._wait_for_part(MIN_DEBOUNCE_S) and self._journal.clock.now() < deadline:
                    self._part_received.clear()

    async def _wait_for_part(self, timeout_s: float | None) -> bool:
        with contextlib.suppress(asyncio.TimeoutError):
            await asyncio.wait_for(self._part_received.wait(), timeout_s)
        return self._part_received.is_set()

    async def _process_held_images(self) -> float | None:
        """Apply the assembly decisions for the held images. Return the seconds until the next check, or
        None.
        """
        # Other boards may still hold files that were sent after this moment, so ages are measured from it.
        now = self._journal.clock.now()
        may_lack_requests = await self._boards.synchronize() is not None
        await self._journal.flush()
        if self._pipeline.is_paused:
            return 1
        held_images = images.list_held_images(self._journal.reader)
        held_by_id = {
            image.id: image for image in held_images if not (may_lack_requests and image.intake == "mqtt")
        }
        decisions = await self._compute_decisions(list(held_by_id.values()), now) if held_by_id else []
        if len(held_by_id) < len(held_images):
            decisions.append(RetryLater(_BOARD_RETRY_DELAY_S))
        for decision in decisions:
            if isinstance(decision, AssembledStudy):
                await self._ingest_study(decision, [held_by_id[part_id] for part_id in decision.part_ids])
            elif isinstance(decision, StandaloneFile):
                await self._journal.execute_write(partial(_release_standalone_file, decision))
            elif isinstance(decision, LateParts):
                await self._journal.execute_write(
                    partial(_attach_parts, decision.part_ids, decision.parent_id)
                )
        self._pipeline.reload_queues()
        return min(
            (decision.delay_s for decision in decisions if isinstance(decision, RetryLater)), default=None
        )

    async def _compute_decisions(
        self, held_images: Sequence[InputRecord], now: float
    ) -> list[AssemblyDecision]:
        while (secret := store.get_secret(self._journal.reader)) is None:
            await self._journal.execute_write(store.create_secret)
        is_debouncing = self._folders.has_settling_files("dicom")
        rules = {model: self._load_mri_rules(model) for model in {image.model for image in held_images}}
        parts = [
            StudyPart(
                image.id,
                image.model,
                image.source.rpartition("/")[0],
                image.name,
                now - image.monotonic_time,
                image.specimen,
                more_expected=(is_debouncing and image.relative_path is not None)
                or self._pacs_intake.is_association_open(image.id),
                is_named=image.intake != "dicom",
            )
            for image in held_images
        ]
        first_part, requirements = parts[0], get_study_requirements(rules[parts[0].model])
        if (
            len(parts) == 1
            and is_volume_name(first_part.name)
            and not is_companion_file(first_part.name, requirements)
        ):
            # The common case, a single volume, avoids starting the assembly process.
            return [StandaloneFile(first_part.id, build_volume_key(first_part, requirements, secret))]
        request = AssemblyRequest(
            data_directory=str(self.config.data_directory.root),
            parts=parts,
            rules=rules,
            limits=self.config.limits,
            timeout_s=self.config.folders.incomplete_s,
            now=now,
            secret=secret,
        )
        for attempt in range(_ASSEMBLY_TRIES):
            await asyncio.sleep(attempt * _ASSEMBLY_RETRY_DELAY_S)
            decisions = await call_child_process(
                assembly.__name__, request, list[AssemblyDecision], _ASSEMBLY_TIMEOUT_S
            )
            if decisions is not None:
                return decisions
            log.warning("the assembly process failed with %d files", len(parts))
        log.error("%d files could not be assembled into studies, so each is analysed separately", len(parts))
        return [StandaloneFile(part.id) for part in parts]

    async def _ingest_study(self, study: AssembledStudy, parts: Sequence[InputRecord]) -> None:
        """Pass `study` to the pipeline.

        Its result goes to its first part's addresses, or to the common directory of `parts`, or to the PACS.
        """
        first_part = parts[0]
        image = replace(
            first_part,
            sha256=hashlib.sha256(study.data).hexdigest() if study.data else None,
            size=len(study.data),
            queue=PendingQueue.REQUESTS if first_part.relative_path is None else PendingQueue.FILES,
            incomplete_deadline=None,
            revises_id=study.revises_id,
            rejection=make_rejected_answer(*study.rejection) if study.rejection else None,
            data=study.data or None,
        )
        reply_addresses = outbox.get_reply_addresses(self._journal.reader, first_part.id)
        revised_image = (
            None if study.revises_id is None else images.load_image(self._journal.reader, study.revises_id)
        )
        if first_part.intake == "dicom":
            # A PACS may forward a study again whenever it gains an object. As a revision with the same
            # finding, that does not replace the result and its signature.
            image.revises_id = study.revises_id or store.find_received_study(
                self._journal.reader, study.study_key
            )
            image.name, image.source = study.name or image.name, first_part.source.rpartition("/")[0]
            image.relative_path = os.fsencode(f"{image.model}/{image.name}")
            reply_addresses = [outbox.ResultFileAddress(None, b"", "", image.relative_path)]
            reply_addresses += [outbox.PacsAddress()] if self._has_pacs else []
        elif first_part.relative_path is not None:
            if revised_image and revised_image.relative_path:
                # A revised study takes the name and path of the image that it revises.
                image.name, image.relative_path = revised_image.name, revised_image.relative_path
                image.source, image.specimen = revised_image.source, revised_image.specimen
            elif study.name:
                same_intake_parts = [
                    part for part in parts if part.intake == first_part.intake and part.relative_path
                ]
                common_directory = os.path.commonpath(
                    [os.path.dirname(part.relative_path or b"") for part in same_intake_parts]
                )
                image.name, image.relative_path = (
                    study.name,
                    (common_directory or os.path.dirname(first_part.relative_path))
                    + b"/"
                    + study.name.encode(),
                )
                image.source = os.path.commonpath(
                    [os.path.dirname(part.source) for part in same_intake_parts]
                )
                image.specimen = self.config.specimens.extract_name(
                    escape_non_utf8(os.fsdecode(image.relative_path)).partition("/")[2]
                )
            reply_addresses = [outbox.ResultFileAddress(None, b"", "", image.relative_path or b"")]
        committed = asyncio.Event()
        request = IngestRequest(
            image, reply_addresses, committed.set, part_ids=study.part_ids, claimable=False
        )
        request.extra_write = lambda db: store.record_study(db, image.id, study.study_key, image.revises_id)
        self._pipeline.ingest(request)
        await committed.wait()


def _release_standalone_file(decision: StandaloneFile, db: Connection) -> None:
    images.release_held_image(db, decision.part_id)
    _attach_parts(decision.attached_ids, decision.part_id, db)
    if decision.study_key is not None:
        store.record_study(db, decision.part_id, decision.study_key)


def _attach_parts(part_ids: Sequence[int], parent_id: int, db: Connection) -> None:
    for part_id in part_ids:
        images.attach_part(db, part_id, parent_id)

"""The rows that the pipeline writes in one commit, using a few statements for any number of images."""

from collections.abc import Callable
from dataclasses import dataclass, field
from sqlite3 import Connection

from benchside.intake.ingest import IngestRequest
from benchside.journal import images, outbox, seen_files
from benchside.journal.images import InputRecord, ResultRecord
from benchside.journal.originals import delete_originals
from benchside.journal.writer import WriteOperation
from benchside.reasons import Reason


@dataclass(slots=True)
class CommitBatch:
    ingest_requests: list[IngestRequest] = field(default_factory=list)
    duplicate_requests: list[tuple[int, IngestRequest]] = field(default_factory=list)
    """Duplicate requests, each with the id of the original image."""
    incomplete_images: list[InputRecord] = field(default_factory=list)
    """Files that proved to be partially written."""
    merged: list[tuple[InputRecord, WriteOperation]] = field(default_factory=list)
    """Revisions that get no result, each with the write that its kind gave in place of one."""
    results: list[ResultRecord] = field(default_factory=list)
    stored_callbacks: list[Callable[[], None]] = field(default_factory=list)
    """The `on_stored` callbacks, in order of receipt."""

    def write(self, db: Connection) -> None:
        """Write the batch to `db`. Order matters: an image and its result may be in the same batch."""
        self._insert_requests(db)
        for image_id, ingest_request in self.duplicate_requests:
            images.resend_result(
                db,
                image_id,
                ingest_request.image.source,
                ingest_request.reply_addresses,
                before_id=ingest_request.image.id,
            )
        for image in self.incomplete_images:
            _discard_incomplete_image(db, image)
        for _, write in self.merged:
            write(db)
        images.insert_results(db, self.results)
        # An instrument's log files change continually and stay in its directory, so their copies are deleted.
        non_images = [record for record in self.results if record.result.reason == Reason.NOT_AN_IMAGE]
        if non_images := [record for record in non_images if record.image.intake == "watch"]:
            delete_originals(db, [record.image.id for record in non_images])

    def _insert_requests(self, db: Connection) -> None:
        images.insert_images(db, [request.image for request in self.ingest_requests])
        outbox.insert_replies(
            db, [(request.image.id, request.reply_addresses) for request in self.ingest_requests]
        )
        seen_files.record_files(
            db,
            [
                request.seen_file._replace(image_id=request.image.id)
                for request in self.ingest_requests
                if request.seen_file
            ],
        )
        for request in self.ingest_requests:
            if request.replaces_id is not None and request.image.relative_path is not None:
                outbox.enqueue_after_result(
                    db, request.replaces_id, [outbox.SupersededResultAddress(request.image.relative_path)]
                )
            for part_id in request.part_ids:
                images.attach_part(db, part_id, request.image.id)
            if request.extra_write is not None:
                request.extra_write(db)


def _discard_incomplete_image(db: Connection, image: InputRecord) -> None:
    """Delete `image` and mark its file as incomplete.

    The directory reader ingests the file again when it changes or its deadline passes.
    """
    for address in outbox.get_reply_addresses(db, image.id):
        if isinstance(address, outbox.ResultFileAddress) and address.directory_name is not None:
            seen_files.mark_incomplete(
                db, address.directory_name, address.path, image.id, image.incomplete_deadline or 0
            )
    images.delete_pending_image(db, image.id)

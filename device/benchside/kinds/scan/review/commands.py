"""The commands that change a scan's review. The page sends them, and the daemon executes them."""

from sqlite3 import Connection
from typing import Annotated

import msgspec

from benchside.client.control import KindRequest, send_request
from benchside.errors import CommandRefusedError
from benchside.journal import images, outbox
from benchside.kinds.scan.review.queries import find_successor, load_review
from benchside.kinds.scan.review.state import Action, ScanReview
from benchside.kinds.scan.spec import SCAN
from benchside.storage.data_directory import DataDirectory


class ReviewCommand(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    action: Action
    revision: Annotated[int, msgspec.Meta(ge=0, le=1 << 53)]
    """The `ScanReview.revision` that the reviewer saw."""
    foci: Annotated[frozenset[Annotated[int, msgspec.Meta(ge=1, le=255)]], msgspec.Meta(max_length=255)] = (
        frozenset()
    )
    """The numbers of the foci to accept or reject."""
    note: Annotated[str, msgspec.Meta(max_length=2000)] = ""
    """A signature's comment, or the reason for an amendment."""


class ReviewRequest(msgspec.Struct, frozen=True):
    image_id: int
    reviewer: str
    command: ReviewCommand


def send_review(data_directory: DataDirectory, request: ReviewRequest) -> None:
    """Have the daemon execute `request`. Raise `CommandRefusedError` if the scan's state forbids it."""
    kind_request = KindRequest(SCAN.name, msgspec.msgpack.encode(request))
    if refusal := send_request(data_directory, kind_request, timeout_s=60):
        raise CommandRefusedError(refusal)


def execute_review(db: Connection, request: ReviewRequest, *, wall_time: float, has_pacs: bool) -> str | None:
    """Record the step of `request`, or return why it is refused.

    With `has_pacs`, a signed segmentation of a study that came by C-STORE is queued to be sent back.
    """
    review, command = load_review(db, request.image_id), request.command
    if find_successor(db, review.image_id):
        return "a newer result has replaced this one"
    if refusal := _find_refusal(review, command):
        return refusal
    step_id = db.execute(
        "INSERT INTO scan_steps VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        (
            *(review.image_id, command.action, msgspec.json.encode(sorted(command.foci)).decode()),
            *(command.note.strip(), request.reviewer, wall_time),
        ),
    ).lastrowid
    is_signed = command.action == "sign"
    db.execute("UPDATE scans SET is_signed = ? WHERE image_id = ?", (is_signed, review.image_id))
    if is_signed and has_pacs and images.load_image(db, review.image_id).intake == "dicom":
        outbox.enqueue_message(db, outbox.PacsAddress(step_id or 0), image_id=review.image_id)
    return None


def _find_refusal(review: ScanReview, command: ReviewCommand) -> str | None:
    if command.revision != review.revision:
        reviewer = review.steps[-1].reviewer if review.steps else "someone"
        return f"{reviewer} has changed this scan meanwhile; look at it again"
    if bool(command.foci) != (command.action in ("accept", "reject")) or command.foci - set(review.foci):
        return f"`foci` must name foci from 1 to {len(review.foci)}, and only to accept or reject them"
    if command.action == "amend":
        if not review.signature:
            return "the scan is not signed, so it needs no amendment"
        return None if command.note.strip() else "give the reason for the amendment"
    if review.signature:
        return "the scan is signed; amend it to change it"
    if command.action == "sign" and review.undecided_numbers:
        return "accept or reject each focus before signing"
    return None

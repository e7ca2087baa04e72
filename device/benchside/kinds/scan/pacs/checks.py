"""Checks both directions of the PACS connection for `doctor`. It sends a C-ECHO, but stores nothing."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

from pydicom.uid import UID
from pynetdicom.sop_class import Verification  # type: ignore[attr-defined]

from benchside.client.control import get_status
from benchside.config import Config
from benchside.doctor.finding import Finding
from benchside.errors import BenchsideError
from benchside.journal.database import open_journal_readonly
from benchside.kinds.scan.pacs.association import AssociationError, open_association
from benchside.kinds.scan.pacs.history import list_failed_deliveries
from benchside.kinds.scan.pacs.messages import SUCCESS
from benchside.kinds.scan.pacs.sender import SENT_SOP_CLASSES
from benchside.kinds.scan.settings import DicomNode, DicomSettings

_TIMEOUT_S = 10
_MAX_LISTED_FAILURES = 10
_LOOPBACK_BY_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def check_pacs(config: Config, settings: DicomSettings) -> Iterator[Finding]:
    yield _check_receiver(config, settings)
    yield _check_destination(settings)
    # The storage checks report journal errors.
    with suppress(BenchsideError), closing(open_journal_readonly(config.data_directory)) as journal:
        for delivery in list_failed_deliveries(journal, limit=_MAX_LISTED_FAILURES):
            message = (
                f"the segmentation of result number {delivery.image_id} is not in the PACS: {delivery.error}"
            )
            yield Finding(
                "warning", "dicom.not_stored", message, "fix the cause; a refused one is sent again"
            )


def _check_receiver(config: Config, settings: DicomSettings) -> Finding:
    node = settings.local_node
    try:
        get_status(config.data_directory)
    except BenchsideError:
        return Finding("note", "dicom.not_listening", f"{node} receives no study while the daemon is down")
    if error := _send_echo(node._replace(host=_LOOPBACK_BY_WILDCARD.get(node.host, node.host)), settings):
        fix = "see benchside status; reload the daemon if dicom.listen has changed"
        return Finding("problem", "dicom.not_listening", f"the receiver {node} fails a C-ECHO: {error}", fix)
    senders = ", ".join(settings.senders) or "this machine"
    return Finding(
        "ok", "dicom.listening", f"the receiver {node} answers a C-ECHO, and takes studies from {senders}"
    )


def _check_destination(settings: DicomSettings) -> Finding:
    if (node := settings.destination) is None:
        return Finding(
            "note", "dicom.no_destination", "no segmentation is sent back, as dicom.send_to is not set"
        )
    if error := _send_echo(node, settings, SENT_SOP_CLASSES):
        fix = (
            f"check dicom.send_to, and that the PACS lets {settings.local_node.ae_title} store; "
            "segmentations wait meanwhile"
        )
        return Finding("problem", "dicom.unreachable", f"the PACS {node} cannot be sent to: {error}", fix)
    return Finding("ok", "dicom.reachable", f"the PACS {node} answers a C-ECHO, and accepts SEG and SR")


def _send_echo(node: DicomNode, settings: DicomSettings, sop_classes: Sequence[UID] = ()) -> str | None:
    """Return why `node` fails a C-ECHO or does not accept all of `sop_classes`, or None."""
    calling_ae_title, timeout_s = settings.local_node.ae_title, min(settings.timeout_s, _TIMEOUT_S)
    try:
        with open_association(node, calling_ae_title, [Verification, *sop_classes], timeout_s) as association:
            return (
                None if association.send_c_echo().get("Status") == SUCCESS else "it gives no success status"
            )
    except AssociationError as error:
        return str(error)

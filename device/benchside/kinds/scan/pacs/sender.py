"""The process that encodes one version of a scan as a SEG and an SR, and sends both by C-STORE."""

import sys
from contextlib import closing
from pathlib import Path

import msgspec
from pydicom import Dataset
from pydicom.uid import ComprehensiveSRStorage, SegmentationStorage
from pynetdicom.association import Association
from pynetdicom.status import code_to_category

from benchside.errors import BenchsideError
from benchside.journal.database import open_journal_readonly
from benchside.journal.originals import load_original
from benchside.kinds.scan.pacs.association import AssociationError, open_association
from benchside.kinds.scan.pacs.history import list_study_deliveries
from benchside.kinds.scan.pacs.messages import SendOutcome, SendRequest
from benchside.kinds.scan.review.queries import load_review
from benchside.runtime.memory import LargeInputLock
from benchside.storage.data_directory import DataDirectory

SENT_SOP_CLASSES = (SegmentationStorage, ComprehensiveSRStorage)


def send_scan(request: SendRequest) -> SendOutcome:
    settings = request.settings
    assert settings.destination is not None
    try:
        # The association comes first, so that a PACS that is down costs no encoding.
        with open_association(
            settings.destination, settings.local_node.ae_title, SENT_SOP_CLASSES, settings.timeout_s
        ) as association:
            try:
                datasets = _build_datasets(request)
            except BenchsideError as error:
                return SendOutcome("unencodable", str(error))
            errors = (_store_dataset(association, dataset) for dataset in datasets)
            error_text = next(filter(None, errors), None)
    except AssociationError as error:
        return SendOutcome("unreachable", str(error))
    return SendOutcome("refused" if error_text else "stored", error_text)


def _build_datasets(request: SendRequest) -> list[Dataset]:
    # These load highdicom, which takes seconds on a small board.
    from benchside.kinds.scan.pacs.segmentation import build_segmentation
    from benchside.kinds.scan.pacs.structured_report import build_structured_report

    data_directory = DataDirectory(Path(request.data_directory))
    with LargeInputLock(data_directory.root), closing(open_journal_readonly(data_directory)) as journal:
        review = load_review(journal, request.image_id).rewind_to(request.step_id)
        data = load_original(journal, data_directory, request.image_id)
        segmentation = build_segmentation(review, data, request.limits)
        deliveries = list_study_deliveries(journal, request.image_id)
    earlier_seeds = [delivery.uid_seed for delivery in deliveries if delivery.error is None]
    return [segmentation, build_structured_report(review, segmentation, earlier_seeds)]


def _store_dataset(association: Association, dataset: Dataset) -> str | None:
    """Send `dataset`, and return why it was not stored, or None."""
    status = association.send_c_store(dataset).get("Status") if association.is_established else None
    if status is None:
        return f"the association ended with no response to the {dataset.Modality}"
    if code_to_category(status) in ("Success", "Warning"):
        return None
    return f"it answered the {dataset.Modality} with the status 0x{status:04X}"


def main() -> None:
    outcome = send_scan(msgspec.msgpack.decode(sys.stdin.buffer.read(), type=SendRequest))
    sys.stdout.buffer.write(msgspec.msgpack.encode(outcome))


if __name__ == "__main__":
    main()

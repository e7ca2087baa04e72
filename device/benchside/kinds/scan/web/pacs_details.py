"""What the page shows of a study that came by C-STORE."""

import zipfile
from io import BytesIO
from sqlite3 import Connection
from typing import NamedTuple

from benchside.journal.images import load_image
from benchside.journal.originals import read_original_blob
from benchside.kinds.scan.pacs.history import Delivery, is_queued, list_study_deliveries
from benchside.kinds.scan.volumes.dicom.files import is_dicom


class PacsState(NamedTuple):
    is_queued: bool
    last_delivery: Delivery | None


def load_pacs_state(journal: Connection, image_id: int) -> PacsState:
    deliveries = list_study_deliveries(journal, image_id)
    return PacsState(is_queued(journal, image_id), deliveries[-1] if deliveries else None)


def read_accession_number(journal: Connection, image_id: int) -> str | None:
    """Return the AccessionNumber in the stored files, by which alone a reviewer can tell such a study."""
    if load_image(journal, image_id).intake != "dicom" or not (data := read_original_blob(journal, image_id)):
        return None
    import pydicom

    # A file that could not be assembled into a study was analysed by itself.
    if not is_dicom(data):
        with zipfile.ZipFile(BytesIO(data)) as archive:
            data = archive.read(archive.infolist()[0])
    dataset = pydicom.dcmread(BytesIO(data), stop_before_pixels=True, specific_tags=["AccessionNumber"])
    return str(dataset.get("AccessionNumber") or "") or None

"""What the SEG and the SR of a scan have in common: their UIDs, equipment, codes and research-use marking."""

import hashlib
from typing import Any

from pydicom.sr.coding import Code

from benchside import __version__
from benchside.kinds.scan.pacs.history import compute_uid_seed
from benchside.kinds.scan.review.state import ScanReview

PRODUCT_NAME = "Benchside"
RESEARCH_USE = "RESEARCH USE ONLY"
TRACKING_ID = "lesion"
LESION, BRAIN = Code("52988006", "SCT", "Lesion"), Code("12738006", "SCT", "Brain")
ABNORMAL_STRUCTURE = Code("49755003", "SCT", "Morphologically Abnormal Structure")

# High numbers put the objects after the scanner's own series.
_SERIES_NUMBERS = {"SEG": 9900, "SR": 9901}


def derive_uid(uid_seed: str, role: str) -> str:
    """Return a UID under the root 2.25 (PS3.5 annex B.2) that depends only on `uid_seed` and `role`."""
    return f"2.25.{int(hashlib.sha256(f'{uid_seed}/{role}'.encode()).hexdigest()[:32], 16)}"


def derive_object_uids(uid_seed: str, modality: str) -> tuple[str, str]:
    """Return the SeriesInstanceUID and SOPInstanceUID of the object of `modality`."""
    return derive_uid(uid_seed, f"{modality} series"), derive_uid(uid_seed, f"{modality} instance")


def build_object_arguments(review: ScanReview, modality: str) -> dict[str, Any]:
    """Return the keyword arguments that highdicom takes for both modalities, `SEG` and `SR`."""
    series_uid, instance_uid = derive_object_uids(compute_uid_seed(review), modality)
    version = f"signed v{len(review.signed_versions)}" if review.signature else "unsigned"
    return {
        "series_instance_uid": series_uid,
        "series_number": _SERIES_NUMBERS[modality],
        "series_description": f"{RESEARCH_USE} - {PRODUCT_NAME} lesion, {version}",
        "sop_instance_uid": instance_uid,
        "instance_number": 1,
        "manufacturer": PRODUCT_NAME,
        "manufacturer_model_name": review.result.model.name[:64],
        "software_versions": (__version__, review.result.model.version or ""),
        "device_serial_number": "0",
        # UTF-8 holds both the source's text and a reviewer's.
        "specific_character_set": "ISO_IR 192",
    }

"""Detects the container formats that are no single image: DICOM, NIfTI, gzip and zip."""

import re
from typing import Literal

Container = Literal["nifti1", "nifti2", "gzip", "zip", "dicom"]


# A NIfTI or Analyze header starts with its own length, in either byte order.
_SIGNATURES: dict[bytes, Container] = {
    (348).to_bytes(4, "little"): "nifti1",
    (348).to_bytes(4, "big"): "nifti1",
    (540).to_bytes(4, "little"): "nifti2",
    (540).to_bytes(4, "big"): "nifti2",
    b"PK\x03\x04": "zip",
    b"PK\x05\x06": "zip",
}
# DICOM without its preamble: perhaps the prefix, then one of the first elements of group 2 or 8, with an
# explicit VR or a short implicit length.
_BARE_DICOM_PATTERN = re.compile(
    rb"(DICM)?[\x02\x08]\0[\0\x01\x02\x05\x08\x10\x12-\x16\x18]\0(UL|CS|UI|OB|DA|TM|[\0-\xfe]\0\0\0)"
)


def detect_container(data: bytes) -> Container | None:
    """Return the container format of `data` from its signature, or None. Analyze counts as NIfTI-1."""
    if data[128:132] == b"DICM":
        return "dicom"
    if data[:2] == b"\x1f\x8b":
        return "gzip"
    return _SIGNATURES.get(bytes(data[:4])) or ("dicom" if _BARE_DICOM_PATTERN.match(data) else None)

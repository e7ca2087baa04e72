"""Detects from a file's bytes whether its writer may have preallocated it, as an SMB copy does.

The unwritten part reads as zeros. A compressed file then fails to decode, but a BMP, a TIFF or a scan decodes
with a black region. A black region may also be real, so zeros only delay processing.
"""

import re
from enum import Enum

from benchside.imaging.containers import detect_container

_COMPRESSED_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"\x1f\x8b", b"PK\x03\x04", b"RIFF")
_ZERO_RUN_BYTES = 4096
_MIN_ZERO_TAIL_BYTES = 256
_SECTOR_BYTES = 512
# The DICOM PixelData tag, then its VR if the transfer syntax is explicit, then its length.
_PIXEL_DATA_PATTERN = re.compile(rb"\xe0\x7f\x10\0(?:O[BW]\0\0)?(.{4})", re.S)


class ZeroPattern(Enum):
    NONE = 0
    LONG_RUN = 1
    """A long run of zeros, which a black background also produces."""
    TRUNCATED = 2
    """The content ends abruptly, and the zeros extend to the end of the file or fill whole sectors."""


def detect_zero_pattern(data: bytes) -> ZeroPattern:
    """Classify the runs of zero bytes in `data` by how strongly they suggest an unfinished write."""
    if data.startswith(_COMPRESSED_SIGNATURES):
        return ZeroPattern.NONE
    # A DICOM header is dense, and the pixel data after it may legitimately be black from the first pixel.
    pixel_offset = _find_pixel_data_offset(data)
    if data.endswith(bytes(_MIN_ZERO_TAIL_BYTES)):
        content_end = _find_content_end(data)
        if (
            _is_dense(data[content_end - _ZERO_RUN_BYTES : content_end])
            if content_end > pixel_offset + _ZERO_RUN_BYTES
            else not pixel_offset
        ):
            return ZeroPattern.TRUNCATED
    run_start = data.find(bytes(_ZERO_RUN_BYTES))
    if run_start < 0:
        return ZeroPattern.NONE
    # Blocks may be written out of order.
    is_truncated = (
        run_start >= pixel_offset + _ZERO_RUN_BYTES
        and run_start % _SECTOR_BYTES == 0
        and _is_dense(data[run_start - _ZERO_RUN_BYTES : run_start])
    )
    return ZeroPattern.TRUNCATED if is_truncated else ZeroPattern.LONG_RUN


def _find_pixel_data_offset(data: bytes) -> int:
    """Return the offset of the pixel data in `data`, or 0.

    It is non-zero only for a DICOM file with a complete header and uncompressed pixels that extend to its
    end.
    """
    matches = _PIXEL_DATA_PATTERN.finditer(data) if detect_container(data) == "dicom" else ()
    return next(
        (match.end() for match in matches if match.end() + int.from_bytes(match[1], "little") == len(data)), 0
    )


def _find_content_end(data: bytes) -> int:
    end, zeros = len(data), bytes(_ZERO_RUN_BYTES)
    while end > _ZERO_RUN_BYTES and data.endswith(zeros, 0, end):
        end -= _ZERO_RUN_BYTES
    start = max(end - _ZERO_RUN_BYTES, 0)
    return start + len(data[start:end].rstrip(b"\0"))


def _is_dense(chunk: bytes) -> bool:
    """Return whether under 30% of `chunk` is zero. Each 4-byte pixel may have one zero byte."""
    return chunk.count(0) < 0.3 * len(chunk)

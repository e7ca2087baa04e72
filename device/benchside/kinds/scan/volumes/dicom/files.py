"""Recognise DICOM files, and restore the standard layout of those that lack it. Imports no large library."""

import struct
import zlib

from benchside.errors import InputRejectedError
from benchside.imaging.containers import detect_container
from benchside.imaging.limits import MIB, Limits
from benchside.reasons import Reason

# `is_dicom` needs at most this many leading bytes.
SIGNATURE_BYTES = 4096

_PREAMBLE, _PREFIX = bytes(128), b"DICM"
_IMPLICIT_VR_UID, _EXPLICIT_VR_UID = b"1.2.840.10008.1.2\0", b"1.2.840.10008.1.2.1\0"
_GZIP_WBITS = 31


def detect_inner_container(data: bytes) -> str | None:
    """Return the container format of `data`, or of its content if it is gzipped."""
    if (container := detect_container(data)) != "gzip":
        return container
    try:
        return detect_container(zlib.decompressobj(_GZIP_WBITS).decompress(data[:SIGNATURE_BYTES], 132))
    except zlib.error:
        return container


def is_dicom(data: bytes) -> bool:
    return detect_inner_container(data) == "dicom"


def to_part10(data: bytes, limits: Limits) -> bytes:
    """Return the DICOM `data` without gzip, and with a preamble and File Meta Information (PS3.10)."""
    if detect_container(data) == "gzip":
        data = _decompress_gzip(data, limits)
    if data[128:132] == _PREFIX:
        return data
    if data.startswith(_PREFIX):
        return _PREAMBLE + data
    if data.startswith(b"\x02\0"):
        return _PREAMBLE + _PREFIX + data
    uid = _EXPLICIT_VR_UID if data[4:6].isalpha() else _IMPLICIT_VR_UID
    transfer_syntax = struct.pack("<2H2sH", 2, 0x10, b"UI", len(uid)) + uid
    group_length = struct.pack("<2H2sHI", 2, 0, b"UL", 4, len(transfer_syntax))
    return _PREAMBLE + _PREFIX + group_length + transfer_syntax + data


def _decompress_gzip(data: bytes, limits: Limits) -> bytes:
    try:
        content = zlib.decompressobj(_GZIP_WBITS).decompress(data, int(limits.file_mib * MIB) + 1)
    except zlib.error:
        raise InputRejectedError(Reason.CORRUPT, "the gzipped DICOM file is damaged") from None
    limits.check_file_size(len(content))
    return content

"""Parse one DICOM file into an `Instance`. No free text of its header is ever published."""

import io
import math
import struct
import zlib
from dataclasses import dataclass
from typing import Any, NamedTuple

import pydicom
from pydicom.errors import BytesLengthException, InvalidDicomError
from pydicom.tag import Tag
from pydicom.uid import UID, MediaStorageDirectoryStorage

from benchside.errors import InputRejectedError
from benchside.imaging.limits import DEFAULT_LIMITS, Limits
from benchside.kinds.scan.volumes.dicom.contrast import CONTRAST_KEYWORDS, Contrast, infer_contrast
from benchside.kinds.scan.volumes.dicom.elements import Elements
from benchside.kinds.scan.volumes.dicom.encoding import (
    ENCODING_TAGS,
    TRACE_IMAGE_TYPES,
    Encoding,
    read_encoding,
)
from benchside.kinds.scan.volumes.dicom.files import to_part10
from benchside.kinds.scan.volumes.dicom.identity import (
    IDENTITY_KEYWORDS,
    StudyIdentity,
    read_dicomdir_identity,
    read_identity,
)
from benchside.reasons import Reason

PARSE_ERRORS = (
    *(InvalidDicomError, BytesLengthException, struct.error, zlib.error, NotImplementedError),
    *(OSError, EOFError, ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError),
)

_KEYWORDS = """SOPClassUID SOPInstanceUID SeriesInstanceUID SeriesNumber InstanceNumber AcquisitionNumber
AcquisitionTime TemporalPositionIdentifier EchoNumbers ImageType Manufacturer ImagesInAcquisition
ImagePositionPatient ImageOrientationPatient Rows Columns NumberOfFrames SamplesPerPixel BitsAllocated
BitsStored PixelRepresentation SharedFunctionalGroupsSequence PerFrameFunctionalGroupsSequence"""
_TAGS = [*map(Tag, (*_KEYWORDS.split(), *IDENTITY_KEYWORDS, *CONTRAST_KEYWORDS)), *map(Tag, ENCODING_TAGS)]
_FUNCTIONAL_GROUPS = ("PlanePositionSequence", "PlaneOrientationSequence", "MRImageFrameTypeSequence")
_SEQUENCE_DELIMITER = b"\xfe\xff\xdd\xe0\0\0\0\0"
_CHECKSUM_BLOCK_COUNT = 16


class Frame(NamedTuple):
    position: tuple[float, ...] | None
    """ImagePositionPatient. None if it is absent, and for a mosaic, whose one frame is a whole volume."""
    encoding: Encoding


class PixelLayout(NamedTuple):
    """Where uncompressed 16-bit pixels lie in the file that `to_part10` returns."""

    offset: int
    dtype: str
    bits_stored: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Instance:
    """One DICOM file."""

    identity: StudyIdentity
    series_uid: str
    series_number: int
    description_checksum: int
    sop_instance_uid: str
    instance_number: int
    acquisition_order: tuple[int, int, str]
    """Orders the images that share a position and an encoding."""
    contrast: Contrast
    is_trace: bool
    """Whether ImageType says that the scanner has combined the gradient directions."""
    is_derived: bool
    echo_number: int
    size: tuple[int, int]
    normal: tuple[float, ...] | None
    frames: tuple[Frame, ...]
    is_slice: bool
    """False for a file that holds one or more whole volumes."""
    lacks_tile_order: bool
    """Whether it is a Siemens mosaic without the CSA header that says which way its tiles run."""
    images_in_acquisition: int
    """The number of files in the series if the scanner declares it, or 0."""
    pixel_bytes: int
    """Uncompressed size. 0 for a file that is not an image, such as a report or a DICOMDIR."""
    pixel_layout: PixelLayout | None
    pixel_checksums: tuple[int, ...]
    """The CRC-32 of equal blocks of the pixel data, with -1 for a block of zeros."""
    zero_count: int
    """The number of zero bytes in the pixel data."""
    is_complete: bool

    def is_partial_copy(self, other: "Instance") -> bool:
        """Return whether this may be the file `other` before it was fully written."""
        if not (self.is_complete and other.is_complete):
            return other.is_complete
        # A run of zeros starts in one block and ends in another.
        pairs = zip(self.pixel_checksums, other.pixel_checksums, strict=False)
        return (
            self.zero_count > other.zero_count
            and sum(first not in (-1, second) for first, second in pairs) <= 2
        )


def read_instance(data: bytes, limits: Limits = DEFAULT_LIMITS) -> Instance:
    """Parse the DICOM file `data`. Raise `InputRejectedError` if its header is corrupt or truncated."""
    data = to_part10(data, limits)
    stream = io.BytesIO(data)
    try:
        dataset = pydicom.dcmread(stream, stop_before_pixels=True, specific_tags=_TAGS)
        is_dicomdir = dataset.file_meta.get("MediaStorageSOPClassUID") == MediaStorageDirectoryStorage
        instance = _parse_instance(dataset, data, stream.tell(), is_dicomdir=is_dicomdir)
    except PARSE_ERRORS:
        # The cause is left out, as it may quote the header.
        raise InputRejectedError(Reason.CORRUPT, "the DICOM header is damaged or truncated") from None
    if not (instance.series_uid or instance.is_complete or is_dicomdir):
        raise InputRejectedError(
            Reason.TRUNCATED, f"the DICOM file ends after {len(data):,} bytes, within its header"
        )
    return instance


def _parse_instance(dataset: Any, data: bytes, header_bytes: int, *, is_dicomdir: bool) -> Instance:
    header, syntax = Elements(dataset), dataset.file_meta.TransferSyntaxUID
    image_types = [value.strip() for value in header.get_text("ImageType").upper().split("\\")]
    rows, columns, sample_count, bit_count = (
        header.get_integer(keyword, "US") or 0
        for keyword in ("Rows", "Columns", "SamplesPerPixel", "BitsAllocated")
    )
    frame_count = max(header.get_integer("NumberOfFrames") or 1, 1)
    pixel_bytes = frame_count * rows * columns * sample_count * bit_count // 8
    offset = 0 if syntax.is_deflated else header_bytes + (8 if syntax.is_implicit_VR else 12)
    pixels, layout = data[offset:], None
    if syntax.is_deflated or syntax.is_compressed:
        is_complete = syntax.is_deflated or _SEQUENCE_DELIMITER in pixels
    else:
        pixels, is_complete = pixels[:pixel_bytes], len(pixels) >= pixel_bytes
        if (sample_count, bit_count) == (1, 16) and syntax.is_little_endian:
            dtype = "<i2" if header.get_integer("PixelRepresentation", "US") else "<u2"
            layout = PixelLayout(offset, dtype, min(header.get_integer("BitsStored", "US") or 16, 16))
    # VFRAME is UIH's mosaic.
    is_mosaic = "MOSAIC" in image_types or "VFRAME" in image_types
    frames, normal = _read_frames(header, frozenset(image_types), is_mosaic=is_mosaic)
    sop_class = UID(header.get_text("SOPClassUID") or dataset.file_meta.get("MediaStorageSOPClassUID", ""))
    return Instance(
        identity=read_dicomdir_identity(header) if is_dicomdir else read_identity(header),
        series_uid=header.get_text("SeriesInstanceUID"),
        series_number=header.get_integer("SeriesNumber") or 0,
        description_checksum=zlib.crc32(header.get_bytes("SeriesDescription")),
        sop_instance_uid=header.get_text("SOPInstanceUID"),
        instance_number=header.get_integer("InstanceNumber") or 0,
        acquisition_order=(
            header.get_integer("TemporalPositionIdentifier") or 0,
            header.get_integer("AcquisitionNumber") or 0,
            header.get_text("AcquisitionTime"),
        ),
        contrast=infer_contrast(header, image_types),
        is_trace=not TRACE_IMAGE_TYPES.isdisjoint(image_types),
        is_derived="DERIVED" in image_types,
        echo_number=header.get_integer("EchoNumbers") or 1,
        size=(rows, columns),
        normal=normal,
        frames=frames,
        is_slice=frame_count == 1 and not is_mosaic,
        lacks_tile_order="MOSAIC" in image_types and data.find(b"SliceNormalVector", 0, header_bytes) < 0,
        images_in_acquisition=header.get_integer("ImagesInAcquisition") or 0,
        pixel_bytes=pixel_bytes or int("Image Storage" in sop_class.name),
        pixel_layout=layout if len(frames) == frame_count else None,
        pixel_checksums=_compute_block_checksums(pixels),
        zero_count=pixels.count(0),
        is_complete=is_complete and pixel_bytes > 0,
    )


def _read_frames(
    header: Elements, image_types: frozenset[str], *, is_mosaic: bool
) -> tuple[tuple[Frame, ...], tuple[float, ...] | None]:
    """Return the frames of a classic or enhanced file, and the first one's slice normal."""
    manufacturer = header.get_text("Manufacturer").upper()
    shared_groups = header.get_items("SharedFunctionalGroupsSequence")
    frame_headers = [
        Elements(*header.datasets, *shared_groups, groups).flatten_sequences(*_FUNCTIONAL_GROUPS)
        for groups in header.get_items("PerFrameFunctionalGroupsSequence")
    ]
    # The one position of such a file is not that of each slice.
    is_opaque = is_mosaic or (not frame_headers and (header.get_integer("NumberOfFrames") or 1) > 1)
    normal = _compute_normal((frame_headers or [header])[0].get_numbers("ImageOrientationPatient"))
    frames = []
    for frame in frame_headers or [header]:
        position = frame.get_numbers("ImagePositionPatient")
        is_located = normal is not None and len(position) == 3 and not is_opaque
        frames.append(
            Frame(position if is_located else None, read_encoding(frame, manufacturer, image_types))
        )
    return tuple(frames), normal


def _compute_normal(orientation: tuple[float, ...]) -> tuple[float, ...] | None:
    if len(orientation) != 6:
        return None
    row, column = orientation[:3], orientation[3:]
    normal = [row[axis - 2] * column[axis - 1] - row[axis - 1] * column[axis - 2] for axis in range(3)]
    length = math.hypot(*normal)
    return tuple(component / length for component in normal) if 0.5 < length < 2 else None


def _compute_block_checksums(pixels: bytes) -> tuple[int, ...]:
    block_bytes = len(pixels) // _CHECKSUM_BLOCK_COUNT + 1
    zeros = bytes(block_bytes)
    blocks = (pixels[start : start + block_bytes] for start in range(0, len(pixels), block_bytes))
    return tuple(-1 if zeros.startswith(block) else zlib.crc32(block) for block in blocks)

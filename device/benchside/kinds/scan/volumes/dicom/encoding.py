"""Read a frame's diffusion encoding from the standard's elements, or from each vendor's private ones."""

import math
import re
import struct
from typing import NamedTuple

from benchside.kinds.scan.volumes.dicom.elements import Elements, get_tag
from benchside.kinds.scan.volumes.gradients import MAX_UNWEIGHTED_B, Direction, normalise_direction


class _VendorTags(NamedTuple):
    b_value: int
    b_value_vr: str
    direction: tuple[int, ...]
    """One element with three values, or three elements."""
    direction_vr: str


# By the start of Manufacturer. The standard's elements come first, and apply to all.
_TAGS_BY_VENDOR = {
    "": _VendorTags(0x00189087, "FD", (0x00189089,), "FD"),
    "SIEMENS": _VendorTags(0x0019100C, "IS", (0x0019100E,), "FD"),
    "GE": _VendorTags(0x00431039, "IS", (0x001910BB, 0x001910BC, 0x001910BD), "DS"),
    "PHILIPS": _VendorTags(0x20011003, "FL", (0x200510B0, 0x200510B1, 0x200510B2), "FL"),
    "UIH": _VendorTags(0x00651009, "FD", (0x00651037,), "FD"),
}
_PHILIPS_DIRECTIONALITY_TAG = 0x20011004
_SIEMENS_CSA_TAG = 0x00291010
# A CSA entry has a name, VM, VR, type, item count and delimiter. Each item starts with four lengths.
_CSA_ENTRY, _CSA_ITEM = struct.Struct("<76xI4x"), struct.Struct("<4xI8x")
ENCODING_TAGS = (
    *(tag for tags in _TAGS_BY_VENDOR.values() for tag in (tags.b_value, *tags.direction)),
    *map(get_tag, ("ImageComments", "SequenceName", "DiffusionDirectionality", "MRDiffusionSequence")),
    _PHILIPS_DIRECTIONALITY_TAG,
    _SIEMENS_CSA_TAG,
)
TRACE_IMAGE_TYPES = frozenset({"TRACEW", "TRACE", "ISOTROPIC", "ISODWI"})
# Canon writes the encoding in ImageComments, and Siemens the b-value in SequenceName.
_COMMENT_PATTERN = re.compile(r"b=(\d+)(?:\((-?\d\.\d+),(-?\d\.\d+),(-?\d\.\d+)\))?")
_SEQUENCE_NAME_PATTERN = re.compile(r"ep_b(\d+)(?![\d_])")
# The b-values of one volume's slices may differ slightly.
_B_VALUE_STEP = 50


class Encoding(NamedTuple):
    """What tells the volumes of a diffusion series apart."""

    b_value: float | None = None
    direction: Direction | None = None
    """None for a b0, for a trace, and if the header states none."""
    has_zero_gradient: bool = False
    """GE gives all but the first b0 the series' nominal b-value and a zero gradient, as it does a trace."""
    is_map: bool = False
    """Whether it is an ADC or anisotropy map among the frames of an enhanced file."""


def read_encoding(frame: Elements, manufacturer: str, image_types: frozenset[str]) -> Encoding:
    """Return the encoding of `frame`. `manufacturer` and `image_types` are its file's, in upper case."""
    frame = frame.flatten_sequences("MRDiffusionSequence").flatten_sequences(
        "DiffusionGradientDirectionSequence"
    )
    b_values: list[float] = []
    vectors: list[tuple[float, ...]] = []
    for vendor, tags in _TAGS_BY_VENDOR.items():
        if manufacturer.startswith(vendor):
            b_values += frame.get_numbers(tags.b_value, tags.b_value_vr)[:1]
            vectors.append(
                tuple(
                    number for tag in tags.direction for number in frame.get_numbers(tag, tags.direction_vr)
                )
            )
    if manufacturer.startswith("SIEMENS") and (csa := frame.get_bytes(_SIEMENS_CSA_TAG)):
        b_values += _read_csa_numbers(csa, b"B_value", 1)
        vectors.append(_read_csa_numbers(csa, b"DiffusionGradientDirection", 3))
    if match := _COMMENT_PATTERN.search(frame.get_text("ImageComments")):
        b_values.append(float(match[1]))
        vectors.append(tuple(float(number) for number in match.groups()[1:] if number))
    if match := _SEQUENCE_NAME_PATTERN.search(frame.get_text("SequenceName")):
        b_values.append(float(match[1]))
    frame_types = set(frame.get_text("FrameType").split("\\"))
    is_map = bool(frame_types & {"ADC", "EADC", "FA", "DIFFUSION_ANISO"}) and "MIXED" in image_types
    if not b_values:
        return Encoding(is_map=is_map)
    # GE adds a billion to mark a b-value that it has adjusted.
    b_value, vector = b_values[0] % 1e6, next((vector for vector in vectors if len(vector) == 3), None)
    is_ge, length = manufacturer.startswith("GE"), math.hypot(*vector or ())
    if is_ge and 0.03 < length < 0.97:
        # GE states the highest shell's b-value, and shortens the gradient for the others.
        b_value *= length**2
    b_value = float(round(b_value / _B_VALUE_STEP) * _B_VALUE_STEP)
    is_trace = (
        not TRACE_IMAGE_TYPES.isdisjoint(image_types | frame_types)
        or frame.get_text("DiffusionDirectionality") == "ISOTROPIC"
        or frame.get_text(_PHILIPS_DIRECTIONALITY_TAG) == "I"
    )
    if vector is None or is_trace or b_value <= MAX_UNWEIGHTED_B:
        return Encoding(b_value, is_map=is_map)
    return Encoding(b_value, normalise_direction(vector), is_ge and length <= 0.03, is_map)


def _read_csa_numbers(csa: bytes, name: bytes, count: int) -> tuple[float, ...]:
    """Return the first `count` numbers of the entry `name` in Siemens' `csa` header, or ()."""
    if (offset := csa.find(name + b"\0")) < 0:
        return ()
    numbers = []
    try:
        (item_count,) = _CSA_ENTRY.unpack_from(csa, offset)
        offset += _CSA_ENTRY.size
        for _ in range(min(count, item_count)):
            (length,) = _CSA_ITEM.unpack_from(csa, offset)
            offset += _CSA_ITEM.size
            numbers.append(float(csa[offset : offset + length].partition(b"\0")[0]))
            offset += length + -length % 4
    except (struct.error, ValueError):
        return ()
    return tuple(numbers) if all(map(math.isfinite, numbers)) else ()

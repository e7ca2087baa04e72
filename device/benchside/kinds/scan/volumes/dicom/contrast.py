"""Infer a DICOM file's contrast. Only names from a fixed list are returned, since they are published."""

import re
from typing import NamedTuple, Protocol

from benchside.kinds.scan.volumes.naming import normalise_modality, parse_modality

CONTRAST_KEYWORDS = (
    *("Modality", "SeriesDescription", "SequenceName", "InversionTime", "EchoTime", "AcquisitionContrast"),
    "ComplexImageComponent",
)
DERIVED_MAPS = ("eadc", "adc", "fa")

_OTHER_MODALITIES = frozenset({"ct", "pt", "nm", "us", "cr", "dx", "mg", "xa"})
# "DWI + ADC" names a protocol, whose acquired series is not the map.
_PROTOCOL_SUFFIX_PATTERN = re.compile(r"(\+|&|\b(and|with|w/))[\s_]*e?adc\Z", re.I)


class Header(Protocol):
    """The values of a DICOM header, or of a JSON sidecar that was made from one, by keyword."""

    def get_text(self, key: str, /) -> str: ...

    def get_numbers(self, key: str, /) -> tuple[float, ...]: ...

    def get_integer(self, key: str, implicit_vr: str = ..., /) -> int | None: ...


class Contrast(NamedTuple):
    modality: str | None
    """A modality name from `naming`, or None if the header indicates none."""
    is_certain: bool = False
    """Whether a coded element states it. Otherwise the series' b-values may override it."""


def infer_contrast(header: Header, image_types: list[str]) -> Contrast:
    """Return the contrast of the file with `header`. `image_types` are its ImageType values."""
    if (dicom_modality := header.get_text("Modality").lower() or "mr") != "mr":
        return Contrast(dicom_modality if dicom_modality in _OTHER_MODALITIES else "non-MR", True)
    type_modality = parse_modality("_".join(image_types[2:]))
    if type_modality in DERIVED_MAPS:
        return Contrast(type_modality, True)
    if {"P", "PHASE"} & set(image_types[2:]) or header.get_text("ComplexImageComponent") == "PHASE":
        return Contrast("phase", True)
    description = header.get_text("SeriesDescription")
    if image_types[:1] == ["ORIGINAL"]:
        description = _PROTOCOL_SUFFIX_PATTERN.sub("", description)
    described_modality = parse_modality(description.replace("/", "_"))
    if (header.get_integer("SamplesPerPixel", "US") or 1) > 1 or any(
        image_type.startswith("TENSOR") for image_type in image_types
    ):
        return Contrast("fa" if described_modality == "fa" or type_modality == "dwi" else "colour", True)
    if described_modality in DERIVED_MAPS and "TRACEW" not in image_types:
        return Contrast(described_modality)
    sequence_name = header.get_text("SequenceName")
    if described_modality != "b0" and (type_modality == "dwi" or "ep_b" in sequence_name):
        return Contrast("dwi")
    inversion_ms, echo_ms = (
        max(header.get_numbers(name), default=0) for name in ("InversionTime", "EchoTime")
    )
    if inversion_ms > 1500 and echo_ms > 70:
        return Contrast("flair")
    acquisition_contrast = header.get_text("AcquisitionContrast").replace("FLUID_ATTENUATED", "flair")
    modality = (
        described_modality
        or type_modality
        or parse_modality(normalise_modality(acquisition_contrast))
        or ("fmri" if "epfid" in sequence_name else None)
    )
    return Contrast(None if modality == "mask" else modality)

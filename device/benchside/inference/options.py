"""User settings for the device and for a model's input images."""

from typing import Literal

import msgspec

from benchside.imaging.limits import DEFAULT_LIMITS, Limits
from benchside.kinds.scan.spec import VolumeOptions
from benchside.kinds.smear.spec import FieldOptions

Device = Literal["auto", "cpu", "gpu", "ncs2"]


class AnalysisOptions(msgspec.Struct, frozen=True, kw_only=True):
    limits: Limits = DEFAULT_LIMITS
    fields: FieldOptions = msgspec.field(default_factory=FieldOptions)
    volumes: VolumeOptions = msgspec.field(default_factory=VolumeOptions)
    file_name: str = ""
    """The name of the one file that is analysed, from which its kind may read what it holds."""

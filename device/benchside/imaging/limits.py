"""Input size limits. Each limit is checked before anything is decoded."""

from typing import Annotated

import msgspec

from benchside.errors import InputRejectedError
from benchside.reasons import Reason

MIB = 1 << 20
# Decoders allocate memory for each row, however short. This is also JPEG's maximum.
_MAX_SIDE_PIXELS = 65_535

_Positive = Annotated[float, msgspec.Meta(gt=0)]


class Limits(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    file_mib: Annotated[float, msgspec.Meta(gt=0, le=900)] = 64
    """Capped because SQLite cannot store a value of a gigabyte."""
    megapixels: _Positive = 50
    volume_mib: _Positive = 256
    bit_depth: Annotated[int, msgspec.Meta(ge=8, le=32)] | None = None
    """The camera's bit depth, for files of more than 8 bits that do not declare it."""

    def check_file_size(self, size_bytes: int) -> None:
        if size_bytes > self.file_mib * MIB:
            raise InputRejectedError(
                Reason.TOO_LARGE,
                f"the file has {size_bytes / MIB:.2f} MiB; limits.file_mib is {self.file_mib:g}",
            )

    def check_image_size(self, width: int, height: int, *, subject: str = "image") -> None:
        size_description = f"the {subject} has {width} x {height} pixels"
        if width * height > self.megapixels * 1e6:
            raise InputRejectedError(
                Reason.TOO_LARGE, f"{size_description}; limits.megapixels is {self.megapixels:g}"
            )
        if max(width, height) > _MAX_SIDE_PIXELS:
            raise InputRejectedError(
                Reason.TOO_LARGE, f"{size_description}; no side may have more than {_MAX_SIDE_PIXELS:,}"
            )
        self.reserve_memory(megapixels=width * height / 1e6)

    def check_volume_size(self, size_bytes: int) -> None:
        if size_bytes > self.volume_mib * MIB:
            raise InputRejectedError(
                Reason.TOO_LARGE,
                f"the volume has {size_bytes / MIB:.0f} MiB once unpacked; "
                f"limits.volume_mib is {self.volume_mib:g}",
            )
        self.reserve_memory(volume_mib=size_bytes / MIB)

    def reserve_memory(self, *, megapixels: float = 0, volume_mib: float = 0) -> None:
        """Hook called before `megapixels` or `volume_mib` are decoded. Limits shared by threads block
        here.
        """


DEFAULT_LIMITS = Limits()

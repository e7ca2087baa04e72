"""Read values from a pydicom data set's raw elements.

pydicom's own conversion takes longer than parsing the file, and cannot type a private element in implicit VR.
"""

import logging
import math
import struct
import warnings
from typing import Any

import pydicom

# Silence pydicom's warnings, which quote header values.
pydicom.config.settings.reading_validation_mode = pydicom.config.IGNORE
logging.getLogger("pydicom").propagate = False
warnings.filterwarnings("ignore", module="pydicom")

_STRUCT_CODE_BY_VR = {"FD": "d", "FL": "f", "US": "H", "SS": "h", "UL": "I", "SL": "i"}


def get_tag(keyword: str) -> int:
    return pydicom.datadict.keyword_dict[keyword]


class Elements:
    """The elements of one or more data sets, by keyword or tag. A later data set overrides an earlier one."""

    def __init__(self, *datasets: Any) -> None:
        self.datasets = datasets
        self._elements = {int(element.tag): element for dataset in datasets for element in dataset.values()}

    def _find_element(self, key: str | int) -> Any:
        return self._elements.get(get_tag(key) if isinstance(key, str) else key)

    def get_bytes(self, key: str | int) -> bytes:
        element = self._find_element(key)
        return element.value if element is not None and isinstance(element.value, bytes) else b""

    def get_text(self, key: str | int) -> str:
        """Return the value without padding, or "". It is decoded as Latin-1, which preserves equality."""
        return self.get_bytes(key).decode("latin-1").strip(" \0")

    def get_numbers(self, key: str | int, implicit_vr: str = "DS") -> tuple[float, ...]:
        """Return the values, or () if any is not a finite number. `implicit_vr` is the default VR."""
        if not (data := self.get_bytes(key)):
            return ()
        element = self._find_element(key)
        code = _STRUCT_CODE_BY_VR.get(implicit_vr if element.VR in (None, "UN", "OB") else element.VR)
        try:
            if code:
                byte_order = "<" if element.is_little_endian else ">"
                numbers = struct.unpack(f"{byte_order}{len(data) // struct.calcsize(code)}{code}", data)
            else:
                numbers = tuple(map(float, data.rstrip(b"\0").split(b"\\")))
        except (ValueError, struct.error):
            return ()
        return numbers if all(map(math.isfinite, numbers)) else ()

    def get_integer(self, key: str | int, implicit_vr: str = "IS") -> int | None:
        return next(map(int, self.get_numbers(key, implicit_vr)), None)

    def get_items(self, keyword: str) -> list[Any]:
        """Return the data sets in the sequence `keyword`."""
        if self._find_element(keyword) is None:
            return []
        tag = get_tag(keyword)
        return list(next(dataset for dataset in reversed(self.datasets) if tag in dataset)[tag].value or ())

    def flatten_sequences(self, *keywords: str) -> "Elements":
        """Return these elements together with those in the first item of each of the sequences `keywords`."""
        items = [item for keyword in keywords for item in self.get_items(keyword)[:1]]
        return Elements(*self.datasets, *items) if items else self

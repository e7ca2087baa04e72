"""Parses numbers written with a decimal point or a decimal comma."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable


def _compile_number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    integer_part = rf"\d+|[1-9]\d{{0,2}}(?:[{thousands} '\u2019\u00a0\u202f]\d{{3}})+"
    mark = re.escape(decimal)
    return re.compile(rf"[+-]?(?:(?:{integer_part})(?:{mark}\d*)?|{mark}\d+)(?:[eE][+-]?\d+)?", re.ASCII)


_NUMBER_PATTERNS = {".": _compile_number_pattern(".", ","), ",": _compile_number_pattern(",", ".")}


def parse_number_candidates(text: str) -> dict[str, float]:
    """Return the value of `text` for each decimal mark under which it is a finite number."""
    text = text.replace("\u2212", "-")
    candidates = {}
    for mark, pattern in _NUMBER_PATTERNS.items():
        if pattern.fullmatch(text):
            value = float(re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", "."))
            if math.isfinite(value):
                candidates[mark] = value
    return candidates


def infer_decimal_mark(cells: Iterable[str | None]) -> str | None:
    """Return the decimal mark of the unambiguous `cells`, or None if there are none or they disagree."""
    marks: set[str] = set()
    for cell in cells:
        if cell and len(candidates := parse_number_candidates(cell)) == 1:
            marks.update(candidates)
    return marks.pop() if len(marks) == 1 else None

"""The result of a diagnostic check."""

from typing import Literal

import msgspec

Severity = Literal["ok", "note", "warning", "problem"]


class Finding(msgspec.Struct, frozen=True):
    severity: Severity
    """Only the severity `problem` makes `doctor` fail."""
    code: str
    """A stable identifier of the form `area.cause`."""
    message: str
    fix: str | None = None

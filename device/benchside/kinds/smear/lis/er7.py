"""Encodes and decodes ER7, the delimited text form of HL7 version 2 messages.

The `hl7` package is not used: the release that Python 3.10 resolves raises on a malformed escape sequence,
and logs the text of the field.
"""

import re
import secrets
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from benchside.errors import DataError

# Plain text, or the plain text of each component, or of each subcomponent.
Field = str | tuple["Field", ...]
# A segment's ID, and its fields by number.
OutgoingSegment = tuple[str, Mapping[int, Field]]

# The escape code of each delimiter, in the order of MSH-1 and MSH-2.
_ESCAPE_CODES = "FSRET"
_DEFAULT_DELIMITERS = "|^~\\&"
_CONTROL_CHARACTER_PATTERN = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_ESCAPE_TABLE = {
    ord(delimiter): f"\\{code}\\" for delimiter, code in zip(_DEFAULT_DELIMITERS, _ESCAPE_CODES, strict=True)
}
_HEADER_PATTERN = re.compile(r"MSH([^\w\s]{5})")
_MAX_SEGMENTS = 2000
_NULL_VALUE = '""'


class _Encoding(NamedTuple):
    field: str
    component: str
    repetition: str
    escape: str
    subcomponent: str
    codec: str


@dataclass(frozen=True)
class Segment:
    """A received segment. Numbers start at 1, and any part that is absent reads as empty."""

    _fields: list[str]
    _encoding: _Encoding

    @property
    def id(self) -> str:
        return self._fields[0]

    def get_text(self, field: int, component: int = 1, subcomponent: int = 1) -> str:
        """Return the unescaped text at this position of the field's first repetition."""
        components = _get_item(self._split_field(field), 1).split(self._encoding.component)
        return self._unescape(
            _get_item(_get_item(components, component).split(self._encoding.subcomponent), subcomponent)
        )

    def list_components(self, field: int) -> list[list[list[str]]]:
        """Return the unescaped text of `field`, indexed by repetition, component and subcomponent."""
        return [
            [
                [self._unescape(text) for text in component.split(self._encoding.subcomponent)]
                for component in repetition.split(self._encoding.component)
            ]
            for repetition in self._split_field(field)
        ]

    def get_components(self, field: int) -> tuple[tuple[str, ...], ...]:
        """Return the first repetition of `field` as `encode_message` takes it, or () if it is empty."""
        components = tuple(map(tuple, self.list_components(field)[0]))
        return components if any(map(any, components)) else ()

    def get_free_text(self, field: int) -> str:
        """Return all of `field` as one text, since senders rarely escape the delimiters in a sentence."""
        return self._unescape(_get_item(self._fields[1:], field))

    def _split_field(self, field: int) -> list[str]:
        return _get_item(self._fields[1:], field).split(self._encoding.repetition)

    def _unescape(self, text: str) -> str:
        """Replace the escape sequences in `text`. One that is not known stays as it is."""
        encoding = self._encoding

        def replace_sequence(match: re.Match[str]) -> str:
            if match["delimiter"]:
                return encoding[_ESCAPE_CODES.index(match["delimiter"])]
            if match["hex"]:
                return bytes.fromhex(match["hex"]).decode(encoding.codec, "replace")
            return " " if match["line_break"] else ""

        sequences = r"(?P<delimiter>[FSRET])|X(?P<hex>(?:[0-9A-Fa-f]{2})+)|(?P<line_break>\.br)|[HN]"
        text = re.sub("{0}(?:{1}){0}".format(re.escape(encoding.escape), sequences), replace_sequence, text)
        return "" if text == _NULL_VALUE else _CONTROL_CHARACTER_PATTERN.sub(" ", text).strip()


@dataclass(frozen=True)
class Message:
    segments: list[Segment]

    @property
    def header(self) -> Segment:
        return self.segments[0]

    def list_segments(self, segment_id: str) -> list[Segment]:
        return [segment for segment in self.segments if segment.id == segment_id]

    def get_segment(self, segment_id: str) -> Segment:
        """Return the first segment with `segment_id`, or an empty one."""
        return next(iter(self.list_segments(segment_id)), Segment([segment_id], self.header._encoding))


def decode_message(data: bytes) -> Message:
    """Decode `data` in the character set of its MSH-18, or else UTF-8. Raise `DataError` if it has no MSH."""
    iso_match = re.fullmatch(r"8859/([1-9]|15)", _split_message(data, "utf-8").header.get_text(18))
    return _split_message(data, f"iso-8859-{iso_match[1]}" if iso_match else "utf-8")


def encode_message(segments: Iterable[OutgoingSegment]) -> bytes:
    """Return `segments` in UTF-8, each ending in a carriage return."""
    lines = []
    for segment_id, fields in segments:
        # MSH-1 and MSH-2 are the delimiters themselves.
        prefix, first_number = (f"MSH{_DEFAULT_DELIMITERS}", 3) if segment_id == "MSH" else (segment_id, 1)
        values = [_encode_field(fields.get(number, "")) for number in range(first_number, max(fields) + 1)]
        lines.append("|".join([prefix, *values]).rstrip("|") + "\r")
    return "".join(lines).encode(errors="replace")


def create_control_id() -> str:
    """Return a unique MSH-10, of the 20 characters that it may have."""
    return secrets.token_hex(10)


def format_time(timestamp: str | None = None) -> str:
    """Return the ISO 8601 UTC `timestamp`, or else the current time, as an HL7 time stamp."""
    digits = re.sub(r"\D", "", timestamp) if timestamp else time.strftime("%Y%m%d%H%M%S", time.gmtime())
    return f"{digits[:14]}+0000"


def _split_message(data: bytes, codec: str) -> Message:
    lines = re.split(r"[\r\n]+", data.removeprefix(b"\xef\xbb\xbf").decode(codec, "replace").strip())
    if len(lines) > _MAX_SEGMENTS:
        raise DataError(f"the message has more than {_MAX_SEGMENTS:,} segments")
    if not (match := _HEADER_PATTERN.match(lines[0])):
        raise DataError("the message does not begin with MSH and its five delimiters")
    field, component, repetition, escape, subcomponent = tuple(match[1])
    encoding = _Encoding(field, component, repetition, escape, subcomponent, codec)
    rows = [line.split(field) for line in lines]
    rows[0].insert(1, field)
    return Message([Segment(row, encoding) for row in rows])


def _encode_field(field: Field, separators: str = "^&") -> str:
    if isinstance(field, str):
        return _CONTROL_CHARACTER_PATTERN.sub(" ", field).translate(_ESCAPE_TABLE)
    return separators[0].join(_encode_field(part, separators[1:]) for part in field).rstrip(separators[0])


def _get_item(items: list[str], number: int) -> str:
    return items[number - 1] if number <= len(items) else ""

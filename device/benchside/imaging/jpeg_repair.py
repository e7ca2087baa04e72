"""Removes the defects of a JPEG that lose no pixel, so that a strict decode shows whether any is lost.

libjpeg reports harmless and harmful defects alike, and stops at the first.
"""

import re
from collections.abc import Iterator
from itertools import islice

_SOI, _EOI, _SOS, _APP0 = b"\xff\xd8", b"\xff\xd9", b"\xff\xda", b"\xff\xe0"
_PROGRESSIVE_SOF = b"\xff\xc2", b"\xff\xca"
# The spectral selection and approximation that a sequential scan must state.
_SEQUENTIAL_PARAMETERS = b"\x00\x3f\x00"
# Any marker but RSTn, which lies within a scan's entropy-coded data.
_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")
_MAX_SEGMENTS = 10_000
_MAX_PADDING_BYTES = 64
# Some webcams pad each restart interval with zeros. A zero after 0xFF is data.
_PADDING_PATTERN = rb"(?<!\xff)\0{1,%d}(?=\xff[\xc4\xd0-\xd7\xda])"
# Where a webcam's padding or a phone's trailer starts: zeros or a name, which coded data seldom has.
_TRAILER_START = re.compile(rb"(?<!\xff)\0{2,}|[A-Za-z_]{12,}")
_MAX_TRAILER_CANDIDATES = 8
# The coded data's own last bytes may be zero, and a name may follow a short header.
_CUT_OFFSETS = 0, 2, -4


def generate_repairs(data: bytes) -> Iterator[bytes]:
    """Yield copies of `data` with valid headers, and without what may be padding or a trailer."""
    segments = list(_split_segments(data))
    padding_lengths = [
        len(padding)
        for _, scan in segments
        for padding in re.findall(_PADDING_PATTERN % _MAX_PADDING_BYTES, scan)
    ]
    yield b"".join([_SOI, *(header + scan[:-2] for header, scan in segments), _EOI])
    # An interval's last data byte may be zero too, so the first attempt removes only the common length.
    for length in (min(padding_lengths), _MAX_PADDING_BYTES) if padding_lengths else ():
        parts = (header + re.sub(_PADDING_PATTERN % length, b"", scan)[:-2] for header, scan in segments)
        yield b"".join([_SOI, *parts, _EOI])
    # Damage also leaves bytes over. But the last block then does not end just where a trailer starts.
    last_index = max(
        (index for index, (header, _) in enumerate(segments) if header.startswith(_SOS)), default=-1
    )
    if last_index >= 0:
        earlier_segments = b"".join(header + scan[:-2] for header, scan in segments[:last_index])
        header, scan = segments[last_index]
        for match in islice(_TRAILER_START.finditer(scan), _MAX_TRAILER_CANDIDATES):
            for offset in _CUT_OFFSETS:
                yield b"".join([_SOI, earlier_segments, header, scan[: match.start() + offset], _EOI])


def _split_segments(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield each segment of `data`, with its entropy-coded data and the next marker if it is an SOS.

    The JFIF segment is dropped, and so are stray bytes before the first scan.
    """
    match, is_progressive, has_scan = _MARKER.search(data), False, False
    for _ in range(_MAX_SEGMENTS):
        if match is None or (marker := match[0]) == _EOI:
            return
        end = match.end() + int.from_bytes(data[match.end() : match.end() + 2], "big")
        segment, match = data[match.start() : end], _MARKER.search(data, end)
        is_progressive |= marker in _PROGRESSIVE_SOF
        if marker == _SOS:
            has_scan = True
            header = segment if is_progressive else segment[:-3] + _SEQUENTIAL_PARAMETERS
            yield header, data[end : match.end()] if match else b""
        elif has_scan and match and match.start() > end:
            # The skipped bytes may be a scan that has lost its marker, so the strict decode must see them.
            yield segment, data[end : match.end()]
        elif marker != _APP0:
            yield segment, b""

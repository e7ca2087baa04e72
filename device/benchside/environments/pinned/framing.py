"""Messages between Benchside and a child process in another Python: a JSON header and named arrays.

The two sides run different Python and NumPy versions with incompatible pickles, so an array is sent as its
dtype, shape and bytes. A child started with `Environment.build_variables()` imports this file as `framing`.
"""

from __future__ import annotations

import json
import os
import struct
from typing import IO, TYPE_CHECKING, Any, Mapping

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

LENGTH_PREFIX = struct.Struct("<I")


def write_message(
    stream: IO[bytes], header: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]] | None = None
) -> None:
    """Write `header` and `arrays` to `stream` as one message, and flush it."""
    arrays = arrays or {}
    layout = [(name, array.dtype.str, array.shape) for name, array in arrays.items()]
    header_json = json.dumps([header, layout]).encode()
    stream.write(LENGTH_PREFIX.pack(len(header_json)) + header_json)
    for array in arrays.values():
        stream.write(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
    stream.flush()


def read_message(stream: IO[bytes]) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    """Read exactly one message from `stream`, so that an unbuffered pipe can be polled.

    Return its header and its read-only arrays. Raise `EOFError` if the peer has closed the pipe, even in
    mid-message.
    """
    (length,) = LENGTH_PREFIX.unpack(_read_exactly(stream, LENGTH_PREFIX.size))
    header, layout = json.loads(_read_exactly(stream, length))
    arrays = {}
    for name, dtype, shape in layout:
        size = np.dtype(dtype).itemsize * int(np.prod(shape))
        arrays[name] = np.frombuffer(_read_exactly(stream, size), dtype).reshape(shape)
    return header, arrays


def claim_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Return a child's (incoming, outgoing) streams, and redirect library output to standard error."""
    outgoing = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return os.fdopen(os.dup(0), "rb"), outgoing


def _read_exactly(stream: IO[bytes], size: int) -> bytes:
    chunks = []
    while size:
        chunk = stream.read(size)
        if not chunk:
            raise EOFError("the other process closed its pipe")
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)

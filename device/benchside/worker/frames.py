"""Framing of messages between Benchside processes: a 4-byte length, then MessagePack."""

import struct
from typing import BinaryIO

import msgspec

LENGTH_PREFIX = struct.Struct("<I")

_encoder = msgspec.msgpack.Encoder()


def encode_frame(message: object) -> bytearray:
    buffer = bytearray(LENGTH_PREFIX.size)
    _encoder.encode_into(message, buffer, LENGTH_PREFIX.size)
    LENGTH_PREFIX.pack_into(buffer, 0, len(buffer) - LENGTH_PREFIX.size)
    return buffer


def read_frame(stream: BinaryIO) -> bytes:
    """Return the body of the next frame in `stream`. Raise `EOFError` if the peer has closed it."""
    header = stream.read(LENGTH_PREFIX.size)
    if len(header) == LENGTH_PREFIX.size:
        (length,) = LENGTH_PREFIX.unpack(header)
        if len(body := stream.read(length)) == length:
            return body
    raise EOFError

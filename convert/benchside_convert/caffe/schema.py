"""Caffe's protobuf messages in this Python, built from the descriptor of the Caffe that will read them."""

import functools
import os
import re
from pathlib import Path
from typing import Any

import numpy as np
from google.protobuf import descriptor_pool, message_factory, text_format, wrappers_pb2
from google.protobuf.message import DecodeError
from numpy.typing import NDArray

from benchside.environments.environment import get_cache_directory
from benchside.environments.lock import read_lock
from benchside.errors import DataError
from benchside_convert.caffe.net import SCRIPT
from benchside_convert.caffe.process import CaffeProcess
from benchside_convert.caffe.toolchain import LOCK_FILE, Toolchain

# A protobuf message. Its class exists only at run time.
Message = Any


def create_message(message_type: str, **fields: Any) -> Message:
    """Create a Caffe message of `message_type`, such as `NetParameter` or `BlobProto`.

    Nested messages in `fields` may be dictionaries.
    """
    return message_factory.GetMessageClass(
        _get_descriptor_pool().FindMessageTypeByName(f"caffe.{message_type}")
    )(**fields)


def read_text(path: Path, message_type: str = "NetParameter") -> Message:
    """Parse a prototxt."""
    text = path.read_text("utf-8-sig", errors="replace")
    try:
        return text_format.Merge(text, create_message(message_type))
    except text_format.ParseError as error:
        line = error.GetLine() or 1
        cause = str(error).partition(" : ")[2].rpartition("': ")[2][:200]
        cause = cause if cause.isprintable() and "\0" not in text else "this is not a prototxt"
        raise DataError(f"{path}, line {line}{_format_layer_at_line(text, line)}: {cause}") from None


def write_text(path: Path, message: Message) -> None:
    path.write_text(text_format.MessageToString(message), "utf-8")


def read_binary(path: Path, message_type: str = "NetParameter") -> Message:
    """Parse the caffemodel at `path`, or a mean image if `message_type` is `BlobProto`."""
    message = create_message(message_type)
    try:
        message.ParseFromString(path.read_bytes())
    except DecodeError:
        raise DataError(f"{path} is truncated, or not a Caffe {message_type} in binary form") from None
    return message


def write_binary(path: Path, message: Message) -> None:
    path.write_bytes(message.SerializeToString())


def get_blob_shape(blob: Message) -> tuple[int, ...]:
    """Return the shape of `blob`. A `BlobProto` in the legacy format has four axes."""
    return (
        tuple(blob.shape.dim)
        if blob.HasField("shape")
        else (blob.num, blob.channels, blob.height, blob.width)
    )


def blob_to_array(blob: Message) -> NDArray[np.float32]:
    shape = get_blob_shape(blob)
    values = np.array(blob.data or blob.double_data, np.float32)
    if values.size != np.prod(shape):
        raise DataError(f"a Caffe blob of shape {shape} holds {values.size:,} values")
    return values.reshape(shape)


def array_to_blob(array: NDArray[Any]) -> Message:
    """Return `array` as a blob. Parsing its bytes takes a hundredth of the time of assigning its values."""
    values = np.asarray(array, "<f4").tobytes()
    blob = create_message("BlobProto", shape={"dim": array.shape})
    # A packed field has the wire format of a `bytes` field, but for its one-byte tag.
    field = wrappers_pb2.BytesValue(value=values).SerializeToString()
    blob.MergeFromString(field and bytes([blob.DATA_FIELD_NUMBER << 3 | field[0] & 7]) + field[1:])
    return blob


def _format_layer_at_line(text: str, line: int) -> str:
    preceding_text = "\n".join(text.split("\n")[:line])
    starts = [match.start() for match in re.finditer(r"\blayers?\s*:?\s*{", preceding_text)]
    name_match = re.search(r"""\bname\s*:\s*["'](.*?)["']""", text[starts[-1] :]) if starts else None
    return f", layer '{name_match[1]}'" if name_match else ""


@functools.cache
def _get_descriptor_pool() -> descriptor_pool.DescriptorPool:
    pool = descriptor_pool.DescriptorPool()
    pool.AddSerializedFile(_load_descriptor())
    return pool


def _load_descriptor() -> bytes:
    toolchain = Toolchain.find()
    cache_path = get_cache_directory() / f"caffe-{read_lock(LOCK_FILE).digest}.descriptor"
    if toolchain.pinned and cache_path.is_file():
        return cache_path.read_bytes()
    with CaffeProcess(SCRIPT, toolchain) as process:
        descriptor = process.call("get_schema")[1]["descriptor"].tobytes()
    if toolchain.pinned:
        temp_path = cache_path.with_suffix(f".{os.getpid()}")
        temp_path.write_bytes(descriptor)
        temp_path.replace(cache_path)
    return descriptor

"""Encodes and parses the MQTT packets that follow CONNACK, for versions 5 and 3.1.1 at QoS 0 and 1.

paho establishes the connection but cannot carry requests: it holds three copies of a packet of any size in
memory, and it disconnects on a legal U+FEFF or on a PUBACK with the reason "Packet too large".
"""

import hashlib
import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

PUBLISH, PUBACK, SUBACK, UNSUBACK, DISCONNECT = 3, 4, 9, 11, 14
PINGREQ_PACKET = b"\xc0\x00"
DISCONNECT_PACKET = b"\xe0\x00"

_RESPONSE_TOPIC, _CORRELATION_DATA, _USER_PROPERTY, _SUBSCRIPTION_ID, _CONTENT_TYPE = 8, 9, 38, 11, 3
# The lengths of the other properties that a PUBLISH may have, by identifier.
_FIXED_PROPERTY_LENGTHS = {1: 1, 2: 4, 35: 2}
# A larger PUBLISH is streamed. Its topic and properties must be within this many bytes.
_MAX_BUFFERED_BYTES = 1 << 20


@dataclass(slots=True)
class PublishPacket:
    topic: str
    qos: int
    retained: bool
    packet_id: int
    size: int = 0
    sha256: str = ""
    payload: bytes = b""
    """Empty if `size` exceeds the maximum payload size."""
    response_topic: str | None = None
    correlation_data: bytes | None = None


class ControlPacket(NamedTuple):
    """Any packet other than PUBLISH. `packet_id` identifies the packet that it acknowledges."""

    packet_type: int
    packet_id: int = 0
    reason_code: int = 0


def encode_publish(
    topic: str,
    payload: bytes,
    packet_id: int,
    *,
    version_5: bool,
    qos: int = 1,
    retain: bool = False,
    response_topic: str | None = None,
    correlation_data: bytes | None = None,
) -> bytes:
    variable_header = _encode_length_prefixed(topic.encode()) + packet_id.to_bytes(2, "big") * qos
    if version_5:
        properties = (
            bytes([_RESPONSE_TOPIC]) + _encode_length_prefixed(response_topic.encode())
            if response_topic
            else b""
        )
        if correlation_data is not None:
            properties += bytes([_CORRELATION_DATA]) + _encode_length_prefixed(correlation_data)
        variable_header += encode_varint(len(properties)) + properties
    return _encode_packet(0x30 | qos << 1 | retain, variable_header, payload)


def encode_puback(packet_id: int) -> bytes:
    return b"\x40\x02" + packet_id.to_bytes(2, "big")


def encode_subscribe(topic: str, packet_id: int, *, qos: int, version_5: bool) -> bytes:
    return _encode_packet(
        0x82,
        packet_id.to_bytes(2, "big") + b"\0" * version_5,
        _encode_length_prefixed(topic.encode()) + bytes([qos]),
    )


def encode_unsubscribe(topic: str, packet_id: int, *, version_5: bool) -> bytes:
    return _encode_packet(
        0xA2, packet_id.to_bytes(2, "big") + b"\0" * version_5, _encode_length_prefixed(topic.encode())
    )


class PacketParser:
    """Parses the byte stream from a broker into packets. Raises `ValueError` for malformed input."""

    def __init__(self, *, version_5: bool) -> None:
        self._version_5 = version_5
        self._buffer = bytearray()
        self._streamed_publish: _StreamedPublish | None = None

    def feed(self, data: bytes, *, max_payload_size: float) -> Iterator[PublishPacket | ControlPacket]:
        """Append `data` and yield each completed packet. A payload over `max_payload_size` is discarded."""
        buffer = self._buffer
        buffer += data
        while buffer:
            if self._streamed_publish is not None:
                self._streamed_publish.consume_bytes(buffer)
                if self._streamed_publish.remaining_bytes:
                    return
                streamed_publish, self._streamed_publish = self._streamed_publish, None
                yield streamed_publish.finish()
                continue
            try:
                length, start = decode_varint(buffer, 1)
            except IndexError:
                return
            end = start + min(length, _MAX_BUFFERED_BYTES)
            if len(buffer) < end:
                return
            try:
                packet, consumed_bytes = self._parse_packet(
                    buffer[0], buffer[start:end], length, max_payload_size
                )
            except IndexError:
                raise ValueError("a packet is truncated") from None
            del buffer[: start + consumed_bytes]
            if packet is not None:
                yield packet

    def _parse_packet(
        self, first_byte: int, body: bytearray, length: int, max_payload_size: float
    ) -> tuple[PublishPacket | ControlPacket | None, int]:
        """Return the packet, or None if it is still being received, and the bytes of `body` consumed."""
        if first_byte >> 4 != PUBLISH:
            if length > len(body):
                raise ValueError("a packet other than PUBLISH exceeds the buffer size")
            return self._parse_control_packet(first_byte >> 4, body), length
        message, start = self._parse_publish_header(first_byte, body)
        if start > length:
            raise ValueError("a PUBLISH packet ends within its variable header")
        message.size = length - start
        if length > len(body):
            self._streamed_publish = _StreamedPublish(
                message, header_bytes=start, keep_payload=message.size <= max_payload_size
            )
            return None, 0
        payload = memoryview(body)[start:]
        message.sha256 = hashlib.sha256(payload).hexdigest()
        message.payload = bytes(payload) if message.size <= max_payload_size else b""
        return message, length

    def _parse_publish_header(self, first_byte: int, body: bytearray) -> tuple[PublishPacket, int]:
        topic, offset = _read_length_prefixed(body, 0)
        message = PublishPacket(topic.decode(errors="replace"), first_byte >> 1 & 3, bool(first_byte & 1), 0)
        if message.qos:
            message.packet_id, offset = body[offset] << 8 | body[offset + 1], offset + 2
        if not self._version_5:
            return message, offset
        length, offset = decode_varint(body, offset)
        if length and offset + length <= len(body):
            _read_properties(message, body[offset : offset + length])
        return message, offset + length

    def _parse_control_packet(self, packet_type: int, body: bytearray) -> ControlPacket:
        if packet_type not in (PUBACK, SUBACK, UNSUBACK):
            return ControlPacket(packet_type, reason_code=body[0] if body else 0)
        offset = sum(decode_varint(body, 2)) if packet_type != PUBACK and self._version_5 else 2
        return ControlPacket(packet_type, body[0] << 8 | body[1], body[offset] if offset < len(body) else 0)


class _StreamedPublish:
    """A PUBLISH that is still being received. Without `keep_payload`, only its size and hash are kept."""

    def __init__(self, message: PublishPacket, *, header_bytes: int, keep_payload: bool) -> None:
        self.remaining_bytes = header_bytes + message.size
        self._message = message
        self._digest = hashlib.sha256()
        self._payload_buffer = io.BytesIO() if keep_payload else None

    def consume_bytes(self, buffer: bytearray) -> None:
        consumed_bytes = min(self.remaining_bytes, len(buffer))
        chunk = buffer[max(self.remaining_bytes - self._message.size, 0) : consumed_bytes]
        del buffer[:consumed_bytes]
        self.remaining_bytes -= consumed_bytes
        self._digest.update(chunk)
        if self._payload_buffer is not None:
            self._payload_buffer.write(chunk)

    def finish(self) -> PublishPacket:
        self._message.sha256 = self._digest.hexdigest()
        self._message.payload = b"" if self._payload_buffer is None else self._payload_buffer.getvalue()
        return self._message


def _read_properties(message: PublishPacket, block: bytearray) -> None:
    offset = 0
    while offset < len(block):
        property_id, offset = block[offset], offset + 1
        if property_id in _FIXED_PROPERTY_LENGTHS:
            offset += _FIXED_PROPERTY_LENGTHS[property_id]
        elif property_id == _SUBSCRIPTION_ID:
            _, offset = decode_varint(block, offset)
        elif property_id == _USER_PROPERTY:
            _, offset = _read_length_prefixed(block, _read_length_prefixed(block, offset)[1])
        elif property_id in (_RESPONSE_TOPIC, _CORRELATION_DATA, _CONTENT_TYPE):
            value, offset = _read_length_prefixed(block, offset)
            if property_id == _RESPONSE_TOPIC:
                message.response_topic = value.decode(errors="replace")
            elif property_id == _CORRELATION_DATA:
                message.correlation_data = bytes(value)
        else:
            # Skip the remaining properties: the payload after an unknown property is still intact.
            return


def _encode_packet(first_byte: int, variable_header: bytes, payload: bytes) -> bytes:
    return b"".join(
        (bytes([first_byte]), encode_varint(len(variable_header) + len(payload)), variable_header, payload)
    )


def _encode_length_prefixed(data: bytes) -> bytes:
    return len(data).to_bytes(2, "big") + data


def _read_length_prefixed(data: bytearray, offset: int) -> tuple[bytearray, int]:
    end = offset + 2 + (data[offset] << 8 | data[offset + 1])
    return data[offset + 2 : end], end


def encode_varint(value: int) -> bytes:
    """Encode `value` as an MQTT Variable Byte Integer.

    Each byte holds seven bits, least significant first. The high bit means that more bytes follow.
    """
    digits = bytearray()
    while value > 127:
        digits.append(value & 127 | 128)
        value >>= 7
    return bytes([*digits, value])


def decode_varint(data: bytearray, offset: int) -> tuple[int, int]:
    """Return the Variable Byte Integer at `offset` in `data`, and the offset after it."""
    value = 0
    for index in range(4):
        value |= (data[offset + index] & 127) << 7 * index
        if data[offset + index] < 128:
            return value, offset + index + 1
    raise ValueError("a Variable Byte Integer has more than four bytes")

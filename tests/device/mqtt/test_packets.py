"""Packets round-trip however the network fragments them, and parsing raises only `ValueError`."""

import hashlib
import math
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchside.mqtt import packets

fast_settings = settings(derandomize=True, max_examples=150, deadline=None)


def parse_in_chunks(data, chunk_size, *, version_5=True, max_payload_bytes=math.inf):
    parser = packets.PacketParser(version_5=version_5)
    chunks = (data[start : start + chunk_size] for start in range(0, len(data), chunk_size))
    return [packet for chunk in chunks for packet in parser.feed(chunk, max_payload_size=max_payload_bytes)]


@fast_settings
@given(st.text(), st.binary(max_size=300), st.none() | st.binary(), st.integers(1, 400), st.booleans())
def test_a_message_survives_any_fragmentation(topic, payload, correlation, chunk_size, version_5):
    encoded = packets.encode_publish(
        topic, payload, 258, version_5=version_5, response_topic="r", correlation_data=correlation
    )
    message, reply = parse_in_chunks(encoded + packets.encode_puback(7), chunk_size, version_5=version_5)
    assert (message.topic, message.payload, message.packet_id, message.qos) == (topic, payload, 258, 1)
    assert (message.response_topic, message.correlation_data) == (
        ("r", correlation) if version_5 else (None, None)
    )
    assert reply == (packets.PUBACK, 7, 0)


@fast_settings
@given(st.sampled_from(b"\x30\x32\x40\x90\xb0\xe0"), st.binary(max_size=30), st.booleans())
def test_random_bytes_give_packets_or_a_value_error(first_byte, body, version_5):
    packet_type, wire = first_byte >> 4, bytes([first_byte, len(body)]) + body
    try:
        parsed_packets = parse_in_chunks(wire + packets.encode_puback(7), 7, version_5=version_5)
    except ValueError:
        assert not has_complete_header(first_byte, body, version_5=version_5), (
            "a well-formed packet was rejected"
        )
        return
    packet, following_packet = parsed_packets
    assert following_packet == (packets.PUBACK, 7, 0)
    if packet_type == packets.PUBLISH:
        assert body.endswith(packet.payload)
    else:
        assert packet.packet_type == packet_type


def has_complete_header(first_byte, body, *, version_5):
    """Return whether `body` holds its whole variable header, with no properties if `version_5` is true."""
    packet_type, qos = first_byte >> 4, first_byte >> 1 & 3
    if packet_type == packets.DISCONNECT:
        return True
    header_length = 2
    if packet_type == packets.PUBLISH:
        header_length += int.from_bytes(body[:2], "big") + (2 if qos else 0)
    if version_5 and packet_type != packets.PUBACK:
        return body[header_length : header_length + 1] == b"\0"
    return len(body) >= header_length


@pytest.mark.parametrize(
    ("wire", "expected"),
    [
        (b"\x40\x03\x01\x02\x97", (packets.PUBACK, 258, 0x97)),
        (b"\x90\x04\x00\x05\x00\x01", (packets.SUBACK, 5, 1)),
        (b"\xb0\x04\x00\x06\x00\x11", (packets.UNSUBACK, 6, 0x11)),
        (b"\xe0\x01\x8e", (packets.DISCONNECT, 0, 0x8E)),
    ],
)
def test_a_control_packet_gives_its_packet_identifier_and_reason_code(wire, expected):
    assert parse_in_chunks(wire, 1) == [expected]


@pytest.mark.parametrize(
    "wire", [b"\x40\x01\x00", b"\x32\x03\x00\x05a", b"\x30\x04\x00\x01a\x7f", b"\x30\xff\xff\xff\xff\x01"]
)
def test_a_truncated_header_or_an_overlong_remaining_length_is_a_value_error(wire):
    with pytest.raises(ValueError):
        parse_in_chunks(wire, 1)


def test_a_message_over_the_limit_is_measured_and_not_buffered():
    payload = bytes(range(256)) * 80_000
    encoded = packets.encode_publish(
        "a", payload, 1, version_5=True, response_topic="r"
    ) + packets.encode_puback(7)
    assert parse_in_chunks(encoded, 100_000)[0].payload == payload
    tracemalloc.start()
    message, reply = parse_in_chunks(encoded, 100_000, max_payload_bytes=1000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (message.size, message.sha256) == (len(payload), hashlib.sha256(payload).hexdigest())
    assert (message.payload, message.response_topic, reply.packet_id) == (b"", "r", 7)
    assert peak < len(payload) / 4

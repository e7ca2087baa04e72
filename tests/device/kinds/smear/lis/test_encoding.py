"""Properties of ER7 encoding and MLLP framing."""

import asyncio

from hypothesis import given, settings
from hypothesis import strategies as st

from benchside.kinds.smear.lis import mllp
from benchside.kinds.smear.lis.er7 import decode_message, encode_message

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=50)


def join_samples(*samples):
    return st.lists(st.sampled_from(samples), max_size=6).map(samples[0][:0].join)


TEXTS = join_samples(*"|^~\\&é漢 F", "\\F\\", "\\X41\\", "\\.br\\").map("a{}z".format)
COMPONENTS = st.lists(st.lists(TEXTS, min_size=1, max_size=2).map(tuple), min_size=1, max_size=2).map(tuple)
BLOCKS = st.tuples(join_samples(b"\r", b"\n", b"\x00"), join_samples(b"MSH|", b"\r", b"\x06", b"\xff"))


@SEEDED
@given(st.integers(1, 30), COMPONENTS)
def test_an_encoded_field_decodes_to_its_components(field_number, components):
    data = encode_message([("MSH", {3: "Benchside"}), ("PID", {field_number: components})])
    assert decode_message(data).get_segment("PID").get_components(field_number) == components


@SEEDED
@given(st.lists(BLOCKS, max_size=4), st.integers(1, 12))
def test_blocks_are_read_whatever_their_padding_and_packet_size(blocks, packet_size):
    stream = b"".join(padding + mllp.frame_block(content) for padding, content in blocks)

    async def feed_packets(reader):
        for offset in range(0, len(stream), packet_size):
            reader.feed_data(stream[offset : offset + packet_size])
            await asyncio.sleep(0)
        reader.feed_eof()

    async def read_blocks():
        reader = asyncio.StreamReader()
        feeding = asyncio.create_task(feed_packets(reader))
        contents = [await mllp.read_block(reader) for _ in range(len(blocks) + 1)]
        await feeding
        return contents

    assert asyncio.run(read_blocks()) == [*(content for _, content in blocks), None]

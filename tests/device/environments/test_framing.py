import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from benchside.environments.pinned import framing

ARRAYS = arrays(st.sampled_from(["u1", "<f4", ">i8", "f2"]), array_shapes(min_dims=0, min_side=0, max_side=4))


class ShortReadStream(io.BytesIO):
    """Returns at most 7 bytes per read, as an unbuffered pipe may."""

    def read(self, size):
        return super().read(min(size, 7))


@pytest.mark.slow
@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.dictionaries(st.text(), st.integers() | st.text()), st.dictionaries(st.text(), ARRAYS, max_size=3))
def test_a_message_round_trips_and_leaves_the_next_unread(header, sent):
    sent = {name: array.T for name, array in sent.items()}
    stream = ShortReadStream()
    framing.write_message(stream, header, sent)
    framing.write_message(stream, {"next": 1})
    stream.seek(0)
    received_header, received = framing.read_message(stream)
    assert (received_header, list(received)) == (header, list(sent))
    for name, array in sent.items():
        np.testing.assert_array_equal(received[name], array, strict=True)
    assert framing.read_message(stream) == ({"next": 1}, {})


def test_a_message_truncated_anywhere_raises_eof_error():
    stream = io.BytesIO()
    framing.write_message(stream, {"operation": "step"}, {"data": np.ones(4)})
    for length in range(stream.tell()):
        with pytest.raises(EOFError):
            framing.read_message(io.BytesIO(stream.getvalue()[:length]))

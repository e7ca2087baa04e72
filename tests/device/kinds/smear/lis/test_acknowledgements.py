"""What each reply of an LIS means, read from a real socket."""

import asyncio
import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchside.errors import DataError
from benchside.kinds.smear.lis.acknowledgements import parse_acknowledgement
from benchside.kinds.smear.lis.er7 import decode_message
from benchside.kinds.smear.lis.sample import send_test_message
from benchside.kinds.smear.lis.settings import LisSettings
from tests.harness import wait_until
from tests.lis import ACCEPTANCE, ACK_HEADER, frame_ack, frame_text

COMMIT_BLOCK = frame_text("\x06")


def send_message(lis, reply, timeout_s=30):
    lis.reply = reply
    lis_settings = LisSettings(host="127.0.0.1", port=lis.port, timeout_s=timeout_s)
    return asyncio.run(send_test_message(lis_settings, b"MSH|^~\\&||||||||7\r", "7"))


@pytest.mark.parametrize(
    "reply",
    [
        pytest.param(ACCEPTANCE, id="plain"),
        pytest.param(COMMIT_BLOCK + ACCEPTANCE, id="commit block first"),
        pytest.param(frame_ack("MSA|AA|6") + ACCEPTANCE, id="stale acceptance first"),
        pytest.param(frame_ack("MSA|AE|6|No order") + ACCEPTANCE, id="stale refusal first"),
        pytest.param(frame_text("hello") + ACCEPTANCE, id="other block first"),
        pytest.param(frame_ack("MSA|CA|7") + ACCEPTANCE, id="commit acknowledgement first"),
        pytest.param(ACCEPTANCE.removesuffix("\r"), id="no CR after the block"),
        pytest.param(frame_text(ACK_HEADER + "MSA|AA|7"), id="no CR after the segment"),
        pytest.param("\r\n" + ACCEPTANCE, id="CRLF before the block"),
        pytest.param(frame_text(f"\r\n{ACK_HEADER}\nMSA|AA|7\r\n"), id="CRLF in the block"),
        pytest.param(frame_text("MSH*:~\\&*LIS\rMSA*AA*7"), id="other delimiters"),
        pytest.param(frame_ack("MSA|AA|7\rERR|||0^Message accepted^HL70357|I"), id="error code 0"),
    ],
)
def test_an_acceptance_is_recognised(lis, reply):
    assert send_message(lis, reply) == ("accepted", "")


@pytest.mark.parametrize(
    ("segments", "state", "detail"),
    [
        ("MSA|AE|7|No such order", "refused", "AE No such order"),
        ("MSA|AR||Cannot parse", "refused", "AR Cannot parse"),
        ("MSA|CR|7", "refused", "CR"),
        ("MSA|AR|7\rERR|||204^Unknown key|E||||Ask the lab", "refused", "AR Unknown key; Ask the lab"),
        (
            "MSA|AE|7\rERR|OBR^1^3^204&Unknown key~PID^1^3^101",
            "refused",
            "AE OBR 1 3: Unknown key; PID 1 3: 101",
        ),
        ("MSA|AE|7|see C:\\.spool\\in", "refused", "AE see C:\\.spool\\in"),
        ("MSA|AE|7|\\.sp999999999999\\ a\\T\\b \\XC3A9\\^c", "refused", "AE \\.sp999999999999\\ a&b é^c"),
        ("MSA|AA|7\rERR|||103^Unknown code|W", "warned", "AA Unknown code"),
        ("MSA|AE|7\rERR|||103^Unknown code|W", "warned", "AE Unknown code"),
        ("MSA|AE|7\rERR|||103^Unknown code|W\rERR|||204^No order|E", "refused", "AE Unknown code; No order"),
        ("MSA|AA|7|Filed late", "accepted", "AA Filed late"),
        ("MSA|AR|7\rERR|||205^Duplicate key|E", "duplicate", "AR Duplicate key"),
        ("MSA|AR|7\rERR|^^^205&Duplicate key", "duplicate", "AR Duplicate key"),
        ("MSA|AR|7||||205", "duplicate", "AR 205"),
        ("MSA|AR|7\rERR|||205|E\rERR|||204|E", "refused", "AR 205; 204"),
    ],
)
def test_a_reply_keeps_its_meaning_and_text(segments, state, detail):
    assert parse_acknowledgement(decode_message((ACK_HEADER + segments).encode()), "7") == (state, detail)


def test_a_refusal_overrides_the_commit_acknowledgement_before_it(lis):
    assert send_message(lis, frame_ack("MSA|CA|7") + frame_ack("MSA|AE|7|No order")) == (
        "refused",
        "AE No order",
    )


def test_a_commit_block_is_answered_in_kind(lis):
    send_message(lis, COMMIT_BLOCK + ACCEPTANCE)
    assert wait_until(lambda: lis.later_blocks) == [COMMIT_BLOCK.encode()]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (None, "closed the connection"),
        (frame_text("\x15"), "MLLP NAK"),
        pytest.param("x" * 2**21, "more than 1,048,576 bytes", id="endless block"),
    ],
)
def test_a_failed_exchange_is_no_refusal(lis, reply, cause):
    outcome = send_message(lis, reply)
    assert outcome.state == "unanswered" and cause in outcome.detail


@pytest.mark.parametrize("reply", ["", COMMIT_BLOCK, frame_ack("MSA|AA|6"), frame_ack("MSA|AA|")])
def test_a_timeout_is_no_refusal(lis, reply):
    outcome = send_message(lis, reply, timeout_s=0.2)
    assert outcome.state == "unanswered" and outcome.detail.startswith("no acknowledgement in 0.2 s")


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(
    st.sampled_from(["", "MSH", "MSH|^~\\&|\rMSA|AE|7|", "MSH|^~\\&|\rMSA|AR|7\rERR|", "MSH|||||"]),
    st.lists(st.sampled_from([*"|^~\\&\r\n X.1F\x00é", ".sp", "ERR", "D800"]), max_size=15).map("".join),
    st.binary(max_size=3),
)
def test_a_garbled_reply_is_no_acceptance_and_raises_only_data_error(start, middle, end):
    with contextlib.suppress(DataError):
        outcome = parse_acknowledgement(decode_message((start + middle).encode() + end), "7")
        assert outcome is None or (outcome.state == "refused" and outcome.detail.encode())

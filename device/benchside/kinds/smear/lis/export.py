"""Gives `benchside specimens --hl7` the text of a specimen's current message."""

from sqlite3 import Connection

from benchside.kinds.smear.counts.count import SpecimenCount
from benchside.kinds.smear.lis.messages import list_specimen_messages
from benchside.kinds.smear.lis.oru import build_unqueued_message, encode_oru
from benchside.kinds.smear.lis.reporting import build_voiding_message
from benchside.kinds.smear.lis.settings import LisSettings

_DEFAULT_SETTINGS = LisSettings(host="localhost", port=2575)


def encode_current_message(db: Connection, count: SpecimenCount, settings: LisSettings | None) -> bytes:
    """Return the result of the last of `count.versions`, or its withdrawal if `count` is voided."""
    settings = settings or _DEFAULT_SETTINGS
    stored_messages = (
        message
        for message in reversed(list_specimen_messages(db, count.number))
        if (message.is_withdrawal if count.voided else message.version == len(count.versions))
    )
    if (message := next(stored_messages, None)) is None:
        message = build_unqueued_message(count.versions, is_test=settings.test_mode)
        message = build_voiding_message(message, count.voided) if count.voided else message
    return encode_oru(message, count.versions, settings)

"""What the templates show of a specimen's messages and orders."""

from sqlite3 import Connection
from typing import NamedTuple

from benchside.kinds.smear.counts.count import SpecimenCount
from benchside.kinds.smear.lis.descriptions import STATE_TEXTS, StateText, describe_message
from benchside.kinds.smear.lis.messages import LisMessage, list_current_messages
from benchside.kinds.smear.lis.policy import load_policy
from benchside.kinds.smear.lis.worklist import find_patient_conflict, list_specimen_entries


class MessageView(NamedTuple):
    message: LisMessage
    text: StateText
    sentence: str

    @classmethod
    def from_message(cls, message: LisMessage) -> "MessageView":
        return cls(message, STATE_TEXTS[message.state], describe_message(message))


class LisState(NamedTuple):
    is_configured: bool
    views: list[MessageView]
    is_order_cancelled: bool
    patient_conflict: str | None
    """It is valid only if the count has not been redacted."""


def load_lis_state(journal: Connection, count: SpecimenCount) -> LisState:
    entries = list_specimen_entries(journal, count.number)
    return LisState(
        is_configured=load_policy(journal) is not None,
        views=list(map(MessageView.from_message, list_current_messages(journal, count.number))),
        is_order_cancelled=bool(entries) and all(entry.is_cancelled for entry in entries),
        patient_conflict=find_patient_conflict(journal, count),
    )

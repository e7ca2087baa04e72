"""Puts the state of delivery into words. None of them come from the LIS, so anybody may read them."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from benchside.kinds.smear.lis.messages import ACTIVE_STATES, LisMessage, State
from benchside.kinds.smear.lis.settings import LisSettings
from benchside.summary import pluralise


class StateText(NamedTuple):
    caption: str
    severity: Literal["plain", "warn", "bad"]
    sentence: str
    """`{}` stands for the message's subject."""


STATE_TEXTS: dict[State, StateText] = {
    "queued": StateText("Waiting", "warn", "The laboratory system has yet to acknowledge {}."),
    "unanswered": StateText(
        "No answer", "bad", "The laboratory system has not answered {}, which is sent again."
    ),
    "refused": StateText("Refused", "bad", "The laboratory system refused {}, which is sent again."),
    "restored": StateText(
        "Held",
        "bad",
        "A backup was restored, so {} is held. Release it only if the laboratory system has no newer result.",
    ),
    "duplicate": StateText(
        "Held",
        "bad",
        "The laboratory system calls {} a duplicate, though it was not sent before. Release it to replace "
        "the result there.",
    ),
    "overtaken": StateText(
        "Held", "bad", "A later message has this name, and {} could replace its result, so it is held."
    ),
    "received": StateText(
        "Received", "plain", "The laboratory system has stored {}, without saying that it is filed."
    ),
    "accepted": StateText("Accepted", "plain", "The laboratory system has {}."),
    "warned": StateText("Accepted with a warning", "warn", "The laboratory system has {}, with a warning."),
    "superseded": StateText("Not sent", "plain", "Delivery of {} has stopped, since it is no longer valid."),
    "discarded": StateText("Discarded", "warn", "A person has stopped the delivery of {}."),
}
_BACKLOG_TEXTS: dict[State, str] = {
    "refused": "has refused {}",
    "unanswered": "has not answered {}",
    "restored": "has {} held after a restore",
    "duplicate": "has {} held as a duplicate",
    "overtaken": "has {} held behind a later one",
}


def describe_message(message: LisMessage) -> str:
    sentence = STATE_TEXTS[message.state].sentence.format(message.subject)
    return f"{sentence} It is marked as a test." if message.is_test else sentence


def describe_backlog(
    settings: LisSettings | None, counts: Mapping[State, int], connection_error: str | None
) -> list[str]:
    """Return the status line's phrases. `counts` is the number of pending messages in each state."""
    if settings is None:
        total = sum(counts.values())
        return (
            [f"{pluralise(total, 'signed count')} cannot be sent: the config has no `lis`"] if total else []
        )
    active_count = sum(total for state, total in counts.items() if state in ACTIVE_STATES)
    phrases = [
        text.format(pluralise(counts[state], "signed count"))
        for state, text in _BACKLOG_TEXTS.items()
        if state in counts
    ]
    if connection_error and active_count:
        phrases.insert(
            0,
            f"cannot be reached ({connection_error}), with {pluralise(active_count, 'signed count')} to send",
        )
    if settings.test_mode:
        phrases.append("is in test mode")
    return [f"LIS {settings.address} {phrase}" for phrase in phrases]

"""Interprets the LIS's acknowledgement of a message."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from benchside.kinds.smear.lis.er7 import Message

_MAX_DETAIL_LENGTH = 500
# From HL7 table 0357, the error condition codes, and table 0516, the severities of a successful transaction.
_NO_ERROR_CODE, _DUPLICATE_KEY_CODE = "0", "205"
_SUCCESS_SEVERITIES = "W", "I"
_REFUSAL_CODES = "AE", "AR", "CE", "CR"


class Outcome(NamedTuple):
    """What became of one transmission. `detail` may quote the LIS, and so may name a patient."""

    state: Literal["accepted", "warned", "received", "duplicate", "refused", "unanswered"]
    """`received` is a commit acknowledgement, which an application acknowledgement may follow."""
    detail: str = ""


class _ErrorCondition(NamedTuple):
    code: str
    severity: str
    texts: list[str]


def parse_acknowledgement(reply: Message, control_id: str) -> Outcome | None:
    """Return what `reply` says of the message with `control_id`, or None if it does not acknowledge that."""
    msa = reply.get_segment("MSA")
    ack_code, acknowledged_id = msa.get_text(1).upper(), msa.get_text(2)
    # An LIS that cannot parse a message cannot quote its control ID.
    is_refusal = ack_code in _REFUSAL_CODES and acknowledged_id in (control_id, "")
    if not is_refusal and not (ack_code in ("AA", "CA") and acknowledged_id == control_id):
        return None
    errors = [error for error in _iter_error_conditions(reply) if error.code != _NO_ERROR_CODE]
    texts = dict.fromkeys(
        filter(None, [msa.get_free_text(3), *(text for error in errors for text in error.texts)])
    )
    detail = f"{ack_code} {'; '.join(texts)}"[:_MAX_DETAIL_LENGTH] if texts else ack_code * is_refusal
    failures = [error for error in errors if error.severity not in _SUCCESS_SEVERITIES]
    if ack_code == "CA":
        return Outcome("received", detail)
    if ack_code == "AA" or (ack_code == "AE" and errors and not failures):
        return Outcome("warned" if errors else "accepted", detail)
    is_duplicate = {error.code for error in failures} == {_DUPLICATE_KEY_CODE}
    return Outcome("duplicate" if is_duplicate else "refused", detail)


def _iter_error_conditions(reply: Message) -> Iterator[_ErrorCondition]:
    """Yield the conditions in ERR-3 to ERR-8, and in MSA-6 and ERR-1, which versions before 2.5 use."""
    msa = reply.get_segment("MSA")
    if code := msa.get_text(6):
        yield _ErrorCondition(code, "", [msa.get_text(6, 2) or code])
    for segment in reply.list_segments("ERR"):
        code, severity = segment.get_text(3), segment.get_text(4)
        texts = [segment.get_text(3, 2) or code, segment.get_text(5, 2), *map(segment.get_free_text, (7, 8))]
        if any(texts):
            yield _ErrorCondition(code, severity, texts)
        for components in segment.list_components(1):
            # The fourth component is the coded error, and the first three are its location.
            code, text, *_ = [*(components[3] if len(components) > 3 else []), "", ""]
            location = " ".join(filter(None, (component[0] for component in components[:3])))
            if description := ": ".join(filter(None, [location, text or code])):
                yield _ErrorCondition(code or segment.get_text(3), severity, [description])

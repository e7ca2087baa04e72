"""Builds the acknowledgements of a message that the order listener has received."""

from collections.abc import Sequence

from benchside.kinds.smear.lis.er7 import (
    Field,
    Message,
    OutgoingSegment,
    create_control_id,
    encode_message,
    format_time,
)
from benchside.kinds.smear.lis.orders import ErrorCondition, InvalidOrderError
from benchside.kinds.smear.lis.settings import LisSettings

# The application acknowledgement of each order message.
RESPONSE_TYPES = {("ORM", "O01"): ("ORR", "O02", "ORR_O02"), ("OML", "O21"): ("ORL", "O22", "ORL_O22")}
_VERSIONS_WITHOUT_ERR_3 = "2.1", "2.2", "2.3", "2.3.1", "2.4"


def get_message_type(message: Message) -> tuple[str, str]:
    return message.header.get_text(9), message.header.get_text(9, 2)


def encode_responses(
    request: Message, settings: LisSettings, error: InvalidOrderError | None, warnings: Sequence[str] = ()
) -> list[bytes]:
    """Return the acknowledgements that MSH-15 and MSH-16 of `request` ask for.

    If both are empty, that is the application acknowledgement alone.
    """
    header = request.header
    accept_condition, application_condition = header.get_text(15), header.get_text(16)
    requested_conditions = "AL", "ER" if error else "SU"
    # The codes from 200 reject a message as a whole, and the lower ones describe an error in its content.
    result_letter = "A" if error is None else "R" if error.condition.value >= 200 else "E"
    general_type = "ACK", header.get_text(9, 2), "ACK"
    responses: list[tuple[Field, str]] = []
    if accept_condition in requested_conditions:
        responses.append((general_type, f"C{result_letter}"))
    if application_condition in requested_conditions or not (accept_condition or application_condition):
        responses.append((RESPONSE_TYPES.get(get_message_type(request), general_type), f"A{result_letter}"))
    text = str(error) if error else "; ".join(warnings)
    return [
        encode_message(_list_segments(request, settings, message_type, ack_code, error, text))
        for message_type, ack_code in responses
    ]


def _list_segments(
    request: Message,
    settings: LisSettings,
    message_type: Field,
    ack_code: str,
    error: InvalidOrderError | None,
    text: str,
) -> list[OutgoingSegment]:
    header = request.header
    version = header.get_text(12) or settings.version
    header_fields: dict[int, Field] = {
        3: settings.sending_application,
        4: settings.sending_facility,
        5: header.get_components(3),
        6: header.get_components(4),
        7: format_time(),
        9: message_type,
        10: create_control_id(),
        11: header.get_text(11) or "P",
        12: version,
    }
    segments: list[OutgoingSegment] = [
        ("MSH", header_fields),
        ("MSA", {1: ack_code, 2: header.get_text(10), 3: text[:80]}),
    ]
    if text:
        condition = error.condition if error else ErrorCondition.DATA_TYPE_ERROR
        code = str(condition.value), condition.name.replace("_", " ").capitalize(), "HL70357"
        is_legacy = version in _VERSIONS_WITHOUT_ERR_3
        if error or not is_legacy:
            segments.append(
                (
                    "ERR",
                    {1: ("", "", "", code)} if is_legacy else {3: code, 4: "E" if error else "W", 8: text},
                )
            )
    return segments

"""Reads the orders in an ORM^O01 or OML^O21 message."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from enum import Enum
from typing import Literal, NamedTuple

import msgspec

from benchside.errors import DataError
from benchside.kinds.smear.counts.count import PatientData
from benchside.kinds.smear.lis import codes
from benchside.kinds.smear.lis.er7 import Message, Segment
from benchside.kinds.smear.lis.settings import LisSettings, OrderSettings

_MAX_ORDERS = 100
SEX_CODES: dict[Literal["female", "male", "other"], str] = {"female": "F", "male": "M", "other": "O"}
Action = Literal["add", "change", "cancel"]
# The order control codes of HL7 table 0119. A prior result (PR) is no order.
_ACTIONS: dict[str, Action | None] = {
    **dict.fromkeys(("NW", "SN", "RO"), "add"),
    **dict.fromkeys(("XO", "XX", "SC"), "change"),
    **dict.fromkeys(("CA", "OC", "CR", "DC", "OD", "RP"), "cancel"),
    "PR": None,
}
_CANCELLED_ORDER_STATUSES = "CA", "DC"
# LOINC's white counts that include erythroblasts, and those that do not.
_WHITE_COUNT_CODES, _CORRECTED_WHITE_COUNT_CODES = (
    ("6690-2", "26464-8", "804-5", "WBC"),
    ("12227-5", "33256-9"),
)
_INVALID_RESULT_STATUSES = "D", "I", "N", "W", "X"
# Each unit's size in 10^9 cells a litre, by its spelling without exponent marks.
_WHITE_COUNT_UNITS = {
    **dict.fromkeys(("109/l", "g/l", "gpt/l", "/nl", "103/ul", "103/mm3", "k/ul", "thou/ul"), 1.0),
    **dict.fromkeys(("/ul", "cells/ul", "/mm3", "106/l"), 0.001),
}

# The text of each subcomponent of each component.
Components = tuple[tuple[str, ...], ...]


class ErrorCondition(Enum):
    """From HL7 table 0357."""

    SEGMENT_SEQUENCE_ERROR = 100
    REQUIRED_FIELD_MISSING = 101
    DATA_TYPE_ERROR = 102
    TABLE_VALUE_NOT_FOUND = 103
    UNSUPPORTED_MESSAGE_TYPE = 200
    UNSUPPORTED_PROCESSING_ID = 202
    APPLICATION_INTERNAL_ERROR = 207


class InvalidOrderError(DataError):
    """An order message is refused. The text does not quote it, since it is shown in the status."""

    def __init__(self, condition: ErrorCondition, message: str) -> None:
        super().__init__(message)
        self.condition = condition


class Order(msgspec.Struct, frozen=True, kw_only=True):
    """One ordered test. It is stored as JSON. Its `Components` are returned unchanged in the result."""

    accession: str
    placer_number: Components = ()
    filler_number: Components = ()
    test: Components = ()
    is_urgent: bool = False
    patient: PatientData = PatientData()
    patient_identifier: Components = ()
    patient_name: Components = ()

    @property
    def placer_id(self) -> str:
        return self.placer_number[0][0] if self.placer_number else ""

    @property
    def test_code(self) -> str:
        return self.test[0][0] if self.test else ""

    @property
    def display_name(self) -> str:
        return ", ".join(filter(None, (component[0] for component in self.patient_name[:2])))


decode_order = msgspec.json.Decoder(Order).decode


class OrderChange(NamedTuple):
    action: Action
    order: Order
    warnings: list[str]
    """The values that were left out, for the acknowledgement."""


def parse_orders(message: Message, settings: LisSettings) -> list[OrderChange]:
    """Return the changes to the worklist in `message`. Raise `InvalidOrderError` unless all are valid."""
    assert settings.orders is not None
    if len({segment.get_text(3) for segment in message.list_segments("PID")}) > 1:
        raise InvalidOrderError(
            ErrorCondition.SEGMENT_SEQUENCE_ERROR, "the message has more than one patient"
        )
    if len(message.list_segments("ORC")) > _MAX_ORDERS:
        raise InvalidOrderError(
            ErrorCondition.SEGMENT_SEQUENCE_ERROR, f"the message has over {_MAX_ORDERS} orders"
        )
    groups = [group for group in _split_order_groups(message) if _parse_action(group)]
    if not groups:
        raise InvalidOrderError(
            ErrorCondition.SEGMENT_SEQUENCE_ERROR, "the message has no ORC segment with an order"
        )
    tests = settings.orders.tests
    return [
        _parse_order(group, groups, settings, settings.orders)
        for group in groups
        if not tests or group.get_segment("OBR").get_text(4) in (*tests, "")
    ]


def _split_order_groups(message: Message) -> Iterator[Message]:
    """Yield a message for each order: the segments before the first ORC, and those from its own ORC."""
    indexes = [index for index, segment in enumerate(message.segments) if segment.id == "ORC"]
    for start, end in zip(indexes, [*indexes[1:], None], strict=False):
        yield Message(message.segments[: indexes[0]] + message.segments[start:end])


def _parse_action(group: Message) -> Action | None:
    orc = group.get_segment("ORC")
    if (control_code := orc.get_text(1)) not in _ACTIONS:
        raise InvalidOrderError(
            ErrorCondition.TABLE_VALUE_NOT_FOUND, f"ORC-1 must be one of {', '.join(_ACTIONS)}"
        )
    action = _ACTIONS[control_code]
    return "cancel" if action and orc.get_text(5) in _CANCELLED_ORDER_STATUSES else action


def _parse_order(
    group: Message, groups: Sequence[Message], settings: LisSettings, order_settings: OrderSettings
) -> OrderChange:
    orc, obr, pid = map(group.get_segment, ("ORC", "OBR", "PID"))
    action, accession = _parse_action(group), _find_accession(group, order_settings)
    assert action is not None
    # Another test of the same specimen, such as its blood count, may carry the white count.
    observations = [
        segment
        for other in (*groups, group)
        if _find_accession(other, order_settings) == accession
        for segment in other.list_segments("OBX")
    ]
    warnings: list[str] = []
    order = Order(
        accession=accession,
        placer_number=obr.get_components(2) or orc.get_components(2),
        filler_number=obr.get_components(3) or orc.get_components(3),
        test=obr.get_components(4),
        is_urgent="S"
        in (orc.get_text(7, 6), obr.get_text(27, 6), obr.get_text(5), group.get_segment("TQ1").get_text(9)),
        patient=_parse_patient(pid, observations, settings, warnings),
        patient_identifier=pid.get_components(3) or pid.get_components(2),
        patient_name=pid.get_components(5),
    )
    if not accession and not (action == "cancel" and order.placer_id):
        field = (
            "SPM-2, OBR-3 or OBR-2"
            if order_settings.accession_field == "auto"
            else order_settings.accession_field
        )
        raise InvalidOrderError(
            ErrorCondition.REQUIRED_FIELD_MISSING, f"the order has no accession number in {field}"
        )
    if "\N{REPLACEMENT CHARACTER}" in accession + (order.patient.id or ""):
        raise InvalidOrderError(
            ErrorCondition.DATA_TYPE_ERROR, "an identifier is not in UTF-8 or the character set of MSH-18"
        )
    return OrderChange(action, order, warnings)


def _find_accession(group: Message, settings: OrderSettings) -> str:
    orc, obr, spm = map(group.get_segment, ("ORC", "OBR", "SPM"))
    accessions = {
        "SPM-2": spm.get_text(2) or spm.get_text(2, 2),
        "OBR-3": obr.get_text(3) or orc.get_text(3),
        "OBR-2": obr.get_text(2) or orc.get_text(2),
    }
    return accessions.get(settings.accession_field, next(filter(None, accessions.values()), ""))


def _parse_patient(
    pid: Segment, observations: Sequence[Segment], settings: LisSettings, warnings: list[str]
) -> PatientData:
    """Return the patient's data. An invalid optional value is left out, and named in `warnings`."""
    try:
        patient = msgspec.convert({"id": pid.get_text(3) or pid.get_text(2) or None}, PatientData)
    except msgspec.ValidationError:
        raise InvalidOrderError(
            ErrorCondition.DATA_TYPE_ERROR, "the patient identifier in PID-3 is too long"
        ) from None
    birth_date = _parse_birth_date(pid.get_text(7))
    if pid.get_text(7) and not birth_date:
        warnings.append("PID-7 is ignored: it must be a date after 1900, as YYYYMMDD")
    sex = next((sex for sex, code in SEX_CODES.items() if code == pid.get_text(8).upper()), None)
    patient = msgspec.structs.replace(patient, birth_date=birth_date, sex=sex)
    local_code = settings.codes.get(codes.ORDERED_WHITE_COUNT, "").partition("^")[0]
    for obx in reversed(observations):
        observed_codes = {obx.get_text(3), obx.get_text(3, 4)} - {""}
        is_corrected = not observed_codes.isdisjoint(_CORRECTED_WHITE_COUNT_CODES)
        is_white_count = is_corrected or not observed_codes.isdisjoint((*_WHITE_COUNT_CODES, local_code))
        if is_white_count and obx.get_text(11) not in _INVALID_RESULT_STATUSES:
            if counted := _parse_white_count(obx, is_corrected):
                return counted.fill_missing(patient)
            warnings.append(
                "the white count is ignored: it must be a plausible number in 10*9/L, 10*3/uL or /uL"
            )
            break
    return patient


def _parse_birth_date(text: str) -> date | None:
    try:
        birth_date = date.fromisoformat(f"{text[:4]}-{text[4:6]}-{text[6:8]}")
    except ValueError:
        return None
    # Some systems write a date in the distant past for an unknown one.
    return birth_date if birth_date.year > 1900 else None


def _parse_white_count(obx: Segment, is_corrected: bool) -> PatientData | None:
    # A sender that does not escape the caret of 10^9/L splits the unit into two components.
    spellings = obx.get_text(6), obx.get_text(6) + obx.get_text(6, 2), obx.get_text(6, 2)
    units = (re.sub(r"^x|[*^() ]|(?<=10)e", "", re.sub("[µμ]", "u", text.lower())) for text in spellings)
    unit_size = next(filter(None, map(_WHITE_COUNT_UNITS.get, units)), None)
    if not unit_size or not re.fullmatch(r"\+?[0-9]*\.?[0-9]+", value := obx.get_free_text(5)):
        return None
    try:
        fields = {"white_count": round(float(value) * unit_size, 6), "white_count_corrected": is_corrected}
        return msgspec.convert(fields, PatientData)
    except msgspec.ValidationError:
        return None

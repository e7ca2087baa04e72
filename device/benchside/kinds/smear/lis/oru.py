"""Builds the ORU^R01 message that reports or withdraws a signed count."""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import datetime

import msgspec

from benchside.kinds.smear.counts.count import PatientData, Signature, SpecimenCount
from benchside.kinds.smear.lis import codes
from benchside.kinds.smear.lis.er7 import Field, OutgoingSegment, encode_message, format_time
from benchside.kinds.smear.lis.messages import LisMessage
from benchside.kinds.smear.lis.observations import describe_exclusions, list_observations
from benchside.kinds.smear.lis.orders import SEX_CODES, Order, decode_order
from benchside.kinds.smear.lis.settings import LisSettings
from benchside.results import format_timestamp

# MSH-18. Version 2.3.1 has no other name for UTF-8.
_CHARACTER_SETS = {"2.5.1": "UNICODE UTF-8", "2.3.1": "UNICODE"}
_WHOLE_BLOOD = "BLD", "Whole blood"
# PID-5 is required. This is an empty name of the type "unspecified".
_UNKNOWN_NAME = *[""] * 6, "U"
_SIGNATURE_KEYS = "by", "at", "comment", "version", "reason"


def get_control_id(message: LisMessage, versions: Sequence[SpecimenCount]) -> str:
    """Return MSH-10 of `message`. If it has none, derive it from the signature as journal format 2 did."""
    count = versions[message.version - 1]
    identity = [count.specimen, count.model, {key: getattr(count.signed, key) for key in _SIGNATURE_KEYS}]
    identity += ["withdrawal"] * message.is_withdrawal
    return message.control_id or hashlib.sha256(msgspec.json.encode(identity)).hexdigest()[:20]


def build_unqueued_message(versions: Sequence[SpecimenCount], *, is_test: bool) -> LisMessage:
    """Return the message for the last of `versions`, when the journal has none."""
    count = versions[-1]
    assert count.signed is not None
    return LisMessage(
        specimen_id=count.number,
        version=len(versions),
        accession=count.specimen,
        result_status="C" if len(versions) > 1 else "F",
        queued_at=parse_timestamp(count.signed.at),
        is_test=is_test,
    )


def parse_timestamp(timestamp: str) -> float:
    # Python 3.10 does not read the Z.
    return datetime.fromisoformat(timestamp.replace("Z", "+00:00")).timestamp()


def encode_oru(message: LisMessage, versions: Sequence[SpecimenCount], settings: LisSettings) -> bytes:
    """Return the text of `message`. `versions` are all the signed versions of its specimen."""
    return encode_message(_iter_segments(message, versions, settings))


def _iter_segments(
    message: LisMessage, versions: Sequence[SpecimenCount], settings: LisSettings
) -> Iterator[OutgoingSegment]:
    count = versions[message.version - 1]
    assert count.signed is not None
    order = decode_order(message.lis_order) if message.lis_order else Order(accession=count.specimen)
    queued_at = format_time(format_timestamp(message.queued_at))
    header: dict[int, Field] = {
        3: settings.sending_application,
        4: settings.sending_facility,
        5: settings.receiving_application,
        6: settings.receiving_facility,
        7: queued_at,
        9: ("ORU", "R01", "ORU_R01"),
        10: get_control_id(message, versions),
        11: "T" if message.is_test else "P",
        12: settings.version,
        18: _CHARACTER_SETS[settings.version],
    }
    yield "MSH", header
    if count.patient and count.patient.id:
        yield "PID", _build_patient_fields(count.patient, order)
    has_spm = settings.version != "2.3.1"
    panel_code = (
        codes.build_code(codes.PANEL, "", settings.codes)
        if count.differential
        else codes.build_code(
            count.model, f"Images by label, model {count.model}", settings.codes, use_loinc=False
        )
    )
    request: dict[int, Field] = {
        1: "1",
        2: order.placer_number or count.specimen,
        3: order.filler_number or count.specimen,
        4: order.test if order.test_code and codes.PANEL not in settings.codes else panel_code,
        7: format_time(count.opened_at),
        15: ((*_WHOLE_BLOOD, "HL70070"),) if count.differential and not has_spm else "",
        22: queued_at if message.is_withdrawal else format_time(count.signed.at),
        25: message.result_status,
    }
    yield "OBR", request
    yield from _iter_note_segments(_list_notes(message, count, count.signed))
    yield from _iter_observation_segments(message, versions[: message.version], settings)
    if count.differential and has_spm:
        yield "SPM", {1: "1", 2: count.specimen, 4: (*_WHOLE_BLOOD, "HL70487")}


def _build_patient_fields(patient: PatientData, order: Order) -> dict[int, Field]:
    is_ordered_patient = order.patient.id == patient.id
    return {
        1: "1",
        3: order.patient_identifier if is_ordered_patient else patient.id or "",
        5: order.patient_name if is_ordered_patient and order.display_name else _UNKNOWN_NAME,
        7: f"{patient.birth_date:%Y%m%d}" if patient.birth_date else "",
        8: SEX_CODES[patient.sex] if patient.sex else "",
    }


def _list_notes(message: LisMessage, count: SpecimenCount, signature: Signature) -> list[str]:
    if message.is_withdrawal:
        return ["This result is withdrawn, and must not be used.", *message.withdrawal_reason.splitlines()]
    typed_texts = [
        signature.comment,
        f"Corrected: {signature.reason}" if signature.reason else "",
        f"Too few cells: {signature.few_cells_reason}" if signature.few_cells_reason else "",
    ]
    return [
        *(line for text in typed_texts for line in text.splitlines()),
        count.message,
        describe_exclusions(count),
        f"Version {signature.version}, signed by {signature.by}. Cells were first labelled by the model "
        f"{_format_model(count)}.",
    ]


def _iter_note_segments(notes: Sequence[str]) -> Iterator[OutgoingSegment]:
    for set_id, line in enumerate(filter(str.strip, notes), 1):
        yield "NTE", {1: str(set_id), 2: "L", 3: line}


def _iter_observation_segments(
    message: LisMessage, versions: Sequence[SpecimenCount], settings: LisSettings
) -> Iterator[OutgoingSegment]:
    count = versions[-1]
    assert count.signed is not None
    shared_fields: dict[int, Field] = {14: format_time(count.opened_at), 16: ("", count.signed.by)}
    if settings.version == "2.3.1":
        # Validators of this version require the sub-ID.
        shared_fields[4] = "1"
    else:
        shared_fields |= {18: _format_model(count), 19: format_time(count.signed.at)}
    # A final result has nothing earlier to correct.
    observations = list_observations(
        versions[-1:] if message.result_status == "F" else versions, settings.codes
    )
    for set_id, observation in enumerate(observations, 1):
        use_loinc = bool(count.differential) or observation.value_type != "NM"
        code = codes.build_code(observation.key, observation.name, settings.codes, use_loinc=use_loinc)
        fields: dict[int, Field] = {1: str(set_id), 2: observation.value_type, 3: code, **shared_fields}
        if message.is_withdrawal:
            yield "OBX", fields | {11: "W"}
            continue
        fields |= {
            5: observation.value,
            6: observation.unit,
            7: observation.reference_range,
            8: observation.flag,
        }
        yield "OBX", fields | {11: "D" if observation.is_deleted else message.result_status}
        yield from _iter_note_segments([observation.note])


def _format_model(count: SpecimenCount) -> str:
    return f"{count.model} {', '.join(count.model_versions)}"

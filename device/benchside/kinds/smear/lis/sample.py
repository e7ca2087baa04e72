"""Builds and sends the test message: an invented count with an observation of every sort."""

import time

import msgspec

from benchside.kinds.smear.classes import list_review_labels
from benchside.kinds.smear.counts.absolute import compute_absolute_counts
from benchside.kinds.smear.counts.count import SCHEMA, PatientData, Signature, SpecimenCount
from benchside.kinds.smear.counts.differential import Tally, compute_differential, count_confirmed_cells
from benchside.kinds.smear.lis.acknowledgements import Outcome
from benchside.kinds.smear.lis.client import connect_lis
from benchside.kinds.smear.lis.er7 import create_control_id
from benchside.kinds.smear.lis.oru import build_unqueued_message, encode_oru
from benchside.kinds.smear.lis.settings import LisSettings
from benchside.kinds.smear.morphology import FilmFindings
from benchside.kinds.smear.settings import SpecimenRules
from benchside.results import format_timestamp

_CELL_COUNTS = {
    "neutrophil_segmented": 55,
    "neutrophil_band": 5,
    "lymphocyte": 30,
    "monocyte": 6,
    "eosinophil": 3,
    "basophil": 1,
}


def encode_test_message(
    settings: LisSettings, rules: SpecimenRules, *, accession: str, patient_id: str
) -> tuple[bytes, str]:
    """Return the text and control ID of a message with the processing ID `T`."""
    versions, control_id = [_build_count(rules, accession, patient_id)], create_control_id()
    message = msgspec.structs.replace(build_unqueued_message(versions, is_test=True), control_id=control_id)
    return encode_oru(message, versions, settings), control_id


async def send_test_message(settings: LisSettings, text: bytes, control_id: str) -> Outcome:
    """Return the last outcome of sending `text`. Raise `LisUnreachableError` without a connection."""
    async with connect_lis(settings) as connection:
        return [outcome async for outcome in connection.send_message(text, control_id)][-1]


def _build_count(rules: SpecimenRules, accession: str, patient_id: str) -> SpecimenCount:
    now = format_timestamp(time.time())
    tallies = [Tally(label, "reviewed", cell_count) for label, cell_count in _CELL_COUNTS.items()]
    labels = list_review_labels(["neutrophil", *rules.blast_labels], rules.classes)
    counts, counted_apart = count_confirmed_cells(tallies, rules)
    count = SpecimenCount(
        schema=SCHEMA,
        specimen=accession,
        model="test",
        model_versions=["0"],
        revision=0,
        opened_at=now,
        last_image_at=now,
        images=0,
        rejected_images=0,
        partial=False,
        counts=counts,
        counted_apart=counted_apart,
        uncertain=0,
        excluded=0,
        reviewed=0,
        differential=compute_differential(tallies, labels, rules, signed=True),
        signed=Signature(
            "Benchside", now, "TEST MESSAGE. The values are invented, and belong to no patient."
        ),
        film=FilmFindings(red_cells={}, platelets="normal", parasites="not_seen"),
        patient=PatientData(id=patient_id, white_count=7),
        message="",
    )
    count.absolute = compute_absolute_counts(count, rules)
    return count

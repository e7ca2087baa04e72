"""Recompute a specimen's stored count from its cells. A signed count keeps its values."""

import sqlite3
from collections import Counter
from datetime import date

import msgspec

from benchside.journal.settings import get_revision_floor
from benchside.kinds.smear.classes import USUAL_MODEL_LABELS
from benchside.kinds.smear.counts.absolute import compute_absolute_counts, find_critical_values
from benchside.kinds.smear.counts.count import (
    SCHEMA,
    Decision,
    PatientData,
    Signature,
    SpecimenCount,
    UnreviewedImages,
)
from benchside.kinds.smear.counts.differential import Tally, compute_differential, count_confirmed_cells
from benchside.kinds.smear.counts.messages import (
    format_count_message,
    format_sharing_message,
    format_unreviewed_message,
)
from benchside.kinds.smear.counts.queries import (
    has_only_scans,
    load_rules,
    load_signed_versions,
    parse_model_labels,
)
from benchside.kinds.smear.morphology import FilmFindings
from benchside.results import format_timestamp
from benchside.specimens.boards import is_partial
from benchside.specimens.sharing import list_sharing_specimens

# Urgency levels, lowest first, which order the specimen list. Those before `URGENCY_OPEN` need no attention.
# A specimen of scans is not listed, since each scan is reviewed on its own page.
URGENCY_SCANS, URGENCY_VOIDED = -2, -1
URGENCY_SIGNED, URGENCY_SIGNED_FLAGGED, URGENCY_OPEN, URGENCY_COULD_BE_FLAGGED, URGENCY_FLAGGED = range(5)
_MAX_IDS = 100

# A fraction of a specimen's cells. Fewer uncertain cells than this are usual in a known lab too.
_NEW_LAB_UNCERTAIN_FRACTION = 0.1


def recount_specimen(
    db: sqlite3.Connection, specimen_id: int, *, signature: Signature | None = None
) -> SpecimenCount:
    """Store the specimen's count as a new revision, and mark it for the daemon to publish.

    The returned count lacks the notes on held and shared images, which are no part of a signature.
    """
    cursor = db.cursor()
    cursor.row_factory = sqlite3.Row
    row = cursor.execute("SELECT * FROM specimens WHERE id = ?", (specimen_id,)).fetchone()
    count = (
        load_signed_versions(db, specimen_id)[-1] if row["signature_id"] else _build_count(db, row, signature)
    )
    count.revision = max(row["revision"] + 1, get_revision_floor(db))
    annotated = count if count.voided else _annotate_count(db, count)
    blast_fraction = count.differential.blasts.share if count.differential else None
    db.execute(
        """UPDATE specimens SET revision = ?, urgency = ?, blast_share = ?, count = ?, unpublished = 1
        WHERE id = ?""",
        (
            count.revision,
            URGENCY_SCANS if has_only_scans(db, specimen_id) else _compute_urgency(annotated),
            blast_fraction or 0,
            msgspec.json.encode(annotated),
            specimen_id,
        ),
    )
    return count


def _annotate_count(db: sqlite3.Connection, count: SpecimenCount) -> SpecimenCount:
    """Return a copy of `count` with its held images, and the specimens that share its images."""
    unreviewed, names = _load_unreviewed_images(db, count.number), list_sharing_specimens(db, count.number)
    sentences = [
        format_unreviewed_message(unreviewed, signed=count.state != "open") if unreviewed else None,
        count.message,
        format_sharing_message(names) if names else None,
    ]
    return msgspec.structs.replace(
        count, unreviewed=unreviewed, shares_images_with=names, message=" ".join(filter(None, sentences))
    )


def _build_count(db: sqlite3.Connection, row: sqlite3.Row, signature: Signature | None) -> SpecimenCount:
    rules, age_group = load_rules(db), None
    patient = row["patient"] and msgspec.json.decode(row["patient"], type=PatientData)
    if patient and patient.birth_date:
        age_group = rules.find_age_group(patient.birth_date, date.fromtimestamp(row["opened"]))
        rules = rules.apply_age_group(age_group) if age_group else rules
    voided = _load_decision(db, row["void_id"])
    query = "SELECT label, state, count, risk, new_lab FROM tallies WHERE specimen_id = ? AND count"
    tallies = [] if voided else [Tally(*tally_row) for tally_row in db.execute(query, (row["id"],))]
    cell_counts: Counter[str] = Counter()
    for tally in tallies:
        cell_counts[tally.state] += tally.cell_count
    image_counts, versions = _count_images(db, row["id"])
    query = """SELECT count(*), coalesce(sum(empty_state = 'unchecked'), 0) FROM specimen_images
        WHERE specimen_id = ? AND empty_state IS NOT NULL AND state = 'counted'"""
    stored_empty_count, unchecked_count = db.execute(query, (row["id"],)).fetchone()
    white_counts, apart_counts = count_confirmed_cells(tallies, rules)
    new_lab_count = sum(tally.cell_count for tally in tallies if tally.new_lab and tally.state == "uncertain")
    # Without a label of the model, all cells are those that reviewers have added.
    model_labels = parse_model_labels(row["labels"], versions) or (USUAL_MODEL_LABELS if tallies else ())
    count = SpecimenCount(
        schema=SCHEMA,
        specimen=row["name"],
        number=row["id"],
        model=row["model"],
        model_versions=versions,
        revision=0,
        opened_at=format_timestamp(row["opened"]),
        last_image_at=format_timestamp(row["last_image"]),
        images=image_counts["counted"],
        rejected_images=image_counts["rejected"],
        replaced_images=image_counts["replaced"],
        empty_fields=stored_empty_count + row["unstored_fields"],
        unchecked_fields=unchecked_count,
        partial=is_partial(db, row["id"]),
        counts=white_counts,
        counted_apart=apart_counts,
        uncertain=cell_counts["uncertain"],
        excluded=cell_counts["excluded"],
        reviewed=cell_counts["reviewed"],
        repeats=cell_counts["repeat"],
        new_lab=new_lab_count
        > max(cell_counts["uncertain"] / 2, _NEW_LAB_UNCERTAIN_FRACTION * cell_counts.total()),
        differential=None
        if voided
        else compute_differential(tallies, model_labels, rules, signed=signature is not None),
        signed=signature,
        amending=None if signature else _load_decision(db, row["amendment_id"]),
        voided=voided,
        film=msgspec.json.decode(row["film"], type=FilmFindings) if row["film"] and not voided else None,
        patient=patient,
        age_group=age_group.name if age_group else None,
        message="",
    )
    count.absolute = compute_absolute_counts(count, rules)
    count.critical = find_critical_values(count, rules.critical)
    count.message = format_count_message(count)
    return count


def _load_decision(db: sqlite3.Connection, step_id: int | None) -> Decision | None:
    row = db.execute("SELECT reviewer, at, note FROM steps WHERE id = ?", (step_id,)).fetchone()
    return Decision(row[0], format_timestamp(row[1]), row[2]) if row else None


def _count_images(db: sqlite3.Connection, specimen_id: int) -> tuple[Counter[str], list[str]]:
    """Return the number of images in each state, and the model versions that answered the counted ones."""
    image_counts: Counter[str] = Counter()
    versions: dict[str, None] = {}
    query = (
        "SELECT state, kind, version, count FROM image_tallies WHERE specimen_id = ? AND count ORDER BY rowid"
    )
    for state, kind, version, image_count in db.execute(query, (specimen_id,)):
        image_counts["rejected" if (state, kind) == ("counted", "rejected") else state] += image_count
        if state == "counted":
            versions[version] = None
    return image_counts, list(versions)


def _load_unreviewed_images(db: sqlite3.Connection, specimen_id: int) -> UnreviewedImages | None:
    held_condition = "specimen_id = ? AND state = 'held'"
    query = f"SELECT count(*), sum(flag_cells) FROM specimen_images WHERE {held_condition}"
    image_count, flag_cells = db.execute(query, (specimen_id,)).fetchone()
    if not image_count:
        return None
    query = f"""SELECT name FROM specimen_images JOIN images ON id = image_id
        WHERE {held_condition} ORDER BY image_id LIMIT ?"""
    return UnreviewedImages(
        image_count, [name for (name,) in db.execute(query, (specimen_id, _MAX_IDS))], flag_cells
    )


def _compute_urgency(count: SpecimenCount) -> int:
    if count.voided:
        return URGENCY_VOIDED
    differential, unreviewed = count.differential, count.unreviewed
    is_final = count.signed and not unreviewed
    if count.critical or (differential and differential.flagged):
        return URGENCY_SIGNED_FLAGGED if is_final else URGENCY_FLAGGED
    if (differential and differential.could_be_flagged) or (unreviewed and unreviewed.flag_cells):
        return URGENCY_COULD_BE_FLAGGED
    return URGENCY_SIGNED if is_final else URGENCY_OPEN

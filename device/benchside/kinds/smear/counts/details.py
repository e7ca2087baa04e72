"""Record a specimen's patient data and film findings, from a reviewer or from a laboratory order."""

from datetime import datetime, timedelta, timezone
from sqlite3 import Connection
from typing import Literal

import msgspec

from benchside.errors import CommandRefusedError
from benchside.kinds.smear.counts.commands import SetFilmCommand, SetPatientCommand
from benchside.kinds.smear.counts.count import PatientData
from benchside.kinds.smear.counts.queries import Specimen, load_specimen
from benchside.kinds.smear.counts.recount import recount_specimen
from benchside.kinds.smear.morphology import FilmFindings, check_grades
from benchside.specimens.steps import Actor, find_last_step, record_step

_MAX_AGE = timedelta(days=125 * 365)


def set_patient(db: Connection, specimen: Specimen, command: SetPatientCommand, actor: Actor) -> None:
    patient = msgspec.structs.replace(command.patient, id=(command.patient.id or "").strip() or None)
    # The local date is up to a day ahead of UTC.
    latest_date = datetime.fromtimestamp(actor.wall_time, timezone.utc).date() + timedelta(days=1)
    if patient.birth_date and not latest_date - _MAX_AGE < patient.birth_date <= latest_date:
        raise CommandRefusedError("the birth date is in the future, or over 125 years ago")
    if patient.id and not patient.id.isprintable():
        raise CommandRefusedError("the patient id has a control character")
    _check_unchanged(db, specimen.id, ("patient", "order"), command.seen)
    _store_details(db, specimen.id, "patient", patient, actor, "patient")


def set_film(db: Connection, specimen: Specimen, command: SetFilmCommand, actor: Actor) -> None:
    film = command.film
    try:
        check_grades(film.red_cells or {})
    except ValueError as error:
        raise CommandRefusedError(str(error)) from None
    if film.parasites != "seen" and (film.parasite_name or film.parasitemia_percent):
        raise CommandRefusedError(
            "a parasite's name or percentage needs the finding that parasites were seen"
        )
    _check_unchanged(db, specimen.id, ("film",), command.seen)
    _store_details(db, specimen.id, "film", film, actor, "film")


def apply_order(db: Connection, specimen_id: int, ordered: PatientData, actor: Actor) -> None:
    """Give the specimen the patient data of an order, and recount it. A repeated call changes nothing.

    An order replaces an earlier order's values, but only completes those that a person has entered. Nothing
    changes if the specimen is signed or voided, or a person has entered another patient id.
    """
    count = load_specimen(db, specimen_id).count
    if count.state in ("signed", "voided"):
        return
    current = count.patient or PatientData()
    is_same_patient = None in (current.id, ordered.id) or current.id == ordered.id
    if find_last_step(db, specimen_id, ("patient",)):
        if not is_same_patient:
            return
        patient = current.fill_missing(ordered)
    else:
        patient = ordered.fill_missing(current) if is_same_patient else ordered
    if _store_details(db, specimen_id, "patient", patient, actor, "order"):
        recount_specimen(db, specimen_id)


def copy_details(db: Connection, source: Specimen, target_id: int, actor: Actor) -> None:
    """Copy the findings of `source`, and its patient data unless an order for its name gave any of them."""
    if source.count.patient and not find_last_step(db, source.id, ("order",)):
        _store_details(db, target_id, "patient", source.count.patient, actor, "patient")
    if source.count.film:
        _store_details(db, target_id, "film", source.count.film, actor, "film")


def _check_unchanged(db: Connection, specimen_id: int, actions: tuple[str, ...], seen_revision: int) -> None:
    if (step := find_last_step(db, specimen_id, actions)) and step.revision > seen_revision:
        raise CommandRefusedError(f"{step.reviewer} has changed these entries meanwhile; reload the page")


def _store_details(
    db: Connection,
    specimen_id: int,
    column: Literal["patient", "film"],
    details: PatientData | FilmFindings,
    actor: Actor,
    action: str,
) -> bool:
    """Store `details` in `column` with an audit step, and return True. Return False if it has them."""
    details_json = None if details == type(details)() else msgspec.json.encode(details)
    query = f"UPDATE specimens SET {column} = ?1 WHERE id = ?2 AND {column} IS NOT ?1"
    if is_changed := bool(db.execute(query, (details_json, specimen_id)).rowcount):
        record_step(db, specimen_id, actor, action, (details_json or b"").decode())
    return is_changed

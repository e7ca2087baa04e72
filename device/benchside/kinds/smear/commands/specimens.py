"""`benchside specimens`: lists specimens and their counts as text, CSV, JSON or HL7."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from sqlite3 import Connection

import click
import msgspec

from benchside.commands.options import with_config
from benchside.commands.printing import print_line
from benchside.commands.results import parse_time
from benchside.config import Config
from benchside.errors import BenchsideError, UsageError
from benchside.journal.database import open_journal_readonly
from benchside.kinds.smear.classes import DISPLAY_NAMES, sort_labels
from benchside.kinds.smear.counts.audit import AuditEntry, iter_audit_entries
from benchside.kinds.smear.counts.count import PatientData, SpecimenCount
from benchside.kinds.smear.counts.queries import load_specimen
from benchside.kinds.smear.lis.export import encode_current_message
from benchside.kinds.smear.morphology import FilmFindings
from benchside.kinds.smear.ranges import WHITE_CELLS
from benchside.results import escape_non_utf8
from benchside.runtime.progress import track_progress
from benchside.specimens.queries import find_specimens
from benchside.tables.writing import write_table

_COLUMNS = (
    *("specimen", "number", "model", "model_versions", "state", "version", "signed_by", "signed_at"),
    *("comment", "amendment_reason", "unreviewed_images", "images", "white_cells", "flagged", "excluded"),
)
# These follow the classes' columns.
_FILM_COLUMNS = (
    *("patient_id", "birth_date", "sex", "white_count", "red_cells", "platelets", "parasites", "critical"),
    *("few_cells_reason", "void_reason"),
)


@click.command()
@click.option("--specimen", "name", metavar="ID", help="Only the specimens of this name.")
@click.option("--model", metavar="NAME", help="Only this model.")
@click.option(
    "--since", metavar="TIME", help="With a last image from this time or date, or this long ago (7d)."
)
@click.option(
    "--until", metavar="TIME", help="With a last image up to this time. A date includes its whole day."
)
@click.option("--json", "as_json", is_flag=True, help="Print one count a line, with all its signed versions.")
@click.option(
    "--csv", "as_csv", is_flag=True, help="Print a row for each specimen, with its signed differential."
)
@click.option("--hl7", "as_hl7", is_flag=True, help="Print the ORU message of each signed specimen.")
@click.option("--audit", "as_audit", is_flag=True, help="Print who did what and when, as CSV or with --json.")
@with_config
def specimens(
    *,
    config: Config,
    name: str | None,
    model: str | None,
    since: str | None,
    until: str | None,
    as_json: bool,
    as_csv: bool,
    as_hl7: bool,
    as_audit: bool,
) -> None:
    """List specimens and their counts, the oldest first."""
    if as_json + as_csv + as_hl7 > 1 or (as_hl7 and as_audit):
        raise UsageError("choose one of --json, --csv and --hl7; --audit works only with --json or --csv")
    now = time.time()
    with closing(open_journal_readonly(config.data_directory)) as journal:
        specimen_ids = find_specimens(
            journal,
            name=name and escape_non_utf8(name),
            model=model and escape_non_utf8(model),
            since=None if since is None else parse_time(since, now=now),
            until=None if until is None else parse_time(until, now=now, end_of_day=True),
        )
        if name is not None and not specimen_ids:
            raise BenchsideError(f"no specimen named {name!r} matches")
        tracked_ids: Iterable[int] = (
            specimen_ids if sys.stdout.isatty() else track_progress(specimen_ids, "Writing specimens")
        )
        entries = (entry for specimen_id in tracked_ids for entry in iter_audit_entries(journal, specimen_id))
        counts = (_load_count(journal, specimen_id) for specimen_id in tracked_ids)
        if as_json:
            lines = (entry._asdict() for entry in entries) if as_audit else counts
            sys.stdout.buffer.writelines(msgspec.json.encode(line) + b"\n" for line in lines)
        elif as_audit:
            write_table(sys.stdout, AuditEntry._fields, entries)
        elif as_csv:
            _write_differentials(list(counts), config)
        elif as_hl7:
            messages = (
                encode_current_message(journal, count, config.lis) for count in counts if count.versions
            )
            sys.stdout.buffer.writelines(message + b"\n" for message in messages)
        else:
            for count in counts:
                print_line(_format_count_summary(count))
            if not specimen_ids:
                click.echo("No specimen matches.", err=True)
        sys.stdout.flush()


def _load_count(journal: Connection, specimen_id: int) -> SpecimenCount:
    """Load a count in one read transaction, so that it matches its signatures while the daemon writes."""
    journal.execute("BEGIN")
    try:
        return load_specimen(journal, specimen_id).count
    finally:
        journal.execute("ROLLBACK")


def _format_count_summary(count: SpecimenCount) -> str:
    signed = count.signed
    state = f"version {signed.version} signed by {signed.by}" if signed else count.state
    cells = ", ".join(
        f"{cell_count} {label}" for label, cell_count in (count.counts | count.counted_apart).items()
    )
    name = f"{count.model}/{count.specimen}"
    return f"{count.last_image_at} {name}: {state}; {cells or 'no cell'}. {count.message}"


def _write_differentials(counts: list[SpecimenCount], config: Config) -> None:
    """Write `counts` as CSV. The standard classes always have columns, so that the layout is stable."""
    signed_counts = [count.versions[-1] for count in counts if count.versions]
    counted_labels = (label for count in signed_counts for label in count.counts | count.counted_apart)
    labels = sort_labels([*DISPLAY_NAMES, *config.specimens.classes, *counted_labels])
    columns = [*_COLUMNS, *(f"{label}_{unit}" for label in labels for unit in ("cells", "percent"))]
    absolute_labels = [WHITE_CELLS, *labels]
    rows = (
        [
            *[*_iter_row_values(count, labels), *[None] * len(columns)][: len(columns)],
            *_list_film_values(count, absolute_labels),
        ]
        for count in counts
    )
    write_table(
        sys.stdout, [*columns, *_FILM_COLUMNS, *(f"{label}_absolute" for label in absolute_labels)], rows
    )


def _get_exported_version(count: SpecimenCount) -> SpecimenCount | None:
    """Return the last signed version, also during an amendment. A voided specimen has none."""
    return count.versions[-1] if count.versions and not count.voided else None


def _list_film_values(count: SpecimenCount, absolute_labels: list[str]) -> list[object]:
    """Return the CSV values of `count` for `_FILM_COLUMNS` and the absolute counts."""
    signed = _get_exported_version(count)
    patient, film = (signed and signed.patient) or PatientData(), (signed and signed.film) or FilmFindings()
    absolute_counts = signed.absolute.counts if signed and signed.absolute else {}
    return [
        *(
            patient.id,
            patient.birth_date and patient.birth_date.isoformat(),
            patient.sex,
            patient.white_count,
        ),
        *(film.describe_red_cells(), film.describe_platelets(), film.describe_parasites()),
        signed and "; ".join(value.text for value in signed.critical),
        signed and signed.signed and signed.signed.few_cells_reason,
        count.voided and count.voided.reason,
        *map(absolute_counts.get, absolute_labels),
    ]


def _iter_row_values(count: SpecimenCount, labels: list[str]) -> Iterator[object]:
    """Yield the CSV values of `count` for `_COLUMNS` and the classes. Only signed figures are given."""
    signed = _get_exported_version(count) or count
    yield from (count.specimen, count.number, count.model, " ".join(signed.model_versions), count.state)
    if signature := signed.signed:
        yield from (signature.version, signature.by, signature.at, signature.comment, signature.reason)
        yield from (count.unreviewed.images if count.unreviewed else 0, signed.images)
        differential = signed.differential
        yield from (
            (differential.white_cells, str(differential.flagged).lower()) if differential else (None, None)
        )
        yield signed.excluded
        for label in labels:
            cell_count = (signed.counts | signed.counted_apart).get(label, 0)
            yield from (
                (cell_count, signed.compute_percent(cell_count))
                if cell_count or differential
                else (None, None)
            )

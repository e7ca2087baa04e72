"""`benchside results`: lists stored results, or exports reviewed cells as a data set."""

import re
import sqlite3
import sys
import time
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import click

from benchside.commands.options import with_config
from benchside.commands.printing import print_result
from benchside.commands.result_table import print_result_table
from benchside.config import Config
from benchside.errors import BenchsideError, UsageError
from benchside.journal.database import open_journal_readonly
from benchside.journal.search import ResultFilter, find_images, iter_results, list_newest_results
from benchside.kinds.registry import (
    load_presenters,
)
from benchside.results import Result, decode_result, escape_non_utf8
from benchside.runtime.progress import track_progress

_SECONDS_PER_UNIT = {"s": 1, "m": 60, "min": 60, "h": 3600, "d": 86_400, "w": 604_800}


def parse_time(text: str, *, now: float, end_of_day: bool = False) -> float:
    """Parse `text`, a date, a time or an age relative to `now`, into seconds since the epoch.

    It is local time unless it has an offset. Only year-first dates are accepted, since other orders are
    ambiguous. With `end_of_day`, a date without a time means the end of that day.
    """
    normalized_text = text.strip().lower()
    if age_match := re.fullmatch(r"(\d+(?:\.\d+)?) ?(min|[smhdw])", normalized_text):
        return now - float(age_match[1]) * _SECONDS_PER_UNIT[age_match[2]]
    if normalized_text in ("today", "yesterday"):
        normalized_text = str(
            datetime.fromtimestamp(now).date() - timedelta(days=normalized_text == "yesterday")
        )
    try:
        date_match = re.match(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", normalized_text)
        if date_match is None:
            raise ValueError
        time_text = normalized_text[date_match.end() :].upper().replace("Z", "+00:00")
        parsed_time = datetime.fromisoformat(
            f"{date_match[1]}-{date_match[2]:0>2}-{date_match[3]:0>2}{time_text}"
        )
        return (parsed_time + timedelta(days=end_of_day and not time_text)).timestamp()
    except (ValueError, OverflowError):
        raise UsageError(
            f"{text!r} is not a time: write 2027-01-31, '2027-01-31 14:00', today, or an age such as 2h or 7d"
        ) from None


@click.command()
@click.option("--since", metavar="TIME", help="From this local time or date, or this long ago (2h, 7d).")
@click.option("--until", metavar="TIME", help="Up to this time. A date includes its whole day.")
@click.option("--id", "image", metavar="NAME", help="Only the image with this name, id or number in the log.")
@click.option("--specimen", metavar="NAME", help="Only this specimen.")
@click.option("--model", metavar="NAME", help="Only this model.")
@click.option(
    "--status",
    "statuses",
    type=click.Choice(["ok", "uncertain", "rejected"], case_sensitive=False),
    multiple=True,
    help="Only this status. May be repeated.",
)
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the latest N.")
@click.option("--json", "as_json", is_flag=True, help="Print one result a line, as it was delivered.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV that is safe in a spreadsheet.")
@click.option("--cells", is_flag=True, help="Print CSV with a row for each cell of a field.")
@click.option(
    "--export",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Write the reviewed cells as a data set for `benchside train`.",
)
@with_config
def results(
    *,
    config: Config,
    since: str | None,
    until: str | None,
    image: str | None,
    last: int | None,
    as_json: bool,
    as_csv: bool,
    cells: bool,
    export: Path | None,
    **filter_options: Any,
) -> None:
    """List stored results, the oldest first. They are the model's answers, without corrections."""
    if sum([as_json, as_csv or cells, export is not None]) > 1:
        raise UsageError("choose one of --json, --csv and --export")
    if export and last:
        raise UsageError("--last cannot be combined with --export; narrow it with --since or --specimen")
    if export:
        filter_options["model"] = filter_options["model"] or config.default_model
    now = time.time()
    result_filter = ResultFilter(
        since=None if since is None else parse_time(since, now=now),
        until=None if until is None else parse_time(until, now=now, end_of_day=True),
        **filter_options,
    )
    if (
        result_filter.since is not None
        and result_filter.until is not None
        and result_filter.since > result_filter.until
    ):
        raise UsageError(f"--since {since} is later than --until {until}")
    with closing(open_journal_readonly(config.data_directory)) as journal:
        has_pending = False
        if image is not None:
            has_result_by_id = _find_images_or_raise(journal, escape_non_utf8(image))
            result_filter, has_pending = (
                replace(result_filter, image_ids=tuple(has_result_by_id)),
                not all(has_result_by_id.values()),
            )
        if export:
            for presenter in load_presenters():
                presenter.export_reviews(journal, config, result_filter, export)
            return
        stored_results = (
            reversed(list_newest_results(journal, result_filter, limit=last))
            if last
            else iter_results(journal, result_filter)
        )
        bodies: Iterable[bytes] = (stored.body for stored in stored_results)
        if not sys.stdout.isatty():
            bodies = track_progress(bodies, "Writing results")
        if as_json:
            sys.stdout.buffer.writelines(body + b"\n" for body in bodies)
        elif as_csv or cells:
            print_result_table(map(decode_result, bodies), row_per_cell=cells)
        elif not _print_results(map(decode_result, bodies)) and not has_pending:
            click.echo("No result matches.", err=True)
        sys.stdout.flush()


def _find_images_or_raise(journal: sqlite3.Connection, name: str) -> dict[int, bool]:
    has_result_by_id = find_images(journal, name)
    for image_id in (image_id for image_id, has_result in has_result_by_id.items() if not has_result):
        click.echo(f"Image {image_id} is stored, and waits for its answer.", err=True)
    if not has_result_by_id:
        raise BenchsideError(
            f"the journal has no image {name!r}; `benchside status` shows files that are waiting or ignored"
        )
    return has_result_by_id


def _print_results(decoded_results: Iterable[Result]) -> bool:
    """Print one line for each of `decoded_results`, and return whether there were any."""
    result = None
    for result in decoded_results:
        name = "/".join(filter(None, [result.model.name, result.specimen, result.id]))
        print_result(result, name=f"{result.received_at} {name}", as_json=False)
    return result is not None

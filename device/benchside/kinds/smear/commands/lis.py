"""`benchside lis`: tests the interface to the LIS, and resends, releases or discards its messages."""

import asyncio
import getpass
import os
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from sqlite3 import Connection

import click

from benchside.commands.options import echo_json, json_option, with_config
from benchside.commands.printing import print_line
from benchside.commands.results import parse_time
from benchside.config import Config
from benchside.errors import BenchsideError, UsageError
from benchside.journal.database import open_journal_readonly
from benchside.kinds.smear.lis import messages, sample
from benchside.kinds.smear.lis.client import LisUnreachableError
from benchside.kinds.smear.lis.descriptions import describe_message
from benchside.kinds.smear.lis.requests import LisAction, LisRequest, send_lis_request
from benchside.results import escape_non_utf8
from benchside.specimens.queries import find_specimens
from benchside.summary import pluralise

_specimen_option = click.option("--specimen", "name", metavar="ID", help="The latest specimen of this name.")


@click.group()
def lis() -> None:
    """Test the interface to the laboratory information system, and manage its messages."""


@lis.command("test")
@click.option("--accession", default="BENCHSIDE-TEST", show_default=True, help="The number of a test order.")
@click.option("--patient", default="BENCHSIDE-TEST", show_default=True, help="The id of a test patient.")
@click.option("--print", "print_only", is_flag=True, help="Print the message, and send nothing.")
@with_config
def send_test(*, config: Config, accession: str, patient: str, print_only: bool) -> None:
    """Send an invented count, marked as a test, and show the answer. Needs no daemon."""
    if (settings := config.lis) is None:
        raise UsageError("the config has no `lis`")
    text, control_id = sample.encode_test_message(
        settings, config.specimens, accession=accession, patient_id=patient
    )
    if print_only:
        sys.stdout.buffer.write(text.replace(b"\r", b"\n"))
        return
    click.echo(f"Sending message {control_id} to {settings.address}", err=True)
    try:
        outcome = asyncio.run(sample.send_test_message(settings, text, control_id))
    except LisUnreachableError as error:
        raise BenchsideError(f"the LIS at {settings.address} cannot be reached: {error}") from None
    print_line(": ".join(filter(None, outcome)))
    sys.exit(outcome.state not in messages.DELIVERED_STATES)


@lis.command("pending")
@with_config
@json_option
def list_pending(*, config: Config, as_json: bool) -> None:
    """List the messages that are not delivered, and why."""
    with closing(open_journal_readonly(config.data_directory)) as journal:
        pending_messages = messages.list_pending_messages(journal)
    for message in pending_messages:
        if as_json:
            keys = "accession", "specimen_id", "version", "result_status", "state", "detail", "control_id"
            echo_json({key: getattr(message, key) for key in keys})
        else:
            print_line(f"{_format_message(message)} {message.detail}".rstrip())
    if not pending_messages:
        click.echo("No message is pending.", err=True)


@lis.command("resend")
@_specimen_option
@click.option(
    "--since", metavar="TIME", help="All with a last image from this time or date, or this long ago (7d)."
)
@click.option("--unsent", is_flag=True, help="Only counts that have had no message, or only test messages.")
@with_config
def resend_counts(*, config: Config, name: str | None, since: str | None, unsent: bool) -> None:
    """Send signed counts again, or for the first time."""
    if (name is None) == (since is None):
        raise UsageError("give either --specimen or --since")
    with closing(open_journal_readonly(config.data_directory)) as journal:
        if name is not None:
            specimen_ids = [_find_specimen(journal, name)]
        else:
            start = parse_time(since or "", now=time.time())
            specimen_ids = messages.list_reportable_specimens(journal, since=start)
        if unsent:
            specimen_ids = [
                specimen_id
                for specimen_id in specimen_ids
                if all(message.is_test for message in messages.list_specimen_messages(journal, specimen_id))
            ]
    _execute_requests(config, "resend", specimen_ids)


@lis.command("release")
@_specimen_option
@click.option("--restored", is_flag=True, help="All that are held after a restore.")
@with_config
def release_messages(*, config: Config, name: str | None, restored: bool) -> None:
    """Send held messages. First check that the LIS has no newer result."""
    if (name is None) != restored:
        raise UsageError("give either --specimen or --restored")
    with closing(open_journal_readonly(config.data_directory)) as journal:
        specimen_ids = (
            messages.list_restored_specimens(journal) if name is None else [_find_specimen(journal, name)]
        )
    _execute_requests(config, "release", specimen_ids)


@lis.command("discard")
@click.option("--specimen", "name", metavar="ID", required=True, help="The latest specimen of this name.")
@with_config
def discard_messages(*, config: Config, name: str) -> None:
    """Stop sending a specimen's pending messages."""
    with closing(open_journal_readonly(config.data_directory)) as journal:
        specimen_id = _find_specimen(journal, name)
    _execute_requests(config, "discard", [specimen_id])


def _find_specimen(journal: Connection, name: str) -> int:
    if not (
        specimen_ids := find_specimens(
            journal, name=escape_non_utf8(name), model=None, since=None, until=None
        )
    ):
        raise BenchsideError(f"no specimen is named {name!r}")
    return specimen_ids[-1]


def _execute_requests(config: Config, action: LisAction, specimen_ids: Sequence[int]) -> None:
    """Request `action` for each specimen, and print the resulting state of its messages."""
    user, refusal_count = os.environ.get("SUDO_USER") or getpass.getuser(), 0
    with closing(open_journal_readonly(config.data_directory)) as journal:
        for specimen_id in specimen_ids:
            if refusal := send_lis_request(config.data_directory, LisRequest(action, specimen_id, user)):
                click.echo(f"specimen number {specimen_id}: {refusal}", err=True)
                refusal_count += 1
                continue
            for message in messages.list_current_messages(journal, specimen_id):
                print_line(_format_message(message))
            sys.stdout.flush()
    if refusal_count:
        raise BenchsideError(f"nothing changed for {pluralise(refusal_count, 'specimen')}")
    if not specimen_ids:
        click.echo("No specimen matches.", err=True)


def _format_message(message: messages.LisMessage) -> str:
    return f"{message.accession} (number {message.specimen_id}): {describe_message(message)}"

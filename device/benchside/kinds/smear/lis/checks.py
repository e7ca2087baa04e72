"""Checks the LIS's connection and codes, and lists the messages that need a person."""

import asyncio
from collections.abc import Iterator
from contextlib import closing

import msgspec

from benchside.config import Config
from benchside.doctor.finding import Finding
from benchside.errors import BenchsideError
from benchside.journal.database import open_journal_readonly
from benchside.kinds.smear.classes import DISPLAY_NAMES
from benchside.kinds.smear.lis import codes
from benchside.kinds.smear.lis.client import LisUnreachableError, connect_lis
from benchside.kinds.smear.lis.descriptions import describe_message
from benchside.kinds.smear.lis.messages import list_pending_messages
from benchside.kinds.smear.lis.settings import LisSettings
from benchside.kinds.smear.morphology import RED_CELL_TERMS

_CONNECT_TIMEOUT_S = 5
_MAX_LISTED_MESSAGES = 10


def check_lis(config: Config) -> Iterator[Finding]:
    """Yield the findings for the LIS in `config`. It connects, but sends no message."""
    if (settings := config.lis) is None:
        return
    yield asyncio.run(_check_connection(settings))
    if settings.test_mode:
        fix = "remove lis.test_mode to go live"
        yield Finding(
            "warning", "lis.test_mode", "results are marked as tests, which an LIS does not file", fix
        )
    if unknown_keys := _find_unknown_code_keys(config, settings):
        message = f"lis.codes has {', '.join(unknown_keys)}, which no blood count reports"
        yield Finding(
            "warning", "lis.unknown_code", message, "correct the key, unless it is another model's label"
        )
    yield from _check_messages(config)


async def _check_connection(settings: LisSettings) -> Finding:
    try:
        async with connect_lis(
            msgspec.structs.replace(settings, timeout_s=min(settings.timeout_s, _CONNECT_TIMEOUT_S))
        ):
            return Finding("ok", "lis.reachable", f"the LIS at {settings.address} accepts connections")
    except LisUnreachableError as error:
        fix = "check lis.host, lis.port and lis.tls, and that its MLLP listener runs; signed counts wait"
        return Finding(
            "problem", "lis.unreachable", f"the LIS at {settings.address} cannot be reached: {error}", fix
        )


def _find_unknown_code_keys(config: Config, settings: LisSettings) -> list[str]:
    labels = {*DISPLAY_NAMES, *config.specimens.classes}
    known_keys = {*codes.LOINC, *RED_CELL_TERMS, codes.PARASITES, codes.ORDERED_WHITE_COUNT}
    return [
        key
        for key in settings.codes
        if key not in known_keys and key.removesuffix(codes.ABSOLUTE_SUFFIX) not in labels
    ]


def _check_messages(config: Config) -> Iterator[Finding]:
    """Yield a finding for each message that is stuck. The LIS's own words stay out of the report."""
    try:
        with closing(open_journal_readonly(config.data_directory)) as journal:
            messages = [message for message in list_pending_messages(journal) if message.state != "queued"]
    except BenchsideError:
        # The storage checks report journal errors.
        return
    for message in messages[:_MAX_LISTED_MESSAGES]:
        yield Finding(
            "problem",
            f"lis.{'held' if message.is_held else message.state}",
            f"specimen {message.accession!r} (number {message.specimen_id}): {describe_message(message)}",
            "log in to the page and open LIS, or run `benchside lis pending`",
        )

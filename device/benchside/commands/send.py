"""`benchside send`: publishes images and waits for their results."""

import asyncio
import contextlib
import logging
import sys
from pathlib import Path

import click

from benchside.bundle.store import ModelStore
from benchside.client.send import Sender
from benchside.commands.options import json_option, with_broker
from benchside.commands.printing import print_result
from benchside.config import Config
from benchside.errors import BenchsideError
from benchside.imaging.files import find_files
from benchside.inputs import collect_inputs
from benchside.results import Result, escape_non_utf8
from benchside.runtime.progress import show_progress


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--model", metavar="NAME", help="Default: leukemia.")
@click.option("--specimen", metavar="ID", help="Count the images towards this specimen.")
@click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    default=30,
    metavar="SECONDS",
    show_default=True,
    help="Give up after this long without any result.",
)
@json_option
@with_broker
def send(
    paths: tuple[Path, ...],
    model: str | None,
    specimen: str | None,
    timeout: float,
    as_json: bool,
    config: Config,
) -> None:
    """Publish images over MQTT and wait for their results. Exits with 1 if any is rejected or unanswered."""
    config.mqtt.address  # noqa: B018 (says at once that no broker is set)
    manifest = None
    with contextlib.suppress(BenchsideError):
        # The appliance may have models that are not installed on this machine.
        manifest = ModelStore(config.data_directory).resolve_model(model or config.default_model)[1].manifest
    inputs = collect_inputs(find_files(paths), manifest, config.limits)
    files, readers = (
        [image_input.path for image_input in inputs],
        {image_input.path: image_input.read for image_input in inputs},
    )
    failure_count = 0
    logging.basicConfig(format="benchside: %(message)s")

    def on_result(path: Path, result: Result) -> None:
        nonlocal failure_count
        failure_count += result.status == "rejected"
        print_result(result, name=escape_non_utf8(str(path)), as_json=as_json)
        counter.advance()

    def on_failure(path: Path, reason: str) -> None:
        nonlocal failure_count
        failure_count += 1
        click.echo(f"{escape_non_utf8(str(path))}: {reason}", err=True)
        counter.advance()

    async def run_sender() -> None:
        await Sender(
            config.mqtt,
            iter(files),
            read_file=lambda path: readers[path](),
            model=model or config.default_model,
            specimen=specimen or None,
            timeout_s=timeout,
            on_result=on_result,
            on_failure=on_failure,
            on_warning=lambda text: click.echo(f"benchside: {text}", err=True),
        ).run()

    with show_progress("sending", len(files)) as counter:
        asyncio.run(run_sender())
    sys.exit(int(failure_count > 0))

"""`benchside capture`: feeds the running daemon with the fields of a camera or a video file."""

import signal
import subprocess
import sys
from pathlib import Path

import click

from benchside.commands.options import with_config
from benchside.config import Config
from benchside.errors import BenchsideError, UsageError
from benchside.kinds.smear.capture.messages import Hello, ReaderJob, resolve_source
from benchside.results import escape_non_utf8


@click.command()
@click.argument("source", type=click.Path(path_type=Path))
@click.option("--specimen", required=True, metavar="NAME", help="The specimen that the fields belong to.")
@click.option("--model", metavar="NAME", help="Default: the daemon's camera.model, or its default model.")
@with_config
def capture(*, config: Config, source: Path, specimen: str, model: str | None) -> None:
    """Take fields from SOURCE: a camera, such as 0 or /dev/video0, or a video file.

    A field is taken once, when the slide rests and is in focus. Ctrl-C ends the capture.
    """
    path = str(resolve_source(source))
    if path != escape_non_utf8(path):
        raise UsageError(f"{escape_non_utf8(path)} cannot be opened, since its name is not UTF-8")
    job = ReaderJob(
        data_directory=str(config.data_directory.root),
        source=path,
        hello=Hello(escape_non_utf8(specimen), model and escape_non_utf8(model)),
    )
    while True:
        with subprocess.Popen(
            job.build_command(), env=job.build_environment(), start_new_session=True
        ) as reader:
            # The reader has the fields that it took counted before it exits.
            for signal_number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                signal.signal(signal_number, lambda *_, reader=reader: reader.send_signal(signal.SIGINT))
        if not job.must_restart(reader.returncode):
            break
        click.echo(f"benchside: camera {path} crashed or hung its reader, which starts again", err=True)
        job.waits_for_source = True
    if reader.returncode < 0 and reader.returncode != -signal.SIGINT:
        raise BenchsideError(f"{path} crashed or hung its decoder; the fields before that are counted")
    sys.exit(abs(reader.returncode))

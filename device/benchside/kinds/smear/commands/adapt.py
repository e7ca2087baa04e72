"""`benchside adapt`: fits a model to this lab's microscope."""

import contextlib
import os
import tempfile
from pathlib import Path

import click

from benchside.bundle.bundle import open_bundle
from benchside.bundle.store import ModelStore
from benchside.commands.models import deploy_bundle
from benchside.commands.options import echo_json, encoding_option, json_option, with_config
from benchside.config import Config
from benchside.errors import BenchsideError, UsageError

# The daemon keeps serving during adaptation, and has priority.
_NICENESS = 10


@click.command()
@click.option("--model", metavar="NAME", help="The model, or with --out a bundle. Default: the config's.")
@click.option(
    "--from",
    "table",
    metavar="LABELS.csv",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A table of path, label and patient, in place of the reviewed cells.",
)
@encoding_option
@click.option(
    "--out",
    metavar="BUNDLE",
    type=click.Path(path_type=Path),
    help="Write the bundle here, and switch nothing.",
)
@click.option("--dry-run", is_flag=True, help="Show the figures, and change nothing.")
@with_config
@json_option
def adapt(
    model: str | None,
    table: Path | None,
    encoding: str | None,
    out: Path | None,
    dry_run: bool,
    config: Config,
    as_json: bool,
) -> None:
    """Fit a model to this lab from its reviewed cells, and put it in service if it is better.

    It shows the figures before and after, cross-validated by specimen. `models rollback` undoes it.
    """
    from benchside.journal.database import open_journal_readonly
    from benchside.kinds.smear.adaptation import adaptation, sources

    store, requested_model = ModelStore(config.data_directory), model or config.default_model
    if out and out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise UsageError(f"{out} already exists; choose an empty or new directory for --out")
    if not (out or dry_run):
        store.require_models([requested_model])
    name, current = store.resolve_model(requested_model)
    base, bundled = adaptation.select_base_bundle(store, name, current)
    os.nice(_NICENESS)
    with contextlib.ExitStack() as stack:
        if table:
            images = sources.load_from_table(table, config.limits, encoding)
        else:
            db = stack.enter_context(contextlib.closing(open_journal_readonly(config.data_directory)))
            images = sources.load_from_reviews(db, config.data_directory, name, config.limits)
        if out:
            out.absolute().parent.mkdir(parents=True, exist_ok=True)
        temporary_directory = tempfile.TemporaryDirectory(
            prefix=".benchside-", dir=out.absolute().parent if out else None
        )
        draft_directory = Path(stack.enter_context(temporary_directory), "bundle")
        draft_directory.mkdir()
        report = adaptation.adapt_bundle(
            base, images, config.fields, draft_directory, is_bundled=bundled, served_bundle=current
        )
        if not as_json:
            click.echo(f"{report.to_text()}\n")
        version = None if report.refusal or dry_run else open_bundle(draft_directory).version
        if version and out:
            draft_directory.replace(out)
        elif version:
            origin = f"adapted from {base.version} to {report.cell_count:,} cells"
            deploy_bundle(config.data_directory, name, open_bundle(draft_directory), origin)
    if as_json:
        echo_json(
            {"name": name, "version": version, "in_service": bool(version and not out), "report": report}
        )
    if report.refusal:
        raise BenchsideError(f"Nothing was changed. {report.refusal}")
    if as_json:
        return
    if dry_run:
        click.echo("It would be better. Nothing was changed.")
    elif out:
        click.echo(f"Wrote {out}, version {version}. Put it in service with `benchside models add`.")
    else:
        click.echo(f"{name} is now at version {version}. `benchside models rollback {name}` undoes that.")

"""`benchside results --export`: writes the reviewed cells as a data set."""

import sqlite3
from pathlib import Path

import click

from benchside.bundle.store import ModelStore
from benchside.config import Config
from benchside.journal.search import ResultFilter
from benchside.kinds.smear.counts.export import export_reviewed
from benchside.kinds.smear.spec import CellGeometry


def export_cells(
    journal: sqlite3.Connection, config: Config, query: ResultFilter, output_directory: Path
) -> None:
    store = ModelStore(config.data_directory)
    rules = store.open_current(query.model).manifest.fields if query.model in store.list_names() else None
    exported = export_reviewed(
        journal,
        config.data_directory,
        query,
        output_directory,
        geometry=rules or CellGeometry(),
        limits=config.limits,
    )
    label_counts = ", ".join(f"{number} {label}" for label, number in exported.label_counts.most_common())
    click.echo(f"{output_directory / 'labels.csv'}: {label_counts}; specimens: {exported.specimen_count}")
    if exported.missing_count:
        click.echo(
            f"{exported.missing_count} more were reviewed, but their pictures have been removed.", err=True
        )

"""`benchside baseline`: simple models on tables and on histograms of scans."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from benchside.commands.options import encoding_option, json_option
from benchside.errors import UsageError
from benchside.kinds.scan.spec import VolumeOptions
from benchside_training.commands.options import EXISTING_FILE, EXISTING_PATH, OUTPUT_DIRECTORY

if TYPE_CHECKING:
    from benchside_training.baselines.building import Baseline

Command = Callable[..., None]

_LEARNER_NAMES = ("logistic", "svm", "network", "boosting", "forest")


def _parse_name_list(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    import csv

    rows = csv.reader(values, skipinitialspace=True)
    return list(dict.fromkeys(name.strip() for row in rows for name in row if name.strip()))


def _parse_normal_ranges(
    _context: click.Context, _option: click.Parameter, values: tuple[str, ...]
) -> dict[str, tuple[float, float]]:
    ranges = {}
    for value in values:
        name, _, bounds = value.rpartition("=")
        try:
            low, high = map(float, bounds.split(":"))
        except ValueError:
            low = high = float("nan")
        if not (name and float("-inf") < low <= high < float("inf")):
            raise click.BadParameter(f"{value!r} is not COLUMN=LOW:HIGH, as in glucose=3.9:5.5")
        ranges[name] = low, high
    return ranges


def _parse_orientation(_context: click.Context, _option: click.Parameter, value: str | None) -> VolumeOptions:
    try:
        return VolumeOptions(orientation=value)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _make_name_list_option(*declarations: str, **settings: Any) -> Callable[[Command], Command]:
    return click.option(*declarations, multiple=True, callback=_parse_name_list, metavar="A,B", **settings)


_decimal_option = click.option(
    "--decimal",
    type=click.Choice([".", ","]),
    help="The decimal separator, for ambiguous numbers such as 1.234.",
)
_orientation_option = click.option(
    "--orientation",
    "options",
    callback=_parse_orientation,
    metavar="RAS",
    help="The axes of scans whose headers do not state them.",
)


def _add_baseline_options(command: Command) -> Command:
    options = (
        _make_name_list_option("--target", "targets", required=True, help="The columns to predict."),
        click.option("--out", type=OUTPUT_DIRECTORY, help="A new directory for the model and report."),
        click.option(
            "--patient", metavar="COLUMN", help="The patient ids, or `none` if each row is another person."
        ),
        click.option(
            "--cohort",
            type=EXISTING_FILE,
            help="A table that gives each patient a partition, and may give targets.",
        ),
        _make_name_list_option("--categorical", help="Columns whose numbers are codes."),
        click.option("--positive", metavar="CLASS", help="Of two classes, the one to look for."),
        click.option(
            "--threshold",
            type=click.FloatRange(0, 1),
            help="Give the positive class from this probability on.",
        ),
        click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, help="The random seed."),
        _decimal_option,
        encoding_option,
        json_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.group()
def baseline() -> None:
    """Fit simple models that a deep network must outperform, and predict with them."""


@baseline.command()
@click.argument("data", type=EXISTING_FILE)
@_make_name_list_option("--features", required=True, help="The columns to predict from, or `all`.")
@_make_name_list_option("--exclude", help="Columns to leave out of `all`.")
@click.option(
    "--normal",
    multiple=True,
    callback=_parse_normal_ranges,
    metavar="COLUMN=LOW:HIGH",
    help='Split a feature into "too low" and "too high".',
)
@click.option(
    "--model", "learners", multiple=True, type=click.Choice(_LEARNER_NAMES), help="Try only these kinds."
)
@_add_baseline_options
def table(
    features: list[str],
    exclude: list[str],
    normal: dict[str, tuple[float, float]],
    learners: tuple[str, ...],
    out: Path | None,
    as_json: bool,
    **baseline_options: Any,
) -> None:
    """Compare five kinds of classifier on the rows of a CSV or TSV file."""
    from benchside_training.baselines.building import BaselineOptions, build_table_baseline

    _build_and_report(
        lambda: build_table_baseline(
            BaselineOptions(**baseline_options),
            features,
            exclude=exclude,
            normal_ranges=normal,
            learners=learners,
        ),
        out,
        as_json,
    )


@baseline.command()
@click.argument("data", type=EXISTING_PATH)
@_orientation_option
@_add_baseline_options
def histogram(options: VolumeOptions, out: Path | None, as_json: bool, **baseline_options: Any) -> None:
    """Predict numbers and classes from block histograms of brain scans.

    DATA is a table with a `path` column, or a directory that contains one as labels.csv.
    """
    from benchside_training.baselines.building import BaselineOptions, build_histogram_baseline

    _build_and_report(
        lambda: build_histogram_baseline(BaselineOptions(**baseline_options), options), out, as_json
    )


@baseline.command()
@click.argument("model", type=EXISTING_PATH)
@click.argument("paths", type=EXISTING_PATH, nargs=-1, required=True)
@_orientation_option
@_decimal_option
@encoding_option
@json_option
def predict(
    model: Path,
    paths: tuple[Path, ...],
    options: VolumeOptions,
    decimal: str | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Print CSV with a saved MODEL's answers for tables of new rows, or for scans."""
    import msgspec

    from benchside.tables.writing import write_table
    from benchside_training.baselines import prediction
    from benchside_training.baselines.saved_model import load_baseline_model

    baseline_model = load_baseline_model(model)
    predictions = prediction.predict_paths(baseline_model, paths, options, decimal, encoding)
    if as_json:
        click.echo(msgspec.json.Encoder().encode_lines(predictions), nl=False)
    else:
        write_table(sys.stdout, *prediction.to_table(baseline_model, predictions))
    if any(prediction.status == "rejected" for prediction in predictions):
        sys.exit(1)


def _build_and_report(
    build_baseline: Callable[[], Baseline], output_directory: Path | None, as_json: bool
) -> None:
    import msgspec

    from benchside_training.baselines import reports
    from benchside_training.baselines.saved_model import MODEL_FILE
    from benchside_training.reports.report import encode_report_json, write_report

    if output_directory and output_directory.exists() and any(output_directory.iterdir()):
        raise UsageError(f"{output_directory} is not empty; give --out a new directory")
    result = build_baseline()
    for warning in reports.collect_warnings(result):
        click.echo(f"warning: {warning}", err=True)
    if not as_json:
        click.echo(
            "\n".join(line for selection in result.selections for line in reports.format_summary(selection))
        )
    if not (output_directory or as_json):
        return
    report = reports.build_baseline_report(result)
    if as_json:
        click.echo(encode_report_json(report), nl=False)
    if output_directory:
        write_report(report, output_directory / "report.html")
        (output_directory / MODEL_FILE).write_bytes(msgspec.json.encode(result.model))
        click.echo(f"Wrote {output_directory / MODEL_FILE} and {output_directory / 'report.html'}", err=True)

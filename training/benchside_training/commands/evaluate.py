"""`benchside evaluate`: scores a run or a bundle on new patients, and writes a report."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from benchside.commands.options import encoding_option, json_option
from benchside.errors import UsageError
from benchside_training.commands.options import EXISTING_PATH

if TYPE_CHECKING:
    from benchside_training.reports.report import ScoreReport


@click.command()
@click.argument("model")
@click.argument("data", nargs=-1, type=EXISTING_PATH)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    help="The HTML file, or a directory for report.html. The JSON goes beside it. Default: "
    "MODEL-report.html.",
)
@click.option(
    "--positive", metavar="LABEL", help="The label of the headline metrics. Default: the critical one."
)
@click.option(
    "--precision",
    type=click.Choice(["auto", "float", "int8"]),
    default="auto",
    help="Which of a bundle's networks to score. Default: the one that this CPU would serve.",
)
@click.option(
    "--retrain-control",
    is_flag=True,
    help="For the shuffled-label control, train the whole run again instead of a new head. As slow as train.",
)
@encoding_option
@json_option
def evaluate(
    model: str,
    data: tuple[Path, ...],
    out: Path | None,
    positive: str | None,
    precision: Literal["auto", "float", "int8"],
    retrain_control: bool,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Score MODEL on DATA, and write an HTML report and a JSON.

    MODEL is a run directory, a bundle or a model's name. DATA is laid out as for `train`; patients that the
    model was trained on are excluded, and each lab is also scored separately. Without DATA, a run is scored
    on its own test patients and the labs that it held out.
    """
    from benchside.bundle.store import ModelStore
    from benchside.config import load_config
    from benchside_training.evaluation import lesion_report
    from benchside_training.evaluation.bundle_evaluation import evaluate_bundle
    from benchside_training.evaluation.data_selection import EvaluationData
    from benchside_training.evaluation.model_report import build_model_report
    from benchside_training.evaluation.retraining import retrain_with_shuffled_labels
    from benchside_training.evaluation.run_evaluation import evaluate_run
    from benchside_training.runs import is_run_directory, open_run

    temporary_directory = click.get_current_context().with_resource(
        tempfile.TemporaryDirectory(prefix="benchside-")
    )
    evaluation_data, retrained_control = (
        EvaluationData(data, encoding, Path(temporary_directory)) if data else None,
        None,
    )
    if is_run_directory(Path(model)):
        run = open_run(Path(model))
        if run.is_detector:
            raise UsageError(f"{model} is a detector's run and has no labels; its scores are in history.json")
        report_path = _prepare_report_path(out, run.directory.resolve().name)
        if run.record.mri and run.record.mri.lesions:
            _write_and_print_report(
                lesion_report.build_run_report(run, evaluation_data), report_path, as_json=as_json
            )
            return
        _check_positive(positive, run.record.labels)
        results = evaluate_run(run, evaluation_data)
        if retrain_control:
            retrained_control = retrain_with_shuffled_labels(
                run, data[0] if data else None, positive=positive
            )
    else:
        name, bundle = ModelStore(load_config(None).data_directory).resolve_model(model)
        if evaluation_data is None:
            raise UsageError(f"{model} is a bundle, which contains no images: give DATA to score it on")
        report_path = _prepare_report_path(out, name)
        if bundle.manifest.mri and bundle.manifest.mri.lesions:
            _write_and_print_report(
                lesion_report.build_bundle_report(name, bundle, evaluation_data), report_path, as_json=as_json
            )
            return
        if retrain_control:
            raise UsageError(f"--retrain-control needs a run directory, and {model} is a bundle")
        if precision == "int8" and not bundle.manifest.networks["main"].int8:
            raise UsageError(f"{model} has no INT8 network")
        _check_positive(positive, bundle.manifest.labels)
        results = evaluate_bundle(name, bundle, evaluation_data, precision=precision)

    _write_and_print_report(
        build_model_report(results, positive=positive, retrained_control=retrained_control),
        report_path,
        as_json=as_json,
    )
    if results.reader.rejected:
        raise SystemExit(1)


def _write_and_print_report(report: ScoreReport, report_path: Path, *, as_json: bool) -> None:
    from benchside_training.reports.report import encode_report_json, write_report

    json_path = write_report(report, report_path)
    for warning in report.warnings:
        click.echo(f"Warning: {warning}", err=True)
    if as_json:
        click.echo(encode_report_json(report), nl=False)
    else:
        _print_summary(report)
    click.echo(f"Wrote {report_path} and {json_path}", err=as_json)


def _prepare_report_path(out: Path | None, name: str) -> Path:
    """Return the report's path. Its directory is created now, so that a bad path fails before scoring."""
    if out is None:
        return Path(f"{name}-report.html")
    if out.suffix.lower() == ".json":
        out = out.with_suffix(".html")
    report_path = out if out.suffix.lower() in (".html", ".htm") else out / "report.html"
    report_path.parent.mkdir(parents=True, exist_ok=True)
    return report_path


def _check_positive(positive: str | None, labels: tuple[str, ...]) -> None:
    if positive is not None and positive not in labels:
        raise UsageError(f"--positive {positive} is not one of the model's labels: {', '.join(labels)}")


def _print_summary(report: ScoreReport) -> None:
    from benchside_training.reports.report import Headline

    lines = dict(report.facts)
    for section in report.sections:
        for block in section.blocks:
            if isinstance(block, Headline):
                lines |= block.metrics
    width = max(map(len, lines))
    for name, value in lines.items():
        click.echo(f"{name:<{width}}  {value}")

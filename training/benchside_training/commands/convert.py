"""`benchside convert`."""

import math
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from benchside.commands.options import encoding_option
from benchside.errors import UsageError
from benchside_training.commands.options import EXISTING_FILE, EXISTING_PATH, size_option

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from benchside.bundle.bundle import Bundle
    from benchside_convert.source import ModelSource


@click.command()
@click.argument("model", type=EXISTING_PATH)
@click.option(
    "--out", required=True, metavar="BUNDLE", type=click.Path(path_type=Path), help="The bundle's directory."
)
@click.option(
    "--data", type=EXISTING_PATH, help="Images for the guard and INT8. For a run: where its data is now."
)
@encoding_option
@click.option("--weights", type=EXISTING_FILE, help="The prototxt's caffemodel.")
@click.option(
    "--labels", metavar="A,B|FILE", help="The labels in the net's order, or a file with one on each line."
)
@click.option(
    "--mean", metavar="B,G,R|FILE", help="One value, one for each channel, or a .binaryproto or .npy image."
)
@click.option("--scale", metavar="S", help="What pixel - mean is multiplied by, such as 0.017 or 1/255.")
@size_option
@click.option("--rgb", is_flag=True, help="The net takes RGB, and --mean is in that order.")
@click.option("--critical", metavar="LABEL", help="The label that must not be missed; needs labelled --data.")
@click.option("--card", type=EXISTING_FILE, help="Markdown for the model card: data, licence and limits.")
@click.option(
    "--into", metavar="MODEL", help="Add the run to this model, as its cell detector or its first stage."
)
@click.option("--no-int8", is_flag=True, help="Do not try a second IR in 8 bits.")
@click.option("--force", is_flag=True, help="Replace the bundle that is at --out.")
def convert(
    model: Path,
    out: Path,
    data: Path | None,
    encoding: str | None,
    into: str | None,
    no_int8: bool,
    force: bool,
    **prototxt_options: Any,
) -> None:
    """Convert a run directory or any Caffe classifier into a verified bundle.

    MODEL is a run directory, or a prototxt with --weights and --labels whose input is (pixel - mean) x scale
    in BGR. Nothing is written unless the IR agrees with Caffe, fits FP16 and compiles for the Myriad X.
    """
    from benchside_convert import conversion
    from benchside_convert.card import describe_bundle

    conversion.check_destination(out, overwrite=force)
    used_options = [name for name, value in prototxt_options.items() if value]
    if used_options and model.is_dir():
        raise UsageError(
            f"--{used_options[0]} is for a prototxt; a run directory has all that `convert` needs"
        )
    if into:
        bundle = _extend_model(model, into, out, data, int8=not no_int8, overwrite=force)
        click.echo(f"Wrote {out}, version {bundle.version}")
        return
    calibration_data = None
    if model.is_dir():
        from benchside_training.bundling.calibration_data import load_run_calibration_data
        from benchside_training.bundling.source import build_run_source
        from benchside_training.runs import open_run

        run = open_run(model)
        if run.is_detector:
            raise UsageError(f"{model} is a detector's run; name the smear model that gets it with --into")
        source = build_run_source(run)
        calibration_data = load_run_calibration_data(run, source, data, int8=not no_int8)
    else:
        if prototxt_options["critical"] and data is None:
            raise UsageError("--critical needs labelled images in --data, from which its threshold is fitted")
        source = _build_prototxt_source(model, **prototxt_options)
        if data is not None:
            from benchside_training.bundling.calibration_data import load_dataset_calibration_data

            calibration_data = load_dataset_calibration_data(
                source, data, int8=not no_int8, encoding=encoding
            )
    bundle = conversion.convert_model(
        source,
        out,
        calibration_data=calibration_data,
        overwrite=force,
        report_step=_report_step,
    )
    guard = bundle.manifest.guard
    for note in (*source.notes, *(guard.notes if guard else ())):
        click.echo(f"Note: {note}", err=True)
    click.echo(f"Wrote {out}, version {bundle.version}")
    for name, fact in describe_bundle(bundle.manifest).items():
        click.echo(f"  {name}: {fact}")


def _extend_model(
    run_directory: Path,
    base_model: str,
    output_directory: Path,
    data: Path | None,
    *,
    int8: bool,
    overwrite: bool,
) -> "Bundle":
    from benchside.bundle.store import ModelStore
    from benchside.config import load_config
    from benchside_convert.detector import add_detector
    from benchside_convert.first_stage import add_first_stage
    from benchside_training.bundling.detector_tiles import load_detector_tiles
    from benchside_training.bundling.source import build_run_source
    from benchside_training.runs import open_run

    run = open_run(run_directory)
    source, (_, base) = (
        build_run_source(run),
        ModelStore(load_config(None).data_directory).resolve_model(base_model),
    )
    if run.is_detector:
        tiles = load_detector_tiles(run, data) if int8 else None
        return add_detector(source, base, output_directory, tiles=tiles, overwrite=overwrite)
    from benchside_training.bundling.calibration_data import load_run_calibration_data

    calibration_data = load_run_calibration_data(run, source, data, int8=int8)
    return add_first_stage(
        source, calibration_data, base, output_directory, overwrite=overwrite, report_step=_report_step
    )


def _report_step(step: str) -> None:
    click.echo(step, err=True)


def _build_prototxt_source(
    prototxt: Path,
    *,
    weights: Path | None,
    labels: str | None,
    mean: str | None,
    scale: str | None,
    size: tuple[int, int] | None,
    rgb: bool,
    critical: str | None,
    card: Path | None,
) -> "ModelSource":
    from benchside_convert.third_party import read_classifier

    if weights is None or labels is None:
        raise UsageError(
            "give a run directory, or a prototxt with --weights FILE.caffemodel and --labels a,b"
        )
    names = parse_labels(labels)
    if critical is not None and critical not in names:
        raise UsageError(f"--critical {critical} is not among the labels")
    source = read_classifier(
        prototxt,
        weights,
        names,
        mean=None if mean is None else parse_mean(mean),
        scale=None if scale is None else parse_scale(scale),
        size=size,
        rgb=rgb,
    )
    return replace(
        source, critical_label=critical, card=card.read_text("utf-8-sig", "replace") if card else ""
    )


def parse_labels(text: str) -> tuple[str, ...]:
    """Parse `text` as a comma-separated list, or as the path of a file with one label per line."""
    if "," not in text and Path(text).is_file():
        try:
            lines = Path(text).read_text("utf-8-sig").strip().splitlines()
        except UnicodeDecodeError:
            raise UsageError(f"--labels: {text} is not UTF-8 text") from None
        parts = [line for line in lines if line.strip()] if lines[1:] else "".join(lines).split(",")
    else:
        parts = text.split(",")
    names = tuple(part.strip() for part in parts)
    if len(names) < 2 or not all(names):
        raise UsageError(f"--labels: '{text}' is neither two or more names with commas, nor a file of them")
    if duplicates := [name for name, count in Counter(names).items() if count > 1]:
        raise UsageError(f"--labels: '{duplicates[0]}' is listed twice")
    return names


def parse_mean(text: str) -> "NDArray[np.float32]":
    import numpy as np

    from benchside_convert.data_layers import read_mean_image

    if Path(text).is_file():
        return read_mean_image(Path(text))
    values = [_parse_float_or_nan(part) for part in re.split(r"\s*[,;]\s*|\s+", text.strip(" []()"))]
    if not all(abs(value) <= 255 for value in values):
        raise UsageError(f"--mean: '{text}' is neither pixel values such as 104,117,123, nor a file")
    return np.array(values, np.float32)


def parse_scale(text: str) -> float:
    numerator, slash, denominator = text.partition("/")
    scale = (
        _parse_float_or_nan(numerator) / (_parse_float_or_nan(denominator) or math.nan)
        if slash
        else _parse_float_or_nan(numerator)
    )
    if not 1e-6 <= scale <= 1e3:
        raise UsageError(f"--scale: '{text}' is not one positive number, such as 0.017 or 1/255")
    return scale


def _parse_float_or_nan(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan

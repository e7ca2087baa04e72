"""`benchside inspect`."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import click

from benchside.errors import UsageError
from benchside_training.commands.options import EXISTING_FILE, size_option

if TYPE_CHECKING:
    from benchside_convert.inspection import NetSummary

_DRAWING_SUFFIXES = (".svg", ".png", ".pdf")


@click.command()
@click.argument("net")
@click.option(
    "--draw",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Draw it as .svg, .png or .pdf.",
)
@size_option
@click.option(
    "--weights", type=EXISTING_FILE, help="A caffemodel, which can show the input size of a train/test net."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the table.")
def inspect(
    net: str, draw: Path | None, size: tuple[int, int] | None, weights: Path | None, as_json: bool
) -> None:
    """Print a net's layers, shapes, parameters and memory as Caffe reports them, and draw it.

    NET is a prototxt, a run directory, a bundle, a bundled model, or a recipe such as allcnn (with two
    labels).
    """
    import msgspec

    from benchside_convert.inspection import inspect_net

    if draw is not None and draw.suffix.lower() not in _DRAWING_SUFFIXES:
        raise UsageError(f"--draw: {draw} does not end in {', '.join(_DRAWING_SUFFIXES)}")
    with tempfile.TemporaryDirectory() as temporary_directory:
        inspection = inspect_net(_find_prototxt(net, Path(temporary_directory)), weights=weights, size=size)
    click.echo(msgspec.json.encode(inspection) if as_json else _format_layer_table(inspection))
    if draw is not None:
        from benchside_convert.drawing import draw_net

        draw_net(inspection, draw)


def _find_prototxt(net: str, temporary_directory: Path) -> Path:
    from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
    from benchside_convert.deploy import DEPLOY_FILENAME

    path = Path(net)
    if path.is_file() and path.suffix.lower() not in (".yaml", ".yml"):
        return path
    for directory in (path, BUNDLED_MODELS_DIRECTORY / net):
        if (directory / DEPLOY_FILENAME).is_file():
            return directory / DEPLOY_FILENAME

    from benchside_convert.caffe.schema import write_text
    from benchside_training.classifier.recipe import Recipe
    from benchside_training.nets.backbones import build_classifier_net
    from benchside_training.recipes.reading import (
        find_recipe,
        list_built_in_recipes,
        read_recipe,
        read_recipe_kind,
    )

    if not path.is_file() and net.lower() not in list_built_in_recipes():
        raise UsageError(
            f"{net} is not a prototxt, a directory with a {DEPLOY_FILENAME}, a bundled model or a recipe"
        )
    recipe_path = find_recipe(net)
    if read_recipe_kind(recipe_path) != "classifier":
        raise UsageError(f"the net of the recipe {net} depends on its data; inspect a run of it")
    recipe = read_recipe(recipe_path, Recipe)
    write_text(
        temporary_directory / DEPLOY_FILENAME,
        build_classifier_net(recipe.backbone, recipe.preparation, 2, head="fc")[0].message,
    )
    return temporary_directory / DEPLOY_FILENAME


def _format_layer_table(inspection: "NetSummary") -> str:
    from benchside_convert.inspection import format_shape

    rows = [("layer", "type", "output", "parameters", "bytes", "reads")]
    for layer in inspection.layers:
        shapes = ", ".join(dict.fromkeys(map(format_shape, layer.shapes)))
        parameters = f"{layer.parameters:,}" if layer.parameters else ""
        rows.append((layer.name, layer.type, shapes, parameters, f"{layer.bytes:,}", ", ".join(layer.reads)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            f"{cell:{alignment}{width}}" for cell, alignment, width in zip(row, "<<<>><", widths, strict=True)
        ).rstrip()
        for row in rows
    ]
    totals = [
        f"Parameters: {inspection.parameters:,} ({inspection.parameter_bytes:,} bytes)",
        f"Memory required for data: {inspection.data_bytes:,} bytes",
    ]
    return "\n".join([inspection.name, "", *lines, "", *totals, *inspection.notes])

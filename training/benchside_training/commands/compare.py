"""`benchside compare`."""

from pathlib import Path

import click

from benchside.commands.options import encoding_option
from benchside.errors import UsageError
from benchside_training.commands.options import EXISTING_PATH, OUTPUT_DIRECTORY, gpu_option


@click.command()
@click.argument("recipe")
@click.argument("data", type=EXISTING_PATH)
@click.option(
    "--out",
    required=True,
    metavar="FOLDER",
    type=OUTPUT_DIRECTORY,
    help="The directory for report.html and a run directory for each route.",
)
@click.option("--epochs", type=click.IntRange(min=1), help="Train no stage for longer than this.")
@click.option("--quick", is_flag=True, help="A smoke run on a few patients.")
@click.option(
    "--weights",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path),
    help="The pretrained caffemodel, in place of the backbone's own.",
)
@encoding_option
@gpu_option
def compare(
    recipe: str,
    data: Path,
    out: Path,
    epochs: int | None,
    quick: bool,
    weights: Path | None,
    encoding: str | None,
    gpu: int | None,
) -> None:
    """Compare four ways to train a stroke RECIPE, on the same patients.

    They are frozen features with a linear SVM, a new head on a frozen backbone, selective fine-tuning, and
    random initialisation. Repeat the command to resume it.
    """
    from benchside_training.evaluation import comparison
    from benchside_training.recipes.reading import find_recipe, read_recipe_kind
    from benchside_training.reports.report import ReportTable
    from benchside_training.trainers.job import TrainingJob

    recipe_path = find_recipe(recipe)
    if read_recipe_kind(recipe_path) != "stroke":
        raise UsageError(
            f"compare takes recipes of the kind stroke, and {recipe} is of the kind "
            f"{read_recipe_kind(recipe_path)}"
        )
    job = TrainingJob(
        recipe_file=recipe_path,
        data_path=data,
        encoding=encoding,
        output_directory=out,
        quick=quick,
        weights=weights,
        gpu=gpu,
    )
    report = comparison.compare_routes(job, epochs=epochs)
    table = next(block for block in report.sections[0].blocks if isinstance(block, ReportTable))
    rows = [[str(cell) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())
    click.echo(f"Wrote {out / comparison.REPORT_FILE}")

"""`benchside augment`."""

from pathlib import Path

import click

from benchside.commands.options import encoding_option
from benchside.errors import UsageError
from benchside_training.commands.options import EXISTING_PATH


@click.command()
@click.argument("recipe_name", metavar="RECIPE")
@click.argument("data", type=EXISTING_PATH)
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    help="A .png or .jpg file for a contact sheet, or a directory for a data set.",
)
@click.option(
    "--copies",
    type=click.IntRange(1, 100),
    default=8,
    show_default=True,
    help="Augmented copies of each image.",
)
@encoding_option
def augment(recipe_name: str, data: Path, out: Path, copies: int, encoding: str | None) -> None:
    """Write a recipe's augmented images.

    The data is split first, as `train` splits it, and only training images are augmented. `train` does not
    need this command: it augments on the fly.
    """
    from benchside.imaging.files import IMAGE_SUFFIXES
    from benchside_training.classifier.augmentation_export import write_contact_sheet, write_dataset
    from benchside_training.classifier.critical_label import check_critical_label
    from benchside_training.classifier.name_checks import warn_about_missing_names
    from benchside_training.classifier.recipe import Recipe
    from benchside_training.classifier.selection import select_data
    from benchside_training.datasets.leakage import check_split_leakage
    from benchside_training.datasets.reading import read_dataset
    from benchside_training.recipes.reading import find_recipe, read_recipe, read_recipe_kind

    recipe_path = find_recipe(recipe_name)
    if (kind := read_recipe_kind(recipe_path)) != "classifier":
        raise UsageError(f"augment takes a classifier's recipe, and {recipe_name} is of the kind {kind}")
    recipe = read_recipe(recipe_path, Recipe)
    dataset = read_dataset(data, encoding=encoding)
    for warning in dataset.warnings:
        click.echo(f"Warning: {warning}", err=True)
    warn_about_missing_names(recipe_path, recipe, dataset)
    split = select_data(dataset, recipe).split
    check_critical_label(recipe_path, recipe, {sample.label for sample in split.train})
    if out.suffix.lower() in IMAGE_SUFFIXES:
        if out.resolve() in {sample.path.resolve() for sample in dataset.samples}:
            raise UsageError(f"{out} is one of the data set's images; choose another --out")
        write_contact_sheet(out, split.train, recipe, copies)
        click.echo(f"Wrote {out}. The first column is unchanged.")
    else:
        check_split_leakage(split)
        click.echo(f"Wrote {write_dataset(out, split, recipe, copies):,} images and {out / 'labels.csv'}.")

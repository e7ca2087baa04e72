"""`benchside slices`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from benchside.errors import UsageError
from benchside_training.commands.options import EXISTING_FILE

if TYPE_CHECKING:
    from benchside.kinds.scan.spec import MriConfig


@click.command()
@click.argument("files", nargs=-1, required=True, type=EXISTING_FILE)
@click.option(
    "--out", default="slices.png", show_default=True, type=click.Path(dir_okay=False, path_type=Path)
)
@click.option("--recipe", help="Slice by this stroke recipe's rules. Default: stroke-volumes.")
@click.option("--model", metavar="NAME|BUNDLE", help="Slice by this model's rules.")
@click.option("--mask", type=EXISTING_FILE, help="A lesion mask to outline.")
@click.option("--orientation", metavar="LAS", help="The axes of a volume whose header does not state them.")
@click.option(
    "--volume", type=click.IntRange(min=0), metavar="N", help="Which volume of a 4-D series, from 0."
)
@click.option("--register", type=click.Choice(["header", "rigid"]), help="Align a study's modalities.")
@click.option("--correct-bias", is_flag=True, help="Correct the coil's bias field (N4).")
def slices(
    files: tuple[Path, ...],
    out: Path,
    recipe: str | None,
    model: str | None,
    mask: Path | None,
    correct_bias: bool,
    **volume_options: Any,
) -> None:
    """Write a contact sheet of the network inputs for one study.

    FILES are a volume, a zip or an image of a slice, or up to three volumes to be shown as channels.
    """
    from msgspec.structs import replace

    from benchside.kinds.scan.spec import VolumeOptions
    from benchside_training.datasets.samples import write_image
    from benchside_training.trainers.stroke.contact_sheet import (
        adapt_rules_to_files,
        extract_slices_from_files,
        get_channel_names,
        render_contact_sheet,
    )
    from benchside_training.trainers.stroke.recipe import DataRecipe

    if out.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise UsageError(f"--out must end in .png or .jpg, and is {out}")
    if out.exists() and any(out.samefile(file) for file in filter(None, (*files, mask))):
        raise UsageError(f"--out would overwrite {out}, which is an input")
    try:
        options = VolumeOptions(**volume_options)
    except ValueError as error:
        raise UsageError(str(error)) from None
    rules = _load_mri_rules(recipe, model)
    rules = rules if recipe or model else adapt_rules_to_files(files, rules)
    rules = replace(rules, correct_bias=correct_bias or rules.correct_bias)
    study_slices = extract_slices_from_files(files, mask, DataRecipe(mri=rules, volumes=options))
    write_image(out, render_contact_sheet(study_slices, rules))
    count_text = "1 slice" if len(study_slices) == 1 else f"{len(study_slices)} slices"
    click.echo(f"Wrote {out}: {count_text} with the channels {', '.join(get_channel_names(rules))}")


def _load_mri_rules(recipe: str | None, model: str | None) -> MriConfig:
    from benchside.bundle.store import ModelStore
    from benchside.config import load_config
    from benchside_training.recipes.reading import find_recipe, read_recipe, read_recipe_kind
    from benchside_training.trainers.diffusion.recipe import DiffusionRecipe
    from benchside_training.trainers.stroke.recipe import StrokeRecipe

    if recipe and model:
        raise UsageError("give --recipe or --model, not both")
    if model:
        rules = ModelStore(load_config(None).data_directory).resolve_model(model)[1].manifest.mri
    else:
        recipe_path = find_recipe(recipe or "stroke-volumes")
        rules = (
            read_recipe(recipe_path, StrokeRecipe).mri if read_recipe_kind(recipe_path) == "stroke" else None
        )
        rules = (
            read_recipe(recipe_path, DiffusionRecipe).mri
            if read_recipe_kind(recipe_path) == "diffusion"
            else rules
        )
    if rules is None:
        raise UsageError(f"{model or recipe} is not for MRI")
    return rules

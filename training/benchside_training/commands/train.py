"""`benchside train`."""

from pathlib import Path

import click

from benchside.commands.options import encoding_option
from benchside.errors import UsageError
from benchside_training.commands.options import EXISTING_FILE, EXISTING_PATH, OUTPUT_DIRECTORY, gpu_option


@click.command()
@click.argument("recipe")
@click.argument("data", nargs=-1, required=True, type=EXISTING_PATH)
@click.option("--out", required=True, metavar="RUN", type=OUTPUT_DIRECTORY, help="The run directory.")
@click.option("--hold-out", metavar="LAB", multiple=True, help="Do not train on this lab, and test on it.")
@click.option(
    "--artefacts",
    metavar="TABLE",
    multiple=True,
    type=EXISTING_FILE,
    help="Boxes or points on red cells and parasites, for a smear model to tell from white cells.",
)
@click.option("--quick", is_flag=True, help="A smoke run of under two minutes.")
@click.option(
    "--weights",
    metavar="FILE|MODEL|random",
    help="Start from this caffemodel, from a model whose labels are kept, or from random weights.",
)
@click.option(
    "--teacher",
    metavar="RUN",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Distil this earlier run.",
)
@click.option("--card", type=EXISTING_FILE, help="Markdown for the model card: credit and limits.")
@encoding_option
@gpu_option
def train(
    recipe: str,
    data: tuple[Path, ...],
    out: Path,
    hold_out: tuple[str, ...],
    artefacts: tuple[Path, ...],
    quick: bool,
    weights: str | None,
    teacher: Path | None,
    card: Path | None,
    encoding: str | None,
    gpu: int | None,
) -> None:
    """Train a model in Caffe.

    RECIPE is a YAML file or a built-in name, such as leukemia, all, allcnn, frozen, resnet18, stroke,
    chest or cell-detector. DATA is a labels.csv, a directory for each class, or a public data set in its
    original layout; give several to train on several labs. Repeat the command to resume an interrupted run.
    """
    from benchside.bundle.store import ModelStore
    from benchside.config import load_config
    from benchside_convert.caffe.toolchain import Toolchain
    from benchside_training.recipes.reading import find_recipe
    from benchside_training.trainers.job import TrainingJob
    from benchside_training.trainers.registry import load_trainer

    weights_path, bundle = None, None
    if weights and weights != "random":
        store = ModelStore(load_config(None).data_directory)
        if Path(weights).is_file():
            weights_path = Path(weights).absolute()
        elif weights in store.list_names() or Path(weights).is_dir():
            bundle = store.resolve_model(weights)[1]
        else:
            raise UsageError(f"--weights: there is no file {weights}, and no model of that name")
    job = TrainingJob(
        recipe_file=find_recipe(recipe),
        data_path=data[0],
        extra_data_paths=data[1:],
        artefact_tables=artefacts,
        encoding=encoding,
        hold_out=hold_out,
        output_directory=out,
        quick=quick,
        weights=weights_path,
        bundle=bundle,
        random_init=weights == "random",
        teacher=teacher,
        card=card.read_text("utf-8-sig", "replace") if card else "",
        gpu=gpu,
    )
    if gpu is not None:
        Toolchain.find(gpu=gpu)
    load_trainer(job.kind)(job)
    if job.kind == "detector":
        click.echo(f"Trained {out}. Add it to a smear model with `benchside convert --into`.")
    else:
        click.echo(
            f"Trained {out}. Score it with `benchside evaluate`, or bundle it with `benchside convert`."
        )

"""Trains a classifier recipe on labelled images into a run directory, plus one per fold."""

from collections import Counter

from benchside.bundle.bundle import Bundle
from benchside.errors import UsageError
from benchside_training.classifier.artefact_samples import select_artefact_samples
from benchside_training.classifier.critical_label import check_critical_label
from benchside_training.classifier.name_checks import warn_about_missing_names
from benchside_training.classifier.recipe import Recipe
from benchside_training.classifier.selection import select_data, subsample_split
from benchside_training.classifier.training import train_classifier
from benchside_training.datasets.leakage import check_split_leakage
from benchside_training.datasets.reading import read_dataset
from benchside_training.datasets.samples import Sample
from benchside_training.datasets.split import Split
from benchside_training.nets.backbones import find_backbone
from benchside_training.trainers.job import TrainingJob
from benchside_training.trainers.run_setup import prepare_run, resolve_initial_weights


def train(job: TrainingJob) -> None:
    recipe = job.read_recipe(Recipe)
    recipe = recipe.to_quick_recipe() if job.quick else recipe
    backbone = find_backbone(recipe.backbone)
    data = read_dataset(job.data_path, *job.extra_data_paths, encoding=job.encoding)
    warn_about_missing_names(job.recipe_file, recipe, data)
    selection = select_data(data, recipe, job.hold_out)
    split = subsample_split(selection.split, recipe.seed) if job.quick else selection.split
    folds = {
        job.output_directory / f"fold{fold_number}": fold
        for fold_number, fold in enumerate(selection.folds, 1)
    }
    splits, warnings = {job.output_directory: split, **folds}, selection.warnings
    present_labels = {sample.label for sample in split.train}
    check_critical_label(
        job.recipe_file, recipe, present_labels.union(job.bundle.manifest.labels if job.bundle else ())
    )
    if job.bundle:
        warnings += _build_inheritance_warnings(job.bundle, present_labels)
    artefact_samples = _select_artefacts(job, recipe, selection.split)
    digest = artefact_samples and ", ".join(
        f"{count} artefacts of {lab}"
        for lab, count in Counter(sample.lab for sample in artefact_samples).items()
    )
    record_fields = prepare_run(job, recipe, splits, data.root, warnings=warnings, digest=digest or None)
    check_split_leakage(*splits.values())
    weights = resolve_initial_weights(job, backbone)
    for run_directory, run_split in splits.items():
        train_classifier(
            recipe,
            run_split,
            run_directory,
            weights=weights,
            bundle=job.bundle,
            teacher=job.teacher / run_directory.relative_to(job.output_directory) if job.teacher else None,
            artefact_samples=artefact_samples,
            gpu=job.gpu,
            title=job.name
            if run_directory == job.output_directory
            else f"{job.name}, {run_directory.name} of {len(folds)}",
            merge=selection.merge,
            held_out=selection.held_out,
            folds=tuple(fold.name for fold in folds) if run_directory == job.output_directory else (),
            **record_fields,
        )


def _select_artefacts(job: TrainingJob, recipe: Recipe, split: Split) -> list[Sample]:
    if not job.artefact_tables:
        return []
    if not (recipe.artefacts and recipe.fields):
        raise UsageError(f"--artefacts needs a recipe that sets `artefacts`, and {job.name} does not")
    return select_artefact_samples(
        job.artefact_tables, split, recipe.fields, seed=recipe.seed, encoding=job.encoding
    )


def _build_inheritance_warnings(bundle: Bundle, present_labels: set[str]) -> tuple[str, ...]:
    origin_warning = (
        f"It started from the model {bundle.version}, so patients whom that one learnt from are no test."
    )
    if not (absent_labels := [label for label in bundle.manifest.labels if label not in present_labels]):
        return (origin_warning,)
    return origin_warning, (
        f"The data has no {', '.join(absent_labels)}. Those labels are kept, but nothing here shows that "
        "they still "
        "work; `benchside adapt` is safer."
    )

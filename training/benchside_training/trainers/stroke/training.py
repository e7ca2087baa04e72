"""Trains a stroke recipe on a cohort into a run directory."""

import dataclasses
import sys
from pathlib import Path

from msgspec.structs import replace
from scipy.special import softmax

from benchside.errors import DataError, UsageError
from benchside.kinds.scan.spec import MriConfig
from benchside_training import runs
from benchside_training.datasets.samples import encode_labels
from benchside_training.datasets.split import Split
from benchside_training.datasets.studies import contains_volumes
from benchside_training.engine.forward import open_forward_pass
from benchside_training.guarding.atlas import fit_atlas
from benchside_training.nets.backbones import find_backbone
from benchside_training.recipes.reading import find_recipe
from benchside_training.runs import COHORT_FILE
from benchside_training.scoring.patients import STUDY_LABEL_COLUMN
from benchside_training.scoring.predictions import Predictions
from benchside_training.trainers.job import TrainingJob
from benchside_training.trainers.run_setup import check_output_directory, prepare_run, resolve_initial_weights
from benchside_training.trainers.stroke.card import format_model_card
from benchside_training.trainers.stroke.cohort import Cohort, audit_cohort
from benchside_training.trainers.stroke.recipe import StrokeRecipe
from benchside_training.trainers.stroke.routes import build_net, compute_slice_outputs, fit_route
from benchside_training.trainers.stroke.slice_extraction import extract_cohort_slices

# Patients of each target in each partition of a smoke run.
_QUICK_IMAGE_PATIENTS, _QUICK_VOLUME_PATIENTS = 16, 3
_EMPTY_SPLIT = Split((), (), ())


@dataclasses.dataclass(frozen=True)
class PreparedCohort:
    """An audited cohort whose slices are in `directory`. Any number of runs may train on it."""

    cohort: Cohort
    split: Split
    rules: MriConfig
    directory: Path
    digest: str


def train(job: TrainingJob) -> None:
    job, recipe = read_stroke_recipe(job)
    weights = require_initial_weights(job, recipe)
    train_route(job, recipe, prepare_cohort(job, recipe, [job]), weights)


def read_stroke_recipe(job: TrainingJob) -> tuple[TrainingJob, StrokeRecipe]:
    """Read the job's recipe. The built-in `stroke` is for images, so volumes get `stroke-volumes`."""
    if job.recipe_file == find_recipe("stroke") and contains_volumes(job.data_path, job.encoding):
        print("The data are volumes, so the recipe is stroke-volumes", file=sys.stderr)
        job = dataclasses.replace(job, recipe_file=find_recipe("stroke-volumes"))
    recipe = job.read_recipe(StrokeRecipe)
    build_net(recipe, 2)
    return job, recipe.limit_epochs(1) if job.quick else recipe


def require_initial_weights(job: TrainingJob, recipe: StrokeRecipe) -> Path | None:
    """Return the initial weights. Random ones must be requested explicitly.

    A cohort is too small to train a backbone from scratch.
    """
    weights = resolve_initial_weights(job, find_backbone(recipe.backbone))
    if weights is None and not job.random_init:
        example = "bvlc_reference_caffenet.caffemodel" if recipe.backbone == "caffenet" else "FILE"
        raise UsageError(f"{recipe.backbone} has no weights to download: give --weights {example}, or random")
    return weights


def prepare_cohort(
    job: TrainingJob, recipe: StrokeRecipe, dependent_jobs: list[TrainingJob]
) -> PreparedCohort:
    """Audit the cohort and extract its slices, unless one of `dependent_jobs` has already trained on them."""
    cohort, run_directory = audit_cohort(job.data_path, recipe, job.encoding), job.output_directory.absolute()
    is_volume_values = {study.is_volume for study in cohort.studies}
    if recipe.mri.level_mm is None and False in is_volume_values:
        raise DataError("this recipe is for volumes; for images, state their `level_mm` under `mri`")
    if job.quick:
        cohort = cohort.subsample(
            _QUICK_VOLUME_PATIENTS if True in is_volume_values else _QUICK_IMAGE_PATIENTS
        )
    print(f"Cohort: {cohort.format_summary()}", file=sys.stderr)
    digest = cohort.compute_digest()
    started_runs = [
        dependent_job.output_directory
        for dependent_job in dependent_jobs
        if (dependent_job.output_directory / runs.HISTORY_FILE).is_file()
    ]
    if started_runs:
        split = runs.read_split(run_directory, run_directory)
    else:
        check_output_directory(run_directory, {}, _EMPTY_SPLIT, run_directory)
        # An empty split marks the directory as a run directory, in case slice extraction is interrupted.
        runs.write_split(run_directory, _EMPTY_SPLIT, run_directory)
        cohort.write_csv(run_directory / COHORT_FILE)
        split = extract_cohort_slices(cohort, recipe, run_directory)
        runs.write_split(run_directory, split, run_directory)
    atlas = None if recipe.mri.level_mm is None else fit_atlas(split.train)
    return PreparedCohort(
        cohort, split, replace(recipe.mri, finding=cohort.finding, atlas=atlas), run_directory, digest
    )


def train_route(
    job: TrainingJob, recipe: StrokeRecipe, prepared_cohort: PreparedCohort, weights: Path | None
) -> runs.Run:
    """Train or resume one net in `job.output_directory`, then score the test patients once."""
    cohort, split, run_directory = prepared_cohort.cohort, prepared_cohort.split, job.output_directory
    record_fields = prepare_run(
        job,
        recipe,
        {run_directory: split},
        prepared_cohort.directory,
        warnings=cohort.warnings,
        digest=prepared_cohort.digest,
    )
    record = runs.RunRecord(
        labels=cohort.labels,
        preparation=recipe.preparation,
        outputs=build_net(recipe, len(cohort.labels))[1],
        critical_label=cohort.finding,
        max_missed=recipe.max_missed,
        subject=recipe.subject,
        merge=recipe.merge,
        mri=prepared_cohort.rules,
        **record_fields,
    )
    runs.write_run_record(run_directory, record)
    title = (
        job.name
        if run_directory.absolute() == prepared_cohort.directory
        else f"{job.name}, {run_directory.name}"
    )
    fit_route(recipe, split, cohort.labels, run_directory, weights=weights, gpu=job.gpu, title=title)
    with open_forward_pass(
        run_directory / runs.DEPLOY_FILE, run_directory / runs.WEIGHTS_FILE, gpu=job.gpu
    ) as forward:
        logits = compute_slice_outputs(forward, split.test, record.outputs["logits"], recipe)
    test_predictions = Predictions(
        cohort.labels,
        encode_labels(split.test, cohort.labels),
        softmax(logits, axis=1),
        [sample.patient for sample in split.test],
        columns={STUDY_LABEL_COLUMN: [sample.columns.get(STUDY_LABEL_COLUMN, "") for sample in split.test]},
    )
    runs.write_run_record(
        run_directory,
        replace(record, card=format_model_card(job.card, prepared_cohort.rules, split, test_predictions)),
    )
    return runs.open_run(run_directory)

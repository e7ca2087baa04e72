"""From a detector recipe and its tables to a run directory."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import msgspec
import numpy as np

from benchside.kinds.smear.detection import maps
from benchside.tables import normalize_name
from benchside_training import runs
from benchside_training.classifier.selection import subsample_split
from benchside_training.datasets.labs import resolve_lab_names, split_by_lab
from benchside_training.datasets.split import PARTITIONS, Split
from benchside_training.engine.plan import Forward, TrainingPlan
from benchside_training.engine.training_loop import train_net
from benchside_training.nets.backbones import INPUT_BLOB
from benchside_training.trainers.detector import net
from benchside_training.trainers.detector.annotations import AnnotationTable
from benchside_training.trainers.detector.batches import DetectorBatches
from benchside_training.trainers.detector.recipe import DetectorRecipe
from benchside_training.trainers.job import TrainingJob
from benchside_training.trainers.run_setup import prepare_run

_VALIDATION_STEPS, _QUICK_STEPS = 6, 10


def train_detector(job: TrainingJob) -> None:
    """Train the detector of `job`, or resume its run."""
    recipe = job.read_recipe(DetectorRecipe)
    tables = [AnnotationTable(job.data_path, dataset, job.encoding) for dataset in recipe.datasets]
    split, held_out = _split_samples(tables, recipe, job.hold_out)
    if job.quick:
        stages = tuple(msgspec.structs.replace(stage, epochs=1, warm_up=0) for stage in recipe.stages)
        recipe = msgspec.structs.replace(recipe, stages=stages, steps_per_epoch=_QUICK_STEPS)
        split = subsample_split(split, recipe.seed)
    metadata = prepare_run(job, recipe, {job.output_directory: split}, job.data_path, warnings=())
    record = runs.RunRecord(
        labels=(), preparation=maps.PREPARATION, outputs={maps.MAPS: maps.MAPS}, held_out=held_out, **metadata
    )
    runs.write_run_record(job.output_directory, record)

    def load_batches(partition: str) -> DetectorBatches:
        loaded = ((table.load_images(split[partition]), table.dataset.weight) for table in tables)
        datasets, weights = zip(*((images, weight) for images, weight in loaded if images), strict=True)
        return DetectorBatches(datasets, weights, recipe.batch)

    training_batches = load_batches("train")
    plan = TrainingPlan(
        net=net.build_training_net(recipe),
        deploy=net.build_deploy_net(recipe),
        stages=recipe.stages,
        steps_per_epoch=recipe.steps_per_epoch,
        load_batch=training_batches,
        validate=partial(_validate, load_batches("validation") if split.validation else training_batches),
        weights=job.weights,
        optimiser=recipe.optimiser,
        seed=recipe.seed,
        gpu=job.gpu,
        title=job.name,
    )
    train_net(plan, job.output_directory)


def _split_samples(
    tables: Sequence[AnnotationTable], recipe: DetectorRecipe, hold_out: Sequence[str]
) -> tuple[Split, tuple[str, ...]]:
    """Return the split by patient within each lab, and the names of the held-out labs."""
    ignored, not_white = (
        {normalize_name(label) for label in labels} for labels in (recipe.ignore, recipe.not_white_cells)
    )
    samples = [
        sample for table in tables for sample in table.samples if normalize_name(sample.label) not in ignored
    ]
    held_out = resolve_lab_names(samples, hold_out)
    split = split_by_lab(samples, held_out, seed=recipe.seed)
    partitions = (
        tuple(
            replace(sample, columns={})
            for sample in split[name]
            if normalize_name(sample.label) not in not_white
        )
        for name in PARTITIONS
    )
    return Split(*partitions), tuple(held_out)


def _validate(batches: DetectorBatches, forward: Forward) -> dict[str, float]:
    """Score the same augmented crops in each epoch, four to a tile, for the learning curve."""
    batch_list = [batches(step, np.random.default_rng([step, 0, 1])) for step in range(_VALIDATION_STEPS)]
    crops, targets, mask = (
        np.concatenate([batch[name] for batch in batch_list])
        for name in (INPUT_BLOB, net.TARGETS, net.LOSS_MASK)
    )

    def build_tiles(array: np.typing.NDArray[np.float32]) -> np.typing.NDArray[np.float32]:
        count = len(array) // 4
        return np.block(
            [[array[(2 * row + column) * count :][:count] for column in (0, 1)] for row in (0, 1)]
        )

    output, targets, mask = (
        forward({INPUT_BLOB: build_tiles(crops)}, [maps.MAPS])[maps.MAPS],
        *map(build_tiles, (targets, mask)),
    )
    is_scored = mask[:, maps.WHITE] > 0
    predicted, expected = (
        maps.compute_sigmoid(output[:, maps.WHITE][is_scored]),
        targets[:, maps.WHITE][is_scored],
    )
    scale_errors = (output - targets)[:, maps.LOG_SCALE][mask[:, maps.LOG_SCALE] > 0]
    return {
        # The soft Dice coefficient of the white map.
        "score": 2 * float(predicted @ expected) / float(predicted @ predicted + expected @ expected + 1e-9),
        "scale_error": float(np.abs(scale_errors).mean()),
    }

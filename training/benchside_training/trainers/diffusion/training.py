"""Trains a diffusion recipe on its source data into a run directory."""

import dataclasses
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from benchside.errors import DataError
from benchside.imaging.preprocessing import to_blob
from benchside.kinds.scan.lesions import LABELS, LESION
from benchside.kinds.scan.spec import MriConfig
from benchside.tables.writing import write_table
from benchside_training import runs
from benchside_training.datasets.samples import Sample, write_image
from benchside_training.datasets.split import PARTITIONS, Split, split_by_percent
from benchside_training.engine.forward import open_forward_pass
from benchside_training.engine.plan import Forward, Stage, TrainingPlan
from benchside_training.engine.training_loop import train_net
from benchside_training.nets.backbones import INPUT_BLOB
from benchside_training.runs import COHORT_FILE
from benchside_training.trainers.diffusion import net, training_data
from benchside_training.trainers.diffusion.batches import SyntheticBatchSampler
from benchside_training.trainers.diffusion.card import format_model_card
from benchside_training.trainers.diffusion.heads import HeadVolume, extract_lesion_shape, list_patients
from benchside_training.trainers.diffusion.recipe import DiffusionRecipe
from benchside_training.trainers.diffusion.scoring import (
    SCORES_FILE,
    StudyScore,
    StudyScores,
    build_caffe_segmenter,
    build_summary_table,
    can_rule_out,
    choose_clear_ml,
    score_studies,
)
from benchside_training.trainers.diffusion.training_data import RealStudy, TrainingSources
from benchside_training.trainers.job import TrainingJob
from benchside_training.trainers.run_setup import prepare_run

_FOLD_COUNT = 3
_EXAMPLE_COUNT, _VALIDATION_SLICES = 32, 96
_QUICK_FILES, _QUICK_CASES, _QUICK_STEPS = 8, 24, 10


def train(job: TrainingJob) -> None:
    recipe, run_directory = job.read_recipe(DiffusionRecipe), job.output_directory.absolute()
    sources = training_data.find_sources(job.data_path, recipe.folders, job.encoding)
    if job.quick:
        recipe, sources = _reduce_for_quick_run(recipe, sources)
    people = sorted({case.person for case in sources.cases})
    if len(people) < 2:
        raise DataError(f"scoring needs the real diffusion scans of two people, and there are {len(people)}")
    split = Split(
        tuple(Sample(run_directory / "examples" / f"{index:02d}.png", "") for index in range(_EXAMPLE_COUNT)),
        (),
        (),
    )
    record_fields = prepare_run(
        job,
        recipe,
        {job.output_directory: split},
        run_directory,
        warnings=sources.warnings,
        digest=sources.compute_digest(),
    )
    record = runs.RunRecord(
        labels=LABELS,
        preparation=recipe.preparation,
        outputs=net.OUTPUTS,
        critical_label=LESION,
        mri=recipe.mri,
        **record_fields,
    )
    runs.write_run_record(run_directory, record)

    real_heads = training_data.read_real_heads(sources.cases, recipe)
    trainer = _DiffusionTrainer(job, recipe, sources, real_heads)
    _write_examples(trainer.build_sampler(set(people)), split.train)
    partitions = _partition_people(real_heads, recipe, use_folds=len(people) < recipe.min_people_to_split)
    with (run_directory / COHORT_FILE).open("w", newline="", encoding="utf-8") as stream:
        write_table(
            stream,
            ("patient", "partition"),
            sorted((person, name) for name in partitions for person in partitions[name]),
        )
    train_and_score = (
        trainer.train_with_test_set if "test" in partitions else trainer.train_with_cross_validation
    )
    rules, scores = train_and_score(partitions)
    runs.write_json(run_directory / SCORES_FILE, scores)
    print(scores.method, file=sys.stderr)
    for row in build_summary_table(scores.studies)[1:]:
        print(f"  {row[0]}: {row[1]}; from the trace alone {row[2]}", file=sys.stderr)
    assert rules.lesions is not None
    sampler = trainer.build_sampler(partitions.get("train", set(people)))
    card = format_model_card(job.card, rules.lesions, sampler, scores)
    runs.write_run_record(run_directory, replace(record, mri=rules, card=card))


class _DiffusionTrainer:
    """Trains the model and its folds. The first stage uses no real scan, so they can all start from it."""

    def __init__(
        self,
        job: TrainingJob,
        recipe: DiffusionRecipe,
        sources: TrainingSources,
        real_heads: list[HeadVolume],
    ) -> None:
        self._job, self._recipe, self._cases, self._real_heads = job, recipe, sources.cases, real_heads
        self._run_directory = job.output_directory.absolute()
        self._simulation_sampler = SyntheticBatchSampler(
            recipe=recipe,
            simulated_heads=training_data.read_simulated_heads(sources.anatomy, recipe),
            real_heads=[],
            lesion_shapes=training_data.read_lesion_shapes(sources.shapes, recipe.mri),
            flair_slices=training_data.read_flair_slices(sources.flair, recipe.mri),
        )

    def build_sampler(self, people: set[str]) -> SyntheticBatchSampler:
        real_heads = [head for head in self._real_heads if head.name in people]
        shapes = [
            *self._simulation_sampler.lesion_shapes,
            *filter(None, map(extract_lesion_shape, real_heads)),
        ]
        return dataclasses.replace(self._simulation_sampler, real_heads=real_heads, lesion_shapes=shapes)

    def train_with_test_set(self, partitions: dict[str, set[str]]) -> tuple[MriConfig, StudyScores]:
        self._train_model(self._run_directory, partitions["train"])
        scores = self._score_model(self._run_directory, partitions["validation"], self._recipe.mri)
        rules = self._build_rules(
            [score for score in scores if not score.true_ml], rules_out=can_rule_out(scores)
        )
        test_scores = self._score_model(self._run_directory, partitions["test"], rules)
        return rules, StudyScores(method="These are its test patients, scored once.", studies=test_scores)

    def train_with_cross_validation(self, partitions: dict[str, set[str]]) -> tuple[MriConfig, StudyScores]:
        all_people = set().union(*partitions.values())
        controls = all_people - list_patients(self._real_heads)
        control_scores, scores = [], []
        for name, held_out in partitions.items():
            self._train_model(self._run_directory / name, all_people - held_out)
            control_scores += self._score_model(
                self._run_directory / name, held_out & controls, self._recipe.mri
            )
        for name, held_out in partitions.items():
            rules = self._build_rules([score for score in control_scores if score.person not in held_out])
            scores += self._score_model(self._run_directory / name, held_out, rules)
        self._train_model(self._run_directory, all_people)
        method = (
            "Each person is scored by a run of the same recipe that left that person out, with the limit for "
            "`ok` that the other folds give."
        )
        return self._build_rules(control_scores), StudyScores(method=method, studies=scores)

    def _build_rules(self, control_scores: Sequence[StudyScore], *, rules_out: bool = False) -> MriConfig:
        lesions = self._recipe.lesions
        clear_ml = choose_clear_ml(control_scores, lesions.clear_ml)
        return replace(self._recipe.mri, lesions=replace(lesions, clear_ml=clear_ml, rules_out=rules_out))

    def _train_model(self, run_directory: Path, people: set[str]) -> None:
        weights, stages = self._job.weights, [self._recipe.mixed]
        if self._simulation_sampler.simulated_heads:
            self._run_stages(
                self._run_directory / "simulated", self._simulation_sampler, [self._recipe.simulated], weights
            )
            weights = self._run_directory / "simulated" / runs.WEIGHTS_FILE
        else:
            stages.insert(0, self._recipe.simulated)
        self._run_stages(run_directory, self.build_sampler(people), stages, weights)

    def _run_stages(
        self,
        run_directory: Path,
        sampler: SyntheticBatchSampler,
        stages: Sequence[Stage],
        weights: Path | None,
    ) -> None:
        recipe = self._recipe
        title_suffix = "" if run_directory == self._run_directory else f", {run_directory.name}"
        plan = TrainingPlan(
            net=net.build_training_net(recipe),
            deploy=net.build_deploy_net(recipe),
            stages=stages,
            steps_per_epoch=recipe.steps_per_epoch,
            load_batch=sampler,
            validate=lambda forward: _validate_on_synthetic_slices(forward, sampler),
            weights=weights,
            optimiser=recipe.optimiser,
            # The second stage needs another seed, or it would begin with the first stage's lesions.
            seed=2 * recipe.seed + bool(sampler.real_heads),
            gpu=self._job.gpu,
            title=self._job.name + title_suffix,
        )
        train_net(plan, run_directory)

    def _score_model(self, run_directory: Path, people: set[str], rules: MriConfig) -> list[StudyScore]:
        cases: list[RealStudy] = [case for case in self._cases if case.person in people]
        with open_forward_pass(
            run_directory / runs.DEPLOY_FILE, run_directory / runs.WEIGHTS_FILE, gpu=self._job.gpu
        ) as forward:
            return score_studies(
                cases, build_caffe_segmenter(forward, self._recipe.preparation), rules, self._recipe.volumes
            )


def _validate_on_synthetic_slices(forward: Forward, sampler: SyntheticBatchSampler) -> dict[str, float]:
    """Return the mean Dice on a fixed set of synthetic slices, for the learning curve."""
    examples = (
        sampler.generate_example(np.random.default_rng([index, 0, 1])) for index in range(_VALIDATION_SLICES)
    )
    inputs, masks = (np.stack(arrays) for arrays in zip(*examples, strict=True))
    predicted = forward({INPUT_BLOB: to_blob(inputs, sampler.recipe.preparation)}, ["map"])["map"][:, 0] > 0
    overlaps = (predicted & (masks > 0.5)).sum(axis=(1, 2))
    totals = predicted.sum(axis=(1, 2)) + (masks > 0.5).sum(axis=(1, 2))
    return {"score": float((2 * overlaps / totals.clip(1)).sum() / max(np.count_nonzero(totals), 1))}


def _partition_people(
    real_heads: Sequence[HeadVolume], recipe: DiffusionRecipe, *, use_folds: bool
) -> dict[str, set[str]]:
    """Assign people to partitions or, with `use_folds`, to folds, stratified by whether they have a
    lesion.
    """
    patients = list_patients(real_heads)
    people = sorted({head.name for head in real_heads}, key=lambda name: (name not in patients, name))
    if use_folds:
        return {
            f"fold{index + 1}": set(people[index::_FOLD_COUNT])
            for index in range(min(_FOLD_COUNT, len(people)))
        }
    samples = [Sample(Path(name), LABELS[name in patients], name) for name in people]
    split = split_by_percent(samples, recipe.validation_percent, recipe.test_percent, seed=recipe.seed)
    return {name: {sample.patient for sample in split[name]} for name in PARTITIONS}


def _write_examples(sampler: SyntheticBatchSampler, samples: Sequence[Sample]) -> None:
    """Write example inputs for visual inspection, and for `convert` to compare the IR with Caffe."""
    for index, sample in enumerate(samples):
        write_image(sample.path, sampler.generate_example(np.random.default_rng(index))[0])


def _reduce_for_quick_run(
    recipe: DiffusionRecipe, sources: TrainingSources
) -> tuple[DiffusionRecipe, TrainingSources]:
    simulated_stage, mixed_stage = (
        replace(stage, epochs=1, warm_up=5) for stage in (recipe.simulated, recipe.mixed)
    )
    truncated_lists = (files[:_QUICK_FILES] for files in (sources.anatomy, sources.shapes, sources.flair))
    anatomy, shapes, flair = truncated_lists
    return (
        replace(recipe, simulated=simulated_stage, mixed=mixed_stage, steps_per_epoch=_QUICK_STEPS),
        TrainingSources(anatomy, shapes, flair, sources.cases[:_QUICK_CASES], sources.warnings),
    )

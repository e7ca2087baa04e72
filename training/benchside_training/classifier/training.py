"""Trains one classifier on a split, in a run directory."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from benchside.bundle.bundle import Bundle
from benchside_training import runs
from benchside_training.classifier.batches import BatchSampler
from benchside_training.classifier.critical_label import find_critical_label
from benchside_training.classifier.distillation import open_teacher
from benchside_training.classifier.fine_tuning import open_retained_label_predictor, write_initial_weights
from benchside_training.classifier.recipe import Recipe
from benchside_training.classifier.validation import Validator
from benchside_training.datasets.samples import Sample
from benchside_training.datasets.split import Split
from benchside_training.engine.plan import TrainingPlan
from benchside_training.engine.training_loop import train_net
from benchside_training.nets.backbones import build_classifier_net
from benchside_training.reports.cards import format_data_section


def train_classifier(
    recipe: Recipe,
    split: Split,
    run_directory: Path,
    /,
    *,
    name: str,
    weights: Path | None,
    bundle: Bundle | None = None,
    teacher: Path | None = None,
    artefact_samples: Sequence[Sample] = (),
    gpu: int | None = None,
    title: str | None = None,
    card: str = "",
    **record_fields: Any,
) -> runs.Run:
    """Train one net on a `split` that is already written and checked.

    `record_fields` are added to the `RunRecord`. The head is named `fc_` plus `name`, so a head of that name
    in `weights` is reused.
    """
    present_labels = {sample.label for sample in split.train}
    labels = tuple(sorted(present_labels.union(bundle.manifest.labels if bundle else ())))
    critical = find_critical_label(recipe, labels)
    head = "fc_" + re.sub(r"\W", "_", name, flags=re.ASCII)
    build_net = partial(
        build_classifier_net,
        recipe.backbone,
        recipe.preparation,
        len(labels),
        head=head,
        with_ood_head=recipe.strangers > 0,
        with_artefact_head=recipe.has_artefact_output,
    )
    (deploy, outputs), (net, _) = build_net(), build_net(batch_size=recipe.batch)
    run_record = runs.RunRecord(
        name=name,
        labels=labels,
        preparation=recipe.preparation,
        outputs=outputs,
        critical_label=critical,
        subject=recipe.subject,
        fields=recipe.fields,
        card=f"{card.strip()}\n\n{format_data_section(split, labels)}".lstrip(),
        **record_fields,
    )
    runs.write_run_record(run_directory, run_record)
    validation_samples = [sample for sample in split.validation if sample.label in labels]
    if bundle:
        weights = run_directory / "start.caffemodel"
        write_initial_weights(bundle, recipe.preparation, labels, head, weights)
    with (
        open_teacher(teacher, split, labels, gpu) as teacher_model,
        open_retained_label_predictor(bundle, labels, present_labels) as retained_label_predictor,
    ):
        batches = BatchSampler(
            split.train,
            labels,
            recipe,
            teacher_model,
            retained_label_predictor=retained_label_predictor,
            artefact_samples=artefact_samples,
        )
        plan = TrainingPlan(
            net=net,
            deploy=deploy,
            stages=recipe.stages,
            steps_per_epoch=batches.steps_per_epoch,
            load_batch=batches,
            validate=Validator(validation_samples, labels, recipe.preparation, critical),
            weights=weights,
            optimiser=recipe.optimiser,
            seed=recipe.seed,
            gpu=gpu,
            title=title or name,
        )
        train_net(plan, run_directory)
    return runs.open_run(run_directory)

"""Runs the encoder, and fine-tunes it on the cluster labels."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchside.kinds.chest.analysis import Floats, TokenIds
from benchside_training.classifier.batches import BatchSampler
from benchside_training.classifier.validation import Validator
from benchside_training.datasets.samples import Sample, iter_prepared_images
from benchside_training.datasets.split import PARTITIONS, Split
from benchside_training.engine.forward import forward_images, open_forward_pass
from benchside_training.engine.plan import Blobs, Stage, TrainingPlan
from benchside_training.engine.training_loop import train_net
from benchside_training.nets.backbones import (
    INPUT_BLOB,
    PROBABILITIES_BLOB,
    TARGET_BLOB,
    build_classifier_net,
)
from benchside_training.nets.builder import HEAD_MULTIPLIERS
from benchside_training.runs import Run
from benchside_training.trainers.chest.recipe import ChestRecipe

_CLUSTER_TARGET_BLOB = "finer_target"


@dataclass(frozen=True)
class EncodedSamples:
    """The encoder's outputs for a sequence of samples."""

    samples: Sequence[Sample]
    embeddings: Floats
    probabilities: Floats


def encode_partitions(run: Run, split: Split, gpu: int | None) -> dict[str, EncodedSamples]:
    """Encode each non-empty partition of `split`, with the same preparation as on the appliance."""
    preparation, features = run.record.preparation, run.record.outputs["features"]
    encoded: dict[str, EncodedSamples] = {}
    with open_forward_pass(run.deploy_path, run.weights_path, gpu=gpu) as forward:
        for name in filter(split.__getitem__, PARTITIONS):
            images = iter_prepared_images(split[name], preparation, f"Encoding the {name} images")
            blobs = forward_images(forward, images, preparation, [features, PROBABILITIES_BLOB])
            encoded[name] = EncodedSamples(split[name], blobs[features], blobs[PROBABILITIES_BLOB])
    return encoded


def fine_tune_encoder(
    base_run: Run,
    recipe: ChestRecipe,
    stages: Sequence[Stage],
    split: Split,
    cluster_ids: TokenIds,
    run_directory: Path,
    *,
    title: str,
    gpu: int | None,
) -> None:
    """Continue training `base_run` with an additional head for `cluster_ids`.

    The original head is trained too, so that the model's labels remain findings and not clusters.
    """
    labels, head, cluster_count = (
        base_run.record.labels,
        base_run.record.outputs["logits"],
        int(cluster_ids.max()) + 1,
    )
    deploy, outputs = build_classifier_net(recipe.backbone, recipe.preparation, len(labels), head=head)
    net, _ = build_classifier_net(
        recipe.backbone, recipe.preparation, len(labels), head=head, batch_size=recipe.batch
    )
    filler = {"type": "gaussian", "std": 0.01}
    logits = net.add_inner_product(
        f"{head}_finer", outputs["features"], cluster_count, filler=filler, multipliers=HEAD_MULTIPLIERS
    )
    target = net.add_input(_CLUSTER_TARGET_BLOB, (recipe.batch, cluster_count))
    net.add_cross_entropy_loss("finer_loss", net.add_layer("Softmax", "finer_prob", logits), target)

    findings = np.array([sample.label for sample in split.train])[:, None] == np.array(labels)
    combined_targets = np.hstack([findings, cluster_ids[:, None] == np.arange(cluster_count)]).astype(
        np.float32
    )
    batches = BatchSampler(split.train, labels, recipe, targets=combined_targets)

    def load_batch(step: int, rng: np.random.Generator) -> Blobs:
        blobs = batches(step, rng)
        finding_targets, cluster_targets = np.hsplit(blobs[TARGET_BLOB], [len(labels)])
        return {
            INPUT_BLOB: blobs[INPUT_BLOB],
            TARGET_BLOB: finding_targets.copy(),
            _CLUSTER_TARGET_BLOB: cluster_targets.copy(),
        }

    plan = TrainingPlan(
        net=net,
        deploy=deploy,
        stages=stages,
        steps_per_epoch=batches.steps_per_epoch,
        load_batch=load_batch,
        validate=Validator(split.validation, labels, recipe.preparation, base_run.record.critical_label),
        weights=base_run.weights_path,
        optimiser=recipe.optimiser,
        seed=recipe.seed + 1,
        gpu=gpu,
        title=title,
    )
    train_net(plan, run_directory)

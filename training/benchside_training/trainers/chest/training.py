"""Trains a chest recipe into a run directory: encoder, decoder, feedback, then the decoder again."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from benchside.errors import UsageError
from benchside.kinds.chest.analysis import Floats
from benchside.kinds.chest.spec import DECODER_NETWORK, AnnotationConfig
from benchside_training import runs
from benchside_training.classifier.critical_label import check_critical_label
from benchside_training.classifier.selection import select_data, subsample_split
from benchside_training.classifier.training import train_classifier
from benchside_training.datasets.leakage import check_split_leakage
from benchside_training.datasets.split import Split
from benchside_training.engine.forward import open_forward_pass
from benchside_training.nets.backbones import find_backbone
from benchside_training.trainers.chest import decoder
from benchside_training.trainers.chest.cases import (
    filter_usable_cases,
    map_labels_to_first_words,
    read_annotated_dataset,
)
from benchside_training.trainers.chest.encoder import encode_partitions, fine_tune_encoder
from benchside_training.trainers.chest.feedback import assign_clusters, summarise_clusters
from benchside_training.trainers.chest.recipe import ChestRecipe
from benchside_training.trainers.chest.reporting import AnnotationPredictions, write_annotation_report
from benchside_training.trainers.chest.words import build_annotation
from benchside_training.trainers.job import TrainingJob
from benchside_training.trainers.run_setup import CommonRecordFields, prepare_run, resolve_initial_weights

BEFORE_FEEDBACK_DIRECTORY = "before-feedback"
RANDOM_INIT_DIRECTORY = "random"


def train(job: TrainingJob) -> None:
    recipe = replace(job.read_recipe(ChestRecipe), folds=0)
    recipe = recipe.to_quick_recipe() if job.quick else recipe
    backbone = find_backbone(recipe.backbone)
    if not backbone.has_features:
        raise UsageError(
            f"the backbone {recipe.backbone} ends in no average pooling, so it gives no embedding"
        )

    raw_data = read_annotated_dataset(job.data_path, job.encoding)
    data = filter_usable_cases(
        raw_data, max_length=recipe.decoder.length, min_patients=recipe.fewest_patients
    )
    selection = select_data(data, recipe)
    split = subsample_split(selection.split, recipe.seed) if job.quick else selection.split
    annotation = build_annotation(split.train + split.validation, recipe.decoder.length)
    if recipe.augmentation.reflection and {"left", "right"} & set(annotation.vocabulary):
        raise UsageError(
            "the recipe mirrors images whose words say left or right; turn augmentation.reflection off"
        )
    check_critical_label(job.recipe_file, recipe, {sample.label for sample in split.train})
    record_fields = prepare_run(job, recipe, {job.output_directory: split}, data.root, warnings=data.warnings)
    check_split_leakage(split)
    weights = resolve_initial_weights(job, backbone)
    label_mapping = {
        label: selection.merge.get(word, word) for label, word in map_labels_to_first_words(raw_data).items()
    }
    pipeline = _ChestPipeline(job.gpu, recipe, split, data.root, annotation, label_mapping, record_fields)
    outcomes = pipeline.run(job.output_directory, weights)
    if weights and recipe.compare_random:
        outcomes += pipeline.run(job.output_directory / RANDOM_INIT_DIRECTORY, None)
    write_annotation_report(
        outcomes,
        split,
        job.output_directory,
        name=job.name,
        recipe=recipe,
        warnings=record_fields["warnings"],
    )


@dataclass(frozen=True)
class _ChestPipeline:
    gpu: int | None
    recipe: ChestRecipe
    split: Split
    root: Path
    annotation: AnnotationConfig
    merge: dict[str, str]
    record_fields: CommonRecordFields

    def run(self, run_directory: Path, weights: Path | None) -> list[AnnotationPredictions]:
        """Run every round. `run_directory` and its `before-feedback` both become convertible runs."""
        recipe, split, gpu = self.recipe, self.split, self.gpu
        initialisation = "pretrained" if weights else "random"
        first_round_directory = (
            run_directory / BEFORE_FEEDBACK_DIRECTORY if recipe.feedback else run_directory
        )
        for directory in {run_directory, first_round_directory}:
            runs.write_split(directory, split, self.root)
        base_run = train_classifier(
            recipe,
            split,
            first_round_directory,
            weights=weights,
            gpu=gpu,
            title=f"Encoder ({initialisation})",
            merge=self.merge,
            annotation=self.annotation,
            networks=(DECODER_NETWORK,),
            **self.record_fields,
        )
        outcome, joint_vectors = self._train_and_run_decoder(
            base_run, f"{initialisation}, before feedback" if recipe.feedback else initialisation
        )
        if recipe.feedback is None:
            return [outcome]
        cluster_ids = assign_clusters(split.train, joint_vectors, recipe.feedback, recipe.seed)
        runs.write_run_record(run_directory, base_run.record)
        fine_tune_encoder(
            base_run,
            recipe,
            recipe.feedback.stages,
            split,
            cluster_ids,
            run_directory,
            title=f"Feedback ({initialisation})",
            gpu=gpu,
        )
        feedback_outcome, _ = self._train_and_run_decoder(
            runs.open_run(run_directory), f"{initialisation}, after feedback"
        )
        feedback_outcome.clusters = summarise_clusters(split.train, cluster_ids)
        return [outcome, feedback_outcome]

    def _train_and_run_decoder(self, run: runs.Run, title: str) -> tuple[AnnotationPredictions, Floats]:
        """Train a decoder for the encoder `run`. Return their predictions and the training joint vectors."""
        annotation, labels, gpu, decoder_directory = (
            self.annotation,
            run.record.labels,
            self.gpu,
            run.directory / DECODER_NETWORK,
        )
        encoded = encode_partitions(run, self.split, gpu)
        encoded_train = encoded.pop("train")
        decoder.train_decoder(
            self.recipe.decoder,
            annotation,
            encoded_train,
            encoded["validation"],
            decoder_directory,
            seed=self.recipe.seed,
            title=f"Decoder ({title})",
            gpu=gpu,
        )
        with open_forward_pass(
            decoder_directory / runs.DEPLOY_FILE, decoder_directory / runs.WEIGHTS_FILE, gpu=gpu
        ) as forward:
            predicted_words = {
                name: decoder.annotate_images(forward, encoded_samples, labels, annotation)
                for name, encoded_samples in encoded.items()
            }
            joint_vectors = decoder.compute_joint_vectors(forward, encoded_train, annotation)
        probabilities = {name: encoded_samples.probabilities for name, encoded_samples in encoded.items()}
        return AnnotationPredictions(title, labels, probabilities, predicted_words), joint_vectors

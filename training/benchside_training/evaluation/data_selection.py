"""Selects the samples to score: patients that the model was not trained on, with the model's labels."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from benchside.errors import DataError, UsageError
from benchside.kinds.scan.spec import MriConfig
from benchside_training.datasets.reading import read_dataset
from benchside_training.datasets.samples import DataSet, Sample
from benchside_training.evaluation.cases import SampleReader
from benchside_training.trainers.stroke.slice_extraction import extract_scoring_slices


class EvaluationData(NamedTuple):
    """The data to score on."""

    paths: tuple[Path, ...]
    encoding: str | None
    temporary_directory: Path
    """An empty directory for the slices of MRI studies. It exists until the report is written."""

    def read_dataset(self, mri: MriConfig | None, recipe: Mapping[str, Any]) -> DataSet:
        if mri is None:
            return read_dataset(*self.paths, encoding=self.encoding)
        if len(self.paths) > 1:
            raise UsageError("an MRI model is scored on one data set at a time")

        return extract_scoring_slices(
            self.paths[0], mri, self.temporary_directory, recipe=recipe, encoding=self.encoding
        )


class SampleSelection(NamedTuple):
    samples: list[Sample]
    is_unseen: bool | None
    description: str
    warnings: list[str]


def select_unseen_samples(
    samples: Sequence[Sample], training_fingerprints: Collection[int] | None, reader: SampleReader
) -> SampleSelection:
    """Select the `samples` of patients that the model was not trained on.

    `training_fingerprints` covers the model's training and validation images, or is None if they are unknown.
    Matching is by image and not by patient id, because two hospitals may each have a patient 1.
    """
    if training_fingerprints is None:
        warning = (
            "There is no record of what this model learnt from. "
            "If these patients were part of it, every figure is too good."
        )
        return SampleSelection(list(samples), None, "all of it", [warning])
    fingerprints = reader.compute_fingerprints(samples, "Looking for training images")
    seen_groups = {
        sample.group for sample, fingerprint in fingerprints.items() if fingerprint in training_fingerprints
    }
    unseen_samples = [sample for sample in samples if sample.group not in seen_groups]
    if not seen_groups:
        return SampleSelection(
            unseen_samples, True, "all of it; the model has seen none of these pictures", []
        )
    if not unseen_samples:
        warning = (
            "The model was trained or calibrated on every one of these patients. "
            "The figures say how well it remembers them, and nothing about new patients."
        )
        return SampleSelection(list(samples), False, "all of it, though the model has seen it", [warning])
    excluded_count = len(samples) - len(unseen_samples)
    return SampleSelection(
        unseen_samples, True, f"new patients only; {excluded_count:,} pictures of known ones are left out", []
    )


def map_to_model_labels(dataset: DataSet, labels: Sequence[str], merge: Mapping[str, str]) -> DataSet:
    """Return `dataset` with its labels merged by `merge` and spelt as in `labels`."""
    dataset = dataset.rename_labels({**{label: label for label in labels}, **merge})
    if not set(dataset.labels) & set(labels):
        label_list = ", ".join(dataset.labels[:20])
        raise DataError(
            f"{dataset.root} has the labels {label_list}, and the model knows only {', '.join(labels)}"
        )
    return dataset

"""Reads annotated images, and excludes and counts those that cannot be used for training."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from pathlib import Path

from benchside.errors import DataError
from benchside_training.datasets.reading import read_dataset
from benchside_training.datasets.samples import DataSet
from benchside_training.trainers.chest.openi import read_openi
from benchside_training.trainers.chest.words import ANNOTATION_COLUMN, split_words


def read_annotated_dataset(path: Path, encoding: str | None = None) -> DataSet:
    """Read the Open-i layout, or any layout whose labels are `|`-separated words, as in ChestX-ray14."""
    return (read_openi(path.absolute()) if path.is_dir() else None) or read_dataset(path, encoding=encoding)


def map_labels_to_first_words(dataset: DataSet) -> dict[str, str]:
    """Map each label of `dataset` to the model's label, which is its first word."""
    return {label: words[0] for label in dataset.labels if (words := split_words(label))}


def filter_usable_cases(dataset: DataSet, *, max_length: int, min_patients: int) -> DataSet:
    """Keep samples of at most `max_length` words whose first word at least `min_patients` patients have.

    Each sample's label becomes its first word, and its `annotation` column holds all the words.
    """
    short_samples = []
    for sample in dataset.samples:
        words = split_words(sample.label)
        if not words:
            raise DataError(f"{sample.name} is labelled {sample.label!r}, which holds no word")
        if len(words) <= max_length:
            short_samples.append(
                replace(sample, label=words[0], columns=sample.columns | {ANNOTATION_COLUMN: " ".join(words)})
            )
    patient_counts = Counter(label for label, _ in {(sample.label, sample.group) for sample in short_samples})
    usable_samples = tuple(sample for sample in short_samples if patient_counts[sample.label] >= min_patients)
    warnings = []
    if too_long_count := len(dataset.samples) - len(short_samples):
        warnings.append(
            f"Left out: {too_long_count:,} images whose annotations are longer than {max_length} words."
        )
    if rare_count := len(short_samples) - len(usable_samples):
        warnings.append(
            f"Left out: {rare_count:,} images whose first finding fewer than {min_patients} patients have."
        )
    if len({sample.label for sample in usable_samples}) < 2:
        raise DataError(
            " ".join([f"{dataset.root} has fewer than two first findings to tell apart.", *warnings])
        )
    return DataSet(dataset.root, usable_samples, (*dataset.warnings, *warnings))

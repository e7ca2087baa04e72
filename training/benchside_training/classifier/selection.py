"""Applies a recipe to a data set: selects the model's labels and each patient's partition."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from benchside.errors import DataError
from benchside.tables import normalize_name
from benchside_training.classifier.critical_label import find_critical_label
from benchside_training.classifier.recipe import Recipe
from benchside_training.datasets.framing import frame_dataset
from benchside_training.datasets.labs import list_labs, resolve_lab_names, split_by_lab
from benchside_training.datasets.samples import DataSet, Sample, rename_labels
from benchside_training.datasets.split import (
    PARTITIONS,
    Split,
    build_cross_validation_splits,
    choose_fold_count,
    get_predefined_split,
    split_by_patient,
    split_without_test,
)

_QUICK_IMAGE_COUNTS = {"train": 192, "validation": 96, "test": 96}


@dataclass(frozen=True)
class DataSelection:
    split: Split
    folds: list[Split]
    merge: dict[str, str]
    held_out: tuple[str, ...]
    warnings: tuple[str, ...]


def select_data(data: DataSet, recipe: Recipe, hold_out: Sequence[str] = ()) -> DataSelection:
    """Split `data` as `recipe` specifies, holding out the labs in `hold_out`.

    The split uses the data's original labels, so all recipes with the same seed share it.
    """
    data = _filter_and_frame_samples(data, recipe)
    samples = _merge_patients(data.samples, recipe.same_patient)
    held_out = resolve_lab_names(samples, hold_out)
    folds: list[Split] = []
    if held_out or (len(list_labs(samples)) > 1 and recipe.folds in ("auto", 0)):
        split = split_by_lab(samples, held_out, seed=recipe.seed)
    elif predefined_split := get_predefined_split(samples, seed=recipe.seed):
        split = predefined_split
    else:
        if fold_count := (choose_fold_count(samples) if recipe.folds == "auto" else recipe.folds):
            folds = build_cross_validation_splits(samples, fold_count, seed=recipe.seed)
        split = (split_without_test if folds else split_by_patient)(samples, seed=recipe.seed)
    label_mapping = _build_label_mapping(data, recipe)
    split, *folds = (
        Split(*(rename_labels(candidate_split[name], label_mapping) for name in PARTITIONS))
        for candidate_split in (split, *folds)
    )
    labels = {sample.label for sample in split.samples if sample.lab not in held_out}
    if len(labels) < 2:
        raise DataError(f"a classifier needs at least two labels, and {data.root} has only {min(labels)!r}")
    for candidate_split in (split, *folds):
        if missing_labels := labels - {sample.label for sample in candidate_split.train}:
            raise DataError(
                f"the label {min(missing_labels)!r} has no patient left for training; merge it into another"
                + (", or set `folds: 0` in the recipe" if folds else "")
            )
        if not candidate_split.validation:
            raise DataError(f"{data.root} has too few patients to leave any for validation")
    return DataSelection(split, folds, label_mapping, tuple(held_out), data.warnings)


def _filter_and_frame_samples(data: DataSet, recipe: Recipe) -> DataSet:
    ignored = {normalize_name(label) for label in recipe.ignore}
    data = replace(
        data, samples=tuple(sample for sample in data.samples if normalize_name(sample.label) not in ignored)
    )
    if not data.samples:
        raise DataError(f"the recipe ignores every label of {data.root}")
    return frame_dataset(data, recipe.fields) if recipe.fields else data


def subsample_split(split: Split, seed: int) -> Split:
    """Return a few images of each partition of `split`, for a smoke run."""
    rng = np.random.default_rng(seed)
    return Split(*(sample_round_robin(split[name], _QUICK_IMAGE_COUNTS[name], rng) for name in PARTITIONS))


def sample_round_robin(
    samples: Sequence[Sample], max_count: int, rng: np.random.Generator
) -> tuple[Sample, ...]:
    """Draw up to `max_count` random samples, round-robin over the labels.

    Every label gets one sample, even if that exceeds `max_count`.
    """
    queues: dict[str, list[Sample]] = {}
    for row in rng.permutation(len(samples)):
        queues.setdefault(samples[row].label, []).append(samples[row])
    order = sorted((index, label) for label, queue in queues.items() for index in range(len(queue)))
    return tuple(queues[label][index] for index, label in order[: max(max_count, len(queues))])


def _build_label_mapping(data: DataSet, recipe: Recipe) -> dict[str, str]:
    labels = data.rename_labels(recipe.merge).labels
    critical = find_critical_label(recipe, labels)
    if not (recipe.two_way and critical and len(labels) > 2):
        return recipe.merge
    pairs = zip(data.samples, rename_labels(data.samples, recipe.merge), strict=True)
    return {old.label: critical if new.label == critical else f"not_{critical}" for old, new in pairs}


def _merge_patients(samples: Sequence[Sample], patient_groups: Sequence[Sequence[str]]) -> list[Sample]:
    merged_ids = {
        patient.casefold(): "+".join(patients) for patients in patient_groups for patient in patients
    }
    return [
        replace(sample, patient=merged_ids.get(sample.patient.casefold(), sample.patient))
        for sample in samples
    ]

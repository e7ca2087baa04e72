"""Assigns patients to the training, validation and test partitions, stratified by label."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from benchside.errors import DataError
from benchside.tables import normalize_name
from benchside_training.datasets.samples import Sample

Partition = Literal["train", "validation", "test"]
PARTITIONS: tuple[Partition, ...] = ("train", "validation", "test")
PARTITION_FRACTIONS = (0.64, 0.16, 0.20)
PARTITION_COLUMNS = ("partition", "split")
PARTITION_NAMES: dict[str, Partition] = {
    "train": "train",
    "training": "train",
    "val": "validation",
    "valid": "validation",
    "validation": "validation",
    "test": "test",
    "testing": "test",
}

_VALIDATION_FRACTION_WITHOUT_TEST = 0.2
_MAX_PASSES = 20


@dataclass(frozen=True)
class Split:
    train: tuple[Sample, ...]
    validation: tuple[Sample, ...]
    test: tuple[Sample, ...]

    def __getitem__(self, partition: str) -> tuple[Sample, ...]:
        return {"train": self.train, "validation": self.validation, "test": self.test}[partition]

    @property
    def samples(self) -> tuple[Sample, ...]:
        return self.train + self.validation + self.test


def split_by_percent(
    samples: Sequence[Sample], validation_percent: int, test_percent: int, *, seed: int
) -> Split:
    held_out_fractions = validation_percent / 100, test_percent / 100
    return Split(
        *partition_by_patient(samples, (1 - sum(held_out_fractions), *held_out_fractions), seed=seed)
    )


def split_by_patient(samples: Sequence[Sample], *, seed: int = 0) -> Split:
    """Return a stratified 64/16/20 split, independent of the order of `samples`."""
    return Split(*partition_by_patient(samples, PARTITION_FRACTIONS, seed=seed))


def get_predefined_split(samples: Sequence[Sample], *, seed: int = 0) -> Split | None:
    """Return the split in the data's `partition` column, or None if there is no such column.

    If the column has no validation samples, they are drawn from the training patients.
    """
    partition_names = [
        next(
            (value for name, value in sample.columns.items() if normalize_name(name) in PARTITION_COLUMNS), ""
        )
        for sample in samples
    ]
    if not any(partition_names):
        return None
    partitions: dict[Partition, list[Sample]] = {name: [] for name in PARTITIONS}
    for sample, name in zip(samples, partition_names, strict=True):
        if normalize_name(name) not in PARTITION_NAMES:
            raise DataError(f"{sample.name} has the partition {name!r}; write train, validation or test")
        partitions[PARTITION_NAMES[normalize_name(name)]].append(sample)
    if partitions["validation"]:
        return Split(*map(tuple, partitions.values()))
    return replace(split_without_test(partitions["train"], seed=seed), test=tuple(partitions["test"]))


def split_without_test(samples: Sequence[Sample], *, seed: int = 0) -> Split:
    """Split into training and validation only, for a model that is tested by cross-validation."""
    train, validation = partition_by_patient(
        samples, (1 - _VALIDATION_FRACTION_WITHOUT_TEST, _VALIDATION_FRACTION_WITHOUT_TEST), seed=seed
    )
    return Split(train, validation, ())


def build_cross_validation_splits(
    samples: Sequence[Sample], fold_count: int, *, seed: int = 0
) -> list[Split]:
    """Return `fold_count` splits that test each patient exactly once.

    A fold's test patients are used neither for its training nor for its early stopping.
    """
    test_folds = partition_by_patient(samples, (1 / fold_count,) * fold_count, seed=seed)
    splits = []
    for test in test_folds:
        remaining_samples = [
            sample for test_fold in test_folds if test_fold is not test for sample in test_fold
        ]
        splits.append(replace(split_without_test(remaining_samples, seed=seed), test=test))
    return splits


def choose_fold_count(samples: Sequence[Sample]) -> int:
    """Return 2 or 3 if that many patients supply 80% of a common label, and otherwise 0.

    A single split is then uninformative, so there is one fold for each of those patients.
    """
    patient_counts_by_label: dict[str, Counter[str]] = {}
    for sample in samples:
        patient_counts_by_label.setdefault(sample.label, Counter())[sample.group] += 1
    for fold_count in (2, 3):
        for counts in patient_counts_by_label.values():
            top_patients_total = sum(count for _, count in counts.most_common(fold_count))
            if (
                len(counts) > 3
                and counts.total() >= 0.1 * len(samples)
                and top_patients_total >= 0.8 * counts.total()
            ):
                return fold_count
    return 0


def partition_by_patient(
    samples: Sequence[Sample], fractions: Sequence[float], *, seed: int
) -> list[tuple[Sample, ...]]:
    """Partition `samples` into about these `fractions` of each label's patients and images.

    No patient is in two partitions. scikit-learn's grouped splitters make only equal folds, or do not
    stratify. Changing this algorithm would also give the bundled models' recipes different test patients from
    those they were scored on.
    """
    groups = {group: row for row, group in enumerate(sorted({sample.group for sample in samples}))}
    labels = {label: column for column, label in enumerate(sorted({sample.label for sample in samples}))}
    if len(groups) < len(fractions):
        raise DataError(f"a split by patient needs at least {len(fractions)} patients, and has {len(groups)}")
    image_counts = np.zeros((len(groups), len(labels)))
    for sample in samples:
        image_counts[groups[sample.group], labels[sample.label]] += 1
    # The exponent keeps a patient with half of a label's images from being assigned to validation.
    patient_weights = np.hstack(
        [image_counts**0.75, image_counts > 0, np.ones((len(groups), 1))], dtype=np.float64
    )
    patient_weights /= patient_weights.sum(axis=0)
    rng = np.random.default_rng(seed)
    # Random restarts: with few patients, the search can get stuck with a large one in the wrong partition.
    attempts = [
        _balance_assignment(patient_weights, np.array(fractions), rng)
        for _ in range(max(1, 1000 // len(groups)))
    ]
    assignment, _ = min(attempts, key=lambda attempt: attempt[1])
    ordered = sorted(samples, key=lambda sample: sample.name)
    return [
        tuple(sample for sample in ordered if assignment[groups[sample.group]] == partition_index)
        for partition_index in range(len(fractions))
    ]


def _balance_assignment(
    patient_weights: NDArray[np.float64], fractions: NDArray[np.float64], rng: np.random.Generator
) -> tuple[NDArray[np.intp], float]:
    """Return each patient's partition index, and the cost of that assignment.

    Starts from a random assignment and moves one patient at a time to the partition that reduces the cost
    most. The cost is the cross-entropy between the requested and actual fractions. It is minimal when they
    are equal and steepest where a partition lacks a label, so even a rare label reaches every partition.
    """
    assignment = rng.choice(len(fractions), len(patient_weights), p=fractions)
    partition_totals = np.full((len(fractions), patient_weights.shape[1]), 1e-9)
    np.add.at(partition_totals, assignment, patient_weights)
    for _ in range(_MAX_PASSES):
        previous_assignment = assignment.copy()
        for row in rng.permutation(len(patient_weights)):
            partition_totals[assignment[row]] -= patient_weights[row]
            assignment[row] = np.argmax(
                fractions * np.log1p(patient_weights[row] / partition_totals).sum(axis=1)
            )
            partition_totals[assignment[row]] += patient_weights[row]
        if np.array_equal(previous_assignment, assignment):
            break
    return assignment, float(-fractions @ np.log(partition_totals).sum(axis=1))

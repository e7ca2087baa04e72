"""A classifier's predictions with the ground truth: the input of every metric and chart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Predictions:
    labels: Sequence[str]
    truth: NDArray[np.integer]
    """For each case, the index of its true label in `labels`."""
    probabilities: NDArray[np.floating]
    """One row per case, one column per label."""
    patients: Sequence[str] | None = None
    names: Sequence[str] | None = None
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Metadata of each case, such as scanner or sex. Errors are broken down by each column."""
    positive: str | None = None
    """The label of the headline metrics. With two labels, it defaults to the second."""
    threshold: float | None = None
    """Predict `positive` at or above this probability, instead of when it is the most probable."""

    def __post_init__(self) -> None:
        if self.probabilities.shape != (len(self.truth), len(self.labels)) or not len(self.truth):
            raise ValueError("there must be cases, each with one probability for every label")
        if self.threshold is not None and self.positive_index is None:
            raise ValueError("a threshold needs a positive label")

    @property
    def positive_index(self) -> int | None:
        """The index of the positive label, if there is one."""
        if self.positive is not None:
            return list(self.labels).index(self.positive)
        return 1 if len(self.labels) == 2 else None

    @cached_property
    def predicted(self) -> NDArray[np.intp]:
        """For each case, the index of its predicted label."""
        scores = np.array(self.probabilities, float)
        if self.threshold is not None:
            scores[:, self.positive_index] = np.where(
                scores[:, self.positive_index] >= self.threshold, np.inf, -np.inf
            )
        return np.asarray(scores.argmax(axis=1))

    @cached_property
    def groups(self) -> Sequence[str]:
        """The units that are resampled for intervals."""
        return get_resampling_groups(self.patients, len(self.truth))


def get_resampling_groups(patients: Sequence[str] | None, case_count: int) -> list[str]:
    """Return each case's patient id. A case without one forms its own group."""
    patient_ids = [""] * case_count if patients is None else patients
    return [str(patient) or f"\0{row}" for row, patient in enumerate(patient_ids)]

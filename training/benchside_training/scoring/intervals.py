"""Bootstrap confidence intervals that resample whole patients.

A patient's images are correlated, so resampling images would give intervals that are far too narrow.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

RowIndices = NDArray[np.intp]
RESAMPLE_COUNT = 1000


class Estimate(msgspec.Struct, frozen=True):
    """A metric and its 95% confidence interval. An undefined value is NaN, and `null` in JSON."""

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        spec = spec or ".3f"
        if math.isnan(self.value):
            return "n/a"
        # If all resamples agree, as when there are no errors, the bootstrap interval is uninformative.
        if not self.low < self.high:
            return format(self.value, spec)
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"

    def __str__(self) -> str:
        return format(self)


def group_row_indices(groups: Sequence[str]) -> dict[str, RowIndices]:
    """Return the row indices of each distinct value in `groups`, sorted by value."""
    rows: dict[str, list[int]] = {}
    for row, group in enumerate(groups):
        rows.setdefault(str(group), []).append(row)
    return {group: np.array(rows[group], np.intp) for group in sorted(rows)}


def resample_patients(
    patients: Sequence[str], *, resample_count: int = RESAMPLE_COUNT, seed: int = 0
) -> Iterator[RowIndices]:
    """Yield the row indices of `resample_count` resamples of the patients, drawn with replacement."""
    _, patient_of_row = np.unique(np.asarray(patients, str), return_inverse=True)
    count = int(patient_of_row.max()) + 1
    rng = np.random.default_rng(seed)
    for _ in range(resample_count):
        draw_counts = np.bincount(rng.integers(count, size=count), minlength=count)
        yield np.repeat(np.arange(len(patient_of_row)), draw_counts[patient_of_row])


def bootstrap_statistics(
    statistics: Callable[[RowIndices], ArrayLike],
    patients: Sequence[str],
    *,
    resample_count: int = RESAMPLE_COUNT,
    seed: int = 0,
) -> list[Estimate]:
    """Estimate several metrics from the same resamples. `statistics` returns NaN for an undefined one."""
    values = np.ravel(statistics(np.arange(len(patients))))
    if len(set(patients)) < 2:
        return [Estimate(float(value), math.nan, math.nan) for value in values]
    resampled_values = np.array(
        [
            np.ravel(statistics(rows))
            for rows in resample_patients(patients, resample_count=resample_count, seed=seed)
        ],
        float,
    )
    estimates = []
    for value, column in zip(values, resampled_values.T, strict=True):
        finite_values = column[np.isfinite(column)]
        low, high = np.percentile(finite_values, [2.5, 97.5]) if finite_values.size else (math.nan, math.nan)
        estimates.append(Estimate(float(value), float(low), float(high)))
    return estimates


def bootstrap_statistic(
    statistic: Callable[[RowIndices], float],
    patients: Sequence[str],
    *,
    resample_count: int = RESAMPLE_COUNT,
    seed: int = 0,
) -> Estimate:
    """Estimate one metric. `statistic` takes row indices, and `patients` names each row's patient."""
    return bootstrap_statistics(statistic, patients, resample_count=resample_count, seed=seed)[0]


def divide_or_nan(numerator: ArrayLike, denominator: ArrayLike) -> NDArray[np.float64]:
    """Return `numerator / denominator`, or NaN where `denominator` is not positive."""
    return np.asarray(
        np.asarray(numerator, float) / np.where(np.asarray(denominator) > 0, denominator, np.nan)
    )


def estimate_rate(events: ArrayLike, patients: Sequence[str], *, mask: ArrayLike | None = None) -> Estimate:
    """Estimate the rate of `events` over all rows, or over those selected by `mask`."""
    included = np.ones(len(patients), bool) if mask is None else np.asarray(mask, bool)
    hits = np.asarray(events, bool) & included
    return bootstrap_statistic(
        lambda rows: float(divide_or_nan(hits[rows].sum(), included[rows].sum())), patients
    )

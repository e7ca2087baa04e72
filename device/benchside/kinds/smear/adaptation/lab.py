"""Fit the guard to one more lab: its signature, scale, image thresholds and last-layer correction."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from benchside.bundle.guard import EXEMPLAR_FEATURES_KEY, EXEMPLAR_LABELS_KEY, GuardConfig, Lab
from benchside.guard.feature_spaces import fit_lab_space
from benchside.imaging.quality import Vector
from benchside.inference.model import Model
from benchside.kinds.smear.adaptation.dataset import LabCell
from benchside.kinds.smear.adaptation.head import HeadSamples, fit_correction
from benchside.kinds.smear.adaptation.scale import CameraScale

ADAPTED_LAB_NAME = "adapted"
# In ADAPTED_ARRAYS_FILE: the keys of the cells that the lab was fitted to.
CELL_KEYS_ARRAY = f"lab.{ADAPTED_LAB_NAME}.cells"
MIN_CELLS_PER_LABEL = 5

# A label that was only signed is the model's own prediction. It only stabilises the fit.
_SIGNED_WEIGHT = 0.25
# Each bound is this quantile of the lab's images, so that a few bad images do not make bad ones acceptable.
_BOUND_QUANTILE = 0.97


def fit_lab(
    model: Model, guard_config: GuardConfig, cells: Sequence[LabCell], scale: CameraScale | None
) -> tuple[Lab, dict[str, Vector]]:
    """Return the `Lab` entry fitted to `cells`, and the arrays to store with it."""
    arrays = model.guard.arrays
    all_measurements = [cell.after.measurements for cell in cells]
    signatures = np.array([measurements.lab_signature for measurements in all_measurements])
    lab_space = fit_lab_space(signatures)

    def compute_upper_bound(values: Sequence[float]) -> float:
        return float(np.quantile(values, _BOUND_QUANTILE))

    quality = {}
    for name, (low, high) in guard_config.quality.items():
        lower_quantile, upper_quantile = np.quantile(
            [getattr(measurements.quality, name) for measurements in all_measurements],
            [1 - _BOUND_QUANTILE, _BOUND_QUANTILE],
        )
        quality[name] = (
            round(min(low, 0.92 * float(lower_quantile)), 4),
            round(max(high, 1.08 * float(upper_quantile)), 4),
        )
    distances = {
        name: round(
            max(
                limit,
                1.15
                * compute_upper_bound([measurements.distances[name] for measurements in all_measurements]),
            ),
            3,
        )
        for name, limit in guard_config.distances.items()
    }
    faults = {
        name: round(
            max(
                limit,
                1
                + compute_upper_bound(
                    [measurements.fault_log_odds[name] for measurements in all_measurements]
                ),
            ),
            3,
        )
        for name, limit in guard_config.faults.items()
    }
    lab = Lab(
        name=ADAPTED_LAB_NAME,
        adapted=True,
        # A new specimen differs more than these few differ from each other.
        look_distance=round(
            1.35
            * max(
                compute_upper_bound([lab_space.compute_distance(signature) for signature in signatures]), 3
            ),
            3,
        ),
        min_confidence=guard_config.min_confidence,
        # Cells without the critical label cannot show which labels it is mistaken for in this lab.
        critical=guard_config.critical,
        quality=quality,
        distances=distances,
        faults=faults,
        artefact=round(
            max(
                guard_config.artefact,
                1
                + compute_upper_bound(
                    [max(measurements.artefact_log_odds, -99) for measurements in all_measurements]
                ),
            ),
            3,
        ),
        untested_labels=tuple(list_scarce_labels(cells, model.manifest.labels)),
        um_per_pixel=scale and scale.um_per_pixel,
        sides=scale.sides if scale else (0, 0),
    )
    correction = fit_correction(
        _build_lab_samples(cells, guard_config.temperature),
        _load_exemplars(arrays, cells, guard_config.temperature),
    )
    return lab, {
        **lab_space.to_named_arrays(f"lab.{ADAPTED_LAB_NAME}"),
        f"lab.{ADAPTED_LAB_NAME}.correction": correction,
        CELL_KEYS_ARRAY: np.array([cell.key for cell in cells]),
    }


def list_scarce_labels(cells: Sequence[LabCell], labels: Sequence[str]) -> list[str]:
    """Return those of `labels` that a person gave to fewer than `MIN_CELLS_PER_LABEL` of `cells`."""
    counts = Counter(cell.label_index for cell in cells if cell.is_human_labelled)
    return [label for index, label in enumerate(labels) if counts[index] < MIN_CELLS_PER_LABEL]


def add_lab(guard_config: GuardConfig, lab: Lab) -> GuardConfig:
    """Return a copy of `guard_config` with `lab` as its first lab."""
    return replace(guard_config, labs=(lab, *guard_config.labs))


def _build_lab_samples(cells: Sequence[LabCell], temperature: float) -> HeadSamples:
    outputs = [
        sample_outputs for cell in cells for sample_outputs in (cell.after.outputs, cell.augmented_outputs)
    ]
    return HeadSamples(
        np.array([sample_outputs["features"] for sample_outputs in outputs]),
        np.array([sample_outputs["logits"] for sample_outputs in outputs]) / temperature,
        np.repeat([cell.label_index for cell in cells], 2),
        np.repeat([1 if cell.is_human_labelled else _SIGNED_WEIGHT for cell in cells], 2).astype(np.float32),
    )


def _load_exemplars(
    arrays: Mapping[str, Vector], cells: Sequence[LabCell], temperature: float
) -> HeadSamples:
    """Return the bundle's exemplars. Each label has the same total weight, however many vectors it has."""
    labels = np.asarray(arrays[EXEMPLAR_LABELS_KEY], np.intp)
    features, logits = np.hsplit(
        arrays[EXEMPLAR_FEATURES_KEY].astype(np.float32), [len(cells[0].augmented_outputs["features"])]
    )
    return HeadSamples(
        features, logits / temperature, labels, (1 / np.bincount(labels)[labels]).astype(np.float32)
    )

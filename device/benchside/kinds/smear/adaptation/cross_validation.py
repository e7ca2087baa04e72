"""Cross-validate an adaptation on held-out specimens, and select its thresholds on them."""

from collections import Counter
from collections.abc import Collection, Sequence

import msgspec
from msgspec.structs import replace

from benchside.bundle.guard import GuardConfig, Lab
from benchside.guard.prediction_guard import PredictionGuard
from benchside.imaging.quality import Vector
from benchside.inference.model import Model
from benchside.kinds.smear.adaptation.dataset import LabCell, LabDataset
from benchside.kinds.smear.adaptation.lab import add_lab, fit_lab
from benchside.results import Answer
from benchside.runtime.progress import track_progress

_FOLD_COUNT = 5
_MIN_NEW_CELLS = 40
_CONFIDENCE_CANDIDATES = (0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9)
_TARGET_ACCURACY = 0.965
# With none missed among this many, fewer than 3% are missed with 95% confidence.
MIN_CRITICAL_CELLS, _MIN_CRITICAL_SPECIMENS = 100, 3


class ValidationMetrics(msgspec.Struct, frozen=True):
    """Cell counts. `checked` and the fields after it count only human-labelled cells."""

    cells: int
    ok: int
    checked: int
    right: int
    checked_ok: int
    right_ok: int
    critical: int
    missed: int
    """Cells of the critical label that are `ok` under another label."""

    @property
    def ok_fraction(self) -> float:
        return self.ok / self.cells

    @property
    def ok_accuracy(self) -> float:
        return self.right_ok / self.checked_ok if self.checked_ok else 1.0


class CrossValidationResult(msgspec.Struct, frozen=True):
    before: ValidationMetrics
    after: ValidationMetrics
    folds: int
    min_confidence: float
    floor: bool


def cross_validate(
    model: Model, guard_config: GuardConfig, dataset: LabDataset, served_keys: Collection[int] = ()
) -> CrossValidationResult:
    """Cross-validate an adaptation to `dataset` by specimen, and select `min_confidence` and `floor`.

    `served_keys` are the cells that the adaptation in service was fitted to.
    """
    cells, labels = dataset.cells, model.manifest.labels
    critical_label = guard_config.critical.label if guard_config.critical else None
    folds = _split_into_folds(cells)
    fold_fits = [
        fit_lab(model, guard_config, [cell for cell in cells if cell.specimen not in fold], dataset.scale)
        for fold in track_progress(folds, "Cross-validating", len(folds))
    ]

    def evaluate_settings(
        min_confidence: float, floor: bool, cells: Sequence[LabCell] = cells
    ) -> ValidationMetrics:
        def build_guard(lab: Lab, arrays: dict[str, Vector]) -> PredictionGuard:
            lab = replace(lab, min_confidence=min_confidence, floor=floor)
            return PredictionGuard(labels, add_lab(guard_config, lab), {**model.guard.arrays, **arrays})

        guards = [build_guard(*entry) for entry in fold_fits]
        guard_by_specimen = {name: entry for fold, entry in zip(folds, guards, strict=True) for name in fold}
        answers = [guard_by_specimen[cell.specimen].evaluate_measurements(*cell.after) for cell in cells]
        return _compute_metrics(cells, answers, labels, critical_label)

    before = _compute_metrics(
        cells, [model.guard.evaluate_measurements(*cell.before) for cell in cells], labels, critical_label
    )
    critical_specimens = [
        cell.specimen
        for cell in cells
        if cell.is_human_labelled and labels[cell.label_index] == critical_label
    ]
    has_enough_critical = (
        len(critical_specimens) >= MIN_CRITICAL_CELLS
        and len(set(critical_specimens)) >= _MIN_CRITICAL_SPECIMENS
    )
    floor = not (
        has_enough_critical
        and dataset.has_specimens
        and evaluate_settings(_CONFIDENCE_CANDIDATES[0], False).missed == 0
    )
    # Select the lowest threshold that is accurate enough. Reviewers pick hard cells, so matching the
    # unadapted accuracy may suffice too.
    for min_confidence in _CONFIDENCE_CANDIDATES:
        metrics = evaluate_settings(min_confidence, floor)
        matches_baseline = (
            metrics.ok_accuracy >= before.ok_accuracy and min_confidence >= guard_config.min_confidence
        )
        if (metrics.ok_accuracy >= _TARGET_ACCURACY or matches_baseline) and metrics.missed <= before.missed:
            break
    if cells[0].served_answer:
        # Its own cells flatter the adaptation in service. If few others remain, it gets that benefit.
        new_cells = [cell for cell in cells if cell.key not in served_keys]
        compared = new_cells if sum(cell.is_human_labelled for cell in new_cells) >= _MIN_NEW_CELLS else cells
        answers = [cell.served_answer for cell in compared if cell.served_answer]
        before = _compute_metrics(compared, answers, labels, critical_label)
        metrics = evaluate_settings(min_confidence, floor, compared)
    return CrossValidationResult(before, metrics, len(folds), min_confidence, floor)


def _split_into_folds(cells: Sequence[LabCell]) -> list[set[str]]:
    """Return the specimens of each fold. Largest first, each goes to the fold with the fewest cells."""
    sizes = Counter(cell.specimen for cell in cells)
    folds: list[set[str]] = [set() for _ in range(min(_FOLD_COUNT, len(sizes)))]
    fold_sizes = [0] * len(folds)
    for specimen, size in sizes.most_common():
        smallest_index = fold_sizes.index(min(fold_sizes))
        folds[smallest_index].add(specimen)
        fold_sizes[smallest_index] += size
    return folds


def _compute_metrics(
    cells: Sequence[LabCell], answers: Sequence[Answer], labels: Sequence[str], critical_label: str | None
) -> ValidationMetrics:
    human_labelled = [
        (labels[cell.label_index], answer)
        for cell, answer in zip(cells, answers, strict=True)
        if cell.is_human_labelled
    ]
    ok_predictions = [
        (true_label, answer.label) for true_label, answer in human_labelled if answer.status == "ok"
    ]
    return ValidationMetrics(
        cells=len(cells),
        ok=sum(answer.status == "ok" for answer in answers),
        checked=len(human_labelled),
        right=sum(true_label == answer.label for true_label, answer in human_labelled),
        checked_ok=len(ok_predictions),
        right_ok=sum(true_label == label for true_label, label in ok_predictions),
        critical=sum(true_label == critical_label for true_label, _ in human_labelled),
        missed=sum(true_label == critical_label != label for true_label, label in ok_predictions),
    )

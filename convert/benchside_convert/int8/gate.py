"""Adds an INT8 IR to a bundle only if its answers match Caffe's on the validation images."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec
import numpy as np
from msgspec.structs import replace
from sklearn.metrics import roc_auc_score

from benchside.bundle.bundle import Bundle
from benchside.bundle.manifest import MAIN_NETWORK, NetworkFiles
from benchside.errors import BenchsideError
from benchside.guard.prediction_guard import PredictionGuard
from benchside.inference.local import LocalBackend
from benchside.inference.selftest import record_int8_outputs
from benchside.results import Answer
from benchside.runtime.progress import track_progress
from benchside_convert.networks import CaffeRunner, Floats, run_stacked
from benchside_convert.source import PreparedImages

MIN_AGREEMENT = 0.99
MAX_AUROC_CHANGE = 0.003
# With fewer images, agreement on all of them would not demonstrate 99%.
MIN_IMAGE_COUNT = 100
INT8_IR_FILENAME = f"{MAIN_NETWORK}.int8.xml"
_BATCH_SIZE = 64


class Int8GateResult(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The result of the INT8 gate, stored in the manifest's provenance."""

    passed: bool
    summary: str
    pictures: int = 0
    agreement: float | None = None
    """The fraction of images whose label and status match Caffe's."""
    auroc_change: float | None = None


@dataclass(frozen=True)
class Int8Gate:
    """Compares a candidate IR's answers with `expected`, Caffe's answers for the validation images."""

    labels: Sequence[str]
    true_labels: Sequence[str]
    expected: Sequence[Answer]
    critical_label: str | None = None

    def evaluate_answers(self, actual: Sequence[Answer]) -> Int8GateResult:
        pairs = zip(self.expected, actual, strict=True)
        match_count = sum(
            (expected_answer.label, expected_answer.status) == (actual_answer.label, actual_answer.status)
            for expected_answer, actual_answer in pairs
        )
        agreement, change = match_count / len(actual), self._compute_auroc_change(actual)
        passed = agreement >= MIN_AGREEMENT and abs(change or 0.0) <= MAX_AUROC_CHANGE
        summary = (
            f"Caffe's label and status on {match_count:,} of {len(actual):,} validation pictures "
            f"({agreement:.1%})"
        )
        if change is not None:
            summary += f", AUROC {change:+.4f}"
        if not passed:
            summary = f"left out: {summary}; the gate is {MIN_AGREEMENT:.0%} and {MAX_AUROC_CHANGE}"
        return Int8GateResult(
            passed=passed,
            summary=summary,
            pictures=len(actual),
            agreement=round(agreement, 5),
            auroc_change=None if change is None else round(change, 5),
        )

    def _compute_auroc_change(self, actual: Sequence[Answer]) -> float | None:
        """Return the AUROC of `actual` minus that of `expected`.

        It is for `critical_label` against the rest or, without one, the mean over `labels`.
        """
        true_labels = np.array(self.true_labels)
        is_labelled = true_labels != ""
        changes = []
        for label in [self.critical_label] if self.critical_label else self.labels:
            positive = true_labels[is_labelled] == label
            if positive.any() and not positive.all():
                before, after = (
                    roc_auc_score(
                        positive,
                        np.array([(answer.probabilities or {})[label] for answer in answers])[is_labelled],
                    )
                    for answers in (self.expected, actual)
                )
                changes.append(after - before)
        return float(np.mean(changes)) if changes else None


def add_int8(
    bundle: Bundle,
    caffe_runner: CaffeRunner,
    training: PreparedImages,
    validation: PreparedImages,
    critical_label: str | None,
) -> tuple[NetworkFiles, Int8GateResult]:
    """Write an INT8 IR into the directory of `bundle` if a candidate passes the gate.

    Return the main network's files and the gate's result. Failing the gate is not an error.
    """
    float_files = bundle.manifest.networks[MAIN_NETWORK]
    if len(validation.images) < MIN_IMAGE_COUNT:
        count = len(validation.images)
        summary = f"not tried: its gate needs {MIN_IMAGE_COUNT} validation pictures, and has {count}"
        return float_files, Int8GateResult(passed=False, summary=summary)
    from benchside_convert.int8.quantiser import write_candidates  # NNCF takes seconds to import

    prediction_guard, files = PredictionGuard.from_bundle(bundle), replace(float_files, int8=INT8_IR_FILENAME)
    expected = []
    starts = range(0, len(validation.images), _BATCH_SIZE)
    for start in track_progress(starts, "Classifying the validation images in Caffe", len(starts)):
        batch = validation.images[start : start + _BATCH_SIZE]
        expected += _build_answers(
            prediction_guard, batch, caffe_runner.run_cases({float_files.inputs[0]: batch})
        )
    gate = Int8Gate(bundle.manifest.labels, validation.labels, expected, critical_label)
    try:
        for float_layer_count in write_candidates(
            bundle.directory / float_files.fp16, bundle.directory / INT8_IR_FILENAME, training.images
        ):
            network = LocalBackend().compile_network(bundle.directory, files, int8=True)
            gate_result = gate.evaluate_answers(
                _build_answers(prediction_guard, validation.images, run_stacked(network, validation.images))
            )
            if gate_result.passed:
                record_int8_outputs(bundle, MAIN_NETWORK, network)
                note = (
                    f"; the first {float_layer_count} of its convolutions in float"
                    if float_layer_count
                    else ""
                )
                return files, replace(gate_result, summary=gate_result.summary + note)
    except BenchsideError as error:
        gate_result = Int8GateResult(
            passed=False, summary=f"left out: {str(error).replace(str(bundle.directory), 'it')}"
        )
    for suffix in (".xml", ".bin"):
        (bundle.directory / INT8_IR_FILENAME).with_suffix(suffix).unlink(missing_ok=True)
    return float_files, gate_result


def _build_answers(
    prediction_guard: PredictionGuard, images: np.typing.NDArray[np.uint8], outputs: Mapping[str, Floats]
) -> list[Answer]:
    return [
        prediction_guard.evaluate_prediction(
            image, {role: rows[row].ravel() for role, rows in outputs.items()}
        )
        for row, image in enumerate(images)
    ]

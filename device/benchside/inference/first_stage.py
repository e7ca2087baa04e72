"""The first stage of a cascade: a cheap network that answers the images of which it is very sure."""

import math
from collections.abc import Sequence

from benchside.bundle.bundle import Bundle
from benchside.bundle.guard import FIRST_STAGE_ARRAYS_FILE, GuardConfig
from benchside.guard.confidence import check_confidence, softmax
from benchside.guard.image_checks import read_guard_arrays
from benchside.guard.prediction_guard import GUARD_LOCK, PredictionGuard
from benchside.imaging.decode import ImageArray
from benchside.inference.network import Network, Outputs
from benchside.results import Answer


class FirstStage:
    """`network` with its own guard, `config`. It never gives the critical label. Thread-safe."""

    def __init__(
        self, bundle: Bundle, config: GuardConfig, network: Network, main_guard: PredictionGuard
    ) -> None:
        self._labels = bundle.manifest.labels
        self._config = config
        self._network = network
        self._main_guard = main_guard
        arrays = read_guard_arrays(bundle.directory, config, FIRST_STAGE_ARRAYS_FILE)
        self._guard = PredictionGuard(self._labels, config, arrays)

    def find_early_answers(self, preprocessed: Sequence[ImageArray]) -> list[Answer | None]:
        """Return an `ok` answer for each of the `preprocessed` images, or None where `main` must decide."""
        outputs = [self._network.infer([(image,)])[0] for image in preprocessed]
        with GUARD_LOCK:
            return [self._find_early_answer(*pair) for pair in zip(preprocessed, outputs, strict=True)]

    def _find_early_answer(self, preprocessed: ImageArray, outputs: Outputs) -> Answer | None:
        # The image checks cost far more than this, so they come second.
        if not self._is_confident(outputs.arrays["logits"].tolist()):
            return None
        measurements = self._guard.image_checker.measure_image(preprocessed, outputs.arrays)
        answer = self._guard.evaluate_measurements(measurements, outputs.arrays)
        # An adapted lab's correction is for the features of `main`.
        if answer.status != "ok" or self._main_guard.is_adapted_lab(measurements.lab_signature):
            return None
        answer.device, answer.precision = outputs.device, outputs.precision
        return answer

    def _is_confident(self, logits: list[float]) -> bool:
        label, critical = self._labels[logits.index(max(logits))], self._config.critical
        if not math.isfinite(sum(logits)) or (critical and label == critical.label):
            return False
        probabilities = dict(zip(self._labels, softmax(logits, self._config.temperature), strict=True))
        return check_confidence(label, probabilities, self._config) is None

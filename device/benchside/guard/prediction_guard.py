"""Convert a network's outputs to an answer, and decide whether it needs human review."""

import threading
from collections.abc import Mapping, Sequence

from benchside.bundle.bundle import Bundle
from benchside.bundle.guard import GUARD_ARRAYS_FILE, GuardConfig, Lab
from benchside.errors import BundleError
from benchside.guard.confidence import apply_floor, check_confidence, softmax
from benchside.guard.image_checks import ImageChecker, ImageMeasurements, UncertaintyReason, read_guard_arrays
from benchside.imaging.decode import ImageArray
from benchside.imaging.quality import Vector, is_blank
from benchside.reasons import Reason
from benchside.results import Answer

# The guard makes many small calls, each of which releases the GIL to any waiting thread. Two threads that run
# it concurrently take longer than one after the other.
GUARD_LOCK = threading.Lock()

_BLANK = Reason.BLANK, "the image is blank: it is all but one flat colour"


class PredictionGuard:
    """Applies a bundle's guard. Answers keep their label even with `wrong_kind`, for callers that pool
    images.
    """

    def __init__(
        self, labels: Sequence[str], config: GuardConfig | None, arrays: Mapping[str, Vector]
    ) -> None:
        self._labels = labels
        self._is_guarded = config is not None
        self._config = config or GuardConfig()
        self.arrays = arrays
        self.image_checker = ImageChecker(self._config, arrays)

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> "PredictionGuard":
        config = bundle.manifest.guard
        try:
            return cls(
                bundle.manifest.labels, config, read_guard_arrays(bundle.directory, config) if config else {}
            )
        except KeyError as error:
            raise BundleError(
                f"{bundle.directory / GUARD_ARRAYS_FILE} is damaged: it lacks {error}"
            ) from None

    def evaluate_prediction(self, preprocessed: ImageArray, outputs: Mapping[str, Vector]) -> Answer:
        """Return the answer for the `preprocessed` image and the network's `outputs` for it."""
        if is_blank(preprocessed):
            return self._build_answer(outputs, None, _BLANK)
        if not self._is_guarded:
            return self._build_answer(outputs, None, None)
        return self.evaluate_measurements(self.image_checker.measure_image(preprocessed, outputs), outputs)

    def evaluate_measurements(self, measurements: ImageMeasurements, outputs: Mapping[str, Vector]) -> Answer:
        """Return the answer for `outputs`, given the image's `measurements`."""
        lab = self.image_checker.identify_lab(measurements.lab_signature)
        uncertainty = self.image_checker.check_measurements(measurements, lab or self._config)
        if lab is None and uncertainty is None:
            uncertainty = self.image_checker.check_focus_as_known_lab(measurements)
        answer = self._build_answer(outputs, lab, uncertainty)
        has_good_quality = uncertainty is None or uncertainty[0] == Reason.UNFAMILIAR
        if lab is None and has_good_quality and not all(known_lab.adapted for known_lab in self._config.labs):
            answer.new_lab = True
        return answer

    def is_adapted_lab(self, signature: Vector) -> bool:
        """Return whether an image with `signature` gets an adapted lab's correction."""
        if not (self._config.labs and self._config.labs[0].adapted):
            return False
        lab = self.image_checker.identify_lab(signature)
        return lab is not None and lab.adapted

    def _build_answer(
        self, outputs: Mapping[str, Vector], lab: Lab | None, uncertainty: UncertaintyReason | None
    ) -> Answer:
        probability_values = base_probabilities = softmax(
            outputs["logits"].tolist(), self._config.temperature
        )
        if lab and lab.adapted:
            probability_values, disagreement = self._apply_lab_correction(outputs, lab, base_probabilities)
            uncertainty = uncertainty or disagreement
        probabilities = dict(zip(self._labels, probability_values, strict=True))
        label = self._find_top_label(probability_values)
        reason, message = (
            uncertainty or check_confidence(label, probabilities, lab or self._config) or (None, None)
        )
        return Answer(
            status="uncertain" if reason else "ok",
            label=label,
            probabilities={name: round(probability, 6) for name, probability in probabilities.items()},
            reason=reason,
            message=message,
            guarded=self._is_guarded,
        )

    def _apply_lab_correction(
        self, outputs: Mapping[str, Vector], lab: Lab, base_probabilities: list[float]
    ) -> tuple[list[float], UncertaintyReason | None]:
        """Return the probabilities after the correction of `lab`, and why they cannot be `ok`, if so."""
        correction = self.arrays[f"lab.{lab.name}.correction"]
        logits = (
            outputs["logits"] / self._config.temperature
            + outputs["features"] @ correction[:-1]
            + correction[-1]
        )
        probabilities = softmax(logits.tolist(), 1)
        adapted_label = self._find_top_label(probabilities)
        if lab.floor and lab.critical:
            critical_index = self._labels.index(lab.critical.label)
            probabilities = apply_floor(probabilities, critical_index, base_probabilities[critical_index])
        base_label = self._find_top_label(base_probabilities)
        is_base_sure = max(base_probabilities) >= self._config.min_confidence
        # The correction has no evidence about an untested label, so it may not decide for or against one.
        if base_label == adapted_label:
            if base_label in lab.untested_labels and not is_base_sure:
                claim = f"{base_label} is likeliest, but this lab has reviewed too few cells of it to be sure"
                return probabilities, (Reason.LOW_CONFIDENCE, claim)
        elif (
            self._find_top_label(probabilities) != adapted_label
            or adapted_label in lab.untested_labels
            or (is_base_sure and base_label in lab.untested_labels)
        ):
            claim = (
                f"this lab's reviews suggest {adapted_label}, but the shipped model takes it for {base_label}"
            )
            return probabilities, (Reason.NOT_RULED_OUT, claim)
        return probabilities, None

    def _find_top_label(self, probabilities: list[float]) -> str:
        return self._labels[probabilities.index(max(probabilities))]

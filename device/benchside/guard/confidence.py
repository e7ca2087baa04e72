"""Convert logits to probabilities, and check the top label's confidence against the thresholds."""

import math
from collections.abc import Mapping, Sequence

from benchside.bundle.guard import Thresholds
from benchside.errors import InputRejectedError
from benchside.guard.image_checks import UncertaintyReason
from benchside.reasons import Reason


def softmax(logits: Sequence[float], temperature: float) -> list[float]:
    """Return the softmax of `logits` at `temperature`. For a few labels, Python is several times as fast as
    NumPy.
    """
    if not math.isfinite(sum(logits)):
        raise InputRejectedError(
            Reason.OVERFLOW, "the network's numbers overflowed on this image, so it has no answer"
        )
    max_logit = max(logits)
    weights = [math.exp((logit - max_logit) / temperature) for logit in logits]
    total = sum(weights)
    return [weight / total for weight in weights]


def apply_floor(probabilities: Sequence[float], index: int, floor: float) -> list[float]:
    """Raise `probabilities[index]` to at least `floor`, scaling the others down in proportion."""
    if probabilities[index] >= floor:
        return list(probabilities)
    scale = (1 - floor) / (1 - probabilities[index])
    return [
        floor if other_index == index else probability * scale
        for other_index, probability in enumerate(probabilities)
    ]


def check_confidence(
    label: str, probabilities: Mapping[str, float], thresholds: Thresholds
) -> UncertaintyReason | None:
    """Return why `label` is uncertain under `thresholds`, or None if it is `ok`."""
    critical, confidence, min_confidence = (
        thresholds.critical,
        probabilities[label],
        thresholds.min_confidence,
    )
    if critical and label == critical.label:
        min_confidence = max(min_confidence, critical.min_confidence)
    elif critical:
        critical_probability, limit = (
            probabilities[critical.label],
            critical.limits.get(label, critical.limit),
        )
        if critical_probability > limit:
            claim = f"{label} is likeliest, but {critical.label} is not ruled out"
            return (
                Reason.NOT_RULED_OUT,
                f"{claim} (probability {critical_probability:.3g}, limit {limit:.3g})",
            )
    if confidence < min_confidence:
        details = f"{confidence:.3g}, below {min_confidence:.3g}"
        return Reason.LOW_CONFIDENCE, f"even the likeliest label, {label}, has a probability of {details}"
    return None

"""Temperature scaling, which calibrates a net's probabilities to its accuracy."""

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special


def compute_calibrated_probabilities(logits: NDArray[np.floating], temperature: float) -> NDArray[np.float64]:
    return np.asarray(special.softmax(np.asarray(logits, float) / temperature, axis=1))


def fit_temperature(logits: NDArray[np.floating], truth: NDArray[np.integer]) -> float:
    """Return the divisor of `logits` that maximises the likelihood of `truth`.

    The targets are smoothed as in Platt scaling. Otherwise a small set with no errors would drive every
    probability to 0 or 1.
    """
    sample_count, label_count = logits.shape
    targets = (np.eye(label_count)[truth] * sample_count + 1 / label_count) / (sample_count + 1)

    def compute_loss(log_temperature: float) -> float:
        return -float((targets * special.log_softmax(logits / np.exp(log_temperature), axis=1)).sum())

    return float(
        np.exp(optimize.minimize_scalar(compute_loss, bounds=np.log([0.1, 1000]), method="bounded").x)
    )

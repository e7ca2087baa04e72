"""The range of exposure and focus that a model accepts: that of its own images, plus a margin."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from benchside.imaging.quality import QualityMetrics


def fit_quality_bounds(
    qualities: Sequence[QualityMetrics], multi_lab: bool = False
) -> dict[str, tuple[float, float]]:
    """Return the lower and upper bound of each quality measure.

    With `multi_lab` they are only outer limits, within which the fault classifier checks focus and
    overexposure.
    """
    low, high = (QualityMetrics(*row) for row in np.quantile(qualities, [0.005, 0.995], axis=0).tolist())
    # A small set underestimates the range of good images, so it gets a wider margin.
    margin = 1 + 10 / len(qualities)
    bounds = {
        "highlights": (low.highlights * 0.85**margin, min(high.highlights / 0.9**margin, 255)),
        "shadows": (max(low.shadows * 0.5 - 10 * margin, 0), min(high.shadows + 15 * margin, 255)),
        "clipped": (0, min(high.clipped * 1.2 + 0.05 * margin, 1)),
        "sharpness": (low.sharpness * 0.95**margin, high.sharpness * 1.18**margin),
    }
    if multi_lab:
        bounds["shadows"] = 0, min(high.shadows + 40, 255)
        bounds["clipped"] = 0, max(bounds["clipped"][1], 0.6)
        bounds["sharpness"] = low.sharpness * 0.9, high.sharpness * 1.18
    return {name: (round(float(lower), 4), round(float(upper), 4)) for name, (lower, upper) in bounds.items()}


def find_out_of_bounds(
    qualities: Sequence[QualityMetrics], bounds: Mapping[str, tuple[float, float]]
) -> NDArray[np.bool_]:
    low, high = np.array([bounds[name] for name in QualityMetrics._fields]).T
    return np.asarray(((qualities < low) | (qualities > high)).any(axis=1))

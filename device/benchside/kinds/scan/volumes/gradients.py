"""Parse `.bval` and `.bvec` files, and check that gradient directions cover all axes evenly.

The mean over unbalanced directions is not a trace: fibres perpendicular to them stay bright and resemble a
lesion.
"""

import math
import re
from collections.abc import Sequence

import numpy as np

from benchside.errors import InputRejectedError
from benchside.reasons import Reason

Direction = tuple[float, ...]

# In s/mm². Up to the first a volume counts as a b0, and from the second as diffusion-weighted.
MAX_UNWEIGHTED_B, MIN_WEIGHTED_B, TYPICAL_B = 50, 400, 1000
UNBALANCED_MESSAGE = "its diffusion directions do not cover all axes evenly, so they give no trace"
# Above this imbalance, more directions are awaited.
MAX_SETTLED_IMBALANCE = 0.2

# Finished schemes of few directions are nearly even. One of Philips' larger schemes has an imbalance of 0.79.
_IMBALANCE_PER_DIRECTION, _IMBALANCE_LIMITS = 0.075, (0.3, 0.9)


def parse_b_values(text: str, volume_count: int) -> list[float]:
    """Return the `volume_count` b-values in the `.bval` file `text`, or raise `InputRejectedError`."""
    tokens = re.findall(r"[^\s,;]+", text)
    if not all(re.fullmatch(r"\d{1,6}(\.\d*)?(e[+-]?0*\d)?", token, re.I) for token in tokens):
        raise InputRejectedError(Reason.CORRUPT, "its .bval holds something other than b-values")
    if len(tokens) != volume_count:
        raise InputRejectedError(
            Reason.INCOMPLETE_STUDY, f"it has {volume_count} volumes and {len(tokens)} b-values"
        )
    return [float(token) for token in tokens]


def parse_directions(text: str, volume_count: int) -> list[Direction | None] | None:
    """Return each volume's direction from the `.bvec` file `text`, or None if it holds no table of vectors.

    Raise `InputRejectedError` if a series of `volume_count` volumes has another number of vectors.
    """
    try:
        table = np.array([re.findall(r"[^\s,;]+", line) for line in text.splitlines() if line.strip()], float)
    except ValueError:
        return None
    if 3 not in table.shape:
        return None
    vectors = table.T if len(table) == 3 else table
    if len(vectors) == volume_count:
        return [normalise_direction(vector) for vector in vectors.tolist()]
    if volume_count == 1:
        # A trace may lie beside the table of the series that it was computed from.
        return None
    raise InputRejectedError(
        Reason.INCOMPLETE_STUDY, f"it has {volume_count} volumes and {len(vectors)} gradient directions"
    )


def normalise_direction(vector: Sequence[float]) -> Direction | None:
    """Return `vector` with unit length and two decimals, or None if it is a placeholder."""
    length = math.hypot(*vector)
    return tuple(round(component / length, 2) + 0.0 for component in vector) if 0.03 < length < 2 else None


def select_shell(b_values: Sequence[float]) -> list[int]:
    """Return the indices of the weighted `b_values` that are nearest to `TYPICAL_B`."""
    weighted = (b_value for b_value in b_values if b_value >= MIN_WEIGHTED_B)
    shell = min(weighted, key=lambda b_value: (abs(b_value - TYPICAL_B), b_value), default=math.nan)
    return [index for index, b_value in enumerate(b_values) if abs(b_value - shell) <= 0.1 * shell]


def compute_imbalance(directions: Sequence[Direction]) -> float:
    """Return the coverage gap between the best and worst covered axes: 0 if even, and 3 at most."""
    vectors = np.array(directions).reshape(-1, 3)
    # A trace may be marked with the diagonal.
    if not directions or (len(set(directions)) == 1 and np.ptp(np.abs(vectors)) < 0.015):
        return 0
    return float(np.ptp(3 * np.linalg.eigvalsh(vectors.T @ vectors / (vectors**2).sum())))


def is_unbalanced(directions: Sequence[Direction]) -> bool:
    """Return whether `directions`, one for each averaged volume, are too uneven to give a trace."""
    limit = np.clip(_IMBALANCE_PER_DIRECTION * len(set(directions)), *_IMBALANCE_LIMITS)
    return bool(compute_imbalance(directions) > limit)

"""The side of a lesion."""

from typing import Literal

Side = Literal["left", "right", "both"]

# A lesion is unilateral if the other side has less than this fraction of it.
_MAX_CONTRALATERAL_FRACTION = 0.1


def get_laterality(right_fraction: float) -> Side:
    """Return the side of a lesion of which `right_fraction` is on the patient's right."""
    if right_fraction < _MAX_CONTRALATERAL_FRACTION:
        return "left"
    return "right" if right_fraction > 1 - _MAX_CONTRALATERAL_FRACTION else "both"

"""Measure the part of a lesion whose apparent diffusion coefficient (ADC) is below an absolute limit."""

import numpy as np
from numpy.typing import NDArray

from benchside.kinds.scan.volumes.intensity import compute_tissue_median, segment_head
from benchside.kinds.scan.volumes.volume import Floats, Scan

# In mm²/s: the limit by which stroke trials define the infarct core.
ADC_LIMIT = 620e-6
# Maps are stored in one of these units, and no NIfTI header says which.
_ADC_UNITS = (1, 1e-3, 1e-6)
# The median ADC of a head, in mm²/s. A map that is outside this range in every unit has been rescaled.
_MIN_HEAD_ADC, _MAX_HEAD_ADC = 550e-6, 1300e-6


def measure_low_adc_ml(
    mask: NDArray[np.bool_], trace: Scan, *, adc: Scan | None, b0: Scan | None, b_value: float | None
) -> float | None:
    """Return the millilitres of `mask` below `ADC_LIMIT`, or None if there is no ADC with known units.

    The ADC comes from `adc`, or else from `b0` and `trace`, whose b-values differ by `b_value` s/mm².
    """
    signal = trace.scale_voxels(trace.voxels)
    candidates: list[Floats] = []
    if adc and adc.has_same_grid(trace):
        candidates += [adc.scale_voxels(adc.voxels) * np.float32(unit) for unit in _ADC_UNITS]
    if b0 and b_value:
        with np.errstate(all="ignore"):
            decay = np.nan_to_num(np.log(b0.scale_voxels(b0.voxels) / signal), posinf=0, neginf=0)
        candidates.append(decay / np.float32(b_value))
    unaffected_mask = segment_head(signal) & ~mask
    for values in candidates:
        if _MIN_HEAD_ADC < compute_tissue_median(values, unaffected_mask) < _MAX_HEAD_ADC:
            # A scanner writes 0 where it has computed no ADC.
            voxel_count = np.count_nonzero((values[mask] > 0) & (values[mask] < np.float32(ADC_LIMIT)))
            return round(float(voxel_count * trace.voxel_ml), 2)
    return None

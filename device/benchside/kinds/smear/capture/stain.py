"""Finds nuclear stain in a field by its colour alone, as evidence of a cell that the detector has missed."""

import math

import cv2
import numpy as np

from benchside.kinds.smear.detection.image_ops import Pixels

_WORKING_WIDTH = 320
# A nucleus has a higher log ratio of blue to green than this percentile of the field, by this margin. The
# percentile is that of the glass or of the red cells, whichever is higher.
_BACKGROUND_PERCENTILE, _MIN_LOG_RATIO_MARGIN = 75, 0.12


def measure_stain_diameter(frame: Pixels) -> float:
    """Return the diameter in pixels of a disc with the area of the largest purple region of `frame`."""
    factor = min(1, _WORKING_WIDTH / frame.shape[1])
    reduced = cv2.resize(frame, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    # The offset keeps the noise of dark pixels out of the ratio.
    levels = reduced.astype(np.float32) + 8
    log_ratios = np.log(levels[..., 0] / levels[..., 1])
    is_stained = log_ratios > np.percentile(log_ratios, _BACKGROUND_PERCENTILE) + _MIN_LOG_RATIO_MARGIN
    areas = cv2.connectedComponentsWithStats(is_stained.astype(np.uint8))[2][1:, cv2.CC_STAT_AREA]
    return 2 * math.sqrt(areas.max(initial=0) / math.pi) / factor

"""The cell detector's input and output, as training and serving both define them."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.imaging.preprocessing_config import PreprocessingConfig

# The network's one output.
MAPS = "maps"
# The channels of that output: the logits of a cell's centre, the log of a white cell's diameter in units of
# `UNIT_DIAMETER`, and the log of the input's scale in units of `UM_PER_PIXEL`.
WHITE, RED, LOG_DIAMETER, LOG_SCALE = range(4)
CHANNEL_COUNT = 4
# Input pixels for each cell of a map.
STRIDE = 4
# The scale at which cells are detected, and the middle of the range that training covers.
UM_PER_PIXEL = 0.4
UNIT_DIAMETER = 32
# The side of the network's input. The stick needs a static shape, so a field is cut into such tiles.
TILE_SIDE = 128
# The same weights with an input of this side take a single cell, or measure a scale, at 40% of the cost.
SMALL_TILE_SIDE = 80
PREPARATION = PreprocessingConfig(width=TILE_SIDE, height=TILE_SIDE, mean=(153.0,), scale=(1 / 64,))


def compute_sigmoid(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return the probabilities of `logits`, without overflow."""
    return np.asarray((1 + np.tanh(logits / 2)) / 2, np.float32)


def read_scale(output: NDArray[np.float32]) -> float:
    """Return the µm per pixel of the network's input. Bare glass shows no scale, so cells weight the mean."""
    weights = compute_sigmoid(output[:LOG_DIAMETER]) + np.float32(1e-6)
    log_scale = float((weights * output[LOG_SCALE]).sum() / weights.sum())
    return UM_PER_PIXEL * math.exp(min(max(log_scale, -1), 1))


def find_peaks(logits: NDArray[np.float32], min_probability: float, window: int) -> NDArray[np.intp]:
    """Return the row and column of each maximum of a `window`-sided square that reaches `min_probability`."""
    is_maximum = logits == cv2.dilate(logits, np.ones((window, window), np.uint8))
    return np.argwhere(is_maximum & (logits >= np.log(min_probability / (1 - min_probability))))


def estimate_glass_colour(image: NDArray[np.uint8]) -> tuple[float, float, float]:
    """Return the blue, green and red of the bare slide: the median of the brightest 15% of `image`."""
    step = max(1, round((image.shape[0] * image.shape[1] / 6000) ** 0.5))
    planes = np.ascontiguousarray(image[::step, ::step].reshape(-1, 3).T)
    brightest = np.argsort(planes[1], kind="stable")[int(planes.shape[1] * 0.85) :]
    blue, green, red = np.sort(planes.take(brightest, axis=1), kind="stable")[:, len(brightest) // 2].tolist()
    return blue, green, red

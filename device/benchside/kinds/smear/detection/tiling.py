"""Runs the detector, whose input has a fixed size, over an image of any size."""

import math
from collections.abc import Mapping
from itertools import islice, product

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.inference.network import Network
from benchside.kinds.smear.detection.image_ops import Pixels
from benchside.kinds.smear.detection.maps import CHANNEL_COUNT, MAPS, SMALL_TILE_SIDE, STRIDE, TILE_SIDE
from benchside.kinds.smear.spec import DETECTOR, SMALL_DETECTOR

_MIN_OVERLAP = 24
# Tiles start at multiples of the network's coarsest stride, so that their maps line up.
_ALIGNMENT = 8
_BATCH_SIZE = 64
_MAP_SIDE = TILE_SIDE // STRIDE
# A tile counts less towards its edges, where the network sees only part of a cell.
_RAMP = np.minimum(np.arange(_MAP_SIDE), np.arange(_MAP_SIDE)[::-1]).clip(max=4).astype(np.float32) ** 2 + 0.1
_TILE_WEIGHTS = np.outer(_RAMP, _RAMP)


def compute_maps(
    networks: Mapping[str, Network], pixels: Pixels, glass_colour: tuple[float, float, float]
) -> NDArray[np.float32]:
    """Return the maps of `pixels`, channels first. Tiles are filled with `glass_colour` beyond the image."""
    height, width = pixels.shape[:2]
    map_window = np.s_[:, : math.ceil(height / STRIDE), : math.ceil(width / STRIDE)]
    if max(height, width) <= TILE_SIDE:
        name, side = (
            (SMALL_DETECTOR, SMALL_TILE_SIDE)
            if max(height, width) <= SMALL_TILE_SIDE
            else (DETECTOR, TILE_SIDE)
        )
        tile = cv2.copyMakeBorder(
            pixels, 0, side - height, 0, side - width, cv2.BORDER_CONSTANT, value=glass_colour
        )
        return (
            networks[name]
            .infer([(tile,)])[0]
            .arrays[MAPS]
            .reshape(CHANNEL_COUNT, side // STRIDE, -1)[map_window]
        )
    tops, lefts = _place_tiles(height), _place_tiles(width)
    padding = 0, tops[-1] + TILE_SIDE - height, 0, lefts[-1] + TILE_SIDE - width
    canvas = cv2.copyMakeBorder(pixels, *padding, cv2.BORDER_CONSTANT, value=glass_colour)
    weights = np.zeros((canvas.shape[0] // STRIDE, canvas.shape[1] // STRIDE), np.float32)
    sums = np.zeros((CHANNEL_COUNT, *weights.shape), np.float32)
    origins = product(tops, lefts)
    while batch := list(islice(origins, _BATCH_SIZE)):
        tiles = [
            (np.ascontiguousarray(canvas[top : top + TILE_SIDE, left : left + TILE_SIDE]),)
            for top, left in batch
        ]
        for (top, left), outputs in zip(batch, networks[DETECTOR].infer(tiles), strict=True):
            window = np.s_[
                ..., top // STRIDE : top // STRIDE + _MAP_SIDE, left // STRIDE : left // STRIDE + _MAP_SIDE
            ]
            sums[window] += outputs.arrays[MAPS].reshape(-1, _MAP_SIDE, _MAP_SIDE) * _TILE_WEIGHTS
            weights[window] += _TILE_WEIGHTS
    sums /= weights
    return sums[map_window]


def _place_tiles(length: int) -> list[int]:
    """Return the evenly spread offsets of the fewest tiles that cover `length` pixels."""
    last_offset = math.ceil(max(length - TILE_SIDE, 0) / _ALIGNMENT)
    step_count = math.ceil(last_offset * _ALIGNMENT / (TILE_SIDE - _MIN_OVERLAP))
    return [round(last_offset * step / max(step_count, 1)) * _ALIGNMENT for step in range(step_count + 1)]

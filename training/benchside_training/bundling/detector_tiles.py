"""The real tiles on which `convert` calibrates and tests a detector's INT8 IR."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchside.errors import DataError
from benchside.kinds.smear.detection import maps
from benchside.kinds.smear.detection.slide_image import SlideImage
from benchside_training.runs import Run

_TILES_PER_LAB = 24


def load_detector_tiles(run: Run, data_path: Path | None) -> NDArray[np.uint8]:
    """Return the top left tile of some training images of each lab, at the scale of detection."""
    samples, rng, tiles = run.read_split(data_path).train, np.random.default_rng(0), []
    for lab in sorted({sample.lab for sample in samples}):
        lab_samples = [sample for sample in samples if sample.lab == lab]
        for index in rng.permutation(len(lab_samples))[:_TILES_PER_LAB]:
            sample = lab_samples[index]
            if not sample.path.exists():
                raise DataError(
                    f"INT8 is calibrated on the run's data, and {sample.path} is missing; "
                    "give its location with --data"
                )
            side = round(maps.TILE_SIDE * maps.UM_PER_PIXEL / (sample.um_per_pixel or maps.UM_PER_PIXEL))
            tiles.append(
                SlideImage(sample.load_image()).render((0, 0, side, side), maps.TILE_SIDE, maps.TILE_SIDE)
            )
    return np.stack(tiles)

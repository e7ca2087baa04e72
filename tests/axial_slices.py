"""Renders an MRI volume as 2D inputs for the `stroke` model."""

import numpy as np

from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.scan.volumes.slicing import extract_slices
from benchside.kinds.scan.volumes.study import read_volume
from tests.phantoms import encode_png


def iter_axial_images(path):
    """Yield the height and PNG of axial slices 5 mm apart, skull-stripped where a mask exists."""
    brain = next(map(read_volume, path.parent.glob("*_Mask.nii.gz")), None)
    for item in extract_slices(
        [read_volume(path)], MriConfig(field=(200, 240), pixel_mm=1, channels="repeat")
    ):
        plane = item.planes[0] * (item.sample_mask(brain) if brain else 1)
        yield item.position_mm, encode_png(plane.astype(np.uint8))

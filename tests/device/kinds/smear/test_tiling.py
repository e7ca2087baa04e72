import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from benchside.inference.network import Outputs
from benchside.kinds.smear.detection import maps
from benchside.kinds.smear.detection.tiling import compute_maps


def subsample_image(pixels):
    return np.repeat(pixels[None, :: maps.STRIDE, :: maps.STRIDE, 0], maps.CHANNEL_COUNT, 0).astype(
        np.float32
    )


class SubsamplingNetwork:
    """Gives each map cell the value of its first pixel, so that a misplaced tile shows."""

    def __init__(self, side):
        self.side = side

    def infer(self, batch):
        assert {tile.shape for (tile,) in batch} == {(self.side, self.side, 3)}
        return [Outputs({maps.MAPS: subsample_image(tile)}, "cpu", "float") for (tile,) in batch]


NETWORKS = {
    "detector": SubsamplingNetwork(maps.TILE_SIDE),
    "detector_small": SubsamplingNetwork(maps.SMALL_TILE_SIDE),
}


@example(80, 61)
@example(81, 128)
@settings(derandomize=True, deadline=None, database=None, max_examples=25)
@given(st.integers(1, 1200), st.integers(1, 1200))
def test_the_tiles_maps_join_into_the_map_of_the_whole_image(height, width):
    pixels = np.random.default_rng(width).integers(0, 256, (height, width, 3), np.uint8)
    output = compute_maps(NETWORKS, pixels, (0, 0, 0))
    np.testing.assert_allclose(output, subsample_image(pixels), atol=0.01)

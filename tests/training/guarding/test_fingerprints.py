import numpy as np
import pytest

from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside_training.guarding.fingerprints import compute_fingerprint


@pytest.mark.parametrize(("height", "expected"), [(360, -4750734509445552788), (363, -3125971642000382403)])
def test_an_image_keeps_the_fingerprint_that_release_0_1_stored(height, expected):
    image = (np.arange(height * 360 * 3) % 251).astype(np.uint8).reshape(height, 360, 3)
    assert compute_fingerprint(image, PreprocessingConfig(width=94, height=94, crop=0.5222)) == expected

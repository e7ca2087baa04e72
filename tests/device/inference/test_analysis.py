"""An analyser's JPEG takes a fast path to the same answer, and large inputs are serialised by a lock."""

import contextlib
import dataclasses

import cv2
import msgspec
import numpy as np
import pytest

from benchside.bundle.bundle import open_bundle
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from benchside.imaging.decode import decode_half_size, decode_image
from benchside.imaging.limits import Limits
from benchside.imaging.preprocessing import preprocess_image
from benchside.inference.analysis import analyse_batch, analyse_bytes
from benchside.inference.local import LocalBackend
from benchside.inference.model import Model, load_model
from benchside.inference.options import AnalysisOptions
from benchside.kinds.smear.synthetic import draw_cell


@pytest.fixture(scope="module")
def model():
    return load_model(open_bundle(BUNDLED_MODELS_DIRECTORY / "leukemia"), LocalBackend(thread_count=1))


def make_analyser_jpeg(height=363):
    full_colour = cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444
    return cv2.imencode(".jpg", draw_cell("blast", side=366)[:height, :360], full_colour)[1].tobytes()


@pytest.mark.parametrize("height", range(360, 366))
def test_half_size_decoding_prepares_the_same_image_within_rounding(model, height):
    data = make_analyser_jpeg(height)
    half_size, full_size = decode_half_size(data, lambda size: True), decode_image(data)
    fast_input, full_input = (
        preprocess_image(image, model.manifest.preparation).astype(int) for image in (half_size, full_size)
    )
    assert np.abs(fast_input - full_input).max() <= 3


def test_real_cells_get_the_answer_of_their_lossless_copies(model, shared_data):
    manifest = msgspec.structs.replace(model.manifest, first_stage=None)
    main_only_model = Model(dataclasses.replace(model.bundle, manifest=manifest), model.networks)
    for path in sorted((shared_data / "pbc-barcelona").rglob("*.jpg"))[::30]:
        files = [path.read_bytes(), cv2.imencode(".bmp", decode_image(path.read_bytes()))[1].tobytes()]
        jpeg, copy = analyse_batch(model, files, AnalysisOptions())
        assert (jpeg.label, jpeg.status) == (copy.label, copy.status)
        # Near its threshold, the first stage may answer only one of the two.
        jpeg, copy = analyse_batch(main_only_model, files, AnalysisOptions())
        assert jpeg.probabilities == pytest.approx(copy.probabilities, abs=0.05)


def test_the_fast_path_rejects_what_the_full_path_does(model):
    data = make_analyser_jpeg()
    assert analyse_bytes(model, data[:-600], AnalysisOptions()).reason == "truncated"
    assert analyse_bytes(model, data, AnalysisOptions(limits=Limits(megapixels=0.1))).reason == "too_large"


def test_only_a_large_image_acquires_and_releases_the_large_input_lock(model):
    events = []

    @contextlib.contextmanager
    def record_lock():
        events.append("acquired")
        yield
        events.append("released")

    def make_blank_jpeg(side):
        return cv2.imencode(".jpg", np.full((side, side), 200, np.uint8))[1].tobytes()

    analyse_batch(model, [make_blank_jpeg(2000)], AnalysisOptions(), record_lock())
    assert events == []
    analyse_batch(model, [make_blank_jpeg(3700)], AnalysisOptions(), record_lock())
    assert events == ["acquired", "released"]

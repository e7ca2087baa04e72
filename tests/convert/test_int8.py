"""The INT8 IR: its rounding, its gate, and an end-to-end conversion."""

import numpy as np
import openvino as ov
import pytest

from benchside.bundle.bundle import open_bundle
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.kinds.smear.synthetic import draw_cell
from benchside.results import Answer
from benchside_convert.int8 import gate, graph, quantiser
from benchside_convert.int8.equalisation import equalise_channels
from benchside_convert.int8.gate import Int8Gate, add_int8
from benchside_convert.int8.pixels import fold_input_normalisation
from benchside_convert.int8.rounding import round_filters
from benchside_convert.source import PreparedImages
from tests.tiny_bundles import LABELS, make_tiny_bundle

pytestmark = pytest.mark.slow

RNG = np.random.default_rng(0)
INPUTS = RNG.integers(0, 256, (8, 3, 6, 6), np.uint8)


def make_answers(scores, uncertain=()):
    return [
        Answer(
            status="uncertain" if row in uncertain else "ok",
            label="a" if score > 0.5 else "b",
            probabilities={"a": score, "b": 1 - score},
        )
        for row, score in enumerate(scores)
    ]


def test_the_gate_allows_one_changed_status_in_a_hundred():
    scores = np.linspace(0, 1, 200)
    evaluate_answers = Int8Gate(("a", "b"), [""] * 200, make_answers(scores)).evaluate_answers
    assert evaluate_answers(make_answers(scores, uncertain={1, 2})).passed
    assert not evaluate_answers(make_answers(scores, uncertain={1, 2, 3})).passed


def test_the_gate_fails_a_changed_auroc_though_every_label_is_the_same():
    true_labels, scores = ["b"] * 100 + ["a"] * 100, np.linspace(0.6, 0.9, 200)
    gate_result = Int8Gate(("a", "b"), true_labels, make_answers(scores), "a").evaluate_answers(
        make_answers(np.roll(scores, 1))
    )
    assert (gate_result.agreement, gate_result.auroc_change, gate_result.passed) == (1, -0.01, False)


@pytest.mark.parametrize("channels", [3, 8])
def test_no_two_weights_can_saturate_and_the_output_beats_plain_rounding(channels):
    weights = RNG.laplace(size=(32, channels, 3, 3)).astype(np.float32)
    weights[0], weights[1] = 1, 0
    inputs = (RNG.normal(size=(999, 4)) @ RNG.normal(size=(4, channels * 9))).astype(np.float32)
    levels, steps = round_filters(weights, inputs.T @ inputs)
    int_levels, steps = levels.astype(int), steps[:, None, None, None]
    pairs = int_levels[:, ::2] + int_levels[:, 1::2] if channels % 2 == 0 else 2 * int_levels
    assert np.abs(pairs).max() * 255 < 2**15

    def compute_error(rounded):
        return np.linalg.norm((rounded * steps - weights).reshape(32, -1) @ inputs.T)

    assert compute_error(levels) < compute_error((weights / steps).round()) / 2


def build_two_convolution_model(mean=(100.0, 120.0, 140.0)):
    rng = np.random.default_rng(1)

    def add_convolution(node, gains):
        weights = rng.normal(size=(4, node.shape[1], 3, 3)) * np.reshape(gains, (4, 1, 1, 1))
        product = ov.opset13.convolution(node, weights.astype(np.float32), [1, 1], [1, 1], [1, 1], [1, 1])
        return ov.opset13.add(product, rng.random((1, 4, 1, 1), np.float32))

    data = ov.opset13.parameter([1, 3, 6, 6], np.float32)
    centred = ov.opset13.add(data, -graph.reshape_per_channel(np.array(mean)))
    scaled = ov.opset13.multiply(centred, graph.reshape_per_channel(np.array([0.01, 0.02, 0.03])))
    return ov.Model(
        [add_convolution(ov.opset13.relu(add_convolution(scaled, [1, 10, 1, 2])), [1, 1, 1, 1])], [data]
    )


def compute_outputs(model):
    return np.array(list(graph.capture_inputs(model, model.get_results(), INPUTS)))


def test_equalisation_balances_the_channels_and_preserves_the_outputs():
    model = build_two_convolution_model()
    second = graph.find_convolutions(model)[1:]

    def compute_imbalance():
        peaks = np.array(list(graph.capture_inputs(model, second, INPUTS))).max(axis=(0, 1, 3, 4))
        return peaks.max() / peaks.min()

    before = compute_outputs(model)
    assert compute_imbalance() > 5
    equalise_channels(model, second, INPUTS)
    assert compute_imbalance() < 2.5
    assert compute_outputs(model) == pytest.approx(before, abs=0.01)


def test_folding_input_normalisation_preserves_the_outputs():
    model = build_two_convolution_model()
    before, first = compute_outputs(model), graph.find_convolutions(model)[0]
    zero_points = fold_input_normalisation(model, first, INPUTS[0])
    assert zero_points.ravel().tolist() == [100, 120, 140]
    assert np.array_equal(next(graph.capture_inputs(model, [first], INPUTS))[0], INPUTS[0] - zero_points[0])
    assert compute_outputs(model) == pytest.approx(before, abs=0.01)


def test_a_mean_outside_the_byte_range_leaves_the_input_unchanged():
    model = build_two_convolution_model(mean=(-50.0, 0.0, 0.0))
    assert fold_input_normalisation(model, graph.find_convolutions(model)[0], INPUTS[0]) is None


@pytest.mark.slow
def test_a_bundle_gets_an_int8_ir_that_matches_the_float_ir(tmp_path):
    bundle = make_tiny_bundle(tmp_path / "bundle", int8=True, critical_label="blast")
    assert bundle.manifest.provenance["int8"]["agreement"] >= 0.99
    cells = [draw_cell(kind) for kind in LABELS]
    actual = load_model(bundle, LocalBackend(precision="int8")).classify(cells)
    assert [(answer.label, answer.precision) for answer in actual] == [(kind, "int8") for kind in LABELS]
    compiled = ov.Core().compile_model(bundle.directory / gate.INT8_IR_FILENAME, "CPU").get_runtime_model()
    kinds = [
        (node.rt_info["layerType"].value, node.rt_info["runtimePrecision"].value)
        for node in compiled.get_ops()
    ]
    assert ("Convolution", "u8") in kinds


def test_an_int8_ir_that_disagrees_with_caffe_is_omitted(tiny_bundle, tmp_path, monkeypatch):
    class FakeCaffeRunner:
        """A fake `CaffeRunner` that predicts the second label for every image."""

        def run_cases(self, cases):
            return {
                "logits": np.tile(np.float32([0, 9, 0]), (len(cases["data"]), 1)),
                "features": np.zeros((64, 32)),
            }

    monkeypatch.setattr(quantiser, "_CALIBRATION_IMAGE_COUNT", 10)
    for file in tiny_bundle.iterdir():
        (tmp_path / file.name).write_bytes(file.read_bytes())
    images = PreparedImages(RNG.integers(0, 256, (100, 32, 32, 3), np.uint8) // 2, [""] * 100)
    files, gate_result = add_int8(open_bundle(tmp_path), FakeCaffeRunner(), images, images, None)
    assert (files.int8, gate_result.passed, list(tmp_path.glob("*int8*"))) == (None, False, [])
    assert gate_result.agreement < 0.99

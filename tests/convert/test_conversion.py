"""End-to-end conversions with real Caffe, the Model Optimizer and the Myriad X compiler."""

import numpy as np
import openvino as ov
import pytest

from benchside.bundle.bundle import open_bundle
from benchside.errors import BenchsideError, BundleError, UsageError
from benchside.imaging import decode
from benchside_convert import conversion, networks
from benchside_convert.caffe import schema
from benchside_convert.caffe.net import CaffeNet
from benchside_convert.conversion import check_destination, convert_model
from benchside_convert.myriad import check_myriad_compilation
from benchside_convert.third_party import read_classifier
from tests.convert import nets
from tests.convert.nets import BODY_LAYERS, LABELS, format_layer

pytestmark = pytest.mark.slow

LEGACY_PROTOTXT = """
input: "data" input_dim: 10 input_dim: 1 input_dim: 14 input_dim: 18
layers { name: "conv 1, first" type: CONVOLUTION bottom: "data" top: "conv:0" blobs_lr: 1 blobs_lr: 2
  convolution_param { num_output: 4 kernel_size: 3 } }
layers { name: "relu" type: RELU bottom: "conv:0" top: "conv:0" }
layers { name: "norm" type: LRN bottom: "conv:0" top: "norm" lrn_param { local_size: 3 alpha: 0.1 } }
layers { name: "pool" type: POOLING bottom: "norm" top: "pool"
  pooling_param { pool: AVE kernel_size: 3 stride: 2 } }
layers { name: "odd" type: POOLING bottom: "pool" top: "odd" pooling_param { kernel_size: 2 stride: 1 } }
layers { name: "clip" type: POOLING bottom: "odd" top: "clip"
  pooling_param { kernel_size: 2 stride: 2 pad: 1 } }
layers { name: "drop" type: DROPOUT bottom: "clip" top: "clip" }
layers { name: "fc" type: INNER_PRODUCT bottom: "clip" top: "fc" inner_product_param { num_output: 3 } }
layers { name: "prob" type: SOFTMAX bottom: "fc" top: "prob" }
"""


def make_legacy_blob(rng, *shape):
    sizes = dict(zip(("num", "channels", "height", "width"), shape, strict=True))
    return {**sizes, "data": rng.normal(0, 0.2, np.prod(shape))}


def test_a_legacy_greyscale_net_matches_caffe(tmp_path, run_cli):
    rng, weights = np.random.default_rng(0), tmp_path / "old.caffemodel"
    layers = [
        {
            "name": "conv 1, first",
            "type": "CONVOLUTION",
            "blobs": [make_legacy_blob(rng, 4, 1, 3, 3), make_legacy_blob(rng, 1, 1, 1, 4)],
        },
        {
            "name": "fc",
            "type": "INNER_PRODUCT",
            "blobs": [make_legacy_blob(rng, 1, 1, 3, 48), make_legacy_blob(rng, 1, 1, 1, 3)],
        },
    ]
    schema.write_binary(weights, schema.create_message("NetParameter", layers=layers))
    prototxt, output_directory = (
        nets.write_prototxt(tmp_path, LEGACY_PROTOTXT),
        tmp_path / "new folder" / "bundle",
    )
    run_cli(
        "convert",
        prototxt,
        "--weights",
        weights,
        "--labels",
        "a, b,c",
        "--mean",
        100,
        "--scale",
        "1/50",
        "--out",
        output_directory,
    )
    grey = nets.make_tinted_images(14, 18)[..., 0]
    answers = nets.classify_as_files(open_bundle(output_directory), grey)
    expected = nets.compute_caffe_probabilities(prototxt, weights, (grey[:, None] - 100.0) / 50)
    assert nets.stack_probabilities(answers) == pytest.approx(expected, abs=0.003)
    assert not any(answer.guarded for answer in answers)
    assert not any(str(tmp_path).encode() in file.read_bytes() for file in output_directory.iterdir())


def test_a_train_test_net_with_a_mean_image_matches_caffe(tmp_path, plain_model):
    mean = np.random.default_rng(1).uniform(0, 200, (3, 16, 16))
    nets.write_mean(tmp_path / "mean.binaryproto", mean)
    transform = 'transform_param { crop_size: 12 scale: 0.02 mean_file: "mean.binaryproto" }'
    text = "".join(
        format_layer(
            "pictures", "Data", tops="data label", extra_text=f"include {{ phase: {phase} }} {transform}"
        )
        for phase in ("TRAIN", "TEST")
    )
    text += (
        BODY_LAYERS
        + format_layer("accuracy", "Accuracy", "fc label")
        + format_layer("loss", "SoftmaxWithLoss", "fc label")
    )
    bundle = convert_model(
        read_classifier(nets.write_prototxt(tmp_path, text), plain_model[1], LABELS), tmp_path / "bundle"
    )
    images = nets.make_tinted_images(16, 16)
    inputs = ((images.transpose(0, 3, 1, 2) - mean) * 0.02)[:, :, 2:14, 2:14]
    expected = nets.compute_caffe_probabilities(*plain_model, inputs)
    assert nets.stack_probabilities(nets.classify_as_files(bundle, images)) == pytest.approx(
        expected, abs=0.003
    )


def get_conversion_error(tmp_path, prototxt, weights, labels=LABELS, scale=0.01):
    """Return the error message of a conversion that must fail and write no output."""
    with pytest.raises(BenchsideError) as exc_info:
        convert_model(read_classifier(prototxt, weights, labels, scale=scale), tmp_path / "out" / "bundle")
    assert not (tmp_path / "out").exists()
    return str(exc_info.value)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (BODY_LAYERS.replace("num_output: 4", "num_output: 5"), "weights from layer 'conv'; shape mismatch"),
        (BODY_LAYERS.replace('name: "conv"', 'name: "renamed"'), "no weights for layer 'renamed'"),
        (BODY_LAYERS.replace('"ReLU"', '"BNLL"'), "does not support layer 'relu' of type BNLL"),
    ],
)
def test_a_net_that_cannot_be_converted_names_the_layer(tmp_path, plain_model, body, message):
    assert message in get_conversion_error(
        tmp_path, nets.write_prototxt(tmp_path, nets.format_input_layer() + body), plain_model[1]
    )


def test_truncated_weights_are_refused(tmp_path, plain_model):
    (tmp_path / "half").write_bytes(plain_model[1].read_bytes()[:900])
    assert "half is truncated" in get_conversion_error(tmp_path, plain_model[0], tmp_path / "half")


def test_labels_must_match_the_scores(tmp_path, plain_model):
    assert "layer 'fc' gives 3 scores, and there are 2 labels" in get_conversion_error(
        tmp_path, *plain_model, ("a", "b")
    )


def test_activations_beyond_fp16_are_refused(tmp_path, plain_model):
    assert "layer 'conv' overflows FP16" in get_conversion_error(tmp_path, *plain_model, scale=250)


def test_an_ir_mismatch_names_the_first_differing_layer(tmp_path, plain_model, monkeypatch):
    original_optimizer = networks.run_model_optimizer

    def run_faulty_optimizer(reference, target, **options):
        version = original_optimizer(reference, target, **options)
        target.write_text(target.read_text().replace('type="ReLU"', 'type="Abs"'))
        return version

    monkeypatch.setattr(networks, "run_model_optimizer", run_faulty_optimizer)
    assert "disagrees with Caffe from layer 'relu' (ReLU) on" in get_conversion_error(tmp_path, *plain_model)


def test_channels_swapped_during_decoding_are_detected(tmp_path, plain_model, monkeypatch):
    monkeypatch.setattr(conversion, "decode_image", lambda data: decode.decode_image(data)[..., ::-1].copy())
    assert "from the same file, a probability differs" in get_conversion_error(tmp_path, *plain_model)


def test_the_myriad_compiler_refuses_a_layer_that_the_cpu_runs(tiny_bundle, tmp_path):
    ir_path = tmp_path / "net.xml"
    ir_path.write_text((tiny_bundle / "main.fp16.xml").read_text().replace('type="ReLU"', 'type="Sinh"'))
    ir_path.with_suffix(".bin").write_bytes((tiny_bundle / "main.fp16.bin").read_bytes())
    ov.Core().compile_model(ir_path, "CPU")
    with pytest.raises(BundleError, match=r"Myriad X compiler rejects.*relu1"):
        check_myriad_compilation(ir_path)


def test_only_a_bundle_is_ever_replaced_and_only_on_request(tiny_bundle, tmp_path):
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(UsageError, match="is not a bundle"):
        check_destination(tmp_path, overwrite=True)
    with pytest.raises(UsageError, match="--force"):
        check_destination(tiny_bundle)
    check_destination(tiny_bundle, overwrite=True)
    (tmp_path / "manifest.json").write_bytes((tiny_bundle / "manifest.json").read_bytes())
    with pytest.raises(UsageError, match=r"thesis\.tex"):
        check_destination(tmp_path, overwrite=True)


def test_a_kernel_whose_sides_are_given_by_repeating_a_key_converts(tmp_path):
    sides = "kernel_size: 1 kernel_size: 7 pad: 0 pad: 3 stride: 1 stride: 2"
    (tmp_path / "net.prototxt").write_text(
        nets.format_input_layer() + BODY_LAYERS.replace("kernel_size: 3", sides)
    )
    with CaffeNet(tmp_path / "net.prototxt") as net:
        net.save(tmp_path / "net.caffemodel")
    source = read_classifier(tmp_path / "net.prototxt", tmp_path / "net.caffemodel", LABELS, scale=0.01)
    assert convert_model(source, tmp_path / "bundle").manifest.provenance["checks"]["main"]["error"] < 0.01

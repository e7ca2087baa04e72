"""The routes train on the same patients and change only their own layers; CaffeNet converts."""

import json
import shutil

import numpy as np
import pytest

from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside_convert.caffe import schema
from benchside_convert.caffe.net import CaffeNet
from benchside_training.evaluation.comparison import ROUTE_TITLES
from benchside_training.nets.backbones import build_classifier_net
from benchside_training.runs import open_run
from benchside_training.trainers.stroke.routes import fit_linear_svm
from tests.phantoms import write_slices
from tests.training.cli import invoke_cli

pytestmark = pytest.mark.slow

RECIPE = """
based_on: stroke
mri: {modalities: [flair], field: [30, 46], level_mm: 18}
backbone: resnet18-layer2
head: fc_stroke
test_percent: 25
stages: [{epochs: 1, rate: 0.001, train_from: layer2}]
"""
# The weight shapes of bvlc_reference_caffenet.caffemodel.
CAFFENET_SHAPES = {
    "conv1": (96, 3, 11, 11),
    "conv2": (256, 48, 5, 5),
    "conv3": (384, 256, 3, 3),
    "conv4": (384, 192, 3, 3),
    "conv5": (256, 192, 3, 3),
    "fc6": (1, 1, 4096, 9216),
    "fc7": (1, 1, 4096, 4096),
    "fc8": (1, 1, 1000, 4096),
}


def read_kernels(caffemodel, name):
    return schema.blob_to_array(
        next(net_layer for net_layer in schema.read_binary(caffemodel).layer if net_layer.name == name).blobs[
            0
        ]
    )


@pytest.fixture(scope="module")
def comparison_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("routes")
    (directory / "small.yaml").write_text(RECIPE)
    body, _ = build_classifier_net(
        "resnet18-layer2", PreprocessingConfig(width=30, height=46), 5, head="other"
    )
    body.write(directory / "body.prototxt")
    with CaffeNet(directory / "body.prototxt", seed=7) as net:
        net.save(directory / "body.caffemodel")
    model = schema.read_binary(directory / "body.caffemodel")
    for layer in (net_layer for net_layer in model.layer if net_layer.type == "BatchNorm"):
        for blob in layer.blobs[1:]:
            blob.CopyFrom(schema.array_to_blob(np.ones_like(schema.blob_to_array(blob))))
    schema.write_binary(directory / "body.caffemodel", model)
    data = write_slices(directory / "data", 40)
    invoke_cli(
        "compare",
        directory / "small.yaml",
        data,
        "--out",
        directory / "out",
        "--weights",
        directory / "body.caffemodel",
    )
    return directory


def test_every_route_is_scored_on_the_same_patients_with_a_control(comparison_directory):
    reports = [
        json.loads((comparison_directory / "out" / name / "report.json").read_text()) for name in ROUTE_TITLES
    ]
    assert len({tuple(case["patient"] for case in report["cases"]) for report in reports}) == 1
    routes = json.loads((comparison_directory / "out" / "report.json").read_text())["routes"]
    assert list(routes) == ["svm", "new_head", "fine_tune", "random"]
    assert routes["svm"]["auroc"]["value"] > 0.9
    assert 0.25 < np.mean(routes["svm"]["shuffled_labels"]["aurocs"]) < 0.75


@pytest.mark.parametrize(
    ("route", "unchanged"),
    [
        ("svm", [True, True]),
        ("new_head", [True, True]),
        ("fine_tune", [True, False]),
        ("random", [False, False]),
    ],
)
def test_a_route_changes_only_its_own_layers(comparison_directory, route, unchanged):
    files = (
        comparison_directory / "body.caffemodel",
        open_run(comparison_directory / "out" / route).weights_path,
    )
    layers = "layer1_0_conv1", "layer2_1_conv2"
    assert [
        np.allclose(*(read_kernels(file, name) for file in files), atol=1e-6) for name in layers
    ] == unchanged


def test_an_svm_of_three_labels_becomes_one_inner_product():
    truth = np.arange(60) % 3
    features = 100 + np.eye(5)[truth] * [1, 10, 5, 0, 0] + np.random.default_rng(0).normal(0, 0.1, (60, 5))
    weights, biases = fit_linear_svm(features[:45], truth[:45], features[45:], truth[45:])
    assert np.array_equal((features @ weights.T + biases).argmax(axis=1), truth)


def test_caffenet_requires_its_weights(tmp_path):
    result = invoke_cli("train", "stroke-caffenet", tmp_path, "--out", tmp_path / "run", status=2)
    assert "--weights bvlc_reference_caffenet.caffemodel" in result.output


def write_reference_caffenet(path):
    """In the model zoo's old format, where every blob has four axes."""
    rng, model = np.random.default_rng(0), schema.create_message("NetParameter", name="CaffeNet")
    for name, shape in CAFFENET_SHAPES.items():
        outputs = shape[2] if name.startswith("fc") else shape[0]
        gain = (0.02 if name == "conv1" else 1) * np.sqrt(24 * outputs / np.prod(shape))
        layer = model.layers.add(name=name, type="INNER_PRODUCT" if name.startswith("fc") else "CONVOLUTION")
        for array in (
            (rng.random(shape, np.float32) - 0.5) * np.float32(gain),
            np.zeros((1, 1, 1, outputs), np.float32),
        ):
            layer.blobs.append(schema.array_to_blob(array))
            blob = layer.blobs[-1]
            blob.ClearField("shape")
            blob.num, blob.channels, blob.height, blob.width = array.shape
    schema.write_binary(path, model)


@pytest.mark.timeout(900)
def test_the_caffenet_recipe_takes_the_zoos_weights_and_converts(tmp_path):
    weights, data = tmp_path / "bvlc_reference_caffenet.caffemodel", write_slices(tmp_path / "data", 14)
    write_reference_caffenet(weights)
    invoke_cli("train", "stroke-caffenet", data, "--out", tmp_path / "run", "--weights", weights, "--quick")
    run = open_run(tmp_path / "run")
    assert (run.read_history().loaded_layers, run.read_history().new_layers) == (
        list(CAFFENET_SHAPES)[:-1],
        ["fc8_stroke"],
    )
    assert run.record.outputs == {"logits": "fc8_stroke", "features": "fc7"}
    head = next(
        net_layer
        for net_layer in schema.read_text(run.directory / "train.prototxt").layer
        if net_layer.name == "fc8_stroke"
    )
    filler = head.inner_product_param.weight_filler
    assert ([rate.lr_mult for rate in head.param], filler.type, filler.std) == (
        [10, 20],
        "gaussian",
        pytest.approx(0.01),
    )

    invoke_cli("convert", run.directory, "--out", tmp_path / "bundle", "--no-int8")
    result = json.loads(
        invoke_cli("classify", "--model", tmp_path / "bundle", "--json", data / "1.png").stdout
    )
    assert set(result["probabilities"]) == {"lesion_visible", "no_lesion_visible"}
    # Over half a gigabyte, which pytest would keep for three sessions.
    shutil.rmtree(tmp_path)

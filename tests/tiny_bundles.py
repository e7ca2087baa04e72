"""Tiny real bundles for tests: Caffe runs the net, the Model Optimizer converts it, and all checks apply.

The convolutions are random and the head is fitted to synthetic cells, so `draw_cell(kind)` is classified as
`kind`.
"""

from dataclasses import replace

import numpy as np

from benchside.imaging.preprocessing import preprocess_image, to_blob
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.kinds.smear.synthetic import draw_cell
from benchside_convert.caffe import schema
from benchside_convert.caffe.net import CaffeNet
from benchside_convert.conversion import CalibrationData, convert_model
from benchside_convert.deploy import read_deploy
from benchside_convert.source import ModelSource, PreparedImages

LABELS = ("blast", "lymphocyte", "eosinophil")
PREPARATION = PreprocessingConfig(width=32, height=32, crop=0.62, mean=(150.0, 130.0, 170.0), scale=(1 / 64,))
_PROTOTXT_TEMPLATE = """
name: "tiny"
layer { name: "data" type: "Input" top: "data" input_param { shape { dim: 1 dim: 3 dim: 32 dim: 32 } } }
layer { name: "conv1" type: "Convolution" bottom: "data" top: "conv1"
  convolution_param { num_output: 16 kernel_size: 3 stride: 2 weight_filler { type: "msra" }
    bias_filler { type: "gaussian" std: 0.5 } } }
layer { name: "relu1" type: "ReLU" bottom: "conv1" top: "conv1" }
layer { name: "conv2" type: "Convolution" bottom: "conv1" top: "conv2"
  convolution_param { num_output: 32 kernel_size: 3 stride: 2 weight_filler { type: "msra" } } }
layer { name: "relu2" type: "ReLU" bottom: "conv2" top: "conv2" }
layer { name: "pool" type: "Pooling" bottom: "conv2" top: "pool"
  pooling_param { pool: AVE global_pooling: true } }
layer { name: "head" type: "InnerProduct" bottom: "pool" top: "head" inner_product_param { num_output: %d } }
layer { name: "prob" type: "Softmax" bottom: "head" top: "prob" }
"""


def draw_prepared_images(labels, count, *, first_seed=1000):
    """`count` prepared cells of the kinds in `labels`, drawn at two sizes so that neither is unfamiliar."""
    kinds = [labels[index % len(labels)] for index in range(count)]
    cells = [
        draw_cell(kind, seed=first_seed + index, side=360 if index % 4 == 0 else 120)
        for index, kind in enumerate(kinds)
    ]
    return PreparedImages(np.stack([preprocess_image(cell, PREPARATION) for cell in cells]), kinds)


def make_tiny_caffe(directory, labels=LABELS, *, seed=0):
    """Write `deploy.prototxt` and `weights.caffemodel` into `directory`, and return their `ModelSource`."""
    directory.mkdir(parents=True, exist_ok=True)
    prototxt, weights = directory / "deploy.prototxt", directory / "weights.caffemodel"
    prototxt.write_text(_PROTOTXT_TEMPLATE % len(labels))
    cells = draw_prepared_images(labels, 16 * len(labels))
    with CaffeNet(prototxt, seed=seed) as net:
        features = net.forward({"data": to_blob(cells.images, PREPARATION)}, ["pool"])["pool"][:, :, 0, 0]
        net.save(weights)
    targets = 8.0 * np.equal.outer(cells.labels, labels)
    centre = features.mean(axis=0)
    centred = features - centre
    head = np.linalg.solve(centred.T @ centred + 0.05 * np.eye(len(centre)), centred.T @ targets).T
    model = schema.read_binary(weights)
    blobs = next(layer.blobs for layer in model.layer if layer.name == "head")
    for blob, values in zip(blobs, (head, -head @ centre), strict=True):
        blob.CopyFrom(schema.array_to_blob(values))
    schema.write_binary(weights, model)
    deploy = read_deploy(prototxt, {"logits": "head", "features": "pool"})
    return ModelSource(
        name="tiny", deploy=deploy, weights=weights, labels=tuple(labels), preparation=PREPARATION
    )


def make_calibration_data(source, *, int8=False):
    from benchside_training.guarding.feature_extraction import Examples
    from benchside_training.guarding.fit import fit_guard
    from benchside_training.guarding.guard_inputs import build_network_runner

    training = draw_prepared_images(source.labels, 60, first_seed=2000)
    validation = draw_prepared_images(source.labels, 102 if int8 else 30, first_seed=3000)

    def fit_tiny_guard(network):
        example_sets = [Examples(images.images, images.labels) for images in (training, validation)]
        run = build_network_runner(network, None)
        return fit_guard(
            *example_sets, labels=source.labels, run_network=run, critical_label=source.critical_label
        )

    return CalibrationData(training=training, validation=validation, fit_guard=fit_tiny_guard, int8=int8)


def make_tiny_bundle(output_directory, labels=LABELS, *, seed=0, guard=False, int8=False, **source_fields):
    """Write a bundle to `output_directory`, in about 6 CPU-seconds, and return it.

    `labels` must be kinds that `draw_cell` can draw. Another `seed` gives other weights. `source_fields` go
    to the `ModelSource`, such as `fields=FieldRules()`.
    """
    source = replace(
        make_tiny_caffe(output_directory.with_name(f"{output_directory.name}-caffe"), labels, seed=seed),
        **source_fields,
    )
    return convert_model(
        source,
        output_directory,
        calibration_data=make_calibration_data(source, int8=int8) if guard or int8 else None,
    )

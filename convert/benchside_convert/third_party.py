"""Reads a third-party Caffe classifier: finds its input, preparation, logits and features."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from benchside.errors import DataError, UsageError
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside_convert.caffe.schema import Message
from benchside_convert.data_layers import (
    Size,
    infer_input_spec,
    is_data_layer,
    read_declared_mean,
    replace_data_layer,
)
from benchside_convert.deploy import DeployNet, create_input_layer, normalise_blob_names, prune_net, read_net
from benchside_convert.source import ModelSource

_SOFTMAX_TYPES = ("Softmax", "SoftmaxWithLoss")
_SIGMOID_TYPES = ("Sigmoid", "SigmoidCrossEntropyLoss")
_MAX_SIDE = 4096


def read_classifier(
    prototxt: Path,
    weights: Path,
    labels: tuple[str, ...],
    *,
    mean: NDArray[np.float32] | None = None,
    scale: float | None = None,
    size: Size | None = None,
    rgb: bool = False,
) -> ModelSource:
    """Read the classifier in `prototxt` and `weights` as a `ModelSource`.

    The net's input is (pixel - `mean`) x `scale`. Both default to the values in its data layer.
    """
    net = read_net(prototxt)
    input_spec = None
    for layer in filter(is_data_layer, net.layer):
        if input_spec is None:
            mean = read_declared_mean(layer, prototxt) if mean is None else mean
            scale = layer.transform_param.scale if scale is None else scale
            input_spec = infer_input_spec(
                layer, net, weights=weights, mean_shape=() if mean is None else mean.shape, size=size
            )
        replace_data_layer(layer, input_spec)
    deploy = _extract_classifier(net, size)
    _, channels, height, width = next(iter(deploy.inputs.values()))
    channel_order: Literal["bgr", "rgb", "grey"] = "grey" if channels == 1 else "rgb" if rgb else "bgr"
    scale = 1.0 if scale is None else scale
    if not 0 < scale < np.inf:
        raise DataError(f"{prototxt} scales its images by {scale}; give a positive --scale")
    values, residual = _split_mean(
        np.zeros(1, np.float32) if mean is None else mean, (channels, height, width)
    )
    crop = input_spec.crop if input_spec else None
    return ModelSource(
        name=net.name or prototxt.stem,
        deploy=deploy,
        weights=weights,
        labels=labels,
        preparation=PreprocessingConfig(
            width=width, height=height, channels=channel_order, crop=crop, mean=values, scale=(scale,)
        ),
        mean_residual=None if residual is None else residual * scale,
        provenance={"prototxt": prototxt.name, "mean_image": residual is not None},
        notes=[input_spec.note] if input_spec and input_spec.note else [],
    )


def _extract_classifier(net: Message, size: Size | None) -> DeployNet:
    layers, _ = normalise_blob_names(net)
    deploy = prune_net(layers, {"logits": _find_logits_blob(layers)})
    if len(deploy.inputs) != 1:
        raise DataError(f"a classifier has one input, and this net has {', '.join(deploy.inputs) or 'none'}")
    ((name, shape),) = deploy.inputs.items()
    shape = (*shape[:2], *size) if size and len(shape) == 4 else shape
    if len(shape) != 4 or shape[1] not in (1, 3) or not all(0 < side <= _MAX_SIDE for side in shape[2:]):
        raise DataError(
            f"the input '{name}' is {'x'.join(map(str, shape))}, but an image has 1 or 3 channels "
            f"and sides of up to {_MAX_SIDE}"
        )
    deploy.net.layer[0].CopyFrom(create_input_layer(name, shape))
    outputs = dict(deploy.outputs)
    head = deploy.net.layer[-1]
    if head.type == "InnerProduct" and head.bottom and head.bottom[0] != name:
        outputs["features"] = head.bottom[0]
    return replace(deploy, inputs={name: shape}, outputs=outputs)


def _find_logits_blob(layers: list[Message]) -> str:
    """Return the name of the main softmax's input blob, or of the last blob if there is no softmax."""
    consumed_blobs = {bottom for layer in layers for bottom in layer.bottom}
    compute_layers = [layer for layer in layers if layer.bottom and layer.type != "Silence"]
    if not compute_layers:
        raise DataError("the net has no layer that computes anything")
    # A softmax that feeds weighted layers, as in attention, is not the net's output.
    last_weighted = max(
        (
            index
            for index, layer in enumerate(compute_layers)
            if layer.type in ("Convolution", "InnerProduct")
        ),
        default=0,
    )
    heads = [
        layer
        for index, layer in enumerate(compute_layers)
        if layer.type in _SOFTMAX_TYPES
        and (index >= last_weighted or not consumed_blobs.intersection(layer.top))
    ]
    if heads:
        # GoogLeNet's auxiliary classifiers have a lower loss weight than its main classifier.
        return str(max(reversed(heads), key=lambda layer: max(layer.loss_weight, default=1.0)).bottom[0])
    last_layer = compute_layers[-1]
    if last_layer.type in _SIGMOID_TYPES:
        raise DataError(
            f"layer '{last_layer.name}' is a {last_layer.type}, whose scores are independent; "
            "Benchside needs a net that chooses one label among several"
        )
    is_metric = last_layer.type.endswith("Loss") or last_layer.type in ("Accuracy", "ArgMax")
    return str(last_layer.bottom[0] if is_metric or not last_layer.top else last_layer.top[0])


def _split_mean(
    mean: NDArray[np.float32], shape: tuple[int, int, int]
) -> tuple[tuple[float, ...], NDArray[np.float32] | None]:
    """Split `mean` into per-channel values and the residual of a mean image's centre crop, if any."""
    channels, height, width = shape
    if mean.ndim == 1 and len(set(mean.tolist())) == 1:
        mean = mean[:1]
    if len(mean) not in (1, channels):
        raise UsageError(f"the mean has {len(mean)} channels, and the net's input has {channels}")
    if mean.ndim == 1:
        return tuple(round(float(value), 5) for value in mean), None
    top, left = (mean.shape[1] - height) // 2, (mean.shape[2] - width) // 2
    if top < 0 or left < 0:
        raise UsageError(
            f"the mean image is {mean.shape[2]}x{mean.shape[1]}, smaller than the {width}x{height} input"
        )
    centre = np.broadcast_to(mean[:, top : top + height, left : left + width], shape)
    values = centre.mean(axis=(1, 2), dtype=np.float64).round(3)
    residual = (centre - values[:, None, None]).astype(np.float32)
    return tuple(values.tolist()), residual if np.abs(residual).max() > 1e-3 else None

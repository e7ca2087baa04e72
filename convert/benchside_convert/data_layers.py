"""Infers the input that a train/test prototxt's data layer would produce, without its database."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchside.errors import DataError, UsageError
from benchside_convert.caffe import schema
from benchside_convert.caffe.schema import Message
from benchside_convert.deploy import create_input_layer, upgrade_net

DATA_LAYER_TYPES = ("Data", "ImageData", "MemoryData", "HDF5Data", "WindowData", "DummyData", "Python")
# Height and width.
Size = tuple[int, int]


@dataclass(frozen=True)
class InputSpec:
    shape: tuple[int, int, int, int]
    crop: float | None = None
    """The crop size as a fraction of the stored image's side."""
    note: str | None = None


def is_data_layer(layer: Message) -> bool:
    return layer.type in DATA_LAYER_TYPES and not layer.bottom and len(layer.top) > 0


def read_mean_image(path: Path) -> NDArray[np.float32]:
    """Read the `.binaryproto` or `.npy` file at `path` as an array of (channels, rows, columns)."""
    if path.suffix.lower() != ".npy":
        image = schema.blob_to_array(schema.read_binary(path, "BlobProto"))
    else:
        try:
            image = np.load(path).astype(np.float32)
        except (ValueError, EOFError, AttributeError):
            raise DataError(f"{path} is not a NumPy array of numbers") from None
        if image.shape in ((1,), (3,)) and np.isfinite(image).all():
            return np.asarray(image)
        image = image[None] if image.ndim == 2 else image
        image = np.moveaxis(image, -1, 0) if image.ndim == 3 and len(image) not in (1, 3) else image
    image = image[0] if image.ndim == 4 and len(image) == 1 else image
    if image.ndim != 3 or len(image) not in (1, 3) or not image.size or not np.isfinite(image).all():
        raise DataError(f"{path} is not a mean image of one or three channels")
    return image


def find_mean_file(layer: Message, prototxt: Path) -> Path | None:
    """Return the path of the mean image that `layer` names, or None if it does not exist.

    It is searched for where Caffe would look, and next to `prototxt`.
    """
    declared_path = Path(layer.transform_param.mean_file)
    candidate_paths = (declared_path, prototxt.parent / declared_path, prototxt.parent / declared_path.name)
    return next((path for path in candidate_paths if path.is_file()), None)


def read_declared_mean(layer: Message, prototxt: Path) -> NDArray[np.float32] | None:
    """Return the mean that the data `layer` subtracts: per-channel values, an image, or None."""
    transform = layer.transform_param
    if not transform.mean_file:
        return np.array(transform.mean_value, np.float32) if transform.mean_value else None
    if path := find_mean_file(layer, prototxt):
        return read_mean_image(path)
    raise UsageError(f"layer '{layer.name}' subtracts {transform.mean_file}, which is missing; give --mean")


def replace_data_layer(layer: Message, input_spec: InputSpec) -> None:
    """Turn the data `layer` into an `Input` layer with the same blobs.

    The first blob holds one image of `input_spec.shape`, and each label blob holds one number.
    """
    name, tops = layer.name, list(layer.top)
    layer.CopyFrom(create_input_layer(tops[0], input_spec.shape))
    layer.name = name
    for top in tops[1:]:
        layer.top.append(top)
        layer.input_param.shape.add(dim=[1])


def infer_input_spec(
    layer: Message, net: Message, *, weights: Path | None, mean_shape: tuple[int, ...], size: Size | None
) -> InputSpec:
    """Infer the input shape and crop of the data `layer`.

    `mean_shape` is the shape of the mean, if there is one. `size` is the size that the user specified.
    """
    stored_shape = _get_declared_shape(layer) or (mean_shape if len(mean_shape) == 3 else None)
    shapes = _read_weight_shapes(weights) if weights else {}
    channels = _infer_channel_count(layer, net, shapes) or (stored_shape[0] if stored_shape else 3)
    if size:
        return InputSpec((1, channels, *size))
    if side := layer.transform_param.crop_size:
        crop = side / min(stored_shape[1:]) if stored_shape and side < min(stored_shape[1:]) else None
        return InputSpec((1, channels, side, side), crop)
    if stored_shape:
        return InputSpec((1, channels, stored_shape[1], stored_shape[2]))
    if side := _infer_input_side(layer.top[0], channels, net, shapes):
        note = f"Layer '{layer.name}' states no picture size. The weights fit {side}x{side}, so that is used."
        return InputSpec((1, channels, side, side), note=note)
    raise UsageError(f"layer '{layer.name}' does not declare its image size; give --size WIDTHxHEIGHT")


def _get_declared_shape(layer: Message) -> tuple[int, ...] | None:
    images, memory, dummy = layer.image_data_param, layer.memory_data_param, layer.dummy_data_param
    shapes = [
        (3 if images.is_color else 1, images.new_height, images.new_width),
        (memory.channels, memory.height, memory.width),
        (*dummy.channels[:1], *dummy.height[:1], *dummy.width[:1]),
        *(tuple(shape.dim[1:]) for shape in dummy.shape[:1]),
    ]
    return next((shape for shape in shapes if len(shape) == 3 and all(shape)), None)


def _read_weight_shapes(weights: Path) -> dict[str, tuple[int, ...]]:
    if weights.suffix == ".h5":
        return {}
    model = schema.read_binary(weights)
    model = upgrade_net(model, weights) if model.layers else model
    first_blobs = {layer.name: layer.blobs[0] for layer in model.layer if layer.blobs}
    return {name: schema.get_blob_shape(blob) for name, blob in first_blobs.items()}


def _infer_channel_count(data_layer: Message, net: Message, shapes: dict[str, tuple[int, ...]]) -> int | None:
    first_convolution = next((layer for layer in net.layer if layer.type == "Convolution"), None)
    if first_convolution is not None and len(shapes.get(first_convolution.name, ())) == 4:
        return int(shapes[first_convolution.name][1] * first_convolution.convolution_param.group)
    return 1 if data_layer.transform_param.force_gray or not data_layer.image_data_param.is_color else None


def _infer_input_side(
    blob: str, channels: int, net: Message, shapes: dict[str, tuple[int, ...]]
) -> int | None:
    """Return the side of the square input that the first inner product's weights imply.

    Return None unless the strides tile the input, which leaves little ambiguity.
    """
    windows = []
    for layer in net.layer:
        if list(layer.bottom) != [blob] or not layer.top:
            continue
        blob = layer.top[0]
        if layer.type == "Convolution":
            param = layer.convolution_param
            channels = param.num_output
            windows.append(
                (max(param.kernel_size, default=0), max(param.stride, default=1), max(param.pad, default=0))
            )
        elif layer.type == "Pooling":
            windows.append(
                (layer.pooling_param.kernel_size, layer.pooling_param.stride, layer.pooling_param.pad)
            )
        elif layer.type == "InnerProduct" and layer.name in shapes and channels:
            side = math.isqrt(shapes[layer.name][-1] // channels)
            tiled = all(kernel and stride in (1, kernel) for kernel, stride, _ in windows)
            if not tiled or side * side * channels != shapes[layer.name][-1]:
                return None
            for kernel, stride, pad in reversed(windows):
                side = (side - 1) * stride + kernel - 2 * pad
            return side
    return None

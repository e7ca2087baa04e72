"""Recovers Caffe weights from a bundle, which has no room for a caffemodel, to resume training.

The Model Optimizer folds batch normalisation into the kernels, which only rescales each kernel. So the bundle
stores the small blobs in full, and for each large blob its offset in the IR and those scale factors.
"""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from benchside.bundle.bundle import Bundle
from benchside.bundle.manifest import MAIN_NETWORK
from benchside.errors import DataError
from benchside_convert.caffe import schema

LAYERS_FILENAME = "layers.npz"

_MAX_STORED_BLOB_SIZE = 20_000
# Relative to the blob's norm. FP16 rounding alone causes a twentieth of this.
_TOLERANCE = 0.01


def write_layers(bundle_directory: Path, ir_filename: str, weights: Path) -> None:
    """Write the data needed to recover `weights` from the IR into `bundle_directory`.

    Write nothing if any large blob is not a rescaled constant of the IR.
    """
    constants = list(_iter_large_constants(bundle_directory / ir_filename))
    arrays: dict[str, Any] = {}
    for layer in schema.read_binary(weights).layer:
        for blob_index, blob in enumerate(layer.blobs):
            values = np.array(blob.data, np.float32).reshape(tuple(blob.shape.dim) or -1)
            key = f"{blob_index} {layer.name}"
            if values.size <= _MAX_STORED_BLOB_SIZE:
                arrays[f"whole {key}"] = values
            elif match := _find_folded_constant(values, constants):
                arrays[f"offset {key}"], arrays[f"factors {key}"] = match
            else:
                return
    if arrays:
        np.savez_compressed(bundle_directory / LAYERS_FILENAME, **arrays)


def write_caffemodel(bundle: Bundle, path: Path) -> None:
    """Write the weights that `bundle` was converted from to `path`, at FP16 precision."""
    if LAYERS_FILENAME not in bundle.manifest.checksums:
        raise DataError(
            f"{bundle.directory} has no recoverable weights for training; give its run's weights.caffemodel"
        )
    bundle.verify()
    constants = dict(_iter_large_constants(bundle.directory / bundle.manifest.networks[MAIN_NETWORK].fp16))
    layers: dict[str, list[schema.Message]] = {}
    with np.load(bundle.directory / LAYERS_FILENAME) as arrays:
        for key in arrays:
            kind, blob_index, name = key.split(" ", 2)
            if kind != "offset":
                values = arrays[key] * (
                    constants[int(arrays[f"offset {blob_index} {name}"])] if kind == "factors" else 1
                )
                layers.setdefault(name, []).append(schema.array_to_blob(values))
    model = schema.create_message("NetParameter")
    for name, blobs in layers.items():
        model.layer.add(name=name, blobs=blobs)
    schema.write_binary(path, model)


def _iter_large_constants(ir_path: Path) -> Iterator[tuple[int, NDArray[np.float32]]]:
    """Yield the offset in the weights file and the values of each large constant of the IR at `ir_path`."""
    weight_bytes = ir_path.with_suffix(".bin").read_bytes()
    for data in ElementTree.parse(ir_path).iterfind("layers/layer[@type='Const']/data[@element_type='f16']"):
        shape = [int(side) for side in data.attrib["shape"].split(",") if side.strip()]
        if math.prod(shape) > _MAX_STORED_BLOB_SIZE:
            offset = int(data.attrib["offset"])
            yield (
                offset,
                np.frombuffer(weight_bytes, np.float16, math.prod(shape), offset).reshape(shape).astype("f4"),
            )


def _find_folded_constant(
    values: NDArray[np.float32], constants: list[tuple[int, NDArray[np.float32]]]
) -> tuple[int, NDArray[np.float32]] | None:
    kernel_axes = tuple(range(1, values.ndim))
    for offset, folded in (pair for pair in constants if pair[1].shape == values.shape):
        squared_norms = (folded * folded).sum(axis=kernel_axes, keepdims=True)
        factors = (values * folded).sum(axis=kernel_axes, keepdims=True) / np.maximum(squared_norms, 1e-30)
        # A kernel that its normalisation scales to almost zero is lost in FP16, and does not matter.
        errors = np.where(squared_norms > 1e-6, values - folded * factors, 0)
        if np.linalg.norm(errors) <= _TOLERANCE * np.linalg.norm(values):
            return offset, factors.astype(np.float32)
    return None

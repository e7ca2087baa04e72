"""Inspects a net in Caffe: its layers, their shapes and parameter counts, and its memory use."""

import math
import tempfile
from pathlib import Path

import msgspec

from benchside_convert.caffe import schema
from benchside_convert.caffe.net import CaffeNet, Layer, Shape
from benchside_convert.data_layers import (
    Size,
    find_mean_file,
    infer_input_spec,
    is_data_layer,
    read_mean_image,
    replace_data_layer,
)
from benchside_convert.deploy import read_net

_FLOAT_BYTES = 4


class LayerRow(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    type: str
    reads: list[str]
    """The layers that wrote its inputs."""
    in_place: bool
    shapes: list[Shape]
    parameters: int
    bytes: int
    """The size of its outputs as Caffe counts it, which includes in-place layers."""


class NetSummary(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    layers: list[LayerRow]
    parameters: int
    """Weights that layers share count once."""
    parameter_bytes: int
    data_bytes: int
    """Caffe's "Memory required for data"."""
    notes: list[str]


def inspect_net(prototxt: Path, *, weights: Path | None = None, size: Size | None = None) -> NetSummary:
    """Summarise the test phase of `prototxt`.

    `weights` and `size` are used only to infer the output of a data layer.
    """
    net = read_net(prototxt)
    notes = []
    for layer in filter(is_data_layer, net.layer):
        mean = find_mean_file(layer, prototxt)
        input_spec = infer_input_spec(
            layer, net, weights=weights, mean_shape=read_mean_image(mean).shape if mean else (), size=size
        )
        notes += [
            f"A single-image input replaces layer '{layer.name}' ({layer.type}).",
            *filter(None, [input_spec.note]),
        ]
        replace_data_layer(layer, input_spec)
    if size:
        for shape in (
            shape for layer in net.layer for shape in layer.input_param.shape if len(shape.dim) == 4
        ):
            shape.dim[2:] = size
    with tempfile.TemporaryDirectory() as temp_directory:
        schema.write_text(Path(temp_directory, "net.prototxt"), net)
        with CaffeNet(Path(temp_directory, "net.prototxt")) as caffe_net:
            layers, data_bytes = caffe_net.layers, caffe_net.get_memory_bytes()
    param_names = {layer.name: [spec.name for spec in layer.param] for layer in net.layer}
    rows = _build_rows(layers, param_names)
    parameters = sum(row.parameters for row in rows)
    return NetSummary(
        name=net.name or prototxt.stem,
        layers=rows,
        parameters=parameters,
        parameter_bytes=parameters * _FLOAT_BYTES,
        data_bytes=data_bytes,
        notes=notes,
    )


def format_shape(shape: Shape) -> str:
    return "x".join(map(str, shape)) or "1"


def _build_rows(layers: list[Layer], param_names: dict[str, list[str]]) -> list[LayerRow]:
    rows = []
    writers: dict[str, str] = {}
    counted_names: set[str] = set()
    for layer in layers:
        names = dict(enumerate(param_names.get(layer.name, ())))
        unshared_shapes = [
            shape for index, shape in enumerate(layer.weights) if names.get(index) not in counted_names
        ]
        counted_names.update(filter(None, names.values()))
        rows.append(
            LayerRow(
                name=layer.name,
                type=layer.type,
                reads=[writers[bottom] for bottom in layer.bottoms],
                in_place=len(layer.bottoms) == 1 and list(layer.tops) == layer.bottoms,
                shapes=list(layer.tops.values()),
                parameters=sum(map(math.prod, unshared_shapes)),
                bytes=sum(map(math.prod, layer.tops.values())) * _FLOAT_BYTES,
            )
        )
        # A Split is internal to Caffe, so its consumers are shown as reading the Split's own input.
        writers |= dict.fromkeys(layer.tops, rows[-1].reads[0] if layer.type == "Split" else layer.name)
    return rows

"""Reads and modifies the convolutions of an OpenVINO model, and captures intermediate tensors."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import openvino as ov
from numpy.typing import NDArray

Node = Any
Model = Any
Floats = NDArray[np.float32]


def read_float32_model(path: Path) -> Model:
    """Read the FP16 IR at `path` as float32, so that a modified weight is not rounded again."""
    model = ov.Core().read_model(path)
    for node in model.get_ops():
        if get_op_type(node) == "Constant" and node.get_element_type() == ov.Type.f16:
            node.output(0).replace(ov.opset13.constant(node.data.astype(np.float32)).output(0))
        elif get_op_type(node) == "Convert" and node.get_element_type() == ov.Type.f16:
            node.set_attribute("destination_type", "f32")
    model.validate_nodes_and_infer_types()
    return model


def get_op_type(node: Node) -> str:
    return str(node.get_type_name())


def get_input_node(node: Node, index: int = 0) -> Node:
    return node.input_value(index).get_node()


def has_constant(node: Node) -> bool:
    """Return whether the second input of `node` is a constant, as weights and biases are."""
    return bool(node.get_input_size() == 2 and get_op_type(get_input_node(node, 1)) == "Constant")


def get_constant(node: Node) -> Floats:
    return np.array(get_input_node(node, 1).data, np.float32)


def set_constant(node: Node, values: NDArray[Any], index: int = 1) -> None:
    node.input(index).replace_source_output(ov.opset13.constant(values.astype(np.float32)).output(0))


def reshape_per_channel(values: NDArray[Any]) -> Floats:
    """Reshape `values` to broadcast along the second axis of a tensor or of a convolution's weights."""
    return values.astype(np.float32)[None, :, None, None]


def find_bias_node(node: Node) -> Node | None:
    """Return the `Add` of a constant that is the only consumer of `node`, or None."""
    consumers = [target.get_node() for target in node.output(0).get_target_inputs()]
    return (
        consumers[0]
        if len(consumers) == 1 and get_op_type(consumers[0]) == "Add" and has_constant(consumers[0])
        else None
    )


def find_convolutions(model: Model) -> list[Node]:
    return [
        node for node in model.get_ordered_ops() if get_op_type(node) == "Convolution" and has_constant(node)
    ]


def capture_inputs(model: Model, nodes: Sequence[Node], inputs: NDArray[np.uint8]) -> Iterator[list[Floats]]:
    """For each of `inputs`, yield the first input tensor of each of `nodes`, without the batch axis."""
    if not nodes:
        return
    probe_model = ov.Model([node.input_value(0) for node in nodes], model.get_parameters()).clone()
    infer_request = (
        ov.Core()
        .compile_model(probe_model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
        .create_infer_request()
    )
    for sample in inputs:
        outputs = infer_request.infer([sample[None].astype(np.float32)])
        yield [outputs[index][0] for index in range(len(nodes))]

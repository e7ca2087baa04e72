"""Rescales the input channels of each convolution, without changing what the network computes.

A CPU uses one 8-bit scale for a whole tensor, so a low-magnitude channel next to a high-magnitude one gets
few levels. A per-channel gain equalises them. It is divided out of the weights, and the CPU applies it as it
quantises.
"""

from collections.abc import Sequence

import numpy as np
import openvino as ov
from numpy.typing import NDArray

from benchside_convert.int8 import graph
from benchside_convert.int8.graph import Model, Node

# At 1 every channel would have the same peak, and all of the imbalance would move into the weights.
_STRENGTH = 0.7
# Limits the gain of a channel that calibration barely activated, because another image may activate it.
_MAX_IMBALANCE = 16.0


def equalise_channels(model: Model, convolutions: Sequence[Node], inputs: NDArray[np.uint8]) -> None:
    consumers: dict[object, list[Node]] = {}
    for node in convolutions:
        consumers.setdefault(node.input_value(0), []).append(node)
    groups = list(consumers.values())
    peaks = [np.zeros(nodes[0].get_input_shape(0)[1], np.float32) for nodes in groups]
    for tensors in graph.capture_inputs(model, [nodes[0] for nodes in groups], inputs):
        for peak, tensor in zip(peaks, tensors, strict=True):
            np.maximum(peak, np.abs(tensor).max(axis=(1, 2)), out=peak)
    for nodes, peak in zip(groups, peaks, strict=True):
        max_peak = max(float(peak.max()), 1e-12)
        gain = graph.reshape_per_channel(
            (max_peak / np.maximum(peak, max_peak / _MAX_IMBALANCE)) ** _STRENGTH
        )
        equalised = ov.opset13.multiply(nodes[0].input_value(0), gain)
        for node in nodes:
            node.input(0).replace_source_output(equalised.output(0))
            graph.set_constant(node, graph.get_constant(node) / gain)

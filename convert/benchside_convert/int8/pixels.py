"""Makes the first convolution read the image's raw bytes.

Pixels are already 8-bit. Normalising and requantising them to another grid adds as much error as all later
tensors together. So the scale is folded into the weights, and the mean becomes the zero point.
"""

import numpy as np
import openvino as ov
from numpy.typing import NDArray

from benchside_convert.int8 import graph
from benchside_convert.int8.graph import Floats, Model, Node


def fold_input_normalisation(
    model: Model, first_convolution: Node, image: NDArray[np.uint8]
) -> Floats | None:
    """Rewire `first_convolution` to read raw bytes, and return the zero points.

    Return None unless the only operations before it are a mean and a scale.
    """
    bias = graph.find_bias_node(first_convolution)
    probe_images = np.stack([np.zeros_like(image), np.full_like(image, 255), image])
    (black,), (white,), (normalised,) = graph.capture_inputs(model, [first_convolution], probe_images)
    if bias is None or normalised.shape != image.shape:
        return None
    offset = graph.reshape_per_channel(black[:, 0, 0])
    scale = (graph.reshape_per_channel(white[:, 0, 0]) - offset) / 255
    if not (scale > 0).all() or (np.abs(image * scale + offset - normalised) > scale / 10).any():
        return None
    # Padding then has the colour of the mean rounded to the nearest byte, which is the only change.
    zero_points = (-offset / scale).round()
    if zero_points.min() < 0 or zero_points.max() > 255:
        return None
    weights = graph.get_constant(first_convolution)
    bias_correction = (weights * (offset + zero_points * scale)).sum(axis=(1, 2, 3))
    graph.set_constant(bias, graph.get_constant(bias) + graph.reshape_per_channel(bias_correction))
    graph.set_constant(first_convolution, weights * scale)
    first_convolution.input(0).replace_source_output(
        ov.opset13.add(model.get_parameters()[0], -zero_points).output(0)
    )
    return np.asarray(zero_points, np.float32)


def set_byte_range(quantiser: Node, zero_points: Floats) -> None:
    """Set the range of `quantiser`, which feeds the first convolution, to one level per byte value."""
    for index, limit in enumerate([-zero_points, 255 - zero_points] * 2, start=1):
        graph.set_constant(quantiser, limit, index)

"""Quantises an FP16 IR. NNCF inserts and calibrates the quantisers; the sibling modules refine it.

They are needed because NNCF 2.19 alone misses the gate's 99%. On the 1,451 validation images of `leukemia`,
its defaults match Caffe's label and status for 97.8% with VNNI and 97.9% without (ONEDNN_MAX_CPU_ISA=AVX2),
and its overflow fix for 98.1% on both. After refinement it is 99.7% on both.
"""

import contextlib
import io
import logging
from collections.abc import Iterator, Mapping
from pathlib import Path

import nncf
import numpy as np
import openvino as ov
from nncf.quantization.range_estimator import RangeEstimatorParametersSet
from numpy.typing import NDArray

from benchside.errors import ToolchainError
from benchside_convert.int8 import graph, pixels
from benchside_convert.int8.equalisation import equalise_channels
from benchside_convert.int8.graph import Floats, Model
from benchside_convert.int8.rounding import RoundedWeights, round_weights

_CALIBRATION_IMAGE_COUNT = 300
# Sums and pooling cost almost nothing in float, and any rounding error there would propagate to the output.
_FLOAT_OPERATIONS = ["Add", "AvgPool", "Multiply", "ReduceMean"]
# The fraction of the convolutions that each candidate leaves in float: the first ones, whose errors grow
# most.
_FLOAT_FRACTIONS = (0.0, 0.1, 0.3)


def write_candidates(source: Path, target: Path, images: NDArray[np.uint8]) -> Iterator[int]:
    """Write successively slower and more accurate INT8 IRs of `source` to `target`.

    After each, yield the number of convolutions left in float. `images` are the calibration data.
    """
    sample_indices = np.random.default_rng(0).permutation(len(images))[:_CALIBRATION_IMAGE_COUNT]
    inputs = images[sample_indices].transpose(0, 3, 1, 2)
    try:
        model = graph.read_float32_model(source)
        nodes = graph.find_convolutions(model)
        zero_points = pixels.fold_input_normalisation(model, nodes[0], inputs[0]) if nodes else None
        equalise_channels(model, nodes if zero_points is None else nodes[1:], inputs)
        rounded = round_weights(model, inputs)
        names = [node.get_friendly_name() for node in nodes]
        for float_layer_count in sorted(
            {int(np.ceil(fraction * len(names))) for fraction in _FLOAT_FRACTIONS}
        ):
            if float_layer_count == 0 or float_layer_count < len(names):
                quantised = _quantise_model(model, inputs, float_layer_names=names[:float_layer_count])
                _refine_convolutions(
                    quantised, rounded, {} if zero_points is None else {names[0]: zero_points}
                )
                ov.save_model(quantised, target, compress_to_fp16=False)
                yield float_layer_count
    except (RuntimeError, ValueError, nncf.InternalError, nncf.ValidationError) as error:
        raise ToolchainError(f"NNCF cannot quantise the net: {str(error).strip().splitlines()[-1]}") from None


def _quantise_model(model: Model, inputs: NDArray[np.uint8], *, float_layer_names: list[str]) -> Model:
    # `nncf.set_log_level` would also change every handler of its logger, which others may share.
    logging.getLogger("nncf").setLevel(logging.ERROR)
    products = [node for node in model.get_ordered_ops() if graph.get_op_type(node) == "MatMul"]
    binary_heads = [node for node in products if list(node.output(0).shape)[-1] == 1]
    label_head = [node for node in products if node not in binary_heads][-1:]
    heads = [node.get_friendly_name() for node in binary_heads + label_head]
    settings = nncf.AdvancedQuantizationParameters(
        # For the weights that NNCF rounds itself: 8 bits would saturate on a CPU without VNNI.
        overflow_fix=nncf.OverflowFix.ENABLE,
        # With the sums in float, NNCF's correction multiplies the error. `rounding` corrects biases itself.
        disable_bias_correction=True,
        activations_range_estimator_params=RangeEstimatorParametersSet.MINMAX,
    )
    # NNCF prints its own progress bars to standard output, which is reserved for results.
    with contextlib.redirect_stdout(io.StringIO()):
        return nncf.quantize(
            model.clone(),
            nncf.Dataset(list(inputs), lambda sample: sample[None].astype(np.float32)),
            subset_size=len(inputs),
            ignored_scope=nncf.IgnoredScope(
                names=float_layer_names + heads, types=_FLOAT_OPERATIONS, validate=False
            ),
            advanced_parameters=settings,
        )


def _refine_convolutions(
    model: Model, rounded: Mapping[str, RoundedWeights], zero_points: Mapping[str, Floats]
) -> None:
    """Apply `rounded` weights and input `zero_points`, by name, to the convolutions that NNCF quantised."""
    for node in model.get_ordered_ops():
        name = node.get_friendly_name()
        if (
            graph.get_op_type(node) != "Convolution"
            or graph.get_op_type(graph.get_input_node(node)) != "FakeQuantize"
        ):
            continue
        if name in zero_points:
            pixels.set_byte_range(graph.get_input_node(node), zero_points[name])
        if name in rounded:
            levels, steps, shift = rounded[name]
            float_levels = ov.opset13.convert(ov.opset13.constant(levels), np.float32)
            scaled = ov.opset13.multiply(float_levels, steps[:, None, None, None].astype(np.float32))
            node.input(1).replace_source_output(scaled.output(0))
            if (bias := graph.find_bias_node(node)) is not None:
                graph.set_constant(bias, graph.get_constant(bias) + graph.reshape_per_channel(shift))

"""Rounds each convolution's weights to integers, minimising the output error, not the weight error.

A CPU without VNNI adds the products of two adjacent channels in 16 bits, and saturates unless the two weights
sum to at most 128. NNCF's fix, 7 bits rounded to nearest, is too coarse for the gate. Here that sum
determines each filter's step. And since adjacent inputs are strongly correlated, the rounding error of one
weight is compensated by the weights not yet rounded, which is known as GPTQ.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import linalg, ndimage

from benchside.runtime.progress import track_progress
from benchside_convert.int8 import graph
from benchside_convert.int8.graph import Floats, Model, Node

MAX_PAIR_SUM = 128
# Compensation moves weights by a few steps, and they must still fit.
_HEADROOM = 0.96
# Input patches for each weight of a filter. With fewer, the compensation fits their noise.
_PATCHES_PER_WEIGHT = 5
_MIN_PATCHES = 10_000
# Run time is cubic in a filter's size, so larger filters are left to NNCF.
_MAX_FILTER_WEIGHTS = 4608
# Pooling averages away an error that varies from pixel to pixel, but not one that covers a region.
_BLURRED_GAIN = 3
_DAMPING = 0.001
_BLOCK_SIZE = 64


class RoundedWeights(NamedTuple):
    levels: NDArray[np.int8]
    steps: Floats
    """For each filter, the value of one level."""
    shift: Floats
    """For each filter, the mean error, which is to be added to its bias."""


def round_weights(model: Model, inputs: NDArray[np.uint8]) -> dict[str, RoundedWeights]:
    """Return integer weights for the convolutions of `model`, by name. `model` is not modified."""
    nodes = [
        node
        for node in graph.find_convolutions(model)
        if graph.get_constant(node)[0].size <= _MAX_FILTER_WEIGHTS
    ]
    rng = np.random.default_rng(0)
    patches: list[list[Floats]] = [[] for _ in nodes]
    for index, tensors in enumerate(graph.capture_inputs(model, nodes, inputs)):
        for node, tensor, rows in zip(nodes, tensors, patches, strict=True):
            side = max(3, tensor.shape[1] // 5)
            sampled_tensor = ndimage.uniform_filter(tensor, (1, side, side)) if index % 2 else tensor
            rows.append(_sample_patches(node, sampled_tensor, len(inputs), rng))
    return {
        node.get_friendly_name(): _round_convolution(node, patches.pop(0))
        for node in track_progress(nodes, "Rounding weights", len(nodes))
    }


def round_filters(weights: Floats, moments: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Return the integer levels of `weights`, and each filter's step.

    `moments` is the matrix of summed pairwise products of the inputs.
    """
    # With an odd number of channels, any two weights may be paired.
    paired = weights.shape[1] % 2 == 0
    max_level = MAX_PAIR_SUM - 1 if paired else MAX_PAIR_SUM // 2
    min_steps = np.abs(weights).max(axis=(1, 2, 3)) / max_level
    if paired:
        min_steps = np.maximum(
            min_steps, np.abs(weights[:, ::2] + weights[:, 1::2]).max(axis=(1, 2, 3)) / MAX_PAIR_SUM
        )
    steps = np.maximum(min_steps, 1e-20) / _HEADROOM
    levels = _round_with_compensation(
        weights.reshape(len(weights), -1) / steps[:, None], moments, max_level
    ).reshape(weights.shape)
    if paired:
        levels[:, 1::2] = (levels[:, ::2] + levels[:, 1::2]).clip(-MAX_PAIR_SUM, MAX_PAIR_SUM) - levels[
            :, ::2
        ]
    return levels.astype(np.int8), steps


def _round_convolution(node: Node, patches: list[Floats]) -> RoundedWeights:
    """Round the weights of `node`. `patches` alternate between sharp and blurred tensors."""
    weights = graph.get_constant(node)
    # A bias stays in float, so it can absorb all of the spatially constant error.
    centre = np.concatenate(patches).mean(axis=0) * (graph.find_bias_node(node) is not None)
    gains = (1, _BLURRED_GAIN)
    centred_patches = np.concatenate(
        [(rows - centre) * gains[index % 2] for index, rows in enumerate(patches)]
    )
    levels, steps = round_filters(weights, centred_patches.T @ centred_patches)
    errors = weights - levels * steps[:, None, None, None]
    return RoundedWeights(levels, steps, errors.reshape(len(weights), -1) @ centre)


def _round_with_compensation(filters: Floats, moments: Floats, max_level: int) -> Floats:
    # Round the highest-energy inputs first, while the most weights remain to compensate for their errors.
    order = np.argsort(-np.diag(moments))
    damped = moments[np.ix_(order, order)]
    damped[np.diag_indices(len(order))] += _DAMPING * np.diag(moments).mean() + 1e-12
    # The upper Cholesky factor of the inverse, computed from one factorisation of the reversed matrix.
    inverse_cholesky = linalg.lapack.strtri(linalg.cholesky(damped[::-1, ::-1], lower=True)[::-1, ::-1])[0]
    levels = np.ascontiguousarray(filters.T[order])
    for start in range(0, len(order), _BLOCK_SIZE):
        end = min(start + _BLOCK_SIZE, len(order))
        errors = np.empty((end - start, len(filters)), np.float32)
        for index in range(start, end):
            target = levels[index] - inverse_cholesky[start:index, index] @ errors[: index - start]
            levels[index] = target.round().clip(-max_level, max_level)
            errors[index - start] = (target - levels[index]) / inverse_cholesky[index, index]
        levels[end:] -= inverse_cholesky[start:end, end:].T @ errors
    return np.ascontiguousarray(levels[np.argsort(order)].T)


def _sample_patches(node: Node, tensor: Floats, image_count: int, rng: np.random.Generator) -> Floats:
    """Randomly sample the input windows of the convolution `node` for one of `image_count` images."""
    _, channels, *kernel = node.get_input_shape(1)
    (stride_y, stride_x), (dilation_y, dilation_x) = node.get_strides(), node.get_dilations()
    padded = np.pad(tensor, [(0, 0), *zip(node.get_pads_begin(), node.get_pads_end(), strict=True)])
    window_shape = ((kernel[0] - 1) * dilation_y + 1, (kernel[1] - 1) * dilation_x + 1)
    windows = sliding_window_view(padded, (1, *window_shape))[
        :, ::stride_y, ::stride_x, 0, ::dilation_y, ::dilation_x
    ]
    patch_count = max(_MIN_PATCHES, _PATCHES_PER_WEIGHT * channels * kernel[0] * kernel[1]) // image_count + 1
    rows, columns = np.divmod(
        rng.permutation(windows.shape[1] * windows.shape[2])[:patch_count], windows.shape[2]
    )
    return np.asarray(windows[:, rows, columns].swapaxes(0, 1).reshape(len(rows), -1), np.float32)

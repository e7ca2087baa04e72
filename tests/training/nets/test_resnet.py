"""The caffemodel against the original network, which is computed here in NumPy with PyTorch's semantics."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from benchside.imaging.preprocessing import to_blob
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.kinds.smear.synthetic import draw_cell
from benchside_training.engine.forward import open_forward_pass
from benchside_training.nets import pretrained
from benchside_training.nets.builder import NetBuilder
from benchside_training.nets.resnet import build_resnet18

pytestmark = pytest.mark.slow


def extract_windows(maps, kernel, stride, fill):
    padded = np.pad(maps, [(0, 0), *[(kernel // 2,) * 2] * 2], constant_values=fill)
    return sliding_window_view(padded, (kernel, kernel), axis=(1, 2))[:, ::stride, ::stride]


def compute_reference_activations(tensors, bgr):
    def convolve_and_normalise(maps, convolution, norm, stride=1):
        kernels = tensors[f"{convolution}.weight"]
        sums = np.tensordot(
            kernels, extract_windows(maps, kernels.shape[2], stride, 0), ((1, 2, 3), (0, 3, 4))
        )
        mean, variance, gain, bias = (
            tensors[f"{norm}.{part}"][:, None, None]
            for part in ("running_mean", "running_var", "weight", "bias")
        )
        return (sums - mean) / np.sqrt(variance + 1e-5) * gain + bias

    maps = ((bgr[..., ::-1] / 255 - (0.485, 0.456, 0.406)) / (0.229, 0.224, 0.225)).transpose(2, 0, 1)
    maps = convolve_and_normalise(maps, "conv1", "bn1", 2).clip(0)
    maps = extract_windows(maps, 3, 2, -np.inf).max(axis=(3, 4))
    activations = {}
    for layer in range(1, 5):
        for block in range(2):
            name, stride = f"layer{layer}.{block}", 2 if layer > 1 and block == 0 else 1
            inner = convolve_and_normalise(maps, f"{name}.conv1", f"{name}.bn1", stride).clip(0)
            if stride == 2:
                maps = convolve_and_normalise(maps, f"{name}.downsample.0", f"{name}.downsample.1", 2)
            maps = (maps + convolve_and_normalise(inner, f"{name}.conv2", f"{name}.bn2")).clip(0)
            activations[f"layer{layer}_{block}"] = maps
    return activations


@pytest.mark.parametrize("side", [94, 96], ids=["pooling rounds alike", "pooling rounds apart"])
def test_every_block_gives_the_activations_of_the_original(tmp_path, side):
    image = draw_cell("eosinophil", side=side)
    expected = compute_reference_activations(pretrained.download_tensors(), image)
    net = NetBuilder("body")
    build_resnet18(net, net.add_input("data", (1, 3, side, side)))
    net.write(tmp_path / "net.prototxt")
    preparation = PreprocessingConfig(width=side, height=side, mean=pretrained.MEAN, scale=pretrained.SCALE)
    with open_forward_pass(tmp_path / "net.prototxt", pretrained.fetch_resnet18_weights()) as forward:
        actual = forward({"data": to_blob(image[None], preparation)}, list(expected))
    for name, maps in expected.items():
        assert maps.max() > 1
        np.testing.assert_allclose(actual[name][0], maps, atol=1e-4 * maps.max(), err_msg=name)

"""The ImageNet ResNet-18 of timm, downloaded once and rewritten as a caffemodel."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchside.environments.environment import get_cache_directory
from benchside.errors import ToolchainError
from benchside_convert.caffe import schema

REPOSITORY = "timm/resnet18.a1_in1k"
MEAN = (103.53, 116.28, 123.675)
# The weights expect BGR pixels normalised as (pixel - MEAN) x SCALE.
SCALE = (1 / 57.375, 1 / 57.12, 1 / 58.395)

# These kernels have eight times the usual magnitude, so at a shared learning rate they would barely change
# compared with a new head. The following batch normalisation absorbs the division, so activations are
# unchanged.
_KERNEL_DIVISOR = 8
_EPSILON = 1e-5


def fetch_resnet18_weights() -> Path:
    """Return the cached caffemodel for `nets.resnet.build_resnet18`, downloading it if necessary."""
    path = get_cache_directory() / "weights" / "resnet18-imagenet.caffemodel"
    if not path.is_file():
        print(f"Fetching the ImageNet weights {REPOSITORY} (47 MB, once)", file=sys.stderr)
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary_path = path.with_suffix(f".{os.getpid()}")
        schema.write_binary(temporary_path, to_caffemodel(download_tensors()))
        temporary_path.replace(path)
    return path


def download_tensors() -> dict[str, NDArray[np.float32]]:
    """Download the original weights, keyed by their PyTorch names."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file

    try:
        return load_file(hf_hub_download(REPOSITORY, "model.safetensors"))
    except OSError as error:
        raise ToolchainError(
            f"cannot download {REPOSITORY} ({error}); give a caffemodel with --weights, or `--weights random`"
        ) from None


def to_caffemodel(tensors: Mapping[str, NDArray[np.float32]]) -> schema.Message:
    """Convert every convolution in `tensors`, with its batch normalisation. The ImageNet head is omitted."""
    model = schema.create_message("NetParameter", name="ResNet-18")
    for key, kernels in tensors.items():
        if kernels.ndim != 4:
            continue
        module = key.removesuffix(".weight")
        batch_norm_name = module.replace("conv", "bn").replace("downsample.0", "downsample.1")
        name = module.replace("downsample.0", "downsample").replace(".", "_")
        mean = tensors[f"{batch_norm_name}.running_mean"] / _KERNEL_DIVISOR
        variance = (tensors[f"{batch_norm_name}.running_var"] + _EPSILON) / _KERNEL_DIVISOR**2 - _EPSILON
        layers: dict[tuple[str, str], list[NDArray[Any]]] = {
            # The PyTorch model takes RGB input.
            (name, "Convolution"): [(kernels[:, ::-1] if name == "conv1" else kernels) / _KERNEL_DIVISOR],
            # Caffe stores sums, and as a third blob the weight to divide them by.
            (f"{name}_norm", "BatchNorm"): [mean, variance, np.ones(1, np.float32)],
            (f"{name}_scale", "Scale"): [
                tensors[f"{batch_norm_name}.weight"],
                tensors[f"{batch_norm_name}.bias"],
            ],
        }
        for (layer, layer_type), arrays in layers.items():
            model.layer.add(name=layer, type=layer_type, blobs=map(schema.array_to_blob, arrays))
    return model

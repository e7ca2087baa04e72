"""A head that localises a lesion, and scores a slice from its lesion map.

A label gives a net one bit per slice. A mask also gives the location, which is needed with only a thousand
patients.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.errors import UsageError
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside_training.nets.backbones import INPUT_BLOB, PROBABILITIES_BLOB
from benchside_training.nets.builder import NetBuilder
from benchside_training.nets.resnet import build_resnet18

STRIDE = 8
EVIDENCE_BLOB = "evidence"
LOGITS_BLOB = "logits"
OUTPUTS = {"logits": LOGITS_BLOB, "features": "features", "map": "map"}

_HEAD_CHANNELS = 48
_HEAD_MULTIPLIERS = (3, 3)
# Added to a map cell's logit to exclude the cell from the maximum.
_MASKED_LOGIT = -100.0
_CELL_LOSS_WEIGHT, _PEAK_LOSS_WEIGHT = 8.0, 0.25


def build_lesion_map_net(preparation: PreprocessingConfig, *, batch_size: int | None = None) -> NetBuilder:
    """Build ResNet-18 up to its third stage, with the map head.

    It is the training net if `batch_size` is given, and otherwise the deploy net.
    """
    height, width, channels = preparation.shape
    if any(-(-side // STRIDE) % 2 for side in (height, width)):
        raise UsageError(
            f"a lesion map needs sides of 16 n - 2 pixels, such as 126 x 158, not {width} x {height}"
        )
    net = NetBuilder("resnet18-lesion-map")
    fine_features = build_resnet18(
        net, net.add_input(INPUT_BLOB, (batch_size or 1, channels, height, width)), last_stage="layer2"
    )
    coarse_features = build_resnet18(net, fine_features, first_stage="layer3", last_stage="layer3")
    map_logits = _add_map_head(net, fine_features, coarse_features)
    if batch_size:
        _add_losses(net, map_logits, (batch_size, 1, -(-height // STRIDE), -(-width // STRIDE)))
    else:
        net.add_pooling("features", coarse_features, method="AVE")
        net.add_layer(
            "Softmax",
            PROBABILITIES_BLOB,
            net.add_inner_product(LOGITS_BLOB, _add_evidence_score(net, map_logits), 2),
        )
    return net


def _add_map_head(net: NetBuilder, fine_features: str, coarse_features: str) -> str:
    """Combine the semantics of `coarse_features` with the localisation of `fine_features`."""
    upsampling_param = {"kernel_size": [2], "stride": [2], "weight_filler": {"type": "gaussian", "std": 0.03}}
    context = net.add_layer(
        "Deconvolution",
        "map_context",
        coarse_features,
        param=[{"lr_mult": _HEAD_MULTIPLIERS[0]}],
        convolution_param={"num_output": _HEAD_CHANNELS, "bias_term": False, **upsampling_param},
    )
    detail = net.add_convolution(
        "map_detail",
        fine_features,
        _HEAD_CHANNELS,
        1,
        filler={"type": "xavier"},
        multipliers=_HEAD_MULTIPLIERS,
    )
    joined = net.add_relu(net.add_layer("Eltwise", "map_joined", context, detail))
    mixed = net.add_convolution(
        "map_mixed", joined, _HEAD_CHANNELS, 3, batch_norm=True, relu=True, multipliers=_HEAD_MULTIPLIERS
    )
    map_logits = net.add_convolution(
        "map", mixed, 1, 1, filler={"type": "gaussian", "std": 0.05}, multipliers=(10, 10)
    )
    # About one cell in twenty holds a lesion.
    net.message.layer[-1].convolution_param.bias_filler.value = -3
    return map_logits


def _add_evidence_score(net: NetBuilder, map_logits: str) -> str:
    """Add an approximate log-sum-exp of the map: its peak, plus a term that grows with the active area.

    The exact value is the peak minus log(p), where p is the peak's softmax probability. The Model Optimizer
    has no Log layer, so 4 (1 - p ^ 1/4) approximates the second term; unlike a sum of odds it cannot overflow
    FP16.
    """
    cells = net.add_layer("Flatten", "cells", map_logits)
    probabilities = net.add_layer("Softmax", "shares", cells)
    column = net.add_layer(
        "Reshape", "share_column", probabilities, reshape_param={"shape": {"dim": [0, 1, -1, 1]}}
    )
    root = net.add_layer(
        "Power", "share_root", net.add_pooling("peak_share", column), power_param={"power": 0.25}
    )
    width = net.add_layer("Power", "width", root, power_param={"scale": -4, "shift": 4})
    return net.add_layer("Eltwise", EVIDENCE_BLOB, net.add_pooling("peak", map_logits), width)


def _add_losses(net: NetBuilder, map_logits: str, shape: tuple[int, ...]) -> None:
    """Add a loss per map cell, and two peak losses that emphasise small lesions and strong false
    positives.
    """
    cell_weight = _CELL_LOSS_WEIGHT / (shape[2] * shape[3])
    net.add_layer(
        "SigmoidCrossEntropyLoss",
        "cell_loss",
        map_logits,
        net.add_input("cover", shape),
        loss_weight=[cell_weight],
    )
    for region in ("inside", "outside"):
        peak = net.add_pooling(
            f"{region}_peak",
            net.add_layer("Eltwise", f"{region}_cells", map_logits, net.add_input(region, shape)),
        )
        truth = net.add_input(f"{region}_truth", (shape[0], 1, 1, 1))
        net.add_layer(
            "SigmoidCrossEntropyLoss", f"{region}_loss", peak, truth, loss_weight=[_PEAK_LOSS_WEIGHT]
        )


def build_targets(mask: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
    """Return the training net's target blobs for one `mask` of the image's size."""
    # Padded convolutions centre cell n on pixel 8 n.
    lesion_fraction = cv2.blur(mask, (STRIDE + 1, STRIDE + 1), borderType=cv2.BORDER_CONSTANT)[
        ::STRIDE, ::STRIDE
    ]
    coverage = np.minimum(lesion_fraction / np.clip(lesion_fraction.max(), 0.05, 0.4), 1)
    inside = coverage > max(0.3 * float(coverage.max()), 1e-3)
    near_lesion = cv2.dilate((coverage > 1e-3).astype(np.uint8), np.ones((3, 3), np.uint8))
    arrays = {
        "cover": coverage,
        "inside": ~inside * _MASKED_LOGIT,
        "inside_truth": np.full((1, 1), inside.any()),
        "outside": near_lesion * _MASKED_LOGIT,
        "outside_truth": np.zeros((1, 1)),
    }
    return {name: np.asarray(array, np.float32)[None] for name, array in arrays.items()}

"""The backbones that a recipe can name, and the classifier built by adding a head to one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchside.bundle.manifest import ARTEFACT_ROLE
from benchside.errors import UsageError
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside_training.nets import pretrained
from benchside_training.nets.builder import HEAD_MULTIPLIERS, NetBuilder
from benchside_training.nets.caffenet import build_caffenet
from benchside_training.nets.chest_encoders import build_googlenet, build_narrow_nin, build_nin
from benchside_training.nets.resnet import build_light_resnet, build_resnet18

INPUT_BLOB = "data"
TARGET_BLOB = "target"
PROBABILITIES_BLOB = "prob"
OOD_TARGET_BLOB = "is_stranger"
ARTEFACT_TARGET_BLOB = "is_artefact"
_BINARY_LOSS_WEIGHT = 0.5


@dataclass(frozen=True)
class Backbone:
    build: Callable[[NetBuilder, str], str]
    """Adds the backbone to a net and returns the blob that feeds the head."""
    get_pretrained_weights: Callable[[], Path] | None = None
    """Returns the path of the pretrained caffemodel."""
    has_features: bool = True
    """Whether the output blob is a short feature vector, which the guard can use."""


def _build_pooled_resnet(net: NetBuilder, data: str, *, last_stage: str) -> str:
    return net.add_pooling("features", build_resnet18(net, data, last_stage=last_stage), method="AVE")


def _build_light_resnet(net: NetBuilder, data: str) -> str:
    return net.add_pooling("features", build_light_resnet(net, data), method="AVE")


def _build_allcnn(net: NetBuilder, data: str) -> str:
    for name in ("conv1", "conv2"):
        data = net.add_convolution(name, data, 30, 5, filler={"type": "xavier"})
    return net.add_pooling("pool1", data, 2)


BACKBONES = {
    "resnet18": Backbone(
        partial(_build_pooled_resnet, last_stage="layer4"), pretrained.fetch_resnet18_weights
    ),
    "resnet18-layer3": Backbone(
        partial(_build_pooled_resnet, last_stage="layer3"), pretrained.fetch_resnet18_weights
    ),
    "resnet18-layer2": Backbone(
        partial(_build_pooled_resnet, last_stage="layer2"), pretrained.fetch_resnet18_weights
    ),
    "resnet18-light": Backbone(_build_light_resnet, pretrained.fetch_resnet18_weights),
    "allcnn": Backbone(_build_allcnn, has_features=False),
    "caffenet": Backbone(build_caffenet),
    "nin": Backbone(build_nin),
    "nin-narrow": Backbone(build_narrow_nin),
    "googlenet": Backbone(build_googlenet),
}


def find_backbone(name: str) -> Backbone:
    if name not in BACKBONES:
        raise UsageError(f"there is no backbone {name!r}; choose from {', '.join(BACKBONES)}")
    return BACKBONES[name]


def build_classifier_net(
    backbone_name: str,
    preparation: PreprocessingConfig,
    class_count: int,
    *,
    head: str,
    batch_size: int | None = None,
    with_ood_head: bool = False,
    with_artefact_head: bool = False,
) -> tuple[NetBuilder, dict[str, str]]:
    """Return the net and its blob name for each output role.

    It is the training net if `batch_size` is given, and otherwise the deploy net.
    """
    backbone_spec = find_backbone(backbone_name)
    net = NetBuilder(backbone_name)
    height, width, channels = preparation.shape
    data = net.add_input(INPUT_BLOB, (batch_size or 1, channels, height, width))
    features = backbone_spec.build(net, data)
    # A head that starts near zero sends no large, random gradient into pretrained layers.
    filler = {"type": "gaussian", "std": 0.01} if backbone_spec.has_features else None
    logits = net.add_inner_product(head, features, class_count, filler=filler, multipliers=HEAD_MULTIPLIERS)
    probabilities = net.add_layer("Softmax", PROBABILITIES_BLOB, logits)
    if batch_size:
        net.add_cross_entropy_loss(
            "loss", probabilities, net.add_input(TARGET_BLOB, (batch_size, class_count))
        )
    outputs = {"logits": logits} | ({"features": features} if backbone_spec.has_features else {})

    def add_binary_head(name: str, target_blob: str) -> str:
        logit = net.add_inner_product(name, features, 1, filler=filler, multipliers=HEAD_MULTIPLIERS)
        if batch_size:
            target = net.add_input(target_blob, (batch_size, 1))
            net.add_layer(
                "SigmoidCrossEntropyLoss", f"{name}_loss", logit, target, loss_weight=[_BINARY_LOSS_WEIGHT]
            )
        return logit

    if batch_size and with_ood_head:
        # Only the training net has this head. It makes the features retain what the guard uses.
        add_binary_head(f"{head}_kind", OOD_TARGET_BLOB)
    if with_artefact_head:
        outputs[ARTEFACT_ROLE] = add_binary_head(ARTEFACT_ROLE, ARTEFACT_TARGET_BLOB)
    return net, outputs

"""The detector in Caffe: six convolutions and a deconvolution, at about 2,500 multiply-adds a pixel."""

from benchside.kinds.smear.detection.maps import CHANNEL_COUNT, LOG_DIAMETER, MAPS, STRIDE, TILE_SIDE
from benchside_training.nets.backbones import INPUT_BLOB
from benchside_training.nets.builder import NetBuilder
from benchside_training.trainers.detector.recipe import DetectorRecipe

TARGETS, LOSS_MASK = "targets", "loss_mask"
CROP_SIDE = 64
_STRIDES = 2, 2, 1, 2, 1, 1
# For each cell of a map.
_CENTRE_LOSS_WEIGHT, _REGRESSION_LOSS_WEIGHT = 4.0, 4.0


def build_deploy_net(recipe: DetectorRecipe) -> NetBuilder:
    """Return the net that serves, for one tile."""
    net = NetBuilder("cell-detector")
    _add_layers(net, net.add_input(INPUT_BLOB, (1, 3, TILE_SIDE, TILE_SIDE)), recipe)
    return net


def build_training_net(recipe: DetectorRecipe) -> NetBuilder:
    """Return the net with its losses. `LOSS_MASK` multiplies the maps, so a zero stops the gradient."""
    net, map_side = NetBuilder("cell-detector"), CROP_SIDE // STRIDE
    maps = _add_layers(net, net.add_input(INPUT_BLOB, (recipe.batch, 3, CROP_SIDE, CROP_SIDE)), recipe)
    shape = recipe.batch, CHANNEL_COUNT, map_side, map_side
    masked = net.add_layer(
        "Eltwise", "masked", maps, net.add_input(LOSS_MASK, shape), eltwise_param={"operation": "PROD"}
    )
    for blob in (masked, net.add_input(TARGETS, shape)):
        tops = [f"{blob}_centres", f"{blob}_sizes"]
        net.add_layer("Slice", f"{blob}_slice", blob, tops=tops, slice_param={"slice_point": [LOG_DIAMETER]})
    for layer_type, part, weight in (
        ("SigmoidCrossEntropyLoss", "centres", _CENTRE_LOSS_WEIGHT),
        ("EuclideanLoss", "sizes", _REGRESSION_LOSS_WEIGHT),
    ):
        net.add_layer(
            layer_type,
            f"{part}_loss",
            f"{masked}_{part}",
            f"{TARGETS}_{part}",
            loss_weight=[weight / map_side**2],
        )
    return net


def _add_layers(net: NetBuilder, blob: str, recipe: DetectorRecipe) -> str:
    for number, (channels, stride) in enumerate(zip(recipe.channels, _STRIDES, strict=True), 1):
        blob = net.add_convolution(
            f"conv{number}", blob, channels, 3, stride=stride, batch_norm=True, relu=True
        )
    geometry = {"num_output": CHANNEL_COUNT, "kernel_size": [4], "stride": [2], "pad": [1]}
    filler = {"type": "gaussian", "std": 0.01}
    return net.add_layer("Deconvolution", MAPS, blob, convolution_param={**geometry, "weight_filler": filler})

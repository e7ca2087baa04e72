"""A small U-Net that segments lesions in a slice, with a parallel branch that classifies its contrast.

Caffe spends most of a step outside its matrix products, so the net does little at full resolution, adds its
skip connections instead of concatenating them, and has no batch normalisation.
"""

from benchside.kinds.scan.lesions import CONTRASTS
from benchside.kinds.scan.volumes.stack import INPUT_PLANES
from benchside_training.nets.backbones import INPUT_BLOB
from benchside_training.nets.builder import NetBuilder
from benchside_training.trainers.diffusion.recipe import DiffusionRecipe

OUTPUTS = {"logits": "logits", "map": "map", "contrast": "contrast"}
MASK_BLOB, CONTRAST_INPUT_BLOB, CONTRAST_TARGET_BLOB = "mask", "single", "single_contrast"
# The number of slices per step that train the contrast branch.
CONTRAST_BATCH_SIZE = 10

PIXEL_LOSS_WEIGHT, DICE_LOSS_WEIGHT = 10.0, 0.5
# Added to the numerator and denominator of a slice's Dice, so that an empty prediction for an empty mask
# scores 1.
DICE_SMOOTHING_PIXELS = 4.0


def compute_level_channels(recipe: DiffusionRecipe) -> list[int]:
    return [round(recipe.width * factor) for factor in (1, 2, 4, 16 / 3, 8)]


def build_deploy_net(recipe: DiffusionRecipe) -> NetBuilder:
    net = NetBuilder("stroke-dwi")
    planes = _add_input_planes(net, recipe.field, 1)
    peak = net.add_layer("Flatten", "peak_score", net.add_pooling("peak", _add_unet(net, planes, recipe)))
    half_logits = [
        net.add_layer("Power", name, peak, power_param={"scale": scale})
        for name, scale in (("against", -0.5), ("in_favour", 0.5))
    ]
    net.add_layer("Concat", "logits", *half_logits)
    centre_plane = net.add_layer(
        "Slice", "split", planes, tops=["own", "context"], slice_param={"slice_point": [1]}
    )
    _add_contrast_branch(net, centre_plane)
    return net


def build_training_net(recipe: DiffusionRecipe) -> NetBuilder:
    net = NetBuilder("stroke-dwi")
    batch_size, size, crop_size = recipe.batch, recipe.field[::-1], (recipe.crop_side,) * 2
    lesion_map = _add_unet(net, _add_input_planes(net, crop_size, batch_size), recipe)
    mask = net.add_input(MASK_BLOB, (batch_size, 1, *crop_size))
    pixel_weight = PIXEL_LOSS_WEIGHT / (size[0] * size[1])
    net.add_layer("SigmoidCrossEntropyLoss", "pixel_loss", lesion_map, mask, loss_weight=[pixel_weight])
    _add_dice_loss(net, net.add_layer("Sigmoid", "marked", lesion_map), mask, batch_size)
    contrast = _add_contrast_branch(net, net.add_input(CONTRAST_INPUT_BLOB, (CONTRAST_BATCH_SIZE, 1, *size)))
    net.add_layer(
        "SoftmaxWithLoss",
        "contrast_loss",
        contrast,
        net.add_input(CONTRAST_TARGET_BLOB, (CONTRAST_BATCH_SIZE,)),
        loss_weight=[0.3],
    )
    return net


def _add_input_planes(net: NetBuilder, size: tuple[int, int], batch_size: int) -> str:
    """Add the input, whose planes are tiled vertically because a bundle's input has at most three
    channels.
    """
    width, height = size
    tiled_input = net.add_input(INPUT_BLOB, (batch_size, 1, height * len(INPUT_PLANES), width))
    return net.add_layer(
        "Reshape",
        "planes",
        tiled_input,
        reshape_param={"shape": {"dim": [0, len(INPUT_PLANES), height, width]}},
    )


def _add_unet(net: NetBuilder, planes: str, recipe: DiffusionRecipe) -> str:
    channels = compute_level_channels(recipe)
    levels = [net.add_convolution("down0", planes, channels[0], 3, relu=True)]
    for level in range(1, len(channels)):
        downsampled = net.add_convolution(
            f"halve{level}", levels[-1], channels[level], 3, stride=2, relu=True
        )
        levels.append(net.add_convolution(f"down{level}", downsampled, channels[level], 3, relu=True))
    blob = levels.pop()
    for level in reversed(range(len(levels))):
        filler = {"type": "gaussian", "std": (0.5 / channels[level + 1]) ** 0.5}
        upsampling_param = {
            "num_output": channels[level],
            "kernel_size": [2],
            "stride": [2],
            "weight_filler": filler,
        }
        upsampled = net.add_layer("Deconvolution", f"double{level}", blob, convolution_param=upsampling_param)
        skip_sum = net.add_layer("Eltwise", f"joined{level}", upsampled, levels[level])
        blob = net.add_convolution(f"up{level}", skip_sum, channels[level], 3 if level else 1, relu=True)
    lesion_map = net.add_convolution(
        "map", blob, 1, 1, filler={"type": "gaussian", "std": 0.1}, multipliers=(3, 3)
    )
    # About one pixel in a hundred is in a lesion.
    net.message.layer[-1].convolution_param.bias_filler.value = -4.5
    return lesion_map


def _add_contrast_branch(net: NetBuilder, blob: str) -> str:
    multipliers = (2.5, 2.5)
    for level, channels in enumerate((16, 24, 40, 64)):
        blob = net.add_convolution(
            f"contrast{level}", blob, channels, 3, stride=2, relu=True, multipliers=multipliers
        )
    return net.add_inner_product(
        "contrast", net.add_pooling("contrast_pool", blob), len(CONTRASTS), multipliers=multipliers
    )


def _add_dice_loss(net: NetBuilder, lesion_map: str, mask: str, batch_size: int) -> None:
    """Add a loss of 1 - Dice per slice, which weights a small lesion as much as a large one."""

    def add_pixel_sum(name: str, operation: str) -> str:
        per_pixel = net.add_layer(
            "Eltwise", f"{name}_pixels", lesion_map, mask, eltwise_param={"operation": operation}
        )
        return net.add_layer("Reduction", name, per_pixel, reduction_param={"axis": 1})

    numerator = net.add_layer(
        "Power",
        "dice_above",
        add_pixel_sum("shared", "PROD"),
        power_param={"scale": 2, "shift": DICE_SMOOTHING_PIXELS},
    )
    inverse_denominator = net.add_layer(
        "Power",
        "dice_below",
        add_pixel_sum("both", "SUM"),
        power_param={"power": -1, "shift": DICE_SMOOTHING_PIXELS},
    )
    dice = net.add_layer(
        "Eltwise", "dice", numerator, inverse_denominator, eltwise_param={"operation": "PROD"}
    )
    net.add_layer(
        "Power",
        "dice_loss",
        dice,
        power_param={"scale": -1, "shift": 1},
        loss_weight=[DICE_LOSS_WEIGHT / batch_size],
    )

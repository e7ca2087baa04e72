"""ResNet-18, complete or truncated after a stage. Layers have PyTorch's names, with `_` for `.`."""

from benchside_training.nets.builder import NetBuilder

STAGES = ("stem", "layer1", "layer2", "layer3", "layer4")
STAGE_CHANNELS = {"stem": 64, "layer1": 64, "layer2": 128, "layer3": 256, "layer4": 512}


def build_resnet18(
    net: NetBuilder, bottom: str, *, last_stage: str = "layer4", first_stage: str | None = None
) -> str:
    """Add the stages from `first_stage` to `last_stage` inclusive. The stem's `bottom` must be an input."""
    for stage in STAGES[STAGES.index(first_stage or "stem") : STAGES.index(last_stage) + 1]:
        if stage == "stem":
            bottom = _add_stem(net, bottom)
        else:
            bottom = _add_residual_block(
                net, f"{stage}_0", bottom, STAGE_CHANNELS[stage], downsample=stage != "layer1"
            )
            bottom = _add_residual_block(net, f"{stage}_1", bottom, STAGE_CHANNELS[stage], downsample=False)
    return bottom


def build_light_resnet(net: NetBuilder, data: str) -> str:
    """Add a stem of stride 3 and the first block of each stage up to `layer3`, at a quarter of their cost."""
    bottom = net.add_convolution(
        "conv1", data, STAGE_CHANNELS["stem"], 7, stride=3, batch_norm=True, relu=True
    )
    bottom = net.add_pooling("pool1", bottom, 2)
    for stage in STAGES[1:4]:
        bottom = _add_residual_block(
            net, f"{stage}_0", bottom, STAGE_CHANNELS[stage], downsample=stage != "layer1"
        )
    return bottom


def _add_stem(net: NetBuilder, data: str) -> str:
    feature_maps = net.add_convolution(
        "conv1", data, STAGE_CHANNELS["stem"], 7, stride=2, batch_norm=True, relu=True
    )
    pooled = net.add_pooling("pool1", feature_maps, 3, pad=1)
    if all(side % 4 in (1, 2) for side in net.get_input_shape(data)[2:]):
        return pooled
    # Caffe rounds a pooled size up where PyTorch rounds down, which here adds a row and a column. They are
    # cropped off; `pool1_size` exists only as the crop's half-size reference.
    return net.add_layer(
        "Crop",
        "pool1_crop",
        pooled,
        net.add_pooling("pool1_size", feature_maps, 2),
        crop_param={"axis": 2, "offset": [0]},
    )


def _add_residual_block(net: NetBuilder, name: str, bottom: str, channels: int, *, downsample: bool) -> str:
    residual = net.add_convolution(
        f"{name}_conv1", bottom, channels, 3, stride=2 if downsample else 1, batch_norm=True, relu=True
    )
    residual = net.add_convolution(f"{name}_conv2", residual, channels, 3, batch_norm=True)
    if downsample:
        bottom = net.add_convolution(f"{name}_downsample", bottom, channels, 1, stride=2, batch_norm=True)
    return net.add_relu(net.add_layer("Eltwise", name, bottom, residual))

"""Network-in-Network and GoogLeNet, with batch normalisation and dropout. Each ends in pooled features."""

from __future__ import annotations

from benchside_training.nets.builder import NetBuilder

FEATURES_BLOB = "features"

# Channels, kernel size and stride of each block's first convolution (Lin, Chen and Yan 2013, for ImageNet).
_NIN_BLOCKS = ((96, 11, 4), (256, 5, 1), (384, 3, 1), (1024, 3, 1))
# Channels of the 1x1, 3x3 reduction, 3x3, 5x5 reduction, 5x5 and pooling branches (Szegedy et al. 2014).
_INCEPTION_CHANNELS = {
    "3a": (64, 96, 128, 16, 32, 32),
    "3b": (128, 128, 192, 32, 96, 64),
    "4a": (192, 96, 208, 16, 48, 64),
    "4b": (160, 112, 224, 24, 64, 64),
    "4c": (128, 128, 256, 24, 64, 64),
    "4d": (112, 144, 288, 32, 64, 64),
    "4e": (256, 160, 320, 32, 128, 128),
    "5a": (256, 160, 320, 32, 128, 128),
    "5b": (384, 192, 384, 48, 128, 128),
}


def build_nin(net: NetBuilder, data: str, *, width: float = 1.0) -> str:
    """Add Network-in-Network to `net`. `width` scales the channel count of every layer."""
    for block, (channels, kernel_size, stride) in enumerate(_NIN_BLOCKS, 1):
        if block > 1:
            data = net.add_pooling(f"pool{block - 1}", data, 3)
        if block == len(_NIN_BLOCKS):
            data = net.add_dropout(data, 0.5 * width)
        data = _add_conv_bn_relu(net, f"conv{block}", data, channels * width, kernel_size, stride)
        for layer in (2 * block - 1, 2 * block):
            data = _add_conv_bn_relu(net, f"cccp{layer}", data, channels * width, 1)
    return net.add_pooling(FEATURES_BLOB, data, method="AVE")


def build_narrow_nin(net: NetBuilder, data: str) -> str:
    """Add Network-in-Network with a sixth of the channels, small enough to train from scratch on a CPU."""
    return build_nin(net, data, width=1 / 6)


def build_googlenet(net: NetBuilder, data: str) -> str:
    """Add GoogLeNet to `net`.

    Batch normalisation replaces its local response normalisation and its auxiliary classifiers.
    """
    data = net.add_pooling("pool1", _add_conv_bn_relu(net, "conv1", data, 64, 7, 2), 3)
    data = _add_conv_bn_relu(net, "conv2", _add_conv_bn_relu(net, "conv2_reduce", data, 64, 1), 192, 3)
    for module, sizes in _INCEPTION_CHANNELS.items():
        if module.endswith("a"):
            data = net.add_pooling(f"pool{int(module[0]) - 1}", data, 3)
        data = _add_inception_module(net, f"inception_{module}", data, sizes)
    return net.add_dropout(net.add_pooling(FEATURES_BLOB, data, method="AVE"), 0.4)


def _add_inception_module(net: NetBuilder, name: str, bottom: str, channels: tuple[int, ...]) -> str:
    branches = (
        _add_conv_bn_relu(net, f"{name}_1x1", bottom, channels[0], 1),
        _add_conv_bn_relu(
            net,
            f"{name}_3x3",
            _add_conv_bn_relu(net, f"{name}_3x3_reduce", bottom, channels[1], 1),
            channels[2],
            3,
        ),
        _add_conv_bn_relu(
            net,
            f"{name}_5x5",
            _add_conv_bn_relu(net, f"{name}_5x5_reduce", bottom, channels[3], 1),
            channels[4],
            5,
        ),
        _add_conv_bn_relu(
            net,
            f"{name}_pool_proj",
            net.add_pooling(f"{name}_pool", bottom, 3, stride=1, pad=1),
            channels[5],
            1,
        ),
    )
    return net.add_layer("Concat", name, *branches)


def _add_conv_bn_relu(
    net: NetBuilder, name: str, bottom: str, channels: float, kernel_size: int, stride: int = 1
) -> str:
    return net.add_convolution(
        name, bottom, round(channels), kernel_size, stride=stride, batch_norm=True, relu=True
    )

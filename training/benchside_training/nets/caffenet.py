"""CaffeNet up to `fc7`, under the layer names of `bvlc_reference_caffenet.caffemodel`."""

from benchside_training.nets.builder import NetBuilder


def build_caffenet(net: NetBuilder, data: str) -> str:
    """Add CaffeNet for 227 x 227 images to `net`. Unlike AlexNet, it pools before it normalises."""
    feature_maps = net.add_convolution("conv1", data, 96, 11, stride=4, pad=0, relu=True)
    feature_maps = _add_lrn(net, "norm1", net.add_pooling("pool1", feature_maps, 3))
    feature_maps = net.add_convolution("conv2", feature_maps, 256, 5, group=2, relu=True)
    feature_maps = _add_lrn(net, "norm2", net.add_pooling("pool2", feature_maps, 3))
    feature_maps = net.add_convolution("conv3", feature_maps, 384, 3, relu=True)
    feature_maps = net.add_convolution("conv4", feature_maps, 384, 3, group=2, relu=True)
    feature_maps = net.add_convolution("conv5", feature_maps, 256, 3, group=2, relu=True)
    vector = net.add_pooling("pool5", feature_maps, 3)
    for name in ("fc6", "fc7"):
        dense = net.add_inner_product(name, vector, 4096, filler={"type": "gaussian", "std": 0.005})
        vector = net.add_dropout(net.add_relu(dense), 0.5)
    return vector


def _add_lrn(net: NetBuilder, name: str, bottom: str) -> str:
    return net.add_layer("LRN", name, bottom, lrn_param={"local_size": 5, "alpha": 1e-4, "beta": 0.75})

"""Loads one net in Caffe and runs it forward: the child of `benchside_convert.caffe.net.CaffeNet`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Dict, Tuple

import numpy as np

if TYPE_CHECKING:
    from benchside_convert.caffe.pinned import caffe_child
else:
    import caffe_child

caffe = caffe_child.caffe
Arrays = Dict[str, Any]
Reply = Tuple[Dict[str, Any], Arrays]

SENTINEL = np.float32(-1.2345678e37)


class NetOperations:
    def get_schema(self, arrays: Arrays) -> Reply:
        descriptor = caffe.proto.caffe_pb2.DESCRIPTOR.serialized_pb
        return {}, {"descriptor": np.frombuffer(descriptor, np.uint8)}

    def load(self, arrays: Arrays, prototxt: str, seed: int) -> Reply:
        caffe.set_random_seed(seed)
        net = self.net = caffe.Net(prototxt, caffe.TEST)
        layers = [
            {
                "name": name,
                "type": layer.type,
                "bottoms": net.bottom_names[name],
                "tops": {top: list(net.blobs[top].shape) for top in net.top_names[name]},
                "weights": [list(blob.shape) for blob in layer.blobs],
            }
            for name, layer in zip(net._layer_names, net.layers)
        ]
        return {"layers": layers, "inputs": net.inputs, "outputs": net.outputs}, {}

    def copy_from(self, arrays: Arrays, weights: str) -> Reply:
        """Load `weights`, and reply with the names of the layers missing from the file.

        Caffe does not report which layers it filled, so `SENTINEL` is first written into each layer.
        """
        blobs = {name: list(blobs) for name, blobs in self.net.params.items()}
        original_values = {name: layer_blobs[0].data.flat[0] for name, layer_blobs in blobs.items()}
        for layer_blobs in blobs.values():
            layer_blobs[0].data.flat[0] = SENTINEL
        self.net.copy_from(weights)
        missing = [name for name, layer_blobs in blobs.items() if layer_blobs[0].data.flat[0] == SENTINEL]
        for name in missing:
            blobs[name][0].data.flat[0] = original_values[name]
        return {"missing": missing}, {}

    def save(self, arrays: Arrays, weights: str) -> None:
        self.net.save(weights)

    def forward(self, arrays: Arrays, blobs: list[str]) -> Reply:
        caffe_child.set_input_blobs(self.net, arrays)
        self.net._forward(0, len(self.net.layers) - 1)
        return {}, {name: self.net.blobs[name].data for name in blobs}

    def measure_peaks(self, arrays: Arrays) -> Reply:
        """Reply with each layer's maximum absolute output value for `arrays`.

        Layers run one at a time, because an in-place layer overwrites the previous layer's output.
        """
        caffe_child.set_input_blobs(self.net, arrays)
        peaks = {}
        for index, name in enumerate(self.net._layer_names):
            self.net._forward(index, index)
            tops = [np.abs(self.net.blobs[top].data).max() for top in self.net.top_names[name]]
            peaks[name] = float(np.max(tops, initial=0))
        return peaks, {}


if __name__ == "__main__":
    caffe_child.serve_operations(NetOperations())

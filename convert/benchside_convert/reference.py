"""The net in real Caffe with its trained weights: the reference that every IR is compared with."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchside.errors import BundleError, DataError, ToolchainError
from benchside_convert.caffe import schema
from benchside_convert.caffe.net import CaffeNet
from benchside_convert.caffe.process import Arrays
from benchside_convert.deploy import DeployNet

FP16_MAX = float(np.finfo(np.float16).max)
# A longer vector is a feature map, not pooled features: copying it would slow every answer, and the guard
# ignores it.
_MAX_FEATURES = 4096


class ReferenceNet:
    """The `deploy` net loaded in Caffe with `weights`.

    It stores its files in `temp_directory`. Call `close` when done.
    """

    def __init__(self, deploy: DeployNet, weights: Path, temp_directory: Path) -> None:
        temp_directory.mkdir()
        schema.write_text(temp_directory / "caffe.prototxt", deploy.net)
        self._net = CaffeNet(temp_directory / "caffe.prototxt")
        self.temp_directory = temp_directory
        self.weights = temp_directory / "caffe.caffemodel"
        """As Caffe saves them: in the current format, and with shared weights written out for each layer."""
        self.caffe_version = self._net.caffe_version
        self.shapes = self._net.shapes
        self.sizes = {blob: math.prod(shape) for blob, shape in self._net.shapes.items()}
        self.parameters = sum(math.prod(shape) for layer in self._net.layers for shape in layer.weights)
        outputs = {
            role: blob
            for role, blob in deploy.outputs.items()
            if role != "features" or self.sizes[blob] <= _MAX_FEATURES
        }
        self.deploy = replace(deploy, outputs=outputs)
        try:
            self._load_weights(weights)
        except BaseException:
            self.close()
            raise

    def run(self, inputs: Arrays, outputs: dict[str, str] | None = None) -> dict[str, NDArray[np.float32]]:
        """Run the net on `inputs`, and return the blob of each role in `outputs`, with one row per case."""
        outputs = outputs or self.deploy.outputs
        blobs = self._net.forward(inputs, list(outputs.values()))
        return {role: blobs[blob] for role, blob in outputs.items()}

    def check_fp16(self, inputs: Arrays) -> float:
        """Return the peak activation for `inputs`, or raise `BundleError` if FP16 cannot represent it.

        The stick would return wrong answers without an error.
        """
        peaks = self._net.measure_peaks(inputs)
        for layer, peak in peaks.items():
            if math.isnan(peak):
                raise BundleError(f"layer '{layer}' outputs NaN; its weights may have diverged")
            if peak > FP16_MAX:
                raise BundleError(
                    f"layer '{layer}' overflows FP16: its activations reach {peak:.3g}, and the FP16 maximum "
                    "is "
                    f"{FP16_MAX:,.0f}. Check the mean and scale of the input"
                )
        return max(peaks.values())

    def close(self) -> None:
        self._net.close()

    def _load_weights(self, weights: Path) -> None:
        try:
            missing = self._net.copy_from(weights)
        except ToolchainError as error:
            cause = str(error).partition(" To learn this layer")[0]
            if "Failed to parse" in cause:
                raise DataError(f"{weights} is truncated, or not a caffemodel") from None
            raise DataError(f"{weights} does not match the net. {cause}") from None
        if missing:
            names = ", ".join(f"'{name}'" for name in missing[:5]) + (" and more" if missing[5:] else "")
            raise DataError(f"{weights} does not match the net: it has no weights for layer {names}")
        self._net.save(self.weights)

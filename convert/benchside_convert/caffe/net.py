"""A net that is loaded in real Caffe, in its test phase."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from benchside.errors import ToolchainError
from benchside_convert.caffe.process import Arrays, CaffeProcess
from benchside_convert.caffe.toolchain import SCRIPTS_DIRECTORY, Toolchain

SCRIPT = SCRIPTS_DIRECTORY / "run_net.py"
Shape = tuple[int, ...]

# Caffe multiplies convolutions image by image, so a larger batch costs memory and gains nothing.
_BATCH_SIZE = 16


class Layer(msgspec.Struct, frozen=True):
    """A layer as Caffe built it. Caffe adds a `Split` wherever a blob has two readers."""

    name: str
    type: str
    bottoms: list[str]
    tops: dict[str, Shape]
    weights: list[Shape]


class CaffeNet:
    """A net loaded from `prototxt` in a Caffe child process.

    Without `weights`, the layers' fillers initialise the weights from `seed`. Call `close`, or use a `with`
    statement.
    """

    def __init__(
        self,
        prototxt: Path,
        weights: Path | None = None,
        *,
        toolchain: Toolchain | None = None,
        seed: int = 0,
    ) -> None:
        self._process = CaffeProcess(SCRIPT, toolchain)
        self.caffe_version = self._process.version
        try:
            net_description, _ = self._process.call("load", prototxt=prototxt, seed=seed)
            if weights is not None:
                self.copy_from(weights)
        except BaseException:
            self.close()
            raise
        self.layers = msgspec.convert(net_description["layers"], list[Layer])
        self.inputs: list[str] = net_description["inputs"]
        self.outputs: list[str] = net_description["outputs"]
        self.shapes = {name: shape for layer in self.layers for name, shape in layer.tops.items()}

    def get_memory_bytes(self) -> int:
        """Return the "Memory required for data" value from Caffe's log, in bytes."""
        return int(re.findall(r"Memory required for data: (\d+)", self._process.read_log())[-1])

    def copy_from(self, weights: Path) -> list[str]:
        """Load `weights` by layer name, and return the names of the layers missing from the file.

        Caffe leaves those layers unchanged.
        """
        return list(self._process.call("copy_from", weights=weights)[0]["missing"])

    def save(self, weights: Path) -> None:
        self._process.call("save", weights=weights)

    def forward(self, inputs: Arrays, blobs: Sequence[str]) -> dict[str, NDArray[np.float32]]:
        """Run the net on `inputs` and return the named `blobs`.

        The first axis of every array is the sample axis, and may have any length.
        """
        for name in (*inputs, *blobs):
            if name not in self.shapes:
                raise ToolchainError(f"the net has no blob named '{name}'")
        return run_forward(self._process, inputs, blobs)

    def measure_peaks(self, inputs: Arrays) -> dict[str, float]:
        """Return each layer's maximum absolute output value for `inputs`."""
        replies = [self._process.call("measure_peaks", batch)[0] for batch in _iter_batches(inputs)]
        return {name: float(np.max([reply[name] for reply in replies])) for name in replies[0]}

    def close(self) -> None:
        self._process.close()

    def __enter__(self) -> "CaffeNet":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def run_forward(
    process: CaffeProcess, inputs: Arrays, blobs: Sequence[str]
) -> dict[str, NDArray[np.float32]]:
    """Run `CaffeNet.forward` on any `process` that implements the operations of `pinned/run_net.py`."""
    replies = [process.call("forward", batch, blobs=list(blobs))[1] for batch in _iter_batches(inputs)]
    return {name: np.concatenate([np.atleast_1d(reply[name]) for reply in replies]) for name in blobs}


def _iter_batches(inputs: Arrays) -> Iterator[Arrays]:
    for start in range(0, len(next(iter(inputs.values()))), _BATCH_SIZE):
        yield {name: array[start : start + _BATCH_SIZE] for name, array in inputs.items()}

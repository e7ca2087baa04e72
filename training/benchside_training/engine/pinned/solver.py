"""The child process of `benchside_training.engine.training_loop`, which steps a Caffe solver.

It adds two features that Caffe 1.0 has no setting for: a warm-up, and a moving average of the weights.
"""

from __future__ import annotations

import os
import time
from typing import TYPE_CHECKING, Any, Dict, Tuple

if TYPE_CHECKING:
    from benchside_convert.caffe.pinned import caffe_child, run_net
else:
    import caffe_child
    import run_net

caffe = caffe_child.caffe
Arrays = Dict[str, Any]
Reply = Tuple[Dict[str, Any], Arrays]


class SolverOperations(run_net.NetOperations):
    """`self.net` is the deploy net, which shares the solver's weights."""

    def open(self, arrays: Arrays, directory: str, solver: str, deploy: str, weights: str | None) -> None:
        # The solver file's net and snapshot paths are relative to the run directory, so that it can be moved.
        os.chdir(directory)
        self.solver = caffe.get_solver(solver)
        if weights:
            self.solver.net.copy_from(weights)
        self.net = caffe.Net(deploy, caffe.TEST)
        self.net.share_with(self.solver.net)
        self.average = [blob.data.copy() for blob in self._get_weight_blobs()]
        self.idle_since: float | None = None

    def restore(self, arrays: Arrays, state: str) -> None:
        self.solver.restore(state)

    def step(self, arrays: Arrays, warm_up: int, average: int) -> Reply:
        waited = time.monotonic() - self.idle_since if self.idle_since else 0.0
        net, completed_steps = self.solver.net, self.solver.iter
        caffe_child.set_input_blobs(net, arrays)
        self.solver.step(1)
        if completed_steps < warm_up:
            # The update that the solver has just subtracted is still in `diff`.
            for blob in self._get_weight_blobs():
                blob.data[...] += (1 - (completed_steps + 1) / warm_up) * blob.diff
        # Early on, the average spans fewer steps, so that the initial weights decay quickly.
        window_steps = min(average, 1 + completed_steps / 10) if average else 1
        for mean, blob in zip(self.average, self._get_weight_blobs()):
            mean += (blob.data - mean) / window_steps
        loss = sum(
            weight * net.blobs[name].data.sum() for name, weight in net.blob_loss_weights.items() if weight
        )
        self.idle_since = time.monotonic()
        return {"loss": float(loss), "waited": waited}, {}

    def snapshot(self, arrays: Arrays) -> None:
        self.solver.snapshot()

    def swap(self, arrays: Arrays) -> None:
        """Exchange the weights with their moving average."""
        self.idle_since = None
        for mean, blob in zip(self.average, self._get_weight_blobs()):
            current = blob.data.copy()
            blob.data[...] = mean
            mean[...] = current

    def save(self, arrays: Arrays, weights: str) -> None:
        self.solver.net.save(weights)

    def _get_weight_blobs(self) -> list[Any]:
        """Return each weight blob once, even if several layers share it."""
        blobs = (blob for blobs in self.solver.net.params.values() for blob in blobs)
        return list({blob.data.ctypes.data: blob for blob in blobs}.values())


if __name__ == "__main__":
    caffe_child.serve_operations(SolverOperations())

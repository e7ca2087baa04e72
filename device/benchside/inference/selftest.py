"""A network's self-test: generated inputs, and Caffe's outputs for them.

The file is a NumPy archive. `input0`, `input1`... hold the cases of each input along their first axis, and
there is one such array for each output role. A device can compute wrong outputs without any error, so no
network serves before it has passed on that device.

Generated inputs may lie outside the ranges that an INT8 IR was calibrated for. It is therefore compared with
`int8.<role>`: its own outputs on the machine where it passed the gate against Caffe.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchside.bundle.bundle import Bundle
from benchside.bundle.manifest import MAIN_NETWORK
from benchside.errors import BundleError
from benchside.inference.network import Inputs, Network, Outputs

# The error's norm as a fraction of the reference's. A swapped channel or an overflow far exceeds these.
TOLERANCE = {"fp32": 0.02, "fp16": 0.05, "int8": 0.25}


def write_self_test(path: Path, cases: Sequence[Inputs], expected: Mapping[str, NDArray[Any]]) -> None:
    arrays: dict[str, Any] = {
        f"input{index}": np.stack(input_cases) for index, input_cases in enumerate(zip(*cases, strict=True))
    }
    np.savez_compressed(path, **{**arrays, **expected})


class SelfTest:
    """One network's file, read once for any number of runs."""

    def __init__(self, bundle: Bundle, network_name: str) -> None:
        self._bundle_directory, self._network_name = bundle.directory, network_name
        self._files = bundle.manifest.networks[network_name]
        with np.load(bundle.directory / self._files.self_test) as archive:
            self._arrays = dict(archive)
        columns = [self._arrays[f"input{index}"] for index in range(len(self._files.inputs))]
        self.cases: list[Inputs] = list(zip(*columns, strict=True))
        label_count = len(bundle.manifest.labels)
        if network_name == MAIN_NETWORK and (logit_count := self._arrays["logits"][0].size) != label_count:
            raise BundleError(f"{bundle.directory} has {label_count} labels for {logit_count} outputs")

    def get_expected_outputs(self, precision: str = "fp32") -> dict[str, NDArray[np.float32]]:
        return {
            role: self._arrays.get(f"{precision}.{role}", self._arrays[role]) for role in self._files.outputs
        }

    def check_outputs(self, outputs: Sequence[Outputs]) -> float:
        """Return the largest relative error of `outputs`. Raise `BundleError` if it exceeds `TOLERANCE`."""
        device, precision = outputs[0].device, outputs[0].precision
        max_error = 0.0
        for role, reference in self.get_expected_outputs(precision).items():
            error = compute_relative_error(
                np.stack([case_outputs.arrays[role] for case_outputs in outputs]), reference
            )
            if not error <= TOLERANCE[precision]:
                raise BundleError(
                    f"{self._bundle_directory} fails its self-test on {device} in {precision}: the {role} of "
                    "network "
                    f"{self._network_name} differ from the reference by {error:.0%}, "
                    f"and {TOLERANCE[precision]:.0%} is allowed"
                )
            max_error = max(max_error, error)
        return max_error


def record_int8_outputs(bundle: Bundle, network_name: str, network: Network) -> None:
    """Add the outputs of the INT8 `network` to its self-test. `bundle` must then be sealed again."""
    self_test = SelfTest(bundle, network_name)
    outputs, expected = network.infer(self_test.cases), self_test.get_expected_outputs()
    int8_outputs = {
        f"int8.{role}": np.stack([case_outputs.arrays[role] for case_outputs in outputs]) for role in expected
    }
    write_self_test(
        bundle.directory / bundle.manifest.networks[network_name].self_test,
        self_test.cases,
        expected | int8_outputs,
    )


def compute_relative_error(actual: NDArray[Any], reference: NDArray[Any]) -> float:
    """Return the norm of `actual` minus `reference`, as a fraction of the norm of `reference`."""
    # The lower bound keeps rounding from looking large for outputs near zero, such as an untrained head's.
    reference_norm = max(float(np.linalg.norm(reference)), 0.05 * float(reference.size**0.5))
    return float(np.linalg.norm(actual.reshape(reference.shape) - reference)) / reference_norm

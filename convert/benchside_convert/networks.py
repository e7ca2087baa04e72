"""Converts one network, and checks it against Caffe, the FP16 range and the Myriad X compiler."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from benchside.bundle.manifest import NetworkFiles
from benchside.errors import BenchsideError, BundleError
from benchside.imaging.preprocessing import to_blob
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.inference.local import LocalBackend
from benchside.inference.network import FLAT_ROLES, Network
from benchside.inference.selftest import TOLERANCE, compute_relative_error, write_self_test
from benchside_convert.myriad import check_myriad_compilation
from benchside_convert.optimizer import run_model_optimizer
from benchside_convert.reference import ReferenceNet

Floats = NDArray[np.float32]
# Each input's cases along the first axis, as the appliance supplies them: prepared images, or floats.
Cases = Mapping[str, NDArray[Any]]

# FP16 rounding gives a ResNet-18 up to a quarter of this error, and a real defect many times as much.
MAX_RELATIVE_ERROR = TOLERANCE["fp32"]
SELF_TEST_CASE_COUNT = 4


class NetworkChecks(msgspec.Struct, frozen=True, kw_only=True):
    """The measurements from converting one network."""

    parameters: int
    cases: int
    error: float
    """The maximum relative error of any output, compared with Caffe's."""
    peak_activation: float
    model_optimizer: str


@dataclass(frozen=True)
class CaffeRunner:
    """Runs a network in Caffe, converting the appliance's inputs to its input blobs."""

    reference: ReferenceNet
    preparation: PreprocessingConfig | None = None
    mean_residual: Floats | None = None

    def to_blobs(self, cases: Cases) -> Cases:
        if self.preparation is None:
            return cases
        residual = np.float32(0) if self.mean_residual is None else self.mean_residual
        return {name: to_blob(images, self.preparation) - residual for name, images in cases.items()}

    def run_cases(self, cases: Cases) -> dict[str, Floats]:
        return self.reference.run(self.to_blobs(cases))


def convert_network(
    caffe_runner: CaffeRunner,
    name: str,
    output_directory: Path,
    *,
    cases: Cases,
    extremes: Cases | None = None,
) -> tuple[NetworkFiles, NetworkChecks]:
    """Write the IR and its self-test into `output_directory`, and return the files and measurements.

    The first `cases` are stored in the self-test, so they must be generated data.
    """
    reference = caffe_runner.reference
    peak = max(reference.check_fp16(caffe_runner.to_blobs(batch)) for batch in (cases, extremes) if batch)
    files, version = _build_ir(caffe_runner, reference.deploy.outputs, output_directory, name)
    expected = caffe_runner.run_cases(cases)
    errors = _compute_errors(files, output_directory, cases, expected)
    role = max(errors, key=lambda role: np.nan_to_num(errors[role], nan=np.inf))
    if not errors[role] <= MAX_RELATIVE_ERROR:
        raise BundleError(
            f"the IR disagrees with Caffe{_describe_first_mismatch(caffe_runner, cases)}: its {role} differ "
            "by "
            f"{errors[role]:.1%}, and {MAX_RELATIVE_ERROR:.0%} is allowed"
        )
    check_myriad_compilation(output_directory / files.fp16)
    self_test_cases = list(zip(*(cases[name][:SELF_TEST_CASE_COUNT] for name in files.inputs), strict=True))
    write_self_test(
        output_directory / files.self_test,
        self_test_cases,
        {role: _flatten_output(role, batch)[:SELF_TEST_CASE_COUNT] for role, batch in expected.items()},
    )
    return files, NetworkChecks(
        parameters=reference.parameters,
        cases=len(expected[role]),
        error=round(errors[role], 6),
        peak_activation=round(peak, 1),
        model_optimizer=version,
    )


def run_stacked(network: Network, *columns: NDArray[Any]) -> dict[str, Floats]:
    """Run `network` on `columns`, and return its outputs by role, with one row per case."""
    outputs = network.infer(list(zip(*columns, strict=True)))
    return {role: np.stack([output.arrays[role] for output in outputs]) for role in outputs[0].arrays}


def _flatten_output(role: str, array: Floats) -> Floats:
    return array.reshape(len(array), -1) if role in FLAT_ROLES else array


def _build_ir(
    caffe_runner: CaffeRunner, outputs: Mapping[str, str], output_directory: Path, name: str
) -> tuple[NetworkFiles, str]:
    deploy = caffe_runner.reference.deploy
    # Two roles may map to one blob, and no output may have the same name as an input.
    names = {
        blob: f"{role}_out" if role in deploy.inputs else role
        for role, blob in reversed(list(outputs.items()))
    }
    files = NetworkFiles(
        inputs=tuple(deploy.inputs),
        outputs={role: names[blob] for role, blob in outputs.items()},
        fp16=f"{name}.fp16.xml",
        self_test=f"{name}.selftest.npz",
    )
    version = run_model_optimizer(
        caffe_runner.reference,
        output_directory / files.fp16,
        outputs={port: blob for blob, port in names.items()},
        preparation=caffe_runner.preparation,
        mean_residual=caffe_runner.mean_residual,
    )
    return files, version


def _compute_errors(
    files: NetworkFiles, output_directory: Path, cases: Cases, expected: Mapping[str, Floats]
) -> dict[str, float]:
    actual = run_stacked(
        LocalBackend().compile_network(output_directory, files), *(cases[name] for name in files.inputs)
    )
    return {
        role: compute_relative_error(actual[role], array) if actual[role].size == array.size else np.inf
        for role, array in expected.items()
    }


def _describe_first_mismatch(caffe_runner: CaffeRunner, cases: Cases) -> str:
    """Return a message fragment naming the first layer where OpenVINO differs from Caffe, or "".

    It converts the net again with every layer as an output.
    """
    reference = caffe_runner.reference
    layers = [layer for layer in reference.deploy.net.layer if layer.bottom and len(layer.top) == 1]
    outputs = {f"layer{index}": layer.top[0] for index, layer in enumerate(layers)}
    sample_cases = {name: array[:2] for name, array in cases.items()}
    with contextlib.suppress(BenchsideError):
        files, _ = _build_ir(caffe_runner, outputs, reference.temp_directory, "every-layer")
        errors = _compute_errors(
            files,
            reference.temp_directory,
            sample_cases,
            reference.run(caffe_runner.to_blobs(sample_cases), outputs),
        )
        for layer, error in zip(layers, errors.values(), strict=True):
            if not error <= MAX_RELATIVE_ERROR:
                return f" from layer '{layer.name}' ({layer.type}) on"
    return ""

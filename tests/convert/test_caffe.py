"""The interface to real Caffe: its process, its schema and the choice of toolchain."""

import subprocess

import numpy as np
import pytest

from benchside.errors import DataError, ToolchainError, UsageError
from benchside_convert.caffe import schema
from benchside_convert.caffe.net import SCRIPT, CaffeNet
from benchside_convert.caffe.process import CaffeProcess
from benchside_convert.caffe.toolchain import CAFFE_PYTHON_VARIABLE, Toolchain, ensure_pinned_environment
from tests.convert import nets

pytestmark = pytest.mark.slow


def test_forward_applies_the_weights_to_any_number_of_inputs(tmp_path):
    prototxt = nets.write_prototxt(
        tmp_path, nets.format_input_layer(1, 2, 2) + nets.format_inner_product("fc", "data", 2)
    )
    weights, bias = np.arange(8.0).reshape(2, 4), np.array([1.0, -1.0])
    layers = [{"name": "fc", "blobs": [schema.array_to_blob(weights), schema.array_to_blob(bias)]}]
    schema.write_binary(tmp_path / "w", schema.create_message("NetParameter", layer=layers))
    inputs = np.random.default_rng(0).integers(0, 256, (37, 1, 2, 2), np.uint8)
    with CaffeNet(prototxt, tmp_path / "w") as net:
        assert net.forward({"data": inputs}, ["fc"])["fc"] == pytest.approx(
            inputs.reshape(37, 4) @ weights.T + bias
        )


def test_requests_larger_than_a_pipe_can_be_sent_ahead(tmp_path):
    prototxt = nets.write_prototxt(tmp_path, nets.format_input_layer())
    with CaffeProcess(SCRIPT) as process:
        process.call("load", prototxt=prototxt, seed=0)
        for value in range(4):
            process.send("forward", {"data": np.full((1, 3, 600, 600), value, np.float32)}, blobs=["data"])
        assert [process.receive()[1]["data"].mean() for _ in range(4)] == [0, 1, 2, 3]


def test_an_abort_names_the_layer(tmp_path):
    prototxt = nets.write_prototxt(
        tmp_path, nets.format_input_layer() + nets.format_layer("odd one", "Warp", "data", "out")
    )
    with pytest.raises(ToolchainError, match=r"layer 'odd one': Unknown layer type: Warp$"):
        CaffeNet(prototxt)


def test_an_unknown_field_names_its_line_and_layer(tmp_path):
    pool = nets.format_layer("floored", "Pooling", "data", extra_text="pooling_param { round_mode: FLOOR }")
    with pytest.raises(DataError, match=r"line 4, layer 'floored': .*round_mode"):
        schema.read_text(nets.write_prototxt(tmp_path, nets.format_input_layer() + pool))


def test_a_caffemodel_passed_as_a_prototxt_is_rejected_with_a_short_message(plain_model):
    with pytest.raises(DataError, match="not a prototxt"):
        schema.read_text(plain_model[1])


def test_a_gpu_needs_the_users_own_caffe(monkeypatch):
    monkeypatch.delenv(CAFFE_PYTHON_VARIABLE, raising=False)
    with pytest.raises(UsageError, match=CAFFE_PYTHON_VARIABLE):
        Toolchain.find(gpu=0)


def test_a_custom_caffe_is_started_in_gpu_mode(tmp_path, monkeypatch):
    """The pinned build substitutes for the user's. It has no GPU support, so it can only reject GPU mode."""
    custom_python = tmp_path / "python"
    custom_python.write_text(f'#!/bin/sh\ntouch "$0.ran"\nexec "{ensure_pinned_environment().python}" "$@"\n')
    custom_python.chmod(0o755)
    monkeypatch.setenv(CAFFE_PYTHON_VARIABLE, str(custom_python))
    with pytest.raises(ToolchainError, match="Cannot use GPU in CPU-only Caffe"):
        CaffeProcess(SCRIPT, Toolchain.find(gpu=0))
    assert (tmp_path / "python.ran").exists()


def test_the_pinned_environment_has_no_telemetry():
    environment = ensure_pinned_environment()
    script = "import pkgutil; print(*(module.name for module in pkgutil.iter_modules()))"
    output = subprocess.check_output([environment.python, "-c", script], env=environment.build_variables())
    importable_modules = output.decode().split()
    assert {"caffe", "mo", "openvino"} <= set(importable_modules)
    assert [name for name in importable_modules if "telemetry" in name] == []

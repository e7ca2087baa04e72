import numpy as np
import psutil
import pytest

from benchside.errors import BundleError, DeviceError, UsageError
from benchside.inference.devices import open_backend
from benchside.inference.gpu import GpuBackend, probe_gpu
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.inference.network import DeviceState
from tests.device.inference.stick.fakes import make_inputs, write_bundle


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    return write_bundle(tmp_path_factory.mktemp("devices") / "bundle")


def test_auto_with_no_stick_starts_no_process_and_downloads_nothing(bundle, tmp_path, monkeypatch):
    monkeypatch.setenv("BENCHSIDE_CACHE", str(tmp_path))
    monkeypatch.setenv("BENCHSIDE_STAND_IN_STICKS", "0")
    initial_children = set(psutil.Process().children())
    backend = open_backend("auto", wait=True)
    assert backend.load(bundle)["main"].infer(make_inputs(1))[0].device == "CPU"
    assert backend.get_state() == DeviceState("CPU")
    assert set(psutil.Process().children()) <= initial_children
    assert not list(tmp_path.iterdir())
    backend.close()


def test_a_load_unpacks_each_self_test_once(bundle, monkeypatch):
    opened_names, load = [], np.load
    monkeypatch.setattr(np, "load", lambda path: opened_names.append(path.name) or load(path))
    load_model(bundle, LocalBackend())
    assert sorted(opened_names) == ["decoder.npz", "main.npz"]


def test_a_non_numeric_stand_in_count_is_rejected(monkeypatch):
    monkeypatch.setenv("BENCHSIDE_STAND_IN_STICKS", "yes")
    with pytest.raises(UsageError, match="must be a number"):
        open_backend("auto")


def test_a_crash_while_probing_ends_only_the_child():
    with pytest.raises(DeviceError, match="crashed with signal 4"):
        probe_gpu(
            "import os, resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); os.kill(os.getpid(), 4)"
        )


@pytest.mark.slow
def test_without_a_gpu_a_daemon_serves_on_the_cpu_and_a_command_refuses(bundle):
    backend = open_backend("gpu")
    if backend.get_state().name == "GPU":
        pytest.skip("this machine has an Intel GPU")
    assert backend.get_state() == DeviceState("CPU", "GPU not found")
    assert backend.load(bundle)["main"].infer(make_inputs(1))[0].device == "CPU"
    with pytest.raises(DeviceError, match="no Intel GPU"):
        open_backend("gpu", wait=True)


class BrokenGpu:
    thread_count = 2

    def __init__(self, *, can_load):
        self.can_load = can_load

    def get_state(self):
        return DeviceState("GPU")

    def load(self, bundle):
        if not self.can_load:
            raise BundleError("fails its self-test")
        return dict.fromkeys(bundle.manifest.networks, self)

    def infer(self, batch):
        raise DeviceError("CL_OUT_OF_RESOURCES")


@pytest.mark.parametrize(
    ("can_load", "state"), [(True, ("CPU", "GPU failed")), (False, ("GPU", "a model fails on the GPU"))]
)
def test_work_that_fails_on_the_gpu_falls_back_to_the_cpu(bundle, can_load, state):
    backend = GpuBackend(LocalBackend(), lambda: BrokenGpu(can_load=can_load))
    assert backend.load(bundle)["main"].infer(make_inputs(1))[0].device == "CPU"
    assert backend.get_state() == state

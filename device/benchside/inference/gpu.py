"""The backend for Intel graphics, which falls back to the CPU for whatever fails on the GPU."""

import logging
import subprocess
import sys
from collections.abc import Callable, Sequence

from benchside.bundle.bundle import Bundle
from benchside.errors import BundleError, DeviceError
from benchside.inference.network import Backend, DeviceState, Inputs, Network, Outputs

log = logging.getLogger(__name__)

_PROBE_PROGRAM = "import benchside, openvino; print(openvino.Core().get_property('GPU', 'FULL_DEVICE_NAME'))"
_PROBE_TIMEOUT_S = 60


def probe_gpu(program: str = _PROBE_PROGRAM) -> str:
    """Return the GPU's name, or raise `DeviceError`.

    The query runs in a subprocess, since it has crashed on CPUs without AVX.
    """
    try:
        # Isolated mode, so that a file in the working directory cannot shadow a module.
        process = subprocess.run(
            [sys.executable, "-I", "-c", program], capture_output=True, text=True, timeout=_PROBE_TIMEOUT_S
        )
    except subprocess.TimeoutExpired:
        raise DeviceError(f"the GPU's driver did not answer in {_PROBE_TIMEOUT_S} s") from None
    if process.returncode < 0:
        raise DeviceError(f"the GPU's driver crashed with signal {-process.returncode}")
    if process.returncode:
        raise DeviceError("OpenVINO finds no Intel GPU")
    return process.stdout.strip()


class GpuBackend:
    """Disables the GPU after its first failure, since the driver's state is unknown until a restart."""

    def __init__(self, cpu: Backend, open_gpu: Callable[[], Backend]) -> None:
        self._cpu = cpu
        self._gpu: Backend | None = None
        self._error: str | None = None
        try:
            self._gpu = open_gpu()
        except DeviceError as error:
            self.disable_gpu("GPU not found", error)

    @property
    def is_gpu_available(self) -> bool:
        return self._gpu is not None

    @property
    def thread_count(self) -> int:
        return (self._gpu or self._cpu).thread_count

    def get_state(self) -> DeviceState:
        return DeviceState((self._gpu or self._cpu).get_state().name, self._error)

    def load(self, bundle: Bundle) -> dict[str, Network]:
        cpu_networks = self._cpu.load(bundle)
        if gpu := self._gpu:
            try:
                return {
                    name: _FallbackNetwork(self, gpu_network, cpu_networks[name])
                    for name, gpu_network in gpu.load(bundle).items()
                }
            except (BundleError, DeviceError) as error:
                log.warning("Model %s stays on the CPU: %s", bundle.version, error)
                self._error = "a model fails on the GPU"
        return cpu_networks

    def unload(self, bundle: Bundle) -> None:
        """Networks are freed with their last reference."""

    def close(self) -> None:
        """Do nothing: there is no process or thread to stop."""

    def disable_gpu(self, summary: str, error: DeviceError) -> None:
        """Log `error` and switch to the CPU permanently. `summary` is shown in the device state."""
        log.error("%s; falling back to the CPU", error)
        self._gpu, self._error = None, summary


class _FallbackNetwork:
    """A network that runs on the GPU while that works, and otherwise on the CPU."""

    def __init__(self, backend: GpuBackend, gpu: Network, cpu: Network) -> None:
        self._backend = backend
        self._gpu = gpu
        self._cpu = cpu

    def infer(self, batch: Sequence[Inputs]) -> list[Outputs]:
        if self._backend.is_gpu_available:
            try:
                return self._gpu.infer(batch)
            except DeviceError as error:
                self._backend.disable_gpu("GPU failed", error)
        return self._cpu.infer(batch)

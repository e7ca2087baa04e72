"""Create the backend for `auto`, `cpu`, `gpu` or `ncs2`, without enumerating OpenVINO's devices."""

from pathlib import Path

from benchside.inference.local import LocalBackend, Precision
from benchside.inference.network import Backend
from benchside.inference.options import Device


def open_backend(
    device: Device,
    *,
    precision: Precision = "auto",
    thread_count: int | None = None,
    cache_directory: Path | None = None,
    wait: bool = False,
) -> Backend:
    """Return the backend for `device`. `precision` and `thread_count` apply to the CPU.

    A daemon falls back to the CPU while the requested device is starting, absent or broken, and the backend's
    state reports this. A one-shot command passes `wait`: it then waits for a connected stick, and an
    explicitly requested device must work, or `DeviceError` is raised here or by `load`.
    """
    cpu_backend = LocalBackend(
        "CPU", precision=precision, thread_count=thread_count, cache_directory=cache_directory
    )
    if device == "cpu":
        return cpu_backend
    if device == "gpu":
        from benchside.inference.gpu import GpuBackend, probe_gpu

        def open_gpu() -> Backend:
            probe_gpu()
            return LocalBackend("GPU", cache_directory=cache_directory)

        return open_gpu() if wait else GpuBackend(cpu_backend, open_gpu)
    from benchside.inference.stick.backend import StickBackend
    from benchside.inference.stick.hardware import StickTiming, find_hardware

    return StickBackend(cpu_backend, find_hardware(), StickTiming(), required=device == "ncs2", wait=wait)

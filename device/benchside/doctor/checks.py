"""Runs every check, in the order in which an operator would troubleshoot."""

from collections.abc import Iterator
from contextlib import suppress

from benchside.bundle.store import ModelStore
from benchside.client.control import DaemonNotRunningError, DaemonStatus, get_status
from benchside.config import Config
from benchside.doctor.broker import check_broker
from benchside.doctor.files import check_files
from benchside.doctor.finding import Finding
from benchside.doctor.models import check_models, run_self_tests
from benchside.doctor.stick import check_plugin, check_sticks
from benchside.doctor.storage import check_directories, check_disk
from benchside.doctor.topics import check_topics
from benchside.environments.environment import ensure_environment
from benchside.errors import BenchsideError, DeviceError
from benchside.inference.gpu import probe_gpu
from benchside.inference.options import Device
from benchside.inference.stick.hardware import (
    LOCK_FILE,
    SIMULATED_STICKS_VARIABLE,
    StickHardware,
    find_hardware,
)
from benchside.kinds.registry import (
    load_presenters,
)

_GPU_FIX = (
    "apt install intel-opencl-icd (after Debian 12, the UP Squared's Gen9 graphics need Intel's "
    "intel-opencl-icd-legacy1 instead), and see that the user is in the group render"
)


def run_checks(config: Config, *, with_self_test: bool) -> Iterator[Finding]:
    """Yield the findings of all checks. `with_self_test` also runs each model on each available device."""
    status, finding = _check_daemon(config)
    yield finding

    devices: list[Device] = ["cpu"]
    if config.device in ("auto", "ncs2"):
        hardware = find_hardware()
        in_service = status is not None and status.device.endswith(hardware.label)
        has_free_stick = any(not stick.booted and stick.is_accessible for stick in hardware.list_sticks())
        if with_self_test and has_free_stick:
            ensure_environment(LOCK_FILE)
            devices.append("ncs2")
        yield from _check_hardware(hardware, required=config.device == "ncs2", in_service=in_service)
        if with_self_test and not has_free_stick:
            yield _make_untested_stick_finding(in_service=in_service)
    elif config.device == "gpu":
        try:
            yield Finding("ok", "gpu.found", probe_gpu())
            devices.append("gpu")
        except DeviceError as error:
            yield Finding("problem", "gpu.absent", str(error), _GPU_FIX)

    yield from check_broker(config, daemon_connected=status is not None and status.broker == "connected")
    if config.mqtt.url:
        # `check_broker` has already reported any connection error.
        with suppress(OSError, BenchsideError):
            yield from check_topics(config.mqtt)
    for presenter in load_presenters():
        yield from presenter.run_checks(config)
    yield from check_directories(config)
    yield from check_files(config)
    yield from check_disk(config)
    findings, intact_bundles = check_models(config, ModelStore(config.data_directory))
    yield from findings
    for device in devices if with_self_test else ():
        yield from run_self_tests(intact_bundles, device, config)


def _check_daemon(config: Config) -> tuple[DaemonStatus | None, Finding]:
    try:
        status = get_status(config.data_directory)
    except DaemonNotRunningError as error:
        fix = "sudo systemctl start benchside, or by hand: benchside run"
        return None, Finding("note", "daemon.down", str(error), fix)
    except BenchsideError as error:
        return None, Finding("problem", "daemon.silent", str(error), "journalctl -u benchside")
    if status.troubles:
        fix = "see the other findings, and journalctl -u benchside"
        return status, Finding("warning" if status.healthy else "problem", "daemon.trouble", status.line, fix)
    return status, Finding("ok", "daemon.running", status.line)


def _check_hardware(hardware: StickHardware, *, required: bool, in_service: bool) -> Iterator[Finding]:
    if hardware == StickHardware():
        yield from check_sticks(required=required, in_service=in_service)
    else:
        message = f"{SIMULATED_STICKS_VARIABLE} is set, so sticks are simulated on the CPU"
        yield Finding("warning", "stick.stand_in", message, "unset it, unless this is a test")
        yield check_plugin(hardware, free_count=0)


def _make_untested_stick_finding(*, in_service: bool) -> Finding:
    if in_service:
        fix = "for figures: sudo systemctl stop benchside, and run this again"
        message = "the daemon has the stick, and checks it after every image; only the CPU is tested here"
        return Finding("note", "self-test.stick_busy", message, fix)
    return Finding("warning", "self-test.no_stick", "no stick is free, so only the CPU is tested")

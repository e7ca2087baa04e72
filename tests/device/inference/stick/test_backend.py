"""The real helper process under the real OpenVINO 2021.4, with its CPU plugin in place of the stick."""

import dataclasses
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest

from benchside.environments.environment import ensure_environment
from benchside.errors import DeviceError
from benchside.inference.local import LocalBackend
from benchside.inference.network import DeviceState
from benchside.inference.stick.backend import StickBackend
from benchside.inference.stick.hardware import (
    LOCK_FILE,
    StickHardware,
    StickTiming,
    create_simulated_hardware,
)
from benchside.inference.stick.usb import list_usb_sticks
from tests.device.inference.stick.fakes import (
    WEIGHTS,
    compute_logits,
    make_inputs,
    plug_stick,
    unplug_stick,
    write_bundle,
)
from tests.harness import wait_until

pytestmark = pytest.mark.slow

FAST_TIMING = StickTiming(poll_interval_s=0.05, max_backoff_s=0.2)
NO_POLLING_TIMING = StickTiming(poll_interval_s=3600)


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    ensure_environment(LOCK_FILE)
    return write_bundle(tmp_path_factory.mktemp("stick") / "bundle")


@pytest.fixture
def open_stick_backend():
    backends = []

    def create_backend(hardware=None, timing=FAST_TIMING, *, required=True, wait=True):
        cpu = LocalBackend(thread_count=1)
        backends.append(
            StickBackend(cpu, hardware or create_simulated_hardware(1), timing, required=required, wait=wait)
        )
        return backends[-1]

    yield create_backend
    for backend in backends:
        backend.close()


def make_usb_hardware(root):
    return dataclasses.replace(create_simulated_hardware(0), list_sticks=lambda: list_usb_sticks(root))


def make_faulty_hardware(directory, patch, count=1):
    """Return hardware that runs the real helper, after the source code `patch` has injected a fault."""
    script = directory / "faulty.py"
    script.write_text(
        f"import os, sys\nsys.path.insert(0, {str(StickHardware.script.parent)!r})\nimport serve\n"
        f"os.chdir({str(directory)!r})\n{patch}\nserve.main()\n"
    )
    return dataclasses.replace(create_simulated_hardware(count), script=script)


NEGATE_OUTPUTS_PATCH = """
finish = serve.LoadedNetwork.finish_request
def wrong(self, request):
    arrays = finish(self, request)
    return {role: -array for role, array in arrays.items()} if os.path.exists("flag") else arrays
serve.LoadedNetwork.finish_request = wrong
"""


def infer_and_get_devices(network, count=5, seed=0, weights=WEIGHTS):
    """Run `count` inputs, assert that the logits are correct, and return the devices that ran them."""
    batch = make_inputs(count, seed)
    outputs = network.infer(batch)
    for inputs, output in zip(batch, outputs, strict=True):
        np.testing.assert_allclose(
            output.arrays["logits"], compute_logits(inputs, weights), rtol=1e-3, atol=1e-3
        )
    return {output.device for output in outputs}


def has_exited(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_every_network_and_role_matches_the_cpu_under_concurrent_calls(open_stick_backend, bundle):
    backend = open_stick_backend()
    networks = backend.load(bundle)
    with ThreadPoolExecutor(8) as pool:
        device_sets = pool.map(
            lambda index: infer_and_get_devices(networks["main"], 1 + index * 3, index), range(24)
        )
    assert set().union(*device_sets) == {"stand-in"}
    (inputs,) = make_inputs(1)
    np.testing.assert_array_equal(networks["main"].infer([inputs])[0].arrays["map"].T.swapaxes(0, 1), *inputs)
    (decoded,) = networks["decoder"].infer([(np.float32([9, 8, 7, 6.5]), np.float32([1, 2, 3, 4]))])
    assert (decoded.device, decoded.arrays["logits"].tolist()) == ("stand-in", [8, 6, 4, 2.5])
    assert backend.get_state() == DeviceState("stand-in")

    helper = backend.sticks[0].helper
    os.kill(helper.pid, signal.SIGSTOP)
    request = {"do": "infer", "network": f"{bundle.version}/main"}
    replies = [helper.send_command(request, {"0": inputs[0]}) for _ in range(200)]
    os.kill(helper.pid, signal.SIGCONT)
    assert max(helper.wait_for_reply(reply, 60)[0]["in_flight"] for reply in replies) == 4

    backend.close()
    wait_until(lambda: has_exited(helper.pid))


@pytest.mark.parametrize(
    ("signal_number", "error_text"), [(signal.SIGKILL, "died"), (signal.SIGSTOP, "hung")]
)
def test_images_of_a_dead_or_frozen_helper_are_retried_and_the_stick_recovers(
    open_stick_backend, bundle, tmp_path, signal_number, error_text
):
    delay_patch = "import time\nwhile os.path.exists('flag'): time.sleep(0.02)"
    backend = open_stick_backend(
        make_faulty_hardware(tmp_path, delay_patch), dataclasses.replace(FAST_TIMING, reply_timeout_s=2)
    )
    network = backend.load(bundle)["main"]
    (tmp_path / "flag").touch()
    pid = backend.sticks[0].helper.pid
    os.kill(pid, signal_number)
    with ThreadPoolExecutor(8) as pool:
        # More bytes than the pipe holds, so that a blocking write would show.
        assert (
            list(pool.map(lambda index: infer_and_get_devices(network, 40, index), range(8))) == [{"CPU"}] * 8
        )
    assert backend.get_state().error == f"stand-in {error_text}"
    wait_until(lambda: has_exited(pid))
    (tmp_path / "flag").unlink()
    wait_until(lambda: backend.get_state() == DeviceState("stand-in"))
    assert infer_and_get_devices(network) == {"stand-in"}


def test_no_output_is_released_from_a_stick_that_starts_computing_wrongly(
    open_stick_backend, bundle, tmp_path
):
    backend = open_stick_backend(make_faulty_hardware(tmp_path, NEGATE_OUTPUTS_PATCH), NO_POLLING_TIMING)
    network = backend.load(bundle)["main"]
    pid = backend.sticks[0].helper.pid

    def run_inference(index):
        if index == 100:
            (tmp_path / "flag").touch()
        return infer_and_get_devices(network, 1, index)

    with ThreadPoolExecutor(8) as pool:
        device_sets = list(pool.map(run_inference, range(200)))
    assert (device_sets[0], device_sets[-1]) == ({"stand-in"}, {"CPU"})
    assert backend.get_state() == DeviceState("CPU", "stand-in answered wrongly")
    wait_until(lambda: has_exited(pid))


def test_a_stick_that_is_wrong_from_the_start_is_never_used(open_stick_backend, bundle, tmp_path):
    (tmp_path / "flag").touch()
    with pytest.raises(DeviceError, match=r"stand-in runs no model: .* fails its self-test on stand-in"):
        open_stick_backend(make_faulty_hardware(tmp_path, NEGATE_OUTPUTS_PATCH), NO_POLLING_TIMING).load(
            bundle
        )


def test_a_model_that_fails_on_the_stick_stays_on_the_cpu_and_the_others_do_not(
    open_stick_backend, bundle, tmp_path
):
    reject_other_patch = """
load = serve.LoadedNetwork.__init__
def refuse(self, core, order):
    if "/other/" in order["xml"]:
        raise RuntimeError("Failed to compile layer")
    load(self, core, order)
serve.LoadedNetwork.__init__ = refuse
"""
    backend = open_stick_backend(make_faulty_hardware(tmp_path, reject_other_patch), required=False)
    first = backend.load(bundle)["main"]
    other = write_bundle(tmp_path / "other", weights=-WEIGHTS)
    assert infer_and_get_devices(backend.load(other)["main"], weights=-WEIGHTS) == {"CPU"}
    assert infer_and_get_devices(first) == {"stand-in"}
    assert backend.get_state() == DeviceState("stand-in", "1 model fails on stand-in")
    backend.unload(other)
    wait_until(lambda: backend.get_state() == DeviceState("stand-in"))

    third = write_bundle(tmp_path / "third", weights=2 * WEIGHTS)
    network = backend.load(third)["main"]
    backend.load(third)
    backend.unload(third)
    backend.unload(bundle)
    wait_until(lambda: list(backend.sticks[0].bundles) == [third.version])
    assert infer_and_get_devices(network, weights=2 * WEIGHTS) == {"stand-in"}


def test_a_failed_boot_is_retried_with_every_model_and_its_cause_is_logged(
    open_stick_backend, bundle, tmp_path, caplog
):
    fail_once_patch = """
load = serve.LoadedNetwork.__init__
def boot(self, core, order):
    if not os.path.exists("failed"):
        open("failed", "w").close()
        for number in range(30):
            print(f"\\x1b[35mE: [ncAPI] line {number}\\x1b[0m", file=sys.stderr, flush=True)
        raise RuntimeError("Can not init Myriad device: NC_ERROR")
    load(self, core, order)
serve.LoadedNetwork.__init__ = boot
"""
    backend = open_stick_backend(make_faulty_hardware(tmp_path, fail_once_patch), required=False, wait=False)
    other = write_bundle(tmp_path / "other", weights=-WEIGHTS)
    backend.load(bundle)
    backend.load(other)
    wait_until(lambda: backend.sticks and len(backend.sticks[0].bundles) == 2)
    assert backend.get_state() == DeviceState("stand-in")
    wait_until(lambda: "line 29" in caplog.text)
    log_message = next(record.getMessage() for record in caplog.records if "Last output" in record.msg)
    assert log_message.splitlines()[1:] == [f"E: [ncAPI] line {index}" for index in range(10, 30)]


def test_only_the_image_that_overflows_fp16_is_retried_on_the_cpu(open_stick_backend, tmp_path):
    weights = np.full_like(WEIGHTS, 2)
    backend = open_stick_backend()
    network = backend.load(write_bundle(tmp_path / "loud", weights=weights))["main"]
    (ordinary,) = make_inputs(1)
    outputs = network.infer([ordinary, (np.full_like(ordinary[0], 255),), ordinary])
    assert [output.device for output in outputs] == ["stand-in", "CPU", "stand-in"]
    assert backend.get_state().error is None


def test_several_sticks_share_the_load_and_survive_each_others_failure(open_stick_backend, bundle):
    backend = open_stick_backend(create_simulated_hardware(2), NO_POLLING_TIMING)
    network = backend.load(bundle)["main"]
    assert (backend.get_state(), backend.thread_count) == (DeviceState("2 x stand-in"), 16)
    helpers = [psutil.Process(stick.helper.pid) for stick in backend.sticks]
    for batch, calls in ((1, 100), (100, 1)):
        initial_bytes_read = np.array([helper.io_counters().read_chars for helper in helpers])
        for seed in range(calls):
            assert infer_and_get_devices(network, batch, seed) == {"stand-in"}
        bytes_read = np.array([helper.io_counters().read_chars for helper in helpers]) - initial_bytes_read
        assert bytes_read.min() > 0.4 * bytes_read.sum()
    helpers[0].kill()
    wait_until(lambda: backend.get_state() == DeviceState("stand-in", "one stand-in died"))
    assert infer_and_get_devices(network) == {"stand-in"}


def test_a_stick_is_acquired_when_plugged_in_and_kept_when_its_firmware_changes_its_id(
    open_stick_backend, bundle, tmp_path
):
    plug_stick(tmp_path, "1-9", "2485", vendor="046d")
    backend = open_stick_backend(make_usb_hardware(tmp_path), required=False)
    network = backend.load(bundle)["main"]
    assert (backend.get_state(), infer_and_get_devices(network)) == (DeviceState("CPU"), {"CPU"})

    plug_stick(tmp_path, "1-2")
    (stick,) = wait_until(lambda: backend.sticks)
    unplug_stick(tmp_path, "1-2")
    time.sleep(4 * FAST_TIMING.poll_interval_s)
    plug_stick(tmp_path, "2-2", "f63b")
    wait_until(lambda: backend.get_state() == DeviceState("stand-in"))
    assert backend.sticks == (stick,)

    unplug_stick(tmp_path, "2-2")
    os.kill(stick.helper.pid, signal.SIGKILL)
    wait_until(lambda: backend.get_state() == DeviceState("CPU", "stand-in unplugged"))
    assert infer_and_get_devices(network) == {"CPU"}
    plug_stick(tmp_path, "1-3")
    wait_until(lambda: backend.get_state() == DeviceState("stand-in"))
    assert infer_and_get_devices(network) == {"stand-in"}


@pytest.mark.parametrize(
    ("stick", "error_text"),
    [
        (None, "not plugged in"),
        ({"product": "f63b"}, "held by another process"),
        ({"node": False}, "may not be opened by this user"),
    ],
)
def test_an_unavailable_stick_is_reported_and_nothing_is_installed_for_it(
    open_stick_backend, bundle, tmp_path, monkeypatch, stick, error_text
):
    monkeypatch.setenv("BENCHSIDE_CACHE", str(tmp_path / "cache"))
    if stick:
        plug_stick(tmp_path, "1-2", **stick)
    with pytest.raises(DeviceError, match=error_text):
        open_stick_backend(make_usb_hardware(tmp_path)).load(bundle)
    backend = open_stick_backend(make_usb_hardware(tmp_path), wait=False)
    assert infer_and_get_devices(backend.load(bundle)["main"]) == {"CPU"}
    wait_until(lambda: backend.get_state() == DeviceState("CPU", f"stand-in {error_text}"))
    assert not (tmp_path / "cache").exists()


def test_an_exit_in_the_library_ends_only_the_helper_and_its_stderr_is_reported(
    open_stick_backend, bundle, tmp_path
):
    exit_patch = "print('global mutex initialization failed', file=sys.stderr, flush=True); os._exit(1)"
    with pytest.raises(DeviceError, match="died: global mutex initialization failed"):
        open_stick_backend(make_faulty_hardware(tmp_path, exit_patch), NO_POLLING_TIMING).load(bundle)


def test_a_helper_that_hangs_on_exit_does_not_block_close(open_stick_backend, bundle, tmp_path):
    exit_marker = tmp_path / "exiting"
    hang_patch = f"""import atexit, os, signal, time
signal.alarm = print
atexit.register(time.sleep, 3600)
atexit.register(os.mkdir, {str(exit_marker)!r})"""
    backend = open_stick_backend(make_faulty_hardware(tmp_path, hang_patch))
    backend.load(bundle)
    pid = backend.sticks[0].helper.pid
    close_thread = threading.Thread(target=backend.close, daemon=True)
    close_thread.start()
    # Far less than the helper's sleep or systemd's stop timeout, and far more than a busy machine needs.
    close_thread.join(15)
    assert not close_thread.is_alive()
    assert exit_marker.exists()
    wait_until(lambda: has_exited(pid))


def test_a_frozen_helper_does_not_outlive_a_killed_parent(bundle):
    program = f"""
import pathlib, sys
from benchside.bundle.bundle import open_bundle
from benchside.inference.devices import open_backend
backend = open_backend("ncs2", wait=True)
backend.load(open_bundle(pathlib.Path({str(bundle.directory)!r})))
print(backend.sticks[0].helper.pid, flush=True)
sys.stdin.read()
"""
    variables = os.environ | {"BENCHSIDE_STAND_IN_STICKS": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], env=variables, **pipes) as parent:
        pid = int(parent.stdout.readline())
        os.kill(pid, signal.SIGSTOP)
        parent.kill()
    wait_until(lambda: has_exited(pid))


@pytest.mark.skipif(bool(list_usb_sticks()), reason="a real stick is plugged in")
def test_the_real_myriad_plugin_loads_and_reports_no_stick(open_stick_backend, bundle, tmp_path):
    plug_stick(tmp_path, "1-2")
    hardware = StickHardware(list_sticks=lambda: list_usb_sticks(tmp_path))
    with pytest.raises(DeviceError, match="NCS2 is on the USB bus, but OpenVINO does not see it"):
        open_stick_backend(hardware, NO_POLLING_TIMING).load(bundle)

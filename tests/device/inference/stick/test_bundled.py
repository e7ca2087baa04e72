"""The Model Optimizer's real IR, loaded by the helper process's own code."""

from contextlib import closing

import pytest

from benchside.bundle.bundle import MANIFEST_FILE, open_bundle
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from benchside.environments.environment import ensure_environment
from benchside.errors import DeviceError
from benchside.inference.local import LocalBackend
from benchside.inference.selftest import SelfTest
from benchside.inference.stick.backend import StickBackend
from benchside.inference.stick.hardware import (
    LOCK_FILE,
    StickHardware,
    StickTiming,
    create_simulated_hardware,
)
from benchside.inference.stick.helper_process import HelperProcess
from benchside.inference.stick.stick import Stick
from benchside.inference.stick.usb import list_usb_sticks

pytestmark = pytest.mark.slow


def test_one_helper_serves_every_bundled_model_at_once():
    bundles = [open_bundle(path.parent) for path in BUNDLED_MODELS_DIRECTORY.glob(f"*/{MANIFEST_FILE}")]
    assert bundles
    backend = StickBackend(
        LocalBackend(precision="float"), create_simulated_hardware(1), StickTiming(), required=True, wait=True
    )
    with closing(backend):
        for bundle, networks in [(bundle, backend.load(bundle)) for bundle in bundles]:
            outputs = networks["main"].infer(SelfTest(bundle, "main").cases)
            assert {output.device for output in outputs} == {"stand-in"}


@pytest.mark.skipif(bool(list_usb_sticks()), reason="a real stick is plugged in")
def test_the_myriad_compiler_accepts_the_default_model_with_uint8_input():
    hardware = StickHardware(settings={"VPU_MYRIAD_PLATFORM": "VPU_MYRIAD_2480"})
    bundle = open_bundle(BUNDLED_MODELS_DIRECTORY / "leukemia")
    with closing(HelperProcess(ensure_environment(LOCK_FILE), hardware.script)) as helper:
        stick = Stick(helper, "MYRIAD", hardware, StickTiming())
        # The plugin reports this only after the network has compiled.
        with pytest.raises(DeviceError, match="no available devices with platform 2480"):
            stick.load(bundle)

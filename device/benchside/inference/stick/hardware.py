"""The hardware that helpers drive: real sticks, or simulated ones that use the old runtime's CPU plugin."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from benchside.errors import UsageError
from benchside.inference.stick.usb import UsbStick, list_usb_sticks

LOCK_FILE = Path(__file__).with_name("stick.lock.json")
SIMULATED_STICKS_VARIABLE = "BENCHSIDE_STAND_IN_STICKS"
# With fewer requests than this, a stick idles while images cross the USB link.
REQUESTS_IN_FLIGHT = 4


@dataclass(frozen=True)
class StickHardware:
    label: str = "NCS2"
    """The `device` of results."""
    precision: str = "fp16"
    plugin: str = "MYRIAD"
    settings: Mapping[str, str] = field(default_factory=dict)
    list_sticks: Callable[[], list[UsbStick]] = list_usb_sticks
    script: Path = Path(__file__).with_name("pinned") / "serve.py"


@dataclass(frozen=True)
class StickTiming:
    """Timeouts and intervals for sticks, in seconds."""

    reply_timeout_s: float = 5.0
    """A helper with pending requests that sends nothing for this long is hung."""
    load_timeout_s: float = 180.0
    """To start a helper, or to boot a stick and compile one network on a slow board."""
    poll_interval_s: float = 2.0
    """Between polls of the USB bus and checks of idle sticks."""
    max_backoff_s: float = 120.0
    """The retry delay after a failure doubles up to this."""


def create_simulated_hardware(stick_count: int) -> StickHardware:
    sticks = [UsbStick(f"stand-in-{index}", False, Path(os.devnull)) for index in range(stick_count)]
    settings = {"ENFORCE_BF16": "NO", "CPU_THREADS_NUM": "1", "CPU_BIND_THREAD": "NO"}
    return StickHardware("stand-in", "fp32", "CPU", settings, lambda: sticks)


def find_hardware() -> StickHardware:
    count = os.environ.get(SIMULATED_STICKS_VARIABLE)
    if not count:
        return StickHardware()
    if not count.isdecimal() or int(count) > 8:
        raise UsageError(f"{SIMULATED_STICKS_VARIABLE} must be a number from 0 to 8, not {count!r}")
    return create_simulated_hardware(int(count))

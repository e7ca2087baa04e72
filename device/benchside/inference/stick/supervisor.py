"""The thread that adds sticks as they are connected, keeps their models current and removes failed ones.

The USB bus is polled only to decide when to try another stick. A stick is removed only when its helper fails,
so the change of product id and port while its firmware boots is never mistaken for an unplug.
"""

import logging
import threading
import time
from collections.abc import Callable

from benchside.bundle.bundle import Bundle
from benchside.environments.environment import ensure_environment
from benchside.errors import BenchsideError, DeviceError
from benchside.inference.stick.hardware import LOCK_FILE, StickHardware, StickTiming
from benchside.inference.stick.helper_process import HelperProcess
from benchside.inference.stick.stick import Stick

log = logging.getLogger(__name__)


class DeviceSupervisor:
    """Supervises the sticks. With `required`, it is an error if no stick has ever been connected."""

    def __init__(
        self,
        get_bundles: Callable[[], dict[str, Bundle]],
        hardware: StickHardware,
        timing: StickTiming,
        *,
        required: bool,
    ) -> None:
        self.sticks: tuple[Stick, ...] = ()
        self.is_starting = False
        self.unavailable_reason: str | None = None
        """Why fewer sticks are active than expected, as a phrase that follows `NCS2`."""
        self._get_bundles = get_bundles
        self._hardware = hardware
        self._timing = timing
        self._required = required
        self._peak_stick_count = 0
        self._last_fault: str | None = None
        self._failed_at: dict[str, float] = {}
        self._backoff_s = self._retry_at = 0.0
        self._starting_helper: HelperProcess | None = None
        self._closed = False
        self._poll_condition = threading.Condition()
        self._requested_refreshes = self._completed_refreshes = 0
        self._thread = threading.Thread(target=self._run, name="stick-keeper", daemon=True)
        self._thread.start()

    def refresh(self, *, wait: bool) -> None:
        """Request an immediate poll of the bus and the bundles. With `wait`, return once it has finished."""
        with self._poll_condition:
            self._requested_refreshes += 1
            refresh_number = self._requested_refreshes
            self._poll_condition.notify_all()
            self._poll_condition.wait_for(
                lambda: not wait or self._completed_refreshes >= refresh_number or self._closed
            )

    def close(self) -> None:
        self._closed = True
        for helper in (self._starting_helper, *(stick.helper for stick in self.sticks)):
            if helper:
                helper.close()
        self.refresh(wait=False)

    def _run(self) -> None:
        while not self._closed:
            refresh_number = self._requested_refreshes
            try:
                self._poll_sticks()
            except Exception:  # If this thread exited, no stick would ever recover.
                log.exception("Polling the sticks failed")
            with self._poll_condition:
                self._completed_refreshes = refresh_number
                self._poll_condition.notify_all()
                if self._requested_refreshes == refresh_number:
                    self._poll_condition.wait(self._timing.poll_interval_s)

    def _poll_sticks(self) -> None:
        for stick in self.sticks:
            try:
                self._sync_bundles(stick)
                stick.check_health()
            except DeviceError:
                pass  # `helper.fault` records the cause.
            if stick.helper.fault and not self._closed:
                self._record_failure(stick.helper.fault)
                self._failed_at[stick.device] = time.monotonic()
                self.unavailable_reason = self._last_fault
                self.sticks = tuple(other_stick for other_stick in self.sticks if other_stick is not stick)
        while self._poll_for_free_stick() and self._get_bundles() and time.monotonic() >= self._retry_at:
            self.is_starting = True
            try:
                self._add_stick()
            except (BenchsideError, OSError) as error:
                self._record_failure(
                    str(error) if isinstance(error, DeviceError) else f"cannot start: {error}"
                )
            finally:
                self.is_starting = False

    def _poll_for_free_stick(self) -> bool:
        """Poll the USB bus, update `unavailable_reason`, and return whether a free stick can be added."""
        connected = self._hardware.list_sticks()
        unbooted = [stick for stick in connected if not stick.booted]
        has_free_stick = any(stick.is_accessible for stick in unbooted)
        expected_count = max(self._peak_stick_count, int(self._required))
        if len(self.sticks) >= max(len(connected), expected_count):
            reason = self._last_fault = None
        elif len(connected) < expected_count:
            reason = "unplugged" if self._peak_stick_count else "not plugged in"
        elif unbooted and not has_free_stick:
            reason = "may not be opened by this user"
        else:
            reason = self._last_fault or (None if has_free_stick else "held by another process")
        if reason and reason not in (self.unavailable_reason, self._last_fault):
            log.warning("%s %s", self._hardware.label, reason)
        self.unavailable_reason = reason
        return has_free_stick and len(self.sticks) < len(connected) and not self._closed

    def _add_stick(self) -> None:
        helper = self._starting_helper = HelperProcess(ensure_environment(LOCK_FILE), self._hardware.script)
        device = None
        try:
            # Prefer the stick that failed least recently, or one bad stick would block the good ones.
            free_devices = list_free_devices(helper, self._hardware, self._timing)
            device = min(free_devices, key=lambda name: self._failed_at.get(name, 0.0), default=None)
            if device is None:
                raise DeviceError("is on the USB bus, but OpenVINO does not see it")
            stick = Stick(helper, device, self._hardware, self._timing)
            self._sync_bundles(stick)
            if not stick.has_networks:
                raise DeviceError(
                    f"runs no model: {next(iter(stick.load_errors.values()), 'none is loaded')}"
                )
        except BaseException:
            helper.close()
            if device:
                self._failed_at[device] = time.monotonic()
            raise
        self.sticks += (stick,)
        self._peak_stick_count = max(self._peak_stick_count, len(self.sticks))
        log.info("%s in service as %s, with helper %d", self._hardware.label, device, helper.pid)

    def _sync_bundles(self, stick: Stick) -> None:
        required_bundles = self._get_bundles()
        for version, bundle in list(stick.bundles.items()):
            if version not in required_bundles:
                stick.unload(bundle)
        # More bundles may be required by the time these are compiled, as when a daemon is starting.
        while missing := [
            required_bundle
            for version, required_bundle in self._get_bundles().items()
            if version not in stick.bundles
        ]:
            stick.load(missing[0])

    def _record_failure(self, fault: str) -> None:
        if self._closed:
            return
        now = time.monotonic()
        # Back off, so that a repeatedly failing stick does not occupy the CPU, now its fallback, with
        # compilation.
        previous_backoff_s = self._backoff_s if now - self._retry_at < 2 * self._timing.max_backoff_s else 0.0
        self._backoff_s = min(
            max(2 * previous_backoff_s, self._timing.poll_interval_s), self._timing.max_backoff_s
        )
        self._retry_at = now + self._backoff_s
        if fault != self._last_fault:
            log.error("%s %s; using another device until it recovers", self._hardware.label, fault)
        self._last_fault = fault


def list_free_devices(helper: HelperProcess, hardware: StickHardware, timing: StickTiming) -> list[str]:
    """Return OpenVINO's names for the sticks that no process has booted."""
    reply, _ = helper.wait_for_reply(
        helper.send_command({"do": "list", "plugin": hardware.plugin}), timing.load_timeout_s
    )
    if "error" in reply:
        raise DeviceError(f"has no working {hardware.plugin} plugin: {reply['error']}")
    return list(reply["devices"])

"""The backend for sticks: distributes images over the active sticks, and runs the rest on the CPU."""

from collections.abc import Sequence

from benchside.bundle.bundle import Bundle
from benchside.errors import DeviceError
from benchside.inference.network import Backend, DeviceState, Inputs, Network, Outputs
from benchside.inference.stick.hardware import REQUESTS_IN_FLIGHT, StickHardware, StickTiming
from benchside.inference.stick.stick import Stick, format_network_key
from benchside.inference.stick.supervisor import DeviceSupervisor

# A field's cells are sent in chunks of this size, so that self-test cases and other images run in between.
_CHUNK_SIZE = 8 * REQUESTS_IN_FLIGHT


class StickBackend:
    """Loads every model on the CPU first, and on each stick once it has passed its self-test there.

    With `required`, a missing stick is an error. With `wait`, `load` returns only when the connected sticks
    have the model. With both, it raises `DeviceError` if none has.
    """

    def __init__(
        self, cpu: Backend, hardware: StickHardware, timing: StickTiming, *, required: bool, wait: bool
    ) -> None:
        self._cpu = cpu
        self._label = hardware.label
        self._required = required
        self._wait = wait
        # A list, as two names may serve the same bundle.
        self._bundles: list[Bundle] = []
        self._supervisor = DeviceSupervisor(
            lambda: {bundle.version: bundle for bundle in self._bundles.copy()},
            hardware,
            timing,
            required=required,
        )

    @property
    def sticks(self) -> tuple[Stick, ...]:
        return self._supervisor.sticks

    @property
    def thread_count(self) -> int:
        # Twice the requests: while some images wait for the self-test case that follows them, others keep the
        # stick busy.
        return max(self._cpu.thread_count, 2 * REQUESTS_IN_FLIGHT * len(self.sticks))

    def get_state(self) -> DeviceState:
        sticks = self.sticks
        faults = [stick.helper.fault for stick in sticks]
        active_count = faults.count(None)
        name = self._cpu.get_state().name if not active_count else self._label
        if active_count > 1:
            name = f"{active_count} x {name}"
        elif not active_count and self._supervisor.is_starting:
            name += f" ({self._label} starting)"
        if fault := next(filter(None, faults), self._supervisor.unavailable_reason):
            # The text after a colon is detail, which is in the log.
            return DeviceState(name, f"{'one ' * bool(active_count)}{self._label} {fault.partition(':')[0]}")
        if failed_versions := {version for stick in sticks for version in stick.load_errors.copy()}:
            subject = "1 model fails" if len(failed_versions) == 1 else f"{len(failed_versions)} models fail"
            return DeviceState(name, f"{subject} on {self._label}")
        return DeviceState(name)

    def load(self, bundle: Bundle) -> dict[str, Network]:
        networks = self._cpu.load(bundle)
        self._bundles.append(bundle)
        self._supervisor.refresh(wait=self._wait)
        if self._wait and self._required:
            load_errors = [stick.load_errors.get(bundle.version) for stick in self.sticks]
            if all(load_errors):
                self.unload(bundle)
                cause = (
                    load_errors[0] if load_errors else f"{self._label} {self._supervisor.unavailable_reason}"
                )
                raise DeviceError(f"{cause} (`benchside doctor` gives the fix)")
        return {
            name: _LoadBalancedNetwork(self._supervisor, format_network_key(bundle, name), network)
            for name, network in networks.items()
        }

    def unload(self, bundle: Bundle) -> None:
        if bundle in self._bundles:
            self._bundles.remove(bundle)
        self._cpu.unload(bundle)

    def close(self) -> None:
        self._supervisor.close()
        self._cpu.close()


class _LoadBalancedNetwork:
    def __init__(self, supervisor: DeviceSupervisor, key: str, cpu: Network) -> None:
        self._supervisor = supervisor
        self._key = key
        self._cpu = cpu
        self._round_robin_index = 0

    def infer(self, batch: Sequence[Inputs]) -> list[Outputs]:
        if not self._supervisor.sticks:
            return self._cpu.infer(batch)
        stick_outputs = [
            outputs
            for start in range(0, len(batch), _CHUNK_SIZE)
            for outputs in self._infer_on_sticks(batch[start : start + _CHUNK_SIZE])
        ]
        remaining_inputs = [
            inputs for inputs, outputs in zip(batch, stick_outputs, strict=True) if outputs is None
        ]
        cpu_outputs = iter(self._cpu.infer(remaining_inputs) if remaining_inputs else ())
        return [outputs or next(cpu_outputs) for outputs in stick_outputs]

    def _infer_on_sticks(self, batch: Sequence[Inputs]) -> list[Outputs | None]:
        stick_outputs: list[Outputs | None] = [None] * len(batch)
        sticks = [stick for stick in self._supervisor.sticks if stick.can_serve(self._key)]
        # Least busy first, with round robin among equals.
        self._round_robin_index = (self._round_robin_index + 1) % max(len(sticks), 1)
        sticks = sorted(
            sticks[self._round_robin_index :] + sticks[: self._round_robin_index],
            key=lambda stick: stick.helper.pending_count,
        )
        sticks = sticks[: len(batch)]
        pending_batches = [
            stick.submit_batch(self._key, batch[index :: len(sticks)]) for index, stick in enumerate(sticks)
        ]
        for index, (stick, pending_batch) in enumerate(zip(sticks, pending_batches, strict=True)):
            if pending_batch:
                stick_outputs[index :: len(sticks)] = stick.collect_batch(pending_batch)
        return stick_outputs

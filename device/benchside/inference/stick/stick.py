"""One active stick: the networks that have passed their self-tests on it, and its continuous checks.

A stick can start returning wrong outputs without any error. So an image's outputs are released only after a
self-test case submitted after it reproduces the outputs that were verified against Caffe's. Images that are
in flight together share one case.
"""

import contextlib
import itertools
import logging
import re
import threading
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchside.bundle.bundle import Bundle
from benchside.errors import BundleError, DeviceError
from benchside.inference.network import FLAT_ROLES, Inputs, Outputs
from benchside.inference.selftest import SelfTest
from benchside.inference.stick.hardware import REQUESTS_IN_FLIGHT, StickHardware, StickTiming
from benchside.inference.stick.helper_process import HelperProcess, HelperReply

log = logging.getLogger(__name__)

Arrays = Mapping[str, NDArray[Any]]
_BOOT_FAILURE_PATTERN = re.compile(r"Can not init Myriad device|no available devices")
_FP16_MAX = float(np.finfo(np.float16).max)


def format_network_key(bundle: Bundle, network_name: str) -> str:
    return f"{bundle.version}/{network_name}"


class _PendingCheck(NamedTuple):
    reply: HelperReply
    expected: Outputs
    last_batch_number: int
    """The number of the last batch submitted before this check."""


class SelfTestCases:
    """A network's self-test cases in rotation, each with the stick's outputs from when it passed."""

    def __init__(self, cases: Sequence[Inputs], outputs: Sequence[Outputs]) -> None:
        self.cases = itertools.cycle(zip(cases, outputs, strict=True))
        self.batch_count = 0
        self.pending_check: _PendingCheck | None = None


class PendingBatch(NamedTuple):
    """A batch of images submitted to a stick and not yet collected."""

    key: str
    number: int
    replies: list[HelperReply]


class Stick:
    """One thread loads, unloads and checks health. Any thread may call `submit_batch` and `collect_batch`."""

    def __init__(
        self, helper: HelperProcess, device: str, hardware: StickHardware, timing: StickTiming
    ) -> None:
        self.helper = helper
        self.device = device
        self.load_errors: dict[str, str] = {}
        """Why a bundle stays on the CPU, by its version."""
        self.bundles: dict[str, Bundle] = {}
        """Every bundle that was tried, including those that failed to load."""
        self._hardware = hardware
        self._timing = timing
        self._self_tests: dict[str, SelfTestCases] = {}
        self._loading = False
        self._lock = threading.Lock()

    @property
    def has_networks(self) -> bool:
        return bool(self._self_tests)

    def can_serve(self, key: str) -> bool:
        return key in self._self_tests and not self._loading and not self.helper.fault

    def load(self, bundle: Bundle) -> None:
        """Load and self-test `bundle`, recording a failure in `load_errors`. Raise `DeviceError` if the
        helper dies.
        """
        with self._lock:
            self._loading = True
        try:
            self._self_tests |= {
                format_network_key(bundle, network_name): self._load_network(bundle, network_name)
                for network_name in bundle.manifest.networks
            }
        except (BundleError, OSError) as error:
            log.warning("Model %s stays on the CPU: %s", bundle.version, error)
            self.unload(bundle)
            self.load_errors[bundle.version] = str(error)
        finally:
            self._loading = False
        self.bundles[bundle.version] = bundle

    def unload(self, bundle: Bundle) -> None:
        self.bundles.pop(bundle.version, None)
        self.load_errors.pop(bundle.version, None)
        for network_name in bundle.manifest.networks:
            key = format_network_key(bundle, network_name)
            with self._lock:
                self._self_tests.pop(key, None)
            self.helper.wait_for_reply(
                self.helper.send_command({"do": "unload", "network": key}), self._timing.reply_timeout_s
            )

    def check_health(self) -> None:
        """Run one self-test case, so that the failure of an idle stick is detected too."""
        key = next(iter(self._self_tests), None)
        if key and (pending_batch := self.submit_batch(key, [])):
            self.collect_batch(pending_batch)

    def submit_batch(self, key: str, batch: Sequence[Inputs]) -> PendingBatch | None:
        """Submit `batch`, or return None if the stick cannot serve `key` now. Images never wait for a
        compilation.
        """
        with self._lock:
            if not self.can_serve(key):
                return None
            self._self_tests[key].batch_count += 1
            return PendingBatch(
                key, self._self_tests[key].batch_count, [self._send_inputs(key, inputs) for inputs in batch]
            )

    def collect_batch(self, pending_batch: PendingBatch) -> list[Outputs | None]:
        """Return the verified outputs of `pending_batch`, with None for each image to retry on another
        device.
        """
        with contextlib.suppress(DeviceError):
            outputs = [self._receive_outputs(reply) for reply in pending_batch.replies]
            if check := self._ensure_check_after(pending_batch):
                if _are_close(self._receive_outputs(check.reply).arrays, check.expected.arrays):
                    return [
                        None if _has_overflow(image_outputs.arrays) else image_outputs
                        for image_outputs in outputs
                    ]
                self.helper.kill("answered wrongly")
        return [None] * len(pending_batch.replies)

    def infer_unchecked(self, key: str, batch: Sequence[Inputs]) -> list[Outputs]:
        """Infer `batch` with no self-test case and no retry."""
        return [
            self._receive_outputs(reply) for reply in [self._send_inputs(key, inputs) for inputs in batch]
        ]

    def _load_network(self, bundle: Bundle, network_name: str) -> SelfTestCases:
        key, files = format_network_key(bundle, network_name), bundle.manifest.networks[network_name]
        xml_path = (bundle.directory / files.fp16).absolute()
        command = {
            "do": "load",
            "network": key,
            "xml": str(xml_path),
            "bin": str(xml_path.with_suffix(".bin")),
            "inputs": files.inputs,
            "outputs": files.outputs,
            "device": self.device,
            "settings": dict(self._hardware.settings),
            "requests": REQUESTS_IN_FLIGHT,
        }
        reply, _ = self.helper.wait_for_reply(self.helper.send_command(command), self._timing.load_timeout_s)
        if "error" in reply:
            if _BOOT_FAILURE_PATTERN.search(reply["error"]):
                # The first load boots the stick, so this error is not caused by the model.
                self.helper.kill(fault := f"did not boot: {reply['error']}")
                raise DeviceError(fault)
            self.helper.log_stderr()
            raise BundleError(f"{xml_path} does not load on {self._hardware.label}: {reply['error']}")
        self_test = SelfTest(bundle, network_name)
        outputs = self.infer_unchecked(key, self_test.cases)
        self_test.check_outputs(outputs)
        return SelfTestCases(self_test.cases, outputs)

    def _ensure_check_after(self, pending_batch: PendingBatch) -> _PendingCheck | None:
        """Return a check submitted after `pending_batch`, submitting one if needed. None if it cannot
        serve.
        """
        with self._lock:
            if not self.can_serve(pending_batch.key):
                return None
            self_test = self._self_tests[pending_batch.key]
            if (
                not self_test.pending_check
                or self_test.pending_check.last_batch_number < pending_batch.number
            ):
                case, expected = next(self_test.cases)
                self_test.pending_check = _PendingCheck(
                    self._send_inputs(pending_batch.key, case), expected, self_test.batch_count
                )
            return self_test.pending_check

    def _send_inputs(self, key: str, inputs: Inputs) -> HelperReply:
        arrays = {str(index): array for index, array in enumerate(inputs)}
        return self.helper.send_command({"do": "infer", "network": key}, arrays)

    def _receive_outputs(self, reply: HelperReply) -> Outputs:
        _, raw_arrays = self.helper.wait_for_reply(reply, self._timing.reply_timeout_s)
        arrays = {
            role: np.array(array.reshape(-1) if role in FLAT_ROLES else array)
            for role, array in raw_arrays.items()
        }
        return Outputs(arrays, self._hardware.label, self._hardware.precision)


def _are_close(actual: Arrays, expected: Arrays) -> bool:
    return all(np.allclose(actual[role], array, rtol=0.01, atol=0.01) for role, array in expected.items())


def _has_overflow(arrays: Arrays) -> bool:
    """Return whether `arrays` reach the FP16 limit, infinity or NaN, as for an image unlike any `convert`
    tried.
    """
    return not all(np.abs(array).max() < _FP16_MAX for array in arrays.values())

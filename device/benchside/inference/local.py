"""The backend for devices that OpenVINO drives in this process: the CPU and Intel graphics."""

import logging
import os
import queue
import threading
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

import numpy as np
import openvino as ov

from benchside.bundle.bundle import Bundle
from benchside.bundle.manifest import NetworkFiles
from benchside.errors import BundleError, DeviceError
from benchside.inference.network import FLAT_ROLES, DeviceState, Inputs, Network, Outputs
from benchside.inference.selftest import SelfTest

log = logging.getLogger(__name__)

Precision = Literal["auto", "float", "int8"]
# A smaller batch finishes before another copy of the model could be compiled.
_MIN_BATCH_TO_COMPILE = 16


class _InferRequest:
    """An inference request, with its tensors as arrays so that each call is two plain copies."""

    def __init__(self, compiled: Any, files: NetworkFiles) -> None:
        self.request = compiled.create_infer_request()
        self._inputs = [
            self.request.get_tensor(_find_port(compiled.inputs, name)).data for name in files.inputs
        ]
        self._outputs = {}
        for role, name in files.outputs.items():
            data = self.request.get_tensor(_find_port(compiled.outputs, name)).data
            self._outputs[role] = data.reshape(-1) if role in FLAT_ROLES else data[0]

    def set_inputs(self, inputs: Inputs) -> None:
        for tensor, array in zip(self._inputs, inputs, strict=True):
            tensor[...] = array.reshape(tensor.shape)

    def run_sync(self) -> None:
        self.request.infer(share_outputs=True)

    def read_outputs(self) -> dict[str, Any]:
        return {role: np.array(data, np.float32) for role, data in self._outputs.items()}


class LocalNetwork:
    """One IR with a request per inference thread. Each image runs alone, so answers do not depend on load.

    `compile_model` returns the compiled model for a new request. It is called only when all existing requests
    are in use.
    """

    def __init__(
        self,
        compile_model: Callable[[], Any],
        files: NetworkFiles,
        *,
        device: str,
        precision: str,
        thread_count: int,
    ) -> None:
        self._compile_model = compile_model
        self._files = files
        self._device = device
        self._precision = precision
        self._thread_count = thread_count
        self._request_slots = threading.Semaphore(thread_count - 1)
        # LIFO, so a thread usually gets its previous request back, whose weights are in its core's cache.
        self._idle_requests: queue.LifoQueue[_InferRequest] = queue.LifoQueue()
        self._idle_requests.put(_InferRequest(compile_model(), files))

    def infer(self, batch: Sequence[Inputs]) -> list[Outputs]:
        requests: list[_InferRequest] = []
        try:
            requests.append(self._acquire_request(create=True) or self._idle_requests.get())
            while len(requests) < min(len(batch), self._thread_count):
                if (
                    extra_request := self._acquire_request(create=len(batch) >= _MIN_BATCH_TO_COMPILE)
                ) is None:
                    break
                requests.append(extra_request)
            if len(requests) == 1:
                return [self._infer_sync(requests[0], inputs) for inputs in batch]
            return self._infer_async(requests, batch)
        except RuntimeError as error:
            raise DeviceError(f"inference failed on {self._device}: {_get_last_line(error)}") from None
        finally:
            for request in requests:
                self._idle_requests.put(request)

    def _acquire_request(self, *, create: bool) -> _InferRequest | None:
        """Return an idle request, or a new one if `create` is set and the limit allows it, or else None."""
        try:
            return self._idle_requests.get_nowait()
        except queue.Empty:
            can_create = create and self._request_slots.acquire(blocking=False)
            return _InferRequest(self._compile_model(), self._files) if can_create else None

    def _infer_sync(self, request: _InferRequest, inputs: Inputs) -> Outputs:
        request.set_inputs(inputs)
        request.run_sync()
        return Outputs(request.read_outputs(), self._device, self._precision)

    def _infer_async(self, requests: list[_InferRequest], batch: Sequence[Inputs]) -> list[Outputs]:
        """Distribute `batch`, the cells of a field or the slices of a volume, over asynchronous
        `requests`.
        """
        outputs = []
        for index in range(len(batch) + len(requests)):
            request = requests[index % len(requests)]
            if index >= len(requests):
                request.request.wait()
                outputs.append(Outputs(request.read_outputs(), self._device, self._precision))
            if index < len(batch):
                request.set_inputs(batch[index])
                request.request.start_async()
        return outputs


class LocalBackend:
    """Unless `precision` is "float", the CPU uses a bundle's INT8 IR if that passes its self-test."""

    def __init__(
        self,
        device: Literal["CPU", "GPU"] = "CPU",
        *,
        precision: Precision = "auto",
        thread_count: int | None = None,
        cache_directory: Path | None = None,
    ) -> None:
        self._device = device
        self._precision = precision
        self._cache_directory = cache_directory
        self._core = ov.Core()
        self.thread_count = thread_count or (len(os.sched_getaffinity(0)) if device == "CPU" else 2)

    def get_state(self) -> DeviceState:
        return DeviceState(self._device)

    def load(self, bundle: Bundle) -> dict[str, Network]:
        return {name: self._load_network(bundle, name) for name in bundle.manifest.networks}

    def unload(self, bundle: Bundle) -> None:
        """Networks are freed with their last reference."""

    def close(self) -> None:
        """Do nothing: there is no process or thread to stop."""

    def compile_network(
        self, bundle_directory: Path, files: NetworkFiles, *, int8: bool = False
    ) -> LocalNetwork:
        """Compile one IR without running its self-test. `convert` uses this on a bundle that is not sealed
        yet.
        """
        path = bundle_directory / (files.int8 if int8 and files.int8 else files.fp16)
        try:
            model = _add_image_preprocessing(self._core.read_model(path))
        except RuntimeError as error:
            raise BundleError(f"OpenVINO cannot read {path}: {_get_last_line(error)}") from None
        # By default OpenVINO uses bf16 on CPUs that support it, so answers would differ between machines.
        settings: dict[str, Any] = {"INFERENCE_PRECISION_HINT": "f16", "PERFORMANCE_HINT": "THROUGHPUT"}
        if self._device == "CPU":
            # A single-stream model runs on the calling thread. With more streams, each call switches threads.
            settings = {
                "INFERENCE_PRECISION_HINT": "f32",
                "NUM_STREAMS": 1,
                "INFERENCE_NUM_THREADS": 1,
                "ENABLE_CPU_PINNING": False,
            }
        elif self._cache_directory:
            settings["CACHE_DIR"] = str(self._cache_directory / "gpu")
        compile_model = partial(self._core.compile_model, model, self._device, settings)
        precision = "int8" if int8 else "fp32" if self._device == "CPU" else "fp16"
        try:
            return LocalNetwork(
                compile_model if self._device == "CPU" else cache(compile_model),
                files,
                device=self._device,
                precision=precision,
                thread_count=self.thread_count,
            )
        except RuntimeError as error:
            raise DeviceError(f"{path} does not load on {self._device}: {_get_last_line(error)}") from None

    def _compile_and_test(
        self, bundle: Bundle, name: str, self_test: SelfTest, *, int8: bool
    ) -> LocalNetwork:
        network = self.compile_network(bundle.directory, bundle.manifest.networks[name], int8=int8)
        self_test.check_outputs(network.infer(self_test.cases))
        return network

    def _load_network(self, bundle: Bundle, name: str) -> LocalNetwork:
        self_test = SelfTest(bundle, name)
        if self._device != "CPU" or self._precision == "float" or not bundle.manifest.networks[name].int8:
            return self._compile_and_test(bundle, name, self_test, int8=False)
        try:
            return self._compile_and_test(bundle, name, self_test, int8=True)
        except BundleError as error:
            log.warning("INT8 is not used: %s", error)
            return self._compile_and_test(bundle, name, self_test, int8=False)


def _add_image_preprocessing(model: Any) -> Any:
    """Make each image input of `model` accept uint8 in NHWC layout, as images are decoded."""
    preprocessor = ov.preprocess.PrePostProcessor(model)
    for index, port in enumerate(model.inputs):
        if len(port.shape) == 4:
            preprocessor.input(index).tensor().set_element_type(ov.Type.u8).set_layout(ov.Layout("NHWC"))
            preprocessor.input(index).model().set_layout(ov.Layout("NCHW"))
    return preprocessor.build()


def _find_port(ports: Sequence[Any], name: str) -> Any:
    for port in ports:
        if name in port.get_names():
            return port
    raise BundleError(f"the manifest names the tensor {name}, which the IR does not have")


def _get_last_line(error: Exception) -> str:
    return str(error).strip().splitlines()[-1]

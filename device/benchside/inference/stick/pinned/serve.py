"""The helper process: owns one stick under OpenVINO 2021.4, and replies to commands in order.

It does not try to recover. Once the link to a stick has failed, only a new process can reopen it.
"""

from __future__ import annotations

import ctypes
import os
import select
import signal
from collections import deque
from typing import IO, TYPE_CHECKING, Any

from openvino.inference_engine import IECore, StatusCode

if TYPE_CHECKING:
    from benchside.environments.pinned import framing
else:
    import framing

PR_SET_PDEATHSIG = 1


class LoadedNetwork:
    """One network on the device, and those of its requests that are not in flight."""

    def __init__(self, core: Any, command: dict[str, Any]) -> None:
        network = core.read_network(command["xml"], command["bin"])
        self.inputs = [_get_layer_name(network, network.input_info, name) for name in command["inputs"]]
        self.outputs = {
            role: _get_layer_name(network, network.outputs, name) for role, name in command["outputs"].items()
        }
        for port in network.input_info.values():
            # Images cross the USB link as bytes, a quarter of their size as floats.
            port.precision = "U8" if len(port.input_data.shape) == 4 else "FP32"
        for port in network.outputs.values():
            port.precision = "FP32"
        self.executable = core.load_network(
            network, command["device"], command["settings"], command["requests"]
        )
        self.idle_requests = list(self.executable.requests)

    def start_request(self, arrays: dict[str, Any]) -> Any:
        request = self.idle_requests.pop()
        blobs = request.input_blobs
        for index, name in enumerate(self.inputs):
            tensor, array = blobs[name].buffer, arrays[str(index)]
            tensor[...] = array.transpose(2, 0, 1) if tensor.ndim == 4 else array.reshape(tensor.shape)
        request.async_infer()
        return request

    def finish_request(self, request: Any) -> dict[str, Any]:
        blobs = request.output_blobs
        arrays = {role: blobs[name].buffer[0].copy() for role, name in self.outputs.items()}
        self.idle_requests.append(request)
        return arrays


class Server:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self.incoming = incoming
        self.outgoing = outgoing
        self.core = IECore()
        self.networks: dict[str, LoadedNetwork] = {}
        self.in_flight: deque[tuple[LoadedNetwork, Any]] = deque()

    def serve(self) -> None:
        while True:
            # Poll the pipe between short waits, so that a new image can start while others are in flight.
            while self.in_flight and not select.select([self.incoming], [], [], 0)[0]:
                self.complete_oldest_request(timeout_ms=1)
            command, arrays = framing.read_message(self.incoming)
            if command["do"] == "infer":
                network = self.networks[command["network"]]
                while not network.idle_requests:
                    self.complete_oldest_request()
                self.in_flight.append((network, network.start_request(arrays)))
                continue
            while self.in_flight:
                self.complete_oldest_request()
            try:
                reply = self.execute_command(command)
            except (RuntimeError, ValueError) as error:
                reply = {"error": str(error).strip().splitlines()[-1]}
            framing.write_message(self.outgoing, reply)

    def execute_command(self, command: dict[str, Any]) -> dict[str, Any]:
        if command["do"] == "list":
            plugin = command["plugin"]
            free_devices = self.core.get_metric(plugin, "AVAILABLE_DEVICES")
            return {"devices": [f"{plugin}.{name}" if name else plugin for name in free_devices]}
        if command["do"] == "load":
            self.networks[command["network"]] = LoadedNetwork(self.core, command)
        else:
            self.networks.pop(command["network"], None)
        return {}

    def complete_oldest_request(self, timeout_ms: int = -1) -> None:
        """Send the reply to the oldest request in flight if it finishes within `timeout_ms`; -1 means no
        timeout.
        """
        network, request = self.in_flight[0]
        status = request.wait(timeout_ms)
        if status == StatusCode.RESULT_NOT_READY:
            return
        if status != StatusCode.OK:
            raise RuntimeError(f"inference ended with {StatusCode(status).name}")
        framing.write_message(
            self.outgoing, {"in_flight": len(self.in_flight)}, network.finish_request(request)
        )
        self.in_flight.popleft()


def _get_layer_name(network: Any, ports: Any, tensor_name: str) -> str:
    """Return the port name for `tensor_name`: manifests name tensors, but this runtime names ports by
    layer.
    """
    return tensor_name if tensor_name in ports else str(network.get_ov_name_for_tensor(tensor_name))


def main() -> None:
    # A helper that is blocked in the library would never see its pipe close, and would keep the stick open.
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    incoming, outgoing = framing.claim_pipes()
    unbuffered = os.fdopen(os.dup(incoming.fileno()), "rb", buffering=0)
    try:
        Server(unbuffered, outgoing).serve()
    except EOFError:
        pass
    finally:
        # Closing the stick properly frees it at once, but hangs if the link is dead.
        signal.alarm(2)


if __name__ == "__main__":
    main()

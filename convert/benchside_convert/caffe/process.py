"""Runs a script in Caffe's Python over pipes. Caffe aborts on any error, so it gets its own process."""

import contextlib
import os
import re
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any, cast

from numpy.typing import NDArray

from benchside.environments.pinned import framing
from benchside.errors import ToolchainError
from benchside_convert.caffe.toolchain import Toolchain

Arrays = Mapping[str, NDArray[Any]]
Reply = tuple[dict[str, Any], dict[str, NDArray[Any]]]

# The maximum pipe size that Linux allows without root. A batch of bytes then fits while Caffe is still busy.
_PIPE_BYTES = 1 << 20
_FATAL_PATTERN = re.compile(r"^F\d{4} [^\]]*\] (.*)", re.MULTILINE)
_CREATING_LAYER_PATTERN = re.compile(r"\] Creating layer (.*)")
_INIT_DONE_MESSAGE = "Network initialization done"


class CaffeProcess:
    """A child process that runs `script`, which calls `caffe_child.serve_operations`.

    Call `close`, or use a `with` statement.
    """

    def __init__(self, script: Path, toolchain: Toolchain | None = None) -> None:
        toolchain = toolchain or Toolchain.find()
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (it lives as long as the process)
        self._process = subprocess.Popen(
            [toolchain.python, script],
            env=toolchain.variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            pipesize=_PIPE_BYTES,
        )
        self._call_pipe = cast(IO[bytes], self._process.stdin)
        self._reply_pipe = cast(IO[bytes], self._process.stdout)
        try:
            self.version: str = self.receive()[0]["version"]
        except BaseException:
            self.close()
            raise

    def call(self, operation: str, arrays: Arrays | None = None, /, **arguments: Any) -> Reply:
        """Run one operation and wait for its reply."""
        self.send(operation, arrays, **arguments)
        return self.receive()

    def send(self, operation: str, arrays: Arrays | None = None, /, **arguments: Any) -> None:
        """Send `operation` without waiting, so that Caffe has the next batch queued. Replies arrive in
        order.
        """
        arguments = {
            key: str(value) if isinstance(value, Path) else value for key, value in arguments.items()
        }
        try:
            framing.write_message(self._call_pipe, {"operation": operation, **arguments}, arrays)
        except BrokenPipeError:
            raise self._build_error() from None

    def receive(self) -> Reply:
        """Return the oldest unread reply. Its arrays are read-only."""
        try:
            return framing.read_message(self._reply_pipe)
        except EOFError:
            raise self._build_error() from None

    def read_log(self) -> str:
        """Return everything that Caffe has written to stderr."""
        descriptor = self._log.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(BrokenPipeError):
            self._call_pipe.close()
        self._reply_pipe.close()
        self._log.close()

    def __enter__(self) -> "CaffeProcess":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _build_error(self) -> ToolchainError:
        status = self._process.wait()
        log = self.read_log()
        if fatal := _FATAL_PATTERN.search(log):
            cause = re.sub(r" \(known types: .*", "", fatal[1]).strip()
            # A failed check logs its C++ condition, optionally followed by a human-readable message.
            cause = re.sub(r"^Check failed: .*? \(\S+ vs\. \S+\) +(?=\S)", "", cause)
        elif status < 0:
            cause = f"it was killed by signal {-status}" + (
                ", perhaps for lack of memory" if status == -9 else ""
            )
        else:
            cause = log.strip().rpartition("\n")[2] or f"it exited with status {status}"
        layers = _CREATING_LAYER_PATTERN.findall(log.rpartition(_INIT_DONE_MESSAGE)[2])
        return ToolchainError(
            f"Caffe failed at layer '{layers[-1]}': {cause}" if layers else f"Caffe failed: {cause}"
        )

"""The parent's handle on a helper process: sends commands, returns futures, and kills it on timeout.

Threads do all pipe I/O, so that no caller ever blocks on the pipe of a hung process.
"""

import contextlib
import logging
import os
import queue
import re
import selectors
import signal
import subprocess
import threading
from collections import deque
from collections.abc import Mapping
from concurrent import futures
from pathlib import Path
from typing import IO, Any

from numpy.typing import NDArray

from benchside.environments.environment import Environment
from benchside.environments.pinned import framing
from benchside.errors import DeviceError

log = logging.getLogger(__name__)

_ANSI_ESCAPE_PATTERN = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_CLOSED_FAULT = "was closed"

HelperMessage = tuple[dict[str, Any], Mapping[str, NDArray[Any]]]
HelperReply = futures.Future[HelperMessage]


class HelperProcess:
    """A running helper. The kernel kills the process when the thread that created this object exits."""

    def __init__(self, environment: Environment, script: Path) -> None:
        self.fault: str | None = None
        """Why it was killed, as a phrase that follows the device's name. None while it is running."""
        self._process = subprocess.Popen(
            [environment.python, script],
            env=environment.build_variables() | {"OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            # Ctrl-C must reach only the parent, which still has images to finish.
            start_new_session=True,
        )
        self.pid = self._process.pid
        self._lock = threading.Lock()
        self._send_queue: queue.SimpleQueue[HelperMessage | None] = queue.SimpleQueue()
        self._pending_replies: deque[HelperReply] = deque()
        self._reply_count = 0
        self._stderr_lines: deque[str] = deque(maxlen=20)
        self._stderr_lock = threading.Lock()
        self._partial_line = b""
        assert self._process.stderr is not None
        self._stderr = self._process.stderr
        os.set_blocking(self._stderr.fileno(), False)
        for target, stream in (
            (self._write_commands, self._process.stdin),
            (self._read_replies, self._process.stdout),
            (self._monitor_exit, self._process.stderr),
        ):
            threading.Thread(target=target, args=(stream,), name="stick-pipe", daemon=True).start()

    @property
    def pending_count(self) -> int:
        return len(self._pending_replies)

    def send_command(
        self, command: dict[str, Any], arrays: Mapping[str, NDArray[Any]] | None = None
    ) -> HelperReply:
        reply = HelperReply()
        with self._lock:
            if self.fault:
                reply.set_exception(DeviceError(self.fault))
            else:
                self._pending_replies.append(reply)
                self._send_queue.put((command, arrays or {}))
        return reply

    def wait_for_reply(self, reply: HelperReply, timeout_s: float) -> HelperMessage:
        """Return the message of `reply`. Raise `DeviceError` if the helper is dead.

        The helper is killed as hung only if it answers no request at all for `timeout_s`.
        """
        while True:
            reply_count = self._reply_count
            try:
                return reply.result(timeout_s)
            except futures.TimeoutError:
                if self._reply_count == reply_count:
                    self.kill("hung")

    def kill(self, fault: str) -> None:
        """Kill the process and fail pending replies with `fault`.

        Does not wait for it to exit, since it can be blocked in an uninterruptible USB call.
        """
        with self._lock:
            self.fault = self.fault or fault
            while self._pending_replies:
                self._pending_replies.popleft().set_exception(DeviceError(self.fault))
        self._process.kill()
        self._send_queue.put(None)

    def close(self) -> None:
        """Stop the process, allowing an idle one 2 s to release its stick."""
        self._send_queue.put(None)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(0 if self.pending_count else 2)
        self.kill(_CLOSED_FAULT)

    def log_stderr(self) -> None:
        """Log the helper's recent stderr lines, which give the cause that the plugin's errors omit."""
        # What the helper wrote before its last reply may still be in the pipe.
        self._drain_stderr()
        if lines := self._stderr_lines.copy():
            self._stderr_lines.clear()
            log.warning("Last output of the stick's plugin:\n%s", "\n".join(lines))

    def _write_commands(self, stream: IO[bytes]) -> None:
        with contextlib.suppress(BrokenPipeError), stream:
            while message := self._send_queue.get():
                framing.write_message(stream, *message)

    def _read_replies(self, stream: IO[bytes]) -> None:
        with contextlib.suppress(EOFError), stream:
            while True:
                message = framing.read_message(stream)
                with self._lock:
                    self._reply_count += 1
                    if self._pending_replies:
                        self._pending_replies.popleft().set_result(message)

    def _drain_stderr(self) -> bool:
        """Read all that is in the stderr pipe, without blocking. Return whether more may follow."""
        with self._stderr_lock:
            if (chunk := b"" if self._stderr.closed else self._stderr.read()) is None:
                return True
            *lines, self._partial_line = (self._partial_line + (chunk or b"\n")).split(b"\n")
            texts = (_ANSI_ESCAPE_PATTERN.sub("", line.decode(errors="replace")).strip() for line in lines)
            self._stderr_lines.extend(filter(None, texts))
            return bool(chunk)

    def _monitor_exit(self, stream: IO[bytes]) -> None:
        with selectors.PollSelector() as selector:
            selector.register(stream, selectors.EVENT_READ)
            while self._drain_stderr():
                selector.select()
        with self._stderr_lock:
            stream.close()
        last_line = self._stderr_lines[-1] if self._stderr_lines else None
        exit_status = self._process.wait()
        if exit_status and self.fault != _CLOSED_FAULT:
            self.log_stderr()
        if exit_status < 0 and exit_status != -signal.SIGALRM:
            self.kill(f"died: {signal.strsignal(-exit_status)}")
        else:
            self.kill(f"died: {last_line or f'status {exit_status}'}")

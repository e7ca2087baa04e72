"""The daemon's handle to one worker process: the child process and the socket to it."""

import asyncio
import contextlib
import itertools
import os
import signal
import socket
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from benchside.runtime.memory import MALLOC_ENVIRONMENT
from benchside.worker.frames import LENGTH_PREFIX, encode_frame
from benchside.worker.messages import MessageFromWorker, MessageToWorker

WORKER_COMMAND = (sys.executable, "-m", "benchside.worker.thread_pool")

_MAX_SEND_BUFFERS = 512
# In hundredths of a second. Heartbeats alone take minutes to use this much CPU time.
_MIN_ACTIVE_CPU_TICKS = 10

_decode_message = msgspec.msgpack.Decoder(MessageFromWorker).decode
# NumPy's thread pool would only use memory: the inference threads already use every core.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", **MALLOC_ENVIRONMENT}


class WorkerProcess:
    def __init__(
        self,
        command: Sequence[str],
        on_messages: Callable[[list[MessageFromWorker]], None],
        on_exit: Callable[[], None],
    ) -> None:
        self._on_messages = on_messages
        self._on_exit = on_exit
        self._loop = asyncio.get_running_loop()
        self._socket, child_socket = socket.socketpair()
        self._socket.setblocking(False)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4 << 20)
        with child_socket:
            self._child = subprocess.Popen(
                [*command, str(child_socket.fileno())],
                pass_fds=[child_socket.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=sys.stderr.fileno(),
                env={**os.environ, **_ENVIRONMENT},
                cwd="/",
                start_new_session=True,
            )
        self.pid = self._child.pid
        self._receive_buffer = bytearray()
        self._send_buffers: deque[memoryview] = deque()
        self._cpu_ticks = 0
        self._closed = self._is_write_blocked = False
        self._loop.add_reader(self._socket, self._read_messages)

    def send_message(self, message: MessageToWorker, data: bytes = b"") -> None:
        """Queue `message`, followed by `data`. Messages from one event loop iteration are sent in one
        write.
        """
        if not self._send_buffers:
            self._loop.call_soon(self.flush)
        self._send_buffers.append(memoryview(encode_frame(message)))
        if data:
            self._send_buffers.append(memoryview(data))

    def poll_activity(self) -> bool:
        """Return whether the process has used CPU time since its last activity, or is running or in disk
        I/O.
        """
        try:
            state, *fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(") ")[2].split()
        except OSError:
            return False
        cpu_ticks = int(fields[10]) + int(fields[11])
        if cpu_ticks - self._cpu_ticks < _MIN_ACTIVE_CPU_TICKS:
            return state in "DR"
        self._cpu_ticks = cpu_ticks
        return True

    def flush(self) -> None:
        if self._closed or not self._send_buffers:
            return
        try:
            sent_bytes = self._socket.sendmsg(itertools.islice(self._send_buffers, _MAX_SEND_BUFFERS))
            while self._send_buffers and sent_bytes >= len(self._send_buffers[0]):
                sent_bytes -= len(self._send_buffers.popleft())
            if sent_bytes:
                self._send_buffers[0] = self._send_buffers[0][sent_bytes:]
        except BlockingIOError:
            pass
        except ConnectionError:
            # `_read_messages` reports the exit.
            self._send_buffers.clear()
        if self._is_write_blocked != bool(self._send_buffers):
            self._is_write_blocked = not self._is_write_blocked
            if self._is_write_blocked:
                self._loop.add_writer(self._socket, self.flush)
            else:
                self._loop.remove_writer(self._socket)

    def kill(self) -> int | None:
        """Kill the worker's process group. Return the exit status, or None if it does not exit in 2 s."""
        self._close()
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        try:
            return self._child.wait(2)
        except subprocess.TimeoutExpired:
            return None

    def stop(self) -> None:
        """Close the socket and allow the worker 1 s to release its device, then kill it."""
        self._close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(1)
            return
        self.kill()

    def _close(self) -> None:
        if not self._closed:
            self._closed = True
            self._loop.remove_reader(self._socket)
            self._loop.remove_writer(self._socket)
            self._socket.close()

    def _read_messages(self) -> None:
        try:
            data = self._socket.recv(1 << 16)
        except BlockingIOError:
            return
        except ConnectionError:
            data = b""
        if not data:
            self._on_exit()
            return
        buffer = self._receive_buffer
        buffer += data
        messages = []
        while len(buffer) >= LENGTH_PREFIX.size:
            frame_end = LENGTH_PREFIX.size + LENGTH_PREFIX.unpack_from(buffer)[0]
            if len(buffer) < frame_end:
                break
            messages.append(_decode_message(buffer[LENGTH_PREFIX.size : frame_end]))
            del buffer[:frame_end]
        self._on_messages(messages)

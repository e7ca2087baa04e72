"""Listens on the page's port, and starts the page process on the first connection.

An unused page consumes no resources, and a busy page cannot slow the daemon.
"""

import asyncio
import contextlib
import logging
import os
import socket
import subprocess
import sys

import msgspec

from benchside.config import DEFAULT_HTTP_ADDRESS, Config
from benchside.errors import BenchsideError
from benchside.page.logins import check_bind_address
from benchside.runtime.memory import MALLOC_ENVIRONMENT

log = logging.getLogger(__name__)


class PageServer:
    """Serves the page at the configured address, unless it is disabled."""

    def __init__(self, config: Config) -> None:
        self.error: str | None = None
        self._config = config
        self._process = self._open_listener(config)

    @property
    def url(self) -> str | None:
        return self._process.url if self._process else None

    def configure(self, config: Config) -> None:
        """Apply `config`. If the new address cannot be bound, keep the old one and raise."""
        if self._process and config.page_address == self._config.page_address:
            self._process.configure(config)
        else:
            self.close()
            try:
                self._process = self._open_listener(config)
            except BenchsideError:
                self._process = self._open_listener(self._config)
                raise
        self._config = config

    def tick(self) -> None:
        if self._process:
            self._process.tick()

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def _open_listener(self, config: Config) -> "_PageProcess | None":
        self.error = None
        try:
            return _PageProcess(config, *config.page_address) if config.page_address else None
        except BenchsideError as error:
            if config.http != DEFAULT_HTTP_ADDRESS:
                raise
            # The default address was not explicitly requested, so failing to bind it must not stop image
            # processing.
            log.warning("%s", error)
            self.error = str(error)
            return None


class _PageProcess:
    def __init__(self, config: Config, host: str, port: int) -> None:
        check_bind_address(config.data_directory, host)
        self._config = config
        self._host = host
        self._loop = asyncio.get_running_loop()
        self._child: subprocess.Popen[bytes] | None = None
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            self._listener = socket.create_server((host, port), family=family, backlog=512)
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            raise BenchsideError(f"the page cannot listen on {host}:{port}: {cause}") from None
        url_host = f"[{host}]" if ":" in host else host
        self.url = f"http://{url_host}:{self._listener.getsockname()[1]}/"
        self._loop.add_reader(self._listener, self._start_child)

    def configure(self, config: Config) -> None:
        """Kill the page process. The next connection starts a new one with `config`."""
        self._config = config
        self._kill_child()
        self._loop.add_reader(self._listener, self._start_child)

    def tick(self) -> None:
        if self._child is not None and self._child.poll() is not None:
            log.warning("the page process exited with status %d", self._child.returncode)
            self.configure(self._config)

    def close(self) -> None:
        self._loop.remove_reader(self._listener)
        self._kill_child()
        self._listener.close()

    def _start_child(self) -> None:
        self._loop.remove_reader(self._listener)
        config, descriptor = self._config, self._listener.fileno()
        self._child = subprocess.Popen(
            [sys.executable, "-m", "benchside.page"],
            stdin=subprocess.PIPE,
            stdout=sys.stderr.fileno(),
            pass_fds=[descriptor],
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1", **MALLOC_ENVIRONMENT},
            cwd="/",
            bufsize=0,
        )
        settings = {"data": str(config.data_directory.root), "fd": descriptor, "host": self._host}
        settings |= msgspec.structs.asdict(config.options)
        assert self._child.stdin is not None
        with contextlib.suppress(BrokenPipeError):
            self._child.stdin.write(msgspec.json.encode(settings) + b"\n")

    def _kill_child(self) -> None:
        if self._child is not None:
            with self._child:
                self._child.kill()
            self._child = None

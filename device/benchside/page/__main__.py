"""The page's process. It inherits a listening socket from the daemon, and exits when its stdin closes."""

import os
import socket
import sys
import threading
from pathlib import Path

import msgspec
import uvicorn

from benchside.inference.options import AnalysisOptions
from benchside.page.app import create_app
from benchside.page.resources import Resources
from benchside.storage.data_directory import DataDirectory


class _StartupConfig(AnalysisOptions, frozen=True, kw_only=True):
    data: str
    fd: int
    host: str


def main() -> None:
    # Classification has priority over the page.
    os.nice(10)
    startup = msgspec.json.decode(sys.stdin.buffer.readline(), type=_StartupConfig)
    resources = Resources(DataDirectory(Path(startup.data)), host=startup.host, options=startup)
    config = uvicorn.Config(
        create_app(resources),
        log_level="error",
        server_header=False,
        proxy_headers=False,
        lifespan="off",
        ws="none",
        limit_concurrency=200,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)

    def wait_for_daemon_exit() -> None:
        while os.read(0, 4096):
            pass
        server.should_exit = True

    threading.Thread(target=wait_for_daemon_exit, daemon=True).start()
    server.run([socket.socket(fileno=startup.fd)])


if __name__ == "__main__":
    main()

"""The control socket server, which handles requests from the commands and the page."""

import asyncio
import contextlib
import io
import os
import socket
import struct
from collections.abc import AsyncIterator
from typing import Any

import msgspec

from benchside.client import control
from benchside.client.control import (
    ControlReply,
    ControlRequest,
    LoadModelsRequest,
    SuspendRequest,
    open_socket_path,
)
from benchside.daemon.app import App
from benchside.daemon.health import HealthMonitor
from benchside.errors import BenchsideError
from benchside.imaging.limits import MIB
from benchside.intake.page import submit_image
from benchside.worker.frames import LENGTH_PREFIX, encode_frame

_PEER_CREDENTIALS = struct.Struct("3i")
_MAX_REQUEST_BYTES = 1 << 20
_UPLOAD_TIMEOUT_S = 60

_decode_request = msgspec.msgpack.Decoder(ControlRequest).decode


class ControlServer:
    def __init__(self, app: App, health: HealthMonitor) -> None:
        self._app = app
        self._health = health
        self._data_directory = app.config.data_directory
        self._upload_lock = asyncio.Lock()
        self._server: asyncio.Server | None = None

    async def start(self) -> None:
        # The caller holds the data directory's lock, so an existing socket file is stale.
        self._data_directory.socket.unlink(missing_ok=True)
        listener = socket.socket(socket.AF_UNIX)
        with open_socket_path(self._data_directory) as path:
            listener.bind(path)
            self._data_directory.socket.chmod(0o660)
            self._server = await asyncio.start_unix_server(self._serve_connection, sock=listener)

    def close(self) -> None:
        if self._server is not None:
            self._data_directory.socket.unlink(missing_ok=True)
            with contextlib.suppress(OSError):
                self._server.close()

    @contextlib.asynccontextmanager
    async def _handle_request(
        self, request: ControlRequest, reader: asyncio.StreamReader
    ) -> AsyncIterator[Any]:
        """Yield the reply value for `request`. The context exits when the client disconnects."""
        app = self._app
        match request:
            case control.StatusRequest():
                yield self._health.get_status()
            case control.MetricsRequest():
                yield app.metrics.render(
                    self._health.get_status(), worker_restarts=app.supervisor.restart_count
                )
            case control.KindRequest():
                if (service := app.services.get(request.kind)) is None:
                    raise BenchsideError(f"the daemon has no service for the kind {request.kind!r}")
                yield await service.handle_request(request.payload)
            case control.SubmitRequest():
                yield await (await self._receive_image(request, reader))
            case control.LoadModelsRequest():
                loaded = await app.model_watcher.reload_models()
                if loaded is None:
                    raise BenchsideError("the daemon's worker died while it loaded the models")
                yield loaded.failures
            case control.SuspendRequest():
                async with app.sweeper.suspend(), app.file_delivery.suspend():
                    await app.journal.flush()
                    yield None

    async def _receive_image(
        self, request: control.SubmitRequest, reader: asyncio.StreamReader
    ) -> asyncio.Future[bytes]:
        """Read the upload of `request` and submit it. Only one upload is buffered at a time."""
        self._app.config.limits.check_file_size(request.size)
        async with self._upload_lock:
            while self._app.pipeline.is_full and not self._app.pipeline.is_paused:
                await self._app.journal.flush()
            data = io.BytesIO()
            while (remaining_bytes := request.size - data.tell()) > 0:
                data.write(
                    await asyncio.wait_for(reader.readexactly(min(remaining_bytes, MIB)), _UPLOAD_TIMEOUT_S)
                )
            return submit_image(
                msgspec.structs.replace(request, data=data.getvalue()), self._app.config, self._app.pipeline
            )

    async def _serve_connection(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            async with self._handle_request(await self._read_request(reader, writer), reader) as value:
                writer.write(encode_frame(ControlReply(value)))
                await reader.read(1)
        except BenchsideError as error:
            writer.write(encode_frame(ControlReply(error=str(error))))
        except (asyncio.IncompleteReadError, ConnectionError, asyncio.TimeoutError, asyncio.CancelledError):
            pass
        finally:
            writer.close()

    async def _read_request(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> ControlRequest:
        (length,) = LENGTH_PREFIX.unpack(await reader.readexactly(LENGTH_PREFIX.size))
        if length > _MAX_REQUEST_BYTES:
            raise BenchsideError("the request is too large")
        try:
            request: ControlRequest = _decode_request(await reader.readexactly(length))
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise BenchsideError(f"the daemon cannot decode the request: {error}") from None
        peer_socket = writer.get_extra_info("socket")
        _, peer_uid, _ = _PEER_CREDENTIALS.unpack(
            peer_socket.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
        )
        if isinstance(request, LoadModelsRequest | SuspendRequest | control.KindRequest) and peer_uid not in (
            0,
            os.geteuid(),
        ):
            raise BenchsideError("only root and the daemon's own user may do this")
        return request

"""The daemon's end of the capture socket, to which each reader process connects."""

import asyncio
import contextlib
import socket

import msgspec

from benchside.component import Component
from benchside.daemon.tasks import spawn_task
from benchside.errors import BenchsideError
from benchside.kinds.base import ServiceContext
from benchside.kinds.smear.capture import messages
from benchside.kinds.smear.capture.session import CaptureSession
from benchside.kinds.smear.count_updater import CountUpdater
from benchside.kinds.smear.unrecorded import UnrecordedAnalyser
from benchside.worker.frames import LENGTH_PREFIX, encode_frame

_decode_message = msgspec.msgpack.Decoder(messages.ReaderMessage).decode


class CaptureServer(Component):
    def __init__(self, context: ServiceContext, counting: CountUpdater, analyser: UnrecordedAnalyser) -> None:
        self.config = context.config
        self.sessions: list[CaptureSession] = []
        """Those whose reader is connected, oldest first."""
        self._context, self._counting, self._analyser = context, counting, analyser
        self._socket_path = context.config.data_directory.root / messages.SOCKET_NAME
        self._server: asyncio.Server | None = None

    async def start(self) -> None:
        self._socket_path.unlink(missing_ok=True)
        listener = socket.socket(socket.AF_UNIX)
        with messages.open_capture_socket_path(self.config.data_directory) as path:
            listener.bind(path)
            self._socket_path.chmod(0o660)
            self._server = await asyncio.start_unix_server(self._serve_reader, sock=listener)

    async def stop(self) -> None:
        if self._server is not None:
            self._socket_path.unlink(missing_ok=True)
            with contextlib.suppress(OSError):
                self._server.close()

    def create_session(self, hello: messages.Hello) -> CaptureSession:
        config = self.config
        model = hello.model or config.camera.model or config.default_model
        return CaptureSession(
            hello.specimen.strip(), model, config, self._context, self._counting, self._analyser
        )

    async def _serve_reader(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            hello = await self._read_message(reader)
            if not isinstance(hello, messages.Hello):
                raise BenchsideError("a capture must start with its specimen's name")
            await self._run_session(self.create_session(hello), reader, writer)
        except BenchsideError as error:
            writer.write(encode_frame(messages.Reply(error=str(error))))
        except (asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            pass
        finally:
            writer.close()

    async def _run_session(
        self, session: CaptureSession, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        processing = spawn_task(session.process_fields())
        self.sessions.append(session)
        try:
            writer.write(self._encode_reply(session))
            while not isinstance(message := await self._read_message(reader), messages.End):
                await self._handle_message(session, message)
                writer.write(self._encode_reply(session))
                await writer.drain()
        finally:
            self.sessions.remove(session)
            # The fields that were taken are counted, even if the reader has died.
            await session.waiting_fields.put(None)
        await processing
        writer.write(self._encode_reply(session))

    async def _handle_message(self, session: CaptureSession, message: messages.ReaderMessage) -> None:
        match message:
            case messages.Preview():
                session.preview, session.source_error = message, None
            case messages.SourceFailure():
                session.preview, session.source_error = None, message.message
            case messages.TakenField():
                if self._context.pipeline.is_paused:
                    raise BenchsideError(
                        "intake is paused, as the disk is nearly full; the capture has ended"
                    )
                await session.waiting_fields.put(message)

    def _encode_reply(self, session: CaptureSession) -> bytearray:
        take_field, session.is_take_requested = session.is_take_requested, False
        return encode_frame(
            messages.Reply(
                count=session.get_running_count(),
                frame_size=(self.config.camera.width, self.config.camera.height),
                take_field=take_field,
                stop=session.is_stop_requested,
            )
        )

    async def _read_message(self, reader: asyncio.StreamReader) -> messages.ReaderMessage:
        (length,) = LENGTH_PREFIX.unpack(await reader.readexactly(LENGTH_PREFIX.size))
        self.config.limits.check_file_size(length)
        try:
            message: messages.ReaderMessage = _decode_message(await reader.readexactly(length))
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise BenchsideError(f"the daemon cannot decode the capture's message: {error}") from None
        return message

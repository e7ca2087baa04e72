"""Drives the config's camera for the page, and names an unplugged camera in the status."""

import asyncio
import contextlib
import time

from benchside.component import Component
from benchside.config import Config
from benchside.daemon.tasks import spawn_task
from benchside.errors import BenchsideError
from benchside.kinds.smear.capture import messages
from benchside.kinds.smear.capture.server import CaptureServer
from benchside.kinds.smear.capture.session import CaptureSession

# A capture that nobody watches could go on into the next patient's slide.
_UNWATCHED_TIMEOUT_S = 120
_RESTART_DELAY_S = 1


class CameraControl(Component):
    def __init__(self, config: Config, server: CaptureServer) -> None:
        self.config = config
        self._server = server
        self._reader_task: asyncio.Task[None] | None = None
        self._started_session: CaptureSession | None = None
        """Has the name and count of the page's latest capture, also while its reader is not connected."""
        self._error: str | None = None
        self._last_viewed_at = 0.0

    @property
    def warnings(self) -> list[str | None]:
        errors = [session.source_error for session in self._server.sessions]
        source = self.config.camera.source and messages.resolve_source(self.config.camera.source)
        if source and not source.exists():
            errors.append(messages.describe_missing_source(source))
        return list(dict.fromkeys(errors))

    def tick(self) -> None:
        if self._is_reader_running and time.monotonic() - self._last_viewed_at > _UNWATCHED_TIMEOUT_S:
            self._stop_reader()
            self._error = "the capture was stopped, since its page was not open"

    async def stop(self) -> None:
        if self._reader_task:
            self._stop_reader()
            await asyncio.wait([self._reader_task])

    def handle_request(self, request: messages.CaptureRequest) -> messages.CaptureView:
        self._last_viewed_at = time.monotonic()
        sessions = [session for session in self._server.sessions if session.name == request.specimen]
        if request.action == "start":
            self._start_reader(request.specimen)
        elif (
            request.action == "stop"
            and self._started_session
            and self._started_session.name == request.specimen
        ):
            self._stop_reader()
        for session in sessions:
            session.is_take_requested |= request.action == "take"
            session.is_stop_requested |= request.action == "stop"
        return self._build_view()

    @property
    def _is_reader_running(self) -> bool:
        return self._reader_task is not None and not self._reader_task.done()

    def _build_view(self) -> messages.CaptureView:
        """Show the page's own capture while that runs, or else any that a command runs, or else the last."""
        source, session = self.config.camera.source, self._started_session
        connected = [
            other
            for other in self._server.sessions
            if not self._is_reader_running or (session and other.name == session.name)
        ]
        session = connected[-1] if connected else session
        view = messages.CaptureView(camera=str(messages.resolve_source(source)) if source else None)
        if session:
            view.specimen, view.count = session.name, session.get_running_count()
            view.is_running = bool(connected) or self._is_reader_running
            view.error = session.source_error if connected else self._error
            view.preview, view.boxes = session.preview, session.list_live_boxes()
        return view

    def _start_reader(self, specimen: str) -> None:
        if self.config.camera.source is None:
            raise BenchsideError("the config names no camera")
        if self._is_reader_running:
            raise BenchsideError("the camera is taking another specimen's fields; stop that first")
        hello = messages.Hello(specimen, None)
        self._started_session, self._error = self._server.create_session(hello), None
        job = messages.ReaderJob(
            data_directory=str(self.config.data_directory.root),
            source=str(messages.resolve_source(self.config.camera.source)),
            hello=hello,
            is_unattended=True,
            waits_for_source=True,
        )
        self._reader_task = spawn_task(self._run_reader(job))

    def _stop_reader(self) -> None:
        if self._reader_task:
            self._reader_task.cancel()

    async def _run_reader(self, job: messages.ReaderJob) -> None:
        """Run the reader process, and again whenever a camera's driver has crashed or hung it."""
        while True:
            process = await asyncio.create_subprocess_exec(
                *job.build_command(),
                stdin=asyncio.subprocess.DEVNULL,
                stderr=asyncio.subprocess.PIPE,
                env=job.build_environment(),
                cwd="/",
                start_new_session=True,
            )
            try:
                _, error_output = await process.communicate()
            finally:
                with contextlib.suppress(ProcessLookupError):
                    process.kill()
                await process.wait()
            if not job.must_restart(process.returncode or 0):
                break
            await asyncio.sleep(_RESTART_DELAY_S)
        if process.returncode:
            last_line = error_output.decode(errors="replace").strip().rpartition("\n")[2]
            self._error = last_line.removeprefix("benchside: ") or "the video crashed its decoder"

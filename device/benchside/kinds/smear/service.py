"""Smears in the daemon: capture, counts, reviews, drift and the LIS."""

from typing import Any

import msgspec

from benchside.errors import BenchsideError
from benchside.kinds.base import KindService, ServiceContext
from benchside.kinds.smear.capture.control import CameraControl
from benchside.kinds.smear.capture.messages import CaptureRequest
from benchside.kinds.smear.capture.server import CaptureServer
from benchside.kinds.smear.count_updater import CountUpdater
from benchside.kinds.smear.counts.commands import ReviewRequest
from benchside.kinds.smear.drift_monitor import DriftMonitor
from benchside.kinds.smear.lis.requests import LisRequest
from benchside.kinds.smear.lis.service import LisService
from benchside.kinds.smear.unrecorded import AnalysisRequest, UnrecordedAnalyser
from benchside.results import Result

_decode_request = msgspec.msgpack.Decoder(
    ReviewRequest | LisRequest | AnalysisRequest | CaptureRequest
).decode


class SmearService(KindService):
    """Counts every specimen. One of another kind has no differential, and is counted by label."""

    def __init__(self, context: ServiceContext) -> None:
        super().__init__(context)
        config, journal = context.config, context.journal
        self._context = context
        self._lis = LisService(config, journal, lambda: self._counting.schedule_update())
        self._counting: CountUpdater = CountUpdater(config, journal, context.boards, [self._lis])
        self._analyser = UnrecordedAnalyser(context.supervisor)
        self._drift_monitor = DriftMonitor(config.data_directory, journal, context.supervisor)
        capture_server = CaptureServer(context, self._counting, self._analyser)
        self._camera = CameraControl(config, capture_server)
        self.children = (
            self._counting,
            self._drift_monitor,
            *self._lis.components,
            capture_server,
            self._camera,
        )

    def handle_result(self, result: Result) -> None:
        if result.specimen is not None:
            self._counting.schedule_update()

    async def handle_request(self, payload: bytes) -> object:
        try:
            request = _decode_request(payload)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise BenchsideError(f"the request is invalid: {error}") from None
        if isinstance(request, AnalysisRequest):
            return await self._analyser.analyse_file(request.model, request.data)
        if isinstance(request, CaptureRequest):
            return self._camera.handle_request(request)
        if isinstance(request, LisRequest):
            return await self._lis.execute_request(request)
        outcome = await self._counting.execute_review(
            request, unread_count=self._context.directory_intakes.unread_count
        )
        # A review may have queued images for another run.
        self._context.pipeline.reload_queues()
        return outcome

    def get_status(self) -> dict[str, Any]:
        return {"drift": self._drift_monitor.drift, "adaptable": self._drift_monitor.adaptable_models}

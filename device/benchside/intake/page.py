"""The page intake: the sender of an image waits on the control socket for its result."""

import asyncio
import hashlib
import time

from benchside.client.control import SubmitRequest
from benchside.config import Config
from benchside.errors import BenchsideError
from benchside.intake.ingest import IngestRequest, IngestSink
from benchside.journal.images import InputRecord


def submit_image(request: SubmitRequest, config: Config, sink: IngestSink) -> asyncio.Future[bytes]:
    """Pass the image in `request` to `sink`, and return a future for its committed result JSON."""
    if sink.is_paused:
        raise BenchsideError("intake is paused, as the disk is nearly full; the image was not accepted")
    # The page groups each upload's files itself, and its user waits for the answer to that.
    return submit_standalone_file(
        sink,
        request.data,
        model=request.model,
        specimen=request.specimen or config.specimens.extract_name(request.name),
        name=request.name,
        source="page",
    )


def submit_standalone_file(
    sink: IngestSink, data: bytes, *, model: str, specimen: str | None, name: str, source: str
) -> asyncio.Future[bytes]:
    """Pass `data` to `sink` as an input that no kind may claim, and return a future for its result JSON."""
    image = InputRecord(
        intake="page",
        model=model,
        specimen=specimen,
        name=name,
        source=source,
        sha256=hashlib.sha256(data).hexdigest(),
        size=len(data),
        received=time.time(),
        data=data,
    )
    result: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
    sink.ingest(IngestRequest(image, on_result=result.set_result, claimable=False))
    return asyncio.shield(result)

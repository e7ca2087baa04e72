"""Receive an image that is uploaded to the page."""

import asyncio
import io
from collections.abc import Callable
from typing import Annotated

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from benchside.client.control import SubmitRequest, send_request
from benchside.journal.search import find_image_id
from benchside.page.resources import Resources, get_resources, load_kind_context
from benchside.results import decode_result

# A stalled upload must release its slot.
UPLOAD_TIMEOUT_S = 300
_Name = Annotated[str, msgspec.Meta(max_length=255)]


class UploadQuery(msgspec.Struct):
    model: Annotated[str, msgspec.Meta(min_length=1, max_length=255)]
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=255)]
    specimen: _Name = ""


def create_upload_semaphore() -> asyncio.Semaphore:
    """Return the semaphore that limits concurrent uploads, since each is held in memory until answered."""
    return asyncio.Semaphore(2)


async def submit_image(request: Request) -> Response:
    """Analyse the file in the request body. The response has its result and its HTML card."""
    resources = get_resources(request)
    upload = msgspec.convert(dict(request.query_params), UploadQuery)
    async with request.app.state.uploads:
        data = await asyncio.wait_for(
            read_body(request, resources.options.limits.check_file_size), UPLOAD_TIMEOUT_S
        )
        submission = SubmitRequest(upload.model, upload.specimen.strip() or None, upload.name, data)
        result_json = await run_in_threadpool(
            send_request, resources.data_directory, submission, timeout_s=600
        )
    card = await run_in_threadpool(render_result_card, resources, result_json)
    return JSONResponse({"result": msgspec.json.decode(result_json), "html": card})


def render_result_card(resources: Resources, result_json: bytes) -> str:
    """Render the overview's card for the result of an upload."""
    result = decode_result(result_json)
    with resources.open_journal() as journal:
        return resources.select_template(result, "dropped.html").render(
            image_id=find_image_id(journal, result), result=result, kind_context=load_kind_context(journal)
        )


async def read_body(request: Request, check_size: Callable[[int], None]) -> bytes:
    """Return the body. `check_size` gets Content-Length, then the bytes read so far, and may raise."""
    check_size(int(request.headers.get("content-length", 0)))
    body = io.BytesIO()
    async for chunk in request.stream():
        body.write(chunk)
        check_size(body.tell())
    # Unlike converting a bytearray to bytes, this does not copy.
    return body.getvalue()

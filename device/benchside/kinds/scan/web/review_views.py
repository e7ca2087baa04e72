"""The panel in which a person accepts or rejects a scan's foci, and signs."""

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from benchside.kinds.scan.review.commands import ReviewCommand, ReviewRequest, send_review
from benchside.kinds.scan.review.queries import load_review
from benchside.page.actions import read_body
from benchside.page.resources import get_resources, load_kind_context

_MAX_COMMAND_BYTES = 1 << 15


def show_review(request: Request) -> Response:
    resources = get_resources(request)
    with resources.open_journal() as journal:
        review = load_review(journal, request.path_params["id"])
        return resources.render_template(
            request, "scan/review.html", review=review, kind_context=load_kind_context(journal)
        )


async def submit_command(request: Request) -> Response:
    """Execute the `ReviewCommand` in the body."""
    if request.state.user is None:
        raise HTTPException(401, "log in to correct or sign")
    command = msgspec.json.decode(await read_body(request, _check_command_size), type=ReviewCommand)

    def execute_command() -> None:
        resources = get_resources(request)
        with resources.open_journal() as journal:
            image_id = load_review(journal, request.path_params["id"]).image_id
        send_review(resources.data_directory, ReviewRequest(image_id, request.state.user, command))

    await run_in_threadpool(execute_command)
    return JSONResponse({})


def _check_command_size(size_bytes: int) -> None:
    if size_bytes > _MAX_COMMAND_BYTES:
        raise HTTPException(413, f"the request has more than {_MAX_COMMAND_BYTES:,} bytes")

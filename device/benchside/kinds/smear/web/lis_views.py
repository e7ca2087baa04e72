"""The LIS page: the messages that are not delivered, and the worklist."""

from urllib.parse import urlencode

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from benchside.errors import CommandRefusedError
from benchside.kinds.smear.lis.messages import list_pending_messages
from benchside.kinds.smear.lis.policy import load_policy
from benchside.kinds.smear.lis.requests import LisRequest, send_lis_request
from benchside.kinds.smear.lis.worklist import list_open_entries
from benchside.kinds.smear.web.lis_context import MessageView
from benchside.page.resources import get_resources

_MAX_ROWS = 200


def build_lis_routes() -> list[Route]:
    return [Route("/lis", show_lis), Route("/lis/{action}/{target_id:int}", submit_request, methods=["POST"])]


def show_lis(request: Request) -> Response:
    """Even on the board itself this needs a login, since it shows patients and the LIS's own words."""
    if request.state.user is None:
        return RedirectResponse(f"/login?{urlencode({'next': '/lis'})}", 303)
    resources = get_resources(request)
    with resources.open_journal() as journal:
        return resources.render_template(
            request,
            "smear/lis/page.html",
            policy=load_policy(journal),
            views=list(map(MessageView.from_message, list_pending_messages(journal, limit=_MAX_ROWS + 1))),
            entries=list_open_entries(journal, limit=_MAX_ROWS + 1),
            max_rows=_MAX_ROWS,
        )


def submit_request(request: Request) -> Response:
    if request.state.user is None:
        raise HTTPException(401, "log in to change what goes to the laboratory system")
    lis_request = msgspec.convert({**request.path_params, "user": request.state.user}, LisRequest)
    if refusal := send_lis_request(get_resources(request).data_directory, lis_request):
        raise CommandRefusedError(refusal)
    return JSONResponse({})

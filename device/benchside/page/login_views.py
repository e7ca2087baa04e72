"""Login and logout. The form is plain HTML, so it works before any script has loaded."""

import re
from urllib.parse import parse_qsl

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from benchside.page.logins import read_logins
from benchside.page.middleware import get_cookie_name, is_browser_form
from benchside.page.resources import get_resources
from benchside.page.sessions import SESSION_LIFETIME_S

_MAX_BODY_BYTES = 1 << 17


class _Credentials(msgspec.Struct):
    name: str
    password: str
    next: str = "/"


def show_login_form(request: Request) -> Response:
    return _render_form(request, request.query_params.get("next", ""))


async def log_in(request: Request) -> Response:
    """Start a session from the login form, or from the same fields as JSON."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > _MAX_BODY_BYTES:
            raise HTTPException(413, f"the request has more than {_MAX_BODY_BYTES:,} bytes")
    is_form = is_browser_form(request)
    fields = dict(parse_qsl(body.decode(), keep_blank_values=True)) if is_form else msgspec.json.decode(body)
    credentials, peer = msgspec.convert(fields, _Credentials), request.client.host if request.client else ""
    try:
        token = await run_in_threadpool(
            get_resources(request).sessions.create_session, credentials.name, credentials.password, peer=peer
        )
    except HTTPException as error:
        if not is_form:
            raise
        page = _render_form(request, credentials.next, name=credentials.name, error_message=error.detail)
        page.status_code = error.status_code
        return page
    response = RedirectResponse(_sanitise_redirect(credentials.next), 303) if is_form else JSONResponse({})
    secure = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(
        get_cookie_name(request), token, SESSION_LIFETIME_S, httponly=True, samesite="strict", secure=secure
    )
    return response


async def log_out(request: Request) -> Response:
    get_resources(request).sessions.delete_session(request.cookies.get(get_cookie_name(request), ""))
    response = JSONResponse({})
    response.delete_cookie(get_cookie_name(request))
    return response


def _render_form(request: Request, target: str, *, name: str = "", error_message: str = "") -> Response:
    resources = get_resources(request)
    has_logins = bool(read_logins(resources.data_directory))
    return resources.render_template(
        request,
        "login.html",
        target=_sanitise_redirect(target),
        has_logins=has_logins,
        name=name,
        error_message=error_message,
    )


def _sanitise_redirect(target: str) -> str:
    """Return `target` if it is a local path, and otherwise "/"."""
    return target if re.fullmatch(r"(/[a-z0-9]+)+(\?\S*)?", target) else "/"

"""The page's routes and their shared error handler."""

import asyncio
import re
import sqlite3

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from benchside.errors import BenchsideError, CommandRefusedError, InputRejectedError, NotFoundError
from benchside.kinds.registry import (
    load_presenters,
)
from benchside.page import actions, appliance_views, login_views, result_views
from benchside.page.middleware import AuthMiddleware
from benchside.page.resources import Resources, get_resources

# The first matching type is used. SQLite raises OverflowError for a number in a URL that is too large for an
# id.
_HTTP_STATUS_BY_ERROR: dict[type[Exception], int] = {
    NotFoundError: 404,
    OverflowError: 404,
    CommandRefusedError: 409,
    InputRejectedError: 413,
    msgspec.DecodeError: 400,
    UnicodeError: 400,
    ClientDisconnect: 400,
    asyncio.TimeoutError: 408,
    BenchsideError: 503,
    sqlite3.OperationalError: 503,
}


def create_app(resources: Resources) -> Starlette:
    presenters = load_presenters()
    web_packages = ["benchside.page", *filter(None, (presenter.web_package for presenter in presenters))]
    routes = [
        Route("/", appliance_views.show_overview),
        Route("/glance", appliance_views.show_dashboard),
        Route("/pulse", appliance_views.get_heartbeat),
        Route("/results", result_views.list_results),
        Route("/results/{id:int}", result_views.show_result),
        Route("/results/{id:int}/picture", result_views.get_image),
        Route("/healthz", appliance_views.get_health),
        Route("/metrics", appliance_views.get_metrics),
        Route("/login", login_views.show_login_form, methods=["GET"]),
        Route("/login", login_views.log_in, methods=["POST"]),
        Route("/logout", login_views.log_out, methods=["POST"]),
        Route("/images", actions.submit_image, methods=["POST"]),
        *(route for presenter in presenters for route in presenter.get_routes(resources)),
        Mount("/static", StaticFiles(packages=[(package, "static") for package in web_packages])),
    ]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(AuthMiddleware, resources=resources)],
        exception_handlers=dict.fromkeys([HTTPException, *_HTTP_STATUS_BY_ERROR], _handle_error),
    )
    app.state.resources = resources
    app.state.uploads = actions.create_upload_semaphore()
    return app


def _handle_error(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    else:
        status = next(
            status for error_type, status in _HTTP_STATUS_BY_ERROR.items() if isinstance(error, error_type)
        )
        message = _describe_error(error)
    if "text/html" not in request.headers.get("accept", ""):
        return JSONResponse({"error": message}, status)
    response = get_resources(request).render_template(request, "error.html", message=message)
    response.status_code = status
    return response


def _describe_error(error: Exception) -> str:
    if isinstance(error, OverflowError):
        return "there is nothing under that number"
    if isinstance(error, msgspec.DecodeError):
        # msgspec's message is for programmers, and names the key last.
        keys = re.findall(r"(?:field `|`\$\.)(\w+)", str(error))
        return f"the {keys[-1]} is missing, too long or not valid" if keys else "the request is not valid"
    return str(error) or "the upload did not arrive whole"

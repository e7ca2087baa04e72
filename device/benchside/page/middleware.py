"""Middleware for every request: blocks cross-site requests, and requires a login where one is needed."""

from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from benchside.page.logins import is_loopback
from benchside.page.peer_credentials import Endpoint, can_read_data
from benchside.page.resources import Resources

# A browser lets another site set this header only with a CORS permission, which the page never grants.
CSRF_HEADER = "X-Benchside"

_CONTENT_SECURITY_POLICY = (
    "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'"
)
_SECURITY_HEADERS = {
    "Content-Security-Policy": _CONTENT_SECURITY_POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_MAX_CACHED_CONNECTIONS = 1000
_MONITORING_PATHS = "/healthz", "/metrics"


def get_cookie_name(request: Request) -> str:
    """Return a per-port cookie name: cookies ignore ports, and one host may tunnel to two appliances."""
    _, _, port = request.headers.get("host", "").rpartition(":")
    return f"benchside-{port if port.isascii() and port.isdigit() else 80}"


def is_browser_form(request: Request) -> bool:
    """Return whether `request` is a browser's native form post: it has an Origin and no `CSRF_HEADER`."""
    is_form_encoded = request.headers.get("content-type", "").startswith("application/x-www-form-urlencoded")
    return is_form_encoded and "origin" in request.headers and CSRF_HEADER not in request.headers


class AuthMiddleware:
    def __init__(self, app: ASGIApp, resources: Resources) -> None:
        self._app = app
        self._resources = resources
        self._peer_uids: dict[tuple[object, ...], tuple[Endpoint, int | None]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _SECURITY_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        request.state.user = self._resources.sessions.get_user(
            request.cookies.get(get_cookie_name(request), "")
        )
        await (self._check_request(request) or self._app)(scope, receive, send_with_headers)

    def _check_request(self, request: Request) -> Response | None:
        """Return the error or login redirect for `request`, or None if it is allowed."""
        host, path = request.headers.get("host", ""), request.scope["path"]
        host_name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        is_loopback_only = is_loopback(self._resources.host)
        if is_loopback_only and not is_loopback(host_name):
            # Prevents DNS rebinding: another site's name that resolves to 127.0.0.1 would otherwise count as
            # this page.
            return _build_error_response(403, "this page answers only to the names localhost and 127.0.0.1")
        if request.method not in ("GET", "HEAD"):
            origin = request.headers.get("origin", f"http://{host}")
            passes_csrf_check = CSRF_HEADER in request.headers or (
                path == "/login" and is_browser_form(request)
            )
            if not passes_csrf_check or origin.partition("://")[2] != host:
                return _build_error_response(
                    403, f"only the page itself may change anything; it sends the header {CSRF_HEADER}"
                )
        if request.state.user or path == "/login" or path.startswith("/static/"):
            return None
        is_proxied = "x-forwarded-for" in request.headers or "forwarded" in request.headers
        is_local = request.client is not None and is_loopback(request.client.host) and is_loopback(host_name)
        if (
            not is_proxied
            and is_local
            and (path in _MONITORING_PATHS or (is_loopback_only and self._is_authorised_peer(request)))
        ):
            return None
        if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
            current_url = "?".join(filter(None, [path, request.url.query]))
            return RedirectResponse(f"/login?{urlencode({'next': current_url})}", 303)
        return _build_error_response(401, "log in first")

    def _is_authorised_peer(self, request: Request) -> bool:
        """Return whether the client's account can read the data directory. Any account can reach loopback."""
        client, server = request.scope["client"], request.scope["server"]
        # Compare by identity: the server creates `client` once per connection, and another connection may
        # reuse its value.
        cached = self._peer_uids.get(tuple(client))
        if cached is None or cached[0] is not client:
            if len(self._peer_uids) > _MAX_CACHED_CONNECTIONS:
                self._peer_uids.clear()
            cached = self._peer_uids[tuple(client)] = client, self._resources.find_peer_uid(client, server)
        return can_read_data(self._resources.data_directory, cached[1])


def _build_error_response(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status)

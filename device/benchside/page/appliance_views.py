"""The appliance's status pages, and the two monitoring endpoints."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from benchside.client.control import DaemonStatus, MetricsRequest, get_status, send_request
from benchside.errors import BenchsideError
from benchside.journal.search import ResultFilter, list_newest_results
from benchside.page.resources import Resources, get_resources, load_kind_context
from benchside.results import decode_result


def show_overview(request: Request) -> Response:
    return _render_overview(request, "overview.html")


def show_dashboard(request: Request) -> Response:
    return _render_overview(request, "dashboard.html")


def get_heartbeat(request: Request) -> Response:
    """Return the user and the daemon's state. Every open page polls this."""
    status, _ = _query_status(get_resources(request))
    state = status.state if status and (status.healthy or status.state == "starting") else "not serving"
    return JSONResponse({"user": request.state.user, "state": state})


def get_health(request: Request) -> Response:
    status, line = _query_status(get_resources(request))
    healthy = status is not None and status.healthy
    return JSONResponse({"healthy": healthy, "line": line}, 200 if healthy else 503)


def get_metrics(request: Request) -> Response:
    return Response(
        send_request(get_resources(request).data_directory, MetricsRequest()),
        media_type="text/plain; version=0.0.4",
    )


def _query_status(resources: Resources) -> tuple[DaemonStatus | None, str]:
    try:
        status = get_status(resources.data_directory)
    except BenchsideError as error:
        return None, str(error)
    return status, status.line


def _render_overview(request: Request, template: str) -> Response:
    resources = get_resources(request)
    status, line = _query_status(resources)
    with resources.open_journal() as journal:
        rejected = list_newest_results(journal, ResultFilter(statuses=("rejected",)), limit=6)
        rejections = [(stored.image_id, decode_result(stored.body)) for stored in rejected]
        return resources.render_template(
            request,
            template,
            status=status,
            status_line=line,
            rejections=rejections,
            kind_context=load_kind_context(journal),
        )

"""The page that drives the camera, and shows its live view."""

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from benchside.kinds.smear.capture.messages import CaptureRequest, CaptureView
from benchside.kinds.smear.classes import get_display_name
from benchside.kinds.smear.counts.commands import send_smear_request
from benchside.page.resources import get_resources


def show_capture(request: Request) -> Response:
    return get_resources(request).render_template(request, "smear/capture.html")


def exchange_view(request: Request) -> Response:
    """Return the `CaptureView` as JSON. A POST first applies the `CaptureRequest` in its query."""
    is_post = request.method == "POST"
    capture_request = (
        msgspec.convert(dict(request.query_params), CaptureRequest) if is_post else CaptureRequest("view")
    )
    view = send_smear_request(get_resources(request).data_directory, capture_request, CaptureView)
    for box in view.boxes:
        box.label = get_display_name(box.label)
    return Response(msgspec.json.encode(view), media_type="application/json")

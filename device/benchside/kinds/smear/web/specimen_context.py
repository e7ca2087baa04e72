"""What the pages of a specimen share: their query parameters and template context."""

from collections.abc import Callable
from dataclasses import replace
from sqlite3 import Connection
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

import msgspec
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from benchside.kinds.smear.counts import queries
from benchside.kinds.smear.counts.signing import find_signing_blocker
from benchside.kinds.smear.lis.policy import find_lis_blocker
from benchside.kinds.smear.web.lis_context import load_lis_state
from benchside.page.resources import get_resources, load_kind_context
from benchside.specimens import steps
from benchside.specimens.queries import count_pending_images, list_images

MAX_LISTED_IMAGES = 100


class PageQuery(msgspec.Struct):
    page: Annotated[int, msgspec.Meta(ge=1)] = 1
    show: Literal["all", "flagged", "open", "signed", "voided", "unchecked"] = "all"
    name: str = ""
    since: int = 0
    """The revision that an open page shows."""

    def get_pagination(self, page_size: int) -> dict[str, Any]:
        """Return `offset` and `limit` for this page. One extra row shows whether there is another page."""
        return {"offset": (self.page - 1) * page_size, "limit": page_size + 1}


def redirect_scans(view: Callable[[Request], Response], request: Request) -> Response:
    """Return the response of `view`, or for a specimen of scans a redirect to their results."""
    with get_resources(request).open_journal() as journal:
        specimen_id = request.path_params["id"]
        is_scans = queries.has_only_scans(journal, specimen_id)
        scans = list_images(journal, specimen_id, kinds=("scan",), limit=2) if is_scans else []
        count = queries.load_specimen(journal, specimen_id).count if scans else None
    if count is None:
        return view(request)
    filters = urlencode({"specimen": count.specimen, "model": count.model})
    return RedirectResponse(f"/results/{scans[0][0]}" if len(scans) == 1 else f"/results?{filters}", 303)


def load_requested_specimen(request: Request, journal: Connection) -> queries.Specimen:
    """Load the specimen of the request's path. It has patient data only for a user who is logged in."""
    specimen = queries.load_specimen(journal, request.path_params["id"])
    return specimen if request.state.user else replace(specimen, count=specimen.count.redact_patient())


def build_specimen_context(journal: Connection, specimen: queries.Specimen) -> dict[str, object]:
    count, pending_count = specimen.count, count_pending_images(journal, specimen.id)
    held_images = (
        list_images(journal, specimen.id, state="held", limit=MAX_LISTED_IMAGES) if count.unreviewed else []
    )
    return {
        "specimen": specimen,
        "count": count,
        "pending_count": pending_count,
        "signing_blocker": find_signing_blocker(journal, count) or find_lis_blocker(journal, count),
        "leave_out_steps": steps.list_leave_out_steps(journal, specimen.id),
        "held_images": held_images,
        "lis": load_lis_state(journal, count),
        "rules": queries.load_rules(journal),
        "kind_context": load_kind_context(journal),
    }


def parse_query(request: Request) -> PageQuery:
    return msgspec.convert(dict(request.query_params), PageQuery, strict=False)

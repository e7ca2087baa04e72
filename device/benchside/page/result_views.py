"""The result pages: the searchable list, and each result with its image."""

from datetime import date, datetime, time, timedelta, timezone
from typing import Annotated, Literal

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from benchside.bundle.store import ModelStore
from benchside.journal import search
from benchside.journal.search import load_result
from benchside.page.rendition import Rendition
from benchside.page.resources import get_resources, load_kind_context
from benchside.results import decode_result
from benchside.specimens.queries import find_image_specimen, list_name_spellings

_RESULTS_PER_PAGE = 50
# Counting further would take longer than finding the page's own rows.
_MAX_COUNTED_RESULTS = 10_000
_Id = Annotated[int, msgspec.Meta(ge=1)]


class _Filters(msgspec.Struct, omit_defaults=True):
    name: str = ""
    status: Literal["", "ok", "uncertain", "rejected"] = ""
    model: str = ""
    specimen: str = ""
    since: date | None = None
    until: date | None = None
    zone: Annotated[int, msgspec.Meta(gt=-1440, lt=1440)] = 0
    """The browser's UTC offset in minutes, so that date filters match the dates on the page."""

    def get_day_start(self, day: date | None, *, days_later: int = 0) -> float | None:
        zone = timezone(timedelta(minutes=self.zone))
        return datetime.combine(day, time(), zone).timestamp() + days_later * 86_400 if day else None


class _Cursor(msgspec.Struct):
    before: _Id | None = None
    after: _Id | None = None
    cell: int | None = None
    """The position in a field of the cell from which the user navigated here."""


def list_results(request: Request) -> Response:
    resources = get_resources(request)
    query_values = {key: value.strip() for key, value in request.query_params.items() if value.strip()}
    filters, cursor = (
        msgspec.convert(query_values, _Filters, strict=False),
        msgspec.convert(query_values, _Cursor, strict=False),
    )
    with resources.open_journal() as journal:
        result_filter = search.ResultFilter(
            name_substring=filters.name or None,
            statuses=(filters.status,) if filters.status else (),
            model=filters.model or None,
            specimen_spellings=list_name_spellings(journal, filters.specimen) if filters.specimen else (),
            since=filters.get_day_start(filters.since),
            until=filters.get_day_start(filters.until, days_later=1),
        )
        if cursor.after:
            stored_results = search.list_results_after(
                journal, result_filter, after_id=cursor.after, limit=_RESULTS_PER_PAGE
            )[::-1]
        else:
            stored_results = search.list_newest_results(
                journal, result_filter, before_id=cursor.before, limit=_RESULTS_PER_PAGE
            )
        is_paged = cursor.before or cursor.after
        newer = (
            stored_results
            and is_paged
            and search.list_results_after(journal, result_filter, after_id=stored_results[0].id, limit=1)
        )
        older = stored_results and search.list_newest_results(
            journal, result_filter, before_id=stored_results[-1].id, limit=1
        )
        total = search.count_matching_results(journal, result_filter, max_count=_MAX_COUNTED_RESULTS)
        return resources.render_template(
            request,
            "results.html",
            rows=[(stored.image_id, decode_result(stored.body)) for stored in stored_results],
            filters=msgspec.to_builtins(filters),
            models=sorted(
                {*ModelStore(resources.data_directory).list_names(), *filter(None, [filters.model])}
            ),
            total=total,
            max_total=_MAX_COUNTED_RESULTS,
            newer_cursor=newer and stored_results[0].id,
            older_cursor=older and stored_results[-1].id,
            kind_context=load_kind_context(journal),
        )


def show_result(request: Request) -> Response:
    resources, image_id = get_resources(request), request.path_params["id"]
    cursor = msgspec.convert(dict(request.query_params), _Cursor, strict=False)
    with resources.open_journal() as journal:
        specimen_id, state = find_image_specimen(journal, image_id) or (None, None)
        result = load_result(journal, image_id)
        return resources.render_template(
            request,
            resources.select_template(result, "result.html"),
            image_id=image_id,
            result=result,
            specimen_id=specimen_id,
            state=state,
            highlighted_cell_index=cursor.cell,
            kind_context=load_kind_context(journal),
        )


def get_image(request: Request) -> Response:
    resources = get_resources(request)
    rendition = msgspec.convert(dict(request.query_params), Rendition, strict=False)
    with resources.open_journal() as journal:
        jpeg = resources.jpeg_cache.get_jpeg(journal, request.path_params["id"], rendition)
    if jpeg is None:
        raise HTTPException(404, "the picture is not stored any more, or cannot be shown")
    # Cache only briefly: after a restore, the same id can be another patient's image.
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=60"})

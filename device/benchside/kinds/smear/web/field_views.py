"""The pages that show a specimen's whole fields, for adding cells and for recording the film's findings."""

from typing import Annotated, get_args

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from benchside.journal.originals import load_original
from benchside.journal.search import load_result
from benchside.kinds.smear.counts import queries
from benchside.kinds.smear.counts.cells import load_field_result
from benchside.kinds.smear.morphology import RED_CELL_TERMS, FilmFindings, PlateletEstimate
from benchside.kinds.smear.web.specimen_context import (
    MAX_LISTED_IMAGES,
    build_specimen_context,
    load_requested_specimen,
    parse_query,
)
from benchside.page.rendition import Rendition
from benchside.page.resources import get_resources
from benchside.specimens.queries import list_images

_IMAGES_PER_PAGE, _MAX_SINGLE_IMAGES, _MAX_FILM_FIELDS = 12, 1000, 200
_MISSING_IMAGE = "the picture is not stored any more"


class _Point(msgspec.Struct):
    x: Annotated[int, msgspec.Meta(ge=0)]
    y: Annotated[int, msgspec.Meta(ge=0)]


def show_images(request: Request) -> Response:
    resources, query = get_resources(request), parse_query(request)
    with resources.open_journal() as journal:
        specimen = load_requested_specimen(request, journal)
        image_results = list_images(
            journal,
            specimen.id,
            kinds=("field", "scan"),
            unchecked_only=query.show == "unchecked",
            **query.get_pagination(_IMAGES_PER_PAGE),
        )
        return resources.render_template(
            request,
            "smear/images.html",
            **build_specimen_context(journal, specimen),
            images=image_results[:_IMAGES_PER_PAGE],
            rejections=list_images(journal, specimen.id, kinds=("rejected",), limit=MAX_LISTED_IMAGES),
            replaced=list_images(journal, specimen.id, state="replaced", limit=MAX_LISTED_IMAGES),
            left_out=list_images(journal, specimen.id, state="left_out", limit=MAX_LISTED_IMAGES),
            singles=list_images(journal, specimen.id, kinds=("single",), limit=_MAX_SINGLE_IMAGES),
            query=query,
            has_more=len(image_results) > _IMAGES_PER_PAGE,
        )


def show_film(request: Request) -> Response:
    resources = get_resources(request)
    with resources.open_journal() as journal:
        specimen = load_requested_specimen(request, journal)
        return resources.render_template(
            request,
            "smear/film.html",
            **build_specimen_context(journal, specimen),
            images=list_images(journal, specimen.id, kinds=("field", "single"), limit=_MAX_FILM_FIELDS),
            film=specimen.count.film or FilmFindings(),
            terms=RED_CELL_TERMS,
            platelet_estimates=get_args(PlateletEstimate),
        )


def get_suggestion(request: Request) -> Response:
    from benchside.kinds.smear.web.suggestions import suggest_label

    resources, image_id = get_resources(request), request.path_params["id"]
    point = msgspec.convert(dict(request.query_params), _Point, strict=False)
    with resources.open_journal() as journal:
        result, data = (
            load_result(journal, image_id),
            load_original(journal, resources.data_directory, image_id),
        )
    if data is None:
        raise HTTPException(404, _MISSING_IMAGE)
    return JSONResponse({"label": suggest_label(resources, data, result, point.x, point.y)})


def get_added_cell_image(request: Request) -> Response:
    """Render a cell that a reviewer has added, and that its field's result therefore lacks."""
    from benchside.kinds.smear.web.tiles import render_tiles

    resources = get_resources(request)
    with resources.open_journal() as journal:
        cell = queries.load_cell(journal, request.path_params["id"])
        result = load_field_result(journal, cell.image_id)
        data = load_original(journal, resources.data_directory, cell.image_id)
    if data is None or not cell.is_added:
        raise HTTPException(404, _MISSING_IMAGE)
    rendition = Rendition("large" if request.query_params.get("size") == "large" else "small", cell.position)
    with resources.jpeg_cache.large_input_lock:
        jpegs = render_tiles(data, result, rendition, resources.options) or {}
    return Response(jpegs[rendition], media_type="image/jpeg")

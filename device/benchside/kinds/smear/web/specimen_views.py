"""The specimen pages: the list, and each specimen's gallery and printable report."""

from functools import partial

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from benchside.errors import CommandRefusedError
from benchside.kinds.smear.counts import queries
from benchside.kinds.smear.counts.cells import load_field_result
from benchside.kinds.smear.counts.commands import ReviewRequest, SpecimenCommand, send_review
from benchside.kinds.smear.counts.recount import (
    URGENCY_COULD_BE_FLAGGED,
    URGENCY_FLAGGED,
    URGENCY_OPEN,
    URGENCY_SIGNED,
    URGENCY_SIGNED_FLAGGED,
    URGENCY_VOIDED,
)
from benchside.kinds.smear.lis.policy import load_policy
from benchside.kinds.smear.web import formatting
from benchside.kinds.smear.web.lis_context import load_lis_state
from benchside.kinds.smear.web.specimen_context import (
    build_specimen_context,
    load_requested_specimen,
    parse_query,
)
from benchside.page.actions import read_body
from benchside.page.resources import get_resources
from benchside.specimens import steps

_SPECIMENS_PER_PAGE, _CELLS_PER_PAGE = 50, 2500
_MAX_COMMAND_BYTES = 1 << 17
_decode_command = msgspec.json.Decoder(SpecimenCommand).decode
_URGENCIES_BY_FILTER = {
    "all": (URGENCY_FLAGGED, URGENCY_COULD_BE_FLAGGED, URGENCY_OPEN, URGENCY_SIGNED_FLAGGED, URGENCY_SIGNED),
    "flagged": (URGENCY_FLAGGED, URGENCY_SIGNED_FLAGGED),
    "open": (URGENCY_FLAGGED, URGENCY_COULD_BE_FLAGGED, URGENCY_OPEN),
    "signed": (URGENCY_SIGNED_FLAGGED, URGENCY_SIGNED),
    "voided": (URGENCY_VOIDED,),
}


def list_specimens(request: Request) -> Response:
    resources, query = get_resources(request), parse_query(request)
    with resources.open_journal() as journal:
        counts = queries.list_counts(
            journal,
            urgencies=_URGENCIES_BY_FILTER.get(query.show, ()),
            name_substring=query.name.strip(),
            **query.get_pagination(_SPECIMENS_PER_PAGE),
        )
        page_counts, has_more = counts[:_SPECIMENS_PER_PAGE], len(counts) > _SPECIMENS_PER_PAGE
        return resources.render_template(
            request,
            "smear/specimens.html",
            counts=page_counts,
            query=query,
            has_more=has_more,
            lis_policy=load_policy(journal),
            load_lis_state=partial(load_lis_state, journal),
        )


def show_gallery(request: Request) -> Response:
    resources, query = get_resources(request), parse_query(request)
    with resources.open_journal() as journal:
        specimen = load_requested_specimen(request, journal)
        cells = (
            []
            if specimen.count.voided
            else queries.list_cells(journal, specimen.id, **query.get_pagination(_CELLS_PER_PAGE))
        )
        context = build_specimen_context(journal, specimen)
    shortcuts = formatting.assign_shortcuts(specimen.classes)
    # Empty groups are sent too, since a correction may move a cell into any of them.
    group_names = [
        "state:uncertain",
        *(f"label:{label}" for label in shortcuts),
        "state:repeat",
        "state:excluded",
    ]
    groups: dict[str, list[queries.CountedCell]] = {name: [] for name in group_names}
    for cell in cells[:_CELLS_PER_PAGE]:
        groups.setdefault(formatting.get_group_key(cell), []).append(cell)
    has_more = len(cells) > _CELLS_PER_PAGE
    return resources.render_template(
        request,
        "smear/gallery.html",
        **context,
        groups=groups,
        shortcuts=shortcuts,
        query=query,
        has_more=has_more,
    )


def get_changes(request: Request) -> Response:
    return JSONResponse(collect_changes(request))


def collect_changes(request: Request) -> dict[str, object]:
    """Return the data that an open gallery needs to update from the revision in the `since` parameter."""
    resources, since_revision = get_resources(request), parse_query(request).since
    with resources.open_journal() as journal:
        specimen = load_requested_specimen(request, journal)
        cells = []
        if since_revision != specimen.count.revision:
            cells = queries.list_changed_cells(
                journal, specimen.id, since_revision=since_revision, limit=_CELLS_PER_PAGE + 1
            )
        reviewers = steps.list_reviewers_since(journal, specimen.id, since_revision)
        transfer = steps.find_last_step(journal, specimen.id, ("move", "void"))
        context = build_specimen_context(journal, specimen) | {"user": request.state.user, "cells": cells}
    return {
        "revision": specimen.count.revision,
        "state": specimen.count.state,
        "people": reviewers,
        "must_reload": len(cells) > _CELLS_PER_PAGE or bool(transfer and transfer.revision > since_revision),
        **{
            fragment: resources.templates.get_template(f"smear/{fragment}.html").render(context)
            for fragment in ("count", "held", "tiles")
        },
    }


def show_report(request: Request) -> Response:
    resources = get_resources(request)
    with resources.open_journal() as journal:
        specimen = load_requested_specimen(request, journal)
        count, differential = specimen.count, specimen.count.differential
        return resources.render_template(
            request,
            "smear/report.html",
            **build_specimen_context(journal, specimen),
            corrections=formatting.summarise_reviews(queries.list_reviewed_cells(journal, specimen.id)),
            earlier_versions=count.versions[:-1] if count.signed else count.versions,
            examples=queries.list_example_cells(
                journal, specimen.id, differential.flag_labels if differential else [], limit=8
            ),
            printed_at=resources.clock(),
        )


def show_cell(request: Request) -> Response:
    resources = get_resources(request)
    with resources.open_journal() as journal:
        cell = queries.load_cell(journal, request.path_params["id"])
        result = load_field_result(journal, cell.image_id)
        history = queries.list_cell_history(journal, cell.id)
        original_cell = queries.load_cell(journal, cell.repeat_of) if cell.repeat_of else None
    answer = result if cell.position is None or not result.cells else result.cells[cell.position]
    return resources.render_template(
        request,
        "smear/cell.html",
        cell=cell,
        result=result,
        answer=answer,
        steps=history,
        original_cell=original_cell,
    )


async def submit_command(request: Request) -> Response:
    """Execute the `SpecimenCommand` in the body, and return the changes since the revision `since`."""
    if request.state.user is None:
        raise HTTPException(401, "log in to correct or sign")
    command = _decode_command(await read_body(request, _check_command_size))

    def execute_and_reply() -> Response:
        outcome = send_review(
            get_resources(request).data_directory,
            ReviewRequest(request.path_params["id"], request.state.user, command),
        )
        if outcome.refusal:
            raise CommandRefusedError(outcome.refusal)
        return JSONResponse(
            collect_changes(request)
            | {"step": outcome.step, "undone": outcome.cells, "opened": outcome.opened}
        )

    return await run_in_threadpool(execute_and_reply)


def _check_command_size(size_bytes: int) -> None:
    if size_bytes > _MAX_COMMAND_BYTES:
        raise HTTPException(413, f"the request has more than {_MAX_COMMAND_BYTES:,} bytes")

"""A scan's outlines, downloads and report, and the list of unsigned scans."""

import io
from typing import Annotated
from urllib.parse import quote

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from benchside.journal.originals import load_original
from benchside.journal.search import load_result
from benchside.kinds.scan.review.queries import list_unsigned_scans, load_review
from benchside.kinds.scan.review.state import ScanReview
from benchside.kinds.scan.spec import SCAN
from benchside.kinds.scan.volumes.naming import get_stem
from benchside.kinds.scan.web.contours import load_contours
from benchside.kinds.scan.web.formatting import get_initial_slice_index
from benchside.page.resources import get_resources, load_kind_context

_SCANS_PER_PAGE, _MAX_REPORT_SLICES = 50, 8


class _OutlineQuery(msgspec.Struct):
    part: Annotated[int, msgspec.Meta(ge=0)] = 0
    rejected: str = ""
    """The numbers of the rejected foci, joined by hyphens."""


class _ListQuery(msgspec.Struct):
    page: Annotated[int, msgspec.Meta(ge=1)] = 1


def list_scans(request: Request) -> Response:
    resources = get_resources(request)
    page = msgspec.convert(dict(request.query_params), _ListQuery, strict=False).page
    with resources.open_journal() as journal:
        reviews = list_unsigned_scans(journal, offset=(page - 1) * _SCANS_PER_PAGE, limit=_SCANS_PER_PAGE + 1)
        return resources.render_template(
            request,
            "scan/scans.html",
            reviews=reviews[:_SCANS_PER_PAGE],
            page=page,
            has_more=len(reviews) > _SCANS_PER_PAGE,
            kind_context=load_kind_context(journal),
        )


def get_outline(request: Request) -> Response:
    """Return the outlines of one slice as an SVG image of the size of its JPEG."""
    resources, image_id = get_resources(request), request.path_params["id"]
    query = msgspec.convert(dict(request.query_params), _OutlineQuery, strict=False)
    with resources.open_journal() as journal:
        is_scan = SCAN.owns_result(load_result(journal, image_id))
        all_contours = load_contours(resources, journal, image_id) if is_scan else []
    if query.part >= len(all_contours):
        raise HTTPException(404, "the slice is not stored any more, or cannot be shown")
    image = resources.templates.get_template("scan/outline.svg").render(
        contours=all_contours[query.part],
        rejected=query.rejected.split("-"),
        is_numbered=any(number > 1 for contours in all_contours for number in contours.polygons),
    )
    return Response(image, media_type="image/svg+xml", headers={"Cache-Control": "private, max-age=60"})


def show_report(request: Request) -> Response:
    resources, image_id = get_resources(request), request.path_params["id"]
    with resources.open_journal() as journal:
        review = load_review(journal, image_id)
        all_contours = load_contours(resources, journal, image_id)
        lesion_indices = [
            index
            for index, contours in enumerate(all_contours)
            if review.kept_foci.keys() & contours.polygons
        ]
        return resources.render_template(
            request,
            "scan/report.html",
            review=review,
            lesion_indices=lesion_indices,
            shown_indices=_select_report_slices(review, lesion_indices) if all_contours else [],
            printed_at=resources.clock(),
            kind_context=load_kind_context(journal),
        )


def _select_report_slices(review: ScanReview, lesion_indices: list[int]) -> list[int]:
    """Return the slices through the largest foci, then evenly spaced ones of `lesion_indices`."""
    focus_indices = list(dict.fromkeys(focus.slice for focus in review.kept_foci.values()))
    indices = focus_indices[: _MAX_REPORT_SLICES // 2] or [get_initial_slice_index(review.result)]
    other_indices = [index for index in lesion_indices if index not in indices]
    count = min(len(other_indices), _MAX_REPORT_SLICES - len(indices))
    return sorted(indices + [other_indices[step * len(other_indices) // count] for step in range(count)])


def download_mask(request: Request) -> Response:
    from benchside.kinds.scan.review.mask import encode_reviewed_mask

    review = _load_lesion_review(request)
    mask = encode_reviewed_mask(review, get_resources(request).options.limits)
    return _build_download(review, ".mask.nii.gz", mask, "application/gzip")


def download_segmentation(request: Request) -> Response:
    from benchside.kinds.scan.pacs.segmentation import build_segmentation

    resources, review, stream = get_resources(request), _load_lesion_review(request), io.BytesIO()
    if not review.is_dicom:
        raise HTTPException(404, "only a DICOM study has a DICOM SEG")
    with resources.jpeg_cache.large_input_lock, resources.open_journal() as journal:
        data = load_original(journal, resources.data_directory, review.image_id)
        build_segmentation(review, data, resources.options.limits).save_as(stream)
    return _build_download(review, ".seg.dcm", stream.getvalue(), "application/dicom")


def _load_lesion_review(request: Request) -> ScanReview:
    with get_resources(request).open_journal() as journal:
        review = load_review(journal, request.path_params["id"])
    if review.result.lesion is None:
        raise HTTPException(404, "this result has no mask")
    return review


def _build_download(review: ScanReview, suffix: str, content: bytes, media_type: str) -> Response:
    file_name = quote(get_stem(review.result.id).rpartition("/")[2] + suffix, safe="")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{file_name}"}
    return Response(content, media_type=media_type, headers=headers)

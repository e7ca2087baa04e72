"""Presents scans on the page and in the commands."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from benchside.kinds.base import Presenter
from benchside.kinds.scan.review.state import ScanReview
from benchside.kinds.scan.studies.inputs import group_scan_files
from benchside.kinds.scan.volumes.naming import GENERIC_NAME_PATTERN
from benchside.kinds.scan.web.formatting import (
    describe_lesion,
    describe_review,
    format_ranges,
    get_initial_slice_index,
)

if TYPE_CHECKING:
    from pathlib import Path
    from sqlite3 import Connection

    from starlette.routing import Route

    from benchside.bundle.manifest import Manifest
    from benchside.config import Config
    from benchside.doctor.finding import Finding
    from benchside.imaging.decode import ImageArray
    from benchside.imaging.files import AnalysisInput
    from benchside.imaging.limits import Limits
    from benchside.inference.options import AnalysisOptions
    from benchside.page.rendition import Rendition
    from benchside.page.resources import Resources
    from benchside.results import Result
    from benchside.storage.data_directory import DataDirectory

_MAX_OVERVIEW_SCANS = 6


def _is_not_ruled_out(result: Result) -> bool:
    """Return whether `result` is of a volume whose label would wrongly read as negative."""
    return bool(result.slices) and (result.status, result.label) == ("uncertain", "no_lesion_visible")


class ScanPresenter(Presenter):
    web_package = "benchside.kinds.scan.web"

    def format_summary(self, result: Result) -> str:
        if result.lesion and _is_not_ruled_out(result):
            return ""
        summary, lesion = super().format_summary(result), result.lesion
        if lesion and lesion.foci:
            count, side = len(lesion.foci), "both sides" if lesion.side == "both" else lesion.side
            summary += f" ({lesion.ml:g} ml, {side}, {count} {'focus' if count == 1 else 'foci'})"
        return summary

    def format_headline(self, result: Result, context: Mapping[str, Any]) -> str | None:
        return describe_review(ScanReview(0, result)) if result.lesion or _is_not_ruled_out(result) else None

    def shows_probabilities(self, result: Result) -> bool:
        """Return False where they would read as the probability of a stroke, or of its absence."""
        return result.lesion is None and not _is_not_ruled_out(result)

    def render_images(
        self,
        data: bytes,
        result: Result,
        rendition: Rendition,
        data_directory: DataDirectory,
        options: AnalysisOptions,
    ) -> dict[Rendition, bytes] | None:
        from benchside.kinds.scan.web.slices import render_slices

        return render_slices(data, result, rendition, data_directory, options)

    def has_overlay(self, result: Result) -> bool:
        return bool(result.lesion or result.lesion_map)

    def draw_overlay(
        self, data: bytes, result: Result, manifest: Manifest, options: AnalysisOptions
    ) -> ImageArray:
        from benchside.kinds.scan.volumes.display import draw_overview, iter_display_slices

        assert manifest.mri is not None
        return draw_overview(
            list(iter_display_slices(data, result, manifest.mri, options.volumes, options.limits))
        )

    def supports_masks(self, manifest: Manifest) -> bool:
        return bool(manifest.mri and manifest.mri.lesions)

    def get_mask(self, result: Result) -> bytes | None:
        return result.lesion.mask if result.lesion else None

    def group_files(
        self, files: Sequence[Path], manifest: Manifest | None, limits: Limits, root: Path | None
    ) -> Sequence[AnalysisInput]:
        return group_scan_files(files, manifest.mri if manifest else None, limits, root)

    def get_routes(self, resources: Resources) -> Sequence[Route]:
        from benchside.kinds.scan.web.routes import ROUTES

        return ROUTES

    def get_template_filters(self) -> dict[str, Callable[..., Any]]:
        filters = get_initial_slice_index, describe_lesion, describe_review, format_ranges
        return {function.__name__: function for function in filters}

    def load_template_context(self, journal: Connection) -> dict[str, Any]:
        from benchside.kinds.scan.review import queries
        from benchside.kinds.scan.web import pacs_details

        return {
            "generic_name_pattern": GENERIC_NAME_PATTERN,
            "load_review": partial(queries.load_review, journal),
            "find_successor": partial(queries.find_successor, journal),
            "list_unsigned_scans": partial(queries.list_unsigned_scans, journal, limit=_MAX_OVERVIEW_SCANS),
            "load_pacs_state": partial(pacs_details.load_pacs_state, journal),
            "read_accession_number": partial(pacs_details.read_accession_number, journal),
        }

    def run_checks(self, config: Config) -> Iterable[Finding]:
        if config.dicom is None:
            return ()
        from benchside.kinds.scan.pacs.checks import check_pacs

        return check_pacs(config, config.dicom)

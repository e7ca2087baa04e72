"""Presents smears and their counts on the page and in the commands."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import msgspec

from benchside.kinds.base import Presenter
from benchside.kinds.smear.classes import DISPLAY_NAMES, sort_labels
from benchside.kinds.smear.counts import queries
from benchside.kinds.smear.counts.cells import load_field_result
from benchside.kinds.smear.counts.fields import get_field_scale
from benchside.kinds.smear.counts.recount import URGENCY_COULD_BE_FLAGGED, URGENCY_FLAGGED, URGENCY_OPEN
from benchside.kinds.smear.web import formatting
from benchside.kinds.smear.web.lis_context import load_lis_state
from benchside.specimens.queries import find_image_specimen, find_image_specimen_name

if TYPE_CHECKING:
    from pathlib import Path
    from sqlite3 import Connection

    from starlette.routing import Route

    from benchside.config import Config
    from benchside.doctor.finding import Finding
    from benchside.inference.options import AnalysisOptions
    from benchside.journal.search import ResultFilter
    from benchside.page.rendition import Rendition
    from benchside.page.resources import Resources
    from benchside.results import Result
    from benchside.storage.data_directory import DataDirectory

_MAX_OVERVIEW_COUNTS = 6


class SmearPresenter(Presenter):
    web_package = "benchside.kinds.smear.web"
    label_names = DISPLAY_NAMES

    def format_summary(self, result: Result) -> str:
        if result.cells is None:
            return super().format_summary(result)
        summary = f"field of {len(result.cells)} white cell{'s' * (len(result.cells) != 1)}"
        if result.status != "ok" or not result.cells:
            return summary
        labels = Counter(cell.label for cell in result.cells)
        return f"{summary} ({', '.join(f'{count} {label}' for label, count in labels.most_common())})"

    def format_headline(self, result: Result, context: Mapping[str, Any]) -> str | None:
        return (
            None if result.cells is None else formatting.format_field_headline(result.cells, context["rules"])
        )

    def format_message(self, result: Result) -> str | None:
        return formatting.format_cell_reasons(result.cells or ()) or result.message

    def render_images(
        self,
        data: bytes,
        result: Result,
        rendition: Rendition,
        data_directory: DataDirectory,
        options: AnalysisOptions,
    ) -> dict[Rendition, bytes] | None:
        from benchside.kinds.smear.web.tiles import render_tiles

        return render_tiles(data, result, rendition, options)

    def has_overlay(self, result: Result) -> bool:
        return result.cells is not None

    def get_routes(self, resources: Resources) -> list[Route]:
        from benchside.kinds.smear.web.routes import build_routes

        return build_routes(resources)

    def get_template_filters(self) -> dict[str, Callable[..., Any]]:
        return {
            "sort_labels": sort_labels,
            "to_builtins": msgspec.to_builtins,
            "get_field_scale": get_field_scale,
            "get_group_key": formatting.get_group_key,
            "describe_corrections": formatting.describe_corrections,
        }

    def load_template_context(self, journal: Connection) -> dict[str, Any]:
        urgencies = URGENCY_FLAGGED, URGENCY_COULD_BE_FLAGGED, URGENCY_OPEN
        return {
            "rules": queries.load_rules(journal),
            "load_lis_state": partial(load_lis_state, journal),
            "load_cells": partial(queries.load_image_cells, journal),
            "load_field": partial(load_field_result, journal),
            "find_specimen": partial(find_image_specimen, journal),
            "find_specimen_name": partial(find_image_specimen_name, journal),
            "count_open_specimens": partial(queries.count_specimens, journal, urgencies),
            "list_open_counts": partial(
                queries.list_counts, journal, urgencies=urgencies, limit=_MAX_OVERVIEW_COUNTS
            ),
        }

    def is_flagged(self, result: Result, context: Mapping[str, Any]) -> bool:
        return any(part.label in context["rules"].flag_labels for part in (result, *(result.cells or ())))

    def export_reviews(
        self, journal: Connection, config: Config, query: ResultFilter, output_directory: Path
    ) -> None:
        from benchside.kinds.smear.commands.export import export_cells

        export_cells(journal, config, query, output_directory)

    def run_checks(self, config: Config) -> Iterable[Finding]:
        from benchside.kinds.smear.lis.checks import check_lis

        return check_lis(config)

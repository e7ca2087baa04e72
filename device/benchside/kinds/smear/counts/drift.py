"""A model's weekly uncertain and overruled rates, and significant increases, as after a new lamp or stain."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from benchside.client.control import Drift, WeeklyCounts
from benchside.kinds.smear.classes import PARENT_CLASSES
from benchside.results import format_timestamp

_WEEK_S, _WEEK_COUNT, _BASELINE_WEEKS = 7 * 86_400, 8, 4
# The epoch began on a Thursday, and a week begins on Monday.
_FIRST_MONDAY_S = 4 * 86_400
# A significant increase needs this many cells in each period, and this difference, ratio and number of
# standard errors.
_MIN_CELLS, _MIN_DIFFERENCE, _MIN_RATIO, _MIN_STANDARD_ERRORS = 100, 0.05, 1.5, 3


class _CellGroup(NamedTuple):
    """The cell counts of one specimen, week and model version."""

    model: str
    version: str
    weeks_ago: int
    specimen: int | None
    cells: int
    uncertain: int
    checked: int
    overruled: int


def measure_drift(db: Connection, current_versions: Mapping[str, str], *, now: float) -> dict[str, Drift]:
    """Return the drift of each model with results in recent weeks. `current_versions` is keyed by model."""
    end = _FIRST_MONDAY_S + _WEEK_S * ((now - _FIRST_MONDAY_S) // _WEEK_S + 1)
    by_model: dict[str, list[_CellGroup]] = defaultdict(list)
    for group in _query_cell_groups(db, end):
        by_model[group.model].append(group)
    return {
        model: Drift(_sum_by_week(groups, end), list(_describe_increases(groups, current_versions[model])))
        for model, groups in by_model.items()
        if model in current_versions
    }


def count_human_labelled(db: Connection) -> dict[str, tuple[int, int]]:
    """Return, for each model, the number of cells that a person labelled or confirmed, and of their
    specimens.
    """
    query = """SELECT model, sum(tallies.count), count(DISTINCT specimen_id) FROM tallies
        JOIN specimens ON id = specimen_id WHERE state = 'reviewed' AND tallies.count GROUP BY model"""
    return {model: (cell_count, specimen_count) for model, cell_count, specimen_count in db.execute(query)}


def _query_cell_groups(db: Connection, end: float) -> list[_CellGroup]:
    """Return the counts up to `end`. A subclass of the model's label, such as a band neutrophil, is no
    overrule.
    """
    period_sql, week_sql = (
        "received >= :start AND received < :end",
        f"CAST((:end - received - 1e-3) / {_WEEK_S} AS INT)",
    )
    # The LIMIT keeps SQLite from merging the two queries, and then sorting every result's whole JSON.
    rows = db.execute(
        f"""SELECT results.model, version, {week_sql}, specimens.id, count(*),
            sum(model_status = 'uncertain'),
            sum(model_status = 'ok') * (signature_id NOT NULL OR max(review_id) NOT NULL),
            sum(model_status = 'ok' AND cells.state = 'reviewed' AND label != model_label
                AND model_label IS NOT (SELECT value FROM json_each(:held_by) WHERE key = label))
        FROM results CROSS JOIN specimen_images USING (image_id)
        CROSS JOIN cells USING (specimen_id, image_id)
        JOIN specimens ON specimens.id = specimen_id WHERE {period_sql} AND NOT withdrawn
        GROUP BY 1, 2, 3, 4
        UNION ALL
        SELECT model, version, week, NULL, count(*), sum(uncertain), 0, 0
        FROM (SELECT model, json_extract(CAST(body AS TEXT), '$.model.version') AS version,
                {week_sql} AS week, status = 'uncertain' AS uncertain
            FROM results WHERE {period_sql} AND +specimen IS NULL AND +status != 'rejected' LIMIT -1)
        GROUP BY 1, 2, 3""",
        {
            "start": end - _WEEK_COUNT * _WEEK_S,
            "end": end,
            "held_by": msgspec.json.encode(PARENT_CLASSES).decode(),
        },
    )
    return [_CellGroup(*row) for row in rows]


def _sum_by_week(groups: Sequence[_CellGroup], end: float) -> list[WeeklyCounts]:
    oldest = max(group.weeks_ago for group in groups)
    weeks = [
        WeeklyCounts(format_timestamp(end - (weeks_ago + 1) * _WEEK_S)[:10])
        for weeks_ago in range(oldest + 1)
    ]
    for group in groups:
        week = weeks[group.weeks_ago]
        week.cells += group.cells
        week.uncertain += group.uncertain
        week.checked += group.checked
        week.overruled += group.overruled
    return weeks[::-1]


def _describe_increases(groups: Sequence[_CellGroup], version: str) -> Iterator[str]:
    """Compare this week, or the last if this one has too few cells, with the weeks before.

    Only the results of `version` count as recent, so a new version starts afresh.
    """
    for description, count_field, total_field in (
        ("uncertain cells", "uncertain", "cells"),
        ("overruled answers", "overruled", "checked"),
    ):
        rates = [(group, getattr(group, count_field), getattr(group, total_field)) for group in groups]
        for weeks_ago in (0, 1):
            baseline_rates = [
                rate for rate in rates if weeks_ago < rate[0].weeks_ago <= weeks_ago + _BASELINE_WEEKS
            ]
            recent_rates = [
                rate for rate in rates if (rate[0].weeks_ago, rate[0].version) == (weeks_ago, version)
            ]
            baseline_count, baseline_total = _sum_rates(baseline_rates)
            if baseline_total < _MIN_CELLS or not recent_rates:
                continue
            # One patient's unusual cells are not drift, so the increase must hold without the worst specimen.
            specimen_rates = [rate for rate in recent_rates if rate[0].specimen is not None]
            worst = max(
                specimen_rates,
                key=lambda rate: rate[1] - rate[2] * baseline_count / baseline_total,
                default=None,
            )
            trimmed_count, trimmed_total = _sum_rates([rate for rate in recent_rates if rate is not worst])
            if trimmed_total < _MIN_CELLS:
                continue
            if _is_significant_increase(trimmed_count, trimmed_total, baseline_count, baseline_total):
                recent_count, recent_total = _sum_rates(recent_rates)
                yield (
                    f"{description} have risen from {baseline_count / baseline_total:.0%} to "
                    f"{recent_count / recent_total:.0%}"
                )
            break


def _sum_rates(rates: Sequence[tuple[_CellGroup, int, int]]) -> tuple[int, int]:
    return sum(rate[1] for rate in rates), sum(rate[2] for rate in rates)


def _is_significant_increase(count: int, total: int, baseline_count: int, baseline_total: int) -> bool:
    rate, baseline_rate, pooled_rate = (
        count / total,
        baseline_count / baseline_total,
        (count + baseline_count) / (total + baseline_total),
    )
    standard_error = math.sqrt(pooled_rate * (1 - pooled_rate) * (1 / total + 1 / baseline_total))
    return rate >= baseline_rate * _MIN_RATIO and rate - baseline_rate >= max(
        _MIN_DIFFERENCE, _MIN_STANDARD_ERRORS * standard_error
    )

"""The CSV that `classify` and `results` print."""

import sys
from collections.abc import Iterable, Iterator

from benchside.results import Cell, Result
from benchside.tables.writing import write_table

_COLUMNS = (
    *("received_at", "id", "specimen", "model", "model_version", "status", "label", "probability"),
    *("reason", "message", "cells", "box", "source", "sha256", "device", "precision", "total_ms"),
    *("ml", "side", "foci", "low_adc_ml"),
)


def print_result_table(results: Iterable[Result], *, row_per_cell: bool = False) -> None:
    """Print one row for each of `results`, or with `row_per_cell` for each cell of a field."""
    write_table(sys.stdout, _COLUMNS, (row for result in results for row in _iter_rows(result, row_per_cell)))
    sys.stdout.flush()


def _iter_rows(result: Result, row_per_cell: bool) -> Iterator[tuple[object, ...]]:
    parts: Iterable[Cell | Result] = result.cells if row_per_cell and result.cells else [result]
    lesion = result.lesion
    for part in parts:
        yield (
            *(result.received_at, result.id, result.specimen, result.model.name, result.model.version),
            *(part.status, part.label, (part.probabilities or {}).get(part.label or "")),
            *(part.reason, part.message),
            None if result.cells is None else len(result.cells),
            " ".join(map(str, part.box)) if isinstance(part, Cell) else None,
            *(result.source, result.sha256, result.device, result.precision, result.timing_ms.total),
            *((lesion.ml, lesion.side, len(lesion.foci), lesion.low_adc_ml) if lesion else (None,) * 4),
        )

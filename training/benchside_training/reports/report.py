"""The report data model and its output: one self-contained HTML page, and a JSON file beside it."""

from __future__ import annotations

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import jinja2
import msgspec
import numpy as np
from numpy.typing import NDArray

REPORT_SCHEMA = 1


@dataclass(frozen=True)
class ReportTable:
    """A table whose cells are rendered with `str`. The first cell of a row is its header."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    caption: str = ""
    visible_row_count: int = 15
    """Rows beyond this count are collapsed until the reader expands them."""


@dataclass(frozen=True)
class Figure:
    svg: bytes
    caption: str


@dataclass(frozen=True)
class Thumbnail:
    pixels: NDArray[np.uint8]
    """Grey or BGR."""
    title: str
    details: Sequence[str] = ()


@dataclass(frozen=True)
class Gallery:
    thumbnails: Sequence[Thumbnail]


@dataclass(frozen=True)
class Headline:
    """The few metrics that a reader should see first, by name."""

    metrics: Mapping[str, str]


Block = ReportTable | Figure | Gallery | Headline


@dataclass(frozen=True)
class ReportSection:
    title: str
    text: str = ""
    blocks: Sequence[Block] = ()


@dataclass(frozen=True)
class ScoreReport:
    title: str
    warnings: Sequence[str] = ()
    """Caveats that apply to every metric. Shown first."""
    facts: Mapping[str, object] = field(default_factory=dict)
    """Which model was scored, and on which data."""
    sections: Sequence[ReportSection] = ()
    data: Mapping[str, object] = field(default_factory=dict)
    """The JSON's own content: anything that msgspec can encode, and NumPy values."""


def write_report(report: ScoreReport, report_path: Path) -> Path:
    """Write the HTML to `report_path` and the JSON under the same stem. Return the JSON's path."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        kind=lambda block: type(block).__name__,
        base64=lambda data: base64.b64encode(data).decode(),
        png=lambda pixels: cv2.imencode(".png", pixels)[1].tobytes(),
    )
    report_path.parent.mkdir(parents=True, exist_ok=True)
    report_path.write_text(templates.get_template("report.html").render(report=report), encoding="utf-8")
    json_path = report_path.with_suffix(".json")
    json_path.write_bytes(encode_report_json(report))
    return json_path


def encode_report_json(report: ScoreReport) -> bytes:
    header = {
        "schema": REPORT_SCHEMA,
        "title": report.title,
        "warnings": report.warnings,
        "facts": report.facts,
    }
    return msgspec.json.format(msgspec.json.encode({**header, **report.data}, enc_hook=_to_builtin)) + b"\n"


def _to_builtin(value: object) -> object:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else str(value)

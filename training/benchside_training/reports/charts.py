"""The charts of a report, drawn as SVG."""

from __future__ import annotations

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import matplotlib
import matplotlib.figure
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from benchside_training.reports.report import Figure
from benchside_training.scoring.intervals import divide_or_nan, resample_patients
from benchside_training.scoring.metrics import CalibrationBin, compute_auroc, compute_roc_curve

_GUIDE_LINE_COLOUR = "#9aa5b1"


@contextmanager
def _open_svg_axes(svg: io.BytesIO, x_label: str, y_label: str, size: tuple[float, float]) -> Iterator[Axes]:
    # Labels are user text, in which a dollar sign must not start a formula. The salt makes the SVG
    # reproducible.
    style = {"text.parse_math": False, "svg.hashsalt": "benchside", "font.size": 9.5}
    with matplotlib.rc_context(style):  # type: ignore[arg-type, unused-ignore]
        figure = matplotlib.figure.Figure(figsize=size, layout="constrained")
        axes = figure.add_subplot(xlabel=x_label, ylabel=y_label)
        axes.spines[["top", "right"]].set_visible(False)
        yield axes
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))


def draw_roc_chart(
    curves: Mapping[str, tuple[ArrayLike, ArrayLike]],
    *,
    caption: str = "ROC curves, with the area under each.",
    patients: Sequence[str] | None = None,
) -> Figure:
    """Draw one curve per (truth, score) pair. With `patients`, the first gets a 95% confidence band."""
    svg = io.BytesIO()
    with _open_svg_axes(svg, "false alarms (1 - specificity)", "sensitivity", (4.9, 4.1)) as axes:
        axes.plot([0, 1], [0, 1], color=_GUIDE_LINE_COLOUR, linestyle=":")
        for index, (name, (truth, score)) in enumerate(curves.items()):
            label = f"{name}: {compute_auroc(truth, score):.3f}"
            axes.plot(*compute_roc_curve(truth, score), label=label, linestyle="-" if index < 10 else "--")
        if patients is not None:
            truth, score = map(np.asarray, next(iter(curves.values())))
            grid = np.linspace(0, 1, 201)
            two_class_resamples = [
                rows for rows in resample_patients(patients, resample_count=300) if 0 < truth[rows].mean() < 1
            ]
            resampled_curves = [
                np.interp(grid, *compute_roc_curve(truth[rows], score[rows])) for rows in two_class_resamples
            ]
            if resampled_curves:
                axes.fill_between(
                    grid, *np.percentile(resampled_curves, [2.5, 97.5], axis=0), alpha=0.18, linewidth=0
                )
        axes.legend(loc="lower right", frameon=False, fontsize=8.5)
    return Figure(svg.getvalue(), caption)


def draw_calibration_chart(bins: Sequence[CalibrationBin], *, x_label: str, caption: str) -> Figure:
    svg = io.BytesIO()
    with _open_svg_axes(svg, x_label, "how often it was true", (4.9, 4.1)) as axes:
        axes.plot([0, 1], [0, 1], color=_GUIDE_LINE_COLOUR, linestyle=":")
        predicted = [calibration_bin.predicted for calibration_bin in bins]
        lows, highs = (
            [calibration_bin.observed.low for calibration_bin in bins],
            [calibration_bin.observed.high for calibration_bin in bins],
        )
        axes.vlines(predicted, lows, highs, alpha=0.45)
        axes.plot(predicted, [calibration_bin.observed.value for calibration_bin in bins], marker="o")
        for calibration_bin in bins:
            point = (calibration_bin.predicted, calibration_bin.observed.value)
            axes.annotate(
                str(calibration_bin.cases), point, xytext=(5, -10), textcoords="offset points", fontsize=8
            )
    return Figure(svg.getvalue(), caption)


def draw_confusion_chart(labels: Sequence[str], counts: Sequence[Sequence[int]]) -> Figure:
    svg, matrix = io.BytesIO(), np.array(counts)
    row_fractions = np.nan_to_num(divide_or_nan(matrix, matrix.sum(axis=1, keepdims=True)))
    side = 1.7 + 0.36 * len(labels) + 0.06 * max(map(len, labels))
    with _open_svg_axes(svg, "label given", "truth", (side + 0.4, side)) as axes:
        axes.pcolormesh(row_fractions, cmap="Blues", vmin=0, vmax=1)
        axes.invert_yaxis()
        tick_positions = np.arange(len(labels)) + 0.5
        axes.set_xticks(tick_positions, labels, rotation=40, ha="right", rotation_mode="anchor")
        axes.set_yticks(tick_positions, labels)
        for row, column in np.argwhere(matrix):
            colour, count = (
                "white" if row_fractions[row, column] > 0.55 else "black",
                str(matrix[row, column]),
            )
            axes.text(column + 0.5, row + 0.5, count, ha="center", va="center", color=colour)
    return Figure(svg.getvalue(), "Confusion matrix. The shade is the share of the row.")


def draw_line_chart(
    lines: Mapping[str, tuple[ArrayLike, ArrayLike]], *, x_label: str, y_label: str, caption: str
) -> Figure:
    """Draw one line per (x, y) pair, such as loss against epoch."""
    svg = io.BytesIO()
    with _open_svg_axes(svg, x_label, y_label, (4.9, 3.2)) as axes:
        for name, (x, y) in lines.items():
            axes.plot(x, y, label=name, marker=".")
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
        axes.legend(frameon=False)
    return Figure(svg.getvalue(), caption)


def draw_scatter_chart(truth: ArrayLike, predicted: ArrayLike, *, unit: str = "") -> Figure:
    svg, suffix = io.BytesIO(), f" ({unit})" if unit else ""
    with _open_svg_axes(svg, f"truth{suffix}", f"predicted{suffix}", (4.9, 4.1)) as axes:
        value_range = [np.min(truth), np.max(truth)]
        axes.plot(value_range, value_range, color=_GUIDE_LINE_COLOUR, linestyle=":")
        axes.scatter(truth, predicted, s=14, alpha=0.6, linewidths=0)
    return Figure(svg.getvalue(), "One point a case. A perfect model would lie on the dotted line.")

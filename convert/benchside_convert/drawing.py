"""Draws a net from top to bottom. Caffe's `draw_net` needs Graphviz, and shows no shapes."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch

from benchside_convert.inspection import LayerRow, NetSummary, format_shape

# In inches.
_BOX_WIDTH, _BOX_HEIGHT, _COLUMN_PITCH, _ROW_PITCH, _MARGIN = 2.7, 0.58, 3.0, 0.85, 0.9
_COLOURS = {"Input": "#e5e7eb", "Convolution": "#cfe3fa", "InnerProduct": "#e0d4f7", "Pooling": "#fde3c0"}
_OTHER_COLOUR, _LINE_COLOUR = "#d8f0dc", "#374151"
_MAX_LINE_LENGTH = 44


@dataclass
class _Box:
    """A layer, together with the following layers that operate in place on its output."""

    layers: list[LayerRow]
    sources: list["_Box"]
    depth: int
    x: float = 0.0

    @property
    def y(self) -> float:
        return -self.depth * _ROW_PITCH


def draw_net(inspection: NetSummary, path: Path) -> None:
    """Draw `inspection` to `path`, in the format of its suffix: `.svg`, `.png` or `.pdf`."""
    boxes = _compute_layout(inspection.layers)
    half_width = max(abs(box.x) for box in boxes) + _BOX_WIDTH / 2 + _MARGIN
    bottom, top = min(box.y for box in boxes) - _ROW_PITCH * 0.6, _ROW_PITCH * 1.2
    figure = Figure(figsize=(2 * half_width, top - bottom))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-half_width, half_width), ylim=(bottom, top))
    axes.set_axis_off()
    title = f"{inspection.name}: {inspection.parameters:,} parameters"
    axes.text(0, _ROW_PITCH * 0.8, title, ha="center", va="center", weight="bold", parse_math=False)
    for box in boxes:
        first_layer = box.layers[0]
        corner = (box.x - _BOX_WIDTH / 2, box.y - _BOX_HEIGHT / 2)
        colour = _COLOURS.get(first_layer.type, _OTHER_COLOUR)
        axes.add_patch(
            FancyBboxPatch(
                corner,
                _BOX_WIDTH,
                _BOX_HEIGHT,
                "round,pad=0,rounding_size=0.08",
                fc=colour,
                ec=_LINE_COLOUR,
                zorder=2,
            )
        )
        lines = (
            first_layer.name,
            " + ".join(layer.type for layer in box.layers),
            ", ".join(map(format_shape, first_layer.shapes)),
        )
        for line, y_offset, weight in zip(lines, (0.17, 0, -0.17), ("bold", "normal", "normal"), strict=True):
            text = line if len(line) <= _MAX_LINE_LENGTH else f"{line[: _MAX_LINE_LENGTH - 3]}..."
            axes.text(
                box.x,
                box.y + y_offset,
                text,
                ha="center",
                va="center",
                size=8,
                weight=weight,
                parse_math=False,
            )
        for source in box.sources:
            axes.add_patch(_create_arrow(source, box))
    # Keep SVG text as text elements, so that layer names are searchable.
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path, dpi=100)


def _compute_layout(layers: list[LayerRow]) -> list[_Box]:
    boxes: list[_Box] = []
    box_by_layer: dict[str, _Box] = {}
    for layer in layers:
        if layer.type == "Split":
            continue
        sources = [box_by_layer[name] for name in layer.reads]
        if layer.in_place:
            sources[0].layers.append(layer)
            box_by_layer[layer.name] = sources[0]
        else:
            box_by_layer[layer.name] = _Box(
                [layer], sources, max((box.depth + 1 for box in sources), default=0)
            )
            boxes.append(box_by_layer[layer.name])
    widths, placed_counts = Counter(box.depth for box in boxes), Counter[int]()
    for box in boxes:
        box.x = (placed_counts[box.depth] - (widths[box.depth] - 1) / 2) * _COLUMN_PITCH
        placed_counts[box.depth] += 1
    return boxes


def _create_arrow(source: _Box, target: _Box) -> FancyArrowPatch:
    """Create the arrow from `source` to `target`. If it skips rows, it curves right of the boxes between."""
    if target.depth - source.depth == 1:
        start, end, curvature = (
            (source.x, source.y - _BOX_HEIGHT / 2),
            (target.x, target.y + _BOX_HEIGHT / 2),
            0.0,
        )
    else:
        start, end = (source.x + _BOX_WIDTH / 2, source.y), (target.x + _BOX_WIDTH / 2, target.y)
        curvature = -1.2 / (source.y - target.y)
    return FancyArrowPatch(
        start,
        end,
        arrowstyle="-|>",
        mutation_scale=9,
        color=_LINE_COLOUR,
        shrinkA=0,
        shrinkB=0,
        connectionstyle=f"arc3,rad={curvature}",
    )

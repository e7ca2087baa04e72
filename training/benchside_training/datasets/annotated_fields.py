"""Reads a table of boxes or points on the objects in microscope fields."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchside.errors import DataError
from benchside.kinds.smear.classes import ARTEFACT, DISPLAY_NAMES
from benchside.tables import normalize_name, read_table
from benchside_training.datasets.samples import Sample

WHITE_CLASS, RED_CLASS, PLATELET_CLASS = "wbc", "rbc", "platelet"
# An unknown name is refused: it may be a white cell's, which must not be taught as a non-cell.
_NAMES_BY_CLASS = {
    WHITE_CLASS: (
        "leukocyte",
        "leucocyte",
        "white cell",
        "white blood cell",
        *DISPLAY_NAMES,
        *DISPLAY_NAMES.values(),
    ),
    RED_CLASS: ("erythrocyte", "red cell", "red blood cell"),
    PLATELET_CLASS: ("thrombocyte", "giant platelet"),
    "parasite": (),
    ARTEFACT: ("artifact", "debris"),
}
# The later classes override `DISPLAY_NAMES`, which has platelets and artefacts too.
_CLASS_BY_NAME = {
    normalize_name(name + plural): object_class
    for object_class, names in _NAMES_BY_CLASS.items()
    for name in (object_class, *names)
    for plural in ("", "s")
}
_BOX_COLUMNS = "xmin", "ymin", "xmax", "ymax"


@dataclass(frozen=True)
class AnnotatedField:
    sample: Sample
    discs: dict[str, list[tuple[float, float, float]]]
    """For each class, the x, y and diameter of its objects in pixels. A point has the diameter 0."""


def read_annotated_fields(path: Path, encoding: str | None) -> list[AnnotatedField]:
    """Read the table at `path`: boxes with a `class`, or points `x` and `y` on red cells.

    The name of its directory is the fields' lab.
    """
    table, lab = read_table(path, required=["path"], encoding=encoding), path.absolute().parent.name
    has_boxes = any(map(table.find_column, _BOX_COLUMNS))
    corners = np.column_stack(
        [table.parse_numbers(column) for column in (_BOX_COLUMNS if has_boxes else "xyxy")]
    )
    classes = table.get_required_values("class") if has_boxes else [RED_CLASS] * len(table)
    group_column = table.find_column("patient", "block")
    groups = table.get_text_values(group_column) if group_column else [None] * len(table)
    fields: dict[Path, AnnotatedField] = {}
    for row, (name, class_name, group) in enumerate(
        zip(table.get_required_values("path"), classes, groups, strict=True)
    ):
        left, top, right, bottom = corners[row].tolist()
        if not (left <= right and top <= bottom):
            raise DataError(
                f"{table.format_location(row)}: a coordinate is missing, or a maximum is below its minimum"
            )
        if (object_class := _CLASS_BY_NAME.get(normalize_name(class_name))) is None:
            raise DataError(
                f"{table.format_location(row)}: the class {class_name!r} is unknown; "
                f"write a white cell's type or one of {', '.join(_NAMES_BY_CLASS)}"
            )
        file = path.absolute().parent / name
        sample = Sample(file, "field", f"{lab}/{group}" if group else "", lab=lab)
        fields.setdefault(file, AnnotatedField(sample, {})).discs.setdefault(object_class, []).append(
            ((left + right) / 2, (top + bottom) / 2, (right - left + bottom - top) / 2)
        )
    return list(fields.values())

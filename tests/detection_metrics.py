"""Scores white cell detection against ground-truth bounding boxes."""

import csv
from typing import NamedTuple

import numpy as np

from benchside.inference.analysis import analyse_bytes
from benchside.inference.options import AnalysisOptions


class DetectionScore(NamedTuple):
    fields: int
    cells: int
    found: float
    """The fraction of true boxes that hold the centre of a detected cell."""
    recall: float
    precision: float
    confident_blasts: float
    uncertain: float


def compute_iou(first_box, second_box):
    """Return the intersection over union of two boxes."""
    sides = (
        min(first_box[i] + first_box[i + 2], second_box[i] + second_box[i + 2])
        - max(first_box[i], second_box[i])
        for i in (0, 1)
    )
    intersection = np.prod([max(0, side) for side in sides])
    return intersection / (first_box[2] * first_box[3] + second_box[2] * second_box[3] - intersection)


def count_matches(true_boxes, detected_boxes):
    """Count the `true_boxes` that match a distinct one of `detected_boxes` at IoU 0.5."""
    unmatched = list(detected_boxes)
    for box in true_boxes:
        best = max(unmatched, key=lambda candidate: compute_iou(box, candidate), default=None)
        if best is not None and compute_iou(box, best) >= 0.5:
            unmatched.remove(best)
    return len(detected_boxes) - len(unmatched)


def count_found(true_boxes, detected_boxes):
    """Count the `true_boxes` that hold the centre of one of `detected_boxes`."""
    centres = [(x + width / 2, y + height / 2) for x, y, width, height in detected_boxes]
    return sum(
        any(left <= x <= left + width and top <= y <= top + height for x, y in centres)
        for left, top, width, height in true_boxes
    )


def score_bccd(model, data_directory, step=1):
    """Score every `step`th field of `bccd`."""
    true_boxes = {path: [] for path in sorted((data_directory / "bccd/images").iterdir())}
    with (data_directory / "bccd/boxes.csv").open() as table:
        for row in csv.DictReader(table):
            if row["class"] == "WBC":
                left, top, right, bottom = (int(row[side]) for side in ("xmin", "ymin", "xmax", "ymax"))
                true_boxes[data_directory / "bccd" / row["path"]].append(
                    (left, top, right - left, bottom - top)
                )
    paths, cells, match_count, found_count = list(true_boxes)[::step], [], 0, 0
    for path in paths:
        detected_cells = analyse_bytes(model, path.read_bytes(), AnalysisOptions()).cells or []
        match_count += count_matches(true_boxes[path], [cell.box for cell in detected_cells])
        found_count += count_found(true_boxes[path], [cell.box for cell in detected_cells])
        cells += detected_cells
    true_count = sum(len(true_boxes[path]) for path in paths)
    confident_blasts = sum(cell.label == "blast" and cell.status == "ok" for cell in cells)
    uncertain = sum(cell.status != "ok" for cell in cells)
    return DetectionScore(
        len(paths),
        true_count,
        found_count / true_count,
        match_count / true_count,
        *(count / len(cells) for count in (match_count, confident_blasts, uncertain)),
    )

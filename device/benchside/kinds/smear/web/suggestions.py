"""Asks the model for the class of a cell that a reviewer points at in a field."""

import math

import cv2

from benchside.bundle.store import ModelStore
from benchside.imaging.decode import decode_image
from benchside.kinds.smear.counts.commands import send_smear_request
from benchside.kinds.smear.counts.fields import build_cell_box, get_field_scale
from benchside.kinds.smear.detection.image_ops import build_square_box
from benchside.kinds.smear.detection.slide_image import SlideImage
from benchside.kinds.smear.spec import CellGeometry
from benchside.kinds.smear.unrecorded import AnalysisRequest
from benchside.page.resources import Resources
from benchside.results import Answer, Result


def suggest_label(resources: Resources, data: bytes, result: Result, x: int, y: int) -> str | None:
    """Return the most likely label of the cell at (`x`, `y`) of the field `data`, or None."""
    box, model = build_cell_box(result, x, y), result.model.name
    geometry = ModelStore(resources.data_directory).open_current(model).manifest.fields or CellGeometry()
    # The worker takes the crop to have the configured scale, if there is one.
    side = round(geometry.cell_um / (resources.options.fields.um_per_pixel or geometry.um_per_pixel))
    with resources.jpeg_cache.large_input_lock:
        image = SlideImage(decode_image(data, resources.options.limits)).correct_illumination()
        crop = image.render(
            build_square_box(box, round(geometry.cell_um / get_field_scale(result))), side, side
        )
    request = AnalysisRequest(model, cv2.imencode(".jpg", crop)[1].tobytes())
    answer = send_smear_request(resources.data_directory, request, Answer)
    if not answer.cells:
        return answer.label
    return min(
        answer.cells,
        key=lambda cell: math.hypot(
            2 * cell.box[0] + cell.box[2] - side, 2 * cell.box[1] + cell.box[3] - side
        ),
    ).label

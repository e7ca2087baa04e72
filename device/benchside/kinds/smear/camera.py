"""Applies the scale of a camera that a model was adapted to, to that camera's images alone."""

from benchside.guard.feature_spaces import compute_lab_signature
from benchside.imaging.quality import compute_image_statistics
from benchside.inference.model import Model
from benchside.kinds.smear.detection.framing import Framing, frame_cells
from benchside.kinds.smear.detection.image_ops import Box
from benchside.kinds.smear.detection.slide_image import SlideImage
from benchside.kinds.smear.spec import CellGeometry, FieldOptions

_MAX_COMPARED_CELLS = 5


def frame_for_model(
    model: Model, image: SlideImage, geometry: CellGeometry, options: FieldOptions
) -> tuple[Framing, float | None]:
    """Frame the cells of `image`. Also return the camera's scale, if `image` has its size and colours."""
    if scale := find_camera_scale(model, image):
        framing = frame_cells(model.networks, image, geometry, options, scale)
        if _shows_adapted_lab(model, framing):
            return framing, scale
    return frame_cells(model.networks, image, geometry, options), None


def find_camera_scale(model: Model, image: SlideImage) -> float | None:
    """Return the scale of a camera that `model` was adapted to, if `image` has that camera's size."""
    side, labs = min(image.size), model.manifest.guard.labs if model.manifest.guard else ()
    return next((lab.um_per_pixel for lab in labs if lab.sides[0] <= side <= lab.sides[1]), None)


def _shows_adapted_lab(model: Model, framing: Framing) -> bool:
    boxes: list[Box | None] = [cell.box for cell in (framing.cells or ())[:_MAX_COMPARED_CELLS]]
    crops = (
        framing.preprocess_cell(box, framing.um_per_pixel, model.manifest.preparation)
        for box in boxes or [None]
    )
    return any(
        model.guard.is_adapted_lab(compute_lab_signature(compute_image_statistics(crop))) for crop in crops
    )

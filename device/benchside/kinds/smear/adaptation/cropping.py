"""Crop the labelled cells of one image as the daemon would."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from benchside.errors import InputRejectedError
from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing import preprocess_image
from benchside.inference.model import Model
from benchside.kinds.smear.adaptation.sources import LabelledImage
from benchside.kinds.smear.detection import layout
from benchside.kinds.smear.detection.framing import frame_cells
from benchside.kinds.smear.detection.image_ops import Box
from benchside.kinds.smear.detection.slide_image import SlideImage
from benchside.kinds.smear.spec import FieldOptions
from benchside.reasons import Reason


class CellCrops(NamedTuple):
    crop_at_scale: Callable[[float], list[ImageArray]]
    """Returns each cell's network input, assuming the given scale in µm per pixel."""
    um_per_pixel: float | None = None
    """None for an image that the model takes unchanged."""
    is_scale_guessed: bool = False

    @property
    def crops(self) -> list[ImageArray]:
        return self.crop_at_scale(self.um_per_pixel or 0)


def crop_cells(
    model: Model,
    image: ImageArray,
    labelled_image: LabelledImage,
    field_options: FieldOptions,
    camera_scale: float | None,
) -> CellCrops:
    """Return the crops of the cells of `labelled_image` in `image`. `camera_scale` is the lab's usual
    scale.
    """
    geometry, preprocessing = model.manifest.fields, model.manifest.preparation
    boxes = [cell_label.box for cell_label in labelled_image.cell_labels if cell_label.box]
    field_options = FieldOptions(
        layout=field_options.layout, um_per_pixel=labelled_image.um_per_pixel or field_options.um_per_pixel
    )
    if geometry is None or (not boxes and layout.matches_training_layout(image, geometry, field_options)):
        return CellCrops(lambda _: [preprocess_image(image, preprocessing)])
    if boxes:
        field_options = FieldOptions(layout="field", um_per_pixel=field_options.um_per_pixel)
    framing = frame_cells(model.networks, SlideImage(image), geometry, field_options, camera_scale)
    cell_boxes: Sequence[Box | None] = boxes or (
        [None] if framing.cells is None else [cell.box for cell in framing.cells]
    )
    if len(cell_boxes) != len(labelled_image.cell_labels):
        raise InputRejectedError(Reason.NO_CELLS, "the picture does not show exactly one white cell")
    return CellCrops(
        lambda scale: [framing.preprocess_cell(box, scale, preprocessing) for box in cell_boxes],
        framing.um_per_pixel,
        framing.is_scale_guessed,
    )

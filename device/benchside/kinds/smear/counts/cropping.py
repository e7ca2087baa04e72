"""Crop a counted cell from its stored image, for a gallery or a training set."""

from benchside.imaging.decode import ImageArray
from benchside.kinds.smear.detection.image_ops import build_square_box
from benchside.kinds.smear.detection.slide_image import SlideImage
from benchside.results import Result


class ResultCropper:
    """Crops the cells of one image, all at one scale, since size is one of a cell's features."""

    def __init__(self, image: ImageArray, result: Result) -> None:
        self._image = SlideImage(image)
        self._result = result

    def crop_cell(self, position: int | None, side_um: float) -> ImageArray:
        """Return a square of `side_um` around the cell at `position`, or the whole image if it has no
        scale.
        """
        if not self._result.um_per_pixel:
            return self._image.pixels
        box = (
            self._image.box
            if position is None or not self._result.cells
            else self._result.cells[position].box
        )
        side = round(side_um / self._result.um_per_pixel)
        return self._image.render(build_square_box(box, side), side, side)

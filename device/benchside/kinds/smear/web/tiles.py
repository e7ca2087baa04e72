"""Renders the cells of a smear as JPEGs for the page."""

from benchside.imaging.decode import decode_image
from benchside.imaging.preprocessing import crop_centre_square
from benchside.inference.options import AnalysisOptions
from benchside.kinds.smear.counts.cropping import ResultCropper
from benchside.page.rendering import SMALL_SIDE, encode_thumbnail
from benchside.page.rendition import Rendition
from benchside.results import Result

_PREVIEW_SIDE = 480
# The side of the slide area in a gallery tile and in the preview, in micrometres.
_TILE_UM, _PREVIEW_UM = 25, 36


def render_tiles(
    data: bytes, result: Result, rendition: Rendition, options: AnalysisOptions
) -> dict[Rendition, bytes] | None:
    """Return the cell that `rendition` names, and a field's other tiles. None means the whole image."""
    is_large, index = rendition.size == "large", rendition.part
    if index is None and (is_large or result.cells is not None):
        return None
    if index is not None and index >= len(result.cells or ()):
        return {}
    cropper = ResultCropper(decode_image(data, options.limits), result)
    if index is None or result.cells is None:
        tile = cropper.crop_cell(None, _TILE_UM)
        # An analyser leaves a wide margin around a cell, which a field's tiles do not have.
        tile = tile if result.um_per_pixel else crop_centre_square(tile, _TILE_UM / _PREVIEW_UM)
        return {rendition: encode_thumbnail(tile, SMALL_SIDE)}
    if is_large:
        side_um = max(_PREVIEW_UM, 1.2 * max(result.cells[index].box[2:]) * (result.um_per_pixel or 0))
        return {rendition: encode_thumbnail(cropper.crop_cell(index, side_um), _PREVIEW_SIDE)}
    return {
        Rendition(part=part): encode_thumbnail(cropper.crop_cell(part, _TILE_UM), SMALL_SIDE)
        for part in range(len(result.cells))
    }

"""Renders the slices of a scan for the page: their JPEGs, and the contours that are drawn over them."""

import msgspec

from benchside.bundle.store import ModelStore
from benchside.imaging.preprocessing import resize_image
from benchside.inference.options import AnalysisOptions
from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.scan.volumes.display import iter_display_slices
from benchside.kinds.scan.web.contours import CONTOURS, SliceContours
from benchside.kinds.scan.web.formatting import get_initial_slice_index
from benchside.page.rendering import SMALL_SIDE, encode_jpeg
from benchside.page.rendition import Rendition
from benchside.results import Result
from benchside.storage.data_directory import DataDirectory


def render_slices(
    data: bytes, result: Result, rendition: Rendition, data_directory: DataDirectory, options: AnalysisOptions
) -> dict[Rendition, bytes]:
    """Render one slice for a thumbnail or a whole image. For a part render all, as the user will scroll."""
    mri_config = (
        ModelStore(data_directory).open_current(result.model.name).manifest.mri
        if result.slices
        else MriConfig()
    )
    if mri_config is None:
        return {}
    is_whole_image = rendition.part is None and rendition != CONTOURS
    indices = [get_initial_slice_index(result)] if is_whole_image else range(len(result.slices or [None]))
    slices = iter_display_slices(data, result, mri_config, options.volumes, options.limits, indices)
    if is_whole_image:
        image = next(slices).draw()
        height, width = image.shape[:2]
        thumbnail = resize_image(image, max(1, width * SMALL_SIDE // height), SMALL_SIDE)
        return {Rendition("large"): encode_jpeg(image), Rendition(): encode_jpeg(thumbnail)}
    renditions, all_contours = {}, []
    for index, display_slice in enumerate(slices):
        renditions[Rendition("large", index)] = encode_jpeg(display_slice.draw(outline=False))
        height, width = display_slice.grey.shape
        polygons = {
            number: [contour.ravel().tolist() for contour in contours]
            for number, contours in display_slice.find_contours().items()
        }
        all_contours.append(SliceContours(width, height, polygons))
    return renditions | {CONTOURS: msgspec.msgpack.encode(all_contours)}

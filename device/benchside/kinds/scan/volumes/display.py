"""Render slices of a scan with the model's lesion outline, for the page and `--overlay`."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.errors import BenchsideError
from benchside.imaging.decode import ImageArray, decode_image
from benchside.imaging.limits import Limits
from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS, MriConfig, VolumeOptions
from benchside.kinds.scan.volumes.channels import to_grey
from benchside.kinds.scan.volumes.volume import Floats, Volume, sample_plane, to_volume
from benchside.results import Answer, Lesion

_DISPLAY_HEIGHT = 672
_OUTLINE_COLOUR, _TEXT_COLOUR = (60, 60, 255), (0, 220, 255)
# Multiples of the tissue's median, and their grey levels. The brightest are compressed, not clipped, so that
# the viewer's window can still resolve them.
_RELATIVE_INTENSITIES, _GREY_LEVELS = (0, 2, 5), (0, 200, 255)
# A slice's lesion map is outlined at this probability, or at half its peak if that is lower.
_MAP_THRESHOLD, _MIN_PEAK_PROBABILITY = 0.4, 0.2
_MAX_TILES, _TILE_COLUMNS = 24, 6


@dataclass(frozen=True)
class DisplaySlice:
    """One slice to display. A volume's slice has the patient's right on the left; a 2-D image is
    unchanged.
    """

    grey: NDArray[np.uint8]
    focus_numbers: NDArray[np.uint8] | None
    """For each pixel, the number of its focus from 1, or 0. None if the slice has no lesion."""
    position_mm: float | None
    """None for a 2-D image, whose left and right are unknown."""

    def find_contours(self) -> dict[int, Sequence[NDArray[Any]]]:
        """Return the contours of each focus. They lie just outside it, and so hide none of a small one."""
        if self.focus_numbers is None:
            return {}
        masks = {
            number: cv2.dilate(np.equal(self.focus_numbers, number).view(np.uint8), np.ones((3, 3), np.uint8))
            for number in np.unique(self.focus_numbers).tolist()
            if number
        }
        return {
            number: cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
            for number, mask in masks.items()
        }

    def draw(self, *, outline: bool = True) -> ImageArray:
        """Render the slice in BGR, with its contours if `outline`, and side labels if they are
        known.
        """
        canvas = cv2.cvtColor(self.grey, cv2.COLOR_GRAY2BGR)
        for contours in self.find_contours().values() if outline else ():
            cv2.drawContours(canvas, contours, -1, _OUTLINE_COLOUR, 2, cv2.LINE_AA)
        if self.position_mm is not None:
            height, width = self.grey.shape
            _draw_text(canvas, "R", 8, height // 2)
            _draw_text(canvas, "L", width - 28, height // 2)
        return np.asarray(canvas, np.uint8)


def iter_display_slices(
    data: bytes,
    answer: Answer,
    mri_config: MriConfig,
    options: VolumeOptions,
    limits: Limits,
    indices: Sequence[int] | None = None,
) -> Iterator[DisplaySlice]:
    """Lazily yield each of `answer.slices`, or only those at `indices`. A 2-D image is one slice."""
    if answer.slices is None:
        grey = _resize_for_display(to_grey(decode_image(data, limits)))
        yield DisplaySlice(_to_uint8(grey), _threshold_lesion_map(answer, grey.shape), None)
        return
    indices = range(len(answer.slices)) if indices is None else indices
    positions_mm = [answer.slices[index].position_mm for index in indices]
    if answer.lesion is not None:
        yield from _iter_lesion_slices(data, answer.lesion, positions_mm, mri_config, options, limits)
        return
    from benchside.kinds.scan.volumes.views import build_study_views

    views = build_study_views(data, mri_config, options, limits)
    if [view.position_mm for view in views] != [scored_slice.position_mm for scored_slice in answer.slices]:
        raise BenchsideError("the model's current version slices the scan at other positions than its result")
    for view in (views[index] for index in indices):
        grey = _resize_for_display(view.image[..., 0].astype(np.float32))
        mask = _threshold_lesion_map(answer, grey.shape)
        mirrored_mask = None if mask is None else mask[:, ::-1].copy()
        yield DisplaySlice(_to_uint8(grey[:, ::-1]), mirrored_mask, view.position_mm)


def _iter_lesion_slices(
    data: bytes,
    lesion: Lesion,
    positions_mm: Sequence[float],
    mri_config: MriConfig,
    options: VolumeOptions,
    limits: Limits,
) -> Iterator[DisplaySlice]:
    """Yield the scan's own slices nearest to `positions_mm`, which another model version may have chosen."""
    from benchside.kinds.scan.volumes.diffusion import read_diffusion_study
    from benchside.kinds.scan.volumes.nifti import read_scan
    from benchside.kinds.scan.volumes.stack import build_stack

    trace = read_diffusion_study(data, options, limits).trace
    stack = build_stack(trace, mri_config)
    volume = to_volume(trace, finest_mm=mri_config.pixel_mm / 2)
    numbers = read_scan(io.BytesIO(lesion.focus_map or lesion.mask), DEFAULT_VOLUME_OPTIONS, limits)
    mask_volume = to_volume(replace(numbers, voxels=numbers.voxels > 0), finest_mm=mri_config.pixel_mm / 2)
    number_volume = Volume(np.asfortranarray(numbers.voxels), numbers.affine)
    width, height = mri_config.field
    for position_mm in positions_mm:
        index = round((position_mm - stack.get_position_mm(0)) / stack.affine[2, 2])
        # Pixels of half the size, from the patient's right to the left.
        upsampling = np.diag([-0.5, 0.5, 1, 1])
        upsampling[:3, 3] = width - 0.75, -0.25, index
        plane, size = stack.affine @ upsampling, (2 * width, 2 * height)
        relative = sample_plane(volume, plane, size) / stack.tissue_median
        grey = _resize_for_display(
            np.interp(relative, _RELATIVE_INTENSITIES, _GREY_LEVELS).astype(np.float32)
        )
        slice_mask, focus_numbers = sample_plane(mask_volume, plane, size), None
        if slice_mask.any():
            nearest = _to_uint8(sample_plane(number_volume, plane, size, nearest=True))
            # The smooth outline reaches a little beyond the voxels.
            nearest = np.where(nearest, nearest, cv2.dilate(nearest, np.ones((5, 5), np.uint8)))
            resized = cv2.resize(nearest, grey.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT)
            focus_numbers = np.asarray(resized * (_resize_for_display(slice_mask) > 0.4), np.uint8)
        yield DisplaySlice(_to_uint8(grey), focus_numbers, position_mm)


def _threshold_lesion_map(answer: Answer, shape: tuple[int, ...]) -> NDArray[np.uint8] | None:
    if answer.lesion_map is None:
        return None
    probabilities = decode_image(answer.lesion_map)[..., 0] / np.float32(255)
    threshold = min(_MAP_THRESHOLD, max(float(probabilities.max()), _MIN_PEAK_PROBABILITY) / 2)
    mask = cv2.resize(probabilities, shape[::-1], interpolation=cv2.INTER_CUBIC) > threshold
    return np.asarray(mask, np.uint8) if probabilities.max() >= _MIN_PEAK_PROBABILITY else None


def _resize_for_display(plane: Floats) -> Floats:
    """Resize `plane` to `_DISPLAY_HEIGHT`, or less if it is more than twice as wide as it is high."""
    factor = _DISPLAY_HEIGHT / max(plane.shape[0], plane.shape[1] / 2)
    size = [max(1, round(side * factor)) for side in plane.shape[::-1]]
    interpolation = cv2.INTER_CUBIC if factor > 1 else cv2.INTER_AREA
    return np.asarray(cv2.resize(plane, size, interpolation=interpolation), np.float32)


def _to_uint8(grey: Floats) -> NDArray[np.uint8]:
    return np.ascontiguousarray(grey.clip(0, 255), np.uint8)


def _draw_text(canvas: "cv2.typing.MatLike", text: str, x: int, y: int) -> None:
    cv2.putText(canvas, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 1.0, _TEXT_COLOUR, 2, cv2.LINE_AA)


def draw_overview(slices: Sequence[DisplaySlice]) -> ImageArray:
    """Tile the `slices` that have a lesion mask. If none has, tile evenly spaced ones."""
    selected = [
        display_slice
        for display_slice in slices
        if display_slice.focus_numbers is not None and display_slice.focus_numbers.any()
    ]
    max_tiles = _MAX_TILES if selected else 2 * _TILE_COLUMNS
    selected = selected or list(slices)
    tiles = []
    for index in np.unique(np.linspace(0, len(selected) - 1, max_tiles).round().astype(int)):
        tiles.append(tile := selected[index].draw())
        if selected[index].position_mm is not None:
            _draw_text(tile, f"z = {selected[index].position_mm:+.0f} mm", 8, 32)
    column_count = min(len(tiles), _TILE_COLUMNS)
    tiles += [np.zeros_like(tiles[0])] * (-len(tiles) % column_count)
    return np.vstack(
        [np.hstack(tiles[start : start + column_count]) for start in range(0, len(tiles), column_count)]
    )

"""In-memory head volumes and lesion shapes, each with its approximate position in standard space."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from nibabel.eulerangles import euler2mat
from numpy.typing import NDArray
from scipy import ndimage

from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.scan.volumes.stack import STACK_TISSUE_GREY, SliceStack, Uint8Array, build_stack
from benchside.kinds.scan.volumes.volume import Floats, Scan, Volume, to_volume

# The tissue codes of a simulated head. Intermediate values are partial volumes.
AIR, FLUID, GREY, WHITE = 0, 1, 128, 255

# The brain of the MNI template, in millimetres.
_TEMPLATE_WIDTH_MM, _TEMPLATE_LENGTH_MM, _TEMPLATE_CENTRE_Y_MM, _TEMPLATE_TOP_MM = 138.0, 174.0, -18.0, 80.0
_MAX_PITCH_DEGREES, _MAX_ROLL_DEGREES = 12.0, 5.0


@dataclass(frozen=True)
class StandardSpaceTransform:
    """Maps a (column, row, slice) index to `origin + scale * index` in standard space."""

    origin: NDArray[np.float64]
    scale: NDArray[np.float64]

    def to_coordinate(self, axis: int, index: float) -> float:
        return float(self.origin[axis] + self.scale[axis] * index)

    def to_index(self, axis: int, coordinate: float) -> float:
        return float((coordinate - self.origin[axis]) / self.scale[axis])


@dataclass(frozen=True)
class LesionShape:
    """A lesion's occupancy of each voxel, from 0 to 255, cropped to its bounding box."""

    occupancy: Uint8Array
    transform: StandardSpaceTransform


@dataclass(frozen=True)
class HeadVolume:
    name: str
    stack: SliceStack
    """For a simulated head, `trace` holds the tissue codes."""
    transform: StandardSpaceTransform
    lowest_brain_slice: NDArray[np.intp]
    """For each row and column, the index of the lowest slice that contains brain."""
    is_simulated: bool = False
    lesion: Uint8Array | None = None
    other_contrasts: dict[str, Uint8Array] = field(default_factory=dict)
    """The same person's scans of other contrasts."""


def list_patients(heads: Iterable[HeadVolume]) -> set[str]:
    """Return the names of the `heads` that have a lesion."""
    return {head.name for head in heads if head.lesion is not None and head.lesion.any()}


def build_real_head(
    name: str, stack: SliceStack, mask: Volume | None, other_contrasts: dict[str, Uint8Array]
) -> HeadVolume:
    lesion = (
        None if mask is None else np.asarray(stack.resample_volume(mask).clip(0, 1) * 255 + 0.5, np.uint8)
    )
    brain = np.stack([cv2.medianBlur(plane, 7) for plane in stack.trace]) > 0.6 * STACK_TISSUE_GREY
    return HeadVolume(
        name, stack, *_estimate_position(brain, stack.step_mm), lesion=lesion, other_contrasts=other_contrasts
    )


def build_simulated_head(name: str, t1: Scan, rules: MriConfig, rng: np.random.Generator) -> HeadVolume:
    """Segment the tissues of the skull-stripped volume `t1`, on randomly tilted slices."""
    upright = build_stack(t1, rules)
    slice_count, row_count, column_count = upright.trace.shape
    centre = upright.affine @ [(column_count - 1) / 2, (row_count - 1) / 2, (slice_count - 1) / 2, 1]
    pitch, roll = np.radians(rng.uniform(-1, 1, 2) * (_MAX_PITCH_DEGREES, _MAX_ROLL_DEGREES))
    tilt = np.eye(4)
    tilt[:3, :3] = euler2mat(y=roll, x=pitch)  # type: ignore[no-untyped-call]
    tilt[:3, 3] = centre[:3] - tilt[:3, :3] @ centre[:3]
    stack = replace(upright, affine=tilt @ upright.affine)
    codes = _segment_tissues(stack.resample_volume(to_volume(t1, finest_mm=rules.pixel_mm)))
    transform, lowest_brain_slice = _estimate_position(codes > FLUID, stack.step_mm)
    other_contrasts = {"t1": upright.trace[upright.wide_slice_mask][::3]}
    return HeadVolume(
        name,
        replace(stack, trace=codes),
        transform,
        lowest_brain_slice,
        is_simulated=True,
        other_contrasts=other_contrasts,
    )


def _segment_tissues(t1: Floats) -> Uint8Array:
    brain = t1 > 0.3 * np.median(t1[t1 > 0])
    # The brighter half is white matter, whose local mean estimates the coil's bias field.
    white = (t1 > np.median(t1[brain]))[::4, ::4, ::4].astype(np.float32)
    local_mean = ndimage.gaussian_filter(t1[::4, ::4, ::4] * white, 3) / (
        ndimage.gaussian_filter(white, 3) + 1e-9
    )
    bias_field = np.stack([cv2.resize(plane, t1.shape[:0:-1]) for plane in local_mean]).repeat(4, axis=0)[
        : len(t1)
    ]
    corrected = t1 / np.maximum(bias_field, 1e-9)
    grey, bright = np.percentile(corrected[brain], (28, 82))
    codes = np.interp(corrected, (0.45 * grey, grey, bright), (FLUID, GREY, WHITE)).astype(np.uint8)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))
    closed = (cv2.morphologyEx(plane.view(np.uint8), cv2.MORPH_CLOSE, disc) for plane in brain)
    within_skull = np.stack([ndimage.binary_dilation(ndimage.binary_fill_holes(plane)) for plane in closed])
    return np.asarray(codes * within_skull, np.uint8)


def _estimate_position(
    brain: NDArray[np.bool_], step_mm: float
) -> tuple[StandardSpaceTransform, NDArray[np.intp]]:
    """Match the bounding box of `brain` to the template's, and find the lowest brain slice of each pixel.

    Scans often lack the lowest slices, so the boxes are aligned at the top.
    """
    areas = brain.sum(axis=(1, 2))
    outline = brain[areas >= 0.7 * areas.max()].mean(axis=0) > 0.3
    rows, columns = (np.flatnonzero(outline.any(axis=axis)) for axis in (1, 0))
    if not rows.size:
        rows, columns = (np.arange(length) for length in outline.shape)
    scale = np.array(
        [
            _TEMPLATE_WIDTH_MM / (np.ptp(columns) + 1),
            -_TEMPLATE_LENGTH_MM / (np.ptp(rows) + 1),
            1.08 * step_mm,
        ]
    )
    top = np.flatnonzero(areas >= 0.08 * areas.max())[-1]
    landmark = np.array([(brain.shape[2] - 1) / 2, (rows[0] + rows[-1]) / 2, top])
    return StandardSpaceTransform(
        np.array([0, _TEMPLATE_CENTRE_Y_MM, _TEMPLATE_TOP_MM - 4]) - scale * landmark, scale
    ), brain.argmax(axis=0)


def build_shape_from_mask(mask: Scan, pixel_mm: float) -> LesionShape | None:
    """Return the lesion shape of a `mask` in standard space, or None if it is empty."""
    lesion_mask = mask.voxels != 0
    if not lesion_mask.any():
        return None
    box = _compute_bounding_box(lesion_mask)
    corner = np.eye(4)
    corner[:3, 3] = [axis_slice.start for axis_slice in box]
    padded = np.pad(lesion_mask[box], (0, int(pixel_mm) + 1))
    volume = to_volume(
        replace(mask, voxels=padded, slope=1, intercept=0, affine=mask.affine @ corner), finest_mm=pixel_mm
    )
    occupancy = np.asarray(volume.data.T * 255, np.uint8)
    return LesionShape(occupancy, StandardSpaceTransform(volume.affine[:3, 3], np.diag(volume.affine)[:3]))


def extract_lesion_shape(head: HeadVolume) -> LesionShape | None:
    """Return the lesion of `head` as a shape to insert into other heads, or None if it has none."""
    if head.lesion is None or not head.lesion.any():
        return None
    box = _compute_bounding_box(head.lesion > 0)
    origin = head.transform.origin + head.transform.scale * [axis_slice.start for axis_slice in box[::-1]]
    return LesionShape(head.lesion[box], StandardSpaceTransform(origin, head.transform.scale))


def _compute_bounding_box(mask: NDArray[np.bool_]) -> tuple[slice, ...]:
    occupied_indices = (np.flatnonzero(mask.any(axis=other_axes)) for other_axes in ((1, 2), (0, 2), (0, 1)))
    return tuple(slice(int(indices[0]), int(indices[-1]) + 1) for indices in occupied_indices)

"""Check from a scan's voxels that it covers the whole brain.

A head's cross-section tapers at each end, and a scan that broke off ends at a wide one. The network's input
is normalised over the whole head, so on a part of it even healthy tissue may be marked.
"""

import numpy as np
from numpy.typing import NDArray

from benchside.kinds.scan.volumes.intensity import segment_head
from benchside.kinds.scan.volumes.volume import Scan

_SAMPLE_MM, _MAX_SIDE_SAMPLES = 3, 200
_END_NAMES = (("left", "right"), ("back", "front"), ("bottom", "top"))
# The largest cross-section at each end, as a fraction of the widest one.
_MAX_END_AREAS = ((0.45, 0.45), (0.5, 0.5), (0.4, 0.33))
# Protocols of about this height often leave out the vertex, and end at this cross-section.
_PROTOCOL_HEIGHT_MM, _MAX_PROTOCOL_TOP_AREA = 115, 0.5
_MIN_AREA = 0.04
_MIN_EXTENT_MM = 90
# This far below the vertex the brain has ended, and a wide cross-section is the face and neck.
_BRAIN_HEIGHT_MM = 135
# A lesion runs out of the scan if this fraction of it lies in an outermost slice with this cross-section.
_MAX_END_LESION_FRACTION, _MAX_LESION_END_AREA = 0.03, 0.25


def describe_partial_coverage(
    scan: Scan, lesion_mask: NDArray[np.bool_] | None = None, *, rules_out: bool = False
) -> str | None:
    """Describe what `scan` lacks of the brain, or return None.

    `lesion_mask` is on the scan's grid. An answer that `rules_out` a lesion needs the vertex too.
    """
    voxel_mm = np.linalg.norm(scan.affine[:3, :3], axis=0)
    indices = [
        np.linspace(0, side - 1, int(np.clip(side * size / _SAMPLE_MM, 2, _MAX_SIDE_SAMPLES).clip(max=side)))
        .round()
        .astype(np.intp)
        for side, size in zip(scan.voxels.shape, voxel_mm, strict=True)
    ]
    head_mask = segment_head(scan.scale_voxels(scan.voxels[np.ix_(*indices)]))
    if not head_mask.any():
        return "the scan shows no head"
    max_marked_count = 0 if lesion_mask is None else _MAX_END_LESION_FRACTION * np.count_nonzero(lesion_mask)
    for axis in (2, 0, 1):
        other_axes = tuple(other for other in range(3) if other != axis)
        areas = head_mask.sum(axis=other_axes)
        areas = areas / areas.max()
        low, high = np.flatnonzero(areas > _MIN_AREA)[[0, -1]]
        extent_mm = (indices[axis][high] - indices[axis][low] + 1) * voxel_mm[axis]
        if extent_mm < _MIN_EXTENT_MM:
            return "the scan covers only {:.0f} mm of the head from {} to {}".format(
                extent_mm, *_END_NAMES[axis]
            )
        wide_indices = np.flatnonzero(areas > 0.5)
        if areas[wide_indices[0] : wide_indices[-1] + 1].min() <= _MIN_AREA:
            return "the scan has blank slices within the brain"
        low_limit, high_limit = _MAX_END_AREAS[axis]
        if axis == 2 and extent_mm >= _BRAIN_HEIGHT_MM:
            low_limit = 1
        if axis == 2 and extent_mm >= _PROTOCOL_HEIGHT_MM and not rules_out:
            high_limit = _MAX_PROTOCOL_TOP_AREA
        for end, name, max_area in zip((low, high), _END_NAMES[axis], (low_limit, high_limit), strict=True):
            if areas[end] > max_area:
                return f"the scan ends before the {name} of the brain"
        for end, name in zip((0, -1), _END_NAMES[axis], strict=True):
            marked_count = 0 if lesion_mask is None else np.moveaxis(lesion_mask, axis, 0)[end].sum()
            if areas[end] > _MAX_LESION_END_AREA and marked_count > max_marked_count:
                return f"the marked region runs out of the scan at the {name}"
    return None

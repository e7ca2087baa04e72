"""Check that converted volumes hold the slices that the DICOM headers show, each at its position."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchside.errors import InputRejectedError
from benchside.kinds.scan.volumes.dicom.encoding import Encoding
from benchside.kinds.scan.volumes.dicom.headers import Instance
from benchside.kinds.scan.volumes.dicom.series import Series
from benchside.kinds.scan.volumes.volume import Scan
from benchside.reasons import Reason

_LPS_TO_RAS = np.array([-1.0, -1.0, 1.0])
_SIGNATURE_TOLERANCE = 1e-3
# In slices, and as a fraction of their number: dcm2niix derives the spacing from rounded positions.
_INDEX_TOLERANCE, _SPACING_TOLERANCE = 0.3, 0.03


class ExpectedSlice(NamedTuple):
    position: tuple[float, ...]
    encoding: Encoding
    signature: tuple[float, ...] | None
    """None if the pixels cannot be read without a decoder."""


def list_expected_slices(instance: Instance, data: bytes) -> list[ExpectedSlice]:
    """Return the frames of `instance` that have a position. `data` is its file, from `to_part10`."""
    signatures: Sequence[tuple[float, ...] | None] = [None] * len(instance.frames)
    if layout := instance.pixel_layout:
        planes = np.frombuffer(data, layout.dtype, instance.pixel_bytes // 2, layout.offset)
        # dcm2niix may mask or sign-extend the bits above BitsStored.
        if layout.bits_stored == 16 or planes.view("<u2").max() < 1 << (
            layout.bits_stored - (layout.dtype == "<i2")
        ):
            signatures = [_compute_signature(plane) for plane in planes.reshape(len(instance.frames), -1)]
    return [
        ExpectedSlice(frame.position, frame.encoding, signature)
        for frame, signature in zip(instance.frames, signatures, strict=True)
        if frame.position
    ]


def match_volume(scan: Scan, expected_slices: Sequence[ExpectedSlice], series: Series) -> set[Encoding]:
    """Return the encodings for which `scan` holds every one of `expected_slices`.

    Raise `InputRejectedError` if there is none: slices are missing, misplaced, or from several volumes.
    """
    slice_count, axis = len(series.slice_positions_mm), find_slice_axis(scan, series)
    ranks = np.array([series.slice_index_by_position[expected.position] for expected in expected_slices])
    positions = np.array([expected.position for expected in expected_slices]) * _LPS_TO_RAS
    coordinates = np.c_[positions, np.ones(len(positions))] @ np.linalg.inv(scan.affine)[axis]
    indices = ranks if coordinates[ranks.argmin()] < coordinates[ranks.argmax()] else slice_count - 1 - ranks
    encodings = set()
    if scan.voxels.shape[axis] == slice_count and np.allclose(
        coordinates, indices, rtol=0, atol=max(_INDEX_TOLERANCE, _SPACING_TOLERANCE * slice_count)
    ):
        signatures = [_compute_signature(plane) for plane in np.moveaxis(scan.voxels, axis, 0)]
        matches: list[set[Encoding]] = [set() for _ in signatures]
        for index, (_, encoding, signature) in zip(indices.tolist(), expected_slices, strict=True):
            differences = (abs(a - b) for a, b in zip(signature or (), signatures[index], strict=False))
            if max(differences, default=0) < _SIGNATURE_TOLERANCE:
                matches[index].add(encoding)
        encodings = set.intersection(*matches)
    if not encodings:
        raise InputRejectedError(
            Reason.CORRUPT,
            f"the converted volume does not hold the {slice_count} slices that the headers show",
        )
    return encodings


def find_slice_axis(scan: Scan, series: Series) -> int:
    """Return the axis of `scan.voxels` along the slice normal of `series`. Axis 0 runs from left to right."""
    axes = scan.affine[:3, :3] / np.linalg.norm(scan.affine[:3, :3], axis=0)
    return int(np.abs((_LPS_TO_RAS * (series.first_instance.normal or (1, 0, 0))) @ axes).argmax())


def _compute_signature(plane: NDArray[Any]) -> tuple[float, ...]:
    """Return two moments of `plane`, which neither flips nor a rescale slope and intercept change."""
    values = plane.astype(np.float32).ravel(order="K")
    values -= values.min()
    values /= max(float(values.max()), 1e-30)
    return float(values.sum()) / values.size, (float(values @ values) / values.size) ** 0.5

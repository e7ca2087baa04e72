"""Scans as floats in canonical orientation, and their interpolation at any point in space."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Affine = NDArray[np.float64]
Floats = NDArray[np.float32]

# With `finest_mm`, every side is reduced to at most this, which bounds the memory for any valid file.
_MAX_SIDE_VOXELS = 320


@dataclass(frozen=True)
class Scan:
    """Voxels with their stored values, reoriented to the axes nearest to right, anterior and superior."""

    voxels: NDArray[Any]
    slope: float
    intercept: float
    affine: Affine
    uncompressed_bytes: int
    """The bytes that count against the limit."""
    stored_affine: Affine
    """The affine for the file's own axis order."""

    @property
    def voxel_ml(self) -> float:
        return compute_voxel_ml(self.affine)

    def has_same_grid(self, other: "Scan") -> bool:
        return self.voxels.shape == other.voxels.shape and np.allclose(self.affine, other.affine, atol=0.01)

    def describe_grid(self) -> str:
        shape = " x ".join(map(str, self.voxels.shape))
        return f"{shape} voxels with affine {(self.affine[:3].round(2) + 0.0).tolist()}"

    def scale_voxels(self, voxels: NDArray[Any]) -> Floats:
        """Return `voxels`, a part of this scan, with the header's scaling applied and NaN and infinity as
        0.
        """
        with np.errstate(all="ignore"):
            values = voxels.astype(np.float32)
            if (self.slope, self.intercept) != (1, 0):
                values = values * np.float32(self.slope) + np.float32(self.intercept)
        values[~(np.abs(values) < 1e30)] = 0
        return values


@dataclass(frozen=True)
class Volume:
    """The axes of `data` point right, anterior and superior; `affine` maps its indices to millimetres."""

    data: Floats
    affine: Affine

    @property
    def voxel_mm(self) -> NDArray[np.float64]:
        return np.asarray(np.linalg.norm(self.affine[:3, :3], axis=0), np.float64)


def to_volume(scan: Scan, *, finest_mm: float | None = None) -> Volume:
    """Convert `scan` to floats. Voxels much finer than `finest_mm` are block-averaged to prevent aliasing."""
    shape = scan.voxels.shape
    block_sizes = [1, 1, 1]
    if finest_mm is not None:
        voxel_sizes = np.linalg.norm(scan.affine[:3, :3], axis=0)
        block_sizes = [
            min(side, max(int(finest_mm / size + 0.01), math.ceil(side / _MAX_SIDE_VOXELS)))
            for side, size in zip(shape, voxel_sizes, strict=True)
        ]
    block_x, block_y, block_z = block_sizes
    data = np.empty(
        [side // block for side, block in zip(shape, block_sizes, strict=True)], np.float32, order="F"
    )
    voxels = scan.voxels[: data.shape[0] * block_x, : data.shape[1] * block_y]
    with np.errstate(all="ignore"):
        for slice_index in range(data.shape[2]):
            total = np.zeros(voxels.shape[:2], np.float32, order="F")
            for source_index in range(slice_index * block_z, (slice_index + 1) * block_z):
                total += scan.scale_voxels(voxels[:, :, source_index])
            rows = sum(total[:, start::block_y] for start in range(block_y))
            data[:, :, slice_index] = sum(np.asarray(rows)[start::block_x] for start in range(block_x))
    data /= math.prod(block_sizes)
    downsampling = np.diag([*block_sizes, 1.0])
    downsampling[:3, 3] = (np.array(block_sizes) - 1) / 2
    return Volume(data, scan.affine @ downsampling)


def sample_plane(
    volume: Volume, plane_affine: Affine, size: tuple[int, int], *, nearest: bool = False
) -> Floats:
    """Sample an image of `size` (width, height) whose columns and rows `plane_affine` maps to millimetres.

    Interpolation is trilinear, or nearest-neighbour if `nearest`. Points outside the volume are 0.
    """
    to_index = (np.linalg.inv(volume.affine) @ plane_affine).round(5)
    columns, rows = np.arange(size[0]), np.arange(size[1])[:, None]
    inside = np.ones(size[::-1], bool)
    corner_index = np.zeros(size[::-1], np.intp)
    steps, fractions, stride = [], [], 1
    for axis, side in enumerate(volume.data.shape):
        index = to_index[axis, 0] * columns + (to_index[axis, 1] * rows + to_index[axis, 3])
        inside &= (index >= -0.5) & (index <= side - 0.5)
        index = index.clip(0, side - 1)
        low = (
            (index + 0.5).astype(np.intp) if nearest else np.minimum(index.astype(np.intp), max(side - 2, 0))
        )
        corner_index += low * stride
        steps.append(stride if side > 1 else 0)
        fractions.append((index - low).astype(np.float32))
        stride *= side
    flat = volume.data.ravel(order="F")

    def interpolate_axis(axis: int, offset: int) -> Floats:
        if axis < 0:
            return np.asarray(flat[offset:].take(corner_index), np.float32)
        lower_value = interpolate_axis(axis - 1, offset)
        return np.asarray(
            lower_value + (interpolate_axis(axis - 1, offset + steps[axis]) - lower_value) * fractions[axis],
            np.float32,
        )

    return np.asarray(interpolate_axis(-1 if nearest else 2, 0) * inside, np.float32)


def compute_voxel_ml(affine: Affine) -> float:
    return float(abs(np.linalg.det(affine[:3, :3])) / 1000)

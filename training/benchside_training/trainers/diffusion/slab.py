"""Three neighbouring slices of a head, modified in place to form a training example."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.kinds.scan.volumes.stack import NEIGHBOUR_MM, Uint8Array
from benchside.kinds.scan.volumes.volume import Floats
from benchside_training.trainers.diffusion.heads import HeadVolume

_MAX_THICKNESS_MM = 6.5


@dataclass
class Slab:
    """`signal` holds the centre slice, and any below and above it. Tissue intensity is about 1."""

    head: HeadVolume
    source_indices: NDArray[np.intp]
    """For each slice, the indices of the head's slices that are averaged into it."""
    rng: np.random.Generator
    signal: Floats
    adc: Floats | None
    """The ADC map of the centre slice."""
    lesion: Floats
    """The lesion mask of the centre slice. A pixel is positive from 0.5."""

    @classmethod
    def create_empty(
        cls, head: HeadVolume, index: int, rng: np.random.Generator, *, with_neighbours: bool = True
    ) -> "Slab":
        """Return an empty slab at slice `index` of `head`, with a random but realistic slice thickness."""
        step_mm, slice_count = head.stack.step_mm, len(head.stack.trace)
        thickness = int(rng.integers(1, max(1, int(_MAX_THICKNESS_MM / step_mm)) + 1))
        gap = thickness * max(1, round(NEIGHBOUR_MM / (thickness * step_mm)))
        offsets = np.array([[0], [-gap], [gap]] if with_neighbours else [[0]])
        source_indices = (index + offsets + np.arange(thickness) - thickness // 2).clip(0, slice_count - 1)
        signal = np.zeros((len(offsets), *head.stack.trace.shape[1:]), np.float32)
        return cls(head, source_indices, rng, signal, None, np.zeros_like(signal[0]))

    def extract_slices(self, stack: Uint8Array) -> Floats:
        return np.asarray(stack[self.source_indices].mean(axis=1, dtype=np.float32), np.float32)

    @cached_property
    def coordinates(self) -> tuple[Floats, Floats, Floats]:
        """x, y and z in standard space, shaped so that they broadcast."""
        (_, rows, columns), transform = self.signal.shape, self.head.transform
        indices = (
            np.arange(columns),
            np.arange(rows)[:, None],
            self.source_indices.mean(axis=1)[:, None, None],
        )
        x, y, z = (
            (transform.origin[axis] + transform.scale[axis] * indices[axis]).astype(np.float32)
            for axis in range(3)
        )
        return x, y, z

    @property
    def thickness_mm(self) -> float:
        return float(self.source_indices.shape[1] * self.head.stack.step_mm)

    def build_gaussian(
        self, centre: tuple[float, float, float], sigmas: tuple[float, float, float]
    ) -> Floats:
        """Return a Gaussian with peak 1 at `centre`, in standard space."""
        x, y, z = (
            np.exp(-0.5 * ((axis - float(mean)) / float(sigma)) ** 2)
            for axis, mean, sigma in zip(self.coordinates, centre, sigmas, strict=True)
        )
        return np.asarray(x * y * z, np.float32)

    def sample_smooth_noise(self, grid_size: int) -> Floats:
        """Return smooth noise with a standard deviation of about 1, upsampled from a `grid_size` grid."""
        coarse = self.rng.standard_normal((grid_size, grid_size), np.float32)
        return np.asarray(
            cv2.resize(coarse, self.signal.shape[:0:-1], interpolation=cv2.INTER_CUBIC), np.float32
        )

    def sample_layered_noise(self, grid_size: int) -> Floats:
        """Return smooth noise for each slice, partly correlated between them."""
        return 0.75 * self.sample_smooth_noise(grid_size) + 0.65 * np.stack(
            [self.sample_smooth_noise(grid_size) for _ in self.signal]
        )

    def sample_bool(self, probability: float) -> bool:
        """Return True with the given `probability`."""
        return bool(self.rng.random() < probability)

    def sample_uniform(self, low: float, high: float) -> float:
        return float(self.rng.uniform(low, high))


def blur_planes(planes: NDArray[Any], sigma: float) -> Floats:
    """Apply an in-plane Gaussian blur of `sigma` to `planes`."""
    flat = planes.reshape(-1, planes.shape[-1])
    return np.asarray(cv2.GaussianBlur(flat, (0, 0), sigma), np.float32).reshape(planes.shape)


def apply_ramp(values: NDArray[Any], low: float, high: float) -> Floats:
    """Map `values` linearly from 0 at `low` to 1 at `high`, clipped to that range."""
    return np.asarray(np.clip((values - low) / (high - low), 0, 1), np.float32)

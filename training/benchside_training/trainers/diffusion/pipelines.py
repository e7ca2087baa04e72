"""Simulates what a protocol and its processing do to a slab: stripping, resampling, clipping, coverage."""

import cv2
import numpy as np

from benchside.kinds.scan.volumes.volume import Floats
from benchside_training.trainers.diffusion.slab import Slab, blur_planes

_INTERPOLATIONS = (cv2.INTER_NEAREST, cv2.INTER_LINEAR, cv2.INTER_CUBIC)


def simulate_pipeline(slab: Slab) -> None:
    """Apply a random subset of the effects. All contrasts get the same ones, so that none is a cue."""
    if slab.sample_bool(0.2):
        _resample_coarsely(slab)
    if slab.sample_bool(0.4):
        _strip_skull(slab)
    if slab.sample_bool(0.2):
        slab.signal = np.minimum(slab.signal, slab.sample_uniform(1.8, 3.2))
    if slab.sample_bool(0.08):
        _cut_field_of_view(slab)
    if slab.sample_bool(0.12):
        # At an end of the scan, the slice is its own neighbour.
        slab.signal[slab.rng.integers(len(slab.signal))] = slab.signal[0]


def _resample_coarsely(slab: Slab) -> None:
    """Simulate large pixels, or the thick slices of a sagittal or coronal scan, and their interpolation."""
    size = slab.signal.shape[:0:-1]
    factors = np.full(2, slab.sample_uniform(1, 1.4))
    if slab.sample_bool(0.5):
        factors[slab.rng.integers(2)] = slab.sample_uniform(1.4, 2.5)
    coarse_size = tuple(np.rint(size / factors).astype(int).tolist())
    interpolation = int(slab.rng.choice(_INTERPOLATIONS))

    def resample_plane(plane: Floats) -> Floats:
        coarse = cv2.resize(plane.astype(np.float32), coarse_size, interpolation=cv2.INTER_AREA)
        return np.asarray(cv2.resize(coarse, size, interpolation=interpolation), np.float32)

    slab.signal = np.stack([resample_plane(plane) for plane in slab.signal])
    slab.lesion = resample_plane(slab.lesion)
    slab.adc = None if slab.adc is None else resample_plane(slab.adc)


def _strip_skull(slab: Slab) -> None:
    """Zero all outside the brain's outline. As with a real brain mask, the ventricles stay."""
    tissue = blur_planes((blur_planes(slab.signal, 1.5) > 0.45).astype(np.float32), 2)
    for plane, mask in zip(slab.signal, tissue > slab.sample_uniform(0.35, 0.65), strict=True):
        contours, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        plane *= cv2.drawContours(np.zeros(mask.shape, np.uint8), contours, -1, 1, cv2.FILLED)
    slab.lesion = slab.lesion * (slab.signal[0] != 0)


def _cut_field_of_view(slab: Slab) -> None:
    """Zero all beyond a straight line near the edge of the brain."""
    x, y, _ = slab.coordinates
    angle = slab.sample_uniform(0, 2 * np.pi)
    inside = x / 69 * np.cos(angle) + (y + 18) / 87 * np.sin(angle) < slab.sample_uniform(0.7, 1)
    slab.signal *= inside
    slab.lesion = slab.lesion * inside

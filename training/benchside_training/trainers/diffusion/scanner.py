"""Simulates acquisition effects on a slab: distortion near air, bias field, scalp, blur and noise."""

import math

import cv2
import numpy as np

from benchside.kinds.scan.volumes.volume import Floats
from benchside_training.trainers.diffusion.slab import Slab, apply_ramp, blur_planes

# Air interfaces below the brain: x and y in standard space, then the effect's sigma in x and y.
_EAR, _TEMPORAL_POLE, _FRONTAL_BASE = (53, -20, 13, 14), (36, 10, 14, 12), (6, 36, 16, 22)
# Air interfaces in front of the brain, with z too: the frontal pole, the pons and the cerebellum.
_ANTERIOR_AIR_INTERFACES = ((10, 66, 0, 20, 10, 16), (3, -14, -30, 10, 7, 10), (42, -44, -38, 14, 14, 12))


def add_susceptibility_artefacts(slab: Slab) -> None:
    """Add the bright bands of echo-planar signal pile-up at brain-air interfaces. They are not lesions."""
    brain = apply_ramp(blur_planes(slab.signal, 1.0), 0.3, 0.7)
    depth = int(slab.rng.integers(1, 4))
    front, back = (np.maximum(brain - np.roll(brain, shift, axis=1), 0) for shift in (depth, -depth))
    rim = brain * apply_ramp(blur_planes(brain, 2), 0.95, 0.65)
    strength = slab.sample_uniform(0.3, 1.6)
    gain = np.zeros_like(brain)
    for x, y, sigma_x, sigma_y in (_EAR, _TEMPORAL_POLE, _FRONTAL_BASE):
        edge = (front, back, rim)[slab.rng.integers(3)]
        for side in (-1, 1):
            height = _get_brain_base_height(slab, side * x, y) + slab.sample_uniform(-2, 7)
            if abs(height - slab.coordinates[2][0, 0, 0]) > 22:
                continue
            proximity = slab.build_gaussian(
                (side * x, y, height), (sigma_x, sigma_y, slab.sample_uniform(4, 9))
            )
            gain += proximity * edge * slab.sample_uniform(0, 2.2)
            if (x, y) == _EAR[:2] and slab.sample_bool(0.75):
                _add_band_above_ear(slab, side, height, strength)
    for x, y, z, *sigmas in _ANTERIOR_AIR_INTERFACES:
        proximity = slab.build_gaussian(
            (x, y, z + slab.sample_uniform(-8, 8)), (sigmas[0], sigmas[1], sigmas[2])
        )
        proximity = proximity * slab.sample_uniform(0, 1.8) + proximity[..., ::-1] * slab.sample_uniform(
            0, 1.8
        )
        gain += proximity * (front if slab.sample_bool(0.7) else rim)
    if slab.sample_bool(0.4):
        gain += back * apply_ramp(slab.coordinates[1], -50, -90) * slab.sample_uniform(0.2, 1.0)
    gain *= strength * np.exp(0.35 * slab.sample_smooth_noise(24))
    slab.signal *= 1 + gain
    if slab.adc is not None:
        slab.adc = slab.adc * (1 + np.minimum(gain[0], 1) * slab.sample_uniform(-0.3, 0.15))


def _get_brain_base_height(slab: Slab, x: float, y: float) -> float:
    """Return the height of the brain's inferior surface at (`x`, `y`)."""
    head = slab.head
    row, column = (round(head.transform.to_index(axis, coordinate)) for axis, coordinate in ((1, y), (0, x)))
    neighbourhood = head.lowest_brain_slice[max(row - 2, 0) : row + 3, max(column - 2, 0) : column + 3]
    return (
        min(head.transform.to_coordinate(2, float(np.median(neighbourhood))), -12)
        if neighbourhood.size
        else -30.0
    )


def _add_band_above_ear(slab: Slab, side: int, height: float, strength: float) -> None:
    """Add a thin bright arc, and beside it the signal void that its signal was displaced from."""
    x, y, z = slab.coordinates
    lateral_offset = side * x - slab.sample_uniform(44, 60)
    centreline_y = (
        slab.sample_uniform(-34, -12)
        + slab.sample_uniform(-0.7, 0.4) * lateral_offset
        + slab.sample_uniform(-0.03, 0.03) * lateral_offset**2
    )
    extent = np.exp(
        -0.5 * (lateral_offset / slab.sample_uniform(6, 13)) ** 2
        - 0.5 * ((z - height) / slab.sample_uniform(3, 6)) ** 2
    )
    extent = extent * apply_ramp(blur_planes(slab.signal, 2.5), 0.15, 0.45)
    width = slab.sample_uniform(1.3, 3.5)
    gap = np.exp(-0.5 * ((y - centreline_y + slab.rng.choice((-2.5, 2.5)) * width) / (1.5 * width)) ** 2)
    slab.signal *= 1 - extent * gap * slab.sample_uniform(0.2, 1)
    band = extent * np.exp(-0.5 * ((y - centreline_y) / width) ** 2)
    slab.signal += band * (strength * slab.sample_uniform(0.6, 2.5))
    if slab.adc is not None:
        slab.adc = slab.adc + np.minimum(2 * band[0], 1) * (slab.sample_uniform(0.7, 1.2) - slab.adc)


def add_scalp(slab: Slab, brightness: float, *, bone: float = 0.0) -> None:
    """Add a ring of scalp around the brain, and the face and neck below the brain's widest level."""
    x, y, z = slab.coordinates
    inside = (blur_planes(slab.signal, 1.5) > 0.3) | (((x / 62) ** 2 + ((y + 12) / 82) ** 2 < 1) & (z < -5))
    distance_mm = np.stack(
        [cv2.distanceTransform((~plane).view(np.uint8), cv2.DIST_L2, 3) for plane in inside]
    )
    distance_mm = np.minimum(distance_mm, 1000) * abs(float(slab.head.transform.scale[0]))
    skull_distance_mm = slab.sample_uniform(6, 13)
    ring = np.exp(-0.5 * ((distance_mm - skull_distance_mm) / slab.sample_uniform(1.5, 3.5)) ** 2) * np.exp(
        0.4 * slab.sample_smooth_noise(7)
    )
    face = (
        apply_ramp(slab.sample_layered_noise(26), slab.sample_uniform(-1, 1.2), 2.5)
        * (distance_mm < skull_distance_mm)
        * (z < -5)
    )
    slab.signal += brightness * (ring + 1.5 * face * apply_ramp(blur_planes(slab.signal, 1.5), 0.25, 0.05))
    if bone:
        slab.signal += bone * ((distance_mm > 0) & (distance_mm < skull_distance_mm - 2))
    if slab.adc is not None:
        slab.adc = np.where(slab.adc > 0.3, slab.adc, np.abs(1 + 0.6 * slab.sample_smooth_noise(48)))


def apply_bias_field(slab: Slab, strength: float) -> None:
    """Multiply the signal by a random coil bias field of the given `strength`.

    A multi-channel coil is far more sensitive at the cortex than at the centre, and often more so on one
    side.
    """
    x, y, z = slab.coordinates
    outward = np.minimum((x / 69) ** 2 + ((y + 18) / 87) ** 2 + 0.5 * ((z - 10) / 70) ** 2, 1.3) - 0.6
    rim = slab.sample_uniform(-0.15, 0.6) * slab.sample_bool(0.6) * (1 + 0.4 * slab.sample_smooth_noise(4))
    log_bias = (
        rim * outward
        + slab.sample_uniform(0, 0.35) * slab.sample_bool(0.4) * apply_ramp(z, 30, 70)
        + slab.sample_uniform(0, 0.16) * slab.sample_smooth_noise(3)
    )
    if slab.sample_bool(0.4):
        # The nearest coil elements brighten a few centimetres of cortex, especially where the head rests.
        depth = 1 - blur_planes(
            apply_ramp(blur_planes(slab.signal, 1.5), 0.2, 0.5), slab.sample_uniform(3, 8)
        )
        posterior_gain = apply_ramp(y, -20, -90) * slab.sample_uniform(0, 1.3) + slab.sample_uniform(0.1, 0.6)
        log_bias += (
            apply_ramp(depth, 0, 0.4)
            * posterior_gain
            * slab.sample_uniform(0.2, 0.6)
            * np.exp(0.3 * slab.sample_smooth_noise(6))
        )
    slice_offsets = slab.rng.normal(0, 0.1) + slab.rng.normal(0, 0.02, (len(slab.signal), 1, 1)).astype(
        np.float32
    )
    slab.signal *= np.exp(strength * log_bias + slice_offsets)


def simulate_acquisition(slab: Slab, *, max_blur: float, max_noise: float) -> None:
    """Simulate the scan's resolution, its sharpening filter, and the noise of a magnitude image."""
    sigma, noise = slab.sample_uniform(0.2, max_blur), slab.sample_uniform(0.1, 1) ** 2 * max_noise
    white_noise = slab.rng.standard_normal(slab.signal.shape, np.float32)
    noise_floor = slab.sample_uniform(0.5, 2.5) * noise
    noise_sigma = slab.sample_uniform(0.3, 0.8)
    smooth_noise = blur_planes(white_noise, noise_sigma) * noise
    signal = blur_planes(slab.signal, sigma)
    if slab.sample_bool(0.35):
        signal += slab.sample_uniform(0.3, 1.2) * (signal - blur_planes(signal, 1.2))
    slab.signal = np.sqrt((signal.clip(0) + smooth_noise * (2 * noise_sigma)) ** 2 + noise_floor**2)
    if slab.adc is not None:
        slab.adc = (
            blur_planes(slab.adc, sigma) ** slab.sample_uniform(0.7, 1.15) * slab.sample_uniform(0.8, 1.1)
            - smooth_noise[0] * 1.5
        )


def apply_random_warp(slab: Slab) -> None:
    """Randomly rescale, deform, slightly rotate and possibly mirror `slab`."""
    _, height, width = slab.signal.shape
    y, x = np.indices((height, width), np.float32)
    x, y = x - (width - 1) / 2, y - (height - 1) / 2
    angle, log_scale = slab.rng.normal(0, 0.04), slab.sample_uniform(-0.1, 0.08)
    scale_x, scale_y = (math.exp(log_scale + slab.sample_uniform(-0.06, 0.06)) for _ in range(2))
    scale_x *= -1 if slab.sample_bool(0.5) else 1
    source_x = (
        scale_x * (math.cos(angle) * x - math.sin(angle) * y)
        + (width - 1) / 2
        + 0.6 * slab.sample_smooth_noise(5)
    )
    source_y = (
        scale_y * (math.sin(angle) * x + math.cos(angle) * y)
        + (height - 1) / 2
        + 1.0 * slab.sample_smooth_noise(5)
    )
    source_x, source_y = source_x + slab.sample_uniform(-0.8, 0.8), source_y + slab.sample_uniform(-4, 4)

    def warp_plane(plane: Floats, interpolation: int = cv2.INTER_CUBIC) -> Floats:
        warped = cv2.remap(
            plane.astype(np.float32), source_x, source_y, interpolation, borderMode=cv2.BORDER_REPLICATE
        )
        return np.asarray(warped, np.float32)

    slab.signal = np.stack([warp_plane(plane) for plane in slab.signal])
    slab.lesion = warp_plane(slab.lesion, cv2.INTER_LINEAR)
    slab.adc = None if slab.adc is None else warp_plane(slab.adc)

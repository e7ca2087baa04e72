"""Inserts synthetic infarcts into a slab: real patients' shapes, with realistic texture and intensity."""

import math

import cv2
import numpy as np

from benchside.kinds.scan.volumes.volume import Floats
from benchside_training.trainers.diffusion.heads import HeadVolume, LesionShape
from benchside_training.trainers.diffusion.slab import Slab, apply_ramp, blur_planes

# The range of an infarct's increase in brightness, relative to the tissue around it.
_LARGE_INCREASE, _SMALL_INCREASE = (0.3, 2.5), (0.45, 2.2)


def sample_lesion_level(shape: LesionShape, head: HeadVolume, rng: np.random.Generator) -> tuple[float, int]:
    """Return a random height through `shape` in standard space, and a nearby slice index of `head`."""
    weights = shape.occupancy.sum(axis=(1, 2), dtype=np.float64) ** 0.4
    height = shape.transform.to_coordinate(
        2, rng.choice(len(weights), p=weights / weights.sum()) + rng.uniform(-0.5, 0.5)
    )
    index = round(head.transform.to_index(2, height + rng.uniform(-8, 5)))
    return height, int(np.clip(index, 0, len(head.stack.trace) - 1))


def project_shape(slab: Slab, shape: LesionShape, height: float) -> Floats:
    """Return each pixel's occupancy by `shape`, on a random side and slightly shifted, rotated and scaled."""
    head_transform, shape_transform, plane_count = slab.head.transform, shape.transform, len(shape.occupancy)
    heights = slab.coordinates[2].ravel() - slab.coordinates[2][0, 0, 0] + height
    # Compute the fraction of a slice's thickness that each of the shape's planes covers.
    half_thickness = slab.thickness_mm / 2 / abs(shape_transform.scale[2])
    offsets = np.array([shape_transform.to_index(2, slice_height) for slice_height in heights])[
        :, None
    ] - np.arange(plane_count)
    plane_weights = (
        np.minimum(offsets + half_thickness, 0.5) - np.maximum(offsets - half_thickness, -0.5)
    ).clip(0) / (2 * half_thickness * 255)
    planes = np.tensordot(plane_weights.astype(np.float32), shape.occupancy, 1)

    shape_centre = (np.array(shape.occupancy.shape[:0:-1]) - 1) / 2
    side, angle, scale = (
        slab.rng.choice((-1, 1)),
        slab.sample_uniform(-0.2, 0.2),
        math.exp(slab.sample_uniform(-0.3, 0.15)),
    )
    rotation = scale * np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    linear = np.diag([side, 1] / head_transform.scale[:2]) @ rotation @ np.diag(shape_transform.scale[:2])
    centre = (shape_transform.origin[:2] + shape_transform.scale[:2] * shape_centre) * (
        side,
        1,
    ) + slab.rng.normal(0, 3, 2)
    matrix = np.c_[
        linear, (centre - head_transform.origin[:2]) / head_transform.scale[:2] - linear @ shape_centre
    ]
    return np.stack([cv2.warpAffine(plane, matrix, slab.signal.shape[:0:-1]) for plane in planes])


def generate_emboli(slab: Slab) -> Floats:
    """Return the occupancy of a few small infarcts, scattered over the brain or over one territory."""
    x, y, z = slab.coordinates
    rows, columns = np.nonzero(blur_planes(slab.signal[0], 1.5) > 0.75)
    occupancy = np.zeros_like(slab.signal)
    if not len(rows):
        return occupancy
    territory_centre = slab.rng.integers(len(rows))
    distances = np.hypot(rows - rows[territory_centre], columns - columns[territory_centre])
    candidates = np.flatnonzero(distances < slab.sample_uniform(10, 60))
    for index in slab.rng.choice(candidates, size=slab.rng.integers(1, 7)):
        radius = math.exp(slab.sample_uniform(0.3, 1.6))
        centre = x[columns[index]], y[rows[index], 0], z[0, 0, 0] + slab.sample_uniform(-2, 2)
        sigmas = (
            radius * slab.sample_uniform(0.6, 1.4),
            radius * slab.sample_uniform(0.6, 1.4),
            max(radius * slab.sample_uniform(0.7, 1.5), slab.thickness_mm / 2),
        )
        occupancy = np.maximum(occupancy, slab.build_gaussian(centre, sigmas))
    irregularity = np.exp(slab.sample_uniform(0, 0.35) * slab.sample_layered_noise(40))
    return apply_ramp(occupancy * irregularity, 0.25, 0.75)


def insert_acute_infarct(slab: Slab, occupancy: Floats) -> None:
    """Insert an infarct that is bright on the trace and dark on the ADC map.

    The region that a reader would outline is added to `slab.lesion`.
    """
    brain = (slab.signal > 0.45).astype(np.float32)
    local_mean = blur_planes(np.minimum(slab.signal, 1.8) * brain, 4) / (blur_planes(brain, 4) + 1e-3) + 1e-3
    relative = slab.signal / local_mean
    tissue = apply_ramp(relative, 0.5, 0.8) * apply_ramp(slab.signal, 0.3, 0.5)
    is_large = float(occupancy[0].sum()) > 100
    if is_large and slab.sample_bool(0.6):
        # Swelling closes the sulci.
        inside = apply_ramp(blur_planes(brain, 2), 0.55, 0.8) * slab.sample_uniform(0.5, 1)
        tissue = np.maximum(tissue, inside)
    if occupancy[0].sum() > 25 and slab.sample_bool(0.6):
        # Outlines are drawn smooth, but infarcts have ragged edges, spare islands, and follow the cortex.
        edge_noise = slab.sample_uniform(0.1, 0.4) * slab.sample_layered_noise(int(slab.rng.integers(14, 40)))
        cortex = slab.sample_uniform(0, 2) * np.clip(relative - 1, -0.3, 0.2)
        blurred = blur_planes(occupancy, 1.2)
        occupancy = apply_ramp(
            blurred * (1 + edge_noise + cortex), *np.add((0.3, 0.65), slab.sample_uniform(0, 0.3))
        )
    weight = blur_planes(occupancy, slab.sample_uniform(0.3, 0.9)) * tissue
    relative_increase = math.exp(
        slab.sample_uniform(*np.log(_LARGE_INCREASE if is_large else _SMALL_INCREASE))
    )
    texture = slab.sample_uniform(0.05, 0.3) * slab.sample_smooth_noise(10) + slab.sample_uniform(
        0.05, 0.22
    ) * slab.sample_layered_noise(36)
    bright = np.maximum(slab.signal, 0.9 * local_mean) * (1 + relative_increase * np.exp(texture))
    slab.signal += weight * (bright - slab.signal)
    if slab.adc is not None:
        # After a week or so the ADC is back to normal, while the trace is still bright.
        adc_factor = (
            slab.sample_uniform(0.45, 0.8) if slab.sample_bool(0.8) else slab.sample_uniform(0.8, 1.05)
        )
        dark = adc_factor * np.minimum(slab.adc, 1.2) ** 0.6 * np.exp(-0.3 * texture[0])
        slab.adc = slab.adc + weight[0] * (dark - slab.adc)
    # A bright infarct is visible even where it fills only part of a thick slice.
    visibility_threshold = float(np.clip(0.27 / relative_increase, 0.25, 0.55))
    slab.lesion = np.maximum(
        slab.lesion, np.minimum(blur_planes(weight[0], 0.6) * (0.5 / visibility_threshold), 1)
    )


def insert_old_infarct(slab: Slab, occupancy: Floats) -> None:
    """Insert a fluid-filled cavity with a rim of scar. It is not added to the target mask."""
    occupancy = occupancy * (slab.lesion < 0.05)
    cavity = apply_ramp(blur_planes(occupancy, 1) * (1 + 0.25 * slab.sample_smooth_noise(24)), 0.4, 0.8)
    scar = apply_ramp(blur_planes(occupancy, 1.5), 0.1, 0.4) * (1 - cavity)
    slab.signal *= (1 - cavity * slab.sample_uniform(0.4, 0.8)) * (1 + scar * slab.sample_uniform(0, 0.25))
    if slab.adc is not None:
        slab.adc = (slab.adc + cavity[0] * (slab.sample_uniform(2, 3.3) - slab.adc)) * (1 + 0.4 * scar[0])

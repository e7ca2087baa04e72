"""Renders a head's tissue codes as a diffusion scan or another contrast, with age-related changes."""

import cv2
import numpy as np

from benchside.kinds.scan.volumes.volume import Floats
from benchside_training.trainers.diffusion.heads import AIR, FLUID, GREY, WHITE
from benchside_training.trainers.diffusion.slab import Slab, apply_ramp, blur_planes

Range = tuple[float, float]

# Intensity ranges of fluid, grey matter, white matter and white-matter disease, where brain is about 1.
_TISSUE_INTENSITY_RANGES: dict[str, tuple[Range, Range, Range, Range]] = {
    "dwi": ((0.08, 0.55), (1.05, 1.35), (0.76, 0.98), (0.95, 1.35)),
    "flair": ((0.02, 0.25), (1.05, 1.2), (0.8, 0.98), (1.35, 1.9)),
    "t1": ((0.05, 0.5), (0.75, 0.92), (1.08, 1.3), (0.7, 0.95)),
    "t2": ((1.8, 3.6), (1.0, 1.25), (0.7, 0.95), (1.2, 1.8)),
    "adc": ((1.9, 3.6), (1.0, 1.15), (0.85, 0.97), (1.2, 1.7)),
    "ct": ((0.2, 0.8), (1.0, 1.1), (0.85, 1.0), (0.8, 1.0)),
}
_CROSS_KERNEL = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


def simulate_contrast(slab: Slab, contrast: str) -> None:
    """Render `contrast` into `slab.signal` and, for `dwi`, into `slab.adc`."""
    codes = slab.head.stack.trace[slab.source_indices]
    flat = codes.reshape(-1, codes.shape[-1])
    if slab.sample_bool(0.6):
        # An elderly brain has wider sulci and ventricles.
        atrophy = slab.sample_uniform(0.1, 0.8)
        at_vertex = float(slab.coordinates[2][0, 0, 0]) > 45 and slab.sample_bool(0.4)
        atrophied = cv2.addWeighted(
            flat, 1 - atrophy, cv2.erode(flat, _CROSS_KERNEL, iterations=1 + at_vertex), atrophy, 0
        )
        flat = np.maximum(atrophied, np.minimum(flat, FLUID))
    max_fluid_code = slab.sample_uniform(15, 90)

    def render_tissues(levels: list[float]) -> Floats:
        lookup_table = np.interp(
            np.arange(256), (AIR, FLUID, max_fluid_code, GREY, WHITE), (0, levels[0], *levels)
        )
        planes = cv2.LUT(flat, lookup_table.astype(np.float32)).reshape(codes.shape)
        return np.asarray(planes.mean(axis=1), np.float32)

    def render_contrast(name: str) -> tuple[Floats, float]:
        *levels, disease_intensity = (
            slab.sample_uniform(*bounds) for bounds in _TISSUE_INTENSITY_RANGES[name]
        )
        return render_tissues(levels), disease_intensity

    white = render_tissues([0, 0, 1])
    disease_mask = (
        _generate_white_matter_disease(slab, white, render_tissues([1, 0, 0]))
        if slab.sample_bool(0.6)
        else np.zeros_like(white)
    )
    signal, disease_intensity = render_contrast(contrast)
    slab.signal = signal * (1 + disease_mask * (disease_intensity - 1))
    if contrast == "dwi":
        adc, disease_intensity = render_contrast("adc")
        slab.adc = (
            adc[0]
            * (1 + disease_mask[0] * (disease_intensity - 1))
            * (1 + 0.05 * slab.sample_smooth_noise(30))
        )
    _add_regional_variation(slab, white)


def _generate_white_matter_disease(slab: Slab, white: Floats, fluid: Floats) -> Floats:
    """Return a mask of periventricular caps and deep white-matter patches."""
    deep = slab.build_gaussian((0, -15, 22), (26, 42, 22))
    caps = blur_planes(
        fluid * apply_ramp(deep, 0.3, 0.5), slab.sample_uniform(1.5, 3.5)
    ) * slab.sample_uniform(2, 7)
    patches = slab.sample_layered_noise(int(slab.rng.integers(14, 36)))
    extent = caps * (1 + 0.5 * patches) + apply_ramp(patches + 2 * deep, slab.sample_uniform(1.8, 3.5), 3.8)
    return apply_ramp(extent, 0.25, 0.9) * apply_ramp(blur_planes(white, 1), 0.15, 0.6)


def _add_regional_variation(slab: Slab, white: Floats) -> None:
    """Brighten tracts and parts of the cortex symmetrically, and darken the deep nuclei as iron does."""
    tracts, cortex = (
        noise + noise[..., ::-1] for noise in (slab.sample_layered_noise(22), slab.sample_smooth_noise(9))
    )
    gain = (
        1
        + slab.sample_uniform(0.01, 0.07) * tracts * white
        + slab.sample_uniform(0, 0.07) * cortex * (1 - white)
    )
    # The cerebellum is brighter and has a lower ADC. In a tilted head, a slice intersects one half of it
    # first.
    x, y, z = slab.coordinates
    tentorium_height = (
        slab.sample_uniform(-22, -4)
        - slab.sample_uniform(0.2, 0.45) * np.abs(x)
        + slab.rng.normal(0, 0.12) * x
    )
    cerebellum = (
        apply_ramp(tentorium_height - z, -2, 4)
        * apply_ramp(y, -30, -42)
        * slab.sample_uniform(0, 1)
        * (1 + 0.25 * slab.sample_smooth_noise(5))
    )
    gain += 0.5 * cerebellum
    if slab.adc is not None:
        slab.adc = slab.adc * (1 - 0.22 * cerebellum[0]) * (1 + 0.05 * slab.sample_smooth_noise(6))
    nucleus = slab.build_gaussian((21, -2, 0), (5, 9, 7))
    gain -= slab.sample_uniform(0, 0.5) * (nucleus + nucleus[..., ::-1])
    slab.signal *= gain
    if slab.sample_bool(0.3):
        # Cysts of the choroid plexus are bright, harmless and common.
        for side in (-1, 1):
            cyst = slab.build_gaussian(
                (side * slab.sample_uniform(24, 30), slab.sample_uniform(-46, -38), 12), (2.5, 3.5, 5)
            )
            slab.signal += (
                cyst * apply_ramp(blur_planes(slab.signal, 1), 0.85, 0.6) * slab.sample_uniform(0.3, 2.2)
            )

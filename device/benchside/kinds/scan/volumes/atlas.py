"""Check that a slice has the anatomical level and the MR contrast that a model was trained on.

A network labels any slice. These metrics use only what lesions do not affect: the position of the ventricles,
which tissue is brighter, and the grey levels of fluid and air.
"""

from typing import NamedTuple

import cv2
import numpy as np

from benchside.kinds.scan.spec import ATLAS_SIZE, Atlas
from benchside.kinds.scan.volumes.intensity import TISSUE_GREY
from benchside.kinds.scan.volumes.volume import Floats

_FLUID_GREY, _MIN_TISSUE_GREY, _LESION_GREY = 0.3 * TISSUE_GREY, 0.85 * TISSUE_GREY, 1.35 * TISSUE_GREY
_RADIUS = np.hypot(np.linspace(-1, 1, ATLAS_SIZE[1])[:, None], np.linspace(-1, 1, ATLAS_SIZE[0]))
_CORE_MASK, _CORNER_MASK = _RADIUS < 0.85, _RADIUS > 1.15


class AtlasSimilarity(NamedTuple):
    level_correlation: float
    """The correlation of the fluid's pattern with the atlas."""
    contrast_correlation: float
    """The correlation of the tissue's pattern with the atlas. It is negative for T1 against FLAIR."""
    fluid_grey: float
    """The grey level of the darkest fluid near the centre, which FLAIR suppresses best."""
    air_grey: float
    """The grey level of the corners, which is 0 after skull stripping."""


def compute_fluid_pattern(plane: Floats) -> Floats:
    """Return a thumbnail of `plane` clipped to the range from fluid to tissue, which shows the ventricles."""
    return _create_thumbnail(plane.clip(_FLUID_GREY, _MIN_TISSUE_GREY))


def compute_tissue_pattern(plane: Floats) -> Floats:
    """Return a thumbnail of tissue brightness minus its local mean, which removes the coil's bias field."""
    tissue_mask = cv2.erode((plane > 0.7 * TISSUE_GREY).astype(np.float32), np.ones((3, 3), np.uint8))
    weight, brightness = (
        _create_thumbnail(np.asarray(tissue_mask, np.float32)),
        _create_thumbnail(np.minimum(plane, _LESION_GREY) * tissue_mask),
    )
    local_mean = cv2.GaussianBlur(brightness, (0, 0), 4) / (cv2.GaussianBlur(weight, (0, 0), 4) + 1e-3)
    return np.asarray(brightness - local_mean * weight, np.float32)


def compute_atlas_similarity(plane: Floats, atlas: Atlas) -> AtlasSimilarity:
    """Compare `plane`, a slice from `channels.normalise_slice`, with `atlas`."""
    tissue = np.frombuffer(atlas.tissue, np.uint8).reshape(_CORE_MASK.shape)
    height, width = plane.shape
    centre = plane[height // 4 : -height // 4, width // 3 : -width // 3]
    return AtlasSimilarity(
        level_correlation=_compute_level_correlation(plane, atlas),
        contrast_correlation=_compute_correlation(compute_tissue_pattern(plane), tissue.astype(np.float32)),
        fluid_grey=float(np.percentile(centre, 0.5)),
        air_grey=float(np.median(_create_thumbnail(plane)[_CORNER_MASK])),
    )


def describe_atlas_mismatch(similarity: AtlasSimilarity, atlas: Atlas) -> str | None:
    """Describe the first limit of `atlas` that `similarity` violates, or return None."""
    if similarity.level_correlation < atlas.least_level:
        return (
            f"its ventricles differ (correlation {similarity.level_correlation:.2f}, limit "
            f"{atlas.least_level:.2f})"
        )
    if similarity.contrast_correlation < atlas.least_contrast:
        return (
            f"its contrast differs (correlation {similarity.contrast_correlation:.2f}, limit "
            f"{atlas.least_contrast:.2f})"
        )
    if similarity.fluid_grey > atlas.brightest_fluid:
        return (
            f"its fluid is too bright (grey level {similarity.fluid_grey:.0f}, limit "
            f"{atlas.brightest_fluid:.0f})"
        )
    if similarity.air_grey > atlas.brightest_air:
        return (
            f"its background is not black (grey level {similarity.air_grey:.0f}, limit "
            f"{atlas.brightest_air:.0f})"
        )
    return None


def is_rotated(plane: Floats, similarity: AtlasSimilarity, atlas: Atlas) -> bool:
    """Return whether the ventricles match `atlas` better after rotating `plane` by 90, 180 or 270 degrees.

    They are so nearly central that a rotated slice may still be within the atlas's limits.
    """
    return any(
        _compute_level_correlation(np.rot90(plane, quarter_turns), atlas) > similarity.level_correlation
        for quarter_turns in (1, 2, 3)
    )


def is_non_brain(similarity: AtlasSimilarity) -> bool:
    """Return whether the slice matches nothing of the atlas. An upside-down one keeps its black
    background.
    """
    return similarity.contrast_correlation < 0.2 and similarity.level_correlation < (
        0.05 if similarity.air_grey > 0 else -0.1
    )


def describe_contrast_mismatch(similarity: AtlasSimilarity, atlas: Atlas) -> str | None:
    """Describe the evidence that a volume's best slice has a different MR contrast, or return None.

    A slice that is merely unusual gives None.
    """
    if similarity.contrast_correlation < 0:
        return "the tissues are bright where they should be dark"
    if similarity.fluid_grey > 1.15 * atlas.brightest_fluid:
        return "the fluid is too bright"
    return None


def _compute_level_correlation(plane: Floats, atlas: Atlas) -> float:
    fluid = np.frombuffer(atlas.fluid, np.uint8).reshape(_CORE_MASK.shape)
    return _compute_correlation(
        compute_fluid_pattern(plane)[_CORE_MASK], fluid[_CORE_MASK].astype(np.float32)
    )


def _create_thumbnail(plane: Floats) -> Floats:
    return np.asarray(cv2.resize(plane, ATLAS_SIZE, interpolation=cv2.INTER_AREA), np.float32)


def _compute_correlation(first: Floats, second: Floats) -> float:
    first, second = (first - first.mean()).ravel(), (second - second.mean()).ravel()
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-3))

"""Convert the bytes of a study to the images that a model scores. Shared by serving, the page and
`slices`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from benchside.errors import InputRejectedError
from benchside.imaging.decode import ImageArray
from benchside.imaging.limits import Limits
from benchside.kinds.scan.spec import MriConfig, VolumeOptions
from benchside.kinds.scan.volumes.atlas import compute_atlas_similarity
from benchside.kinds.scan.volumes.channels import normalise_slice, to_channels
from benchside.kinds.scan.volumes.slicing import extract_slices, to_volumes
from benchside.kinds.scan.volumes.study import read_study_scans
from benchside.kinds.scan.volumes.volume import Scan, Volume
from benchside.reasons import Reason

# Odd sides and whole millimetres, so that a volume in standard space is sampled at its own voxels.
_WHOLE_HEAD_SIZE = (201, 241)


class SliceView(NamedTuple):
    position_mm: float
    image: ImageArray
    """The network's three channels. The first is the slice itself."""


def build_study_views(
    data: bytes, mri_config: MriConfig, options: VolumeOptions, limits: Limits
) -> list[SliceView]:
    """Return the views of the study in `data`, in the order of a result's `slices`."""
    return build_scan_views(
        read_study_scans(data, mri_config.modalities, options, limits), mri_config, options
    )


def build_scan_views(scans: Sequence[Scan], mri_config: MriConfig, options: VolumeOptions) -> list[SliceView]:
    volumes = to_volumes(scans, mri_config, options)
    if mri_config.level_mm is not None:
        return [_build_level_view(volumes[0], mri_config, mri_config.level_mm)]
    return [
        SliceView(axial_slice.position_mm, axial_slice.to_image(mri_config))
        for axial_slice in extract_slices(volumes, mri_config)
    ]


def _build_level_view(volume: Volume, mri_config: MriConfig, level_mm: float) -> SliceView:
    """Return the slice at `level_mm` if it matches the atlas, or else the slice that matches it best."""
    whole_head_config = replace(mri_config, field=_WHOLE_HEAD_SIZE, pixel_mm=1.0, channels="repeat")
    slices = extract_slices([volume], whole_head_config, through_mm=level_mm)
    selected = min(slices, key=lambda axial_slice: abs(axial_slice.position_mm - level_mm))
    plane = normalise_slice(selected.planes[0], mri_config)
    is_at_level = abs(selected.position_mm - level_mm) < 0.01
    if mri_config.atlas and not (
        is_at_level
        and compute_atlas_similarity(plane, mri_config.atlas).level_correlation
        >= mri_config.atlas.least_level
    ):
        planes = [normalise_slice(axial_slice.planes[0], mri_config) for axial_slice in slices]
        best_index = int(
            np.argmax(
                [
                    compute_atlas_similarity(candidate, mri_config.atlas).level_correlation
                    for candidate in planes
                ]
            )
        )
        selected, plane = slices[best_index], planes[best_index]
    elif not (is_at_level or mri_config.atlas):
        raise InputRejectedError(
            Reason.NO_BRAIN, f"the volume shows no head at the model's level, z = {level_mm:g} mm"
        )
    return SliceView(selected.position_mm, to_channels([plane], mri_config))

"""Resample a study into axial network inputs on a millimetre grid."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from benchside.errors import InputRejectedError
from benchside.imaging.decode import ImageArray
from benchside.kinds.scan.spec import MriConfig, VolumeOptions
from benchside.kinds.scan.volumes.channels import find_midline, to_channels
from benchside.kinds.scan.volumes.intensity import (
    compute_bounding_box,
    compute_foreground_mask,
    compute_head_mask,
    compute_tissue_median,
    normalise_intensity,
)
from benchside.kinds.scan.volumes.volume import Affine, Floats, Scan, Volume, sample_plane, to_volume
from benchside.reasons import Reason

_MAX_HEAD_MM = 600
# A slice is kept if it shows at least this fraction of the head's largest cross-section.
_MIN_AREA_FRACTION = 0.1


@dataclass(frozen=True)
class AxialSlice:
    """Seen from above: the patient's left is on the left and the face is at the top."""

    position_mm: float
    planes: list[Floats]
    """One for each modality, normalised."""
    affine: Affine
    """Maps a column and a row to millimetres."""

    def to_image(self, mri_config: MriConfig) -> ImageArray:
        return to_channels(self.planes, mri_config)

    def sample_mask(self, mask: Volume) -> NDArray[np.bool_]:
        height, width = self.planes[0].shape
        return sample_plane(mask, self.affine, (width, height), nearest=True) > 0.5


def to_volumes(scans: Sequence[Scan], mri_config: MriConfig, options: VolumeOptions) -> list[Volume]:
    """Convert `scans`, one per modality, to volumes in one space.

    Registration and bias correction run only if `options` or `mri_config` request them.
    """
    registration = options.register or mri_config.register
    for modality, scan in zip(mri_config.modalities, scans, strict=True):
        if registration is None and not scan.has_same_grid(scans[0]):
            raise InputRejectedError(
                Reason.GRID_MISMATCH,
                f"{mri_config.modalities[0]} has {scans[0].describe_grid()}, but {modality} has "
                f"{scan.describe_grid()}; set the option `register` to header or rigid to align them",
            )
    volumes = [to_volume(scan, finest_mm=mri_config.pixel_mm) for scan in scans]
    if mri_config.correct_bias or registration == "rigid":
        from benchside.kinds.scan.volumes import corrections

        if mri_config.correct_bias:
            volumes = [corrections.correct_bias(volume) for volume in volumes]
        if registration == "rigid":
            volumes[1:] = [corrections.register_volume(volume, volumes[0]) for volume in volumes[1:]]
    return volumes


def extract_slices(
    volumes: Sequence[Volume], mri_config: MriConfig, *, through_mm: float | None = None
) -> list[AxialSlice]:
    """Return axial slices from inferior to superior, centred on the head in `volumes[0]`, without empty ones.

    `through_mm` shifts the stack so that a slice would lie at that height.
    """
    first = volumes[0]
    centre, step_count = _locate_head(first, mri_config.step_mm)
    if (
        mri_config.channels == "mirror"
        and (
            centre_slice := sample_plane(
                first, _build_slice_affine(centre, centre[2], mri_config), mri_config.field
            )
        ).any()
    ):
        centre[0] += (find_midline(centre_slice) - (mri_config.field[0] - 1) / 2) * mri_config.pixel_mm
    if through_mm is not None:
        centre[2] = through_mm + round((centre[2] - through_mm) / mri_config.step_mm) * mri_config.step_mm
    affines = [
        _build_slice_affine(centre, centre[2] + step * mri_config.step_mm, mri_config)
        for step in range(-step_count, step_count + 1)
    ]
    stacks = [
        np.stack([sample_plane(volume, affine, mri_config.field) for affine in affines]) for volume in volumes
    ]
    # The first modality gives the head mask for all: in an ADC map the air is as bright as the brain.
    head_mask = compute_foreground_mask(stacks[0])
    for stack in stacks:
        head_mask &= stack != 0
    areas = head_mask.sum(axis=(1, 2))
    if not areas.any():
        raise InputRejectedError(Reason.NO_BRAIN, "no axial slice shows a head in every modality")
    tissue_medians = [compute_tissue_median(stack, head_mask) for stack in stacks]
    return [
        AxialSlice(
            round(float(affines[index][2, 3]), 2) + 0.0,
            [
                normalise_intensity(stack[index], tissue_median)
                for stack, tissue_median in zip(stacks, tissue_medians, strict=True)
            ],
            affines[index],
        )
        for index in np.flatnonzero(areas > _MIN_AREA_FRACTION * areas.max())
    ]


def _locate_head(volume: Volume, step_mm: float) -> tuple[NDArray[np.float64], int]:
    """Return the centre of the head, and how many steps of `step_mm` it extends above and below that."""
    box = np.array([(side.start, side.stop - 1) for side in compute_bounding_box(compute_head_mask(volume))])
    extent = (box[:, 1] - box[:, 0] + 1) * volume.voxel_mm
    if extent.max() > _MAX_HEAD_MM:
        size = " x ".join(f"{side:.0f}" for side in extent)
        raise InputRejectedError(
            Reason.NO_BRAIN, f"the subject measures {size} mm; check the header's voxel size and unit"
        )
    # Use a voxel's centre, so that thick slices are sampled as acquired and not interpolated.
    centre = (volume.affine @ [*(box.sum(axis=1) // 2), 1])[:3].round(3)
    half_height_mm = np.abs(volume.affine[2, :3]) @ (box[:, 1] - box[:, 0] + 2) / 2
    return centre, int(half_height_mm / step_mm + 1e-3)


def _build_slice_affine(centre: NDArray[np.float64], z_mm: float, mri_config: MriConfig) -> Affine:
    affine = np.diag([mri_config.pixel_mm, -mri_config.pixel_mm, 1, 1])
    half_width_mm, half_length_mm = (np.array(mri_config.field) - 1) / 2 * mri_config.pixel_mm
    affine[:3, 3] = centre[0] - half_width_mm, centre[1] + half_length_mm, z_mm
    return affine

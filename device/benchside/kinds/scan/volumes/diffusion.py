"""Extract a study's diffusion trace, and its ADC map or a b0 from which to compute one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from benchside.errors import InputRejectedError
from benchside.imaging.limits import Limits
from benchside.kinds.scan.spec import VolumeOptions
from benchside.kinds.scan.volumes.acquisition import Acquisition
from benchside.kinds.scan.volumes.gradients import (
    MAX_UNWEIGHTED_B,
    TYPICAL_B,
    UNBALANCED_MESSAGE,
    is_unbalanced,
    select_shell,
)
from benchside.kinds.scan.volumes.intensity import compute_foreground_mask
from benchside.kinds.scan.volumes.naming import format_wrong_kind_message, parse_modality
from benchside.kinds.scan.volumes.requirements import DIFFUSION_REQUIREMENTS
from benchside.kinds.scan.volumes.study import read_study
from benchside.kinds.scan.volumes.volume import Scan
from benchside.reasons import Reason

REQUIRED_SCAN_DESCRIPTION = "a diffusion scan (the trace, or a series with its b-values)"

# Brain is about 2.2 times as bright at b = 0 as at b = 1000, and 1.4 times as bright as at b = 400.
_MIN_DECAY_RATIO = 1.35
# Air is -1000 Hounsfield units, and no magnitude MRI is far below 0.
_CT_AIR_THRESHOLD = -900


@dataclass(frozen=True)
class DiffusionStudy:
    trace: Scan
    adc: Scan | None = None
    b0: Scan | None = None
    is_declared_dwi: bool = False
    """Whether a header, a file name or b-values declare that the trace is a diffusion scan."""
    sources: tuple[str, ...] = ()
    """The files or series that were read, if the study has several."""
    is_slice_order_guessed: bool = False
    b_value: float | None = None
    """The trace's b-value less that of `b0`, if one series states both."""


def read_diffusion_study(
    data: bytes, options: VolumeOptions, limits: Limits, *, match_names: bool = True, file_name: str = ""
) -> DiffusionStudy:
    """Read the trace of the study in `data`, with its ADC map and b0 if it has usable ones.

    Without `match_names`, the NIfTI files of a zip are one study whatever their names. `file_name` is that
    of `data`. It may declare a diffusion scan but no other contrast, since `t1` may also be a time point.
    """
    acquisitions = read_study(data, replace(DIFFUSION_REQUIREMENTS, match_names=match_names), options, limits)
    dwi = acquisitions.pop("dwi")
    trace, b0 = _compute_trace_and_b0(dwi)
    if has_ct_values(trace):
        raise InputRejectedError(
            Reason.WRONG_KIND,
            format_wrong_kind_message(REQUIRED_SCAN_DESCRIPTION, "ct", "this has the values of a CT scan"),
        )
    # A map on a different grid may belong to another scan, so it is used only if `options.register` is set.
    usable = {
        modality: acquisition
        for modality, acquisition in acquisitions.items()
        if len(acquisition.scans) == 1 and (options.register or acquisition.scans[0].has_same_grid(trace))
    }
    maps = {modality: acquisition.scans[0] for modality, acquisition in usable.items()}
    names = tuple(acquisition.name for acquisition in (dwi, *usable.values()) if acquisition.name)
    return DiffusionStudy(
        trace,
        maps.get("adc"),
        b0 or maps.get("b0"),
        "dwi" in (dwi.modality, parse_modality(file_name)),
        names,
        dwi.is_slice_order_guessed,
        _compute_b_value_difference(dwi.b_values or ()) if b0 else None,
    )


def _compute_b_value_difference(b_values: Sequence[float]) -> float | None:
    shell = [b_values[index] for index in select_shell(b_values)]
    unweighted = [b_value for b_value in b_values if b_value <= MAX_UNWEIGHTED_B]
    return float(np.mean(shell) - np.mean(unweighted)) if shell else None


def has_ct_values(scan: Scan) -> bool:
    """Return whether the voxels of `scan` have the Hounsfield values of air and soft tissue."""
    values = scan.scale_voxels(scan.voxels[::4, ::4])
    return bool((values < _CT_AIR_THRESHOLD).mean() > 0.1 and (np.abs(values - 30) < 50).mean() > 0.03)


def _compute_trace_and_b0(series: Acquisition) -> tuple[Scan, Scan | None]:
    scans, shell, unweighted = series.scans, [0], []
    if len(scans) > 1:
        # A trace has no direction, so some converters give it the b-value 0.
        b_values = series.b_values if series.b_values and any(series.b_values) else _infer_b_values(scans)
        if not (shell := select_shell(b_values)):
            description = f"the highest b-value of this series is {max(b_values):g}"
            raise InputRejectedError(
                Reason.WRONG_KIND, format_wrong_kind_message(REQUIRED_SCAN_DESCRIPTION, None, description)
            )
        unweighted = [scan for scan, b in zip(scans, b_values, strict=True) if b <= MAX_UNWEIGHTED_B]
    directions = {
        index: direction for index in shell if series.directions and (direction := series.directions[index])
    }
    if is_unbalanced(list(directions.values())):
        raise InputRejectedError(
            Reason.INCOMPLETE_STUDY, f"{series.name} is incomplete: {UNBALANCED_MESSAGE}"
        )
    # Beside volumes with a direction, one without is a mislabelled b0 or a map that the scanner computed.
    trace = _compute_geometric_mean([scans[index] for index in directions or shell])
    return trace, _compute_geometric_mean(unweighted) if unweighted else None


def _infer_b_values(scans: Sequence[Scan]) -> list[float]:
    """Infer b-values from brightness: the brightest of `scans` are b0, and the next brightest the trace."""
    subsampled = np.stack([scan.scale_voxels(scan.voxels[::2, ::2, ::2]) for scan in scans])
    head_mask = compute_foreground_mask(subsampled.min(axis=0))
    medians = np.median(subsampled[:, head_mask], axis=1) if head_mask.any() else np.zeros(len(scans))
    weighted = (medians > 0) & (medians * _MIN_DECAY_RATIO < medians.max())
    if not weighted.any():
        raise InputRejectedError(
            Reason.VOLUME_NEEDED,
            f"the file is a 4-D series of {len(scans)} volumes that are alike in brightness: send its .bval "
            f"with it, or state which one, from 0 to {len(scans) - 1}, with the option `volume`",
        )
    first_shell = medians * _MIN_DECAY_RATIO > medians[weighted].max()
    return [float(b) for b in weighted * np.where(first_shell, TYPICAL_B, 2 * TYPICAL_B)]


def _compute_geometric_mean(scans: Sequence[Scan]) -> Scan:
    if len(scans) == 1:
        return scans[0]
    # A voxel that is 0 in one direction would otherwise be 0 in the mean.
    floor = max(float(scans[0].scale_voxels(scans[0].voxels[::2, ::2]).max()), 1e-20) * 1e-3
    total = np.zeros_like(scans[0].voxels, np.float32)
    for scan in scans:
        total += np.log(np.maximum(scan.scale_voxels(scan.voxels), floor))
    return replace(scans[0], voxels=np.exp(total / len(scans)), slope=1, intercept=0)

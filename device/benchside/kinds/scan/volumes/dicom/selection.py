"""Select the series of a DICOM study that a model reads."""

from collections.abc import Sequence

from benchside.errors import InputRejectedError
from benchside.kinds.scan.volumes.dicom.series import Series
from benchside.kinds.scan.volumes.gradients import MAX_SETTLED_IMBALANCE, TYPICAL_B, compute_imbalance
from benchside.kinds.scan.volumes.naming import normalise_modality
from benchside.kinds.scan.volumes.requirements import StudyRequirements
from benchside.reasons import Reason

# An axial series this long covers any brain. One across the head may be longer without covering more.
_AMPLE_EXTENT_MM, _MIN_EXTENT_MM = 140, 110
# A repeat that is shorter than this fraction of the longest series was aborted.
_MIN_EXTENT_RATIO = 0.95


def select_study_series(all_series: Sequence[Series], requirements: StudyRequirements) -> dict[str, Series]:
    """Return the series for each modality in `requirements`, or raise `InputRejectedError`.

    If none matches a single required modality, the only series of unknown modality is used.
    """
    if not all_series:
        raise InputRejectedError(Reason.NOT_AN_IMAGE, "the DICOM data holds no image")
    selected = {
        modality: series
        for modality in requirements.modalities
        if (series := _select_series(all_series, normalise_modality(modality)))
    }
    unidentified = [series for series in all_series if series.modality is None]
    if not selected and len(unidentified) == len(requirements.modalities) == 1:
        return {requirements.modalities[0]: unidentified[0]}
    if not selected and len(unidentified) < len(all_series):
        raise requirements.build_rejection(
            {f"series {series.first_instance.series_number}": series.modality for series in all_series}
        )
    if missing_modalities := [modality for modality in requirements.modalities if modality not in selected]:
        listing = ", ".join(series.name for series in all_series[:8])
        raise InputRejectedError(
            Reason.INCOMPLETE_STUDY,
            f"no series is marked as {missing_modalities[0]}; the study has {listing}",
        )
    first = selected[requirements.modalities[0]]
    return selected | {
        modality: series
        for modality in requirements.optional
        if (series := _select_companion_series(all_series, modality, first))
    }


def _select_series(all_series: Sequence[Series], modality: str) -> Series | None:
    """Return the best series of `modality`, or None.

    A complete one that covers the brain comes first. Among those, prefer axial, then the b-value nearest to
    1000, then the latest, since a repeat supersedes a scan.
    """
    candidates = [series for series in all_series if series.modality == modality]
    usable = [series for series in candidates if not series.defect]
    if not usable:
        return max(candidates, key=lambda series: len(series.files), default=None)
    if modality == "dwi":
        usable = [series for series in usable if not series.is_unweighted] or usable

    def rank_series(series: Series) -> tuple[bool, bool, bool, bool, float, int]:
        longest_mm = max(other.extent_mm or 0 for other in usable if other.is_axial == series.is_axial)
        extent_mm = series.extent_mm or _AMPLE_EXTENT_MM
        b_distance = min((abs(b_value - TYPICAL_B) for b_value in series.b_values), default=0)
        return (
            extent_mm >= _MIN_EXTENT_MM,
            extent_mm >= min(_MIN_EXTENT_RATIO * longest_mm, _AMPLE_EXTENT_MM),
            series.is_axial,
            compute_imbalance(series.directions) <= MAX_SETTLED_IMBALANCE,
            -(b_distance // 400) if modality == "dwi" else 0,
            series.first_instance.series_number,
        )

    return max(usable, key=rank_series)


def _select_companion_series(all_series: Sequence[Series], modality: str, trace: Series) -> Series | None:
    """Return the ADC map or b0 acquired with `trace`: a whole one with the nearest series number."""
    candidates = [
        series for series in all_series if series.modality == modality and series.is_axial == trace.is_axial
    ]
    return min(
        candidates,
        key=lambda series: (
            series.defect is not None,
            len(series.slice_positions_mm) != len(trace.slice_positions_mm),
            abs(series.first_instance.series_number - trace.first_instance.series_number - 0.1),
        ),
        default=None,
    )

"""Finds the DICOM images on which a lesion was marked, and samples its mask on their pixels."""

import io
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pydicom
from numpy.typing import NDArray
from pydicom.uid import generate_uid

from benchside.errors import BenchsideError
from benchside.imaging.limits import Limits
from benchside.kinds.scan.volumes.dicom.files import to_part10
from benchside.kinds.scan.volumes.dicom.selection import select_study_series
from benchside.kinds.scan.volumes.dicom.series import Series
from benchside.kinds.scan.volumes.dicom.series_grouping import group_into_series
from benchside.kinds.scan.volumes.dicom.verification import find_slice_axis
from benchside.kinds.scan.volumes.gradients import TYPICAL_B
from benchside.kinds.scan.volumes.requirements import DIFFUSION_REQUIREMENTS
from benchside.kinds.scan.volumes.study import open_dicom_study
from benchside.kinds.scan.volumes.volume import Scan, Volume, sample_plane

_LPS_TO_RAS = np.diag([-1.0, -1.0, 1.0, 1.0])
# Type 2 attributes that a derived object must have, and that anonymisers delete.
_TYPE_2_KEYWORDS = (
    *("PatientID", "PatientName", "PatientBirthDate", "PatientSex", "AccessionNumber", "StudyID"),
    *("StudyDate", "StudyTime", "ReferringPhysicianName", "SliceThickness"),
)
# An export may give each file of one series its own value of these.
_SHARED_KEYWORDS = ("StudyInstanceUID", "SeriesInstanceUID", "FrameOfReferenceUID", "ImageOrientationPatient")


class SliceGeometry(NamedTuple):
    """In DICOM's patient coordinates."""

    positions: NDArray[np.float64]
    orientation: NDArray[np.float64]
    """The direction of a row, then that of a column."""
    pixel_spacing: NDArray[np.float64]
    """Between rows, then between columns."""
    thickness_mm: float
    size: tuple[int, int]
    """Rows and columns."""


class SourceImages(NamedTuple):
    datasets: list[Any]
    """The headers of one diffusion-weighted volume."""
    geometry: SliceGeometry
    frames: NDArray[np.bool_]
    """The mask at each of `geometry.positions`."""


def load_source_images(data: bytes, mask: Scan, limits: Limits) -> SourceImages:
    """Return the images of the study `data` from which `mask` was made."""
    with open_dicom_study(data, DIFFUSION_REQUIREMENTS, limits) as (instances, read_content):
        series = select_study_series(group_into_series(instances), DIFFUSION_REQUIREMENTS)["dwi"]

        def measure_b_distance(names: Sequence[str]) -> float:
            b_values = (frame.encoding.b_value or 0 for frame in series.files[names[0]].frames)
            return min(abs(b_value - TYPICAL_B) if b_value else np.inf for b_value in b_values)

        datasets = [
            pydicom.dcmread(io.BytesIO(to_part10(read_content(name), limits)), stop_before_pixels=True)
            for name in min(series.list_stacks(), key=measure_b_distance)
        ]
    _complete_headers(datasets)
    has_positions = bool(series.slice_positions_mm)
    geometry = _read_geometry(datasets, series, mask) if has_positions else _derive_geometry(series, mask)
    frames = _sample_mask(mask, geometry)
    if frames.sum() != mask.voxels.sum():
        raise BenchsideError("the mask is not on the pixels that the DICOM headers describe")
    return SourceImages(datasets, geometry, frames)


def _complete_headers(datasets: Sequence[Any]) -> None:
    """Give `datasets` what highdicom requires of source images, and real files lack."""
    first = datasets[0]
    if not first.get("FrameOfReferenceUID"):
        first.FrameOfReferenceUID = generate_uid(entropy_srcs=[first.SOPInstanceUID])
    for dataset in datasets:
        dataset.decode()
        for keyword in _TYPE_2_KEYWORDS:
            dataset.setdefault(keyword, None)
        dataset.update({keyword: first[keyword].value for keyword in _SHARED_KEYWORDS if keyword in first})
    if frame_groups := first.get("PerFrameFunctionalGroupsSequence"):
        first.SharedFunctionalGroupsSequence = first.get("SharedFunctionalGroupsSequence") or [
            pydicom.Dataset()
        ]
        for keyword in ("PlaneOrientationSequence", "PixelMeasuresSequence"):
            first.SharedFunctionalGroupsSequence[0].setdefault(keyword, frame_groups[0].get(keyword))


def _read_geometry(datasets: Sequence[Any], series: Series, mask: Scan) -> SliceGeometry:
    first = measures = plane = datasets[0]
    if "PerFrameFunctionalGroupsSequence" in first:
        shared = first.SharedFunctionalGroupsSequence[0]
        measures, plane = shared.PixelMeasuresSequence[0], shared.PlaneOrientationSequence[0]
        positions = [
            groups.PlanePositionSequence[0].ImagePositionPatient
            for groups in first.PerFrameFunctionalGroupsSequence
        ]
    else:
        positions = [dataset.ImagePositionPatient for dataset in datasets]
    # An enhanced file may have several volumes.
    position_by_index = {
        series.slice_index_by_position[tuple(map(float, position))]: position for position in positions
    }
    return SliceGeometry(
        np.array(list(position_by_index.values()), np.float64),
        np.array(plane.ImageOrientationPatient, np.float64),
        np.array(measures.PixelSpacing, np.float64),
        float(np.linalg.norm(mask.affine[:3, find_slice_axis(mask, series)])),
        (first.Rows, first.Columns),
    )


def _derive_geometry(series: Series, mask: Scan) -> SliceGeometry:
    """Return the geometry of `mask` itself, for a mosaic, whose header does not list its slices."""
    slice_axis, shape = find_slice_axis(mask, series), mask.voxels.shape
    column_axis, row_axis = (axis for axis in range(3) if axis != slice_axis)
    affine = _LPS_TO_RAS @ mask.affine
    # DICOM's rows and columns run to the left, the back or the feet: against the axes of `mask`.
    steps, corner = -affine[:3, :3].T, (affine @ [*np.subtract(shape, 1), 1])[:3]
    spacings = np.linalg.norm(steps, axis=1)
    return SliceGeometry(
        corner + np.outer(np.arange(shape[slice_axis]), steps[slice_axis]),
        (steps / spacings[:, None])[[column_axis, row_axis]].ravel(),
        spacings[[row_axis, column_axis]],
        float(spacings[slice_axis]),
        (shape[row_axis], shape[column_axis]),
    )


def _sample_mask(mask: Scan, geometry: SliceGeometry) -> NDArray[np.bool_]:
    volume, plane = Volume(np.asfortranarray(mask.voxels, np.float32), _LPS_TO_RAS @ mask.affine), np.eye(4)
    plane[:3, :2] = geometry.orientation.reshape(2, 3).T * geometry.pixel_spacing[::-1]
    frames = []
    for position in geometry.positions:
        plane[:3, 3] = position
        frames.append(sample_plane(volume, plane, geometry.size[::-1], nearest=True) > 0)
    return np.stack(frames)

"""Read the required series of one DICOM study.

Each volume is converted on its own, so that dcm2niix never has to guess which volume a slice belongs to.
"""

import io
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pydicom
from msgspec.structs import replace as replace_fields

from benchside.errors import InputRejectedError
from benchside.imaging.limits import Limits
from benchside.kinds.scan.scratch import ScratchDirectory, create_scratch_directory
from benchside.kinds.scan.spec import VolumeOptions
from benchside.kinds.scan.volumes.acquisition import Acquisition, prefix_rejections
from benchside.kinds.scan.volumes.dicom.conversion import Conversion, convert_to_nifti
from benchside.kinds.scan.volumes.dicom.encoding import Encoding
from benchside.kinds.scan.volumes.dicom.files import to_part10
from benchside.kinds.scan.volumes.dicom.headers import PARSE_ERRORS
from benchside.kinds.scan.volumes.dicom.selection import select_study_series
from benchside.kinds.scan.volumes.dicom.series import NamedInstance, Series
from benchside.kinds.scan.volumes.dicom.series_grouping import group_into_series
from benchside.kinds.scan.volumes.dicom.verification import (
    find_slice_axis,
    list_expected_slices,
    match_volume,
)
from benchside.kinds.scan.volumes.gradients import Direction, parse_b_values, parse_directions
from benchside.kinds.scan.volumes.nifti import get_volume_index, read_scans
from benchside.kinds.scan.volumes.requirements import StudyRequirements
from benchside.kinds.scan.volumes.volume import Scan
from benchside.reasons import Reason

# dcm2niix splits a volume whose files differ in one of these.
_UNIFORM_KEYWORDS = (
    *("StudyInstanceUID", "SeriesInstanceUID", "FrameOfReferenceUID", "ImageOrientationPatient"),
    *(
        "StudyDate",
        "StudyTime",
        "SeriesTime",
        "AcquisitionNumber",
        "ProtocolName",
        "SequenceName",
        "ImageType",
    ),
)
# For the affines of one series' volumes: their axes, and their origins in mm.
_AFFINE_TOLERANCE = np.array([0.1, 0.1, 0.1, 2])


class _ConvertedVolume(NamedTuple):
    scan: Scan
    encoding: Encoding
    """From the headers, with dcm2niix's b-value if they state none."""
    bvec_direction: Direction | None
    """From dcm2niix, which gives it for a file of several volumes."""
    is_identified: bool
    """Whether its pixels match the frames of exactly one encoding."""
    is_slice_order_guessed: bool


def read_dicom_study(
    instances: Sequence[NamedInstance],
    read_content: Callable[[str], bytes],
    requirements: StudyRequirements,
    options: VolumeOptions,
    limits: Limits,
) -> dict[str, Acquisition]:
    """Return the acquisitions by modality. `read_content` returns the file for a name in `instances`."""
    acquisitions: dict[str, Acquisition] = {}
    pixel_bytes = 0
    for modality, series in select_study_series(group_into_series(instances), requirements).items():
        if series.defect:
            if modality in requirements.optional:
                continue
            raise series.defect
        pixel_bytes += sum(instance.pixel_bytes for instance in series.files.values())
        with prefix_rejections(series.name):
            limits.check_volume_size(pixel_bytes)
            with create_scratch_directory() as scratch:
                volumes = list(_convert_series(series, read_content, scratch, options, limits))
            if not requirements.whole_series:
                volumes = [volumes[get_volume_index(len(volumes), options)]]
            acquisitions[modality] = _build_acquisition(
                series, volumes, whole_series=requirements.whole_series
            )
    return acquisitions


def _convert_series(
    series: Series,
    read_content: Callable[[str], bytes],
    scratch: ScratchDirectory,
    options: VolumeOptions,
    limits: Limits,
) -> Iterator[_ConvertedVolume]:
    options = replace_fields(options, volume=None)
    is_classic, needs_rewrite = series.first_instance.is_slice, False
    for names in series.list_stacks():
        files = [to_part10(read_content(name), limits) for name in names]
        numbers = [series.files[name].instance_number for name in names]
        needs_rewrite |= len({np.sign(b - a) for a, b in itertools.pairwise(numbers)} | {0}) > 2
        needs_rewrite |= len(set(numbers)) < len(numbers)
        while True:
            try:
                with convert_to_nifti(
                    _rewrite_headers(files) if needs_rewrite else files, scratch, merge=is_classic
                ) as conversion:
                    with conversion.nifti_path.open("rb") as file:
                        scans = read_scans(file, options, limits)
                    volumes = _identify_volumes(
                        series, dict(zip(names, files, strict=True)), scans, conversion
                    )
                break
            except InputRejectedError:
                if needs_rewrite or not is_classic:
                    raise
                # Rewriting costs more than converting, so it is done only once a series has needed it.
                needs_rewrite = True
        yield from volumes


def _rewrite_headers(files: Sequence[bytes]) -> Iterator[bytes]:
    """Yield the slices `files` of one volume, numbered in this order and with the first one's UIDs."""
    first: Any = None
    for number, data in enumerate(files, 1):
        stream = io.BytesIO()
        try:
            dataset = pydicom.dcmread(io.BytesIO(data))
            first = first or dataset
            for keyword in _UNIFORM_KEYWORDS:
                if keyword in first:
                    dataset[keyword] = first[keyword]
            dataset.InstanceNumber = number
            dataset.save_as(stream)
        except PARSE_ERRORS:
            raise InputRejectedError(Reason.CORRUPT, "the DICOM header is damaged or truncated") from None
        yield stream.getvalue()


def _identify_volumes(
    series: Series, files: dict[str, bytes], scans: Sequence[Scan], conversion: Conversion
) -> list[_ConvertedVolume]:
    """Verify the `scans` that were converted from `files`, and pair each with its encoding."""
    instances = [series.files[name] for name in files]
    expected_slices = [
        expected
        for name, data in files.items()
        for expected in list_expected_slices(series.files[name], data)
    ]
    encodings = {frame.encoding for instance in instances for frame in instance.frames}
    if len(scans) < (expected_count := sum(encoding.direction is not None for encoding in encodings)):
        raise InputRejectedError(
            Reason.CORRUPT, f"dcm2niix gave {len(scans)} volumes, and the headers show {expected_count}"
        )
    has_table = conversion.bval_text is not None and len(conversion.bval_text.split()) == len(scans)
    b_values = parse_b_values(conversion.bval_text or "", len(scans)) if has_table else None
    directions = parse_directions(conversion.bvec_text or "", len(scans)) if has_table else None
    is_verified = bool(expected_slices) and all(expected.signature for expected in expected_slices)
    is_guessed = instances[0].lacks_tile_order or (conversion.is_slice_order_guessed and not is_verified)
    volumes = []
    for index, scan in enumerate(scans):
        matches = match_volume(scan, expected_slices, series) if expected_slices else encodings
        encoding = series.resolve_encoding(matches.copy().pop()) if len(matches) == 1 else Encoding()
        if encoding.b_value is None and b_values:
            encoding = encoding._replace(b_value=b_values[index])
        if not encoding.is_map:
            volumes.append(
                _ConvertedVolume(
                    scan, encoding, directions[index] if directions else None, len(matches) == 1, is_guessed
                )
            )
    return volumes


def _build_acquisition(
    series: Series, volumes: Sequence[_ConvertedVolume], *, whole_series: bool
) -> Acquisition:
    if not volumes:
        raise InputRejectedError(Reason.WRONG_KIND, "it holds only derived maps")
    first = volumes[0].scan
    if not all(
        scan.voxels.shape == first.voxels.shape
        and (abs(scan.affine - first.affine) <= _AFFINE_TOLERANCE).all()
        for scan, *_ in volumes
    ):
        raise InputRejectedError(Reason.INCOMPLETE_STUDY, "its volumes do not all have the same slices")
    is_guessed = any(volume.is_slice_order_guessed for volume in volumes)
    if is_guessed and find_slice_axis(first, series) == 0:
        raise InputRejectedError(
            Reason.ORIENTATION_NEEDED,
            "its header does not say in which order its slices lie, so left and right are ambiguous: "
            "export it with its private elements",
        )
    b_values = [volume.encoding.b_value or 0 for volume in volumes]
    directions = [volume.encoding.direction for volume in volumes]
    is_combined = series.first_instance.is_trace or (series.first_instance.is_derived and len(volumes) <= 2)
    # The headers' directions and dcm2niix's have different axes, so they cannot be mixed.
    if not is_combined and not (any(directions) and all(volume.is_identified for volume in volumes)):
        directions = [volume.bvec_direction for volume in volumes]
    return Acquisition(
        series.name,
        series.modality,
        [replace(volume.scan, affine=first.affine, stored_affine=first.stored_affine) for volume in volumes],
        b_values if any(b_values) else None,
        directions if whole_series else None,
        is_guessed,
    )

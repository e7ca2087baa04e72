"""Read a study, which is one file or a zip of several, and select the required modalities."""

import io
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, TypeVar

from benchside.errors import InputRejectedError
from benchside.imaging.containers import detect_container
from benchside.imaging.files import reject_on_os_error
from benchside.imaging.limits import DEFAULT_LIMITS, MIB, Limits
from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS, VolumeOptions
from benchside.kinds.scan.volumes.acquisition import Acquisition, prefix_rejections
from benchside.kinds.scan.volumes.dicom.files import SIGNATURE_BYTES, is_dicom
from benchside.kinds.scan.volumes.gradients import parse_b_values, parse_directions
from benchside.kinds.scan.volumes.naming import (
    get_stem,
    get_subject_key,
    is_volume_name,
    normalise_modality,
    parse_modality,
)
from benchside.kinds.scan.volumes.nifti import read_scan, read_scans
from benchside.kinds.scan.volumes.packing import MAX_STUDY_FILES, find_paired_image, iter_sibling_names
from benchside.kinds.scan.volumes.requirements import StudyRequirements
from benchside.kinds.scan.volumes.volume import Scan, Volume, to_volume
from benchside.reasons import Reason

if TYPE_CHECKING:
    from benchside.kinds.scan.volumes.dicom.series import NamedInstance

File = TypeVar("File", str, Path)

_MAX_SIDECAR_BYTES = 1 << 18


def read_study_scans(
    data: bytes, modalities: Sequence[str], options: VolumeOptions, limits: Limits
) -> list[Scan]:
    """Return one scan for each of `modalities`, in that order."""
    acquisitions = read_study(data, StudyRequirements(modalities), options, limits)
    return [acquisitions[modality].scans[0] for modality in modalities]


def read_study(
    data: bytes, requirements: StudyRequirements, options: VolumeOptions, limits: Limits
) -> dict[str, Acquisition]:
    """Return the acquisitions in `data` by modality.

    NIfTI files are identified by their names, and DICOM series by their headers.
    """
    # The option `volume` chooses one volume of a series.
    requirements = replace(requirements, whole_series=requirements.whole_series and options.volume is None)
    if is_dicom(data) or (detect_container(data) == "zip" and not _has_volume_files(data)):
        from benchside.kinds.scan.volumes.dicom.reading import read_dicom_study

        with open_dicom_study(data, requirements, limits) as (instances, read_content):
            return read_dicom_study(instances, read_content, requirements, options, limits)
    if detect_container(data) == "zip":
        with _open_zip(data) as archive:
            return _read_zip(archive, requirements, options, limits)
    scans = read_scans(io.BytesIO(data), options, limits, whole_series=requirements.whole_series)
    if len(requirements.modalities) > 1:
        required = ", ".join(requirements.modalities)
        raise InputRejectedError(
            Reason.INCOMPLETE_STUDY,
            f"the model needs {required}: send one zip, with each of these in a file's name",
        )
    return {requirements.modalities[0]: Acquisition(None, None, scans)}


def contains_scans(zip_data: bytes) -> bool:
    """Return whether the zip has a volume file, or a DICOM file among its first 50 members."""
    with _open_zip(zip_data) as archive:
        names = archive.namelist()
        return any(map(is_volume_name, names)) or any(
            is_dicom(_read_member_prefix(archive, name, SIGNATURE_BYTES)) for name in names[:50]
        )


@contextmanager
def _open_zip(data: bytes) -> Iterator[zipfile.ZipFile]:
    # Count first, since zipfile builds an object for each entry of the central directory.
    if (file_count := data.count(b"PK\x01\x02")) > MAX_STUDY_FILES:
        raise InputRejectedError(
            Reason.TOO_LARGE, f"the zip holds {file_count:,} files; a study has {MAX_STUDY_FILES:,} at most"
        )
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile decompresses the other methods without a bound on memory.
            if {member.compress_type for member in archive.infolist()} - {
                zipfile.ZIP_STORED,
                zipfile.ZIP_DEFLATED,
            }:
                raise InputRejectedError(Reason.UNSUPPORTED, "the zip uses a compression other than deflate")
            yield archive
    except (zipfile.BadZipFile, zlib.error, ValueError, OverflowError, EOFError) as error:
        if b"PK\x05\x06" not in data[-(1 << 16) - 22 :]:
            raise InputRejectedError(
                Reason.TRUNCATED, f"the zip is truncated after {len(data):,} bytes"
            ) from None
        raise InputRejectedError(Reason.CORRUPT, f"the zip is damaged: {error}") from None
    except RuntimeError as error:
        raise InputRejectedError(Reason.UNSUPPORTED, f"the zip cannot be unpacked: {error}") from None


def _read_member_prefix(archive: zipfile.ZipFile, name: str, size: int) -> bytes:
    with archive.open(name) as member:
        return member.read(size)


def _get_member_sizes(archive: zipfile.ZipFile) -> dict[str, int]:
    return {
        member.filename: member.file_size
        for member in archive.infolist()
        if not member.filename.endswith("/")
    }


def _has_volume_files(zip_data: bytes) -> bool:
    with _open_zip(zip_data) as archive:
        return any(map(is_volume_name, archive.namelist()))


def _read_zip(
    archive: zipfile.ZipFile, requirements: StudyRequirements, options: VolumeOptions, limits: Limits
) -> dict[str, Acquisition]:
    sizes = _get_member_sizes(archive)

    def read_sidecar(volume_name: str, suffix: str) -> str | None:
        if not (
            requirements.whole_series and (name := _find_sidecars(sizes, suffix).get(get_stem(volume_name)))
        ):
            return None
        return _read_member_prefix(archive, name, _MAX_SIDECAR_BYTES).decode("utf-8-sig", "replace")

    acquisitions: dict[str, Acquisition] = {}
    for modality, (name, declared_modality) in _select_volume_names(sizes, requirements).items():
        image_name = find_paired_image(name, sizes)
        with ExitStack() as stack, prefix_rejections(name):
            # Allow 1 MiB for the header, which does not count towards the limit.
            limits.check_volume_size(max(sizes[part] for part in (name, image_name or name)) - MIB)
            image_file: IO[bytes] | None = (
                stack.enter_context(archive.open(image_name)) if image_name else None
            )
            scans = read_scans(
                stack.enter_context(archive.open(name)),
                options,
                limits,
                image_file=image_file,
                used_bytes=sum(other.scans[0].uncompressed_bytes for other in acquisitions.values()),
                whole_series=requirements.whole_series,
            )
            bval_text, bvec_text = read_sidecar(name, ".bval"), read_sidecar(name, ".bvec")
            b_values = None if bval_text is None or len(scans) == 1 else parse_b_values(bval_text, len(scans))
            directions = parse_directions(bvec_text or "", len(scans))
        acquisitions[modality] = Acquisition(name, declared_modality, scans, b_values, directions)
    return acquisitions


def _find_sidecars(names: Iterable[str], suffix: str) -> dict[str, str]:
    return {get_stem(name): name for name in names if name.lower().endswith((suffix, f"{suffix}s"))}


def _select_volume_names(
    names: Collection[str], requirements: StudyRequirements
) -> dict[str, tuple[str, str | None]]:
    """Return, by modality in `requirements`, its file in `names` and the modality that it declares."""
    bval_names = _find_sidecars(names, ".bval")
    declared = {name: parse_modality(name, requirements.modalities) for name in names if is_volume_name(name)}
    declared |= {
        name: "dwi" for name in declared if declared[name] in (None, "t2") and get_stem(name) in bval_names
    }
    required = set(map(normalise_modality, requirements.modalities))
    if None not in declared.values() and not required & set(declared.values()):
        raise requirements.build_rejection(declared)
    selected = dict(
        zip(requirements.modalities, select_files(declared, requirements.modalities), strict=True)
    )
    first_name, *other_names = selected.values()

    def is_same_subject(name: str) -> bool:
        modalities = (*requirements.modalities, *requirements.optional)
        return not requirements.match_names or get_subject_key(name, modalities) == get_subject_key(
            first_name, modalities
        )

    if other_name := next((name for name in other_names if not is_same_subject(name)), None):
        raise InputRejectedError(
            Reason.AMBIGUOUS_STUDY,
            f"{first_name} and {other_name} may be of two patients: their names differ beyond the modality",
        )
    for modality in requirements.optional:
        if (
            len(
                matches := [name for name in declared if declared[name] == modality and is_same_subject(name)]
            )
            == 1
        ):
            selected[modality] = matches[0]
    return {modality: (name, declared[name]) for modality, name in selected.items()}


@contextmanager
def open_dicom_study(
    data: bytes, requirements: StudyRequirements, limits: Limits
) -> Iterator[tuple[list["NamedInstance"], Callable[[str], bytes]]]:
    """Yield the images of the one study in `data`, a DICOM file or a zip, and a function that reads one."""
    if is_dicom(data):
        yield _read_study_instances(["the file"], lambda _: data, requirements, limits), lambda _: data
        return
    with _open_zip(data) as archive:
        sizes = _get_member_sizes(archive)

        def read_content(name: str) -> bytes:
            return _read_member_prefix(archive, name, sizes[name])

        names = [name for name in sizes if is_dicom(_read_member_prefix(archive, name, SIGNATURE_BYTES))]
        if not names:
            raise InputRejectedError(
                Reason.INCOMPLETE_STUDY, "the zip holds no DICOM, .nii, .nii.gz or .hdr file"
            )
        limits.check_volume_size(sum(sizes[name] for name in names) - MIB)
        yield _read_study_instances(names, read_content, requirements, limits), read_content


def _read_study_instances(
    names: Sequence[str],
    read_content: Callable[[str], bytes],
    requirements: StudyRequirements,
    limits: Limits,
) -> list["NamedInstance"]:
    # These load pydicom, which NIfTI never needs.
    from benchside.kinds.scan.volumes.dicom.headers import read_instance
    from benchside.kinds.scan.volumes.dicom.study_grouping import Origin, StudyFile, group_into_studies

    files = [
        StudyFile(name, read_instance(read_content(name), limits), Origin(None, name.rpartition("/")[0]))
        for name in names
    ]
    studies = group_into_studies([file for file in files if file.instance.pixel_bytes], requirements)
    if len(studies) > 1:
        raise InputRejectedError(
            Reason.AMBIGUOUS_STUDY, f"the files are of {len(studies)} studies; send each in a zip of its own"
        )
    return [(file.name, file.instance) for study in studies for file in study.files]


def select_files(file_modalities: Mapping[File, str | None], modalities: Sequence[str]) -> list[File]:
    """Return the one file for each of `modalities`.

    If none matches a single required modality, the only file of unknown modality is used.
    """
    unidentified = [file for file in file_modalities if file_modalities[file] is None]
    if (
        len(modalities) == len(unidentified) == 1
        and normalise_modality(modalities[0]) not in file_modalities.values()
    ):
        return unidentified
    selected = []
    for modality in modalities:
        matches = [file for file in file_modalities if file_modalities[file] == normalise_modality(modality)]
        if not matches:
            listing = ", ".join(sorted(map(str, file_modalities))[:8]) or "no scan"
            raise InputRejectedError(
                Reason.INCOMPLETE_STUDY, f"no file is named as {modality}; the study has {listing}"
            )
        if len(matches) > 1:
            raise InputRejectedError(
                Reason.AMBIGUOUS_STUDY, f"both {matches[0]} and {matches[1]} are named as {modality}"
            )
        selected.append(matches[0])
    return selected


def read_scan_file(
    path: Path, options: VolumeOptions = DEFAULT_VOLUME_OPTIONS, limits: Limits = DEFAULT_LIMITS
) -> Scan:
    """Read a .nii, a .nii.gz or the .hdr of a pair. The message of any rejection is prefixed with
    `path`.
    """
    with prefix_rejections(str(path)), reject_on_os_error(), ExitStack() as stack:
        file = stack.enter_context(path.open("rb"))
        image_name = find_paired_image(path.name, iter_sibling_names(path))
        image_file = stack.enter_context(path.with_name(image_name).open("rb")) if image_name else None
        return read_scan(file, options, limits, image_file=image_file)


def read_volume(
    path: Path, options: VolumeOptions = DEFAULT_VOLUME_OPTIONS, limits: Limits = DEFAULT_LIMITS
) -> Volume:
    return to_volume(read_scan_file(path, options, limits))

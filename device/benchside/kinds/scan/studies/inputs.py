"""Convert files on disk to analysis inputs. A study of many files is one input."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from benchside.errors import InputRejectedError
from benchside.imaging.files import IMAGE_SUFFIXES, read_file
from benchside.imaging.limits import Limits
from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.scan.studies.cohort import (
    DeclaredContrast,
    ScanInput,
    attach_auxiliary_files,
    name_studies,
)
from benchside.kinds.scan.studies.grouping import group_by_name, pack_volumes
from benchside.kinds.scan.volumes.dicom.files import SIGNATURE_BYTES, is_dicom
from benchside.kinds.scan.volumes.naming import (
    get_stem,
    is_sidecar_name,
    is_volume_name,
    normalise_modality,
    parse_modality,
    split_tokens,
)
from benchside.kinds.scan.volumes.packing import find_sidecar_files, read_input_bytes
from benchside.kinds.scan.volumes.requirements import StudyRequirements, get_study_requirements
from benchside.runtime.progress import track_progress

if TYPE_CHECKING:
    from benchside.kinds.scan.studies.sidecars import ConvertedStudy


def group_scan_files(
    files: Sequence[Path], mri_config: MriConfig | None, limits: Limits, root: Path | None
) -> list[ScanInput]:
    """Return an input for each study among `files`. `mri_config` is the model's, if it is for MRI."""
    requirements = get_study_requirements(mri_config)
    dicom_files = [file for file in files if file.suffix.lower() not in IMAGE_SUFFIXES and _is_dicom(file)]
    whole_files = [file for file in files if file.suffix.lower() == ".zip" and file not in dicom_files]
    if len(dicom_files) > 1:
        studies = _group_dicom_studies(dicom_files, requirements, limits)
    else:
        studies, whole_files = [], whole_files + dicom_files
    studies += [ScanInput(file, partial(read_file, file, limits), (file,), file.stem) for file in whole_files]
    if any(is_volume_name(file.name) for file in files):
        studies += _group_volume_studies(files, requirements, limits)
    if mri_config is None:
        return studies
    studies = attach_auxiliary_files(studies, files, root)
    return name_studies(studies, root) if root else studies


def _is_dicom(file: Path) -> bool:
    try:
        if not file.is_file():
            return False
        with file.open("rb") as stream:
            return is_dicom(stream.read(SIGNATURE_BYTES))
    except OSError:
        return False


def _group_volume_studies(
    files: Sequence[Path], requirements: StudyRequirements, limits: Limits
) -> Iterator[ScanInput]:
    # This loads NumPy, which the commands that only print results never need.
    from benchside.kinds.scan.studies.sidecars import group_by_sidecar

    names_by_directory: dict[Path, dict[Path, str]] = defaultdict(dict)
    for file in files:
        names_by_directory[file.parent][file] = file.name
    for study in group_by_sidecar(files, requirements):
        paths = [
            file
            for volume in study.modalities
            for file in (
                volume,
                volume.with_name(f"{get_stem(volume.name)}.json"),
                *find_sidecar_files(volume),
            )
        ]
        yield ScanInput(
            paths[0],
            partial(_read_converted_study, study, requirements, limits),
            tuple(paths),
            get_stem(paths[0].name),
            "required" if study.volumes else "other",
            study.name_tokens,
        )
        for file in paths:
            names_by_directory[file.parent].pop(file, None)
    for names in names_by_directory.values():
        for group in group_by_name(names, requirements):
            zip_stems = {file: get_stem(file.name) for file in group if not is_sidecar_name(file.name)}
            path, stem = group[0], zip_stems[group[0]]
            modality = parse_modality(path.name, requirements.modalities)
            is_required = modality == normalise_modality(requirements.modalities[0])
            yield ScanInput(
                path,
                partial(_read_volumes, zip_stems, limits),
                tuple(group),
                stem,
                "required" if is_required else "other" if modality else "unknown",
                tuple(split_tokens(stem)),
            )


def _read_converted_study(study: "ConvertedStudy", requirements: StudyRequirements, limits: Limits) -> bytes:
    if not study.volumes:
        raise requirements.build_rejection(
            {file.name: modality for file, modality in study.modalities.items()}
        )
    # Within the zip, only a name tells the modality.
    return _read_volumes({file: f"scan_{modality}" for modality, file in study.volumes.items()}, limits)


def _read_volumes(zip_stems: Mapping[Path, str], limits: Limits) -> bytes:
    """Read the volumes in `zip_stems` and their sidecar files. If there are several, each gets that stem."""
    if len(zip_stems) == 1:
        return read_input_bytes(next(iter(zip_stems)), limits)
    return pack_volumes(
        {
            zip_stem + file.name.removeprefix(get_stem(volume.name)): read_file(file, limits)
            for volume, zip_stem in zip_stems.items()
            for file in (volume, *find_sidecar_files(volume))
        }
    )


def _group_dicom_studies(
    files: Sequence[Path], requirements: StudyRequirements, limits: Limits
) -> list[ScanInput]:
    # These load pydicom, which NIfTI never needs.
    from benchside.kinds.scan.volumes.dicom.headers import read_instance
    from benchside.kinds.scan.volumes.dicom.packing import pack_dicom
    from benchside.kinds.scan.volumes.dicom.study_grouping import Origin, StudyFile, group_into_studies

    study_files = []
    for file in track_progress(files, "Reading DICOM headers", len(files)):
        try:
            instance = read_instance(read_file(file, limits), limits)
        except InputRejectedError:
            continue  # It remains a separate input, and is rejected under its own name.
        study_files.append(StudyFile(str(file), instance, Origin(None, str(file.absolute().parent))))
    image_files = [file for file in study_files if file.instance.pixel_bytes]
    # A DICOMDIR or a report is never read, and needs no result of its own beside a study.
    unused_paths = [Path(file.name) for file in study_files if image_files and not file.instance.pixel_bytes]
    inputs: list[ScanInput] = []
    for study in group_into_studies(image_files or study_files, requirements):
        instances = [(file.name, file.instance) for file in study.files]
        paths = (*(Path(name) for name, _ in instances), *(() if inputs else unused_paths))
        image_paths = [
            Path(name).absolute() for name, file_instance in instances if file_instance.pixel_bytes
        ] or [paths[0].absolute()]
        study_path = Path(os.path.commonpath(image_paths))
        # If a directory has several studies, each one after the first is identified by its first file.
        study_path = (
            image_paths[0] if any(study_path == other.path.absolute() for other in inputs) else study_path
        )
        if not paths[0].is_absolute() and study_path != Path.cwd():
            study_path = Path(os.path.relpath(study_path))
        read_study = partial(
            pack_dicom,
            instances,
            lambda name: read_file(Path(name), limits),
            requirements,
            limits,
        )
        stem = study_path.name if study_path.is_dir() else study_path.stem
        contrast: DeclaredContrast = "required" if study.scan_instances else "other"
        inputs.append(ScanInput(study_path, read_study, paths, stem, contrast))
    return inputs

"""Group NIfTI files and their sidecar files into studies by name, and pack each study as one input."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import TypeVar

from benchside.kinds.scan.volumes.naming import (
    get_stem,
    get_subject_key,
    is_sidecar_name,
    is_volume_name,
    normalise_modality,
    parse_modality,
)
from benchside.kinds.scan.volumes.packing import pack_zip
from benchside.kinds.scan.volumes.requirements import StudyRequirements

File = TypeVar("File", bound=Hashable)


def group_by_name(names: Mapping[File, str], requirements: StudyRequirements) -> list[list[File]]:
    """Group the files of one directory by their `names`. The main volume comes first in each group.

    A group is a volume, its sidecar files, and the other modalities in `requirements` whose names differ from
    its own only in the modality token.
    """
    modality_order = [
        normalise_modality(modality) for modality in (*requirements.modalities, *requirements.optional)
    ]
    sidecars: dict[str, list[File]] = defaultdict(list)
    subjects: dict[str, list[File]] = defaultdict(list)
    file_modalities = {
        file: parse_modality(name, modality_order) for file, name in names.items() if is_volume_name(name)
    }
    for file, name in names.items():
        if is_sidecar_name(name):
            sidecars[get_stem(name)].append(file)
        elif file_modalities.get(file) in modality_order and not re.search(r"\.hdr(\.gz)?\Z", name, re.I):
            subjects[get_subject_key(name, modality_order)].append(file)
    multimodal_groups = [
        sorted(files, key=lambda file: modality_order.index(file_modalities[file] or ""))
        for files in subjects.values()
        if len(modalities := {file_modalities[file] for file in files}) == len(files)
        and modality_order[0] in modalities
    ]
    grouped_files = {file for files in multimodal_groups for file in files}
    groups = multimodal_groups + [[file] for file in file_modalities if file not in grouped_files]
    return [
        [*files, *(sidecar for file in files for sidecar in sidecars.pop(get_stem(names[file]), []))]
        for files in groups
    ]


def pack_volumes(files: Mapping[str, bytes]) -> bytes:
    """Pack one group from `group_by_name`. Of the sidecar files, the JSON is left out."""
    required_files = {
        name: data
        for name, data in files.items()
        if re.search(r"\.(nii|nii\.gz|bvals?|bvecs?)\Z", name, re.I)
    }
    return (
        pack_zip(dict(sorted(required_files.items())))
        if len(required_files) > 1
        else next(iter(files.values()))
    )

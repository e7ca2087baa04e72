"""Decides which held NIfTI files and sidecar files form a study.

Only their names tie them together, and a converter may use the same names for every patient. A file that may
be another patient's is stored, but not read.
"""

import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from benchside.errors import InputRejectedError
from benchside.imaging.limits import Limits
from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS
from benchside.kinds.scan.studies.grouping import group_by_name, pack_volumes
from benchside.kinds.scan.studies.messages import (
    AssembledStudy,
    AssemblyDecision,
    AssemblyRequest,
    LateParts,
    StandaloneFile,
    StudyPart,
    compute_retry,
)
from benchside.kinds.scan.studies.store import StoredStudy, StudyStore, hash_fields
from benchside.kinds.scan.volumes.naming import (
    get_subject_key,
    is_sidecar_name,
    is_volume_name,
    parse_modality,
)
from benchside.kinds.scan.volumes.requirements import StudyRequirements, get_study_requirements
from benchside.reasons import Reason

if TYPE_CHECKING:
    from benchside.kinds.scan.volumes.volume import Scan

# A file is matched to an analysed study by name only for this long.
_NAME_MATCH_WINDOW_S = 600
# A converter writes a volume's sidecar files within this time of the volume.
_SIDECAR_INTERVAL_S = 2

# The parts that hold one content of a name: partial copies and duplicates, and last the copy that is read.
_Version = list[StudyPart]


def build_volume_key(part: StudyPart, requirements: StudyRequirements, secret: str) -> str:
    """Return the study key for the main volume `part`. Each volume with a name is a study of its own."""
    return f"{_hash_subject(part, requirements, secret)}{part.id}"


def _hash_subject(part: StudyPart, requirements: StudyRequirements, secret: str) -> str:
    subject = get_subject_key(part.name, (*requirements.modalities, *requirements.optional))
    return hash_fields(secret, "nifti", part.model, part.directory, subject)


def is_companion_file(name: str, requirements: StudyRequirements) -> bool:
    """Return whether the file `name` is usable only together with another file."""
    return is_sidecar_name(name) or parse_modality(name, requirements.modalities) in (
        *requirements.optional,
        *requirements.modalities[1:],
    )


def assemble_nifti_studies(
    parts: Sequence[StudyPart], request: AssemblyRequest, store: StudyStore
) -> Iterator[AssemblyDecision]:
    """Yield the decisions for `parts`, which are of one model and one directory."""
    requirements = get_study_requirements(request.rules[parts[0].model])
    parts_by_name: dict[str, list[StudyPart]] = defaultdict(list)
    for part in parts:
        parts_by_name[part.name].append(part)
    groups = group_by_name({name: name for name in parts_by_name}, requirements)
    grouped_names = {name for group in groups for name in group}
    for names in [*groups, *([name] for name in parts_by_name if name not in grouped_names)]:
        yield from _assemble_subject([parts_by_name[name] for name in names], requirements, request, store)


def _assemble_subject(
    parts_by_file: Sequence[list[StudyPart]],
    requirements: StudyRequirements,
    request: AssemblyRequest,
    store: StudyStore,
) -> Iterator[AssemblyDecision]:
    """`parts_by_file` has the parts for each file name of one group, the main volume's first."""
    all_parts, first_part = [part for parts in parts_by_file for part in parts], parts_by_file[0][0]
    is_usable = not is_companion_file(first_part.name, requirements)
    is_complete = is_usable and not any(
        _is_truncated(parts[-1], store, request.limits) for parts in parts_by_file
    )
    if retry := compute_retry(all_parts, request.timeout_s, is_complete=is_complete, is_usable=is_usable):
        yield retry
        return
    previous = next(
        iter(store.find_studies(_hash_subject(first_part, requirements, request.secret), 1)), None
    )
    if (
        previous
        and request.now - max(part.age_s for part in all_parts) - previous.monotonic_time
        >= _NAME_MATCH_WINDOW_S
    ):
        previous = None
    if previous and not is_usable:
        yield LateParts([part.id for part in all_parts], previous.image_id)
        return
    volumes, *companions = (_split_versions(parts, store, request.limits) for parts in parts_by_file)
    for versions in companions:
        if previous and _may_be_late(versions[0][-1], volumes[0][-1], previous, store, request.limits):
            yield LateParts([part.id for part in versions.pop(0)], previous.image_id)
    for index, volume in enumerate(volumes):
        main_part, used_parts, attached_parts = volume[-1], [volume[-1]], volume[:-1]
        for versions in filter(None, companions):
            if len(versions) == len(volumes):
                used_parts.append(versions[index][-1])
                attached_parts += versions[index]
                continue
            # A sidecar file may have been rewritten, or be the same for every patient.
            is_shared = len(volumes) == 1 or (len(versions) == 1 and len(versions[0]) >= len(volumes))
            if is_shared and is_sidecar_name(versions[-1][-1].name):
                used_parts.append(versions[-1][-1])
            attached_parts += [part for version in versions for part in version if index == 0]
        files = {part.name: store.load_content(part.id) or b"" for part in used_parts}
        key = build_volume_key(main_part, requirements, request.secret)
        attached_ids = sorted(part.id for part in attached_parts)
        if (data := pack_volumes(files)) is files[main_part.name]:
            yield StandaloneFile(main_part.id, key if is_usable else None, attached_ids)
        else:
            yield AssembledStudy([main_part.id, *attached_ids], key, None, data)


def _split_versions(parts: Sequence[StudyPart], store: StudyStore, limits: Limits) -> list[_Version]:
    """Split `parts`, which have one name, wherever a complete file is followed by a different one."""
    versions = [[parts[0]]]
    for part in parts[1:]:
        older = versions[-1][-1]
        if store.load_content(older.id) == store.load_content(part.id) or _is_truncated(older, store, limits):
            versions[-1].append(part)
        else:
            versions.append([part])
    return versions


def _may_be_late(
    companion: StudyPart, main_part: StudyPart, previous: StoredStudy, store: StudyStore, limits: Limits
) -> bool:
    """Return whether `companion` may belong to the `previous` study of its name, and not to `main_part`."""
    if any(file.name == companion.name for file in previous.files):
        return False
    volume_id = next((file.id for file in previous.files if file.name == main_part.name), previous.image_id)
    if store.load_content(volume_id) == store.load_content(main_part.id):
        return False
    if is_sidecar_name(companion.name):
        return companion.age_s - main_part.age_s > _SIDECAR_INTERVAL_S
    try:
        previous_scan, main_scan, scan = (
            _read_first_scan(image_id, store, limits) for image_id in (volume_id, main_part.id, companion.id)
        )
    except InputRejectedError:
        return True
    return scan.has_same_grid(previous_scan) or not scan.has_same_grid(main_scan)


def _read_first_scan(image_id: int, store: StudyStore, limits: Limits) -> "Scan":
    # The daemon imports this module, and must not load nibabel.
    from benchside.kinds.scan.volumes.nifti import read_scans

    return read_scans(io.BytesIO(store.load_content(image_id) or b""), DEFAULT_VOLUME_OPTIONS, limits)[0]


def _is_truncated(part: StudyPart, store: StudyStore, limits: Limits) -> bool:
    try:
        if is_volume_name(part.name):
            _read_first_scan(part.id, store, limits)
    except InputRejectedError as rejection:
        return rejection.reason in (Reason.TRUNCATED, Reason.EMPTY)
    return False

"""Group DICOM files into studies, each of one patient, by their headers and by where they came from.

Files join a study only if their identities are compatible, and the two sets do not each have a scan of their
own. Anonymisers give many patients the same identifiers, so such files must also share a specimen.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from benchside.kinds.scan.volumes.dicom.headers import Instance
from benchside.kinds.scan.volumes.dicom.identity import StudyIdentity
from benchside.kinds.scan.volumes.dicom.series_grouping import group_into_series
from benchside.kinds.scan.volumes.naming import normalise_modality
from benchside.kinds.scan.volumes.requirements import StudyRequirements


class Origin(NamedTuple):
    specimen: str | None
    directory: str
    """A directory's path, or a topic without its last level."""


class StudyFile(NamedTuple):
    name: str
    instance: Instance
    origin: Origin


@dataclass(eq=False, repr=False)
class Study:
    files: list[StudyFile]
    """The first one is from the directory of the scan that the model reads, if there is one."""
    scan_instances: list[Instance]
    """The files of every series that the model may read as its first modality."""

    @property
    def identity(self) -> StudyIdentity:
        return self.files[0].instance.identity

    @property
    def origin(self) -> Origin:
        return self.files[0].origin


def build_study(files: Sequence[StudyFile], requirements: StudyRequirements) -> Study:
    """Return the study of `files`, which are known to belong together."""
    all_series = group_into_series((file.name, file.instance) for file in files)
    modalities = normalise_modality(requirements.modalities[0]), None
    scan_files = {
        name: instance
        for series in all_series
        if series.modality in modalities
        for name, instance in series.files.items()
    }
    return Study(sorted(files, key=lambda file: file.name not in scan_files), list(scan_files.values()))


def group_into_studies(
    files: Sequence[StudyFile], requirements: StudyRequirements, known_studies: Sequence[Study] = ()
) -> list[Study]:
    """Return `known_studies`, which are oldest first and are extended in place, and the new studies."""
    files_by_source: dict[Hashable, list[StudyFile]] = defaultdict(list)
    for file in replace_per_file_uids(files):
        files_by_source[file.instance.identity, file.origin].append(file)
    parts = [build_study(members, requirements) for members in files_by_source.values()]
    studies = list(known_studies)
    studies_by_id: dict[Hashable, list[Study]] = defaultdict(list)
    for study in studies:
        studies_by_id[study.identity.patient_id, study.identity.study_uid].append(study)
    # The scans come first, so that each other series can choose among them.
    for part in sorted(parts, key=lambda part: not part.scan_instances):
        namesakes = studies_by_id[part.identity.patient_id, part.identity.study_uid]
        if host := _find_nearest_study(part, [study for study in namesakes if _may_join(part, study)]):
            host.files += part.files
            host.scan_instances += part.scan_instances
        else:
            studies.append(part)
            namesakes.append(part)
    return studies


def replace_per_file_uids(
    files: Sequence[StudyFile], is_known: Callable[[StudyIdentity], bool] = lambda _: False
) -> Iterator[StudyFile]:
    """Yield `files`, without their UIDs if each file of a series has a StudyInstanceUID of its own.

    `is_known` returns whether other files have that identity.
    """
    file_counts = Counter(file.instance.identity.study_uid for file in files)

    def get_series_key(file: StudyFile) -> Hashable:
        instance, identity = file.instance, file.instance.identity
        is_single = identity.study_uid and file_counts[identity.study_uid] == 1 and len(instance.frames) == 1
        if not (is_single and instance.pixel_bytes) or is_known(identity):
            return None
        return identity.remove_uids(), file.origin, instance.series_number

    keys = [get_series_key(file) for file in files]
    single_counts = Counter(filter(None, keys))
    for file, key in zip(files, keys, strict=True):
        yield remove_uids(file) if single_counts[key] > 1 else file


def remove_uids(file: StudyFile) -> StudyFile:
    return file._replace(
        instance=replace(file.instance, identity=file.instance.identity.remove_uids(), series_uid="")
    )


def _may_join(part: Study, study: Study) -> bool:
    identities = {file.instance.identity for file in study.files}
    is_same_specimen = part.origin.specimen == study.origin.specimen
    if not all(map(part.identity.is_compatible, identities)) or (
        part.identity.is_anonymous and not is_same_specimen
    ):
        return False
    if not part.scan_instances:
        return True
    if not study.scan_instances:
        return is_same_specimen
    instances_by_slot: dict[Hashable, list[Instance]] = defaultdict(list)
    for instance in study.scan_instances:
        instances_by_slot[_get_slot(instance)].append(instance)
    for instance in part.scan_instances:
        others = instances_by_slot.get(_get_slot(instance))
        if others and not (is_same_specimen and any(_is_same_image(instance, other) for other in others)):
            return False
    is_same_exam = not part.identity.is_anonymous or part.identity.has_same_frame_of_reference(study.identity)
    part_series, study_series = (
        {(instance.series_uid, instance.series_number) for instance in group.scan_instances}
        for group in (part, study)
    )
    return (is_same_specimen and is_same_exam) or not part_series.isdisjoint(study_series)


def _get_slot(instance: Instance) -> Hashable:
    return instance.series_number, instance.instance_number, instance.acquisition_order, instance.frames


def _is_same_image(first: Instance, second: Instance) -> bool:
    return (
        first.pixel_checksums == second.pixel_checksums
        or first.is_partial_copy(second)
        or second.is_partial_copy(first)
    )


def _find_nearest_study(part: Study, studies: Sequence[Study]) -> Study | None:
    """Return the one of `studies` whose directory is nearest to that of `part`.

    Of equally near ones, return the latest if they are in that very directory, and else None.
    """

    def count_common_levels(study: Study) -> int:
        # The last level makes an equal directory nearer than a subdirectory.
        first, second = ([*group.origin.directory.split("/"), ""] for group in (part, study))
        pairs = enumerate(zip(first, second, strict=False))
        return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))

    max_level_count = max(map(count_common_levels, studies), default=0)
    nearest = [study for study in studies if count_common_levels(study) == max_level_count]
    return nearest[-1] if len(nearest) == 1 or (nearest and nearest[-1].origin == part.origin) else None

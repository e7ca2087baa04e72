"""Decides for held DICOM files whether they start a study, revise an analysed one, or must wait."""

import hashlib
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from benchside.errors import InputRejectedError
from benchside.kinds.scan.studies.messages import (
    AssembledStudy,
    AssemblyDecision,
    AssemblyRequest,
    LateParts,
    RetryLater,
    StandaloneFile,
    StudyPart,
    compute_retry,
)
from benchside.kinds.scan.studies.store import StoredStudy, StudyStore, hash_fields
from benchside.kinds.scan.volumes.dicom.files import is_dicom
from benchside.kinds.scan.volumes.dicom.headers import Instance, read_instance
from benchside.kinds.scan.volumes.dicom.identity import StudyIdentity
from benchside.kinds.scan.volumes.dicom.packing import pack_dicom, select_required_series
from benchside.kinds.scan.volumes.dicom.series import Series
from benchside.kinds.scan.volumes.dicom.study_grouping import (
    Origin,
    Study,
    StudyFile,
    build_study,
    group_into_studies,
    remove_uids,
    replace_per_file_uids,
)
from benchside.kinds.scan.volumes.requirements import get_study_requirements

# Late files are assigned only once their study has a result.
_RESULT_POLL_INTERVAL_S = 1
# Late files are compared with at most this many earlier studies that have their identifiers.
_MAX_NAMESAKES = 8


class _EarlierStudy(NamedTuple):
    stored: StoredStudy
    has_all_files: bool
    """False once retention or a user has deleted any."""


def assemble_dicom_studies(
    parts: Sequence[StudyPart], request: AssemblyRequest, store: StudyStore
) -> Iterator[AssemblyDecision]:
    """Yield a decision for each study among `parts`, which are DICOM files for one model."""
    return _Assembler(parts, request, store).assemble_studies()


class _Assembler:
    """A file's name is its image id."""

    def __init__(self, parts: Sequence[StudyPart], request: AssemblyRequest, store: StudyStore) -> None:
        self._parts = {str(part.id): part for part in parts}
        self._model = parts[0].model
        self._requirements = get_study_requirements(request.rules[self._model])
        self._request = request
        self._store = store
        self._find_namesakes = cache(self._query_namesakes)

    def assemble_studies(self) -> Iterator[AssemblyDecision]:
        files = []
        for name, part in self._parts.items():
            try:
                instance = read_instance(self._load_content(name), self._request.limits)
            except InputRejectedError:
                yield StandaloneFile(part.id)
            else:
                files.append(StudyFile(name, instance, Origin(part.specimen, part.directory)))
        files = list(replace_per_file_uids(files, lambda identity: bool(self._list_namesakes(identity))))
        earlier_studies = dict(self._load_earlier_studies(files))
        for study in group_into_studies(files, self._requirements, list(earlier_studies)):
            if any(file.name in self._parts for file in study.files):
                yield self._decide_study(study, earlier_studies.get(study))

    def _load_content(self, name: str) -> bytes:
        return self._store.load_content(int(name)) or b""

    def _list_namesakes(self, identity: StudyIdentity) -> list[StoredStudy]:
        """Return the stored studies with the PatientID and StudyInstanceUID of `identity`."""
        return self._find_namesakes(identity.patient_id, identity.study_uid)

    def _query_namesakes(self, patient_id: str, study_uid: str) -> list[StoredStudy]:
        # Release 0.2.0 stored this key.
        legacy_key = hashlib.sha256(f"{self._model}/{study_uid}".encode()).hexdigest()
        prefixes = legacy_key, hash_fields(self._request.secret, self._model, patient_id, study_uid)
        return [stored for prefix in prefixes for stored in self._store.find_studies(prefix, _MAX_NAMESAKES)]

    def _load_earlier_studies(self, files: Sequence[StudyFile]) -> Iterator[tuple[Study, _EarlierStudy]]:
        """Yield the stored studies that `files` may belong to, oldest first, if they still have any file."""
        candidates = {
            stored.image_id: (stored, identity.study_uid)
            for identity, specimen in {(file.instance.identity, file.origin.specimen) for file in files}
            for stored in self._list_namesakes(identity)
            if not identity.is_anonymous or any(file.specimen == specimen for file in stored.files)
        }
        for _, (stored, study_uid) in sorted(candidates.items()):
            stored_files, has_all_files = [], True
            for file in stored.files:
                data = self._store.load_content(file.id)
                has_all_files &= data is not None
                if data and is_dicom(data):
                    with suppress(InputRejectedError):
                        instance = read_instance(data, self._request.limits)
                        stored_files.append(
                            StudyFile(str(file.id), instance, Origin(file.specimen, file.directory))
                        )
            if not study_uid:
                stored_files = [
                    remove_uids(file) if file.instance.identity.study_uid else file for file in stored_files
                ]
            if stored_files:
                yield build_study(stored_files, self._requirements), _EarlierStudy(stored, has_all_files)

    def _resolve_key(self, study: Study) -> tuple[str, _EarlierStudy | None]:
        """Return the key for the new `study`, and any study with that key whose files have been deleted."""
        identity, secret = study.identity, self._request.secret
        prefix = hash_fields(secret, self._model, identity.patient_id, identity.study_uid)
        key = prefix + hash_fields(secret, prefix, *identity.traits, study.origin.specimen)
        stored = next(iter(self._store.find_studies(key, 1)), None)
        if identity.is_anonymous or (
            stored and any(self._store.load_content(file.id) for file in stored.files)
        ):
            # The headers do not tell it from another study.
            return prefix + hash_fields(secret, key, study.files[0].name), None
        return key, stored and _EarlierStudy(stored, has_all_files=False)

    def _select_series(self, files: Iterable[StudyFile]) -> list[Series]:
        return select_required_series([(file.name, file.instance) for file in files], self._requirements)

    def _decide_study(self, study: Study, earlier: _EarlierStudy | None) -> AssemblyDecision:
        key, earlier = (earlier.stored.key, earlier) if earlier else self._resolve_key(study)
        if earlier and not earlier.stored.has_result:
            return RetryLater(_RESULT_POLL_INTERVAL_S)
        files, timeout_s = study.files, self._request.timeout_s
        new_files = [file for file in files if file.name in self._parts]
        # The result goes to the first part's topic, which must be in the specimen of the scan.
        parts = sorted(
            (self._parts[file.name] for file in new_files),
            key=lambda part: (part.specimen != study.origin.specimen, part.id),
        )
        part_ids, selected = [part.id for part in parts], self._select_series(files)
        if earlier:
            analysed = self._select_series(file for file in files if file.name not in self._parts)
            new_images = _collect_images(file.instance for file in new_files)
            if earlier.has_all_files:
                is_resent = bool(analysed) and _collect_series_images(analysed[:1]) <= new_images
            else:
                is_resent = _are_complete(self._select_series(new_files)[:1])
            if is_resent:
                earlier, files, selected = None, new_files, self._select_series(new_files)
            elif not selected or _collect_series_images(selected) == _collect_series_images(analysed):
                # Duplicates of files that were analysed may be the start of a retransmission of the study.
                has_duplicates = not new_images.isdisjoint(_collect_series_images(analysed))
                retry = compute_retry(parts, timeout_s, is_complete=False) if has_duplicates else None
                return retry or LateParts(part_ids, earlier.stored.image_id)
            elif earlier.stored.is_whole and not earlier.has_all_files and not _are_complete(selected[:1]):
                # What is left of a study must not replace the result for all of it.
                return compute_retry(parts, timeout_s, is_complete=False) or LateParts(
                    part_ids, earlier.stored.image_id
                )
        is_complete = _are_complete(selected) and not any(part.more_expected for part in parts)
        if retry := compute_retry(parts, timeout_s, is_complete=is_complete, is_usable=bool(selected)):
            return retry
        if len(files) == 1 and not earlier and parts[0].is_named:
            return StandaloneFile(part_ids[0], key)
        name, revises_id = f"study-{key[-8:]}", earlier.stored.image_id if earlier else None
        instances = [(file.name, file.instance) for file in files]
        try:
            data = pack_dicom(instances, self._load_content, self._requirements, self._request.limits)
        except InputRejectedError as rejection:
            return AssembledStudy(part_ids, key, name, b"", (rejection.reason, rejection.message), revises_id)
        return AssembledStudy(part_ids, key, name, data, revises_id=revises_id)


def _are_complete(selected: Sequence[Series]) -> bool:
    return bool(selected) and all(series.is_probably_complete() for series in selected)


def _collect_images(instances: Iterable[Instance]) -> set[Hashable]:
    """Return keys that are equal for copies of a file."""
    return {(instance.series_number, instance.frames, instance.pixel_checksums) for instance in instances}


def _collect_series_images(all_series: Iterable[Series]) -> set[Hashable]:
    return _collect_images(instance for series in all_series for instance in series.files.values())

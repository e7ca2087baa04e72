"""Groups held files into studies, and decides whether to wait for more files.

It runs as a short-lived process, so that the daemon parses no DICOM header and holds no study in memory.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec

from benchside.journal.database import open_journal_readonly
from benchside.journal.originals import load_original
from benchside.kinds.scan.studies.messages import AssemblyDecision, AssemblyRequest, RetryLater, StudyPart
from benchside.kinds.scan.studies.nifti_assembly import assemble_nifti_studies
from benchside.kinds.scan.studies.store import StudyStore, find_studies
from benchside.kinds.scan.volumes.dicom.files import is_dicom
from benchside.runtime.memory import LargeInputLock
from benchside.storage.data_directory import DataDirectory

# One run packs at most this many bytes, and the next run starts immediately.
_MAX_PACKED_BYTES = 32 << 20


def assemble_studies(request: AssemblyRequest, store: StudyStore) -> Iterator[AssemblyDecision]:
    """Yield a decision for each study or standalone file in `request.parts`."""
    dicom_parts: dict[str, list[StudyPart]] = defaultdict(list)
    other_parts: dict[tuple[str, str], list[StudyPart]] = defaultdict(list)
    for part in request.parts:
        if is_dicom(store.load_content(part.id) or b""):
            dicom_parts[part.model].append(part)
        else:
            other_parts[part.model, part.directory].append(part)
    for parts in dicom_parts.values():
        # This loads pydicom, which NIfTI never needs.
        from benchside.kinds.scan.studies.dicom_assembly import assemble_dicom_studies

        yield from assemble_dicom_studies(parts, request, store)
    for parts in other_parts.values():
        yield from assemble_nifti_studies(parts, request, store)


def main() -> None:
    request = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=AssemblyRequest)
    data_directory, packed_bytes = DataDirectory(Path(request.data_directory)), 0
    decisions: list[AssemblyDecision] = []
    with LargeInputLock(data_directory.root), closing(open_journal_readonly(data_directory)) as journal:
        store = StudyStore(partial(load_original, journal, data_directory), partial(find_studies, journal))
        for decision in assemble_studies(request, store):
            decisions.append(decision)
            if (packed_bytes := packed_bytes + len(getattr(decision, "data", b""))) > _MAX_PACKED_BYTES:
                decisions.append(RetryLater(0))
                break
    sys.stdout.buffer.write(msgspec.msgpack.encode(decisions))


if __name__ == "__main__":
    main()

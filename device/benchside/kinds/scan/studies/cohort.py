"""Treat the files below a directory as a cohort: one input for each study, named for its patient."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from benchside.inputs import StudyInput
from benchside.kinds.scan.volumes.naming import (
    MASK,
    is_generic_name,
    parse_modality,
    split_tokens,
)

DeclaredContrast = Literal["required", "unknown", "other"]

_BIDS_DESCRIPTION = "dataset_description.json"
# The directories of a BIDS data set that hold none of its raw scans.
_BIDS_AUXILIARY_DIRECTORIES = ("code", "derivatives", "sourcedata", "stimuli")
_BIDS_SUBJECT_PATTERN = re.compile(r"sub-[A-Za-z0-9]+(?=_)")
_METADATA_PATTERN = re.compile(
    r"(readme|changes|licen[cs]e|citation)|.*\.(bvals?|bvecs?|json|[ct]sv|tsv\.gz|xlsx?|md|rst|txt|pdf|cff|html?|xml|log)",
    re.I | re.S,
)


@dataclass(frozen=True)
class ScanInput(StudyInput):
    contrast: DeclaredContrast = "unknown"
    """What the names or headers declare, compared with the model's first modality."""
    name_tokens: tuple[str, ...] | None = None
    """The tokens of a NIfTI file's name that may identify its patient. None for any other format."""

    @cached_property
    def bids_subject(self) -> str | None:
        match = _BIDS_SUBJECT_PATTERN.match(self.path.name)
        return match[0] if match else None

    @cached_property
    def directory(self) -> Path:
        return self.path.absolute() if self.path.is_dir() else self.path.absolute().parent

    @cached_property
    def patient_directory(self) -> Path:
        return _find_named_directory(self.directory)

    @cached_property
    def patient_tokens(self) -> frozenset[str]:
        """The tokens of the file's name that tell patients apart: those with a digit, if it has any."""
        tokens = [token for token in self.name_tokens or () if not is_generic_name(token)]
        return frozenset([token for token in tokens if re.search(r"\d", token)] or tokens)


def _find_named_directory(directory: Path) -> Path:
    """Return the nearest of `directory` and its parents whose name is not generic, as `DICOM` is."""
    return next(
        (path for path in (directory, *directory.parents) if not is_generic_name(path.name)), directory
    )


def attach_auxiliary_files(
    inputs: Sequence[ScanInput], files: Sequence[Path], root: Path | None
) -> list[ScanInput]:
    """Return `inputs` without the masks and other contrasts of patients who have a scan that the model reads.

    Their files, and the metadata among `files`, are added to a study's `files`, and so get no result.
    """
    auxiliary_directories = {
        file.with_name(name)
        for file in files
        if file.name == _BIDS_DESCRIPTION
        for name in _BIDS_AUXILIARY_DIRECTORIES
    }
    raw_inputs = [scan for scan in inputs if auxiliary_directories.isdisjoint(scan.path.parents)]
    studies = [scan for scan in raw_inputs if scan.contrast != "other"]
    if not studies:
        return list(inputs)
    kept_inputs = [scan for scan in raw_inputs if not _is_auxiliary_volume(scan, studies, root)]
    attached_files = {file for scan in inputs for file in scan.files}.union(
        file
        for file in files
        if _METADATA_PATTERN.fullmatch(file.name) or not auxiliary_directories.isdisjoint(file.parents)
    ) - {file for scan in kept_inputs for file in scan.files}
    first_input, *other_inputs = kept_inputs
    return [replace(first_input, files=(*first_input.files, *sorted(attached_files))), *other_inputs]


def _is_auxiliary_volume(scan: ScanInput, studies: Sequence[ScanInput], root: Path | None) -> bool:
    """Return whether `scan` is a NIfTI file of another contrast, from the patient of one of `studies`."""
    if scan.name_tokens is None or scan.contrast == "required":
        return False
    if scan.bids_subject:
        return any(
            study.bids_subject == scan.bids_subject and study.contrast == "required" for study in studies
        )
    if scan.contrast == "unknown":
        return False
    neighbours = [study for study in studies if study.patient_directory == scan.patient_directory]
    if len(neighbours) <= 1 and parse_modality(scan.path.name) == MASK:
        # Masks are often kept in a directory of their own, or named for their author.
        return True
    # In a directory of several patients, one who lacks the scan must still get a result.
    return any(study.patient_tokens.issubset(scan.name_tokens) for study in neighbours) or (
        len(neighbours) == 1 and not _names_other_patient(scan, neighbours[0], root)
    )


def _names_other_patient(scan: ScanInput, study: ScanInput, root: Path | None) -> bool:
    """Return whether the name of `scan` tells its patient from that of `study`, in the same directory."""
    if scan.patient_tokens.issubset(study.name_tokens or ()):
        return False
    # A directory below `root` is one patient's, unless the names differ only in a number, as p1 and p2 do.
    scan_pattern, study_pattern = (
        {re.sub(r"\d+", "#", token) for token in item.patient_tokens} for item in (scan, study)
    )
    return root not in scan.patient_directory.parents or scan_pattern == study_pattern


def name_studies(inputs: Sequence[ScanInput], root: Path) -> list[ScanInput]:
    """Return `inputs`, which lie below `root`, each with a distinct `stem` that names its patient."""
    name_counts: Counter[str] = Counter()
    named_inputs = []
    for scan in inputs:
        name = _build_study_name(scan, root)
        name_counts[name] += 1
        named_inputs.append(
            replace(scan, stem=name if name_counts[name] == 1 else f"{name}-{name_counts[name]}")
        )
    return named_inputs


def _build_study_name(scan: ScanInput, root: Path) -> str:
    """Return `Smith` for `Smith/DICOM`, `p1_dwi` for `p1/dwi.nii`, and the stem of a BIDS file."""
    if scan.bids_subject:
        return scan.stem
    stems = [] if scan.path.is_dir() else [scan.stem]
    directories = itertools.takewhile(lambda path: path != root, (scan.directory, *scan.directory.parents))
    stem_tokens = {token for stem in stems for token in split_tokens(stem)}
    names = [
        directory.name
        for directory in reversed(list(directories))
        if not is_generic_name(directory.name) and not stem_tokens.issuperset(split_tokens(directory.name))
    ]
    # Scanners number their DICOM files, so only the name of another format may identify a patient.
    is_self_named = scan.name_tokens is not None or scan.path.suffix.lower() == ".zip"
    if not names and not (is_self_named and not is_generic_name(scan.stem)):
        names = [scan.patient_directory.name]
    return "_".join(filter(None, [*names, *stems]))

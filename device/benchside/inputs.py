"""Turns the files that a user names into inputs. A kind may group several files into one."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchside.bundle.manifest import Manifest
from benchside.imaging.files import IMAGE_SUFFIXES, AnalysisInput, read_file
from benchside.imaging.limits import Limits
from benchside.kinds.registry import load_presenters


@dataclass(frozen=True)
class StudyInput(AnalysisInput):
    """An input that stands for a whole examination, so that its `stem` names a patient."""


def collect_inputs(
    files: Sequence[Path], manifest: Manifest | None, limits: Limits, *, root: Path | None = None
) -> list[AnalysisInput]:
    """Return the inputs in `files`, ordered by first file. `manifest` is None if the model is not known.

    If `root` is set, a study's `stem` includes the names of the directories below it.
    """
    has_only_images = all(file.suffix.lower() in IMAGE_SUFFIXES for file in files)
    groups = [
        group
        for presenter in (() if has_only_images else load_presenters())
        for group in presenter.group_files(files, manifest, limits, root)
    ]
    grouped_files = {file for group in groups for file in group.files}
    input_by_file = {group.files[0]: group for group in groups}
    return [
        input_by_file.get(file) or AnalysisInput(file, partial(read_file, file, limits), (file,), file.stem)
        for file in dict.fromkeys(files)
        if file in input_by_file or file not in grouped_files
    ]


def find_common_directory(paths: Sequence[Path]) -> Path | None:
    """Return the deepest directory that is or contains all of `paths`, or None if they are one file."""
    path = Path(os.path.commonpath([path.absolute() for path in paths]))
    return path if path.is_dir() else None

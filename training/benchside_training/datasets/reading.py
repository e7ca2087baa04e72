"""Reads a data set in any supported layout: a table, C-NMC, ALL-IDB, or a directory per class."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from benchside.errors import DataError
from benchside.imaging.files import IMAGE_SUFFIXES
from benchside.tables import normalize_name
from benchside.tables.labels import read_label_table
from benchside_training.datasets import all_idb
from benchside_training.datasets.class_directories import read_class_directories
from benchside_training.datasets.samples import DataSet, Sample

_CNMC_NAME_PATTERN = re.compile(r"UID_(?P<patient>H?\d+)_\d+_\d+_(?P<label>all|hem)", re.IGNORECASE)


def read_dataset(*paths: Path, encoding: str | None = None) -> DataSet:
    """Read and combine the data sets at `paths`, each a directory or a table of paths and labels.

    With several paths, a data set that names no lab becomes a lab of its own.
    """
    parts = [_read_single_dataset(Path(os.path.abspath(path)), encoding) for path in paths]
    if len(parts) == 1:
        return _normalise_spellings(parts[0])
    root = Path(os.path.commonpath([part.root for part in parts]))
    names = [part.root.relative_to(root).as_posix() if part.root != root else root.name for part in parts]
    samples = tuple(
        replace(sample, lab=sample.lab or name)
        for name, part in zip(names, parts, strict=True)
        for sample in part.samples
    )
    if duplicate_names := [
        name for name, count in Counter(sample.name for sample in samples).items() if count > 1
    ]:
        raise DataError(f"{duplicate_names[0]} is in two of the data sets; give each image once")
    warnings = (f"{name}: {text}" for name, part in zip(names, parts, strict=True) for text in part.warnings)
    return _normalise_spellings(DataSet(root, samples, tuple(warnings)))


def _normalise_spellings(data: DataSet) -> DataSet:
    labels = _map_to_most_common_spelling((sample.label for sample in data.samples), normalize_name)
    patients = _map_to_most_common_spelling((sample.patient for sample in data.samples), str.casefold)
    labs = _map_to_most_common_spelling((sample.lab for sample in data.samples), normalize_name)
    samples = (
        replace(sample, label=labels[sample.label], patient=patients[sample.patient], lab=labs[sample.lab])
        for sample in data.samples
    )
    return replace(data, samples=tuple(samples))


def _read_single_dataset(path: Path, encoding: str | None) -> DataSet:
    if not path.exists():
        raise DataError(f"{path} does not exist")
    table = find_label_table(path)
    samples, warnings = (_read_table(table, encoding), []) if table else _read_directory(path)
    if not samples:
        raise DataError(f"{table or path} lists no images")
    return DataSet(
        table.parent if table else path,
        tuple(samples),
        (*_build_missing_patient_warnings(samples), *warnings),
    )


def _read_table(table: Path, encoding: str | None) -> list[Sample]:
    samples = []
    for row in read_label_table(table, encoding):
        # C-NMC's tables have an image's former file name in the patient column, and 1 or 0 as the label.
        name = _CNMC_NAME_PATTERN.fullmatch(Path(row.patient).stem)
        label, patient = (
            (name["label"].lower(), name["patient"].upper()) if name else (row.label, row.patient)
        )
        samples.append(
            Sample(row.file, label, patient, row.extra_columns, lab=row.lab, um_per_pixel=row.um_per_pixel)
        )
    return samples


def find_label_table(data_path: Path) -> Path | None:
    return data_path if data_path.is_file() else find_file_by_name(data_path, "labels.csv", "labels.tsv")


def find_file_by_name(directory: Path, *names: str) -> Path | None:
    """Return the entry of `directory` that matches one of `names`, ignoring case, or None."""
    return next((entry for entry in sorted(directory.iterdir()) if entry.name.lower() in names), None)


def _read_directory(root: Path) -> tuple[list[Sample], list[str]]:
    files = list_files_recursively(root)
    image_paths = [file for file in files if file.suffix.lower() in IMAGE_SUFFIXES]
    if not image_paths:
        raise DataError(f"{root} has no labels.csv and no image files")
    if cnmc_matches := [
        (file, match) for file in image_paths if (match := _CNMC_NAME_PATTERN.fullmatch(file.stem))
    ]:
        samples = [
            Sample(file, name["label"].lower(), name["patient"].upper()) for file, name in cnmc_matches
        ]
    elif any(all_idb.FILE_NAME_PATTERN.fullmatch(file.stem) for file in image_paths):
        samples = all_idb.read_all_idb(image_paths, [file for file in files if file.suffix.lower() == ".xyc"])
    else:
        samples = read_class_directories(root, image_paths)
    excluded = sorted(set(image_paths) - {sample.path for sample in samples})
    if not excluded:
        return samples, []
    example = excluded[0].relative_to(root)
    return samples, [f"{len(excluded):,} pictures give no labelled cell and are left out, such as {example}."]


def list_files_recursively(root: Path) -> list[Path]:
    """Return the sorted files below `root`, following symlinks and skipping hidden and system entries."""
    files: list[Path] = []
    for directory, subdirectories, names in os.walk(root, followlinks=True):
        subdirectories[:] = [name for name in subdirectories if not name.startswith((".", "@", "__MACOSX"))]
        files += [Path(directory, name) for name in names if not name.startswith((".", "~"))]
    return sorted(files)


def _map_to_most_common_spelling(names: Iterable[str], key: Callable[[str], str]) -> dict[str, str]:
    """Map each of `names` to the most common spelling with the same `key`.

    One `Blast` among a thousand `blast` is not a separate class, and `h3` is patient `H3`.
    """
    counts = Counter(names)
    most_common: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (counts[name], name)):
        most_common[key(name)] = name
    return {name: most_common[key(name)] for name in counts}


def _build_missing_patient_warnings(samples: Sequence[Sample]) -> list[str]:
    missing_count = sum(not sample.patient for sample in samples)
    if not missing_count:
        return []
    cause = (
        "The data has no patient ids"
        if missing_count == len(samples)
        else f"{missing_count:,} pictures have no patient id"
    )
    return [f"{cause}, so one person may be on both sides of a split, and figures may be too good."]

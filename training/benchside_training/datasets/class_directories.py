"""Reads the layout `[PARTITION/]CLASS/[PATIENT/]FILE`, optionally nested in wrapper directories."""

import re
from collections.abc import Sequence
from pathlib import Path

from benchside.errors import DataError
from benchside_training.datasets.samples import Sample
from benchside_training.datasets.split import PARTITION_NAMES


def read_class_directories(root: Path, image_paths: Sequence[Path]) -> list[Sample]:
    """Return samples for `image_paths`, labelled by their directories below `root`."""
    directories = {
        image_path: parts for image_path in image_paths if (parts := image_path.relative_to(root).parts[:-1])
    }
    if not directories:
        raise DataError(f"{root} has images but no labels: add a labels.csv, or a directory for each class")
    # An archive often extracts into one or two wrapper directories of its own name.
    while (
        len(top_level_names := _get_top_level_names(directories)) == 1
        and not _parse_partition_name(top_level_names[0])
        and min(map(len, directories.values())) > 1
    ):
        root, directories = (
            root / top_level_names[0],
            {image_path: parts[1:] for image_path, parts in directories.items()},
        )
    partitions = {top_level_name: _parse_partition_name(top_level_name) for top_level_name in top_level_names}
    if any(partitions.values()) and not all(partitions.values()):
        unexpected_name = next(
            top_level_name for top_level_name in top_level_names if not partitions[top_level_name]
        )
        raise DataError(
            f"{root / unexpected_name} is next to directories for training or test, and is neither; move or "
            "rename it"
        )
    skipped_levels = 1 if any(partitions.values()) else 0
    _check_class_level(root, [parts[skipped_levels:] for parts in directories.values()])
    samples = []
    for image_path, parts in directories.items():
        if names := parts[skipped_levels:]:
            columns = {"partition": partition} if (partition := partitions[parts[0]]) else {}
            samples.append(Sample(image_path, names[0], names[1] if names[1:] else "", columns))
    if not samples:
        raise DataError(f"{root} has images but no labels: add a labels.csv, or a directory for each class")
    return samples


def _get_top_level_names(directories: dict[Path, tuple[str, ...]]) -> list[str]:
    return sorted({parts[0] for parts in directories.values()})


def _parse_partition_name(name: str) -> str | None:
    """Return the partition that `name` denotes, as in `TEST_SIMPLE`, `Training set` or `seg_train`."""
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])|(?=set$|data$)", " ", name).lower())
    return next((PARTITION_NAMES[word] for word in words if word in PARTITION_NAMES), None)


def _check_class_level(root: Path, directories: Sequence[tuple[str, ...]]) -> None:
    """Raise `DataError` if it is ambiguous which directory level holds the classes.

    Patient ids contain digits. The same digit-free names under every directory are more likely classes.
    """
    subdirectories: dict[str, set[str]] = {}
    for outer, name, *_ in (parts for parts in directories if len(parts) > 1):
        subdirectories.setdefault(outer, set()).add(name.casefold())
    names = next(iter(subdirectories.values()), set())
    is_repeated = (
        len(subdirectories) > 1
        and len(names) > 1
        and all(subdirectory_names == names for subdirectory_names in subdirectories.values())
    )
    if is_repeated and not any(re.search(r"\d", name) for name in names):
        raise DataError(
            f"in {root}, {' and '.join(sorted(subdirectories)[:3])} each hold "
            f"{', '.join(sorted(names)[:5])}, so "
            "either could be the classes. If the inner ones are, give one directory, such as "
            f"{min(subdirectories)}; "
            "if they are patients, add a labels.csv"
        )

"""Finds the studies in a data directory: slice images, or volumes in a table, BIDS or ISLES layout."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from benchside.errors import DataError, InputRejectedError
from benchside.kinds.scan.volumes.naming import MASK, is_volume_name, parse_modality
from benchside.kinds.scan.volumes.study import select_files
from benchside.tables import Table, normalize_name, read_table
from benchside_training.datasets.reading import (
    find_file_by_name,
    find_label_table,
    list_files_recursively,
    read_dataset,
)
from benchside_training.datasets.samples import DataSet

_PATH_COLUMNS = ("path", "file", "filename", "filepath", "image", "image path")
_PATIENT_COLUMNS = ("patient", "patient id", "participant id", "subject", "subject id")
_TARGET_COLUMNS = ("target", "label", "group", "diagnosis", "class")
CONTROL_LABELS = {"control", "controls", "healthy", "healthycontrol", "hc"}
_MASK_COLUMNS = ("mask", "mask3d")


@dataclass(frozen=True)
class StudyFiles:
    """The files of one study: one slice image, or one volume per modality."""

    patient: str
    files: tuple[Path, ...]
    label: str | None
    mask: Path | None
    columns: dict[str, str] = field(default_factory=dict)
    other_scans: tuple[Path, ...] = ()
    """The study's scans of modalities that were not requested."""

    @property
    def is_volume(self) -> bool:
        return is_volume_name(self.files[0].name)

    @property
    def is_control(self) -> bool:
        return normalize_name(self.label or "") in CONTROL_LABELS


def find_studies(
    data_path: Path, modalities: Sequence[str], target: str | None = None, *, encoding: str | None = None
) -> list[StudyFiles]:
    """Return the studies at `data_path`. `target` names the label column if it has a non-standard name."""
    data_path = data_path.absolute()
    if not contains_volumes(data_path, encoding):
        return _build_slice_studies(read_dataset(data_path, encoding=encoding), target)
    root, table = (
        (data_path.parent if data_path.is_file() else data_path),
        _read_study_table(data_path, encoding),
    )
    if table and (path_column := table.find_column(*_PATH_COLUMNS)):
        return _build_studies_from_table(table, path_column, root, modalities, target)
    return _build_studies_from_layout(
        _list_volumes(root), root, table or _read_participants_table(root, encoding), modalities, target
    )


def contains_volumes(data_path: Path, encoding: str | None) -> bool:
    if not data_path.exists():
        raise DataError(f"{data_path} does not exist")
    table = _read_study_table(data_path, encoding)
    if table and (path_column := table.find_column(*_PATH_COLUMNS)):
        return any(map(is_volume_name, table.get_required_values(path_column)))
    return bool(_list_volumes(data_path.parent if data_path.is_file() else data_path))


def _read_study_table(data_path: Path, encoding: str | None) -> Table | None:
    if is_volume_name(data_path.name):
        raise DataError(f"{data_path} is one scan; give a directory of studies, or a table of them")
    path = find_label_table(data_path)
    return (
        read_table(path, required=[(*_PATH_COLUMNS, *_PATIENT_COLUMNS)], encoding=encoding) if path else None
    )


def _list_volumes(root: Path) -> list[Path]:
    return [path for path in list_files_recursively(root) if is_volume_name(path.name)]


def _read_participants_table(root: Path, encoding: str | None) -> Table | None:
    """Read the BIDS participants table, if any. ISLES keeps its BIDS tree under `rawdata`."""
    directories = [directory for directory in (root, root / "rawdata") if directory.is_dir()]
    tables = (
        find_file_by_name(directory, "participants.tsv", "participants.csv") for directory in directories
    )
    path = next(filter(None, tables), None)
    return read_table(path, required=[_PATIENT_COLUMNS], encoding=encoding) if path else None


def _get_column_value(columns: dict[str, str], *names: str) -> str | None:
    folded = {normalize_name(name): value for name, value in columns.items()}
    return next(filter(None, (folded.get(normalize_name(name)) for name in names)), None)


def _build_slice_studies(dataset: DataSet, target: str | None) -> list[StudyFiles]:
    studies = []
    for sample in dataset.samples:
        if not sample.patient:
            raise DataError(f"{sample.path} has no patient; a cohort needs a `patient` for every slice")
        mask = _get_column_value(sample.columns, *_MASK_COLUMNS)
        columns = {
            name: value for name, value in sample.columns.items() if normalize_name(name) not in _MASK_COLUMNS
        }
        label = _get_column_value(columns, target) if target else sample.label
        studies.append(
            StudyFiles(sample.patient, (sample.path,), label, _resolve_path(dataset.root, mask), columns)
        )
    return studies


def _resolve_path(root: Path, name: str | None) -> Path | None:
    return root / name.replace("\\", "/") if name else None


def _table_to_rows(table: Table) -> list[dict[str, str]]:
    cells = {column: table.get_text_values(column) for column in table.columns}
    return [{name: text for name in cells if (text := cells[name][row])} for row in range(len(table))]


def _build_studies_from_table(
    table: Table, path_column: str, root: Path, modalities: Sequence[str], target: str | None
) -> list[StudyFiles]:
    """Build studies from a `table` with one row per file.

    A `kind` column gives a file's modality if its name does not.
    """
    patients = table.get_required_values(table.require_column(*_PATIENT_COLUMNS))
    groups: dict[tuple[str, str], dict[Path, dict[str, str]]] = {}
    for row, patient, name in zip(
        _table_to_rows(table), patients, table.get_required_values(path_column), strict=True
    ):
        session = _get_column_value(row, "session") or _parse_bids_entity("ses", name) or ""
        groups.setdefault((patient.casefold(), session), {})[root / name.replace("\\", "/")] = row
    patient_spellings = {patient.casefold(): patient for patient in patients}
    studies = []
    for (patient, _), rows in groups.items():
        kinds = {
            path: kind for path, row in rows.items() if (kind := _get_column_value(row, "kind", "modality"))
        }
        columns = {name: value for row in rows.values() for name, value in row.items() if name != path_column}
        labels = {normalize_name(label) for row in rows.values() if (label := _get_label(row, target))}
        if len(labels) > 1:
            raise DataError(
                f"the files of {patient_spellings[patient]} have the labels {' and '.join(sorted(labels))}"
            )
        files, mask, other_scans = _select_study_files(
            patient_spellings[patient],
            {file_path: kinds.get(file_path, file_path.name) for file_path in rows},
            modalities,
        )
        mask = _resolve_path(root, _get_column_value(columns, *_MASK_COLUMNS)) or mask
        studies.append(
            StudyFiles(
                patient_spellings[patient],
                files,
                _get_label(columns, target),
                mask,
                _get_metadata_columns(columns),
                other_scans,
            )
        )
    return studies


def _build_studies_from_layout(
    volumes: Sequence[Path],
    root: Path,
    participants: Table | None,
    modalities: Sequence[str],
    target: str | None,
) -> list[StudyFiles]:
    """Group `volumes` into studies. The patient is the path's `sub-` entity, or else its first directory."""
    rows_by_patient: dict[str, dict[str, str]] = {}
    if participants:
        names = participants.get_required_values(participants.require_column(*_PATIENT_COLUMNS))
        for line, (patient, row) in enumerate(zip(names, _table_to_rows(participants), strict=True)):
            if rows_by_patient.setdefault(_normalise_patient_id(patient), row) != row:
                raise DataError(
                    f"{participants.format_location(line)}: {patient} is listed before, with other values"
                )
    groups: dict[tuple[str, str], list[Path]] = {}
    for path in volumes:
        relative = path.relative_to(root)
        subject = _parse_bids_entity("sub", str(relative))
        if not subject and len(relative.parts) == 1:
            raise DataError(
                f"{path} has no patient; give each patient a directory, or a sub-ID in the file's name"
            )
        groups.setdefault(
            (subject or relative.parts[0], _parse_bids_entity("ses", str(relative)) or ""), []
        ).append(path)
    studies = []
    for (patient, _), paths in groups.items():
        # Other pipelines' outputs under `derivatives` have the same names as their source scans.
        raw_paths = [
            file_path
            for file_path in paths
            if "derivatives" not in file_path.relative_to(root).parts
            or parse_modality(file_path.name) == MASK
        ]
        files, mask, other_scans = _select_study_files(
            patient, {path: path.name for path in raw_paths}, modalities
        )
        row = rows_by_patient.get(_normalise_patient_id(patient), {})
        studies.append(
            StudyFiles(patient, files, _get_label(row, target), mask, _get_metadata_columns(row), other_scans)
        )
    return studies


def _parse_bids_entity(key: str, name: str) -> str | None:
    match = re.search(rf"(?:\A|[/_])({key}-[A-Za-z0-9]+)", name)
    return match[1] if match else None


def _normalise_patient_id(patient: str) -> str:
    return patient.casefold().removeprefix("sub-")


def _get_label(row: dict[str, str], target: str | None) -> str | None:
    return _get_column_value(row, *([target] if target else _TARGET_COLUMNS))


def _get_metadata_columns(row: dict[str, str]) -> dict[str, str]:
    reserved_columns = {
        normalize_name(name)
        for name in (*_PATIENT_COLUMNS, *_TARGET_COLUMNS, *_MASK_COLUMNS, "kind", "modality")
    }
    return {name: value for name, value in row.items() if normalize_name(name) not in reserved_columns}


def _select_study_files(
    patient: str, descriptions: dict[Path, str], modalities: Sequence[str]
) -> tuple[tuple[Path, ...], Path | None, tuple[Path, ...]]:
    """Return the file of each modality, the lesion mask and the other scans.

    `descriptions` maps each path to its stated kind or its file name.
    """
    masks = [path for path, name in descriptions.items() if parse_modality(name) == MASK]
    scans = {
        path: parse_modality(name, modalities) for path, name in descriptions.items() if path not in masks
    }
    try:
        files = select_files(scans, modalities)
    except InputRejectedError as rejection:
        raise DataError(f"{patient}: {rejection.message}") from None
    masks = [path for path in masks if "brain" not in re.split(r"[^a-z]+", descriptions[path].lower())]
    masks = [path for path in masks if "lesion" in descriptions[path].lower()] or masks
    if any(re.search("acute|chronic", descriptions[path], re.I) for path in masks):
        # SOOP has a mask of the acute lesion, one of older ones, and one of both.
        masks = [path for path in masks if "acute" in descriptions[path].lower()]
    if len(masks) > 1:
        raise DataError(f"{patient}: both {masks[0]} and {masks[1]} are named as the lesion mask")
    return tuple(files), masks[0] if masks else None, tuple(path for path in scans if path not in files)

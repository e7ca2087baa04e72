"""The run directory: standard Caffe files, and the metadata that `convert` and `evaluate` need."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from benchside.errors import DataError
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.kinds.chest.spec import AnnotationConfig
from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.smear.spec import CellGeometry
from benchside_training.datasets.samples import Sample
from benchside_training.datasets.split import PARTITIONS, Split
from benchside_training.runs.history import TrainingHistory
from benchside_training.runs.json_files import FORMAT_VERSION, read_json, write_json

RECORD_FILE = "run.json"
SPLIT_FILE = "split.json"
HISTORY_FILE = "history.json"
DEPLOY_FILE = "deploy.prototxt"
WEIGHTS_FILE = "weights.caffemodel"
COHORT_FILE = "cohort.csv"
# In the subdirectory of each additional network of a run: sample values for each input, by input name.
INPUT_SAMPLES_FILE = "samples.npz"


class RunRecord(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT_VERSION
    name: str
    labels: tuple[str, ...]
    preparation: PreprocessingConfig
    outputs: dict[str, str]
    """The deploy net's blob for each role, such as `logits` and `features`."""
    critical_label: str | None = None
    """The label that must not be missed."""
    max_missed: float = 0.02
    """The fraction of that label's images that the guard may pass as `ok` with another label."""
    subject: str | None = None
    """Describes the model's input, to complete the sentence "this does not look like ..."."""
    merge: dict[str, str] = {}
    """Maps a label of the data to the model's label, where they differ."""
    fields: CellGeometry | None = None
    mri: MriConfig | None = None
    annotation: AnnotationConfig | None = None
    networks: tuple[str, ...] = ()
    """Subdirectories that each hold an additional deploy net and its weights."""
    files: tuple[str, ...] = ()
    """Additional files of the run that belong in its bundle."""
    held_out: tuple[str, ...] = ()
    """Labs excluded from training. All their images are in the test partition."""
    folds: tuple[str, ...] = ()
    """Subdirectories with the cross-validation runs. Their test patients replace this run's."""
    card: str = ""
    """Markdown for the model card: the training data, its source, and the model's limitations."""
    warnings: tuple[str, ...] = ()
    """Shown at the top of every report."""
    recipe: dict[str, Any] = {}


@dataclass(frozen=True)
class Run:
    directory: Path
    record: RunRecord

    @property
    def is_detector(self) -> bool:
        return self.record.recipe.get("kind") == "detector"

    @property
    def deploy_path(self) -> Path:
        return self.directory / DEPLOY_FILE

    @property
    def weights_path(self) -> Path:
        return self.directory / WEIGHTS_FILE

    def read_history(self) -> TrainingHistory:
        return read_json(self.directory / HISTORY_FILE, TrainingHistory)

    def read_split(self, data_path: Path | None = None) -> Split:
        """Read the run's samples, with the model's labels. `data_path` is their location if they have
        moved.
        """
        return read_split(self.directory, data_path)


class _StoredSplit(msgspec.Struct, kw_only=True):
    format: int = FORMAT_VERSION
    root: Path
    train: list[Sample]
    validation: list[Sample]
    test: list[Sample]


def is_run_directory(run_directory: Path) -> bool:
    return (run_directory / RECORD_FILE).is_file()


def open_run(run_directory: Path) -> Run:
    if not is_run_directory(run_directory):
        raise DataError(f"{run_directory} is not a run directory: it has no {RECORD_FILE}")
    run = Run(run_directory, read_json(run_directory / RECORD_FILE, RunRecord))
    if not run.weights_path.is_file():
        raise DataError(f"{run_directory} has no weights yet; repeat its `benchside train` command to go on")
    return run


def write_run_record(run_directory: Path, record: RunRecord) -> None:
    write_json(run_directory / RECORD_FILE, record)


def write_split(run_directory: Path, split: Split, root: Path) -> None:
    """Write `split` with paths relative to `root`, the data directory."""
    root = root.absolute()
    partitions = {
        name: [replace(sample, path=Path(os.path.relpath(sample.path, root))) for sample in split[name]]
        for name in PARTITIONS
    }
    write_json(run_directory / SPLIT_FILE, _StoredSplit(format=FORMAT_VERSION, root=root, **partitions))


def read_split(run_directory: Path, data_path: Path | None = None) -> Split:
    stored = read_json(run_directory / SPLIT_FILE, _StoredSplit)
    root = (
        stored.root
        if data_path is None
        else (data_path.parent if data_path.is_file() else data_path).absolute()
    )
    return Split(
        *(
            tuple(replace(sample, path=Path(os.path.normpath(root / sample.path))) for sample in partition)
            for partition in (stored.train, stored.validation, stored.test)
        )
    )

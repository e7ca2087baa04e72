"""The setup steps that every trainer performs at the start of a run."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict

import msgspec

from benchside.bundle.manifest import QUICK_WARNING
from benchside.errors import UsageError
from benchside_training import runs
from benchside_training.classifier.distillation import check_no_patient_leakage
from benchside_training.datasets.split import Split
from benchside_training.nets.backbones import Backbone
from benchside_training.trainers.job import TrainingJob


class CommonRecordFields(TypedDict):
    """The `RunRecord` fields that every kind of run sets."""

    name: str
    card: str
    warnings: tuple[str, ...]
    recipe: dict[str, Any]


def prepare_run(
    job: TrainingJob,
    recipe: msgspec.Struct,
    splits: Mapping[Path, Split],
    root: Path,
    *,
    warnings: Sequence[str],
    digest: str | None = None,
) -> CommonRecordFields:
    """Print `warnings`, validate the output directory and initial weights, and store the splits.

    `splits` has the split of `job.output_directory` and of any run nested in it. Their images are below
    `root`. If the images are generated from the data, `digest` identifies that data.
    """
    warnings = (*warnings, *([QUICK_WARNING] if job.quick else []))
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    settings = _collect_settings(job, recipe) | ({"data": digest} if digest else {})
    check_output_directory(job.output_directory, settings, splits[job.output_directory], root)
    if job.weights and runs.is_run_directory(job.weights.parent):
        earlier_run = runs.open_run(job.weights.parent)
        for split in splits.values():
            check_no_patient_leakage(earlier_run, split)
    for run_directory, split in splits.items():
        runs.write_split(run_directory, split, root)
    return CommonRecordFields(name=job.name, card=job.card, warnings=warnings, recipe=settings)


def resolve_initial_weights(job: TrainingJob, backbone: Backbone) -> Path | None:
    """Return the user's caffemodel, or else the backbone's pretrained one if it has any."""
    if job.weights or job.random_init or job.bundle or backbone.get_pretrained_weights is None:
        return job.weights
    return backbone.get_pretrained_weights()


def _collect_settings(job: TrainingJob, recipe: msgspec.Struct) -> dict[str, Any]:
    """Return everything but the data that determines the weights. It has no paths, as it goes in a bundle."""
    initial_weights = "random" if job.random_init else job.weights.name if job.weights else None
    initial_weights = f"model {job.bundle.version}" if job.bundle else initial_weights
    extra = {"quick": job.quick, "weights": initial_weights, "teacher": job.teacher and job.teacher.name}
    settings: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(recipe))
    return settings | extra


def check_output_directory(run_directory: Path, settings: dict[str, Any], split: Split, root: Path) -> None:
    """Raise `UsageError` if `run_directory` holds unrelated files or a different run.

    Once training has started there, it can only be resumed with the same `settings` and `split`.
    """
    if not (run_directory / runs.SPLIT_FILE).is_file():
        if run_directory.exists() and any(run_directory.iterdir()):
            raise UsageError(f"{run_directory} holds other files; choose an empty or new directory for --out")
        return
    # Some kinds of run train in a subdirectory first.
    started_directories = [
        file.parent
        for prefix in ("", "*/")
        for file in sorted(run_directory.glob(prefix + runs.HISTORY_FILE))
    ]
    if started_directories and (
        recorded_directory := next(filter(runs.is_run_directory, (run_directory, *started_directories)), None)
    ):
        previous = runs.read_json(recorded_directory / runs.RECORD_FILE, runs.RunRecord).recipe
        changed_keys = [key for key in settings if not _is_same_setting(settings[key], previous.get(key))]
        if not changed_keys and _list_partition_contents(
            runs.read_split(run_directory, root)
        ) != _list_partition_contents(split):
            changed_keys = ["data"]
        if changed_keys:
            raise UsageError(
                f"{run_directory} holds a run that differs in {', '.join(changed_keys)}; choose another --out"
            )


def _is_same_setting(setting: Any, previous: Any) -> bool:
    """Compare `setting` with `previous`. A key that an earlier release did not have counts as disabled."""
    if isinstance(setting, dict) and isinstance(previous, dict) and previous.keys() <= setting.keys():
        return all(_is_same_setting(value, previous.get(key)) for key, value in setting.items())
    return not setting if previous is None else bool(setting == previous)


def _list_partition_contents(split: Split) -> list[list[tuple[Path, str]]]:
    return [
        [(sample.path.resolve(), sample.label) for sample in partition]
        for partition in (split.train, split.validation, split.test)
    ]

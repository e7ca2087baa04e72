"""Converts a cheap classifier, and adds it to a model as the first stage of a cascade."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace

from benchside.bundle.bundle import Bundle, open_bundle
from benchside.bundle.guard import FIRST_STAGE_ARRAYS_FILE, GuardConfig, Thresholds
from benchside.bundle.manifest import FIRST_STAGE_NETWORK, MAIN_NETWORK, NetworkFiles
from benchside.errors import BundleError, UsageError
from benchside.guard.image_checks import read_guard_arrays
from benchside.inference.first_stage import FirstStage
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.results import Answer
from benchside_convert.conversion import CalibrationData, convert_model
from benchside_convert.extension import extend_bundle
from benchside_convert.source import ModelSource, PreparedImages

ThresholdsT = TypeVar("ThresholdsT", bound=Thresholds)
_MIN_CONFIDENCES = 0.8, 0.85, 0.9, 0.93
# No validation image is from a new lab, so those need this much more confidence.
_NEW_LAB_CONFIDENCE_MARGIN = 0.05
_MAX_CRITICAL_PROBABILITY = 0.01
# The most that the cascade may add to the wrong `ok` answers, as a fraction of all images.
_MAX_ADDED_ERROR_FRACTION = 0.004


class _Errors(NamedTuple):
    wrong: int
    missed: int
    """Images of the critical label that are `ok` under another."""


def add_first_stage(
    source: ModelSource,
    calibration_data: CalibrationData,
    base: Bundle,
    output_directory: Path,
    *,
    overwrite: bool = False,
    report_step: Callable[[str], None] = lambda step: None,
) -> Bundle:
    """Write `base` with the first stage `source` to `output_directory`, or raise and write nothing."""
    manifest = base.manifest
    if manifest.guard is None or manifest.mri or manifest.annotation:
        raise UsageError(f"{base.directory} is not a guarded image classifier, so it takes no first stage")
    if (source.labels, source.preparation, source.fields) != (
        manifest.labels,
        manifest.preparation,
        manifest.fields,
    ):
        raise UsageError(f"a first stage needs the labels, preparation and fields of {base.directory}")
    with extend_bundle(base, [FIRST_STAGE_NETWORK], output_directory, overwrite=overwrite) as extension:
        stage = convert_model(
            source,
            extension.directory.with_name("stage"),
            calibration_data=calibration_data,
            report_step=report_step,
        )
        files = _copy_stage_files(stage, extension.directory)
        report_step("Comparing the cascade with the model alone")
        draft = Bundle(extension.directory, manifest, base.version)
        config, summary = _select_thresholds(stage, draft, base, calibration_data.validation)
        extension.manifest = replace(manifest, first_stage=config)
        provenance = stage.manifest.provenance
        facts = {"Cascade": summary, "INT8": provenance.get("int8", {}).get("summary", "not tried")}
        extension.register_network(FIRST_STAGE_NETWORK, files, provenance["checks"][MAIN_NETWORK])
        extension.describe_source(source, "First stage", facts)
    return open_bundle(output_directory)


def _copy_stage_files(stage: Bundle, directory: Path) -> NetworkFiles:
    """Copy the network of `stage` and its guard's arrays into `directory`, under the first stage's names."""

    def rename_file(name: str) -> str:
        return FIRST_STAGE_NETWORK + name.removeprefix(MAIN_NETWORK)

    for path in stage.directory.glob(f"{MAIN_NETWORK}.*"):
        shutil.copyfile(path, directory / rename_file(path.name))
    assert stage.manifest.guard is not None
    arrays = read_guard_arrays(stage.directory, stage.manifest.guard)
    # The exemplars and fingerprints serve only `adapt` and `evaluate`, which use the main network's.
    checks = {
        name: array
        for name, array in arrays.items()
        if name.startswith(("screen.", "lab.", *stage.manifest.guard.distances))
    }
    np.savez(directory / FIRST_STAGE_ARRAYS_FILE, allow_pickle=False, **checks)
    files = stage.manifest.networks[MAIN_NETWORK]
    return replace(
        files,
        fp16=rename_file(files.fp16),
        int8=files.int8 and rename_file(files.int8),
        self_test=rename_file(files.self_test),
    )


def _select_thresholds(
    stage: Bundle, draft: Bundle, base: Bundle, validation: PreparedImages
) -> tuple[GuardConfig, str]:
    """Return the guard that answers most of `validation` while the cascade is as safe as `base` alone."""
    guard, backend, images = stage.manifest.guard, LocalBackend(), list(validation.images)
    assert guard is not None
    model, critical_label = load_model(base, backend), guard.critical.label if guard.critical else None
    answers = [model.build_answer(*pair) for pair in zip(images, model.infer(images), strict=True)]
    before, network = (
        _count_errors(answers, validation.labels, critical_label),
        backend.load(stage)[MAIN_NETWORK],
    )
    for confidence in _MIN_CONFIDENCES:
        config = replace(
            _tighten_thresholds(guard, confidence + _NEW_LAB_CONFIDENCE_MARGIN),
            labs=tuple(_tighten_thresholds(lab, confidence) for lab in guard.labs),
            validation={},
            notes=(),
        )
        early_answers = FirstStage(draft, config, network, model.guard).find_early_answers(images)
        cascade_answers = [first or second for first, second in zip(early_answers, answers, strict=True)]
        after = _count_errors(cascade_answers, validation.labels, critical_label)
        summary = (
            f"it answers {sum(map(bool, early_answers)):,} of {len(images):,} validation pictures; "
            f"{after.wrong} are ok and wrong, against {before.wrong} without it"
        )
        if critical_label:
            summary += f"; {after.missed} of those are {critical_label}, against {before.missed}"
        if (
            any(early_answers)
            and after.missed <= before.missed
            and after.wrong - before.wrong <= _MAX_ADDED_ERROR_FRACTION * len(images)
        ):
            return config, summary
    raise BundleError(f"this net is not good enough for a first stage: at best {summary}")


def _tighten_thresholds(thresholds: ThresholdsT, min_confidence: float) -> ThresholdsT:
    critical = thresholds.critical and replace(
        thresholds.critical,
        limit=min(thresholds.critical.limit, _MAX_CRITICAL_PROBABILITY),
        limits={
            label: limit
            for label, limit in thresholds.critical.limits.items()
            if limit < _MAX_CRITICAL_PROBABILITY
        },
    )
    return replace(thresholds, min_confidence=round(min_confidence, 3), critical=critical)


def _count_errors(
    answers: Sequence[Answer], true_labels: Sequence[str], critical_label: str | None
) -> _Errors:
    wrong = [
        label
        for answer, label in zip(answers, true_labels, strict=True)
        if answer.status == "ok" and answer.label != label
    ]
    return _Errors(len(wrong), sum(label == critical_label for label in wrong))

"""The real images on which `convert` fits a guard and evaluates INT8: a run's, or a data set's."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchside.bundle.guard import GuardConfig
from benchside.errors import DataError
from benchside.imaging.files import IMAGE_SUFFIXES
from benchside.inference.network import Network
from benchside_convert.conversion import CalibrationData
from benchside_convert.source import ModelSource, PreparedImages
from benchside_training.datasets.reading import read_dataset
from benchside_training.datasets.samples import Sample, rename_labels
from benchside_training.datasets.split import partition_by_patient
from benchside_training.guarding import guard_inputs
from benchside_training.guarding.fit import FittedGuard, fit_guard
from benchside_training.runs import Run, open_run


def load_run_calibration_data(
    run: Run, source: ModelSource, data_path: Path | None, *, int8: bool
) -> CalibrationData:
    """Load the run's training and validation patients. Test patients are excluded, to influence nothing."""
    split = run.read_split(data_path)
    missing_path = next(
        (sample.path for sample in (*split.train, *split.validation) if not sample.path.exists()), None
    )
    if missing_path is not None:
        raise DataError(
            f"the guard is fitted from the run's data, and {missing_path} is missing; give its location with "
            "--data"
        )
    calibration_data = _build_calibration_data(
        source,
        split.train,
        split.validation,
        only_validation_unseen=True,
        int8=int8,
        max_missed=run.record.max_missed,
        subject=run.record.subject,
        folds=[
            guard_inputs.score_fold(open_run(run.directory / fold), data_path) for fold in run.record.folds
        ],
    )
    if source.mri and source.mri.lesions:
        # A lesion model classifies a whole scan by its own rules, and no check compares its maps under INT8.
        return replace(calibration_data, fit_guard=lambda _: (GuardConfig(), {}), int8=False)
    return calibration_data


def load_dataset_calibration_data(
    source: ModelSource, data_path: Path, *, int8: bool, encoding: str | None
) -> CalibrationData:
    """Load a data set, or a directory of unlabelled images, for an externally trained model."""
    entries = sorted(data_path.iterdir()) if data_path.is_dir() else []
    try:
        samples = read_dataset(data_path, encoding=encoding).samples
    except DataError:
        image_paths = [
            path for path in entries if path.suffix.lower() in IMAGE_SUFFIXES and path.name[0] != "."
        ]
        if not image_paths or any(path.stem.lower() == "labels" for path in entries):
            raise
        samples = tuple(Sample(path, "") for path in image_paths)
    samples = rename_labels(samples, {label: label for label in source.labels})
    has_multiple_groups = len({sample.group for sample in samples}) > 1
    training, validation = (
        partition_by_patient(samples, (0.4, 0.6), seed=0) if has_multiple_groups else (samples, ())
    )
    return _build_calibration_data(source, training, validation, only_validation_unseen=False, int8=int8)


def _build_calibration_data(
    source: ModelSource,
    training: Sequence[Sample],
    validation: Sequence[Sample],
    *,
    only_validation_unseen: bool,
    int8: bool,
    **guard_options: Any,
) -> CalibrationData:
    """With `only_validation_unseen`, only `validation` is new to the model, so only it calibrates the
    guard.
    """
    samples = [*training, *validation]
    images, fingerprints = guard_inputs.read_prepared_images(samples, source.preparation)
    training_images, validation_images = images[: len(training)], images[len(training) :]

    def fit_guard_to_network(network: Network) -> FittedGuard:
        return fit_guard(
            guard_inputs.build_examples(training, training_images)
            if only_validation_unseen
            else guard_inputs.build_examples(samples, images),
            guard_inputs.build_examples(validation, validation_images) if only_validation_unseen else None,
            labels=source.labels,
            run_network=guard_inputs.build_network_runner(network, source.mri),
            critical_label=source.critical_label,
            mri=source.mri,
            fingerprints=fingerprints,
            backgrounds=guard_inputs.generate_backgrounds(training, source.preparation)
            if source.fields
            else (),
            **guard_options,
        )

    return CalibrationData(
        training=PreparedImages(training_images, [sample.label for sample in training]),
        validation=PreparedImages(validation_images, [sample.label for sample in validation]),
        fit_guard=fit_guard_to_network,
        int8=int8,
    )

"""Evaluates a run in Caffe, calibrated on its validation patients as its bundle will be."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchside.errors import DataError
from benchside.imaging.preprocessing import to_blob
from benchside_convert.caffe.net import CaffeNet
from benchside_training.datasets.framing import frame_dataset
from benchside_training.datasets.samples import Sample, encode_labels
from benchside_training.datasets.split import Split
from benchside_training.evaluation.cases import (
    Batch,
    EvaluatedCase,
    EvaluationResults,
    FoldResult,
    ModelOutput,
    SampleReader,
    collect_cases,
)
from benchside_training.evaluation.data_selection import (
    EvaluationData,
    SampleSelection,
    map_to_model_labels,
    select_unseen_samples,
)
from benchside_training.runs import HISTORY_FILE, Run, open_run
from benchside_training.scoring.calibration import fit_temperature

# The controls are linear models, which gain nothing from more images than this.
_MAX_CONTROL_SAMPLES = 600


def evaluate_run(run: Run, evaluation_data: EvaluationData | None) -> EvaluationResults:
    """Score `run` on `evaluation_data` or, if that is None, on the run's own test patients."""
    record, data_path = run.record, evaluation_data.paths[0] if evaluation_data else None
    split, reader = find_split(run, data_path), SampleReader(record.preparation)
    if evaluation_data is None:
        source, warnings = run.directory.resolve().name, []
        selection = SampleSelection(list(split.test), bool(split.test), "the run's test patients", [])
    else:
        dataset = map_to_model_labels(
            evaluation_data.read_dataset(record.mri, record.recipe), record.labels, record.merge
        )
        source, warnings = dataset.root.name, list(dataset.warnings)
        training_samples = split.train + split.validation
        uncropped_samples = tuple(replace(sample, box=None) for sample in training_samples if sample.box)
        training_fingerprints = reader.compute_fingerprints(
            training_samples + uncropped_samples, "Reading the run's images"
        )
        selection = select_unseen_samples(dataset.samples, set(training_fingerprints.values()), reader)
        if record.fields:
            readable = tuple(sample for sample in selection.samples if sample.name not in reader.rejected)
            framed_dataset = frame_dataset(replace(dataset, samples=readable), record.fields)
            selection, warnings = (
                selection._replace(samples=list(framed_dataset.samples)),
                list(framed_dataset.warnings),
            )

    runs = [run]
    if record.folds and not selection.is_unseen:
        runs = [open_run(run.directory / fold) for fold in record.folds]
        splits = [find_split(fold, data_path) for fold in runs]
        # Each image is scored by the one fold that held out its patient.
        requested_groups = {sample.group for sample in selection.samples} & {
            sample.group for sample in split.samples
        }
        test_samples = [
            [item for item in fold_split.test if not requested_groups or item.group in requested_groups]
            for fold_split in splits
        ]
        fold_results = [
            evaluate_fold(*arguments, reader) for arguments in zip(runs, splits, test_samples, strict=True)
        ]
        selection = SampleSelection(
            [], True, f"the test patients of {len(runs)} folds of cross-validation, pooled", []
        )
    else:
        fold_results = [evaluate_fold(run, split, selection.samples, reader)]
    return EvaluationResults(
        name=record.name,
        labels=record.labels,
        critical_label=record.critical_label,
        fold_results=fold_results,
        reader=reader,
        mri=record.mri,
        is_unseen=selection.is_unseen,
        facts={
            "model": f"run {run.directory.resolve().name}, in Caffe, calibrated on its validation patients",
            "data": f"{source}: {selection.description}",
        },
        warnings=[*selection.warnings, *warnings, *record.warnings],
        histories={
            item.directory.name: item.read_history()
            for item in runs
            if (item.directory / HISTORY_FILE).exists()
        },
    )


def find_split(run: Run, data_path: Path | None) -> Split:
    """Read the run's split, with its images at their original location, in the run, or at `data_path`."""
    for root in (None, run.directory, data_path):
        split = run.read_split(root)
        if any(sample.path.exists() for sample in split.train):
            return split
    example = run.read_split().train[0].path
    raise DataError(
        f"the training images of {run.directory}, such as {example}, are missing. "
        "Give the directory that now holds them as DATA, or evaluate the run's bundle"
    )


def evaluate_fold(run: Run, split: Split, test_samples: Sequence[Sample], reader: SampleReader) -> FoldResult:
    """Score `test_samples`, with the temperature fitted on the validation partition of `split`."""
    control_rows = np.sort(np.random.default_rng(0).permutation(len(split.train))[:_MAX_CONTROL_SAMPLES])
    identified_samples = [sample for sample in split.validation if sample.patient]
    validation = collect_caffe_cases(run, identified_samples or split.validation, reader, "Calibrating")
    cases = collect_caffe_cases(run, test_samples, reader, "Scoring")
    training_cases = collect_caffe_cases(
        run, [split.train[row] for row in control_rows], reader, "Preparing the controls"
    )
    if validation:
        truth = encode_labels([case.sample for case in validation], run.record.labels)
        temperature = fit_temperature(np.array([case.logits for case in validation]), truth)
        cases = [replace(case, logits=case.logits / temperature) for case in cases]
    return FoldResult(cases, training_cases)


def collect_caffe_cases(
    run: Run, samples: Sequence[Sample], reader: SampleReader, title: str
) -> list[EvaluatedCase]:
    """Run `samples` through Caffe. The logits are not calibrated."""
    record = run.record
    blobs = {role: record.outputs[role] for role in ("logits", "features") if role in record.outputs}
    with CaffeNet(run.deploy_path, run.weights_path) as net:

        def run_forward(data: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
            blob_values = net.forward({net.inputs[0]: np.ascontiguousarray(data)}, list(blobs.values()))
            return {role: blob_values[blob].reshape(len(data), -1) for role, blob in blobs.items()}

        def predict_batch(batch: Batch) -> list[ModelOutput]:
            data = to_blob(np.stack([image for _, image in batch]), record.preparation)
            outputs = run_forward(data)
            if record.mri and record.mri.either_side:
                outputs["logits"] = (outputs["logits"] + run_forward(data[..., ::-1])["logits"]) / 2
            features = outputs.get("features", [None] * len(batch))
            return [ModelOutput(*pair) for pair in zip(outputs["logits"], features, strict=True)]

        return collect_cases(reader.iter_prepared_images(samples, title), predict_batch)

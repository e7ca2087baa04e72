"""Distillation: an earlier run predicts each training image, and the new net is trained on the
predictions.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from scipy.special import softmax

from benchside.errors import DataError
from benchside_training.classifier.batches import Teacher
from benchside_training.datasets.split import Split
from benchside_training.engine.forward import open_forward_pass
from benchside_training.nets.backbones import INPUT_BLOB
from benchside_training.runs import Run, open_run


def check_no_patient_leakage(earlier_run: Run, split: Split) -> None:
    """Raise `DataError` if `earlier_run` was trained on a patient that `split` holds out.

    That would inflate every metric. Ids such as `1` recur in unrelated data sets, so a patient only matches
    if a file name matches too.
    """
    training_keys = {(sample.group, sample.path.name) for sample in earlier_run.read_split().train}
    if leaked_keys := training_keys & {
        (sample.group, sample.path.name) for sample in split.validation + split.test
    }:
        raise DataError(
            f"{earlier_run.directory} was trained on patient {min(leaked_keys)[0]}, whom this run holds out; "
            "train both on the same data with the same seed and folds"
        )


@contextmanager
def open_teacher(
    run_directory: Path | None, split: Split, labels: Sequence[str], gpu: int | None
) -> Iterator[Teacher | None]:
    """Yield the run in `run_directory` as a `Teacher` for `labels`, or None if there is no directory."""
    if run_directory is None:
        yield None
        return
    run = open_run(run_directory)
    check_no_patient_leakage(run, split)
    # For a student with fewer labels, such as a binary one, sum the probabilities of merged teacher labels.
    labels_by_path = {sample.path: sample.label for sample in split.samples}
    label_mapping = {label: label for label in run.record.labels if label in labels}
    label_mapping |= {
        sample.label: labels_by_path[sample.path]
        for sample in run.read_split().samples
        if sample.path in labels_by_path
    } | label_mapping
    if set(label_mapping) != set(run.record.labels) or set(label_mapping.values()) != set(labels):
        raise DataError(
            f"the teacher's labels ({', '.join(run.record.labels)}) "
            f"do not match this run's ({', '.join(labels)})"
        )
    mapping_matrix = np.eye(len(labels), dtype=np.float32)[
        [labels.index(label_mapping[name]) for name in run.record.labels]
    ]
    logits = run.record.outputs["logits"]
    with open_forward_pass(run.deploy_path, run.weights_path, gpu=gpu) as forward:
        yield Teacher(
            run.record.preparation,
            lambda blob: softmax(forward({INPUT_BLOB: blob}, [logits])[logits], axis=1) @ mapping_matrix,
        )

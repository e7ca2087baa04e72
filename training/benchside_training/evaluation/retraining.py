"""The full shuffled-label control: retrains a run's recipe on its split with shuffled labels."""

import tempfile
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np

from benchside.errors import UsageError
from benchside_training.classifier.recipe import Recipe
from benchside_training.classifier.training import train_classifier
from benchside_training.datasets.split import Split
from benchside_training.evaluation.cases import SampleReader
from benchside_training.evaluation.controls import ShuffledLabelControl, shuffle_labels
from benchside_training.evaluation.run_evaluation import evaluate_fold, find_split
from benchside_training.nets.backbones import find_backbone
from benchside_training.runs import Run, open_run
from benchside_training.scoring.calibration import compute_calibrated_probabilities
from benchside_training.scoring.metrics import compute_mean_auroc


def retrain_with_shuffled_labels(
    run: Run, data_path: Path | None, *, positive: str | None
) -> ShuffledLabelControl | None:
    """Retrain `run` on shuffled labels. For a cross-validation, only the first fold is repeated.

    Return None if the test patients end up with a single label.
    """
    record = run.record
    try:
        recipe_values = {
            key: value for key, value in record.recipe.items() if key in Recipe.__struct_fields__
        }
        recipe = msgspec.convert(recipe_values, Recipe)
    except msgspec.ValidationError:
        raise UsageError(
            f"--retrain-control cannot repeat the kind of recipe that made {run.directory}"
        ) from None
    split = _shuffle_split_labels(
        find_split(open_run(run.directory / record.folds[0]) if record.folds else run, data_path)
    )
    # The user's initial weights, or a teacher, may have been trained on the true labels, so neither is used.
    get_pretrained_weights = find_backbone(recipe.backbone).get_pretrained_weights
    weights = (
        get_pretrained_weights()
        if get_pretrained_weights and record.recipe.get("weights") != "random"
        else None
    )
    with tempfile.TemporaryDirectory(prefix="benchside-control-") as temporary_directory:
        control = train_classifier(recipe, split, Path(temporary_directory), name="shuffled", weights=weights)
        labels, reader = (
            control.record.labels,
            SampleReader(record.preparation),
        )
        cases = evaluate_fold(
            control, split, [sample for sample in split.test if sample.label in labels], reader
        ).test_cases
    if not cases:
        return None
    truth = np.array([labels.index(case.sample.label) for case in cases])
    probabilities = compute_calibrated_probabilities(np.array([case.logits for case in cases]), 1)
    positive = positive or record.critical_label
    value = compute_mean_auroc(truth, probabilities, labels.index(positive) if positive in labels else None)
    return ShuffledLabelControl("trained again", [value]) if np.isfinite(value) else None


def _shuffle_split_labels(split: Split) -> Split:
    names, truth = np.unique([sample.label for sample in split.samples], return_inverse=True)
    labels = iter(names[shuffle_labels(truth, [sample.group for sample in split.samples], seed=0)].tolist())
    partitions = split.train, split.validation, split.test
    return Split(
        *(tuple(replace(sample, label=next(labels)) for sample in partition) for partition in partitions)
    )

"""The three ways to fit a pretrained net to slices. Each writes a convertible deploy net and weights."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from benchside.errors import DataError, UsageError
from benchside.runtime.progress import track_progress
from benchside_convert.caffe import schema
from benchside_convert.caffe.net import CaffeNet
from benchside_convert.caffe.toolchain import Toolchain
from benchside_training import runs
from benchside_training.datasets.samples import Sample, encode_labels
from benchside_training.datasets.split import Split
from benchside_training.engine.forward import forward_images, open_forward_pass
from benchside_training.engine.initial_weights import copy_matching_layers
from benchside_training.engine.plan import Forward, Stage, TrainingPlan
from benchside_training.engine.training_loop import train_net
from benchside_training.nets.backbones import build_classifier_net
from benchside_training.nets.builder import NetBuilder
from benchside_training.runs.history import TrainingHistory
from benchside_training.scoring.metrics import compute_mean_auroc
from benchside_training.trainers.stroke import lesion_map
from benchside_training.trainers.stroke.batches import SliceBatchSampler
from benchside_training.trainers.stroke.recipe import StrokeRecipe
from benchside_training.trainers.stroke.slice_extraction import get_mask_path

Matrix = NDArray[np.float64]

_SVM_COSTS = (1e-4, 1e-3, 1e-2, 1e-1)


def build_net(
    recipe: StrokeRecipe, class_count: int, *, batch_size: int | None = None
) -> tuple[NetBuilder, dict[str, str]]:
    """Return the net and its blob name for each output role.

    It is the training net if `batch_size` is given, and otherwise the deploy net.
    """
    if recipe.head != "map":
        return build_classifier_net(
            recipe.backbone, recipe.preparation, class_count, head=recipe.head, batch_size=batch_size
        )
    if recipe.backbone != "resnet18" or recipe.route == "svm" or recipe.mri.question == "subtype":
        raise UsageError("`head: map` is for resnet18, and not for svm or subtype; write `head: fc_stroke`")
    return lesion_map.build_lesion_map_net(recipe.preparation, batch_size=batch_size), lesion_map.OUTPUTS


def compute_slice_outputs(
    forward: Forward, samples: Sequence[Sample], blob: str, recipe: StrokeRecipe
) -> Matrix:
    """Return a row of `blob` per slice, averaged with its mirror image's where inference does so."""
    images = (sample.load_image() for sample in track_progress(samples, "Scoring slices", len(samples)))
    blob_values = forward_images(
        forward, images, recipe.preparation, [blob], average_flipped=recipe.mri.either_side
    )
    return blob_values[blob].astype(np.float64)


def fit_route(
    recipe: StrokeRecipe,
    split: Split,
    labels: Sequence[str],
    run_directory: Path,
    *,
    weights: Path | None,
    gpu: int | None,
    title: str,
) -> None:
    """Train by `recipe.route` in `run_directory`. The test partition is not used."""
    if recipe.route == "svm":
        _fit_svm(recipe, split, labels, run_directory, weights, gpu)
        return
    deploy, output_blobs = build_net(recipe, len(labels))
    has_map_head = recipe.head == "map"
    if has_map_head and not any(get_mask_path(sample).is_file() for sample in split.train):
        raise DataError(
            "`head: map` learns from lesion masks, and the data has none; write `head: fc_stroke`"
        )
    blob, truth = (
        lesion_map.EVIDENCE_BLOB if has_map_head else output_blobs["logits"],
        encode_labels(split.validation, labels),
    )

    def compute_validation_metrics(forward: Forward) -> dict[str, float]:
        blob_values = compute_slice_outputs(
            forward, split.validation, blob, replace(recipe, mri=replace(recipe.mri, either_side=False))
        )
        scores = blob_values * [0, 1] if has_map_head else log_softmax(blob_values, axis=1)
        return {"score": compute_mean_auroc(truth, scores, None if len(labels) > 2 else 1)}

    batches = SliceBatchSampler(split.train, labels, recipe)
    plan = TrainingPlan(
        net=build_net(recipe, len(labels), batch_size=recipe.batch)[0],
        deploy=deploy,
        stages=_get_route_stages(recipe),
        steps_per_epoch=batches.steps_per_epoch,
        load_batch=batches,
        validate=compute_validation_metrics,
        weights=weights,
        optimiser=recipe.optimiser,
        seed=recipe.seed,
        gpu=gpu,
        title=title,
    )
    train_net(plan, run_directory)
    if has_map_head:
        deploy.write(run_directory / runs.DEPLOY_FILE)
        with open_forward_pass(
            run_directory / runs.DEPLOY_FILE, run_directory / runs.WEIGHTS_FILE, gpu=gpu
        ) as forward:
            slope, intercept = _fit_platt_scaling(
                compute_slice_outputs(forward, split.validation, blob, recipe)[:, 0], truth
            )
        _write_layer_weights(
            run_directory, lesion_map.LOGITS_BLOB, np.array([[0], [slope]]), np.array([0, intercept])
        )


def _get_route_stages(recipe: StrokeRecipe) -> Sequence[Stage]:
    if recipe.route == "fine_tune":
        return recipe.stages
    return [replace(stage, train_from=recipe.head, multipliers=True) for stage in recipe.stages]


def _fit_platt_scaling(evidence: Matrix, truth: NDArray[np.intp]) -> tuple[float, float]:
    """Return the slope and intercept that map `evidence` to log odds.

    Return the identity if the validation data cannot determine them.
    """
    if len(set(truth)) == 2:
        regression = LogisticRegression().fit(evidence[:, None], truth)
        if regression.coef_[0, 0] > 0:
            return float(regression.coef_[0, 0]), float(regression.intercept_[0])
    return 1.0, 0.0


def _fit_svm(
    recipe: StrokeRecipe,
    split: Split,
    labels: Sequence[str],
    run_directory: Path,
    weights: Path | None,
    gpu: int | None,
) -> None:
    """Fit a linear SVM on frozen features, and store it as the InnerProduct head of an ordinary net."""
    deploy, output_blobs = build_net(recipe, len(labels))
    if "features" not in output_blobs:
        raise UsageError(f"the backbone {recipe.backbone} has no pooled features for an SVM")
    deploy.write(run_directory / runs.DEPLOY_FILE)
    history = TrainingHistory(finished=True)
    with CaffeNet(
        run_directory / runs.DEPLOY_FILE, toolchain=Toolchain.find(gpu=gpu), seed=recipe.seed
    ) as net:
        if weights:
            shapes = {layer.name: layer.weights for layer in net.layers if layer.weights}
            history.loaded_layers = copy_matching_layers(weights, shapes, run_directory / runs.WEIGHTS_FILE)
            net.copy_from(run_directory / runs.WEIGHTS_FILE)
        net.save(run_directory / runs.WEIGHTS_FILE)
        train_features, validation_features = (
            compute_slice_outputs(net.forward, samples, output_blobs["features"], recipe)
            for samples in (split.train, split.validation)
        )
    truth = encode_labels(split.validation, labels)
    _write_layer_weights(
        run_directory,
        recipe.head,
        *fit_linear_svm(train_features, encode_labels(split.train, labels), validation_features, truth),
    )
    runs.write_json(run_directory / runs.HISTORY_FILE, history)


def fit_linear_svm(
    train_features: Matrix,
    train_truth: NDArray[np.intp],
    validation_features: Matrix,
    validation_truth: NDArray[np.intp],
) -> tuple[Matrix, Matrix]:
    """Return weights and biases that map raw features to logits. The validation data selects the cost."""
    scaler = StandardScaler().fit(train_features)
    # A feature that hardly varies would get a weight beyond FP16.
    scaler.scale_ = np.maximum(scaler.scale_, 0.01 * scaler.scale_.mean())
    heads = []
    for cost in _SVM_COSTS:
        svm = LinearSVC(C=cost, max_iter=5000, random_state=0).fit(
            scaler.transform(train_features), train_truth
        )
        weights = svm.coef_ / scaler.scale_
        biases = svm.intercept_ - weights @ scaler.mean_
        if len(weights) == 1:
            slope, intercept = _fit_platt_scaling(
                validation_features @ weights[0] + biases[0], validation_truth
            )
            weights, biases = weights * [[0], [slope]], np.array([0, slope * biases[0] + intercept])
        heads.append((weights, biases))
    scores = [
        compute_mean_auroc(
            validation_truth, log_softmax(validation_features @ weights.T + biases, axis=1), None
        )
        for weights, biases in heads
    ]
    return heads[int(np.nan_to_num(scores).argmax())]


def _write_layer_weights(run_directory: Path, name: str, weights: Matrix, biases: Matrix) -> None:
    model = schema.read_binary(run_directory / runs.WEIGHTS_FILE)
    layer = next((layer for layer in model.layer if layer.name == name), None)
    if layer is None:
        layer = model.layer.add(name=name, type="InnerProduct")
    del layer.blobs[:]
    layer.blobs.extend(schema.array_to_blob(array.astype(np.float32)) for array in (weights, biases))
    temporary_path = run_directory / f"{runs.WEIGHTS_FILE}.part"
    schema.write_binary(temporary_path, model)
    temporary_path.replace(run_directory / runs.WEIGHTS_FILE)

"""Writes a stage's standard Caffe files: its net, with the lower layers frozen, and its solver."""

from collections.abc import Mapping
from pathlib import Path

from benchside.errors import UsageError
from benchside_convert.caffe import schema
from benchside_training.engine.plan import Stage, TrainingPlan
from benchside_training.nets.builder import NetBuilder

CHECKPOINT_DIRECTORY = "checkpoints"


def write_stage_files(
    plan: TrainingPlan, stage_number: int, run_directory: Path, loaded_blob_counts: Mapping[str, int]
) -> str:
    """Write the stage's net and solver files, and return the solver file's name.

    `loaded_blob_counts` gives the number of weight blobs of each pretrained layer.
    """
    stage = plan.stages[stage_number - 1]
    prefix = "" if stage_number == len(plan.stages) else f"stage{stage_number}-"
    build_stage_net(plan.net, stage, loaded_blob_counts).write(run_directory / f"{prefix}train.prototxt")
    solver = schema.create_message(
        "SolverParameter",
        net=f"{prefix}train.prototxt",
        type=plan.optimiser.type,
        base_lr=stage.rate,
        lr_policy="poly",
        power=1,
        max_iter=stage.epochs * plan.steps_per_epoch,
        momentum=plan.optimiser.momentum,
        weight_decay=plan.optimiser.weight_decay,
        random_seed=plan.seed,
        snapshot_prefix=f"{CHECKPOINT_DIRECTORY}/stage{stage_number}",
        solver_mode="CPU" if plan.gpu is None else "GPU",
    )
    schema.write_text(run_directory / f"{prefix}solver.prototxt", solver)
    return f"{prefix}solver.prototxt"


def build_stage_net(net: NetBuilder, stage: Stage, loaded_blob_counts: Mapping[str, int]) -> NetBuilder:
    """Return a copy of `net` with the pretrained layers before `stage.train_from` frozen.

    Caffe skips the backward pass below the lowest trained layer. Randomly initialised layers are never
    frozen.
    """
    net = net.copy()
    layers = net.message.layer
    first_trained_index = next(
        (index for index, layer in enumerate(layers) if layer.name.startswith(stage.train_from or "")), None
    )
    if first_trained_index is None:
        names = ", ".join(layer.name for layer in layers if layer.type in ("Convolution", "InnerProduct"))
        raise UsageError(
            f"train_from is {stage.train_from!r}, but no layer name has that prefix; the layers are {names}"
        )
    for layer in layers[:first_trained_index]:
        if layer.name in loaded_blob_counts:
            _freeze_layer(layer, loaded_blob_counts[layer.name])
    if not stage.multipliers:
        for param_spec in (param_spec for layer in layers for param_spec in layer.param):
            param_spec.lr_mult = min(param_spec.lr_mult, 1)
    return net


def _freeze_layer(layer: schema.Message, blob_count: int) -> None:
    while len(layer.param) < blob_count:
        layer.param.add()
    for param_spec in layer.param:
        param_spec.lr_mult = param_spec.decay_mult = 0
    if layer.type == "BatchNorm":
        layer.batch_norm_param.use_global_stats = True

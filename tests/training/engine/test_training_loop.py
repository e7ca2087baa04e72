"""The engine, on a net of two inner products that learns a sum."""

from dataclasses import replace

import numpy as np
import pytest

from benchside.errors import ToolchainError, UsageError
from benchside_convert.caffe import schema
from benchside_training.engine.plan import Optimiser, Stage, TrainingPlan
from benchside_training.engine.stages import build_stage_net
from benchside_training.engine.training_loop import train_net
from benchside_training.nets.builder import NetBuilder

pytestmark = pytest.mark.slow

PROBES = np.eye(3, dtype=np.float32)


def make_batch(step, rng):
    inputs = rng.normal(size=(8, 3)).astype(np.float32)
    return {"x": inputs, "y": inputs.sum(axis=1, keepdims=True)}


def validate_net(forward):
    return {"score": -np.abs(forward({"x": PROBES}, ["head"])["head"] - 1).max()}


def make_plan(*stages, **changes):
    deploy = NetBuilder("sum")
    deploy.add_inner_product(
        "head", deploy.add_inner_product("body", deploy.add_input("x", (8, 3)), 4), 1, multipliers=(10, 20)
    )
    net = deploy.copy()
    net.add_layer("EuclideanLoss", "loss", "head", net.add_input("y", (8, 1)))
    default_plan = TrainingPlan(
        net=net,
        deploy=deploy,
        stages=stages,
        steps_per_epoch=20,
        load_batch=make_batch,
        validate=validate_net,
    )
    return replace(default_plan, **changes)


def read_kernels(run_directory):
    model = schema.read_binary(run_directory / "weights.caffemodel")
    return {layer.name: schema.blob_to_array(layer.blobs[0]) for layer in model.layer if layer.blobs}


TWO_STAGES = make_plan(
    Stage(epochs=1, rate=0.001), Stage(epochs=4, rate=0.01, warm_up=5), optimiser=Optimiser(average=5)
)


@pytest.fixture(scope="module")
def finished_run(tmp_path_factory):
    run_directory = tmp_path_factory.mktemp("run")
    return run_directory, train_net(TWO_STAGES, run_directory)


def test_the_net_learns_and_only_standard_files_remain(finished_run):
    run_directory, history = finished_run
    assert history.epochs[history.best - 1].validation["score"] > -0.05
    assert {file.name for file in run_directory.iterdir()} == {
        *(f"{stage}{name}.prototxt" for stage in ("stage1-", "") for name in ("train", "solver")),
        *("deploy.prototxt", "weights.caffemodel", "history.json"),
    }


def test_an_interrupted_run_ends_with_the_same_weights_even_if_it_was_moved(finished_run, tmp_path):
    def make_batch_or_interrupt(step, rng):
        if step == 65:
            raise KeyboardInterrupt
        return make_batch(step, rng)

    with pytest.raises(KeyboardInterrupt):
        train_net(replace(TWO_STAGES, load_batch=make_batch_or_interrupt), tmp_path / "first")
    moved, steps = (tmp_path / "first").rename(tmp_path / "moved"), []
    train_net(
        replace(TWO_STAGES, load_batch=lambda step, rng: steps.append(step) or make_batch(step, rng)), moved
    )
    assert sorted(steps) == list(range(60, 100))
    np.testing.assert_equal(read_kernels(moved), read_kernels(finished_run[0]))


def test_training_stops_early_and_keeps_the_best_epoch(tmp_path):
    scores, outputs = iter([0.1, 0.5, 0.4, 0.3, 0.9]), []

    def validate_with_fixed_scores(forward):
        outputs.append(forward({"x": PROBES}, ["body"])["body"])
        return {"score": next(scores)}

    history = train_net(
        make_plan(Stage(epochs=9, rate=0.001, patience=2), validate=validate_with_fixed_scores), tmp_path
    )
    assert (len(history.epochs), history.best) == (4, 2)
    saved_kernels = read_kernels(tmp_path)["body"].T
    np.testing.assert_allclose(saved_kernels[0] - saved_kernels[1], outputs[1][0] - outputs[1][1], atol=1e-6)


def test_frozen_layers_keep_their_weights(finished_run, tmp_path):
    initial_weights = finished_run[0] / "weights.caffemodel"
    history = train_net(
        make_plan(Stage(epochs=1, rate=0.01, train_from="head"), weights=initial_weights), tmp_path
    )
    assert history.loaded_layers == ["body", "head"]
    np.testing.assert_array_equal(read_kernels(tmp_path)["body"], read_kernels(finished_run[0])["body"])
    assert not np.array_equal(read_kernels(tmp_path)["head"], read_kernels(finished_run[0])["head"])


def test_warm_up_shortens_the_first_step(finished_run, tmp_path):
    def make_offset_batch(step, rng):
        return make_batch(step, rng) | {"y": np.full((8, 1), 9, np.float32)}

    initial_weights = finished_run[0] / "weights.caffemodel"
    train_net(
        make_plan(
            Stage(epochs=1, rate=0.01, warm_up=10),
            weights=initial_weights,
            steps_per_epoch=1,
            load_batch=make_offset_batch,
        ),
        tmp_path,
    )
    # Adam's first step moves every weight by exactly the rate.
    np.testing.assert_allclose(
        np.abs(read_kernels(tmp_path)["body"] - read_kernels(finished_run[0])["body"]), 0.001, rtol=0.01
    )


def test_a_rate_that_diverges_is_named(tmp_path):
    with pytest.raises(ToolchainError, match="diverged at the rate 5"):
        train_net(make_plan(Stage(epochs=1, rate=5), optimiser=Optimiser(type="SGD")), tmp_path)


def test_random_layers_are_never_frozen_and_multipliers_can_be_dropped():
    def get_rate_multipliers(stage, loaded):
        return [
            rate.lr_mult
            for layer in build_stage_net(make_plan().net, stage, loaded).message.layer
            for rate in layer.param
        ]

    assert get_rate_multipliers(Stage(epochs=1, rate=1, train_from="head"), {"body": 2}) == [0, 0, 10, 20]
    assert get_rate_multipliers(Stage(epochs=1, rate=1, train_from="head"), {}) == [1, 1, 10, 20]
    assert get_rate_multipliers(Stage(epochs=1, rate=1, multipliers=False), {}) == [1, 1, 1, 1]
    with pytest.raises(UsageError, match=r"'layer9', but no layer name has that prefix; the layers are body"):
        get_rate_multipliers(Stage(epochs=1, rate=1, train_from="layer9"), {})

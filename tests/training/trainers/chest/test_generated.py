"""The whole method on generated images with known annotations, from `train` to a served answer."""

import contextlib
import csv
import json
from itertools import product
from pathlib import Path

import cv2
import numpy as np
import pytest

from benchside_convert.deploy import read_deploy
from benchside_convert.networks import CaffeRunner, convert_network
from benchside_convert.reference import ReferenceNet
from benchside_training.engine.forward import open_forward_pass
from benchside_training.runs import DEPLOY_FILE, WEIGHTS_FILE, open_run
from benchside_training.trainers.chest.decoder import annotate_images, train_decoder
from benchside_training.trainers.chest.encoder import encode_partitions
from benchside_training.trainers.chest.recipe import DecoderSettings
from benchside_training.trainers.chest.words import get_annotation_words
from tests.harness import Daemon
from tests.training.cli import invoke_cli

pytestmark = pytest.mark.slow

SIDE = 48
RECIPE = """
kind: chest
backbone: nin-narrow
preparation: {width: 48, height: 48, channels: grey, mean: [64], scale: [0.02]}
batch: 16
balance: 0
stages: [{epochs: 3, rate: 0.004, multipliers: false, keep: last}]
decoder: {cell: lstm, epochs: 3, rate: 0.01, batch: 24, dropout: 0}
feedback:
  cluster_size: 20
  stages: [{epochs: 12, rate: 0.003, keep: last}]
"""


def draw_shape(words, rng):
    image = np.full((SIDE, SIDE), rng.integers(30, 60), np.uint8)
    if words != ("normal",):
        shape, side, size = words
        x = {"left": 12, "right": 35}[side] + int(rng.integers(-2, 3))
        y, radius = int(rng.integers(14, 34)), {"small": 6, "large": 10}[size]
        grey = int(rng.integers(190, 240))
        if shape == "cross":
            cv2.drawMarker(image, (x, y), grey, cv2.MARKER_CROSS, 2 * radius, 2)
        else:
            cv2.circle(image, (x, y), radius, grey, 2 if shape == "ring" else cv2.FILLED)
    return np.clip(image + rng.normal(0, 6, image.shape), 0, 255).astype(np.uint8)


def write_shapes(directory):
    kinds = [("normal",), *product(("disc", "ring", "cross"), ("left", "right"), ("small", "large"))]
    rng, rows = np.random.default_rng(0), ["path,labels,patient"]
    for index, words in enumerate(kinds * 50):
        cv2.imwrite(str(directory / f"{index}.png"), draw_shape(words, rng))
        rows.append(f"{index}.png,{'|'.join(words)},p{index // 2}")
    (directory / "labels.csv").write_text("\n".join(rows))
    return directory


@pytest.fixture(scope="module")
def shapes_directory(tmp_path_factory):
    return write_shapes(tmp_path_factory.mktemp("shapes"))


@pytest.fixture(scope="module")
def run_directory(shapes_directory, tmp_path_factory):
    directory = tmp_path_factory.mktemp("chest")
    (directory / "shapes.yaml").write_text(RECIPE)
    invoke_cli("train", directory / "shapes.yaml", shapes_directory, "--out", directory / "run")
    return directory / "run"


@pytest.fixture(scope="module")
def report(run_directory):
    return json.loads((run_directory / "annotation-report.json").read_text())


def test_an_lstm_describes_held_out_images_exactly(report):
    scores = report["test"]["scores"]
    assert scores["random, after feedback"]["exactly right"]["value"] >= 0.95
    assert scores["always normal"]["exactly right"]["value"] < 0.15


def test_feedback_trains_the_encoder_on_the_side_and_size_that_its_labels_lack(report):
    clusters = report["clusters"]["random, after feedback"]
    assert (
        np.average(
            [cluster["share"] for cluster in clusters], weights=[cluster["images"] for cluster in clusters]
        )
        > 0.8
    )
    assert report["test"]["feedback_gain"]["random"]["exactly right"]["low"] > 0.1


def test_a_gru_does_as_well_and_compiles_for_the_myriad_x(run_directory, tmp_path):
    encoder, directory = open_run(run_directory), tmp_path / "gru"
    annotation, parts = encoder.record.annotation, encode_partitions(encoder, encoder.read_split(), None)
    settings = DecoderSettings(cell="gru", epochs=3, rate=0.01, batch=24, dropout=0)
    train_decoder(
        settings, annotation, parts["train"], parts["validation"], directory, seed=0, title="GRU", gpu=None
    )
    with open_forward_pass(directory / DEPLOY_FILE, directory / WEIGHTS_FILE) as forward:
        predicted = annotate_images(forward, parts["test"], encoder.record.labels, annotation)
    assert (
        np.mean(
            [
                words == get_annotation_words(sample)
                for words, sample in zip(predicted, parts["test"].samples, strict=True)
            ]
        )
        >= 0.95
    )

    deploy = read_deploy(directory / DEPLOY_FILE, {"logits": "logits"})
    with contextlib.closing(
        ReferenceNet(deploy, directory / WEIGHTS_FILE, tmp_path / "scratch")
    ) as reference:
        # It raises unless the Myriad X compiler accepts the IR.
        _, checks = convert_network(
            CaffeRunner(reference), "decoder", tmp_path, cases=dict(np.load(directory / "samples.npz"))
        )
    assert checks.error < 0.002


def test_the_daemons_annotations_match_caffes(run_directory, tmp_path, enter_context):
    converted = invoke_cli("convert", run_directory, "--out", tmp_path / "bundle")
    assert converted.stdout.count("compiles for the Myriad X") == 2
    daemon = enter_context(
        Daemon(
            tmp_path / "appliance",
            default_model="chest",
            models=["chest"],
            bundles={"chest": tmp_path / "bundle"},
        )
    )
    with (run_directory / "annotations.csv").open() as table:
        caffe_annotations = {
            Path(row["path"]): row["random, after feedback"]
            for row in csv.DictReader(table)
            if row["partition"] == "test"
        }
    assert len(set(caffe_annotations.values())) >= 13
    for path in caffe_annotations:
        daemon.drop_file(f"chest/{path.name}", path.read_bytes())
    for path, words in caffe_annotations.items():
        result = daemon.wait_for_result(f"chest/{path.name}")
        assert result["annotation"] == words.split()
        assert result["label"] == result["annotation"][0]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("seed: 1", "holds a run that differs in seed"),
        ("augmentation: {reflection: true}", "words say left or right"),
        ("folds: 3", "not for a chest recipe"),
    ],
)
def test_a_recipe_that_would_give_a_wrong_model_is_refused(
    run_directory, shapes_directory, tmp_path, line, message
):
    (tmp_path / "shapes.yaml").write_text(RECIPE + line)
    assert (
        message
        in invoke_cli(
            "train", tmp_path / "shapes.yaml", shapes_directory, "--out", run_directory, status=2
        ).stderr
    )

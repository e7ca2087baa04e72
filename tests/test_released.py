"""Stored data of each earlier release, written here by that release's own code."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.training.cli import invoke_cli
from tests.training.synthetic_images import write_discs

pytestmark = pytest.mark.slow

RELEASE_COMMITS = {"0.1.0": "83eebbf", "0.2.0": "aca8d83"}
PACKAGES = ("device", "convert", "training")
RECIPE = """
based_on: allcnn
preparation: {width: 12, height: 12, mean: [128], scale: [0.01]}
stages: [{epochs: 1, rate: 0.001}]
"""


@pytest.fixture(scope="module", params=RELEASE_COMMITS)
def released_tree(request, tmp_path_factory):
    commit = RELEASE_COMMITS[request.param]
    process = subprocess.run(
        ["git", "archive", commit, *PACKAGES], cwd=Path(__file__).parent.parent, capture_output=True
    )
    if process.returncode:
        pytest.skip(f"this checkout lacks the commit {commit}")
    directory = tmp_path_factory.mktemp("released")
    subprocess.run(["tar", "-x"], input=process.stdout, cwd=directory, check=True)
    return directory


@pytest.fixture(scope="module")
def run_released_cli(released_tree):
    def run_command(*arguments):
        variables = {
            **os.environ,
            "PYTHONPATH": os.pathsep.join(str(released_tree / name) for name in PACKAGES),
        }
        command_line = [sys.executable, "-m", "benchside", *map(str, arguments)]
        return subprocess.check_output(command_line, env=variables, cwd=released_tree, text=True)

    return run_command


def test_a_model_activated_by_the_old_release_gives_the_same_answers(
    released_tree, run_released_cli, run_cli, cell_bytes, tmp_path
):
    data_option = "--data", tmp_path / "data"
    run_released_cli(
        "models", "add", released_tree / "device/benchside/models/leukemia", "--name", "mine", *data_option
    )
    for kind in ("blast", "lymphocyte", "eosinophil"):
        (tmp_path / f"{kind}.jpg").write_bytes(cell_bytes(kind))
    (tmp_path / "config.yaml").write_text("precision: float")
    command_line = (
        "classify",
        *sorted(tmp_path.glob("*.jpg")),
        "--model",
        "mine",
        "--json",
        *data_option,
        "--config",
        tmp_path / "config.yaml",
    )
    keys = "status", "reason", "label", "probabilities", "model"
    old_output, new_output = (
        [[json.loads(line).get(key) for key in keys] for line in lines.splitlines()]
        for lines in (run_released_cli(*command_line), run_cli(*command_line).stdout)
    )
    assert len(old_output) == 3 and new_output == old_output
    assert "mine" in run_cli("models", "list", *data_option).stdout


def test_a_run_from_the_old_release_is_recognised_and_converts(run_released_cli, tmp_path):
    (tmp_path / "discs.yaml").write_text(RECIPE)
    command_line = "train", tmp_path / "discs.yaml", write_discs(tmp_path / "data"), "--out", tmp_path / "run"
    run_released_cli(*command_line)
    weights = (tmp_path / "run/weights.caffemodel").read_bytes()
    invoke_cli("convert", tmp_path / "run", "--out", tmp_path / "bundle", "--no-int8")
    invoke_cli(*command_line)
    assert (tmp_path / "run/weights.caffemodel").read_bytes() == weights


def test_a_baseline_saved_by_the_old_release_predicts_the_same(run_released_cli, tmp_path):
    rows = [f"{index},{index % 7},{'ab'[index % 2]},{int(index % 7 > 3)}" for index in range(40)]
    table = tmp_path / "people.csv"
    table.write_text("\n".join(["patient,dose,group,ill", *rows]))
    design = "--target", "ill", "--features", "all", "--model", "boosting"
    run_released_cli("baseline", "table", table, *design, "--out", tmp_path / "model")
    command_line = "baseline", "predict", tmp_path / "model", table, "--json"
    old_output = run_released_cli(*command_line)
    assert len(old_output.splitlines()) == len(rows)
    assert invoke_cli(*command_line).stdout == old_output

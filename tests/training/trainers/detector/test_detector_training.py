"""The detector's recipe from its tables to a served model, through the real Caffe and Model Optimizer."""

import cv2
import numpy as np
import pytest

from benchside.bundle.bundle import open_bundle
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.kinds.smear.detection.detector import CellDetector
from benchside.kinds.smear.detection.slide_image import SlideImage
from tests.detection_metrics import count_matches
from tests.training.cli import invoke_cli

pytestmark = pytest.mark.slow

RECIPE = """
based_on: cell-detector
datasets: [{table: lab/boxes.csv, annotation: fields, um_per_pixel: 0.2, weight: 1, min_red_cells: 1}]
channels: [8, 8, 8, 16, 16, 16]
batch: 16
steps_per_epoch: 300
optimiser: {}
stages: [{epochs: 1, rate: 0.01, warm_up: 20, keep: last}]
"""


def draw_discs(seed):
    """Return a jittered grid of pink discs with two larger purple ones, and each disc's class and box."""
    rng, pixels, discs = np.random.default_rng(seed), np.full((320, 400, 3), 225, np.uint8), []
    for index, (column, row) in enumerate(rng.permutation(np.argwhere(np.ones((5, 4))))):
        class_name, radius, colour = (
            ("WBC", 30, (120, 40, 100)) if index < 2 else ("RBC", 17, (150, 140, 200))
        )
        x, y = (np.array([column, row]) * 80 + rng.integers(32, 48, 2)).tolist()
        cv2.circle(pixels, (x, y), radius, colour, cv2.FILLED)
        discs.append((class_name, (x - radius, y - radius, 2 * radius, 2 * radius)))
    return pixels, discs


def test_a_recipe_that_cannot_teach_red_cells_is_refused(tmp_path):
    (tmp_path / "small.yaml").write_text(RECIPE.replace(", min_red_cells: 1", ""))
    refusal = invoke_cli("train", tmp_path / "small.yaml", tmp_path, "--out", tmp_path / "run", status=2)
    assert "red cells could not be learnt" in refusal.output


def test_a_trained_detector_is_added_to_a_model_and_finds_cells(tmp_path, tiny_bundle):
    (tmp_path / "lab").mkdir()
    rows = []
    for seed in range(10):
        pixels, discs = draw_discs(seed)
        cv2.imwrite(str(tmp_path / f"lab/{seed}.png"), pixels)
        rows += [
            f"{seed}.png,{class_name},{x},{y},{x + width},{y + height},person{seed}\n"
            for class_name, (x, y, width, height) in discs
        ]
    (tmp_path / "lab/boxes.csv").write_text("path,class,xmin,ymin,xmax,ymax,patient\n" + "".join(rows))
    (tmp_path / "small.yaml").write_text(RECIPE)
    (tmp_path / "card.md").write_text("Learnt from drawn fields.")
    run, output_directory = tmp_path / "run", tmp_path / "bundle"
    invoke_cli("train", tmp_path / "small.yaml", tmp_path, "--out", run, "--card", tmp_path / "card.md")

    assert "--into" in invoke_cli("convert", run, "--out", output_directory, status=2).output
    assert "a detector's run" in invoke_cli("evaluate", run, status=2).output
    refusal = invoke_cli("convert", run, "--into", "all", "--out", output_directory, status=2)
    assert "has no `fields` section" in refusal.output and not output_directory.exists()

    invoke_cli("convert", run, "--into", tiny_bundle, "--out", output_directory)
    base, bundle = open_bundle(tiny_bundle), open_bundle(output_directory)
    assert set(bundle.manifest.networks) == {"main", "detector", "detector_small"}
    assert bundle.manifest.checksums["main.fp16.bin"] == base.manifest.checksums["main.fp16.bin"]
    assert "## Cell detector\n\nLearnt from drawn fields." in (output_directory / "README.md").read_text()

    pixels, discs = draw_discs(seed=99)
    networks = load_model(bundle, LocalBackend(thread_count=1)).networks
    detection = CellDetector(networks, SlideImage(pixels)).detect(0.2)
    cells = detection.find_cells()
    assert count_matches([box for _, box in discs[:2]], [cell.box for cell in cells]) == 2
    assert (len(cells), detection.red_cell_count) == (2, pytest.approx(18, abs=2))

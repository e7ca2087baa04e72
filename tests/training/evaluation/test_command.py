"""`benchside evaluate` on a run that real Caffe trained and on the bundle that `convert` made of it."""

import json
import shutil

import cv2
import pytest

from benchside.kinds.smear.synthetic import draw_cell
from benchside.tables.writing import write_table
from benchside_training.runs import open_run
from tests.training.cli import invoke_cli

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>$x^$"
RECIPE = """
based_on: allcnn
stages: [{epochs: 6, rate: 0.0005, multipliers: false}]
optimiser: {average: 0}
batch: 8
"""


def write_cells(directory, cells, *, first_seed=0):
    """Write a data set. Each of `cells` is a tuple of the kind to draw, its label and its patient."""
    directory.mkdir()
    rows = []
    for seed, (kind, label, patient) in enumerate(cells, first_seed):
        cv2.imwrite(str(directory / f"{seed}.png"), draw_cell(kind, seed=seed, side=90))
        rows.append([f"{seed}.png", label, patient, ("old", MARKUP)[seed % 3 == 0]])
    with open(directory / "labels.csv", "w", newline="") as table:
        write_table(table, ["path", "label", "patient", "scanner"], rows)
    return directory


def make_cell_specs(patients):
    return [(kind, kind, patient) for patient in patients for kind in ("blast", "lymphocyte") * 2]


@pytest.fixture(scope="module")
def dataset_directory(tmp_path_factory):
    return write_cells(
        tmp_path_factory.mktemp("evaluate") / "cells", make_cell_specs(f"p{index}" for index in range(20))
    )


@pytest.fixture(scope="module")
def run_directory(dataset_directory):
    (dataset_directory.parent / "recipe.yaml").write_text(RECIPE)
    invoke_cli(
        "train",
        dataset_directory.parent / "recipe.yaml",
        dataset_directory,
        "--out",
        dataset_directory.parent / "run",
    )
    return dataset_directory.parent / "run"


@pytest.fixture(scope="module")
def bundle(run_directory):
    invoke_cli("convert", run_directory, "--out", run_directory.parent / "bundle", "--no-int8")
    return run_directory.parent / "bundle"


@pytest.fixture
def run_evaluate(tmp_path):
    def evaluate_to_json(*arguments, status=0):
        output = invoke_cli("evaluate", *arguments, "--json", "--out", tmp_path / "out", status=status).stdout
        assert output == (tmp_path / "out/report.json").read_text()
        return json.loads(output)

    return evaluate_to_json


def get_patients(report):
    return {case["patient"] for case in report["cases"]}


def test_a_run_and_its_bundle_are_scored_on_the_test_patients_alone_and_agree(
    run_directory, bundle, dataset_directory, run_evaluate
):
    caffe_report, bundle_report = (
        run_evaluate(run_directory, dataset_directory),
        run_evaluate(bundle, dataset_directory),
    )

    assert (
        get_patients(caffe_report)
        == get_patients(bundle_report)
        == {sample.patient for sample in open_run(run_directory).read_split().test}
    )
    for report in (caffe_report, bundle_report):
        assert report["unseen_patients"] is True
        assert report["scores"]["labels"]["blast"]["auroc"]["value"] > 0.95
        assert report["controls"]["size_only"]["value"] > 0.95
        assert len(report["controls"]["shuffled_labels"]["aurocs"]) > 10
        assert len(next(iter(report["history"].values()))["epochs"]) == 6
    probabilities = {case["path"]: case["probabilities"] for case in caffe_report["cases"]}
    for case in bundle_report["cases"]:
        assert case["probabilities"] == pytest.approx(probabilities[case["path"]], abs=0.02)
    assert bundle_report["statuses"]["missed"]["value"] == 0


def test_a_run_finds_its_moved_images_and_can_be_retrained_on_shuffled_labels(
    run_directory, dataset_directory, tmp_path, run_evaluate
):
    moved = dataset_directory.rename(tmp_path / "moved")
    try:
        assert "are missing" in invoke_cli("evaluate", run_directory, status=1).stderr
        report = run_evaluate(run_directory, moved, "--retrain-control")
    finally:
        moved.rename(dataset_directory)
    assert len(get_patients(report)) == 4
    assert report["controls"]["shuffled_labels"]["method"] == "trained again"
    assert report["controls"]["shuffled_labels"]["aurocs"][0] < 0.9


def test_training_images_alone_are_scored_under_a_title_that_says_so(
    run_directory, bundle, tmp_path, run_evaluate
):
    for sample in open_run(run_directory).read_split().train[:8]:
        (tmp_path / "copies" / sample.label).mkdir(parents=True, exist_ok=True)
        shutil.copy(sample.path, tmp_path / "copies" / sample.label / f"renamed-{sample.path.name}")
    report = run_evaluate(bundle, tmp_path / "copies")
    assert report["unseen_patients"] is False
    assert report["title"].endswith("on its own training data")
    assert any("no patient ids" in warning for warning in report["warnings"])


def test_another_hospital_is_scored_in_full_and_bad_rows_do_not_break_the_report(
    bundle, tmp_path, run_evaluate
):
    unusual_cells = [
        ("blast", "Lymphocyte", MARKUP),
        ("eosinophil", "eosinophil", "p0"),
        ("blast", "blast", "p0"),
    ]
    other = write_cells(
        tmp_path / "other", [*make_cell_specs(["p0", "p1", "p2"]), *unusual_cells], first_seed=100
    )
    (other / "114.png").write_bytes(b"no picture")

    report = run_evaluate(bundle, other, status=1)

    assert (report["scores"]["cases"], len(report["cases"])) == (13, 14)
    assert list(report["rejected"]) == [str(other / "114.png")]
    assert report["scores"]["by_patient"][MARKUP]["false_alarms"] == 1
    assert report["scores"]["by_column"]["scanner"]["old"]["errors"] == 1
    page = (tmp_path / "out/report.html").read_text()
    assert "lymphocyte, called blast" in page
    assert "Other labels" in page
    assert "<img src=x" not in page
    assert page.count("<img ") == page.count(' src="data:image/') > 5
    assert "http" not in page.replace("http-equiv", "").split("base64,")[0]


def test_invalid_invocations_report_the_cause(bundle, dataset_directory, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    unknown = write_cells(tmp_path / "unknown", [("monocyte", "monocyte", "p")])
    assert "the model knows only blast" in invoke_cli("evaluate", bundle, unknown, status=1).stderr
    assert "give DATA" in invoke_cli("evaluate", bundle, status=2).stderr
    assert (
        "not one of" in invoke_cli("evaluate", bundle, dataset_directory, "--positive", "x", status=2).stderr
    )
    assert "no model named" in invoke_cli("evaluate", "nothing", dataset_directory, status=2).stderr
    assert not list(tmp_path.glob("*.html"))

"""The diffusion recipe from its directories to a served model, through the real Caffe and Model Optimizer."""

import csv
import json

import nibabel
import numpy as np
import pytest

from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS
from benchside_training.trainers.diffusion.recipe import SourceDirectories
from benchside_training.trainers.diffusion.training_data import find_real_studies, find_sources
from tests.phantoms import get_lesion_centre, make_head, write_isles
from tests.scanners import LEFT, make_dicom_study
from tests.training.cli import invoke_cli

RECIPE = """
based_on: stroke-dwi
folders: {anatomy: [t1], shapes: [shapes], normal: [volunteer], cohorts: [isles, absent]}
field: [32, 32]
pixel_mm: 6
width: 4
batch: 6
steps_per_epoch: %d
optimiser: {}
simulated: {epochs: 1, rate: 0.005, warm_up: 10}
mixed: {epochs: 1, rate: 0.003}
"""


def read_partitions(run):
    with (run / "cohort.csv").open(encoding="utf-8-sig") as table:
        return {row["patient"]: row["partition"] for row in csv.DictReader(table)}


@pytest.mark.slow
def test_a_few_people_are_each_scored_by_a_run_that_left_them_out(tmp_path):
    data, run = tmp_path / "data", tmp_path / "run"
    for name in ("t1", "shapes", "volunteer"):
        (data / name).mkdir(parents=True)
    for index in range(2):
        nibabel.save(make_head("t1", seed=index)[0], data / f"t1/{index}.nii")
        nibabel.save(make_head(lesion=get_lesion_centre(index))[1], data / f"shapes/{index}.nii")
    for name, content in make_dicom_study(None).items():
        (data / "volunteer" / name).write_bytes(content)
    for file in write_isles(data / "isles", 2, contrasts=("dwi", "adc")).rglob("sub-000*.gz"):
        file.unlink()
    (tmp_path / "small.yaml").write_text(RECIPE % 120)
    invoke_cli("train", tmp_path / "small.yaml", data, "--out", run)
    assert read_partitions(run) == {"sub-001": "fold1", "volunteer": "fold2"}
    report = json.loads(invoke_cli("evaluate", run, "--out", tmp_path / "report", "--json").stdout)
    assert [(study_score["person"], study_score["true_ml"] > 0) for study_score in report["studies"]] == [
        ("sub-001", True),
        ("volunteer", False),
    ]

    invoke_cli("convert", run, "--out", tmp_path / "bundle")
    card = (tmp_path / "bundle/README.md").read_text()
    assert card.split("\n\n")[2].startswith("It learnt from the real scans of 1 patients and 1 other")
    nibabel.save(make_head(lesion=LEFT, seed=9)[0], tmp_path / "dwi.nii")
    nibabel.save(make_head("adc", lesion=LEFT, seed=9)[0], tmp_path / "adc.nii")
    arguments = (
        "classify",
        "--model",
        tmp_path / "bundle",
        "--json",
        tmp_path / "dwi.nii",
        tmp_path / "adc.nii",
    )
    lesion = json.loads(invoke_cli(*arguments).stdout)["lesion"]
    assert lesion["foci"][0]["centre_mm"] == pytest.approx(LEFT, abs=8)


@pytest.mark.slow
def test_a_cohort_alone_is_split_by_patient(tmp_path):
    (tmp_path / "small.yaml").write_text(RECIPE % 2 + "min_people_to_split: 20")
    invoke_cli(
        "train", tmp_path / "small.yaml", write_isles(tmp_path / "data", 20), "--out", tmp_path / "run"
    )
    patient_partitions = read_partitions(tmp_path / "run")
    scores = json.loads((tmp_path / "run/scores.json").read_text())["studies"]
    assert (
        {study_score["person"] for study_score in scores}
        == {name for name in patient_partitions if patient_partitions[name] == "test"}
        != set()
    )
    assert json.loads((tmp_path / "run/run.json").read_text())["mri"]["lesions"]["rules_out"] is False


def test_soop_is_read_in_its_download_layout(tmp_path):
    scan, mask = make_head(lesion=LEFT)
    kinds = {
        "sub-1": ["lesion", "lesionAcute", "lesionChronic"],
        "sub-2": ["lesion", "lesionChronic"],
        "sub-3": [],
    }
    for name, masks in kinds.items():
        files = {
            f"{name}/dwi/{name}_rec-TRACE_dwi": scan,
            f"{name}/dwi/{name}_rec-ADC_dwi": make_head("adc")[0],
        }
        files |= {
            f"{name}/anat/{name}_T1w": make_head("t1")[0],
            f"{name}/anat/{name}_FLAIR": make_head("flair")[0],
        }
        files |= {
            f"derivatives/lesion_masks/{name}/dwi/{name}_space-TRACE_desc-{kind}_mask": mask for kind in masks
        }
        for path, image in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            nibabel.save(image, tmp_path / f"{path}.nii.gz")
    (case,), (note,) = find_real_studies(tmp_path)
    study, loaded_mask = case.load(DEFAULT_VOLUME_OPTIONS)
    assert ("Acute" in case.mask.name, study.adc is not None, note[:9]) == (True, True, "2 studies")
    np.testing.assert_array_equal(loaded_mask.voxels, mask.dataobj)


def test_a_pattern_is_one_person_and_no_cohort_patient_lends_a_shape(tmp_path):
    write_isles(tmp_path / "isles", 2, contrasts=("dwi",))
    for name in (
        "shapes/sub-001_lesion",
        "shapes/sub-0011_lesion",
        "more/a_dwi",
        "more/a_b0",
        "more/a-2_dwi",
    ):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.nii").touch()
    sources = find_sources(
        tmp_path, SourceDirectories(shapes=("shapes",), normal=("more/a*",), cohorts=("isles",)), None
    )
    assert [file.name for file in sources.shapes] == ["sub-0011_lesion.nii"]
    assert sorted(len(case.files) for case in sources.cases if case.person == "a") == [1, 2]

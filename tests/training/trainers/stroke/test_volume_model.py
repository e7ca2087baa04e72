"""A diffusion cohort becomes a served volume model, through the real Caffe and Model Optimizer."""

import csv
import json
import shutil
from contextlib import closing

import msgspec
import nibabel
import pytest

from benchside.bundle.bundle import open_bundle
from benchside.inference.analysis import analyse_bytes
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.inference.options import AnalysisOptions
from tests.phantoms import (
    encode_png,
    gzip_nifti,
    make_axial_slice,
    make_head,
    reorient_image,
    write_isles,
    zip_files,
)
from tests.training.cli import invoke_cli

pytestmark = pytest.mark.slow

RECIPE = """
based_on: stroke-volumes
mri: {field: [30, 46], pixel_mm: 5, step_mm: 12}
optimiser: {}
stages: [{epochs: 4, rate: 0.001, keep: last}]
"""
LESION_SCAN = make_head(lesion=(-36, 10, 14), seed=100)[0]


@pytest.fixture(scope="module")
def work_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("volumes")
    (directory / "small.yaml").write_text(RECIPE)
    invoke_cli(*make_train_arguments(directory, write_isles(directory / "isles", 24)))
    invoke_cli("convert", directory / "run", "--out", directory / "bundle", "--no-int8")
    return directory


def make_train_arguments(directory, data):
    return "train", directory / "small.yaml", data, "--out", directory / "run", "--weights", "random"


@pytest.fixture(scope="module")
def analyse_scan(work_directory):
    with closing(LocalBackend()) as backend:
        model = load_model(open_bundle(work_directory / "bundle"), backend)
        yield lambda data: analyse_bytes(model, data, AnalysisOptions())


def test_a_lesion_is_found_at_its_height(analyse_scan):
    result = analyse_scan(gzip_nifti(LESION_SCAN))
    assert (result.status, result.label) == ("ok", "lesion_visible")
    assert [slice_score.position_mm for slice_score in result.slices] == list(range(-48, 49, 12))
    top = max(result.slices, key=lambda slice_score: slice_score.score)
    assert (abs(top.position_mm - 14) < 16, top.score) == (True, result.probabilities["lesion_visible"])


def test_a_clean_volume_shows_no_lesion(analyse_scan):
    assert analyse_scan(gzip_nifti(make_head(seed=101)[0])).label == "no_lesion_visible"


def test_storage_does_not_change_the_answer(analyse_scan):
    assert analyse_scan(
        zip_files({"a/sub-1_DWI.nii": reorient_image(LESION_SCAN, "PSL").to_bytes()})
    ) == analyse_scan(gzip_nifti(LESION_SCAN))


def test_another_contrast_or_a_single_image_is_not_ok(analyse_scan):
    for data in (gzip_nifti(make_head("adc", seed=102)[0]), encode_png(make_axial_slice("dwi")[0])):
        assert analyse_scan(data).status != "ok"


def test_the_daemon_accepts_volumes_through_the_inbox_and_mqtt(
    work_directory, make_daemon, broker, publisher, analyse_scan
):
    bundles = {"dwi": work_directory / "bundle"}
    daemon = make_daemon(
        models=["dwi"], default_model="dwi", bundles=bundles, mqtt={"url": broker.url}
    ).start()
    daemon.drop_file("dwi/scan.nii.gz", gzip_nifti(LESION_SCAN))
    publisher.publish_request("dwi/study", zip_files({"dwi.nii": LESION_SCAN.to_bytes()}))
    expected = msgspec.to_builtins(analyse_scan(gzip_nifti(LESION_SCAN)).slices)
    assert (
        daemon.wait_for_result("dwi/scan.nii.gz")["slices"]
        == publisher.wait_for_result("dwi/study")["slices"]
        == expected
    )


def test_the_run_keeps_its_cohort_and_reports_by_patient(work_directory):
    with (work_directory / "run" / "cohort.csv").open(encoding="utf-8-sig") as table:
        partitions = {row["patient"]: row["partition"] for row in csv.DictReader(table)}
    report = json.loads(
        invoke_cli("evaluate", work_directory / "run", "--out", work_directory / "report", "--json").stdout
    )
    assert {case["patient"] for case in report["cases"]} == {
        patient for patient in partitions if partitions[patient] == "test"
    }
    assert report["by_patient"]["cases"] == list(partitions.values()).count("test")
    assert "| by slice | by patient |" in (work_directory / "bundle" / "README.md").read_text()


def test_a_run_is_not_resumed_on_other_data(work_directory, tmp_path):
    other = shutil.copytree(work_directory / "isles", tmp_path / "isles")
    nibabel.save(LESION_SCAN, next(other.rglob("sub-001*_dwi.nii.gz")))
    assert "differs in data" in invoke_cli(*make_train_arguments(work_directory, other), status=2).output


def test_the_three_real_studies_train_with_one_command(shared_data, tmp_path):
    for file in [*shared_data.glob("isles2022-sample/*.gz"), *shared_data.glob("ads-stroke-dwi/*/*.gz")]:
        (tmp_path / "data" / file.parent.name).mkdir(parents=True, exist_ok=True)
        (tmp_path / "data" / file.parent.name / file.name).symlink_to(file)
    invoke_cli(
        "train", "stroke", tmp_path / "data", "--out", tmp_path / "run", "--quick", "--weights", "random"
    )
    record = json.loads((tmp_path / "run" / "run.json").read_text())
    assert (record["name"], record["mri"]["modalities"]) == ("stroke-volumes", ["dwi"])
    assert "only 3 patients" in record["warnings"][0]

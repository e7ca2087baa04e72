"""`benchside classify` on scans: a study of many files is one result, with its mask and its overlay."""

import json

import cv2
import nibabel
import numpy as np
import pytest

from tests.phantoms import encode_png, make_axial_slice, make_head, reorient_image
from tests.scanners import BIRTH_DATE, LEFT, PATIENT, RIGHT, make_b0, make_dicom_study
from tests.training.cli import invoke_cli


def write_files(directory, files):
    for name, data in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(data)
    return directory


@pytest.fixture
def run_classify(lesion_bundle):
    def run_command(*arguments, status=0):
        invocation = invoke_cli("classify", "--model", lesion_bundle, "--json", *arguments, status=status)
        assert PATIENT[:5] not in invocation.output
        assert BIRTH_DATE not in invocation.output
        return [json.loads(line) for line in invocation.stdout.splitlines()]

    return run_command


def test_each_dicom_study_is_one_result(run_classify, tmp_path):
    broken = make_dicom_study(study="3")
    del broken["s5-0030"]
    for name, files in {
        "a": make_dicom_study(LEFT),
        "b": make_dicom_study(RIGHT, study="2"),
        "c": broken,
    }.items():
        write_files(tmp_path / name, {f"{file[:2]}/{file}": data for file, data in files.items()})
    first, second, third = run_classify(tmp_path, status=1)
    assert [(result["id"], result["lesion"]["side"]) for result in (first, second)] == [
        ("a", "left"),
        ("b", "right"),
    ]
    assert (first["status"], first["read_from"], first["used_adc"]) == ("ok", ["series 5 (dwi)"], True)
    assert third["message"].startswith("series 5 (dwi) is incomplete")


def test_sidecar_files_and_an_adc_map_are_grouped_with_their_scan(run_classify, tmp_path):
    trace = make_head(lesion=LEFT)[0]
    b0_and_trace = nibabel.Nifti1Image(np.stack([make_b0(LEFT).dataobj, trace.dataobj], -1), trace.affine)
    files = {"p1_dwi.nii": trace.to_bytes(), "p1_adc.nii": make_head("adc", lesion=LEFT)[0].to_bytes()}
    files |= {
        "p2_dwi.nii": trace.to_bytes(),
        "p3.nii": b0_and_trace.to_bytes(),
        "p3.bval": b"0 1000",
        "p3.bvec": b"0 1",
    }
    results = run_classify(
        write_files(
            tmp_path,
            files
            | {"p1_adc.json": b"{}", "p3.json": b"{}", "picture.png": encode_png(make_axial_slice()[0])},
        ),
        status=1,
    )
    assert [(result["id"], result.get("used_adc"), result.get("reason")) for result in results] == [
        ("p1_dwi.nii", True, None),
        ("p2_dwi.nii", False, None),
        ("p3.nii", True, None),
        ("picture.png", None, "wrong_kind"),
    ]


def test_the_mask_is_on_the_scans_grid_and_the_overlay_has_the_patients_right_on_the_left(
    run_classify, tmp_path
):
    scan, true_mask = (reorient_image(volume, "LPI") for volume in make_head(lesion=RIGHT))
    nibabel.save(scan, tmp_path / "scan.nii.gz")
    run_classify(
        tmp_path / "scan.nii.gz", "--mask", tmp_path / "mask.nii", "--overlay", tmp_path / "seen.png"
    )
    mask = nibabel.load(tmp_path / "mask.nii")
    np.testing.assert_allclose(mask.affine, scan.affine)
    assert (np.asarray(mask.dataobj) != true_mask.dataobj).sum() < 0.2 * np.sum(true_mask.dataobj)
    overlay = cv2.imread(str(tmp_path / "seen.png")).astype(int)
    width = overlay.shape[0] * 48 // 64
    columns = np.nonzero(overlay[..., 2] - overlay[..., 1] > 150)[1]
    assert len(set(columns // width)) == overlay.shape[1] // width == 5
    assert (columns % width).max() < width / 2


def test_a_mask_never_overwrites_the_scan_and_needs_a_segmentation_model(lesion_bundle, tmp_path):
    nibabel.save(make_head()[0], scan := tmp_path / "scan.nii")
    assert (
        "overwrite" in invoke_cli("classify", "--model", lesion_bundle, scan, "--mask", scan, status=2).output
    )
    assert (
        "stroke-dwi" in invoke_cli("classify", "--model", "stroke", scan, "--mask", tmp_path, status=2).output
    )

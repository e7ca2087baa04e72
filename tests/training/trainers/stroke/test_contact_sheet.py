"""`benchside slices` shows the network's input, or reports why it cannot."""

import cv2
import nibabel
import numpy as np
import pytest

from benchside.imaging.limits import DEFAULT_LIMITS
from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS, MriConfig
from benchside.kinds.scan.volumes.views import build_study_views
from tests.phantoms import gzip_nifti, make_grid, make_head, zip_files
from tests.training.cli import invoke_cli

SCAN, MASK = make_head(lesion=(-36, 10, 14))


@pytest.fixture(autouse=True)
def input_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    other_grid = make_head("adc", voxel_grid=make_grid((20, 24, 10), (8.0, 8.0, 12.0)))[0]
    for name, image in {"dwi.nii": SCAN, "msk.nii": MASK, "adc.nii": other_grid}.items():
        nibabel.save(image, name)
    (tmp_path / "study.zip").write_bytes(zip_files({"dwi.nii": SCAN.to_bytes()}))


@pytest.mark.parametrize("file", ["dwi.nii", "study.zip"])
def test_the_sheet_holds_exactly_the_pixels_that_are_served(file):
    views = build_study_views(
        gzip_nifti(SCAN), MriConfig(pixel_mm=1.4, step_mm=4), DEFAULT_VOLUME_OPTIONS, DEFAULT_LIMITS
    )
    assert f"{len(views)} slices" in invoke_cli("slices", file).output
    np.testing.assert_array_equal(cv2.imread("slices.png")[16:150, 252:378, 0], views[0].image[:134, :, 2])


@pytest.mark.slow
def test_a_mask_is_outlined():
    for extra_options, outlined in (([], False), (["--mask", "msk.nii"], True)):
        invoke_cli("slices", "dwi.nii", *extra_options)
        assert (cv2.imread("slices.png") == (60, 60, 255)).all(axis=2).any() == outlined


def test_modalities_are_aligned_only_when_asked():
    assert "adc has 20 x 24 x 10" in invoke_cli("slices", "dwi.nii", "adc.nii", status=1).output
    assert "channels dwi, adc" in invoke_cli("slices", "dwi.nii", "adc.nii", "--register", "header").output


@pytest.mark.parametrize(
    "invalid_option", [["--out", "a.pdf"], ["--orientation", "RRS"], ["--recipe", "leukemia"]]
)
def test_an_invalid_option_is_named(invalid_option):
    assert invalid_option[1] in invoke_cli("slices", "dwi.nii", *invalid_option, status=2).output

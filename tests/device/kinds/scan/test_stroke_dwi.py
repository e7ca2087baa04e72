"""The bundled `stroke-dwi` on real scans.

It was trained on these subjects, so these tests show that it is served correctly, not how well it
generalises.
"""

import gzip
from contextlib import closing
from dataclasses import replace

import msgspec
import nibabel
import numpy as np
import pytest

from benchside.bundle.bundle import open_bundle
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from benchside.imaging.limits import DEFAULT_LIMITS
from benchside.inference.analysis import analyse_bytes
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.inference.options import AnalysisOptions
from benchside.inputs import collect_inputs
from benchside.kinds.scan.volumes.coverage import describe_partial_coverage
from benchside.kinds.scan.volumes.study import read_scan_file
from benchside_training.recipes.reading import find_recipe, read_recipe
from benchside_training.trainers.diffusion.recipe import DiffusionRecipe

BUNDLE_DIRECTORY = BUNDLED_MODELS_DIRECTORY / "stroke-dwi"


@pytest.fixture(scope="module")
def model():
    with closing(LocalBackend()) as backend:
        yield load_model(open_bundle(BUNDLE_DIRECTORY), backend)


@pytest.fixture(scope="module")
def analyse_files(shared_data, model):
    def analyse_matching_files(pattern, max_files=None):
        files = sorted(shared_data.glob(pattern))[:max_files]
        (study,) = collect_inputs(files, model.manifest, DEFAULT_LIMITS)
        return analyse_bytes(model, study.read(), AnalysisOptions())

    return analyse_matching_files


def test_the_bundle_is_small_follows_its_recipe_and_its_card_opens_with_its_training_data():
    manifest, recipe = (
        open_bundle(BUNDLE_DIRECTORY).manifest,
        read_recipe(find_recipe("stroke-dwi"), DiffusionRecipe),
    )
    assert sum(file.stat().st_size for file in BUNDLE_DIRECTORY.iterdir()) < 12e6
    # Training chooses `clear_ml`.
    mri = msgspec.structs.replace(
        manifest.mri, lesions=msgspec.structs.replace(manifest.mri.lesions, clear_ml=recipe.lesions.clear_ml)
    )
    assert (manifest.preparation, mri) == (recipe.preparation, recipe.mri)
    assert (
        (BUNDLE_DIRECTORY / "README.md")
        .read_text()
        .split("\n\n")[2]
        .startswith("It learnt from the real scans of 27 patients")
    )


@pytest.mark.parametrize("files", ["*_dwi.nii.gz", "*_[ad][dw][ci].nii.gz"], ids=["trace", "with its ADC"])
def test_a_real_infarct_is_marked_where_its_mask_is(analyse_files, shared_data, files):
    result = analyse_files(f"isles2022-sample/{files}")
    assert (result.status, result.label, result.lesion.side) == ("ok", "lesion_visible", "left")
    predicted_mask = (
        np.asarray(nibabel.Nifti1Image.from_bytes(gzip.decompress(result.lesion.mask)).dataobj) > 0
    )
    true_mask = np.asarray(nibabel.load(next(shared_data.glob("isles2022-sample/*_msk.nii.gz"))).dataobj) > 0
    assert 2 * (predicted_mask & true_mask).sum() / (predicted_mask.sum() + true_mask.sum()) > 0.6


@pytest.mark.parametrize("directory", ["canon-classic", "siemens-enhanced", "toshiba-nifti"])
def test_a_volunteer_has_no_clear_lesion_and_is_not_ruled_out(analyse_files, directory):
    result = analyse_files(f"dwi-volunteers/{directory}/*")
    assert (result.status, result.lesion.ml < 1) == ("uncertain", True)


@pytest.mark.slow
def test_whole_scans_cover_the_brain_and_the_lower_part_of_one_does_not(shared_data):
    patterns = "soop-stroke-dwi/*_dwi.nii.gz", "ads*/*/*_DWI.nii.gz", "dwi-v*/more/siemens*_dwi.nii.gz"
    scans = [read_scan_file(path) for pattern in patterns for path in shared_data.glob(pattern)]
    assert [describe_partial_coverage(scan) for scan in scans] == [None] * 28
    scan = read_scan_file(shared_data / "ads-stroke-dwi/Subject02/Subject02_DWI.nii.gz")
    assert all(
        describe_partial_coverage(replace(scan, voxels=scan.voxels[..., :count])) for count in range(2, 27)
    )


@pytest.mark.parametrize("pattern", ["ixi-t1/originals/*", "isles*/*_adc.nii.gz"])
def test_another_contrast_is_rejected_without_a_hint_in_its_name(analyse_files, pattern):
    assert analyse_files(pattern, max_files=1).reason == "wrong_kind"


def test_a_flair_scan_is_not_taken_for_diffusion_without_a_hint_in_its_name(shared_data, model):
    data = next(shared_data.glob("isles*/*_flair.nii.gz")).read_bytes()
    answer = analyse_bytes(model, data, AnalysisOptions())
    assert answer.reason in ("wrong_kind", "unfamiliar") and "FLAIR" in answer.message


@pytest.mark.parametrize("pattern", ["*head-foot_dwi.nii.gz", "*head-foot_[db][w0]*"])
def test_the_distortion_of_a_sagittal_scan_is_no_clear_lesion(analyse_files, pattern):
    assert analyse_files(f"dwi-volunteers/more/{pattern}").reason == "low_confidence"

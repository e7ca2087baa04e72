"""A whole diffusion scan: its lesion is measured at its position, and no unsupported finding is reported."""

import gzip

import nibabel
import numpy as np
import pytest
from msgspec.structs import replace

from benchside.errors import InputRejectedError
from benchside.imaging.limits import DEFAULT_LIMITS
from benchside.kinds.scan.lesions import build_scan_answer
from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS, LesionConfig, VolumeOptions
from benchside.kinds.scan.volumes.diffusion import read_diffusion_study
from benchside.kinds.scan.volumes.stack import STACK_TISSUE_GREY, build_stack
from tests.phantoms import gzip_nifti, make_grid, make_head, reorient_image, zip_files
from tests.scanners import LEFT, RIGHT, RULES, make_b0, make_threshold_network

LESION_SCAN, MASK = make_head(lesion=LEFT)
VALIDATED_RULES = replace(RULES, lesions=LesionConfig(rules_out=True))


def open_scan(data, options=DEFAULT_VOLUME_OPTIONS):
    return read_diffusion_study(data, options, DEFAULT_LIMITS)


def analyse_scan(data, rules=RULES, network=None):
    return build_scan_answer(open_scan(data), rules, network or make_threshold_network())


def load_stack(data):
    study = open_scan(data)
    return build_stack(study.trace, RULES, adc=study.adc, b0=study.b0)


def make_nifti(voxels, affine=LESION_SCAN.affine):
    return nibabel.Nifti1Image(np.asarray(voxels, np.float32), affine)


def pack_series(*volumes):
    return gzip_nifti(make_nifti(np.stack([np.asarray(volume) for volume in volumes], axis=-1)))


def make_rotated_grid(**degrees):
    shape, affine = make_grid((56, 56, 24))
    rotation = nibabel.eulerangles.euler2mat(**{axis: np.radians(angle) for axis, angle in degrees.items()})
    return shape, nibabel.affines.from_matvec(rotation) @ affine


@pytest.mark.slow
@pytest.mark.parametrize("codes", ["RAS", "LPS", "PSL", "IRA"])
@pytest.mark.parametrize(
    "voxel_grid",
    [
        make_grid(),
        make_rotated_grid(z=22, x=12),
        make_rotated_grid(y=8, z=-15),
        make_grid((150, 190, 22), (1, 1, 5)),
    ],
)
def test_a_clear_lesion_is_ok_and_its_mask_is_on_the_files_own_grid(codes, voxel_grid):
    scan, true_mask = (
        reorient_image(volume, codes) for volume in make_head(lesion=LEFT, voxel_grid=voxel_grid)
    )
    answer = analyse_scan(gzip_nifti(scan))
    assert (answer.status, answer.label, answer.lesion.side) == ("ok", "lesion_visible", "left")
    mask = nibabel.Nifti1Image.from_bytes(gzip.decompress(answer.lesion.mask))
    np.testing.assert_allclose(mask.affine, scan.affine, atol=1e-3)
    predicted_mask, true_mask = np.asarray(mask.dataobj) > 0, np.asarray(true_mask.dataobj) > 0
    assert 2 * (predicted_mask & true_mask).sum() / (predicted_mask.sum() + true_mask.sum()) > 0.85
    assert answer.lesion.ml == pytest.approx(
        predicted_mask.sum() * np.prod(mask.header.get_zooms()) / 1000, abs=0.01
    )
    assert answer.lesion.foci[0].centre_mm == pytest.approx(LEFT, abs=2.5)


def test_each_focus_has_its_side_and_the_largest_comes_first():
    voxels = np.array(make_head(lesion=RIGHT)[0].dataobj)
    voxels[9:12, 24:27, 9:11] = 230
    lesion = analyse_scan(gzip_nifti(make_nifti(voxels))).lesion
    assert [focus.side for focus in lesion.foci] == ["right", "left"]
    assert sum(focus.ml for focus in lesion.foci) == pytest.approx(lesion.ml, abs=0.02)
    voxels[9:15, 24:30, 9:12] = 230
    assert analyse_scan(gzip_nifti(make_nifti(voxels))).lesion.side == "both"


@pytest.mark.parametrize(("adc_level", "reason"), [(40, None), (85, "low_confidence")])
def test_a_small_bright_focus_is_clear_only_if_it_is_dark_on_the_adc(adc_level, reason):
    trace, adc = (np.array(make_head(contrast)[0].dataobj) for contrast in ("dwi", "adc"))
    trace[9:13, 24:28, 9:12], adc[9:13, 24:28, 9:12] = 230, adc_level
    answer = analyse_scan(
        zip_files(
            {"a_dwi.nii.gz": gzip_nifti(make_nifti(trace)), "a_adc.nii.gz": gzip_nifti(make_nifti(adc))}
        )
    )
    assert (answer.used_adc, answer.reason) == (True, reason)
    assert answer.lesion.ml > 2
    assert ("dark on the ADC map" in (answer.message or "")) == bool(reason)


def test_without_an_adc_a_small_focus_needs_more_confidence_and_one_in_the_face_is_dropped():
    inside, outside = (np.array(make_head()[0].dataobj) for _ in range(2))
    inside[9:13, 24:28, 9:12] = outside[4:8, 40:44, 3:6] = 230

    def run_low_confidence_network(input_slices):
        maps, contrasts = make_threshold_network()(input_slices)
        return np.minimum(maps, 4), contrasts

    assert analyse_scan(gzip_nifti(make_nifti(inside))).status == "ok"
    assert (
        analyse_scan(gzip_nifti(make_nifti(inside)), network=run_low_confidence_network).reason
        == "low_confidence"
    )
    assert analyse_scan(gzip_nifti(make_nifti(outside))).lesion.ml == 0


def test_scattered_foci_are_clear_together_and_the_message_names_the_failed_check():
    trace = np.array(make_head()[0].dataobj)
    rules = replace(RULES, lesions=LesionConfig(clear_ml=3))
    trace[9:12, 24:27, 9:12] = 230
    assert "high confidence, and 3 ml is needed" in analyse_scan(gzip_nifti(make_nifti(trace)), rules).message
    trace[12:15, 14:17, 9:12] = trace[14:17, 32:35, 9:12] = 230
    answer = analyse_scan(gzip_nifti(make_nifti(trace)), rules)
    assert answer.status == "ok"
    assert max(focus.ml for focus in answer.lesion.foci) < 3 < answer.lesion.clear_ml
    assert "not axial" in analyse_scan(gzip_nifti(reorient_image(make_nifti(trace), "PSL")), rules).message


def test_a_rotated_head_is_realigned_so_that_its_mirror_image_matches():
    trace = load_stack(gzip_nifti(make_head(voxel_grid=make_rotated_grid(z=25))[0])).trace.astype(float)
    assert np.abs(trace - trace[..., ::-1]).mean() < 0.03 * STACK_TISSUE_GREY


def test_no_lesion_is_not_ruled_out_until_the_model_is_validated():
    healthy_scan = make_head()[0]
    answer = analyse_scan(gzip_nifti(healthy_scan))
    assert (answer.status, answer.reason, answer.label) == ("uncertain", "not_ruled_out", "no_lesion_visible")
    assert (answer.lesion.ml, answer.lesion.side, answer.lesion.foci) == (0, None, [])
    assert analyse_scan(gzip_nifti(healthy_scan), VALIDATED_RULES).status == "ok"


@pytest.mark.parametrize(
    ("sizes", "reason"),
    [({"clear_ml": 10}, None), ({"clear_ml": 20}, "low_confidence"), ({"scored_ml": 50}, "not_ruled_out")],
)
def test_only_enough_evidence_is_ok(sizes, reason):
    answer = analyse_scan(
        gzip_nifti(LESION_SCAN), replace(RULES, lesions=LesionConfig(rules_out=True, **sizes))
    )
    assert (answer.reason, round(answer.lesion.ml)) == (reason, 17)


def test_the_bias_field_is_corrected_and_a_large_infarct_is_preserved():
    healthy_scan = np.asarray(make_head()[0].dataobj)
    shaded = healthy_scan * np.exp(np.linspace(0.5, -0.5, healthy_scan.shape[1]))[:, None]
    assert analyse_scan(gzip_nifti(make_nifti(shaded))).lesion.ml == 0
    sideways = load_stack(
        gzip_nifti(make_nifti(healthy_scan * np.linspace(0.6, 1.5, len(healthy_scan))[:, None, None]))
    ).trace
    left, right = (np.median(half[half > STACK_TISSUE_GREY / 2]) for half in np.split(sideways, 2, axis=2))
    assert left == pytest.approx(right, rel=0.06)
    shaded[:16] *= 3.5
    trace = load_stack(gzip_nifti(make_nifti(shaded))).trace
    assert (
        np.median(trace[8:10, 20:44, 11:16])
        > 3 * np.median(trace[8:10, 20:44, -16:-11])
        > 2.5 * STACK_TISSUE_GREY
    )


def test_a_faint_infarct_of_most_of_a_hemisphere_is_not_mistaken_for_a_bias_field():
    voxels = np.array(make_head()[0].dataobj)
    voxels[:18, 16:] *= 1.5
    trace = load_stack(gzip_nifti(make_nifti(voxels))).trace
    assert np.median(trace[8:10, 20:34, 11:16]) > 1.4 * np.median(trace[8:10, 20:34, -16:-11])


def test_what_looks_like_another_contrast_is_refused_unless_its_name_says_otherwise():
    with pytest.raises(InputRejectedError, match="looks like a FLAIR scan; the model stroke") as exc_info:
        analyse_scan(gzip_nifti(LESION_SCAN), network=make_threshold_network("flair"))
    assert exc_info.value.reason == "wrong_kind"
    assert (
        analyse_scan(
            zip_files({"dwi.nii": LESION_SCAN.to_bytes()}), network=make_threshold_network("flair")
        ).reason
        == "unfamiliar"
    )
    assert (
        analyse_scan(gzip_nifti(LESION_SCAN), network=make_threshold_network("t1", 0.6)).reason
        == "unfamiliar"
    )


def test_a_ct_scan_is_recognised_by_its_values():
    with pytest.raises(InputRejectedError, match="CT scan") as exc_info:
        open_scan(gzip_nifti(make_nifti(np.where(LESION_SCAN.dataobj > 0, LESION_SCAN.dataobj / 3, -1000))))
    assert exc_info.value.reason == "wrong_kind"


@pytest.mark.parametrize(
    "region",
    [np.s_[:, :, 11:13], np.s_[:, :, :14], np.s_[:, :, :17], np.s_[:, :, 6:], np.s_[:28], np.s_[:, 14:]],
    ids=["two slices", "lower part", "no vertex", "upper part", "left part", "front part"],
)
@pytest.mark.parametrize("scan", [LESION_SCAN, make_head()[0]], ids=["lesion", "healthy"])
def test_a_part_of_the_brain_is_uncertain_whatever_is_marked(scan, region):
    answer = analyse_scan(gzip_nifti(scan.slicer[region]), VALIDATED_RULES)
    assert (answer.status, answer.reason) == ("uncertain", "partial_coverage")


@pytest.mark.parametrize("blank_slices", [np.s_[15:], np.s_[8:10]])
def test_blank_slices_do_not_count_as_coverage(blank_slices):
    voxels = np.array(LESION_SCAN.dataobj)
    voxels[:, :, blank_slices] = 0
    assert analyse_scan(gzip_nifti(make_nifti(voxels))).reason == "partial_coverage"


@pytest.mark.parametrize(
    ("names", "used_adc"),
    [
        (("p1/dwi.nii", "p1/adc.nii"), True),
        (("p1/dwi/p1_rec-TRACE_dwi.nii", "p1/adc/p1_rec-ADC_dwi.nii"), True),
        (("p1_dwi.nii", "p2_adc.nii"), False),
        (("p1/dwi.nii", "p2/adc.nii"), False),
    ],
)
def test_a_map_in_a_zip_is_used_only_if_its_path_names_the_same_subject(names, used_adc):
    contents = LESION_SCAN.to_bytes(), make_head("adc", lesion=LEFT)[0].to_bytes()
    assert analyse_scan(zip_files(dict(zip(names, contents, strict=True)))).used_adc is used_adc


def test_a_bvec_shows_missing_directions_and_volumes_that_are_not_part_of_the_trace():
    b0, trace = make_b0(LEFT).dataobj, LESION_SCAN.dataobj
    files = {"a.nii.gz": pack_series(b0, b0, trace, trace, trace), "a.bval": "0 1000 1000 1000 1000"}
    study = open_scan(zip_files(files | {"a.bvec": "0 0 1 0 0\n0 0 0 1 0\n0 0 0 0 1"}))
    np.testing.assert_allclose(study.trace.voxels, trace, atol=0.5)
    with pytest.raises(InputRejectedError, match="directions do not cover"):
        open_scan(zip_files(files | {"a.bvec": "0 0 1 0 1\n0 0 0 1 0\n0 0 0 0 0"}))


def test_the_adc_is_the_same_in_any_unit_and_from_a_b0():
    adc = make_head("adc", lesion=LEFT)[0].dataobj
    maps = {"adc.nii": make_nifti(adc * 1e-5), "ADC.nii": make_nifti(adc * 10), "b0.nii": make_b0(LEFT)}
    first, *others = (
        load_stack(zip_files({"dwi.nii": LESION_SCAN.to_bytes(), name: volume.to_bytes()}))
        for name, volume in maps.items()
    )
    white_matter = (first.trace > 0.85 * STACK_TISSUE_GREY) & (first.trace < STACK_TISSUE_GREY)
    for stack in (first, *others):
        assert np.median(stack.adc[white_matter]) == pytest.approx(STACK_TISSUE_GREY, rel=0.12)
        assert np.median(stack.adc[first.trace > 1.8 * STACK_TISSUE_GREY]) == pytest.approx(
            STACK_TISSUE_GREY / 2, rel=0.15
        )


@pytest.mark.parametrize(
    "extra_files",
    [
        {"adc.nii": LESION_SCAN},
        {"b0.nii": make_nifti(make_b0(LEFT).dataobj * 50)},
        {"adc.nii": make_head("adc", voxel_grid=make_rotated_grid(z=5))[0]},
    ],
    ids=["no ADC at all", "another scale", "another grid"],
)
def test_a_map_that_does_not_fit_the_trace_is_not_used(extra_files):
    files = {name: volume.to_bytes() for name, volume in ({"dwi.nii": LESION_SCAN} | extra_files).items()}
    assert analyse_scan(zip_files(files)).used_adc is False


@pytest.mark.parametrize(
    "bval_text", [None, "0 0 0 0", "0 1000 1000 3000\n", "\ufeff5\r\n995,1.005e+03\t3000.0"]
)
def test_a_series_becomes_the_geometric_mean_of_its_usual_shell(bval_text):
    trace = np.asarray(LESION_SCAN.dataobj)
    data = pack_series(make_b0(LEFT).dataobj, trace * 1.1, trace / 1.1, trace / 4)
    study = open_scan(
        data if bval_text is None else zip_files({"7.nii.gz": data, "7.bval": bval_text, "7.json": "{}"})
    )
    np.testing.assert_allclose(study.trace.voxels, trace, atol=0.5)
    np.testing.assert_allclose(study.b0.voxels, make_b0(LEFT).dataobj, rtol=1e-5)


@pytest.mark.parametrize(
    ("bval_text", "reason"),
    [(None, "volume_needed"), ("0", "incomplete_study"), ("0 b", "corrupt"), ("0 5", "wrong_kind")],
)
def test_a_series_without_usable_b_values_is_rejected_with_its_reason(bval_text, reason):
    data = pack_series(LESION_SCAN.dataobj, LESION_SCAN.dataobj)
    with pytest.raises(InputRejectedError) as exc_info:
        open_scan(data if bval_text is None else zip_files({"a.nii.gz": data, "a.bval": bval_text}))
    assert exc_info.value.reason == reason
    np.testing.assert_array_equal(open_scan(data, VolumeOptions(volume=1)).trace.voxels, LESION_SCAN.dataobj)

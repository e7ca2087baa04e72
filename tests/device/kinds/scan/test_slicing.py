"""Slices are sampled in millimetres, so they do not depend on how the head was scanned or stored."""

import io

import cv2
import nibabel
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.extra.numpy import array_shapes, arrays
from msgspec.structs import replace

from benchside.errors import InputRejectedError
from benchside.imaging.limits import DEFAULT_LIMITS
from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS, MriConfig, VolumeOptions
from benchside.kinds.scan.volumes.channels import preprocess_slice
from benchside.kinds.scan.volumes.nifti import read_scan
from benchside.kinds.scan.volumes.slicing import extract_slices, to_volumes
from benchside.kinds.scan.volumes.study import read_volume
from benchside.kinds.scan.volumes.views import build_scan_views
from benchside.kinds.scan.volumes.volume import to_volume
from tests.phantoms import make_axial_slice, make_grid, make_head, reorient_image

RULES = MriConfig(field=(48, 56), pixel_mm=3.5, step_mm=6)
DWI_ADC_RULES = replace(RULES, modalities=("dwi", "adc"), channels="modalities")
LEFT_FRONT = (-36, 24, 12)
SCAN, MASK = make_head(lesion=LEFT_FRONT)


def to_scan(image):
    return read_scan(io.BytesIO(image.to_bytes()), DEFAULT_VOLUME_OPTIONS, DEFAULT_LIMITS)


def render_views(*images, rules=RULES, **options):
    return dict(build_scan_views([to_scan(image) for image in images], rules, VolumeOptions(**options)))


def compute_mean_difference(first, second):
    return np.abs(first.astype(float) - second).mean()


@pytest.mark.parametrize("codes", ["LAS", "PSR", "ILP"])
@pytest.mark.parametrize("rotation_degrees", [0, 14])
def test_the_same_brain_in_another_orientation_gives_the_same_images(codes, rotation_degrees):
    scan, _ = make_head(lesion=LEFT_FRONT, voxel_grid=make_grid(tilt_degrees=rotation_degrees))
    expected, actual = render_views(scan), render_views(reorient_image(scan, codes))
    assert list(actual) == list(expected)
    assert max(compute_mean_difference(actual[z], expected[z]) for z in actual) < 0.01


@pytest.mark.parametrize(
    "voxel_grid",
    [make_grid(), make_grid(tilt_degrees=20), make_grid((110, 128, 40), (1.5, 1.5, 3.0))],
    ids=["plain", "oblique", "fine"],
)
def test_a_lesion_appears_at_its_position_in_millimetres(voxel_grid):
    bright = {
        z: image[..., 0] > 230
        for z, image in render_views(make_head(lesion=LEFT_FRONT, voxel_grid=voxel_grid)[0]).items()
    }
    height = np.average(list(bright), weights=[area.sum() for area in bright.values()])
    row, column = np.argwhere(sum(bright.values())).mean(axis=0)
    assert ((column - 23.5) * 3.5, (27.5 - row) * 3.5, height) == pytest.approx(LEFT_FRONT, abs=4)


@pytest.mark.parametrize("unit", [1e-5, 300])
def test_the_scanners_units_do_not_matter(unit):
    scaled = nibabel.Nifti1Image(SCAN.get_fdata() * unit, SCAN.affine)
    assert compute_mean_difference(render_views(scaled)[12], render_views(SCAN)[12]) < 0.05


def test_masks_stay_binary_and_lie_on_the_lesion():
    axial_slice = next(
        candidate
        for candidate in extract_slices([to_volume(to_scan(SCAN))], RULES)
        if candidate.position_mm == 12
    )
    mask = axial_slice.sample_mask(to_volume(to_scan(reorient_image(MASK, "LPI"))))
    assert mask.dtype == bool
    assert mask.sum() * 3.5**2 == pytest.approx(np.pi * 16**2, rel=0.2)
    assert axial_slice.planes[0][mask].min() > 170


def test_the_three_kinds_of_channels():
    slice_, mirrored, gap = np.moveaxis(render_views(SCAN)[12], 2, 0)
    np.testing.assert_array_equal(mirrored, slice_[:, ::-1])
    assert (gap[:, :24].max(), gap[:, 24:].min()) == (255, 0)
    assert not np.ptp(render_views(SCAN, rules=replace(RULES, channels="repeat"))[12], axis=2).any()
    dwi, adc, _ = np.moveaxis(
        render_views(SCAN, make_head("adc", lesion=LEFT_FRONT)[0], rules=DWI_ADC_RULES)[12], 2, 0
    )
    assert np.median(adc[dwi > 250]) < 80


def test_modalities_on_different_grids_are_rejected_with_both_grids_named():
    adc, _ = make_head("adc", voxel_grid=make_grid((54, 64, 24), (3.0, 3.0, 5.0)))
    with pytest.raises(
        InputRejectedError, match=r"dwi has 40 x 48 x 20 .*\[4\.0, .* adc has 54 x 64 x 24 .*\[3\.0, "
    ):
        render_views(SCAN, adc, rules=DWI_ADC_RULES)
    same_grid_view = render_views(SCAN, make_head("adc")[0], rules=DWI_ADC_RULES)[12]
    assert (
        compute_mean_difference(
            render_views(SCAN, adc, rules=DWI_ADC_RULES, register="header")[12], same_grid_view
        )
        < 4
    )


@pytest.mark.slow
def test_rigid_registration_recovers_head_motion():
    motion = nibabel.affines.from_matvec(nibabel.eulerangles.euler2mat(z=0.1), [9, -7, 5])
    adc, _ = make_head("adc", lesion=LEFT_FRONT)
    scans = [to_scan(SCAN), to_scan(nibabel.Nifti1Image(adc.dataobj, motion @ adc.affine))]
    with pytest.raises(InputRejectedError, match="affine"):
        to_volumes(scans, DWI_ADC_RULES, DEFAULT_VOLUME_OPTIONS)
    actual = to_volumes(scans, DWI_ADC_RULES, VolumeOptions(register="rigid"))[1].affine
    points = [[10, 12, 10], [30, 36, 10]]
    assert np.abs(nibabel.affines.apply_affine(actual - adc.affine, points)).max() < 2  # half a voxel


@pytest.mark.slow
def test_the_bias_field_is_corrected_only_when_enabled():
    shaded = nibabel.Nifti1Image(
        make_head()[0].get_fdata() * np.linspace(0.7, 1.3, 40)[:, None, None], SCAN.affine
    )

    def compute_asymmetry(rules):
        plane = to_volumes([to_scan(shaded)], rules, DEFAULT_VOLUME_OPTIONS)[0].data[:, :, 8]
        return plane[26:30, 20:28].mean() / plane[11:15, 20:28].mean() - 1

    assert compute_asymmetry(RULES) > 0.2
    assert abs(compute_asymmetry(replace(RULES, correct_bias=True))) < 0.08


@pytest.mark.parametrize(
    "image",
    [nibabel.Nifti1Image(np.full((9, 9, 9), value, np.float32), np.eye(4)) for value in (0, 5, np.nan)]
    + [nibabel.Nifti1Image(SCAN.dataobj, np.diag([400, 400, 600, 1]))],
)
def test_a_volume_with_no_head_is_refused(image):
    with pytest.raises(InputRejectedError) as exc_info:
        render_views(image)
    assert exc_info.value.reason == "no_brain"


def test_framing_is_invariant_to_margin_size_and_brightness():
    image = cv2.cvtColor(make_axial_slice(lesion=LEFT_FRONT)[0], cv2.COLOR_GRAY2BGR)
    expected = preprocess_slice(image, RULES)
    np.testing.assert_array_equal(
        preprocess_slice(np.pad(image, ((3, 40), (31, 0), (0, 0))), RULES), expected
    )
    assert compute_mean_difference(preprocess_slice(image // 2, RULES), expected) < 1
    assert compute_mean_difference(preprocess_slice(cv2.resize(image, None, fx=3, fy=3), RULES), expected) < 4


def test_real_lesions_are_bright_under_their_masks(shared_data):
    isles, ads = shared_data / "isles2022-sample", shared_data / "ads-stroke-dwi"
    pairs = [(next(isles.glob("*_dwi.nii.gz")), next(isles.glob("*_msk.nii.gz")))]
    pairs += zip(sorted(ads.glob("*/*_DWI.nii.gz")), sorted(ads.glob("*/*_Lesion_*")), strict=True)
    assert len(pairs) == 3
    for scan, mask_path in pairs:
        slices, mask = extract_slices([read_volume(scan)], MriConfig(pixel_mm=1.4)), read_volume(mask_path)
        assert 20 <= len(slices) <= 32
        assert (
            np.concatenate(
                [axial_slice.planes[0][axial_slice.sample_mask(mask)] for axial_slice in slices]
            ).mean()
            > 180
        )


@settings(derandomize=True, max_examples=60, deadline=None)
@given(arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=12)))
def test_any_image_can_be_framed(grey):
    assert preprocess_slice(np.dstack([grey] * 3), RULES).shape == (56, 48, 3)

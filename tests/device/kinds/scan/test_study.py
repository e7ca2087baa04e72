"""A study of several files arrives as one zip, and each modality is found by its name."""

import nibabel
import numpy as np
import pytest

from benchside.errors import InputRejectedError
from benchside.imaging.containers import detect_container
from benchside.imaging.limits import DEFAULT_LIMITS, Limits
from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS
from benchside.kinds.scan.volumes.naming import parse_modality
from benchside.kinds.scan.volumes.packing import read_input_bytes
from benchside.kinds.scan.volumes.study import read_study_scans
from tests.phantoms import encode_png, gzip_nifti, make_axial_slice, make_head, zip_files

(DWI, MASK), (ADC, _) = make_head("dwi"), make_head("adc")
DICOM = bytes(128) + b"DICM" + bytes(200)
STUDY = {
    "s/sub-1_ADC.nii": ADC.to_bytes(),
    "s/sub-1_dwi.nii.gz": gzip_nifti(DWI),
    "s/sub-1_dwi_msk.nii.gz": gzip_nifti(MASK),
    "s/sub-1_dwi.json": b"{}",
    "__MACOSX/s/._sub-1_dwi.nii.gz": b"litter",
}


def test_modalities_come_in_the_models_order():
    scans = read_study_scans(zip_files(STUDY), ["dwi", "adc"], DEFAULT_VOLUME_OPTIONS, DEFAULT_LIMITS)
    for scan, image in zip(scans, (DWI, ADC), strict=True):
        np.testing.assert_array_equal(scan.voxels, image.dataobj)


@pytest.mark.parametrize(
    ("name", "modality"),
    [
        ("sub-1_ses-1_T1w.nii.gz", "t1"),
        ("Ax_T2_FLAIR.nii", "flair"),
        ("sub-1_rec-ADC_dwi.nii.gz", "adc"),
        ("sub-1_rec-TRACE_dwi.nii.gz", "dwi"),
        ("sub-1_space-TRACE_desc-lesion_mask.nii.gz", "mask"),
        ("dwi/scan.nii", None),
    ],
)
def test_the_modality_is_inferred_from_the_file_name(name, modality):
    assert parse_modality(name) == modality


@pytest.mark.parametrize(
    ("data", "modalities", "reason", "expected_message"),
    [
        (zip_files(STUDY), ["dwi", "flair"], "incomplete_study", "no file is named as flair"),
        (
            zip_files({"t1.nii": DWI.to_bytes()}),
            ["dwi"],
            "wrong_kind",
            "needs a diffusion scan, and t1.nii is a T1",
        ),
        (gzip_nifti(DWI), ["dwi", "adc"], "incomplete_study", "one zip"),
        (zip_files({}), ["dwi"], "incomplete_study", "holds no"),
        (zip_files(STUDY | {"b_dwi.nii": b""}), ["dwi"], "ambiguous_study", "b_dwi.nii"),
        (zip_files({"IM0001": DICOM}), ["dwi"], "corrupt", "DICOM header"),
        (zip_files(dict.fromkeys(map(str, range(20_001)), b"")), ["dwi"], "too_large", "20,001 files"),
        (zip_files(STUDY)[:-400], ["dwi"], "truncated", "zip"),
        (zip_files({"dwi.nii": DWI.to_bytes()[:900]}), ["dwi"], "truncated", "dwi.nii: "),
    ],
    ids=range(9),
)
def test_an_invalid_study_is_rejected_with_its_reason(data, modalities, reason, expected_message):
    with pytest.raises(InputRejectedError, match=expected_message) as exc_info:
        read_study_scans(data, modalities, DEFAULT_VOLUME_OPTIONS, DEFAULT_LIMITS)
    assert exc_info.value.reason == reason


def test_a_flipped_bit_in_a_zip_is_detected():
    data = bytearray(zip_files({"dwi.nii": DWI.to_bytes()}))
    data[len(data) // 2] ^= 1
    with pytest.raises(InputRejectedError, match=r"damaged|truncated"):
        read_study_scans(bytes(data), ["dwi"], DEFAULT_VOLUME_OPTIONS, DEFAULT_LIMITS)


def test_the_limit_is_for_the_whole_study():
    limits = Limits(volume_mib=1.5 * DWI.dataobj.nbytes / (1 << 20))
    assert read_study_scans(zip_files(STUDY), ["dwi"], DEFAULT_VOLUME_OPTIONS, limits)
    with pytest.raises(InputRejectedError, match="once unpacked"):
        read_study_scans(zip_files(STUDY), ["dwi", "adc"], DEFAULT_VOLUME_OPTIONS, limits)


def test_a_nifti_pair_is_sent_as_one_request(tmp_path):
    nibabel.save(nibabel.Nifti1Pair(DWI.dataobj, DWI.affine), tmp_path / "scan.hdr")
    (scan,) = read_study_scans(
        read_input_bytes(tmp_path / "scan.hdr"), ["dwi"], DEFAULT_VOLUME_OPTIONS, DEFAULT_LIMITS
    )
    np.testing.assert_array_equal(scan.voxels, DWI.dataobj)


def test_volumes_are_distinguished_from_images():
    assert all(map(detect_container, (DWI.to_bytes(), gzip_nifti(DWI), zip_files(STUDY), DICOM)))
    assert not any(
        map(detect_container, (b"", encode_png(make_axial_slice()[0]), b"\xff\xd8\xff" + bytes(500)))
    )

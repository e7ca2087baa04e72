"""Preallocated, unwritten zeros are distinguished from a black background."""

import cv2
import nibabel
import numpy as np
import pytest

from benchside.intake.preallocation import ZeroPattern, detect_zero_pattern
from tests.scanners import make_dicom_series


@pytest.mark.parametrize("written_bytes", [0, 54, 5000, 100_001, -300])
def test_a_partly_written_preallocated_file_is_abrupt(cell_bytes, written_bytes):
    data = cell_bytes(suffix=".bmp")
    assert detect_zero_pattern(data) == ZeroPattern.NONE
    assert detect_zero_pattern(data[:written_bytes].ljust(len(data), b"\0")) == ZeroPattern.TRUNCATED


def test_a_missing_piece_in_the_middle_is_abrupt(cell_bytes):
    data = cell_bytes(suffix=".bmp")
    assert detect_zero_pattern(data[:65_536] + bytes(65_536) + data[131_072:]) == ZeroPattern.TRUNCATED


def test_a_cell_on_black_and_a_padded_jpeg_are_not_abrupt(cell_bytes):
    cut_out = cv2.circle(np.zeros((450, 450, 3), np.uint8), (225, 225), 100, (150, 60, 120), -1)
    assert detect_zero_pattern(cv2.imencode(".bmp", cut_out)[1].tobytes()) == ZeroPattern.LONG_RUN
    assert detect_zero_pattern(cell_bytes() + bytes(10_000)) == ZeroPattern.NONE


def to_dicom(plane):
    volume = nibabel.Nifti1Image(np.uint16(plane)[..., None], np.eye(4))
    return make_dicom_series([volume])["s5-0000"]


@pytest.mark.parametrize(("side", "expected"), [(32, ZeroPattern.NONE), (128, ZeroPattern.LONG_RUN)])
def test_a_dicom_slice_of_only_air_is_not_abrupt(side, expected):
    air = np.zeros((side, side))
    assert detect_zero_pattern(to_dicom(air)) == expected
    air[-3, -3] = 700
    assert detect_zero_pattern(to_dicom(air)) == expected


@pytest.mark.parametrize("written_bytes", [200, 8192, -300])
def test_a_dicom_slice_zeroed_from_its_header_or_tissue_onwards_is_abrupt(written_bytes):
    data = to_dicom(np.full((128, 128), 700))
    assert detect_zero_pattern(data[:written_bytes].ljust(len(data), b"\0")) == ZeroPattern.TRUNCATED

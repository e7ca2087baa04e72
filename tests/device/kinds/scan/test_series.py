"""DICOM as scanners write it: series selection, completeness, laterality, and no patient data in output."""

import io
import logging
import random

import nibabel
import numpy as np
import pydicom
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchside.errors import InputRejectedError
from benchside.imaging.limits import DEFAULT_LIMITS, Limits
from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS
from benchside.kinds.scan.volumes.dicom.headers import read_instance
from benchside.kinds.scan.volumes.dicom.packing import pack_dicom
from benchside.kinds.scan.volumes.dicom.series_grouping import group_into_series
from benchside.kinds.scan.volumes.diffusion import read_diffusion_study
from benchside.kinds.scan.volumes.requirements import DIFFUSION_REQUIREMENTS
from benchside.kinds.scan.volumes.study import read_scan_file, read_study_scans
from tests.phantoms import make_grid, make_head, zip_files
from tests.scanners import BIRTH_DATE, LEFT, make_b0, make_dicom_series, make_dicom_study

TRACE = make_head(lesion=LEFT)[0]
SERIES = make_dicom_series([make_b0(LEFT), TRACE], b_values=[0, 1000])
SINGLE_VOLUME_SERIES = make_dicom_series([TRACE], b_values=[1000])
STUDY = make_dicom_study()


def open_files(files, limits=DEFAULT_LIMITS):
    return read_diffusion_study(zip_files(files), DEFAULT_VOLUME_OPTIONS, limits)


def get_rejection(files, limits=DEFAULT_LIMITS):
    with pytest.raises(InputRejectedError) as exc_info:
        open_files(files, limits)
    return exc_info.value.reason, exc_info.value.message


def assert_same_scan(scan, expected):
    assert scan.has_same_grid(expected)
    np.testing.assert_array_equal(scan.scale_voxels(scan.voxels), expected.scale_voxels(expected.voxels))


def omit_files(files, *indices):
    return {name: data for index, (name, data) in enumerate(files.items()) if index not in indices}


def test_the_diffusion_series_is_picked_among_the_others():
    study = open_files(STUDY)
    assert (study.sources, study.is_declared_dwi, study.b0 is not None) == (
        ("series 5 (dwi)",),
        True,
        True,
    )
    np.testing.assert_array_equal(study.trace.voxels, TRACE.dataobj)


def test_a_tilted_series_keeps_its_position_and_laterality():
    tilted = make_head(lesion=LEFT, voxel_grid=make_grid(tilt_degrees=17))[0]
    trace = open_files(make_dicom_series([tilted], b_values=[1000])).trace
    np.testing.assert_allclose(trace.affine, tilted.affine, atol=0.01)
    np.testing.assert_array_equal(trace.voxels, tilted.dataobj)


@pytest.mark.parametrize(
    ("manufacturer", "group", "creator", "element"),
    [("SIEMENS", 0x19, "SIEMENS MR HEADER", 0x0C), ("GE MEDICAL SYSTEMS", 0x43, "GEMS_PARM_01", 0x39)],
)
def test_a_trace_is_distinguished_from_its_b0_by_the_vendors_private_tag(
    manufacturer, group, creator, element
):
    files = {}
    for index, (name, data) in enumerate(SERIES.items()):
        header, stream = pydicom.dcmread(io.BytesIO(data)), io.BytesIO()
        header.Manufacturer, header.InstanceNumber = manufacturer, 1 + 2 * (index % 20) + index // 20
        header.private_block(group, creator, create=True).add_new(element, "IS", int(header.DiffusionBValue))
        del header.DiffusionBValue
        header.save_as(stream)
        files[name] = stream.getvalue()
    np.testing.assert_array_equal(open_files(files).trace.voxels, TRACE.dataobj)


@pytest.mark.slow
def test_a_repeated_scan_replaces_the_earlier_one_and_uses_its_own_adc_map():
    files = {}
    for number in (3, 8):
        files |= make_dicom_series([TRACE], b_values=[1000], number=number)
        files |= make_dicom_series(
            [make_head("adc")[0]], b_values=[1000], number=number + 1, description="Ax DWI_ADC"
        )
    assert open_files(files).sources == ("series 8 (dwi)", "series 9 (adc)")


@pytest.mark.slow
def test_order_names_and_repeated_files_do_not_change_what_is_packed():
    def pack_files(files):
        instances = [(name, read_instance(data)) for name, data in files.items()]
        return pack_dicom(instances, files.__getitem__, DIFFUSION_REQUIREMENTS, DEFAULT_LIMITS)

    with_duplicates = [*STUDY.values(), *list(SERIES.values())[:3]]
    random.Random(0).shuffle(with_duplicates)
    assert (
        pack_files({f"IM{number}": data for number, data in enumerate(with_duplicates)})
        == pack_files(STUDY)
        == pack_files(SERIES)
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "expected_message"),
    [
        (omit_files(SERIES, 25), "39 of at least 40"),
        (omit_files(SERIES, *range(31, 40)), "31 of at least 40"),
        (omit_files(SINGLE_VOLUME_SERIES, 7), "12.0 mm in one place"),
        (omit_files(make_dicom_series([TRACE], ImagesInAcquisition=20), 19), "19 of at least 20"),
        (omit_files(make_dicom_series([TRACE], InstanceNumber=None), 7), "12.0 mm in one place"),
        (omit_files(SINGLE_VOLUME_SERIES, *range(1, 20)), "only one slice"),
        (
            SINGLE_VOLUME_SERIES | {"s5-0003": SINGLE_VOLUME_SERIES["s5-0003"][:-100]},
            "1 of its 20 files is truncated",
        ),
    ],
    ids=range(7),
)
def test_an_incomplete_series_is_refused_by_name(files, expected_message):
    reason, message = get_rejection(files)
    assert reason == "incomplete_study"
    assert message.startswith("series 5 (dwi) is incomplete")
    assert expected_message in message


def test_a_series_exported_without_its_b0_is_complete():
    np.testing.assert_array_equal(open_files(omit_files(SERIES, *range(20))).trace.voxels, TRACE.dataobj)


@pytest.mark.parametrize(
    ("tags", "expected_message"),
    [
        ({"description": "t1_mprage_sag"}, "is a T1 scan"),
        (
            {"description": "Ax", "InversionTime": 2500, "EchoTime": 90},
            "is a FLAIR scan; the model stroke takes",
        ),
        ({"ImageType": ["DERIVED", "PRIMARY", "DIFFUSION", "ADC"]}, "is an ADC map"),
        ({"description": "Head", "Modality": "CT"}, "is a CT scan"),
    ],
)
def test_another_kind_of_series_is_rejected_with_its_kind_named(tags, expected_message):
    reason, message = get_rejection(make_dicom_series([TRACE], **tags))
    assert (reason, "needs a diffusion scan" in message, expected_message in message) == (
        "wrong_kind",
        True,
        True,
    )


def test_two_studies_in_one_zip_are_not_mixed():
    other = {f"b/{name}": data for name, data in make_dicom_series([TRACE], study="2").items()}
    assert get_rejection(SINGLE_VOLUME_SERIES | other)[0] == "ambiguous_study"


def test_the_limit_is_checked_before_a_pixel_is_read():
    assert get_rejection(make_dicom_series([TRACE], Rows=30_000, Columns=30_000))[0] in (
        "too_large",
        "incomplete_study",
    )
    assert get_rejection(SERIES, Limits(volume_mib=0.1))[0] == "too_large"


@pytest.mark.parametrize(
    "description", ["DWI quillfeather", "dwi_OttolineQ", f"DWI {BIRTH_DATE}", "DWI 16.03.47", "DWI Ann"]
)
def test_no_patient_data_reaches_a_message_or_the_log(description, caplog):
    with caplog.at_level(logging.DEBUG):
        files = make_dicom_series([TRACE], description=description, b_values=[1000])
        assert open_files(files).sources == ("series 5 (dwi)",)
        assert get_rejection(omit_files(files, 4))[1].startswith("series 5 (dwi) is")
    assert not caplog.text


@pytest.mark.slow
@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(132, 900), st.integers(0, 255)), max_size=4), st.integers(132, 5000))
def test_a_damaged_header_is_read_or_refused(changes, length):
    data = bytearray(SINGLE_VOLUME_SERIES["s5-0000"])
    for offset, value in changes:
        data[offset] = value
    try:
        assert read_instance(bytes(data[:length])).pixel_bytes >= 0
    except InputRejectedError as rejection:
        assert rejection.reason in ("corrupt", "truncated")


def test_enhanced_dicom_matches_its_authors_nifti(shared_data):
    directory = shared_data / "dwi-volunteers"
    study = open_files({file.name: file.read_bytes() for file in (directory / "siemens-enhanced").iterdir()})
    single_file_study = read_diffusion_study(
        (directory / "siemens-enhanced/12.dcm").read_bytes(), DEFAULT_VOLUME_OPTIONS, DEFAULT_LIMITS
    )
    for scan, name in ((study.trace, "trace"), (single_file_study.trace, "trace"), (study.adc, "adc")):
        expected = directory / f"expected/siemens-{name}.nii.gz"
        assert_same_scan(scan, read_scan_file(expected))
        np.testing.assert_allclose(scan.stored_affine, nibabel.load(expected).affine, atol=0.01)


def test_a_mosaic_is_the_same_in_every_transfer_syntax(shared_data):
    directory = shared_data / "dwi-volunteers"
    expected = read_scan_file(directory / "expected/transfer-syntaxes.nii.gz")
    files = sorted((directory / "transfer-syntaxes").iterdir())
    for file in files:
        assert_same_scan(
            read_study_scans(file.read_bytes(), ["fmri"], DEFAULT_VOLUME_OPTIONS, DEFAULT_LIMITS)[0], expected
        )
    assert len(files) == 7


def test_a_classic_series_of_thirteen_volumes_becomes_a_trace(shared_data):
    directory = shared_data / "dwi-volunteers/canon-classic"
    study = open_files({file.name: file.read_bytes() for file in directory.iterdir()})
    brain = study.trace.voxels > 100
    assert study.trace.voxels.shape == (80, 80, 40)
    assert 2.5 < np.median(study.b0.voxels[brain] / study.trace.voxels[brain]) < 4


def test_a_series_with_missing_gradient_directions_is_not_considered_complete(shared_data):
    """With up to seven of its twelve directions, this healthy person's fibres look like a lesion."""
    paths = sorted((shared_data / "dwi-volunteers/canon-classic").iterdir())
    files = [(path.name, read_instance(path.read_bytes())) for path in paths]
    partial_series = [group_into_series(files[: 40 * (count + 1)])[0] for count in range(1, 13)]
    assert [series.is_probably_complete() for series in partial_series] == [False] * 11 + [True]
    assert ["directions" in str(series.defect) for series in partial_series] == [True] * 8 + [False] * 4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("directions", "is_complete"),
    [
        ([(1, 0, 0), (0, 1, 0), (0, 0, 1)], True),
        ([(1, 0, 0), (0, 1, 0)], False),
        ([(0, 0, 0)], True),
        ([(0.577, 0.577, 0.577)], True),
    ],
)
def test_directions_must_span_all_axes_unless_the_series_is_a_trace(directions, is_complete):
    trace, files = make_head()[0], {}
    for index, direction in enumerate(directions):
        tags = {"DiffusionGradientOrientation": list(map(float, direction))}
        new_files = make_dicom_series([trace] * (index + 1), b_values=[1000] * (index + 1), **tags)
        files = new_files | files
    (series,) = group_into_series((name, read_instance(data)) for name, data in files.items())
    assert (series.is_probably_complete(), series.defect is None) == (
        is_complete,
        is_complete,
    )

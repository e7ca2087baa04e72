"""A scan reads the same in every storage format, and an unreadable file is rejected with its reason."""

import gzip
import io
import struct
import tracemalloc
from pathlib import Path

import nibabel
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchside.errors import InputRejectedError
from benchside.imaging.limits import DEFAULT_LIMITS, Limits
from benchside.kinds.scan.spec import MriConfig, VolumeOptions
from benchside.kinds.scan.volumes.nifti import read_scan
from benchside.kinds.scan.volumes.study import read_volume
from benchside.kinds.scan.volumes.views import build_study_views
from benchside.kinds.scan.volumes.volume import to_volume
from tests.phantoms import gzip_nifti, make_grid, make_head, reorient_image

SCAN, _ = make_head(lesion=(-36, 10, 12))
VOXELS = SCAN.get_fdata(dtype=np.float32)
NIBABEL_FILES = Path(nibabel.__file__).parent / "tests" / "data"


def read_volume_bytes(data, limits=DEFAULT_LIMITS, **options):
    return to_volume(read_scan(io.BytesIO(data), VolumeOptions(**options), limits))


def get_rejection(data, **options):
    with pytest.raises(InputRejectedError) as exc_info:
        read_volume_bytes(data, **options)
    return exc_info.value


def overwrite_header(image, **fields):
    """Return the bytes of `image` with header `fields` overwritten, which nibabel would correct on saving."""
    data = image.to_bytes()
    header = nibabel.Nifti1Header(data[:348], check=False)
    for name, value in fields.items():
        header[name] = value
    return header.binaryblock + data[348:]


ENCODINGS = {
    "nii": SCAN.to_bytes(),
    "gzip": gzip_nifti(SCAN),
    "nifti2": nibabel.Nifti2Image(VOXELS, SCAN.affine).to_bytes(),
    "big-endian": nibabel.Nifti1Image(VOXELS, SCAN.affine, nibabel.Nifti1Header(endianness=">")).to_bytes(),
    "trailing axis": nibabel.Nifti1Image(VOXELS[..., None], SCAN.affine).to_bytes(),
    "NaN for air": nibabel.Nifti1Image(np.where(VOXELS > 0, VOXELS, np.nan), SCAN.affine).to_bytes(),
    "scaled": overwrite_header(
        nibabel.Nifti1Image((VOXELS * 2 - 100).astype(np.int16), SCAN.affine), scl_slope=0.5, scl_inter=50
    ),
    "qform only": overwrite_header(SCAN, sform_code=0, qform_code=1),
    "empty sform": overwrite_header(SCAN, srow_x=0, qform_code=1),
    "metres": overwrite_header(
        nibabel.Nifti1Image(VOXELS, np.diag([1e-3, 1e-3, 1e-3, 1]) @ SCAN.affine), xyzt_units=1
    ),
    **{codes: reorient_image(SCAN, codes).to_bytes() for codes in ("LAS", "LPI", "PSR", "ILA")},
}


@pytest.mark.parametrize("name", ENCODINGS)
def test_every_way_of_storing_a_scan_reads_the_same(name):
    volume = read_volume_bytes(ENCODINGS[name])
    np.testing.assert_array_equal(volume.data, VOXELS)
    np.testing.assert_allclose(volume.affine, SCAN.affine, atol=1e-3)


@pytest.mark.parametrize("name", ["scan.hdr", "scan.hdr.gz"])
def test_a_pair_is_read_through_its_header(tmp_path, name):
    nibabel.save(nibabel.Nifti1Pair(VOXELS, SCAN.affine), tmp_path / name)
    np.testing.assert_array_equal(read_volume(tmp_path / name).data, VOXELS)


def test_a_series_needs_a_stated_volume():
    series = gzip_nifti(nibabel.Nifti1Image(np.stack([VOXELS * 0, VOXELS, VOXELS * 2], axis=-1), SCAN.affine))
    for options in ({}, {"volume": 3}):
        assert get_rejection(series, **options).reason == "volume_needed"
    np.testing.assert_array_equal(read_volume_bytes(series, volume=1).data, VOXELS)


@pytest.mark.parametrize(
    "fields",
    [{"sform_code": 0, "qform_code": 0}, {"qform_code": 1, "srow_x": [4, 0, 0, 0]}],
    ids=["none", "mirrored"],
)
def test_left_and_right_are_never_guessed(fields):
    data = overwrite_header(reorient_image(SCAN, "LAS"), **fields)
    assert get_rejection(data).reason == "orientation_needed"
    np.testing.assert_array_equal(read_volume_bytes(data, orientation="las").data, VOXELS)


def test_analyze_needs_a_stated_orientation(tmp_path):
    nibabel.save(nibabel.AnalyzeImage(VOXELS[::-1], SCAN.affine), tmp_path / "old.hdr")
    with pytest.raises(InputRejectedError, match=r"old\.hdr: .*left and right"):
        read_volume(tmp_path / "old.hdr")
    volume = read_volume(tmp_path / "old.hdr", VolumeOptions(orientation="LAS"))
    np.testing.assert_array_equal(volume.data, VOXELS)
    assert volume.voxel_mm.tolist() == [4, 4, 6]


def test_a_stated_orientation_does_not_override_a_good_header():
    np.testing.assert_array_equal(read_volume_bytes(SCAN.to_bytes(), orientation="LPI").data, VOXELS)


@pytest.mark.parametrize("orientation", ["RAL", "RA", "XYZ", "RASS"])
def test_an_impossible_orientation_is_refused(orientation):
    with pytest.raises(ValueError, match="three letters"):
        VolumeOptions(orientation=orientation)


BAD_FILES = {
    "truncated": [
        SCAN.to_bytes()[:200],
        SCAN.to_bytes()[:-1],
        gzip_nifti(SCAN)[:-3],
        gzip_nifti(SCAN)[:2000],
    ],
    "corrupt": [
        gzip_nifti(SCAN)[:-8] + bytes(8),
        overwrite_header(SCAN, datatype=3),
        overwrite_header(SCAN, dim=[3, 40, -48, 20, 1, 1, 1, 1]),
    ],
    "unsupported": [nibabel.Nifti1Image(VOXELS.astype(np.complex64), SCAN.affine).to_bytes()],
    "not_an_image": [gzip.compress(b"patient,age\n" * 100)],
    "empty": [gzip.compress(b"")],
}


@pytest.mark.parametrize("reason", BAD_FILES)
def test_a_bad_file_gets_its_own_reason(reason):
    assert [get_rejection(data).reason for data in BAD_FILES[reason]] == [reason] * len(BAD_FILES[reason])


def test_the_limit_is_checked_before_anything_is_unpacked():
    oversized_file = gzip.compress(overwrite_header(SCAN, dim=[3, 2000, 2000, 2000, 1, 1, 1, 1]))
    tracemalloc.start()
    rejection = get_rejection(oversized_file)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (rejection.reason, peak < 1 << 20) == ("too_large", True)


def test_an_oversized_plane_is_rejected_although_its_bytes_are_within_the_limit():
    rejection = get_rejection(gzip.compress(overwrite_header(SCAN, dim=[3, 5000, 5000, 1, 1, 1, 1, 1])))
    assert rejection.reason == "too_large"
    assert "a plane has 25,000,000 voxels" in rejection.message


def test_padding_after_the_voxels_counts_against_the_limit():
    assert (
        get_rejection(gzip.compress(SCAN.to_bytes() + bytes(3 << 20)), limits=Limits(volume_mib=1)).reason
        == "too_large"
    )


@pytest.mark.parametrize(
    "name",
    [
        "anatomical.nii",
        "standard.nii.gz",
        "reoriented_anat_moved.nii",
        "example4d.nii.gz",
        "example_nifti2.nii.gz",
        "functional.nii",
    ],
)
def test_nibabels_own_files_read_as_nibabel_reads_them(name):
    reference = nibabel.as_closest_canonical(nibabel.load(NIBABEL_FILES / name))
    expected = np.nan_to_num(reference.get_fdata())
    actual = read_volume(NIBABEL_FILES / name, VolumeOptions(volume=1))
    np.testing.assert_allclose(actual.data, expected[..., 1] if expected.ndim == 4 else expected, rtol=1e-5)
    np.testing.assert_allclose(actual.affine, reference.affine, atol=1e-4)


@pytest.mark.parametrize(
    ("name", "expected_message"),
    [
        ("0.dcm", "not a NIfTI"),
        ("analyze.hdr", "its .img"),
        ("nifti2.hdr", "its .img"),
        ("row_major.dconn.nii", "not a volume"),
        ("test.mgz", "not a NIfTI"),
        ("tiny.mnc", "not a NIfTI"),
        ("missing.nii", "cannot be read"),
    ],
)
def test_nibabels_unsupported_files_are_rejected_by_name(name, expected_message):
    with pytest.raises(InputRejectedError, match=f"{name}: .*{expected_message}"):
        read_volume(NIBABEL_FILES / name)


SMALL_SCAN = overwrite_header(
    make_head(voxel_grid=make_grid((10, 12, 6), (16.0, 16.0, 20.0)))[0], qform_code=1
)
HEADER_OFFSETS = st.sampled_from([*range(40, 56), *range(70, 124), *range(252, 328), 344, 345])


@pytest.mark.slow
@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.dictionaries(HEADER_OFFSETS, st.sampled_from([0, 1, 2, 64, 127, 128, 255]), min_size=1, max_size=6))
def test_a_damaged_header_gives_slices_or_a_rejection(changes):
    data = bytearray(SMALL_SCAN)
    for offset, value in changes.items():
        data[offset] = value
    try:
        views = build_study_views(
            bytes(data), MriConfig(field=(16, 16), pixel_mm=12, step_mm=20), VolumeOptions(), DEFAULT_LIMITS
        )
    except InputRejectedError as rejection:
        assert rejection.message
    else:
        assert views and all(np.isfinite(view.position_mm) for view in views)


@pytest.mark.parametrize("tail", [b"", b"trailing bytes"])
@pytest.mark.parametrize("member_count", [1, 2])
def test_a_wrong_gzip_checksum_is_corrupt(tail, member_count):
    data = SCAN.to_bytes()
    members = [data] if member_count == 1 else [data[:1000], data[1000:]]
    compressed = bytearray(b"".join(map(gzip.compress, members)))
    assert np.array_equal(read_volume_bytes(bytes(compressed) + tail).data, read_volume_bytes(data).data)
    compressed[-8] ^= 1
    assert get_rejection(bytes(compressed) + tail).reason == "corrupt"


def test_a_180_degree_quaternion_rounded_above_unit_length_is_read():
    image = nibabel.Nifti1Image(np.ones((4, 5, 6), np.float32), None)
    image.set_qform(np.diag([-2, -2, 3, 1]), code=1)
    data = bytearray(image.to_bytes())
    struct.pack_into("<3f", data, 256, 0, 0, 1.0000005)
    scan = read_scan(io.BytesIO(data), VolumeOptions(), DEFAULT_LIMITS)
    np.testing.assert_allclose(scan.stored_affine, image.get_qform(), atol=1e-3)


@pytest.mark.parametrize("tail", [b"end\n", b"\n", bytes(100)], ids=range(3))
def test_bytes_after_a_complete_gzip_stream_are_ignored(tail):
    image = make_head()[0]
    scan = read_scan(io.BytesIO(gzip_nifti(image) + tail), VolumeOptions(), DEFAULT_LIMITS)
    np.testing.assert_array_equal(scan.voxels, image.dataobj)

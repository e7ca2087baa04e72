"""One diffusion series gives the same trace however it was exported, or else no trace."""

import gzip
import io
import os
import signal
import struct
import subprocess
import sys
from contextlib import contextmanager

import nibabel
import numpy as np
import pydicom
import pytest

from benchside.errors import InputRejectedError
from benchside.imaging.limits import DEFAULT_LIMITS
from benchside.kinds.scan import scratch
from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS, VolumeOptions
from benchside.kinds.scan.volumes.dicom import reading
from benchside.kinds.scan.volumes.diffusion import read_diffusion_study
from benchside.kinds.scan.volumes.gradients import is_unbalanced
from tests.harness import wait_until
from tests.phantoms import make_head, zip_files
from tests.scanners import LEFT, make_b0, make_dicom_series, make_enhanced_dicom, rewrite_dicom

TRACE, B0 = make_head(lesion=LEFT)[0], make_b0(LEFT)
SLICE_COUNT = TRACE.shape[2]
# Their geometric mean is the trace, so the result shows which of them were used.
VOLUMES = [B0, *(nibabel.Nifti1Image(TRACE.dataobj * factor, TRACE.affine) for factor in (2, 1, 0.5))]
B_VALUES, DIRECTIONS = [0, 1000, 1000, 1000], np.eye(4)[:, 1:].tolist()


def set_direction(dataset, index):
    dataset.DiffusionGradientOrientation = DIRECTIONS[index // SLICE_COUNT]


SERIES = rewrite_dicom(make_dicom_series(VOLUMES, b_values=B_VALUES), set_direction)


def open_files(files, options=DEFAULT_VOLUME_OPTIONS):
    return read_diffusion_study(zip_files(files), options, DEFAULT_LIMITS)


def assert_is_whole_study(study):
    np.testing.assert_allclose(study.trace.voxels, TRACE.dataobj, rtol=0.02, atol=1)
    np.testing.assert_allclose(study.b0.voxels, B0.dataobj, atol=1)
    np.testing.assert_allclose(study.trace.affine, TRACE.affine, atol=0.3)


def change_tags(**get_values):
    """Return `SERIES` with each keyword's element set to its function of the volume and slice indices."""
    return rewrite_dicom(
        SERIES,
        lambda dataset, index: dataset.update(
            {keyword: get_value(*divmod(index, SLICE_COUNT)) for keyword, get_value in get_values.items()}
        ),
    )


def strip_file_meta(data, *, implicit_vr):
    dataset, stream = pydicom.dcmread(io.BytesIO(data)), io.BytesIO()
    dataset.preamble, dataset.file_meta = None, pydicom.dataset.FileMetaDataset()
    pydicom.dcmwrite(stream, dataset, implicit_vr=implicit_vr, little_endian=True)
    return stream.getvalue()


def transform_files(transform):
    return {name: transform(data) for name, data in SERIES.items()}


EXPORTS = {
    "numbers restart": lambda: change_tags(InstanceNumber=lambda _, index: index + 1),
    "numbers have gaps": lambda: change_tags(InstanceNumber=lambda volume, index: 8 * index + volume),
    "numbers are scrambled": lambda: change_tags(
        InstanceNumber=lambda volume, index: (index * 7 + volume) % 20
    ),
    "series UID per slice": lambda: change_tags(SeriesInstanceUID=lambda _, index: f"1.2.{index}"),
    "series UID per volume": lambda: change_tags(SeriesInstanceUID=lambda volume, _: f"1.2.{volume}"),
    "UIDs per file": lambda: change_tags(
        SeriesInstanceUID="1.2.{}.{}".format, StudyInstanceUID="1.3.{}.{}".format
    ),
    "orientation is rounded": lambda: change_tags(
        ImageOrientationPatient=lambda _, index: [1, (index > 9) / 1000, 0, (index > 9) / -1000, 1, 0]
    ),
    "description names a map": lambda: change_tags(SeriesDescription=lambda *_: "DWI ADC FA"),
    "exported twice": lambda: (
        SERIES
        | {
            f"{name}-copy": data
            for name, data in change_tags(
                SOPInstanceUID="1.2.{}.{}".format,
                InstanceNumber=lambda volume, index: 100 + 20 * volume + index,
            ).items()
        }
    ),
    "aborted repeat": lambda: (
        SERIES | dict(list(make_dicom_series([VOLUMES[1]], b_values=[1000], number=6).items())[:14])
    ),
    "gzipped": lambda: transform_files(gzip.compress),
    "no preamble": lambda: transform_files(lambda data: data[132:]),
    "bare, implicit VR": lambda: transform_files(lambda data: strip_file_meta(data, implicit_vr=True)),
    "bare, explicit VR": lambda: transform_files(lambda data: strip_file_meta(data, implicit_vr=False)),
    "enhanced": lambda: {"1.dcm": make_enhanced_dicom(VOLUMES, B_VALUES, DIRECTIONS)},
}


@pytest.mark.slow
@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_gives_the_whole_study(export):
    assert_is_whole_study(open_files(EXPORTS[export]()))


def test_the_option_volume_counts_in_the_scanners_order():
    np.testing.assert_array_equal(open_files(SERIES, VolumeOptions(volume=2)).trace.voxels, TRACE.dataobj)


# Each vendor's b-value and direction elements: group, private creator, offsets and VR.
PRIVATE_ELEMENTS = {
    "SIEMENS": ((0x19, "SIEMENS MR HEADER", [0x0C], "IS"), (0x19, "SIEMENS MR HEADER", [0x0E], "FD")),
    "GE MEDICAL SYSTEMS": (
        (0x43, "GEMS_PARM_01", [0x39], "IS"),
        (0x19, "GEMS_ACQU_01", [0xBB, 0xBC, 0xBD], "DS"),
    ),
    "Philips": (
        (0x2001, "Philips Imaging DD 001", [0x03], "FL"),
        (0x2005, "Philips MR Imaging DD 001", [0xB0, 0xB1, 0xB2], "FL"),
    ),
    "UIH": ((0x65, "Image Private Header", [0x09], "FD"), (0x65, "Image Private Header", [0x37], "FD")),
}


def make_vendor_series(manufacturer, volumes, b_values, directions):
    def add_private_elements(dataset, index):
        values = [b_values[index // SLICE_COUNT]], directions[index // SLICE_COUNT]
        for (group, creator, offsets, vr), numbers in zip(
            PRIVATE_ELEMENTS[manufacturer], values, strict=True
        ):
            for offset, value in zip(offsets, numbers if offsets[1:] else [numbers], strict=True):
                dataset.private_block(group, creator, create=True).add_new(offset, vr, value)

    return rewrite_dicom(make_dicom_series(volumes, Manufacturer=manufacturer), add_private_elements)


@pytest.mark.slow
@pytest.mark.parametrize("manufacturer", PRIVATE_ELEMENTS)
def test_missing_directions_are_found_in_each_vendors_private_elements(manufacturer):
    files = make_vendor_series(manufacturer, VOLUMES, B_VALUES, DIRECTIONS)
    assert_is_whole_study(open_files(files))
    for start, stop in ((0, 3), (1, 2)):
        with pytest.raises(InputRejectedError, match="directions do not cover"):
            open_files(dict(list(files.items())[start * SLICE_COUNT : stop * SLICE_COUNT]))


def test_missing_directions_are_found_in_an_enhanced_file():
    with pytest.raises(InputRejectedError, match="directions do not cover"):
        open_files({"1.dcm": make_enhanced_dicom(VOLUMES[:3], B_VALUES, DIRECTIONS)})


def test_a_ge_volume_with_a_zero_gradient_is_a_b0():
    volumes, b_values, directions = [B0, *VOLUMES], [0, *[1000] * 4], [DIRECTIONS[0], *DIRECTIONS]
    assert_is_whole_study(open_files(make_vendor_series("GE MEDICAL SYSTEMS", volumes, b_values, directions)))


def test_a_finished_scheme_of_many_directions_may_be_uneven():
    angles = np.linspace(0, np.pi, 9, endpoint=False)
    directions = [(np.cos(angle), np.sin(angle), 0) for angle in angles] + [
        (0.3, 0, 0.95),
        (-0.3, 0, 0.95),
        (0, 0.95, 0.3),
    ]
    assert not is_unbalanced(directions)
    assert is_unbalanced(directions[:10])


@pytest.mark.parametrize(
    "damage", [lambda data: data[..., 1:], lambda data: data[..., ::-1], lambda data: np.roll(data, 1, 2)]
)
def test_a_conversion_that_loses_or_moves_slices_is_rejected(monkeypatch, damage):
    convert_to_nifti = reading.convert_to_nifti

    @contextmanager
    def convert_and_damage(*arguments, **options):
        with convert_to_nifti(*arguments, **options) as conversion:
            image = nibabel.Nifti1Image.from_bytes(conversion.nifti_path.read_bytes())
            nibabel.save(
                nibabel.Nifti1Image(damage(np.asarray(image.dataobj)), image.affine), conversion.nifti_path
            )
            yield conversion

    monkeypatch.setattr(reading, "convert_to_nifti", convert_and_damage)
    with pytest.raises(InputRejectedError, match="does not hold the 20 slices"):
        open_files(SERIES)


def make_mosaic(orientation, csa_values):
    """Return a Siemens mosaic of 16 tiles. Its CSA header holds the lists of numbers in `csa_values`."""

    def convert_to_mosaic(dataset, _):
        dataset.Manufacturer, dataset.ImageType = "SIEMENS", ["ORIGINAL", "PRIMARY", "DIFFUSION", "MOSAIC"]
        dataset.ImageOrientationPatient, dataset.AcquisitionMatrix = orientation, [32, 0, 0, 32]
        dataset.set_pixel_data(np.arange(128 * 128, dtype=np.uint16).reshape(128, 128), "MONOCHROME2", 16)
        dataset.private_block(0x19, "SIEMENS MR HEADER", create=True).add_new(0x0A, "US", 16)
        csa = b"SV10\4\3\2\1" + struct.pack("<II", len(csa_values), 77)
        for name, numbers in csa_values.items():
            csa += name.encode().ljust(64, b"\0") + struct.pack(
                "<I4sIII", len(numbers), b"DS", 3, len(numbers), 77
            )
            csa += b"".join(struct.pack("<IIII8s", 8, 8, 77, 8, b"%d" % number) for number in numbers)
        if csa_values:
            dataset.private_block(0x29, "SIEMENS CSA HEADER", create=True).add_new(0x10, "OB", csa)

    return rewrite_dicom(
        dict(list(make_dicom_series([TRACE], b_values=[1000]).items())[:1]), convert_to_mosaic
    )


def test_a_mosaic_without_its_tile_order_gives_no_guessed_side():
    sagittal, axial = [0, 1, 0, 0, 0, -1], [1, 0, 0, 0, 1, 0]
    whole = make_mosaic(sagittal, {"NumberOfImagesInMosaic": [16], "SliceNormalVector": [1, 0, 0]})
    assert not open_files(whole).is_slice_order_guessed
    assert open_files(make_mosaic(axial, {})).is_slice_order_guessed
    with pytest.raises(InputRejectedError, match="left and right are ambiguous"):
        open_files(make_mosaic(sagittal, {}))


def test_a_direction_in_the_csa_header_is_checked():
    csa_values = {"NumberOfImagesInMosaic": [16], "SliceNormalVector": [0, 0, 1], "B_value": [1000]}
    with pytest.raises(InputRejectedError, match="directions do not cover"):
        open_files(make_mosaic([1, 0, 0, 0, 1, 0], csa_values | {"DiffusionGradientDirection": [1, 0, 0]}))


def test_a_killed_process_leaves_no_files_in_the_temporary_directory(tmp_path):
    script = f"""from {scratch.__name__} import create_scratch_directory
with create_scratch_directory() as directory:
    (directory.path / "1.dcm").write_text("patient")
    print(flush=True)
    input()"""
    with subprocess.Popen(
        [sys.executable, "-c", script],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        start_new_session=True,
    ) as process:
        process.stdout.readline()
        assert list(tmp_path.glob("*/1.dcm"))
        os.killpg(process.pid, signal.SIGKILL)
    wait_until(lambda: not list(tmp_path.iterdir()), 20)


def test_files_left_by_a_power_cut_are_deleted_and_those_in_use_are_not(tmp_path, monkeypatch):
    monkeypatch.setattr(scratch.tempfile, "tempdir", str(tmp_path))
    with scratch.create_scratch_directory() as directory:
        abandoned = directory.path.with_name(directory.path.name + "-abandoned")
        abandoned.mkdir()
        for path in (abandoned, directory.path):
            (path / "1.dcm").write_text("patient")
        scratch.delete_abandoned_directories()
        assert list(tmp_path.glob("*/*")) == [directory.path / "1.dcm"]

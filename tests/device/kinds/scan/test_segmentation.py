"""A lesion as a DICOM SEG and SR: read back onto the source grid, however the study was stored."""

import gzip
import io

import nibabel
import numpy as np
import pydicom
import pytest

from benchside.errors import BenchsideError
from benchside.imaging.limits import DEFAULT_LIMITS
from benchside.kinds.scan.pacs.history import compute_uid_seed
from benchside.kinds.scan.pacs.segmentation import build_segmentation
from benchside.kinds.scan.pacs.structured_report import build_structured_report
from benchside.kinds.scan.review.state import ReviewStep, ScanReview
from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS
from benchside.kinds.scan.volumes.nifti import encode_mask
from benchside.kinds.scan.volumes.requirements import DIFFUSION_REQUIREMENTS
from benchside.kinds.scan.volumes.study import read_study
from benchside.results import Answer, Focus, Lesion, ModelVersion, make_result
from tests.phantoms import make_grid, make_head, reorient_image, zip_files
from tests.scanners import LEFT, make_b0, make_dicom_series, make_enhanced_dicom, rewrite_dicom
from tests.segmentations import (
    find_content_items,
    list_referenced_frames,
    make_two_foci,
    place_on_grid,
    read_datasets,
    read_volume_and_side,
    segment_study,
)

pytestmark = pytest.mark.slow


def make_review(answer, *steps):
    times = dict.fromkeys(("received", "queue_s", "inference_s", "total_s"), 0)
    model = ModelVersion("dwi", "v1")
    result = make_result(answer, image_id="a", source="a", specimen=None, sha256="0", model=model, **times)
    return ScanReview(
        1, result, tuple(ReviewStep(index, *step, 1.8e9) for index, step in enumerate(steps, 1))
    )


def write_and_read(dataset):
    dataset.save_as(stream := io.BytesIO())
    return pydicom.dcmread(io.BytesIO(stream.getvalue()))


def assert_segmentation_equals_mask(answer, data):
    segmentation = write_and_read(build_segmentation(make_review(answer), data, DEFAULT_LIMITS))
    mask = nibabel.Nifti1Image.from_bytes(gzip.decompress(answer.lesion.mask))
    assert np.any(mask.dataobj)
    np.testing.assert_array_equal(place_on_grid(segmentation, mask), np.asarray(mask.dataobj) > 0)
    return segmentation


@pytest.mark.parametrize(("codes", "tilt_degrees"), [("RAS", 20), ("LAI", 0), ("ASL", 0), ("RSP", 0)])
def test_each_frame_marks_the_bright_pixels_of_the_weighted_image_that_it_references(codes, tilt_degrees):
    options = {"lesion": LEFT, "voxel_grid": make_grid((44, 48, 24), (3.6, 4, 5), tilt_degrees)}
    volumes = [reorient_image(image, codes) for image in (make_b0(**options), make_head(**options)[0])]
    files = make_dicom_series(volumes, b_values=[0, 1000])
    data = zip_files(files)
    segmentation = assert_segmentation_equals_mask(segment_study(data), data)
    pairs = list_referenced_frames(segmentation, read_datasets(files))
    assert {source.DiffusionBValue for _, source in pairs} == {1000}
    frames, pixels = (
        np.array([frame for frame, _ in pairs]),
        np.array([source.pixel_array for _, source in pairs]),
    )
    assert 2 * np.sum(frames & (pixels > 190)) / (frames.sum() + np.sum(pixels > 190)) > 0.85


def test_an_enhanced_file_of_several_volumes_is_referenced_by_frame():
    trace = make_head(lesion=LEFT)[0]
    directions = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
    data = make_enhanced_dicom([make_b0(LEFT), trace, trace, trace], [0, 1000, 1000, 1000], directions)
    segmentation = assert_segmentation_equals_mask(segment_study(data), data)
    source_groups = pydicom.dcmread(io.BytesIO(data)).PerFrameFunctionalGroupsSequence
    for groups in segmentation.PerFrameFunctionalGroupsSequence:
        for reference in groups.DerivationImageSequence[0].SourceImageSequence:
            source_plane = source_groups[reference.ReferencedFrameNumber - 1].PlanePositionSequence[0]
            assert source_plane.ImagePositionPatient == groups.PlanePositionSequence[0].ImagePositionPatient


@pytest.mark.parametrize("pattern", ["canon-classic/*", "siemens-enhanced/12.dcm", "transfer-syntaxes/1.dcm"])
def test_a_mask_on_a_real_series_is_read_back_unchanged(shared_data, pattern):
    paths = sorted(shared_data.glob(f"dwi-volunteers/{pattern}"))[:80]
    files = {path.name: path.read_bytes() for path in paths}
    if "transfer" in pattern:
        # The only real mosaic is of a functional scan.
        files = rewrite_dicom(files, lambda dataset, _: dataset.update({"SequenceName": "ep_b1000t"}))
    elif "canon" in pattern:
        files = dict(list(files.items())[:40])
    data = zip_files(files)
    scan = read_study(data, DIFFUSION_REQUIREMENTS, DEFAULT_VOLUME_OPTIONS, DEFAULT_LIMITS)["dwi"].scans[0]
    mask = encode_mask(np.random.default_rng(0).random(scan.voxels.shape) < 0.01, scan)
    focus = Focus(ml=1, side="left", centre_mm=(0, 0, 0), slice=0, score=1)
    segmentation = assert_segmentation_equals_mask(
        Answer(status="ok", lesion=Lesion(ml=1, side="left", foci=[focus], mask=mask)), data
    )
    source_uids = {source.SOPInstanceUID for source in read_datasets(files)}
    for groups in segmentation.PerFrameFunctionalGroupsSequence:
        assert (
            groups.DerivationImageSequence[0].SourceImageSequence[0].ReferencedSOPInstanceUID in source_uids
        )


@pytest.fixture(scope="module")
def two_foci_study():
    trace, left_mask, _ = make_two_foci()
    tags = {"SpecificCharacterSet": "ISO_IR 100", "PatientName": "Müller^Søren", "AccessionNumber": "A17"}
    data = zip_files(make_dicom_series([trace], b_values=[1000], **tags))
    return data, segment_study(data), trace, left_mask


def test_a_signed_correction_replaces_the_models_report(two_foci_study):
    data, answer, trace, left_mask = two_foci_study
    steps = ("accept", [1], "", "Ada"), ("reject", [2], "", "Ada"), ("sign", [], "Ärtefakt", "Łucja \\ N.")
    first, second = make_review(answer), make_review(answer, *steps)
    reports = []
    for review, earlier_seeds in ((first, []), (second, [compute_uid_seed(first)])):
        segmentation = write_and_read(build_segmentation(review, data, DEFAULT_LIMITS))
        reports.append(write_and_read(build_structured_report(review, segmentation, earlier_seeds)))
        assert read_volume_and_side(reports[-1])[0] == pytest.approx(
            segmentation.pixel_array.sum() * 0.096, abs=0.02
        )
        for dataset in (segmentation, reports[-1]):
            assert (dataset.PatientName, dataset.AccessionNumber) == ("Müller^Søren", "A17")
            assert dataset.SeriesDescription.startswith("RESEARCH USE ONLY")
    assert np.sum(place_on_grid(segmentation, trace) != left_mask) < 0.2 * left_mask.sum()
    assert [(read_volume_and_side(report)[1], report.VerificationFlag) for report in reports] == [
        ("Bilateral", "UNVERIFIED"),
        ("Left", "VERIFIED"),
    ]
    assert reports[1].VerifyingObserverSequence[0].VerifyingObserverName.family_name == "Łucja   N."
    assert find_content_items(reports[1], "Comment")[-1].TextValue == "Ärtefakt"
    predecessor = (
        reports[1].PredecessorDocumentsSequence[0].ReferencedSeriesSequence[0].ReferencedSOPSequence[0]
    )
    assert predecessor.ReferencedSOPInstanceUID == reports[0].SOPInstanceUID != reports[1].SOPInstanceUID


def test_rejecting_every_focus_gives_an_empty_segmentation_that_rules_nothing_out(two_foci_study):
    data, answer, *_ = two_foci_study
    review = make_review(answer, ("reject", [1, 2], "", "Ada"), ("sign", [], "", "Ada"))
    segmentation = write_and_read(build_segmentation(review, data, DEFAULT_LIMITS))
    report = build_structured_report(review, segmentation, [])
    assert (segmentation.pixel_array.any(), read_volume_and_side(report)) == (False, (0, None))
    assert any("does not rule out" in item.TextValue for item in find_content_items(report, "Comment"))


def test_a_mask_is_never_drawn_on_other_pixels(two_foci_study):
    data = zip_files(
        make_dicom_series([make_head(voxel_grid=make_grid(voxel_mm=(5, 5, 6)))[0]], b_values=[1000])
    )
    with pytest.raises(BenchsideError, match="not on the pixels"):
        build_segmentation(make_review(two_foci_study[1]), data, DEFAULT_LIMITS)

"""The bundled stroke model answers `ok` only for inputs that it has been validated on."""

import csv
from contextlib import closing

import cv2
import nibabel
import numpy as np
import pytest

from benchside.bundle.bundle import open_bundle
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from benchside.inference.analysis import analyse_bytes
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.inference.options import AnalysisOptions
from benchside.kinds.scan.analysis import pool_slices
from benchside.results import Answer
from tests.axial_slices import iter_axial_images
from tests.phantoms import encode_png, gzip_nifti, make_axial_slice, make_head, reorient_image, zip_files
from tests.scanners import make_dicom_series


@pytest.fixture(scope="module")
def backend():
    with closing(LocalBackend()) as local_backend:
        yield local_backend


@pytest.fixture(scope="module")
def analyse_stroke(backend):
    model = load_model(open_bundle(BUNDLED_MODELS_DIRECTORY / "stroke"), backend)
    return lambda data: analyse_bytes(model, data, AnalysisOptions())


@pytest.fixture(scope="module")
def soop_slices(shared_data):
    directory = shared_data / "soop-stroke-flair"
    with (directory / "labels.csv").open() as table:
        return [(directory / row["path"], int(row["lesion_pixels"])) for row in csv.DictReader(table)][:40]


def test_the_bundle_is_small_and_its_card_states_its_limits():
    directory = BUNDLED_MODELS_DIRECTORY / "stroke"
    assert sum(file.stat().st_size for file in directory.iterdir()) < 12e6
    assert open_bundle(directory).manifest.guard.critical.label == "lesion_visible"
    card = (directory / "README.md").read_text()
    assert all(
        phrase in card
        for phrase in ("one level", "never `ok`", "no medical device", "Absher", "multiple sclerosis")
    )


def test_a_volume_is_scored_at_one_level_and_is_never_ok(analyse_stroke):
    result = analyse_stroke(zip_files({"flair.nii": make_head("flair")[0].to_bytes()}))
    assert (result.status, len(result.slices)) == ("uncertain", 1)
    assert result.slices[0].score == result.probabilities["lesion_visible"]


def test_an_image_that_is_not_a_flair_slice_is_never_ok(analyse_stroke, cell_bytes):
    images = (
        cell_bytes(),
        encode_png(make_axial_slice("t1")[0]),
        encode_png(make_axial_slice("flair", z=-30)[0]),
        encode_png(np.zeros((189, 157), np.uint8)),
    )
    smear, *brains, black = (analyse_stroke(data).reason for data in images)
    assert (smear, black) == ("wrong_kind", "blank")
    assert set(brains) <= {"wrong_kind", "unfamiliar"}


def test_a_slice_rotated_by_90_degrees_is_never_ok(analyse_stroke, soop_slices):
    slices = [cv2.imread(str(path), cv2.IMREAD_GRAYSCALE) for path, _ in soop_slices[:30]]
    upright = [analyse_stroke(encode_png(item)) for item in slices]
    rotated = [analyse_stroke(encode_png(np.rot90(item, quarters))) for item in slices for quarters in (1, 3)]
    assert "ok" in {item.status for item in upright}
    assert "ok" not in {item.status for item in rotated}
    assert [any("turned" in (item.message or "") for item in group) for group in (upright, rotated)] == [
        False,
        True,
    ]


def test_a_scan_sent_to_the_wrong_model_is_rejected_with_the_right_model_named(
    analyse_stroke, backend, tiny_bundle
):
    cell_model = load_model(open_bundle(tiny_bundle), backend)
    dicom = zip_files(make_dicom_series([make_head()[0]], b_values=[1000]))
    answers = [
        analyse_bytes(cell_model, data, AnalysisOptions()) for data in (gzip_nifti(make_head()[0]), dicom)
    ]
    for result in (
        *answers,
        analyse_stroke(dicom),
        analyse_stroke(zip_files({"sub-1_dwi.nii": make_head()[0].to_bytes()})),
    ):
        assert (result.status, result.reason, result.label) == ("rejected", "wrong_kind", None)
        assert "stroke-dwi" in result.message
    assert (
        analyse_bytes(cell_model, zip_files({"notes.txt": b"x"}), AnalysisOptions()).reason == "not_an_image"
    )


def test_a_slices_map_lies_on_its_lesion(analyse_stroke, soop_slices):
    path = soop_slices[1][0]
    reference_mask = (
        nibabel.load(path.parent.parent / "masks3d" / f"{path.stem}_lesion.nii.gz").dataobj[::-1, ::-1, 68].T
    )
    margins = ((10, 60), (70, 5))
    result = analyse_stroke(encode_png(np.pad(cv2.imread(str(path), cv2.IMREAD_GRAYSCALE), margins)))
    true_mask = np.pad(reference_mask > 0, margins)
    predicted_mask = (
        cv2.resize(cv2.imdecode(np.frombuffer(result.lesion_map, np.uint8), 0), true_mask.shape[::-1]) > 127
    )
    assert 2 * (predicted_mask & true_mask).sum() / (predicted_mask.sum() + true_mask.sum()) > 0.6


def test_real_slices_are_mostly_ok_and_large_lesions_are_detected(analyse_stroke, soop_slices):
    answers = [analyse_stroke(path.read_bytes()) for path, _ in soop_slices]
    assert np.mean([item.status == "ok" for item in answers]) > 0.5
    large = [item.label for item, (_, pixels) in zip(answers, soop_slices, strict=True) if pixels > 1000]
    assert large.count("lesion_visible") >= 0.9 * len(large) > 0


def test_a_real_slice_scores_alike_mirrored_and_inside_a_volume(analyse_stroke, soop_slices):
    image = cv2.imread(str(soop_slices[1][0]), cv2.IMREAD_GRAYSCALE)
    expected = pytest.approx(analyse_stroke(encode_png(image)).probabilities, abs=0.01)
    assert analyse_stroke(encode_png(image[:, ::-1])).probabilities == expected
    voxels = np.repeat(image[::-1].T[..., None], 9, axis=2)
    standard = nibabel.Nifti1Image(voxels, nibabel.affines.from_matvec(np.eye(3), [-78, -112, 14]))
    result = analyse_stroke(gzip_nifti(reorient_image(standard, "SLP")))
    assert (result.reason, result.slices[0].position_mm, result.probabilities) == (
        "one_level_only",
        18,
        expected,
    )


def test_real_scans_of_other_contrasts_are_not_ok(analyse_stroke, shared_data):
    for pattern in ("ixi-t1/t1/IXI012*", "isles2022-sample/*_dwi.nii.gz"):
        path = next(shared_data.glob(pattern))
        assert analyse_stroke(path.read_bytes()).reason == "wrong_kind"
        assert "ok" not in {analyse_stroke(data).status for _, data in iter_axial_images(path)}


def make_answer(score, reason=None):
    probabilities, label = {"no": 1 - score, "yes": score}, "yes" if score > 0.5 else "no"
    status = "uncertain" if reason else "ok"
    return Answer(status=status, label=label, probabilities=probabilities, reason=reason, message=reason)


@pytest.mark.parametrize(
    ("slices", "finding", "expected"),
    [
        ([make_answer(0.1)] * 4, "yes", ("no", None)),
        ([make_answer(0.1)] * 3 + [make_answer(0.9), make_answer(0.2, "unfamiliar")], "yes", ("yes", None)),
        ([make_answer(0.1)] * 4 + [make_answer(0.05, "unfamiliar")], "yes", ("no", "unfamiliar")),
        ([make_answer(0.1)] * 4 + [make_answer(0.55, "low_confidence")], "yes", ("yes", "low_confidence")),
        ([make_answer(0.9)] + [make_answer(0.1, "noisy")] * 2, "yes", ("yes", "noisy")),
        ([make_answer(0.1)] * 3 + [make_answer(0.9)], None, ("no", None)),
        ([make_answer(0.2)] * 2 + [make_answer(0.9)] * 2, None, ("yes", "low_confidence")),
    ],
)
def test_one_confident_slice_shows_a_finding_but_ruling_it_out_needs_all_slices(slices, finding, expected):
    pooled = pool_slices(slices, finding, range(len(slices)))
    assert (pooled.label, pooled.reason, pooled.status == "ok") == (*expected, expected[1] is None)

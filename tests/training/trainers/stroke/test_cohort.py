"""The audit gives each patient one target and one partition, or refuses the question."""

import shutil

import nibabel
import pytest

from benchside.errors import DataError
from benchside.kinds.scan.spec import MriConfig
from benchside_training.datasets.split import PARTITIONS
from benchside_training.engine.plan import Stage
from benchside_training.trainers.stroke.cohort import audit_cohort
from benchside_training.trainers.stroke.recipe import StrokeRecipe
from benchside_training.trainers.stroke.slice_extraction import extract_cohort_slices, get_mask_path
from tests.phantoms import make_grid, make_head, write_isles, write_slices


def make_recipe(question="lesion_visible", *, mri=None, **fields):
    rules = MriConfig(question=question, field=(46, 62), pixel_mm=3.5, step_mm=12, **(mri or {}))
    return StrokeRecipe(mri=rules, stages=(Stage(epochs=1, rate=0.001),), **fields)


@pytest.fixture(scope="module")
def original_isles(tmp_path_factory):
    return write_isles(tmp_path_factory.mktemp("isles"), 10, contrasts=("dwi", "adc"))


@pytest.fixture
def isles(original_isles, tmp_path):
    return shutil.copytree(original_isles, tmp_path / "isles")


def write_participants(directory, column, get_value):
    rows = [f"sub-{patient_index:03d}\t{get_value(patient_index)}" for patient_index in range(10)]
    (directory / "rawdata" / "participants.tsv").write_text("\n".join([f"participant_id\t{column}", *rows]))


def find_scan_file(directory, patient_index, kind):
    return next(directory.rglob(f"sub-{patient_index:03d}_*_{kind}.nii.gz"))


def test_slices_inherit_their_patients_partition(isles, tmp_path):
    cohort = audit_cohort(isles, make_recipe())
    assert [patient.target for patient in cohort.patients] == ["no_lesion_visible", "lesion_visible"] * 5
    split = extract_cohort_slices(cohort, make_recipe(), tmp_path)
    for name in PARTITIONS:
        assert {sample.patient for sample in split[name]} == {
            patient.name for patient in cohort.patients if patient.partition == name
        }
    assert all(
        (sample.label == "lesion_visible") == get_mask_path(sample).exists() for sample in split.samples
    )
    assert {sample.label for sample in split.samples if sample.patient == "sub-001"} == set(cohort.labels)


def test_participants_are_read_in_the_stated_encoding(isles):
    write_participants(isles, "site", lambda patient_index: "Łódź")
    table = isles / "rawdata" / "participants.tsv"
    table.write_bytes(table.read_text().encode("cp1250"))
    assert {study.columns["site"] for study in audit_cohort(isles, make_recipe(), "cp1250").studies} == {
        "Łódź"
    }


def test_two_sessions_are_one_patient(isles):
    for tree in ("rawdata", "derivatives"):
        shutil.copytree(isles / tree / "sub-001" / "ses-0001", isles / tree / "sub-001" / "ses-0002")
    assert [len(patient.studies) for patient in audit_cohort(isles, make_recipe()).patients] == [
        1,
        2,
        *[1] * 8,
    ]


def test_stroke_against_control_is_refused_without_controls(isles, tmp_path):
    write_participants(isles, "group", lambda patient_index: "stroke")
    for data in (isles, write_slices(tmp_path / "slices", 6)):
        with pytest.raises(DataError, match=r"has no controls .* not a healthy patient"):
            audit_cohort(data, make_recipe("stroke_vs_control"))


def test_a_stroke_patients_clean_slices_never_become_controls(isles, tmp_path):
    write_participants(isles, "Group", lambda patient_index: "Stroke" if patient_index % 2 else "HC")
    control_recipe = make_recipe("stroke_vs_control")
    split = extract_cohort_slices(audit_cohort(isles, control_recipe), control_recipe, tmp_path)
    assert {sample.label for sample in split.samples} == {"stroke", "control"}
    for sample in split.samples:
        assert (
            (sample.label == "stroke") == bool(int(sample.patient[-1]) % 2) == get_mask_path(sample).exists()
        )


@pytest.mark.parametrize(
    ("groups", "expected_message"),
    [
        (["control", "control", "stroke"], "sub-001 is labelled as a control"),
        (["control", "ms"], "'ms'; merge it"),
    ],
)
def test_an_inconsistent_label_stops_the_audit(isles, groups, expected_message):
    write_participants(isles, "group", lambda patient_index: groups[patient_index % len(groups)])
    with pytest.raises(DataError, match=expected_message):
        audit_cohort(isles, make_recipe("stroke_vs_control"))


def test_subtypes_come_from_a_named_column_and_leave_out_the_unknown(isles):
    write_participants(
        isles,
        "aetiology",
        lambda patient_index: (
            "n/a" if patient_index == 9 else ["Embolic", "lacunar", "embolic"][patient_index % 3]
        ),
    )
    cohort = audit_cohort(isles, make_recipe("subtype", target="aetiology"))
    assert (cohort.labels, len(cohort.patients), cohort.finding) == (("Embolic", "lacunar"), 9, None)
    with pytest.raises(DataError, match="two or more subtypes"):
        audit_cohort(isles, make_recipe("subtype"))


def test_the_datas_own_partitions_are_kept(isles):
    write_participants(isles, "partition", lambda patient_index: PARTITIONS[patient_index % 3])
    assert [patient.partition for patient in audit_cohort(isles, make_recipe()).patients] == [
        *PARTITIONS * 4
    ][:10]


def test_a_missing_mask_is_not_treated_as_no_lesion(isles):
    find_scan_file(isles, 3, "msk").unlink()
    with pytest.raises(DataError, match="sub-003 has no lesion mask"):
        audit_cohort(isles, make_recipe())


def test_a_missing_modality_names_the_patient(isles):
    find_scan_file(isles, 4, "adc").unlink()
    with pytest.raises(DataError, match="sub-004: no file is named as adc"):
        audit_cohort(isles, make_recipe(mri={"modalities": ("dwi", "adc"), "channels": "modalities"}))


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["its mask has 20 x 24 x 10", "brain mask", "the same image"])
def test_defects_visible_only_in_the_voxels_stop_slice_extraction(isles, tmp_path, fault):
    scan = nibabel.load(find_scan_file(isles, 0, "dwi"))
    if fault == "brain mask":
        nibabel.save(scan, find_scan_file(isles, 0, "msk"))
    elif fault == "the same image":
        for patient_index in range(1, 10):
            shutil.copy(find_scan_file(isles, 0, "dwi"), find_scan_file(isles, patient_index, "dwi"))
    else:
        nibabel.save(
            make_head(voxel_grid=make_grid((20, 24, 10), (8.0, 8.0, 12.0)))[1],
            find_scan_file(isles, 0, "msk"),
        )
    with pytest.raises(DataError, match=fault):
        extract_cohort_slices(audit_cohort(isles, make_recipe()), make_recipe(), tmp_path)


def test_a_table_of_volumes_reads_as_a_spreadsheet_saves_it(isles):
    rows = ["\ufeffPatient ID;File;Mask", ""]
    for patient_index in range(10):
        scan, mask = (
            str(find_scan_file(isles, patient_index, kind).relative_to(isles)) for kind in ("dwi", "msk")
        )
        rows.append(f"{patient_index:03d};{scan};{mask}".replace("/", "\\"))
    (isles / "Labels.csv").write_text("\r\n".join(rows), "utf-8")
    patients = audit_cohort(isles, make_recipe()).patients
    assert [(patient.name, patient.target) for patient in patients[:2]] == [
        ("000", "no_lesion_visible"),
        ("001", "lesion_visible"),
    ]


def test_the_real_flair_cohort_has_no_controls(shared_data):
    with pytest.raises(DataError, match="has no controls"):
        audit_cohort(shared_data / "soop-stroke-flair", make_recipe("stroke_vs_control"))

"""`benchside classify --csv` on the layouts in which researchers keep a cohort."""

import csv
import hashlib
import io
import json
import subprocess

import dcm2niix
import nibabel
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchside.imaging.files import find_files
from benchside.imaging.limits import DEFAULT_LIMITS
from benchside.kinds.scan import lesions
from benchside.kinds.scan.studies.inputs import group_scan_files
from benchside.kinds.scan.studies.sidecars import group_by_sidecar
from benchside.kinds.scan.volumes.requirements import DIFFUSION_REQUIREMENTS
from benchside.results import Answer, Focus, Lesion
from tests.device.commands.test_classify_scans import write_files
from tests.phantoms import make_head
from tests.records import JournalBuilder
from tests.scanners import LEFT, RIGHT, RULES, make_dicom_series, make_dicom_study
from tests.training.cli import invoke_cli


@pytest.fixture
def classify_cohort(lesion_bundle):
    def run_command(*arguments, status=0):
        invocation = invoke_cli("classify", "--model", lesion_bundle, "--csv", *arguments, status=status)
        return list(csv.DictReader(io.StringIO(invocation.stdout)))

    return run_command


def make_adc_map(lesion, scale):
    """Return an ADC map in which white matter is 80 times `scale`, and the lesion 40 times."""
    image = make_head("adc", lesion=lesion)[0]
    return nibabel.Nifti1Image(np.asarray(image.dataobj) * np.float32(scale), image.affine)


def list_study_names(root, names):
    """Return the name of each input, for empty files with `names` below `root`."""
    files = find_files([write_files(root, dict.fromkeys(names, b""))])
    inputs = group_scan_files(files, RULES, DEFAULT_LIMITS, root)
    assert {file for study in inputs for file in study.files} == set(files)
    return sorted(study.stem for study in inputs)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("p1/dwi.nii p1/adc.nii p1/flair.nii p2/dwi.nii p2/lesion.nii p2/notes.txt", "p1_dwi p2_dwi"),
        ("p1/dwi/dwi.nii p1/anat/t1.nii p2/anat/flair.nii", "p1_dwi p2_flair"),
        ("p1_dwi.nii p1_flair.nii p2_dwi.nii p2_t1.nii p3_flair.nii labels.csv", "p1_dwi p2_dwi p3_flair"),
        ("images/p1.nii images/p2.nii masks/p1_mask.nii masks/p2_seg.nii", "p1 p2"),
        ("Ng/Ng_DWI.nii Ng/Ng_b0.nii Ng/Ng_DAGMNet_CH3_Lesion_Predict.nii", "Ng_DWI"),
        (
            "Ng/day1/dwi.nii Ng/day5/dwi.nii Ng/raw/x.nii Ng/nifti/x.nii",
            "Ng_day1_dwi Ng_day5_dwi Ng_x Ng_x-2",
        ),
        ("Ng_dwi.nii Ng_cor_flair.nii Wu_dwi.nii Li_flair.nii", "Li_flair Ng_dwi Wu_dwi"),
        ("p1_dwi.nii p1_flair.nii p2_flair.nii", "p1_dwi p2_flair"),
        ("Ng_dwi.nii Li_flair.nii manual_mask.nii", "Li_flair Ng_dwi"),
        ("Oslo/p1_dwi.nii Oslo/p2_flair.nii", "Oslo_p1_dwi Oslo_p2_flair"),
        ("p1_ep2d_diff.nii p1_flair.nii t1.nii", "p1_ep2d_diff"),
        ("p1/ax_dwi.nii p1/cor_flair.nii", "p1_ax_dwi"),
        ("dwi.nii.gz flair.nii.gz", "cohort_dwi"),
        ("p1_flair.nii p1_mask.nii", "p1_flair p1_mask"),
        (
            "dataset_description.json participants.tsv README code/convert.py "
            "sub-1/ses-a/dwi/sub-1_ses-a_rec-TRACE_dwi.nii.gz sub-1/ses-a/dwi/sub-1_ses-a_rec-ADC_dwi.nii.gz "
            "sub-1/ses-a/anat/sub-1_ses-a_FLAIR.nii.gz sub-1/ses-a/anat/sub-1_ses-a_FLAIR.json "
            "sub-1/ses-a/fmap/sub-1_ses-a_epi.nii.gz sub-10/anat/sub-10_T1w.nii.gz "
            "derivatives/sub-1/sub-1_desc-preproc_dwi.nii.gz derivatives/sub-1/quality.png",
            "sub-10_T1w sub-1_ses-a_rec-TRACE_dwi",
        ),
    ],
)
def test_each_study_is_one_input_that_is_named_for_its_patient(tmp_path, names, expected):
    assert list_study_names(tmp_path / "cohort", names.split()) == expected.split()


def test_a_cohort_gives_a_row_and_a_mask_for_each_patient(classify_cohort, tmp_path):
    cohort = tmp_path / "cohort"
    write_files(cohort / "Smith" / "DICOM", make_dicom_study(LEFT))
    write_files(cohort / "=Jones" / "DICOM", make_dicom_study(RIGHT, study="2"))
    trace, true_mask = make_head(lesion=RIGHT)
    for name, scale in (("micro", 10), ("milli", 0.01), ("plain", 1e-5), ("relative", 1.25)):
        images = {"dwi": trace, "adc": make_adc_map(RIGHT, scale), "flair": trace, "mask": true_mask}
        write_files(cohort / name, {f"{stem}.nii": image.to_bytes() for stem, image in images.items()})
    rows = classify_cohort(cohort, "--mask", tmp_path / "masks")
    assert [(row["specimen"], row["side"], row["foci"]) for row in rows] == [
        ("'=Jones", "right", "1"),
        ("Smith", "left", "1"),
        *((f"{name}_dwi", "right", "1") for name in ("micro", "milli", "plain", "relative")),
    ]
    for row in rows:
        mask = nibabel.load(tmp_path / "masks" / f"{row['specimen'].lstrip(chr(39))}.mask.nii.gz")
        assert float(row["ml"]) == pytest.approx(np.sum(mask.dataobj) * 0.096, abs=0.01)
    mask = np.asarray(nibabel.load(tmp_path / "masks" / "micro_dwi.mask.nii.gz").dataobj)
    expected_ml = np.sum(mask * true_mask.dataobj) * 0.096
    assert [float(row["low_adc_ml"]) for row in rows[2:5]] == pytest.approx([expected_ml] * 3, abs=0.01)
    assert rows[5]["low_adc_ml"] == ""
    # The DICOM series states b = 0 and 1000, from which the ADC has units.
    assert float(rows[0]["low_adc_ml"]) == pytest.approx(expected_ml, abs=0.5)


def test_the_default_names_of_dcm2niix_are_paired_by_their_sidecars(classify_cohort, tmp_path):
    (cohort := tmp_path / "cohort").mkdir()
    for study, lesion in (("1", LEFT), ("2", RIGHT), ("3", None)):
        tags = {"study": study, "StudyDate": "20270102", "StudyTime": f"0{study}0000"}
        files = make_dicom_series([make_head("flair")[0]], number=3, description="t2 FLAIR", **tags)
        for number, image_type, volume in [
            (5, "TRACEW", make_head(lesion=lesion)[0]),
            (6, "ADC", make_adc_map(lesion, 10)),
        ][: 2 * bool(lesion)]:
            files |= make_dicom_series(
                [volume],
                number=number,
                description=f"ep2d_diff_{image_type}",
                ProtocolName="ep2d_diff",
                ImageType=["DERIVED", "PRIMARY", "DIFFUSION", image_type],
                **tags,
            )
        source = write_files(tmp_path / study / "DICOM", files)
        subprocess.run([dcm2niix.bin, "-o", cohort, source], check=True, capture_output=True)
    rows = classify_cohort(cohort, status=1)
    assert [(row["id"], row["side"], bool(row["low_adc_ml"]), row["reason"]) for row in rows] == [
        ("DICOM_ep2d_diff_20270102010000_5.nii", "left", True, ""),
        ("DICOM_ep2d_diff_20270102020000_5.nii", "right", True, ""),
        ("DICOM_t2_FLAIR_20270102030000_3.nii", "", False, "wrong_kind"),
    ]


def test_anonymised_patients_in_one_directory_are_not_paired_with_each_other(tmp_path):
    for number, image_type, frequency in ((5, "TRACEW", 123.21), (6, "ADC", 123.24), (7, "TRACEW", 123.24)):
        sidecar = {"ProtocolName": "diff", "SeriesNumber": number, "ImagingFrequency": frequency}
        sidecar["ImageType"] = ["DERIVED", "PRIMARY", "DIFFUSION", image_type]
        stem = f"in_diff_19000101000000_{number}"
        write_files(tmp_path, {f"{stem}.nii": b"", f"{stem}.json": json.dumps(sidecar).encode("utf-8-sig")})
    studies = group_by_sidecar(find_files([tmp_path]), DIFFUSION_REQUIREMENTS)
    assert [{modality: path.stem[-1] for modality, path in study.volumes.items()} for study in studies] == [
        {"dwi": "5"},
        {"dwi": "7", "adc": "6"},
    ]


_JSON_VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=5), st.lists, max_leaves=7
)
_SIDECAR_KEYS = ["ImageType", "SeriesDescription", "EchoTime", "ImageOrientationPatientDICOM", "Modality"]


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.dictionaries(st.sampled_from([*_SIDECAR_KEYS, "SeriesNumber"]), _JSON_VALUES), st.binary(max_size=9)
)
def test_no_sidecar_loses_its_volume(tmp_path_factory, values, bval):
    sidecar = json.dumps({"ProtocolName": "diff", "SeriesNumber": 5} | values).encode()
    files = {"a_diff_5.nii": b"", "a_diff_5.json": sidecar, "a_diff_5.bval": bval}
    root = write_files(tmp_path_factory.mktemp("sidecar"), files)
    inputs = group_scan_files(find_files([root]), RULES, DEFAULT_LIMITS, root)
    (study,) = (study for study in inputs if study.path.name == "a_diff_5.nii")
    assert {file.name for file in study.files} == set(files)


def test_stored_results_have_the_same_columns(classify_cohort, tmp_path):
    nibabel.save(make_head()[0], tmp_path / "scan.nii")
    (classified_row,) = classify_cohort(tmp_path / "scan.nii")
    focus = Focus(ml=4.5, side="left", centre_mm=(0, 0, 0), slice=0, score=1)
    lesion = Lesion(ml=4.5, side="left", foci=[focus], mask=b"", low_adc_ml=3.25)
    journal_builder = JournalBuilder(tmp_path / "data")
    journal_builder.add_result(Answer(status="ok", lesion=lesion))
    journal_builder.db.close()
    (row,) = csv.DictReader(io.StringIO(invoke_cli("results", "--csv", "--data", tmp_path / "data").stdout))
    assert list(row) == list(classified_row)
    assert [row[key] for key in ("ml", "side", "foci", "low_adc_ml")] == ["4.5", "left", "1", "3.25"]


@pytest.mark.parametrize(
    ("name", "is_declared"), [("p1_dwi.nii", True), ("p1.nii", False), ("p1_t1.nii", False)]
)
def test_a_lone_file_keeps_its_name_and_its_checksum(
    classify_cohort, tmp_path, monkeypatch, name, is_declared
):
    studies, analyse = [], lesions.analyse_diffusion
    monkeypatch.setattr(
        lesions, "analyse_diffusion", lambda model, study: studies.append(study) or analyse(model, study)
    )
    (tmp_path / name).write_bytes(data := make_head()[0].to_bytes())
    (row,) = classify_cohort(tmp_path / name)
    assert (studies[0].is_declared_dwi, row["sha256"]) == (is_declared, hashlib.sha256(data).hexdigest())

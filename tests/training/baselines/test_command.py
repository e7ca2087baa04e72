"""`benchside baseline`, from a spreadsheet or scans to a report, a saved model and new answers."""

import csv
import io
import json
import pickle

import nibabel
import numpy as np
import pytest
from click.testing import CliRunner

from benchside.commands.main import main

LOGISTIC_OPTIONS = ("--target", "stroke", "--model", "logistic")


def run_baseline(*arguments, status=0):
    result = CliRunner().invoke(main, ["baseline", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def parse_mean_score(result, name):
    return float(next(line for line in result.stdout.splitlines() if line.split()[0] == name).split()[1])


def run_predict(*arguments, status=0):
    return list(csv.DictReader(io.StringIO(run_baseline("predict", *arguments, status=status).stdout)))


@pytest.fixture(scope="module")
def ward_table(tmp_path_factory):
    """A table in which age and smoking raise the risk, as does glucose at both extremes."""
    rng = np.random.default_rng(0)
    lines = ["\ufeffPatient ID;Age;Glucose;Smoker;Stroke;Days to stroke"]
    for index in range(200):
        age, glucose, smokes = rng.integers(40, 81), rng.uniform(1, 9), rng.random() < 0.4
        stroke = (age - 60) / 10 + smokes + 2 * (abs(glucose - 5) - 2) + rng.normal(0, 0.5) > 1
        level = "n/a" if index % 25 == 0 else f"{glucose:.1f}".replace(".", ",")
        words = [("no", "No", "yes", "YES")[2 * int(value) + index % 2] for value in (smokes, stroke)]
        lines.append(f"{index:04};{age};{level};{';'.join(words)};{index if stroke else 9000}")
    path = tmp_path_factory.mktemp("ward") / "ward.csv"
    path.write_text("\r\n".join(lines))
    return path


@pytest.fixture(scope="module")
def saved_model(ward_table, slow_fixture):
    output_directory = ward_table.parent / "model"
    run_baseline(
        "table",
        ward_table,
        "--target",
        "stroke",
        "--features",
        "age,glucose,smoker",
        "--out",
        output_directory,
    )
    return output_directory


def test_the_report_compares_five_models_with_a_shuffled_control(saved_model):
    report = json.loads((saved_model / "report.json").read_text())["targets"]["Stroke"]
    means = {name: model["mean"] for name, model in report["models"].items()}
    assert set(means) == {"logistic", "svm", "network", "boosting", "forest", "shuffled"}
    assert report["chosen"] in {"network", "boosting", "forest"}
    assert means[report["chosen"]] > 0.9 > means["logistic"]
    assert means["shuffled"] < 0.65
    assert report["cross_validation_scores"]["positive"].lower() == "yes"
    assert "with shuffled labels" in (saved_model / "report.html").read_text()


def test_a_normal_range_lets_a_linear_model_use_both_extremes(ward_table):
    arguments = ("table", ward_table, *LOGISTIC_OPTIONS, "--features", "age,glucose")
    assert parse_mean_score(run_baseline(*arguments), "logistic") < 0.8
    assert parse_mean_score(run_baseline(*arguments, "--normal", "glucose=4:6"), "logistic") > 0.93


def test_new_rows_are_predicted_and_uncertain_ones_marked(saved_model, tmp_path):
    new_path = tmp_path / "new.csv"
    new_path.write_text(
        "smoker,GLUCOSE,age,patient_id\nYes,8.5,78,007\nno,5,42,=1+1\nno,95,50,3\nformer,5,50,4\nno,,50,5\n,,,6\n"
    )
    rows = run_predict(saved_model, new_path, status=1)
    assert [(row["id"], row["Stroke"].lower()) for row in rows[:2]] == [("007", "yes"), ("'=1+1", "no")]
    assert [row["status"] for row in rows] == ["ok", "ok", "uncertain", "uncertain", "uncertain", "rejected"]
    assert "Glucose 95 is outside" in rows[2]["message"]
    assert "'former' is none of" in rows[3]["message"]
    assert "missing Glucose" in rows[4]["message"]


def test_a_column_that_leaks_the_target_is_named(ward_table):
    assert (
        "Days to stroke alone"
        in run_baseline("table", ward_table, *LOGISTIC_OPTIONS, "--features", "all").stderr
    )


@pytest.mark.slow
def test_a_cohorts_test_patients_do_not_affect_the_model(ward_table, tmp_path):
    outcomes = [
        line.split(";")[4] == "yes" or line.split(";")[4] == "YES"
        for line in ward_table.read_text().splitlines()[1:]
    ]
    models, test_scores = [], []
    for flip in (False, True):
        rows = [
            f"{index:04},{'test' if index < 50 else 'train'},{int(outcome ^ (flip and index < 50))}"
            for index, outcome in enumerate(outcomes)
        ]
        cohort, output_directory = tmp_path / f"cohort-{flip}.csv", tmp_path / str(flip)
        cohort.write_text("\n".join(["patient,partition,target", *rows]))
        options = ("--target", "target", "--features", "age", "--model", "logistic", "--json")
        result = run_baseline("table", ward_table, *options, "--cohort", cohort, "--out", output_directory)
        test_scores.append(json.loads(result.stdout)["targets"]["target"]["test"])
        models.append(json.loads((output_directory / "model.json").read_text())["targets"])
    assert models[0] == models[1]
    assert test_scores[0] == pytest.approx(1 - test_scores[1])
    assert test_scores[0] > 0.55


@pytest.mark.parametrize(
    ("change", "options", "status", "message"),
    [
        (("", ""), ("--features", "age,stroke"), 2, "cannot be a feature"),
        (("", ""), ("--features", "weight"), 1, "no column 'weight'"),
        (("", ""), ("--features", "age", "--normal", "age=9"), 2, "COLUMN=LOW:HIGH"),
        (("", ""), ("--features", "age", "--positive", "maybe"), 2, "neither of the classes"),
        (("Patient ID", "Who"), ("--features", "age"), 2, "--patient COLUMN"),
        (("0001;", "0001;x"), ("--features", "age"), 1, "line 3: 'x"),
        (("0001;", ";"), ("--features", "age"), 1, "line 3: 'Patient ID' has no value"),
        ((";9000\n", "?;9000\n"), ("--features", "age"), 1, "for 1 patients, too few"),
    ],
)
def test_input_errors_are_reported(ward_table, tmp_path, change, options, status, message):
    path = tmp_path / "ward.csv"
    path.write_text(ward_table.read_text().replace(*change, 1))
    assert message in run_baseline("table", path, *LOGISTIC_OPTIONS, *options, status=status).stderr


def test_an_earlier_model_is_not_overwritten(ward_table, saved_model):
    assert (
        "not empty"
        in run_baseline(
            "table", ward_table, *LOGISTIC_OPTIONS, "--features", "age", "--out", saved_model, status=2
        ).stderr
    )


def test_a_pickle_is_not_run(ward_table, tmp_path):
    class Touch:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    (tmp_path / "model.json").write_bytes(pickle.dumps(Touch()))
    assert "damaged" in run_baseline("predict", tmp_path, ward_table, status=1).stderr
    assert not (tmp_path / "ran").exists()


CYCLIC_TREE = {"left": [0], "right": [0], "feature": [0], "threshold": [0], "value": [[0]]}


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda model: model.update(format=2), "upgrade Benchside"),
        (lambda model: model["columns"].pop(), "inconsistent shapes"),
        (
            lambda model: model["targets"][0]["fitted"].update(
                predictor={"type": "trees", "trees": [CYCLIC_TREE], "offset": [0], "gives_shares": False}
            ),
            "higher indices",
        ),
    ],
)
def test_a_newer_or_damaged_model_is_refused(ward_table, saved_model, tmp_path, damage, message):
    model = json.loads((saved_model / "model.json").read_text())
    damage(model)
    (tmp_path / "model.json").write_text(json.dumps(model))
    assert message in run_baseline("predict", tmp_path, ward_table, status=1).stderr


def make_head(age, sex, seed):
    """Return a sphere with a dark core that grows with `age`, and a bright spot whose side encodes `sex`."""
    x, y, z = np.mgrid[-15:15, -15:15, -15:15] + 0.5
    radius = np.sqrt(x**2 + y**2 + z**2)
    voxels = np.where(radius < (age * 8) ** (1 / 3), 30.0, 100.0)
    voxels[(x - (9 if sex == "M" else -9)) ** 2 + y**2 + z**2 < 12] = 140
    voxels += np.random.default_rng(seed).normal(0, 4, voxels.shape)
    return nibabel.Nifti1Image((voxels * (radius < 13)).astype(np.float32), np.diag([5.0, 5, 5, 1]))


@pytest.mark.slow
def test_histograms_predict_a_number_and_a_class_at_once(tmp_path):
    rows = ["path,age,sex,patient"]
    for index in range(30):
        age, sex = 20 + 2 * index, "MF"[index % 2]
        make_head(age, sex, index).to_filename(tmp_path / f"{index}.nii")
        rows.append(f"{index}.nii,{age},{sex},p{index}")
    (tmp_path / "labels.csv").write_text("\n".join(rows))
    result = run_baseline("histogram", tmp_path, "--target", "age,sex", "--out", tmp_path / "model")
    assert parse_mean_score(result, "ridge") < 7
    assert parse_mean_score(result, "logistic") > 0.95

    new_path, scan = tmp_path / "new", make_head(66, "F", 99)
    new_path.mkdir()
    scan.to_filename(new_path / "a.nii.gz")
    scan.as_reoriented([[2, -1], [0, -1], [1, 1]]).to_filename(new_path / "b_turned.nii")
    voxels = scan.get_fdata()
    nibabel.Nifti1Image((170 - voxels) * (voxels > 0), scan.affine).to_filename(
        new_path / "c_other_contrast.nii"
    )
    (new_path / "d_cut_short.nii").write_bytes((tmp_path / "0.nii").read_bytes()[:900])
    plain, reoriented, other, broken = run_predict(tmp_path / "model", new_path, status=1)
    assert (plain["status"], plain["sex"], float(plain["age"])) == ("ok", "F", pytest.approx(66, abs=10))
    assert {**reoriented, "id": ""} == {**plain, "id": ""}
    assert (other["status"], broken["status"]) == ("uncertain", "rejected")


def test_logistic_regression_on_framingham_gives_the_known_auroc(shared_data):
    table = shared_data / "framingham-teaching" / "framingham_baseline.csv"
    result = run_baseline("table", table, *LOGISTIC_OPTIONS, "--features", "age,sysbp,glucose,cursmoke")
    assert parse_mean_score(result, "logistic") == pytest.approx(0.73, abs=0.01)


def test_histograms_of_ixi_give_age_and_sex(shared_data):
    result = run_baseline("histogram", shared_data / "ixi-t1", "--target", "age,sex")
    assert parse_mean_score(result, "ridge") <= 6.2
    assert parse_mean_score(result, "logistic") >= 0.9

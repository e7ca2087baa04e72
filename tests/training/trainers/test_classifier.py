"""`train` and `augment` as a user calls them, in real Caffe, on coloured discs."""

import json
import shutil
import subprocess
from collections import Counter

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from benchside.bundle.bundle import open_bundle
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from benchside.errors import DataError, UsageError
from benchside.imaging.preprocessing import preprocess_image, to_blob
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.kinds.smear.synthetic import CELL_TYPES, draw_cell
from benchside_convert.caffe.net import CaffeNet
from benchside_convert.caffe.toolchain import ensure_pinned_environment
from benchside_training.commands.augment import augment
from benchside_training.commands.evaluate import evaluate
from benchside_training.commands.train import train
from benchside_training.datasets.reading import read_dataset
from benchside_training.datasets.split import PARTITIONS, get_predefined_split
from benchside_training.runs import open_run
from tests.training.synthetic_images import draw_disc, save_image, write_discs

pytestmark = pytest.mark.slow

SMALL_RECIPE = """
based_on: allcnn
preparation: {width: 12, height: 12, mean: [128], scale: [0.01]}
batch: 8
stages: [{epochs: 3, rate: 0.001, multipliers: false}]
"""


def invoke_command(command, *arguments):
    result = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def write_recipe(directory, extra_yaml=""):
    (directory / "discs.yaml").write_text(SMALL_RECIPE + extra_yaml)
    return directory / "discs.yaml"


def get_best_accuracy(run):
    return run.read_history().epochs[run.read_history().best - 1].validation["accuracy"]


@pytest.fixture(scope="module")
def dataset_directory(tmp_path_factory):
    return write_discs(tmp_path_factory.mktemp("data"), labels=("red", "blue", "green"))


@pytest.fixture(scope="module")
def trained_run(dataset_directory, tmp_path_factory):
    directory = tmp_path_factory.mktemp("trained")
    invoke_command(train, write_recipe(directory), dataset_directory, "--out", directory / "run")
    return open_run(directory / "run")


def test_a_run_learns_and_records_its_data(trained_run):
    assert get_best_accuracy(trained_run) == 1
    assert (trained_run.record.labels, trained_run.record.outputs) == (
        ("blue", "green", "red"),
        {"logits": "fc_discs"},
    )
    assert "| **in all** | 36 (6) | 12 (2) | 12 (2) |" in trained_run.record.card


def test_stock_caffe_opens_the_run_directory(trained_run):
    caffe = ensure_pinned_environment()
    command = [
        caffe.prefix / "bin/caffe",
        "test",
        "-model",
        "train.prototxt",
        "-weights",
        "weights.caffemodel",
    ]
    result = subprocess.run(
        [*command, "-iterations", "1"],
        cwd=trained_run.directory,
        env=caffe.build_variables(),
        capture_output=True,
    )
    assert result.returncode == 0, result.stderr[-500:]


def test_repeating_the_command_trains_nothing_and_takes_a_new_card(trained_run, dataset_directory, tmp_path):
    output_directory, card = shutil.copytree(trained_run.directory, tmp_path / "run"), tmp_path / "card.md"
    card.write_text("Discs by me.")
    invoke_command(
        train, write_recipe(tmp_path), dataset_directory, "--out", output_directory, "--card", card
    )
    assert open_run(output_directory).read_history() == trained_run.read_history()
    assert open_run(output_directory).record.card.startswith("Discs by me.")


def test_a_run_is_never_overwritten_by_another(trained_run, dataset_directory, tmp_path):
    with pytest.raises(UsageError, match="holds a run that differs in seed"):
        invoke_command(
            train, write_recipe(tmp_path, "seed: 1"), dataset_directory, "--out", trained_run.directory
        )
    with pytest.raises(UsageError, match="holds a run that differs in data"):
        invoke_command(
            train, write_recipe(tmp_path), write_discs(tmp_path / "other"), "--out", trained_run.directory
        )
    with pytest.raises(UsageError, match="holds other files"):
        invoke_command(train, write_recipe(tmp_path), dataset_directory, "--out", dataset_directory)


def test_a_run_with_history_only_in_a_subdirectory_is_not_overwritten_either(
    trained_run, dataset_directory, tmp_path
):
    output_directory = shutil.copytree(trained_run.directory, tmp_path / "run")
    (output_directory / "simulated").mkdir()
    (output_directory / "history.json").rename(output_directory / "simulated/history.json")
    with pytest.raises(UsageError, match="holds a run that differs in seed"):
        invoke_command(train, write_recipe(tmp_path, "seed: 1"), dataset_directory, "--out", output_directory)


def test_a_misspelt_critical_label_stops_the_run_before_anything_is_written(dataset_directory, tmp_path):
    with pytest.raises(UsageError, match="critical_label: the model has no label 'rde'"):
        invoke_command(
            train, write_recipe(tmp_path, "critical_label: rde"), dataset_directory, "--out", tmp_path / "run"
        )
    assert not (tmp_path / "run").exists()


def test_a_newer_run_directory_is_refused(trained_run, tmp_path):
    (tmp_path / "run.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(DataError, match="format 2; upgrade Benchside"):
        open_run(tmp_path)


def test_a_two_way_student_learns_from_a_teacher_alone_on_the_same_split(
    trained_run, dataset_directory, tmp_path
):
    student = write_recipe(tmp_path, "critical_label: RED\nteacher_share: 1")
    invoke_command(
        train, student, dataset_directory, "--out", tmp_path / "run", "--teacher", trained_run.directory
    )
    student_run = open_run(tmp_path / "run")
    assert (student_run.record.labels, student_run.record.critical_label) == (("not_red", "red"), "red")
    assert [sample.path for sample in student_run.read_split().test] == [
        sample.path for sample in trained_run.read_split().test
    ]
    assert get_best_accuracy(student_run) == 1


@pytest.mark.parametrize("option", ["--teacher", "--weights"])
def test_a_run_that_saw_the_held_out_patients_may_not_be_built_on(
    trained_run, dataset_directory, tmp_path, option
):
    earlier = trained_run.directory if option == "--teacher" else trained_run.weights_path
    with pytest.raises(DataError, match=r"was trained on patient P\d, whom this run holds out"):
        invoke_command(
            train,
            write_recipe(tmp_path, "seed: 3"),
            dataset_directory,
            "--out",
            tmp_path / "run",
            option,
            earlier,
        )


def test_a_label_dominated_by_two_patients_is_cross_validated(tmp_path):
    data = write_discs(
        tmp_path / "data", get_image_count=lambda label, patient: 17 if label == "red" and patient < 2 else 1
    )
    invoke_command(train, write_recipe(tmp_path), data, "--out", tmp_path / "run")
    run = open_run(tmp_path / "run")
    tested = [
        sample for fold in run.record.folds for sample in open_run(run.directory / fold).read_split().test
    ]
    assert (run.record.folds, run.read_split().test) == (("fold1", "fold2"), ())
    assert Counter(tested) == Counter(run.read_split().samples)


def test_a_leak_stops_the_run_before_any_training(trained_run, dataset_directory, tmp_path):
    leaky = shutil.copytree(dataset_directory, tmp_path / "data")
    split = trained_run.read_split(leaky)
    shutil.copy(split.train[0].path, split.test[0].path)
    with pytest.raises(DataError, match="same image is in both train and test"):
        invoke_command(train, write_recipe(tmp_path), leaky, "--out", tmp_path / "run")
    assert not (tmp_path / "run/weights.caffemodel").exists()


def test_a_table_of_another_encoding_is_read_by_each_command(dataset_directory, tmp_path):
    rows = [
        f"{sample.path},{sample.label.replace('red', 'żółty')},{sample.patient}"
        for sample in read_dataset(dataset_directory).samples
    ]
    table, encoding_option = tmp_path / "labels.csv", ("--encoding", "cp1250")
    table.write_text("\n".join(["path,label,patient", *rows]), "cp1250")
    with pytest.raises(DataError, match=r"line \d+: .* give its --encoding"):
        invoke_command(train, write_recipe(tmp_path), table, "--out", tmp_path / "run")
    invoke_command(train, write_recipe(tmp_path), table, "--out", tmp_path / "run", *encoding_option)
    report = invoke_command(evaluate, tmp_path / "run", table, "--out", tmp_path, "--json", *encoding_option)
    assert "żółty" in json.loads(report.stdout)["scores"]["labels"]
    invoke_command(augment, "allcnn", table, "--out", tmp_path / "more", "--copies", 1, *encoding_option)
    assert "żółty" in read_dataset(tmp_path / "more").labels


def test_augment_writes_a_contact_sheet(dataset_directory, tmp_path):
    invoke_command(augment, "leukemia", dataset_directory, "--out", tmp_path / "sheet.png", "--copies", 3)
    assert cv2.imread(str(tmp_path / "sheet.png")).shape == (10 * 132, 4 * 112, 3)


def test_an_augmented_dataset_copies_only_training_images_and_keeps_the_split(
    trained_run, dataset_directory, tmp_path
):
    invoke_command(augment, "allcnn", dataset_directory, "--out", tmp_path / "more", "--copies", 2)
    split = get_predefined_split(read_dataset(tmp_path / "more").samples)
    for name, factor in zip(PARTITIONS, (3, 1, 1), strict=True):
        assert Counter(sample.patient for sample in split[name]) == Counter(
            sample.patient for sample in trained_run.read_split()[name] * factor
        )


def test_a_held_out_lab_is_tested_in_full_and_reported_separately(dataset_directory, tmp_path):
    held_out_directory = tmp_path / "away"
    rows = [
        f"{save_image(held_out_directory / f'{index}.png', draw_disc('red', 500 + index)).name},red"
        for index in range(4)
    ]
    (held_out_directory / "labels.csv").write_text(
        "\n".join(["path,label,lab", *(f"{row},Far" for row in rows)])
    )
    invoke_command(
        train,
        write_recipe(tmp_path),
        dataset_directory,
        held_out_directory,
        "--hold-out",
        "far",
        "--out",
        tmp_path / "run",
    )
    split = open_run(tmp_path / "run").read_split()
    assert [sum(sample.lab == "Far" for sample in split[name]) for name in PARTITIONS] == [0, 0, 4]
    report = json.loads(invoke_command(evaluate, tmp_path / "run", "--out", tmp_path, "--json").stdout)
    assert sorted(lab["cases"] for lab in report["by_lab"].values()) == [4, 12]


def test_a_run_from_the_bundled_model_keeps_blasts_that_its_data_lacks(tmp_path):
    kinds = ["lymphocyte", "eosinophil"]
    for seed in range(12):
        save_image(
            tmp_path / f"data/{kinds[seed % 2]}/p{seed // 2}/{seed}.png",
            draw_cell(kinds[seed % 2], seed=seed),
        )
    result = invoke_command(
        train, "leukemia", tmp_path / "data", "--weights", "leukemia", "--quick", "--out", tmp_path / "run"
    )
    run, bundle = open_run(tmp_path / "run"), open_bundle(BUNDLED_MODELS_DIRECTORY / "leukemia")
    assert (run.record.labels, run.record.critical_label) == (bundle.manifest.labels, "blast")
    assert "The data has no basophil, blast," in result.stderr
    assert run.read_history().new_layers == ["fc_leukemia_kind"], "the head that only training uses"

    cells = np.stack([preprocess_image(draw_cell(kind), run.record.preparation) for kind in CELL_TYPES])
    served = load_model(bundle, LocalBackend(precision="float", thread_count=1)).infer(list(cells))
    with CaffeNet(run.deploy_path, run.directory / "start.caffemodel") as net:
        logits = net.forward({"data": to_blob(cells, run.record.preparation)}, ["fc_leukemia"])["fc_leukemia"]
    assert logits == pytest.approx(np.array([output.arrays["logits"] for output in served]), abs=0.05)

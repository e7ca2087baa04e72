"""`benchside adapt` from a table, on tinted synthetic cells and on a real lab's cells."""

import functools
import json
import shutil

import cv2
import msgspec
import numpy as np
import pytest

from benchside.bundle.bundle import open_bundle, seal_bundle
from benchside.bundle.guard import CriticalLabel
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY, ModelStore
from benchside.errors import DataError
from benchside.guard.prediction_guard import PredictionGuard
from benchside.imaging.limits import Limits
from benchside.imaging.preprocessing import preprocess_image
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.kinds.smear.adaptation.adaptation import adapt_bundle, select_base_bundle
from benchside.kinds.smear.adaptation.scale import estimate_camera_scale
from benchside.kinds.smear.adaptation.sources import CellLabel, LabelledImage, load_from_table
from benchside.kinds.smear.spec import FieldOptions
from benchside.kinds.smear.synthetic import draw_cell
from benchside.storage.data_directory import DataDirectory
from tests import adaptation_metrics
from tests.trust import analyse_image

NON_BLAST_LABELS = ("lymphocyte", "eosinophil")


@functools.cache
def draw_tinted_cell(kind, seed):
    return (draw_cell(kind, seed=seed) * np.array([1.15, 1, 1])).clip(0, 255).astype(np.uint8)


def make_reviewed_cells(count=60, *, label=lambda kind, seed: kind, is_labelled=True, first_seed=0):
    cells = [(NON_BLAST_LABELS[seed % 2], seed) for seed in range(first_seed, first_seed + count)]
    return [
        LabelledImage(
            str(seed),
            f"s{seed // 2 % 4}",
            functools.partial(draw_tinted_cell, kind, seed),
            [CellLabel(label(kind, seed), is_labelled)],
            None,
        )
        for kind, seed in cells
    ]


def load_local_model(bundle):
    return load_model(bundle, LocalBackend(thread_count=1))


@pytest.fixture(scope="module")
def base_bundle(tiny_bundle, tmp_path_factory):
    bundle_directory = shutil.copytree(tiny_bundle, tmp_path_factory.mktemp("base") / "leukemia")
    manifest = open_bundle(bundle_directory).manifest
    guard = msgspec.structs.replace(manifest.guard, critical=CriticalLabel(label="blast", limit=0.1))
    return seal_bundle(bundle_directory, msgspec.structs.replace(manifest, guard=guard))


@pytest.fixture(scope="module")
def adapted_bundle(base_bundle, tmp_path_factory):
    output_directory = tmp_path_factory.mktemp("adapted")
    assert (
        adapt_bundle(
            base_bundle, make_reviewed_cells(), FieldOptions(), output_directory, is_bundled=True
        ).refusal
        is None
    )
    return open_bundle(output_directory)


def test_new_cells_from_the_lab_become_ok_and_other_images_keep_their_answers(base_bundle, adapted_bundle):
    before, after = load_local_model(base_bundle), load_local_model(adapted_bundle)
    cells = [(kind, draw_tinted_cell(kind, seed)) for kind in NON_BLAST_LABELS for seed in range(100, 108)]
    assert {analyse_image(before, cell).status for _, cell in cells} == {"uncertain"}
    assert (
        sum(
            (analyse_image(after, cell).status, analyse_image(after, cell).label) == ("ok", kind)
            for kind, cell in cells
        )
        >= 13
    )
    assert analyse_image(after, draw_cell("blast")) == analyse_image(before, draw_cell("blast"))
    assert "| ok | 0% of 60 |" in (adapted_bundle.directory / "README.md").read_text()


def test_adapting_without_blast_labels_cannot_lower_the_blast_probability(base_bundle, tmp_path):
    """In this case the lab's few blasts are even mislabelled as lymphocytes."""
    blasts = [
        LabelledImage(
            f"b{index}",
            f"s{index % 4}",
            functools.partial(draw_tinted_cell, "blast", index),
            [CellLabel("lymphocyte", True)],
            None,
        )
        for index in range(12)
    ]
    adapt_bundle(base_bundle, make_reviewed_cells() + blasts, FieldOptions(), tmp_path, is_bundled=False)
    before, after = load_local_model(base_bundle), load_local_model(open_bundle(tmp_path))
    for blast in (draw_tinted_cell("blast", seed) for seed in range(100, 106)):
        old, new = analyse_image(before, blast), analyse_image(after, blast)
        assert new.reason != "unfamiliar"
        assert new.probabilities["blast"] >= old.probabilities["blast"] > 0.1
        assert new.status == "uncertain" or new.label == "blast"


@pytest.mark.parametrize(("count", "floor"), [(99, True), (100, False)])
def test_the_floor_is_removed_once_100_of_the_labs_blasts_are_all_detected(
    base_bundle, tmp_path, count, floor
):
    blasts = [
        LabelledImage(
            f"b{index}",
            f"s{index % 4}",
            functools.partial(draw_tinted_cell, "blast", index % 12),
            [CellLabel("blast", True)],
            None,
        )
        for index in range(count)
    ]
    report = adapt_bundle(
        base_bundle, make_reviewed_cells() + blasts, FieldOptions(), tmp_path, is_bundled=False
    )
    assert (report.trial.after.critical, report.trial.after.missed) == (count, 0)
    assert open_bundle(tmp_path).manifest.guard.labs[0].floor is floor


def test_a_second_adaptation_must_beat_the_one_in_service(base_bundle, adapted_bundle, tmp_path):
    def adapt_again(served_bundle):
        cells = make_reviewed_cells(50)
        return adapt_bundle(
            base_bundle, cells, FieldOptions(), tmp_path, is_bundled=True, served_bundle=served_bundle
        )

    report = adapt_again(adapted_bundle)
    assert report.refusal and "the adaptation in service" in report.summary and not any(tmp_path.iterdir())
    assert adapt_again(base_bundle).refusal is None


def test_the_adaptation_in_service_is_scored_on_cells_that_it_has_not_learnt(
    base_bundle, adapted_bundle, tmp_path
):
    report = adapt_bundle(
        base_bundle,
        make_reviewed_cells(100),
        FieldOptions(),
        tmp_path,
        is_bundled=True,
        served_bundle=adapted_bundle,
    )
    assert (report.cell_count, report.trial.before.cells, report.trial.after.cells) == (100, 40, 40)


@pytest.mark.parametrize(
    ("shipped_label", "adapted_label"), [("eosinophil", "blast"), ("blast", "lymphocyte")]
)
def test_the_correction_never_decides_for_or_against_a_label_that_the_lab_lacks(
    adapted_bundle, shipped_label, adapted_label
):
    model, labels = load_local_model(adapted_bundle), adapted_bundle.manifest.labels
    lab = msgspec.structs.replace(model.manifest.guard.labs[0], floor=False)
    assert lab.untested_labels == ("blast",)
    correction = np.zeros_like(model.guard.arrays["lab.adapted.correction"])
    correction[-1, labels.index(adapted_label)] = 1000
    image = preprocess_image(draw_tinted_cell("eosinophil", 1), model.manifest.preparation)
    outputs = {
        **model.infer([image])[0].arrays,
        "logits": np.float32([20 * (label == shipped_label) for label in labels]),
    }

    def get_status(untested_labels):
        config = msgspec.structs.replace(
            model.manifest.guard, labs=(msgspec.structs.replace(lab, untested_labels=untested_labels),)
        )
        guard = PredictionGuard(labels, config, {**model.guard.arrays, "lab.adapted.correction": correction})
        return guard.evaluate_prediction(image, outputs).status

    assert (get_status(lab.untested_labels), get_status(())) == ("uncertain", "ok")


def test_uninformative_labels_are_refused_and_nothing_is_written(base_bundle, tmp_path):
    mislabelled = make_reviewed_cells(label=lambda kind, seed: NON_BLAST_LABELS[seed // 8 % 2])
    assert (
        "Review more cells"
        in adapt_bundle(base_bundle, mislabelled, FieldOptions(), tmp_path, is_bundled=False).refusal
    )
    assert not any(tmp_path.iterdir())


def test_cells_that_were_only_signed_are_never_scored_as_ground_truth(base_bundle, tmp_path):
    with pytest.raises(DataError, match=r"needs 50 cells that a person has labelled.* has 10 from 4"):
        adapt_bundle(
            base_bundle,
            make_reviewed_cells(10) + make_reviewed_cells(50, is_labelled=False, first_seed=10),
            FieldOptions(),
            tmp_path,
            is_bundled=False,
        )
    report = adapt_bundle(
        base_bundle,
        make_reviewed_cells(50) + make_reviewed_cells(10, is_labelled=False, first_seed=50),
        FieldOptions(),
        tmp_path,
        is_bundled=False,
    )
    assert (report.trial.after.cells, report.trial.after.checked) == (60, 50)


def test_a_class_that_the_model_lacks_is_left_out_by_name(base_bundle, tmp_path):
    cells = make_reviewed_cells(label=lambda kind, seed: "Plasma cell" if seed < 20 else kind.upper())
    with pytest.raises(DataError, match="20 were left out: the model has no label plasma_cell"):
        adapt_bundle(base_bundle, cells, FieldOptions(), tmp_path, is_bundled=False)


def test_an_adaptation_of_the_bundled_model_is_redone_on_a_newer_version(adapted_bundle, tmp_path):
    newer = ModelStore(DataDirectory(tmp_path))
    assert select_base_bundle(newer, "leukemia", adapted_bundle) == (
        open_bundle(BUNDLED_MODELS_DIRECTORY / "leukemia"),
        True,
    )
    assert select_base_bundle(newer, "mine", adapted_bundle) == (adapted_bundle, False)


def test_the_command_switches_a_running_daemon_and_rollback_undoes_it(make_daemon, run_cli, tmp_path):
    rows = ["Path;Label;Patient"]
    for cell in make_reviewed_cells():
        cv2.imwrite(str(tmp_path / f"{cell.name}.jpg"), cell.load())
        rows.append(f"{cell.name}.jpg;{cell.cell_labels[0].label};{cell.specimen}")
    (tmp_path / "labels.csv").write_text("\n".join(rows))
    daemon = make_daemon().start()
    initial_version, config = daemon.get_status().models["leukemia"], ("--config", daemon.config_file)
    arguments = "adapt", "--from", tmp_path / "labels.csv", *config
    assert "right when ok" in run_cli(*arguments, "--out", tmp_path / "mine").stdout
    assert daemon.get_status().models["leukemia"] == initial_version
    report = json.loads(run_cli(*arguments, "--json").stdout)
    assert (
        daemon.get_status().models["leukemia"] == report["version"] == open_bundle(tmp_path / "mine").version
    )
    run_cli("models", "rollback", "leukemia", *config)
    assert daemon.get_status().models["leukemia"] == initial_version


def test_scale_is_inferred_from_labels_when_crops_show_no_red_cells(shared_data):
    def crop_tightly(cell):
        return cv2.resize(cell.load()[110:250, 110:250], (210, 210))

    cells = [
        cell._replace(load=functools.partial(crop_tightly, cell), um_per_pixel=None)
        for cell in load_from_table(shared_data / "pbc-barcelona" / "labels.csv", Limits())[::8]
        if cell.cell_labels[0].label in ("lymphocyte", "eosinophil", "basophil")
    ]
    scale = estimate_camera_scale(
        load_local_model(open_bundle(BUNDLED_MODELS_DIRECTORY / "leukemia")), cells, FieldOptions()
    )
    assert scale.um_per_pixel == pytest.approx(0.1 * 140 / 210, rel=0.2)


def test_an_unseen_labs_cells_report_a_new_lab_and_few_fail_the_image_checks(shared_data):
    model = load_local_model(open_bundle(BUNDLED_MODELS_DIRECTORY / "leukemia"))
    cells = load_from_table(shared_data / "jtsc-rapid" / "labels.csv", Limits())[::3]
    answers = [analyse_image(model, cell.load()) for cell in cells]
    assert sum(bool(answer.new_lab) for answer in answers) > len(answers) / 2
    assert sum(answer.reason in ("unfamiliar", "blurred") for answer in answers) < len(answers) / 4


def test_a_lab_with_a_very_different_stain_gets_ok_answers(shared_data, tmp_path):
    shipped = open_bundle(BUNDLED_MODELS_DIRECTORY / "leukemia")
    before, after = adaptation_metrics.measure_adaptation(
        shipped, shared_data / "jtsc-rapid", tmp_path, seed=0
    )
    assert open_bundle(tmp_path).manifest.guard.labs[0].critical == shipped.manifest.guard.critical
    assert after["ok"] > max(1.5 * before["ok"], 0.65 * after["cells"])
    assert after["right"] >= 0.93 * after["ok"]
    models = load_local_model(shipped), load_local_model(open_bundle(tmp_path))
    for name in ("bcisc", "lmu-munich", "mll-marrow"):
        cells = load_from_table(shared_data / name / "labels.csv", Limits())
        for cell in cells[:: len(cells) // 25]:
            assert analyse_image(models[0], cell.load()) == analyse_image(models[1], cell.load()), cell.name

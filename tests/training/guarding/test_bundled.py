"""Checks the guard's guarantees for the bundled models, on samples of what `bench.trust` measures in full."""

import functools
import itertools

import pytest

from benchside.bundle.bundle import open_bundle
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.reasons import IMAGE_REASONS
from tests import perturbations, trust

pytestmark = pytest.mark.slow

for_cell_models = pytest.mark.parametrize("name", ["leukemia", "all"])


@functools.cache
def load_bundled_model(name):
    return load_model(open_bundle(BUNDLED_MODELS_DIRECTORY / name), LocalBackend(thread_count=1))


def find_ok_kinds(name, kinds):
    """Return the `kinds` for which the model `name` answers `ok` for any image."""
    model = load_bundled_model(name)
    return [
        kind
        for kind, images in kinds.items()
        if any(trust.analyse_image(model, image).status == "ok" for image in images)
    ]


def compute_rate(statistics, metric_fragment):
    [outcomes] = (outcomes for metric, outcomes in statistics.outcomes.items() if metric_fragment in metric)
    return sum(occurred for occurred, _ in outcomes) / len(outcomes)


@pytest.fixture(scope="module")
def new_patients(shared_data):
    samples, unseen = trust.load_unseen_samples(load_bundled_model("leukemia"), shared_data / "deepapl-jhu")
    assert unseen
    return samples


@pytest.mark.parametrize("name", ["leukemia", "all", "stroke"])
def test_generated_images_and_photographs_are_never_ok(name):
    kinds = (
        perturbations.generate_blank_images,
        perturbations.generate_noise_images,
        perturbations.crop_photographs,
        perturbations.draw_red_cells,
    )
    assert find_ok_kinds(name, {kind.__name__: kind(6) for kind in kinds}) == []


@for_cell_models
def test_real_images_of_other_kinds_are_never_ok(name, shared_data):
    kinds = trust.build_ood_images(name, shared_data, 10)
    assert find_ok_kinds(name, {kind: itertools.islice(images, 10) for kind, images in kinds.items()}) == []


@for_cell_models
def test_degraded_cells_are_never_ok(name, shared_data):
    cells = list(
        perturbations.read_sample_images(list((shared_data / trust.DATA_SETS[name]).glob("images/*/*")), 10)
    )
    assert any(trust.analyse_image(load_bundled_model(name), cell).status == "ok" for cell in cells)
    assert (
        find_ok_kinds(
            name, {kind: map(degrade, cells) for kind, degrade in perturbations.DEGRADATIONS.items()}
        )
        == []
    )


def test_few_blasts_of_new_patients_are_missed_and_few_cells_are_uncertain(new_patients):
    statistics = trust.GuardStatistics()
    trust.measure_cells(
        load_bundled_model("leukemia"), new_patients, "blast", statistics, transformed_count=40
    )
    assert compute_rate(statistics, "`blast` cells `ok` under another label") <= 0.02
    assert compute_rate(statistics, "cells `uncertain`") <= 0.2
    for transform_name in perturbations.BENIGN_TRANSFORMS:
        assert compute_rate(statistics, f"{transform_name}: `ok` both times") <= 0.05


def test_blasts_of_a_lymphocytes_size_are_seldom_missed(new_patients):
    statistics = trust.GuardStatistics()
    trust.measure_shrunk_blasts(load_bundled_model("leukemia"), new_patients[::3], statistics)
    assert compute_rate(statistics, "shrunk") <= 0.1


def test_barcelonas_normal_cells_are_not_blasts_and_nine_in_ten_are_ok(shared_data):
    statistics = trust.GuardStatistics()
    trust.measure_barcelona(load_bundled_model("leukemia"), shared_data / "pbc-barcelona", statistics)
    assert compute_rate(statistics, "called `blast`") <= 0.005
    assert compute_rate(statistics, "Barcelona cells `ok`") >= 0.9


@pytest.mark.parametrize("name", ["leukemia", "all", "stroke"])
def test_an_x_ray_is_rejected_with_no_label(name, shared_data):
    for image in perturbations.read_sample_images(list(shared_data.glob("nih-chestxray14/images/*")), 10):
        answer = trust.analyse_image(load_bundled_model(name), image)
        assert (answer.status, answer.reason, answer.label) == ("rejected", "wrong_kind", None)


def test_an_unusual_smear_is_never_wrong_kind_and_another_lens_or_lamp_is_not_an_image_defect(shared_data):
    statistics = trust.GuardStatistics()
    trust.measure_smears(load_bundled_model("leukemia"), shared_data, 10, statistics)
    assert not [
        kind
        for kind, answers in statistics.smear_answers.items()
        if any(answer.reason == "wrong_kind" for answer in answers)
    ]
    for kind in ("through a softer lens", "under a blue lamp", "in a pale stain"):
        assert (
            sum(answer.reason in IMAGE_REASONS for answer in statistics.smear_answers[f"cells {kind}"]) <= 1
        )


def test_the_daemon_answers_ok_for_a_scanners_cells_and_a_microscopes_fields(
    make_daemon, broker, publisher, shared_data
):
    daemon = make_daemon(bundles={}, mqtt={"url": broker.url}).start()
    for pattern in ("lmu-munich/originals/*", "bccd/images/*"):
        statuses = []
        for file in perturbations.sample_evenly(sorted(shared_data.glob(pattern)), 10):
            daemon.drop_file(name := f"leukemia/{file.name}", file.read_bytes())
            publisher.publish_request(name, file.read_bytes())
            statuses.append(
                (daemon.wait_for_result(name)["status"], publisher.wait_for_result(name)["status"])
            )
        assert statuses.count(("ok", "ok")) >= 7

"""A guard fitted to a user's own images, as the appliance applies it. The network is a fixed projection."""

import copy
import functools
import io
from types import SimpleNamespace

import msgspec
import numpy as np
import pytest

from benchside.bundle.guard import GUARD_ARRAYS_FILE, GuardConfig
from benchside.errors import BundleError, DataError
from benchside.guard.prediction_guard import PredictionGuard
from benchside.imaging.preprocessing import preprocess_image
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.kinds.smear.synthetic import draw_cell
from benchside.reasons import IMAGE_REASONS
from benchside_training.guarding.feature_extraction import Examples
from benchside_training.guarding.fit import fit_guard
from tests import perturbations

pytestmark = pytest.mark.slow

LABELS = ("blast", "lymphocyte")
PREPARATION = PreprocessingConfig(width=90, height=90, crop=0.62)
PROJECTION = np.random.default_rng(0).normal(size=(9 * 9 * 3, 64)).astype(np.float32)


def run_network(images):
    """Return logits and features for `images`. A large cell is classified as a blast."""
    area = (images[..., 1] < 80).mean(axis=(1, 2))
    blocks = images.reshape(len(images), 9, 10, 9, 10, 3).mean(axis=(2, 4), dtype=np.float32)
    features = np.maximum((blocks.reshape(len(images), -1) / 255 - 0.5) @ PROJECTION, 0)
    return np.column_stack([area - 0.19, 0.19 - area]).astype(np.float32) * 40, features


def run_network_without_features(images):
    return run_network(images)[0], None


@pytest.fixture(scope="module")
def cells():
    return [draw_cell(LABELS[seed % 2], seed=seed) for seed in range(110)]


def make_examples(cells, start, stop):
    rows = range(start, stop)
    images = [preprocess_image(cells[row], PREPARATION) for row in rows]
    return Examples(images, [LABELS[row % 2] for row in rows], [str(row // 5) for row in rows])


def make_classifier(fitted, directory, run=run_network):
    for name, content in fitted.files.items():
        (directory / name).write_bytes(content)
    guard = msgspec.json.decode(msgspec.json.encode(fitted.guard), type=GuardConfig)
    prediction_guard = PredictionGuard.from_bundle(
        SimpleNamespace(directory=directory, manifest=SimpleNamespace(labels=LABELS, guard=guard))
    )

    def classify_image(image):
        prepared = preprocess_image(image, PREPARATION)
        logits, features = run(prepared[None])
        arrays = {"logits": logits[0]} | ({} if features is None else {"features": features[0]})
        return prediction_guard.evaluate_prediction(prepared, arrays)

    return classify_image


@pytest.fixture(scope="module")
def get_fitted_guard(cells):
    """`get_fitted_guard(run)` fits a guard once for each network function `run`. Do not modify the result."""
    sets = make_examples(cells, 0, 70), make_examples(cells, 70, 90)
    return functools.cache(
        lambda run: fit_guard(
            *sets, labels=LABELS, run_network=run, critical_label="blast", subject="a blood smear"
        )
    )


@pytest.fixture(scope="module", params=[run_network, run_network_without_features])
def classify(request, get_fitted_guard, tmp_path_factory):
    return make_classifier(get_fitted_guard(request.param), tmp_path_factory.mktemp("guard"), request.param)


def test_new_images_of_the_same_kind_are_ok(classify, cells):
    answers = [classify(cell) for cell in cells[90:]]
    assert sum(result.status == "ok" for result in answers) >= 19
    assert [result.label for result in answers] == [*LABELS] * 10
    assert all(result.guarded for result in answers)


@pytest.mark.parametrize("transform_name", ["turned by 90°", "turned by 37°", "JPEG quality 70"])
def test_benign_transforms_stay_ok(classify, cells, transform_name):
    assert (
        sum(
            classify(perturbations.BENIGN_TRANSFORMS[transform_name](cell)).status == "ok"
            for cell in cells[90:]
        )
        >= 18
    )


@pytest.mark.parametrize(
    "kind",
    [
        perturbations.generate_blank_images,
        perturbations.generate_noise_images,
        perturbations.crop_photographs,
        perturbations.draw_red_cells,
    ],
)
def test_out_of_distribution_images_are_never_ok(classify, kind):
    assert {classify(image).reason for image in kind(12)} <= IMAGE_REASONS


@pytest.mark.parametrize(
    ("transform_name", "reason", "expected_message"),
    [
        ("blurred, sigma 8 px", "blurred", "less sharp"),
        ("shaken over 31 px", "blurred", "less sharp"),
        ("exposed at 0.4 times", "badly_exposed", "darker"),
        ("exposed at 2 times", "badly_exposed", "brighter"),
        ("noise of 60 levels added", "noisy", "grainier"),
    ],
)
def test_a_degraded_image_is_uncertain_with_its_reason(
    classify, cells, transform_name, reason, expected_message
):
    for degraded in (classify(perturbations.DEGRADATIONS[transform_name](cell)) for cell in cells[90:96]):
        assert (degraded.status, degraded.reason) == ("uncertain", reason)
        assert expected_message in degraded.message
        assert degraded.label in LABELS


def test_a_cut_out_and_swapped_channels_are_not_ok(classify, cells):
    assert classify(cells[90] * (cells[90][..., 1:2] < 130)).reason in IMAGE_REASONS
    assert classify(np.ascontiguousarray(cells[90][..., ::-1])).reason in IMAGE_REASONS


def test_fitting_is_repeatable_and_stores_far_less_than_the_thumbnails(cells):
    first, second = (
        fit_guard(make_examples(cells, 0, 60), None, labels=LABELS, run_network=run_network) for _ in range(2)
    )
    assert first == second
    arrays = np.load(io.BytesIO(first.files[GUARD_ARRAYS_FILE]))
    assert len(arrays["layout.axes"]) <= 6
    assert len(arrays["features.centres"]) == 1


def test_unlabelled_images_give_image_checks_and_a_note(cells, tmp_path):
    fitted = fit_guard(
        Examples(make_examples(cells, 0, 12).images), None, labels=LABELS, run_network=run_network
    )
    assert "not calibrated" in fitted.guard.notes[0]
    assert make_classifier(fitted, tmp_path)(next(perturbations.crop_photographs(1))).reason in IMAGE_REASONS


@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 40, 1), (28, 28, 1), (227, 227, 3)])
def test_any_input_shape_can_be_guarded(shape):
    images = np.random.default_rng(0).integers(256, size=(8, *shape), dtype=np.uint8)

    def fit_random_images():
        return fit_guard(
            Examples(images), None, labels=LABELS, run_network=lambda batch: (np.zeros((len(batch), 2)), None)
        )

    if shape[:2] == (1, 1):
        with pytest.raises(DataError, match="not blank, and has 0"):
            fit_random_images()
    else:
        assert set(fit_random_images().guard.distances) == {"colours", "stain", "layout"}


def test_damaged_arrays_are_named(get_fitted_guard, tmp_path):
    fitted = copy.deepcopy(get_fitted_guard(run_network))
    fitted.files[GUARD_ARRAYS_FILE] = fitted.files[GUARD_ARRAYS_FILE][:100]
    with pytest.raises(BundleError, match=r"guard\.npz is damaged"):
        make_classifier(fitted, tmp_path)


def test_a_photograph_is_of_the_wrong_kind_and_a_smear_in_an_odd_stain_is_not(
    cells, get_fitted_guard, tmp_path
):
    classify = make_classifier(get_fitted_guard(run_network), tmp_path)
    ood_answers = [classify(image) for image in perturbations.crop_photographs(12)]
    assert sum(result.message == "this does not look like a blood smear" for result in ood_answers) >= 8
    assert {classify(apply_tint(cell, (1.15, 0.9, 0.7))).reason for cell in cells[90:]} == {"unfamiliar"}


def apply_tint(image, channel_gains):
    return (image * np.array(channel_gains)).clip(0, 255).astype(np.uint8)


def test_a_model_of_three_labs_accepts_a_fourth_with_stricter_thresholds(cells, tmp_path):
    lamps = {"plain": (1, 1, 1), "dim": (0.8, 0.8, 0.8), "cold": (1.1, 1, 0.85)}

    def make_all_lab_examples(start, stop):
        base_examples = make_examples(cells, start, stop)
        images = [
            apply_tint(image, channel_gains)
            for channel_gains in lamps.values()
            for image in base_examples.images
        ]
        return Examples(
            images,
            base_examples.labels * 3,
            base_examples.patients * 3,
            np.repeat([*lamps], stop - start).tolist(),
        )

    fitted = fit_guard(
        make_all_lab_examples(0, 70),
        make_all_lab_examples(70, 90),
        labels=LABELS,
        run_network=run_network,
        critical_label="blast",
    )
    guard, classify = fitted.guard, make_classifier(fitted, tmp_path)
    assert {lab.name for lab in guard.labs} == set(lamps)
    assert all(guard.min_confidence > lab.min_confidence for lab in guard.labs)
    assert all(guard.distances["features"] >= lab.distances["features"] for lab in guard.labs)
    known = [classify(apply_tint(cell, lamps["cold"])) for cell in cells[90:]]
    new = [classify(apply_tint(cell, (0.95, 0.85, 0.95))) for cell in cells[90:]]
    assert sum(result.status == "ok" and not result.new_lab for result in known) >= 17
    assert sum(result.status == "ok" and bool(result.new_lab) for result in new) >= 15
    for degrade in perturbations.DEGRADATIONS.values():
        assert all(classify(degrade(cell)).status == "uncertain" for cell in cells[90:94])

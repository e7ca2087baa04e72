"""A first stage is added to a model through the real Caffe and Model Optimizer, and answers plain cells."""

from dataclasses import replace
from unittest.mock import Mock

import msgspec
import pytest

from benchside.bundle.bundle import open_bundle
from benchside.errors import UsageError
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.kinds.smear.spec import CellGeometry
from benchside_convert.first_stage import add_first_stage
from tests.tiny_bundles import draw_prepared_images, make_calibration_data, make_tiny_caffe

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return replace(
        make_tiny_caffe(tmp_path_factory.mktemp("caffe"), seed=1),
        critical_label="blast",
        fields=CellGeometry(),
    )


@pytest.fixture(scope="module")
def bundle(source, tiny_bundle, tmp_path_factory):
    output_directory = tmp_path_factory.mktemp("cascade") / "bundle"
    return add_first_stage(source, make_calibration_data(source), open_bundle(tiny_bundle), output_directory)


@pytest.fixture
def model(bundle):
    return load_model(bundle, LocalBackend(thread_count=1))


def test_the_main_network_runs_only_for_the_critical_label_and_doubtful_images(model):
    cells = draw_prepared_images(model.manifest.labels, 12)
    model.infer = Mock(wraps=model.infer)
    answers = model.predict_batch([*cells.images, cells.images[1] // 8, cells.images[1] * 0])
    assert [answer.label for answer in answers if answer.status == "ok"] == cells.labels
    assert cells.labels.count("blast") + 2 <= len(model.infer.call_args.args[0]) <= 8
    assert not any(answer and answer.label == "blast" for answer in model.find_early_answers(cells.images))


def test_an_adapted_labs_images_are_left_to_the_main_network(model):
    images = draw_prepared_images(["eosinophil"], 4).images
    assert any(model.find_early_answers(images))
    model.guard.is_adapted_lab = lambda signature: True
    assert not any(model.find_early_answers(images))


def test_the_base_model_is_unchanged_and_the_card_reports_the_cascade(bundle, tiny_bundle):
    base = open_bundle(tiny_bundle).manifest
    assert (bundle.manifest.guard, bundle.manifest.networks["main"]) == (base.guard, base.networks["main"])
    assert "## First stage" in (card := (bundle.directory / "README.md").read_text()) and "it answers" in card


def test_a_net_with_another_input_is_refused(source, tiny_bundle, tmp_path):
    other = replace(source, preparation=msgspec.structs.replace(source.preparation, crop=0.5))
    with pytest.raises(UsageError, match="needs the labels, preparation and fields"):
        add_first_stage(other, None, open_bundle(tiny_bundle), tmp_path / "bundle")
    assert not (tmp_path / "bundle").exists()

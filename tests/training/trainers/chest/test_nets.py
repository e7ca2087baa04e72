"""The decoder's plain layers compute an LSTM and a GRU, and the built-in encoders are the published ones."""

import numpy as np
import pytest
from scipy.special import expit

from benchside.kinds.chest.analysis import encode_one_hot
from benchside.kinds.chest.spec import AnnotationConfig
from benchside_convert.caffe import schema
from benchside_convert.caffe.net import CaffeNet
from benchside_training.nets.backbones import build_classifier_net
from benchside_training.recipes.reading import find_recipe, read_recipe
from benchside_training.trainers.chest.decoder_net import build_decoder_net, list_state_blobs
from benchside_training.trainers.chest.recipe import ChestRecipe

pytestmark = pytest.mark.slow


def lstm(word_term, state_term, state, memory):
    input_gate, forget_gate, output_gate, candidate = np.split(word_term + state_term, 4, axis=1)
    memory = expit(forget_gate) * memory + expit(input_gate) * np.tanh(candidate)
    return expit(output_gate) * np.tanh(memory), memory


def gru(word_term, state_term, state, memory):
    reset, update, _ = np.split(expit(word_term + state_term), 3, axis=1)
    candidate = np.tanh(np.split(word_term, 3, axis=1)[2] + reset * np.split(state_term, 3, axis=1)[2])
    return update * state + (1 - update) * candidate, None


@pytest.mark.parametrize("cell", [lstm, gru])
def test_every_step_follows_the_cells_equations_with_the_first_steps_weights(cell, tmp_path):
    annotation, rng = AnnotationConfig(("<end>", "a", "b", "c")), np.random.default_rng(0)
    build_decoder_net(cell.__name__, 6, annotation).write(tmp_path / "net.prototxt")
    word_indices = rng.integers(4, size=(3, 5))
    inputs = {
        "embedding": rng.normal(0, 0.03, (3, 6)).astype(np.float32),
        "words": encode_one_hot(word_indices, annotation),
    }
    with CaffeNet(tmp_path / "net.prototxt") as net:
        blobs = net.forward(inputs, ["standardised", *list_state_blobs(annotation)])
        net.save(tmp_path / "net.caffemodel")
    layers = {layer.name: layer.blobs for layer in schema.read_binary(tmp_path / "net.caffemodel").layer}
    word_weights, state_weights = (
        schema.blob_to_array(layers[f"step1_from_{name}"][0]).T for name in ("word", "state")
    )
    state = memory = blobs["standardised"]
    for step, name in enumerate(list_state_blobs(annotation)):
        state, memory = cell(word_weights[word_indices[:, step]], state @ state_weights, state, memory)
        np.testing.assert_allclose(blobs[name], state, atol=1e-5)


@pytest.mark.parametrize(("name", "millions"), [("chest-nin", 7.6), ("chest-googlenet", 6.0)])
def test_the_papers_encoders_take_224_of_256_and_give_1024_numbers(name, millions, tmp_path):
    recipe = read_recipe(find_recipe(name), ChestRecipe)
    assert recipe.preparation.width / recipe.preparation.crop == 256
    deploy, outputs = build_classifier_net(recipe.backbone, recipe.preparation, 2, head="fc")
    deploy.write(tmp_path / "net.prototxt")
    with CaffeNet(tmp_path / "net.prototxt") as net:
        assert net.shapes[outputs["features"]] == (1, 1024, 1, 1)
        assert {"BatchNorm", "Dropout"} <= {layer.type for layer in net.layers}
        weights = sum(np.prod(shape) for layer in net.layers for shape in layer.weights)
    assert weights / 1e6 == pytest.approx(millions, abs=0.1)

"""Parsing of third-party prototxts, before anything runs."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchside.errors import BenchsideError, DataError, UsageError
from benchside_convert.data_layers import read_mean_image
from benchside_convert.third_party import read_classifier
from tests.convert import nets
from tests.convert.nets import BODY_LAYERS, LABELS, format_layer

LOSS_LAYER = format_layer("loss", "SoftmaxWithLoss", "fc label")


def format_data_layer(layer_type="Data", extra_text=""):
    return format_layer("pictures", layer_type, tops="data label", extra_text=extra_text)


@pytest.fixture(scope="module")
def read_source(tmp_path_factory, plain_model):
    directory = tmp_path_factory.mktemp("foreign")
    nets.write_mean(directory / "mean.binaryproto", np.full((3, 16, 16), 90.0))
    return lambda text, **options: read_classifier(
        nets.write_prototxt(directory, text), plain_model[1], LABELS, **options
    )


@pytest.mark.parametrize(
    ("data", "shape", "crop"),
    [
        (format_data_layer(extra_text="transform_param { crop_size: 12 }"), (12, 12), None),
        (format_data_layer("ImageData", "image_data_param { new_height: 10 new_width: 14 }"), (10, 14), None),
        (
            format_data_layer("MemoryData", "memory_data_param { channels: 3 height: 9 width: 8 }"),
            (9, 8),
            None,
        ),
        (
            format_data_layer(
                extra_text='transform_param { crop_size: 12 mean_file: "data/mean.binaryproto" }'
            ),
            (12, 12),
            0.75,
        ),
        (format_data_layer(), (12, 12), None),
    ],
)
def test_the_size_comes_from_the_data_layer_or_the_weights(read_source, data, shape, crop):
    preparation = read_source(data + BODY_LAYERS + LOSS_LAYER).preparation
    assert (preparation.shape, preparation.crop) == ((*shape, 3), crop)


def test_a_size_that_cannot_be_inferred_must_be_specified(read_source):
    text = format_data_layer() + BODY_LAYERS.replace("kernel_size: 2", "kernel_size: 3") + LOSS_LAYER
    with pytest.raises(UsageError, match=r"layer 'pictures'.*--size"):
        read_source(text)
    assert read_source(text, size=(13, 14)).preparation.shape == (13, 14, 3)


def test_mean_and_scale_come_from_the_test_phase_unless_overridden(read_source):
    train = format_data_layer(
        extra_text="include { phase: TRAIN } transform_param { crop_size: 12 scale: 9 }"
    )
    values = "mean_value: 1 mean_value: 2 mean_value: 3"
    test = format_data_layer(
        extra_text=f"include {{ phase: TEST }} transform_param {{ crop_size: 12 scale: 0.5 {values} }}"
    )
    declared = read_source(train + test + BODY_LAYERS + LOSS_LAYER).preparation
    overridden = read_source(
        train + test + BODY_LAYERS + LOSS_LAYER, mean=np.array([7.0]), scale=2.0
    ).preparation
    assert (declared.mean, declared.scale, overridden.mean, overridden.scale) == (
        (1, 2, 3),
        (0.5,),
        (7,),
        (2,),
    )


def test_auxiliary_classifiers_are_pruned(read_source):
    auxiliary_head = nets.format_inner_product("side", "pool") + format_layer(
        "side_loss", "SoftmaxWithLoss", "side label", extra_text="loss_weight: 0.3"
    )
    deploy = read_source(format_data_layer() + BODY_LAYERS + LOSS_LAYER + auxiliary_head).deploy
    assert deploy.outputs == {"logits": "fc", "features": "pool"}
    assert [net_layer.name for net_layer in deploy.net.layer] == ["data", "conv", "relu", "pool", "fc"]


def test_an_in_place_softmax_is_removed(read_source):
    assert (
        read_source(nets.format_input_layer() + BODY_LAYERS + format_layer("prob", "Softmax", "fc", "fc"))
        .deploy.net.layer[-1]
        .name
        == "fc"
    )


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "has no layers"),
        (nets.format_input_layer(), {}, "no layer that computes"),
        (nets.format_input_layer(channels=4) + BODY_LAYERS, {}, "1x4x12x12"),
        (
            nets.format_input_layer() + BODY_LAYERS.replace('bottom: "pool"', 'bottom: "typo"'),
            {},
            "layer 'fc' reads the blob 'typo'",
        ),
        (
            nets.format_input_layer() + BODY_LAYERS + format_layer("scores", "Sigmoid", "fc"),
            {},
            "layer 'scores' is a Sigmoid",
        ),
        (
            format_data_layer(extra_text='transform_param { mean_file: "gone" }') + BODY_LAYERS,
            {},
            "gone, which is missing; give --mean",
        ),
        (
            nets.format_input_layer(channels=1) + BODY_LAYERS,
            {"mean": np.arange(3.0)},
            "the mean has 3 channels",
        ),
        (nets.format_input_layer() + BODY_LAYERS, {"mean": np.ones((3, 8, 8))}, "8x8, smaller than"),
    ],
)
def test_a_net_that_is_not_a_classifier_is_rejected_with_the_cause(read_source, text, options, message):
    with pytest.raises((DataError, UsageError), match=message):
        read_source(text, **options)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.data())
def test_a_damaged_prototxt_is_read_or_refused_but_never_crashes(read_source, data):
    tokens = (
        format_data_layer(extra_text="transform_param { scale: 0.5 }") + BODY_LAYERS + LOSS_LAYER
    ).split()
    for _ in range(data.draw(st.integers(1, 3))):
        key_indices = [index for index, token in enumerate(tokens) if token.endswith(":")]
        key_index = data.draw(st.sampled_from(key_indices))
        value = data.draw(st.sampled_from(["0", "-1", "99999", '""', '"data"', '"Input"', '"Softmax"', None]))
        tokens[key_index : key_index + 2] = [] if value is None else [tokens[key_index], value]
    try:
        source = read_source(" ".join(tokens))
    except BenchsideError as error:
        assert str(error)
    else:
        assert source.deploy.net.layer[0].type == "Input"
        assert source.preparation.scale[0] > 0


def test_a_mean_is_read_from_numpy_in_any_order_of_axes(tmp_path):
    image = np.arange(48, dtype=np.float64).reshape(3, 4, 4)
    for stored in (image, image[None], np.moveaxis(image, 0, -1)):
        np.save(tmp_path / "mean.npy", stored)
        assert np.array_equal(read_mean_image(tmp_path / "mean.npy"), image)

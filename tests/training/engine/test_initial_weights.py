import pytest

from benchside.errors import DataError
from benchside_convert.caffe import schema
from benchside_training.engine.initial_weights import copy_matching_layers

pytestmark = pytest.mark.slow


@pytest.fixture
def legacy_model(tmp_path):
    """In the format of 2014, with `layers` and four axes for every blob."""
    blob = {"num": 1, "channels": 1, "height": 2, "width": 3, "data": range(6)}
    layers = [{"name": name, "blobs": [blob]} for name in ("fc7", "fc8")]
    schema.write_binary(tmp_path / "old.caffemodel", schema.create_message("NetParameter", layers=layers))
    return tmp_path / "old.caffemodel"


def test_loaded_mismatched_and_missing_layers_are_reported(legacy_model, tmp_path, capsys):
    shapes = {"fc7": [(2, 3)], "fc8": [(5, 3)], "fc_new": [(2, 2)]}
    assert copy_matching_layers(legacy_model, shapes, tmp_path / "start") == ["fc7"]
    assert [layer.name for layer in schema.read_binary(tmp_path / "start").layer] == ["fc7"]
    assert capsys.readouterr().err.splitlines() == [
        "Loaded 1 of 3 layers from old.caffemodel: fc7",
        "Of another shape there, so starting at random: fc8",
        "Not there, so starting at random: fc_new",
    ]


def test_weights_of_another_net_are_refused(legacy_model, tmp_path):
    with pytest.raises(DataError, match="it has fc7, fc8, and the net has conv1"):
        copy_matching_layers(legacy_model, {"conv1": [(2, 3)]}, tmp_path / "start")

import pytest

from tests.convert import nets


@pytest.fixture(scope="session")
def plain_model(tmp_path_factory, slow_fixture):
    """A deploy prototxt for 12x12 colour images with no softmax, and its caffemodel."""
    return nets.write_model(tmp_path_factory.mktemp("plain"), nets.format_input_layer() + nets.BODY_LAYERS)

import json
from xml.etree import ElementTree

from tests.convert import nets


def test_allcnn_has_the_shapes_and_memory_that_caffe_reports(run_cli):
    output = run_cli("inspect", "allcnn").stdout
    for fact in ("1x30x50x50", "1x30x25x25", " 1x2 ", "62,312", "705,016 bytes"):
        assert fact in output


def test_a_train_test_net_is_shown_and_drawn_with_shared_weights_counted_once(run_cli, tmp_path):
    shared_layers = [
        nets.format_convolution(name, "data").replace(
            "convolution_param", 'param { name: "w" } convolution_param'
        )
        for name in ("left", "<b>$right$")
    ]
    text = nets.format_layer(
        "pictures", "Data", tops="data label", extra_text="transform_param { crop_size: 12 }"
    )
    text += (
        "".join(shared_layers)
        + nets.format_layer("sum", "Eltwise", "left <b>$right$")
        + nets.format_inner_product("fc", "sum")
    )
    prototxt = nets.write_prototxt(tmp_path, text + nets.format_layer("loss", "SoftmaxWithLoss", "fc label"))
    summary = json.loads(run_cli("inspect", prototxt, "--json", "--draw", tmp_path / "net.svg").stdout)
    layers = {layer["name"]: layer for layer in summary["layers"]}
    assert (layers["left"]["parameters"], layers["<b>$right$"]["parameters"]) == (4 * 27 + 4, 4)
    assert (layers["left"]["reads"], layers["sum"]["shapes"]) == (["pictures"], [[1, 4, 10, 10]])
    assert summary["data_bytes"] == sum(layer["bytes"] for layer in summary["layers"])
    texts = [text.text for text in ElementTree.parse(tmp_path / "net.svg").iterfind(".//{*}text")]
    assert {"<b>$right$", "1x4x10x10", "SoftmaxWithLoss"} <= set(texts)


def test_an_argument_that_is_not_a_net_is_a_usage_error(run_cli):
    assert "not a prototxt" in run_cli("inspect", "nothing", status=2).stderr

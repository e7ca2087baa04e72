import numpy as np
import pytest

from benchside.errors import UsageError
from benchside_convert.caffe.net import CaffeNet
from benchside_training.classifier.recipe import Recipe
from benchside_training.nets.backbones import build_classifier_net, find_backbone
from benchside_training.recipes.reading import find_recipe, read_recipe

pytestmark = pytest.mark.slow

ALLCNN = read_recipe(find_recipe("allcnn"), Recipe)


def test_caffe_reports_the_classic_shapes_and_memory_for_allcnn(tmp_path):
    build_classifier_net(ALLCNN.backbone, ALLCNN.preparation, 2, head="fc")[0].write(
        tmp_path / "net.prototxt"
    )
    with CaffeNet(tmp_path / "net.prototxt") as net:
        assert [(layer.type, *layer.tops.values()) for layer in net.layers] == [
            ("Input", (1, 3, 50, 50)),
            ("Convolution", (1, 30, 50, 50)),
            ("Convolution", (1, 30, 50, 50)),
            ("Pooling", (1, 30, 25, 25)),
            ("InnerProduct", (1, 2)),
            ("Softmax", (1, 2)),
        ]
        assert net.get_memory_bytes() == 705_016


def test_the_loss_is_the_mean_cross_entropy_with_a_soft_target(tmp_path):
    build_classifier_net("allcnn", ALLCNN.preparation, 2, head="fc", batch_size=2)[0].write(
        tmp_path / "net.prototxt"
    )
    target = np.array([[1, 0], [0.3, 0.7]], np.float32)
    with CaffeNet(tmp_path / "net.prototxt") as net:
        outputs = net.forward(
            {"data": np.random.default_rng(0).normal(size=(2, 3, 50, 50)), "target": target}, ["prob", "loss"]
        )
    assert outputs["loss"][0] == pytest.approx(-(target * np.log(outputs["prob"])).sum() / 2, rel=1e-4)


def test_an_unknown_backbone_lists_the_known_ones():
    with pytest.raises(UsageError, match="no backbone 'vgg'; choose from resnet18"):
        find_backbone("vgg")

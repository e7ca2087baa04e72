"""`benchside.load`, as a script or a notebook uses it."""

import base64
import re
import subprocess
import sys

import cv2
import numpy as np
import pytest

import benchside
from benchside.errors import UsageError
from benchside.kinds.smear.synthetic import draw_cell, draw_field


@pytest.fixture(scope="module")
def model(tiny_bundle):
    return benchside.load(tiny_bundle, device="cpu")


def test_a_path_bytes_and_an_rgb_array_get_the_same_answer(model, tmp_path):
    bgr, path = draw_cell("eosinophil"), tmp_path / "cell.png"
    cv2.imwrite(str(path), bgr)
    rgb = bgr[..., ::-1]
    results = [model.classify(item) for item in (path, str(path), path.read_bytes(), rgb, rgb / 255)]
    assert (results[0].id, results[0].status, results[0].label) == ("cell.png", "ok", "eosinophil")
    assert all(item.probabilities == results[0].probabilities for item in results)


def test_a_batch_keeps_its_order_and_a_bad_input_affects_no_other(model, cell_bytes, tmp_path):
    inputs = [
        cell_bytes("blast"),
        b"no image",
        tmp_path / "absent.jpg",
        np.zeros(5),
        cell_bytes("lymphocyte"),
    ]
    results = model.classify(iter(inputs))
    assert [item.label or item.reason for item in results] == [
        "blast",
        "not_an_image",
        "unreadable",
        "unsupported",
        "lymphocyte",
    ]
    stack = np.stack([draw_cell(kind)[..., ::-1] for kind in ("lymphocyte", "blast")])
    assert [item.label for item in model.classify(stack)] == ["lymphocyte", "blast"]


def test_a_directory_of_several_images_is_not_treated_as_one_image(model, cell_bytes, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.jpg").write_bytes(cell_bytes())
    with pytest.raises(UsageError, match="contains 2 images"):
        model.classify(tmp_path)


def test_a_notebook_shows_the_image_with_its_boxes_and_the_name_escaped(model, tmp_path):
    path, field = tmp_path / "<b>.png", draw_field(["blast"], width=640, height=480, um_per_pixel=0.2).pixels
    cv2.imwrite(str(path), field)
    result = model.classify(path)
    rendered_html = result._repr_html_()
    image = cv2.imdecode(
        np.frombuffer(base64.b64decode(re.search(r'base64,(.*?)"', rendered_html)[1]), np.uint8), 1
    )
    x, y, _, height = result.cells[0].box
    assert np.abs(image[y + height // 2, x].astype(int) - field[y + height // 2, x]).max() > 40
    assert "&lt;b&gt;.png" in rendered_html
    path.write_bytes(b"another")
    assert "<img" not in result._repr_html_()


def test_importing_the_package_loads_no_library():
    code = "import sys, benchside; print(*(name in sys.modules for name in ('numpy', 'cv2', 'msgspec')))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False"] * 3

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchside.bundle.bundle import open_bundle
from benchside.errors import UsageError
from benchside.kinds.smear.synthetic import draw_cell
from benchside_training.commands.convert import parse_labels, parse_mean, parse_scale
from tests.convert import nets
from tests.tiny_bundles import LABELS, make_tiny_caffe


def test_a_directory_of_unlabelled_images_fits_a_guard_for_a_third_party_model(run_cli, tmp_path):
    make_tiny_caffe(tmp_path)
    (tmp_path / "cells").mkdir()
    cells = [draw_cell(LABELS[seed % 3], seed=seed, side=64) for seed in range(45)]
    for seed, cell in enumerate(cells):
        cv2.imwrite(tmp_path / "cells" / f"{seed}.png", cell)
    model_options = ["--weights", "weights.caffemodel", "--labels", ",".join(LABELS), "--mean", "150,130,170"]
    run_cli(
        "convert",
        "deploy.prototxt",
        *model_options,
        "--scale",
        "1/64",
        "--data",
        "cells",
        "--out",
        "b",
        cwd=tmp_path,
    )
    answers = nets.classify_as_files(
        open_bundle(tmp_path / "b"), [*cells[:9], nets.make_tinted_images(64, 64)[0]]
    )
    assert all(answer.guarded for answer in answers[:9])
    assert "ok" in [answer.status for answer in answers[:9]]
    assert (answers[9].status, answers[9].reason) == ("rejected", "wrong_kind")
    assert "conv2" in run_cli("inspect", tmp_path / "b").stdout


@pytest.mark.parametrize("content", [b"a b\nc\n", b"\xef\xbb\xbfa b\r\n\r\n c \r\n\r\n", b"a b, c\n"])
def test_a_file_of_labels_is_read_as_editors_save_it(tmp_path, content):
    (tmp_path / "labels.txt").write_bytes(content)
    assert parse_labels(str(tmp_path / "labels.txt")) == ("a b", "c")


@pytest.mark.parametrize("text", ["104,117,123", "104, 117, 123", "[104 117 123]", "(104.0;117;123)"])
def test_a_mean_is_read_as_people_type_it(text):
    assert parse_mean(text).tolist() == [104, 117, 123]


@pytest.mark.parametrize(
    ("parse_option", "text"),
    [
        *((parse_labels, text) for text in ("a", "a,,b", "a,b,a", "missing.txt")),
        *((parse_mean, text) for text in ("", "nan", "1,2,x", "missing.binaryproto")),
        *((parse_scale, text) for text in ("0", "-1", "1/0", "inf", "0,5")),
    ],
)
def test_an_invalid_option_is_rejected_by_name(parse_option, text):
    with pytest.raises(UsageError, match=f"--{parse_option.__name__.removeprefix('parse_')}"):
        parse_option(text)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("0123456789.,;/-e []nai", max_size=9), st.sampled_from([parse_mean, parse_scale]))
def test_any_text_gives_finite_numbers_or_a_usage_error(text, parse_option):
    try:
        assert np.isfinite(parse_option(text)).all()
    except UsageError as error:
        assert text in str(error)

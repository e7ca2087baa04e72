import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchside.errors import DataError
from benchside.kinds.smear.synthetic import draw_field
from benchside_training.datasets.reading import read_dataset
from tests.training.synthetic_images import draw_disc, save_image


def write_annotated_field(root, centres):
    field = np.zeros((400, 600, 3), np.uint8)
    field[100, 500] = field[390, 5] = 255
    save_image(root / "im/Im001_1.tif", field)
    (root / "xyc").mkdir(exist_ok=True)
    (root / "xyc/Im001_1.xyc").write_bytes(centres)
    return root


def test_single_cells_take_their_label_from_the_last_digit(tmp_path):
    save_image(tmp_path / "img/Im001_1.tif", draw_disc())
    save_image(tmp_path / "img/Im131_0.jpg", draw_disc())
    data = read_dataset(tmp_path)
    assert [sample.label for sample in data.samples] == ["all", "normal"]
    assert "no patient ids" in data.warnings[0]


def test_blasts_are_cropped_around_their_centres_and_grouped_by_field(tmp_path):
    samples = read_dataset(write_annotated_field(tmp_path, b"500\t100\r\n5\t390\r\n\r\n")).samples
    assert len(samples) == 2
    assert samples[0].group == samples[1].group
    for sample in samples:
        assert sample.load_image().shape == (257, 257, 3)
        assert sample.load_image()[128, 128, 0] == 255


def test_the_white_cells_of_a_healthy_field_are_found(tmp_path):
    field = draw_field(["lymphocyte", "neutrophil_segmented"], seed=1)
    save_image(write_annotated_field(tmp_path, b"500\t100\n") / "im/Im002_0.jpg", field.pixels)
    boxes = sorted(sample.box for sample in read_dataset(tmp_path).samples if sample.label == "normal")
    centres = sorted((x + width / 2, y + height / 2) for x, y, width, height in field.boxes)
    np.testing.assert_allclose([(x + 128, y + 128) for x, y, *_ in boxes], centres, atol=25)


def test_the_two_overlapping_sets_are_not_read_together(tmp_path):
    save_image(write_annotated_field(tmp_path, b"500\t100\n") / "ALL_IDB2/Im001_1.tif", draw_disc())
    with pytest.raises(DataError, match="give the directory of one"):
        read_dataset(tmp_path)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(line=st.binary(max_size=12) | st.text("0123456789\t -.", max_size=12).map(str.encode))
def test_any_centre_file_is_read_or_refused_by_line(tmp_path_factory, line):
    root = write_annotated_field(tmp_path_factory.mktemp("idb"), b"500\t100\n" + line)
    try:
        assert read_dataset(root).samples[0].box == (372, -28, 257, 257)
    except DataError as error:
        assert "Im001_1.xyc, line" in str(error)

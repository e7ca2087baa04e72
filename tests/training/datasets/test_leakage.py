import cv2
import numpy as np
import pytest

from benchside.errors import DataError, InputRejectedError
from benchside.kinds.smear.synthetic import draw_cell
from benchside_training.datasets.leakage import check_split_leakage
from benchside_training.datasets.samples import Sample
from benchside_training.datasets.split import Split
from tests.training.synthetic_images import save_image

CELLS = [draw_cell("blast", seed=seed) for seed in range(3)]


def make_split(directory, name, image, patient="c"):
    first, second = (
        Sample(save_image(directory / f"{patient_id}.png", CELLS[index]), "blast", patient_id)
        for index, patient_id in enumerate("ab")
    )
    return Split((first,), (second,), (Sample(save_image(directory / name, image), "blast", patient),))


def test_a_split_of_distinct_images_fails_only_if_a_patient_is_in_two_partitions(tmp_path):
    check_split_leakage(make_split(tmp_path, "c.png", CELLS[2]))
    with pytest.raises(DataError, match="patient a is in both train and test"):
        check_split_leakage(make_split(tmp_path, "c.png", CELLS[2], patient="a"))


@pytest.mark.parametrize(
    ("name", "image"),
    [
        ("copy.png", CELLS[0]),
        ("saved-again.jpg", CELLS[0]),
        ("mirrored.bmp", CELLS[0][:, ::-1]),
        ("turned.png", np.rot90(CELLS[0])),
        ("smaller.png", cv2.resize(CELLS[0], (288, 288), interpolation=cv2.INTER_AREA)),
    ],
)
def test_a_duplicate_in_another_partition_stops_the_run(tmp_path, name, image):
    with pytest.raises(DataError, match=f"same image is in both train and test: .*a.png and .*{name}"):
        check_split_leakage(make_split(tmp_path, name, image))


def test_a_damaged_file_is_named_before_training_starts(tmp_path):
    split = make_split(tmp_path, "c.png", CELLS[2])
    (tmp_path / "c.png").write_bytes(b"")
    with pytest.raises(InputRejectedError, match=r"c\.png: the file is empty"):
        check_split_leakage(split)

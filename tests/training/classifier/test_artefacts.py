"""Artefact tables become crops, and a batch marks them for the artefact output."""

import cv2
import msgspec
import numpy as np
import pytest

from benchside.errors import DataError
from benchside.kinds.smear.spec import CellGeometry
from benchside.kinds.smear.synthetic import draw_cell, draw_field
from benchside_training.classifier.artefact_samples import select_artefact_samples
from benchside_training.classifier.batches import BatchSampler
from benchside_training.classifier.recipe import Recipe
from benchside_training.datasets.annotated_fields import read_annotated_fields
from benchside_training.datasets.samples import Sample
from benchside_training.datasets.split import Split
from benchside_training.recipes.reading import find_recipe, read_recipe

ROWS = ["WBC,100,100,160,160", "RBC,150,130,190,170", "Platelet,300,40,310,50", "Parasite,300,200,320,220"]


@pytest.fixture
def table(tmp_path):
    for name in "ab":
        cv2.imwrite(
            str(tmp_path / f"{name}.png"), draw_field([], width=400, height=300, um_per_pixel=0.2).pixels
        )
    rows = [f"{name}.png,{row}" for name in "ab" for row in ROWS]
    (tmp_path / "boxes.csv").write_text("\n".join(["path,class,xmin,ymin,xmax,ymax", *rows]))
    return tmp_path / "boxes.csv"


def test_only_objects_away_from_white_cells_and_outside_held_out_files_are_cropped(table):
    split = Split((), (), (Sample(table.with_name("b.png"), "blast"),))
    (sample,) = select_artefact_samples([table], split, CellGeometry(), seed=0, encoding=None)
    x, y, side, _ = sample.box
    assert (sample.path.name, sample.label, side) == ("a.png", "parasite", pytest.approx(180, rel=0.1))
    assert (x + side / 2, y + side / 2) == pytest.approx((310, 210), abs=1)


def test_a_table_of_points_marks_red_cells(tmp_path):
    (tmp_path / "points.csv").write_text("Path;X;Y\na.png;3;4,5\n")
    assert [field.discs for field in read_annotated_fields(tmp_path / "points.csv", None)] == [
        {"rbc": [(3, 4.5, 0)]}
    ]


def test_an_inverted_box_is_reported_with_its_line(table):
    table.write_text(table.read_text().replace("150,130,190", "190,130,150", 1))
    with pytest.raises(DataError, match="line 3: a coordinate is missing, or a maximum is below"):
        read_annotated_fields(table, None)


def test_artefacts_get_no_label_and_the_other_images_keep_theirs(tmp_path):
    cv2.imwrite(str(tmp_path / "cell.png"), draw_cell("blast", side=180))
    recipe = msgspec.structs.replace(
        read_recipe(find_recipe("leukemia"), Recipe), artefacts=0.5, strangers=0, smoothing=0
    )
    sampler = BatchSampler([Sample(tmp_path / "cell.png", "blast")], ["blast", "other"], recipe)
    batch = sampler(0, np.random.default_rng(0))
    is_artefact = batch["is_artefact"][:, 0] == 1
    assert 8 <= is_artefact.sum() <= 24
    assert np.array_equal(batch["target"], np.where(is_artefact[:, None], 0.5, [1, 0]))

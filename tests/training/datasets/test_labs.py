"""Several labs in one run: how they are read, framed and split."""

import cv2
import pytest

from benchside.errors import DataError, UsageError
from benchside.kinds.smear.spec import CellGeometry
from benchside.kinds.smear.synthetic import draw_cell, draw_field
from benchside_training.classifier.batches import compute_sampling_probabilities
from benchside_training.datasets.framing import frame_dataset
from benchside_training.datasets.labs import resolve_lab_names, split_by_lab
from benchside_training.datasets.reading import read_dataset
from benchside_training.datasets.samples import Sample
from benchside_training.datasets.split import split_by_patient


def write_dataset(directory, images, header="path,label", cells="blast"):
    directory.mkdir()
    for index, image in enumerate(images):
        cv2.imwrite(str(directory / f"{index}.png"), image)
    rows = [header, *(f"{index}.png,{cells}" for index in range(len(images)))]
    (directory / "labels.csv").write_text("\n".join(rows))
    return directory


def make_samples(tmp_path, lab, patient_count, prefix=None):
    ids = [f"{prefix or lab}{index % patient_count}" if patient_count else "" for index in range(60)]
    return [
        Sample(tmp_path / lab / str(row), "ab"[row % 2], patient, lab=lab) for row, patient in enumerate(ids)
    ]


def test_a_dataset_that_names_no_lab_is_its_own_lab(tmp_path):
    cell = [draw_cell("blast", side=40)]
    named = write_dataset(tmp_path / "one", cell, "path,label,Lab,µm/pixel", "blast,North,0.14")
    data = read_dataset(named, write_dataset(tmp_path / "two", cell, cells="Blast"))
    assert [(sample.lab, sample.um_per_pixel) for sample in data.samples] == [("North", 0.14), ("two", None)]
    assert (data.root, len(data.labels)) == (tmp_path, 1)
    with pytest.raises(DataError, match="in two of the data sets"):
        read_dataset(named, named)


def test_a_scale_in_another_unit_is_refused_by_its_line(tmp_path):
    directory = write_dataset(
        tmp_path / "one", [draw_cell("blast", side=40)], "path,label,um_per_pixel", "blast,140"
    )
    with pytest.raises(DataError, match="line 2: um_per_pixel is 140, but must be in micrometres"):
        read_dataset(directory)


@pytest.mark.slow
def test_cells_of_any_scale_and_fields_of_one_cell_get_the_same_frame(tmp_path):
    def draw_field_pixels(kinds, seed):
        return draw_field(kinds, seed=seed, width=480, height=360, um_per_pixel=0.2).pixels

    enlarged = [cv2.resize(draw_cell("blast", seed=seed)[30:-30, 30:-30], (600, 600)) for seed in range(4)]
    fields = [
        draw_field_pixels(["blast"], 0),
        draw_field_pixels(["blast"], 1),
        draw_field_pixels(["blast", "blast"], 2),
    ]
    datasets = write_dataset(tmp_path / "fine", enlarged), write_dataset(tmp_path / "wide", fields)
    data = frame_dataset(read_dataset(*datasets), CellGeometry())
    assert [sample.um_per_pixel for sample in data.samples] == pytest.approx([0.05] * 4 + [0.2] * 2, rel=0.1)
    for image in (cv2.resize(sample.load_image(), (360, 360)) for sample in data.samples):
        assert (image[130:230, 130:230, 1] < 115).mean() > 0.95
        assert (image[70:80, 170:190, 1] > 115).mean() > 0.8
    assert "1 labelled fields do not show exactly one" in data.warnings[-1]


def test_another_lab_moves_no_patient_and_a_lab_without_ids_gets_no_test(tmp_path):
    home_samples, anonymous_samples = make_samples(tmp_path, "own", 12), make_samples(tmp_path, "nameless", 0)
    split = split_by_lab(home_samples + anonymous_samples, (), seed=0)
    assert split.test == split_by_patient(home_samples).test
    assert {sample.lab for sample in split.validation} == {"own", "nameless"}


def test_a_held_out_lab_is_all_test_and_its_patients_are_never_trained_on(tmp_path):
    home_samples, held_out_samples = (
        make_samples(tmp_path, "own", 12, "p"),
        make_samples(tmp_path, "away", 2, "p"),
    )
    split = split_by_lab(
        home_samples + held_out_samples, resolve_lab_names(home_samples + held_out_samples, ["Away"]), seed=0
    )
    assert set(held_out_samples) <= set(split.test)
    assert not {"p0", "p1"} & {sample.patient for sample in split.train + split.validation}
    with pytest.raises(UsageError, match="no lab 'west'; its labs are away, own"):
        resolve_lab_names(home_samples + held_out_samples, ["west"])


def test_labs_that_share_a_patient_keep_that_patient_in_one_partition(tmp_path):
    split = split_by_lab(
        make_samples(tmp_path, "a", 12, "p") + make_samples(tmp_path, "b", 7, "p"), (), seed=0
    )
    patient_sets = [
        {sample.patient for sample in partition} for partition in (split.train, split.validation, split.test)
    ]
    assert sum(map(len, patient_sets)) == 12


def test_balance_equalises_labs_as_well_as_labels(tmp_path):
    samples = make_samples(tmp_path, "large", 0) + make_samples(tmp_path, "small", 0)[:6]
    assert compute_sampling_probabilities(samples, 1, 0)[60:].sum() == pytest.approx(0.5)

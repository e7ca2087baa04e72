import cv2
import numpy as np
import pytest

from benchside.errors import DataError
from benchside.kinds.smear.detection import maps
from benchside_training.trainers.detector.annotations import AnnotationTable
from benchside_training.trainers.detector.batches import DetectorBatches
from benchside_training.trainers.detector.recipe import DetectorDataset

HEADER = "path,class,xmin,ymin,xmax,ymax\n"


def load_image(directory, table, **options):
    pixels = np.full((300, 400, 3), 230, np.uint8)
    cv2.circle(pixels, (260, 120), 40, (60, 20, 60), cv2.FILLED)
    cv2.imwrite(str(directory / "a.png"), pixels)
    (directory / "boxes.csv").write_text(table)
    dataset = DetectorDataset(table="boxes.csv", annotation="fields", weight=1, **options)
    annotations = AnnotationTable(directory, dataset, None)
    [image] = annotations.load_images(annotations.samples)
    return image


def test_boxes_become_discs_at_the_stored_scale(tmp_path):
    rows = "a.png,WBC,220,80,300,160\na.png,rbc,0,0,20,20\na.png,parasite,40,40,60,60\n"
    image = load_image(tmp_path, HEADER + rows, um_per_pixel=0.1)
    assert (image.pixels.shape, image.um_per_pixel) == ((150, 200, 3), 0.2)
    assert image.white_cells.tolist() == [[130, 60, 40]]
    assert (image.red_cells.tolist(), image.distractors.tolist()) == ([[5, 5, 10]], [[25, 25, 10]])


@pytest.mark.parametrize(
    ("row", "options", "message"),
    [
        ("a.png,WBC,300,80,220,160", {"um_per_pixel": 0.1}, "a maximum is below its minimum"),
        ("a.png,WBC,,80,220,160", {"um_per_pixel": 0.1}, "a coordinate is missing"),
        ("a.png,Lymph,220,80,300,160", {"um_per_pixel": 0.1}, "the class 'Lymph' is unknown"),
        ("a.png,WBC,220,80,300,160", {}, "states no scale"),
    ],
)
def test_an_invalid_table_is_refused(tmp_path, row, options, message):
    with pytest.raises(DataError, match=message):
        load_image(tmp_path, HEADER + row, **options)


def test_the_targets_follow_the_cells_through_augmentation_and_pasting(tmp_path):
    image = load_image(tmp_path, HEADER + "a.png,WBC,220,80,300,160", um_per_pixel=0.1)
    batch, cell_counts = DetectorBatches([[image]], [1], 60)(0, np.random.default_rng(0)), []
    for crop, targets, mask in zip(batch["data"], batch["targets"], batch["loss_mask"], strict=True):
        brightness = crop.mean(axis=0)
        is_cell = brightness < (brightness.min() + brightness.max()) / 2
        cell_pixels = np.argwhere(is_cell)
        if cell_pixels.min() == 0 or cell_pixels.max() == len(brightness) - 1:
            continue
        peaks = maps.find_peaks(targets[maps.WHITE] - 0.5, 0.5, window=3)
        cell_counts.append(len(peaks))
        assert all(is_cell[tuple(peak * maps.STRIDE + maps.STRIDE // 2)] for peak in peaks)
        assert not (targets[maps.RED] * mask[maps.RED]).any()
        if len(peaks) == 1:
            peak = tuple(peaks[0])
            assert (np.add(peak, 0.5) * maps.STRIDE) == pytest.approx(
                cell_pixels.mean(axis=0), abs=maps.STRIDE
            )
            diameter = maps.UNIT_DIAMETER * np.exp(
                targets[maps.LOG_DIAMETER][peak] / mask[maps.LOG_DIAMETER][peak]
            )
            assert diameter == pytest.approx(2 * np.sqrt(len(cell_pixels) / np.pi), rel=0.2)
    assert cell_counts.count(1) >= 10 and cell_counts.count(2) >= 2


@pytest.mark.parametrize(
    ("name", "white_count"),
    [("Leukocytes", 1), ("white blood cell", 1), ("Band neutrophil", 1), ("Platelets", 0)],
)
def test_a_class_is_read_under_its_usual_names(tmp_path, name, white_count):
    image = load_image(tmp_path, f"{HEADER}a.png,{name},220,80,300,160", um_per_pixel=0.1)
    assert (len(image.white_cells), len(image.distractors)) == (white_count, 1 - white_count)

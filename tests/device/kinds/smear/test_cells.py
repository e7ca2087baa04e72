from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from benchside.imaging.decode import read_image
from benchside.kinds.smear.detection.detector import load_bundled_detector
from benchside.kinds.smear.detection.framing import frame_cells
from benchside.kinds.smear.detection.image_ops import build_square_box
from benchside.kinds.smear.detection.slide_image import SlideImage
from benchside.kinds.smear.spec import CellGeometry, FieldOptions
from benchside.kinds.smear.synthetic import CELL_TYPES, draw_field
from tests.detection_metrics import compute_iou, count_matches


def frame_field(pixels):
    geometry = CellGeometry(um_per_pixel=0.1, cell_side=360)
    return frame_cells(load_bundled_detector(), SlideImage(pixels), geometry, FieldOptions(layout="field"))


def detect_cells(pixels):
    return frame_field(pixels).cells


def assert_all_detected(pixels, boxes):
    detected_boxes = [cell.box for cell in detect_cells(pixels)]
    assert count_matches(boxes, detected_boxes) == len(boxes) == len(detected_boxes)


@pytest.fixture(scope="module")
def synthetic_field():
    return draw_field(CELL_TYPES, width=640, height=480, um_per_pixel=0.2)


@pytest.mark.parametrize("scale", [0.05, 0.1, 0.27, 0.6])
def test_scale_and_cells_are_found_at_any_magnification(scale):
    field = draw_field(
        CELL_TYPES, seed=1, width=round(90 / scale), height=round(70 / scale), um_per_pixel=scale
    )
    assert frame_field(field.pixels).um_per_pixel == pytest.approx(scale, rel=0.1)
    assert_all_detected(field.pixels, field.boxes)


@pytest.mark.parametrize("channel_gains", [(0.5, 0.5, 0.5), (1.2, 1, 0.8), (0.75, 1, 1)])
def test_detection_is_invariant_to_illumination(synthetic_field, channel_gains):
    assert_all_detected((synthetic_field.pixels * channel_gains).astype(np.uint8), synthetic_field.boxes)


def test_detection_is_invariant_to_vignetting_and_a_black_surround(synthetic_field):
    framed = cv2.copyMakeBorder(
        synthetic_field.pixels, 160, 160, 80, 80, cv2.BORDER_CONSTANT, value=(6, 4, 5)
    )
    radius = np.hypot(*(np.indices(framed.shape[:2]) - 400)) / 400
    dimmed = (framed * (1 - 0.15 * radius**2)[..., None]).astype(np.uint8)
    assert_all_detected(
        dimmed, [(x + 80, y + 160, width, height) for x, y, width, height in synthetic_field.boxes]
    )


@pytest.mark.parametrize(
    ("kind", "spacing"),
    [
        ("blast", 84),
        ("lymphocyte", 56),
        ("neutrophil_segmented", 66),
        ("blast", 72),
        ("lymphocyte", 43),
    ],
)
def test_touching_cells_are_split(kind, spacing):
    centres = [(200, 170), (200 + spacing, 170), (200 + spacing / 2, 170 + spacing * 0.87)]
    field = draw_field([kind] * 3, width=480, height=400, um_per_pixel=0.2, positions=centres)
    assert_all_detected(field.pixels, field.boxes)


def test_platelets_specks_and_dust_are_ignored():
    pixels = draw_field([], width=640, height=480, um_per_pixel=0.2).pixels
    cv2.circle(pixels, (100, 100), 9, (110, 20, 70), cv2.FILLED)
    cv2.circle(pixels, (300, 300), 30, (40, 45, 50), cv2.FILLED)
    assert detect_cells(pixels) == []


def test_a_cell_that_crosses_the_image_border_is_marked_cut_off():
    field = draw_field(
        ["blast"] * 2, width=480, height=400, um_per_pixel=0.2, positions=[(12, 200), (300, 44)]
    )
    clipped_cell, complete_cell = sorted(detect_cells(field.pixels), key=lambda cell: cell.box)
    assert (clipped_cell.cut_off, complete_cell.cut_off, clipped_cell.box[0]) == (True, False, 0)
    assert compute_iou(complete_cell.box, field.boxes[1]) > 0.7


def test_a_crop_at_the_edge_keeps_its_cell_centred():
    pixels = np.full((20, 30, 3), (7, 8, 9), np.uint8)
    pixels[1, 28] = 255
    crop = SlideImage(pixels).render(build_square_box((27, 0, 3, 3), 11), 11, 11)
    assert (crop.shape, crop[5, 5].tolist(), crop[0, 10].tolist()) == ((11, 11, 3), [255] * 3, [7, 8, 9])


@pytest.mark.slow
@pytest.mark.parametrize("vignette_strength", [0, 0.25, 0.5])
def test_an_eyepiece_with_a_dark_rim_shows_the_same_cells_at_the_same_scale(vignette_strength):
    centres = [(400, 400), (150, 330), (560, 640)]
    field = draw_field(["blast"] * 3, width=800, height=800, um_per_pixel=0.2, positions=centres)
    radius = (np.hypot(*(np.indices((800, 800)) - 400)) / 396)[..., None]
    disc = field.pixels * (1 - vignette_strength * radius**2) * np.clip((1 - radius) / 0.015, 0, 1)
    pixels = np.pad(disc, ((40, 40), (150, 150), (0, 0))).astype(np.uint8)
    assert_all_detected(pixels, [(x + 150, y + 40, width, height) for x, y, width, height in field.boxes])
    framing = frame_field(pixels)
    assert framing.um_per_pixel == pytest.approx(0.2, rel=0.1)
    assert framing.image.is_occluded((140, 400, 80, 80)) and not framing.image.is_occluded((510, 400, 80, 80))


@pytest.mark.parametrize("exposure", [1, 0.3])
@pytest.mark.parametrize("box", [(0, 0, 640, 480), (500, 300, 120, 90)])
def test_an_illumination_gradient_is_flattened_and_a_dark_field_stays_dark(synthetic_field, exposure, box):
    shaded = (synthetic_field.pixels * np.linspace(exposure, 0.6 * exposure, 640)[:, None]).astype(np.uint8)
    x, y, width, height = box
    expected = synthetic_field.pixels[y : y + height, x : x + width] * float(exposure)
    corrected = SlideImage(shaded).correct_illumination().render(box, width, height)
    assert np.abs(corrected - expected).mean() < 8 * exposure


def test_an_evenly_lit_field_is_not_changed(synthetic_field):
    image = SlideImage(synthetic_field.pixels).correct_illumination()
    assert np.array_equal(image.render(image.box, *image.size), synthetic_field.pixels)


def test_a_reduced_image_is_decoded_again_only_for_a_region_that_needs_its_pixels(synthetic_field):
    pixels, decode_full_size = synthetic_field.pixels, Mock(return_value=synthetic_field.pixels)
    image = SlideImage(
        cv2.resize(pixels, (320, 240), interpolation=cv2.INTER_AREA), (640, 480), decode_full_size
    )
    assert np.array_equal(image.render((100, 60, 80, 80), 40, 40), image.pixels[30:70, 50:90])
    decode_full_size.assert_not_called()
    for _ in range(2):
        assert np.array_equal(image.render((100, 60, 80, 80), 80, 80), pixels[60:140, 100:180])
    decode_full_size.assert_called_once()


def test_real_erythroblasts_are_found_despite_their_red_cell_shape(shared_data):
    paths = sorted((shared_data / "pbc-barcelona/images/erythroblast").iterdir())[:40]
    assert sum(bool(detect_cells(read_image(path))) for path in paths) >= 39


def test_the_scale_of_a_wide_field_is_found(synthetic_field):
    assert frame_field(np.tile(synthetic_field.pixels, (1, 5, 1))).um_per_pixel == pytest.approx(0.2, rel=0.1)

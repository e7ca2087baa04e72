import io

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from benchside.bundle.bundle import open_bundle
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from benchside.errors import InputRejectedError
from benchside.imaging.decode import decode_image, read_image
from benchside.imaging.overlay import draw_overlay
from benchside.imaging.preprocessing import resize_image
from benchside.inference.analysis import analyse_bytes
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.inference.options import AnalysisOptions
from benchside.kinds.smear import analysis as fields
from benchside.kinds.smear.detection.framing import frame_cells
from benchside.kinds.smear.detection.slide_image import SlideImage
from benchside.kinds.smear.spec import FieldOptions
from benchside.kinds.smear.synthetic import draw_cell, draw_field
from benchside_training.datasets.annotated_fields import read_annotated_fields
from tests.detection_metrics import compute_iou, count_found, count_matches, score_bccd

KINDS = ["blast", "lymphocyte", "eosinophil"]


@pytest.fixture(scope="module")
def model(tiny_bundle):
    return load_model(open_bundle(tiny_bundle), LocalBackend(thread_count=1))


@pytest.fixture(scope="module")
def leukemia_model():
    return load_model(open_bundle(BUNDLED_MODELS_DIRECTORY / "leukemia"), LocalBackend(thread_count=1))


def analyse_image(model, image, **options):
    return fields.analyse_field(model, image, AnalysisOptions(fields=FieldOptions(**options)))


def draw_field_at_scale(scale, kinds=KINDS, **draw_options):
    return draw_field(
        kinds, width=round(90 / scale), height=round(66 / scale), um_per_pixel=scale, **draw_options
    )


@pytest.mark.parametrize("scale", [0.06, 0.1, 0.2])
def test_each_cell_gets_its_own_label_at_any_magnification(model, scale):
    synthetic_field = draw_field_at_scale(scale)
    answer = analyse_image(model, synthetic_field.pixels)
    labels = [
        max(answer.cells, key=lambda cell: compute_iou(cell.box, box)).label for box in synthetic_field.boxes
    ]
    assert (labels, len(answer.cells), answer.label, answer.probabilities) == (KINDS, 3, None, None)
    assert answer.size == synthetic_field.pixels.shape[1::-1]
    assert (answer.status == "ok") == all(cell.status == "ok" for cell in answer.cells)


def test_a_field_with_one_centred_cell_is_still_a_field(model):
    for width, height in ((640, 480), (800, 800)):
        synthetic_field = draw_field(
            ["blast"], width=width, height=height, positions=[(width / 2, height / 2)]
        )
        assert len(analyse_image(model, synthetic_field.pixels).cells) == 1


def test_a_single_cell_stays_a_single_cell_with_a_neighbour_or_at_another_size(model):
    crowded = draw_field(["lymphocyte", "blast"], width=360, height=363, positions=[(180, 180), (330, 60)])
    assert analyse_image(model, crowded.pixels) is None
    for side in (128, 720):
        answer = analyse_image(model, resize_image(draw_cell("blast"), side, side))
        assert (answer.cells, answer.label, answer.um_per_pixel) == (None, "blast", None)


@pytest.mark.parametrize("kind", KINDS)
def test_a_single_cell_beside_the_centre_is_cropped_around_itself(model, kind):
    image = draw_field([kind], width=440, height=440, positions=[(280, 275)]).pixels
    answer = analyse_image(model, image)
    assert (answer.cells, answer.label, answer.status) == (None, kind, "ok")


def test_a_tight_crop_does_not_make_a_lymphocyte_a_confident_blast(model):
    answer = analyse_image(model, draw_cell("lymphocyte")[80:280, 80:280])
    assert answer.cells is None
    assert answer.label == "lymphocyte" or answer.status == "uncertain"


def test_a_cell_of_unknown_scale_is_ok_only_if_its_label_holds_at_every_likely_scale(model, monkeypatch):
    monkeypatch.setattr("benchside.kinds.smear.detection.framing._MIN_RED_CELLS", 1000)
    monkeypatch.setattr(model.guard.image_checker, "check_measurements", lambda *_: None)

    def analyse_tight_crop(kind):
        return analyse_image(model, resize_image(draw_cell(kind)[50:-50, 50:-50], 400, 400))

    assert (analyse_tight_crop("eosinophil").status, analyse_tight_crop("eosinophil").label) == (
        "ok",
        "eosinophil",
    )
    assert analyse_tight_crop("lymphocyte").reason == "unknown_scale"


def test_the_config_can_force_the_layout_and_set_the_scale(model):
    assert len(analyse_image(model, draw_cell("blast"), layout="field").cells) == 1
    assert analyse_image(model, draw_field_at_scale(0.2).pixels, layout="cell") is None
    assert analyse_image(model, draw_field_at_scale(0.2).pixels, um_per_pixel=0.21).um_per_pixel == 0.21


def test_without_red_cells_the_scale_is_a_guess_unless_it_is_stated(model):
    background = np.full((480, 640, 3), (203, 228, 254), np.uint8)
    inside = np.hypot(*(np.indices((360, 360)) - 180)) < 76
    background[60:420, 30:390][inside] = draw_cell("blast")[inside]
    guessed, stated = (
        frame_cells(
            model.networks, SlideImage(background), model.manifest.fields, FieldOptions(um_per_pixel=scale)
        )
        for scale in (None, 0.1)
    )
    assert (guessed.red_cell_count, len(guessed.cells), len(guessed.scale_bounds)) == (0, 1, 2)
    assert (stated.um_per_pixel, stated.scale_bounds) == (0.1, ())


def test_a_field_reports_its_red_cells(model):
    small, large = (
        analyse_image(model, draw_field([], width=width, height=400, um_per_pixel=0.2).pixels).red_cells
        for width in (600, 1200)
    )
    assert small > 20 and large == pytest.approx(2 * small, rel=0.2)


def test_too_low_a_magnification_makes_every_cell_uncertain(leukemia_model):
    answer = analyse_image(leukemia_model, draw_field_at_scale(0.5).pixels)
    assert [cell.reason for cell in answer.cells] == ["low_magnification"] * 3
    assert (answer.status, answer.reason) == ("uncertain", "uncertain_cells")


def test_a_cell_that_is_cut_off_makes_the_field_uncertain(model):
    answer = analyse_image(model, draw_field_at_scale(0.2, ["blast"], positions=[(10, 150)]).pixels)
    assert (answer.status, answer.cells[0].reason) == ("uncertain", "cut_off")


@pytest.mark.parametrize("size", [(360, 360), (640, 480)])
def test_red_cells_alone_are_never_ok(model, size):
    for seed in range(5):
        answer = analyse_image(model, draw_field([], seed=seed, width=size[0], height=size[1]).pixels)
        assert (answer.status, answer.reason) == ("uncertain", "no_cells")


def test_a_field_with_too_many_cells_is_refused(model, monkeypatch):
    monkeypatch.setattr("benchside.kinds.smear.detection.detector.MAX_CELLS", 2)
    with pytest.raises(InputRejectedError, match="over 2 white cells"):
        analyse_image(model, draw_field_at_scale(0.2).pixels)


@settings(derandomize=True, deadline=None, database=None, max_examples=80)
@given(
    st.integers(1, 500),
    st.integers(1, 500),
    st.integers(1, 30),
    st.sampled_from(["auto", "field"]),
    st.sampled_from([None, 0.02, 0.1, 10]),
)
def test_noise_of_any_size_is_answered_and_never_ok(model, width, height, noise_side, layout, scale):
    coarse = np.random.default_rng(width).integers(0, 256, (noise_side, noise_side, 3), np.uint8)
    image = cv2.resize(coarse, (width, height))
    options = AnalysisOptions(fields=FieldOptions(layout=layout, um_per_pixel=scale))
    answer = analyse_bytes(model, cv2.imencode(".bmp", image)[1].tobytes(), options)
    assert answer.status == "uncertain" or answer.reason in ("too_many_cells", "wrong_kind")


def test_the_overlay_boxes_each_cell_on_a_copy(model):
    pixels = draw_field_at_scale(0.2).pixels
    answer = analyse_image(model, pixels)
    changed = (draw_overlay(pixels, answer) != pixels).any(axis=2)
    for x, y, width, height in (cell.box for cell in answer.cells):
        assert changed[y + height // 2, x] and changed[y + height // 2, x + width]
    assert changed.mean() < 0.15


def test_real_fields_meet_the_targets(leukemia_model, shared_data):
    score = score_bccd(leukemia_model, shared_data, step=3)
    assert score.recall >= 0.97 and score.precision >= 0.97 and score.confident_blasts <= 0.02


@pytest.mark.parametrize(("name", "step"), [("deepapl-jhu", 10), ("pbc-barcelona", 5)])
def test_real_single_cells_stay_single(model, shared_data, name, step):
    for path in sorted((shared_data / name / "images").glob("*/*"))[::step]:
        answer = analyse_image(model, read_image(path))
        assert answer is None or answer.cells is None, path


@pytest.mark.parametrize(("scale", "orientation"), [(0.044, 1), (0.044, 6), (0.12, 1)])
def test_a_large_jpeg_gives_the_cells_of_its_full_size_pixels(leukemia_model, scale, orientation):
    pixels = cv2.resize(
        draw_field(
            KINDS, width=round(2051 * scale / 0.2), height=round(1501 * scale / 0.2), um_per_pixel=0.2
        ).pixels,
        (2051, 1501),
    )
    exif, jpeg = Image.Exif(), io.BytesIO()
    exif[274] = orientation
    Image.fromarray(pixels[..., ::-1]).save(jpeg, "JPEG", quality=95, exif=exif)
    expected = analyse_image(leukemia_model, decode_image(jpeg.getvalue()))
    answer = analyse_bytes(leukemia_model, jpeg.getvalue(), AnalysisOptions())
    assert (answer.size, len(answer.cells)) == (expected.size, len(KINDS))
    assert answer.um_per_pixel == pytest.approx(expected.um_per_pixel, rel=0.04)
    assert count_matches([cell.box for cell in expected.cells], [cell.box for cell in answer.cells]) == len(
        KINDS
    )


def test_a_field_omits_an_object_only_if_the_network_is_sure_that_it_is_an_artefact(model, monkeypatch):
    log_odds, infer = iter([-5, 1, 5]), model.infer

    def infer_with_artefact_output(images):
        return [
            outputs._replace(arrays={**outputs.arrays, "artefact": np.float32([next(log_odds)])})
            for outputs in infer(images)
        ]

    pixels = draw_field_at_scale(0.1).pixels
    boxes = [cell.box for cell in analyse_image(model, pixels).cells]
    monkeypatch.setattr(model, "infer", infer_with_artefact_output)
    cells = analyse_image(model, pixels).cells
    assert [cell.box for cell in cells] == boxes[:2] and cells[1].status == "uncertain"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("colour", "max_doubtful_boxes"),
    [((255, 0, 0), 1), ((200, 0, 200), 0), ((110, 30, 90), 0), ((0, 0, 255), 0), ((0, 200, 0), 0)],
)
@pytest.mark.parametrize("ticks", [False, True])
def test_a_coloured_scale_bar_and_its_caption_are_not_counted(
    leukemia_model, colour, max_doubtful_boxes, ticks
):
    field = draw_field(["lymphocyte"], width=640, height=480, um_per_pixel=0.2, positions=[(350, 420)])
    cv2.rectangle(field.pixels, (410, 440), (610, 458), colour, cv2.FILLED)
    cv2.putText(field.pixels, "40 um", (420, 420), cv2.FONT_HERSHEY_SIMPLEX, 1.8, colour, 9)
    for x in (410, 606) if ticks else ():
        cv2.rectangle(field.pixels, (x, 432), (x + 4, 466), colour, cv2.FILLED)
    cells = analyse_image(leukemia_model, field.pixels).cells
    extra_cells = [cell for cell in cells if not count_matches(field.boxes, [cell.box])]
    assert len(cells) - 1 == len(extra_cells) <= max_doubtful_boxes
    assert all(cell.status == "uncertain" for cell in extra_cells)


def test_deeply_stained_red_cells_are_not_white_cells(leukemia_model, shared_data):
    pixels = read_image(shared_data / "deepapl-jhu/overviews/Patient_85_overview.jpg")[900:2100, 900:2100]
    answer = analyse_image(leukemia_model, pixels, layout="field")
    assert answer.red_cells > 200 and answer.cells == []


def test_no_malaria_parasite_is_an_ok_cell_and_few_get_a_box(leukemia_model, shared_data):
    parasite_cells = []
    for field in read_annotated_fields(shared_data / "mp-idb-malaria/boxes.csv", None):
        boxes = [(x - size / 2, y - size / 2, size, size) for x, y, size in field.discs["parasite"]]
        cells = analyse_image(leukemia_model, field.sample.load_image()).cells
        parasite_cells += [cell for cell in cells if count_found(boxes, [cell.box])]
    assert len(parasite_cells) <= 6 and all(cell.status == "uncertain" for cell in parasite_cells)

import cv2
import pytest

from benchside.bundle.bundle import open_bundle
from benchside.inference.analysis import analyse_bytes
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.inference.options import AnalysisOptions
from benchside.kinds.smear.synthetic import draw_field


@pytest.fixture(scope="module")
def field_answers(tiny_bundle):
    """The answers for two overlapping fields and one unrelated field."""
    model = load_model(open_bundle(tiny_bundle), LocalBackend(thread_count=1))
    slide, unrelated = (draw_field(["lymphocyte"] * 8, seed=seed, width=1800, height=900) for seed in (1, 2))
    parts = slide.pixels, cv2.convertScaleAbs(slide.pixels[7:, 601:], alpha=0.96), unrelated.pixels
    return [
        analyse_bytes(model, cv2.imencode(".jpg", part)[1].tobytes(), AnalysisOptions()) for part in parts
    ]


def count_whole_cells(answer):
    return sum(cell.reason != "cut_off" for cell in answer.cells)


def test_a_cell_in_two_overlapping_fields_counts_once(journal_builder, field_answers):
    for answer in field_answers:
        journal_builder.add_result(answer)
    count = journal_builder.update_counts()["S1"]
    assert count["repeats"] >= count_whole_cells(field_answers[1]) >= 3
    assert sum(cell.state != "repeat" for cell in journal_builder.get_cells() if cell.image_id != 2) == 16


def test_a_reviewer_can_count_a_duplicate_anyway(journal_builder, field_answers):
    for answer in field_answers[:2]:
        journal_builder.add_result(answer)
    before = journal_builder.update_counts()["S1"]
    duplicate = next(cell for cell in journal_builder.get_cells() if cell.state == "repeat")
    assert (
        sum(journal_builder.review_cells([duplicate.id], "confirm").counts.values())
        == sum(before["counts"].values()) + 1
    )


def test_a_retaken_field_replaces_its_file_and_each_cell_still_counts_once(journal_builder, field_answers):
    for index, name in [(0, "a"), (1, "b"), (0, "a"), (2, "b")]:
        journal_builder.add_result(field_answers[index], name=name)
    assert journal_builder.update_counts()["S1"]["replaced_images"] == 1
    cut_off_count = len(field_answers[1].cells) - count_whole_cells(field_answers[1])
    assert 16 <= sum(cell.state != "repeat" for cell in journal_builder.get_cells()) <= 16 + cut_off_count

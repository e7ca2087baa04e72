"""Which frames of a moving slide are taken as fields."""

import cv2
import numpy as np
import pytest

from benchside.kinds.smear.capture.selection import FieldSelector
from benchside.kinds.smear.synthetic import draw_field
from tests.videos import FRAMES_PER_S, iter_slide_frames


@pytest.fixture(scope="module")
def slide():
    return draw_field([], width=900, height=300, um_per_pixel=0.2).pixels


def select_frames(frames):
    selector = FieldSelector()
    return [selector.select_frame(frame, index / FRAMES_PER_S) for index, frame in enumerate(frames)]


def count_taken(frames):
    return sum(selection.is_taken for selection in select_frames(frames))


def test_a_revisit_gives_its_field_and_shift_and_a_larger_move_is_a_new_field(slide):
    selections = select_frames([slide[:, left : left + 400] for left in (40, 500, 20, 160) for _ in range(3)])
    assert [(selection.state, selection.field_index) for selection in selections[2::3]] == [
        *(("taken", 1), ("taken", 2), ("revisited", 1), ("taken", 3))
    ]
    assert selections[8].shift == pytest.approx((20 / 400, 0), abs=0.005)


def test_nothing_is_taken_in_motion_out_of_focus_or_from_bare_glass(slide):
    field = slide[:, :400]
    glass = np.random.default_rng(0).integers(200, 215, field.shape, np.uint8)
    assert count_taken([slide[:, left : left + 400] for left in range(0, 60, 4)]) == 0
    for frame in (cv2.blur(field, (13, 1)), cv2.GaussianBlur(field, (0, 0), 5), glass, np.zeros_like(field)):
        assert count_taken([frame] * 5) == 0
    assert FieldSelector().select_frame(glass, 0, is_forced=True).is_taken


def test_a_field_is_taken_once_the_focus_has_settled(slide):
    sigmas = 6, 4, 3, 2.2, 1.6, 1, 0.3, 0.3, 0.3, 0.3
    selections = select_frames([cv2.GaussianBlur(slide[:, :400], (0, 0), sigma) for sigma in sigmas])
    assert [sigma for sigma, selection in zip(sigmas, selections, strict=True) if selection.is_taken] == [0.3]


def test_an_eyepieces_rim_and_dust_do_not_make_two_fields_the_same(slide):
    mask = cv2.circle(np.zeros((300, 400, 3), np.uint8), (200, 150), 150, (255, 255, 255), -1)
    cv2.circle(mask, (180, 120), 8, (0, 0, 0), -1)
    assert count_taken([slide[:, left : left + 400] & mask for left in (0, 450, 0) for _ in range(3)]) == 2


def test_twenty_real_fields_are_each_taken_once(shared_data):
    fields = [cv2.imread(str(path)) for path in sorted((shared_data / "bccd/images").iterdir())[::14][:20]]
    assert count_taken(iter_slide_frames(fields, [*range(20), 3, 19, 0, 11, 7])) == 20

"""From logits to an answer, with fixed thresholds and with no guard at all."""

import math

import msgspec
import numpy as np
import pytest

from benchside.bundle.guard import CriticalLabel, GuardConfig
from benchside.errors import InputRejectedError
from benchside.guard.prediction_guard import PredictionGuard
from benchside.kinds.smear.synthetic import draw_cell

LABELS = ("blast", "lymphocyte", "monocyte")
CELL = draw_cell("blast", side=64)
GUARD = GuardConfig(
    min_confidence=0.7, critical=CriticalLabel(label="blast", limit=0.05, limits={"monocyte": 0.01})
)


def evaluate_probabilities(probabilities, guard, image=CELL):
    logits = np.log(np.array(probabilities, np.float32)) + 500
    return PredictionGuard(LABELS, guard, {}).evaluate_prediction(image, {"logits": logits})


def test_without_a_guard_the_answer_is_the_softmax_and_is_marked_unguarded():
    answer = evaluate_probabilities([0.2, 0.7, 0.1], None)
    assert (answer.status, answer.label, answer.guarded, answer.reason) == ("ok", "lymphocyte", False, None)
    assert list(answer.probabilities.values()) == pytest.approx([0.2, 0.7, 0.1], abs=1e-4)


@pytest.mark.parametrize("guard", [None, GUARD])
@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 255, 255), (200, 30, 120)])
def test_a_blank_image_is_uncertain_however_confident_the_network_is(guard, colour):
    answer = evaluate_probabilities([0.998, 0.001, 0.001], guard, np.full((64, 64, 3), colour, np.uint8))
    assert (answer.status, answer.reason, answer.label) == ("uncertain", "blank", "blast")


@pytest.mark.parametrize(
    ("probabilities", "reason"),
    [
        ([0.04, 0.90, 0.06], None),
        ([0.06, 0.90, 0.04], "not_ruled_out"),
        ([0.04, 0.06, 0.90], "not_ruled_out"),
        ([0.01, 0.60, 0.39], "low_confidence"),
        ([0.60, 0.39, 0.01], "low_confidence"),
        ([0.90, 0.06, 0.04], None),
    ],
)
def test_thresholds_decide_the_status(probabilities, reason):
    answer = evaluate_probabilities(probabilities, GUARD)
    assert (answer.status, answer.reason, answer.guarded) == ("uncertain" if reason else "ok", reason, True)


def test_the_temperature_softens_probabilities():
    answer = evaluate_probabilities([16 / 21, 4 / 21, 1 / 21], GuardConfig(temperature=2))
    assert list(answer.probabilities.values()) == pytest.approx([4 / 7, 2 / 7, 1 / 7], abs=1e-4)


@pytest.mark.parametrize("non_finite", [math.nan, math.inf])
def test_an_overflow_gives_no_label(non_finite):
    with pytest.raises(InputRejectedError, match="overflowed"):
        evaluate_probabilities([non_finite, 1, 1], None)


def test_a_newer_guard_is_refused():
    with pytest.raises(msgspec.ValidationError, match="needs a newer Benchside"):
        msgspec.json.decode(b'{"format": 3, "something_new": 1}', type=GuardConfig)


def test_a_critical_label_that_raises_false_alarms_needs_more_confidence():
    guard = GuardConfig(critical=CriticalLabel(label="blast", limit=0.05, min_confidence=0.9))
    assert evaluate_probabilities([0.85, 0.1, 0.05], guard).reason == "low_confidence"
    assert (
        evaluate_probabilities([0.95, 0.04, 0.01], guard).status
        == evaluate_probabilities([0.01, 0.6, 0.39], guard).status
        == "ok"
    )

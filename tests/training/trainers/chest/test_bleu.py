"""BLEU agrees with values computed from its formula."""

import math

import pytest

from benchside_training.trainers.chest.bleu import compute_bleu


@pytest.mark.parametrize(
    ("hypothesis", "reference", "order", "expected"),
    [
        ("abcd", "abcd", 4, 1),
        ("abx", "abc", 1, 2 / 3),
        ("abx", "abc", 2, math.sqrt(2 / 3 * 1 / 2)),
        ("abx", "abc", 3, 0),
        ("aaa", "abc", 1, 1 / 3),
        ("a", "abc", 1, math.exp(1 - 3)),
        ("abc", "a", 1, 1 / 3),
        ("a", "ab", 2, 0),
        ("ab", "a", 2, math.nan),
    ],
)
def test_bleu_clips_repeats_and_penalises_brevity(hypothesis, reference, order, expected):
    assert compute_bleu(list(hypothesis), list(reference), order) == pytest.approx(expected, nan_ok=True)

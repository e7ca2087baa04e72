"""BLEU (Papineni et al. 2002) for annotations of a few words."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

BLEU_ORDERS = (1, 2, 3, 4)


def compute_bleu(hypothesis: Sequence[str], reference: Sequence[str], order: int) -> float:
    """Return the unsmoothed BLEU-`order` of one annotation, or NaN if `reference` is shorter than `order`."""
    if len(reference) < order:
        return math.nan
    if len(hypothesis) < order:
        return 0.0
    precisions = (
        (_count_ngrams(hypothesis, size) & _count_ngrams(reference, size)).total()
        / (len(hypothesis) - size + 1)
        for size in range(1, order + 1)
    )
    return min(1.0, math.exp(1 - len(reference) / len(hypothesis))) * math.pow(
        math.prod(precisions), 1 / order
    )


def _count_ngrams(words: Sequence[str], size: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(words[start : start + size]) for start in range(len(words) - size + 1))

"""Formats a scan's result for the page."""

import itertools
from collections.abc import Sequence

from benchside.kinds.scan.review.state import ScanReview
from benchside.results import Result


def get_initial_slice_index(result: Result) -> int:
    """Return the slice through the largest focus; else the highest scoring, or the middle if none is
    marked.
    """
    scores = [scored_slice.score for scored_slice in result.slices or ()]
    if result.lesion is None:
        return scores.index(max(scores)) if scores else 0
    return result.lesion.foci[0].slice if result.lesion.foci else len(scores) // 2


def describe_lesion(ml: float, side: str) -> str:
    return f"{ml:g} ml on {'both sides' if side == 'both' else f'the {side}'}"


def describe_review(review: ScanReview) -> str:
    """Return the headline of a scan as its review has left it. It never reads as ruling out a stroke."""
    if review.side is None:
        return "No lesion marked" if review.signature else "Stroke not ruled out"
    is_confirmed = review.result.status == "ok" or "accept" in review.decisions.values()
    return f"{'Lesion' if is_confirmed else 'Possible lesion'} of {describe_lesion(review.ml, review.side)}"


def format_ranges(indices: Sequence[int]) -> str:
    """Return the ascending zero-based `indices` counted from 1, as in "3 to 7, 9"."""
    runs = (
        [index + 1 for _, index in run]
        for _, run in itertools.groupby(enumerate(indices), lambda pair: pair[1] - pair[0])
    )
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)

"""Formats results and counts as short text."""

from benchside.kinds.registry import load_result_presenter
from benchside.results import Result


def format_result_line(result: Result) -> str:
    """Return the finding of `result`, after its status and reason unless it is `ok`."""
    finding = load_result_presenter(result).format_summary(result)
    if result.status == "ok":
        return finding + (" (unguarded model)" if result.guarded is False else "")
    suffix = finding and (f"; leans to {finding}" if result.label else f"; {finding}")
    return f"{result.status} ({result.reason}): {result.message}{suffix}"


def pluralise(count: int, noun: str) -> str:
    """Return `count` followed by `noun`, with an "s" unless `count` is 1."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def round_percent(fraction: float) -> float:
    """Return `fraction` in percent to one decimal, with halves rounded up.

    A stored share has six decimals, so it gives the same figure as the exact fraction.
    """
    return (round(fraction * 1e6) + 500) // 1000 / 10

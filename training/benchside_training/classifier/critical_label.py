"""Finds a recipe's critical label among a model's labels, and rejects a misspelt one."""

import difflib
import sys
from collections.abc import Collection, Iterable
from pathlib import Path

from benchside.errors import UsageError
from benchside.tables import normalize_name
from benchside_training.classifier.recipe import Recipe
from benchside_training.recipes.reading import find_user_key_line

_SIMILARITY_CUTOFF = 0.8


def find_critical_label(recipe: Recipe, labels: Collection[str]) -> str | None:
    """Return the recipe's first critical label that is in `labels`, spelt as in `labels`."""
    return next(
        (
            label
            for name in _get_candidate_labels(recipe)
            for label in labels
            if normalize_name(label) == normalize_name(name)
        ),
        None,
    )


def check_critical_label(recipe_path: Path, recipe: Recipe, labels: Iterable[str]) -> None:
    """Raise `UsageError` if the `critical_label` set in `recipe_path` is not in `labels`.

    A built-in recipe applies to any data, so a label that it sets only causes a warning.
    """
    candidates, labels_by_key = (
        _get_candidate_labels(recipe),
        {normalize_name(label): label for label in sorted(labels)},
    )
    line, matched_label = (
        find_user_key_line(recipe_path, "critical_label"),
        find_critical_label(recipe, labels_by_key.values()),
    )
    if candidates and matched_label is None:
        cause = (
            f"the model has no label {' or '.join(map(repr, candidates))}, only "
            f"{', '.join(labels_by_key.values())}"
        )
        if line:
            raise UsageError(
                f"{recipe_path}, line {line}: critical_label: {cause}; name one of those, or [] for none"
            )
        print(
            f"Warning: {cause}. None is critical unless a recipe's critical_label names it.", file=sys.stderr
        )
    elif line and matched_label:
        # A list may name labels that the data lacks, but a typo must not cause a later name to be selected.
        names = [normalize_name(name) for name in candidates]
        for name in candidates[: names.index(normalize_name(matched_label))]:
            if close_matches := difflib.get_close_matches(
                normalize_name(name), labels_by_key.keys() - names, 1, _SIMILARITY_CUTOFF
            ):
                raise UsageError(
                    f"{recipe_path}, line {line}: critical_label: the model has no label {name!r}; "
                    f"write {labels_by_key[close_matches[0]]} if you meant that, or else leave it out"
                )


def _get_candidate_labels(recipe: Recipe) -> tuple[str, ...]:
    return (recipe.critical_label,) if isinstance(recipe.critical_label, str) else recipe.critical_label

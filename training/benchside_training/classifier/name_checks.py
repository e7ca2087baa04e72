"""Warns about labels and patients that a user's recipe names but the data lacks."""

import difflib
import sys
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path

from benchside.tables import normalize_name
from benchside_training.classifier.recipe import Recipe
from benchside_training.datasets.samples import DataSet
from benchside_training.recipes.reading import find_user_key_line


def warn_about_missing_names(recipe_path: Path, recipe: Recipe, data: DataSet) -> None:
    """Warn about names in `recipe` that `data` lacks.

    This is not an error, because one recipe may be used for several data sets.
    """
    patients = {sample.patient for sample in data.samples}
    _warn_if_missing(recipe_path, "merge", recipe.merge, data.labels, normalize_name)
    _warn_if_missing(recipe_path, "ignore", recipe.ignore, data.labels, normalize_name)
    _warn_if_missing(recipe_path, "same_patient", chain(*recipe.same_patient), patients, str.casefold)


def _warn_if_missing(
    recipe_path: Path,
    key: str,
    names: Iterable[str],
    present_names: Iterable[str],
    normalise: Callable[[str], str],
) -> None:
    if (line := find_user_key_line(recipe_path, key)) is None:
        return
    names_by_key = {normalise(name): name for name in present_names}
    for name in names:
        if normalise(name) not in names_by_key:
            close_matches = difflib.get_close_matches(normalise(name), names_by_key, 1)
            hint = f"; the nearest is {names_by_key[close_matches[0]]!r}" if close_matches else ""
            print(
                f"Warning: {recipe_path}, line {line}: {key}: the data has no {name!r}{hint}.",
                file=sys.stderr,
            )

from pathlib import Path

import pytest

from benchside_training.classifier.name_checks import warn_about_missing_names
from benchside_training.classifier.recipe import Recipe
from benchside_training.datasets.samples import DataSet, Sample
from benchside_training.recipes.reading import read_recipe

DATA = DataSet(Path(), (Sample(Path("a"), "atypical", "H10"), Sample(Path("b"), "smudge_cell", "H3")))


@pytest.fixture
def get_warnings(tmp_path, capsys):
    def capture_warnings(text):
        file = tmp_path / "mine.yaml"
        file.write_text(f"based_on: leukemia\n{text}\n")
        warn_about_missing_names(file, read_recipe(file, Recipe), DATA)
        return capsys.readouterr().err

    return capture_warnings


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("merge: {atipical: lymphocyte}", "merge: the data has no 'atipical'; the nearest is 'atypical'."),
        ("ignore: [smudge_cell, xyz]", "ignore: the data has no 'xyz'."),
        ("same_patient: [[H3, H-10]]", "same_patient: the data has no 'H-10'; the nearest is 'H10'."),
    ],
)
def test_a_name_that_has_no_effect_gives_a_warning(get_warnings, text, warning):
    (line,) = get_warnings(text).splitlines()
    assert line.endswith(f"mine.yaml, line 2: {warning}")


@pytest.mark.parametrize("text", ["batch: 8", "ignore: [Smudge Cell]", "same_patient: [[h3, h10]]"])
def test_inherited_names_and_other_spellings_pass(get_warnings, text):
    assert get_warnings(text) == ""

import pytest

from benchside.errors import UsageError
from benchside_training.classifier.critical_label import check_critical_label, find_critical_label
from benchside_training.classifier.recipe import Recipe
from benchside_training.recipes.reading import find_recipe, read_recipe

LABELS = ("blast", "lymphocyte", "myelocyte")


def resolve_critical_label(file, labels=LABELS):
    recipe = read_recipe(file, Recipe)
    check_critical_label(file, recipe, labels)
    return find_critical_label(recipe, labels)


def write_recipe(directory, text):
    (directory / "mine.yaml").write_text(f"based_on: leukemia\n{text}\n")
    return directory / "mine.yaml"


@pytest.mark.parametrize(
    ("configured", "label"),
    [("Blast", "blast"), ("[all, blast]", "blast"), ("[promyelocyte, myelocyte]", "myelocyte"), ("[]", None)],
)
def test_the_first_name_that_the_data_has_is_critical(tmp_path, capsys, configured, label):
    assert resolve_critical_label(write_recipe(tmp_path, f"critical_label: {configured}")) == label
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("configured", "expected_message"),
    [
        ("blsat", "no label 'blsat', only blast, lymphocyte, myelocyte"),
        ("[blsat, all]", "no label 'blsat' or 'all'"),
        ("[blasts, lymphocyte]", "no label 'blasts'; write blast"),
    ],
)
def test_a_misspelt_name_is_refused_with_its_line(tmp_path, configured, expected_message):
    with pytest.raises(UsageError, match=f"mine.yaml, line 2: critical_label: .*{expected_message}"):
        resolve_critical_label(write_recipe(tmp_path, f"critical_label: {configured}"))


def test_a_built_in_recipe_accepts_other_data_and_warns_that_nothing_is_critical(tmp_path, capsys):
    for file in (find_recipe("leukemia"), write_recipe(tmp_path, "batch: 8")):
        assert resolve_critical_label(file, ("red", "blue")) is None
        assert "no label 'blast' or 'all', only blue, red" in capsys.readouterr().err

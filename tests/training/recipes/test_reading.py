import pytest

from benchside.errors import UsageError
from benchside_training.classifier.recipe import Recipe
from benchside_training.recipes.reading import (
    find_recipe,
    list_built_in_recipes,
    read_recipe,
    read_recipe_kind,
)


def parse_recipe_text(directory, text):
    (directory / "mine.yaml").write_text(text)
    return read_recipe(directory / "mine.yaml", Recipe)


def test_the_built_in_classifiers_are_valid():
    names = [name for name in list_built_in_recipes() if read_recipe_kind(find_recipe(name)) == "classifier"]
    assert {"leukemia", "all", "allcnn", "frozen", "resnet18"} <= set(names)
    assert all(read_recipe(find_recipe(name), Recipe).stages for name in names)


def test_a_recipe_inherits_omitted_keys_from_its_base(tmp_path):
    recipe, base = (
        parse_recipe_text(tmp_path, "based_on: Leukemia\nbatch: 8\n"),
        read_recipe(find_recipe("leukemia"), Recipe),
    )
    assert (recipe.batch, recipe.merge, recipe.stages) == (8, base.merge, base.stages)


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        (
            "based_on: all\naugmentation:\n  rotaton: 5\n",
            "line 3: augmentation.rotaton: .* did you mean rotation",
        ),
        ("based_on: all\nstages:\n  - {epochs: 0, rate: 1}\n", r"line 3: stages\[0\].epochs"),
        ("based_on: all\nfolds: 1\n", "folds must be auto, 0 for none, or at least 2"),
        ("based_on: all\npreparation: {width: 9, height: 9, mean: [1, 2]}\n", "mean needs one value"),
        ("based_on: nothing\n", "based_on cannot be 'nothing'; choose from all"),
        ("based_on:\xa0all\nbatch: 8\n", "line 1 has a no-break space"),
        ("based_on: all\ncritical_label: null\n", "line 2: critical_label: .* expected text or a list"),
        ("backbone: allcnn\n", "preparation"),
    ],
)
def test_a_recipe_error_is_reported(tmp_path, text, expected_message):
    with pytest.raises(UsageError, match=expected_message):
        parse_recipe_text(tmp_path, text)


def test_yes_and_no_can_be_labels(tmp_path):
    recipe = parse_recipe_text(
        tmp_path, "based_on: all\nmerge: {0: no}\nignore: [off]\ncritical_label: Yes\ntwo_way: yes"
    )
    assert (recipe.merge, recipe.ignore, recipe.critical_label, recipe.two_way) == (
        {"0": "no"},
        ("off",),
        "Yes",
        True,
    )


def test_a_recipe_cannot_be_of_another_kind_than_its_base(tmp_path):
    (tmp_path / "mine.yaml").write_text("based_on: leukemia\nkind: stroke")
    with pytest.raises(UsageError, match="line 2: kind cannot be stroke, as based_on names a classifier"):
        read_recipe_kind(tmp_path / "mine.yaml")


def test_an_unknown_name_lists_the_built_in_ones():
    with pytest.raises(UsageError, match=r"or a built-in recipe; those are .*leukemia"):
        find_recipe("leukaemia")

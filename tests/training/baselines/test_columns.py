"""Which columns of text can be categories."""

import pytest

from benchside.errors import DataError
from benchside.tables import read_table
from benchside_training.baselines.columns import build_categorical_column


def test_three_dozen_countries_are_a_category_and_a_column_of_names_is_not(tmp_path):
    rows = (f"land {row % 36},person {row}" for row in range(200))
    (tmp_path / "trial.csv").write_text("\n".join(["country,name", *rows]))
    table = read_table(tmp_path / "trial.csv")
    assert len(build_categorical_column(table, "country").levels) == 36
    with pytest.raises(DataError, match="'name' has 200 different values"):
        build_categorical_column(table, "name")

"""Adding missed cells, splitting boxes, and checking fields in which no white cell was found."""

import pytest

from benchside.errors import CommandRefusedError
from benchside.kinds.smear.counts import commands
from benchside.kinds.smear.counts.cells import load_field_result
from tests.records import make_field_answer


def add_cell(builder, x=600, label="blast", **fields):
    fields = {"seen": builder.get_count().revision, "image": 1, **fields}
    builder.run_command(commands.AddCellCommand(x=x, y=400, label=label, **fields))
    return builder.get_count()


def test_a_field_without_a_cell_must_be_checked_before_signing(journal_builder):
    journal_builder.add_result(make_field_answer([], []))
    journal_builder.add_result("lymphocyte")
    assert "No white cell was found in 1 field" in journal_builder.update_counts()["S1"]["message"]
    with pytest.raises(CommandRefusedError, match="first look at the 1 field"):
        journal_builder.sign_specimen()
    add_cell(journal_builder)
    journal_builder.run_command(commands.CheckFieldsCommand([1]))
    count = journal_builder.sign_specimen()
    assert (count.counts, count.empty_fields, count.unchecked_fields) == ({"blast": 1, "lymphocyte": 1}, 1, 0)


def test_a_split_is_one_step_that_undo_reverts(journal_builder):
    journal_builder.add_result(make_field_answer(["monocyte?"], [(500, 300, 200, 200)]))
    journal_builder.update_counts()
    count = add_cell(journal_builder, split=commands.SplitBox(1, "lymphocyte"), suggestion="monocyte")
    assert (count.counts, count.uncertain, count.reviewed) == ({"blast": 1, "lymphocyte": 1}, 0, 2)
    assert load_field_result(journal_builder.db, 1).cells[1].box == (535, 335, 130, 130)
    assert journal_builder.undo_last_step() == [1, 2]
    count = journal_builder.get_count()
    assert (count.counts, count.uncertain, len(journal_builder.get_cells())) == ({}, 1, 1)


def test_an_added_cell_counts_once_when_a_newer_model_finds_it(journal_builder):
    journal_builder.add_result(make_field_answer([], []), data=b"field")
    journal_builder.update_counts()
    add_cell(journal_builder)
    add_cell(journal_builder, 200, "basophil")
    journal_builder.add_result(
        make_field_answer(["monocyte"], [(540, 330, 120, 120)]), data=b"field", version="v2"
    )
    assert journal_builder.update_counts()["S1"]["counts"] == {"blast": 1, "basophil": 1}


def test_another_field_with_its_file_name_does_not_replace_an_added_cell(journal_builder):
    journal_builder.add_result(make_field_answer([], []), name="1.jpg")
    journal_builder.update_counts()
    add_cell(journal_builder)
    journal_builder.add_result(make_field_answer(["monocyte"], [(0, 0, 90, 90)]), name="1.jpg")
    assert journal_builder.update_counts()["S1"]["counts"] == {"blast": 1, "monocyte": 1}


def test_an_invalid_or_stale_addition_is_refused(journal_builder):
    journal_builder.add_result(make_field_answer([], []))
    journal_builder.add_result("lymphocyte")
    journal_builder.add_result(make_field_answer([], []), "S2")
    stale_revision = journal_builder.update_counts()["S1"]["revision"]
    add_cell(journal_builder)
    for fields, refusal in [
        ({"seen": stale_revision}, "has changed since you looked"),
        ({"x": 1280}, "no point of a field"),
        ({"image": 2}, "no point of a field"),
        ({"image": 3}, "not counted in this specimen"),
        ({"label": "cat"}, "not a class"),
        ({"split": commands.SplitBox(1, "blast")}, "not part of this field"),
    ]:
        with pytest.raises(CommandRefusedError, match=refusal):
            add_cell(journal_builder, **fields)

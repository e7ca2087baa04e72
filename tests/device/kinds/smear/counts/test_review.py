import pytest

from benchside.errors import CommandRefusedError
from benchside.kinds.smear.counts.audit import iter_audit_entries
from benchside.kinds.smear.counts.commands import ReviewCellsCommand, UndoCommand
from benchside.kinds.smear.counts.queries import list_cell_history, load_specimen
from tests.records import BASE_TIMESTAMP, make_cell_answer


@pytest.fixture
def counted_journal(journal_builder):
    journal_builder.add_results({"lymphocyte": 2, "blast?": 2})
    journal_builder.add_result("monocyte", "other")
    journal_builder.update_counts()
    return journal_builder


def test_a_correction_changes_the_count_and_keeps_the_models_answer(counted_journal):
    count = counted_journal.review_cells([1, 3], "reclassify", "promyelocyte")
    assert (count.counts, count.uncertain, count.reviewed) == ({"promyelocyte": 2, "lymphocyte": 1}, 1, 2)
    cell = counted_journal.get_cells()[2]
    assert (cell.model_label, cell.model_status, cell.label) == ("blast", "uncertain", "promyelocyte")
    assert (cell.reviewer, cell.reviewed) == ("Ada", BASE_TIMESTAMP + 60)
    assert counted_journal.update_counts()["S1"]["differential"]["flagged"], "the daemon publishes it"


def test_a_reviewer_may_assign_any_standard_class_whatever_the_models_labels(journal_builder):
    for _ in range(3):
        journal_builder.add_result(make_cell_answer("lymphocyte", ["lymphocyte", "eosinophil"]))
    journal_builder.update_counts(classes=("Hairy cell",))
    standard_classes = {
        "promyelocyte",
        "myelocyte",
        "metamyelocyte",
        "neutrophil_band",
        "neutrophil_segmented",
    }
    assert standard_classes | {"lymphocyte_variant", "plasma_cell"} < set(
        load_specimen(journal_builder.db, 1).classes
    )
    journal_builder.review_cells([1], "reclassify", "hairy_cell")
    journal_builder.review_cells([2], "reclassify", "artefact")
    count = journal_builder.review_cells([3], "reclassify", "blast")
    assert (count.differential.blasts.share, count.counted_apart) == (0.5, {"artefact": 1})


def test_a_scan_is_offered_no_blood_cell(journal_builder):
    journal_builder.add_result(make_cell_answer("lesion_visible", ["lesion_visible", "no_lesion_visible"]))
    journal_builder.update_counts()
    assert load_specimen(journal_builder.db, 1).classes == ["lesion_visible", "no_lesion_visible"]


def test_every_step_is_kept_and_the_models_answer_can_be_restored(counted_journal):
    before = counted_journal.get_count()
    assert counted_journal.review_cells([3], "exclude").excluded == 1
    counted_journal.review_cells([3], "reclassify", "smudge", by="Grace")
    after = counted_journal.review_cells([3], "restore")
    assert (after.counts, after.uncertain, after.excluded) == (before.counts, 2, 0)
    assert [
        (entry.by, entry.action, entry.before, entry.after)
        for entry in iter_audit_entries(counted_journal.db, 1)
    ] == [
        ("Ada", "exclude", "blast", "excluded"),
        ("Grace", "reclassify", "excluded", "smudge"),
        ("Ada", "restore", "smudge", "blast"),
    ]


@pytest.mark.parametrize(
    ("cells", "label", "cause"), [([1], "unicorn", "not a class"), ([1, 5], "blast", "cell 5 is not part")]
)
def test_a_refused_review_changes_nothing(counted_journal, cells, label, cause):
    before = counted_journal.get_count(), counted_journal.get_cells()
    with pytest.raises(CommandRefusedError, match=cause):
        counted_journal.review_cells(cells, "reclassify", label)
    assert (counted_journal.get_count(), counted_journal.get_cells()) == before
    assert list_cell_history(counted_journal.db, 1) == []


def test_a_step_on_a_changed_cell_is_refused_with_the_other_reviewer_named(counted_journal):
    stale_revision = counted_journal.get_count().revision
    counted_journal.review_cells([1], "reclassify", "blast", by="Grace")
    with pytest.raises(CommandRefusedError, match="Grace has changed a cell meanwhile; it is now blast"):
        counted_journal.review_cells([2, 1], "confirm", seen_revision=stale_revision)
    assert counted_journal.review_cells([2], "confirm", seen_revision=stale_revision).reviewed == 2, (
        "other cells are not held up"
    )


def test_a_label_that_the_model_has_changed_is_not_confirmed_unseen(counted_journal):
    stale_revision = counted_journal.get_count().revision
    counted_journal.add_result("basophil", data=b"picture 1", version="v2")
    counted_journal.update_counts()
    with pytest.raises(CommandRefusedError, match="newer answer of the model"):
        counted_journal.review_cells([1], "confirm", seen_revision=stale_revision)


def test_undo_reverts_the_users_own_steps_one_at_a_time(counted_journal):
    counted_journal.review_cells([3, 4], "reclassify", "monocyte")
    counted_journal.review_cells([3], "exclude")
    counted_journal.review_cells([1], "confirm", by="Grace")
    assert counted_journal.undo_last_step() == [3]
    assert counted_journal.get_count().counts == {"lymphocyte": 2, "monocyte": 2}
    assert counted_journal.undo_last_step() == [3, 4]
    assert (counted_journal.get_count().uncertain, counted_journal.get_count().reviewed) == (2, 1)
    with pytest.raises(CommandRefusedError, match="no step to undo"):
        counted_journal.undo_last_step()
    assert [step.action for step in list_cell_history(counted_journal.db, 3)] == [
        "reclassify",
        "exclude",
        "undo",
        "undo",
    ]


def test_undo_skips_a_cell_that_another_user_has_since_changed_and_goes_on(counted_journal):
    counted_journal.review_cells([1], "exclude")
    counted_journal.review_cells([3, 4], "exclude")
    counted_journal.review_cells([4], "confirm", by="Grace")
    assert [counted_journal.undo_last_step() for _ in range(2)] == [[3], [1]]
    assert (counted_journal.get_count().excluded, counted_journal.get_cells()[3].reviewer) == (0, "Grace")


def test_undo_takes_the_named_step_and_only_its_own_reviewers(counted_journal):
    def exclude_cell(cell_id):
        return counted_journal.run_command(ReviewCellsCommand(99, [cell_id], "exclude")).step

    first_step, _ = exclude_cell(1), exclude_cell(2)
    with pytest.raises(CommandRefusedError, match="no step to undo"):
        counted_journal.run_command(UndoCommand(first_step), by="Grace")
    assert counted_journal.run_command(UndoCommand(first_step)).cells == [1]


def test_confirming_a_group_leaves_a_colleagues_correction_theirs(counted_journal):
    counted_journal.review_cells([3], "reclassify", "lymphocyte", by="Grace")
    counted_journal.review_cells([1, 2, 3], "confirm")
    assert [cell.reviewer for cell in counted_journal.get_cells()] == ["Ada", "Ada", "Grace", None]

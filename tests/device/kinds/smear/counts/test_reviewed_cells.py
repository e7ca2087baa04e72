from benchside.journal.search import ResultFilter
from benchside.kinds.smear.counts.reviewed_cells import load_reviewed_cells


def test_an_explicitly_assigned_label_is_distinguished_from_one_only_signed(journal_builder):
    journal_builder.add_results({"lymphocyte": 5})
    journal_builder.add_result("blast", "unsigned")
    journal_builder.update_counts()
    journal_builder.review_cells([1], "reclassify", "blast")
    journal_builder.review_cells([2, 3], "confirm")
    journal_builder.review_cells([4], "exclude")
    journal_builder.sign_specimen(by="Grace")
    cells = load_reviewed_cells(journal_builder.db, ResultFilter(model="leukemia"))
    assert [(cell.label, cell.is_human_labelled, cell.step_cell_count, cell.reviewer) for cell in cells] == [
        ("blast", True, 1, "Ada"),
        *[("lymphocyte", True, 2, "Ada")] * 2,
        ("lymphocyte", False, 0, "Grace"),
    ]

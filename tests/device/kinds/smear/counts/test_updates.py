import hashlib

import msgspec
import pytest

from benchside.errors import CommandRefusedError
from benchside.kinds.smear.counts import updates
from benchside.kinds.smear.counts.queries import list_counts
from benchside.kinds.smear.settings import SpecimenRules
from benchside.results import make_rejected_answer
from benchside.specimens.boards import store_peer_images
from tests.records import BASE_TIMESTAMP, make_cell_answer, make_field_answer

HOUR_S, DAY_S = 3600, 86_400
BOX = (0, 0, 10, 10)


def list_awaiting_review(journal_builder):
    return sorted(
        image_id for (image_id,) in journal_builder.db.execute("SELECT image_id FROM awaiting_review")
    )


def test_single_cells_and_fields_add_up_with_smudges_counted_separately(journal_builder):
    journal_builder.add_results({"blast": 2, "lymphocyte": 3, "smudge": 4, "erythroblast": 1, "blast?": 1})
    journal_builder.add_result(make_field_answer(["blast", "giant_platelet", "smudge?"], [BOX] * 3))
    journal_builder.add_result(make_field_answer([], []))
    journal_builder.add_result("blast", "S2")
    journal_builder.add_result("blast", None)
    counts = journal_builder.update_counts()
    assert set(counts) == {"S1", "S2"}
    count = counts["S1"]
    assert count["counts"] == {"blast": 3, "lymphocyte": 3}
    assert count["counted_apart"] == {"smudge": 4, "erythroblast": 1, "giant_platelet": 1}
    assert (count["images"], count["uncertain"], count["differential"]["white_cells"]) == (13, 2, 6)


def test_small_batches_give_the_same_count_as_one(journal_builder):
    journal_builder.add_results({"blast": 5, "lymphocyte": 6})
    journal_builder.add_results({"blast": 250}, None)
    for name in "ABCDE":
        journal_builder.add_result("monocyte", name)
    counts = journal_builder.update_counts(limit=2)
    assert counts["S1"]["counts"] == {"lymphocyte": 6, "blast": 5}
    assert len(counts) == 6
    assert journal_builder.update_counts() == {}


def test_a_specimen_of_empty_fields_rules_nothing_out(journal_builder):
    journal_builder.add_result(make_field_answer([], []))
    assert (
        journal_builder.update_counts()["S1"]["message"]
        == "There is nothing to count yet, which rules nothing out. "
        "No white cell was found in 1 field, which may hold one."
    )


def test_crowded_fields_are_added_over_several_calls(journal_builder):
    for _ in range(3):
        journal_builder.add_result(make_field_answer(["blast"] * 100, [BOX] * 100))
    [first], has_more = updates.update_specimens(journal_builder.db, SpecimenRules(), limit=5)
    assert (first.count.counts, has_more) == ({"blast": 100}, True)
    assert journal_builder.update_counts(limit=5)["S1"]["counts"] == {"blast": 300}


def test_a_rollback_loses_nothing(journal_builder):
    journal_builder.add_result("blast")
    journal_builder.db.execute("BEGIN")
    updates.update_specimens(journal_builder.db, SpecimenRules())
    journal_builder.db.execute("ROLLBACK")
    assert journal_builder.update_counts()["S1"]["counts"] == {"blast": 1}


@pytest.mark.parametrize("name", ["scan.log", "Slide.XML", "notes.txt", "meta.json"])
def test_a_file_that_is_clearly_not_an_image_is_not_part_of_a_specimen(journal_builder, name):
    journal_builder.add_result("blast")
    journal_builder.update_counts()
    signed = journal_builder.sign_specimen()
    journal_builder.update_counts()
    for specimen in ("S1", "S2"):
        journal_builder.add_result(make_rejected_answer("not_an_image", "it is text"), specimen, name=name)
    assert journal_builder.update_counts() == {} and journal_builder.get_count() == signed


def test_clearing_a_retained_request_is_not_counted_but_an_empty_file_is(journal_builder):
    journal_builder.add_result(make_rejected_answer("empty", "it is empty"), name="c1", intake="mqtt")
    assert journal_builder.update_counts() == {}
    journal_builder.add_result(make_rejected_answer("empty", "it is empty"), name="c1.jpg")
    assert journal_builder.update_counts()["S1"]["rejected_images"] == 1


def test_a_name_returns_as_a_new_specimen_after_seven_idle_days(journal_builder):
    for day in (0, 6, 12):
        journal_builder.add_result("blast", at=BASE_TIMESTAMP + day * DAY_S)
    journal_builder.add_result("lymphocyte", at=BASE_TIMESTAMP + 19 * DAY_S)
    assert journal_builder.update_counts()["S1"]["counts"] == {"lymphocyte": 1}
    assert journal_builder.record_decision("include").counts == {"blast": 3}
    journal_builder.sign_specimen(1)
    assert journal_builder.update_counts() == {}, "the old specimen must not take the name's topic back"


def test_one_name_under_two_models_is_two_specimens(journal_builder):
    journal_builder.add_result("blast")
    journal_builder.add_result(
        make_cell_answer("lesion_visible", ["lesion_visible", "no_lesion_visible"]), model="stroke"
    )
    journal_builder.update_counts()
    assert journal_builder.get_count(1).differential.flagged
    assert (journal_builder.get_count(2).counts, journal_builder.get_count(2).differential) == (
        {"lesion_visible": 1},
        None,
    )


def test_a_signed_specimens_name_is_free_again_after_a_day(journal_builder):
    journal_builder.add_result("blast", data=b"first")
    journal_builder.update_counts()
    signed = journal_builder.sign_specimen()
    journal_builder.add_result("blast", data=b"first", at=BASE_TIMESTAMP + 2 * DAY_S)
    assert journal_builder.update_counts()["S1"]["number"] == 1, "its own picture is no other patient's"
    journal_builder.add_result("lymphocyte", at=BASE_TIMESTAMP + 6.9 * DAY_S)
    count = journal_builder.update_counts()["S1"]
    assert (count["number"], count["counts"], count["signed"]) == (2, {"lymphocyte": 1}, None)
    assert journal_builder.get_count(1) == signed


@pytest.mark.parametrize("offset_s", [-30 * DAY_S, -HOUR_S, 30 * DAY_S])
def test_no_step_of_the_clock_splits_a_specimen(journal_builder, offset_s):
    journal_builder.add_result("blast")
    journal_builder.update_counts()
    journal_builder.add_result("lymphocyte", at=BASE_TIMESTAMP + offset_s, monotonic_time=BASE_TIMESTAMP + 5)
    journal_builder.add_result("lymphocyte", at=BASE_TIMESTAMP + 10, monotonic_time=BASE_TIMESTAMP + 10)
    count = journal_builder.update_counts()["S1"]
    assert (count["number"], count["images"], count["differential"]["flagged"]) == (1, 3, True)


def test_no_step_of_the_clock_merges_two_specimens(journal_builder):
    journal_builder.add_result("blast")
    journal_builder.add_result(
        "lymphocyte", at=BASE_TIMESTAMP - HOUR_S, monotonic_time=BASE_TIMESTAMP + 8 * DAY_S
    )
    assert journal_builder.update_counts()["S1"]["counts"] == {"lymphocyte": 1}


def test_after_days_powered_off_a_user_decides_which_specimen_new_images_belong_to(journal_builder):
    journal_builder.add_result("lymphocyte")
    journal_builder.update_counts()
    journal_builder.add_result(
        "blast", at=BASE_TIMESTAMP + 9 * DAY_S, monotonic_time=BASE_TIMESTAMP + 60, boot_count=1
    )
    journal_builder.update_counts()
    journal_builder.add_result(
        "blast", at=BASE_TIMESTAMP + 9 * DAY_S, monotonic_time=BASE_TIMESTAMP + 61, boot_count=1
    )
    count = journal_builder.update_counts()["S1"]
    assert (count["counts"], count["unreviewed"]["flag_cells"]) == ({"lymphocyte": 1}, 2)
    assert "after a long pause" in count["message"]
    with pytest.raises(CommandRefusedError, match="first decide on the 2 unreviewed images"):
        journal_builder.sign_specimen()
    journal_builder.record_decision("include")
    journal_builder.add_result(
        "blast", at=BASE_TIMESTAMP + 9 * DAY_S, monotonic_time=BASE_TIMESTAMP + 62, boot_count=1
    )
    assert journal_builder.update_counts()["S1"]["counts"] == {"blast": 3, "lymphocyte": 1}


def test_a_new_lab_is_reported_once_it_causes_most_of_the_uncertainty(journal_builder):
    new_lab_answer = msgspec.structs.replace(make_cell_answer("monocyte?"), new_lab=True)
    journal_builder.add_result(new_lab_answer)
    journal_builder.add_result("monocyte?")
    assert not journal_builder.update_counts()["S1"]["new_lab"]
    journal_builder.add_result(new_lab_answer)
    count = journal_builder.update_counts()["S1"]
    assert count["new_lab"] and count["message"].count("`benchside adapt`") == 1
    for _ in range(20):
        journal_builder.add_result("lymphocyte")
    assert not journal_builder.update_counts()["S1"]["new_lab"]


def test_the_list_has_the_highest_blast_ratio_first(journal_builder):
    for name, blasts in {"some": 2, "most": 9, "none": 0, "few": 1}.items():
        journal_builder.add_results({"blast": blasts, "lymphocyte": 10 - blasts}, name)
    journal_builder.update_counts()
    listed = list_counts(journal_builder.db, urgencies=range(5), limit=9)
    assert [count.specimen for count in listed] == ["most", "some", "few", "none"]


def test_new_rules_recount_open_specimens_and_leave_signed_ones(journal_builder):
    for name in "ABCD":
        journal_builder.add_results({"blast": 1, "lymphocyte": 9}, name)
    journal_builder.update_counts()
    journal_builder.sign_specimen(2)
    journal_builder.update_counts()
    counts = journal_builder.update_counts(flag_percent=20, limit=2)
    assert {name: count["differential"]["flagged"] for name, count in counts.items()} == dict.fromkeys(
        "ACD", False
    )
    assert journal_builder.get_count(2).differential.flagged


def test_images_await_review_until_their_specimen_is_signed(journal_builder):
    first, _ = journal_builder.add_result("blast"), journal_builder.add_result("blast", None)
    assert list_awaiting_review(journal_builder) == [first], "even before it is counted"
    journal_builder.update_counts()
    assert list_awaiting_review(journal_builder) == [first]
    journal_builder.sign_specimen()
    assert list_awaiting_review(journal_builder) == []
    late = journal_builder.add_result("blast")
    journal_builder.update_counts()
    assert list_awaiting_review(journal_builder) == [late]


def test_a_count_is_partial_until_it_has_the_images_that_another_board_holds(journal_builder):
    journal_builder.add_result("blast")
    assert not journal_builder.update_counts()["S1"]["partial"]
    store_peer_images(journal_builder.db, 1, {"two": frozenset({hashlib.sha256(b"cell").hexdigest()[:12]})})
    assert journal_builder.update_counts()["S1"]["message"].startswith("Partial")
    store_peer_images(journal_builder.db, 1, {})
    journal_builder.add_result("blast")
    assert journal_builder.update_counts()["S1"]["partial"]
    journal_builder.add_result("blast", data=b"cell")
    assert not journal_builder.update_counts()["S1"]["partial"]

"""Voiding and renaming specimens, moving images, and images that two specimens share."""

import pytest

from benchside.errors import CommandRefusedError
from benchside.kinds.smear.counts import commands
from benchside.kinds.smear.counts.audit import iter_audit_entries
from benchside.kinds.smear.counts.count import PatientData
from benchside.kinds.smear.counts.details import apply_order
from benchside.specimens.steps import Actor
from tests.records import BASE_TIMESTAMP, make_field_answer

NEXT_DAY = BASE_TIMESTAMP + 86_400


def list_notes(builder, specimen_id):
    return [(entry.action, entry.note) for entry in iter_audit_entries(builder.db, specimen_id)]


def test_a_voided_specimen_has_no_figures_and_frees_its_name(journal_builder):
    journal_builder.add_results({"blast": 2})
    journal_builder.update_counts()
    journal_builder.sign_specimen()
    with pytest.raises(CommandRefusedError, match="needs a reason"):
        journal_builder.run_command(commands.VoidCommand(" "))
    journal_builder.run_command(commands.VoidCommand("A control slide"))
    count = journal_builder.update_counts()["S1"]
    assert (count["signed"], count["counts"], count["critical"]) == (None, {}, [])
    assert (count["voided"]["reason"], count["versions"][0]["counts"]) == ("A control slide", {"blast": 2})
    for command in (commands.AmendCommand("Again"), commands.SignCommand(count["revision"])):
        with pytest.raises(CommandRefusedError, match="Ada has voided"):
            journal_builder.run_command(command)
    assert journal_builder.db.execute("SELECT * FROM awaiting_review").fetchall() == []
    journal_builder.add_result("blast", data=b"picture 1")
    count = journal_builder.update_counts()["S1"]
    assert (count["number"], count["counts"], count["shares_images_with"]) == (2, {"blast": 1}, [])


def test_renaming_keeps_the_reviews_and_details_and_voids_the_old_name(journal_builder):
    journal_builder.add_results({"lymphocyte": 3})
    journal_builder.add_result("monocyte", "S2")
    journal_builder.update_counts()
    journal_builder.review_cells([1], "reclassify", "blast", by="Grace")
    journal_builder.set_patient(id="MRN-1")
    journal_builder.sign_specimen()
    for name, reason, refusal in [
        ("S3", "", "needs a reason"),
        ("S2", "Typo", "there is a specimen named S2"),
    ]:
        with pytest.raises(CommandRefusedError, match=refusal):
            journal_builder.run_command(commands.RenameCommand(name, reason))
    assert journal_builder.run_command(commands.RenameCommand(" S3 ", "Typo")).opened == 3
    old, new = journal_builder.get_count(1), journal_builder.get_count(3)
    assert (old.voided.reason, old.images, len(old.versions)) == ("Renamed to S3: Typo", 0, 1)
    assert (new.specimen, new.counts, new.patient.id) == ("S3", {"lymphocyte": 2, "blast": 1}, "MRN-1")
    assert (new.versions, new.shares_images_with, journal_builder.get_cells(3)[0].reviewer) == (
        [],
        [],
        "Grace",
    )
    step = "rename", "from S1 (number 1) to S3 (number 3): Typo"
    assert step in list_notes(journal_builder, 1) and step in list_notes(journal_builder, 3)
    assert journal_builder.sign_specimen(3).signed.version == 1


def test_a_renamed_specimen_cannot_be_signed_while_its_images_run_again(journal_builder):
    journal_builder.add_result("lymphocyte")
    journal_builder.update_counts()
    journal_builder.run_command(commands.RenameCommand("S2"))
    journal_builder.run_command(commands.RerunCommand(), 2)
    with pytest.raises(CommandRefusedError, match="the queue still holds 1 image"):
        journal_builder.sign_specimen(2)


def test_moved_images_count_once_in_their_new_specimen(journal_builder):
    def add_field(name, label):
        answer = make_field_answer([label], [(0, 0, 90, 90)])
        answer.cells[0].likeness = "0:ff"
        return journal_builder.add_result(answer, name)

    first_id, repeat_id = add_field("S1", "blast"), add_field("S1", "lymphocyte")
    add_field("S2", "monocyte")
    assert journal_builder.update_counts()["S1"]["counts"] == {"blast": 1}
    journal_builder.run_command(commands.MoveImagesCommand([first_id], "S2"))
    counts = journal_builder.update_counts()
    assert [(count["counts"], count["repeats"], count["images"]) for count in counts.values()] == [
        ({"lymphocyte": 1}, 0, 1),
        ({"blast": 1}, 1, 2),
    ]
    with pytest.raises(CommandRefusedError, match="has left this specimen"):
        journal_builder.run_command(commands.MoveImagesCommand([first_id], "S3"))
    journal_builder.sign_specimen(2)
    with pytest.raises(CommandRefusedError, match="S2 is signed; amend it"):
        journal_builder.run_command(commands.MoveImagesCommand([repeat_id], "S2"))
    with pytest.raises(CommandRefusedError, match="Ada has signed"):
        journal_builder.run_command(commands.MoveImagesCommand([first_id], "S1"), 2)
    journal_builder.run_command(commands.MoveImagesCommand([repeat_id], "S3"))
    assert journal_builder.get_count().voided.reason == "Its images were moved to S3"


def test_the_same_image_in_two_specimens_warns_in_both_until_it_is_moved(journal_builder):
    for name in ("S1", "S2"):
        journal_builder.add_result("lymphocyte", name)
    journal_builder.add_result("blast", data=b"shared")
    journal_builder.update_counts()
    journal_builder.sign_specimen()
    image_id = journal_builder.add_result("blast", "S2", data=b"shared")
    counts = journal_builder.update_counts()
    assert [count["shares_images_with"] for count in counts.values()] == [["S2"], ["S1"]]
    assert counts["S1"]["message"].endswith("the same images are counted in S2.")
    journal_builder.run_command(commands.AmendCommand("A stray image"))
    journal_builder.run_command(commands.MoveImagesCommand([image_id], "S1"), 2)
    assert [
        (count["counts"], count["shares_images_with"]) for count in journal_builder.update_counts().values()
    ] == [
        ({"blast": 1, "lymphocyte": 1}, []),
        ({"lymphocyte": 1}, []),
    ]


def hold_next_day_image(builder):
    """Count a lymphocyte in S1, and return the id of a blast that is held a day later."""
    builder.add_result("lymphocyte")
    image_id = builder.add_result("blast", at=NEXT_DAY)
    builder.update_counts()
    return image_id


@pytest.mark.parametrize("choice", ["separate", "leave_out", "move"])
def test_later_images_are_held_until_some_are_included(journal_builder, choice):
    image_id = hold_next_day_image(journal_builder)
    if choice == "move":
        journal_builder.run_command(commands.MoveImagesCommand([image_id], "S2"), at=NEXT_DAY)
    else:
        journal_builder.record_decision(choice, "Another patient", name="S2", at=NEXT_DAY)
    journal_builder.add_result("blast", at=NEXT_DAY + 60)
    assert journal_builder.update_counts()["S1"]["counts"] == {"lymphocyte": 1}
    journal_builder.record_decision("include", at=NEXT_DAY + 60)
    journal_builder.add_result("blast", at=NEXT_DAY + 120)
    assert journal_builder.update_counts()["S1"]["counts"] == {"lymphocyte": 1, "blast": 2}


def test_a_resent_image_does_not_end_a_pause(journal_builder):
    journal_builder.add_result("lymphocyte", data=b"old")
    journal_builder.add_result("lymphocyte", data=b"old", at=NEXT_DAY)
    assert journal_builder.update_counts()["S1"]["unreviewed"] is None
    journal_builder.add_result("blast", at=NEXT_DAY + 1)
    assert journal_builder.update_counts()["S1"]["counts"] == {"lymphocyte": 1}


def test_separated_images_join_a_recent_specimen_but_are_held_in_an_idle_one(journal_builder):
    journal_builder.add_result("monocyte", "idle")
    journal_builder.add_result("monocyte", "recent", at=NEXT_DAY)
    hold_next_day_image(journal_builder)
    journal_builder.record_decision("separate", name="idle", specimen_id=3, at=NEXT_DAY)
    journal_builder.add_result("blast", at=NEXT_DAY)
    idle = journal_builder.update_counts()["idle"]
    assert (idle["counts"], idle["unreviewed"]["flag_cells"]) == ({"monocyte": 1}, 1)
    journal_builder.record_decision("separate", name="recent", specimen_id=3, at=NEXT_DAY)
    assert journal_builder.get_count(2).counts == {"monocyte": 1, "blast": 1}


def test_voiding_needs_a_decision_on_held_images(journal_builder):
    hold_next_day_image(journal_builder)
    with pytest.raises(CommandRefusedError, match="first decide on the 1 unreviewed image"):
        journal_builder.run_command(commands.VoidCommand("Never finished"))


def test_left_out_images_need_a_new_decision_after_renaming(journal_builder):
    hold_next_day_image(journal_builder)
    journal_builder.record_decision("leave_out", "Blurred")
    journal_builder.run_command(commands.RenameCommand("S2"))
    assert journal_builder.get_count(2).unreviewed.images == 1


@pytest.mark.parametrize("is_typed_first", [True, False])
def test_renaming_drops_patient_data_that_came_with_the_old_name(journal_builder, is_typed_first):
    journal_builder.add_result("lymphocyte")
    journal_builder.update_counts()
    if is_typed_first:
        journal_builder.set_patient(white_count=5)
    apply_order(journal_builder.db, 1, PatientData(id="MRN-1"), Actor("LIS", BASE_TIMESTAMP))
    journal_builder.set_patient(id="MRN-1", white_count=5)
    journal_builder.run_command(commands.RenameCommand("S2"))
    assert journal_builder.get_count(2).patient is None

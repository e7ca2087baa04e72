import sqlite3

import pytest

from benchside.errors import CommandRefusedError
from benchside.kinds.smear.counts import commands
from benchside.kinds.smear.counts.queries import list_counts
from benchside.kinds.smear.counts.recount import URGENCY_COULD_BE_FLAGGED
from benchside.specimens.boards import store_peer_images
from tests.records import BASE_TIMESTAMP, make_field_answer


@pytest.fixture
def signed_count(journal_builder):
    journal_builder.add_results({"lymphocyte": 2})
    journal_builder.update_counts()
    journal_builder.review_cells([1], "confirm")
    return journal_builder.sign_specimen(comment=" Seen ", by="Grace", at=BASE_TIMESTAMP + 120)


def test_signing_needs_every_uncertain_cell_reviewed(journal_builder):
    journal_builder.add_results({"blast?": 2})
    journal_builder.update_counts()
    journal_builder.review_cells([1], "confirm")
    with pytest.raises(CommandRefusedError, match="settled first; 1 left"):
        journal_builder.sign_specimen()
    journal_builder.review_cells([2], "exclude")
    signature = journal_builder.sign_specimen(comment="Seen", by="Grace").signed
    assert (signature.by, signature.at, signature.comment) == ("Grace", "2027-01-02T09:01:00.000Z", "Seen")
    with pytest.raises(CommandRefusedError, match="Grace has already signed"):
        journal_builder.sign_specimen()


def test_signing_a_stale_revision_is_refused(journal_builder):
    journal_builder.add_result("lymphocyte")
    seen_revision = journal_builder.update_counts()["S1"]["revision"]
    journal_builder.add_result("blast")
    with pytest.raises(CommandRefusedError, match="the queue still holds 1 image"):
        journal_builder.sign_specimen(seen_revision=seen_revision)
    journal_builder.update_counts()
    with pytest.raises(CommandRefusedError, match="changed since you looked"):
        journal_builder.sign_specimen(seen_revision=seen_revision)


def test_signing_is_refused_while_the_specimens_images_are_queued(journal_builder):
    journal_builder.add_result("lymphocyte")
    journal_builder.update_counts()
    journal_builder.enqueue_input("other")
    journal_builder.enqueue_input("S1")
    with pytest.raises(CommandRefusedError, match="the queue still holds 1 image of this specimen"):
        journal_builder.sign_specimen()


def test_a_partial_or_empty_specimen_cannot_be_signed(journal_builder):
    journal_builder.add_result(make_field_answer([], []))
    journal_builder.update_counts()
    journal_builder.add_result("blast", "S2")
    journal_builder.run_command(commands.CheckFieldsCommand([1]))
    journal_builder.update_counts()
    store_peer_images(journal_builder.db, 2, {"two": frozenset({"0123456789ab"})})
    with pytest.raises(CommandRefusedError, match="no counted cell"):
        journal_builder.sign_specimen(1)
    with pytest.raises(CommandRefusedError, match="board two holds 1 more"):
        journal_builder.sign_specimen(2)


@pytest.mark.parametrize(
    "command",
    [
        commands.ReviewCellsCommand(99, [2], "confirm"),
        commands.UndoCommand(1),
        commands.RerunCommand(),
        commands.CountReplacedCommand(),
    ],
)
def test_nothing_changes_a_signed_specimen_but_an_amendment(journal_builder, signed_count, command):
    with pytest.raises(CommandRefusedError, match="Grace has signed this specimen; amend it"):
        journal_builder.run_command(command)
    assert journal_builder.get_count() == signed_count


def test_an_amendment_needs_a_reason_and_keeps_every_version(journal_builder, signed_count):
    with pytest.raises(CommandRefusedError, match="needs a reason"):
        journal_builder.run_command(commands.AmendCommand("  "))
    journal_builder.run_command(commands.AmendCommand("A second look"))
    with pytest.raises(CommandRefusedError, match="no step to undo"):
        journal_builder.undo_last_step()
    draft = journal_builder.review_cells([2], "reclassify", "blast")
    assert (draft.signed, draft.amending.by, draft.versions) == (None, "Ada", signed_count.versions)
    first, second = journal_builder.sign_specimen(comment="One blast").versions
    assert (first.counts, first.signed.comment) == ({"lymphocyte": 2}, "Seen")
    assert (second.signed.version, second.signed.reason, second.counts["blast"]) == (2, "A second look", 1)
    assert len(journal_builder.update_counts()["S1"]["versions"]) == 2
    with pytest.raises(sqlite3.IntegrityError, match="never changed"):
        journal_builder.db.execute("UPDATE signatures SET comment = ''")


def test_a_late_image_is_shown_as_unreviewed_and_changes_nothing_that_was_signed(
    journal_builder, signed_count
):
    journal_builder.add_result("lymphocyte", data=b"picture 1", name="copy.jpg")
    journal_builder.add_result("blast", name="late.jpg", version="v2")
    count = journal_builder.update_counts(flag_percent=1)["S1"]
    assert (count["signed"]["comment"], count["counts"], count["images"]) == ("Seen", signed_count.counts, 2)
    assert count["unreviewed"] == {"images": 1, "ids": ["late.jpg"], "flag_cells": 1}
    assert count["revision"] > signed_count.revision and count["message"].startswith("Unreviewed")
    assert list_counts(journal_builder.db, urgencies=[URGENCY_COULD_BE_FLAGGED], limit=1), (
        "it is back among the open ones"
    )


def test_late_images_are_included_by_an_amendment(journal_builder, signed_count):
    journal_builder.add_result("blast")
    journal_builder.update_counts()
    with pytest.raises(CommandRefusedError, match="needs a reason"):
        journal_builder.record_decision("include")
    count = journal_builder.record_decision("include", "More cells")
    assert (count.state, count.unreviewed, count.counts["blast"]) == ("amending", None, 1)


def test_late_images_can_become_a_specimen_of_their_own(journal_builder, signed_count):
    journal_builder.add_result("blast")
    journal_builder.update_counts()
    for name, refusal in [(" ", "needs a name"), ("S1", "own name")]:
        with pytest.raises(CommandRefusedError, match=refusal):
            journal_builder.record_decision("separate", name=name)
    count = journal_builder.record_decision("separate", name="S2")
    assert (count.signed, count.unreviewed, count.message) == (
        signed_count.signed,
        None,
        signed_count.message,
    )
    journal_builder.add_result("monocyte", "S2")
    later = journal_builder.update_counts()["S2"]
    assert (later["number"], later["counts"]) == (2, {"blast": 1, "monocyte": 1})


def test_late_images_can_be_excluded_with_a_reason(journal_builder, signed_count):
    journal_builder.add_result("blast", data=b"stray")
    journal_builder.update_counts()
    assert journal_builder.record_decision("leave_out", "A test shot").unreviewed is None
    journal_builder.add_result("blast", data=b"stray")
    journal_builder.update_counts()
    assert journal_builder.get_count().unreviewed is None


def test_signing_needs_each_blast_confirmed_and_a_reason_for_too_few_cells(journal_builder):
    def sign_with_reason(reason):
        journal_builder.run_command(commands.SignCommand(journal_builder.get_count().revision, "", reason))

    journal_builder.add_results({"blast": 2, "lymphocyte": 1})
    journal_builder.update_counts()
    journal_builder.review_cells([1], "confirm")
    with pytest.raises(CommandRefusedError, match="confirm every blast first; 1 left"):
        sign_with_reason("Aplasia")
    journal_builder.review_cells([2], "confirm")
    with pytest.raises(CommandRefusedError, match="3 of 100 white cells needs a reason"):
        sign_with_reason(" ")
    sign_with_reason("Aplasia")
    assert journal_builder.get_count().signed.few_cells_reason == "Aplasia"


def test_an_amendment_can_be_cancelled_only_while_it_changes_nothing(journal_builder, signed_count):
    journal_builder.run_command(commands.AmendCommand("A second look"))
    journal_builder.review_cells([2], "exclude")
    with pytest.raises(CommandRefusedError, match="has changed the specimen"):
        journal_builder.run_command(commands.CancelAmendmentCommand())
    journal_builder.undo_last_step()
    journal_builder.run_command(commands.CancelAmendmentCommand())
    assert (journal_builder.get_count().signed, len(journal_builder.get_count().versions)) == (
        signed_count.signed,
        1,
    )

    journal_builder.run_command(commands.AmendCommand("One more field"))
    journal_builder.add_result("monocyte")
    journal_builder.update_counts()
    with pytest.raises(CommandRefusedError, match="has changed the specimen"):
        journal_builder.run_command(commands.CancelAmendmentCommand())


@pytest.mark.parametrize(("pause_hours", "is_held"), [(1.9, False), (2.1, True), (24, True)])
def test_images_after_a_long_pause_are_held_until_a_person_decides(journal_builder, pause_hours, is_held):
    journal_builder.add_result("lymphocyte")
    for delay_s in (0, 5):
        journal_builder.add_result("blast", at=BASE_TIMESTAMP + pause_hours * 3600 + delay_s)
    count = journal_builder.update_counts()["S1"]
    assert (count["counts"].get("blast"), bool(count["unreviewed"])) == (
        (None, True) if is_held else (2, False)
    )

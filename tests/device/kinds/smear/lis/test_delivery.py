"""The LIS ends with the right result, whatever it answers and whatever happens to the specimen."""

import os
import threading

import pytest

from benchside.journal.seen_files import SeenFile, record_files
from benchside.journal.settings import mark_as_backup
from benchside.kinds.smear.counts import commands
from benchside.kinds.smear.counts.count import PatientData
from tests.harness import find_free_port, wait_until
from tests.lis import ACCEPTANCE, frame_ack

REFUSAL = frame_ack("MSA|AE|{id}|No order for DOE, JANE")
DUPLICATE = frame_ack("MSA|AR|{id}\rERR|||205^Duplicate key identifier|E")


def add_signed_specimen(appliance, name):
    specimen_id = appliance.add_specimen(name)
    assert appliance.sign_specimen(specimen_id) is None
    return specimen_id


def reuse_name(appliance, name):
    """Sign a further specimen called `name`, as if the last one were long past."""
    appliance.builder.db.execute("UPDATE specimens SET steady = steady - 1e7")
    return add_signed_specimen(appliance, name)


def restore_backup(appliance):
    appliance.stop()
    mark_as_backup(appliance.builder.db)
    appliance.start()


def test_a_superseded_result_is_never_sent_after_its_correction(appliance, lis):
    lis.reply = None
    add_signed_specimen(appliance.start(), "A1")
    wait_until(lambda: len(lis.received) >= 2)
    appliance.sign_specimen(1)
    wait_until(lambda: lis.summaries.count("A1 C") >= 3)
    lis.reply = ACCEPTANCE
    appliance.wait_for_states(1, "superseded", "accepted")
    assert lis.summaries == sorted(lis.summaries, reverse=True)
    assert len({message.get_field("MSH", 10) for message in lis.received}) == 2


def test_a_correction_waits_for_the_message_in_flight(appliance, lis):
    may_reply = threading.Event()
    lis.reply = lambda message: may_reply.wait(30) and ACCEPTANCE
    add_signed_specimen(appliance.start(), "A1")
    wait_until(lambda: lis.received)
    appliance.sign_specimen(1)
    add_signed_specimen(appliance, "B1")
    wait_until(lambda: "B1 F" in lis.summaries)
    assert lis.summaries == ["A1 F", "B1 F"]
    may_reply.set()
    appliance.wait_for_states(1, "accepted", "accepted")


def test_unanswered_messages_do_not_delay_a_new_count(appliance, lis):
    lis.reply = lambda message: ACCEPTANCE if message.summary == "B1 F" else ""
    appliance.start(timeout_s=600)
    for number in range(5):
        add_signed_specimen(appliance, f"A{number}")
    appliance.wait_for_states(add_signed_specimen(appliance, "B1"), "accepted")


def test_the_status_tells_a_refusal_from_silence_and_quotes_neither(appliance, lis, caplog):
    lis.reply = lambda message: REFUSAL if message.summary == "A1 F" else None
    appliance.start()
    appliance.wait_for_states(add_signed_specimen(appliance, "A1"), "refused")
    appliance.wait_for_states(add_signed_specimen(appliance, "B1"), "unanswered")
    name = f"LIS 127.0.0.1:{lis.port}"
    assert (
        appliance.get_warnings()
        == f"{name} has refused 1 signed count · {name} has not answered 1 signed count"
    )
    assert (
        "DOE" in appliance.list_messages(1)[0].detail
        and "refused" in caplog.text
        and "DOE" not in caplog.text
    )
    assert appliance.send_request("discard", 2) is None
    lis.reply = ACCEPTANCE
    appliance.wait_for_states(1, "accepted")
    appliance.wait_for_states(2, "discarded")
    assert appliance.get_warnings() == ""


def test_a_duplicate_is_delivered_only_if_it_was_sent_before(appliance, lis):
    lis.reply = lambda message: DUPLICATE if len(lis.received) > 1 else None
    appliance.start()
    appliance.wait_for_states(add_signed_specimen(appliance, "A1"), "accepted")
    appliance.wait_for_states(add_signed_specimen(appliance, "B1"), "duplicate")
    lis.reply = ACCEPTANCE
    assert appliance.send_request("release", 2) is None
    appliance.wait_for_states(2, "superseded", "accepted")
    assert lis.summaries == ["A1 F", "A1 F", "B1 F", "B1 C"]


def test_a_commit_acknowledgement_stands_unless_a_refusal_follows(appliance, lis):
    receipt = frame_ack("MSA|CA|{id}")
    lis.reply = lambda message: receipt + REFUSAL * message.summary.startswith("B1")
    add_signed_specimen(appliance.start(timeout_s=600), "A1")
    appliance.wait_for_states(1, "received")
    appliance.sign_specimen(1)
    appliance.wait_for_states(1, "received", "received")
    add_signed_specimen(appliance, "B1")
    wait_until(lambda: lis.summaries.count("B1 F") >= 2)
    assert lis.summaries[:3] == ["A1 F", "A1 C", "B1 F"]


def test_a_reused_name_is_sent_in_order(appliance, lis):
    appliance.start(port=find_free_port())
    add_signed_specimen(appliance, "12")
    reuse_name(appliance, "12")
    wait_until(
        lambda: "cannot be reached (connection refused), with 2 signed counts" in appliance.get_warnings()
    )
    lis.reply = lambda message: ACCEPTANCE if len(lis.received) > 2 else None
    appliance.start().wait_for_states(2, "accepted")
    first_id, second_id = (appliance.list_messages(number)[0].control_id for number in (1, 2))
    assert [message.get_field("MSH", 10) for message in lis.received] == [first_id] * 3 + [second_id]


def test_an_earlier_specimen_never_replaces_a_later_one_without_a_release(appliance, lis):
    lis.reply = lambda message: (
        REFUSAL if message.get_field("MSH", 10) == lis.received[0].get_field("MSH", 10) else ACCEPTANCE
    )
    appliance.start().wait_for_states(add_signed_specimen(appliance, "12"), "refused")
    appliance.wait_for_states(reuse_name(appliance, "12"), "accepted")
    appliance.sign_specimen(1)
    appliance.wait_for_states(1, "superseded", "overtaken")
    assert "1 signed count held behind a later one" in appliance.get_warnings()
    assert "is held" in appliance.send_request("resend", 1)
    assert appliance.send_request("release", 1) is None
    appliance.wait_for_states(1, "superseded", "superseded", "accepted")


def test_voiding_withdraws_a_filed_result(appliance, lis):
    appliance.start().wait_for_states(add_signed_specimen(appliance, "A1"), "accepted")
    appliance.run_command(1, commands.VoidCommand("Clotted"))
    appliance.wait_for_states(1, "accepted", "accepted")
    result, withdrawal = lis.received
    assert withdrawal.summary == "A1 X" and "Voided by Ada: Clotted" in withdrawal.notes
    assert list(withdrawal.observations) == list(result.observations)
    assert {(row[5], row[11]) for row in withdrawal.observations.values()} == {("", "W")}
    assert appliance.send_request("resend", 1) is None
    wait_until(lambda: lis.summaries == ["A1 F", "A1 X", "A1 X"])


def test_a_result_that_was_never_transmitted_is_not_withdrawn(appliance, lis):
    add_signed_specimen(appliance.start(port=find_free_port()), "typo")
    appliance.run_command(1, commands.RenameCommand("A1", "Mistyped"))
    appliance.start().sign_specimen(2)
    appliance.wait_for_states(2, "accepted")
    appliance.wait_for_states(1, "superseded")
    assert lis.summaries == ["A1 F"]


def test_another_patient_id_withdraws_the_result_from_the_first(appliance, lis):
    appliance.start().add_specimen("A1")
    for patient_id, states in ("P1", ["accepted"]), ("P2", ["accepted"] * 3):
        appliance.run_command(1, commands.AmendCommand("Wrong patient"))
        revision = appliance.builder.get_count().revision
        appliance.run_command(1, commands.SetPatientCommand(revision, PatientData(id=patient_id)))
        appliance.sign_specimen(1)
        appliance.wait_for_states(1, *states)
    assert lis.summaries == ["A1 F", "A1 X", "A1 F"]
    assert [message.get_field("PID", 3) for message in lis.received] == ["P1", "P1", "P2"]


def test_nothing_from_before_a_restore_is_sent_until_it_is_released(appliance, lis):
    add_signed_specimen(appliance.start(port=find_free_port()), "pending")
    appliance.add_specimen("open")
    restore_backup(appliance)
    appliance.sign_specimen(2)
    appliance.wait_for_states(add_signed_specimen(appliance, "new"), "accepted")
    assert lis.summaries == ["new F"] and "2 signed counts held after a restore" in appliance.get_warnings()
    appliance.start()
    for specimen_id in (1, 2):
        appliance.wait_for_states(specimen_id, "restored")
        assert appliance.send_request("release", specimen_id) is None
        appliance.wait_for_states(specimen_id, "superseded", "accepted")
    appliance.send_request("resend", 2)
    wait_until(lambda: lis.summaries == ["new F", "pending C", "open C", "open C"])


@pytest.mark.parametrize(("age_s", "state"), [(3600, "restored"), (-3600, "accepted")])
def test_a_watched_file_from_before_a_restore_is_from_before_it(appliance, tmp_path, age_s, state):
    restore_backup(appliance)
    appliance.add_specimen("A1")
    modified_ns = os.stat(tmp_path).st_mtime_ns - age_s * 10**9
    record_files(
        appliance.builder.db, [SeenFile("scope", b"A1/1.jpg", f"9:{modified_ns}:1", None, image_id=1)]
    )
    appliance.sign_specimen(1)
    appliance.wait_for_states(1, state)


def test_a_count_signed_before_lis_was_set_is_sent_only_on_request(appliance, lis):
    add_signed_specimen(appliance.start(has_lis=False), "A1")
    assert "no `lis`" in appliance.send_request("resend", 1)
    appliance.start().wait_for_states(add_signed_specimen(appliance, "B1"), "accepted")
    assert appliance.send_request("resend", 1) is None
    wait_until(lambda: lis.summaries == ["B1 F", "A1 F"])
    assert "never been signed" in appliance.send_request("resend", appliance.add_specimen("C1"))
    assert "no specimen number 9" in appliance.send_request("resend", 9)


def test_a_message_keeps_the_mode_in_which_it_was_queued(appliance, lis):
    add_signed_specimen(appliance.start(test_mode=True, port=find_free_port()), "trial")
    assert "is in test mode" in appliance.get_warnings()
    appliance.start().wait_for_states(1, "accepted")
    appliance.wait_for_states(add_signed_specimen(appliance, "real"), "accepted")
    appliance.start(test_mode=True).sign_specimen(2)
    appliance.wait_for_states(2, "accepted", "accepted")
    assert [message.get_field("MSH", 11) for message in lis.received] == ["T", "P", "P"]


def test_a_name_that_is_no_accession_number_cannot_be_signed(appliance, lis):
    appliance.start(accession_pattern=r"\d\d-\d{4}").add_specimen("27-04123")
    assert "form of an accession number" in appliance.sign_specimen(1)
    assert not appliance.builder.get_count().versions
    appliance.run_command(1, commands.RenameCommand("27-0412"))
    assert appliance.sign_specimen(2) is None
    wait_until(lambda: lis.summaries == ["27-0412 F"])


def test_a_result_signed_after_the_backup_can_be_withdrawn(appliance, lis):
    appliance.start().add_specimen("A1")
    restore_backup(appliance)
    appliance.sign_specimen(1)
    appliance.run_command(1, commands.VoidCommand("Wrong slide"))
    appliance.wait_for_states(1, "superseded", "restored")
    assert appliance.send_request("release", 1) is None
    wait_until(lambda: lis.summaries == ["A1 X"])

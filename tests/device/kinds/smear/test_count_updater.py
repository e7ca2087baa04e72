"""Specimens through a real daemon: their names, their files, and running them again."""

import contextlib
import csv
import json
import os

from benchside.kinds.smear.counts.commands import (
    RenameCommand,
    RerunCommand,
    ReviewRequest,
    SetPatientCommand,
    SignCommand,
    send_review,
)
from benchside.kinds.smear.counts.count import PatientData
from tests.harness import Publisher, wait_until
from tests.records import JournalBuilder


def wait_for_count(daemon, specimen_directory, condition=bool):
    def read_count():
        with contextlib.suppress(FileNotFoundError):
            count = json.loads(
                (
                    daemon.data_directory.results / "leukemia" / specimen_directory / "specimen.json"
                ).read_bytes()
            )
            return condition(count) and count

    return wait_until(read_count)


def test_sibling_directories_are_counted_separately_and_each_count_is_published(
    make_daemon, broker, cell_bytes
):
    daemon = make_daemon(mqtt={"url": broker.url}).start()
    latin1_name = os.fsdecode(b"M\xfcller")
    with Publisher(broker, "benchside/lab/specimen/#") as publisher:
        for specimen_directory in ("2027-01-02/PA", "2027-01-02/PB", latin1_name, "P7"):
            daemon.drop_file(f"leukemia/{specimen_directory}/a.jpg", cell_bytes("blast"))
        for specimen_directory in ("2027-01-02/PA", "2027-01-02/PB", latin1_name, "P7"):
            assert wait_for_count(daemon, specimen_directory)["images"] == 1
        for topic in ("2027/0412/c1", "2027/0413/c1", "P7/again"):
            publisher.publish_request(f"leukemia/{topic}", cell_bytes("blast"))
        publisher.publish_request("leukemia/P7/b", cell_bytes("lymphocyte"))
        count = wait_for_count(daemon, "P7", lambda count: count["images"] == 2)
        wait_until(lambda: count in publisher.get_payloads("benchside/lab/specimen/leukemia/P7"))
        assert count["counts"] == {"blast": 1, "lymphocyte": 1}
        for name in ("2027%2F0412", "2027%2F0413"):
            assert (
                wait_until(
                    lambda name=name: publisher.get_payloads(f"benchside/lab/specimen/leukemia/{name}")
                )[-1]["images"]
                == 1
            )


def test_a_reused_name_archives_the_previous_patients_results(make_daemon, cell_bytes):
    daemon = make_daemon(specimens={"late_hours": 1e-9, "name_pattern": r"P\d"}).start()
    daemon.drop_file("leukemia/P1/a.jpg", cell_bytes("eosinophil"))
    daemon.drop_file("leukemia/P1/slide2/b.jpg", cell_bytes("eosinophil", 1))
    daemon.drop_file("leukemia/P2_a.jpg", cell_bytes("eosinophil"))
    assert wait_for_count(daemon, "specimen-P2")["specimen"] == "P2"
    first_count = wait_for_count(daemon, "P1", lambda count: count["images"] == 2)
    send_review(
        daemon.data_directory,
        ReviewRequest(
            first_count["number"],
            "Ada",
            SignCommand(first_count["revision"], "The first patient", "Leukopenia"),
        ),
    )

    daemon.drop_file("leukemia/P1/a.jpg", cell_bytes("lymphocyte"))
    assert wait_for_count(daemon, "P1", lambda count: count["number"] != first_count["number"])["counts"] == {
        "lymphocyte": 1
    }
    archive_name = f"P1.earlier-{first_count['number']}"
    assert wait_for_count(daemon, archive_name)["signed"]["comment"] == "The first patient"
    assert daemon.wait_for_result(f"leukemia/{archive_name}/a.jpg")["label"] == "eosinophil"
    assert daemon.wait_for_result(f"leukemia/{archive_name}/slide2/b.jpg")["label"] == "eosinophil"
    current_directory = daemon.data_directory.results / "leukemia/P1"
    assert sorted(file.name for file in current_directory.rglob("*.json")) == ["a.jpg.json", "specimen.json"]


def test_renaming_withdraws_the_published_count_and_no_patient_data_are_published(
    make_daemon, broker, cell_bytes, run_cli
):
    daemon = make_daemon(mqtt={"url": broker.url}).start()
    with Publisher(broker, "benchside/lab/#") as publisher:
        daemon.drop_file("leukemia/P1/a.jpg", cell_bytes("lymphocyte"))
        patient = PatientData(id="MB-4471", white_count=7.25)
        for command in (
            SetPatientCommand(wait_for_count(daemon, "P1")["revision"], patient),
            RenameCommand("P2"),
        ):
            assert send_review(daemon.data_directory, ReviewRequest(1, "Ada", command)).refusal is None
        assert wait_for_count(daemon, "P1", lambda count: count["voided"])["counts"] == {}
        revision = wait_for_count(daemon, "P1/specimen-P2")["revision"]
        send_review(daemon.data_directory, ReviewRequest(2, "Ada", SignCommand(revision, "", "Leukopenia")))
        count = wait_for_count(daemon, "P1/specimen-P2", lambda count: count["signed"])
        wait_until(lambda: count in publisher.get_payloads("benchside/lab/specimen/leukemia/P2"))
        assert publisher.get_payloads("benchside/lab/specimen/leukemia/P1")[-1]["voided"]
        assert not any(b"MB-4471" in message.payload for message in publisher.messages)
    assert "MB-4471" not in daemon.log
    voided_row, row = csv.DictReader(
        run_cli("specimens", "--csv", "--config", daemon.config_file).stdout.splitlines()
    )
    assert (voided_row["void_reason"], row["patient_id"], row["lymphocyte_absolute"]) == (
        "Renamed to P2",
        "MB-4471",
        "7.25",
    )


def test_an_open_specimen_is_rerun_with_the_active_model(make_daemon, cell_bytes):
    daemon = make_daemon()
    builder = JournalBuilder(daemon.data_directory.root)
    for seed in range(3):
        builder.add_result(
            "eosinophil",
            "P1",
            data=cell_bytes("blast", seed),
            version="wrong",
            relative_path=b"leukemia/P1/%d.jpg" % seed,
        )
    builder.update_counts()
    builder.review_cells([1], "reclassify", "monocyte")
    builder.db.close()
    version = daemon.start().get_status().models["leukemia"]
    assert send_review(daemon.data_directory, ReviewRequest(1, "Ada", RerunCommand())).refusal is None
    count = wait_for_count(daemon, "P1", lambda count: count["model_versions"] == [version])
    assert (count["images"], count["counts"]) == (3, {"blast": 2, "monocyte": 1})
    assert daemon.wait_for_result("leukemia/P1/2.jpg")["label"] == "blast"


def test_signing_is_refused_while_a_full_disk_leaves_the_specimens_files_unread(make_daemon, cell_bytes):
    daemon = make_daemon().start()
    for name in ("P1", "P2"):
        daemon.drop_file(f"leukemia/{name}/a.jpg", cell_bytes("lymphocyte"))
    counts = [wait_for_count(daemon, name) for name in ("P1", "P2")]
    daemon.reload(disk={"min_free_mib": 1e9})
    daemon.wait_for_status(lambda status: status.paused)
    daemon.drop_file("leukemia/P1/b.jpg", cell_bytes("blast"))
    daemon.wait_for_status(lambda status: status.queue)
    refusals = [
        send_review(
            daemon.data_directory,
            ReviewRequest(count["number"], "Ada", SignCommand(count["revision"], "", "Leukopenia")),
        ).refusal
        for count in counts
    ]
    assert "waiting to be read" in refusals[0] and refusals[1] is None

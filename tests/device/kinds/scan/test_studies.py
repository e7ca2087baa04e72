"""A study that reaches the daemon as many files gets one result, and none of its files is lost."""

import json
import os
import random
import signal
from contextlib import closing

import nibabel
import numpy as np
import pytest

from benchside.client.control import SubmitRequest, send_request
from benchside.journal.database import open_journal_readonly
from tests.harness import find_child_process, wait_until
from tests.phantoms import gzip_nifti, make_grid, make_head
from tests.scanners import BIRTH_DATE, LEFT, PATIENT, RIGHT, make_b0, make_dicom_series, make_dicom_study

STUDY = make_dicom_study()
TRACE = make_head(lesion=LEFT)[0]
T1 = {name: data for name, data in STUDY.items() if name.startswith("s2")}
STUDY_MISSING_A_SLICE = {name: data for name, data in STUDY.items() if name != "s5-0030"}


@pytest.fixture
def daemon(make_daemon, lesion_bundle, broker, tmp_path):
    (tmp_path / "scanner").mkdir()
    study_daemon = make_daemon(
        models=["dwi"],
        default_model="dwi",
        bundles={"dwi": lesion_bundle},
        mqtt={"url": broker.url},
        watch=[{"name": "mr", "path": str(tmp_path / "scanner"), "model": "dwi"}],
        folders={"incomplete_s": 30},
    )
    yield study_daemon.start()
    assert PATIENT[:5] not in study_daemon.log
    assert BIRTH_DATE not in study_daemon.log


def wait_for_results(daemon, pattern, count):
    def read_results():
        paths = [
            path
            for path in sorted(daemon.data_directory.results.glob(pattern))
            if path.name != "specimen.json"
        ]
        return len(paths) >= count and [json.loads(path.read_text()) for path in paths]

    return wait_until(read_results)


def count_parts(daemon):
    """Count the files that belong to a study that has a result."""
    with closing(open_journal_readonly(daemon.data_directory)) as journal:
        return journal.execute("SELECT count(*) FROM images JOIN results ON image_id = whole").fetchone()[0]


def test_each_intake_gives_one_result_per_study(daemon, publisher, tmp_path):
    for name, data in random.Random(0).sample(sorted(STUDY.items()), len(STUDY)):
        daemon.drop_file(f"dwi/ward/{name[:2]}/{name}", data)
    for name, data in make_dicom_study(RIGHT, study="2").items():
        (tmp_path / "scanner" / name).write_bytes(data)
    for name, data in make_dicom_study(study="3").items():
        publisher.publish_request(f"dwi/{name}", data)
    b0_and_trace = nibabel.Nifti1Image(np.stack([make_b0(LEFT).dataobj, TRACE.dataobj], -1), TRACE.affine)
    for name, data in {
        "7.json": b"{}",
        "7.bval": b"0 1000",
        "7.bvec": b"0 1",
        "7.nii.gz": gzip_nifti(b0_and_trace),
    }.items():
        daemon.drop_file(f"dwi/converted/{name}", data)

    (inbox,), (watched,) = (
        wait_for_results(daemon, "dwi/ward/*.json", 1),
        wait_for_results(daemon, "mr/*.json", 1),
    )
    answers = (
        inbox,
        watched,
        publisher.wait_for_result("dwi/s2-0000"),
        daemon.wait_for_result("dwi/converted/7.nii.gz"),
    )
    assert [answer["lesion"]["side"] for answer in answers] == ["left", "right", "left", "left"]
    assert (inbox["id"][:6], inbox["specimen"], answers[3]["used_adc"]) == ("study-", "ward", True)
    status = daemon.wait_for_status(lambda status: status.queue == 0)
    assert (status.done, status.rejected) == (4, 0)
    wait_until(
        lambda: (
            len([path for path in daemon.data_directory.done.rglob("*") if path.is_file()]) == len(STUDY) + 4
        )
    )


def test_late_files_give_no_second_result_even_after_a_restart(daemon, publisher):
    series = make_dicom_series(
        [make_head(lesion=LEFT, voxel_grid=make_grid((56, 64, 28), (3.0, 3.0, 5.0)))[0]], b_values=[1000]
    )
    *early_files, (_, penultimate_slice), (_, top_slice) = series.items()
    for name, data in early_files:
        daemon.drop_file(f"dwi/ward/{name}", data)
    (first,) = wait_for_results(daemon, "dwi/ward/*.json", 1)
    assert (first["status"], first["lesion"]["side"]) == ("ok", "left")
    daemon.stop()
    daemon.start()

    for name, data in [*T1.items(), ("late", penultimate_slice)]:
        daemon.drop_file(f"dwi/ward/{name}", data)
    wait_until(
        lambda: len(list(daemon.data_directory.done.glob("dwi/ward/*"))) == len(early_files) + len(T1) + 1
    )
    publisher.publish_request("dwi/late", top_slice)
    wait_until(lambda: count_parts(daemon) == len(series) + len(T1))
    status = daemon.wait_for_status(lambda status: status.queue == status.outbox == 0)
    assert (status.done, status.rejected, wait_for_results(daemon, "**/*.json", 1)) == (1, 0, [first])
    assert not publisher.messages

    # A user is waiting at the page, so a late file uploaded there is answered separately.
    reply = json.loads(
        send_request(daemon.data_directory, SubmitRequest("dwi", None, "late", top_slice), timeout_s=60)
    )
    assert (reply["id"], reply["reason"]) == ("late", "incomplete_study")


def test_send_gets_one_result_for_a_study(daemon, broker, run_cli, tmp_path):
    for name, data in STUDY.items():
        (tmp_path / "disc" / name[:2]).mkdir(parents=True, exist_ok=True)
        (tmp_path / "disc" / name[:2] / name).write_bytes(data)
    process = run_cli("send", "--mqtt", broker.url, "--model", "dwi", "--json", tmp_path / "disc")
    (result,) = map(json.loads, process.stdout.splitlines())
    assert (result["status"], result["lesion"]["side"]) == ("ok", "left")
    assert (daemon.get_status().done, daemon.get_status().rejected) == (1, 0)
    assert PATIENT[:5] not in process.stdout + process.stderr


def test_pending_files_survive_a_crash_and_an_incomplete_series_is_rejected_by_name(daemon):
    for name, data in STUDY_MISSING_A_SLICE.items():
        daemon.drop_file(f"dwi/ward/{name}", data)
    daemon.wait_for_status(lambda status: status.queue == len(STUDY_MISSING_A_SLICE))
    daemon.kill()
    daemon.configure(folders={"incomplete_s": 3})
    daemon.start()
    (rejected_result,) = wait_for_results(daemon, "dwi/ward/*.json", 1)
    assert rejected_result["message"].startswith("series 5 (dwi) is incomplete: it has 39 of")
    wait_until(
        lambda: len(list(daemon.data_directory.rejected.glob("dwi/ward/*"))) == len(STUDY_MISSING_A_SLICE)
    )
    daemon.drop_file("dwi/elsewhere/last", STUDY["s5-0030"])
    assert sorted(result["status"] for result in wait_for_results(daemon, "dwi/ward/*.json", 2)) == [
        "ok",
        "rejected",
    ]
    assert daemon.wait_for_result(f"dwi/ward/{rejected_result['id']}")["status"] == "ok"


def list_counted_sides(daemon, specimen):
    """Return the side of each result that counts towards `specimen`."""
    query = """SELECT body FROM specimen_images JOIN results USING (image_id)
        WHERE state = 'counted' AND specimen = ?"""
    with closing(open_journal_readonly(daemon.data_directory)) as journal:
        return sorted(json.loads(body)["lesion"]["side"] for (body,) in journal.execute(query, (specimen,)))


def test_a_specimen_counts_each_study_once_through_an_outage_and_a_killed_assembler(daemon, publisher):
    daemon.reload(folders={"incomplete_s": 2})
    for patient_id, lesion in (("C", LEFT), ("D", RIGHT)):
        for name, data in make_dicom_series(
            [make_head(lesion=lesion)[0]], b_values=[1000], PatientID=patient_id
        ).items():
            daemon.drop_file(f"dwi/ward/{patient_id}{name}", data)
    os.kill(wait_until(lambda: find_child_process(daemon.process.pid, "studies.assembly")), signal.SIGKILL)
    wait_until(lambda: list_counted_sides(daemon, "ward") == ["left", "right"])
    assert "the assembly process failed" in daemon.log

    files = list(make_dicom_series([TRACE], b_values=[1000], study="2").items())
    for name, data in files[:14]:
        publisher.publish_request(f"dwi/bed/{name}", data)
    assert publisher.wait_for_result("dwi/bed/s5-0000")["reason"] == "partial_coverage"
    for name, data in files[14:]:
        publisher.publish_request(f"dwi/bed/{name}", data)
    assert publisher.wait_for_result("dwi/bed/s5-0014")["status"] == "ok"
    publisher.publish_request("dwi/bed/s5-0000", files[0][1])
    assert publisher.wait_for_results("dwi/bed/s5-0000", 2)[1]["status"] == "ok"
    with closing(open_journal_readonly(daemon.data_directory)) as journal:
        wait_until(lambda: journal.execute("SELECT count(*) FROM specimen_images").fetchall() == [(4,)])
    assert list_counted_sides(daemon, "bed") == ["left"]
    assert daemon.get_status().rejected == 0

"""The PACS round trip, with a real daemon between dcmtk's `storescu` and `storescp`."""

import base64
import gzip
import json
import os
import signal
import socket
import socketserver
import subprocess
import sys
import threading
from contextlib import closing

import nibabel
import numpy as np
import pydicom
import pytest
from pydicom.uid import MRImageStorage
from pynetdicom import AE, AllStoragePresentationContexts, evt

from benchside.config import load_config
from benchside.errors import UsageError
from benchside.journal.database import open_journal_readonly
from benchside.kinds.scan.pacs.checks import check_pacs
from benchside.kinds.scan.review.commands import ReviewCommand, ReviewRequest, send_review
from benchside.kinds.scan.review.queries import list_unsigned_scans, load_review
from tests.dcmtk import get_dcmtk_executable
from tests.device.commands.test_classify_scans import write_files
from tests.harness import find_child_process, find_free_port, is_listening, wait_until
from tests.phantoms import make_head
from tests.scanners import BIRTH_DATE, LEFT, PATIENT, make_dicom_series, make_dicom_study, rewrite_dicom
from tests.segmentations import (
    list_referenced_frames,
    make_two_foci,
    place_on_grid,
    read_datasets,
    read_volume_and_side,
)


class Pacs:
    """dcmtk as the scanner and the archive of `daemon`."""

    def __init__(self, directory, make_daemon, bundle, **settings):
        self.directory, self.server = directory, None
        self.daemon_port, self.port = find_free_port(), find_free_port()
        self.settings = {"listen": f"127.0.0.1:{self.daemon_port}", "model": "dwi", **settings}
        self.settings["send_to"] = f"ARCHIVE@127.0.0.1:{self.port}"
        self.daemon = make_daemon(
            models=["dwi"], default_model="dwi", bundles={"dwi": bundle}, dicom=self.settings
        )
        (directory / "archive").mkdir()

    def start_archive(self):
        """Run `storescp` for each connection, as inetd would. By itself it listens on every address."""
        command = [
            get_dcmtk_executable("storescp"),
            "--inetd",
            "-aet",
            "ARCHIVE",
            "-od",
            self.directory / "archive",
        ]

        def run_storescp(connection, *_):
            subprocess.run(command, stdin=connection, stdout=connection, stderr=subprocess.DEVNULL)

        self.server = socketserver.TCPServer(("127.0.0.1", self.port), run_storescp)
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()

    def stop_archive(self):
        if self.server:
            self.server.shutdown()
            self.server.server_close()

    def run_client(self, name, *arguments, calling="SCANNER", called="BENCHSIDE"):
        command = [get_dcmtk_executable(name), "-v", "-aet", calling, "-aec", called, "127.0.0.1"]
        return subprocess.run(
            [*command, str(self.daemon_port), *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=os.environ | {"TCP_NODELAY": "1"},
        )

    def store_files(self, files, **titles):
        directory = write_files(self.directory / "outgoing", files)
        return self.run_client("storescu", "--required", *(directory / name for name in files), **titles)

    def forward_study(self, files):
        """Send `files` and the archive's objects, as a PACS does when a study has gained one, and wait."""
        archived_files = {path.name: path.read_bytes() for path in (self.directory / "archive").iterdir()}
        assert self.store_files(files | archived_files).returncode == 0
        query = "SELECT 1 FROM pending UNION ALL SELECT 1 FROM outbox"
        wait_until(lambda: not self.query_journal(lambda journal: journal.execute(query).fetchall()))

    def wait_for_objects(self, count):
        """Return the `count` SEGs and the `count` SRs, oldest first, once the outbox is empty."""
        paths = wait_until(
            lambda: len(paths := list((self.directory / "archive").iterdir())) >= 2 * count and paths
        )
        self.daemon.wait_for_status(lambda status: not status.outbox)
        datasets = [pydicom.dcmread(path) for path in sorted(paths, key=lambda path: path.stat().st_mtime)]
        assert len(list((self.directory / "archive").iterdir())) == 2 * count
        return (
            [dataset for dataset in datasets if dataset.Modality == modality] for modality in ("SEG", "SR")
        )

    def list_findings(self):
        config = load_config(self.daemon.config_file)
        return {finding.code: finding.message for finding in check_pacs(config, config.dicom)}

    def query_journal(self, query):
        with closing(open_journal_readonly(self.daemon.data_directory)) as journal:
            return query(journal)

    def review_scan(self, image_id, action, foci=()):
        revision = self.query_journal(lambda journal: load_review(journal, image_id).revision)
        command = ReviewCommand(action, revision, frozenset(foci))
        send_review(self.daemon.data_directory, ReviewRequest(image_id, "Ada", command))


@pytest.fixture
def make_pacs(tmp_path, make_daemon, lesion_bundle):
    created = []

    def create_pacs(**settings):
        created.append(Pacs(tmp_path, make_daemon, lesion_bundle, **settings))
        return created[-1]

    yield create_pacs
    for pacs in created:
        pacs.stop_archive()
        assert PATIENT[:5] not in pacs.daemon.log
        assert BIRTH_DATE not in pacs.daemon.log


def test_a_study_comes_back_through_a_crash_and_an_outage_and_again_when_it_is_signed(make_pacs):
    pacs = make_pacs()
    daemon, trace = pacs.daemon.start(), make_two_foci()[0]
    files = make_dicom_series([trace], b_values=[1000], PatientID="P1")
    assert pacs.run_client("echoscu").returncode == 0
    assert pacs.store_files(files).returncode == 0
    daemon.kill()
    wait_until(lambda: not is_listening(pacs.daemon_port))
    assert list(pacs.list_findings()) == ["dicom.not_listening", "dicom.unreachable"]
    status = daemon.start().wait_for_status(lambda status: "with 1 segmentation to send" in status.line)
    assert (status.done, status.healthy) == (1, True)
    daemon.kill()
    pacs.start_archive()
    daemon.start()

    (segmentation,), (report,) = pacs.wait_for_objects(1)
    (result_path,) = daemon.data_directory.results.glob("dwi/study-*.json")
    result = json.loads(result_path.read_bytes())
    mask = nibabel.Nifti1Image.from_bytes(gzip.decompress(base64.b64decode(result["lesion"]["mask"])))
    np.testing.assert_array_equal(place_on_grid(segmentation, mask), np.asarray(mask.dataobj) > 0)
    pairs = list_referenced_frames(segmentation, sources := read_datasets(files))
    assert np.concatenate([source.pixel_array[frame] for frame, source in pairs]).mean() > 200
    assert read_volume_and_side(report) == (result["lesion"]["ml"], "Bilateral")
    assert {segmentation.StudyInstanceUID, report.StudyInstanceUID} == {sources[0].StudyInstanceUID}
    assert (result["source"], report.PatientID) == ("dicom/SCANNER", "P1")
    dump = subprocess.run([get_dcmtk_executable("dsrdump"), report.filename], capture_output=True, text=True)
    assert (dump.returncode, "RESEARCH USE ONLY" in dump.stdout, "E:" in dump.stderr) == (0, True, False)
    assert list(pacs.list_findings()) == ["dicom.listening", "dicom.reachable"]

    healthy_files = make_dicom_series([make_head()[0]], b_values=[1000], number=6, study="2", PatientID="P2")
    pacs.forward_study(files | healthy_files)
    pacs.wait_for_objects(1)
    reviews = pacs.query_journal(lambda journal: list_unsigned_scans(journal, limit=9))
    stroke, healthy = sorted(reviews, key=lambda review: review.result.status)
    pacs.review_scan(stroke.image_id, "accept", [1])
    pacs.review_scan(stroke.image_id, "reject", [2])
    pacs.review_scan(stroke.image_id, "sign")
    pacs.review_scan(healthy.image_id, "sign")
    segmentations, reports = pacs.wait_for_objects(3)
    assert [read_volume_and_side(report) for report in reports[1:]] == [
        (stroke.foci[1].ml, "Left"),
        (0, None),
    ]
    assert segmentations[1].pixel_array.sum() * 0.096 == pytest.approx(stroke.foci[1].ml, abs=0.01)
    assert ["PredecessorDocumentsSequence" in report for report in reports] == [False, True, False]

    pacs.forward_study(rewrite_dicom(files, lambda dataset, _: dataset.update({"InstitutionName": "PACS"})))
    pacs.wait_for_objects(3)
    assert pacs.query_journal(lambda journal: list_unsigned_scans(journal, limit=9)) == []
    status = daemon.get_status()
    assert (status.done, status.rejected) == (2, 0)


def test_only_listed_senders_are_served_and_nothing_unstored_is_acknowledged(make_pacs, request):
    pacs = make_pacs(senders=["SCANNER@localhost", "127.0.0.2"])
    with socket.create_server(("127.0.0.1", pacs.daemon_port)):
        assert "address already in use" in pacs.daemon.start().get_status().line
    daemon = pacs.daemon
    daemon.wait_for_status(lambda status: not status.troubles)
    files = make_dicom_study(LEFT)
    first_file = dict([next(iter(files.items()))])
    assert "Calling AE Title Not Recognized" in pacs.store_files(first_file, calling="OTHER").stdout
    assert "Calling AE Title Not Recognized" in pacs.store_files(first_file, calling="BENCHSIDE").stdout
    assert "Called AE Title Not Recognized" in pacs.store_files(first_file, called="OTHER").stdout
    assert "dicom.listening" in pacs.list_findings()
    for host, is_accepted in (("127.0.0.2", True), ("127.0.0.3", False)):
        entity = AE("OTHER")
        entity.add_requested_context(MRImageStorage)
        association = entity.associate(
            "127.0.0.1", pacs.daemon_port, ae_title="BENCHSIDE", bind_address=(host, 0)
        )
        assert association.is_established == is_accepted
        association.release()

    daemon.reload(disk={"min_free_mib": 1e9}, limits={"file_mib": 0.1})
    daemon.wait_for_status(lambda status: status.paused)
    assert "OutOfResources" in pacs.store_files(first_file).stdout
    daemon.reload(disk={"min_free_mib": 1})
    daemon.wait_for_status(lambda status: not status.paused)
    # A file far over the limit is not read to its end, so it gets no status.
    for side, has_status in ((300, True), (2000, False)):
        image = nibabel.Nifti1Image(np.ones((side, side, 1), np.float32), np.eye(4))
        process = pacs.store_files(make_dicom_series([image]))
        assert (process.returncode != 0, "OutOfResources" in process.stdout) == (True, has_status)
    assert "a file over limits.file_mib" in daemon.log
    assert pacs.query_journal(lambda journal: journal.execute("SELECT count(*) FROM images").fetchall()) == [
        (0,)
    ]

    statuses = [0xA700]
    entity = AE("ARCHIVE")
    entity.supported_contexts = AllStoragePresentationContexts
    handlers = [(evt.EVT_C_STORE, lambda _: statuses[-1])]
    request.addfinalizer(entity.start_server(("127.0.0.1", pacs.port), False, evt_handlers=handlers).shutdown)
    daemon.reload(limits={"file_mib": 64})
    os.kill(find_child_process(daemon.process.pid, "pacs.receiver"), signal.SIGKILL)
    wait_until(lambda: "its process has exited" in daemon.log)
    daemon.wait_for_status(lambda status: not status.troubles)
    assert pacs.store_files(files).returncode == 0
    assert daemon.wait_for_status(lambda status: "status 0xA700" in status.line).outbox == 1
    wait_until(lambda: "dicom.not_stored" in pacs.list_findings())
    statuses.append(0)
    assert daemon.wait_for_status(lambda status: not status.outbox).done == 1
    assert "does not accept Verification" in pacs.list_findings()["dicom.unreachable"]


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ("{listen: '0.0.0.0:11112'}", "list those that may send under senders"),
        ("{listen: 'board.example:11112'}", "list those that may send under senders"),
        ("{listen: 'localhost'}", "write HOST:PORT"),
        ("{listen: 70000}", "write HOST:PORT"),
        ("{listen: 11112, ae_title: ABCDEFGHIJKLMNOPQ}", "1 to 16 ASCII"),
        ("{listen: 11112, send_to: 'pacs:104'}", "write AE@HOST:PORT"),
        ("{listen: 11112, senders: ['PACS@pacs:104']}", "without a port"),
        ("{ae_title: A}", "listen is missing"),
    ],
)
def test_an_invalid_config_is_refused_with_its_line(tmp_path, section, message):
    (path := tmp_path / "config.yaml").write_text(f"device: cpu\ndicom: {section}\n")
    with pytest.raises(UsageError, match=f"line 2: dicom.*{message}"):
        load_config(path)


def test_dicom_is_off_by_default_and_listens_on_loopback_unless_told_otherwise(tmp_path):
    (path := tmp_path / "config.yaml").write_text("device: cpu\n")
    assert load_config(path).dicom is None
    path.write_text("dicom:\n  listen: 11112\n  send_to: MY PACS@[::1]:104\n")
    settings = load_config(path).dicom
    assert (settings.local_node, settings.destination) == (
        ("BENCHSIDE", "127.0.0.1", 11112),
        ("MY PACS", "::1", 104),
    )


def test_the_daemon_and_the_page_load_no_dicom_library_until_it_is_used():
    modules = "daemon.app", "page.app", "kinds.scan.service", "kinds.scan.presenter", "kinds.scan.web.routes"
    code = f"import sys, {', '.join(f'benchside.{name}' for name in modules)}; print(*sys.modules)"
    loaded_modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"pydicom", "pynetdicom", "highdicom"}.isdisjoint(loaded_modules)

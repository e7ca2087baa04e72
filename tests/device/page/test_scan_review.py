"""A scan's review in the journal and on the page, without a daemon."""

import gzip
import re
from contextlib import closing

import msgspec
import nibabel
import numpy as np
import pytest

from benchside.bundle.bundle import open_bundle
from benchside.bundle.store import ModelStore
from benchside.journal.database import open_journal, transaction
from benchside.journal.usage import count_stored_images
from benchside.kinds.scan.review.commands import ReviewCommand, ReviewRequest, execute_review
from benchside.kinds.scan.review.queries import list_unsigned_scans, load_review
from benchside.kinds.scan.studies.store import record_study
from benchside.kinds.scan.volumes import display
from benchside.kinds.scan.web.formatting import format_ranges
from tests.device.page.conftest import PageClient
from tests.phantoms import make_head, zip_files
from tests.records import BASE_TIMESTAMP
from tests.scanners import make_dicom_series
from tests.segmentations import make_two_foci, segment_study
from tests.test_released import released_tree  # noqa: F401 (a fixture)

MARKUP = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def study():
    data = make_two_foci()[0].to_bytes()
    return data, segment_study(data)


@pytest.fixture
def add_scan(journal_builder, study):
    def add_result(answer=study[1], data=study[0], **fields):
        return journal_builder.add_result(answer, "MR1", data=data, model="dwi", **fields)

    return add_result


@pytest.fixture
def lesion_model(journal_builder, lesion_bundle):
    store, bundle = ModelStore(journal_builder.data_directory), open_bundle(lesion_bundle)
    store.store_bundle("dwi", bundle)
    store.set_history("dwi", [bundle.version])


@pytest.fixture
def run_step(journal_builder):
    """`run_step(action, *foci)` returns the refusal, or None."""

    def execute_step(action, *foci, note="", image_id=1, revision=None, reviewer="Ada"):
        revision = load_review(journal_builder.db, image_id).revision if revision is None else revision
        request = ReviewRequest(image_id, reviewer, ReviewCommand(action, revision, frozenset(foci), note))
        with transaction(journal_builder.db):
            return execute_review(journal_builder.db, request, wall_time=BASE_TIMESTAMP, has_pacs=True)

    return execute_step


def get_text(client, path):
    response = client.get(path)
    assert response.status_code == 200
    assert MARKUP not in response.text
    return " ".join(re.sub("<[^>]+>", " ", response.text).split())


def read_mask_ml(client):
    return (
        np.sum(nibabel.Nifti1Image.from_bytes(gzip.decompress(client.get("/results/1/mask").content)).dataobj)
        * 0.096
    )


def test_a_signature_needs_every_decision_and_only_an_amendment_changes_it(
    journal_builder, add_scan, run_step
):
    add_scan()
    journal_builder.update_counts()
    assert "each focus" in run_step("sign")
    assert "from 1 to 2" in run_step("reject", 3)
    assert "not signed" in run_step("amend", note="why")
    assert run_step("accept", 1, 2, reviewer="Bo") is None
    assert "Bo has changed" in run_step("sign", revision=0)
    assert run_step("sign") is None
    assert list_unsigned_scans(journal_builder.db, limit=9) == []
    assert count_stored_images(journal_builder.db)["answered"].images == 1
    assert "amend it" in run_step("reject", 2)
    assert "reason" in run_step("amend", note=" ")
    assert [run_step("amend", note="artefact"), run_step("reject", 2)] == [None, None]
    assert count_stored_images(journal_builder.db)["unsigned"].images == 1
    assert run_step("sign") is None
    assert [version.side for version in load_review(journal_builder.db, 1).signed_versions] == [
        "both",
        "left",
    ]
    # Only a study that came by C-STORE goes to the PACS.
    assert journal_builder.db.execute("SELECT * FROM outbox WHERE channel = 'pacs'").fetchall() == []


def test_the_volume_and_the_mask_follow_each_decision(client, journal_builder, add_scan, run_step):
    add_scan()
    for action, foci, side in (("accept", [1], "both"), ("reject", [1], "right"), ("reject", [2], None)):
        run_step(action, *foci)
        review = load_review(journal_builder.db, 1)
        assert (review.ml, review.side) == (pytest.approx(read_mask_ml(client), abs=0.011), side)


def test_the_foci_of_a_result_without_a_focus_map_are_reviewed_as_one(
    client, journal_builder, add_scan, run_step, study
):
    lesion = msgspec.structs.replace(study[1].lesion, focus_map=None)
    add_scan(msgspec.structs.replace(study[1], lesion=lesion))
    assert [focus.ml for focus in load_review(journal_builder.db, 1).foci.values()] == [lesion.ml]
    assert read_mask_ml(client) == pytest.approx(lesion.ml, abs=0.01)
    run_step("reject", 1)
    assert read_mask_ml(client) == 0


def test_a_replaced_result_cannot_be_signed(client, journal_builder, add_scan, run_step):
    for image_id in (add_scan(), add_scan()):
        record_study(journal_builder.db, image_id, "key")
    assert "newer result" in run_step("accept", 1)
    assert [review.image_id for review in list_unsigned_scans(journal_builder.db, limit=9)] == [2]
    assert "a newer result replaces this one" in get_text(client, "/results/1")


def test_the_report_has_volume_side_slices_and_every_version(client, add_scan, run_step, study, lesion_model):
    add_scan(name=MARKUP)
    assert "Not signed" in get_text(client, "/results/1/report")
    for action, foci in (("accept", [1, 2]), ("sign", []), ("amend", []), ("reject", [1]), ("sign", [])):
        run_step(action, *foci, note=MARKUP, reviewer=MARKUP)
    lesion, report = study[1].lesion, get_text(client, "/results/1/report")
    assert f"Volume {lesion.foci[1].ml:g} ml Side Right Slices 8 to 12 of 17" in report
    assert f"Superseded: Lesion of {lesion.ml:g} ml on both sides" in report
    for path in ("/", "/scans", "/results", "/results/1", "/results/1/review"):
        get_text(client, path)


def test_no_page_offers_a_probability_that_there_is_no_lesion(client, add_scan):
    data = make_head()[0].to_bytes()
    add_scan(segment_study(data), data)
    for path in ("/", "/scans", "/results", "/results/1", "/results/1/report"):
        assert "Stroke not ruled out" in (text := get_text(client, path))
        assert not re.search(r"No lesion visible|\d%|Cells", text)


def test_a_thumbnail_renders_one_slice(client, add_scan, lesion_model, monkeypatch):
    add_scan()
    positions, create_slice = [], display.DisplaySlice
    monkeypatch.setattr(
        display, "DisplaySlice", lambda *fields: positions.append(fields[2]) or create_slice(*fields)
    )
    assert client.get("/results/1/picture").status_code == 200
    assert positions == [12]


def test_only_a_study_from_the_pacs_shows_its_accession_number(client, add_scan):
    files = make_dicom_series([make_head()[0]], AccessionNumber="A-17")
    for intake, data in (
        ("dicom", zip_files(files)),
        ("dicom", min(files.values())),
        ("page", zip_files(files)),
    ):
        assert ("A-17" in get_text(client, f"/results/{add_scan(data=data, intake=intake)}")) == (
            intake == "dicom"
        )


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/results/1/review", {"action": "burn", "revision": 0}, 400),
        ("/results/1/review", {"action": "sign", "revision": 1 << 70}, 400),
        ("/results/1/review", {"action": "sign", "revision": 0, "note": "x" * 40_000}, 413),
        ("/results/2/review", {"action": "sign", "revision": 0}, 404),
        (f"/results/{1 << 70}/review", {"action": "sign", "revision": 0}, 404),
    ],
)
def test_a_bad_command_is_refused(client, journal_builder, add_scan, ada_login, path, body, status):
    add_scan()
    journal_builder.add_result("blast")
    assert client.post(path, json=body).status_code == 401
    client.log_in()
    assert client.post(path, json=body).status_code == status


def test_a_result_that_is_no_scan_has_no_scan_pages(client, journal_builder, cell_bytes):
    journal_builder.add_result("blast", data=cell_bytes())
    for name in ("outline", "mask", "segmentation", "report", "review"):
        assert client.get(f"/results/1/{name}").status_code == 404


def test_slice_ranges_are_counted_from_one():
    assert format_ranges([0, 2, 3, 4, 8, 9]) == "1, 3 to 5, 9 to 10"


@pytest.mark.parametrize("released_tree", ["0.2.0"], indirect=True)
def test_a_scan_that_the_last_release_stored_can_be_viewed_and_signed(released_tree, make_daemon):  # noqa: F811
    environment = {"PYTHONPATH": str(released_tree / "device")}
    daemon = make_daemon(
        models=["stroke-dwi"], default_model="stroke-dwi", bundles={}, environment=environment
    )
    (daemon.data_directory.inbox / "stroke-dwi" / "MR1").mkdir(parents=True)
    daemon.drop_file("stroke-dwi/MR1/scan.nii", make_two_foci()[0].to_bytes())
    lesion = daemon.spawn().wait_for_result("stroke-dwi/MR1/scan.nii", timeout_s=120)["lesion"]
    daemon.stop()
    assert (len(lesion["foci"]), "focus_map" in lesion) == (2, False)
    with closing(open_journal(daemon.data_directory, create=True)) as db:
        (review,) = list_unsigned_scans(db, limit=9)
        for revision, command in enumerate([("accept", frozenset([1])), ("sign", frozenset())]):
            request = ReviewRequest(review.image_id, "Ada", ReviewCommand(command[0], revision, command[1]))
            assert execute_review(db, request, wall_time=BASE_TIMESTAMP, has_pacs=False) is None
        client = PageClient(daemon.data_directory)
        report = get_text(client, "/results/1/report")
        assert f"Volume {lesion['ml']:g} ml Side Both Slices" in report and "signed by Ada" in report
        assert "<polygon" in client.get(f"/results/1/outline?part={lesion['foci'][0]['slice']}").text
        assert client.get("/specimens/1/report").headers["location"] == "/results/1"

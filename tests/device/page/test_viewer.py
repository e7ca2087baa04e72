"""Dropped studies, their viewer and their review, with a real daemon in real Chromium."""

import json

import cv2
import nibabel
import numpy as np
import pydicom
import pytest
from playwright.sync_api import expect

from benchside.imaging.limits import Limits
from benchside.inference.options import AnalysisOptions
from benchside.page.logins import set_password
from tests.device.commands.test_classify_scans import write_files
from tests.device.page.conftest import PASSWORD, trigger_poll
from tests.phantoms import make_head
from tests.scanners import RIGHT, make_dicom_series, make_dicom_study
from tests.segmentations import make_two_foci, place_on_grid


def capture_screen(page):
    """Return the viewer's image as the user sees it."""
    data = page.locator(".viewer .screen").screenshot()
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR).astype(int)


def find_outline_columns(page):
    """Return the red columns of the displayed image, as fractions of its width."""
    image = capture_screen(page)
    return np.nonzero(image[..., 2] - image[..., 1] > 100)[1] / image.shape[1]


def drop_paths(page, *paths):
    """Drop files or directories on `page`, as from a file manager."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for event_type in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": event_type, "x": 200, "y": 300, "data": data})


def download_file(page, link_text, output_directory):
    with page.expect_download() as download_info:
        page.get_by_text(link_text).click()
    download_info.value.save_as(path := output_directory / download_info.value.suggested_filename)
    return path


def check_naming(page, tmp_path, trace):
    write_files(tmp_path / "Smith" / "DICOM", make_dicom_series([trace], b_values=[1000]))
    write_files(tmp_path / "Jones" / "DICOM", make_dicom_study(RIGHT, study="2"))
    page.goto("/")
    expect(page.locator("select[name=model]")).to_have_value("leukemia")
    drop_paths(page, tmp_path / "Smith", tmp_path / "Jones")
    expect(page.locator(".dropped .name")).to_have_text(["Jones", "Smith"], timeout=90_000)
    expect(page.locator(".dropped")).to_contain_text(["ml on the right", "ml on both sides"])
    page.once("dialog", lambda dialog: dialog.accept("Ng / Wu"))
    drop_paths(page, write_files(tmp_path / "DICOM", make_dicom_series([make_head()[0]], study="3")))
    expect(page.locator(".dropped").first).to_contain_text("Stroke not ruled out")
    expect(page.locator(".dropped .name").first).to_have_text("Ng - Wu")
    # A study that cannot be read does not keep the next one from being analysed.
    flair_sidecar = b'{"SeriesDescription": "flair", "SeriesNumber": 3}'
    files = {"Ali/flair_3.nii": b"", "Ali/flair_3.json": flair_sidecar, "Bo/dwi.nii": b"x"}
    drop_paths(page, write_files(tmp_path / "cohort", files))
    expect(page.locator(".dropped").first).to_contain_text("this model needs")
    expect(page.locator(".dropped .name").nth(1)).to_have_text("cohort_Bo_dwi.nii")
    page.goto("/results?name=jones")
    page.get_by_role("link", name="Jones").click()


def check_viewer(page):
    slice_label = page.locator(".viewer output")
    expect(slice_label).to_have_text("Slice 10 of 17, at +6 mm")
    expect(page.locator(".viewer .outline")).to_have_js_property("naturalHeight", 672)
    assert 0 < find_outline_columns(page).max() < 0.5
    grey_level = np.percentile(capture_screen(page)[..., 1], 80)
    page.get_by_label("Level").fill("64")
    page.get_by_label("Window").fill("128")
    assert np.percentile(capture_screen(page)[..., 1], 80) == pytest.approx(2 * grey_level, abs=4)
    page.get_by_label("Outline").uncheck()
    expect(page.locator(".viewer .outline")).to_have_count(0)
    page.keyboard.press("ArrowLeft")
    expect(slice_label).to_have_text("Slice 9 of 17, at +0 mm")
    page.get_by_label("Next slice").click()
    page.locator(".viewer .screen").hover()
    page.mouse.wheel(0, -100)
    expect(slice_label).to_have_text("Slice 11 of 17, at +12 mm")
    session, box = page.context.new_cdp_session(page), page.locator(".viewer .screen").bounding_box()
    for event_type, offsets in (("touchStart", [100]), ("touchMove", [165]), ("touchEnd", [])):
        points = [{"x": box["x"] + offset, "y": box["y"] + 100} for offset in offsets]
        session.send("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": points})
    expect(slice_label).to_contain_text("Slice 9 of 17")

    page.context.set_offline(True)
    page.get_by_label("Slice", exact=True).fill("1")
    expect(page.locator(".viewer [role=alert]")).to_contain_text("The network is down")
    expect(slice_label).to_contain_text("Slice 9 of 17")
    page.context.set_offline(False)
    trigger_poll(page)
    expect(slice_label).to_contain_text("Slice 2 of 17")
    expect(page.locator(".viewer [role=alert]")).to_be_hidden()


def check_review(page, tmp_path, trace, left_mask):
    page.goto("/scans")
    page.get_by_role("link", name="Smith").click()
    expect(page.get_by_role("button", name="to sign")).to_be_disabled()
    page.get_by_label("Comment").fill("<b>artefact</b>")
    page.get_by_label("Reject focus 2").click()
    expect(page.locator("#scan-review h2")).to_contain_text("ml on the left")
    expect(page.locator(".viewer .outline[src$='rejected=2']")).to_be_visible()
    assert find_outline_columns(page).min() > 0.5
    page.get_by_role("button", name="Accept the rest").click()
    page.get_by_role("button", name="Sign", exact=True).click()
    expect(page.locator("#scan-review .signature")).to_contain_text("Version 1, signed by Ada")

    path = download_file(page, "Download the mask", tmp_path)
    mask = np.asarray(nibabel.as_closest_canonical(nibabel.load(path)).dataobj) > 0
    assert path.name == "Smith.mask.nii.gz"
    assert np.sum(mask != left_mask) < 0.2 * left_mask.sum()
    segmentation = pydicom.dcmread(download_file(page, "DICOM SEG", tmp_path))
    np.testing.assert_array_equal(place_on_grid(segmentation, trace), mask)
    page.get_by_role("link", name="Report").click()
    for text in (f"Lesion of {mask.sum() * 0.096:.2f}".rstrip("0"), "Left", "<b>artefact</b>"):
        expect(page.locator(".report")).to_contain_text(text)
    expect(page.locator(".report figure")).to_have_count(int(mask.any(axis=(0, 1)).sum()))
    page.goto("/scans")
    expect(page.locator(".name")).to_have_text(["Ng - Wu", "Jones"])


def test_dropped_studies_are_named_viewed_corrected_and_signed(
    make_daemon, tiny_bundle, lesion_bundle, open_window, tmp_path
):
    """One test, as the steps share a daemon, a browser and the analysed studies."""
    bundles = {"leukemia": tiny_bundle, "dwi": lesion_bundle}
    daemon = make_daemon(http="127.0.0.1:0", models=list(bundles), bundles=bundles)
    set_password(daemon.data_directory, "Ada", PASSWORD)
    page = open_window(daemon.start().get_status().page, has_touch=True)
    trace, left_mask, _ = make_two_foci()
    check_naming(page, tmp_path, trace)
    check_viewer(page)
    check_review(page, tmp_path, trace, left_mask)


@pytest.mark.parametrize(
    ("listing", "status"),
    [
        ([["a", 9]], 400),
        ([["a", 1], ["./a", 1]], 400),
        ([["..", 1]], 400),
        ([["a", 1 << 40]], 413),
        ({}, 400),
    ],
)
def test_an_upload_inconsistent_with_its_listing_is_rejected(client, listing, status):
    body = json.dumps(listing).encode() + b"\nxx"
    assert client.post("/studies?model=dwi&name=x", content=body).status_code == status


def test_an_oversized_upload_is_rejected_unread(make_client):
    client = make_client(options=AnalysisOptions(limits=Limits(volume_mib=0.001)))
    assert "one study" in client.post("/studies?model=dwi&name=x", content=bytes(5000)).json()["error"]

"""A new lab's first day, end to end, in real Chromium."""

import json

import cv2
import numpy as np
from playwright.sync_api import expect

from benchside.kinds.smear.synthetic import draw_field
from benchside.page.logins import set_password
from tests.device.page.conftest import PASSWORD
from tests.harness import wait_until


def submit_tinted_field(daemon, name, kinds, seed):
    """Drop a field with a bluer tint than the model was trained on, and return its specimen's count."""
    field = draw_field(kinds, seed=seed, width=2000, height=1600).pixels
    tinted = (field * np.array([1.15, 1, 1])).clip(0, 255).astype(np.uint8)
    daemon.drop_file(f"leukemia/{name}/field.jpg", cv2.imencode(".jpg", tinted)[1].tobytes())
    count_file = daemon.data_directory.results / "leukemia" / name / "specimen.json"
    wait_until(count_file.exists)
    return json.loads(count_file.read_bytes())


def test_fields_are_reviewed_the_model_adapts_and_the_next_specimen_has_fewer_uncertain_cells(
    open_window, make_daemon, run_cli
):
    daemon = make_daemon(http="127.0.0.1:0")
    set_password(daemon.data_directory, "Ada", PASSWORD)
    page = open_window(daemon.start().get_status().page)
    mixed_labels = ["lymphocyte", "eosinophil"] * 6
    before = submit_tinted_field(daemon, "before", mixed_labels, 9)
    refused = page.request.post("/adapt?model=leukemia&switch", headers={"X-Benchside": "1"})
    assert "only after a trial" in refused.json()["error"]
    expect(page.get_by_role("link", name="Adapt to this lab")).to_have_count(0)

    for seed, kind in enumerate(mixed_labels[:4]):
        page.goto(f"/specimens/{submit_tinted_field(daemon, f'P{seed}', [kind] * 15, seed)['number']}")
        page.get_by_role("button", name="Choose all").first.click()
        page.keyboard.press(kind[0])
        expect(page.locator(".tile.uncertain")).to_have_count(0)

    page.goto("/")
    page.get_by_role("link", name="Adapt to this lab").click()
    version = daemon.get_status().models["leukemia"]
    page.get_by_role("button", name="Try it").click()
    expect(page.locator("#adapting")).to_contain_text("Right when sure", timeout=200_000)
    assert daemon.get_status().models["leukemia"] == version
    page.get_by_role("button", name="Put it in service").click()
    expect(page.locator("#adapting")).to_contain_text("is in service", timeout=200_000)
    assert "Ada" in run_cli("models", "list", "--config", daemon.config_file).stdout

    after = submit_tinted_field(daemon, "after", mixed_labels, 9)
    assert after["uncertain"] <= before["uncertain"] / 3 > 0
    assert set(after["counts"]) == set(mixed_labels)

    adapted_version = daemon.get_status().models["leukemia"]
    page.get_by_role("button", name="Go back to the version before").click()
    expect(page.locator("#adapting")).to_contain_text(f"Version {version} answers now. It is not adapted.")
    expect(page.locator("#adapting")).not_to_contain_text(adapted_version)
    repeated = page.request.post(
        f"/adapt?model=leukemia&rollback={adapted_version}", headers={"X-Benchside": "1"}
    )
    assert (repeated.status, daemon.get_status().models["leukemia"]) == (409, version)

"""Capture into a real daemon, from video files and from a named pipe that stands in for a USB camera."""

import contextlib
import itertools
import json
import os
import signal
import threading

import cv2
import pytest
from playwright.sync_api import expect

from benchside.kinds.smear.synthetic import draw_field
from tests.device.page.conftest import browser, open_window  # noqa: F401 (fixtures)
from tests.harness import Daemon, find_child_process, wait_until
from tests.videos import write_slide_video


def draw_fields(cell_types, first_seed=0):
    """Draw a field for each of `cell_types`, with one such cell, or none for None."""
    return [
        draw_field(
            [cell_type] * bool(cell_type),
            seed=seed,
            width=512,
            height=384,
            um_per_pixel=0.14,
            positions=[(200 + seed % 9 * 12, 190)] * bool(cell_type),
        ).pixels
        for seed, cell_type in enumerate(cell_types, first_seed)
    ]


class PipeCamera:
    """Streams `frame` as Motion JPEG through a named pipe, which exists at `path` while it is plugged in."""

    def __init__(self, path):
        self.path, self.frame = path, None

    @contextlib.contextmanager
    def plug_in(self):
        os.mkfifo(self.path)
        # Opened for reading too, so that writing never fails while the reader restarts.
        descriptor, is_unplugged = os.open(self.path, os.O_RDWR | os.O_NONBLOCK), threading.Event()

        def stream_frames():
            unsent = b""
            while not is_unplugged.wait(0.005 if unsent else 0.05):
                unsent = unsent or cv2.imencode(".jpg", self.frame)[1].tobytes()
                with contextlib.suppress(BlockingIOError):
                    unsent = unsent[os.write(descriptor, unsent) :]

        thread = threading.Thread(target=stream_frames)
        thread.start()
        try:
            yield
        finally:
            is_unplugged.set()
            thread.join()
            self.path.unlink()
            os.close(descriptor)


@pytest.fixture(scope="module")
def daemon(tmp_path_factory, tiny_bundle):
    directory = tmp_path_factory.mktemp("capture")
    capture_daemon = Daemon(
        directory,
        http="127.0.0.1:0",
        models=["leukemia"],
        bundles={"leukemia": tiny_bundle},
        camera={"source": str(directory / "video0"), "max_empty_fields": 2},
        specimens={"min_cells": 2},
    )
    with capture_daemon:
        yield capture_daemon
    assert "Traceback" not in capture_daemon.log


def test_a_video_counts_each_field_once_and_stores_only_sampled_or_doubtful_empty_ones(
    daemon, run_cli, tmp_path
):
    fields = draw_fields([*itertools.islice(itertools.cycle(["lymphocyte", "blast"]), 20), *[None] * 5])
    # Nuclear stain in a shape that the detector does not take for a cell.
    cv2.line(fields[-1], (150, 100), (330, 160), (150, 40, 110), 8)
    write_slide_video(tmp_path / "slide.avi", fields, [*range(12), 3, 11, *range(12, 25), 0, 19, 7, 24])
    data_option = "--data", daemon.data_directory.root
    process = run_cli("capture", "slide.avi", "--specimen", "S1", *data_option, cwd=tmp_path)
    assert process.stdout.startswith("S1: 20 white cells of 2") and "enough white cells" in process.stderr
    count = json.loads(run_cli("specimens", "--specimen", "S1", "--json", *data_option).stdout)
    assert (count["images"], count["repeats"], count["empty_fields"], count["unchecked_fields"]) == (
        23,
        0,
        5,
        3,
    )


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["missing.avi", "--specimen", "S2"], "missing.avi does not exist"),
        (["notes.avi", "--specimen", "S2"], "notes.avi is no video"),
        (["notes.avi", "--specimen", " "], "needs a name"),
        (["notes.avi", "--specimen", "S2", "--model", "lukemia"], "no model 'lukemia'"),
        (["notes.avi", "--specimen", "S2", "--data", "."], "no daemon is running"),
    ],
)
def test_a_capture_that_cannot_start_names_the_cause(daemon, run_cli, tmp_path, arguments, error):
    (tmp_path / "notes.avi").write_text("no video")
    process = run_cli("capture", "--data", daemon.data_directory.root, *arguments, status=1, cwd=tmp_path)
    assert error in process.stderr and len(process.stderr.splitlines()) == 1


def test_the_page_drives_a_camera_that_is_unplugged_and_crashes_its_reader(daemon, open_window):  # noqa: F811
    camera, (first, second, third) = (
        PipeCamera(daemon.work_directory / "video0"),
        draw_fields(["eosinophil"] * 3, 40),
    )
    unplugged_text = f"camera {camera.path} is unplugged"
    assert unplugged_text in daemon.get_status().line
    page = open_window(daemon.get_status().page, None)
    page.goto("/capture")
    camera.frame = first
    with camera.plug_in():
        page.get_by_label("Specimen").fill("Live")
        page.keyboard.press("Enter")
        expect(page.locator("#white-cells")).to_have_text("1 of 2")
        expect(page.locator("canvas")).to_have_attribute("data-boxes", "1")
        assert daemon.get_status().troubles == []
    expect(page.locator("#capture-error")).to_contain_text("is unplugged")
    assert unplugged_text in daemon.get_status().line

    with camera.plug_in():
        expect(page.locator("#stage")).to_contain_text("Taken")
        expect(page.locator("#white-cells")).to_have_text("1 of 2")
        expect(page.locator("#enough")).to_be_hidden()
        camera.frame = second
        expect(page.locator("#enough")).to_be_visible()
        camera.frame = cv2.blur(third, (17, 1))
        expect(page.locator("#stage")).to_have_text("Out of focus.")
        page.keyboard.press("Space")
        expect(page.locator("#white-cells")).to_have_text("3 of 2")
        reader_pid = find_child_process(daemon.process.pid, "capture.reader")
        os.kill(reader_pid, signal.SIGKILL)
        wait_until(lambda: find_child_process(daemon.process.pid, "capture.reader") not in (None, reader_pid))
        page.get_by_role("button", name="Stop").click()
        wait_until(lambda: find_child_process(daemon.process.pid, "capture.reader") is None)
    expect(page.get_by_label("Specimen")).to_have_value("")
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".tile")).to_have_count(3)

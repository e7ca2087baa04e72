"""The overview and the results of a real daemon in real Chromium."""

import contextlib
import os
import select
import signal
import socket
import socketserver
import ssl
import subprocess
import threading
from urllib.parse import urlsplit

import cv2
import pytest
from playwright.sync_api import expect

from benchside.kinds.smear.synthetic import draw_field
from benchside.page.logins import set_password
from tests.device.page.conftest import PASSWORD, log_in, trigger_poll
from tests.harness import Daemon, wait_until


@pytest.fixture(scope="module")
def daemon(tmp_path_factory, tiny_bundle):
    page_daemon = Daemon(
        tmp_path_factory.mktemp("page"),
        http="127.0.0.1:0",
        models=["leukemia"],
        bundles={"leukemia": tiny_bundle},
    )
    set_password(page_daemon.data_directory, "Ada", PASSWORD)
    with page_daemon:
        yield page_daemon
    assert "Traceback" not in page_daemon.log


@pytest.fixture
def page(open_window, daemon):
    return open_window(daemon.get_status().page)


def make_upload(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def test_dropped_images_show_their_results(page, cell_bytes):
    page.goto("/")
    expect(page.locator(".gauges")).to_contain_text("CPU")
    field_png = cv2.imencode(".png", draw_field(["blast", "lymphocyte"], width=900, height=600).pixels)[
        1
    ].tobytes()
    files = [
        make_upload("<b>one.jpg", cell_bytes()),
        make_upload("field.png", field_png),
        make_upload("notes.txt", b"no image"),
    ]
    page.locator("input[type=file]").set_input_files(files)
    notes, field, single = (page.locator(".dropped").nth(index) for index in range(3))
    expect(single).to_contain_text("<b>one.jpg")
    expect(single).to_contain_text("Blast")
    expect(single.locator("img")).to_have_js_property("naturalWidth", 176)
    expect(field.locator("rect")).to_have_count(2)
    expect(notes).to_contain_text("not a JPEG")
    expect(page.locator(".rejections")).to_contain_text("notes.txt")


def test_a_drag_and_drop_event_is_accepted(page, cell_bytes):
    page.goto("/")
    script = """bytes => {
        const dragged = new DataTransfer();
        dragged.items.add(new File([new Uint8Array(bytes)], "a.jpg"));
        return dragged;
    }"""
    page.dispatch_event(
        "body", "drop", {"dataTransfer": page.evaluate_handle(script, list(cell_bytes("lymphocyte")))}
    )
    expect(page.locator(".dropped")).to_contain_text("Lymphocyte")


def test_a_batch_survives_navigation_and_its_specimen_is_reused_only_on_request(page, cell_bytes):
    page.get_by_label("Specimen").fill("27-0412")
    page.locator("input[type=file]").set_input_files([make_upload("first.jpg", cell_bytes(seed=1))])
    page.locator(".dropped a").click()
    expect(page.locator("h1")).to_have_text("first.jpg")
    page.go_back()
    expect(page.locator(".dropped")).to_contain_text("first.jpg")
    expect(page.get_by_label("Specimen")).to_have_value("")
    page.get_by_role("button", name="Add to 27-0412").click()
    expect(page.get_by_label("Specimen")).to_have_value("27-0412")


def test_dragging_a_thumbnail_uploads_nothing(page, cell_bytes):
    page.locator("input[type=file]").set_input_files([make_upload("dragged.jpg", cell_bytes(seed=2))])
    thumbnail = page.locator(".dropped img")
    expect(thumbnail).to_have_js_property("complete", True)
    page.evaluate(
        "addEventListener('dragstart', (event) => (window.isDragPrevented = event.defaultPrevented))"
    )
    box, session = thumbnail.bounding_box(), page.context.new_cdp_session(page)
    for event_type, offset in [
        ("mousePressed", 0),
        ("mouseMoved", 6),
        ("mouseMoved", 12),
        ("mouseReleased", 12),
    ]:
        position = {"x": box["x"] + 10 + offset, "y": box["y"] + 10}
        session.send(
            "Input.dispatchMouseEvent", {"type": event_type, "button": "left", "buttons": 1, **position}
        )
    assert page.evaluate("window.isDragPrevented") is True
    expect(page.locator(".dropped")).to_have_count(1)


def test_a_name_and_a_file_given_before_the_script_has_loaded_are_kept(page, cell_bytes):
    paused_routes = []
    page.route("**/drop.js*", lambda route: paused_routes.append(route))
    with page.expect_request("**/drop.js*"):
        page.goto("/", wait_until="commit")
    page.get_by_label("Specimen").fill("early")
    page.locator("input[type=file]").set_input_files([make_upload("early.jpg", cell_bytes(seed=9))])
    paused_routes[0].continue_()
    expect(page.locator(".dropped")).to_have_count(1)
    page.goto("/results?specimen=early")
    expect(page.locator("#total")).to_contain_text("1 result")


def test_failed_uploads_share_a_card_and_are_retried_with_their_own_specimen(page, cell_bytes):
    page.route("**/images*", lambda route: route.abort())
    page.get_by_label("Specimen").fill("retried")
    page.locator("input[type=file]").set_input_files(
        [make_upload(f"{index}.jpg", cell_bytes(seed=index)) for index in range(3)]
    )
    expect(page.locator("#failed")).to_contain_text("3 files have no result")
    page.unroute("**/images*")
    page.get_by_label("Specimen").fill("another")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".dropped")).to_have_count(3)
    expect(page.locator("#failed")).to_be_hidden()
    page.goto("/results?specimen=retried")
    expect(page.locator("#total")).to_have_text("3 results")


def test_a_refresh_leaves_the_focus_where_it_is(page, daemon):
    link = page.get_by_role("link", name="All rejections")
    link.focus()
    daemon.drop_file("leukemia/broken.jpg", b"no image")
    daemon.wait_for_result("leukemia/broken.jpg")
    trigger_poll(page)
    expect(page.locator(".rejections")).to_contain_text("broken.jpg")
    expect(link).to_be_focused()


def test_logging_in_keeps_the_filter(open_window, daemon):
    page = open_window(daemon.get_status().page, None)
    page.goto("/results?status=rejected&name=%C3%A9")
    if page.locator("#logged-out").is_visible():
        page.locator("#logged-out").click()
    log_in(page)
    expect(page.get_by_role("searchbox")).to_have_value("é")


def test_a_phone_viewport_shows_the_form_and_unwrapped_names(open_window, daemon, cell_bytes):
    page = open_window(daemon.get_status().page, viewport={"width": 390, "height": 844})
    expect(page.locator(".target")).to_be_in_viewport(ratio=1)
    page.locator("input[type=file]").set_input_files([make_upload("BloodImage_00012.jpg", cell_bytes())])
    expect(page.locator(".dropped")).to_be_visible()
    page.goto("/results?name=bloodimage")
    assert page.locator(".name bdi").evaluate("(name) => name.getClientRects().length") == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_page_follows_the_daemon_from_its_start_to_its_stop(open_window, make_daemon, broker, cell_bytes):
    appliance = make_daemon(http="127.0.0.1:0", mqtt={"url": broker.url})
    set_password(appliance.data_directory, "Ada", PASSWORD)

    def freeze_starting_worker():
        """Return the status, or None if the worker had already loaded its models, as on a busy machine."""
        status = appliance.spawn().wait_for_status(lambda status: status.worker_pid and status.page)
        os.kill(status.worker_pid, signal.SIGSTOP)
        if appliance.get_status().state != "online":
            return status
        appliance.kill()
        return None

    status = wait_until(freeze_starting_worker)
    try:
        page = open_window(status.page)
        expect(page.locator("#health")).to_have_text("Starting")
        page.locator("input[type=file]").set_input_files([make_upload("early.jpg", cell_bytes())])
    finally:
        os.kill(status.worker_pid, signal.SIGCONT)
    expect(page.locator(".dropped")).to_contain_text("Blast")
    appliance.wait_for_status(lambda current_status: current_status.broker == "connected")
    trigger_poll(page)
    expect(page.locator("select option")).to_have_text(["leukemia: white cells in blood smears"])
    expect(page.locator(".gauges")).to_contain_text("Connected")
    broker.kill()
    appliance.wait_for_status(lambda current_status: current_status.broker == "disconnected")
    trigger_poll(page)
    expect(page.locator(".gauges")).to_contain_text("Disconnected")

    page.goto("/results")
    expect(page.locator("#health")).to_have_text("Online")
    appliance.kill()
    expect(page.locator("#health")).to_have_text("No answer")
    expect(page.locator("#offline")).to_be_in_viewport()


class _TlsProxyHandler(socketserver.BaseRequestHandler):
    """Terminates TLS and forwards the connection, as a reverse proxy in front of the page does."""

    def handle(self):
        with (
            contextlib.suppress(OSError),
            self.server.tls.wrap_socket(self.request, server_side=True) as client_socket,
            socket.create_connection(self.server.page) as upstream_socket,
        ):
            while True:
                source = (
                    client_socket
                    if client_socket.pending()
                    else select.select([client_socket, upstream_socket], [], [])[0][0]
                )
                if not (data := source.recv(65536)):
                    return
                (upstream_socket if source is client_socket else client_socket).sendall(data)


@pytest.fixture
def tls_proxy(daemon, tmp_path):
    pem = tmp_path / "proxy.pem"
    options = "-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=127.0.0.1"
    subprocess.run(
        ["openssl", "req", *options.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True
    )
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _TlsProxyHandler) as server:
        server.daemon_threads, server.tls = True, ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        server.tls.load_cert_chain(pem)
        server.page = "127.0.0.1", urlsplit(daemon.get_status().page).port
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield f"https://127.0.0.1:{server.server_address[1]}/"
        server.shutdown()


def test_the_page_works_behind_a_tls_proxy(tls_proxy, open_window, cell_bytes):
    page = open_window(
        tls_proxy, ignore_https_errors=True, extra_http_headers={"X-Forwarded-For": "192.0.2.7"}
    )
    assert [cookie["secure"] for cookie in page.context.cookies()] == [True]
    page.get_by_label("Specimen").fill("proxied")
    page.locator("input[type=file]").set_input_files([make_upload("a.jpg", cell_bytes("lymphocyte", 5))])
    expect(page.locator(".dropped")).to_contain_text("Lymphocyte")
    page.get_by_role("link", name="proxied").click()
    page.get_by_role("button", name="Monocyte").click()
    expect(page.locator("#count")).to_contain_text("Monocyte")


def test_another_site_cannot_submit_an_image(browser, daemon):
    target, initial_rejected = (
        f"{daemon.get_status().page}images?model=leukemia&name=foreign",
        daemon.get_status().rejected,
    )
    with browser.new_context() as context:
        other_page = context.new_page()
        other_page.set_content(
            f'<form method="post" enctype="text/plain" action="{target}"><button>Go</button></form>'
        )
        with other_page.expect_response(target) as response_info:
            other_page.get_by_role("button").click()
        assert response_info.value.status == 403
    assert daemon.get_status().rejected == initial_rejected

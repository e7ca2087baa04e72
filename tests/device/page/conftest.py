import os
import shutil

import pytest
from playwright.sync_api import expect
from starlette.testclient import TestClient

from benchside.inference.options import AnalysisOptions
from benchside.page.app import create_app
from benchside.page.logins import LOGINS_FILE, set_password
from benchside.page.resources import Resources
from benchside.storage.data_directory import DataDirectory
from tests.browser import find_chromium, launch_chromium
from tests.records import BASE_TIMESTAMP

PASSWORD = "correct horse"

expect.set_options(timeout=60_000)


class PageClient(TestClient):
    """A test client that sends requests as the page's own script does. No daemon runs behind this page."""

    def __init__(self, data_directory, *, host="127.0.0.1", peer="127.0.0.1", options=None, account=0):
        self.now = BASE_TIMESTAMP
        resources = Resources(
            data_directory,
            host=host,
            options=options or AnalysisOptions(),
            clock=lambda: self.now,
            find_peer_uid=lambda *_: account,
        )
        address = "http://127.0.0.1:8750" if peer == "127.0.0.1" else "http://board.example:8750"
        super().__init__(
            create_app(resources),
            address,
            headers={"X-Benchside": "1"},
            follow_redirects=False,
            client=(peer, 5000),
        )

    def log_in(self, name="Ada", password=PASSWORD):
        return self.post("/login", json={"name": name, "password": password})


@pytest.fixture
def make_client(journal_builder):
    return lambda **client_options: PageClient(journal_builder.data_directory, **client_options)


@pytest.fixture
def client(make_client):
    return make_client()


@pytest.fixture(scope="session")
def logins_file(tmp_path_factory):
    """A login file for Ada. It is created once, because scrypt is slow by design."""
    data_directory = DataDirectory(tmp_path_factory.mktemp("logins"))
    set_password(data_directory, "Ada", PASSWORD)
    return data_directory.root / LOGINS_FILE


@pytest.fixture
def ada_login(journal_builder, logins_file):
    shutil.copy(logins_file, journal_builder.data_directory.root)


@pytest.fixture(scope="module")
def browser(slow_fixture):
    if find_chromium() is None:
        assert not os.environ.get("CI"), "CI must test the page in Chromium"
        pytest.skip("Chromium is not installed")
    with launch_chromium() as running_browser:
        yield running_browser


@pytest.fixture
def open_window(browser, enter_context):
    """`open_window(address, name)` opens a browser window in which the user `name` is logged in.

    The test fails on a script error, a Content Security Policy violation or a request to any other address.
    """
    errors = []

    def create_window(address, name="Ada", **options):
        options = {"viewport": {"width": 1500, "height": 950}, **options}
        context = enter_context(browser.new_context(base_url=address, **options))
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
        page.on("request", lambda request: request.url.startswith(address) or errors.append(request.url))
        if name:
            page.goto("/login")
            log_in(page, name)
        return page

    yield create_window
    assert errors == []


def log_in(page, name="Ada"):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("#log-out")).to_be_visible()


def trigger_poll(page):
    """Make `page` poll the server immediately instead of within a few seconds."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

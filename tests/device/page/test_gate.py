import os
import socket

import pytest

from benchside.errors import BenchsideError, UsageError
from benchside.page import logins, peer_credentials
from benchside.page.sessions import SESSION_LIFETIME_S

EXCLUDE_COMMAND = {"type": "settle", "seen": 1, "cells": [1], "action": "exclude"}
REMOTE_CLIENT_OPTIONS = {"host": "0.0.0.0", "peer": "192.0.2.7"}


@pytest.fixture(autouse=True)
def specimen(journal_builder):
    journal_builder.add_result("blast")
    journal_builder.update_counts()


def test_on_loopback_the_data_owner_may_read_but_only_a_login_may_write(client, journal_builder, ada_login):
    assert client.get("/specimens/1").status_code == 200
    assert client.post("/specimens/1/orders", json=EXCLUDE_COMMAND).status_code == 401
    assert client.post("/specimens/1/orders", json={"type": "sign", "seen": 1}).status_code == 401
    cookie = client.log_in(" ADA ").headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=strict" in cookie
    assert client.post("/specimens/1/orders", json=EXCLUDE_COMMAND).status_code == 503, "it is for the daemon"


def test_beyond_loopback_everything_needs_a_login(make_client, ada_login):
    remote = make_client(**REMOTE_CLIENT_OPTIONS)
    for path in (
        "/",
        "/glance",
        "/results",
        "/results/1/picture",
        "/cells/1",
        "/specimens/1/report",
        "/metrics",
    ):
        assert remote.get(path).status_code == 401, path
    assert remote.post("/images?model=leukemia&name=a", content=b"x").status_code == 401
    assert remote.get("/specimens", headers={"Accept": "text/html"}).headers["location"].startswith("/login")
    assert remote.get("/login").status_code == remote.get("/static/page.css").status_code == 200
    remote.log_in()
    assert remote.get("/specimens/1/report").status_code == 200


def test_a_monitor_on_the_board_needs_no_login(make_client):
    local = make_client(host="0.0.0.0")
    health = local.get("/healthz")
    assert (health.status_code, health.json()["healthy"]) == (503, False)
    assert local.get("/specimens").status_code == 401


def test_a_request_through_a_proxy_needs_a_login(client):
    assert client.get("/specimens", headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 401


def test_binding_beyond_loopback_needs_a_login_to_exist(journal_builder):
    for host in ("127.0.0.1", "::1", "localhost"):
        logins.check_bind_address(journal_builder.data_directory, host)
    with pytest.raises(UsageError, match="benchside users add"):
        logins.check_bind_address(journal_builder.data_directory, "0.0.0.0")
    logins.set_password(journal_builder.data_directory, "Ada", "long enough")
    logins.check_bind_address(journal_builder.data_directory, "0.0.0.0")


@pytest.mark.slow
@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:9999", "null"])
def test_another_site_can_change_nothing(client, journal_builder, ada_login, origin):
    client.log_in()
    assert (
        client.post("/specimens/1/orders", json=EXCLUDE_COMMAND, headers={"Origin": origin}).status_code
        == 403
    )
    del client.headers["X-Benchside"]
    assert client.post("/specimens/1/orders", json=EXCLUDE_COMMAND).status_code == 403
    assert journal_builder.get_count().excluded == 0


@pytest.mark.parametrize(
    ("host", "status"), [("other.example", 403), ("localhost:1", 200), ("[::1]:8750", 200)]
)
def test_on_loopback_only_loopback_names_are_answered(client, host, status):
    response = client.get("/specimens", headers={"Host": host})
    assert response.status_code == status
    assert "frame-ancestors 'none'" in response.headers["content-security-policy"]


@pytest.mark.parametrize(
    "target", ["//other.example", "https://other.example", "/\\other.example", "javascript:1"]
)
def test_logging_in_redirects_only_to_this_site(client, target):
    assert 'name="next" value="/"' in client.get("/login", params={"next": target}).text


@pytest.mark.slow
def test_wrong_passwords_are_rate_limited(client, ada_login):
    assert [client.log_in(password="wrong").status_code for _ in range(5)] == [401] * 5
    assert client.log_in().status_code == 429
    client.now += 61
    assert client.log_in().status_code == 200


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["log out", "time", "new password", "removal"])
def test_a_session_ends(client, journal_builder, ada_login, ending):
    cookies = dict(client.log_in().cookies)
    if ending == "log out":
        client.post("/logout")
        client.cookies.update(cookies)
    elif ending == "time":
        client.now += SESSION_LIFETIME_S
    elif ending == "new password":
        logins.set_password(journal_builder.data_directory, "ada", "another password")
    else:
        logins.remove_login(
            journal_builder.data_directory, logins.find_login(journal_builder.data_directory, "Ada")
        )
    assert client.post("/specimens/1/orders", json=EXCLUDE_COMMAND).status_code == 401


@pytest.mark.parametrize(("text", "cause"), [('{"format": 2}', "format 2; upgrade"), ("{", "damaged")])
def test_a_newer_or_damaged_file_of_logins_is_refused(journal_builder, text, cause):
    (journal_builder.data_directory.root / logins.LOGINS_FILE).write_text(text)
    with pytest.raises(BenchsideError, match=cause):
        logins.read_logins(journal_builder.data_directory)


@pytest.mark.slow
@pytest.mark.parametrize("account", [54_321, None])
def test_on_loopback_an_account_that_may_not_read_the_data_must_log_in(make_client, ada_login, account):
    other_user = make_client(account=account)
    for path in ("/", "/specimens/1", "/results/1/picture"):
        assert other_user.get(path).status_code == 401, path
    assert other_user.post("/images?model=leukemia&name=a", content=b"x").status_code == 401
    assert "healthy" in other_user.get("/healthz").json()
    other_user.log_in()
    assert other_user.get("/specimens/1").status_code == 200


def test_the_kernel_names_the_account_of_a_connection_only_while_it_is_open():
    with socket.create_server(("127.0.0.1", 0)) as server:
        with socket.create_connection(server.getsockname()) as client:
            endpoints = client.getsockname(), server.getsockname()
            assert peer_credentials.find_peer_uid(*endpoints) == os.geteuid()
        assert peer_credentials.find_peer_uid(*endpoints) is None


@pytest.mark.slow
def test_the_login_form_works_with_no_script(make_client, ada_login):
    browser = make_client(account=54_321)
    del browser.headers["X-Benchside"]
    same_origin_headers = {"Origin": "http://127.0.0.1:8750", "Accept": "text/html"}
    form_data = {"name": "Ada", "password": "correct horse", "next": "/specimens/1"}
    failed_response = browser.post(
        "/login", data=form_data | {"password": "wrong"}, headers=same_origin_headers
    )
    assert failed_response.status_code == 401
    assert "password is wrong" in failed_response.text and 'value="/specimens/1"' in failed_response.text
    for headers in ({}, {"Origin": "http://elsewhere.example"}):
        assert browser.post("/login", data=form_data, headers=headers).status_code == 403
    assert browser.post("/logout", data=form_data, headers=same_origin_headers).status_code == 403
    assert (
        browser.post("/login", data=form_data, headers=same_origin_headers).headers["location"]
        == "/specimens/1"
    )
    assert browser.get("/specimens/1").status_code == 200

"""Results and orders over TLS, with certificates that OpenSSL makes here."""

import ssl
import subprocess

import pytest

from tests.harness import find_free_port, wait_until
from tests.lis import ScriptedLis, exchange_blocks

ORDER = "MSH|^~\\&|||||||ORM^O01|7|P|2.5.1\rORC|NW|A1"


@pytest.fixture(scope="module")
def certificates(tmp_path_factory, slow_fixture):
    """The `cert_file` and `key_file` of a self-signed certificate for 127.0.0.1, by its owner."""
    directory, files = tmp_path_factory.mktemp("certificates"), {}
    for owner in ("lis", "board"):
        files[owner] = {"cert_file": directory / f"{owner}.crt", "key_file": directory / f"{owner}.key"}
        options = (
            f"-x509 -newkey ed25519 -nodes -subj /CN={owner} -addext subjectAltName=IP:127.0.0.1".split()
        )
        paths = "-out", files[owner]["cert_file"], "-keyout", files[owner]["key_file"]
        subprocess.run(["openssl", "req", *options, *paths], check=True, capture_output=True)
    return files


def create_lis_context(purpose, certificates, *, has_certificate=True):
    context = ssl.create_default_context(purpose, cafile=certificates["board"]["cert_file"])
    context.verify_mode = ssl.CERT_REQUIRED
    if has_certificate:
        context.load_cert_chain(*certificates["lis"].values())
    return context


def test_a_result_goes_only_to_a_verified_lis(appliance, certificates, enter_context, tmp_path):
    lis = enter_context(ScriptedLis(create_lis_context(ssl.Purpose.CLIENT_AUTH, certificates)))
    trusted = {"port": lis.port, "tls": True, "ca_file": certificates["lis"]["cert_file"]}
    appliance.start(port=lis.port, tls=True).sign_specimen(appliance.add_specimen("A1"))
    for changes, cause in [
        ({"ca_file": certificates["board"]["cert_file"]}, "its TLS certificate is not trusted"),
        ({"host": "localhost"}, "not valid for 'localhost'"),
        ({"ca_file": tmp_path / "missing"}, "lis.ca_file cannot be used: No such file"),
        ({"cert_file": certificates["board"]["cert_file"]}, "lis.cert_file or key_file cannot be used"),
        ({}, "has not answered 1 signed count"),
    ]:
        appliance.start(**trusted | changes)
        wait_until(lambda cause=cause: cause in appliance.get_warnings(), 20)
    assert lis.received == []
    appliance.start(**trusted, **certificates["board"]).wait_for_states(1, "accepted")


def test_orders_need_the_client_certificate(appliance, certificates):
    port = find_free_port()
    appliance.start(
        orders={
            "listen": f"127.0.0.1:{port}",
            "ca_file": certificates["lis"]["cert_file"],
            **certificates["board"],
        }
    )
    anonymous_context = create_lis_context(ssl.Purpose.SERVER_AUTH, certificates, has_certificate=False)
    assert exchange_blocks(port, ORDER) is exchange_blocks(port, ORDER, tls_context=anonymous_context) is None
    response = exchange_blocks(
        port, ORDER, tls_context=create_lis_context(ssl.Purpose.SERVER_AUTH, certificates)
    )
    assert response.get_field("MSA", 1) == "AA"

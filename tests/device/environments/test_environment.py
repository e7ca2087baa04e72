"""Installs a one-package environment from a channel that the test serves on loopback."""

import functools
import hashlib
import http.server
import io
import json
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import pytest

from benchside.environments import packages
from benchside.environments.environment import ensure_environment, export_packages, find_installed_environment
from benchside.environments.lock import FORMAT_VERSION, CondaPackage, EnvironmentLock, read_lock
from benchside.errors import ToolchainError

ARCHIVE_NAME = "greeter-1.0-0.tar.bz2"


def write_package(path):
    metadata = {"name": "greeter", "version": "1.0", "build": "0", "build_number": 0}
    files = {
        "info/index.json": json.dumps(metadata),
        "info/files": "share/greeting\n",
        "share/greeting": "hello",
    }
    path.parent.mkdir(parents=True)
    with tarfile.open(path, "w:bz2") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return CondaPackage(
        ARCHIVE_NAME, "linux-64", hashlib.sha256(path.read_bytes()).hexdigest(), path.stat().st_size
    )


@pytest.fixture
def downloads():
    return []


@pytest.fixture
def lock_file(tmp_path, monkeypatch, downloads):
    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_request(self, *details):
            downloads.append(self.path)

    monkeypatch.setenv("BENCHSIDE_CACHE", str(tmp_path / "cache"))
    package = write_package(tmp_path / "channel" / "linux-64" / ARCHIVE_NAME)
    with http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        lock = EnvironmentLock(
            FORMAT_VERSION, "greeter", f"http://127.0.0.1:{server.server_port}/channel", [package], []
        )
        (tmp_path / "lock.json").write_bytes(msgspec.json.encode(lock))
        yield tmp_path / "lock.json"
        server.shutdown()


def read_greeting(environment):
    return (environment.prefix / "share" / "greeting").read_text()


def test_concurrent_calls_install_once(lock_file, downloads):
    assert find_installed_environment(lock_file) is None
    with ThreadPoolExecutor(4) as pool:
        assert (
            list(pool.map(lambda _: read_greeting(ensure_environment(lock_file)), range(4))) == ["hello"] * 4
        )
    assert len(downloads) == 1
    assert find_installed_environment(lock_file) == ensure_environment(lock_file)


def test_an_interrupted_install_is_redone_without_downloading_again(lock_file, downloads, monkeypatch):
    def raise_interrupt(lock, directory, prefix, unpack_directory):
        (prefix / "half-written").touch()
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(packages, "link_conda_packages", raise_interrupt)
        ensure_environment(lock_file)
    assert find_installed_environment(lock_file) is None
    environment = ensure_environment(lock_file)
    assert (read_greeting(environment), len(downloads)) == ("hello", 1)
    assert not (environment.prefix / "half-written").exists()


def test_an_altered_package_is_refused(lock_file, tmp_path):
    (tmp_path / "channel" / "linux-64" / ARCHIVE_NAME).write_bytes(b"something else")
    with pytest.raises(ToolchainError, match="does not match its pinned hash"):
        ensure_environment(lock_file)
    assert find_installed_environment(lock_file) is None


def test_a_package_that_cannot_be_downloaded_is_named(lock_file, tmp_path):
    (tmp_path / "channel" / "linux-64" / ARCHIVE_NAME).unlink()
    with pytest.raises(ToolchainError, match=f"cannot download {ARCHIVE_NAME}"):
        ensure_environment(lock_file)


def test_exported_files_install_into_a_given_prefix_with_no_download(lock_file, tmp_path, downloads):
    export_packages(lock_file, tmp_path / "files")
    downloads.clear()
    environment = ensure_environment(lock_file, prefix=tmp_path / "opt", package_directory=tmp_path / "files")
    assert (environment.prefix, read_greeting(environment), downloads) == (tmp_path / "opt", "hello", [])


def test_a_directory_of_other_files_is_not_modified(lock_file, tmp_path):
    with pytest.raises(ToolchainError, match="not a Benchside environment"):
        ensure_environment(lock_file, prefix=tmp_path / "channel")
    assert (tmp_path / "channel" / "linux-64" / ARCHIVE_NAME).exists()


def test_a_newer_lock_is_refused(lock_file):
    lock_file.write_text(json.dumps({"format": FORMAT_VERSION + 1}))
    with pytest.raises(ToolchainError, match=f"has format {FORMAT_VERSION + 1}"):
        ensure_environment(lock_file)


def test_the_projects_locks_pin_every_package_by_hash_and_contain_no_url():
    root = Path(__file__).parents[3]
    locks = [
        path
        for directory in ("device", "convert", "tests")
        for path in (root / directory).rglob("*.lock.json")
    ]
    assert len(locks) >= 3
    for path in locks:
        lock = read_lock(path)
        assert "://" not in path.read_text()
        assert all(len(package.sha256) == 64 for package in (*lock.conda, *lock.wheels))

"""`benchside doctor` as an operator calls it."""

import functools
import json
import os
import shutil

import numpy as np
import pytest
from click.testing import CliRunner

from benchside.bundle.bundle import seal_bundle
from benchside.bundle.store import ModelStore
from benchside.commands.main import main
from benchside.doctor import checks
from benchside.storage.data_directory import DataDirectory
from tests.device.inference.stick.fakes import write_bundle


@pytest.fixture
def data_directory(tmp_path, monkeypatch):
    """A data directory whose only model is a tiny one."""
    monkeypatch.setattr(
        checks, "ModelStore", functools.partial(ModelStore, bundled_directory=tmp_path / "none")
    )
    directory = DataDirectory(tmp_path / "data")
    directory.create()
    activate_bundle(directory, write_bundle(tmp_path / "bundle"))
    return directory


def activate_bundle(data_directory, bundle):
    ModelStore(data_directory).store_bundle("leukemia", bundle)
    ModelStore(data_directory).set_history("leukemia", [bundle.version])


def run_doctor(data_directory, *arguments, config="device: cpu"):
    path = data_directory.root.parent / "config.yaml"
    path.write_text(config)
    command_line = ["doctor", "--json", "--config", str(path), "--data", str(data_directory.root), *arguments]
    result = CliRunner().invoke(main, command_line, catch_exceptions=False)
    report = json.loads(result.stdout)
    problems = [finding for finding in report["findings"] if finding["severity"] == "problem"]
    assert all(finding["fix"] for finding in problems)
    assert (result.exit_code, report["ok"]) == (int(bool(problems)), not problems)
    return {finding["code"] for finding in problems}, report["findings"]


def test_a_healthy_appliance_passes_and_nothing_is_written(data_directory):
    initial_paths = set(data_directory.root.rglob("*"))
    problems, findings = run_doctor(data_directory)
    assert not problems
    assert {finding["code"].split(".")[0] for finding in findings} == {
        "daemon",
        "broker",
        "folders",
        "disk",
        "models",
    }
    assert set(data_directory.root.rglob("*")) == initial_paths


def test_all_problems_are_reported_at_once(data_directory):
    next(data_directory.models.rglob("main.bin")).write_bytes(b"rot")
    data_directory.journal.write_bytes(b"rot" * 1000)
    config = "device: cpu\ndisk: {min_free_mib: 1.0e+12}\nwatch: [{name: scope, path: share, model: other}]"
    problems, _ = run_doctor(data_directory, config=config)
    assert problems == {
        "models.damaged",
        "models.missing",
        "disk.full",
        "folders.watch_missing",
        "folders.journal",
    }


def test_a_data_directory_not_yet_created_is_distinguished_from_one_that_cannot_be(data_directory):
    shutil.rmtree(data_directory.root)
    assert "folders.new" in {finding["code"] for finding in run_doctor(data_directory)[1]}
    assert not data_directory.root.exists()
    data_directory.root.touch()
    assert "folders.missing" in run_doctor(data_directory)[0]


@pytest.mark.skipif(os.geteuid() != 0, reason="chown needs root")
def test_directory_permissions_are_checked_as_the_daemons_user(data_directory):
    for path in (data_directory.root, *data_directory.root.rglob("*")):
        os.chown(path, 4242, 4242)
    assert not run_doctor(data_directory)[0]
    (data_directory.inbox / "copied by root").mkdir(0o755)
    (data_directory.root.parent / "share").mkdir(0o700)
    problems, _ = run_doctor(
        data_directory, config="device: cpu\nwatch: [{name: scope, path: share, model: leukemia}]"
    )
    assert problems == {"folders.unwritable", "folders.watch_unreadable"}


@pytest.mark.slow
def test_the_self_test_runs_on_the_cpu_and_on_the_stick(data_directory, monkeypatch):
    monkeypatch.setenv("BENCHSIDE_STAND_IN_STICKS", "1")
    problems, findings = run_doctor(data_directory, "--self-test", "--device", "ncs2")
    passed = [
        finding["message"].split(" in fp32")[0]
        for finding in findings
        if finding["code"] == "self-test.passed"
    ]
    assert (problems, passed) == (set(), ["leukemia on CPU", "leukemia on stand-in"])


def test_the_self_test_catches_what_checksums_cannot(data_directory):
    bundle = write_bundle(data_directory.root.parent / "wrong")
    with np.load(bundle.directory / "main.npz") as archive:
        arrays = dict(archive)
    np.savez(bundle.directory / "main.npz", **arrays | {"logits": -arrays["logits"]})
    activate_bundle(data_directory, seal_bundle(bundle.directory, bundle.manifest))
    assert not run_doctor(data_directory)[0]
    assert run_doctor(data_directory, "--self-test")[0] == {"self-test.failed"}

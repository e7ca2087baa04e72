"""Models are switched while images keep arriving."""

import json
import os
import re
import shutil
import threading

import msgspec
import numpy as np
import pytest

from benchside.bundle.bundle import open_bundle, seal_bundle
from benchside.bundle.manifest import QUICK_WARNING
from benchside.bundle.store import ModelStore
from tests.harness import wait_until
from tests.training.cli import invoke_cli


@pytest.fixture
def second_bundle(tiny_bundle, tmp_path):
    """The same network with different label names, so that a result shows which version produced it."""
    bundle_directory = shutil.copytree(tiny_bundle, tmp_path / "second")
    return seal_bundle(
        bundle_directory,
        msgspec.structs.replace(open_bundle(bundle_directory).manifest, labels=("a", "b", "c")),
    )


def test_add_and_rollback_switch_without_dropping_an_image(
    make_daemon, broker, publisher, cell_bytes, run_cli, second_bundle
):
    daemon = make_daemon(mqtt={"url": broker.url}).start()
    first_version, config = daemon.get_status().models["leukemia"], ("--config", daemon.config_file)
    results, finished = [], threading.Event()

    def send_until_finished():
        while not finished.is_set():
            publisher.publish_request(name := f"leukemia/{len(results)}", cell_bytes())
            results.append(publisher.wait_for_result(name))

    sender = threading.Thread(target=send_until_finished)
    sender.start()
    try:
        run_cli("models", "add", second_bundle.directory, "--name", "leukemia", *config)
        assert daemon.get_status().models["leukemia"] == second_bundle.version
        listing = json.loads(run_cli("models", "list", "--json", *config).stdout)
        assert [row["earlier"] for row in listing if row["name"] == "leukemia"] == [[first_version]]
        run_cli("models", "rollback", "leukemia", *config)
    finally:
        finished.set()
        sender.join()
    assert daemon.get_status().models["leukemia"] == first_version
    outcomes = {(result["model"]["version"], result["label"], result["status"]) for result in results}
    assert outcomes == {(first_version, "blast", "ok"), (second_bundle.version, "a", "ok")}


def test_a_switch_that_was_killed_before_it_told_the_daemon_takes_effect_or_is_listed(
    make_daemon, second_bundle
):
    daemon = make_daemon().start()
    store = ModelStore(daemon.data_directory)

    def write_history(bundle):
        store.store_bundle("leukemia", bundle)
        store.set_history("leukemia", [*store.list_versions("leukemia"), bundle.version])

    write_history(second_bundle)
    daemon.wait_for_status(lambda status: status.models["leukemia"] == second_bundle.version)
    assert "has not loaded" not in invoke_cli("models", "list", "--config", daemon.config_file).stdout
    write_history(
        seal_bundle(
            second_bundle.directory, msgspec.structs.replace(second_bundle.manifest, labels=("a", "b"))
        )
    )
    wait_until(lambda: "did not load" in daemon.log)
    listing = invoke_cli("models", "list", "--config", daemon.config_file).stdout
    assert f"has not loaded it, and serves {second_bundle.version}" in listing


def corrupt_weights(bundle):
    weights = bundle.directory / "main.fp16.bin"
    weights.write_bytes(b"\x55" + weights.read_bytes()[1:])


def reseal_with_other_weights(bundle):
    weights = bundle.directory / "main.fp16.bin"
    values = np.frombuffer(weights.read_bytes(), np.float16).copy()
    values[1000:3000] *= -1
    weights.write_bytes(values.tobytes())
    seal_bundle(bundle.directory, bundle.manifest)


def make_manifest_editor(**changes):
    def edit_manifest(bundle):
        path = bundle.directory / "manifest.json"
        path.write_text(json.dumps(json.loads(path.read_text()) | changes))

    return edit_manifest


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (corrupt_weights, "checksum"),
        (reseal_with_other_weights, "self-test"),
        (lambda bundle: (bundle.directory / "main.fp16.xml").unlink(), "main.fp16.xml"),
        (lambda bundle: (bundle.directory / "manifest.json").unlink(), "not a bundle"),
        (make_manifest_editor(format=99), "upgrade Benchside"),
        (make_manifest_editor(checksums={"../x": "0"}), "damaged"),
        (make_manifest_editor(labels=["a", "b"]), "labels"),
    ],
)
def test_a_bad_bundle_changes_nothing(second_bundle, tmp_path, damage, message):
    damage(second_bundle)
    process = invoke_cli(
        "models", "add", second_bundle.directory, "--name", "new", "--data", tmp_path / "data", status=1
    )
    assert message in process.stderr
    assert not list((tmp_path / "data").rglob("new"))


def test_a_path_is_not_a_valid_name_and_the_only_version_cannot_be_rolled_back(
    second_bundle, run_cli, tmp_path
):
    data_option = ("--data", tmp_path / "data")
    assert (
        "cannot name"
        in run_cli("models", "add", second_bundle.directory, "--name", "../x", *data_option, status=2).stderr
    )
    run_cli("models", "add", second_bundle.directory, *data_option)
    assert "no earlier version" in run_cli("models", "rollback", "second", *data_option, status=1).stderr


def test_a_model_that_is_damaged_on_disk_is_reported_and_can_be_repaired(
    make_daemon, cell_bytes, run_cli, second_bundle
):
    daemon = make_daemon(bundles={"leukemia": second_bundle.directory})
    corrupt_weights(open_bundle(daemon.data_directory.models / "leukemia" / second_bundle.version))
    assert "model leukemia did not load" in daemon.start().get_status().line
    daemon.drop_file("a.jpg", cell_bytes())
    assert daemon.wait_for_result("leukemia/a.jpg")["reason"] == "model_unavailable"
    run_cli("models", "add", second_bundle.directory, "--name", "leukemia", "--config", daemon.config_file)
    assert daemon.get_status().healthy


def test_a_quick_model_or_one_without_the_critical_label_replaces_another_only_if_forced(
    run_cli, second_bundle, tiny_bundle, tmp_path
):
    add_arguments = "models", "add", "--name", "leukemia", "--data", tmp_path / "data"
    assert "has no label blast" in run_cli(*add_arguments, second_bundle.directory, status=1).stderr
    quick_bundle = shutil.copytree(tiny_bundle, tmp_path / "quick")
    provenance = {"warnings": [QUICK_WARNING]}
    seal_bundle(
        quick_bundle, msgspec.structs.replace(open_bundle(quick_bundle).manifest, provenance=provenance)
    )
    assert "trained with --quick" in run_cli(*add_arguments, quick_bundle, status=1).stderr
    assert not (tmp_path / "data/models/leukemia").exists()

    forced_output = run_cli(
        *add_arguments, second_bundle.directory, "--force", env={**os.environ, "SUDO_USER": "ana"}
    ).stdout
    assert "Labels gained: a, b, c" in forced_output and "Labels lost: basophil, blast," in forced_output
    listing = run_cli("models", "list", "--data", tmp_path / "data").stdout
    assert re.search(
        rf"{second_bundle.version}  20\S+Z by ana, from {re.escape(str(second_bundle.directory))}", listing
    )

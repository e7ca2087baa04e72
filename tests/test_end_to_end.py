"""End to end: Caffe trains, the Model Optimizer converts, and the daemon serves both intakes."""

import csv
import json
import os
import sys
from pathlib import Path

import cv2
import pytest

from benchside.kinds.smear.synthetic import draw_cell
from tests.environments import fetch_environments
from tests.harness import Daemon
from tests.offline import can_isolate_network, run_offline

pytestmark = pytest.mark.slow

KINDS = ("blast", "lymphocyte", "eosinophil")


def write_synthetic_dataset(directory):
    directory.mkdir()
    rows = ["path,label,patient"]
    for index in range(90):
        cv2.imwrite(str(directory / f"{index}.jpg"), draw_cell(KINDS[index % 3], seed=index, side=180))
        rows.append(f"{index}.jpg,{KINDS[index % 3]},P{index // 9}")
    (directory / "labels.csv").write_text("\n".join(rows))
    return directory


def link_real_dataset(source, directory):
    """Return a data set of the lymphocytes and blasts among every 8th image of `source`."""
    directory.mkdir()
    (directory / "images").symlink_to(source / "images")
    header, *rows = (source / "labels.csv").read_text().splitlines()
    selected_rows = [row for row in rows[::8] if {"blast", "lymphocyte"} & set(row.split(","))]
    (directory / "labels.csv").write_text("\n".join([header, *selected_rows]))
    return directory


@pytest.fixture(scope="module")
def trained_bundle(tmp_path_factory):
    """A bundle built with no network, from the real smears if they are available, else from synthetic
    cells.
    """
    work_directory = tmp_path_factory.mktemp("end-to-end")
    shared_data_root = os.environ.get("BENCHSIDE_TEST_DATA")
    dataset_directory = (
        link_real_dataset(Path(shared_data_root, "deepapl-jhu"), work_directory / "real")
        if shared_data_root
        else write_synthetic_dataset(work_directory / "drawn")
    )
    fetch_environments()
    script = """
        "$1" -m benchside train leukemia "$2" --out run --quick
        "$1" -m benchside convert run --out bundle --no-int8
    """
    return (
        work_directory,
        dataset_directory,
        run_offline(script, sys.executable, dataset_directory, cwd=work_directory)[1],
    )


def test_a_freshly_trained_model_gives_the_same_answer_through_every_intake(
    trained_bundle, broker, publisher, enter_context, run_cli
):
    work_directory, dataset_directory, _ = trained_bundle
    with (dataset_directory / "labels.csv").open() as table:
        files = [dataset_directory / row["path"] for row in csv.DictReader(table)][:60:10]
    daemon = enter_context(
        Daemon(
            work_directory,
            bundles={"leukemia": work_directory / "bundle"},
            models=["leukemia"],
            mqtt={"url": broker.url},
        )
    )
    cli_lines = run_cli(
        "classify", "--model", work_directory / "bundle", "--json", *files
    ).stdout.splitlines()
    answers = set()
    for file, line in zip(files, cli_lines, strict=True):
        daemon.drop_file(f"leukemia/{file.name}", file.read_bytes())
        publisher.publish_request(f"leukemia/{file.name}", file.read_bytes())
        results = [
            json.loads(line),
            daemon.wait_for_result(f"leukemia/{file.name}"),
            publisher.wait_for_result(f"leukemia/{file.name}"),
        ]
        keys = ("id", "sha256", "status", "label", "probabilities")
        assert len({json.dumps([result[key] for key in keys]) for result in results}) == 1
        assert sum(results[0]["probabilities"].values()) == pytest.approx(1, abs=0.01)
        answers.add(json.dumps(results[0]["probabilities"]))
    assert len(answers) > 1


@pytest.mark.skipif(not can_isolate_network(), reason="this system allows no network namespace")
def test_training_and_converting_contact_no_network(trained_bundle, tmp_path):
    assert trained_bundle[2] == 0
    probe = """"$1" -c 'import socket; socket.socket().connect_ex(("127.0.0.1", 9))'"""
    assert run_offline(probe, sys.executable, cwd=tmp_path)[1] > 0, "an attempt must be counted"

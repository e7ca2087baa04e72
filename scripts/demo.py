"""Starts a broker and the daemon, sends images through the inbox and through MQTT, and prints the results."""

import subprocess
import sys
import tempfile
from pathlib import Path

import cv2

from benchside.commands.printing import print_result
from benchside.errors import BenchsideError
from benchside.imaging.files import find_files
from benchside.kinds.smear.synthetic import draw_cell, draw_field
from benchside.results import decode_result
from tests.harness import BENCHSIDE_COMMAND, Broker, Daemon, wait_until


def draw_images(output_directory):
    kinds = ["blast", "lymphocyte", "neutrophil_segmented"]
    images = {kind: draw_cell(kind) for kind in kinds} | {"field": draw_field(kinds).pixels}
    for name, image in images.items():
        cv2.imwrite(str(output_directory / f"drawn-{name}.jpg"), image)
    print(
        "No images were given, so these cells are drawn by a program to look like a blood smear.\n"
        "Their results say nothing about accuracy. Try your own with: scripts/demo IMAGE..."
    )
    return sorted(output_directory.glob("drawn-*.jpg"))


def send_through_inbox(daemon, files):
    rejected = False
    for index, file in enumerate(files):
        path = f"leukemia/demo/{index}{file.suffix}"
        daemon.drop_file(path, file.read_bytes())
        result_file = daemon.data_directory.results / f"{path}.json"
        wait_until(result_file.exists, 120)
        result = decode_result(result_file.read_bytes())
        print_result(result, name=str(file), as_json=False)
        rejected |= result.status == "rejected"
    return rejected


def main():
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory(prefix="benchside-demo-") as temp_directory:
        work_directory = Path(temp_directory)
        files = (
            find_files([Path(name) for name in sys.argv[1:]]) if sys.argv[1:] else draw_images(work_directory)
        )
        # These files are complete, so the daemon need not wait for one that looks truncated.
        config = {"device": "auto", "folders": {"incomplete_s": 0.5}}
        with (
            Broker(work_directory / "broker") as broker,
            Daemon(work_directory, mqtt={"url": broker.url}, **config) as daemon,
        ):
            print("\nThrough the inbox folder:")
            rejected = send_through_inbox(daemon, files)
            print(f"\nThrough MQTT ({broker.url}):")
            send_process = subprocess.run(
                [*BENCHSIDE_COMMAND, "send", "--config", daemon.config_file, "--", *files]
            )
            print(f"\nStatus: {daemon.get_status().line}")
            daemon.stop()
    return send_process.returncode or int(rejected)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (BenchsideError, OSError) as error:
        sys.exit(f"demo: {error}")

"""Soak test: measures memory and file descriptors while many images pass through both intakes.

python -m bench.soak --images 200000
"""

import argparse
import tempfile
from pathlib import Path

import psutil

from bench.faults import generate_jpegs
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from tests.harness import Broker, Daemon, Publisher

_WINDOW_SIZE = 200


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--images", type=int, default=200_000)
    parser.add_argument("--bundle", type=Path, default=BUNDLED_MODELS_DIRECTORY / "leukemia")
    args = parser.parse_args()
    files = generate_jpegs()
    print(
        "| images | daemon, MB | worker, MB | daemon, descriptors | worker, descriptors |\n|" + " --- |" * 5
    )
    with (
        tempfile.TemporaryDirectory() as temp_directory,
        Broker(Path(temp_directory, "broker")) as broker,
        Daemon(
            temp_directory, bundles={"leukemia": args.bundle}, models=["leukemia"], mqtt={"url": broker.url}
        ) as daemon,
        Publisher(broker, on_message=lambda message: None) as publisher,
    ):
        # Neither process may be restarted during the run, so their pids are read once.
        processes = [psutil.Process(pid) for pid in (daemon.process.pid, daemon.get_status().worker_pid)]
        for index in range(1, args.images + 1):
            path, data = f"leukemia/S{index // 200}/{index}", files[index % len(files)] + b"%d" % index
            if index % 2:
                publisher.publish_request(path, data)
            else:
                daemon.drop_file(path, data)
            if index % _WINDOW_SIZE == 0:
                daemon.wait_for_status(
                    lambda status, target_count=index - _WINDOW_SIZE: (
                        status.done + status.rejected >= target_count
                    )
                )
            if index % (args.images // 10) == 0:
                memory = [f"{process.memory_info().rss / 1e6:.0f}" for process in processes]
                descriptors = [str(process.num_fds()) for process in processes]
                print(f"| {index:,} | {' | '.join(memory + descriptors)} |", flush=True)
        print(
            daemon.wait_for_status(
                lambda status: status.done + status.rejected == args.images and not status.outbox
            ).line
        )


if __name__ == "__main__":
    main()

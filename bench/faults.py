"""Sends images and DICOM studies through both intakes while the daemon, worker, broker and disk fail.

    python -m bench.faults --images 20000 --studies 100 --faults 100 --seed 1

Every image has unique bytes, and each result is checked against the model's answer outside the daemon. The
run mounts a small disk in a private mount namespace, and fills it. Where the system allows no such namespace,
a file size limit on the daemon makes its writes fail instead.
"""

import argparse
import collections
import contextlib
import functools
import hashlib
import json
import os
import random
import resource
import signal
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import cv2

from bench.fault_studies import SCAN_MODEL, build_study_files, compute_expected_answers, count_study_errors
from benchside.bundle.bundle import open_bundle
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from benchside.errors import BenchsideError
from benchside.inference.analysis import analyse_bytes
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.inference.options import AnalysisOptions
from benchside.journal.originals import load_original
from benchside.kinds.smear.synthetic import CELL_TYPES, draw_cell
from benchside.runtime.progress import show_progress
from tests.harness import Broker, Daemon, Publisher, find_child_process, wait_until

FAULTS = ("daemon killed", "worker killed", "worker frozen", "broker restarted", "disk full")
ANSWER_KEYS = ("status", "label", "probabilities", "reason")


def generate_jpegs(count=40):
    images = [draw_cell(CELL_TYPES[seed % len(CELL_TYPES)], seed=seed, side=180) for seed in range(count)]
    return [cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes() for image in images]


class ImageSource:
    """Image n is one of a few JPEGs, or occasionally invalid data, with n appended to its bytes."""

    def __init__(self, bundle):
        self._files = [*generate_jpegs(), b"no picture"]
        model = load_model(open_bundle(bundle), LocalBackend(precision="float"))
        answers = [analyse_bytes(model, data, AnalysisOptions()) for data in self._files]
        self._answers = [[getattr(answer, key) for key in ANSWER_KEYS] for answer in answers]

    def get_bytes(self, index):
        return self._files[index % len(self._files)] + b"%d" % index

    def is_correct_result(self, index, result):
        same_bytes = result["sha256"] == hashlib.sha256(self.get_bytes(index)).hexdigest()
        return (
            same_bytes and [result.get(key) for key in ANSWER_KEYS] == self._answers[index % len(self._files)]
        )


class FaultInjector:
    def __init__(self, work_directory, disk, bundles, has_private_disk):
        self.has_private_disk = has_private_disk
        self.disk = disk
        self.broker = Broker(work_directory / "broker")
        self.daemon = Daemon(
            work_directory,
            data=disk / "data",
            bundles=bundles,
            models=list(bundles),
            precision="float",
            mqtt={"url": self.broker.url},
            worker={"timeout_s": 5, "tries": 5},
            disk={"min_free_mib": 16},
        )

    def inject_fault(self, fault, rng):
        if fault == "daemon killed":
            self.daemon.kill()
            self.daemon.start(connected=False)
        elif fault == "broker restarted":
            self.broker.stop()
            time.sleep(rng.uniform(0, 0.5))
            self.broker.start()
        elif fault == "disk full":
            with self._simulate_full_disk():
                time.sleep(rng.uniform(0.3, 2))
        else:
            self._kill_assembler()
            worker = self.daemon.wait_for_status(lambda status: status.worker_pid).worker_pid
            with contextlib.suppress(ProcessLookupError):
                os.kill(worker, signal.SIGKILL if fault == "worker killed" else signal.SIGSTOP)

    def _kill_assembler(self):
        if assembler := find_child_process(self.daemon.process.pid, "studies.assembly"):
            with contextlib.suppress(ProcessLookupError):
                os.kill(assembler, signal.SIGKILL)

    @contextlib.contextmanager
    def _simulate_full_disk(self):
        unlimited = resource.RLIM_INFINITY
        if self.has_private_disk:
            with (self.disk / "ballast").open("wb", buffering=0) as filler_file, contextlib.suppress(OSError):
                while True:
                    filler_file.write(bytes(1 << 20))
            yield
            (self.disk / "ballast").unlink()
        else:
            resource.prlimit(self.daemon.process.pid, resource.RLIMIT_FSIZE, (100, unlimited))
            yield
            for pid in filter(None, (self.daemon.process.pid, self.daemon.get_status().worker_pid)):
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))


def send_inputs(injector, publisher, images, indices, study_indices):
    """Send the images at `indices` once each, with the files of the studies at `study_indices` among them.

    Odd indices go by MQTT. A file is retried only if its write failed.
    """

    def try_drop_file(path, data):
        with contextlib.suppress(OSError):
            return injector.daemon.drop_file(path, data)

    requests = [
        (position / len(indices), index, f"leukemia/S{index // 500}/{index}", ".jpg", images.get_bytes(index))
        for position, index in enumerate(indices)
    ]
    for index in study_indices:
        files = build_study_files(index)
        requests += [
            (position / len(files), index, f"{SCAN_MODEL}/P{index}/{name}", ".dcm", data)
            for position, (name, data) in enumerate(files.items())
        ]
    for _, index, path, suffix, data in sorted(requests):
        if index % 2:
            publisher.publish_request(path, data)
        else:
            wait_until(functools.partial(try_drop_file, path + suffix, data), 120)


def count_delivery_errors(injector, images, total, mqtt_results):
    """Count the lost, wrong and duplicated results. `mqtt_results` holds those received over MQTT."""
    delivered = collections.defaultdict(set)
    files = [file.read_bytes() for file in injector.daemon.data_directory.results.rglob("*.jpg*json")]
    for body in (*files, *mqtt_results):
        delivered[int(json.loads(body)["id"].removesuffix(".jpg"))].add(body.strip())
    with contextlib.closing(sqlite3.connect(injector.daemon.data_directory.journal)) as db:
        rows = db.execute(
            """SELECT images.id, name, body FROM images JOIN results ON image_id = images.id
            WHERE images.model = 'leukemia'"""
        )
        stored, stored_originals = collections.defaultdict(list), set()
        for image_id, name, body in rows.fetchall():
            index = int(name.removesuffix(".jpg"))
            stored[index].append(body)
            if load_original(db, injector.daemon.data_directory, image_id) == images.get_bytes(index):
                stored_originals.add(index)
    return {
        "lost": sum(not (delivered[index] and index in stored_originals) for index in range(total)),
        "wrong": sum(
            not all(images.is_correct_result(index, json.loads(body)) for body in bodies)
            for index, bodies in delivered.items()
        ),
        "with two results": sum(
            len(stored[index]) > 1 or len(delivered[index] | set(stored[index])) > 1 for index in range(total)
        ),
        "delivered again": len(files) + len(mqtt_results) - sum(map(len, delivered.values())),
    }


def count_answered(status):
    return status.done + status.rejected


def run_faults(work_directory, disk, *, bundle, scan_bundle, total, studies, faults, seed, has_private_disk):
    rng, images, injector = (
        random.Random(seed),
        ImageSource(bundle),
        FaultInjector(work_directory, disk, {"leukemia": bundle, SCAN_MODEL: scan_bundle}, has_private_disk),
    )
    fault_sequence = [FAULTS[index % len(FAULTS)] for index in range(faults)]
    rng.shuffle(fault_sequence)
    expected_answers = compute_expected_answers(scan_bundle, studies)
    mqtt_results, mqtt_study_results = [], []

    def record_message(message):
        (mqtt_study_results if f"/{SCAN_MODEL}/" in message.topic else mqtt_results).append(message.payload)

    with (
        injector.broker,
        injector.daemon,
        Publisher(injector.broker, session="lab", on_message=record_message) as publisher,
        show_progress("faults", faults) as counter,
    ):
        for index, fault in enumerate(fault_sequence):
            indices = range(index * total // faults, (index + 1) * total // faults)
            study_indices = range(index * studies // faults, (index + 1) * studies // faults)
            sender = threading.Thread(
                target=send_inputs, args=(injector, publisher, images, indices, study_indices)
            )
            initial_count = count_answered(injector.daemon.get_status())
            sender.start()
            # Each fault is injected while this slice of the images is in flight.
            offset = rng.uniform(0, 0.5) * len(indices)
            injector.daemon.wait_for_status(
                lambda status, target_count=initial_count + offset: count_answered(status) >= target_count,
                300,
            )
            injector.inject_fault(fault, rng)
            sender.join()
            counter.advance()
        with contextlib.suppress(TimeoutError, BenchsideError):
            injector.daemon.wait_for_status(
                lambda status: (
                    count_answered(status) >= total + studies and not (status.queue or status.outbox)
                ),
                600,
            )
            wait_until(
                lambda: len(set(mqtt_results)) >= total // 2 and len(set(mqtt_study_results)) >= studies // 2,
                30,
            )
        injector.daemon.stop()
    return {
        "images": total,
        "studies": studies,
        **collections.Counter(fault_sequence),
        **count_delivery_errors(injector, images, total, mqtt_results),
        **count_study_errors(injector.daemon.data_directory, expected_answers, mqtt_study_results),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--images", type=int, default=20_000)
    parser.add_argument("--studies", type=int, default=100)
    parser.add_argument("--scan-bundle", type=Path, default=BUNDLED_MODELS_DIRECTORY / SCAN_MODEL)
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bundle", type=Path, default=BUNDLED_MODELS_DIRECTORY / "leukemia")
    parser.add_argument("--own-disk", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    namespace = ["unshare", "--map-root-user", "--mount"]
    if not args.own_disk and subprocess.run([*namespace, "true"], capture_output=True).returncode == 0:
        os.execvp("unshare", [*namespace, sys.executable, "-m", "bench.faults", *sys.argv[1:], "--own-disk"])
    with tempfile.TemporaryDirectory() as temp_directory, contextlib.ExitStack() as exit_stack:
        disk = Path(temp_directory, "disk")
        disk.mkdir()
        if args.own_disk:
            size = f"size={100 + args.images // 40 + args.studies}m"
            subprocess.run(["mount", "-t", "tmpfs", "-o", size, "tmpfs", disk], check=True)
            exit_stack.callback(subprocess.run, ["umount", "--lazy", disk])
        counts = {"total": args.images, "studies": args.studies, "faults": args.faults, "seed": args.seed}
        outcome = run_faults(
            Path(temp_directory),
            disk,
            bundle=args.bundle,
            scan_bundle=args.scan_bundle,
            has_private_disk=args.own_disk,
            **counts,
        )
    print(json.dumps({"seed": args.seed, "full disk": "real" if args.own_disk else "size limit", **outcome}))
    return int(
        any(count for key, count in outcome.items() if key.endswith(("lost", "wrong", "with two results")))
    )


if __name__ == "__main__":
    sys.exit(main())

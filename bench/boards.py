"""Checks three boards through joins and kills, and measures what a second board adds.

    python -m bench.boards faults --specimens 60 --studies 6 --rounds 3
    python -m bench.boards speed

`faults` exits with 1 unless each specimen has one whole count, and each image and study one result. `speed`
pins each board to a core of its own. The broker and the sender use the other cores, if there are any.
"""

import argparse
import collections
import contextlib
import itertools
import json
import os
import random
import sqlite3
import statistics
import sys
import tempfile
import threading
import time
from pathlib import Path

from bench.fault_studies import SCAN_MODEL, build_study_files, compute_expected_answers, count_study_errors
from bench.faults import count_answered, generate_jpegs
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from benchside.runtime.progress import track_progress
from tests.harness import Broker, Daemon, Publisher, wait_until

_IMAGES_PER_SPECIMEN = 20
_RESEND_RATIO = 0.1
_MAX_IN_FLIGHT = 256
# Long enough for an incomplete study to time out, if its home did not wait for the missing board.
_INCOMPLETE_S, _OUTAGE_S = 3, 4
_STEP_S = 8
_SPEED_CASES = {
    "1 board": (1, True),
    "2 boards": (2, True),
    "2 boards, no specimens": (2, False),
    "1 board, no specimens": (1, False),
}


def create_boards(stack, directory, bundles, count, **config):
    """Return a started broker, and `count` boards that are not started. A single board does not share."""
    broker = stack.enter_context(Broker(directory / "broker"))
    mqtt = {"url": broker.url, "share": "boards" if count > 1 else None}
    boards = [
        Daemon(directory / name, bundles=bundles, models=list(bundles), appliance=name, mqtt=mqtt, **config)
        for name in (f"board{index}" for index in range(count))
    ]
    for board in boards:
        stack.callback(board.kill)
    return broker, boards


def build_requests(specimen_count, study_count, rng):
    """Return (path, bytes) pairs, in which a few specimens and studies at a time overlap."""
    jpegs, timed_requests = generate_jpegs(), []
    for specimen, index in itertools.product(range(specimen_count), range(_IMAGES_PER_SPECIMEN)):
        request = f"leukemia/S{specimen}/{index}", jpegs[index] + b"%d" % specimen
        for _ in range(1 + (rng.random() < _RESEND_RATIO)):
            timed_requests.append(((specimen + rng.uniform(0, 4)) / specimen_count, request))
    for study in range(study_count):
        start = rng.uniform(study, study + 1) / study_count
        for name, data in build_study_files(study).items():
            timed_requests.append((start + rng.uniform(0, 0.02), (f"{SCAN_MODEL}/P{study}/{name}", data)))
    return [request for _, request in sorted(timed_requests)]


def query_boards(boards, query):
    """Return the rows of `query` from the journals of all `boards`."""
    rows = []
    for board in boards:
        with contextlib.closing(sqlite3.connect(board.data_directory.journal)) as db:
            rows += db.execute(query).fetchall()
    return rows


def count_errors(boards, messages, specimen_count, expected_answers):
    counts, results, published = (collections.defaultdict(list) for _ in range(3))
    for name, body in query_boards(boards, "SELECT name, count FROM specimens"):
        count = json.loads(body)
        counts[name].append((count["images"], count["partial"]))
    for specimen, body in query_boards(boards, "SELECT specimen, body FROM results"):
        results[specimen].append(json.loads(body))
    for message in messages:
        body = json.loads(message.payload)
        published[message.topic.split("/")[2], body["specimen"]].append(body)
    specimens, whole_count = [f"S{index}" for index in range(specimen_count)], (_IMAGES_PER_SPECIMEN, False)
    scan_home = max(boards, key=lambda board: query_boards([board], "SELECT count(*) FROM studies"))
    scan_results = [message.payload for message in messages if f"/result/{SCAN_MODEL}/" in message.topic]
    return {
        "specimens without one whole count": sum(counts[name] != [whole_count] for name in specimens),
        "specimens last published with another count": sum(
            [(count["images"], count["partial"]) for count in published["specimen", name][-1:]]
            != [whole_count]
            for name in specimens
        ),
        "specimens without one result for each image": sum(
            len(results[name]) != _IMAGES_PER_SPECIMEN
            or any(result not in published["result", name] for result in results[name])
            for name in specimens
        ),
        "studies without one result": sum(
            len(results[f"P{index}"]) != 1 for index in range(len(expected_answers))
        ),
        **count_study_errors(scan_home.data_directory, expected_answers, scan_results),
    }


def wait_for_idle(boards, result_count):
    def is_idle():
        statuses = [board.get_status() for board in boards]
        is_busy = any(status.queue or status.outbox for status in statuses)
        return sum(map(count_answered, statuses)) >= result_count and not is_busy

    with contextlib.suppress(TimeoutError):
        wait_until(is_idle, 180, interval_s=0.5)
    # The last count is published a moment after the last result.
    time.sleep(2)


def run_faults(stack, directory, bundles, args):
    """Two boards join under load, and then each of the three is killed and restarted in every round."""
    rng, config = random.Random(args.seed), {"precision": "float", "folders": {"incomplete_s": _INCOMPLETE_S}}
    broker, boards = create_boards(stack, directory, bundles, 3, **config)
    expected_answers = compute_expected_answers(bundles[SCAN_MODEL], args.studies)
    requests = build_requests(args.specimens, args.studies, rng)
    boards[0].start()
    publisher = stack.enter_context(Publisher(broker, "benchside/lab/result/#", "benchside/lab/specimen/#"))

    steps = [*boards[1:], *boards * args.rounds]

    def publish_requests():
        for request in requests:
            publisher.publish_request(*request)
            time.sleep(len(steps) * _STEP_S / len(requests))

    sender = threading.Thread(target=publish_requests)
    sender.start()
    for board in track_progress(steps, "joins and kills", len(steps)):
        step_end_time = time.monotonic() + _STEP_S
        time.sleep(rng.uniform(0, 1))
        if board.process:
            board.kill()
            time.sleep(_OUTAGE_S)
        board.start()
        time.sleep(max(0, step_end_time - time.monotonic()))
    sender.join()
    wait_for_idle(boards, args.specimens * _IMAGES_PER_SPECIMEN + args.studies)
    errors = count_errors(boards, list(publisher.messages), args.specimens, expected_answers)
    sizes = {"specimens": args.specimens, "studies": args.studies, "kills": 3 * args.rounds}
    answered = [count_answered(board.get_status()) for board in boards]
    print(json.dumps({"seed": args.seed, **sizes, "results by board": answered, **errors}))
    return int(any(errors.values()))


def measure_rate(broker, jpegs, request_ids, seconds, *, has_specimens):
    """Return the images per second. Sixteen specimens at a time each get 200 images."""
    slots, result_times, rejections = threading.Semaphore(_MAX_IN_FLIGHT), [], []

    def on_result(message):
        (rejections if b'"rejected"' in message.payload else result_times).append(time.perf_counter())
        slots.release()

    with Publisher(broker, on_message=on_result) as publisher:
        start_time = time.perf_counter() + 1
        while time.perf_counter() < start_time + seconds:
            slots.acquire()
            index = next(request_ids)
            specimen = f"S{index // 3200}-{index % 16}/" if has_specimens else ""
            publisher.publish_request(
                f"leukemia/{specimen}{index}", jpegs[index % len(jpegs)] + b"%d" % index
            )
        for _ in range(_MAX_IN_FLIGHT):
            slots.acquire()
    if rejections:
        raise RuntimeError(f"{len(rejections)} images were rejected")
    return sum(start_time <= result_time < start_time + seconds for result_time in result_times) / seconds


def run_speed(stack, directory, bundles, args):
    cores, brokers = sorted(os.sched_getaffinity(0)), {}
    os.sched_setaffinity(0, cores[2:] or cores)
    for count in (1, 2):
        brokers[count], boards = create_boards(stack, directory / str(count), bundles, count)
        for board, core in zip(boards, cores[:count], strict=True):
            board.command_prefix = "taskset", "--cpu-list", str(core)
            board.start()
    jpegs, request_ids, rates = generate_jpegs(), itertools.count(), collections.defaultdict(list)
    cases = list(_SPEED_CASES.items()) * args.rounds
    for name, (count, has_specimens) in track_progress(cases, "measuring", len(cases)):
        rate = measure_rate(brokers[count], jpegs, request_ids, args.seconds, has_specimens=has_specimens)
        rates[name].append(rate)
    print(f"| {len(cores)} cores | images/s | lowest to highest | x 1 board |\n|" + " --- |" * 4)
    for name, samples in rates.items():
        rate, single_rate = map(statistics.median, (samples, rates[name.replace("2 boards", "1 board")]))
        print(
            f"| {name} | {rate:.0f} | {min(samples):.0f} to {max(samples):.0f} | {rate / single_rate:.2f} |"
        )
    return 0


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("mode", choices=("faults", "speed"))
    parser.add_argument("--specimens", type=int, default=60)
    parser.add_argument("--studies", type=int, default=6)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=4)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bundle", type=Path, default=BUNDLED_MODELS_DIRECTORY / "leukemia")
    parser.add_argument("--scan-bundle", type=Path, default=BUNDLED_MODELS_DIRECTORY / SCAN_MODEL)
    args = parser.parse_args()
    with contextlib.ExitStack() as stack:
        directory, bundles = (
            Path(stack.enter_context(tempfile.TemporaryDirectory())),
            {"leukemia": args.bundle},
        )
        if args.mode == "speed":
            return run_speed(stack, directory, bundles, args)
        return run_faults(stack, directory, bundles | {SCAN_MODEL: args.scan_bundle}, args)


if __name__ == "__main__":
    sys.exit(main())

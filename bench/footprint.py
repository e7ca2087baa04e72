"""Measures latency, memory, idle usage and start-up time, and how they grow with the workload."""

import contextlib
import os
import sqlite3
import statistics
import subprocess
import threading
import time

import cv2
import numpy as np
import psutil

from bench import load
from tests.harness import BENCHSIDE_COMMAND, Broker, Daemon, wait_until

_IDLE_S = 20


def print_row(metric, value):
    print(f"| {metric} | {value} |", flush=True)


def format_latencies(milliseconds):
    return f"median {statistics.median(milliseconds):.1f} ms, p99 {np.percentile(milliseconds, 99):.1f} ms"


def list_processes(daemon):
    main_process = psutil.Process(daemon.process.pid)
    return [main_process, *main_process.children(recursive=True)]


@contextlib.contextmanager
def sample_memory(daemon):
    """Yield a list that receives the total PSS of the processes of `daemon`, in MB, twice a second."""
    samples, finished = [], threading.Event()

    def collect_samples():
        while not finished.wait(0.5):
            samples.append(sum(process.memory_full_info().pss for process in list_processes(daemon)) / 1e6)

    sampler = threading.Thread(target=collect_samples)
    sampler.start()
    try:
        yield samples
    finally:
        finished.set()
        sampler.join()


def time_command(*arguments, repeat_count=5):
    def time_one_run():
        start_time = time.perf_counter()
        subprocess.run([*BENCHSIDE_COMMAND, *map(str, arguments)], check=True, capture_output=True)
        return time.perf_counter() - start_time

    return statistics.median(time_one_run() for _ in range(repeat_count))


def time_startup(daemon):
    start_time = time.perf_counter()
    daemon.start(connected=False)
    return time.perf_counter() - start_time


def measure_idle_usage(daemon):
    def read_usage():
        processes = list_processes(daemon)
        # The scheduler's counter, in nanoseconds, has a finer resolution than the ticks in `cpu_times`.
        paths = [
            f"/proc/{process.pid}/task/{task.id}/schedstat"
            for process in processes
            for task in process.threads()
        ]
        cpu_time = sum(int(open(path).read().split()[0]) for path in paths)  # noqa: SIM115 (closed at once)
        return np.array([cpu_time / 1e9, sum(process.io_counters().write_bytes for process in processes)])

    daemon.wait_for_status(lambda status: not status.outbox)
    # Within ten seconds the daemon frees the disk space that the load used, once.
    time.sleep(12)
    before = read_usage()
    time.sleep(_IDLE_S)
    cpu_time, bytes_written = read_usage() - before
    return f"{cpu_time / _IDLE_S:.2%} of a core, {bytes_written:.0f} bytes written in {_IDLE_S} s"


def measure_service(files, other_model_files, work_directory, device):
    """Measure a running daemon. `other_model_files` has a few files for each other bundled model."""
    with (
        Broker(work_directory / "broker") as broker,
        Daemon(work_directory, mqtt={"url": broker.url}, device=device) as daemon,
    ):
        startup_times = []
        for _ in range(3):
            daemon.stop()
            startup_times.append(time_startup(daemon))
        print_row(
            f"start to ready, {len(daemon.get_status().models)} models",
            f"{statistics.median(startup_times):.2f} s",
        )
        daemon.wait_for_status(lambda status: status.broker == "connected")
        print_row(
            "one image at a time over MQTT",
            format_latencies(load.measure_mqtt_latencies(broker, "leukemia", files, 1000)),
        )
        print_row(
            "file renamed in, to its result file",
            format_latencies(load.measure_inbox_latencies(daemon, "leukemia", files, 500)),
        )
        with sample_memory(daemon) as samples:
            for model, model_files in {**other_model_files, "leukemia": files}.items():
                load.measure_mqtt_rate(broker, model, model_files, 1)
            load.measure_inbox_rate(daemon, "leukemia", files, 1000)
        print_row("all processes under load, every model in use (PSS)", f"{max(samples):.0f} MB")
        print_row("idle, after that", measure_idle_usage(daemon))
        print_row("`benchside status`", f"{time_command('status', '--config', daemon.config_file):.2f} s")
        bitmaps = [_to_bitmap(data) for data in files[:50]]
        rates = (
            load.measure_mqtt_rate(broker, "leukemia", bitmaps, 3),
            load.measure_inbox_rate(daemon, "leukemia", bitmaps, 600),
        )
        print_row("600 KB BMPs", "{:.0f} images/s over MQTT, {:.0f} through the inbox".format(*rates))


def _to_bitmap(data):
    return cv2.imencode(".bmp", cv2.resize(cv2.imdecode(np.frombuffer(data, np.uint8), 1), (450, 450)))[
        1
    ].tobytes()


def measure_commands(files, work_directory, device):
    input_directory = work_directory / "many"
    input_directory.mkdir(parents=True)
    for index in range(10_000):
        (input_directory / f"{index}.jpg").write_bytes(files[index % len(files)])
    classify = ["classify", "--device", "auto" if device == "cpu" else device]
    print_row("`benchside --help`", f"{time_command('--help'):.2f} s")
    print_row(
        "`benchside classify`, one image", f"{time_command(*classify, input_directory / '0.jpg'):.2f} s"
    )
    print_row(
        "`benchside classify`, a folder of 10,000",
        f"{time_command(*classify, input_directory, repeat_count=1):.1f} s",
    )


def measure_backlog(files, work_directory, device, count):
    """Start the daemon with `count` files in the inbox, and measure MQTT latency while it processes them."""
    with Broker(work_directory / "broker") as broker:
        daemon = Daemon(work_directory, mqtt={"url": broker.url}, device=device)
        staged = load.stage_files(daemon, files, 500)
        for index in range(count):
            os.link(staged[index % len(staged)], daemon.data_directory.inbox / f"{index}.jpg")
        with daemon, sample_memory(daemon) as samples:
            initial_count, start_time = daemon.get_status().done, time.perf_counter()
            done = wait_until(
                lambda: (done := daemon.get_status().done) > initial_count + 2000 and done,
                600,
                interval_s=0.25,
            )
            rate = (done - initial_count) / (time.perf_counter() - start_time)
            latencies = load.measure_mqtt_latencies(broker, "leukemia", files, 30)
    latency_text = f"a new MQTT request takes {statistics.median(latencies):.0f} ms"
    print_row(f"a backlog of {count:,} files", f"{rate:.0f} images/s, {max(samples):.0f} MB; {latency_text}")


def measure_history(files, work_directory, device, count):
    with (
        Broker(work_directory / "broker") as broker,
        Daemon(work_directory, mqtt={"url": broker.url}, device=device) as daemon,
    ):
        load.measure_mqtt_latencies(broker, "leukemia", files, 1)
        daemon.stop()
        _repeat_first_image(daemon.data_directory.journal, count)
        os.sync()
        startup_s = time_startup(daemon)
        daemon.wait_for_status(lambda status: status.broker == "connected")
        time.sleep(1)
        latencies = load.measure_mqtt_latencies(broker, "leukemia", files, 300)
        print_row(
            f"a history of {count:,} results",
            f"ready in {startup_s:.2f} s; one image over MQTT: {format_latencies(latencies)}",
        )


def _repeat_first_image(journal, count):
    numbers = "WITH RECURSIVE numbers(n) AS (SELECT 100 UNION ALL SELECT n + 1 FROM numbers LIMIT ?)"
    with contextlib.closing(sqlite3.connect(journal)) as db, db:
        db.execute(
            f"INSERT INTO images {numbers} SELECT n, intake, model, specimen, name, source || n, sha256, "
            "size, received, steady, boot, place, whole FROM numbers, (SELECT * FROM images LIMIT 1)",
            (count,),
        )
        db.execute(
            f"INSERT INTO results {numbers} SELECT n, n, received, model, specimen, status, setup, body "
            "FROM numbers, (SELECT * FROM results LIMIT 1)",
            (count,),
        )


def measure_footprint(files, other_model_files, work_directory, device):
    print("\n| measure | figure |\n| --- | --- |")
    measure_service(files, other_model_files, work_directory / "service", device)
    measure_commands(files, work_directory / "commands", device)
    for count in (10_000, 100_000):
        measure_backlog(files, work_directory / f"backlog-{count}", device, count)
    for count in (100_000, 1_000_000):
        measure_history(files, work_directory / f"history-{count}", device, count)

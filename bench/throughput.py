"""Measures images per second for Benchside and each peer in turn, over several rounds, on one bundle."""

import contextlib
import itertools
import multiprocessing
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench import load
from benchside.bundle.bundle import open_bundle
from benchside.runtime.progress import track_progress
from tests.harness import Broker, Daemon, find_free_port, is_listening, wait_until

CORE_COUNT = len(os.sched_getaffinity(0))
PEERS = {"paho loop": "paho_loop", "mosec": "mosec_server", "LitServe": "litserve_server"}
_TRIAL_S = 1.5


def list_peer_settings(name):
    workers = sorted({1, CORE_COUNT, CORE_COUNT + 1} if name == "paho loop" else {1, CORE_COUNT})
    return [(count, batch) for count in workers for batch in ((1,) if name == "paho loop" else (1, 8))]


def measure_peer_rate(name, setting, bundle, files, seconds, work_directory, *, int8=False):
    with contextlib.ExitStack() as stack:
        broker = (
            stack.enter_context(Broker(work_directory / f"broker-{find_free_port()}"))
            if name == "paho loop"
            else None
        )
        port = broker.port if broker else find_free_port()
        ready_directory = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        options = [
            "--ready",
            ready_directory,
            "--bundle",
            bundle,
            "--port",
            port,
            "--workers",
            setting[0],
            "--batch",
            setting[1],
        ]
        command = [sys.executable, "-m", f"bench.peers.{PEERS[name]}", *map(str, options), *["--int8"] * int8]
        process = stack.enter_context(
            subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True)
        )
        stack.callback(os.killpg, process.pid, signal.SIGKILL)
        wait_until(lambda: len(os.listdir(ready_directory)) == setting[0] and is_listening(port), 120)
        time.sleep(0.3)
        if broker:
            return load.measure_mqtt_rate(broker, "model", files, seconds)
        path = "/inference" if name == "mosec" else "/predict"
        return load.measure_http_rate(
            port, list(load.build_http_requests(files, path, as_json=name != "mosec")), seconds
        )


def _decode_and_infer(bundle, files, seconds, start_barrier):
    import cv2

    from benchside.imaging.decode import decode_image
    from benchside.imaging.preprocessing import preprocess_image
    from benchside.inference.local import LocalBackend
    from benchside.inference.model import load_model

    cv2.setNumThreads(0)
    model = load_model(open_bundle(bundle), LocalBackend(thread_count=1))
    start_barrier.wait()
    start_time = time.perf_counter()
    for count, data in enumerate(itertools.cycle(files), 1):
        model.infer([preprocess_image(decode_image(data), model.manifest.preparation)])
        if (elapsed_s := time.perf_counter() - start_time) > seconds:
            return count / elapsed_s
    return 0


def measure_upper_bound_rate(bundle, files, seconds):
    """Return the rate of decoding and the main network alone, with one process per core."""
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, context.Pool(CORE_COUNT) as pool:
        return sum(
            pool.starmap(
                _decode_and_infer, [(bundle, files, seconds, manager.Barrier(CORE_COUNT))] * CORE_COUNT, 1
            )
        )


def measure_caffe_rate(run, files, seconds):
    """Return the rate of Caffe's forward pass alone, in batches of 16 images prepared in advance."""
    import numpy as np

    from benchside.imaging.decode import decode_image
    from benchside.imaging.preprocessing import preprocess_image, to_blob
    from benchside_convert.caffe.net import CaffeNet
    from benchside_training.runs import open_run

    run = open_run(run)
    preparation = run.record.preparation
    blob = to_blob(
        np.stack([preprocess_image(decode_image(data), preparation) for data in files[:16]]), preparation
    )
    with CaffeNet(run.deploy_path, run.weights_path) as net:
        inputs, outputs = {next(iter(net.inputs)): blob}, [run.record.outputs["logits"]]
        net.forward(inputs, outputs)
        start_time, count = time.perf_counter(), 0
        while time.perf_counter() - start_time < seconds:
            net.forward(inputs, outputs)
            count += len(blob)
    return count / (time.perf_counter() - start_time)


def measure_benchside_rates(bundle, files, seconds, work_directory, device):
    work_directory = work_directory / f"daemon-{find_free_port()}"
    config = {"bundles": {"leukemia": bundle}, "models": ["leukemia"], "device": device}
    with (
        Broker(work_directory / "broker") as broker,
        Daemon(work_directory, mqtt={"url": broker.url}, **config) as daemon,
    ):
        if device != "cpu":
            daemon.wait_for_status(lambda status: status.device != "CPU")
        mqtt_rate = load.measure_mqtt_rate(broker, "leukemia", files, seconds)
        return mqtt_rate, load.measure_inbox_rate(daemon, "leukemia", files, round(mqtt_rate * seconds))


def compare_with_peers(title, bundle, run, files, work_directory: Path, *, rounds, seconds, device, peers):
    """Print one table. Each peer is first tried with all its settings, and then runs with its fastest."""
    has_int8 = open_bundle(bundle).manifest.networks["main"].int8 is not None
    trials = [(name, setting) for name in peers for setting in list_peer_settings(name)]
    trial_rates = {
        trial: measure_peer_rate(*trial, bundle, files, _TRIAL_S, work_directory)
        for trial in track_progress(trials, f"{title}: peers' settings", len(trials))
    }
    best = [max((trial for trial in trials if trial[0] == name), key=trial_rates.get) for name in peers]
    rates = {}
    for _ in track_progress(range(rounds), f"{title}: rounds", rounds):
        round_rates = dict(
            zip(
                ("Benchside, MQTT", "Benchside, folder"),
                measure_benchside_rates(bundle, files, seconds, work_directory, device),
                strict=True,
            )
        )
        round_rates |= {
            _format_label(*trial): measure_peer_rate(*trial, bundle, files, seconds, work_directory)
            for trial in best
        }
        if has_int8 and best:
            fastest_peer = max(best, key=trial_rates.get)
            round_rates[f"{_format_label(*fastest_peer)}, on our INT8 IR"] = measure_peer_rate(
                *fastest_peer, bundle, files, seconds, work_directory, int8=True
            )
        if run:
            round_rates["Caffe, forward pass alone"] = measure_caffe_rate(run, files, seconds / 2)
        round_rates["the limit"] = measure_upper_bound_rate(bundle, files, seconds)
        for name, rate in round_rates.items():
            rates.setdefault(name, []).append(rate)
    medians = {name: statistics.median(samples) for name, samples in rates.items()}
    peer = max((medians[_format_label(*trial)] for trial in best), default=float("nan"))
    print(f"\n| {title} | images/s | lowest to highest | x best peer | of the limit |\n|" + " --- |" * 5)
    for name, samples in rates.items():
        ratios = f"{medians[name] / peer:.2f} | {medians[name] / medians['the limit']:.0%}"
        print(
            f"| {name} | {medians[name]:.0f} | {min(samples):.0f} to {max(samples):.0f} | {ratios} |",
            flush=True,
        )


def _format_label(name, setting):
    return f"{name}, {setting[0]} worker{'s' * (setting[0] > 1)}" + (
        f", batch {setting[1]}" if setting[1] > 1 else ""
    )

"""No image is lost when a worker dies, freezes or crashes on a file."""

import asyncio
import json
import os
import signal
import sys

import psutil
import pytest

from benchside.client import control
from benchside.config import Config, WorkerSettings
from benchside.worker.supervisor import Job, WorkerSupervisor
from tests.harness import wait_until

# Makes the real worker's decoder crash or hang on two marked files.
FAULTY_DECODER_SCRIPT = """
import sys
if "benchside.worker.thread_pool" in sys.orig_argv:
    import ctypes, time
    import benchside.inference.analysis as analysis
    decode = analysis.decode_image
    def poisoned(data, limits):
        if data == b"crash":
            ctypes.string_at(0)
        if data == b"hang":
            time.sleep(3600)
        if data == b"raise":
            raise KeyError("Jane Doe")
        return decode(data, limits)
    analysis.decode_image = poisoned
"""


def test_a_file_that_crashes_the_decoder_is_rejected_and_the_others_are_served(
    make_daemon, cell_bytes, tmp_path
):
    (tmp_path / "sitecustomize.py").write_text(FAULTY_DECODER_SCRIPT)
    daemon = make_daemon(environment={"PYTHONPATH": str(tmp_path)}, worker={"timeout_s": 2, "tries": 2})
    for name in ("crash", "hang", "raise"):
        daemon.drop_file(f"leukemia/{name}.jpg", name.encode())
    for index in range(20):
        daemon.drop_file(f"leukemia/{index}.jpg", cell_bytes())
    status = daemon.start().wait_for_status(lambda status: status.done + status.rejected == 23)
    assert status.done == 20
    reasons = [
        daemon.wait_for_result(f"leukemia/{name}.jpg")["reason"] for name in ("crash", "hang", "raise")
    ]
    assert reasons == ["crashed", "timed_out", "internal_error"]
    assert (daemon.data_directory.rejected / "leukemia/crash.jpg").read_bytes() == b"crash"
    assert "Jane Doe" not in daemon.log


@pytest.mark.parametrize("signal_number", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_the_images_of_a_lost_worker_are_retried(make_daemon, broker, publisher, cell_bytes, signal_number):
    daemon = make_daemon(mqtt={"url": broker.url}, worker={"timeout_s": 3}).start()
    worker_pid = daemon.get_status().worker_pid
    os.kill(worker_pid, signal.SIGSTOP)
    for index in range(30):
        publisher.publish_request(f"leukemia/{index}", cell_bytes())
    daemon.wait_for_status(lambda status: status.queue == 30 or status.worker_pid != worker_pid)
    if daemon.get_status().worker_pid == worker_pid:
        os.kill(worker_pid, signal_number)
    assert {publisher.wait_for_result(f"leukemia/{index}")["status"] for index in range(30)} == {"ok"}
    assert daemon.get_status().worker_pid != worker_pid
    assert len(publisher.messages) == 30


def test_the_worker_does_not_outlive_a_killed_daemon(make_daemon):
    daemon = make_daemon().start()
    worker = psutil.Process(daemon.get_status().worker_pid)
    worker.suspend()
    daemon.kill()
    wait_until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)


def test_killing_a_sticks_helper_loses_no_image(make_daemon, cell_bytes):
    daemon = make_daemon(device="ncs2", environment={"BENCHSIDE_STAND_IN_STICKS": "1"}).start()
    status = daemon.wait_for_status(lambda status: status.device == "stand-in", 240)
    (helper,) = psutil.Process(status.worker_pid).children()
    helper.suspend()
    for index in range(8):
        daemon.drop_file(f"{index}.jpg", cell_bytes())
    daemon.wait_for_status(lambda status: status.queue == 8)
    helper.kill()
    results = [daemon.wait_for_result(f"leukemia/{index}.jpg") for index in range(8)]
    assert {(result["label"], result["device"]) for result in results} == {("blast", "CPU")}
    probe = control.SubmitRequest("leukemia", None, "probe", cell_bytes())
    wait_until(
        lambda: json.loads(control.send_request(daemon.data_directory, probe))["device"] == "stand-in",
        interval_s=0.5,
    )


# Implements the worker's protocol, and crashes on the GPU as a driver would, or on any device for one file.
FAKE_WORKER_SCRIPT = """
import os, signal, sys, msgspec
from benchside.results import Answer
from benchside.worker.frames import encode_frame, read_frame
from benchside.worker.messages import TaskResult, Heartbeat, ModelsLoaded, WorkerSetup, MessageToWorker
link = int(sys.argv[1])
stream = open(link, "rb")
while True:
    message = msgspec.msgpack.decode(read_frame(stream), type=MessageToWorker)
    if isinstance(message, WorkerSetup):
        device = message.device
        os.write(link, encode_frame(ModelsLoaded({"m": "1"}, {})))
    elif (data := stream.read(message.size)) == b"poison" or device == "gpu":
        os.kill(os.getpid(), signal.SIGTERM)
    elif data == b"busy":
        os.write(link, encode_frame(Heartbeat("busy", None, 1)))
        while True:
            pass
    elif data != b"waiting":
        seconds = 5 if data == b"slow" else 0
        answer = Answer(status="ok", device=device)
        os.write(link, encode_frame(TaskResult(message.id, answer, "1", 0, seconds)))
"""


async def wait_until_async(condition):
    while not condition():
        await asyncio.sleep(0.01)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "expected", "gpu_error"),
    [(b"cell", ("ok", "cpu"), "GPU crashed"), (b"poison", ("rejected", None), None)],
)
def test_a_crash_on_the_gpu_moves_the_work_to_the_cpu_unless_the_file_was_at_fault(data, expected, gpu_error):
    async def run_supervisor():
        supervisor, answers = (
            WorkerSupervisor(Config(device="gpu"), command=[sys.executable, "-c", FAKE_WORKER_SCRIPT]),
            [],
        )
        supervisor.start()
        try:
            await wait_until_async(lambda: supervisor.has_capacity)
            supervisor.submit_job(Job("m", len(data), lambda: data, answers.append))
            await wait_until_async(lambda: answers)
        finally:
            supervisor.stop()
        return (answers[0].answer.status, answers[0].answer.device), supervisor.gpu_error

    assert asyncio.run(run_supervisor()) == (expected, gpu_error)


def test_a_worker_that_freezes_while_it_loads_is_replaced_within_seconds():
    async def run_supervisor():
        supervisor = WorkerSupervisor(
            Config(device="cpu"), command=[sys.executable, "-c", FAKE_WORKER_SCRIPT]
        )
        supervisor.start()
        try:
            frozen = psutil.Process(supervisor.pid)
            frozen.suspend()
            await wait_until_async(lambda: frozen.status() == psutil.STATUS_STOPPED)
            for _ in range(12):
                supervisor.tick()
            assert not frozen.is_running()
            await wait_until_async(lambda: supervisor.has_capacity)
        finally:
            supervisor.stop()

    asyncio.run(run_supervisor())


def count_ticks_until_restart(data, *, timeout_s, concurrent_data=None):
    """Count the ticks until the worker restarts, for a file `data` that is never answered.

    `concurrent_data` is submitted and answered after 7 ticks.
    """

    async def run_supervisor():
        config = Config(device="cpu", worker=WorkerSettings(timeout_s=timeout_s))
        supervisor, answers, ticks = (
            WorkerSupervisor(config, command=[sys.executable, "-c", FAKE_WORKER_SCRIPT]),
            [],
            0,
        )
        supervisor.start()
        try:
            await wait_until_async(lambda: supervisor.has_capacity)
            supervisor.submit_job(Job("m", len(data), lambda: data, answers.append))
            await wait_until_async(lambda: data != b"busy" or supervisor.heartbeat.device == "busy")
            while not supervisor.restart_count:
                supervisor.tick()
                ticks += 1
                if concurrent_data and ticks == 7:
                    supervisor.submit_job(
                        Job("m", len(concurrent_data), lambda: concurrent_data, answers.append)
                    )
                    await wait_until_async(lambda: answers)
            return ticks
        finally:
            supervisor.stop()

    return asyncio.run(run_supervisor())


def test_a_busy_worker_without_heartbeats_gets_the_whole_timeout():
    assert count_ticks_until_restart(b"busy", timeout_s=20) == 21


def test_time_spent_on_a_concurrent_slow_image_does_not_count_against_another():
    assert count_ticks_until_restart(b"waiting", timeout_s=8, concurrent_data=b"quick") == 9
    assert count_ticks_until_restart(b"waiting", timeout_s=8, concurrent_data=b"slow") == 14

"""The worker process: decoding, preprocessing and inference. The daemon may kill it at any time.

Each inference thread processes an image from start to finish, so no image is copied or passed between
threads. The decoders and OpenVINO release the GIL, so the threads use every core.
"""

import contextlib
import ctypes
import itertools
import logging
import os
import queue
import signal
import socket
import sys
import threading
import time
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO, NamedTuple

import cv2
import msgspec
from msgspec.structs import replace

from benchside.bundle.store import ModelStore
from benchside.errors import BenchsideError, DeviceError
from benchside.inference.analysis import analyse_batch
from benchside.inference.devices import open_backend
from benchside.inference.model import Model, load_model
from benchside.inference.options import AnalysisOptions
from benchside.journal.clock import get_uptime
from benchside.reasons import Reason
from benchside.results import Answer, make_rejected_answer
from benchside.runtime.logs import configure_logging, describe_exception
from benchside.runtime.memory import LargeInputLock, trim_heap
from benchside.storage.data_directory import DataDirectory
from benchside.worker.frames import encode_frame, read_frame
from benchside.worker.messages import (
    Heartbeat,
    InferenceTask,
    MessageToWorker,
    ModelsLoaded,
    TaskResult,
    WorkerSetup,
)

log = logging.getLogger("benchside.worker")

_PR_SET_PDEATHSIG = 1
_MAX_BATCH_SIZE = 14
_MAX_BATCHED_FILE_BYTES = 128 << 10


class _QueuedTask(NamedTuple):
    id: int
    model: str
    data: bytes
    watch: str | None
    file_name: str


class InferenceThreadPool:
    def __init__(self, daemon_socket: socket.socket, setup: WorkerSetup) -> None:
        data_directory = DataDirectory(Path(setup.data_directory))
        self._socket = daemon_socket
        self._send_lock = threading.Lock()
        self._large_input_lock = LargeInputLock(data_directory.root)
        self._store = ModelStore(data_directory)
        self._setup = setup
        self._models: dict[str, Model] = {}
        self._failures: dict[str, str] = {}
        self._models_by_version: weakref.WeakValueDictionary[str, Model] = weakref.WeakValueDictionary()
        self._tasks: queue.SimpleQueue[_QueuedTask] = queue.SimpleQueue()
        self._setups: queue.SimpleQueue[WorkerSetup] = queue.SimpleQueue()
        self._pending_task_ids: set[int] = set()
        self._thread_count = 0
        self._has_backend = self._has_served = False
        self._last_heartbeat = Heartbeat("starting", None, 1)
        self._loading = True
        _start_thread(self._run_heartbeat_loop)
        self._backend = open_backend(
            setup.device, precision=setup.precision, cache_directory=data_directory.cache
        )
        self._has_backend = True
        self._send_heartbeat()
        _start_thread(self._run_loader_loop)

    def handle_message(self, message: MessageToWorker, stream: BinaryIO) -> None:
        if isinstance(message, InferenceTask):
            data = stream.read(message.size)
            if len(data) < message.size:
                raise EOFError
            self._pending_task_ids.add(message.id)
            self._tasks.put(_QueuedTask(message.id, message.model, data, message.watch, message.file_name))
        else:
            self._setups.put(message)

    def close(self) -> None:
        self._backend.close()

    def _send_messages(self, *messages: object) -> None:
        data = b"".join(map(encode_frame, messages))
        with self._send_lock, contextlib.suppress(ConnectionError):
            self._socket.sendall(data)

    def _send_heartbeat(self) -> None:
        if not self._has_backend:
            self._send_messages(self._last_heartbeat)
            return
        heartbeat = Heartbeat(*self._backend.get_state(), thread_count=self._backend.thread_count)
        while self._thread_count < heartbeat.thread_count:
            self._thread_count += 1
            _start_thread(self._run_inference_loop)
        if heartbeat != self._last_heartbeat or self._pending_task_ids or self._loading:
            self._last_heartbeat = heartbeat
            self._send_messages(heartbeat)

    def _run_heartbeat_loop(self) -> None:
        while True:
            time.sleep(1)
            self._send_heartbeat()
            if self._has_served and not self._pending_task_ids:
                self._has_served = False
                trim_heap()

    def _run_loader_loop(self) -> None:
        while True:
            setup = self._setups.get()
            self._loading = True
            self._switch_models(setup.models or self._store.list_names())
            self._setup = setup
            versions = {name: model.bundle.version for name, model in self._models.items()}
            trim_heap()
            self._send_heartbeat()
            self._loading = False
            self._send_messages(ModelsLoaded(versions, self._failures))

    def _switch_models(self, names: Sequence[str]) -> None:
        """Load the models in `names`. The old models are served until the new ones pass their self-tests."""
        with ThreadPoolExecutor(2) as pool:
            load_futures = {name: pool.submit(self._load_model, name) for name in names}
        models, failures = {}, {}
        for name, future in load_futures.items():
            if (error := future.exception()) is None:
                models[name] = future.result()
                continue
            failures[name] = str(error) if isinstance(error, BenchsideError | OSError) else repr(error)
            if name in self._models:
                models[name] = self._models[name]
        self._models, self._failures = models, failures

    def _load_model(self, name: str) -> Model:
        bundle = self._store.open_current(name)
        with _get_version_lock(bundle.version):
            if (model := self._models_by_version.get(bundle.version)) is None:
                model = self._models_by_version[bundle.version] = load_model(bundle, self._backend)
                weakref.finalize(model, self._backend.unload, bundle)
        return model

    def _run_inference_loop(self) -> None:
        while True:
            self._process_next_batch()
            self._has_served = True

    def _process_next_batch(self) -> None:
        tasks = [self._tasks.get()]
        # Under load, a thread takes a batch of small files, and leaves enough for the other threads.
        with contextlib.suppress(queue.Empty):
            while (
                len(tasks) < _MAX_BATCH_SIZE
                and len(tasks[-1].data) < _MAX_BATCHED_FILE_BYTES
                and self._tasks.qsize() > self._thread_count
            ):
                tasks.append(self._tasks.get_nowait())
        groups = itertools.groupby(tasks, lambda task: (task.model, task.watch, task.file_name))
        for (name, watch, file_name), group in groups:
            options = self._setup.watch_options.get(watch or "", self._setup.options)
            self._process_tasks(name, replace(options, file_name=file_name), list(group))

    def _process_tasks(self, name: str, options: AnalysisOptions, tasks: list[_QueuedTask]) -> None:
        started_at, start_counter = get_uptime(), time.perf_counter()
        model, files = self._models.get(name), [task.data for task in tasks]
        answers = (
            [self._make_missing_model_answer(name)] * len(tasks)
            if model is None
            else self._analyse_files(model, options, files)
        )
        version = None if model is None else model.bundle.version
        duration_s = (time.perf_counter() - start_counter) / len(tasks)
        self._pending_task_ids.difference_update(task.id for task in tasks)
        pairs = zip(tasks, answers, strict=True)
        self._send_messages(
            *(TaskResult(task.id, answer, version, started_at, duration_s) for task, answer in pairs)
        )

    def _analyse_files(self, model: Model, options: AnalysisOptions, files: list[bytes]) -> list[Answer]:
        try:
            return analyse_batch(model, files, options, self._large_input_lock)
        except DeviceError:
            raise
        except Exception as error:  # noqa: BLE001 (one strange file must not stop its neighbours)
            if len(files) > 1:
                return [self._analyse_files(model, options, [data])[0] for data in files]
            log.error("an image could not be analysed: %s", describe_exception(error))
            return [make_rejected_answer(Reason.INTERNAL_ERROR, f"the file could not be analysed: {error!r}")]

    def _make_missing_model_answer(self, name: str) -> Answer:
        if name in self._failures:
            return make_rejected_answer(
                Reason.MODEL_UNAVAILABLE, f"the model {name} did not load: {self._failures[name]}"
            )
        return make_rejected_answer(
            Reason.UNKNOWN_MODEL, f"there is no model {name!r}; there are: {', '.join(self._models)}"
        )


_version_locks: dict[str, threading.Lock] = {}
_libc = ctypes.CDLL(None)


def _get_version_lock(version: str) -> threading.Lock:
    """Return the lock for `version`. Two model names may share a version, which must be loaded only once."""
    return _version_locks.setdefault(version, threading.Lock())


def _start_thread(target: Callable[[], None]) -> None:
    def run() -> None:
        try:
            target()
        except BaseException as error:  # noqa: BLE001 (only a new process is sure to be sound)
            log.error(
                "the worker is exiting after a fatal error: %s",
                error if isinstance(error, DeviceError) else describe_exception(error),
            )
            os._exit(1)

    threading.Thread(target=run, daemon=True).start()


def main() -> None:
    _libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    with contextlib.suppress(OSError):
        # Make this process the OOM killer's first choice.
        Path("/proc/self/oom_score_adj").write_text("800")
    configure_logging()
    # The inference threads already use every core.
    cv2.setNumThreads(0)
    daemon_socket = socket.socket(fileno=int(sys.argv[1]))
    decode = msgspec.msgpack.Decoder(MessageToWorker).decode
    worker = None
    with (
        open(daemon_socket.fileno(), "rb", 1 << 18, closefd=False) as stream,
        contextlib.suppress(EOFError, ConnectionError),
    ):
        setup = msgspec.msgpack.decode(read_frame(stream), type=WorkerSetup)
        worker = InferenceThreadPool(daemon_socket, setup)
        worker.handle_message(setup, stream)
        while True:
            worker.handle_message(decode(read_frame(stream)), stream)
    if worker is not None:
        worker.close()
    os._exit(0)


if __name__ == "__main__":
    main()

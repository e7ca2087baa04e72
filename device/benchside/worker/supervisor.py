"""Restarts the worker when it crashes or hangs, and identifies the image that caused the failure.

The jobs of a failed worker are retried one at a time. Only a failure in isolation counts against an image, so
the images that ran concurrently with it are never rejected.
"""

import asyncio
import logging
import signal
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from benchside.config import Config
from benchside.journal.clock import get_uptime
from benchside.reasons import Reason
from benchside.results import make_rejected_answer
from benchside.worker.messages import (
    Heartbeat,
    InferenceTask,
    MessageFromWorker,
    ModelsLoaded,
    TaskResult,
    WorkerSetup,
)
from benchside.worker.process import WORKER_COMMAND, WorkerProcess

log = logging.getLogger(__name__)

# Enough to keep the inference threads busy during a commit, and few enough that a new request is served soon.
_MAX_TASKS_PER_THREAD = 20
_MAX_RUNNING_BYTES = 24 << 20
_HEARTBEAT_TIMEOUT_S = 10
# During loading: how long a worker may send heartbeats without CPU activity, and the total time allowed.
_LOADING_IDLE_TIMEOUT_S = 90
_LOADING_TIMEOUT_S = 600
_MAX_RESTART_DELAY_S = 30


@dataclass(slots=True)
class Job:
    model: str
    size: int
    load_data: Callable[[], bytes]
    """Returns the file's bytes for each attempt, so that a large file is not held in the daemon's memory."""
    on_result: Callable[[TaskResult], None]
    watch: str | None = None
    file_name: str = ""
    failure_count: int = 0
    start_tick: int = 0
    """The tick from which the job's timeout is measured."""


class WorkerSupervisor:
    def __init__(self, config: Config, *, command: Sequence[str] = WORKER_COMMAND) -> None:
        self.heartbeat = Heartbeat("starting", None, 1)
        self.loaded_models: ModelsLoaded | None = None
        """The loaded models, as reported by the most recent worker."""
        self.restart_count = 0
        self.failed_start_count = 0
        self.gpu_error: str | None = None
        """Set while the GPU is disabled because a worker crashed or hung when using it."""
        self._config = config
        self._command = command
        self._loop = asyncio.get_running_loop()
        self._capacity_listeners: list[Callable[[], None]] = []
        self._process: WorkerProcess | None = None
        self._restart_timer: asyncio.TimerHandle | None = None
        self._ready = False
        self._running_jobs: dict[int, Job] = {}
        self._running_bytes = 0
        self._retry_jobs: deque[Job] = deque()
        self._gpu_failure_jobs: list[Job] = []
        self._is_isolated_retry = False
        self._last_task_id = 0
        self._pending_loads: deque[asyncio.Future[ModelsLoaded | None]] = deque()
        # Time is counted in ticks, so that a stall of the daemon itself does not time out the worker.
        self._current_tick = self._last_message_tick = self._last_activity_tick = self._loading_start_tick = 0

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    @property
    def is_busy(self) -> bool:
        """Whether every inference thread has more jobs queued behind its current one."""
        return len(self._running_jobs) > 4 * self.heartbeat.thread_count

    @property
    def has_capacity(self) -> bool:
        is_below_limits = (
            len(self._running_jobs) < _MAX_TASKS_PER_THREAD * self.heartbeat.thread_count
            and self._running_bytes < _MAX_RUNNING_BYTES
        )
        return is_below_limits and self._ready and not self._retry_jobs and not self._is_isolated_retry

    def get_model_version(self, model: str) -> str | None:
        return self.loaded_models.versions.get(model) if self.loaded_models else None

    def add_capacity_listener(self, listener: Callable[[], None]) -> None:
        """Call `listener` after each batch of results, and when models have been loaded.

        Later listeners are called first, since the pipeline's backlog would leave them no capacity.
        """
        self._capacity_listeners.insert(0, listener)

    def start(self) -> None:
        self._restart_timer = None
        self._process = WorkerProcess(
            self._command, self._on_messages, lambda: self._handle_worker_failure(Reason.CRASHED)
        )
        self._last_message_tick = self._current_tick
        self._send_setup()

    def stop(self) -> None:
        if self._restart_timer is not None:
            self._restart_timer.cancel()
        if self._process is not None:
            self._process.stop()
        self._process, self._ready = None, False

    async def configure(self, config: Config) -> ModelsLoaded | None:
        """Apply `config` and reload the data directory's models. Return None if the worker died while
        loading.
        """
        old_setup = self._build_setup()
        if config is not self._config:
            self._config, self.gpu_error = config, None
        new_setup = self._build_setup()
        if (new_setup.device, new_setup.precision) != (
            old_setup.device,
            old_setup.precision,
        ) or self._process is None:
            self._replace_worker()
        else:
            self._send_setup()
        return await asyncio.shield(self._pending_loads[-1])

    def submit_job(self, job: Job) -> None:
        """Send `job` to the worker. Call only while `has_capacity` is true."""
        assert self._process is not None
        self._last_task_id += 1
        job.start_tick = self._current_tick
        self._running_jobs[self._last_task_id] = job
        self._running_bytes += job.size
        self._process.send_message(
            InferenceTask(self._last_task_id, job.model, job.size, job.watch, job.file_name), job.load_data()
        )
        if len(self._running_jobs) == 1:
            self._process.flush()

    def tick(self) -> None:
        """Check the worker's timeouts. Call once per second."""
        self._current_tick += 1
        if self._process is None:
            return
        if not (self._pending_loads or self._running_jobs):
            self._last_message_tick = self._current_tick
            return
        # Importing or decoding can delay heartbeats on a slow board, so CPU activity also counts as liveness.
        if self._process.poll_activity():
            self._last_activity_tick = self._current_tick
        is_unresponsive = (
            self._current_tick - max(self._last_activity_tick, self._last_message_tick) > _HEARTBEAT_TIMEOUT_S
        )
        if is_unresponsive or self._has_loading_timed_out() or self._has_job_timed_out():
            self._handle_worker_failure(Reason.TIMED_OUT)

    def _has_loading_timed_out(self) -> bool:
        is_idle, is_overdue = (
            self._current_tick - self._last_activity_tick > _LOADING_IDLE_TIMEOUT_S,
            self._current_tick - self._loading_start_tick > _LOADING_TIMEOUT_S,
        )
        return bool(self._pending_loads) and (is_idle or is_overdue)

    def _has_job_timed_out(self) -> bool:
        oldest_job = next(iter(self._running_jobs.values()), None)
        return (
            oldest_job is not None
            and self._current_tick - oldest_job.start_tick > self._config.worker.timeout_s
        )

    def _build_setup(self) -> WorkerSetup:
        config = self._config
        device = "cpu" if self.gpu_error else config.device
        return WorkerSetup(
            str(config.data_directory.root),
            device,
            config.precision,
            config.models,
            config.options,
            config.watch_options,
        )

    def _send_setup(self) -> None:
        assert self._process is not None
        self._last_activity_tick = self._loading_start_tick = self._current_tick
        self._pending_loads.append(self._loop.create_future())
        self._process.send_message(self._build_setup())

    def _on_messages(self, messages: list[MessageFromWorker]) -> None:
        self._last_message_tick = self._current_tick
        for message in messages:
            if isinstance(message, TaskResult):
                self._on_task_result(message)
            elif isinstance(message, Heartbeat):
                self._on_heartbeat(message)
            else:
                self._on_models_loaded(message)
        if self._ready and self._retry_jobs and not self._running_jobs:
            self._is_isolated_retry = True
            self.submit_job(self._retry_jobs.popleft())
        elif not self._retry_jobs and not self._running_jobs:
            self._gpu_failure_jobs = []
        for listener in self._capacity_listeners:
            listener()

    def _on_task_result(self, message: TaskResult) -> None:
        was_oldest = message.task_id == next(iter(self._running_jobs))
        job = self._running_jobs.pop(message.task_id)
        if oldest_job := next(iter(self._running_jobs.values()), None):
            # Time spent queued, or running concurrently with a slow job, does not count towards a job's
            # timeout.
            oldest_job.start_tick = (
                self._current_tick
                if was_oldest
                else min(self._current_tick, oldest_job.start_tick + int(message.duration_s))
            )
        self._running_bytes -= job.size
        self._is_isolated_retry = False
        job.on_result(message)

    def _on_heartbeat(self, heartbeat: Heartbeat) -> None:
        if heartbeat.error and heartbeat.error != self.heartbeat.error:
            log.warning("%s; serving on %s", heartbeat.error, heartbeat.device)
        elif self._ready and heartbeat.device != self.heartbeat.device:
            log.info("serving on %s", heartbeat.device)
        self.heartbeat = heartbeat

    def _on_models_loaded(self, loaded: ModelsLoaded) -> None:
        for name, failure in loaded.failures.items():
            log.error("model %s did not load: %s", name, failure)
        for name in sorted({*loaded.versions, *(self.loaded_models.versions if self.loaded_models else ())}):
            old_version, new_version = self.get_model_version(name), loaded.versions.get(name)
            if new_version is None:
                log.info("model %s is no longer served", name)
            elif new_version != old_version:
                log.info(
                    "model %s: version %s is in service%s",
                    name,
                    new_version,
                    f", in place of {old_version}" * bool(old_version),
                )
        self.loaded_models, self._ready, self.failed_start_count = loaded, True, 0
        self._pending_loads.popleft().set_result(loaded)

    def _requeue_running_jobs(self) -> None:
        self._retry_jobs.extendleft(reversed(self._running_jobs.values()))
        self._running_jobs, self._running_bytes, self._is_isolated_retry = {}, 0, False
        while self._pending_loads:
            self._pending_loads.popleft().set_result(None)

    def _replace_worker(self) -> None:
        self.stop()
        self._requeue_running_jobs()
        self.start()

    def _handle_worker_failure(self, reason: Reason) -> None:
        assert self._process is not None
        exit_status = self._process.kill()
        exit_description = _describe_exit_status(exit_status) if reason == Reason.CRASHED else "hung"
        job_description = f"with {len(self._running_jobs)} image{'s' * (len(self._running_jobs) != 1)}"
        log.error("the worker %s %s", exit_description, job_description if self._ready else "during startup")
        self.restart_count += 1
        self.failed_start_count += not self._ready
        self._process, self._ready = None, False
        was_isolated = self._is_isolated_retry
        self._requeue_running_jobs()
        # SIGKILL comes from the kernel's OOM killer, so it does not indicate a GPU fault.
        if self._build_setup().device == "gpu" and (
            reason != Reason.CRASHED or exit_status != -signal.SIGKILL
        ):
            log.error("the GPU is disabled until the config is reloaded; inference runs on the CPU")
            self.gpu_error = "GPU crashed" if reason == Reason.CRASHED else "GPU hung"
            self._gpu_failure_jobs = list(self._retry_jobs)
        elif was_isolated:
            self._record_job_failure(self._retry_jobs[0], reason, exit_description)
        delay_s = (
            min(0.25 * 2 ** min(self.failed_start_count, 10), _MAX_RESTART_DELAY_S)
            if self.failed_start_count > 1
            else 0
        )
        self._restart_timer = self._loop.call_later(delay_s, self.start)

    def _record_job_failure(self, job: Job, reason: Reason, exit_description: str) -> None:
        worker_settings = self._config.worker
        job.failure_count += 1
        if job.failure_count < worker_settings.tries:
            return
        self._retry_jobs.popleft()
        if any(job is gpu_job for gpu_job in self._gpu_failure_jobs):
            # The job also fails on the CPU, so the GPU was not the cause.
            self.gpu_error = None
        failure_description = (
            exit_description
            if reason == Reason.CRASHED
            else f"gave no answer in {worker_settings.timeout_s:g} s"
        )
        answer = make_rejected_answer(
            reason, f"the worker {failure_description} on this file, in each of {job.failure_count} tries"
        )
        job.on_result(TaskResult(0, answer, self.get_model_version(job.model), get_uptime(), 0))


def _describe_exit_status(exit_status: int | None) -> str:
    if exit_status is None:
        return "is stuck in the kernel"
    return f"ended with signal {-exit_status}" if exit_status < 0 else f"ended with status {exit_status}"

"""The daemon's process lifecycle: lock, start, tick, report status, reload, stop.

Any unexpected exception terminates the process. The journal makes a restart safe, whereas continuing is not.
"""

import asyncio
import fcntl
import logging
import os
import signal
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from functools import partial
from typing import Any

import msgspec

from benchside.client.control import DaemonStatus
from benchside.config import Config
from benchside.daemon.app import App
from benchside.daemon.control import ControlServer
from benchside.daemon.health import HealthMonitor
from benchside.daemon.notify import SystemdNotifier
from benchside.daemon.page_process import PageServer
from benchside.daemon.tasks import spawn_task
from benchside.errors import BenchsideError
from benchside.journal.database import is_outdated
from benchside.journal.integrity import JournalCorruptError, is_corruption_error, mark_journal_corrupt
from benchside.runtime.logs import configure_logging, describe_exception
from benchside.storage.data_directory import DataDirectory
from benchside.worker.messages import ModelsLoaded
from benchside.worker.supervisor import WorkerSupervisor

log = logging.getLogger(__name__)

_MAX_FAILED_STARTS = 3
_STATUS_REFRESH_INTERVAL_S = 10


def run_daemon(load_config: Callable[[], Config]) -> None:
    """Run the daemon until SIGTERM or SIGINT. `load_config` is called again on SIGHUP."""
    os.umask(0o027)
    configure_logging()
    notifier = SystemdNotifier()
    try:
        config = load_config()
        config.data_directory.create()
        with _lock_data_directory(config.data_directory):
            try:
                asyncio.run(_run_daemon_async(config, load_config, notifier))
            except sqlite3.DatabaseError as error:
                raise _translate_database_error(config.data_directory, error) from None
    except (BenchsideError, OSError) as error:
        raise SystemExit(_report_fatal_error(error, notifier)) from None


async def _run_daemon_async(
    config: Config, load_config: Callable[[], Config], notifier: SystemdNotifier
) -> None:
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(partial(_handle_loop_exception, config.data_directory, notifier))
    signals: asyncio.Queue[int] = asyncio.Queue()
    for signal_number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        loop.add_signal_handler(signal_number, signals.put_nowait, signal_number)
    async with AsyncExitStack() as exit_stack:
        page = PageServer(config)
        exit_stack.callback(page.close)
        supervisor = WorkerSupervisor(config)
        exit_stack.callback(supervisor.stop)
        supervisor.start()
        if is_outdated(config.data_directory):
            # Migrate only after the worker has started, so that the installer can roll back if this release
            # cannot run.
            while not supervisor.loaded_models:
                await asyncio.sleep(1)
                _tick_worker(supervisor)
            log.info("the journal is migrated to this release's format")
            notifier.send_state(STATUS="migrating the journal", EXTEND_TIMEOUT_USEC=3600 * 10**6)
        app = App(config, supervisor, page)
        exit_stack.push_async_callback(app.stop)
        health = HealthMonitor(app)
        control = ControlServer(app, health)
        exit_stack.callback(control.close)
        exit_stack.callback(notifier.send_state, STOPPING=1, STATUS="stopped")
        await app.start()
        await control.start()
        await _MainLoop(app, health, notifier).run(signals, load_config)
    log.info("stopped")


class _MainLoop:
    """Runs the one-second tick, and reports the daemon's status to systemd and the broker."""

    def __init__(self, app: App, health: HealthMonitor, notifier: SystemdNotifier) -> None:
        self._app = app
        self._health = health
        self._notifier = notifier
        self._loop = asyncio.get_running_loop()
        self._loaded_models: ModelsLoaded | None = None
        self._status_line = ""
        self._published_state: tuple[object, ...] = ()
        self._published_counts: tuple[object, ...] = ()
        self._published_at = 0.0
        app.supervisor.add_capacity_listener(self._handle_loaded_models)

    async def run(self, signals: asyncio.Queue[int], load_config: Callable[[], Config]) -> None:
        self._handle_loaded_models()
        signal_task: asyncio.Task[None] = asyncio.create_task(self._handle_signals(signals, load_config))
        report_task = spawn_task(self._report_status_changes())
        try:
            while not (await asyncio.wait([signal_task], timeout=1))[0]:
                self._tick()
            signal_task.result()
        finally:
            signal_task.cancel()
            report_task.cancel()

    async def _report_status_changes(self) -> None:
        while await self._app.broker.status_changed.wait():
            self._app.broker.status_changed.clear()
            self._report_status()

    def _tick(self) -> None:
        _tick_worker(self._app.supervisor)
        self._app.tick()
        self._health.tick()
        self._report_status()
        if self._notifier.has_watchdog and not self._health.is_stalled:
            self._notifier.send_state(WATCHDOG=1)

    def _handle_loaded_models(self) -> None:
        loaded, is_first_load = self._app.supervisor.loaded_models, self._loaded_models is None
        if loaded is None or loaded is self._loaded_models:
            return
        self._loaded_models = loaded
        self._app.config.data_directory.create_model_inboxes(loaded.versions)
        self._report_status()
        if is_first_load:
            self._notifier.send_state(READY=1)
            url = self._app.page.url
            log.info("ready: %s%s", self._status_line, f"; the page is at {url}" if url else "")

    def _report_status(self) -> None:
        status = self._health.get_status(count_outbox=False)
        if status.line != self._status_line:
            self._status_line = status.line
            self._notifier.send_state(STATUS=status.line)
        self._publish_status(status)

    def _publish_status(self, status: DaemonStatus) -> None:
        """Publish `status` at once if its errors, device or models changed, and periodically for new
        counts.
        """
        session, now = self._app.broker.session, self._loop.time()
        if session is None or status.state != "online":
            return
        state = (status.troubles, status.device, status.models)
        counts = (status.done, status.rejected, status.queue)
        are_counts_stale = (
            counts != self._published_counts and now - self._published_at > _STATUS_REFRESH_INTERVAL_S
        )
        should_publish = session.needs_status or state != self._published_state or are_counts_stale
        if (
            should_publish
            and session.connected
            and session.publish_status(msgspec.json.encode(self._health.get_status()))
        ):
            self._published_state, self._published_counts, self._published_at = state, counts, now

    async def _handle_signals(self, signals: asyncio.Queue[int], load_config: Callable[[], Config]) -> None:
        """Reload the config on each SIGHUP. Return on any other signal."""
        while await signals.get() == signal.SIGHUP:
            self._notifier.send_state(RELOADING=1, MONOTONIC_USEC=time.monotonic_ns() // 1000)
            try:
                await self._app.reconfigure(load_config())
            except BenchsideError as error:
                log.error("the new config was rejected, and the previous config stays in effect: %s", error)
                self._health.config_error = "new config refused, the old one stays"
            else:
                log.info("the config is reloaded")
                self._health.config_error = None
            self._report_status()
            if self._loaded_models:
                self._notifier.send_state(READY=1)


def _tick_worker(supervisor: WorkerSupervisor) -> None:
    supervisor.tick()
    if not supervisor.loaded_models and supervisor.failed_start_count >= _MAX_FAILED_STARTS:
        raise BenchsideError("the worker does not start; run `benchside doctor`")


@contextmanager
def _lock_data_directory(data_directory: DataDirectory) -> Iterator[None]:
    with open(data_directory.lock, "a") as lock_file:
        try:
            fcntl.flock(lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BenchsideError(f"another daemon is already running on {data_directory.root}") from None
        yield


def _translate_database_error(data_directory: DataDirectory, error: BaseException) -> BenchsideError:
    if not is_corruption_error(error):
        return BenchsideError(f"the journal cannot be used: {error}")
    mark_journal_corrupt(data_directory)
    return JournalCorruptError(data_directory, str(error))


def _report_fatal_error(error: BaseException, notifier: SystemdNotifier) -> int:
    """Log `error`, report it to systemd, and return the exit status."""
    log.error("%s", error)
    notifier.send_state(STATUS=f"cannot run: {error}")
    return getattr(error, "exit_status", 1)


def _handle_loop_exception(
    data_directory: DataDirectory,
    notifier: SystemdNotifier,
    _: asyncio.AbstractEventLoop,
    context: dict[str, Any],
) -> None:
    error = context.get("exception")
    if error is None or (isinstance(error, OSError) and "socket" in context):
        log.warning("%s", context["message"])
        return
    if is_corruption_error(error) or isinstance(error, JournalCorruptError):
        mark_journal_corrupt(data_directory)
        os._exit(
            _report_fatal_error(
                _translate_database_error(data_directory, error) if is_corruption_error(error) else error,
                notifier,
            )
        )
    log.critical("the daemon is exiting after an unexpected error: %s", describe_exception(error))
    os._exit(1)

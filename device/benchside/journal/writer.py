"""The journal's single writer thread. It group-commits all writes queued during the previous commit."""

import asyncio
import logging
import queue
import sqlite3
import threading
from collections.abc import Callable
from typing import TypeVar

from benchside.journal.clock import MonotonicClock
from benchside.journal.database import open_journal, open_journal_readonly, transaction
from benchside.journal.integrity import is_corruption_error
from benchside.journal.settings import get_setting, promote_backup, set_setting
from benchside.storage.data_directory import DataDirectory

log = logging.getLogger(__name__)

# Runs on the writer thread, in a transaction that may be retried. It must modify only the database.
WriteOperation = Callable[[sqlite3.Connection], object]

_Value = TypeVar("_Value")
_SQLITE_IOERR, _SQLITE_FULL = 10, 13
_RETRY_DELAY_S = 1.0


class Journal:
    """The daemon's interface to the journal. Use it only from the event loop."""

    def __init__(self, data_directory: DataDirectory) -> None:
        self._db = open_journal(data_directory, create=True)
        self.clock = MonotonicClock(self._db)
        with transaction(self._db):
            self.clock.save(self._db)
            if promote_backup(self._db):
                log.warning("this data directory is a restored backup, and is now the live copy")
        self.reader = open_journal_readonly(data_directory)
        """A read-only connection that sees committed data. For short reads on the event loop."""
        self.image_ids = self._db.image_ids
        self.error: str | None = None
        self._loop = asyncio.get_running_loop()
        self._writes: list[WriteOperation] = []
        self._callbacks: list[Callable[[], object]] = []
        self._pre_commit_hooks: dict[Callable[[], None], None] = {}
        self._commit_listeners: list[Callable[[], None]] = []
        self._failed = asyncio.Event()
        self._committing = False
        self._commit_deadline: float | None = None
        self._timer: asyncio.Handle | None = None
        self._task_queue: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        threading.Thread(target=self._run_writer_thread, name="journal", daemon=True).start()

    def enqueue_write(
        self, write: WriteOperation, on_commit: Callable[[], object] | None = None, *, max_delay_s: float = 0
    ) -> None:
        """Queue `write`, and call `on_commit` once it is durable. Writes and callbacks keep their order.

        The commit may be delayed by up to `max_delay_s` to be grouped with other writes.
        """
        self._writes.append(write)
        if on_commit is not None:
            self._callbacks.append(on_commit)
        self._schedule_commit(max_delay_s)

    def add_pre_commit_hook(self, hook: Callable[[], None], *, max_delay_s: float = 0) -> None:
        """Call `hook` once, just before the next commit, so that it can batch rows into few statements."""
        self._pre_commit_hooks[hook] = None
        self._schedule_commit(max_delay_s)

    async def execute_write(self, operation: Callable[[sqlite3.Connection], _Value]) -> _Value:
        """Run `operation` in a savepoint and return its value once it is committed.

        An exception from `operation` rolls back only that savepoint, and is re-raised here.
        """
        outcome: list[_Value | Exception] = []
        committed = asyncio.Event()

        def write_in_savepoint(db: sqlite3.Connection) -> None:
            db.execute("SAVEPOINT change")
            try:
                outcome[:] = [operation(db)]
            except Exception as error:
                if is_corruption_error(error) or _is_disk_error(error) or not db.in_transaction:
                    raise
                db.execute("ROLLBACK TO change")
                outcome[:] = [error]
            db.execute("RELEASE change")

        self.enqueue_write(write_in_savepoint, committed.set)
        await committed.wait()
        if isinstance(outcome[0], Exception):
            raise outcome[0]
        return outcome[0]

    async def flush(self) -> None:
        """Wait until all writes queued so far are committed, or until a commit fails and sets `error`."""
        committed = asyncio.Event()
        self.add_pre_commit_hook(lambda: self.enqueue_write(lambda db: None, committed.set))
        wait_tasks = [asyncio.ensure_future(event.wait()) for event in (committed, self._failed)]
        await asyncio.wait(wait_tasks, return_when=asyncio.FIRST_COMPLETED)
        for wait_task in wait_tasks:
            wait_task.cancel()

    async def checkpoint_wal(self) -> bool:
        """Checkpoint and truncate the WAL, which also shrinks the database file.

        Return False if a reader blocks the checkpoint.
        """
        checkpoint_result: asyncio.Future[bool] = self._loop.create_future()

        def run_checkpoint() -> None:
            self._db.execute("PRAGMA busy_timeout = 100")
            try:
                busy = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
            except sqlite3.OperationalError:
                busy = True
            self._db.execute("PRAGMA busy_timeout = 10000")
            self._loop.call_soon_threadsafe(checkpoint_result.set_result, not busy)

        self._task_queue.put(run_checkpoint)
        return await asyncio.shield(checkpoint_result)

    def add_commit_listener(self, listener: Callable[[], None]) -> None:
        """Call `listener` after each commit."""
        self._commit_listeners.append(listener)

    def get_setting(self, key: str) -> str | None:
        return get_setting(self.reader, key)

    def set_setting(self, key: str, value: str) -> None:
        self.enqueue_write(lambda db: set_setting(db, key, value))

    async def close(self) -> None:
        self._commit_listeners.clear()
        self.enqueue_write(self.clock.save)
        await self.flush()
        await self.checkpoint_wal()
        self._task_queue.put(None)

    def _schedule_commit(self, max_delay_s: float) -> None:
        if self._commit_deadline == 0:
            return
        deadline = self._loop.time() + max_delay_s if max_delay_s else 0
        if self._commit_deadline is None or deadline < self._commit_deadline:
            self._commit_deadline = deadline
            self._set_timer()

    def _set_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = None
        if self._commit_deadline is not None and not self._committing:
            is_in_future = self._commit_deadline > self._loop.time()
            self._timer = (
                self._loop.call_at(self._commit_deadline, self._start_commit)
                if is_in_future
                else self._loop.call_soon(self._start_commit)
            )

    def _start_commit(self) -> None:
        self._committing = True
        while self._pre_commit_hooks:
            hook = next(iter(self._pre_commit_hooks))
            del self._pre_commit_hooks[hook]
            hook()
        writes, callbacks = self._writes, self._callbacks
        self._writes, self._callbacks, self._commit_deadline = [], [], None
        self._task_queue.put(lambda: self._commit(writes, callbacks))

    def _run_writer_thread(self) -> None:
        try:
            while task := self._task_queue.get():
                task()
                # Release the committed images now, not at the next commit.
                del task
        except BaseException as error:  # noqa: BLE001 (a dead writer must end the daemon)
            if not self._loop.is_closed():
                context = {"message": "the journal's writer failed", "exception": error}
                self._loop.call_soon_threadsafe(self._loop.call_exception_handler, context)

    def _commit(self, writes: list[WriteOperation], callbacks: list[Callable[[], object]]) -> None:
        """Execute `writes` in one transaction. Runs on the writer thread."""
        try:
            with transaction(self._db):
                for write in writes:
                    write(self._db)
        except sqlite3.OperationalError as error:
            self._loop.call_soon_threadsafe(self._on_commit_failed, str(error), writes, callbacks)
        else:
            self._loop.call_soon_threadsafe(self._on_commit_succeeded, callbacks)

    def _on_commit_succeeded(self, callbacks: list[Callable[[], object]]) -> None:
        self.error = None
        self._failed.clear()
        for callback in (*callbacks, *self._commit_listeners):
            callback()
        self._committing = False
        self._set_timer()

    def _on_commit_failed(
        self, cause: str, writes: list[WriteOperation], callbacks: list[Callable[[], object]]
    ) -> None:
        """Handle a full or failing disk. Nothing was acknowledged, so `writes` are requeued for a retry."""
        if self.error is None:
            log.error("the journal cannot be written: %s", cause)
        self.error = f"journal cannot be written: {cause}"
        self._failed.set()
        self._writes[:0], self._callbacks[:0] = writes, callbacks
        self._loop.call_later(_RETRY_DELAY_S, self._start_commit)


def _is_disk_error(error: Exception) -> bool:
    """Return whether `error` is a full or failing disk. Python 3.10 has no error code, and assumes so."""
    primary_code = getattr(error, "sqlite_errorcode", _SQLITE_IOERR) & 0xFF
    return isinstance(error, sqlite3.OperationalError) and primary_code in (_SQLITE_IOERR, _SQLITE_FULL)

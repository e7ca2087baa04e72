"""Updates the specimens' counts, executes review commands, and enqueues each change for delivery."""

import asyncio
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from sqlite3 import Connection
from typing import TYPE_CHECKING

import msgspec

from benchside.component import Component
from benchside.config import Config
from benchside.errors import CommandRefusedError, NotFoundError
from benchside.journal.outbox import (
    CountFileAddress,
    RelocatedResultAddress,
    TopicAddress,
    enqueue_message,
)
from benchside.journal.writer import Journal
from benchside.kinds.smear.counts import updates
from benchside.kinds.smear.counts.commands import CommandResult, ReviewRequest, SignCommand
from benchside.kinds.smear.counts.count import SpecimenCount
from benchside.kinds.smear.counts.dispatch import execute_command
from benchside.kinds.smear.counts.observer import SpecimenObserver
from benchside.kinds.smear.counts.queries import load_specimen
from benchside.mqtt.topics import SiteTopics
from benchside.specimens import directories
from benchside.specimens.boards import format_absence, has_mqtt_images
from benchside.specimens.steps import Actor

if TYPE_CHECKING:
    from benchside.daemon.boards import BoardCoordinator

_MIN_UPDATE_INTERVAL_S = 0.2


class CountUpdater(Component):
    def __init__(
        self,
        config: Config,
        journal: Journal,
        boards: "BoardCoordinator",
        observers: Sequence[SpecimenObserver] = (),
    ) -> None:
        self.config = config
        self._observers = observers
        self._journal = journal
        self._loop = asyncio.get_running_loop()
        self._is_scheduled = False
        self._has_more_changes = False
        self._last_update_at = 0.0
        self._boards = boards
        boards.add_listener(self.schedule_update)

    async def start(self) -> None:
        self.schedule_update()

    async def configure(self, config: Config) -> None:
        await super().configure(config)
        self.schedule_update()

    def schedule_update(self) -> None:
        if not self._is_scheduled:
            self._is_scheduled = True
            self._loop.call_at(self._last_update_at + _MIN_UPDATE_INTERVAL_S, self._start_update)

    async def update_counts_now(self) -> None:
        """Return once the counts have every result that is committed so far."""
        await self._journal.execute_write(self._update_counts)
        while self._has_more_changes:
            await self._journal.execute_write(self._update_counts)

    async def execute_review(self, review: ReviewRequest, *, unread_count: int) -> CommandResult:
        """Execute the command in `review`, and return its outcome once it is committed.

        `unread_count` is the number of files in the intake directories that are not yet in the journal. A
        signature and its LIS message are committed together.
        """
        config, specimen_id, actor = self.config, review.specimen_id, self.create_actor(review.reviewer)

        def apply_review(db: Connection) -> CommandResult:
            if (
                isinstance(review.command, SignCommand)
                and unread_count
                and _may_have_unread_files(db, specimen_id, config)
            ):
                raise CommandRefusedError(
                    "files in this specimen's folder may be waiting to be read; try again shortly"
                )
            previous_state = load_specimen(db, specimen_id).count.state
            with self._observe_new_specimens(db, actor):
                outcome = execute_command(db, specimen_id, review.command, actor, config.data_directory)
            count = load_specimen(db, specimen_id).count
            for observer in self._observers:
                if isinstance(review.command, SignCommand):
                    observer.handle_signed(db, count, actor)
                elif count.voided and previous_state != "voided":
                    observer.handle_voided(db, count, actor)
            return outcome

        # Otherwise the command would block until the disk had space, and be saved long after the reviewer had
        # left.
        if self._journal.error:
            return CommandResult(refusal=self._journal.error)
        if (
            isinstance(review.command, SignCommand)
            and has_mqtt_images(self._journal.reader, specimen_id)
            and (absence := await self._boards.synchronize())
        ):
            return CommandResult(refusal=format_absence(absence))
        try:
            return await self._journal.execute_write(apply_review)
        except (CommandRefusedError, NotFoundError) as refusal:
            return CommandResult(refusal=str(refusal))
        finally:
            self.schedule_update()

    def create_actor(self, name: str) -> Actor:
        return Actor(name, time.time(), self._journal.clock.now(), self._journal.clock.boot_count)

    @contextmanager
    def _observe_new_specimens(self, db: Connection, actor: Actor) -> Iterator[None]:
        """Tell the observers of each specimen that is created within the context."""
        (last_id,) = db.execute("SELECT coalesce(max(id), 0) FROM specimens").fetchone()
        yield
        for (specimen_id,) in db.execute("SELECT id FROM specimens WHERE id > ?", (last_id,)).fetchall():
            for observer in self._observers:
                observer.handle_opened(db, specimen_id, actor)

    def _start_update(self) -> None:
        self._is_scheduled, self._last_update_at = False, self._loop.time()
        self._journal.enqueue_write(self._update_counts, self._continue_update)

    def _continue_update(self) -> None:
        if self._has_more_changes:
            self._start_update()

    def _update_counts(self, db: Connection) -> None:
        config = self.config
        with self._observe_new_specimens(db, self.create_actor("Benchside")):
            changes = updates.update_specimens(db, config.specimens)
        self._has_more_changes = changes.has_more
        for changed in changes.specimens:
            is_home = self._boards.is_home(changed.count.model, changed.count.specimen)
            _enqueue_count_messages(db, changed, config, is_home=is_home)


def _may_have_unread_files(db: Connection, specimen_id: int, config: Config) -> bool:
    """Return whether a directory of `specimen_id` may contain unread files.

    Files are moved out of the inbox once read, but not out of a watched directory.
    """
    watched_prefixes = tuple(os.fsencode(f"{watch.name}/") for watch in config.watch)
    for directory in _list_count_directories(db, load_specimen(db, specimen_id).count, config):
        inbox = config.data_directory.inbox / os.fsdecode(directory)
        if directory.startswith(watched_prefixes) or any(files for _, _, files in os.walk(inbox)):
            return True
    return False


def _list_count_directories(db: Connection, count: SpecimenCount, config: Config) -> list[bytes]:
    top_directories = {count.model, *(watch.name for watch in config.watch if watch.model == count.model)}
    return directories.list_count_directories(
        db, count.number, os.fsencode(config.data_directory.results), top_directories
    )


def _enqueue_count_messages(
    db: Connection, changed: updates.ChangedSpecimen, config: Config, *, is_home: bool
) -> None:
    count, body = changed.count, msgspec.json.encode(changed.count)
    count_directories = _list_count_directories(db, count, config)
    if not changed.superseded:
        if config.mqtt.url and is_home:
            enqueue_message(
                db,
                TopicAddress(SiteTopics(config.mqtt.site).format_specimen_topic(count.model, count.specimen)),
                body=body,
            )
        for directory in count_directories:
            enqueue_message(db, CountFileAddress(directory), body=body)
        return
    for directory in count_directories:
        enqueue_message(
            db,
            CountFileAddress(
                directories.get_archive_directory(directory, count.number), previous_directory=directory
            ),
            body=body,
        )
    if count_directories and changed.needs_archiving:
        for image_id, relative_path, new_relative_path in directories.archive_image_paths(
            db, count.number, count_directories
        ):
            enqueue_message(db, RelocatedResultAddress(relative_path, new_relative_path), image_id=image_id)

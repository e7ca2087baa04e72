"""Monitors the disk: whether intake must pause, what is stored, and the days until it is full."""

import asyncio
import logging
import os
import time
from contextlib import closing

from benchside.component import Component
from benchside.config import Config
from benchside.imaging.limits import MIB
from benchside.journal import usage
from benchside.journal.database import open_journal_readonly
from benchside.journal.retention import StoredImageTotals
from benchside.journal.writer import Journal

log = logging.getLogger(__name__)

_RESUME_MARGIN = 1.1
# Space for the copies of files that may be ingested before the next check.
_HEADROOM_MIB = 256
_MIN_USAGE_INTERVAL_S = 2
# The pause after a usage measurement is this multiple of its CPU time.
_PAUSE_FACTOR = 500


class DiskMonitor(Component):
    def __init__(self, config: Config, journal: Journal) -> None:
        self.config = config
        self.free_mib = 0
        self.is_full = False
        self.has_headroom = False
        self.days_left: int | None = None
        self.stored_totals: dict[str, StoredImageTotals] = {}
        self._clock = journal.clock
        self._growth_rates: list[usage.GrowthRate] = []
        self._changed = asyncio.Event()
        self._changed.set()
        journal.add_commit_listener(self._changed.set)
        self.tick()

    @property
    def warnings(self) -> list[str]:
        if self.is_full or self.days_left is None or self.days_left >= usage.WARNING_DAYS_LEFT:
            return []
        return [f"disk full in about {self.days_left} days"]

    def tick(self) -> None:
        """Measure the free space, and pause or resume intake."""
        space, least = os.statvfs(self.config.data_directory.root), self.config.disk.min_free_mib
        self.free_mib = space.f_bavail * space.f_frsize // MIB
        floor = least * (_RESUME_MARGIN if self.is_full else 1)
        full = self.free_mib < floor or (space.f_files > 0 and space.f_favail < usage.MIN_FREE_INODES)
        if full and not self.is_full:
            log.error("intake is paused: %d MiB and %d inodes are free", self.free_mib, space.f_favail)
        elif self.is_full and not full:
            log.info("intake resumes: %d MiB are free", self.free_mib)
        self.is_full, self.has_headroom = full, self.free_mib > least + _HEADROOM_MIB
        self.days_left = usage.estimate_days_left(self._growth_rates, space, min_free_mib=least)

    async def configure(self, config: Config) -> None:
        await super().configure(config)
        self._changed.set()
        self.tick()

    async def run(self) -> None:
        while True:
            await self._changed.wait()
            self._changed.clear()
            cpu_seconds = await asyncio.to_thread(self._measure_usage)
            await asyncio.sleep(max(_MIN_USAGE_INTERVAL_S, cpu_seconds * _PAUSE_FACTOR))

    def _measure_usage(self) -> float:
        """Recompute `stored_totals` and the growth rates, and return the CPU seconds used."""
        start_cpu_s = time.thread_time()
        with closing(open_journal_readonly(self.config.data_directory)) as db:
            self.stored_totals = usage.count_stored_images(db)
            self._growth_rates = usage.measure_growth_rates(db, self.config.retention, now=self._clock.now())
        return time.thread_time() - start_cpu_s

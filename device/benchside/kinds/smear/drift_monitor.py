"""Periodically checks the journal for drift, and for models with enough reviews to be adapted."""

import asyncio
import time
from contextlib import closing

from benchside.client.control import Drift
from benchside.component import Component
from benchside.journal.database import open_journal_readonly
from benchside.journal.writer import Journal
from benchside.kinds.smear.adaptation import MIN_CELLS, MIN_SPECIMENS
from benchside.kinds.smear.counts.drift import count_human_labelled, measure_drift
from benchside.storage.data_directory import DataDirectory
from benchside.worker.supervisor import WorkerSupervisor

_MIN_INTERVAL_S = 2
# The pause after an update is this multiple of its CPU time.
_PAUSE_FACTOR = 500


class DriftMonitor(Component):
    def __init__(self, data_directory: DataDirectory, journal: Journal, supervisor: WorkerSupervisor) -> None:
        self.drift: dict[str, Drift] = {}
        self.adaptable_models: list[str] = []
        self._data_directory = data_directory
        self._supervisor = supervisor
        self._journal_changed = True
        journal.add_commit_listener(self._on_commit)

    @property
    def warnings(self) -> list[str]:
        return [
            f"model {model}: {' and '.join(drift.rises)}; check the lamp and the stain"
            for model, drift in self.drift.items()
            if drift.rises
        ]

    async def run(self) -> None:
        last_state, cpu_seconds = None, 0.0
        while True:
            await asyncio.sleep(max(_MIN_INTERVAL_S, cpu_seconds * _PAUSE_FACTOR))
            loaded = self._supervisor.loaded_models
            # A new model version or a new day changes the statistics even if the journal has not changed.
            state = loaded and (dict(loaded.versions), time.time() // 86_400)
            if state and (self._journal_changed or state != last_state):
                last_state, self._journal_changed = state, False
                cpu_seconds = await asyncio.to_thread(self._update_statistics, state[0])

    def _on_commit(self) -> None:
        self._journal_changed = True

    def _update_statistics(self, loaded_versions: dict[str, str]) -> float:
        """Recompute `drift` and `adaptable_models`, and return the CPU seconds used."""
        start_cpu_s = time.thread_time()
        with closing(open_journal_readonly(self._data_directory)) as db:
            self.drift = measure_drift(db, loaded_versions, now=time.time())
            self.adaptable_models = [
                model
                for model, (cell_count, specimen_count) in count_human_labelled(db).items()
                if model in loaded_versions and cell_count >= MIN_CELLS and specimen_count >= MIN_SPECIMENS
            ]
        return time.thread_time() - start_cpu_s

"""Reloads the models when a version history changes without a request, as after a killed command."""

import asyncio

from benchside.bundle.store import ModelStore
from benchside.component import Component
from benchside.config import Config
from benchside.worker.messages import ModelsLoaded
from benchside.worker.supervisor import WorkerSupervisor

_POLL_INTERVAL_S = 2


class ModelWatcher(Component):
    def __init__(self, config: Config, supervisor: WorkerSupervisor) -> None:
        self.config = config
        self._supervisor = supervisor
        self._store = ModelStore(config.data_directory)
        self._loaded_state = self._store.stat_histories()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_POLL_INTERVAL_S)
            if self._store.stat_histories() != self._loaded_state:
                await self.reload_models()

    async def reload_models(self) -> ModelsLoaded | None:
        """Load each model's current version. Return None if the worker died while loading."""
        self._loaded_state = self._store.stat_histories()
        return await self._supervisor.configure(self.config)

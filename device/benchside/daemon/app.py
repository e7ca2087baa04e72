"""Builds the daemon's components, and runs their lifecycle."""

import asyncio

from benchside.component import Component
from benchside.config import Config
from benchside.daemon.boards import BoardCoordinator
from benchside.daemon.broker import BrokerLink
from benchside.daemon.disk_monitor import DiskMonitor
from benchside.daemon.metrics import Metrics
from benchside.daemon.model_watcher import ModelWatcher
from benchside.daemon.page_process import PageServer
from benchside.daemon.pipeline import Pipeline
from benchside.daemon.sweeper import RetentionSweeper
from benchside.daemon.tasks import spawn_task
from benchside.delivery.files import FileDelivery
from benchside.errors import UsageError
from benchside.intake.directory import DirectoryIntakeManager
from benchside.intake.mqtt import MqttIntake
from benchside.journal.outbox import Outbox
from benchside.journal.writer import Journal
from benchside.kinds.base import ServiceContext
from benchside.kinds.registry import create_services
from benchside.mqtt.client import make_client
from benchside.runtime.memory import trim_heap
from benchside.worker.supervisor import WorkerSupervisor

_CLOCK_SAVE_INTERVAL_S = 3600


class App:
    """`supervisor` and `page` are passed in running, as they are tried before an old journal is migrated."""

    def __init__(self, config: Config, supervisor: WorkerSupervisor, page: PageServer) -> None:
        self.config = config
        self.supervisor = supervisor
        self.page = page
        self.journal = Journal(config.data_directory)
        self.disk_monitor = DiskMonitor(config, self.journal)
        self.metrics = Metrics()
        self.pipeline = Pipeline(
            config, self.journal, supervisor, self.disk_monitor, self.metrics.observe_result
        )
        self.directory_intake = DirectoryIntakeManager(config, self.journal, self.pipeline)
        mqtt_intake = MqttIntake(config, self.pipeline)
        self.broker = BrokerLink(config, self.journal, mqtt_intake)
        boards = BoardCoordinator(config, self.journal, self.broker, mqtt_intake)
        self.file_delivery = FileDelivery(config.data_directory, Outbox(self.journal, "file"))
        self.sweeper = RetentionSweeper(config, self.journal, self.disk_monitor)
        self.model_watcher = ModelWatcher(config, supervisor)
        context = ServiceContext(
            config=config,
            journal=self.journal,
            pipeline=self.pipeline,
            supervisor=supervisor,
            directory_intakes=self.directory_intake,
            boards=boards,
        )
        self.services = self.pipeline.services = create_services(context)
        # They stop in reverse, so the pipeline's last commit is acknowledged before the broker disconnects.
        self.components: list[Component] = [
            self.disk_monitor,
            self.sweeper,
            self.model_watcher,
            self.file_delivery,
            *(component for service in self.services.values() for component in (service, *service.children)),
            mqtt_intake,
            self.broker,
            boards,
            self.pipeline,
            self.directory_intake,
        ]
        self._tasks: dict[Component, asyncio.Task[None]] = {}
        self._tick_count = 0

    async def start(self) -> None:
        for component in self.components:
            await component.start()
        self._tasks = {component: spawn_task(component.run()) for component in self.components}

    async def stop(self) -> None:
        for component in reversed(self.components):
            if task := self._tasks.pop(component, None):
                task.cancel()
            await component.stop()
        await self.journal.close()

    def tick(self) -> None:
        """Do the periodic work. Call it once a second."""
        self._tick_count += 1
        self.page.tick()
        for component in self.components:
            component.tick()
        if self._tick_count % _CLOCK_SAVE_INTERVAL_S == 0:
            self.journal.enqueue_write(self.journal.clock.save)
        if not self.pipeline.pending_count:
            trim_heap()

    async def reconfigure(self, config: Config) -> None:
        """Switch to `config`. All that can be refused is tried first, so an invalid one changes nothing."""
        if config.data_directory != self.config.data_directory:
            raise UsageError("the data directory cannot change without a restart")
        if config.mqtt.url:
            make_client(config.mqtt, "")
        self.page.configure(config)
        self.config = config
        for component in self.components:
            await component.configure(config)
        await self.supervisor.configure(config)

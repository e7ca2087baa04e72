"""The messages between the daemon and its worker process."""

from typing import Literal

import msgspec

from benchside.inference.options import AnalysisOptions, Device
from benchside.results import Answer


class WorkerSetup(msgspec.Struct, frozen=True, tag=True):
    """Sent first, and again whenever models or options change. The reply to each is `ModelsLoaded`."""

    data_directory: str
    device: Device
    precision: Literal["auto", "float", "int8"]
    models: tuple[str, ...] | None
    options: AnalysisOptions
    watch_options: dict[str, AnalysisOptions] = {}


class InferenceTask(msgspec.Struct, tag=True):
    """One file to analyse. Its `size` bytes follow outside the frame, so that a large file is not copied."""

    id: int
    model: str
    size: int
    watch: str | None = None
    """The name of the watched directory that the file came from."""
    file_name: str = ""
    """For `AnalysisOptions`. Tasks with different names are not batched, so it is empty for plain images."""


class ModelsLoaded(msgspec.Struct, tag=True):
    versions: dict[str, str]
    failures: dict[str, str]
    """The load error of each failed model. If it is also in `versions`, its previous version is still
    served.
    """


class TaskResult(msgspec.Struct, tag=True):
    task_id: int
    answer: Answer
    version: str | None
    started_at: float
    """A value of `clock.get_uptime`."""
    duration_s: float


class Heartbeat(msgspec.Struct, tag=True):
    """Sent every second during inference or loading, and when the device changes."""

    device: str
    error: str | None
    thread_count: int


MessageToWorker = WorkerSetup | InferenceTask
MessageFromWorker = ModelsLoaded | TaskResult | Heartbeat

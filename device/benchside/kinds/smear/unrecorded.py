"""Has the worker analyse an image that is neither stored nor given a result."""

import asyncio
from collections import deque

import msgspec

from benchside.results import Answer
from benchside.worker.messages import TaskResult
from benchside.worker.supervisor import Job, WorkerSupervisor


class AnalysisRequest(msgspec.Struct, tag=True):
    """The reply is the `Answer` of `model` for the image file `data`."""

    model: str
    data: bytes


class UnrecordedAnalyser:
    def __init__(self, supervisor: WorkerSupervisor) -> None:
        self._supervisor = supervisor
        self._waiting_jobs: deque[Job] = deque()
        supervisor.add_capacity_listener(self._submit_jobs)

    async def analyse_file(self, model: str, data: bytes) -> Answer:
        outcome: asyncio.Future[TaskResult] = asyncio.get_running_loop().create_future()
        self._waiting_jobs.append(Job(model, len(data), lambda: data, outcome.set_result))
        self._submit_jobs()
        return (await asyncio.shield(outcome)).answer

    def _submit_jobs(self) -> None:
        while self._waiting_jobs and self._supervisor.has_capacity:
            self._supervisor.submit_job(self._waiting_jobs.popleft())

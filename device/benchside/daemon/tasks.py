"""Starts background tasks whose failure ends the daemon."""

import asyncio
from collections.abc import Coroutine


def spawn_task(coroutine: Coroutine[None, None, None]) -> asyncio.Task[None]:
    """Run `coroutine` as a task. If it raises, the event loop's exception handler terminates the daemon."""
    task = asyncio.create_task(coroutine)
    task.add_done_callback(lambda task: task.cancelled() or task.result())
    return task

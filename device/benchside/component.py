"""The lifecycle that the daemon's intakes, deliveries and other long-lived parts share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from benchside.config import Config


class Component:
    """`App` starts, configures and ticks all components in one order, and stops them in reverse."""

    config: Config

    @property
    def warnings(self) -> Sequence[str | None]:
        """Phrases for the status line. An entry that is None is skipped."""
        return ()

    async def start(self) -> None:
        """Acquire resources. Later components start only after this returns."""

    async def run(self) -> None:
        """Do background work until cancelled. An exception ends the daemon."""

    async def configure(self, config: Config) -> None:
        """Switch to `config`, which has been validated."""
        self.config = config

    def tick(self) -> None:
        """Do periodic work. It is called once a second."""

    async def stop(self) -> None:
        """Release resources. `run` has been cancelled, and `start` may not have been called."""
